//! What each of the three methods has cached, what more would cost, and how to get it.

use std::sync::Arc;

use num_bigint::BigUint;

use super::recursion::{Window, undecided};
use super::rows::{Inputs, Rows};
use super::table::{LARGEST_SIDE, WythoffGrid};
use crate::budget::Meter;
use crate::error::Error;
use crate::sequences::golden::floor_div_phi;
use crate::sync::{Lock, Shared};

/// A move looks at three windows, and a sum may ask about several positions in turn.
const KEPT_WINDOWS: usize = 8;

/// Each call computes what it lacks without a lock, and then offers the result to the others.
#[derive(Default)]
pub(crate) struct Knowledge {
    grid: Shared<WythoffGrid>,
    rows: Shared<Rows>,
    /// What the last call has left for computing further rows. A call takes it while it works.
    row_inputs: Lock<Inputs>,
    /// The latest first.
    windows: Lock<Vec<Arc<Window>>>,
}

impl Knowledge {
    pub(super) fn cached_grid(&self) -> Arc<WythoffGrid> {
        self.grid.get().unwrap_or_else(|| Arc::new(WythoffGrid::EMPTY))
    }

    pub(super) fn grid(
        &self,
        side: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Arc<WythoffGrid>, Error> {
        let known = self.cached_grid();
        if known.side() >= side {
            return Ok(known);
        }
        known.check_growth(side, meter)?;
        // Each growth marks the old cells again, so small ones must not add up.
        let generous = (known.side() * 5 / 4).clamp(side, LARGEST_SIDE);
        let side = if known.check_growth(generous, meter).is_ok() { generous } else { side };
        let mut grid = WythoffGrid::clone(&known);
        let result = grid.grow(side, meter);
        let grid = self.grid.offer(grid, WythoffGrid::side);
        result.map(|()| grid)
    }

    pub(super) fn rows_cost(&self, row: usize) -> u64 {
        if self.rows.get().is_some_and(|rows| row < rows.finished.len()) {
            0
        } else {
            Rows::cost(row)
        }
    }

    pub(super) fn rows(&self, row: usize, meter: &mut Meter<'_>) -> Result<Arc<Rows>, Error> {
        let known = self.rows.get().unwrap_or_default();
        if row < known.finished.len() {
            return Ok(known);
        }
        meter.expect_steps(Rows::cost(row))?;
        let (mut rows, mut inputs) = (Rows::clone(&known), self.row_inputs.with(std::mem::take));
        let publish = |rows: &Rows| drop(self.rows.offer(rows.clone(), |rows| rows.finished.len()));
        let result = rows.extend_to(row, &mut inputs, publish, meter);
        self.row_inputs.with(|spare| std::mem::replace(spare, inputs));
        result.map(|()| Arc::new(rows))
    }

    /// Returns the other heap of the position of this value that has the heap `row`.
    pub(super) fn partner(
        &self,
        value: usize,
        row: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<BigUint, Error> {
        self.ask(value, row, meter, |window| window.partner(value, row))
    }

    /// Returns the least value up to `most` at which `row` has the partner `column`.
    pub(super) fn small_value(
        &self,
        most: usize,
        (row, column): (&BigUint, &BigUint),
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Error> {
        self.ask(most, row, meter, |window| {
            let partners: Option<Vec<_>> =
                (0..=most).map(|value| window.partner(value, row)).collect();
            Some(partners?.iter().position(|partner| partner == column))
        })
    }

    pub(super) fn on_diagonal(
        &self,
        value: usize,
        diagonal: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<(BigUint, BigUint), Error> {
        self.ask(value, &(floor_div_phi(diagonal) + diagonal), meter, |window| {
            window.on_diagonal(value, diagonal)
        })
    }

    pub(super) fn at_index(
        &self,
        value: usize,
        index: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<(BigUint, BigUint), Error> {
        self.ask(value, &(floor_div_phi(index) + index), meter, |window| {
            window.at_index(value, index)
        })
    }

    /// Asks the cached windows, and then a new one around the row `origin`.
    fn ask<T>(
        &self,
        value: usize,
        origin: &BigUint,
        meter: &mut Meter<'_>,
        question: impl Fn(&Window) -> Option<T>,
    ) -> Result<T, Error> {
        if let Some(answer) =
            self.windows.with(|windows| windows.clone()).iter().find_map(|window| question(window))
        {
            return Ok(answer);
        }
        meter.expect_steps(Window::cost(value, origin.bits()))?;
        let window = Window::new(value, origin, meter)?;
        let answer = question(&window).ok_or_else(undecided);
        self.windows.with(|windows| {
            windows.truncate(KEPT_WINDOWS - 1);
            windows.insert(0, Arc::new(window));
        });
        answer
    }
}
