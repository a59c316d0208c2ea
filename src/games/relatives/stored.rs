//! The stored forms of the relatives of Wythoff's game and of Nim.

use super::euclid::Euclid;
use super::fibonacci_nim::FibonacciNim;
use super::generalized_wythoff::GeneralizedWythoff;
use super::moores_nim::MooresNim;
use super::staircase_nim::StaircaseNim;
use crate::arith::natural::Natural;
use crate::serialization::forms::record;
use crate::serialization::numbers::Number;

record!([N: Natural] Euclid<N>, |_| {} => Ok(Self::new()));

record!([N: Natural] FibonacciNim<N>, |_| {} => Ok(Self::new()));

record!([] StaircaseNim, |_| {} => Ok(Self::new()));

record!([N: Natural] GeneralizedWythoff<N>, |game| {
    tolerance: Number<N> = Number(game.tolerance().clone()),
} => Self::new(tolerance.0));

record!([N: Natural] MooresNim<N>, |game| {
    max_heaps: Number<usize> = Number(game.max_heaps()),
} => Self::new(max_heaps.0));
