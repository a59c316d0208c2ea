//! Floors, roots, powers, logarithms and exponentials of any [`Real`].

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};

use super::arithmetic::{MOST_EXACT_BITS, MOST_GCD_BITS};
use super::ball::product;
use super::source::Operation;
use super::{HIGHEST_ROOT, Real, check_degree, invalid, no_even_root, recognition};
use crate::arith::division::floor_divide;
use crate::arith::limbs::LIMB_BITS;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind};

/// The largest x of e^x.
const HIGHEST_EXPONENT: u32 = 1_000_000;
/// The bits of that highest power, rounded up.
const MOST_POWER_BITS: u64 = HIGHEST_EXPONENT as u64 * 1443 / 1000;
/// A higher power of a number that is not exact goes through `exp`.
const MOST_EXPONENT_BITS: u64 = 10;
/// What an operator costs however short its numbers are.
const STEPS_FOR_AN_OPERATOR: u64 = 100;
/// Finding out whether a root or a logarithm of integers is exact takes this many steps for each of their bits.
const STEPS_FOR_A_TESTED_BIT: u64 = 4;

fn too_large(message: &str) -> Error {
    Error::past_fixed_limit(ErrorKind::InvalidInput, message)
}

fn too_large_a_power() -> Error {
    too_large(&format!("a power that is not exact may be at most e^{HIGHEST_EXPONENT}"))
}

impl Real {
    /// Returns the greatest integer that is at most this number. It finds 64 bits after the point, and more if the
    /// number is that close to an integer.
    ///
    /// ```
    /// use impartial::Real;
    ///
    /// assert_eq!("10^6 * ln(7)".parse::<Real>()?.floor()?, 1_945_910.into());
    /// assert_eq!("phi - phi^2".parse::<Real>()?.floor()?, (-1).into());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the default budget cannot find those bits, as when the number
    /// is an integer without being [known](Self#exact-numbers) as one.
    pub fn floor(&self) -> Result<BigInt, Error> {
        self.floor_within(&mut Budget::default().meter("the floor of this number"))
    }

    pub(crate) fn floor_within(&self, meter: &mut Meter<'_>) -> Result<BigInt, Error> {
        if let Some([above, below]) = self.as_fraction() {
            return Ok(floor_divide(above, below));
        }
        let halves = self.ball_within(LIMB_BITS, meter)?.center >> (LIMB_BITS - 1);
        let nearest: BigInt = (halves + 1) >> 1;
        let side = self.side_of(&nearest, "an integer", meter)?;
        Ok(nearest - u8::from(side == Sign::Minus))
    }

    /// Returns the square root. It finds the sign of this number, and whether the root is [exact](Self#exact-numbers).
    /// The root of a quadratic irrational is tested for that up to coefficients of 2,000 digits.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the number is negative.
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the default budget cannot tell the number from 0.
    pub fn sqrt(&self) -> Result<Self, Error> {
        self.root_within(2, &mut Budget::default().meter("this square root"))
    }

    /// Returns the natural logarithm. It finds only the sign of this number.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) unless the number is positive.
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the default budget cannot tell the number from 0.
    pub fn ln(&self) -> Result<Self, Error> {
        self.ln_within(&mut Budget::default().meter("this logarithm"))
    }

    /// Returns e to the power of this number. It finds only the first digits of this number.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the number is above 1,000,000.
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the default budget cannot find those digits.
    pub fn exp(&self) -> Result<Self, Error> {
        self.exp_within(&mut Budget::default().meter("this exponential"))
    }

    /// Charges for the operator that has made this number.
    pub(super) fn charged(self, meter: &mut Meter<'_>) -> Result<Self, Error> {
        let bits = self.length();
        meter.spend(STEPS_FOR_AN_OPERATOR + 2 * bits.min(MOST_GCD_BITS) + bits / 4)?;
        Ok(self)
    }

    pub(super) fn as_integer(&self) -> Option<&BigInt> {
        self.as_fraction().and_then(|[above, below]| below.is_one().then_some(above))
    }

    pub(super) fn ln_within(&self, meter: &mut Meter<'_>) -> Result<Self, Error> {
        match self.sign(meter)? {
            Sign::Plus if self.is_known_as(&Self::integer(1)) => Ok(Self::integer(0)),
            Sign::Plus if self.is_known_as(&Self::e()) => Ok(Self::integer(1)),
            Sign::Plus => Ok(Operation::Ln.of([self])),
            _ => Err(invalid("only a positive number has a logarithm")),
        }
    }

    pub(super) fn exp_within(&self, meter: &mut Meter<'_>) -> Result<Self, Error> {
        let ball = self.ball_within(LIMB_BITS, meter)?;
        if ball.center - BigInt::from(ball.radius) > BigInt::from(HIGHEST_EXPONENT) << LIMB_BITS {
            Err(too_large_a_power())
        } else if self.is_known_as(&Self::integer(0)) {
            Ok(Self::integer(1))
        } else if self.is_known_as(&Self::integer(1)) {
            Ok(Self::e())
        } else {
            Ok(Operation::Exp.of([self]))
        }
    }

    pub(super) fn log_within(&self, base: &Self, meter: &mut Meter<'_>) -> Result<Self, Error> {
        if base.is_known_as(&Self::integer(1)) {
            return Err(invalid("a logarithm cannot have the base 1"));
        }
        let ratio = self.ln_within(meter)? * base.ln_within(meter)?.reciprocal_within(meter)?;
        if let Some((number, base)) = self.as_integer().zip(base.as_integer()) {
            meter.spend((number.bits() + base.bits()) * STEPS_FOR_A_TESTED_BIT)?;
            return Self::log(number.clone(), base.clone());
        }
        Ok(recognition::exact_log([self, base], &ratio, meter)?.unwrap_or(ratio))
    }

    pub(super) fn root_within(&self, degree: u32, meter: &mut Meter<'_>) -> Result<Self, Error> {
        check_degree(degree)?;
        match (self.sign(meter)?, self.as_fraction()) {
            (sign, _) if sign == Sign::NoSign || degree == 1 => Ok(self.clone()),
            (Sign::Minus, _) if degree.is_multiple_of(2) => Err(no_even_root()),
            (Sign::Minus, _) => Ok(-(-self).root_within(degree, meter)?),
            (_, Some([above, below])) => {
                let scale =
                    Self::integer(below.clone()).whole_power(&(degree - 1).into(), meter)?;
                let number = product(above, &scale.matrix[1]);
                meter.spend(number.bits() * STEPS_FOR_A_TESTED_BIT)?;
                Ok(Self::root(number, degree)?.times(1, below.clone())?.reduced())
            }
            _ => {
                let root = match degree {
                    2 => Operation::SquareRoot.of([self]),
                    _ => self.ln_within(meter)?.times(1, degree)?.exp_within(meter)?,
                };
                Ok(recognition::exact_root(self, degree, &root, meter)?.unwrap_or(root))
            }
        }
    }

    /// Returns this number to the power of `exponent`, where 0^0 is 1.
    pub(super) fn power(&self, exponent: &Self, meter: &mut Meter<'_>) -> Result<Self, Error> {
        let whole = exponent.as_integer();
        if let Some(whole) =
            whole.filter(|whole| self.is_exact() || whole.bits() <= MOST_EXPONENT_BITS)
        {
            return self.whole_power(whole, meter);
        }
        let highest_root = if self.is_exact() { HIGHEST_ROOT } else { 2 };
        let root = exponent.as_fraction().and_then(|[above, below]| {
            Some((above, below.to_u32().filter(|below| (2..=highest_root).contains(below))?))
        });
        match (self.sign(meter)?, whole, root) {
            (Sign::NoSign, ..) if exponent.sign(meter)? == Sign::Plus => Ok(self.clone()),
            (Sign::NoSign, ..) => Err(invalid("0 has no negative power")),
            (Sign::Minus, None, _) => Err(invalid(
                "a negative number has only whole powers; write root(x, 3) for its cube root",
            )),
            (Sign::Minus, Some(whole), _) => (-self)
                .power(exponent, meter)
                .map(|power| if whole.is_odd() { -power } else { power }),
            (_, _, Some((above, degree))) => {
                self.root_within(degree, meter)?.power(&Self::integer(above.clone()), meter)
            }
            _ => (exponent * self.ln_within(meter)?).exp_within(meter),
        }
    }

    pub(super) fn whole_power(
        &self,
        exponent: &BigInt,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Error> {
        let base =
            if exponent.is_negative() { self.reciprocal_within(meter)? } else { self.clone() };
        if !base.is_exact() {
            let bits =
                base.ball_within(LIMB_BITS, meter)?.center.bits().saturating_sub(LIMB_BITS + 1);
            if exponent.magnitude() * bits > MOST_POWER_BITS.into() {
                return Err(too_large_a_power());
            }
        } else if exponent.magnitude() * (base.length() - 1) > (MOST_EXACT_BITS / 2).into() {
            return Err(too_large("an exact power may have about 10 million digits"));
        }
        (0..exponent.bits()).rev().try_fold(Self::integer(1), |power, place| {
            let square = &power * &power;
            if exponent.magnitude().bit(place) { square * &base } else { square }.charged(meter)
        })
    }
}
