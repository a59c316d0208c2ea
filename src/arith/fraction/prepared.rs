//! A long fraction that is transformed once, for the top halves of many products.

use num_bigint::BigUint;

use super::Estimate;
use crate::arith::lanes::{Backend, Native};
use crate::arith::limbs;
use crate::arith::product::Factor;
use crate::arith::transform::staircase::Staircase;

pub(crate) enum Prepared {
    Staircase(Staircase<Native>),
    /// The limbs of θ as an integer, and their number.
    Factor(Factor, usize),
}

impl Prepared {
    /// Takes the limbs of θ after its point, at least two, and prepares for an n of up to `bits` bits.
    pub(crate) fn new(theta: &[u64], bits: u64) -> Self {
        let backend = Backend::detect();
        let lanes = backend.native().filter(|_| theta.len() >= backend.thresholds().staircase);
        match lanes.and_then(|lanes| Staircase::new(lanes, theta)) {
            Some(staircase) => Self::Staircase(staircase),
            None => Self::Factor(Factor::new(limbs::to_big(theta), bits), theta.len()),
        }
    }

    /// Estimates nθ, for an n that has no more limbs than θ.
    pub(crate) fn times(&self, n: &BigUint) -> Estimate {
        match self {
            Self::Staircase(staircase) => staircase.times(n, Estimate::from_limbs),
            Self::Factor(factor, point) => {
                Estimate::from_columns(&factor.high_columns(n, point - 2))
            }
        }
    }
}
