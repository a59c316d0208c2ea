//! The crate's one error type.

use std::fmt::{self, Write};

/// Explains why a question got no answer.
///
/// A program should match on [`kind`](Self::kind). The message is for people: it names the cause
/// and the remedy, and its wording may change. Two errors are equal if their kinds and their
/// messages are.
///
/// ```
/// use impartial::{ErrorKind, golden};
///
/// let error = golden::floor_mul_phi(&200_u8).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Overflow);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// The details are boxed, so that a `Result` is hardly larger than its value.
#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
}

/// Tells the kinds of [`Error`] apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The parameters do not describe a valid game or sequence.
    InvalidRules,
    /// A text or an argument is malformed, or past a stated limit.
    InvalidInput,
    /// The rules do not allow the move.
    IllegalMove,
    /// The answer does not fit the chosen integer type.
    Overflow,
    /// The work needs more than its [`Budget`](crate::Budget) allows. A larger budget may succeed.
    BudgetExceeded,
    /// The progress callback asked to stop.
    Cancelled,
    /// A position can be reached from itself, so play need not end. [`Solver`](crate::Solver) needs
    /// play to end, and [`LoopySolver`](crate::LoopySolver) solves such games.
    Cycle,
    /// No method in the crate can find the exact answer, however large the budget is.
    Unknown,
    /// A reader or a writer has failed.
    Io,
}

impl Error {
    /// Creates an error, for use in your own implementation of [`Grundy`](crate::Grundy).
    #[cold]
    #[must_use]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message }))
    }

    /// Returns the class of this error.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Reports that the allocator has refused a list that the budget allows.
    #[cold]
    pub(crate) fn no_memory(count: usize) -> Self {
        Self::new(
            ErrorKind::InvalidInput,
            format!("the machine has no memory for a list of {count} values"),
        )
    }

    /// Reports that `what` is too large for the integer type `N`.
    #[cold]
    pub(crate) fn overflow<N>(what: &str) -> Self {
        let name = std::any::type_name::<N>();
        let message = format!("{what} does not fit in {name}; use a wider type, such as BigUint");
        Self::new(ErrorKind::Overflow, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}: {}", self.0.kind, self.0.message)
    }
}

impl std::error::Error for Error {}

/// Quotes a user's text for a message, cut short if it is long.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN_CHARACTERS: usize = 40;
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Formats the start of a value that may be huge, for a message.
pub(crate) fn debug_excerpt(value: &impl fmt::Debug) -> String {
    struct Start(String);

    impl Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            const SHOWN_BYTES: usize = 120;
            let room = text.len().min(SHOWN_BYTES - self.0.len());
            let end = (0..=room).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
            self.0.push_str(&text[..end]);
            if end == text.len() { Ok(()) } else { Err(fmt::Error) }
        }
    }

    let mut start = Start(String::new());
    let is_cut = write!(start, "{value:?}").is_err();
    start.0 + if is_cut { "..." } else { "" }
}
