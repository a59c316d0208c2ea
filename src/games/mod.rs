//! The other built-in games, grouped by family.
//!
//! No game imports another. What the games of one family have in common is in its module `shared`.

pub(crate) mod coins;
pub(crate) mod graphs;
pub(crate) mod heap_game;
pub(crate) mod relatives;
pub(crate) mod take_and_break;
