//! Floors of the multiples of a quadratic irrational, from a cached fixed-point constant.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};

use super::QuadraticIrrational;
use crate::arith::division::floor_divide;
use crate::arith::fraction::{Estimate, Expansion, Fraction};
use crate::arith::limbs::{self, LIMB_BITS, power_of_two};
use crate::arith::root::scaled_root;

/// Enough for indices of 190 digits, so that those take no lock and no second root.
const BUILT_IN_LIMBS: usize = 11;

/// A positive irrational, as its floor and the cached digits of the rest.
pub(crate) struct Multiples {
    whole: BigUint,
    fraction: Fraction<QuadraticDigits>,
}

struct QuadraticDigits {
    /// Between 0 and 1.
    value: QuadraticIrrational,
    built_in: Vec<u64>,
}

impl Expansion for QuadraticDigits {
    fn built_in(&self) -> &[u64] {
        &self.built_in
    }

    fn extend(&self, _: &[u64], count: usize) -> Vec<u64> {
        let QuadraticIrrational { whole, radical, divisor, .. } = &self.value;
        let point = count as u64 * LIMB_BITS;
        let scaled = (whole << point)
            + BigInt::from_biguint(radical.sign(), scaled_root(radical.magnitude(), point));
        let scaled = if *divisor == BigInt::ONE { scaled } else { floor_divide(&scaled, divisor) };
        // Rounding may have left the range, and going back into it only lessens the error.
        let scaled = BigUint::try_from(scaled).unwrap_or_default();
        let mut limbs =
            limbs::of(&if scaled.bits() > point { power_of_two(point) - 1_u8 } else { scaled });
        limbs.resize(count, 0);
        limbs
    }
}

impl Multiples {
    pub(crate) fn new(slope: &QuadraticIrrational) -> Self {
        let whole = slope.floor();
        let mut digits =
            QuadraticDigits { value: slope.affine(&BigInt::ONE, &-&whole), built_in: Vec::new() };
        digits.built_in = digits.extend(&[], BUILT_IN_LIMBS);
        Self { whole: whole.into_parts().1, fraction: Fraction::new(digits) }
    }

    /// The floor of the slope.
    pub(crate) fn whole(&self) -> &BigUint {
        &self.whole
    }

    /// The first 64 bits after the slope's point.
    pub(crate) fn top_limb(&self) -> u64 {
        self.fraction.expansion.built_in[BUILT_IN_LIMBS - 1]
    }

    pub(crate) fn floor(&self, n: &BigUint) -> BigUint {
        match u8::try_from(&self.whole) {
            Ok(whole @ ..=1) => self.fraction.floor(n, whole, |candidate| {
                self.reaches(n, BigInt::from(candidate.clone()) - BigInt::from(n * whole))
            }),
            _ => self.settled(n).whole,
        }
    }

    /// Returns the exact floor of `n` times the slope, with an estimate of the rest.
    pub(crate) fn settled(&self, n: &BigUint) -> Estimate {
        let reaches = |candidate: &BigUint| self.reaches(n, candidate.clone().into());
        self.fraction.times(n).settle(reaches).plus_multiple(n, &self.whole)
    }

    /// Whether `n` times the slope's fractional part is at least `candidate`, by exact arithmetic.
    fn reaches(&self, n: &BigUint, candidate: BigInt) -> bool {
        let value = &self.fraction.expansion.value;
        !candidate.is_positive()
            || (!n.is_zero() && value.affine(&n.clone().into(), &-candidate).is_positive())
    }
}
