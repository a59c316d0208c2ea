//! Sums, differences and products, which stay exact where they can.

use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::Real;
use super::ball::product;
use super::source::{Kind, Operation};
use crate::arith::division::{divide, floor_divide};
use crate::arith::product::{multiply, square};
use crate::arith::root::floor_root;
use crate::beatty::quadratic::{sign_of_sum, signed_square};

/// Two exact numbers that are longer than this together are not multiplied out.
pub(super) const MOST_EXACT_BITS: u64 = 1 << 26;
/// A greatest common divisor takes quadratic time, which is a millisecond at this length.
pub(super) const MOST_GCD_BITS: u64 = 1 << 13;
/// Euclid's algorithm ends within this many steps if the lowest terms are below a million.
const FIRST_EUCLID_STEPS: u32 = 32;

impl Real {
    /// Returns d if the number is a quadratic irrational that is written with √d.
    pub(super) fn radicand(&self) -> Option<&BigUint> {
        match &self.source.as_ref()?.kind {
            Kind::SquareRoot(radicand) => Some(radicand),
            _ => None,
        }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.source.is_none() || self.radicand().is_some()
    }

    /// Returns the sign of a fraction or a quadratic irrational, which needs no digits.
    pub(super) fn exact_sign(&self) -> Option<Sign> {
        if let Some([above, _]) = self.as_fraction() {
            return Some(above.sign());
        }
        let (radicand, [a, b, c, d]) = (self.radicand()?.clone().into(), &*self.matrix);
        let sign = |factor, whole| sign_of_sum(whole, &product(&signed_square(factor), &radicand));
        Some(sign(a, b) * sign(c, d))
    }

    /// Whether a formula shows that the two are equal.
    pub(super) fn is_known_as(&self, other: &Self) -> bool {
        exactly(Operation::Sum, self, &-other)
            .is_some_and(|gap| gap.as_fraction().is_some_and(|[above, _]| above.is_zero()))
    }

    /// Returns the bits of the longest coefficient.
    pub(super) fn length(&self) -> u64 {
        self.matrix
            .iter()
            .map(BigInt::bits)
            .fold(self.radicand().map_or(0, BigUint::bits), u64::max)
    }

    /// Moves a square root out of the denominator and cancels common factors. Otherwise even x + x would double the
    /// length of x.
    pub(super) fn reduced(&self) -> Self {
        self.reduced_by(BigUint::ZERO)
    }

    /// Cancels only what also divides `multiple`.
    fn reduced_by(&self, multiple: BigUint) -> Self {
        let [a, b, c, d] = &*self.matrix;
        let mut matrix = match self.radicand() {
            Some(radicand) if !c.is_zero() => {
                let [[_, a, b], [_, c, d]] =
                    [[a, b], [c, d]].map(|form| with_square(expand(form, [&-c, d]), radicand));
                [a, b, c, d]
            }
            _ => [a, b, c, d].map(Clone::clone),
        };
        let common =
            matrix.iter().rev().map(BigInt::magnitude).fold(multiple, common_factor).into();
        if common != BigInt::ONE {
            matrix = matrix.map(|entry| floor_divide(&entry, &common));
        }
        Self { matrix: Arc::new(matrix), source: self.source.clone() }
    }

    /// Returns the matrix that gives this number from the source of `other`, if a formula shows one.
    fn matrix_from(&self, other: &Self) -> Option<Arc<[BigInt; 4]>> {
        if self
            .source
            .as_ref()
            .zip(other.source.as_ref())
            .is_none_or(|(own, other)| own.is_same(other))
        {
            return Some(Arc::clone(&self.matrix));
        }
        let (own, other) = (self.radicand()?, other.radicand()?);
        let both = multiply(own, other);
        let root = Some(floor_root(&both)).filter(|root| square(root) == both)?;
        // This square root is the other one times `root`/`other`.
        let ([a, b, c, d], root, other) = (&*self.matrix, root.into(), other.clone().into());
        Some(Arc::new(
            [(a, &root), (b, &other), (c, &root), (d, &other)].map(|(x, y)| product(x, y)),
        ))
    }

    fn combine(&self, operation: Operation, other: &Self) -> Self {
        let [short, long] =
            if self.length() < other.length() { [self, other] } else { [other, self] };
        if short.length() + long.length() <= MOST_EXACT_BITS
            && let Some(exact) =
                exactly(operation, self, other).or_else(|| self.product_of_roots(operation, other))
        {
            // A fraction p/q brings no common factor but of q² to a sum, or of pq to a product. Starting from that
            // spares a long series of short fractions the divisions of long numbers.
            let multiple = match short.as_fraction().filter(|_| long.matrix[2].is_zero()) {
                Some([above, below]) if operation == Operation::Product => product(above, below),
                Some([_, below]) => product(below, below),
                None => BigInt::ZERO,
            };
            return exact.reduced_by(multiple.into_parts().1);
        }
        operation.of([self, other])
    }

    /// Multiplies rational multiples of square roots that lie in different fields.
    fn product_of_roots(&self, operation: Operation, other: &Self) -> Option<Self> {
        let radicands =
            self.radicand().zip(other.radicand()).filter(|_| operation == Operation::Product)?;
        let ([a, b, _, d], [e, f, _, h]) = (&*self.reduced().matrix, &*other.reduced().matrix);
        (b.is_zero() && f.is_zero()).then(|| {
            let root = Self::of(Kind::SquareRoot(multiply(radicands.0, radicands.1)));
            root.transformed([&product(a, e), b, b, &product(d, h)])
        })
    }
}

/// Returns the sum or the product if it is a fraction, or is (at + b)/(ct + d) for a source t that both numbers have.
pub(super) fn exactly(operation: Operation, first: &Real, second: &Real) -> Option<Real> {
    let ([a, b, c, d], [e, f, g, h]) = (&*first.matrix, &*second.matrix_from(first)?);
    let mut below = expand([c, d], [g, h]);
    let mut above = if operation == Operation::Sum {
        let ([u, v, w], [x, y, z]) = (expand([a, b], [g, h]), expand([e, f], [c, d]));
        [u + x, v + y, w + z]
    } else {
        expand([a, b], [e, f])
    };
    let holder = if first.source.is_some() { first } else { second };
    if let Some(radicand) = holder.radicand() {
        [above, below] = [above, below].map(|terms| with_square(terms, radicand));
    }
    let lead = below.iter().position(|term| !term.is_zero())?;
    let is_in_ratio = |place| {
        place == lead
            || product(&above[place], &below[lead]) == product(&above[lead], &below[place])
    };
    if (0..3).all(is_in_ratio) {
        return Some(Real::of_fraction([above[lead].clone(), below[lead].clone()]));
    }
    let ([square_above, a, b], [square_below, c, d]) = (above, below);
    (square_above.is_zero() && square_below.is_zero())
        .then(|| Real { matrix: Arc::new([a, b, c, d]), source: holder.source.clone() })
}

/// Returns the coefficients of (at + b)(ct + d), that of t² first.
fn expand([a, b]: [&BigInt; 2], [c, d]: [&BigInt; 2]) -> [BigInt; 3] {
    [product(a, c), product(a, d) + product(b, c), product(b, d)]
}

/// Puts `radicand` in the place of t².
fn with_square([of_square, of_root, constant]: [BigInt; 3], radicand: &BigUint) -> [BigInt; 3] {
    [BigInt::ZERO, of_root, constant + product(&of_square, &radicand.clone().into())]
}

/// Returns the greatest common divisor, or 1 if that would take long.
fn common_factor(mut small: BigUint, large: &BigUint) -> BigUint {
    if small.is_one() {
        return small;
    }
    let mut large = large.clone();
    for _ in 0..FIRST_EUCLID_STEPS {
        if small.is_zero() {
            return large;
        }
        (small, large) = (divide(&large, &small).1, small);
    }
    if large.bits() <= MOST_GCD_BITS { large.gcd(&small) } else { BigUint::ONE }
}

impl Neg for &Real {
    type Output = Real;

    fn neg(self) -> Real {
        self.transformed([-1, 0, 0, 1].map(BigInt::from).each_ref())
    }
}

impl Neg for Real {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

/// Implements an operator for numbers and for references, on either side.
macro_rules! operator {
    ($name:ident, $method:ident, $body:expr) => {
        operator!($name, $method, $body, (&Real, &Real), (&Real, Real), (Real, &Real), (Real, Real));
    };
    ($name:ident, $method:ident, $body:expr, $(($left:ty, $right:ty)),+) => {$(
        impl $name<$right> for $left {
            type Output = Real;

            fn $method(self, other: $right) -> Real {
                let body: fn(&Real, &Real) -> Real = $body;
                body(&self, &other)
            }
        }
    )+};
}

operator!(Add, add, |x, y| x.combine(Operation::Sum, y));
operator!(Sub, sub, |x, y| x.combine(Operation::Sum, &-y));
operator!(Mul, mul, |x, y| x.combine(Operation::Product, y));
