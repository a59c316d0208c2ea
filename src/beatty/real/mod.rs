//! Real numbers, as far as Beatty sequences need them.

pub(crate) mod ball;
mod root;
mod series;
pub(crate) mod sign;
mod source;
mod sturm;

use std::fmt;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{Signed, Zero};

use self::ball::{Ball, refine};
use self::root::Root;
use self::sign::sign_of;
use self::source::{Kind, Source};
use super::quadratic::QuadraticIrrational;
use crate::arith::product::multiply_signed;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind};

const HIGHEST_ROOT: u32 = 10_000;
const HIGHEST_DEGREE: usize = 100;
/// The most that a polynomial's degree times the bits of its longest number may be.
const MOST_POLYNOMIAL_BITS: u64 = 1 << 15;

/// A real number that can be the slope or the offset of a [`RealBeatty`](crate::RealBeatty) sequence.
///
/// The number is held as a way to find its digits, with a proven bound on their error. The digits are found
/// when a sequence needs them, and clones share them. Finding d digits takes O(d log³ d) time.
///
/// This is no general calculator. You can scale a number, shift it and invert it, and
/// [`from_fn`](Self::from_fn) brings in any other.
///
/// ```
/// use impartial::{Real, RealBeatty};
///
/// let half_pi = Real::pi().times(1, 2)?;
/// assert_eq!(RealBeatty::new(half_pi)?.term(&1_000_000_u32)?, 1_570_796);
///
/// let one_plus_inverse = Real::e().reciprocal()?.plus(1, 1)?;
/// assert_eq!(RealBeatty::new(one_plus_inverse)?.term(&1_000_000_u32)?, 1_367_879);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
pub struct Real {
    /// The number is (at + b)/(ct + d), where t is the source. Without a source, a and c are 0.
    matrix: [BigInt; 4],
    source: Option<Arc<Source>>,
}

fn invalid(message: &str) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

fn fraction(
    numerator: impl Into<BigInt>,
    denominator: impl Into<BigInt>,
) -> Result<[BigInt; 2], Error> {
    let parts = [numerator.into(), denominator.into()];
    if parts[1].is_zero() {
        Err(invalid("a fraction cannot have the denominator 0"))
    } else {
        Ok(parts)
    }
}

impl Real {
    /// Creates the fraction `numerator`/`denominator`, at no cost.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the denominator is 0.
    pub fn rational(
        numerator: impl Into<BigInt>,
        denominator: impl Into<BigInt>,
    ) -> Result<Self, Error> {
        fraction(numerator, denominator).map(Self::of_fraction)
    }

    /// Creates Euler's number e = 2.718...
    #[must_use]
    pub fn e() -> Self {
        Self::of(Kind::E)
    }

    /// Creates π = 3.141...
    #[must_use]
    pub fn pi() -> Self {
        Self::of(Kind::Pi)
    }

    /// Creates the real root of `number` with this degree, so `root(2, 3)` is ∛2. It costs some products to
    /// find out whether the root is an integer.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the degree is 0 or above 10,000, or if it is even and the
    /// number is negative.
    pub fn root(number: impl Into<BigInt>, degree: u32) -> Result<Self, Error> {
        let number: BigInt = number.into();
        match degree {
            0 => Err(invalid("there is no root of the degree 0")),
            _ if degree > HIGHEST_ROOT => {
                let message = format!("a root may have a degree of at most {HIGHEST_ROOT}");
                Err(Error::past_fixed_limit(ErrorKind::InvalidInput, message))
            }
            _ if number.is_negative() && degree.is_multiple_of(2) => {
                Err(invalid("a negative number has no real root of an even degree"))
            }
            _ if number.is_negative() => Self::root(-number, degree)?.times(-1, 1),
            _ if number.is_zero() || degree == 1 => Self::rational(number, 1),
            _ => {
                let high = BigInt::ONE << number.bits().div_ceil(degree.into());
                let irrational =
                    (degree == 2).then(|| QuadraticIrrational::sqrt(number.clone()).ok()).flatten();
                let terms = [(degree, BigInt::ONE), (0, -number)].into_iter();
                Ok(irrational.map_or_else(
                    || Self::of_root(Root::new(terms, BigInt::ZERO, high)),
                    Self::from,
                ))
            }
        }
    }

    /// Creates the logarithm of `number` to the given base, so `log(3, 2)` is log₂3. It costs some divisions
    /// to find out whether the logarithm is a fraction.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) unless the number is at least 1 and the base at least 2.
    pub fn log(number: impl Into<BigInt>, base: impl Into<BigInt>) -> Result<Self, Error> {
        let at_least = |least: u8, number: BigInt| {
            BigUint::try_from(number).ok().filter(|number| *number >= least.into())
        };
        let (number, base) =
            at_least(1, number.into()).zip(at_least(2, base.into())).ok_or_else(|| {
                invalid("a logarithm needs a number of at least 1, and a base of at least 2")
            })?;
        match series::rational_log(&number, &base) {
            Some([above, below]) => Self::rational(above, below),
            None => Ok(Self::of(Kind::Log { number, base })),
        }
    }

    /// Creates the only root from `low` to `high`, both included, of the polynomial with these coefficients.
    /// The constant term comes first, and a repeated root counts once. The roots are counted by Sturm's
    /// theorem, which takes a few products for each pair of coefficients.
    ///
    /// ```
    /// use impartial::{Real, RealBeatty};
    ///
    /// // The tribonacci constant is the root of x³ - x² - x - 1.
    /// let tribonacci = Real::polynomial_root([-1, -1, -1, 1], 1, 2)?;
    /// assert_eq!(RealBeatty::new(tribonacci)?.term(&1_000_000_u32)?, 1_839_286);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput), saying which, if the interval has no root or several. The
    /// error is the same past 101 coefficients, or if the degree times the bits of the longest number
    /// exceeds 32,768.
    pub fn polynomial_root(
        coefficients: impl IntoIterator<Item: Into<BigInt>>,
        low: impl Into<BigInt>,
        high: impl Into<BigInt>,
    ) -> Result<Self, Error> {
        let listed =
            Vec::from_iter(coefficients.into_iter().take(HIGHEST_DEGREE + 2).map(Into::into));
        let (low, high): (BigInt, BigInt) = (low.into(), high.into());
        let longest = listed.iter().chain([&low, &high]).map(BigInt::bits).max().unwrap_or(0);
        if listed.len() > HIGHEST_DEGREE + 1
            || longest * listed.len().saturating_sub(1) as u64 > MOST_POLYNOMIAL_BITS
        {
            let message = format!(
                "a polynomial may have a degree of at most {HIGHEST_DEGREE}, and its degree times the bits of its \
                 longest coefficient or bound may be at most {MOST_POLYNOMIAL_BITS}"
            );
            return Err(Error::past_fixed_limit(ErrorKind::InvalidInput, message));
        }
        let polynomial = sturm::trimmed(listed);
        if polynomial.is_empty() || low > high {
            return Err(invalid(
                "a root needs a polynomial that is not 0, and a lower bound that is at most the upper",
            ));
        }
        match sturm::count_roots(polynomial, [&low, &high]) {
            (_, 0) => Err(invalid("the polynomial has no root in this interval")),
            (polynomial, 1) => Ok(Self::of_only_root(polynomial, low, high)),
            (_, count) => Err(invalid(&format!(
                "the polynomial has {count} roots in this interval, so narrow it to one"
            ))),
        }
    }

    /// Creates the number that `approximate` describes. For any count of bits, the closure must return an
    /// integer within 1 of the number times 2^bits. The answers of a sequence are exact if that holds.
    ///
    /// The crate cannot see whether such a number is rational. So if nα + β is exactly an integer, a question
    /// that depends on it ends at the budget.
    ///
    /// ```
    /// use impartial::{BigInt, Real, RealBeatty};
    ///
    /// // This is √2 + √3. Two more bits keep the error of the two roots below 1.
    /// let sum = Real::from_fn(|bits| {
    ///     let root = |number: u8| (BigInt::from(number) << (2 * bits + 4)).sqrt();
    ///     (root(2) + root(3) + 2) >> 2
    /// });
    /// assert_eq!(RealBeatty::new(sum)?.term(&1_000_000_u32)?, 3_146_264);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[must_use]
    pub fn from_fn(approximate: impl Fn(u64) -> BigInt + Send + Sync + 'static) -> Self {
        Self::of(Kind::Closure(Box::new(approximate)))
    }

    /// Returns this number times `numerator`/`denominator`. The two share their digits, so it costs only
    /// a few products of their coefficients.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the denominator is 0.
    pub fn times(
        &self,
        numerator: impl Into<BigInt>,
        denominator: impl Into<BigInt>,
    ) -> Result<Self, Error> {
        let [above, below] = fraction(numerator, denominator)?;
        Ok(self.transformed([&above, &BigInt::ZERO, &BigInt::ZERO, &below]))
    }

    /// Returns this number plus `numerator`/`denominator`. The two share their digits, so it costs only
    /// a few products of their coefficients.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the denominator is 0.
    pub fn plus(
        &self,
        numerator: impl Into<BigInt>,
        denominator: impl Into<BigInt>,
    ) -> Result<Self, Error> {
        let [above, below] = fraction(numerator, denominator)?;
        Ok(self.transformed([&below, &above, &BigInt::ZERO, &below]))
    }

    /// Returns 1 divided by this number. The two share their digits, so it costs only
    /// a few products of their coefficients.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the number is 0.
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the default budget cannot tell a closure from 0.
    pub fn reciprocal(&self) -> Result<Self, Error> {
        if self.sign(&mut Budget::default().meter("telling this number from 0"))? == Sign::NoSign {
            return Err(invalid("0 has no reciprocal"));
        }
        Ok(self.transformed([0, 1, 1, 0].map(BigInt::from).each_ref()))
    }

    fn of(kind: Kind) -> Self {
        Self { matrix: [1, 0, 0, 1].map(Into::into), source: Some(Arc::new(Source::new(kind))) }
    }

    pub(crate) fn of_fraction([above, below]: [BigInt; 2]) -> Self {
        let sign = below.signum();
        Self { matrix: [BigInt::ZERO, above * &sign, BigInt::ZERO, below * sign], source: None }
    }

    fn of_root(root: Root) -> Self {
        root.as_fraction().map_or_else(|| Self::of(Kind::Root(root)), Self::of_fraction)
    }

    fn of_only_root(polynomial: Vec<BigInt>, low: BigInt, high: BigInt) -> Self {
        let sign_before = sturm::sign_at(&polynomial, &low);
        if sign_before == Sign::NoSign {
            return Self::of_fraction([low, BigInt::ONE]);
        }
        // A quadratic irrational has an exact test for ties. The polynomial rises at its root with the plus.
        if let [c, b, a] = &polynomial[..]
            && let Ok(root) = QuadraticIrrational::new(
                -b,
                BigInt::from_biguint(-sign_before, BigUint::ONE),
                b * b - 4 * a * c,
                2 * a,
            )
        {
            return root.into();
        }
        let terms =
            polynomial.into_iter().enumerate().rev().map(|(power, term)| (power as u32, term));
        Self::of_root(Root::new(terms, low, high))
    }

    /// Returns (px + q)/(rx + s) for this number x. The caller knows that the denominator is not 0.
    pub(crate) fn transformed(&self, [p, q, r, s]: [&BigInt; 4]) -> Self {
        let [a, b, c, d] = &self.matrix;
        let cross = |w, x, y, z| multiply_signed(w, x) + multiply_signed(y, z);
        match &self.source {
            Some(_) if p.is_zero() && r.is_zero() => Self::of_fraction([q.clone(), s.clone()]),
            None => Self::of_fraction([cross(p, b, q, d), cross(r, b, s, d)]),
            source => Self {
                matrix: [
                    cross(p, a, q, c),
                    cross(p, b, q, d),
                    cross(r, a, s, c),
                    cross(r, b, s, d),
                ],
                source: source.clone(),
            },
        }
    }

    pub(crate) fn sign(&self, meter: &mut Meter<'_>) -> Result<Sign, Error> {
        sign_of([self, self], [&BigInt::ONE, &BigInt::ZERO, &BigInt::ZERO], meter)
    }

    /// Returns the numerator and the positive denominator, if the number is known to be rational.
    pub(crate) fn as_fraction(&self) -> Option<[&BigInt; 2]> {
        self.source.is_none().then(|| [&self.matrix[1], &self.matrix[3]])
    }

    pub(crate) fn ball(&self, point: u64) -> Ball {
        let [a, b, c, d] = &self.matrix;
        let enclose = |point| {
            let source = self
                .source
                .as_ref()
                .map_or_else(|| Ball::exact(BigInt::ZERO, point), |source| source.ball(point));
            source.affine(a, b).over(&source.affine(c, d))
        };
        Ball::around(refine(point, enclose), point)
    }
}

impl From<QuadraticIrrational> for Real {
    fn from(number: QuadraticIrrational) -> Self {
        let (whole, factor, radicand, divisor) = number.coefficients();
        Self::of(Kind::SquareRoot(radicand.magnitude().clone())).transformed([
            factor,
            whole,
            &BigInt::ZERO,
            divisor,
        ])
    }
}

/// Shows a fraction exactly, and any other number to about nine places.
impl fmt::Debug for Real {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_fraction() {
            Some([above, below]) => write!(formatter, "Real({above}/{below})"),
            None => {
                write!(formatter, "Real(about {}e-9)", (self.ball(64).center * 1_000_000_000) >> 64)
            }
        }
    }
}
