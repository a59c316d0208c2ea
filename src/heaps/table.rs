//! The table of a built-in rule, which threads extend in turn until it proves a period.

use std::sync::Arc;

use super::fill::{Fill, MOST_HEAPS, too_long};
use super::known::{Known, Store};
use super::tally::{Charge, Tally};
use super::values::Values;
use crate::budget::{Budget, Meter};
use crate::error::Error;
use crate::sequences::period::Period;
use crate::sync::{Lock, step_back};

/// The length at which a period is first looked for.
const FIRST_CHECK: usize = 128;
/// A rule may add this many values more than it is asked for.
pub(super) const OVERSHOOT: usize = 128;
/// Looking for a period in this many values is about one step.
const CHECKED_IN_A_STEP: usize = 16;
/// A look for a period that takes no more steps than this is worth it under any budget.
const NEGLIGIBLE_STEPS: u64 = 1 << 16;

/// Computes the values of one game. Its methods run under a lock, so they call no code of the user's.
pub(crate) trait Rule {
    /// What the rule keeps between calls. It must be able to start from the default at any length.
    type Workspace: Default;

    /// The working memory for each heap, in the workspace and in a check for a period.
    const EXTRA_BYTES: u64;

    /// Returns less than [`EXTRA_BYTES`](Self::EXTRA_BYTES), if these particular rules need less.
    fn extra_bytes(&self) -> u64 {
        Self::EXTRA_BYTES
    }

    /// The working memory that does not grow with the table.
    fn fixed_bytes(&self) -> u64 {
        0
    }

    /// The working memory that depends on what the values turn out to be.
    fn varying_bytes(&self, _: &Self::Workspace) -> u64 {
        0
    }

    /// Appends values until there are `length`, or until a report of progress is due. All the values
    /// are right even after an error.
    fn extend(
        &self,
        workspace: &mut Self::Workspace,
        values: &mut Values,
        length: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error>;

    /// Whether [`prove_period`](Self::prove_period) can ever succeed.
    fn has_periodicity_theorem(&self) -> bool;

    /// Looks for a period in linear time.
    fn prove_period(&self, values: &Values) -> Option<Period>;

    /// Tries a slower proof. This method alone runs outside the lock, so that it can be cancelled.
    fn prove_slowly(&self, _: &Known, _: &mut Meter<'_>) -> Result<Option<Period>, Error> {
        Ok(None)
    }
}

pub(crate) struct Table<R: Rule> {
    pub(crate) rule: R,
    pub(crate) budget: Budget,
    /// Nobody waits for the second lock, so its holder may take the first.
    shared: Arc<(Store, Lock<ExtensionState<R::Workspace>>)>,
}

/// What the thread that extends the table needs besides the values.
struct ExtensionState<W> {
    /// The length at the last look for a period.
    checked: usize,
    workspace: W,
    /// The most that the workspace holds.
    charge: Charge,
}

impl<W: Default> ExtensionState<W> {
    fn free_workspace(&mut self) {
        self.workspace = W::default();
        self.charge.set(0);
    }
}

/// Returns the next length at which a period is looked for.
///
/// The lengths are fixed, so the cost of a long proof does not depend on how far a rule overshot the
/// early ones, or on where a call was stopped.
fn check_after(checked: usize) -> usize {
    let mut length = FIRST_CHECK;
    while length <= checked {
        length += length / 2;
    }
    length
}

impl<R: Rule> Table<R> {
    pub(crate) fn new(rule: R) -> Self {
        Self::on_tally(rule, Tally::default())
    }

    /// Creates a table that shares the budget's memory with everything else on the tally.
    pub(crate) fn on_tally(rule: R, tally: Tally) -> Self {
        let (workspace, charge) = (R::Workspace::default(), tally.charge());
        let work = Lock::new(ExtensionState { checked: 0, workspace, charge });
        Self { rule, budget: Budget::default(), shared: Arc::new((Store::new(tally), work)) }
    }

    /// Runs `job` if no other thread is at work, and no other has proven the period meanwhile.
    ///
    /// Otherwise the caller should look at the table, which may have its answer by now.
    fn take_turn<T>(&self, job: impl FnOnce(&mut ExtensionState<R::Workspace>) -> T) -> Option<T> {
        let is_open = || self.store().known().period.is_none();
        self.shared.1.try_with(|work| is_open().then(|| job(work))).unwrap_or_else(|| {
            step_back();
            None
        })
    }

    /// Returns whether the table has become long enough for another look for a period.
    fn extend(
        &self,
        work: &mut ExtensionState<R::Workspace>,
        length: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Error> {
        let next_check = check_after(work.checked);
        let (result, length) = self.store().extend(|known| {
            self.store().tally.hold_beside(known.reused_bytes() + work.charge.bytes(), meter);
            let result = self.most_heaps(known.table(), &work.workspace, meter).and_then(|most| {
                let stretch = next_check.min(most);
                known.change(|values| {
                    values.reserve_to(stretch + OVERSHOOT)?;
                    self.rule.extend(&mut work.workspace, values, stretch.min(length), meter)
                })
            });
            (result, known.len())
        });
        let by_heaps = length as u64 * self.rule.extra_bytes();
        work.charge
            .set(by_heaps + self.rule.fixed_bytes() + self.rule.varying_bytes(&work.workspace));
        let is_due = length >= next_check;
        if is_due {
            self.check(work);
        }
        result.map(|()| is_due)
    }

    /// Looks for a period. This is no short slice, so it leaves the table open to readers.
    fn check(&self, work: &mut ExtensionState<R::Workspace>) {
        let known = self.store().known();
        let is_longer = std::mem::replace(&mut work.checked, known.len()) < known.len();
        if is_longer
            && self.rule.has_periodicity_theorem()
            && let Some(period) = self.rule.prove_period(known.table())
        {
            self.store().publish_period(period);
            work.free_workspace();
        }
    }

    fn check_slowly(&self, meter: &mut Meter<'_>) -> Result<(), Error> {
        let known = self.store().known();
        if known.period.is_none()
            && let Some(period) = self.rule.prove_slowly(&known, meter)?
        {
            self.store().publish_period(period);
            self.shared.1.try_with(ExtensionState::free_workspace);
        }
        Ok(())
    }

    /// Returns how many heaps fit in the memory, which must be more than there are.
    fn most_heaps(
        &self,
        values: &Values,
        workspace: &R::Workspace,
        meter: &Meter<'_>,
    ) -> Result<usize, Error> {
        let each = self.bytes_for_a_heap(values.cell_bytes());
        let fixed = self.rule.fixed_bytes() + self.rule.varying_bytes(workspace);
        meter.expect_memory(fixed + (values.len() as u64 + 1) * each)?;
        if values.len() >= MOST_HEAPS {
            return Err(too_long());
        }
        Ok(((meter.memory_limit() - fixed) / each).min(MOST_HEAPS as u64) as usize)
    }
}

impl<R: Rule> Fill for Table<R> {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn store(&self) -> &Store {
        &self.shared.0
    }

    fn has_periodicity_theorem(&self) -> bool {
        self.rule.has_periodicity_theorem()
    }

    fn bytes_for_a_heap(&self, cell_bytes: u64) -> u64 {
        cell_bytes + self.rule.extra_bytes()
    }

    fn adopt(&self, mut values: Values, meter: &mut Meter<'_>) -> Result<(), Error> {
        let mut replace = |work: &mut ExtensionState<R::Workspace>| {
            if self.store().replace(std::mem::take(&mut values)) {
                work.free_workspace();
                work.checked = 0;
                self.check(work);
            }
        };
        while self.store().known().period.is_none() && self.take_turn(&mut replace).is_none() {
            meter.report()?;
        }
        // The values are in place, so a proof that runs out of budget does not fail the call.
        self.check_slowly(meter).or(Ok(()))
    }

    fn advance(&self, length: usize, meter: &mut Meter<'_>) -> Result<(), Error> {
        match self.take_turn(|work| self.extend(work, length, meter)) {
            Some(Ok(true)) => self.check_slowly(meter).and_then(|()| meter.spend(0)),
            Some(result) => result.and_then(|_| meter.spend(0)),
            // A call that waits for its turn can still be cancelled.
            None => {
                meter.solved = self.store().known().len() as u64;
                meter.report()
            }
        }
    }

    fn free_workspace(&self, least_bytes: u64) -> bool {
        let free = |work: &mut ExtensionState<R::Workspace>| {
            (work.charge.bytes() > least_bytes).then(|| work.free_workspace())
        };
        self.shared.1.try_with(free).flatten().is_some()
    }

    fn look_for_period(&self, meter: &mut Meter<'_>) {
        self.take_turn(|work| {
            let (known, held) = (self.store().known(), meter.held());
            let steps = (known.len() / CHECKED_IN_A_STEP) as u64;
            // The last few heaps of a table that has just filled the memory can be past it.
            let bytes = known.len() as u64 * self.bytes_for_a_heap(known.cell_bytes()) / 16 * 15;
            self.store().tally.hold_beside(known.table().bytes() + work.charge.bytes(), meter);
            let fits = bytes <= meter.memory_limit();
            meter.hold(held);
            if fits && steps <= meter.allowed_steps().max(NEGLIGIBLE_STEPS) {
                self.check(work);
            }
        });
    }
}

impl<R: Rule + Clone> Clone for Table<R> {
    fn clone(&self) -> Self {
        Self {
            rule: self.rule.clone(),
            budget: self.budget.clone(),
            shared: Arc::clone(&self.shared),
        }
    }
}
