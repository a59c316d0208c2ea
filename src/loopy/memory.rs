//! The positions that a solver remembers, each with its label.
//!
//! Every search adds one *batch* of positions. A batch never changes, so a call reads its own copy of
//! the list of batches without a lock, and no position is hashed or compared under one.

use std::hash::Hash;
use std::sync::Arc;

use crate::budget::footprint::{bytes_of, owned_bytes};
use crate::error::Error;
use crate::search::Numbering;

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
    positions: Numbering<P>,
    labels: Vec<L>,
    bytes: u64,
}

impl<P: Clone + Eq + Hash, L: Remembered> Batch<P, L> {
    pub(super) fn new(mut positions: Numbering<P>, mut labels: Vec<L>) -> Self {
        positions.shrink_to_fit();
        labels.shrink_to_fit();
        let bytes = positions.bytes()
            + bytes_of(&labels)
            + positions.iter().map(owned_bytes).sum::<u64>()
            + labels.iter().map(L::owned_bytes).sum::<u64>();
        Self { positions, labels, bytes }
    }

    pub(super) fn of(entries: impl Iterator<Item = (P, L)>) -> Result<Self, Error> {
        Self { positions: Numbering::new(), labels: Vec::new(), bytes: 0 }.extended(entries)
    }

    fn extended(self, entries: impl Iterator<Item = (P, L)>) -> Result<Self, Error> {
        let (Self { mut positions, mut labels, .. }, mut entries) = (self, entries.peekable());
        while entries.peek().is_some() {
            let (mut group, group_labels): (Vec<P>, Vec<L>) =
                entries.by_ref().take(Numbering::<P>::GROUP).unzip();
            let mut group_labels = group_labels.into_iter();
            positions.add_all(&mut group, |number| {
                // A position is not new if two threads have solved it.
                let is_new = number as usize == labels.len();
                labels.extend(group_labels.next().filter(|_| is_new));
                Ok(())
            })?;
        }
        Ok(Self::new(positions, labels))
    }

    fn entries(&self) -> impl Iterator<Item = (P, L)> {
        self.positions.iter().cloned().zip(self.labels.iter().cloned())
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
        self.0
            .iter()
            .find_map(|batch| Some(&batch.labels[batch.positions.number_of(position)? as usize]))
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|batch| batch.labels.len()).sum()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.0.iter().map(|batch| batch.bytes).sum()
    }

    /// Returns this memory with one more batch. Merging copies batches, so it needs room in `most_bytes`.
    pub(super) fn with(&self, batch: Batch<P, L>, most_bytes: u64) -> Result<Self, Error> {
        let (mut count, mut bytes) = (batch.labels.len(), self.bytes() + batch.bytes);
        let mut kept = &self.0[..];
        while let [rest @ .., last] = kept
            && last.labels.len() < count.saturating_mul(SIZE_RATIO)
            && bytes + last.bytes <= most_bytes
        {
            (kept, count, bytes) = (rest, count + last.labels.len(), bytes + last.bytes);
        }
        let small = &self.0[kept.len()..];
        let entries = small.iter().flat_map(|batch| batch.entries());
        let batch = if small.is_empty() { batch } else { batch.extended(entries)? };
        Ok(Self([kept, &[Arc::new(batch)]].concat()))
    }
}
