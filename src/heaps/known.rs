//! The finished values of a heap game, which any thread can read while another adds to them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32};

use super::values::{Cell, Values, with_cells};
use crate::arith::natural::Natural;
use crate::sequences::period::{Period, stand_in};
use crate::sync::Lock;
use crate::theory::nimber::Nimber;

/// Room for values, in the narrowest type that holds them.
///
/// A cell is written once, before any [`Known`] counts it. The lock of the [`Store`] orders that
/// write before every read, so the cells themselves need no ordering.
#[derive(Clone)]
enum Cells {
    Bytes(Arc<[AtomicU8]>),
    Halves(Arc<[AtomicU16]>),
    Words(Arc<[AtomicU32]>),
}

impl Cells {
    fn new(cell_bytes: u64, capacity: usize) -> Self {
        fn zeros<T: Default>(capacity: usize) -> Arc<[T]> {
            (0..capacity).map(|_| T::default()).collect()
        }
        match cell_bytes {
            1 => Self::Bytes(zeros(capacity)),
            2 => Self::Halves(zeros(capacity)),
            _ => Self::Words(zeros(capacity)),
        }
    }

    /// Returns the bytes in a cell, and the number of cells.
    fn shape(&self) -> (u64, usize) {
        match self {
            Self::Bytes(cells) => (1, cells.len()),
            Self::Halves(cells) => (2, cells.len()),
            Self::Words(cells) => (4, cells.len()),
        }
    }

    #[inline]
    fn get(&self, heap: usize) -> usize {
        match self {
            Self::Bytes(cells) => cells[heap].load(Relaxed).into(),
            Self::Halves(cells) => cells[heap].load(Relaxed).into(),
            Self::Words(cells) => cells[heap].load(Relaxed) as usize,
        }
    }

    fn write(&self, start: usize, values: impl Iterator<Item = usize>) {
        match self {
            Self::Bytes(cells) => cells[start..]
                .iter()
                .zip(values)
                .for_each(|(cell, value)| cell.store(value as u8, Relaxed)),
            Self::Halves(cells) => cells[start..]
                .iter()
                .zip(values)
                .for_each(|(cell, value)| cell.store(value as u16, Relaxed)),
            Self::Words(cells) => cells[start..]
                .iter()
                .zip(values)
                .for_each(|(cell, value)| cell.store(value as u32, Relaxed)),
        }
    }
}

/// What was known of a game at one moment. Cloning copies no values.
#[derive(Clone)]
pub(crate) struct Known {
    cells: Cells,
    length: usize,
    pub(crate) period: Option<Period>,
}

impl Default for Known {
    fn default() -> Self {
        Self { cells: Cells::new(1, 0), length: 0, period: None }
    }
}

impl Known {
    /// Returns how many heaps are in the table.
    pub(crate) fn len(&self) -> usize {
        self.length
    }

    pub(crate) fn cell_bytes(&self) -> u64 {
        self.cells.shape().0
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
            Some(period) if heap >= self.length as u64 => self.cells.get(period.reduce(heap)),
            _ => self.cells.get(heap as usize),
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
        heaps.iter().fold(0, |sum, &heap| sum ^ self.cells.get(heap))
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

    fn has_room(&self, cell_bytes: u64, length: usize) -> bool {
        let (own_bytes, capacity) = self.cells.shape();
        own_bytes >= cell_bytes && capacity >= length
    }

    /// Returns a copy that has room for `length` values of this width, and half as many again.
    fn with_room(&self, cell_bytes: u64, length: usize) -> Self {
        let cells = Cells::new(cell_bytes.max(self.cell_bytes()), length + length / 2);
        cells.write(0, (0..self.length).map(|heap| self.cells.get(heap)));
        Self { cells, ..*self }
    }
}

/// Where a game and its clones publish what they know.
#[derive(Default)]
pub(crate) struct Store(Lock<Known>);

impl Store {
    #[inline]
    pub(crate) fn known(&self) -> Known {
        self.0.with(|known| known.clone())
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
        (heaps.len() <= FEW).then(|| self.0.with(sum))?
    }

    /// Publishes a longer list of values. Only one thread at a time may do so.
    pub(super) fn publish(&self, values: &Values) {
        let mut known = self.known();
        if !known.has_room(values.cell_bytes(), values.len()) {
            known = known.with_room(values.cell_bytes(), values.len());
        }
        let start = known.length;
        with_cells!(values, cells => known.cells.write(start, cells[start..].iter().map(|cell| cell.value())));
        known.length = values.len();
        self.0.with(|stored| {
            known.period = stored.period;
            std::mem::replace(stored, known)
        });
    }

    /// Publishes a period that the published values prove.
    pub(super) fn publish_period(&self, period: Period) {
        self.0.with(|stored| stored.period = stored.period.or(Some(period)));
    }

    /// Publishes the value of the first heap that `known` lacks, unless another thread has done so,
    /// and brings `known` up to date.
    pub(super) fn push(&self, known: &mut Known, value: u32) {
        let (heap, cell_bytes) = (known.length, Values::cell_bytes_for(value));
        let is_roomy = known.has_room(cell_bytes, heap + 1);
        // The copy is made outside the lock, so that readers do not wait for it.
        let larger = (!is_roomy).then(|| known.with_room(cell_bytes, heap + 1));
        self.0.with(|stored| {
            if stored.length == heap {
                if let Some(larger) = larger {
                    *stored = larger;
                }
                stored.cells.write(heap, [value as usize].into_iter());
                stored.length += 1;
            }
            if is_roomy && stored.length == heap + 1 {
                known.length += 1;
            } else {
                *known = stored.clone();
            }
        });
    }
}
