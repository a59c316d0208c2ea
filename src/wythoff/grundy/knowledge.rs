//! What each method has cached, what more would cost, and how to get it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;

use super::cross::{Cell, Cross};
use super::recursion::{Window, undecided};
use super::rows::{self, PeriodicRow};
use super::sweep::Sweep;
use super::table::{LARGEST_SIDE, WythoffGrid};
use crate::budget::Meter;
use crate::error::Error;
use crate::golden::floor_div_phi;
use crate::sync::{Lock, Shared};

/// A move looks at three windows, and a sum may ask about several positions in turn.
const KEPT_WINDOWS: usize = 8;
const KEPT_CROSSES: usize = 4;

/// Each call computes what it lacks without a lock, and then offers the result to the others.
#[derive(Default)]
pub(crate) struct Knowledge {
    grid: Shared<WythoffGrid>,
    rows: Shared<Vec<Arc<PeriodicRow>>>,
    /// The latest first, here and in the windows.
    crosses: Lock<Vec<Arc<Cross>>>,
    /// The latest cross with its sweep, which can go on to higher values. A call takes them while it works.
    paused: Lock<Option<(Arc<Cross>, Sweep)>>,
    /// The steps that have gone into single positions, and that a table or the rows might have saved.
    unsaved_steps: AtomicU64,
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
        WythoffGrid::check(side, meter)?;
        // Each table is computed from the start, so small growths must not add up.
        let generous = (known.side() * 4 / 3).clamp(side, LARGEST_SIDE);
        let has_room = 2 * WythoffGrid::cost(generous) < meter.remaining_steps()
            && 2 * WythoffGrid::peak_bytes(generous) < meter.memory_limit();
        let side = if has_room { generous } else { side };
        // The old table stays, in case this call is cancelled, unless both do not fit.
        if WythoffGrid::peak_bytes(known.side()) + WythoffGrid::peak_bytes(side)
            > meter.memory_limit()
        {
            self.grid.clear();
        }
        drop(known);
        let grid = self.saving(meter, |meter| WythoffGrid::new(side, meter))?;
        Ok(self.grid.offer(grid, WythoffGrid::side))
    }

    pub(super) fn unsaved_steps(&self) -> u64 {
        self.unsaved_steps.load(Relaxed)
    }

    /// Runs work whose result serves many positions, and sets its steps against those of the single ones.
    fn saving<T>(&self, meter: &mut Meter<'_>, work: impl FnOnce(&mut Meter<'_>) -> T) -> T {
        let (before, result) = (meter.remaining_steps(), work(meter));
        self.unsaved_steps
            .store(self.unsaved_steps().saturating_sub(before - meter.remaining_steps()), Relaxed);
        result
    }

    /// Returns the cached rows, if they have this row from `column` on.
    pub(super) fn cached_rows(
        &self,
        row: usize,
        column: usize,
    ) -> Option<Arc<Vec<Arc<PeriodicRow>>>> {
        self.rows.get().filter(|rows| rows.get(row).is_some_and(|row| row.first_column <= column))
    }

    pub(super) fn rows(
        &self,
        row: usize,
        column: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Arc<Vec<Arc<PeriodicRow>>>, Error> {
        if let Some(known) = self.cached_rows(row, column) {
            return Ok(known);
        }
        meter.expect_steps(rows::cost(row))?;
        let generous = row.max(self.rows.get().map_or(0, |known| known.len().min(row) * 5 / 4));
        let has_room =
            rows::keeps_all(generous, meter) && 4 * rows::cost(generous) < meter.remaining_steps();
        let mut rows =
            self.saving(meter, |meter| rows::prove(if has_room { generous } else { row }, meter))?;
        for (place, known) in self.rows.get().unwrap_or_default().iter().enumerate() {
            match rows.get_mut(place) {
                Some(new) if new.first_column < known.first_column => {}
                Some(new) => *new = Arc::clone(known),
                None => rows.push(Arc::clone(known)),
            }
        }
        Ok(self.rows.replace(rows))
    }

    /// Asks the cached crosses.
    pub(super) fn in_crosses<T>(&self, question: impl Fn(&Arc<Cross>) -> Option<T>) -> Option<T> {
        self.crosses.with(|crosses| crosses.clone()).iter().find_map(question)
    }

    /// Sweeps until the cross of `position` is enough for the caller, or has all values.
    pub(super) fn cross(
        &self,
        position: Cell,
        is_enough: impl Fn(&Cross) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Arc<Cross>, Error> {
        if let Some(cross) = self.in_crosses(|cross| {
            (cross.position == position && is_enough(cross)).then(|| Arc::clone(cross))
        }) {
            return Ok(cross);
        }
        let paused = self.paused.with(Option::take).filter(|paused| paused.0.position == position);
        let (cross, mut sweep) = match paused {
            Some(paused) => paused,
            None => (Arc::new(Cross::new(position)), Sweep::new(position, meter)?),
        };
        let (mut cross, before, mut result) =
            (Arc::unwrap_or_clone(cross), meter.remaining_steps(), Ok(()));
        while result.is_ok() && !is_enough(&cross) {
            result = sweep.place_band(&mut cross, meter);
            cross.limit =
                if result.is_ok() && sweep.is_finished() { usize::MAX } else { sweep.first_value };
        }
        self.unsaved_steps.fetch_add(before - meter.remaining_steps(), Relaxed);
        let cross = Arc::new(cross);
        self.crosses.with(|crosses| {
            crosses.retain(|known| known.position != position || known.limit > cross.limit);
            crosses.truncate(KEPT_CROSSES - 1);
            crosses.insert(0, Arc::clone(&cross));
        });
        self.paused.with(|paused| paused.replace((Arc::clone(&cross), sweep)));
        result.map(|()| cross)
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
        let window = self.saving(meter, |meter| Window::new(value, origin, meter))?;
        let answer = question(&window).ok_or_else(undecided);
        self.windows.with(|windows| {
            windows.truncate(KEPT_WINDOWS - 1);
            windows.insert(0, Arc::new(window));
        });
        answer
    }
}
