//! Games with cycles, on graphs of 10^6 and of 10^7 positions. The parts are `near` and `far`.

mod timing;

use std::time::{Duration, Instant};

use impartial::{Budget, Error, ImpartialGame, LoopyOutcome, LoopySolver, LoopyValue, mex};

use self::timing::{is_wanted, peak_mebibytes};

/// Every sixth position has no move and the others have six, so there are five moves to a position.
#[derive(Clone, Copy)]
struct Maze {
    positions: u32,
    /// The random moves of a position land among this many of its neighbours.
    reach: u32,
}

impl ImpartialGame for Maze {
    type Position = u32;

    fn moves(&self, &from: &u32) -> impl Iterator<Item = u32> {
        let mut random = fastrand::Rng::with_seed(from.into());
        let lowest = from.saturating_sub(self.reach / 2).min(self.positions - self.reach);
        // The two steps down put every position in reach of the last.
        (1..=if from % 6 == 0 { 0 } else { 6 }).map(move |step| match step {
            1 | 2 => from.saturating_sub(step),
            _ => lowest + random.u32(..self.reach),
        })
    }
}

type Solver = LoopySolver<Maze>;
type Question = fn(&Solver, &u32) -> Result<(), Error>;

const QUESTIONS: [(&str, Question); 3] = [
    ("outcomes", |solver, start| solver.remoteness(start).map(drop)),
    ("values", |solver, start| solver.value(start).map(drop)),
    ("both", |solver, start| solver.remoteness(start).and(solver.value(start)).map(drop)),
];

fn main() -> Result<(), Error> {
    for (name, reach) in [("near", 1000), ("far", u32::MAX)] {
        if !is_wanted(name) {
            continue;
        }
        let mazes = [1_000_000, 10_000_000]
            .map(|positions| Maze { positions, reach: reach.min(positions) });
        for maze in mazes {
            let [lost, won, drawn] = check(maze)?;
            println!(
                "| {name}, {} positions | {lost} lost | {won} won | {drawn} drawn |",
                maze.positions
            );
        }
        for (label, question) in QUESTIONS {
            let [(small, small_memory), (large, large_memory)] =
                mazes.map(|maze| measure(maze, question));
            println!(
                "| {name}, {label} | 10^6: {small:.2?}, {small_memory} MiB | 10^7: {large:.2?}, \
                 {large_memory} MiB | {:.1} times as long |",
                large.div_duration_f64(small)
            );
        }
    }
    Ok(())
}

fn solver(maze: Maze) -> Solver {
    LoopySolver::new(maze).with_budget(Budget::unlimited())
}

/// Returns the shortest time of a few runs, and the most memory.
fn measure(maze: Maze, question: Question) -> (Duration, u64) {
    let (mut times, mut memory) = (Vec::new(), 0);
    while times.len() < 5 && times.iter().sum::<Duration>() < Duration::from_secs(5) {
        let start = Instant::now();
        memory = peak_mebibytes(|| {
            question(&solver(maze), &(maze.positions - 1)).expect("it has no limit")
        });
        times.push(start.elapsed());
    }
    (times.into_iter().min().expect("it has run"), memory)
}

/// Counts the outcomes, and checks the remoteness and the value of every tenth position against its options.
fn check(maze: Maze) -> Result<[u32; 3], Error> {
    let (solver, mut counts) = (solver(maze), [0; 3]);
    for at in (0..maze.positions).rev() {
        let outcome = solver.try_outcome(&at)?;
        counts[outcome as usize] += 1;
        if at % 10 == 9 {
            check_remoteness(&solver, at)?;
            check_value(&solver, at, outcome)?;
        }
    }
    Ok(counts)
}

fn check_remoteness(solver: &Solver, at: u32) -> Result<(), Error> {
    let options: Vec<Option<u64>> =
        solver.game().moves(&at).map(|to| solver.remoteness(&to)).collect::<Result<_, _>>()?;
    let quickest_win = options.iter().flatten().filter(|&moves| moves % 2 == 0).min();
    let longest_loss = options.iter().try_fold(0, |longest, &moves| Some(longest.max(moves? + 1)));
    assert_eq!(solver.remoteness(&at)?, quickest_win.map(|moves| moves + 1).or(longest_loss));
    Ok(())
}

fn check_value(solver: &Solver, at: u32, outcome: LoopyOutcome) -> Result<(), Error> {
    let (value, mut finite) = (solver.value(&at)?, Vec::new());
    for to in solver.game().moves(&at) {
        if let LoopyValue::Finite(option) = solver.value(&to)? {
            finite.push(option);
        }
    }
    assert_eq!(value.outcome(), outcome);
    assert!(
        value == mex(&finite).into() || value == LoopyValue::Infinite(finite.into_iter().collect())
    );
    Ok(())
}
