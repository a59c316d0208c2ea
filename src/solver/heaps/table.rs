//! A shared table of heap values that grows on demand, until a period is proven.

use std::sync::{Arc, Mutex, MutexGuard};

use super::values::Values;
use crate::arith::cache;
use crate::arith::natural::Natural;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind};
use crate::sequences::period::Period;
use crate::theory::nimber::Nimber;

/// The most heaps in a table. It keeps heaps and values within 32 bits.
const MOST_HEAPS: usize = (1 << 31) - (1 << 10);
/// The length at which a period is first looked for.
const FIRST_CHECK: usize = 128;
/// A rule may add this many values more than it is asked for.
pub(super) const OVERSHOOT: usize = 128;

/// How the values of one game are found.
pub(crate) trait Rule {
    /// What the rule keeps between calls.
    type Workspace: Default;

    /// What the workspace and a period check need for each heap.
    const EXTRA_BYTES: u64;

    /// Appends values until there are `length`. After an error, all that are there are right.
    fn extend(
        &self,
        workspace: &mut Self::Workspace,
        values: &mut Values,
        length: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error>;

    /// Whether [`prove_period`](Self::prove_period) can ever succeed.
    fn has_periodicity_theorem(&self) -> bool;

    fn prove_period(&self, values: &Values) -> Option<Period>;
}

/// The workspace is a parameter of its own so that a type can hold a table without naming its bounds.
pub(crate) struct Table<R, W = <R as Rule>::Workspace> {
    pub(crate) rule: R,
    pub(crate) budget: Budget,
    known: Arc<Mutex<Known<W>>>,
}

/// What is known of a game. It holds finished values only, so it is sound after a panic.
#[derive(Default)]
pub(crate) struct Known<W> {
    values: Values,
    pub(super) period: Option<Period>,
    /// The length at the last look for a period.
    checked: usize,
    workspace: W,
}

impl<W> Known<W> {
    /// Returns the value of a heap that is in the table, or of any heap once there is a period.
    #[inline]
    pub(crate) fn get(&self, heap: u64) -> usize {
        match self.period {
            Some(period) if heap >= self.values.len() as u64 => {
                self.values.get(period.reduce(heap))
            }
            _ => self.values.get(heap as usize),
        }
    }

    /// Returns the XOR of the values of heaps that the table covers.
    pub(crate) fn sum<N: Natural>(&self, heaps: &[N]) -> usize {
        heaps.iter().fold(0, |sum, heap| sum ^ self.get(self.stand_in(heap)))
    }

    /// Returns a heap that has the value of `heap`, and whose options have the values of its options.
    pub(crate) fn stand_in<N: Natural>(&self, heap: &N) -> u64 {
        match self.period {
            Some(period) => period.stand_in(heap),
            None => heap.to_u64().expect("without a period the heap is in the table"),
        }
    }
}

type Guard<'a, R> = MutexGuard<'a, Known<<R as Rule>::Workspace>>;

impl<R: Rule> Table<R> {
    pub(crate) fn new(rule: R) -> Self {
        Self { rule, budget: Budget::default(), known: Arc::default() }
    }

    pub(crate) fn lock(&self) -> Guard<'_, R> {
        cache::lock(&self.known)
    }

    /// Locks the table once it covers all of `heaps`.
    pub(crate) fn covering<N: Natural>(&self, heaps: &[N]) -> Result<Guard<'_, R>, Error> {
        let largest = heaps.iter().max().map_or(Some(0), N::to_usize);
        self.grown_to(largest.map_or(usize::MAX, |heap| heap.saturating_add(1)))
    }

    pub(crate) fn grundy<N: Natural>(&self, heaps: &[N]) -> Result<Nimber, Error> {
        Ok(self.covering(heaps)?.sum(heaps).into())
    }

    pub(crate) fn heap_value<N: Natural>(&self, heap: &N) -> Result<Nimber, Error> {
        self.grundy(std::slice::from_ref(heap))
    }

    pub(crate) fn values(&self, count: usize) -> Result<Vec<u32>, Error> {
        self.budget.meter("the list of values").expect_memory((count as u64).saturating_mul(4))?;
        let known = self.grown_to(count)?;
        let mut values = Vec::new();
        values.try_reserve_exact(count).map_err(|_| {
            let message = format!("the machine has no memory for a list of {count} values");
            Error::new(ErrorKind::InvalidInput, message)
        })?;
        values.extend((0..count as u64).map(|heap| known.get(heap) as u32));
        Ok(values)
    }

    pub(crate) fn period(&self) -> Result<Period, Error> {
        Ok(self.grown_to(usize::MAX)?.period.expect("only a period reaches so far"))
    }

    fn grown_to(&self, length: usize) -> Result<Guard<'_, R>, Error> {
        let mut known = self.lock();
        if known.period.is_some() || known.values.len() >= length {
            return Ok(known);
        }
        let Err(error) = self.grow(&mut known, length) else { return Ok(known) };
        if !matches!(error.kind(), ErrorKind::BudgetExceeded | ErrorKind::Unknown) {
            return Err(error);
        }
        // The last stretch may hold the proof.
        self.look_for_period(&mut known);
        if known.period.is_some() {
            return Ok(known);
        }
        let count = known.values.len();
        let message =
            format!("{error}. So far the values of {count} heaps are known, with no proven period");
        Err(Error::new(error.kind(), message))
    }

    fn grow(&self, known: &mut Known<R::Workspace>, length: usize) -> Result<(), Error> {
        let mut meter = self.budget.meter("the table of heap values");
        if !self.rule.has_periodicity_theorem() {
            if length > MOST_HEAPS {
                return Err(too_long());
            }
            meter.expect_steps((length - known.values.len()) as u64)?;
        }
        while known.period.is_none() && known.values.len() < length {
            let next_check = (known.checked + known.checked / 2).max(FIRST_CHECK);
            let stretch = next_check.min(self.most_heaps(known, &meter)?);
            known.values.reserve_to(stretch + OVERSHOOT);
            self.rule.extend(
                &mut known.workspace,
                &mut known.values,
                stretch.min(length),
                &mut meter,
            )?;
            if known.values.len() >= next_check {
                self.look_for_period(known);
            }
        }
        Ok(())
    }

    /// Returns how many heaps fit in the memory, which must be more than there are.
    fn most_heaps(&self, known: &Known<R::Workspace>, meter: &Meter<'_>) -> Result<usize, Error> {
        let each = known.values.cell_bytes() + R::EXTRA_BYTES;
        meter.expect_memory((known.values.len() as u64 + 1) * each)?;
        if known.values.len() >= MOST_HEAPS {
            return Err(too_long());
        }
        Ok((self.budget.memory().min(isize::MAX as u64) / each).min(MOST_HEAPS as u64) as usize)
    }

    fn look_for_period(&self, known: &mut Known<R::Workspace>) {
        if known.checked < known.values.len() && self.rule.has_periodicity_theorem() {
            known.period = self.rule.prove_period(&known.values);
        }
        known.checked = known.values.len();
        if known.period.is_some() {
            known.workspace = Default::default();
        }
    }
}

impl<R: Clone, W> Clone for Table<R, W> {
    fn clone(&self) -> Self {
        Self {
            rule: self.rule.clone(),
            budget: self.budget.clone(),
            known: Arc::clone(&self.known),
        }
    }
}

#[cold]
fn too_long() -> Error {
    Error::new(ErrorKind::Unknown, format!("no table of heap values is longer than {MOST_HEAPS}"))
}
