//! π, exponentials and logarithms, as sums of series by binary splitting.
//!
//! A function that returns an integer gives its number times 2^`bits`, to within 2.

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::Zero;

use super::ball::{Ball, product, refine};
use crate::arith::division::{divide, floor_divide};
use crate::arith::limbs::low_bits;
use crate::arith::product::{multiply, multiply_signed, square};
use crate::arith::root::scaled_root;

/// The logarithm of a fraction whose parts are this short is one series.
pub(super) const SHORT_BITS: u64 = 16;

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
        below: product(&first.below, &second.below),
        sum: product(&first.sum, &second.below) + multiply_signed(&first.above, &second.sum),
    }
}

/// Returns a ratio times 2^`bits`, to within 1.25. The ratio is below 16, so only the top bits of the two
/// numbers matter.
fn fixed_ratio(above: &BigInt, below: &BigInt, bits: u64) -> BigInt {
    let dropped = below.bits().saturating_sub(bits + 8);
    floor_divide(&(above >> dropped << bits), &(below >> dropped))
}

/// Returns e^y for y = `above`/2^`length`, where 0 < |y| ≤ 1. The terms of the sum of y^k/k! after the n-th add up
/// to less than the n-th in size.
pub(super) fn exp_of_ratio(above: &BigInt, length: u64, bits: u64) -> BigInt {
    let zeros_of_ratio = length - (above.magnitude() - 1_u8).bits();
    let (mut last, mut zeros_of_term) = (0_u64, 0);
    while zeros_of_term < bits + 2 {
        last += 1;
        zeros_of_term += zeros_of_ratio + u64::from(last.ilog2());
    }
    let term = |k: u64| match k {
        0 => [BigInt::ONE; 3],
        _ => [above.clone(), BigInt::from(k) << length, BigInt::ONE],
    };
    let Terms { below, sum, .. } = sum_of(0..last + 1, true, &term);
    fixed_ratio(&sum, &below, bits)
}

/// Returns the exponential, or `None` if the ball is wide or the result is above 2^point.
///
/// The center is halved until it is below 1, and cut into pieces of more and more bits. A long piece is so small
/// that its series is short.
pub(super) fn exp(x: &Ball) -> Option<Ball> {
    let (size, point) = (x.center.magnitude(), x.point);
    if x.radius.bits() >= point {
        return None;
    }
    if size >> point > point.into() {
        return (x.center.sign() == Sign::Minus).then(|| Ball::around(BigInt::ZERO, point));
    }
    let halvings = size.bits().saturating_sub(point);
    // For r ≤ 1, moving y by r multiplies e^y by a number within 2r of 1.
    let radius = ((&x.radius >> halvings) + 2_u8) * 2_u8;
    let mut result = Ball { center: BigInt::ONE << point, radius, point };
    let (mut rest, mut length) = (size >> halvings, 4);
    while !rest.is_zero() {
        length = point.min(2 * length);
        let piece = BigInt::from_biguint(x.center.sign(), &rest >> (point - length));
        rest = low_bits(&rest, point - length);
        if let Some(zeros) = piece.trailing_zeros() {
            let factor = exp_of_ratio(&(piece >> zeros), length - zeros, point);
            result = result.times(&Ball::around(factor, point));
        }
    }
    Some((0..halvings).fold(result, |power, _| power.times(&power)))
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

fn log_of_two(point: u64) -> Ball {
    log_of_ratio(&2_u8.into(), &BigUint::ONE, point)
}

/// Returns the natural logarithm of a positive fraction.
///
/// A series on long numbers would have long terms. So factors of more and more bits are divided out, each
/// of which is so near 1 that its series is short.
fn natural_log([above, below]: [&BigUint; 2], log_of_two: &Ball) -> Ball {
    let (point, longer) = (log_of_two.point, above.bits().max(below.bits()));
    let mut twos = BigInt::from(above.bits()) - below.bits();
    let [mut above, mut below] = [above, below].map(|part| part << (longer - part.bits()));
    if above < below {
        (above, twos) = (above << 1, twos - 1);
    }
    let (mut sum, mut length) = (log_of_two.affine(&twos, &BigInt::ZERO), 4);
    if longer <= SHORT_BITS {
        return sum.plus(&log_of_ratio(&above, &below, point));
    }
    // The rest is below 1 + 2^-(length/2), and its logarithm below one unit when the loop ends.
    while above != below && length <= 2 * point.max(8) {
        let (factor, unit) = (divide(&(&above << length), &below).0, BigUint::ONE << length);
        let zeros = factor.trailing_zeros().unwrap_or(0);
        sum = sum.plus(&log_of_ratio(&(&factor >> zeros), &(unit >> zeros), point));
        (above, below, length) = (above << length, multiply(&below, &factor), 2 * length);
    }
    sum.plus(&Ball::around(BigInt::ZERO, point))
}

/// Returns the natural logarithm of a positive fraction.
pub(super) fn ln_of_fraction(parts: [&BigUint; 2], point: u64) -> Ball {
    natural_log(parts, &log_of_two(point))
}

/// Returns the natural logarithm, or `None` unless all the numbers are positive.
pub(super) fn ln(x: &Ball) -> Option<Ball> {
    x.sign().filter(|&sign| sign == Sign::Plus)?;
    let size = x.center.magnitude();
    let mut result = ln_of_fraction([size, &(BigUint::ONE << x.point)], x.point);
    // Moving a by r moves ln a by at most r/(a - r).
    result.radius += (&x.radius << x.point >> ((size - &x.radius).bits() - 1)) + 1_u8;
    Some(result)
}

/// The base is at least 2, and the number at least 1.
pub(super) fn log(number: &BigUint, base: &BigUint, bits: u64) -> BigInt {
    refine(bits, |point| {
        let log_of_two = log_of_two(point);
        let [above, below] = [number, base].map(|x| natural_log([x, &BigUint::ONE], &log_of_two));
        above.over(&below)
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Guard bits would hide a radius that is too small from any test of digits. The functions rise, so the images of
    /// the two ends are the furthest from the center.
    #[test]
    fn the_image_of_a_ball_holds_the_images_of_its_ends() {
        const MORE_BITS: u64 = 300;
        let (mut generator, mut checked) = (fastrand::Rng::with_seed(1), 0);
        for function in [exp, ln, Ball::sqrt].repeat(300) {
            let point = generator.u64(32..56);
            let center = generator.i64(..) >> generator.u64(56 - point..64);
            let radius = generator.u32(..) >> generator.u32(..32);
            let ball = Ball { center: center.into(), radius: radius.into(), point };
            let Some(image) = function(&ball) else { continue };
            for end in [&ball.center - radius, &ball.center + radius] {
                let exact = function(&Ball::exact(end << MORE_BITS, point + MORE_BITS)).unwrap();
                let distance = (exact.center - (&image.center << MORE_BITS)).into_parts().1;
                assert!(
                    distance + exact.radius <= &image.radius << MORE_BITS,
                    "{center} {radius} {point}"
                );
                checked += 1;
            }
        }
        assert!(checked > 600);
    }
}
