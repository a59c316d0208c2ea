//! The close relatives of Wythoff's game, Bachet's game and Nim.

pub(crate) mod euclid;
pub(crate) mod fibonacci_nim;
pub(crate) mod generalized_wythoff;
pub(crate) mod moores_nim;
pub(crate) mod shared;
pub(crate) mod staircase_nim;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "full")]
pub(crate) mod vector_game;
