//! Limits on long work, and reports of its progress.

pub(crate) mod footprint;
pub(crate) mod ledger;
mod meter;

use std::fmt;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use self::ledger::Account;
pub(crate) use self::meter::Meter;

const DEFAULT_STEPS: u64 = 150_000_000;
const DEFAULT_MEMORY: u64 = 1 << 30;

type Callback = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// Limits the work that one call may do, and the memory that a game or a solver may keep.
///
/// Work is counted in *steps*. A step is about the work of looking at one move in a search, which
/// takes some tens of nanoseconds. Because the crate counts steps and does not measure time, a call
/// succeeds or fails in the same way on a fast machine and on a slow one.
///
/// Each call starts a new count. A call on a [`Sum`](crate::Sum) is one call, however many questions
/// it puts to its parts. Each part brings its own budget, and parts with clones of one budget share its
/// steps. The default budget is 150 million steps and 1 GiB.
///
/// All back ends count the same steps. A search charges by the size of a position, and orders parts by the
/// bytes that they hash, so its steps can differ with the width of a pointer and with the byte order.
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
#[doc(alias = "timeout", alias = "cancel", alias = "limit")]
#[derive(Clone)]
pub struct Budget {
    steps: u64,
    memory: u64,
    callback: Option<Arc<Callback>>,
    account: Account,
}

/// Tells a [`Budget`]'s progress callback how far a call has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The steps that this call has spent.
    pub steps: u64,
    /// How many positions, heaps or rows are solved.
    pub solved: u64,
}

impl Budget {
    /// Creates a budget with no limit on steps or memory.
    ///
    /// A hopeless call then runs until a progress callback cancels it, or the machine's memory ends.
    #[must_use]
    pub fn unlimited() -> Self {
        Self::default().with_steps(u64::MAX).with_memory(u64::MAX)
    }

    /// Sets the most steps that one call may take.
    #[must_use]
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps, account: Account::new(), ..self }
    }

    /// Sets the most memory, in bytes, that tables and searches may hold. The peak of a call stays within
    /// that plus a tenth and 8 MiB, besides its input and its answer.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Calls `callback` after every few milliseconds of work. If the callback returns `Break`, the
    /// call ends with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    ///
    /// No lock is held while the callback runs, so it may ask the game or the solver that is calling
    /// it. The calls that a callback makes report no progress of their own.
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

    /// Returns a budget that passes the limits of neither, and that either callback can cancel.
    pub(crate) fn within(self, other: Self) -> Self {
        let callback = match (self.callback, other.callback) {
            (Some(first), Some(second)) if !Arc::ptr_eq(&first, &second) => {
                Some(Arc::new(move |progress| {
                    first(progress)?;
                    second(progress)
                }) as Arc<Callback>)
            }
            (first, second) => first.or(second),
        };
        let (steps, memory) = (self.steps.min(other.steps), self.memory.min(other.memory));
        Self { steps, memory, callback, account: Account::new() }
    }

    /// Starts counting one call. `task` is the subject of any error message.
    #[inline]
    pub(crate) fn meter(&self, task: &'static str) -> Meter<'_> {
        Meter::new(self, task)
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            steps: DEFAULT_STEPS,
            memory: DEFAULT_MEMORY,
            callback: None,
            account: Account::new(),
        }
    }
}

// A budget never changes, and every cache is consistent while the callback runs.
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
