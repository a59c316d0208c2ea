//! Quadratic irrationals.

mod continued_fraction;
mod multiples;

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{Signed, Zero};

pub(crate) use self::multiples::Multiples;
use crate::arith::decimal;
use crate::arith::division::floor_divide;
use crate::arith::product::{multiply_signed, square};
use crate::arith::root::floor_root;
use crate::error::{Error, ErrorKind};

/// An irrational number (a + b√d)/c, held exactly.
///
/// Numbers are compared and hashed by their values, so √8 equals 2√2. A comparison or a hash costs
/// a few products of the coefficients, and never factors them.
///
/// ```
/// use impartial::QuadraticIrrational;
///
/// let phi = QuadraticIrrational::new(1, 1, 5, 2)?;
/// assert_eq!(phi, QuadraticIrrational::new(-2, -1, 20, -4)?);
/// assert!(phi > QuadraticIrrational::new(0, 1, 2, 1)?);
/// assert_eq!((phi.floor(), phi.to_string()), (1.into(), "(1 + √5)/2".to_owned()));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
pub struct QuadraticIrrational {
    whole: BigInt,
    /// b²d with the sign of b: it stands for ±√|`radical`|, and is no square.
    radical: BigInt,
    /// Positive.
    divisor: BigInt,
    /// The b and the d of `radical`, which only [`coefficients`](Self::coefficients) needs.
    root: (BigInt, BigInt),
}

impl QuadraticIrrational {
    /// Creates (a + b√d)/c from coefficients of any size, at the cost of a square root of d.
    ///
    /// The arguments are in the order in which the formula is written, so d comes before c. For the
    /// commonest cases, [`sqrt`](Self::sqrt) and [`golden_ratio`](Self::golden_ratio) are shorter.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput), saying which, if c is 0, d is negative, or the
    /// value is rational.
    pub fn new(
        a: impl Into<BigInt>,
        b: impl Into<BigInt>,
        d: impl Into<BigInt>,
        c: impl Into<BigInt>,
    ) -> Result<Self, Error> {
        let (a, b, d, c): (BigInt, BigInt, BigInt, BigInt) =
            (a.into(), b.into(), d.into(), c.into());
        let fault = if c.is_zero() {
            "c is 0"
        } else if d.is_negative() {
            "d is negative"
        } else if b.is_zero() {
            "it is rational, as b is 0"
        } else if square(&floor_root(d.magnitude())) == *d.magnitude() {
            "it is rational, as d is a square"
        } else {
            return Ok(Self::with_any_divisor(a, (b, d), c));
        };
        Err(Error::new(
            ErrorKind::InvalidInput,
            format!("(a + b√d)/c is no quadratic irrational: {fault}"),
        ))
    }

    /// Creates √d, at the cost of an integer square root.
    ///
    /// ```
    /// assert_eq!(impartial::QuadraticIrrational::sqrt(10)?.floor(), 3.into());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if d is negative or a square.
    pub fn sqrt(d: impl Into<BigInt>) -> Result<Self, Error> {
        Self::new(0, 1, d, 1)
    }

    /// Creates the golden ratio φ = (1 + √5)/2.
    #[doc(alias = "phi")]
    #[must_use]
    pub fn golden_ratio() -> Self {
        Self::with_any_divisor(1.into(), (1.into(), 5.into()), 2.into())
    }

    fn with_any_divisor(
        whole: BigInt,
        (factor, radicand): (BigInt, BigInt),
        divisor: BigInt,
    ) -> Self {
        let sign = divisor.signum();
        let (whole, factor, divisor) = (whole * &sign, factor * &sign, divisor * sign);
        let radical = multiply_signed(&signed_square(&factor), &radicand);
        Self { whole, radical, divisor, root: (factor, radicand) }
    }

    /// Returns a, b, d and c, in the order in which [`new`](Self::new) takes them.
    ///
    /// Nothing is simplified, except that a negative c changes the signs of a, b and c.
    #[must_use]
    pub fn coefficients(&self) -> (&BigInt, &BigInt, &BigInt, &BigInt) {
        (&self.whole, &self.root.0, &self.root.1, &self.divisor)
    }

    /// Returns the greatest integer below this number, at the cost of a square root.
    #[must_use]
    pub fn floor(&self) -> BigInt {
        floor_divide(&(&self.whole + signed_floor_root(&self.radical)), &self.divisor)
    }

    pub(crate) fn is_positive(&self) -> bool {
        sign_of_sum(&self.whole, &self.radical) == Sign::Plus
    }

    /// Returns this number times `factor`, which is not 0, plus `addend`.
    pub(crate) fn affine(&self, factor: &BigInt, addend: &BigInt) -> Self {
        let whole = multiply_signed(&self.whole, factor) + multiply_signed(&self.divisor, addend);
        Self::with_any_divisor(whole, self.root_times(factor), self.divisor.clone())
    }

    fn root_times(&self, factor: &BigInt) -> (BigInt, BigInt) {
        (multiply_signed(&self.root.0, factor), self.root.1.clone())
    }

    /// Multiplies above and below by the conjugate.
    pub(crate) fn reciprocal(&self) -> Self {
        let norm = BigInt::from(square(self.whole.magnitude())) - self.radical.abs();
        let root = self.root_times(&-&self.divisor);
        Self::with_any_divisor(multiply_signed(&self.whole, &self.divisor), root, norm)
    }
}

/// Returns x·|x|, which is to x as `radical` is to its root.
pub(super) fn signed_square(value: &BigInt) -> BigInt {
    BigInt::from_biguint(value.sign(), square(value.magnitude()))
}

/// Returns ⌊±√|`radical`|⌋, where that root is irrational.
fn signed_floor_root(radical: &BigInt) -> BigInt {
    let root = BigInt::from(floor_root(radical.magnitude()));
    if radical.is_negative() { -root - 1 } else { root }
}

/// Returns the sign of `whole` ± √|`radical`|. Signed squaring keeps the order of `whole` and ∓√.
pub(super) fn sign_of_sum(whole: &BigInt, radical: &BigInt) -> Sign {
    (signed_square(whole) + radical).sign()
}

impl Ord for QuadraticIrrational {
    fn cmp(&self, other: &Self) -> Ordering {
        // Over a common divisor, compare x = whole ± √own with y = ±√rival, by their signed squares.
        let whole = multiply_signed(&self.whole, &other.divisor)
            - multiply_signed(&other.whole, &self.divisor);
        let own = multiply_signed(&self.radical, &signed_square(&other.divisor));
        let rival = multiply_signed(&other.radical, &signed_square(&self.divisor));
        let rational = BigInt::from(square(whole.magnitude())) + own.abs();
        let cross = multiply_signed(&signed_square(&whole), &own) << 2_u8;
        let sign = match sign_of_sum(&whole, &own) {
            Sign::Minus => sign_of_sum(&(-rational - rival), &-cross),
            _ => sign_of_sum(&(rational - rival), &cross),
        };
        sign.cmp(&Sign::NoSign)
    }
}

impl PartialOrd for QuadraticIrrational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for QuadraticIrrational {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for QuadraticIrrational {}

impl Hash for QuadraticIrrational {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.affine(&(BigInt::ONE << 64), &BigInt::ZERO).floor().hash(state);
    }
}

/// Prints the number with b moved under the root.
impl fmt::Display for QuadraticIrrational {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |value: &BigInt| decimal::format::<BigUint>(value.magnitude());
        let minus = |value: &BigInt| if value.is_negative() { "-" } else { "" };
        let (root, operator) =
            (digits(&self.radical), if self.radical.is_negative() { '-' } else { '+' });
        let (has_whole, has_divisor) = (!self.whole.is_zero(), self.divisor != BigInt::ONE);
        let sum = match has_whole {
            true => format!("{}{} {operator} √{root}", minus(&self.whole), digits(&self.whole)),
            false => format!("{}√{root}", minus(&self.radical)),
        };
        formatter.pad(&match (has_whole, has_divisor) {
            (true, true) => format!("({sum})/{}", digits(&self.divisor)),
            (false, true) => format!("{sum}/{}", digits(&self.divisor)),
            (_, false) => sum,
        })
    }
}

impl fmt::Debug for QuadraticIrrational {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "QuadraticIrrational({self})")
    }
}
