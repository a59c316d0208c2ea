//! Grundy values where one heap is small: rows with proven additive periods (Dress, Flammenkamp and
//! Pink 1999).
//!
//! In row a and column x the value lies from x - 2a to x + a. So values are kept relative to the
//! column, as bits of a mask. A row is then a finite automaton: its state is the values that it has
//! used, and its inputs are the values below it in the column and on the diagonal. The inputs are
//! periodic because the earlier rows are, so one repeated state proves the row periodic too.

use std::collections::HashMap;
use std::sync::Arc;

use num_integer::Integer;

use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::error::{Error, ErrorKind};
use crate::sequences::period::Period;

/// The last row that any budget reaches.
pub(super) const LAST_ROW: usize = 1000;

pub(super) struct Row {
    pub(super) period: Period,
    /// The value minus the column, to the end of the first period.
    offsets: Vec<i16>,
}

impl Row {
    /// Returns the value minus the column, `back` columns before `column`.
    pub(super) fn offset(&self, column: &impl Natural, back: u64) -> i64 {
        self.offset_at(self.period.stand_in(column) - back)
    }

    pub(super) fn offset_at(&self, column: u64) -> i64 {
        self.offsets[self.period.reduce(column)].into()
    }
}

#[derive(Clone, Default)]
pub(super) struct Rows {
    pub(super) finished: Vec<Arc<Row>>,
}

/// What the finished rows rule out in the next, for the columns to the end of a common period.
#[derive(Default)]
pub(super) struct Inputs {
    /// How many rows are taken into account.
    rows: usize,
    /// The words in a mask. Bit j in column x stands for the value x + j - 2·`last_row()`.
    words: usize,
    preperiod: usize,
    period: usize,
    columns: Vec<u64>,
    diagonals: Vec<u64>,
}

impl Rows {
    /// About the steps that the rows up to `row` take. It only decides whether to try.
    pub(super) fn cost(row: usize) -> u64 {
        (row as u64).pow(4) / 4
    }

    /// Finishes the rows up to `last`, and shows `publish` each longer list.
    pub(super) fn extend_to(
        &mut self,
        last: usize,
        inputs: &mut Inputs,
        publish: impl Fn(&Self),
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        if inputs.words == 0 || last > inputs.last_row() || inputs.rows > self.finished.len() {
            // The rows do not depend on the width of the masks, so only the masks start again.
            *inputs = Inputs::new(last);
        }
        while self.finished.len() <= last {
            meter.solved = self.finished.len() as u64;
            let kept: usize = self.finished.iter().map(|row| 2 * row.offsets.len()).sum();
            for row in &self.finished[inputs.rows..] {
                inputs.add(row, kept as u64, meter)?;
            }
            self.finished.push(Arc::new(inputs.next_row(meter)?));
            publish(self);
        }
        Ok(())
    }
}

impl Inputs {
    /// Returns the inputs of row 0, in masks that are wide enough for the row `last`.
    fn new(last: usize) -> Self {
        let words = 3 * last / 64 + 1;
        let (columns, diagonals) = (vec![0; words], vec![0; words]);
        Self { rows: 0, words, preperiod: 0, period: 1, columns, diagonals }
    }

    fn last_row(&self) -> usize {
        (64 * self.words - 1) / 3
    }

    fn steps_for(&self, columns: usize) -> u64 {
        columns as u64 * (self.words as u64 + 4) / 16
    }

    /// Runs the automaton until its state repeats at the start of a period of the inputs.
    fn next_row(&self, meter: &mut Meter<'_>) -> Result<Row, Error> {
        // Negative values count as used.
        let mut used = vec![0; self.words];
        (0..2 * self.last_row()).for_each(|bit| used[bit / 64] |= 1 << (bit % 64));
        let (mut offsets, mut seen) = (Vec::new(), HashMap::new());
        let mut stretch = 0..self.preperiod;
        loop {
            meter.spend(self.steps_for(stretch.len()) + 1)?;
            meter.expect_memory(16 * self.columns.len() as u64 + 4 * offsets.len() as u64)?;
            for column in stretch {
                offsets.push(self.step(&mut used, column).ok_or_else(out_of_range)?);
            }
            if let Some(start) = seen.insert(used.clone(), offsets.len()) {
                return Ok(with_least_period(offsets, start));
            }
            stretch = self.preperiod..self.preperiod + self.period;
        }
    }

    /// Returns the mex minus the column, and moves `used` on to the next column.
    #[inline]
    fn step(&self, used: &mut [u64], column: usize) -> Option<i16> {
        let inputs =
            self.columns[column * self.words..].iter().zip(&self.diagonals[column * self.words..]);
        let taken =
            used.iter().zip(inputs).map(|(row, (column, diagonal))| row | column | diagonal);
        let (place, word) = taken.enumerate().find(|&(_, word)| word != u64::MAX)?;
        used[place] |= 1 << word.trailing_ones();
        // A value that leaves the mask unused would be forgotten.
        let is_sound = used[0] & 1 == 1;
        shift_down(used);
        is_sound
            .then(|| (64 * place as i16 + word.trailing_ones() as i16) - 2 * self.last_row() as i16)
    }

    /// Makes these the inputs of the row after `row`.
    fn add(&mut self, row: &Row, kept_bytes: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
        let preperiod = self.preperiod.max(row.period.preperiod() as usize) + 1;
        let period = (self.period as u64).lcm(&row.period.length());
        meter.expect_memory(kept_bytes + 16 * self.words as u64 * (preperiod as u64 + period))?;
        let (words, length) = (self.words, preperiod + period as usize);
        meter.spend(self.steps_for(length))?;
        for masks in [&mut self.columns, &mut self.diagonals] {
            masks.reserve_exact(length * words - masks.len());
            while masks.len() < length * words {
                let start = masks.len() - self.period * words;
                masks.extend_from_within(
                    start..masks.len().min(start + length * words - masks.len()),
                );
            }
        }
        let (head, cycle) = row.offsets.split_at(row.period.preperiod() as usize);
        let (origin, mut carried) = (2 * self.last_row() as i16, vec![0; words]);
        let masks =
            self.columns.chunks_exact_mut(words).zip(self.diagonals.chunks_exact_mut(words));
        for ((column, diagonal), offset) in masks.zip(head.iter().chain(cycle.iter().cycle())) {
            let (word, bit) = ((origin + offset) as usize / 64, 1 << ((origin + offset) % 64));
            column[word] |= bit;
            // This diagonal meets the next row one column further on.
            diagonal[word] |= bit;
            shift_down(diagonal);
            diagonal.swap_with_slice(&mut carried);
        }
        (self.rows, self.preperiod, self.period) = (self.rows + 1, preperiod, period as usize);
        Ok(())
    }
}

#[inline]
fn shift_down(mask: &mut [u64]) {
    let mut above = 0;
    for word in mask.iter_mut().rev() {
        (*word, above) = (*word >> 1 | above << 63, *word);
    }
}

/// Shortens the proven period that runs from `start` to the end of `offsets`, and then the preperiod.
fn with_least_period(mut offsets: Vec<i16>, mut start: usize) -> Row {
    let (proof_length, cycle) = (offsets.len(), &offsets[start..]);
    let divides = |length: &usize| cycle.len().is_multiple_of(*length);
    let length = (1..cycle.len())
        .filter(divides)
        .find(|&length| cycle[length..] == cycle[..cycle.len() - length]);
    let length = length.unwrap_or(cycle.len());
    while start > 0 && offsets[start - 1] == offsets[start - 1 + length] {
        start -= 1;
    }
    offsets.truncate(start + length);
    offsets.shrink_to_fit();
    Row { period: Period::new(start, length, proof_length).with_saltus(length as u64), offsets }
}

fn out_of_range() -> Error {
    Error::new(ErrorKind::Unknown, "a value of Wythoff's game left the range of its row's masks")
}
