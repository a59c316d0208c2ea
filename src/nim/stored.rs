//! The stored form of Nim.

use super::Nim;
use crate::arith::natural::Natural;
use crate::serialization::forms::record;
use crate::serialization::numbers::Number;

record!([N: Natural] Nim<N>, |game| {
    max_take: Option<Number<N>> = game.max_take().cloned().map(Number),
} => max_take.map_or(Ok(Self::new()), |limit| Self::new().with_max_take(limit.0)));
