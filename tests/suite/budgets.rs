//! All long work is charged, a budget is spent once, and finished work is kept.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use impartial::prelude::*;
use impartial::{
    Budget, Error, ErrorKind, HeapRule, Limit, ListSum, LoopySolver, Nim, Octal, Outcome, Solver,
    Sum, TakeAndBreak, TurningCoins, VectorGame, Wythoff, from_fn,
};

pub(crate) fn kind<T>(answer: Result<T, Error>) -> Option<ErrorKind> {
    answer.err().map(|error| error.kind())
}

pub(crate) fn steps(steps: u64) -> Budget {
    Budget::default().with_steps(steps)
}

pub(crate) fn cancelling() -> Budget {
    Budget::default().with_progress(|_| ControlFlow::Break(()))
}

#[test]
fn wythoffs_rows_and_grid_outlive_a_cancelled_call() -> Result<(), Error> {
    let game = Wythoff::<u32>::new();
    let (period, value) = (game.row_period(&60)?, game.grundy(&(300, 300))?);
    let game = game.with_budget(cancelling());
    assert_eq!(kind(game.row_period(&120)), Some(ErrorKind::Cancelled));
    assert_eq!(kind(game.grundy_grid(3000)), Some(ErrorKind::Cancelled));
    let game = game.with_budget(steps(0));
    assert_eq!((game.row_period(&60)?, game.grundy(&(300, 300))?), (period, value));
    assert_eq!(
        game.with_budget(Budget::default()).row_period(&90),
        Wythoff::<u32>::new().row_period(&90)
    );
    Ok(())
}

#[test]
fn a_solver_whose_memory_is_full_answers_small_questions_and_can_be_cleared() {
    // Each multiple of 2^40 has endlessly many options that no other has.
    let solver = Solver::new(from_fn(|&n: &u64| match n {
        ..1000 => 0..n,
        _ if n % (1 << 40) == 0 => n + 1..n + (1 << 39),
        _ => 0..0,
    }));
    let solver = solver.with_budget(Budget::default().with_memory(1 << 20));
    for round in 1..=40 {
        assert_eq!(kind(solver.grundy(&(round << 40))), Some(ErrorKind::BudgetExceeded));
        assert_eq!(solver.grundy(&(5 * round)), Ok((5 * round).into()));
    }
    assert!((10_000..(1 << 20) / 58).contains(&solver.remembered_positions()));
    solver.clone().clear();
    assert_eq!((solver.remembered_positions(), solver.grundy(&999)), (0, Ok(999_u32.into())));
    assert_eq!(solver.with_budget(Budget::unlimited()).grundy(&20), Ok(20_u8.into()));
}

#[test]
fn looking_for_moves_in_many_heaps_is_charged() -> Result<(), Error> {
    let game = Octal::<u64>::new("0.16")?;
    game.period()?;
    let heaps = vec![10_u64.pow(18); 1001];
    for (budget, expected) in
        [(steps(1000), ErrorKind::BudgetExceeded), (cancelling(), ErrorKind::Cancelled)]
    {
        let game = game.clone().with_budget(budget);
        assert_eq!(kind(game.move_to_grundy(&heaps, &200_u8.into())), Some(expected));
        assert_eq!(kind(game.try_winning_moves(&[&heaps[1..], &[1]].concat())), Some(expected));
    }
    let own = HeapRule::new(|n| (0..n).map(|to| [to]));
    own.heap_value(&500)?;
    let own = own.with_budget(steps(1000));
    assert_eq!(
        kind(own.move_to_grundy(&vec![500; 100], &600_u32.into())),
        Some(ErrorKind::BudgetExceeded)
    );
    Ok(())
}

/// Whether each kind of search runs out of 10,000 steps.
fn run_out<G: ImpartialGame>(game: impl Fn() -> G, from: &G::Position) -> [bool; 3] {
    let solver = || Solver::new(game()).with_budget(steps(10_000));
    let errors = [
        kind(solver().grundy(from)),
        kind(solver().try_misere_outcome(from)),
        kind(LoopySolver::new(game()).with_budget(steps(10_000)).try_outcome(from)),
    ];
    errors.map(|error| error == Some(ErrorKind::BudgetExceeded))
}

#[test]
fn what_a_list_of_moves_passes_over_is_charged() -> Result<(), Error> {
    // In each game the play is a single line of at most 200 moves.
    let plain = VectorGame::<u32, 2>::new().with_leap([0, 1])?;
    let unfitting = (1..9000).try_fold(plain.clone(), |game, take| game.with_leap([take, 0]))?;
    assert_eq!(run_out(|| &unfitting, &[0, 200]), [true; 3]);

    let row = VectorGame::<u32, 1>::new().with_ray([1], [1])?;
    let forbidden = (1..20_000).map(|cell| [cell]).fold(row, VectorGame::with_forbidden);
    assert_eq!(run_out(|| &forbidden, &[20_000]), [true; 3]);

    let runs = || TurningCoins::<u32>::runs(|length| length == 1);
    assert_eq!(run_out(runs, &[1_000_000].into()), [true; 3]);

    // A list that is made outside a search costs the next search nothing.
    assert_eq!(forbidden.moves(&[20_000]).count(), 1);
    assert_eq!(run_out(|| &plain, &[0, 200]), [false; 3]);
    Ok(())
}

/// Returns how many moves a search has listed when its steps are spent.
fn moves_within<G: ImpartialGame>(game: G, from: &G::Position, budget: u64) -> u64 {
    struct Counting<G>(G, AtomicU64);

    impl<G: ImpartialGame> ImpartialGame for Counting<G> {
        type Position = G::Position;

        fn moves(&self, from: &G::Position) -> impl Iterator<Item = G::Position> {
            self.0.moves(from).inspect(|_| _ = self.1.fetch_add(1, Relaxed))
        }
    }

    let solver = Solver::new(Counting(game, AtomicU64::new(0))).with_budget(steps(budget));
    assert_eq!(solver.grundy(from).unwrap_err().limit(), Some(Limit::Steps));
    solver.game().1.load(Relaxed)
}

#[test]
fn many_leaps_and_many_heaps_are_charged() -> Result<(), Error> {
    let mut takes = (0..100).map(|index| [index / 10, 1 + index % 10]);
    let leaps = takes.try_fold(VectorGame::<u32, 2>::new(), VectorGame::with_leap)?;
    assert!(moves_within(leaps, &[10_000; 2], 100_000) < 60_000);
    let heaps = VectorGame::<u32, 10>::wythoff();
    // This game has one position, whose 55 moves cost what those of the ten heaps cost.
    let once = from_fn(|&is_start: &bool| {
        is_start.then(|| heaps.moves(&[5; 10]).map(|_| false)).into_iter().flatten()
    });
    let within = |budget| kind(Solver::new(&once).with_budget(steps(budget)).grundy(&true));
    assert_eq!([2 * 55, 6 * 55].map(within), [Some(ErrorKind::BudgetExceeded), None]);
    // The refusal comes before the first report of progress.
    let refusal = heaps.clone().with_budget(cancelling()).try_outcome(&[5; 10]);
    assert_eq!(kind(refusal), Some(ErrorKind::BudgetExceeded));
    Ok(())
}

#[test]
fn large_options_of_a_small_position_are_charged_each_time_that_they_are_listed() {
    // Each option costs about 190 steps, and the list is started again after each batch.
    let game = from_fn(|from: &Vec<u64>| {
        (0..if from.is_empty() { u64::MAX } else { 0 }).map(|number| vec![number; 1000])
    });
    assert!(moves_within(game, &vec![], 190_000) < 1500);
}

#[test]
fn a_long_pass_between_two_moves_ends_with_the_steps() -> Result<(), Error> {
    let tests = Arc::new(AtomicU64::new(0));
    let seen = Arc::clone(&tests);
    let runs = TurningCoins::<u64>::runs(move |_| seen.fetch_add(1, Relaxed) == u64::MAX);
    assert_eq!(moves_within(runs, &[4_000_000_000].into(), 10_000), 0);
    assert!(tests.load(Relaxed) < 1_000_000);

    // Each of these lists tries a million counts of coins or parts, of which almost none gives a move.
    assert!(moves_within(TurningCoins::<u64>::new("1+FE")?, &[1_000_003].into(), 10_000) <= 1);
    assert_eq!(moves_within(TakeAndBreak::<u64>::new("{2=+}.0")?, &vec![1_000_003], 10_000), 0);
    Ok(())
}

#[test]
fn a_list_of_moves_that_no_search_reads_has_no_budget() -> Result<(), Error> {
    let (game, from) = (TurningCoins::<u32>::new("1+FC")?, [20_000].into());
    let budget = Budget::default().with_memory(1 << 20);
    let refusal = Solver::new(&game).with_budget(budget.clone()).grundy(&from).unwrap_err();
    assert_eq!(refusal.limit(), Some(Limit::Memory));
    assert_eq!(game.try_moves(&from).next().transpose()?.map(|to| to.len()), Some(20_000));

    // A progress callback is not part of the search that calls it.
    let budget = budget.with_progress(move |_| {
        assert_eq!(game.moves(&from).count(), 1);
        ControlFlow::Break(())
    });
    let solver = Solver::new(from_fn(|&n: &u32| 0..n)).with_budget(budget);
    assert_eq!(kind(solver.grundy(&2000)), Some(ErrorKind::Cancelled));
    Ok(())
}

#[test]
fn parts_that_wait_for_their_turn_count_against_the_memory() {
    let game = from_fn(|_: &Vec<u64>| None).with_components(|heavy: &Vec<u64>| {
        Some([1, 2].map(|more| vec![heavy[0] + more; 1000]).to_vec())
    });
    let solver = Solver::new(game).with_budget(steps(1_000_000).with_memory(1 << 20));
    assert_eq!(solver.grundy(&vec![0]).unwrap_err().limit(), Some(Limit::Memory));
    assert_eq!(solver.try_outcome(&vec![0]).unwrap_err().limit(), Some(Limit::Memory));
}

#[test]
fn one_call_on_a_sum_spends_a_budget_once() {
    const STEPS: u64 = 100_000;
    let moves = AtomicU64::new(0);
    let endless = from_fn(|&n: &u64| (n + 1..).inspect(|_| _ = moves.fetch_add(1, Relaxed)));
    let solver = Solver::new(endless).with_budget(steps(STEPS));
    let (nim, wanted) = (Nim::<u8>::new(), 1_u8.into());
    let (pair, nested) = (Sum::new(&solver, &nim), Sum::new(Sum::new(&nim, &solver), &nim));
    let questions: [&dyn Fn() -> Option<ErrorKind>; 5] = [
        &|| kind(pair.try_outcome(&(0, vec![3]))),
        &|| kind(pair.try_winning_move(&(0, vec![3]))),
        &|| kind(nested.has_grundy(&((vec![1], 0), vec![3]), &wanted)),
        &|| kind(nested.move_to_grundy(&((vec![1], 0), vec![3]), &wanted)),
        &|| kind(ListSum::new(&solver).try_winning_move(&vec![0, 1, 1, 2])),
    ];
    for question in questions {
        assert_eq!(question(), Some(ErrorKind::BudgetExceeded));
        assert!((STEPS / 4..STEPS + 20).contains(&moves.swap(0, Relaxed)));
    }
}

#[test]
fn a_part_whose_value_exceeds_its_budget_can_still_tell_that_it_is_won() {
    // The first move wins at once, and the second never ends.
    let game = from_fn(|&n: &u64| (n > 0).then_some([0, n + 1]).into_iter().flatten());
    let sum = Sum::new(Solver::new(game).with_budget(steps(100_000)), Nim::<u8>::new());
    assert_eq!(sum.try_winning_move(&(1, vec![])), Ok(Some((0, vec![]))));
}

#[test]
fn a_sum_reports_a_cycle_in_a_part() {
    let game = from_fn(|&n: &u8| [vec![2, 1], vec![0], vec![]][usize::from(n)].clone());
    let sum = Sum::new(Solver::new(game), Nim::<u8>::new());
    assert_eq!(kind(sum.try_outcome(&(0, vec![]))), Some(ErrorKind::Cycle));
    assert_eq!(kind(sum.try_winning_move(&(0, vec![]))), Some(ErrorKind::Cycle));
    assert_eq!(sum.try_outcome(&(2, vec![])), Ok(Outcome::PreviousWins));
}
