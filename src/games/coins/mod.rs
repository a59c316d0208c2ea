//! Games that are played with coins on a row or on a board.

#[cfg(feature = "serde")]
mod stored;
pub(crate) mod turning;
pub(crate) mod welter;
