//! Every call that takes a budget stays near its memory. This needs a counting allocator.

#[path = "../benches/support/awkward.rs"]
mod awkward;

use allocation_counter::measure;
use impartial::{Budget, Error, Limit};

#[test]
fn the_peak_allocation_stays_near_the_budget() {
    const MEMORY: u64 = 8 << 20;
    let budget = Budget::default().with_steps(20_000_000).with_memory(MEMORY);
    let mut too_large = Vec::new();
    for (name, call) in awkward::all() {
        let mut limit = None;
        let peak =
            measure(|| limit = call(budget.clone()).err().map(|error| error.limit())).bytes_max;
        assert!(limit != Some(None), "{name}: {limit:?}");
        // The counter sees a growing vector in its old and its new size at once.
        if peak > 2 * MEMORY {
            too_large.push((name, peak));
        }
    }
    assert_eq!(too_large, []);
}

/// Positions, moves or stacks that own much memory.
const HEAVY: [&str; 9] = [
    "search, Ruler at a huge coin",
    "search, one huge turn",
    "search, equal parts",
    "search, one huge split",
    "search, growing sets",
    "search, growing lists",
    "search, sets of one",
    "search, a long game",
    "cycles, value",
];

fn call_named(name: &str) -> fn(Budget) -> Result<(), Error> {
    awkward::all().find(|call| call.0 == name).unwrap().1
}

/// This budget is large enough for a tenth of it to matter beside the 8 MiB.
#[test]
fn heavy_positions_stay_within_a_larger_memory() {
    const MEMORY: u64 = 64 << 20;
    for name in HEAVY {
        let usage = measure(|| {
            let error = call_named(name)(Budget::default().with_memory(MEMORY)).unwrap_err();
            assert_eq!(error.limit(), Some(Limit::Memory), "{name}: {error}");
        });
        assert!(usage.bytes_max <= awkward::most_bytes(MEMORY), "{name}: {usage:?}");
    }
}

/// Making, hashing and freeing an allocation takes as long as a step or two of a plain search.
#[test]
fn a_search_pays_a_step_for_each_allocation() {
    const STEPS: u64 = 1_000_000;
    for name in ["search, Ruler", "search, 63 parts", "search, a misère sum of any games"] {
        let usage = measure(|| {
            let error = call_named(name)(Budget::default().with_steps(STEPS)).unwrap_err();
            assert_eq!(error.limit(), Some(Limit::Steps), "{name}: {error}");
        });
        assert!(usage.count_total <= STEPS, "{name}: {usage:?}");
    }
}
