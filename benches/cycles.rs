//! Games with cycles. The groups `near` and `far` have 10^6 positions. `IMPARTIAL_JOBS=largest` runs both
//! with 10^7.

mod support;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use impartial::{Error, ImpartialGame, LoopySolver, LoopyValue, mex};

use self::support::maze::Maze;
use self::support::{is_requested, time_with_id};

type Solver = LoopySolver<Maze>;

fn mazes(criterion: &mut Criterion) {
    let (prefix, positions) =
        if is_requested("largest") { ("largest ", 10_000_000) } else { ("", 1_000_000) };
    for (name, maze) in Maze::near_and_far(positions) {
        let group = &mut criterion.benchmark_group(format!("{prefix}{name}"));
        let sample = || (0..positions).rev().step_by(10);
        time_with_id(
            group,
            BenchmarkId::new("outcomes", positions),
            || solved(maze, Solver::remoteness),
            |solver| sample().all(|at| remoteness_fits_options(&solver, at) == Ok(true)),
        );
        time_with_id(
            group,
            BenchmarkId::new("values", positions),
            || solved(maze, Solver::value),
            |solver| sample().all(|at| value_fits_options(&solver, at) == Ok(true)),
        );
    }
}

/// Returns a solver that has answered the question for the last position, and so for all.
fn solved<T>(maze: Maze, question: fn(&Solver, &u32) -> Result<T, Error>) -> Solver {
    let solver = maze.solver();
    question(&solver, &(maze.positions - 1)).expect("the budget has no limit");
    solver
}

fn remoteness_fits_options(solver: &Solver, at: u32) -> Result<bool, Error> {
    let options: Vec<Option<u64>> =
        solver.game().moves(&at).map(|to| solver.remoteness(&to)).collect::<Result<_, _>>()?;
    let quickest_win = options.iter().flatten().filter(|&moves| moves % 2 == 0).min();
    let longest_loss = options.iter().try_fold(0, |longest, &moves| Some(longest.max(moves? + 1)));
    Ok(solver.remoteness(&at)? == quickest_win.map(|moves| moves + 1).or(longest_loss))
}

fn value_fits_options(solver: &Solver, at: u32) -> Result<bool, Error> {
    let (value, mut finite) = (solver.value(&at)?, Vec::new());
    for to in solver.game().moves(&at) {
        if let LoopyValue::Finite(option) = solver.value(&to)? {
            finite.push(option);
        }
    }
    Ok(value.outcome() == solver.try_outcome(&at)?
        && (value == mex(&finite).into()
            || value == LoopyValue::Infinite(finite.into_iter().collect())))
}

criterion_group!(name = benches; config = support::criterion(); targets = mazes);
criterion_main!(benches);
