//! Grundy values where one heap is small: rows with proven additive periods (Dress, Flammenkamp and
//! Pink 1999).
//!
//! Earlier bands affect later ones only through the open cells. So once those repeat, moved along by some
//! columns, all the rows repeat with that period.

use std::ops::Range;
use std::sync::Arc;

use super::sweep::{self, Recorder, SIDE, Sweep};
use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::budget::footprint::bytes_of;
use crate::error::Error;
use crate::sequences::period::{Period, shorten};

/// The last row that any budget reaches. A value is within twice the row of its column, and that fits 16 bits.
pub(super) const LAST_ROW: usize = 16_000;
/// Up to this row, a sweep may keep all the lower rows whole. Their memory grows as the fourth power.
const LAST_ROW_WITH_ALL_BELOW: usize = 160;
/// The most cells of lower rows that are recorded before they are shortened.
const MOST_TAIL_CELLS: usize = 1 << 24;

pub(super) struct PeriodicRow {
    /// It is the least period only if the row is kept from column 0 on.
    pub(super) period: Period,
    pub(super) first_column: usize,
    /// The value minus the column, to the end of the first period.
    offsets: Vec<i16>,
}

impl PeriodicRow {
    /// Returns the value minus the column, `back` columns before `column`.
    pub(super) fn offset(&self, column: &impl Natural, back: u64) -> i64 {
        self.offset_at(self.period.stand_in(column) - back)
    }

    pub(super) fn offset_at(&self, column: u64) -> i64 {
        self.offsets[self.period.reduce(column) - self.first_column].into()
    }
}

/// Returns about how many columns the proof for the rows up to `last` takes, as measured.
fn columns_in_proof(last: usize) -> u128 {
    (last as u128).pow(3) * 2 / 11 + 64 * last as u128
}

/// Returns about the steps that the rows up to `last` take. It only decides whether to try.
pub(super) fn cost(last: usize) -> u64 {
    sweep::steps_for(last as u128 * columns_in_proof(last)).unwrap_or(u64::MAX)
}

/// Whether a sweep up to this row keeps every row whole. Otherwise it keeps one period of each lower row.
pub(super) fn keeps_all(last: usize, meter: &Meter<'_>) -> bool {
    let bytes = 2 * last as u128 * (columns_in_proof(last) + 2000 * last as u128);
    last <= LAST_ROW_WITH_ALL_BELOW && bytes <= (meter.memory_limit() / 2).into()
}

pub(super) fn prove(last: usize, meter: &mut Meter<'_>) -> Result<Vec<Arc<PeriodicRow>>, Error> {
    let first_whole = if keeps_all(last, meter) { 0 } else { last };
    let (mut sweep, mut record) = (
        Sweep::new([last, usize::MAX / 2], meter)?,
        Record::new(first_whole..last + 1, 0, last, 0),
    );
    let length = sweep_to_a_repeat(&mut sweep, &mut record, meter)?;
    // No cell from this column on has a value yet, and those one period earlier had none at the earlier state.
    let periodic = sweep.first_value + 2 * last;
    record.finish(periodic, &mut sweep, meter)?;
    let mut rows =
        Vec::from_iter(record.offsets.into_iter().map(|offsets| shortened(offsets, 0, length)));
    // A lower row mostly has a far shorter period, so the rows take turns at the room for a common one.
    let mut end = first_whole;
    while end > 0 {
        let (group, start) = (
            end.saturating_sub((MOST_TAIL_CELLS / length).max(1))..end,
            sweep.first_value + 2 * last,
        );
        let held_bytes = rows.iter().map(|row| bytes_of(&row.offsets)).sum();
        let mut record = Record::new(group.clone(), start, last, held_bytes);
        record.finish(start + length, &mut sweep, meter)?;
        let tails = record.offsets.into_iter().map(|mut offsets| {
            offsets.rotate_right((start - periodic) % length);
            shortened(offsets, periodic, length)
        });
        rows.splice(..0, tails);
        end = group.start;
    }
    Ok(rows.into_iter().map(Arc::new).collect())
}

/// Returns the shift with which the open cells repeat.
fn sweep_to_a_repeat(
    sweep: &mut Sweep,
    record: &mut Record,
    meter: &mut Meter<'_>,
) -> Result<usize, Error> {
    // From here on the cells near the main diagonal are closed, so every band follows the same rule.
    while sweep.first_value <= 3 * record.last_row + 2 * SIDE {
        record.place_band(sweep, meter)?;
    }
    loop {
        let (saved, start) = (Vec::from_iter(sweep.open_cells()), sweep.first_value);
        // A new state is saved often enough that the preperiod is overshot by at most a sixteenth.
        while sweep.first_value <= start + start / 16 {
            record.place_band(sweep, meter)?;
            if sweep.open_cells().eq(saved.iter().copied()) {
                return Ok(sweep.first_value - start);
            }
        }
    }
}

/// The offsets of some rows, from one column on.
struct Record {
    rows: Range<usize>,
    first_column: usize,
    /// The last row of the sweep.
    last_row: usize,
    offsets: Vec<Vec<i16>>,
    bytes: u64,
}

impl Record {
    fn new(rows: Range<usize>, first_column: usize, last_row: usize, held_bytes: u64) -> Self {
        Self {
            offsets: vec![Vec::new(); rows.len()],
            rows,
            first_column,
            last_row,
            bytes: held_bytes,
        }
    }

    fn place_band(&mut self, sweep: &mut Sweep, meter: &mut Meter<'_>) -> Result<(), Error> {
        let length = sweep.first_value + SIDE + 2 * self.last_row - self.first_column;
        for offsets in &mut self.offsets {
            if offsets.capacity() < length {
                self.bytes -= bytes_of(offsets);
                offsets.reserve_exact(length + length / 8 - offsets.len());
                self.bytes += bytes_of(offsets);
                meter.expect_memory(self.bytes)?;
            }
            offsets.resize(length, 0);
        }
        sweep.place_band(self, meter)
    }

    /// Sweeps until all columns before `end` have their values, and drops the later ones.
    fn finish(
        &mut self,
        end: usize,
        sweep: &mut Sweep,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        while sweep.first_value < end + self.last_row {
            self.place_band(sweep, meter)?;
        }
        self.offsets.iter_mut().for_each(|offsets| offsets.truncate(end - self.first_column));
        Ok(())
    }

    #[inline]
    fn note(&mut self, row: usize, column: usize, value: usize) {
        let offsets = self.offsets.get_mut(row.wrapping_sub(self.rows.start));
        if let Some(offset) =
            offsets.and_then(|offsets| offsets.get_mut(column.wrapping_sub(self.first_column)))
        {
            *offset = value.wrapping_sub(column) as i16;
        }
    }
}

impl Recorder for Record {
    /// A failed try writes a wrong offset, which the band that closes the cell replaces.
    fn watch(
        &mut self,
        [top, left]: [usize; 2],
        first_value: usize,
    ) -> Option<impl FnMut(usize, usize, u64)> {
        let has_mirror_images = left <= self.last_row;
        let is_wanted = has_mirror_images || (top < self.rows.end && self.rows.start < top + SIDE);
        is_wanted.then_some(move |row, column, bit: u64| {
            let value = first_value + bit.trailing_zeros() as usize;
            self.note(top + row, left + column, value);
            if has_mirror_images {
                self.note(left + column, top + row, value);
            }
        })
    }

    fn bytes(&self) -> u64 {
        self.bytes
    }
}

/// Shortens the proven period of `length` at the end of `offsets`, and then the preperiod.
fn shortened(mut offsets: Vec<i16>, first_column: usize, length: usize) -> PeriodicRow {
    let proof_length = first_column + offsets.len();
    let (start, length) = shorten(&offsets, offsets.len() - length);
    offsets.truncate(start + length);
    offsets.shrink_to_fit();
    let period = Period::new(first_column + start, length, proof_length).with_saltus(length as u64);
    PeriodicRow { period, first_column, offsets }
}
