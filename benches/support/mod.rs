//! What the benchmarks share: criterion's settings, and a check of each answer before it is timed.

#![allow(dead_code, reason = "each benchmark uses a part")]

pub(crate) mod graphs;
pub(crate) mod maze;

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion};
use plotters::style::{FontStyle, register_font};

pub(crate) type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// Returns settings that keep a whole run short. Flags such as `--measurement-time` override them.
pub(crate) fn criterion() -> Criterion {
    // The examples make plotters use only registered fonts, and criterion's report shares that build.
    assert!(register_font("sans-serif", FontStyle::Normal, dejavu::sans::regular()).is_ok());
    Criterion::default()
        .sample_size(10)
        .nresamples(5000)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(300))
}

/// Checks one answer of `work`, and then times it. Neither runs if the filter leaves `id` out.
pub(crate) fn time_with_id<T>(
    group: &mut Group<'_>,
    id: BenchmarkId,
    mut work: impl FnMut() -> T,
    check: impl FnOnce(T) -> bool,
) {
    let mut check = Some(check);
    group.bench_function(id, |bencher| {
        assert!(check.take().is_none_or(|check| check(work())), "the answer is wrong");
        bencher.iter(&mut work);
    });
}

/// Does the same for a benchmark that has a name and no size.
pub(crate) fn time<T>(
    group: &mut Group<'_>,
    name: &str,
    work: impl FnMut() -> T,
    check: impl FnOnce(T) -> bool,
) {
    time_with_id(group, BenchmarkId::from_parameter(name), work, check);
}

/// Whether the environment variable `IMPARTIAL_JOBS` lists this job, which takes minutes and runs only then.
/// A bad list ends the program with a message.
pub(crate) fn is_requested(job: &str) -> bool {
    let list = std::env::var_os("IMPARTIAL_JOBS").unwrap_or_default();
    let list = list.to_string_lossy();
    let mut jobs = list.split(',').map(str::trim).filter(|entry| !entry.is_empty());
    if let Some(entry) = jobs.clone().find(|entry| !["largest", "census"].contains(entry)) {
        eprintln!(
            "error: IMPARTIAL_JOBS has the entry {entry:?}, but the jobs are largest and census."
        );
        std::process::exit(2);
    }
    jobs.any(|entry| entry == job)
}
