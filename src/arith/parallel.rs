//! Work that the `rayon` feature spreads over threads.

use crate::sync;

/// Below this many limbs, waking a thread costs more than it saves.
const LEAST_LIMBS: usize = 8192;

/// Whether work on `limbs` limbs is shared between threads.
pub(crate) fn is_worthwhile(limbs: usize) -> bool {
    // The pool's threads may all be waiting for a lock that this thread holds.
    cfg!(feature = "rayon") && limbs >= LEAST_LIMBS && !sync::holds_lock()
}

/// Runs two jobs that together handle `limbs` limbs.
#[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
pub(crate) fn join<A: Send, B: Send>(
    limbs: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "rayon")]
    if is_worthwhile(limbs) {
        // While this thread waits, the pool may hand it a job that belongs to another call.
        return crate::budget::ledger::set_aside(|| rayon::join(first, second));
    }
    (first(), second())
}
