//! Moves that `ImpartialGame::moves` cannot write down, and how a caller learns of them.
//!
//! That method cannot return an error, so it panics, unless a caller on the same thread is ready to catch
//! the cause. Then the list ends, and the cause reaches that caller through sums, pointers and a user's own
//! wrappers alike. Unwinding would carry it too, but not in a program that aborts on a panic.

use std::cell::Cell;

use crate::budget::ledger::no_room;
use crate::error::{Error, ErrorKind, Limit};

/// The most parts or coins that a listed move may have. `ImpartialGame::moves` states this limit.
pub(crate) const MOST_LISTED_PARTS: u64 = 1 << 24;

/// The deepest recursion through `AnyPosition`s. It fits in the stack of a spawned thread, even without
/// optimisation.
pub(crate) const MOST_LEVELS: u32 = 256;

/// Why a list of moves cannot go on.
#[derive(Clone, Copy)]
pub(crate) enum Unwritable {
    TooLarge,
    /// A user's rule has named coins that it may not name.
    FaultyTurn,
    /// An `AnyPosition` is past its limits.
    TooDeep,
    /// The open search cannot afford the next move.
    PastBudget(Limit),
}

/// The state of the innermost call of [`catching`] on a thread.
#[derive(Clone, Copy)]
enum Catcher {
    Absent,
    Ready,
    Caught(Unwritable),
}

thread_local! {
    static CATCHER: Cell<Catcher> = const { Cell::new(Catcher::Absent) };
}

impl Unwritable {
    /// Hands the cause to the caller that is catching, or panics if there is none. The list of moves must
    /// end at the `None` that this returns.
    #[cold]
    pub(crate) fn refuse<P>(self) -> Option<P> {
        match CATCHER.get() {
            Catcher::Absent => panic!("{}; `try_moves` returns this as an error", self.error()),
            Catcher::Ready => CATCHER.set(Catcher::Caught(self)),
            Catcher::Caught(_) => {}
        }
        None
    }

    #[cold]
    pub(crate) fn error(self) -> Error {
        match self {
            Self::TooLarge => Error::past_fixed_limit(
                ErrorKind::Unknown,
                format!(
                    "the moves of a position cannot all be written down, because a \
                     listed move may have at most {MOST_LISTED_PARTS} parts or coins"
                ),
            ),
            Self::TooDeep => Error::past_fixed_limit(
                ErrorKind::Unknown,
                format!(
                    "this position holds more than {MOST_LISTED_PARTS} others, or holds them more than \
                     {MOST_LEVELS} deep; only Sum<AnyGame, AnyGame> and ListSum<AnyGame> nest to any depth"
                ),
            ),
            Self::PastBudget(limit) => no_room(limit),
            Self::FaultyTurn => Error::new(
                ErrorKind::Cycle,
                "the rule names a coin twice in one move, or a coin that is not lower, so play need not end",
            ),
        }
    }
}

/// Runs `listing`, and drops its result for an error if it has met a move that cannot be written down.
#[inline]
pub(crate) fn catching<T>(listing: impl FnOnce() -> T) -> Result<T, Error> {
    let _outer = Restore(CATCHER.replace(Catcher::Ready));
    let result = listing();
    match CATCHER.get() {
        Catcher::Caught(cause) => Err(cause.error()),
        Catcher::Absent | Catcher::Ready => Ok(result),
    }
}

/// Whether a refusal would reach a caller as an error.
pub(crate) fn is_catching() -> bool {
    !matches!(CATCHER.get(), Catcher::Absent)
}

/// Puts the outer state back, also after a panic in a user's code. Otherwise later lists would end in silence.
struct Restore(Catcher);

impl Drop for Restore {
    #[inline]
    fn drop(&mut self) {
        CATCHER.set(self.0);
    }
}
