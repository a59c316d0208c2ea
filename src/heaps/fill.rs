//! Filling a table of heap values on demand, whatever computes the values.

use super::known::{Known, Store};
use super::values::Values;
use crate::arith::natural::Natural;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind, Limit};
use crate::sequences::period::Period;

/// The most heaps in a table. It keeps heaps and values within 32 bits.
pub(super) const MOST_HEAPS: usize = (1 << 31) - (1 << 10);

/// What the entries of a table stand for, so that an error can name them.
#[derive(Clone, Copy)]
pub(crate) enum Entries {
    Heaps,
    /// Coins, of which the first has the entry `first`.
    Coins {
        first: u64,
    },
}

/// A table of values that clones share.
pub(crate) trait Fill {
    fn budget(&self) -> &Budget;
    fn store(&self) -> &Store;
    /// Whether a long enough table can prove a period.
    fn has_periodicity_theorem(&self) -> bool;
    /// Does some of the work towards `length` values, and publishes what it finishes.
    fn advance(&self, length: usize, meter: &mut Meter<'_>) -> Result<(), Error>;
    /// Returns the memory that the table needs for each heap, if a value takes `cell_bytes`.
    fn bytes_for_a_heap(&self, cell_bytes: u64) -> u64;
    /// Takes over values that were saved, if they reach further than the table, and looks for a period.
    fn adopt(&self, values: Values, meter: &mut Meter<'_>) -> Result<(), Error>;
    /// Looks for a period once more, after the budget has ended.
    fn look_for_period(&self, _: &mut Meter<'_>) {}
    /// Frees the working memory if it is more than `least_bytes`, and returns whether it did.
    fn free_workspace(&self, _least_bytes: u64) -> bool {
        false
    }

    /// Runs `work` in the memory that the game leaves free, apart from the `own` bytes that `work` counts itself.
    /// If that is too little, a large workspace gives way, since it can be built again.
    #[inline]
    fn beside_table<T>(
        &self,
        own: u64,
        meter: &mut Meter<'_>,
        mut work: impl FnMut(&mut Meter<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut may_retry = true;
        loop {
            self.store().tally.hold_beside(own, meter);
            match work(meter) {
                Err(error)
                    if error.limit() == Some(Limit::Memory)
                        && std::mem::take(&mut may_retry)
                        && self.free_workspace(self.budget().memory() / 16) => {}
                result => return result,
            }
        }
    }

    fn meter(&self) -> Meter<'_> {
        self.budget().meter("the table of heap values")
    }

    /// Returns the table once it covers all of `heaps`.
    fn covering<N: Natural>(&self, heaps: &[N], meter: &mut Meter<'_>) -> Result<Known, Error> {
        let largest = heaps.iter().max().map_or(Some(0), N::to_usize);
        self.grown_to(largest.map_or(usize::MAX, |heap| heap.saturating_add(1)), meter)
    }

    fn values(&self, count: usize) -> Result<Vec<u32>, Error> {
        let (mut values, bytes) = (Vec::new(), (count as u64).saturating_mul(4));
        let list_meter = || self.budget().meter("the list of values");
        list_meter().expect_memory(bytes)?;
        let known = self.grown_to(count, &mut self.meter())?;
        self.beside_table(0, &mut list_meter(), |meter| meter.expect_memory(bytes))?;
        values.try_reserve_exact(count).map_err(|_| Error::no_memory(count))?;
        for heap in 0..count as u64 {
            let value = u32::try_from(known.get_risen(heap));
            values.push(value.map_err(|_| {
                Error::new(
                    ErrorKind::Overflow,
                    format!("the value of the heap {heap} does not fit in a u32"),
                )
            })?);
        }
        Ok(values)
    }

    fn period(&self, meter: &mut Meter<'_>) -> Result<Period, Error> {
        let known = self.grown_to(usize::MAX, meter)?;
        Ok(known.period.expect("only a period reaches so far"))
    }

    /// Returns the table once it covers the heaps below `length`.
    fn grown_to(&self, length: usize, meter: &mut Meter<'_>) -> Result<Known, Error> {
        self.grown_as(Entries::Heaps, length, meter)
    }

    /// Returns the table once it covers the entries below `length`.
    fn grown_as(
        &self,
        entries: Entries,
        length: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Known, Error> {
        loop {
            let known = self.store().known();
            if known.covers(length) {
                return Ok(known);
            }
            if !self.has_periodicity_theorem() {
                expect_reach(known.len(), length, meter)
                    .or_else(|error| explain(self, error, entries, length, meter))?;
            }
            // The table would have to be copied if it were still held.
            drop(known);
            let held = meter.held();
            let advanced = self.advance(length, meter);
            meter.hold(held);
            advanced.or_else(|error| explain(self, error, entries, length, meter))?;
        }
    }
}

fn expect_reach(known: usize, wanted: usize, meter: &Meter<'_>) -> Result<(), Error> {
    if wanted > MOST_HEAPS { Err(too_long()) } else { meter.expect_steps((wanted - known) as u64) }
}

/// Adds to an error how far the table has got, unless the last stretch of work holds the answer.
fn explain(
    table: &(impl Fill + ?Sized),
    error: Error,
    entries: Entries,
    length: usize,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    if !matches!(error.kind(), ErrorKind::BudgetExceeded | ErrorKind::Unknown) {
        return Err(error);
    }
    table.look_for_period(meter);
    let known = table.store().known();
    if known.covers(length) {
        return Ok(());
    }
    let progress = match entries {
        Entries::Heaps if table.has_periodicity_theorem() => {
            format!("{} heaps are known, with no proven period", known.len())
        }
        Entries::Heaps => format!("{} heaps are known", known.len()),
        Entries::Coins { first } => {
            format!("{} coins are known", (known.len() as u64).saturating_sub(first))
        }
    };
    Err(error.with_note(format!("So far the values of {progress}")))
}

#[cold]
pub(super) fn too_long() -> Error {
    Error::new(ErrorKind::Unknown, format!("no table of values is longer than {MOST_HEAPS}"))
}
