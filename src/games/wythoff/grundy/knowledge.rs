//! What each of the three methods has cached, what more would cost, and how to get it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use num_bigint::BigUint;

use super::recursion::{Window, undecided};
use super::rows::Rows;
use super::table::{LARGEST_SIDE, WythoffGrid};
use crate::arith::cache::{Shared, lock};
use crate::budget::Meter;
use crate::error::Error;
use crate::sequences::golden::floor_div_phi;

/// A move looks at three windows, and a sum may ask about several positions in turn.
const KEPT_WINDOWS: usize = 8;

/// The callback is the only foreign code that runs under these locks, and each cache is whole then.
#[derive(Default)]
pub(in crate::games::wythoff) struct Knowledge {
    grid: Shared<WythoffGrid>,
    rows: Mutex<Rows>,
    /// The latest first.
    windows: Mutex<VecDeque<Window>>,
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
        if row < lock(&self.rows).finished.len() { 0 } else { Rows::cost(row) }
    }

    pub(super) fn rows(
        &self,
        row: usize,
        meter: &mut Meter<'_>,
    ) -> Result<MutexGuard<'_, Rows>, Error> {
        meter.expect_steps(self.rows_cost(row))?;
        let mut rows = lock(&self.rows);
        rows.extend_to(row, meter)?;
        Ok(rows)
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
        if let Some(answer) = lock(&self.windows).iter().find_map(&question) {
            return Ok(answer);
        }
        meter.expect_steps(Window::cost(value, origin.bits()))?;
        let window = Window::new(value, origin, meter)?;
        let answer = question(&window).ok_or_else(undecided);
        let mut windows = lock(&self.windows);
        windows.truncate(KEPT_WINDOWS - 1);
        windows.push_front(window);
        answer
    }
}
