//! Grundy values where both heaps are small: a table, filled by a mex over bitsets.

use std::fmt;
use std::sync::Arc;

use crate::budget::Meter;
use crate::error::Error;

/// Cells are filled in squares of this side, whose bitsets stay in the cache.
const TILE: usize = 64;
/// A value is at most the sum of the heaps, so up to this side it fits in 16 bits.
pub(super) const LARGEST_SIDE: usize = 1 << 15;

/// The Grundy values of [`Wythoff`](crate::Wythoff)'s game for all positions whose heaps are both
/// below a bound, the *side*.
///
/// [`Wythoff::grundy_grid`](crate::Wythoff::grundy_grid) creates the grid. Clones share its values.
#[derive(Clone)]
pub struct WythoffGrid {
    /// Strip s has the cells (a, b) with b / `TILE` = s, tile by tile up to the main diagonal.
    strips: Vec<Arc<Vec<u16>>>,
    side: usize,
}

impl WythoffGrid {
    pub(super) const EMPTY: Self = Self { strips: Vec::new(), side: 0 };

    /// Returns the number of rows, which is also the number of columns.
    #[must_use]
    pub fn side(&self) -> usize {
        self.side
    }

    /// Returns the value of a position, or `None` outside the grid, in constant time.
    #[inline]
    #[must_use]
    pub fn get(&self, first: usize, second: usize) -> Option<u32> {
        let (small, large) = (first.min(second), first.max(second));
        (large < self.side).then(|| self.strips[large / TILE][place(small, large)].into())
    }

    /// Returns the corner of the given side, which is no larger than this one.
    pub(super) fn corner(&self, side: usize) -> Self {
        Self { strips: self.strips[..side.div_ceil(TILE)].to_vec(), side }
    }

    /// The memory that growing to `side` needs: two bytes for each cell of half the square, and
    /// about six bits for its three lines.
    pub(super) fn peak_bytes(side: usize) -> u64 {
        (side.next_multiple_of(TILE) as u64 + TILE as u64).pow(2) * 11 / 8
    }

    /// The steps that growing to `side` takes: one for each new cell, and a quarter for each old one.
    pub(super) fn growth_cost(&self, side: usize) -> u64 {
        let cells = |strips: usize| (strips * (strips + 1) / 2 * TILE * TILE) as u64;
        let old = cells(self.strips.len());
        cells(side.div_ceil(TILE)).saturating_sub(old) + old / 4
    }

    /// Refuses a side that the budget does not reach from here.
    pub(super) fn check_growth(&self, side: usize, meter: &Meter<'_>) -> Result<(), Error> {
        meter.expect_steps(self.growth_cost(side))?;
        meter.expect_memory(Self::peak_bytes(side))
    }

    /// Adds strips until the side is at least `side`. After an error the finished ones remain.
    pub(super) fn grow(&mut self, side: usize, meter: &mut Meter<'_>) -> Result<(), Error> {
        let mut lines = Lines::new(side.next_multiple_of(TILE));
        for (index, strip) in self.strips.iter().enumerate() {
            meter.spend(strip.len() as u64 / 4)?;
            for_each_cell(index, |small, large| {
                lines.mark(small, large, strip[place(small, large)].into())
            });
        }
        for index in self.strips.len()..side.div_ceil(TILE) {
            let mut strip = vec![0; (index + 1) * TILE * TILE];
            meter.solved = self.side as u64;
            meter.spend(strip.len() as u64)?;
            for_each_cell(index, |small, large| {
                let value = lines.mex(small, large);
                lines.mark(small, large, value);
                strip[place(small, large)] = value as u16;
            });
            self.strips.push(Arc::new(strip));
            self.side = self.strips.len() * TILE;
        }
        Ok(())
    }
}

impl fmt::Debug for WythoffGrid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("WythoffGrid").field("side", &self.side).finish_non_exhaustive()
    }
}

#[inline]
fn place(small: usize, large: usize) -> usize {
    small * TILE + large % TILE
}

/// Visits a strip's cells tile by tile, each after all that it can move to.
#[inline]
fn for_each_cell(strip: usize, mut visit: impl FnMut(usize, usize)) {
    for tile in 0..=strip {
        for large in strip * TILE..(strip + 1) * TILE {
            for small in tile * TILE..((tile + 1) * TILE).min(large + 1) {
                visit(small, large);
            }
        }
    }
}

/// The values seen on each line. By symmetry, row i and column i share a set.
struct Lines {
    straight: Vec<ValueSet>,
    diagonal: Vec<ValueSet>,
}

impl Lines {
    /// Each set has room for the largest sum of heaps on its line.
    fn new(side: usize) -> Self {
        Self {
            straight: (0..side).map(|heap| ValueSet::new(heap + side)).collect(),
            diagonal: (0..side).map(|difference| ValueSet::new(2 * side - difference)).collect(),
        }
    }

    #[inline]
    fn mex(&self, small: usize, large: usize) -> usize {
        let sets = [&self.straight[small], &self.straight[large], &self.diagonal[large - small]];
        let start = sets[0].full_words.max(sets[1].full_words).max(sets[2].full_words);
        let [row, column, diagonal] = sets.map(|set| &set.words[start..]);
        let words = row.iter().zip(column).zip(diagonal).map(|((a, b), c)| a | b | c);
        let (offset, word) = words
            .enumerate()
            .find(|&(_, word)| word != u64::MAX)
            .expect("a value is at most the sum of the heaps");
        (start + offset) * 64 + word.trailing_ones() as usize
    }

    #[inline]
    fn mark(&mut self, small: usize, large: usize, value: usize) {
        self.straight[small].insert(value);
        self.straight[large].insert(value);
        self.diagonal[large - small].insert(value);
    }
}

struct ValueSet {
    words: Box<[u64]>,
    /// How many leading words have no free value.
    full_words: usize,
}

impl ValueSet {
    /// The last word stays empty, and stops every scan.
    fn new(largest: usize) -> Self {
        Self { words: vec![0; largest / 64 + 2].into(), full_words: 0 }
    }

    #[inline]
    fn insert(&mut self, value: usize) {
        self.words[value / 64] |= 1 << (value % 64);
        while self.words[self.full_words] == u64::MAX {
            self.full_words += 1;
        }
    }
}
