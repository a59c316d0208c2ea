//! Floors along a straight line whose slope and intercept follow from a sequence's α and β.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint, Sign};

use crate::arith::decimal::for_message;
use crate::arith::division::floor_divide;
use crate::arith::fraction::{Expansion, Fraction, MARGIN, is_clear_of};
use crate::arith::limbs::{self, LIMB_BITS};
use crate::arith::product::multiply_signed;
use crate::beatty::real::Real;
use crate::beatty::real::ball::{Ball, refine};
use crate::beatty::real::sign::sign_of;
use crate::budget::Meter;
use crate::error::Error;
use crate::sequences::rotation::Rotation;

/// Enough for every machine integer, so that those take no lock.
const BUILT_IN_LIMBS: usize = 5;

/// The floors ⌊(n·step + first)/divisor⌋, with a positive divisor.
pub(super) type Rational = [BigInt; 3];

pub(super) fn floor_at([step, first, divisor]: &Rational, index: &BigUint) -> BigInt {
    floor_divide(&(multiply_signed(&index.clone().into(), step) + first), divisor)
}

/// Which line is meant. The last two take the greatest integer that is strictly below the line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// nα + β, whose floors are the terms.
    Terms,
    /// (n - β)/α, which counts the terms below n.
    Counts,
    /// (nα - β)/(α - 1), which gives the integers that are no terms.
    Gaps,
}

impl Shape {
    /// Returns p, q, r and s, for which the slope is (pα + q)/(rα + s). The denominator is positive.
    fn matrix(self) -> [BigInt; 4] {
        match self {
            Self::Terms => [1, 0, 0, 1],
            Self::Counts => [0, 1, 1, 0],
            Self::Gaps => [1, 0, 1, -1],
        }
        .map(Into::into)
    }

    fn sign_of_offset(self) -> BigInt {
        if self == Self::Terms { 1 } else { -1 }.into()
    }
}

/// The line's value at n is that of its shape at n + `shift`.
pub(super) struct Line {
    /// α and β.
    pub(super) numbers: Arc<[Real; 2]>,
    shape: Shape,
    shift: i8,
    pub(super) slope: Real,
    /// The floors, if α and β are known fractions.
    pub(super) exact: Option<Rational>,
    /// The intercept in units of 2^-64, as its whole part and its fraction.
    intercept: (BigInt, u64),
    /// A slope that is nearly an integer has no known whole part, and does without.
    digits: Option<Fraction<Digits>>,
}

/// The digits of a slope after its point.
struct Digits {
    slope: Real,
    whole: BigUint,
    built_in: Vec<u64>,
}

impl Expansion for Digits {
    fn built_in(&self) -> &[u64] {
        &self.built_in
    }

    fn extend(&self, _: &[u64], count: usize) -> Vec<u64> {
        let mut limbs = limbs::of(self.slope.ball(count as u64 * LIMB_BITS).center.magnitude());
        limbs.resize(count, 0);
        limbs
    }
}

impl Digits {
    fn new(slope: &Real) -> Option<Self> {
        let (whole, fraction) = split(slope.ball(LIMB_BITS).center);
        let whole = whole.try_into().ok().filter(|_| is_clear_of(fraction, 0, MARGIN))?;
        let mut digits = Self { slope: slope.clone(), whole, built_in: Vec::new() };
        digits.built_in = digits.extend(&[], BUILT_IN_LIMBS);
        Some(digits)
    }
}

/// Splits a number in units of 2^-64 into its floor and its fraction.
fn split(scaled: BigInt) -> (BigInt, u64) {
    let whole = &scaled >> LIMB_BITS;
    let fraction = (scaled - (&whole << LIMB_BITS)).iter_u64_digits().next().unwrap_or(0);
    (whole, fraction)
}

impl Line {
    pub(super) fn new(numbers: Arc<[Real; 2]>, shape: Shape, shift: i8) -> Self {
        let slope = numbers[0].transformed(shape.matrix().each_ref());
        let mut line = Self {
            numbers,
            shape,
            shift,
            slope,
            exact: None,
            intercept: (BigInt::ZERO, 0),
            digits: None,
        };
        line.exact = line.rational_form();
        if line.exact.is_none() {
            line.intercept = split(line.intercept(LIMB_BITS).center);
            line.digits = Digits::new(&line.slope).map(Fraction::new);
        }
        line
    }

    /// Returns another line of the same α and β, and charges for the digits of expressions that it starts from.
    pub(super) fn reshaped(
        &self,
        shape: Shape,
        shift: i8,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Error> {
        if self.exact.is_none() {
            // The intercept multiplies the new slope by β, so each needs as many more digits as the other is long.
            let (slope, offset) =
                (self.numbers[0].transformed(shape.matrix().each_ref()), &self.numbers[1]);
            for (number, other) in [(&slope, offset), (offset, &slope)] {
                let bits = other.guarded_ball(3 * LIMB_BITS, meter)?.center.bits();
                number.guarded_ball(bits, meter)?;
            }
        }
        Ok(Self::new(Arc::clone(&self.numbers), shape, shift))
    }

    pub(super) fn is_strict(&self) -> bool {
        self.shape != Shape::Terms
    }

    fn rational_form(&self) -> Option<Rational> {
        let ([above, below], [offset, offset_below]) =
            (self.numbers[0].as_fraction()?, self.numbers[1].as_fraction()?);
        let [p, q, r, s] = self.shape.matrix();
        let [step, divisor] = [p * above + q * below, r * above + s * below]
            .map(|form| multiply_signed(&form, offset_below));
        let first =
            &step * self.shift + multiply_signed(offset, below) * self.shape.sign_of_offset();
        Some([step, first - u8::from(self.is_strict()), divisor])
    }

    pub(super) fn intercept(&self, point: u64) -> Ball {
        let ([slope, offset], [p, q, r, s]) = (&*self.numbers, self.shape.matrix());
        let enclose = |point| {
            let (slope, offset) = (
                slope.ball(point),
                offset.ball(point).affine(&self.shape.sign_of_offset(), &BigInt::ZERO),
            );
            slope
                .affine(&(&p * self.shift), &(&q * self.shift))
                .plus(&offset)
                .over(&slope.affine(&r, &s))
        };
        Ball::around(refine(point, enclose), point)
    }

    /// Returns the floor at `index`. Unless the line is rational or its slope nearly an integer, it also returns
    /// the fraction there, to within [`MARGIN`] units of 2^-64.
    pub(super) fn floor(
        &self,
        index: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<(BigInt, u64), Error> {
        if let Some(exact) = &self.exact {
            return Ok((floor_at(exact, index), 0));
        }
        if index.bits() >= BUILT_IN_LIMBS as u64 * LIMB_BITS {
            self.slope.expect_digits(index.bits(), meter)?;
        }
        let (whole, fraction) = self.estimate(index);
        let (fraction, carry) = fraction.overflowing_add(self.intercept.1);
        let whole = whole + &self.intercept.0 + u8::from(carry);
        if is_clear_of(fraction, 0, 2 * MARGIN) {
            return Ok((whole, fraction));
        }
        let nearest = whole + (fraction >> 63);
        Ok(match self.side(index, &nearest, meter)? {
            Sign::Plus => (nearest, 0),
            Sign::NoSign if !self.is_strict() => (nearest, 0),
            _ => (nearest - 1_u8, u64::MAX),
        })
    }

    /// Estimates `index` times the slope.
    #[inline]
    fn estimate(&self, index: &BigUint) -> (BigInt, u64) {
        let Some(digits) = &self.digits else {
            let scaled = self.slope.ball(index.bits() + LIMB_BITS).center;
            return split(multiply_signed(&scaled, &index.clone().into()) >> index.bits());
        };
        let estimate = digits.times(index).plus_multiple(index, &digits.expansion.whole);
        (estimate.whole.into(), estimate.fraction)
    }

    /// Returns the sign of the line's value at `index`, less `integer`.
    pub(super) fn side(
        &self,
        index: &BigUint,
        integer: &BigInt,
        meter: &mut Meter<'_>,
    ) -> Result<Sign, Error> {
        let ([p, q, r, s], at) = (self.shape.matrix(), BigInt::from(index.clone()) + self.shift);
        let factors = [&at * p - integer * r, self.shape.sign_of_offset(), &at * q - integer * s];
        sign_of(self.numbers.each_ref(), factors.each_ref(), meter).map_err(|error| {
            // Each shape is asking whether nα + β is an integer, for this n.
            let index = for_message(factors[0].magnitude());
            error.with_note(format!(
                "At the index {index}, nα + β may be an integer exactly, which no digits can show"
            ))
        })
    }

    /// Returns the slope's floor, and the state that steps on from a floor with this fraction.
    pub(super) fn rotation(&self, fraction: u64) -> Option<(&BigUint, Rotation)> {
        let digits = &self.digits.as_ref()?.expansion;
        // A fraction that was settled next to an integer is less exact than a rotation needs.
        is_clear_of(fraction, 0, 1)
            .then(|| (&digits.whole, Rotation::new(fraction, digits.built_in[BUILT_IN_LIMBS - 1])))
    }
}
