//! Budgets, memory, threads and long games.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use impartial::{
    Budget, Error, ErrorKind, ImpartialGame, LoopyOutcome, LoopySolver, LoopyValue, Nimber, from_fn,
};

use super::sweeps::Digraph;
use crate::budgets::{cancelling, kind, steps};
use crate::common_traits::assert_plain;

/// A token steps down towards 0. From an odd place it may also step up, which makes cycles.
fn ladder(&place: &u32) -> impl Iterator<Item = u32> + use<> {
    (place % 2 == 1).then_some(place + 1).into_iter().chain(place.checked_sub(1))
}

#[test]
fn long_games_need_no_stack() -> Result<(), Error> {
    const LENGTH: u32 = 100_000;
    let solver = LoopySolver::new(from_fn(ladder));
    assert_eq!(solver.remoteness(&LENGTH)?, Some(LENGTH.into()));
    assert_eq!(solver.value(&LENGTH)?, Nimber::ZERO.into());
    let ring = LoopySolver::new(from_fn(|&place: &u32| [(place + 1) % LENGTH]));
    assert_eq!(ring.value(&0)?, LoopyValue::Infinite([].into()));
    Ok(())
}

#[test]
fn a_search_that_is_cut_short_proves_no_draw() -> Result<(), Error> {
    let endless = from_fn(|&place: &u64| [place, place + 1]);
    let (little_memory, exceeded) =
        (Budget::default().with_memory(1 << 16), ErrorKind::BudgetExceeded);
    for (budget, expected) in
        [(steps(1000), exceeded), (little_memory, exceeded), (cancelling(), ErrorKind::Cancelled)]
    {
        let solver = LoopySolver::new(&endless).with_budget(budget);
        assert_eq!(kind(solver.try_outcome(&0)), Some(expected));
        assert_eq!(kind(solver.best_move_in_sum(&[0, 1])), Some(expected));
    }
    let wide = LoopySolver::new(from_fn(|_: &u8| std::iter::repeat(0))).with_budget(steps(1000));
    assert_eq!(kind(wide.best_move(&0)), Some(exceeded));

    // Wherever the budget ends, the answer is right or missing, and the solver can go on.
    let game = Digraph(vec![vec![], vec![0, 2], vec![1, 3], vec![2, 4, 0], vec![3]]);
    let mut failures = 0;
    for allowed in 0..150 {
        let solver = LoopySolver::new(&game).with_budget(steps(allowed));
        let answer = solver.value(&4);
        failures += u64::from(answer.is_err());
        assert!(
            answer.map_or_else(|error| error.kind() == exceeded, |value| value == game.values()[4])
        );
        assert_eq!(solver.with_budget(Budget::default()).value(&4)?, game.values()[4]);
    }
    assert!((10..150).contains(&failures));
    Ok(())
}

#[test]
fn each_position_is_solved_once_in_any_order_until_the_solver_is_cleared() -> Result<(), Error> {
    let calls = Cell::new(0);
    let solver = LoopySolver::new(from_fn(|place: &u32| {
        calls.set(calls.get() + 1);
        ladder(place)
    }));
    for place in (0..=2000).chain((0..=2000).rev()) {
        assert_eq!(solver.remoteness(&place)?, Some(place.into()));
        assert_eq!(solver.value(&place)?, Nimber::from(place % 2).into());
    }
    assert_eq!(calls.take(), 2 * 2001);
    assert_eq!(solver.best_move_in_sum(&[1999, 2000])?, Some(vec![1998, 2000]));
    assert_eq!(calls.take(), 2);

    let solver = solver.with_budget(steps(0));
    assert_eq!(kind(solver.remoteness(&3000)), Some(ErrorKind::BudgetExceeded));
    assert_eq!(solver.remoteness(&2000)?, Some(2000));
    solver.clone().clear();
    assert_eq!(kind(solver.remoteness(&2000)), Some(ErrorKind::BudgetExceeded));
    assert_eq!(kind(solver.value(&2000)), Some(ErrorKind::BudgetExceeded));
    Ok(())
}

#[test]
fn values_take_linear_work_where_no_cycle_is_large() -> Result<(), Error> {
    let nim = LoopySolver::new(from_fn(|&heap: &u32| 0..heap)).with_budget(steps(4 * 500 * 250));
    assert_eq!(nim.value(&500)?, Nimber::from(500_u32).into());

    // Thousands of positions lead to one infinite position, which has thousands of options.
    let hub = from_fn(|&place: &u32| match place {
        0 => 1..3000,
        1..3000 => 3000..3001,
        3000 => 3000..6000,
        _ => 0..0,
    });
    assert_eq!(
        LoopySolver::new(hub).with_budget(steps(100_000)).value(&0)?,
        Nimber::from(1_u8).into()
    );
    Ok(())
}

#[test]
fn a_full_memory_does_not_stop_small_questions() -> Result<(), Error> {
    let rings = from_fn(|&(ring, place): &(u32, u32)| [(ring, (place + 1) % 100)]);
    let solver = LoopySolver::new(rings).with_budget(Budget::default().with_memory(1 << 16));
    for ring in 0..100 {
        assert_eq!(solver.try_outcome(&(ring, 0))?, LoopyOutcome::Draw);
        assert_eq!(solver.value(&(ring, 0))?.outcome(), LoopyOutcome::Draw);
    }
    let forgotten = solver.with_budget(steps(0)).try_outcome(&(0, 0));
    assert_eq!(kind(forgotten), Some(ErrorKind::BudgetExceeded));
    Ok(())
}

#[test]
fn threads_that_share_and_clear_a_solver_get_the_moves_of_a_fresh_one() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..10 {
        let game = Digraph::random(&mut random, 60);
        let shared = LoopySolver::new(&game);
        let ask = |mut random: fastrand::Rng| {
            for _ in 0..50 {
                let parts = [(); 2].map(|()| random.usize(game.positions()));
                let fresh = LoopySolver::new(&game).best_move_in_sum(&parts);
                assert_eq!(shared.best_move_in_sum(&parts), fresh);
                if random.u8(..8) == 0 {
                    shared.clear();
                }
            }
        };
        std::thread::scope(|scope| {
            for random in [(); 3].map(|()| random.fork()) {
                scope.spawn(|| ask(random));
            }
        });
    }
}

/// Rules that ask their own solver for the answer that is being sought.
#[derive(Default)]
struct Circular {
    solver: Rc<OnceCell<LoopySolver<Circular>>>,
    refusal: Cell<Option<ErrorKind>>,
}

impl ImpartialGame for Circular {
    type Position = u8;

    fn moves(&self, from: &u8) -> impl Iterator<Item = u8> {
        if self.refusal.get().is_none() {
            let refusal = kind(self.solver.get().unwrap().best_move(from));
            self.refusal.set(self.refusal.get().or(refusal));
        }
        std::iter::empty()
    }
}

#[test]
fn rules_that_ask_for_their_own_answer_are_refused() -> Result<(), Error> {
    let game = Circular::default();
    let cell = Rc::clone(&game.solver);
    let solver = cell.get_or_init(|| LoopySolver::new(game));
    // The second time, the position is remembered, and no search is there to count the depth.
    for _ in 0..2 {
        assert_eq!(solver.best_move(&0)?, None);
        assert_eq!(solver.game().refusal.take(), Some(ErrorKind::InvalidRules));
    }
    Ok(())
}

#[test]
fn the_types_can_be_cloned_printed_and_shared() {
    assert_plain(LoopySolver::new(from_fn(ladder)), "LoopySolver { budget");
    assert_plain(LoopyValue::default(), "Finite(Nimber(0))");
    assert_plain(LoopyOutcome::Draw, "Draw");
}
