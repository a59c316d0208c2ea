//! The finished values of a heap game, which are kept once and shared by all threads.

use std::sync::Arc;

use super::tally::{Charge, Tally};
use super::values::{Cell, Values, with_cells};
use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::error::Error;
use crate::sequences::period::{Period, stand_in};
use crate::sync::{FairLock, step_back};
use crate::theory::nimber::Nimber;

/// A table of up to this many values is copied sooner than a reader could be waited for.
const QUICKLY_COPIED: usize = 1 << 16;

/// Values that count towards the game's memory for as long as anyone holds them.
#[derive(Clone, Default)]
struct Charged {
    values: Values,
    charge: Charge,
}

/// What was known of a game at one moment. Cloning copies no values.
///
/// A table that grows while this is held has to be copied once, so drop it before you ask for more.
#[derive(Clone, Default)]
pub(crate) struct Known {
    table: Arc<Charged>,
    /// The length of the table, which is quicker to read here.
    length: usize,
    pub(crate) period: Option<Period>,
}

impl Known {
    /// Returns how many heaps are in the table.
    pub(crate) fn len(&self) -> usize {
        self.length
    }

    pub(crate) fn cell_bytes(&self) -> u64 {
        self.table().cell_bytes()
    }

    /// Whether the values of all heaps below `length` are known.
    #[inline]
    pub(crate) fn covers(&self, length: usize) -> bool {
        self.period.is_some() || self.length >= length
    }

    /// Returns the value of a heap that is in the table, or of any heap once there is a plain period.
    #[inline]
    pub(crate) fn get(&self, heap: u64) -> usize {
        match self.period {
            Some(period) if heap >= self.length as u64 => self.table().get(period.reduce(heap)),
            _ => self.table().get(heap as usize),
        }
    }

    /// Returns the value of a heap that is covered, with any saltus.
    #[inline]
    pub(super) fn get_risen(&self, heap: u64) -> u128 {
        let period = self.period.filter(|period| period.saltus() > 0 && heap >= self.length as u64);
        let rise = |period: Period| {
            u128::from((heap - period.preperiod()) / period.length()) * u128::from(period.saltus())
        };
        self.get(heap) as u128 + period.map_or(0, rise)
    }

    pub(super) fn has_saltus(&self) -> bool {
        self.period.is_some_and(|period| period.saltus() > 0)
    }

    /// Returns the XOR of the values of heaps that are in the table.
    #[inline]
    pub(crate) fn sum_in_table(&self, heaps: &[usize]) -> usize {
        with_cells!(self.table(), cells => heaps.iter().fold(0, |sum, &heap| sum ^ cells[heap].value()))
    }

    /// Returns a heap that has the value of `heap`, and whose options have the values of its options.
    pub(crate) fn stand_in<N: Natural>(&self, heap: &N) -> u64 {
        stand_in(self.period, heap)
    }

    pub(crate) fn value<N: Natural>(&self, heap: &N) -> Nimber {
        match (self.period, heap.to_u64()) {
            (_, Some(heap)) => self.get_risen(heap).into(),
            (Some(period), None) if period.saltus() > 0 => {
                let repetitions = (&*heap.as_big() - period.preperiod()) / period.length();
                (repetitions * period.saltus() + self.get(self.stand_in(heap))).into()
            }
            _ => self.get(self.stand_in(heap)).into(),
        }
    }

    #[inline]
    pub(super) fn table(&self) -> &Values {
        &self.table.values
    }

    /// Whether a reader holds the values, and they are too many to copy without thought.
    fn is_costly_to_change(&self) -> bool {
        self.length > QUICKLY_COPIED && Arc::strong_count(&self.table) > 1
    }

    /// Returns the bytes that a [`change`](Self::change) would use again. There are none if a reader holds
    /// the values, since those then stay beside their copy.
    #[inline]
    pub(super) fn reused_bytes(&self) -> u64 {
        if Arc::strong_count(&self.table) == 1 { self.table.charge.bytes() } else { 0 }
    }

    pub(super) fn change<R>(&mut self, change: impl FnOnce(&mut Values) -> R) -> R {
        let Charged { values, charge } = Arc::make_mut(&mut self.table);
        let result = change(values);
        self.length = values.len();
        charge.set(values.bytes());
        result
    }
}

/// Where a game and its clones publish what they know.
pub(crate) struct Store {
    known: FairLock<Known>,
    pub(crate) tally: Tally,
}

impl Store {
    pub(super) fn new(tally: Tally) -> Self {
        let known = FairLock::<Known>::default();
        known.with(|known| Arc::make_mut(&mut known.table).charge = tally.charge());
        Self { known, tally }
    }

    /// Shows `visit` the values under the lock. Unlike a [`Known`], a brief visit never causes a copy.
    pub(super) fn read<R>(&self, visit: impl FnOnce(&Values) -> R) -> R {
        self.known.with(|known| visit(known.table()))
    }

    #[inline]
    pub(crate) fn known(&self) -> Known {
        self.known.with(|known| known.clone())
    }

    /// Returns the XOR of the values of a few small heaps, if all are known. This is several times
    /// quicker than taking a [`Known`], and holds the lock for no longer.
    #[inline]
    pub(super) fn quick_sum<N: Natural>(&self, heaps: &[N]) -> Option<usize> {
        const FEW: usize = 16;
        let add = |known: &Known, sum, heap: &N| {
            let is_quick = |&heap: &usize| {
                heap < known.length || (known.period.is_some() && !known.has_saltus())
            };
            let heap = heap.to_usize().filter(is_quick)?;
            Some(sum ^ known.get(heap as u64))
        };
        let sum = |known: &mut Known| heaps.iter().try_fold(0, |sum, heap| add(known, sum, heap));
        (heaps.len() <= FEW).then(|| self.known.with(sum))?
    }

    /// Runs one short slice of work on the values, which must leave only right ones.
    pub(super) fn extend<R>(&self, slice: impl FnOnce(&mut Known) -> R) -> R {
        // Most readers let go within a pause, which spares the copy.
        if self.known.in_turn(|known| known.is_costly_to_change()) {
            step_back();
        }
        self.known.in_turn(slice)
    }

    /// Takes `values` in place of the table if they are longer, and returns whether they were.
    pub(super) fn replace(&self, values: Values) -> bool {
        let (length, charge) = (values.len(), self.tally.charge());
        charge.set(values.bytes());
        let mut table = Arc::new(Charged { values, charge });
        self.known.with(|known| {
            let is_longer = known.period.is_none() && length > known.length;
            if is_longer {
                // The old values are freed after the lock is released.
                std::mem::swap(&mut known.table, &mut table);
                known.length = length;
            }
            is_longer
        })
    }

    /// Publishes a period that the values prove.
    pub(super) fn publish_period(&self, period: Period) {
        self.known.with(|stored| stored.period = stored.period.or(Some(period)));
    }

    /// Adds the value of the first heap that `known` lacks, unless another thread has done so, and
    /// returns what is known then. The longer table needs `bytes`.
    pub(super) fn push(
        &self,
        known: Known,
        (value, bytes): (u32, u64),
        meter: &mut Meter<'_>,
    ) -> Result<Known, Error> {
        let heap = known.length;
        drop(known);
        let mut push = |stored: &mut Known| {
            if stored.length == heap {
                self.tally.hold_beside(stored.reused_bytes(), meter);
                meter.expect_memory(bytes)?;
                stored.change(|values| values.try_push(value))?;
            }
            Ok(stored.clone())
        };
        let at_once = self.known.with(|stored| {
            (stored.length > heap || !stored.is_costly_to_change()).then(|| push(stored))
        });
        at_once.unwrap_or_else(|| {
            // The reader is mostly a thread at the same heap, which can now go on without a copy.
            step_back();
            self.known.with(push)
        })
    }
}
