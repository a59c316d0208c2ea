//! Prints the time of one step of a budget, in every method that takes one.
//!
//! No method should take more than three times as long for a step as a plain search does. Each call is
//! stopped after 2 million steps, or after as many as `IMPARTIAL_STEPS` says. Arguments choose the calls
//! whose names contain one of them:
//!
//! ```sh
//! IMPARTIAL_STEPS=30000000 cargo bench --bench steps -- Ruler "ten heaps"
//! ```
//!
//! A closure of `TurningCoins::from_fn` pays seven eighths of its steps only when its call ends, so the
//! figure for endless turns is eight times too high.

#[path = "support/awkward.rs"]
mod awkward;
#[path = "support/selection.rs"]
mod selection;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use impartial::{Budget, Error};

use self::selection::{is_chosen, setting};

/// A call is repeated until this time has passed, and its fastest run counts.
const TIME_FOR_A_CALL: Duration = Duration::from_millis(200);

/// Returns the nanoseconds of a step, or `None` if the call ends before its first report of progress.
fn time_a_step(call: fn(Budget) -> Result<(), Error>, steps: u64) -> Option<f64> {
    let (start, latest) = (Instant::now(), Arc::new(Mutex::new(None)));
    let report = Arc::clone(&latest);
    // A limit on steps would let many calls refuse before they start.
    _ = call(Budget::default().with_steps(u64::MAX).with_progress(move |progress| {
        *report.lock().unwrap() = Some(progress.steps);
        if progress.steps < steps { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }));
    let taken = latest.lock().unwrap().take()?;
    Some(start.elapsed().as_nanos() as f64 / taken as f64)
}

fn fastest_step(call: fn(Budget) -> Result<(), Error>, steps: u64) -> Option<f64> {
    let start = Instant::now();
    let run = || (start.elapsed() < TIME_FOR_A_CALL).then(|| time_a_step(call, steps))?;
    std::iter::from_fn(run).min_by(f64::total_cmp)
}

fn main() {
    let (steps, mut calls) = (setting("IMPARTIAL_STEPS", 2_000_000), awkward::all());
    let (name, call) = calls.next().expect("the first call is the plain search");
    let plain = fastest_step(call, steps).expect("the plain search is long");
    println!("| call | a step | in plain steps |\n| --- | --- | --- |");
    println!("| {name} | {plain:.1} ns | 1.0 |");
    for (name, call) in calls.filter(|(name, _)| is_chosen(name)) {
        match fastest_step(call, steps) {
            Some(step) => println!("| {name} | {step:.1} ns | {:.1} |", step / plain),
            None => println!("| {name} | ends at once | |"),
        }
    }
}
