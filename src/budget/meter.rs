//! Holds one call to its budget.

use super::ledger::{Scope, set_bytes_left, set_steps_left, take_owed};
use super::{Budget, Progress};
use crate::error::{Error, ErrorKind, Limit};
use crate::sync;

/// A few milliseconds of work: often enough for a progress bar, and too seldom to cost anything.
const STEPS_BETWEEN_REPORTS: u64 = 1 << 17;
/// The most calls that may be open inside each other on one thread.
const MOST_NESTED_CALLS: u32 = 48;

/// Counts the steps of one call. It must not outlive the call, for instance inside an iterator.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    task: &'static str,
    scope: Scope,
    first_step: u64,
    steps: u64,
    last_step: u64,
    /// The count at which the next report is due, or the budget ends.
    next_check: u64,
    /// The memory that the game keeps already, which the work of this call cannot use.
    held: u64,
    /// What the next report gives as [`Progress::solved`].
    pub(crate) solved: u64,
}

impl<'a> Meter<'a> {
    #[inline]
    pub(super) fn new(budget: &'a Budget, task: &'static str) -> Self {
        let scope = Scope::of_call(budget.account);
        let steps = scope.spent(budget.account).min(budget.steps);
        set_steps_left(budget.steps - steps);
        set_bytes_left(budget.memory);
        let held_back = if scope.outer.is_optional { (budget.steps - steps) / 4 } else { 0 };
        let last_step = budget.steps - held_back;
        // Reports keep their rhythm when a sum asks many short questions.
        let next_report = (steps | (STEPS_BETWEEN_REPORTS - 1)).saturating_add(1);
        let next_check = last_step.min(next_report);
        let first_step = steps;
        Self { budget, task, scope, first_step, steps, last_step, next_check, held: 0, solved: 0 }
    }

    /// Counts `steps` and what lists of moves owe, and reports progress when that is due.
    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), Error> {
        self.steps = self.steps.saturating_add(steps).saturating_add(take_owed());
        if self.is_report_due() { self.report() } else { Ok(()) }
    }

    /// Whether work under a lock should stop, so that the callback can run.
    #[inline]
    pub(crate) fn is_report_due(&self) -> bool {
        self.steps > self.next_check
    }

    /// Returns the steps that this call had at its start.
    pub(crate) fn allowed_steps(&self) -> u64 {
        self.last_step - self.first_step
    }

    pub(crate) fn budget_steps(&self) -> u64 {
        self.budget.steps
    }

    pub(crate) fn remaining_steps(&self) -> u64 {
        self.last_step.saturating_sub(self.steps)
    }

    /// Lets `work` take at most `allowance` steps. `None` means that those ran out before the budget did.
    pub(crate) fn within<T>(
        &mut self,
        allowance: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let last_step = self.last_step;
        self.last_step = last_step.min(self.steps.saturating_add(allowance));
        self.next_check = self.next_check.min(self.last_step);
        let result = work(self);
        let has_run_out = std::mem::replace(&mut self.last_step, last_step) < self.steps;
        if result.is_err() && has_run_out {
            self.expect_steps(0).map(|()| None)
        } else {
            result.map(Some)
        }
    }

    /// Refuses, before it starts, work that is known to take too many steps.
    pub(crate) fn expect_steps(&self, steps: u64) -> Result<(), Error> {
        if self.steps.saturating_add(steps) <= self.last_step {
            return Ok(());
        }
        Err(self.exceeded(Limit::Steps, self.budget.steps, "steps"))
    }

    /// Sets the memory that the game keeps already. Later checks count their bytes beside it.
    pub(crate) fn hold(&mut self, bytes: u64) {
        self.held = bytes.min(self.whole_memory());
    }

    pub(crate) fn held(&self) -> u64 {
        self.held
    }

    /// Returns the memory that the work of this call may use.
    #[inline]
    pub(crate) fn memory_limit(&self) -> u64 {
        self.whole_memory() - self.held
    }

    /// Returns the budget's memory, or the size of the address space if that is smaller.
    #[inline]
    fn whole_memory(&self) -> u64 {
        self.budget.memory.min(isize::MAX as u64)
    }

    /// Refuses to hold `bytes` in all, if that is past the limit.
    #[inline]
    pub(crate) fn expect_memory(&self, bytes: u64) -> Result<(), Error> {
        if bytes <= self.memory_limit() {
            set_bytes_left(self.memory_limit() - bytes);
            return Ok(());
        }
        let limit =
            if self.budget.memory < isize::MAX as u64 { Limit::Memory } else { Limit::Fixed };
        Err(self.exceeded(limit, self.whole_memory(), "bytes of memory"))
    }

    /// Refuses to call a user's rules if they keep calling back, before the stack overflows.
    #[inline]
    pub(crate) fn expect_shallow_nesting(&self) -> Result<(), Error> {
        if self.scope.outer.depth < MOST_NESTED_CALLS { Ok(()) } else { Err(self.too_deep()) }
    }

    #[cold]
    fn too_deep(&self) -> Error {
        let message = format!(
            "{} is nested in {MOST_NESTED_CALLS} unfinished calls, as happens when a game's rules \
             ask for an answer that depends on themselves",
            self.task
        );
        Error::past_fixed_limit(ErrorKind::InvalidRules, message)
    }

    /// Calls the progress callback. Under a lock the report stays due until the lock is released.
    #[cold]
    pub(crate) fn report(&mut self) -> Result<(), Error> {
        self.expect_steps(0)?;
        set_steps_left(self.budget.steps - self.steps);
        if sync::holds_lock() {
            return Ok(());
        }
        self.next_check = self.last_step.min(self.steps.saturating_add(STEPS_BETWEEN_REPORTS));
        let callback = self.budget.callback.as_ref().filter(|_| !self.scope.outer.is_in_callback);
        let Some(callback) = callback else { return Ok(()) };
        let _scope = Scope::of_callback();
        if callback(Progress { steps: self.steps, solved: self.solved }).is_continue() {
            return Ok(());
        }
        let message = format!("{} was cancelled by the progress callback", self.task);
        Err(Error::new(ErrorKind::Cancelled, message))
    }

    #[cold]
    fn exceeded(&self, limit: Limit, amount: u64, unit: &str) -> Error {
        let task = self.task;
        Error::past_budget(
            limit,
            format!("{task} needs more than the {amount} {unit} that its budget allows"),
        )
    }
}

impl Drop for Meter<'_> {
    #[inline]
    fn drop(&mut self) {
        // A later call must not pay what this one owes.
        self.steps = self.steps.saturating_add(take_owed());
        self.scope.record(self.budget.account, self.steps.min(self.last_step) - self.first_step);
    }
}
