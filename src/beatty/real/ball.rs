//! Fixed-point numbers that carry a proven bound on their error.

use std::convert::Infallible;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::Zero;

use crate::arith::division::{divide, floor_divide};
use crate::arith::product::{multiply, multiply_signed, square};
use crate::arith::root::scaled_root;

/// An approximation is within this many units of its number.
const RADIUS: u8 = 3;
/// The bits that a first try adds to those that are wanted.
pub(super) const GUARD_BITS: u64 = 32;
/// From this many zeros at the end of a factor, two shifts cost less than they save.
const LEAST_SKIPPED_ZEROS: u64 = 1024;

/// Multiplies without the zeros at the end, of which a short number in fixed point has many.
pub(super) fn product(left: &BigInt, right: &BigInt) -> BigInt {
    match [left, right].map(BigInt::trailing_zeros) {
        [Some(own), Some(other)] if own + other >= LEAST_SKIPPED_ZEROS => {
            product(&(left >> own), &(right >> other)) << (own + other)
        }
        _ if left == right => square(left.magnitude()).into(),
        _ => multiply_signed(left, right),
    }
}

/// The numbers within `radius` of `center`, in units of 2^-`point`. Operands have the same point.
#[derive(Clone)]
pub(crate) struct Ball {
    pub(crate) center: BigInt,
    pub(crate) radius: BigUint,
    pub(crate) point: u64,
}

impl Ball {
    pub(crate) fn exact(center: BigInt, point: u64) -> Self {
        Self { center, radius: BigUint::ZERO, point }
    }

    pub(crate) fn around(center: BigInt, point: u64) -> Self {
        Self { center, radius: RADIUS.into(), point }
    }

    /// Returns the sign that all the numbers have, if they have one.
    pub(crate) fn sign(&self) -> Option<Sign> {
        (self.radius.is_zero() || *self.center.magnitude() > self.radius)
            .then(|| self.center.sign())
    }

    /// Returns a ball around this one, with a point that is no longer.
    pub(super) fn shortened(&self, point: u64) -> Self {
        let dropped = self.point - point;
        Self { center: &self.center >> dropped, radius: (&self.radius >> dropped) + 2_u8, point }
    }

    /// Returns this times `factor`, plus `addend`.
    pub(crate) fn affine(&self, factor: &BigInt, addend: &BigInt) -> Self {
        let center = multiply_signed(&self.center, factor) + (addend << self.point);
        Self { center, radius: multiply(&self.radius, factor.magnitude()), point: self.point }
    }

    pub(crate) fn plus(self, other: &Self) -> Self {
        Self { center: self.center + &other.center, radius: self.radius + &other.radius, ..self }
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        let product = product(&self.center, &other.center);
        let spread = multiply(&(self.center.magnitude() + &self.radius), &other.radius)
            + multiply(other.center.magnitude(), &self.radius);
        let is_exact =
            spread.is_zero() && product.trailing_zeros().is_none_or(|zeros| zeros >= self.point);
        let radius = if is_exact { spread } else { (spread >> self.point) + 2_u8 };
        Self { center: product >> self.point, radius, point: self.point }
    }

    pub(crate) fn power(&self, exponent: u32) -> Self {
        let Some(top) = exponent.checked_ilog2() else {
            return Self::exact(BigInt::ONE << self.point, self.point);
        };
        (0..top).rev().fold(self.clone(), |result, place| {
            let square = result.times(&result);
            if exponent >> place & 1 == 1 { square.times(self) } else { square }
        })
    }

    /// Returns the quotient, or `None` if the divisor may be 0.
    pub(crate) fn over(&self, divisor: &Self) -> Option<Self> {
        divisor.sign().filter(|&sign| sign != Sign::NoSign)?;
        // An exact divisor is mostly a small integer, and is quicker without its zeros.
        let zeros = if divisor.radius.is_zero() {
            divisor.center.trailing_zeros()?.min(self.point)
        } else {
            0
        };
        let (shift, short) = (self.point - zeros, &divisor.center >> zeros);
        let center = floor_divide(&(&self.center << shift), &short);
        // Moving a by r and b by s moves a/b by at most (r + s·|a/b|)/(|b| - s).
        let spread =
            (&self.radius << shift) + multiply(&divisor.radius, &(center.magnitude() + 1_u8));
        let radius = divide(&spread, &(short.magnitude() - &divisor.radius)).0 + 2_u8;
        Some(Self { center, radius, point: self.point })
    }

    /// Returns the square root, or `None` unless all the numbers are positive.
    pub(super) fn sqrt(&self) -> Option<Self> {
        self.sign().filter(|&sign| sign == Sign::Plus)?;
        let (number, point) = (self.center.magnitude(), self.point);
        let center = scaled_root(&(number << (point % 2)), point / 2).into();
        // Moving a by r moves √a by at most r/√a.
        let spread = &self.radius << point >> ((number.bits() - 1 + point) / 2);
        Some(Self { center, radius: spread + RADIUS, point })
    }
}

/// Returns a number times 2^`bits`, to within 2. `enclose` gives a ball with the point that it is asked for,
/// and its balls must shrink to nothing as the point grows.
pub(crate) fn refine(bits: u64, enclose: impl Fn(u64) -> Option<Ball>) -> BigInt {
    let Ok(scaled) = try_refine::<Infallible>(bits, GUARD_BITS, |point| Ok(enclose(point)));
    scaled
}

/// Does what [`refine`] does, but starts with `guard` more bits and stops at an error.
pub(super) fn try_refine<E>(
    bits: u64,
    mut guard: u64,
    mut enclose: impl FnMut(u64) -> Result<Option<Ball>, E>,
) -> Result<BigInt, E> {
    loop {
        match enclose(bits + guard)? {
            Some(ball) if ball.radius.bits() <= guard => return Ok(ball.center >> guard),
            Some(ball) => guard = (ball.radius.bits() + GUARD_BITS).max(2 * guard),
            None => guard *= 2,
        }
    }
}
