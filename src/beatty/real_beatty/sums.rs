//! Replaces a line by a rational one that has the same floors, as far as a sum goes.

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::Zero;

use super::line::Line;
use crate::arith::division::floor_divide;
use crate::arith::product::multiply_signed;
use crate::beatty::floor_sum::sum_along_line;
use crate::beatty::real::sign::pay_for;
use crate::budget::Meter;
use crate::error::Error;

/// The floors ⌊(n·step + first)/divisor⌋.
pub(super) type Rational = [BigInt; 3];

/// A continued fraction takes one step for this many pairs of the bits of its denominator.
const BIT_PAIRS_IN_A_STEP: u64 = 32_768;

/// Returns the sum of the floors from 1 to `count`.
pub(super) fn sum(
    line: &Rational,
    count: &BigUint,
    meter: &mut Meter<'_>,
) -> Result<BigInt, Error> {
    let bits = line[2].bits();
    meter.spend(bits.saturating_mul(bits) / BIT_PAIRS_IN_A_STEP + bits)?;
    Ok(sum_along_line(line, count))
}

/// Returns a rational line with the same floors from 1 to `count`, and their sum.
///
/// No floor falls as the slope or the intercept grows. So if the sums along a lower and an upper line agree, all
/// their floors do. A value that is exactly an integer parts the two lines for ever, but only by that one floor.
pub(super) fn flattened(
    line: &Line,
    count: &BigUint,
    meter: &mut Meter<'_>,
) -> Result<(Rational, BigInt), Error> {
    if let Some(exact) = &line.exact {
        return Ok((exact.clone(), sum(exact, count, meter)?));
    }
    let (mut point, mut ties) = (2 * count.bits() + 64, 0_u8);
    loop {
        meter.expect_steps(point.saturating_mul(point) / BIT_PAIRS_IN_A_STEP)?;
        pay_for(line.numbers.each_ref(), point, meter)?;
        let bounds = bounds(line, point);
        let [low, high] = [sum(&bounds[0], count, meter)?, sum(&bounds[1], count, meter)?];
        if ties == 0 && low != high {
            let index = first_difference(&bounds, count, meter)?;
            let [step, first, divisor] = &bounds[1];
            let integer =
                floor_divide(&(multiply_signed(&index.clone().into(), step) + first), divisor);
            ties = (line.side(&index, &integer, meter)? == Sign::NoSign).into();
        }
        if (&high - &low - ties).is_zero() {
            let [below, above] = bounds;
            return Ok(if line.is_strict() { (below, low) } else { (above, high) });
        }
        point *= 2;
    }
}

/// Returns a line strictly below this one, and one strictly above it.
fn bounds(line: &Line, point: u64) -> [Rational; 2] {
    let intercept = line.intercept(point);
    // A rational slope stays exact, or a line that runs beside many integers would cross them.
    let (step, spread, scale) = match line.slope.as_fraction() {
        Some([above, below]) => (above << point, BigInt::ZERO, below.clone()),
        None => {
            let slope = line.slope.ball(point);
            (slope.center, slope.radius.into(), BigInt::ONE)
        }
    };
    [-1, 1].map(|side| {
        let first = &intercept.center + BigInt::from(intercept.radius.clone()) * side;
        [&step + &spread * side, multiply_signed(&first, &scale), &scale << point]
    })
}

/// Returns the first index at which the floors of the two lines differ. There is one up to `count`.
fn first_difference(
    bounds: &[Rational; 2],
    count: &BigUint,
    meter: &mut Meter<'_>,
) -> Result<BigUint, Error> {
    let (mut agreeing, mut differing) = (BigUint::ZERO, count.clone());
    while &agreeing + 1_u8 < differing {
        // A tie is mostly at a small index, so the tries double before they halve.
        let tried = ((&agreeing + &differing) >> 1_u8).min(&agreeing * 2_u8 + 1_u8);
        let agrees = sum(&bounds[0], &tried, meter)? == sum(&bounds[1], &tried, meter)?;
        *if agrees { &mut agreeing } else { &mut differing } = tried;
    }
    Ok(differing)
}
