//! The solver against igs, on igs's own move generators.
//!
//! Each run has a process to itself, so that its peak memory can be read.

use std::collections::HashMap;

use igs::game::{DecomposableGame, Game, SimpleGame};
use igs::games::cram::SmallerComponentsFirst;
use igs::games::{Chomp, Cram, GrundyGame};
use igs::solver::br::BRDecomposableGameSolver;
use igs::solver::def::{DefDecomposableGameSolver, DefSimpleGameSolver};
use igs::solver::lvb::LVBDecomposableGameSolver;
use impartial::prelude::*;
use impartial::{Budget, Solver, Strategy, from_fn};

use crate::timing::{figure, header, in_new_process, once, peak_memory, row, time};

/// igs has a third pruning solver, `br`, which takes minutes on this board.
const CASES: [(&str, &[&str]); 3] = [
    ("Chomp 12x12", &["plain"]),
    ("Grundy's game, 12,000", &["plain"]),
    ("Cram 7x5", &["lvb", "br-aspset"]),
];
const ROUNDS: usize = 2;

struct Run {
    value: String,
    seconds: f64,
    positions: f64,
    bytes: f64,
}

pub fn table() {
    header(&[
        "game",
        "impartial",
        "igs",
        "its solver",
        "speed-up",
        "positions kept, ours and igs",
        "peak bytes a position",
    ]);
    for (case, (name, solvers)) in CASES.into_iter().enumerate() {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            ours.push(run(case, "impartial"));
            theirs.extend(solvers.iter().map(|solver| (run(case, solver), solver)));
        }
        assert!(theirs.iter().all(|(peer, _)| ours.iter().all(|run| run.value == peer.value)));
        let ours = ours.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("a run");
        let (peer, solver) =
            theirs.into_iter().min_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds)).expect("a run");
        row(
            name,
            [
                time(ours.seconds),
                time(peer.seconds),
                solver.to_string(),
                figure(peer.seconds / ours.seconds),
                format!("{} and {}", ours.positions, peer.positions),
                format!(
                    "{:.0} and {:.0}",
                    ours.bytes / ours.positions,
                    peer.bytes / peer.positions
                ),
            ],
        );
    }
}

fn run(case: usize, solver: &str) -> Run {
    let words = in_new_process(&["one-search", &case.to_string(), solver]);
    let number = |place: usize| words[place].parse().expect("a number");
    Run { value: words[0].clone(), seconds: number(1), positions: number(2), bytes: number(3) }
}

/// The other side of [`run`].
pub fn one(case: usize, solver: &str) {
    let before = peak_memory();
    let ((value, positions), seconds) =
        once(|| if solver == "impartial" { ours(case) } else { theirs(case, solver) });
    println!("{value} {seconds} {positions} {}", peak_memory() - before);
}

fn theirs(case: usize, method: &str) -> (u8, usize) {
    match case {
        0 => {
            let game = Chomp::new(12, 12);
            let mut solver = igs::solver::Solver::new(&game, HashMap::new(), (), (), ());
            (
                DefSimpleGameSolver::nimber_of_initial_def(&mut solver),
                solver.transposition_table.len(),
            )
        }
        1 => {
            let mut solver =
                igs::solver::Solver::new(&GrundyGame(12_000), HashMap::new(), (), (), ());
            (
                DefDecomposableGameSolver::nimber_of_initial_def(&mut solver),
                solver.transposition_table.len(),
            )
        }
        _ => {
            let game = Cram::new(7, 5);
            let mut solver =
                igs::solver::Solver::new(&game, HashMap::new(), (), SmallerComponentsFirst {}, ());
            let value = match method {
                "lvb" => LVBDecomposableGameSolver::nimber_of_initial_lvb(&mut solver),

                _ => BRDecomposableGameSolver::nimber_of_initial_br_aspset(&mut solver),
            };
            (value, solver.transposition_table.len())
        }
    }
}

fn ours(case: usize) -> (u8, usize) {
    match case {
        0 => {
            let game = Chomp::new(12, 12);
            solve(from_fn(|bar: &u64| game.successors(bar)), game.initial_position(), Strategy::Mex)
        }
        1 => {
            // igs's pair of heaps, in one word. It marks a missing second heap with `u16::MAX`.
            const SINGLE: u32 = 0xffff_0000;
            let game = GrundyGame(12_000);
            let pack = |[first, second]: [u16; 2]| u32::from(first) | u32::from(second) << 16;
            let heaps = from_fn(|&heaps: &u32| game.successors(&(heaps as u16)).map(pack))
                .with_components(|&heaps| {
                    (heaps < SINGLE).then(|| vec![heaps | SINGLE, heaps >> 16 | SINGLE])
                });
            solve(heaps, u32::from(game.initial_position()) | SINGLE, Strategy::Mex)
        }
        _ => {
            let game = Cram::new(7, 5);
            let boards = from_fn(|board: &u64| game.successors_in_heuristic_ordered(board))
                .with_components(|board| Some(game.decompose(board).collect()));
            solve(boards, game.initial_position(), Strategy::Pruning)
        }
    }
}

fn solve<G: ImpartialGame>(game: G, start: G::Position, strategy: Strategy) -> (u8, usize) {
    let solver = Solver::new(game)
        .with_strategy(strategy)
        .with_budget(Budget::default().with_steps(u64::MAX));
    let value =
        solver.grundy(&start).ok().and_then(|value| value.to_natural()).expect("a small value");
    (value, solver.remembered_positions())
}
