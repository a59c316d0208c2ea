//! Work past the budget is refused, and finished work is kept.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use impartial::prelude::*;
use impartial::{
    BigUint, Budget, Error, ErrorKind, Limit, Nim, Nimber, Solver, Sum, Tartan, TurningCoins,
};

use super::{assert_reaches, game, values};
use crate::budgets::{cancelling, kind, steps};
use crate::common_traits::assert_plain;
use crate::samples::random;

const EXCEEDED: Option<ErrorKind> = Some(ErrorKind::BudgetExceeded);

#[test]
fn the_games_can_be_cloned_printed_and_shared() {
    let own = TurningCoins::<u8>::runs(|length| length < 3);
    assert_plain(own.clone(), "TurningCoins(closure)");
    assert_plain(Tartan::new(game("1-3"), own), "Tartan(1-3 × closure)");
}

#[test]
fn a_move_that_is_too_large_to_write_down_is_refused() -> Result<(), Error> {
    let (ruler, from) =
        (TurningCoins::<u64>::ruler(), BTreeSet::from([(1 << 59) - 1, (1 << 60) - 1]));
    assert_eq!(ruler.grundy(&from)?, (3_u64 << 59).into());
    let error = ruler.try_winning_move(&from).unwrap_err();
    assert!(error.to_string().contains("too many coins to write down"), "{error}");
    assert_eq!(kind(ruler.moves_to_grundy(&from, &Nimber::ZERO)), EXCEEDED);
    assert_eq!(kind(ruler.winning_turns(&from, 5)), EXCEEDED);
    // The first head has only a huge winning move, and the second has a small one.
    assert_reaches(&ruler, &[(1 << 59) - 1, 1 << 59].into(), &Nimber::ZERO);

    let rugs =
        Tartan::new(ruler.clone(), ruler).with_budget(Budget::default().with_memory(1 << 20));
    let from = BTreeSet::from([(1023, 1023)]);
    let wanted = rugs.grundy(&from)? ^ (Nimber::from(1500_u32) * Nimber::from(1500_u32));
    assert_eq!(kind(rugs.moves_to_grundy(&from, &wanted)), EXCEEDED);
    let rugs = Tartan::<u64>::new(game("1000C"), game("1000C")).with_budget(rugs.budget().clone());
    let from = BTreeSet::from([(999, 999)]);
    assert_eq!(kind(rugs.try_winning_move(&from)), EXCEEDED);
    assert_eq!(rugs.winning_turns(&from, 1)?, [((0..1000).collect(), (0..1000).collect())]);
    Ok(())
}

#[test]
fn a_search_fails_at_a_move_that_cannot_be_listed() {
    for code in ["1+FC", "2C(1),2+FC"] {
        let solver = Solver::new(game::<u128>(code)).with_budget(steps(1000));
        for coin in [1 << 40, u128::MAX] {
            assert!(solver.try_misere_outcome(&[coin].into()).is_err());
        }
    }
    let solver =
        Solver::new(Tartan::<u32>::new(game("1+FC"), game("1+FC"))).with_budget(steps(1000));
    assert!(solver.grundy(&[(1 << 20, 1 << 20)].into()).is_err());
}

#[test]
fn a_search_pays_for_the_lengths_of_runs_before_it_tests_them() {
    for coin in [10_000_000, 4_000_000_000, u64::MAX] {
        let tests = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&tests);
        let runs = TurningCoins::runs(move |_| {
            counter.fetch_add(1, Relaxed);
            false
        });
        let row = Solver::new(runs.clone()).with_budget(steps(1000));
        assert_eq!(kind(row.grundy(&[coin].into())), EXCEEDED);
        assert!((1..=4100).contains(&tests.swap(0, Relaxed)));
        // A list that was cut short must not pass for a position without moves.
        for sides in [(runs.clone(), game("1")), (game("1"), runs)] {
            let board = Solver::new(Tartan::new(sides.0, sides.1)).with_budget(steps(1000));
            assert_eq!(kind(board.grundy(&[(coin, coin)].into())), EXCEEDED);
            assert!(tests.swap(0, Relaxed) <= 4100);
        }
    }
}

#[test]
fn a_search_pays_for_the_turns_of_a_code_before_it_writes_them() {
    // The coin is prime, so no count of coins between 2 and all of them can be equally spaced.
    let solver = Solver::new(game::<u32>("3+FE")).with_budget(steps(1000));
    assert_eq!(solver.grundy(&[16_777_213].into()).unwrap_err().limit(), Some(Limit::Steps));
    for code in ["1+FC", "2C(1),2+FC"] {
        let solver = Solver::new(game::<u32>(code)).with_budget(steps(1000).with_memory(1 << 24));
        assert_eq!(solver.grundy(&[16_000_000].into()).unwrap_err().limit(), Some(Limit::Memory));
    }
}

#[test]
fn a_table_stops_at_its_budget_and_goes_on_later() -> Result<(), Error> {
    let games = || {
        let twins = TurningCoins::from_fn(|&coin: &u32| (0..coin).map(|other| [other]));
        [
            (game("1-5"), 90),
            (game("1+S"), 30),
            (game("4E"), 900),
            (twins, 400),
            (TurningCoins::runs(|_| true), 900),
        ]
    };
    for ((game, coin), (fresh, _)) in games().into_iter().zip(games()) {
        let slow = game.with_budget(steps(3000));
        let error = slow.coin_value(&coin).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BudgetExceeded);
        assert!(
            error.to_string().ends_with("coins are known") && !error.to_string().contains("heap"),
            "{error}"
        );
        (0..3).for_each(|_| drop(slow.coin_value(&coin)));
        assert_eq!(values(&slow.with_budget(Budget::default()), coin), values(&fresh, coin));
    }
    assert_eq!(
        kind(game("4E").with_budget(cancelling()).coin_value(&100_000_u32)),
        Some(ErrorKind::Cancelled)
    );
    Ok(())
}

#[test]
fn hopeless_questions_are_refused() {
    let far = 10_u64.pow(18);
    for game in [
        game("1-5"),
        game("grunt"),
        TurningCoins::runs(|_| true),
        TurningCoins::from_fn(|_| [[0; 0]]),
    ] {
        assert_eq!(kind(game.coin_value(&far)), Some(ErrorKind::Unknown));
        assert_eq!(kind(game.coin_value(&1_000_000_000)), EXCEEDED);
    }
    assert_eq!(kind(TurningCoins::new("motley").unwrap().coin_value(&far)), EXCEEDED);
    assert_eq!(
        kind(game("2+").with_budget(Budget::default().with_memory(1 << 16)).coin_value(&99_u8)),
        EXCEEDED
    );
    assert_eq!(
        kind(
            game("1-3")
                .with_budget(steps(10_000))
                .winning_turns(&[3, far, far + 1].into(), usize::MAX)
        ),
        EXCEEDED
    );

    let corners = Tartan::<BigUint>::new(game("2"), game("2"));
    assert_eq!(kind(corners.coin_value(&(random(1 << 22, 1), random(1 << 22, 2)))), EXCEEDED);
    let from = BTreeSet::from([(random(200, 1), random(200, 2))]);
    assert_eq!(
        kind(corners.with_budget(steps(100_000)).moves_to_grundy(&from, &Nimber::ZERO)),
        EXCEEDED
    );
}

#[test]
fn coins_can_be_played_in_a_sum() {
    let sum = Sum::new(TurningCoins::<u64>::mock_turtles(), Nim::<u64>::new());
    assert_reaches(&sum, &([7, 10_u64.pow(18)].into(), vec![12_345]), &Nimber::ZERO);
}
