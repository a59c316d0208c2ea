//! Tests of the public API. They share one binary, which links once.

mod beatty;
mod budgets;
mod classic_problems;
mod common_traits;
mod decimal;
mod golden;
mod graphs;
mod heap_games;
mod laws;
mod layers;
mod misere;
mod naive;
mod relatives;
mod samples;
mod solver;
mod solver_limits;
mod sums;
mod take_away;
mod theory;
mod threads;
mod variants;
mod wythoff;
mod wythoff_grundy;
mod zeckendorf;
