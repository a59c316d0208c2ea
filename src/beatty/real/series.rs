//! e, π and logarithms, as sums of series by binary splitting.
//!
//! Each function returns its number times 2^`bits`, to within 2.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::ball::{Ball, refine};
use crate::arith::division::{divide, floor_divide};
use crate::arith::product::{multiply, multiply_signed, square};
use crate::arith::root::scaled_root;

/// Some terms of a series, in which term k is a(k) times the ratios p(j)/q(j) for all j up to k.
struct Terms {
    /// The product of their p, and that of their q.
    above: BigInt,
    below: BigInt,
    /// Their sum times `below`.
    sum: BigInt,
}

/// `term` gives p, q and a.
fn sum_of(terms: std::ops::Range<u64>, is_last: bool, term: &impl Fn(u64) -> [BigInt; 3]) -> Terms {
    if terms.end - terms.start == 1 {
        let [above, below, weight] = term(terms.start);
        return Terms { sum: weight * &above, above, below };
    }
    let middle = terms.start.midpoint(terms.end);
    let (first, second) =
        (sum_of(terms.start..middle, false, term), sum_of(middle..terms.end, is_last, term));
    Terms {
        // No later term needs the ratios of the last ones.
        above: if is_last { BigInt::ZERO } else { multiply_signed(&first.above, &second.above) },
        below: multiply_signed(&first.below, &second.below),
        sum: multiply_signed(&first.sum, &second.below)
            + multiply_signed(&first.above, &second.sum),
    }
}

/// Returns a ratio times 2^`bits`, to within 1.25. The ratio is below 16, so only the top bits of the two
/// numbers matter.
fn fixed_ratio(above: &BigInt, below: &BigInt, bits: u64) -> BigInt {
    let dropped = below.bits().saturating_sub(bits + 8);
    floor_divide(&(above >> dropped << bits), &(below >> dropped))
}

/// The terms of the sum of 1/k! after the n-th add up to less than 1/n!.
pub(super) fn e(bits: u64) -> BigInt {
    let (mut last, mut factorial_bits) = (1_u64, 0);
    while factorial_bits < bits + 2 {
        last += 1;
        factorial_bits += u64::from(last.ilog2());
    }
    let Terms { below, sum, .. } = sum_of(0..last + 1, true, &|k| [1, k.max(1), 1].map(Into::into));
    fixed_ratio(&sum, &below, bits)
}

/// Uses the series of the Chudnovsky brothers. Its terms alternate, and each ratio is below 2^-47 in size, so
/// the terms that are left out change the sum by less than 2^-(`point` + 8) of itself.
pub(super) fn pi(bits: u64) -> BigInt {
    let term = |k: u64| {
        let weight = BigInt::from(k) * 545_140_134 + 13_591_409;
        match k {
            0 => [BigInt::ONE, BigInt::ONE, weight],
            _ => [
                BigInt::from(6 * k - 5) * (2 * k - 1) * (6 * k - 1) * -1,
                BigInt::from(k).pow(3) * 10_939_058_860_032_000_u64,
                weight,
            ],
        }
    };
    refine(bits, |point| {
        let Terms { below, sum, .. } = sum_of(0..point / 47 + 3, true, &term);
        let ratio = Ball::around(fixed_ratio(&(below * 426_880), &sum, point), point);
        Some(ratio.times(&Ball::around(scaled_root(&10_005_u16.into(), point).into(), point)))
    })
}

/// Returns the logarithm of `above`/`below`, which is from 1 to 2.
///
/// It is 2(z + z³/3 + z⁵/5 + ...) for z = (`above` - `below`)/(`above` + `below`) ≤ 1/3. The terms that are left
/// out add up to less than twice the first of them.
fn log_of_ratio(above: &BigUint, below: &BigUint, point: u64) -> Ball {
    let (difference, total) = (above - below, above + below);
    if difference.is_zero() {
        return Ball::exact(BigInt::ZERO, point);
    }
    let [small, large] = [&difference, &total].map(square);
    let bits_in_a_term = divide(&large, &small).0.bits() - 1;
    let term = |k: u64| match k {
        0 => [&difference * 2_u8, total.clone(), BigUint::ONE].map(Into::into),
        _ => [&small * (2 * k - 1), &large * (2 * k + 1), BigUint::ONE].map(Into::into),
    };
    let Terms { below, sum, .. } = sum_of(0..point / bits_in_a_term + 2, true, &term);
    Ball::around(fixed_ratio(&sum, &below, point), point)
}

/// Returns the natural logarithm of a positive integer.
///
/// A series on a long number would have long terms. So factors of more and more bits are divided out, each
/// of which is so near 1 that its series is short.
fn natural_log(number: &BigUint, log_of_two: &Ball) -> Ball {
    let (twos, point) = (number.bits() - 1, log_of_two.point);
    let (mut above, mut below) = (number.clone(), BigUint::ONE << twos);
    let (mut sum, mut length) = (log_of_two.affine(&twos.into(), &BigInt::ZERO), 16);
    // The rest is below 1 + 2^-(length/2), and its logarithm below one unit when the loop ends.
    while above != below && length <= 2 * point.max(8) {
        let (factor, unit) = (divide(&(&above << length), &below).0, BigUint::ONE << length);
        let zeros = factor.trailing_zeros().unwrap_or(0);
        sum = sum.plus(&log_of_ratio(&(&factor >> zeros), &(unit >> zeros), point));
        (above, below, length) = (above << length, multiply(&below, &factor), 2 * length);
    }
    sum.plus(&Ball::around(BigInt::ZERO, point))
}

/// The base is at least 2, and the number at least 1.
pub(super) fn log(number: &BigUint, base: &BigUint, bits: u64) -> BigInt {
    refine(bits, |point| {
        let log_of_two = log_of_ratio(&2_u8.into(), &BigUint::ONE, point);
        natural_log(number, &log_of_two).over(&natural_log(base, &log_of_two))
    })
}

/// Returns the logarithm as a fraction, if it is one. Euclid's algorithm on the exponents then ends at 1.
pub(super) fn rational_log(number: &BigUint, base: &BigUint) -> Option<[u64; 2]> {
    let (count, rest) = divide_out(number.clone(), base);
    if rest == BigUint::ONE {
        return Some([count, 1]);
    }
    // Two powers of one integer divide each other, one way or the other.
    (rest < *base && divide(base, &rest).1.is_zero()).then_some(())?;
    rational_log(base, &rest).map(|[above, below]| [count * above + below, above])
}

/// Returns how often `factor` divides `number`, and what is left.
fn divide_out(number: BigUint, factor: &BigUint) -> (u64, BigUint) {
    let exact_quotient =
        |number: &BigUint| Some(divide(number, factor)).filter(|parts| parts.1.is_zero());
    let Some((quotient, _)) = exact_quotient(&number) else { return (0, number) };
    let (pairs, rest) = divide_out(quotient, &square(factor));
    exact_quotient(&rest).map_or((2 * pairs + 1, rest), |(last, _)| (2 * pairs + 2, last))
}
