//! Real numbers, as far as Beatty sequences need them.

mod arithmetic;
pub(crate) mod ball;
mod evaluation;
mod functions;
mod parser;
mod recognition;
mod root;
mod series;
pub(crate) mod sign;
mod source;
mod sturm;

use std::fmt;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{Signed, Zero};

use self::root::Root;
use self::sign::sign_of;
use self::source::{Kind, Source};
use super::quadratic::QuadraticIrrational;
use crate::arith::decimal;
use crate::arith::limbs::LIMB_BITS;
use crate::arith::product::multiply_signed;
use crate::arith::root::floor_root;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind};

const HIGHEST_ROOT: u32 = 10_000;
const HIGHEST_DEGREE: usize = 100;
/// The most that a polynomial's degree times the bits of its longest number may be.
const MOST_POLYNOMIAL_BITS: u64 = 1 << 15;
/// `Debug` gives up on a number after some tens of milliseconds.
const STEPS_FOR_DEBUG: u64 = 1 << 20;

/// A real number that can be the slope or the offset of a [`RealBeatty`](crate::RealBeatty) sequence.
///
/// The number is held as a way to find its digits, with a proven bound on their error. The digits are found
/// when a question needs them, and clones share them. Finding d digits takes O(d log³ d) time for each operation.
///
/// Write a number as [text](#impl-FromStr-for-Real), or build it with `+`, `-`, `*` and the methods below.
/// [`from_fn`](Self::from_fn) brings in any other number.
///
/// ```
/// use impartial::{Real, RealBeatty};
///
/// let slope: Real = "sqrt(2*pi)".parse()?;
/// assert_eq!(RealBeatty::new(slope)?.term(&1_000_000_u32)?, 2_506_628);
///
/// let (e, pi) = (Real::e(), Real::pi());
/// assert_eq!((&e * &pi - pi.ln()?).floor()?, 7.into());
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Exact numbers
///
/// Fractions and quadratic irrationals are held exactly, so their signs, floors and ties are decided. That includes each
/// root or logarithm of such numbers that is a fraction, and each root that is a quadratic irrational. Sums and products
/// stay exact within one quadratic field, up to coefficients of 10 million digits, and so does √2·√3.
///
/// Other numbers are known only by their digits, and no digits can show that `exp(ln(4)) - 4` is 0. A question that
/// depends on such a doubt ends in [`BudgetExceeded`](ErrorKind::BudgetExceeded), and never in a guess.
///
/// # Long expressions
///
/// An operator cannot fail, because it finds no digits. The method that needs the digits pays for every operation from
/// its [`Budget`], and fails if the expression is too long or its values are too large. The methods of this type use
/// the default budget, which reaches about a million sums and products.
#[derive(Clone)]
pub struct Real {
    /// The number is (at + b)/(ct + d), where t is the source. Without a source, a and c are 0.
    matrix: Arc<[BigInt; 4]>,
    source: Option<Arc<Source>>,
}

fn invalid(message: &str) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

fn check_degree(degree: u32) -> Result<(), Error> {
    match degree {
        0 => Err(invalid("there is no root of the degree 0")),
        1..=HIGHEST_ROOT => Ok(()),
        _ => {
            let message = format!("a root may have a degree of at most {HIGHEST_ROOT}");
            Err(Error::past_fixed_limit(ErrorKind::InvalidInput, message))
        }
    }
}

fn no_even_root() -> Error {
    invalid("a negative number has no real root of an even degree")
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
    /// find out whether the root is an integer or the square root of one.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the degree is 0 or above 10,000, or if it is even and the
    /// number is negative.
    pub fn root(number: impl Into<BigInt>, degree: u32) -> Result<Self, Error> {
        let number: BigInt = number.into();
        check_degree(degree)?;
        match degree {
            _ if number.is_negative() && degree.is_multiple_of(2) => Err(no_even_root()),
            _ if number.is_negative() => Ok(-Self::root(-number, degree)?),
            _ if number.is_zero() || degree == 1 => Ok(Self::integer(number)),
            2 => Ok(QuadraticIrrational::sqrt(number.clone())
                .map_or_else(|_| Self::integer(floor_root(number.magnitude())), Self::from)),
            _ => {
                // The square of a root that is quadratic is an integer, and its degree is even.
                let power = 2 - degree % 2;
                match Root::of_number(&number, degree / power).as_fraction() {
                    Some([integer, _]) => Self::root(integer, power),
                    None => Ok(Self::of(Kind::Root(Root::of_number(&number, degree)))),
                }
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
    /// theorem, which takes a few products for each pair of coefficients. A root that is a fraction or a quadratic
    /// irrational is recognised, and held exactly.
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
            (polynomial, 1) => Ok(recognition::only_root(&polynomial, low, high)),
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
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the default budget cannot tell the number from 0.
    pub fn reciprocal(&self) -> Result<Self, Error> {
        self.reciprocal_within(&mut Budget::default().meter("telling this number from 0"))
    }

    /// Returns the numerator and the positive denominator if the number is [known](Self#exact-numbers) to be a
    /// fraction, at no cost. They need not be in lowest terms.
    #[must_use]
    pub fn as_fraction(&self) -> Option<[&BigInt; 2]> {
        self.source.is_none().then(|| [&self.matrix[1], &self.matrix[3]])
    }

    fn reciprocal_within(&self, meter: &mut Meter<'_>) -> Result<Self, Error> {
        if self.sign(meter)? == Sign::NoSign {
            return Err(invalid("0 has no reciprocal, so nothing can be divided by it"));
        }
        Ok(self.transformed([0, 1, 1, 0].map(BigInt::from).each_ref()))
    }

    fn of(kind: Kind) -> Self {
        let matrix = Arc::new([1, 0, 0, 1].map(Into::into));
        Self { matrix, source: Some(Arc::new(Source::new(kind))) }
    }

    fn integer(number: impl Into<BigInt>) -> Self {
        Self::of_fraction([number.into(), BigInt::ONE])
    }

    pub(crate) fn of_fraction([above, below]: [BigInt; 2]) -> Self {
        let sign = below.signum();
        let matrix = Arc::new([BigInt::ZERO, above * &sign, BigInt::ZERO, below * sign]);
        Self { matrix, source: None }
    }

    /// Returns (px + q)/(rx + s) for this number x. The caller knows that the denominator is not 0.
    pub(crate) fn transformed(&self, [p, q, r, s]: [&BigInt; 4]) -> Self {
        let [a, b, c, d] = &*self.matrix;
        let cross = |w, x, y, z| multiply_signed(w, x) + multiply_signed(y, z);
        match &self.source {
            Some(_) if p.is_zero() && r.is_zero() => Self::of_fraction([q.clone(), s.clone()]),
            None => Self::of_fraction([cross(p, b, q, d), cross(r, b, s, d)]),
            source => Self {
                matrix: Arc::new([
                    cross(p, a, q, c),
                    cross(p, b, q, d),
                    cross(r, a, s, c),
                    cross(r, b, s, d),
                ]),
                source: source.clone(),
            },
        }
    }

    pub(crate) fn sign(&self, meter: &mut Meter<'_>) -> Result<Sign, Error> {
        self.side_of(&BigInt::ZERO, "0", meter)
    }

    /// Returns the sign of this number less `integer`, which a message calls `name`.
    fn side_of(&self, integer: &BigInt, name: &str, meter: &mut Meter<'_>) -> Result<Sign, Error> {
        if !self.is_exact() {
            // `sign_of` takes a constant's first digits as free, but a huge factor makes them many.
            self.ball_within(LIMB_BITS, meter)?;
        }
        sign_of([self, self], [&BigInt::ONE, &BigInt::ZERO, &-integer], meter).map_err(|error| {
            error.with_note(format!("A number may be {name} exactly, which no digits can show"))
        })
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

/// Shows a fraction exactly, and any other number to about nine places if those are quick to find.
impl fmt::Debug for Real {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |number: &BigInt| {
            let sign = if number.is_negative() { "-" } else { "" };
            sign.to_owned() + &decimal::format(number.magnitude())
        };
        if let Some([above, below]) = self.as_fraction() {
            return write!(formatter, "Real({}/{})", digits(above), digits(below));
        }
        let budget = Budget::default().with_steps(STEPS_FOR_DEBUG);
        match self.ball_within(64, &mut budget.meter("showing this number")) {
            Ok(ball) => {
                write!(
                    formatter,
                    "Real(about {}e-9)",
                    digits(&((ball.center * 1_000_000_000) >> 64))
                )
            }
            Err(_) => formatter.write_str("Real(..)"),
        }
    }
}
