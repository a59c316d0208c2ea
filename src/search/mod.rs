//! Search over any game, without recursion and within a budget.

mod best_play;
mod bounds;
mod call;
mod checking;
mod exhaustive;
mod fallback;
mod graph;
mod known_values;
pub(crate) mod listing;
mod memo;
mod multisets;
mod pruning;
mod questions;
mod recall;
mod solver;
mod stack;
#[cfg(feature = "serde")]
mod stored;
mod strategy;
mod whole;

pub use self::checking::Counterexample;
pub(crate) use self::fallback::{Fallback, Reach, Searched};
pub(crate) use self::graph::{Edges, Graph, Numbering};
pub(crate) use self::multisets::{Multisets, exact_parts};
pub use self::solver::Solver;
pub use self::strategy::Strategy;
