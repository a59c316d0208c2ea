//! Arithmetic modulo a prime p < 2^30 in each lane.
//!
//! Reduction is lazy: each function states the range that it needs and the range that it gives.

use super::primes;
use super::twiddles::Twiddle;
use crate::arith::lanes::Lanes;

/// A [`Twiddle`] in every lane.
#[derive(Clone, Copy)]
pub(super) struct Multiplier<L: Lanes> {
    value: L::Vector,
    quotient: L::Vector,
}

/// The prime p, in every lane.
#[derive(Clone, Copy)]
pub(super) struct Field<L: Lanes> {
    pub(super) lanes: L,
    prime: L::Vector,
    twice: L::Vector,
    /// -1/p modulo 2^32.
    negated_inverse: L::Vector,
}

impl<L: Lanes> Field<L> {
    #[inline(always)]
    pub(super) fn new(lanes: L, prime: u32) -> Self {
        let negated_inverse = lanes.splat(primes::word_inverse(prime).wrapping_neg());
        Self { lanes, prime: lanes.splat(prime), twice: lanes.splat(2 * prime), negated_inverse }
    }

    #[inline(always)]
    pub(super) fn multiplier(self, twiddle: Twiddle) -> Multiplier<L> {
        Multiplier {
            value: self.lanes.splat(twiddle.value),
            quotient: self.lanes.splat(twiddle.quotient),
        }
    }

    /// From below 4p to below 2p.
    #[inline(always)]
    pub(super) fn below_twice(self, value: L::Vector) -> L::Vector {
        self.lanes.shrink(value, self.twice)
    }

    /// From below 2p to below p.
    #[inline(always)]
    pub(super) fn below_prime(self, value: L::Vector) -> L::Vector {
        self.lanes.shrink(value, self.prime)
    }

    /// From below 4p to below p.
    #[inline(always)]
    pub(super) fn normalize(self, value: L::Vector) -> L::Vector {
        self.below_prime(self.below_twice(value))
    }

    /// From at most p to at most p.
    #[inline(always)]
    pub(super) fn negate(self, value: L::Vector) -> L::Vector {
        self.lanes.subtract(self.prime, value)
    }

    /// From two values below 2p to one below 2p.
    #[inline(always)]
    pub(super) fn sum(self, left: L::Vector, right: L::Vector) -> L::Vector {
        self.below_twice(self.lanes.add(left, right))
    }

    /// From two values below 2p to one below 4p.
    #[inline(always)]
    pub(super) fn difference(self, left: L::Vector, right: L::Vector) -> L::Vector {
        self.lanes.subtract(self.lanes.add(left, self.twice), right)
    }

    /// From any value to below 2p, by Shoup's method.
    #[inline(always)]
    pub(super) fn multiply(self, value: L::Vector, by: Multiplier<L>) -> L::Vector {
        let lanes = self.lanes;
        let quotient = lanes.high_halves(lanes.multiply_wide(value, by.quotient));
        lanes.subtract(lanes.multiply(value, by.value), lanes.multiply(quotient, self.prime))
    }

    /// Divides by 2^32 (Montgomery's reduction), from below 2p·2^32 to below 2p.
    #[inline(always)]
    pub(super) fn reduce(self, value: L::Wide) -> L::Vector {
        let lanes = self.lanes;
        self.below_twice(lanes.high_halves(lanes.add_wide(value, self.cancelling_multiple(value))))
    }

    /// Divides limbs by 2^32, from any values to below 4p.
    #[inline(always)]
    pub(super) fn load(self, limbs: L::Words) -> L::Vector {
        let (lanes, value) = (self.lanes, self.lanes.wide_from(limbs));
        // 2^32 < 5p, so one subtraction of 2p leaves less than 3p.
        let high = lanes.high_halves(value);
        let high = lanes.add(lanes.minimum(high, lanes.subtract(high, self.twice)), self.prime);
        let inverse = lanes.subtract(lanes.splat(0), self.negated_inverse);
        let equal_low_halves =
            lanes.multiply_low_halves(lanes.multiply_low_halves(value, inverse), self.prime);
        lanes.subtract(high, lanes.high_halves(equal_low_halves))
    }

    /// Returns the multiple of p, below p·2^32, that clears the low halves of `value`.
    #[inline(always)]
    fn cancelling_multiple(self, value: L::Wide) -> L::Wide {
        let lanes = self.lanes;
        lanes
            .multiply_low_halves(lanes.multiply_low_halves(value, self.negated_inverse), self.prime)
    }
}
