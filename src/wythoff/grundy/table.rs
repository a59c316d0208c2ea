//! Grundy values where both heaps are small: a table, which stores all that a sweep places.

use std::fmt;
use std::sync::Arc;

use super::sweep::{self, Recorder, SIDE, Sweep};
use crate::budget::Meter;
use crate::error::Error;

/// A value is at most the sum of the heaps, so up to this side it fits in 16 bits.
pub(super) const LARGEST_SIDE: usize = 1 << 15;

/// The Grundy values of [`Wythoff`](crate::Wythoff)'s game for all positions whose heaps are both
/// below a bound, the *side*.
///
/// [`Wythoff::grundy_grid`](crate::Wythoff::grundy_grid) creates the grid. Clones share its values.
#[derive(Clone)]
pub struct WythoffGrid {
    strips: Option<Arc<Strips>>,
    side: usize,
}

impl WythoffGrid {
    pub(super) const EMPTY: Self = Self { strips: None, side: 0 };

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
        let strips = self.strips.as_ref().filter(|_| large < self.side)?;
        Some(strips.0[large / SIDE][small * SIDE + large % SIDE].into())
    }

    /// Returns the corner of the given side, which is no larger than this one.
    pub(super) fn corner(&self, side: usize) -> Self {
        Self { strips: self.strips.clone(), side }
    }

    /// The memory that a table needs: two bytes for each cell of half the square, and a little for the sweep.
    pub(super) fn peak_bytes(side: usize) -> u64 {
        (side.next_multiple_of(SIDE) as u64 + SIDE as u64).pow(2) * 33 / 32
    }

    pub(super) fn cost(side: usize) -> u64 {
        sweep::steps_for((side.next_multiple_of(SIDE) as u128).pow(2) / 2).unwrap_or(u64::MAX)
    }

    /// Refuses a side that the budget does not reach.
    pub(super) fn check(side: usize, meter: &Meter<'_>) -> Result<(), Error> {
        meter.expect_steps(Self::cost(side))?;
        meter.expect_memory(Self::peak_bytes(side))
    }

    /// Computes a table whose side is at least `side`, which is not 0.
    pub(super) fn new(side: usize, meter: &mut Meter<'_>) -> Result<Self, Error> {
        let side = side.next_multiple_of(SIDE);
        let mut strips =
            Strips((1..=side / SIDE).map(|tiles| vec![0; tiles * SIDE * SIDE]).collect());
        let mut sweep = Sweep::new([side - 1; 2], meter)?;
        while !sweep.is_finished() {
            sweep.place_band(&mut strips, meter)?;
        }
        Ok(Self { strips: Some(Arc::new(strips)), side })
    }
}

/// Entry s has the cells (a, b) with b / 64 = s, tile by tile up to the main diagonal.
struct Strips(Vec<Vec<u16>>);

impl Recorder for Strips {
    /// A failed try writes a wrong value, which the band that closes the cell replaces.
    fn watch(
        &mut self,
        [top, left]: [usize; 2],
        first_value: usize,
    ) -> Option<impl FnMut(usize, usize, u64)> {
        let cells: &mut [u16; SIDE * SIDE] = self.0[left / SIDE][top * SIDE..].first_chunk_mut()?;
        Some(move |row, column, bit: u64| {
            cells[row * SIDE + column] = (first_value + bit.trailing_zeros() as usize) as u16;
        })
    }

    fn bytes(&self) -> u64 {
        (self.0.len() * (self.0.len() + 1) * SIDE * SIDE) as u64
    }
}

impl fmt::Debug for WythoffGrid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("WythoffGrid").field("side", &self.side).finish_non_exhaustive()
    }
}
