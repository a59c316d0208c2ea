//! The positions that a solver remembers, each with its label.
//!
//! Every search adds one *batch* of positions. A batch never changes, so a call reads its own copy of
//! the list of batches without a lock, and no position is hashed or compared under one.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::budget::footprint::owned_bytes;

/// Each batch is kept this many times as large as the next, so that a lookup tries only a few.
const SIZE_RATIO: usize = 4;

/// What is remembered about a position.
pub(super) trait Remembered: Clone {
    /// Returns the memory that this has allocated.
    fn owned_bytes(&self) -> u64 {
        0
    }
}

/// Positions, and the label of each at the same index.
pub(super) struct Batch<P, L> {
    positions: IndexSet<P, RandomState>,
    labels: Vec<L>,
    bytes: u64,
}

impl<P: Clone + Eq + Hash, L: Remembered> Batch<P, L> {
    /// An entry is a position, its hash, its label and its share of a table that is at least 7/16 full.
    const ENTRY_BYTES: u64 = (size_of::<(P, usize)>() + size_of::<L>()) as u64 + 21;

    pub(super) fn new(mut positions: IndexSet<P, RandomState>, mut labels: Vec<L>) -> Self {
        positions.shrink_to_fit();
        labels.shrink_to_fit();
        let bytes = labels.len() as u64 * Self::ENTRY_BYTES
            + positions.iter().map(owned_bytes).sum::<u64>()
            + labels.iter().map(L::owned_bytes).sum::<u64>();
        Self { positions, labels, bytes }
    }

    fn merged(self, others: &[Arc<Self>]) -> Self {
        let Self { mut positions, mut labels, .. } = self;
        let count = others.iter().map(|other| other.labels.len()).sum();
        positions.reserve_exact(count);
        labels.reserve_exact(count);
        for other in others {
            for (position, label) in other.positions.iter().zip(&other.labels) {
                // Two threads may have solved the same position.
                if positions.insert(position.clone()) {
                    labels.push(label.clone());
                }
            }
        }
        Self::new(positions, labels)
    }
}

/// The batches, oldest and largest first.
pub(super) struct Memory<P, L>(Vec<Arc<Batch<P, L>>>);

impl<P, L> Default for Memory<P, L> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<P: Clone + Eq + Hash, L: Remembered> Memory<P, L> {
    #[inline]
    pub(super) fn get(&self, position: &P) -> Option<&L> {
        self.0.iter().find_map(|batch| Some(&batch.labels[batch.positions.get_index_of(position)?]))
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|batch| batch.labels.len()).sum()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.0.iter().map(|batch| batch.bytes).sum()
    }

    /// Returns this memory with one more batch. Merging copies batches, so it needs room in `most_bytes`.
    pub(super) fn with(&self, batch: Batch<P, L>, most_bytes: u64) -> Self {
        let (mut count, mut bytes) = (batch.labels.len(), self.bytes() + batch.bytes);
        let mut kept = &self.0[..];
        while let [rest @ .., last] = kept
            && last.labels.len() < count.saturating_mul(SIZE_RATIO)
            && bytes + last.bytes <= most_bytes
        {
            (kept, count, bytes) = (rest, count + last.labels.len(), bytes + last.bytes);
        }
        let small = &self.0[kept.len()..];
        let batch = if small.is_empty() { batch } else { batch.merged(small) };
        Self([kept, &[Arc::new(batch)]].concat())
    }
}
