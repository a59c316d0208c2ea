//! A solver hands out its values, and starts from values that it is given.

use std::collections::HashMap;
use std::ops::ControlFlow;

use impartial::prelude::*;
use impartial::{
    Budget, Error, ErrorKind, Nimber, Octal, Outcome, Solver, Strategy, Wythoff, from_fn,
};

use crate::laws::Laws;
use crate::naive::Naive;
use crate::samples;

fn countdown() -> impl ImpartialGame<Position = u64> + Clone {
    from_fn(|&n: &u64| (1..=n.min(2)).map(move |take| n - take))
}

fn table<G: ImpartialGame>(solver: &Solver<G>) -> HashMap<G::Position, Nimber> {
    solver.known_values().into_iter().collect()
}

#[test]
fn values_that_are_handed_out_are_right_and_a_search_can_go_on_from_them() -> Result<(), Error> {
    let (game, positions) = (Wythoff::<u8>::new(), samples::square(12));
    let mut naive = Naive::new(&game);
    for strategy in [Strategy::Mex, Strategy::Pruning] {
        let first = Solver::new(&game).with_strategy(strategy);
        first.grundy(&(6, 7))?;
        first.try_outcome(&(8, 13))?;
        first.try_misere_outcome(&(9, 9))?;
        let known = first.known_values();
        assert!(known.contains(&((8, 13), Nimber::ZERO)));
        assert!(known.iter().all(|(position, value)| *value == naive.value(position).into()));

        let second = Solver::new(&game).with_strategy(strategy);
        second.assume_values(known.clone())?;
        assert_eq!(table(&second), table(&first));
        Laws::check(&second, &positions).grundy();

        // This solver already knows parts of some values, and more or fewer positions than it is given.
        for start in [(3, 5), (12, 20)] {
            let third = Solver::new(&game).with_strategy(strategy);
            third.try_outcome(&start)?;
            let mut expected = table(&third);
            expected.extend(known.clone());
            third.assume_values(known.clone())?;
            assert_eq!(table(&third), expected);
            Laws::check(&third, &positions).grundy();
        }
    }
    Ok(())
}

#[test]
fn a_search_stops_at_assumed_values_until_they_are_cleared() -> Result<(), Error> {
    let far = 3 * 10_u64.pow(17);
    let solver = Solver::new(countdown()).with_budget(Budget::default().with_steps(10_000));
    solver.assume_values([(far, 0_u8), (far + 1, 1)])?;
    assert_eq!(solver.grundy(&(far + 101))?, 2_u8.into());
    assert_eq!(solver.clone().try_winning_move(&(far + 101))?, Some(far + 99));
    solver.clear();
    assert_eq!(solver.grundy(&(far + 101)).unwrap_err().kind(), ErrorKind::BudgetExceeded);

    // A wrong value is believed, but not in misère play.
    solver.clear();
    solver.assume_values([(1, 0_u8)])?;
    assert_eq!(solver.try_outcome(&1)?, Outcome::PreviousWins);
    solver.assume_values([(4, u32::MAX / 2)])?;
    assert_eq!(solver.grundy(&4)?, (u32::MAX / 2).into());
    assert_eq!(solver.try_misere_outcome(&4)?, Outcome::PreviousWins);
    Ok(())
}

#[test]
fn a_contradiction_is_refused_and_changes_nothing() -> Result<(), Error> {
    let solver = Solver::new(countdown());
    solver.grundy(&4)?;
    solver.try_outcome(&8)?;
    let before = table(&solver);
    for (wrong, phrase) in [
        ((4, 2), "of 4 is 2: it already has the value 1"),
        ((100, 2), "of 100 is 2: it already has the value 1"),
        ((8, 0), "of 8 is 0: a search has ruled that value out"),
        ((200, 1 << 31), "below 2^31"),
    ] {
        let error = solver.assume_values([(100, 1_u64), wrong]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains(phrase), "{error}");
        assert_eq!(table(&solver), before);
    }
    solver.assume_values([(4, 1_u8), (8, 2), (8, 2)])?;
    assert_eq!(table(&solver)[&8], 2_u8.into());
    Ok(())
}

#[test]
fn a_contradiction_that_is_found_during_the_call_is_refused_too() {
    let solver = Solver::new(countdown());
    let search_at_the_end = std::iter::from_fn(|| solver.grundy(&10).map(|_| None).unwrap());
    let error = solver.assume_values([(9, 1_u8), (50, 2)].into_iter().chain(search_at_the_end));
    assert!(error.unwrap_err().to_string().contains("it already has the value 0"));
    assert!(!table(&solver).contains_key(&50));
}

#[test]
fn values_are_kept_under_the_forms_that_a_search_looks_up() -> Result<(), Error> {
    let wythoff = Wythoff::<u8>::new();
    let sorted = from_fn(|from: &(u8, u8)| Vec::from_iter(wythoff.moves(from)))
        .with_components(|&(a, b)| Some(vec![(a.min(b), a.max(b))]));
    let solver = Solver::new(sorted);
    solver.assume_values([((5, 3), 0_u8)])?;
    assert_eq!(solver.known_values(), [((3, 5), Nimber::ZERO)]);
    assert!(solver.assume_values([((3, 5), 1_u8)]).is_err());

    let solver = Solver::new(Octal::<u8>::kayles());
    solver.assume_values([(vec![1, 2], 3_u8), (vec![4], 1)])?;
    assert_eq!(solver.known_values(), [(vec![4], 1_u8.into())]);
    Ok(())
}

#[test]
fn assumed_values_are_charged_to_the_budget() -> Result<(), Error> {
    let values = |heaps: std::ops::Range<u64>| heaps.map(|heap| (heap, heap % 3));
    let cancelling = Budget::default().with_progress(|_| ControlFlow::Break(()));
    for (budget, kind) in [
        (Budget::default().with_memory(100_000), ErrorKind::BudgetExceeded),
        (Budget::default().with_steps(1000), ErrorKind::BudgetExceeded),
        (cancelling, ErrorKind::Cancelled),
    ] {
        let solver = Solver::new(countdown()).with_budget(budget);
        assert_eq!(solver.assume_values(values(0..u64::MAX)).unwrap_err().kind(), kind);
        assert_eq!(solver.remembered_positions(), 0);
    }

    // Earlier values count against later ones, but the same values do not count twice.
    let solver = Solver::new(countdown()).with_budget(Budget::default().with_memory(100_000));
    solver.assume_values(values(0..1000))?;
    solver.assume_values(values(0..1000))?;
    assert_eq!(
        solver.assume_values(values(1000..2000)).unwrap_err().kind(),
        ErrorKind::BudgetExceeded
    );
    assert_eq!(solver.grundy(&1010)?, 2_u8.into());
    Ok(())
}
