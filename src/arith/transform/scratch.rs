//! Buffers for the transform. They are reused, since faulting in fresh pages costs a third of a
//! large product.

use std::ops::Range;

use super::lanes::Lanes;
use super::primes::PRIME_COUNT;
use crate::sync::Lock;

/// One product needs two buffers, and two threads may be at work.
const MOST_SPARES: usize = 4;
const LIMBS_IN_VECTOR: usize = size_of::<Lanes>() / size_of::<u64>();

/// The buffers hold limbs, not vectors: the allocator can grow a block of ordinary alignment in
/// place, which keeps the pages that are already faulted in.
static SPARES: Lock<Vec<Vec<u64>>> = Lock::new(Vec::new());

/// How long a buffer is needed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lifetime {
    OneProduct,
    /// The buffer may stay in a cache, so it must not be taken from a spare that is longer than
    /// needed.
    Kept,
}

/// A row of vectors for each prime, with any contents.
///
/// A row needs its whole length only while it is worked on, and then keeps `stride` vectors. So
/// rows that are done in turn may overlap, which saves up to 40% of the memory.
pub(super) struct Scratch {
    buffer: Vec<u64>,
    row_length: usize,
    stride: usize,
}

impl Scratch {
    pub(super) fn new(row_length: usize, stride: usize, lifetime: Lifetime) -> Self {
        // One vector more leaves room for alignment.
        let length = ((PRIME_COUNT - 1) * stride + row_length + 1) * LIMBS_IN_VECTOR;
        let mut buffer = take_spare(length, lifetime).unwrap_or_else(|| vec![0; length]);
        if buffer.len() < length {
            buffer.reserve_exact(length - buffer.len());
            buffer.resize(length, 0);
        }
        Self { buffer, row_length, stride }
    }

    pub(super) fn row_length(&self) -> usize {
        self.row_length
    }

    pub(super) fn row(&self, prime: usize) -> &[Lanes] {
        let vectors = bytemuck::cast_slice(&self.buffer[self.span()]);
        &vectors[prime * self.stride..][..self.stride]
    }

    pub(super) fn all_mut(&mut self) -> &mut [Lanes] {
        let span = self.span();
        bytemuck::cast_slice_mut(&mut self.buffer[span])
    }

    /// The limbs that make up the aligned vectors.
    fn span(&self) -> Range<usize> {
        let start =
            self.buffer.as_ptr().addr().wrapping_neg() % align_of::<Lanes>() / size_of::<u64>();
        start..start + ((PRIME_COUNT - 1) * self.stride + self.row_length) * LIMBS_IN_VECTOR
    }
}

/// Takes the longest spare that suits. A thread that finds the list busy gets none, and never waits.
fn take_spare(length: usize, lifetime: Lifetime) -> Option<Vec<u64>> {
    let suits = |spare: &Vec<u64>| lifetime == Lifetime::OneProduct || spare.len() <= length;
    SPARES.try_with(|spares| spares.iter().rposition(suits).map(|place| spares.remove(place)))?
}

impl Drop for Scratch {
    fn drop(&mut self) {
        SPARES.try_with(|spares| {
            let place = spares.partition_point(|spare| spare.len() < self.buffer.len());
            spares.insert(place, std::mem::take(&mut self.buffer));
            (spares.len() > MOST_SPARES).then(|| spares.remove(0))
        });
    }
}

pub(super) fn release() {
    SPARES.with(std::mem::take);
}
