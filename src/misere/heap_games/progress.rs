//! What a game and its clones keep of their misère play.
//!
//! The rules may be a user's closure, so no work runs under a lock. A call takes the unfinished work out,
//! and puts it back at its end. A second thread that finds none starts its own.

use std::sync::Arc;

use super::count_to_cover;
use super::sorted_search::SortedSearch;
use super::tameness::{Rest, Tameness};
use crate::budget::Meter;
use crate::budget::footprint::bytes_of;
use crate::error::{Error, ErrorKind};
use crate::heaps::lists::Code;
use crate::heaps::{Charge, Tally};
use crate::misere::atoms::Atoms;
use crate::misere::quotient::{Growth, Proven};
use crate::sync::{Lock, Shared};

/// The steps of the quotient's first turn. That is enough for most games that have a finite one.
const FIRST_TURN: u64 = 1 << 22;
/// Listing the options of a larger heap would take any search's memory.
const LARGEST_SEARCHED_HEAP: usize = 1 << 24;

/// The heaps that are wanted, and the code that may prove a period before that.
type Goal = (usize, Option<Code>);

pub(crate) struct MisereTables {
    tameness: Shared<Tameness>,
    pub(super) tameness_charge: Charge,
    proven: Shared<Proven>,
    work: Lock<Option<MisereWork>>,
    pub(super) work_charge: Charge,
}

struct MisereWork {
    growth: Growth,
    /// The steps and the memory of a budget under which the quotient has stopped growing.
    given_up: Option<(u64, u64)>,
    search: SortedSearch,
}

fn covers(proven: &Proven, count: usize) -> bool {
    proven.period.is_some() || proven.classes.len() >= count
}

impl MisereTables {
    pub(crate) fn new(tally: &Tally) -> Self {
        Self {
            tameness: Shared::new(),
            tameness_charge: tally.charge(),
            proven: Shared::new(),
            work: Lock::new(None),
            work_charge: tally.charge(),
        }
    }

    pub(super) fn tameness(
        &self,
        heaps: &dyn Atoms,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Arc<Tameness>, Error> {
        let known = self.tameness.get().unwrap_or_default();
        if known.rest != Rest::Open || known.classes.len() >= goal.0 {
            return Ok(known);
        }
        if goal.1.is_none() {
            // Without a period only a wild heap could end the work early, and then nothing reaches so far.
            meter.expect_steps((goal.0 - known.classes.len()) as u64)?;
        }
        let mut table = Arc::unwrap_or_clone(known);
        let result = table.grow(heaps, goal, meter);
        let table =
            self.tameness.offer(table, |table| (table.rest != Rest::Open, table.classes.len()));
        self.tameness_charge.set(bytes_of(&table.classes));
        result.map(|()| table)
    }

    pub(super) fn proven(&self) -> Arc<Proven> {
        self.proven.get_or_compute(|| Growth::new().proven())
    }

    fn with_work<T>(&self, job: impl FnOnce(&mut MisereWork) -> T) -> T {
        let fresh = || MisereWork {
            growth: Growth::new(),
            given_up: None,
            search: SortedSearch::default(),
        };
        let mut work = self.work.with(Option::take).unwrap_or_else(fresh);
        let result = job(&mut work);
        let size = |work: &MisereWork| work.growth.bytes() + work.search.bytes();
        // The smaller work is dropped outside the lock.
        self.work.with(|kept| {
            if kept.as_ref().map(size) < Some(size(&work)) {
                self.work_charge.set(size(&work));
                kept.replace(work)
            } else {
                Some(work)
            }
        });
        result
    }

    fn grow(
        &self,
        work: &mut MisereWork,
        heaps: &dyn Atoms,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Arc<Proven>, Error> {
        let result = work.growth.grow(heaps, goal, work.search.bytes(), meter);
        let proven = self
            .proven
            .offer(work.growth.proven(), |proven| (proven.period.is_some(), proven.classes.len()));
        if result.is_err() && meter.remaining_steps() > 0 {
            work.growth.drop_diagrams();
        }
        result.map(|()| Arc::clone(&proven)).map_err(|error| explain(error, &proven))
    }

    /// Returns the quotient of exactly the wanted heaps.
    pub(super) fn quotient(
        &self,
        heaps: &dyn Atoms,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Arc<Proven>, Error> {
        let mut proven = self.proven();
        if !covers(&proven, goal.0) {
            proven = self.with_work(|work| self.grow(work, heaps, goal, meter))?;
        }
        if proven.least_atoms <= goal.0 {
            return Ok(proven);
        }
        // Later heaps have made the table larger.
        let mut growth = Growth::new();
        growth.grow(heaps, goal, 0, meter).map(|()| Arc::new(growth.proven()))
    }

    /// Returns a quotient that covers the heaps, or else whether a search finds them lost.
    ///
    /// Either method can take far longer than the other, so they take turns of growing length.
    pub(super) fn quotient_or_search(
        &self,
        heaps: &dyn Atoms,
        (sum, code): (&[usize], Option<Code>),
        meter: &mut Meter<'_>,
    ) -> Result<Result<Arc<Proven>, bool>, Error> {
        let (proven, count) = (self.proven(), count_to_cover(sum));
        if covers(&proven, count) {
            return Ok(Ok(proven));
        }
        self.with_work(|work| {
            if count > LARGEST_SEARCHED_HEAP {
                return self.grow(work, heaps, (count, code), meter).map(Ok);
            }
            let (mut turn, limits) = (
                FIRST_TURN.min(meter.remaining_steps() / 4).max(1),
                (meter.budget_steps(), meter.memory_limit()),
            );
            loop {
                if work.given_up.is_none_or(|(steps, memory)| steps < limits.0 || memory < limits.1)
                {
                    match meter.within(turn, |meter| self.grow(work, heaps, (count, code), meter)) {
                        Ok(Some(proven)) => return Ok(Ok(proven)),
                        Ok(None) => {}
                        Err(error)
                            if error.kind() == ErrorKind::BudgetExceeded
                                && meter.remaining_steps() > 0 =>
                        {
                            work.given_up = Some(limits)
                        }
                        Err(error) => return Err(error),
                    }
                }
                if let Some(is_lost) = meter
                    .within(turn.saturating_mul(2), |meter| self.search(work, heaps, sum, meter))?
                {
                    return Ok(Err(is_lost));
                }
                turn = turn.saturating_mul(2);
            }
        })
    }

    fn search(
        &self,
        work: &mut MisereWork,
        heaps: &dyn Atoms,
        sum: &[usize],
        meter: &mut Meter<'_>,
    ) -> Result<bool, Error> {
        let (proven, held_bytes) = (self.proven(), work.growth.bytes());
        let prepared = work.search.prepare(heaps, count_to_cover(sum), held_bytes, meter);
        let result = prepared.and_then(|()| work.search.is_lost(sum, &proven, held_bytes, meter));
        // A search that has filled the memory would otherwise block every later question.
        if result.is_err()
            && meter.expect_memory((held_bytes + work.search.bytes()) / 7 * 8).is_err()
        {
            work.search = SortedSearch::default();
        }
        result.map_err(|error| explain(error, &proven))
    }

    /// Whether a sum is lost. Without `may_search`, `false` can also mean that this is not known yet.
    pub(super) fn is_known_loss(
        &self,
        heaps: &dyn Atoms,
        sum: &[usize],
        may_search: bool,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Error> {
        meter.spend(4 + sum.len() as u64 / 2)?;
        self.with_work(|work| {
            if may_search {
                self.search(work, heaps, sum, meter)
            } else {
                Ok(work.search.is_known_loss(sum, &self.proven()))
            }
        })
    }
}

fn explain(error: Error, proven: &Proven) -> Error {
    if error.kind() != ErrorKind::BudgetExceeded {
        return error;
    }
    let (heaps, order) = (proven.classes.len(), proven.monoid.order());
    error.with_note(format!(
        "So far a quotient of order {order} is proven, for the heaps below {heaps}"
    ))
}
