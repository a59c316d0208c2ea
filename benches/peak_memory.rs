//! Prints the most memory that each awkward call and each large job holds at once.
//!
//! An awkward call gets a budget of 64 MiB, or of as many as `IMPARTIAL_MEBIBYTES` says, and the default
//! steps, or `IMPARTIAL_STEPS`. Its peak should stay within that memory plus a tenth and 8 MiB. Arguments
//! choose the rows whose names contain one of them:
//!
//! ```sh
//! IMPARTIAL_MEBIBYTES=1024 cargo bench --bench peak_memory -- Ruler
//! ```
//!
//! Counting slows every allocation, so the timed benchmarks are programs of their own. A vector that grows
//! is counted in its old and its new size at once.

#[path = "support/awkward.rs"]
mod awkward;
#[path = "support/graphs.rs"]
mod graphs;
#[path = "support/maze.rs"]
mod maze;
#[path = "support/selection.rs"]
mod selection;

use impartial::prelude::*;
use impartial::{BigUint, Budget, Error, GreenHackenbush, Nimber, VectorGame, Wythoff, golden};

use self::graphs::SHAPES;
use self::maze::Maze;
use self::selection::{is_chosen, setting};

fn report<T>(name: &str, work: impl FnOnce() -> Result<T, Error>) {
    if is_chosen(name) {
        let usage = allocation_counter::measure(|| assert!(work().is_ok(), "{name} failed"));
        println!("| {name} | {} MiB |", usage.bytes_max.div_ceil(1 << 20));
    }
}

fn main() {
    awkward_calls();
    println!("\n| job | peak |\n| --- | --- |");
    large_jobs();
}

fn awkward_calls() {
    let memory = setting("IMPARTIAL_MEBIBYTES", 64) << 20;
    let steps = setting("IMPARTIAL_STEPS", Budget::default().steps());
    let budget = Budget::default().with_memory(memory).with_steps(steps);
    println!("| call | its end | peak | within the bound |\n| --- | --- | --- | --- |");
    for (name, call) in awkward::all().filter(|(name, _)| is_chosen(name)) {
        let mut result = Ok(());
        let peak = allocation_counter::measure(|| result = call(budget.clone())).bytes_max;
        let end = match result.map_err(|error| (error.limit(), error)) {
            Ok(()) => "an answer".to_owned(),
            Err((Some(limit), _)) => format!("{limit:?}"),
            Err((None, error)) => panic!("{name} failed: {error}"),
        };
        let verdict = if peak <= awkward::most_bytes(memory) { "yes" } else { "NO" };
        println!("| {name} | {end} | {} MiB | {verdict} |", peak.div_ceil(1 << 20));
    }
}

fn large_jobs() {
    let huge = (BigUint::ONE << 33_219_281) / 7_u8;
    report("a first ⌊nφ⌋ at 10^7 digits", || golden::floor_mul_phi(&huge));
    wythoff_values();
    report("values of 3000 × 3000 with a leap", || {
        VectorGame::<u32, 2>::wythoff().with_leap([1, 2])?.grundy_grid([3000, 3000])
    });
    for (name, maze) in [1_000_000, 10_000_000].into_iter().flat_map(Maze::near_and_far) {
        let (name, last) = (format!("{name}, {} positions", maze.positions), maze.positions - 1);
        report(&format!("outcomes with cycles, {name}"), || maze.solver().remoteness(&last));
        report(&format!("values with cycles, {name}"), || maze.solver().value(&last));
    }
    for (name, build) in SHAPES {
        let (name, edges) = (format!("Hackenbush, {name}"), build());
        report(&name, || Ok(GreenHackenbush::new().winning_cuts(&edges)));
    }
}

fn wythoff_values() {
    let googol = BigUint::from(10_u8).pow(100);
    for side in [500, 4000, 16_000] {
        report(&format!("Wythoff's table, side {side}"), || {
            Wythoff::<u32>::new().grundy_grid(side)
        });
    }
    report("Wythoff's rows up to 100", || Wythoff::new().grundy(&(100_u8.into(), googol.clone())));
    let game = Wythoff::<u64>::new().with_budget(Budget::unlimited());
    for position in [(50_000, 60_000), (300, 10_u64.pow(18))] {
        report(&format!("Wythoff's value at {position:?}"), || game.grundy(&position));
    }
    for value in [5_u8, 10].map(Nimber::from) {
        report(&format!("Wythoff's recursion, values up to {value}"), || {
            Wythoff::new().position_with_grundy(&googol, &value)
        });
    }
}
