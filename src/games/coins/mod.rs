//! Games that are played with coins on a row or on a board.

pub(crate) mod turning;
pub(crate) mod welter;
