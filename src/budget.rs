//! Limits on long work, and reports of its progress.

use std::fmt;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use crate::error::{Error, ErrorKind};

const DEFAULT_STEPS: u64 = 150_000_000;
const DEFAULT_MEMORY: u64 = 1 << 30;

/// A few milliseconds of work: often enough for a progress bar, and too seldom to cost anything.
const STEPS_BETWEEN_REPORTS: u64 = 1 << 17;

type Callback = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// How much work one call may do, and how much memory it may keep.
///
/// A *step* is about the work of looking at one move in a search: some tens of nanoseconds. The
/// crate counts steps and reads no clock, so a budget means the same on every machine. Steps are
/// counted afresh for each call, and so for each question that a sum puts to one of its parts. Memory
/// covers all that one table or solver keeps.
///
/// The default is 150 million steps and 1 GiB.
///
/// ```
/// use std::ops::ControlFlow;
/// use impartial::prelude::*;
/// use impartial::{Budget, ErrorKind, Wythoff};
///
/// let impatient = Budget::default().with_progress(|_| ControlFlow::Break(()));
/// let game = Wythoff::<u32>::new().with_budget(impatient);
/// assert_eq!(game.grundy(&(3000, 3001)).unwrap_err().kind(), ErrorKind::Cancelled);
/// ```
#[derive(Clone)]
pub struct Budget {
    steps: u64,
    memory: u64,
    callback: Option<Arc<Callback>>,
}

/// How far a call has come. A [`Budget`]'s callback receives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The steps that this call has spent.
    pub steps: u64,
    /// How many positions, heaps or rows are solved.
    pub solved: u64,
}

impl Budget {
    /// Sets the most steps that one call may take.
    #[must_use]
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Sets the most memory, in bytes, that tables and searches may hold.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Calls `callback` every few milliseconds of work. If it returns `Break`, the call ends with
    /// [`ErrorKind::Cancelled`].
    ///
    /// The callback may run while a cache is locked, so it must not ask the game or solver that is
    /// calling it.
    #[must_use]
    pub fn with_progress(
        self,
        callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { callback: Some(Arc::new(callback)), ..self }
    }

    /// Returns the most steps that one call may take.
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Returns the most memory, in bytes, that tables and searches may hold.
    #[must_use]
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// Starts counting one call. `task` is the subject of any error message.
    pub(crate) fn meter(&self, task: &'static str) -> Meter<'_> {
        let next_check = self.steps.min(STEPS_BETWEEN_REPORTS);
        Meter { budget: self, task, steps: 0, next_check, solved: 0 }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self { steps: DEFAULT_STEPS, memory: DEFAULT_MEMORY, callback: None }
    }
}

// A budget never changes, and every cache is whole while the callback runs.
impl UnwindSafe for Budget {}
impl RefUnwindSafe for Budget {}

impl fmt::Debug for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Budget")
            .field("steps", &self.steps)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

/// Holds one call to its [`Budget`].
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    task: &'static str,
    steps: u64,
    next_check: u64,
    /// What the next report gives as [`Progress::solved`].
    pub(crate) solved: u64,
}

impl Meter<'_> {
    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), Error> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.next_check { self.check() } else { Ok(()) }
    }

    /// Refuses, before it starts, work that is known to take too many steps.
    pub(crate) fn expect_steps(&self, steps: u64) -> Result<(), Error> {
        if self.steps.saturating_add(steps) <= self.budget.steps {
            return Ok(());
        }
        Err(self.exceeded(self.budget.steps, "steps", "with_steps"))
    }

    /// Refuses to hold `bytes` in all, if the budget or the address space is smaller.
    #[inline]
    pub(crate) fn expect_memory(&self, bytes: u64) -> Result<(), Error> {
        let limit = self.budget.memory.min(isize::MAX as u64);
        if bytes <= limit {
            return Ok(());
        }
        Err(self.exceeded(limit, "bytes", "with_memory"))
    }

    #[cold]
    fn check(&mut self) -> Result<(), Error> {
        self.expect_steps(0)?;
        self.next_check = self.budget.steps.min(self.steps.saturating_add(STEPS_BETWEEN_REPORTS));
        let progress = Progress { steps: self.steps, solved: self.solved };
        if self.budget.callback.as_ref().is_some_and(|callback| callback(progress).is_break()) {
            let message = format!("{} was cancelled by the progress callback", self.task);
            return Err(Error::new(ErrorKind::Cancelled, message));
        }
        Ok(())
    }

    #[cold]
    fn exceeded(&self, limit: u64, unit: &str, method: &str) -> Error {
        let task = self.task;
        let message =
            format!("{task} needs more than {limit} {unit}; allow more with Budget::{method}");
        Error::new(ErrorKind::BudgetExceeded, message)
    }
}
