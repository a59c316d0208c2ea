//! Estimates of the memory and the steps that a position of unknown type costs.

use std::hash::{Hash, Hasher};

/// Making and hashing this many bytes of a position costs about one step.
const BYTES_IN_A_STEP: u64 = 64;

/// Returns the steps that it costs to make and look up one position like this.
#[inline]
pub(crate) fn steps_for<P: Hash>(position: &P) -> u64 {
    1 + (size_of::<P>() as u64 + owned_bytes(position)) / BYTES_IN_A_STEP
}

/// Returns the memory of a position that is kept both in a list and in a hash set, as both grow.
pub(crate) fn listed_bytes<P: Hash>(position: &P) -> u64 {
    6 * size_of::<P>() as u64 + 2 * owned_bytes(position)
}

/// Returns the memory that a vector has allocated for its own entries.
#[inline]
pub(crate) fn bytes_of<T>(list: &Vec<T>) -> u64 {
    (list.capacity() * size_of::<T>()) as u64
}

/// Estimates the memory that a position owns, which `size_of` cannot see, from what it hashes.
#[inline]
pub(crate) fn owned_bytes<P: Hash>(position: &P) -> u64 {
    if !std::mem::needs_drop::<P>() {
        return 0;
    }
    let mut counter = ByteCounter(0);
    position.hash(&mut counter);
    counter.finish()
}

struct ByteCounter(u64);

impl Hasher for ByteCounter {
    /// Half as much again allows for spare capacity.
    fn finish(&self) -> u64 {
        self.0 + self.0 / 2
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() as u64;
    }

    /// This is mostly a collection's length, and so stands for a header and an allocation.
    #[inline]
    fn write_usize(&mut self, _: usize) {
        self.0 += 32;
    }
}
