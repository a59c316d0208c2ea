//! What all impartial games share: the traits, outcomes, nimbers and sums.

pub(crate) mod budgeted;
#[cfg(feature = "full")]
pub(crate) mod code_cursor;
#[cfg(feature = "full")]
pub mod counting;
pub(crate) mod formulas;
pub(crate) mod forwarding;
pub(crate) mod from_fn;
pub(crate) mod lists;
pub(crate) mod misere;
pub(crate) mod named_move;
pub(crate) mod nim_field;
pub(crate) mod nimber;
pub(crate) mod outcome;
#[cfg(feature = "serde")]
mod stored;
pub(crate) mod sums;
pub(crate) mod tame;
pub(crate) mod traits;
pub(crate) mod unwritable;
pub(crate) mod value_set;
