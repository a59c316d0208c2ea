//! Games that are deep, wide, endless or broken.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use impartial::prelude::*;
use impartial::{
    AnyGame, AnyPosition, Bachet, BigUint, Budget, Error, ErrorKind, HeapRule, Limit, ListSum,
    LoopySolver, Nim, Nimber, Solver, Strategy, Sum, TakeAndBreak, Tartan, TurningCoins, from_fn,
};

use crate::samples::ten_to;
use crate::solver::STRATEGIES;

/// The kind of error that each kind of question gives.
fn kinds<G: ImpartialGame>(
    game: &G,
    from: &G::Position,
    budget: &Budget,
) -> Vec<Option<ErrorKind>> {
    let solver = || Solver::new(game).with_budget(budget.clone());
    let values = STRATEGIES.map(|strategy| solver().with_strategy(strategy).grundy(from).err());
    let others = [solver().try_misere_outcome(from).err(), solver().best_line(from).err()];
    values.iter().chain(&others).map(|error| error.as_ref().map(Error::kind)).collect()
}

fn small_budget() -> Budget {
    Budget::default().with_steps(2_000_000).with_memory(20 << 20)
}

#[test]
fn a_cycle_of_any_length_is_reported() {
    for length in [1, 2, 3, 1000, 70_000] {
        let game = from_fn(|&n: &u32| [if n == 0 { length - 1 } else { n - 1 }]);
        assert_eq!(kinds(&game, &(length + 500), &Budget::default()), [Some(ErrorKind::Cycle); 4]);
    }
    let huge = Solver::new(from_fn(|n: &BigUint| [n.clone()])).grundy(&ten_to(5000)).unwrap_err();
    assert!(huge.to_string().len() < 250, "{huge}");
}

#[test]
fn endless_games_exceed_the_budget() {
    let exceeded = [Some(ErrorKind::BudgetExceeded); 4];
    assert_eq!(kinds(&from_fn(|&n: &u64| [n + 1]), &0, &small_budget()), exceeded);
    assert_eq!(kinds(&Nim::new(), &vec![ten_to(1000)], &small_budget()), exceeded);
    let wide =
        from_fn(|&n: &u64| (1..).filter(move |_| n == 0).take(if n == 0 { usize::MAX } else { 0 }));
    assert_eq!(kinds(&wide, &0, &small_budget()), exceeded);
    let splitting = from_fn(|&n: &u64| (n == 0).then_some(1))
        .with_components(|&n| (n > 0).then(|| vec![n + 1, n + 2]));
    assert_eq!(kinds(&splitting, &0, &small_budget())[..2], exceeded[..2]);
    assert_eq!(kinds(&splitting, &1, &small_budget())[..2], exceeded[..2]);
}

#[test]
fn the_default_budget_holds_deep_and_wide_games() {
    let deep = Solver::new(from_fn(|&n: &u64| (1..=n.min(3)).rev().map(move |take| n - take)));
    assert_eq!(deep.grundy(&5_000_001), Ok(1_u8.into()));
    let squares = Solver::new(from_fn(|&n: &u32| (1..=n.isqrt()).map(move |k| n - k * k)));
    let outcome = squares.try_outcome(&100_000).unwrap();
    assert_eq!(crate::laws::outcome(squares.grundy(&100_000).unwrap().is_zero()), outcome);
    // The least heap of each value: OEIS A297963.
    let least = |value: u8| (0..).find(|heap| squares.grundy(heap) == Ok(value.into()));
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(least), [0, 1, 4, 25, 28, 29, 75].map(Some));
}

#[test]
fn the_solver_works_after_its_memory_has_run_out() {
    let solver = Solver::new(from_fn(|&n: &u64| {
        if n == u64::MAX {
            1000..n
        } else if n < 1000 {
            0..n
        } else {
            0..0
        }
    }));
    let solver = solver.with_budget(Budget::default().with_memory(4 << 20));
    assert_eq!(solver.grundy(&u64::MAX).unwrap_err().limit(), Some(Limit::Memory));
    assert!(solver.remembered_positions() > 10_000);
    assert_eq!(solver.grundy(&100), Ok(100_u8.into()));
}

#[test]
fn a_wide_search_keeps_its_memo_within_the_memory() {
    for (strategy, mebibytes) in
        STRATEGIES.into_iter().flat_map(|strategy| (4..9).map(move |size| (strategy, size)))
    {
        let solver = Solver::new(from_fn(|&n: &u64| if n == 0 { 1..u64::MAX } else { 0..0 }));
        let solver = solver
            .with_strategy(strategy)
            .with_budget(Budget::default().with_memory(mebibytes << 20));
        assert_eq!(solver.grundy(&0).unwrap_err().kind(), ErrorKind::BudgetExceeded);
        // An entry takes 17 bytes, and over three times that while its table doubles.
        assert!(58 * solver.remembered_positions() as u64 <= mebibytes << 20, "{strategy:?}");
    }
}

#[test]
fn progress_can_cancel_and_finished_values_remain() {
    let solved = Arc::new(AtomicU64::new(0));
    let seen = Arc::clone(&solved);
    let budget = Budget::default().with_progress(move |progress| {
        seen.store(progress.solved, Relaxed);
        if progress.steps > 500_000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let solver = Solver::new(from_fn(|&n: &u32| 0..n)).with_budget(budget);
    assert_eq!(solver.grundy(&2000).unwrap_err().kind(), ErrorKind::Cancelled);
    assert!((500..=solver.remembered_positions() as u64).contains(&solved.load(Relaxed)));
    assert_eq!((0..5).find_map(|_| solver.grundy(&2000).ok()), Some(2000_u32.into()));
}

#[test]
fn the_solver_works_after_a_panic_in_the_game() {
    let is_broken = AtomicBool::new(true);
    let solver = Solver::new(from_fn(|&n: &u32| {
        assert!(n != 50 || !is_broken.load(Relaxed), "the game's own fault");
        n.checked_sub(1)
    }));
    assert_eq!(solver.grundy(&41), Ok(1_u8.into()));
    assert!(catch_unwind(AssertUnwindSafe(|| solver.grundy(&60))).is_err());
    is_broken.store(false, Relaxed);
    assert_eq!((solver.remembered_positions(), solver.grundy(&60)), (42, Ok(Nimber::ZERO)));
}

#[test]
fn threads_share_one_solver() {
    let solver = &Solver::new(Bachet::<u32>::new(4).unwrap());
    std::thread::scope(|scope| {
        for heap in [20_001, 40_002, 60_003, 80_004] {
            scope.spawn(move || assert_eq!(solver.grundy(&heap), Ok((heap % 5).into())));
        }
    });
    assert_eq!(solver.clone().remembered_positions(), 80_005);
}

/// The two searches hand over at every move, so the younger one is sure to go apart.
#[test]
fn searches_that_run_side_by_side_share_all_their_results() {
    for (strategy, other_row) in
        STRATEGIES.into_iter().flat_map(|strategy| [(strategy, 0), (strategy, 1)])
    {
        let (turn, has_ended) = (std::sync::Mutex::new(None), std::sync::Condvar::new());
        let game = from_fn(|&(row, n): &(u8, u32)| {
            let me = Some(Some(std::thread::current().id()));
            let mut last = has_ended.wait_while(turn.lock().unwrap(), |last| *last == me).unwrap();
            if *last != Some(None) {
                *last = me;
            }
            has_ended.notify_all();
            (1..=n.min(4)).map(move |take| (row, n - take))
        });
        let solver = Solver::new(game).with_strategy(strategy);
        solver_in_turns(&solver, other_row, || {
            *turn.lock().unwrap() = Some(None);
            has_ended.notify_all();
        });
        let known = solver.known_values();
        assert!(known.iter().all(|((_, n), value)| *value == (n % 5).into()));
        assert!([0, other_row].iter().all(|&row| known.contains(&((row, 1503), 3_u8.into()))));
        if strategy == Strategy::Mex {
            assert_eq!(known.len(), 1504 * (1 + usize::from(other_row)));
        }
    }
}

fn solver_in_turns(
    solver: &(impl Grundy<Position = (u8, u32)> + Sync),
    other_row: u8,
    end: impl Fn() + Sync,
) {
    std::thread::scope(|scope| {
        for row in [0, other_row] {
            let end = &end;
            scope.spawn(move || {
                let value = solver.grundy(&(row, 1503));
                end();
                assert_eq!(value, Ok(3_u8.into()));
            });
        }
    });
}

fn assert_unwritable(error: Option<Error>) {
    let error = error.expect("the search must be refused");
    assert_eq!((error.kind(), error.limit()), (ErrorKind::Unknown, Some(Limit::Fixed)), "{error}");
    assert!(error.to_string().contains("written down"), "{error}");
}

fn assert_every_search_refuses<G: ImpartialGame>(game: G, from: G::Position) {
    let twice = [from.clone(), from.clone()];
    for strategy in STRATEGIES {
        let solver = Solver::new(&game).with_strategy(strategy).with_budget(small_budget());
        assert_unwritable(solver.grundy(&from).err());
        assert_unwritable(solver.try_outcome(&from).err());
        assert_unwritable(solver.try_winning_move(&from).err());
        assert_unwritable(solver.try_misere_outcome(&from).err());
        assert_unwritable(solver.try_misere_winning_move(&from).err());
        assert_unwritable(solver.remoteness(&from).err());
        assert_unwritable(solver.best_line(&from).err());
        assert_unwritable(solver.genus(&from).err());
        assert_unwritable(solver.misere_quotient(&twice).err());
        assert_unwritable(solver.find_counterexample_to(|_| true, twice.clone()).err());
    }
    let solver = LoopySolver::new(&game).with_budget(small_budget());
    assert_unwritable(solver.try_outcome(&from).err());
    assert_unwritable(solver.value(&from).err());
    assert_unwritable(solver.best_move_in_sum(&twice).err());
}

#[test]
fn every_search_refuses_a_move_that_cannot_be_written() -> Result<(), Error> {
    let (game, from) = (TurningCoins::<u64>::new("1+FC")?, BTreeSet::from([10_u64.pow(18)]));
    assert_every_search_refuses(Arc::new(game.clone()), from.clone());
    assert_every_search_refuses(ListSum::new(&game), vec![from.clone(), from.clone()]);
    assert_every_search_refuses(Sum::new(Nim::<u8>::new(), &game), (vec![], from.clone()));
    assert_every_search_refuses(AnyGame, AnyPosition::new(game.clone(), from.clone()));
    assert_every_search_refuses(Tartan::new(game.clone(), game.clone()), [(5000, 5000)].into());
    let wrapper = from_fn(|from: &BTreeSet<u64>| Vec::from_iter(game.moves(from).take(3)));
    assert_every_search_refuses(wrapper, from.clone());
    let sum = Solver::new(ListSum::new(&game));
    assert_unwritable(sum.find_components_counterexample([vec![from.clone()]]).err());

    let runs = TurningCoins::<u64>::runs(|_| false);
    assert_unwritable(Solver::new(runs).grundy(&from).err());
    let prime = vec![10_u64.pow(18) + 3];
    assert_unwritable(Solver::new(TakeAndBreak::new("{2+}=.0")?).grundy(&prime).err());

    let solver = Solver::new(&game);
    solver.assume_values([(from.clone(), 0_u8)])?;
    assert_unwritable(solver.try_winning_move(&from).err());
    // A refusal outside a search does not spoil the next one.
    assert_unwritable(game.try_moves(&from).find_map(Result::err));
    assert_eq!(solver.grundy(&[5].into()), game.coin_value(&5));
    Ok(())
}

#[test]
fn the_default_scan_refuses_a_move_that_cannot_be_written() -> Result<(), Error> {
    struct Wrapper(TurningCoins<u64>);

    impl ImpartialGame for Wrapper {
        type Position = BTreeSet<u64>;

        fn moves(&self, from: &BTreeSet<u64>) -> impl Iterator<Item = BTreeSet<u64>> {
            self.0.moves(from)
        }
    }

    impl Grundy for Wrapper {
        fn grundy(&self, position: &BTreeSet<u64>) -> Result<Nimber, Error> {
            self.0.grundy(position)
        }

        fn move_to_grundy(
            &self,
            from: &BTreeSet<u64>,
            value: &Nimber,
        ) -> Result<Option<BTreeSet<u64>>, Error> {
            self.0.move_to_grundy(from, value)
        }
    }

    let game = Wrapper(TurningCoins::new("1+FC")?);
    assert_unwritable(game.moves_to_grundy(&[1 << 60].into(), &Nimber::ZERO).err());
    Ok(())
}

#[test]
fn a_search_tests_each_length_of_a_run_once() {
    let tests = Arc::new(AtomicU64::new(0));
    let seen = Arc::clone(&tests);
    let game = TurningCoins::<u64>::runs(move |length| {
        seen.fetch_add(1, Relaxed);
        length == 2 || length == 7
    });
    assert_eq!(Solver::new(&game).grundy(&[3000].into()), game.coin_value(&3000));
    assert_eq!(tests.load(Relaxed), 3001);
    let fresh = TurningCoins::<u64>::runs(|length| length == 2 || length == 7);
    assert!((0..3000).all(|coin| game.coin_value(&coin) == fresh.coin_value(&coin)));
}

#[test]
fn endless_options_of_a_heap_stay_within_the_memory_in_misere_play() {
    let budget = Budget::default().with_steps(500_000).with_memory(1 << 20);
    let game = HeapRule::new(|_| std::iter::repeat([0_usize])).with_budget(budget.clone());
    let usage = allocation_counter::measure(|| {
        assert_eq!(game.try_misere_outcome(&[3]).unwrap_err().limit(), Some(Limit::Steps));
    });
    assert!(usage.bytes_max < 1 << 20, "{usage:?}");

    // The quotient lists the options of a heap that makes it grow.
    let game = HeapRule::new(|_| std::iter::repeat_n([0_usize], 500_000)).with_budget(budget);
    let usage = allocation_counter::measure(|| {
        assert_eq!(game.misere_quotient_to(1).unwrap_err().limit(), Some(Limit::Memory));
    });
    assert!(usage.bytes_max < 2 << 20, "{usage:?}");
}

#[test]
fn huge_options_do_not_pile_up_past_the_memory() {
    let game = from_fn(|from: &Vec<u8>| {
        (0..if from.is_empty() { 200 } else { 0 }).map(|byte| vec![byte; 1 << 19])
    });
    let budget = Budget::default().with_memory(1 << 20);
    let usage = allocation_counter::measure(|| {
        assert_eq!(kinds(&game, &vec![], &budget)[0], Some(ErrorKind::BudgetExceeded));
    });
    assert!(usage.bytes_max < 3 << 20, "{usage:?}");
}

#[test]
fn a_stated_limit_is_reported_as_fixed() {
    let limit = |code: &str| TurningCoins::<u8>::new(code).unwrap_err().limit();
    assert_eq!(["1001", "2C(1000001)", &["1"; 101].join(",")].map(limit), [Some(Limit::Fixed); 3]);
    assert_eq!(["0", "2X", "Nonsense"].map(limit), [None; 3]);

    let solver = Solver::new(from_fn(|&n: &u32| n.checked_sub(1)));
    let error = solver.assume_values([(1, 1_u64 << 31)]).unwrap_err();
    assert_eq!((error.kind(), error.limit()), (ErrorKind::InvalidInput, Some(Limit::Fixed)));

    fn nested(n: &u32) -> Option<u32> {
        if let Err(error) = Solver::new(from_fn(nested)).grundy(n) {
            assert_eq!(
                (error.kind(), error.limit()),
                (ErrorKind::InvalidRules, Some(Limit::Fixed))
            );
        }
        None
    }
    nested(&0);
}

#[test]
fn moves_from_a_hash_set_give_an_error_and_no_wrong_value() {
    let shuffled = || from_fn(|&heap: &u32| std::collections::HashSet::<u32>::from_iter(0..heap));
    for strategy in STRATEGIES {
        // A short list is never broken off, and then its order does not matter.
        for heap in (10..500).step_by(40) {
            match Solver::new(shuffled()).with_strategy(strategy).grundy(&heap) {
                Ok(value) => assert_eq!(value, heap.into()),
                Err(error) => assert!(error.to_string().contains("another order"), "{error}"),
            }
        }
    }
    let refused = Solver::new(shuffled()).grundy(&100).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::InvalidRules);
}
