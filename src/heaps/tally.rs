//! Adds up the memory that one game and its clones keep, so that all of it shares one budget.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use crate::budget::Meter;

/// A call may use this much of its budget whatever the game keeps, so small questions are always answered.
const LEAST_ROOM: u64 = 1 << 20;

/// The sum of a game's [`Charge`]s, in bytes.
#[derive(Clone, Default)]
pub(crate) struct Tally(Arc<AtomicU64>);

/// The bytes of one thing that a game keeps. They count until it is dropped.
#[derive(Default)]
pub(crate) struct Charge {
    bytes: AtomicU64,
    tally: Weak<AtomicU64>,
}

impl Tally {
    pub(crate) fn charge(&self) -> Charge {
        Charge { bytes: 0.into(), tally: Arc::downgrade(&self.0) }
    }

    /// Makes `meter` count everything on the tally, apart from `own` bytes that the caller counts itself.
    #[inline]
    pub(crate) fn hold_beside(&self, own: u64, meter: &mut Meter<'_>) {
        let most = (meter.memory_limit() + meter.held()).saturating_sub(LEAST_ROOM);
        meter.hold(self.0.load(Relaxed).saturating_sub(own).min(most));
    }
}

impl Charge {
    #[inline]
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    #[inline]
    pub(crate) fn set(&self, bytes: u64) {
        if bytes != self.bytes()
            && let Some(tally) = self.tally.upgrade()
        {
            // The addition wraps too, so this also lowers the tally.
            tally.fetch_add(bytes.wrapping_sub(self.bytes.swap(bytes, Relaxed)), Relaxed);
        }
    }
}

/// A clone is a second charge on the same tally, and starts at 0.
impl Clone for Charge {
    fn clone(&self) -> Self {
        Self { bytes: 0.into(), tally: self.tally.clone() }
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.set(0);
    }
}
