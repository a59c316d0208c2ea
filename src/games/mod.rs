//! The other built-in games, grouped by family.
//!
//! No game imports another. What the games of one family have in common is in its module `shared`.

#[cfg(feature = "full")]
pub(crate) mod coins;
#[cfg(feature = "full")]
pub(crate) mod graphs;
#[cfg(feature = "full")]
pub(crate) mod heap_game;
pub(crate) mod relatives;
#[cfg(feature = "full")]
pub(crate) mod take_and_break;
