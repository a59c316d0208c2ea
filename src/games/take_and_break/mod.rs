//! Games in which a move takes tokens from one heap, and may break the rest into several heaps.

pub(crate) mod all_but;
pub(crate) mod general;
pub(crate) mod grundys_game;
pub(crate) mod heap_rule;
pub(crate) mod octal;
pub(crate) mod shared;
#[cfg(feature = "serde")]
mod stored;
pub(crate) mod subtraction;
