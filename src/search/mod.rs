//! Search over any game, without recursion and within a budget.

mod best_play;
mod bounds;
mod call;
mod checking;
mod exhaustive;
mod memo;
mod pruning;
mod questions;
mod solver;
mod stack;
mod strategy;

pub use self::checking::Counterexample;
pub use self::solver::Solver;
pub use self::strategy::Strategy;
