//! Games in which a position can come back, so that play may end in a draw by going on for ever.

mod components;
mod memory;
mod outcome;
mod remoteness;
mod rounds;
mod search;
mod smith;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod sums;
mod value;

pub use self::outcome::LoopyOutcome;
pub use self::solver::LoopySolver;
pub use self::value::LoopyValue;
