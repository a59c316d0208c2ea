//! Replaces a line by a rational one that has the same floors, as far as a sum goes.

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::Zero;

use super::line::{Line, Rational, floor_at};
use crate::arith::division::floor_divide;
use crate::arith::euclid::{Ratio, Terms, take_terms};
use crate::arith::product::multiply_signed;
use crate::beatty::floor_sum::{is_short, split, sum_along_line};
use crate::beatty::real::sign::pay_for;
use crate::budget::Meter;
use crate::error::Error;

/// A few products and divisions take one step for this many bits of their numbers.
const BITS_IN_A_STEP: u64 = 4;
/// The working memory of those, for each bit.
pub(super) const BYTES_FOR_A_PRODUCT_BIT: u64 = 3;
/// What a sum by halves costs for each bit of its divisor.
const STEPS_FOR_A_HALVED_BIT: u64 = 12;
const BYTES_FOR_A_HALVED_BIT: u64 = 24;

/// Charges for a few products and divisions, whose numbers have this many bits together.
pub(super) fn pay_for_products(bits: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
    meter.expect_memory(bits.saturating_mul(BYTES_FOR_A_PRODUCT_BIT))?;
    meter.spend(1 + bits / BITS_IN_A_STEP)
}

/// Returns the bits of the line's three numbers together.
pub(super) fn bits_of(line: &Rational) -> u64 {
    line.iter().map(BigInt::bits).sum()
}

/// Returns the sum of the floors from 1 to `count`.
pub(super) fn sum(
    line: &Rational,
    count: &BigUint,
    meter: &mut Meter<'_>,
) -> Result<BigInt, Error> {
    let bits = bits_of(line) + 2 * count.bits();
    // Even a short sum passes over the divisor some hundreds of times.
    let (passed, halved) =
        if is_short(count, &line[2]) { (line[2].bits(), 0) } else { (0, line[2].bits()) };
    meter.expect_memory(bits * BYTES_FOR_A_PRODUCT_BIT + halved * BYTES_FOR_A_HALVED_BIT)?;
    meter.spend(bits / BITS_IN_A_STEP + passed + halved * STEPS_FOR_A_HALVED_BIT)?;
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
        let sum = sum(exact, count, meter)?;
        return Ok((exact.clone(), sum));
    }
    let (mut point, mut has_tie) = (2 * count.bits() + 64, false);
    loop {
        meter.expect_steps(point.saturating_mul(2 * STEPS_FOR_A_HALVED_BIT))?;
        pay_for(line.numbers.each_ref(), point, meter)?;
        let bounds = bounds(line, point);
        let [low, high] = [sum(&bounds[0], count, meter)?, sum(&bounds[1], count, meter)?];
        if !has_tie
            && low != high
            && let Some(index) = suspected_tie(&bounds, count, meter)?
        {
            has_tie = line.side(&index, &floor_at(&bounds[1], &index), meter)? == Sign::NoSign;
        }
        if (&high - &low - u8::from(has_tie)).is_zero() {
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

/// Looks for an index from 1 to `count` at which the floors of the two lines differ. If the line between them has a
/// tie, the result is a tie once the two are close enough.
///
/// Take a convergent p/q of the slope α with |qα - p|·`count` < 1/4. If nα + β is an integer, then np plus the
/// integer nearest to qβ is a multiple of q, which gives n modulo q. From there, each q steps move the line's distance
/// from an integer by qα - p.
fn suspected_tie(
    [below, above]: &[Rational; 2],
    count: &BigUint,
    meter: &mut Meter<'_>,
) -> Result<Option<BigUint>, Error> {
    // This is a small part of the work of a sum, and needs less memory.
    meter.spend(bits_of(above) / BITS_IN_A_STEP + count.bits() * STEPS_FOR_A_HALVED_BIT / 2)?;
    let [step, first, divisor] = above;
    let mut rest = Ratio::new(split(step, divisor.magnitude()).1, divisor.magnitude().clone());
    let margin = divisor.bits().saturating_sub(count.bits() + 3);
    let mut convergents = take_terms(&mut rest, margin, &mut Terms::default());
    while rest.numerator.bits() > margin {
        convergents.push(&rest.take_term());
    }
    let q = BigInt::from(convergents.last.denominator.clone());
    let residue = convergents.solve(&-nearest(&multiply_signed(&q, first), divisor));
    let least = if residue.is_zero() { q.clone() } else { residue.into() };
    let crossing = (!rest.numerator.is_zero()).then(|| {
        let value = multiply_signed(&least, step) + first;
        let distance = multiply_signed(&nearest(&value, divisor), divisor) - value;
        let drift = BigInt::from(rest.numerator) * if convergents.is_odd() { -1 } else { 1 };
        &least + multiply_signed(&nearest(&distance, &drift), &q)
    });
    let mut indices = std::iter::once(least).chain(crossing).filter_map(|index| index.to_biguint());
    Ok(indices.find(|index| {
        (&BigUint::ONE..=count).contains(&index) && floor_at(below, index) != floor_at(above, index)
    }))
}

/// Returns the integer nearest to the quotient.
fn nearest(dividend: &BigInt, divisor: &BigInt) -> BigInt {
    floor_divide(&((dividend << 1_u8) + divisor), &(divisor << 1_u8))
}
