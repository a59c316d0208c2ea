//! The values that a number of parts with a given total can have together.
//!
//! Listing the splits into j parts costs the j-th power of the heap. These sets cost its square.

use crate::budget::Meter;
use crate::error::Error;
use crate::theory::value_set::ValueSet;

/// Moving this many words of a set is about one step.
pub(super) const WORDS_IN_A_STEP: usize = 8;
/// The header of a set, and the most that the allocator adds to its words.
const SET_BYTES: u64 = 48;
/// The same for a row, whose header is there three times while the list of rows moves.
const ROW_BYTES: u64 = 88;

/// For each total, a set for two parts, for three parts, and so on.
#[derive(Default)]
pub(super) struct Sums {
    rows: Vec<Vec<ValueSet>>,
    /// The largest value of a heap that is below the last total.
    pub(super) largest_value: usize,
    pub(super) bytes: u64,
}

impl Sums {
    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn get(&self, count: usize, total: usize) -> &ValueSet {
        &self.rows[total][count - 2]
    }

    /// Adds the next total. That needs the values of the heaps below it.
    pub(super) fn push(
        &mut self,
        most_parts: usize,
        value: impl Fn(usize) -> usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let total = self.len();
        self.largest_value = self.largest_value.max(total.checked_sub(1).map_or(0, &value));
        let (words, counts) = (ValueSet::words_for(self.largest_value), 2..=most_parts.min(total));
        let bytes =
            self.bytes + ROW_BYTES + counts.clone().count() as u64 * (SET_BYTES + 8 * words as u64);
        meter.expect_memory(bytes + 8 * words as u64)?;
        let mut row = Vec::with_capacity(counts.clone().count());
        for count in counts {
            let (mut set, smallest_parts) = (ValueSet::new(words), 1..=total / count);
            let work = (total / count) as u64 * if count == 2 { 1 } else { words as u64 + 2 }
                + words as u64;
            meter.spend(work.div_ceil(WORDS_IN_A_STEP as u64))?;
            if count == 2 {
                smallest_parts.for_each(|part| set.insert(value(part) ^ value(total - part)));
            } else {
                smallest_parts.for_each(|part| {
                    set.insert_all(self.get(count - 1, total - part), value(part))
                });
            }
            row.push(set);
        }
        self.rows.push(row);
        self.bytes = bytes;
        Ok(())
    }

    /// Returns `count` parts that have this total and this XOR of values, if there are such.
    pub(super) fn split(
        &self,
        count: usize,
        (mut total, mut wanted): (usize, usize),
        value: impl Fn(usize) -> usize,
    ) -> Option<Vec<usize>> {
        let exists = |count, total, wanted| {
            if count == 1 {
                value(total) == wanted
            } else {
                self.get(count, total).contains(wanted)
            }
        };
        let mut parts = exists(count, total, wanted).then(Vec::new)?;
        for left in (1..count).rev() {
            let part = (1..=total - left)
                .find(|&part| exists(left, total - part, wanted ^ value(part)))?;
            (total, wanted) = (total - part, wanted ^ value(part));
            parts.push(part);
        }
        parts.push(total);
        parts.sort_unstable();
        Some(parts)
    }
}
