//! The stored form of a solver, which holds its game and its strategy, but none of its values.

use super::solver::Solver;
use super::strategy::Strategy;
use crate::serialization::forms::{record, variants};
use crate::theory::traits::ImpartialGame;

variants!(Strategy { Mex, Pruning });

record!([G: ImpartialGame] Solver<G> storing [G], |solver| {
    game: G = solver.game(),
    strategy: Strategy = solver.strategy(),
} => Ok(Self::new(game).with_strategy(strategy)));
