//! The value of an expression. A result that would be too large is refused before it is computed.

use impartial::num_integer::Integer;
use impartial::num_traits::{One, Signed, ToPrimitive, Zero};
use impartial::{BigInt, BigUint, decimal};

use super::Failure;
use super::digits::FRACTION;
use super::expression::{Expression, Operator};

/// num-bigint's own product is slow, so two long factors have a lower limit than one long number.
const MOST_FACTOR_DIGITS: u64 = 5_000_000;

/// A numerator and a denominator that is not 0. They need not be in lowest terms.
type Ratio = (BigInt, BigInt);

/// The most digits in any value, with the words that refuse a larger one.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub(crate) digits: u64,
    pub(crate) reason: &'static str,
}

/// A lower bound on the digits of a number, from log10(2) > 0.3.
pub(super) fn digits_of(bits: u64) -> u64 {
    bits / 10 * 3
}

impl Limit {
    pub(super) fn whole(self, expression: &Expression<'_>) -> Result<BigInt, Failure> {
        as_whole(self.ratio(expression)?)
    }

    fn ratio(self, expression: &Expression<'_>) -> Result<Ratio, Failure> {
        match expression {
            Expression::Literal(digits) => {
                self.check(digits.text.len() as u64)?;
                Ok((
                    decimal::parse::<BigUint>(&digits.text)?.into(),
                    self.power(10.into(), &digits.decimals.into())?,
                ))
            }
            Expression::Negated(inner) => self.ratio(inner).map(|(above, below)| (-above, below)),
            Expression::Binary(operands, operator) => {
                self.apply(self.ratio(&operands[0])?, *operator, self.ratio(&operands[1])?)
            }
        }
    }

    fn apply(self, (a, b): Ratio, operator: Operator, (c, d): Ratio) -> Result<Ratio, Failure> {
        match operator {
            Operator::Add => {
                Ok((self.multiply(a, &d)? + self.multiply(c, &b)?, self.multiply(b, &d)?))
            }
            Operator::Multiply => Ok((self.multiply(a, &c)?, self.multiply(b, &d)?)),
            Operator::TimesTenTo => {
                let scale = self.apply((10.into(), BigInt::ONE), Operator::Power, (c, d))?;
                self.apply((a, b), Operator::Multiply, scale)
            }
            Operator::Power => {
                let exponent = as_whole((c, d))?;
                let raised = (self.power(a, &exponent.abs())?, self.power(b, &exponent.abs())?);
                match exponent.is_negative() {
                    true if raised.0.is_zero() => Err("it divides by 0".into()),
                    true => Ok((raised.1, raised.0)),
                    false => Ok(raised),
                }
            }
        }
    }

    fn check(self, digits: u64) -> Result<(), Failure> {
        if digits <= self.digits {
            Ok(())
        } else {
            Err(format!("it is too large: {}", self.reason).into())
        }
    }

    fn multiply(self, left: BigInt, right: &BigInt) -> Result<BigInt, Failure> {
        if right.is_one() {
            return Ok(left);
        }
        self.check(digits_of(left.bits() + right.bits()))?;
        check_factor(left.bits().min(right.bits()))?;
        Ok(left * right)
    }

    /// The exponent is not negative.
    fn power(self, base: BigInt, exponent: &BigInt) -> Result<BigInt, Failure> {
        if exponent.is_zero() {
            return Ok(BigInt::ONE);
        }
        let sign = if base.is_negative() && exponent.bit(0) { -1 } else { 1 };
        let (base, exponent) = (base.magnitude(), exponent.to_u32().unwrap_or(u32::MAX));
        let least_bits = base.bits().saturating_sub(1) * u64::from(exponent);
        self.check(digits_of(least_bits))?;
        let magnitude = if base.bits() <= 1 {
            base.clone()
        } else if *base == 10_u8.into() {
            self.check(u64::from(exponent) + 1)?;
            // Parsing text reaches the crate's fast product, which num-bigint's power does not.
            decimal::parse(&format!("1{}", "0".repeat(exponent as usize)))?
        } else if base.count_ones() == 1 {
            BigUint::ONE << least_bits
        } else {
            check_factor(least_bits / 2)?;
            base.pow(exponent)
        };
        Ok(BigInt::from(magnitude) * sign)
    }
}

fn check_factor(bits: u64) -> Result<(), Failure> {
    Limit {
        digits: MOST_FACTOR_DIGITS,
        reason: "the limit for two factors is 5 million digits each",
    }
    .check(digits_of(bits))
}

fn as_whole((above, below): Ratio) -> Result<BigInt, Failure> {
    if below.is_one() {
        return Ok(above);
    }
    check_factor(above.bits().min(below.bits()))?;
    let (quotient, remainder) = above.div_rem(&below);
    if remainder.is_zero() { Ok(quotient) } else { Err(FRACTION.into()) }
}
