//! Division of big integers by Newton's reciprocal, at the cost of a few products.

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;

use super::fraction::Prepared;
use super::limbs::{self, LIMB_BITS, power_of_two};
use super::product::{Factor, multiply, multiply_signed};

/// The bits of divisor and of quotient from which a reciprocal beats num-bigint's division.
const NEWTON_BITS: u64 = 400 * LIMB_BITS;
/// The precision up to which the reciprocal itself comes from num-bigint's division.
const SEED_BITS: u64 = 64 * LIMB_BITS;
/// Extra precision that makes the error of each truncation negligible.
const GUARD_BITS: u64 = 32;

/// Returns the quotient and the remainder. The divisor is not 0.
pub(crate) fn divide(dividend: &BigUint, divisor: &BigUint) -> (BigUint, BigUint) {
    let quotient_bits = (dividend.bits() + 1).saturating_sub(divisor.bits());
    if quotient_bits.min(divisor.bits()) < NEWTON_BITS {
        return dividend.div_rem(divisor);
    }
    Divisor::new(divisor.clone(), quotient_bits).divide(dividend)
}

/// Returns the quotient rounded towards minus infinity. The divisor is not 0.
pub(crate) fn floor_divide(dividend: &BigInt, divisor: &BigInt) -> BigInt {
    let (quotient, remainder) = divide(dividend.magnitude(), divisor.magnitude());
    match dividend.sign() * divisor.sign() {
        Sign::Minus => -BigInt::from(quotient + u8::from(remainder != BigUint::ZERO)),
        _ => quotient.into(),
    }
}

/// Returns 2^(b + `precision`)/`divisor` to within 2, where the divisor has b bits.
fn reciprocal(divisor: &BigUint, precision: u64) -> BigUint {
    let top = divisor >> divisor.bits().saturating_sub(precision + GUARD_BITS);
    if precision <= SEED_BITS {
        return power_of_two(top.bits() + precision) / top;
    }
    // y' = y + y(1 - dy) squares the relative error of y.
    let half = precision / 2 + GUARD_BITS;
    let rough = reciprocal(&top, half);
    let scale = top.bits() + half;
    let residual = BigInt::from(power_of_two(scale)) - BigInt::from(multiply(&top, &rough));
    let dropped = scale.saturating_sub(precision + GUARD_BITS);
    let rough = BigInt::from(rough);
    let correction =
        multiply_signed(&rough, &(residual >> dropped)) >> (scale - dropped + half - precision);
    ((rough << (precision - half)) + correction).into_parts().1
}

/// The reciprocal of a divisor, which gives quotients nearly right at one product each.
pub(crate) struct Reciprocal {
    /// 2^`ignored_bits` over the divisor.
    fraction: Prepared,
    /// Low bits of a dividend that cannot move the quotient by more than a tiny fraction.
    ignored_bits: u64,
}

impl Reciprocal {
    /// Prepares for quotients below 2^`quotient_bits`.
    pub(crate) fn new(divisor: &BigUint, quotient_bits: u64) -> Self {
        let kept_bits = divisor.bits().min(GUARD_BITS);
        let point = (quotient_bits + 2 * GUARD_BITS).div_ceil(LIMB_BITS) + 1;
        // Taking off more than the error keeps the fraction below 1, also for the divisor 1.
        let fraction = limbs::of(&(reciprocal(divisor, point * LIMB_BITS - kept_bits) - 3_u8));
        Self {
            fraction: Prepared::new(&fraction, quotient_bits + kept_bits),
            ignored_bits: divisor.bits() - kept_bits,
        }
    }

    /// Returns the quotient, or up to 2 less. The quotient has no more bits than were prepared for.
    pub(crate) fn low_quotient(&self, dividend: &BigUint) -> BigUint {
        // The estimate is within a small fraction of the true ratio, so its floor is within 1.
        let estimate = self.fraction.times(&(dividend >> self.ignored_bits)).whole;
        if estimate == BigUint::ZERO { estimate } else { estimate - 1_u8 }
    }
}

/// A divisor prepared for many divisions, at two products each (Barrett's method).
pub(crate) struct Divisor {
    factor: Factor,
    reciprocal: Reciprocal,
}

impl Divisor {
    /// Prepares for quotients below 2^`quotient_bits`.
    pub(crate) fn new(divisor: BigUint, quotient_bits: u64) -> Self {
        let reciprocal = Reciprocal::new(&divisor, quotient_bits);
        Self { factor: Factor::new(divisor, quotient_bits), reciprocal }
    }

    pub(crate) fn divide(&self, dividend: &BigUint) -> (BigUint, BigUint) {
        let mut quotient = self.reciprocal.low_quotient(dividend);
        // The remainder is below three times the divisor, so its low limbs are all of it.
        let length = limbs::count(self.factor.value()) + 1;
        let mut low: Vec<u64> = dividend.iter_u64_digits().take(length).collect();
        low.resize(length, 0);
        limbs::subtract_from(&mut low, &self.factor.low_columns(&quotient, length));
        let mut remainder = limbs::to_big(&low);
        while remainder >= *self.factor.value() {
            remainder -= self.factor.value();
            quotient += 1_u8;
        }
        (quotient, remainder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::samples::{all_ones, random};

    fn divisors(length: usize) -> [BigUint; 4] {
        let bits = length as u64 * LIMB_BITS;
        [
            random(length, 1),
            random(length, 2) >> 37 | BigUint::ONE,
            all_ones(length),
            power_of_two(bits - 64),
        ]
    }

    #[test]
    fn the_reciprocal_is_within_two() {
        for divisor in [1, 3, 70, 500].into_iter().flat_map(divisors) {
            for precision in [10, SEED_BITS, SEED_BITS + 1, 9001, 50_000] {
                let exact = power_of_two(divisor.bits() + precision) / &divisor;
                let error = BigInt::from(reciprocal(&divisor, precision)) - BigInt::from(exact);
                assert!(*error.magnitude() <= 2_u8.into(), "precision {precision}");
            }
        }
    }

    #[test]
    fn division_recovers_quotient_and_remainder() {
        for divisor in [1, 60, 399, 402, 1500].into_iter().flat_map(divisors) {
            for quotient in
                [0, 1, 120, 401, 2000].into_iter().flat_map(|n| [random(n, 3), all_ones(n)])
            {
                let prepared = Divisor::new(divisor.clone(), quotient.bits());
                for remainder in [BigUint::ZERO, &divisor / 3_u8, &divisor - 1_u8] {
                    let dividend = &quotient * &divisor + &remainder;
                    let expected = (quotient.clone(), remainder);
                    assert!(divide(&dividend, &divisor) == expected);
                    assert!(prepared.divide(&dividend) == expected);
                }
            }
        }
    }
}
