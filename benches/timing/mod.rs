//! Times computations, and prints each as a row of a Markdown table.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Whether the command line names this part, or names none.
pub(crate) fn is_wanted(part: &str) -> bool {
    let mut names = std::env::args().skip(1).filter(|word| !word.starts_with('-')).peekable();
    names.peek().is_none() || names.any(|name| name == part)
}

/// Runs `work` up to five times, checks each answer, and prints the shortest time.
pub(crate) fn report<T>(label: &str, mut work: impl FnMut() -> T, check: impl Fn(T) -> bool) {
    let mut times = Vec::new();
    while times.len() < 5 && times.iter().sum::<Duration>() < Duration::from_secs(5) {
        let start = Instant::now();
        let answer = work();
        times.push(start.elapsed());
        assert!(check(answer), "{label}: the answer is wrong");
    }
    println!("| {label} | {:.2?} |", times.iter().min().expect("it has run"));
}

/// Prints the time of work that may be too short to time once. The caller has checked its answer.
pub(crate) fn report_short<T>(label: &str, mut work: impl FnMut() -> T) {
    let mut time = |count: u32| {
        let start = Instant::now();
        (0..count).for_each(|_| drop(black_box(work())));
        start.elapsed()
    };
    let count =
        (0..30).map(|power| 1 << power).find(|&count| time(count) > Duration::from_millis(20));
    let count = count.expect("no work is that short");
    println!(
        "| {label} | {:.2?} |",
        (0..5).map(|_| time(count)).min().expect("it has run") / count
    );
}

/// Returns the most memory that `work` held at once, in MiB.
pub(crate) fn peak_mebibytes(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).bytes_max >> 20
}
