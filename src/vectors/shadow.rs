//! The cells of the sieve's current row that some families of moves make won.

use std::ops::Range;

use foldhash::HashMap;

use super::lines::{self, Lines};
use super::rules::{Family, less, place};
use crate::budget::Meter;
use crate::error::Error;

/// No sieve that ends reaches this column, so a larger bound means the same.
pub(super) const FAR: u64 = 1 << 62;

/// The P-positions so far on which a move may land, in order.
pub(super) struct Targets<const HEAPS: usize> {
    pub(super) cells: Vec<[u64; HEAPS]>,
    /// Where each row starts among the cells.
    pub(super) row_starts: Vec<usize>,
    pub(super) bounds: [u64; HEAPS],
}

impl<const HEAPS: usize> Targets<HEAPS> {
    /// Returns the places of the cells in the row that `take` leads to from `row`. The range for the
    /// current row has no end, since that row still grows.
    fn reached(&self, mut row: [u64; HEAPS], take: [u32; HEAPS]) -> Range<usize> {
        row[HEAPS - 1] = take[HEAPS - 1].into();
        let Some(source) = less(&row, take) else { return 0..0 };
        let index = place(&source[..HEAPS - 1], &self.bounds);
        self.row_starts[index]..self.row_starts.get(index + 1).copied().unwrap_or(usize::MAX)
    }

    fn columns(&self, places: Range<usize>) -> impl Iterator<Item = u64> {
        let cells = &self.cells[places.start..places.end.min(self.cells.len())];
        cells.iter().map(|cell| cell[HEAPS - 1])
    }
}

/// Returns a bit for each multiple of `step` below 64.
pub(super) fn multiples(step: u64) -> u64 {
    let distances = std::iter::successors(Some(step), |distance| Some(2 * distance));
    let near = distances.take_while(|distance| (1..64).contains(distance));
    near.fold(1, |bits, distance| bits | bits << distance)
}

/// The shadow of a leap, or of a ray along the row. It reads the P-positions where the sieve keeps them.
pub(super) struct Along<const HEAPS: usize> {
    first: [u32; HEAPS],
    /// This is 0 for a leap.
    step: u64,
    repeats: u64,
    /// The P-positions whose shadows the scan has not reached yet.
    ahead: Range<usize>,
    /// The remainders modulo the step that are won for the rest of the row, and their number. Only a
    /// long step needs words after the first.
    first_word: u64,
    later_words: HashMap<u64, u64>,
    remainders: u64,
}

impl<const HEAPS: usize> Along<HEAPS> {
    pub(super) fn new(family: Family<HEAPS>) -> Self {
        let (step, later_words) = (family.step[HEAPS - 1].into(), HashMap::default());
        let (first, repeats) = (family.first, multiples(step));
        Self { first, step, repeats, ahead: 0..0, first_word: 0, later_words, remainders: 0 }
    }

    pub(super) fn enter_row(&mut self, row: [u64; HEAPS], targets: &Targets<HEAPS>) {
        self.ahead = targets.reached(row, self.first);
        (self.first_word, self.remainders) = (0, 0);
        if !self.later_words.is_empty() {
            self.later_words = HashMap::default();
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        48 * self.later_words.capacity() as u64
    }

    /// Returns the work of one window, in eighths of a step.
    pub(super) fn window_cost(&self) -> u64 {
        if self.step > 64 { 4 } else { 2 }
    }

    /// Moves the scan on to `column`, and returns how many P-positions that passes.
    #[inline]
    pub(super) fn pass_to(&mut self, column: u64, targets: &Targets<HEAPS>) -> u64 {
        let (shift, start) = (u64::from(self.first[HEAPS - 1]), self.ahead.start);
        let starts = targets.columns(self.ahead.clone()).map(|source| source + shift);
        for won in starts.take_while(|&won| won < column) {
            self.ahead.start += 1;
            let Some(remainder) = won.checked_rem(self.step) else { continue };
            let word = match remainder / 64 {
                0 => &mut self.first_word,
                index => self.later_words.entry(index).or_default(),
            };
            self.remainders += !*word >> (remainder % 64) & 1;
            *word |= 1 << (remainder % 64);
        }
        (self.ahead.start - start) as u64
    }

    /// Whether the ray makes all the rest of the row won.
    pub(super) fn is_total(&self) -> bool {
        self.step > 0 && self.remainders == self.step
    }

    /// Returns a bit for each won column among the 64 from `start` on, where the scan now is.
    #[inline]
    pub(super) fn window(&self, start: u64, targets: &Targets<HEAPS>) -> u64 {
        let shift = u64::from(self.first[HEAPS - 1]);
        let offsets = targets.columns(self.ahead.clone()).map(|source| source + shift - start);
        let near = offsets.take_while(|&offset| offset < 64);
        near.fold(self.passed_window(start), |bits, offset| bits | self.repeats << offset)
    }

    fn passed_window(&self, start: u64) -> u64 {
        if self.remainders == 0 {
            return 0;
        }
        let word = |index| match index {
            0 => self.first_word,
            _ => self.later_words.get(&index).copied().unwrap_or(0),
        };
        let remainder = start % self.step;
        // After the last remainder the columns start again at 0, perhaps several times.
        let again = self.first_word.wrapping_mul(self.repeats);
        lines::window(remainder, word) | again.unbounded_shl((self.step - remainder).min(64) as u32)
    }
}

/// The shadow of parallel rays across the rows. They may use alternate lines, so that only their union
/// has long runs to jump over.
///
/// The rows that a ray passes through form a *sheet*. A sheet passes from row to row, and a ring holds
/// the sheets of the rows that are less than a step behind.
pub(super) struct Across<const HEAPS: usize> {
    pub(super) first_moves: Vec<[u32; HEAPS]>,
    step: [u32; HEAPS],
    pub(super) ring: usize,
    /// How many steps fit between the first row and the bounds.
    most_steps: u64,
    sheets: Vec<Lines>,
    current: usize,
    /// In the current sheet, a column lies on the line `column + offset`.
    offset: u64,
}

/// Returns how often a step can be taken from a cell, whatever its column.
fn steps_in<const HEAPS: usize>(cell: &[u64; HEAPS], step: [u32; HEAPS]) -> u64 {
    let counts = (0..HEAPS - 1).filter_map(|heap| cell[heap].checked_div(step[heap].into()));
    counts.min().unwrap_or(0)
}

impl<const HEAPS: usize> Across<HEAPS> {
    pub(super) fn new(step: [u32; HEAPS], bounds: [u64; HEAPS]) -> Self {
        let ring = place(&step.map(u64::from)[..HEAPS - 1], &bounds);
        let (first_moves, most_steps) = (Vec::new(), steps_in(&bounds, step));
        Self { first_moves, step, ring, most_steps, sheets: Vec::new(), current: 0, offset: 0 }
    }

    /// Casts the shadows that start in this row. `bytes` counts the memory of the whole sieve.
    pub(super) fn enter_row(
        &mut self,
        row: [u64; HEAPS],
        targets: &Targets<HEAPS>,
        bytes: &mut u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        if self.sheets.is_empty() {
            self.sheets.resize_with(self.ring, Lines::default);
        }
        self.current = if self.current + 1 < self.ring { self.current + 1 } else { 0 };
        let steps = steps_in(&row, self.step);
        let steps_left = self.most_steps - steps;
        self.offset = steps_left.saturating_mul(self.step[HEAPS - 1].into()).min(FAR);
        if steps == 0 {
            *bytes -= std::mem::take(&mut self.sheets[self.current]).bytes();
        }
        for family in 0..self.first_moves.len() {
            let first = self.first_moves[family];
            let sources = targets.reached(row, first);
            meter.spend(targets.columns(sources.clone()).count() as u64 / 2)?;
            for source in targets.columns(sources) {
                self.cast(source + u64::from(first[HEAPS - 1]), bytes, meter)?;
            }
        }
        Ok(())
    }

    /// Adds a column from which a first move reaches a P-position.
    pub(super) fn cast(
        &mut self,
        column: u64,
        bytes: &mut u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let (sheet, line) = (&mut self.sheets[self.current], column + self.offset);
        let growth = sheet.bytes_with(line) - sheet.bytes();
        *bytes += growth;
        meter.expect_memory(*bytes)?;
        meter.spend(growth / 1024)?;
        sheet.insert(line);
        Ok(())
    }

    /// Returns a bit for each won column among the 64 from `start` on.
    #[inline]
    pub(super) fn window(&self, start: u64) -> u64 {
        self.sheets[self.current].window(start + self.offset)
    }

    /// Returns the first column from `column` on that these rays do not make won.
    pub(super) fn skip(&self, column: u64) -> u64 {
        self.sheets[self.current].next_free(column + self.offset) - self.offset
    }
}
