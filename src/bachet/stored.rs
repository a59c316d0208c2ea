//! The stored forms of Bachet's game and of the race.

use super::Bachet;
use super::race::Race;
use crate::arith::natural::Natural;
use crate::serialization::forms::record;
use crate::serialization::numbers::Number;

record!([N: Natural] Bachet<N>, |game| {
    max_take: Number<N> = Number(game.max_take().clone()),
} => Self::new(max_take.0));

record!([N: Natural] Race<N>, |game| {
    target: Number<N> = Number(game.target().clone()),
    max_step: Number<N> = Number(game.max_step().clone()),
} => Self::new(target.0, max_step.0));
