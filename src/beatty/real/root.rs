//! The only root of a polynomial in an interval. For the first bits, Newton's method guesses and a
//! change of sign proves. From there on, Newton's method on balls proves its own steps.

use num_bigint::{BigInt, Sign};
use num_traits::{Signed, Zero};

use super::ball::{Ball, refine};
use crate::arith::division::floor_divide;
use crate::arith::product::{multiply_signed, power};

/// The polynomial changes its sign at the root, and has no other root from `low` to `high`.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Root {
    /// The exponents with their coefficients, highest first.
    terms: Vec<(u32, BigInt)>,
    low: BigInt,
    high: BigInt,
}

/// The number `mantissa`·2^`exponent`.
#[derive(Clone, Copy)]
struct Dyadic<'a> {
    mantissa: &'a BigInt,
    exponent: i64,
}

fn shifted(number: &BigInt, places: i64) -> BigInt {
    if places < 0 { number >> places.unsigned_abs() } else { number << places }
}

impl Dyadic<'_> {
    /// Returns the bits after the point.
    fn point(self) -> u64 {
        self.exponent.min(0).unsigned_abs()
    }

    fn ball(self, point: u64) -> Ball {
        Ball::exact(shifted(self.mantissa, self.exponent + point as i64), point)
    }
}

fn evaluate(terms: impl Iterator<Item = (u32, BigInt)>, x: &Ball) -> Ball {
    let (mut sum, mut last) = (Ball::exact(BigInt::ZERO, x.point), None);
    for (exponent, coefficient) in terms.chain([(0, BigInt::ZERO)]) {
        if let Some(gap) = last.replace(exponent).map(|last| last - exponent).filter(|&gap| gap > 0)
        {
            sum = sum.times(&x.power(gap));
        }
        sum.center += coefficient << x.point;
    }
    sum
}

impl Root {
    /// The polynomial is not 0 at `low`.
    pub(super) fn new(
        terms: impl Iterator<Item = (u32, BigInt)>,
        low: BigInt,
        high: BigInt,
    ) -> Self {
        let mut root = Self { terms: terms.filter(|term| !term.1.is_zero()).collect(), low, high };
        if root.sign_at(Dyadic { mantissa: &root.low, exponent: 0 }) == Sign::Plus {
            root.terms.iter_mut().for_each(|term| term.1 = -&term.1);
        }
        root
    }

    /// Describes the positive root of x^`degree` - `number`, for a positive number.
    pub(super) fn of_number(number: &BigInt, degree: u32) -> Self {
        let high = BigInt::ONE << number.bits().div_ceil(degree.into());
        Self::new([(degree, BigInt::ONE), (0, -number)].into_iter(), BigInt::ZERO, high)
    }

    /// Returns the bits of the longest coefficient.
    pub(super) fn length(&self) -> u64 {
        self.terms.iter().map(|term| term.1.bits()).max().unwrap_or(0)
    }

    fn derivative(&self) -> impl Iterator<Item = (u32, BigInt)> {
        self.terms.iter().filter_map(|(power, term)| Some((power.checked_sub(1)?, term * power)))
    }

    pub(super) fn products_in_an_evaluation(&self) -> u64 {
        self.terms.len() as u64 + u64::from(self.terms[0].0.ilog2())
    }

    /// The evaluation becomes exact once the point is long enough, so the loop ends even at a root.
    fn sign_at(&self, x: Dyadic<'_>) -> Sign {
        let mut guard = 64;
        loop {
            if let Some(sign) =
                evaluate(self.terms.iter().cloned(), &x.ball(x.point() + guard)).sign()
            {
                return sign;
            }
            guard *= 4;
        }
    }

    /// Whether the root is at least `mantissa`·2^`exponent`.
    fn reaches(&self, mantissa: &BigInt, exponent: i64) -> bool {
        let x = Dyadic { mantissa, exponent };
        let (point, scaled) = (x.point(), x.ball(x.point()).center);
        scaled <= &self.low << point
            || (scaled <= &self.high << point && self.sign_at(x) != Sign::Plus)
    }

    /// Returns the root times 2^`bits`, to within 2.
    pub(super) fn scaled(&self, bits: u64) -> BigInt {
        refine(bits, |point| self.enclose(point, point - bits))
    }

    /// By the mean value theorem, the root is m - f(m)/f′(x) for some x in any ball around m that holds the root.
    fn enclose(&self, point: u64, guard: u64) -> Option<Ball> {
        if point <= 8 * guard {
            return Some(Ball::around(self.floor(point), point));
        }
        let rough = self.enclose(point / 2 + guard, guard)?;
        let middle = Ball::exact(&rough.center << (point - rough.point), point);
        // The value is so small that it can be divided in the larger units of the rough ball.
        let value = Ball { point: rough.point, ..evaluate(self.terms.iter().cloned(), &middle) };
        let step = value.over(&evaluate(self.derivative(), &rough))?;
        Some(Ball { center: middle.center - step.center, radius: step.radius, point })
    }

    /// Returns the floor of the root times 2^`bits`.
    ///
    /// The root lies from `floor` to `floor` + 1, in units of 2^`exponent`. A step that gains its bits is
    /// followed by one that tries for twice as many, and a step of one bit is a bisection, which cannot fail.
    fn floor(&self, bits: u64) -> BigInt {
        let mut exponent = (&self.high - &self.low).bits() as i64;
        let above = (&self.low >> exponent) + 1_u8;
        let (mut floor, mut gain) = (&above - u8::from(!self.reaches(&above, exponent)), 1);
        while exponent > -(bits as i64) {
            gain = gain.min(exponent + bits as i64);
            let (middle, finer) = ((&floor << 1_u8) + 1_u8, exponent - gain);
            let found = match gain {
                1 => Some(&middle - u8::from(!self.reaches(&middle, finer))),
                _ => self
                    .guess(Dyadic { mantissa: &middle, exponent: exponent - 1 }, finer)
                    .filter(|guess| {
                        guess >> gain == floor
                            && self.reaches(guess, finer)
                            && !self.reaches(&(guess + 1_u8), finer)
                    }),
            };
            match found {
                Some(found) => (floor, exponent, gain) = (found, finer, 2 * gain),
                None => gain /= 2,
            }
        }
        floor
    }

    /// Takes one step of Newton's method, and returns its result in units of 2^`exponent`.
    fn guess(&self, x: Dyadic<'_>, exponent: i64) -> Option<BigInt> {
        // A guard that grows with the precision outlasts any cancellation.
        let x = x.ball(exponent.min(0).unsigned_abs() + x.point() / 8 + 64);
        let step =
            evaluate(self.terms.iter().cloned(), &x).over(&evaluate(self.derivative(), &x))?;
        Some((x.center - step.center) >> (x.point as i64 + exponent))
    }

    /// Returns the root as a fraction, if it is one. Its denominator then divides the leading coefficient.
    pub(super) fn as_fraction(&self) -> Option<[BigInt; 2]> {
        let (degree, below) = (self.terms[0].0, self.terms[0].1.abs());
        let bits = below.bits() + 2;
        let scaled = multiply_signed(&self.floor(bits), &below);
        let above = floor_divide(&(scaled + (BigInt::ONE << (bits - 1))), &(BigInt::ONE << bits));
        let term = |(exponent, coefficient): &(u32, BigInt)| {
            let sign = if exponent % 2 == 1 { above.sign() } else { Sign::Plus };
            let rising = BigInt::from_biguint(sign, power(above.magnitude(), *exponent));
            let falling = power(below.magnitude(), degree - exponent).into();
            multiply_signed(&multiply_signed(coefficient, &rising), &falling)
        };
        let is_inside = (&self.low * &below..=&self.high * &below).contains(&above);
        (is_inside && self.terms.iter().map(term).sum::<BigInt>().is_zero())
            .then_some([above, below])
    }
}
