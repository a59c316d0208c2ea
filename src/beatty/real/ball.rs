//! Fixed-point numbers that carry a proven bound on their error.

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::Zero;

use crate::arith::division::{divide, floor_divide};
use crate::arith::product::{multiply, multiply_signed};

/// An approximation is within this many units of its number.
const RADIUS: u8 = 3;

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

    /// Returns this times `factor`, plus `addend`.
    pub(crate) fn affine(&self, factor: &BigInt, addend: &BigInt) -> Self {
        let center = multiply_signed(&self.center, factor) + (addend << self.point);
        Self { center, radius: multiply(&self.radius, factor.magnitude()), point: self.point }
    }

    pub(crate) fn plus(self, other: &Self) -> Self {
        Self { center: self.center + &other.center, radius: self.radius + &other.radius, ..self }
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        let product = multiply_signed(&self.center, &other.center);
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
}

/// Returns a number times 2^`bits`, to within 2. `enclose` gives a ball with the point that it is asked for,
/// and its balls must shrink to nothing as the point grows.
pub(crate) fn refine(bits: u64, enclose: impl Fn(u64) -> Option<Ball>) -> BigInt {
    let mut guard = 32;
    loop {
        match enclose(bits + guard) {
            Some(ball) if ball.radius.bits() <= guard => return ball.center >> guard,
            Some(ball) => guard = (ball.radius.bits() + 32).max(2 * guard),
            None => guard *= 2,
        }
    }
}
