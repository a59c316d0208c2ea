//! Reads a [`Real`] from an expression such as `sqrt(2*pi)`.

use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{Real, invalid};
use crate::arith::decimal;
use crate::beatty::quadratic::QuadraticIrrational;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind, quote};

/// Bounds the depth of the recursion.
const MOST_LEVELS: u32 = 200;
const MINUS: [&str; 2] = ["-", "−"];
const NAMES: &str = "e, pi, phi, sqrt(x), root(x, degree), ln(x), log(x, base) and exp(x)";

/// Reads an expression, such as `1/(e - 2)` or `pi^2/6`.
///
/// | what | how to write it |
/// | --- | --- |
/// | numbers, which are exact | `1995`, `1_995`, `1.618`, `1.5e-6` |
/// | constants | `e`, `pi` or `π`, `phi` or `φ` |
/// | operators | `+`, `-`, `*`, `/`, `^` or `**`, and brackets |
/// | functions | `sqrt(x)` or `√x`, `root(x, degree)`, `ln(x)`, `log(x, base)`, `exp(x)` |
///
/// Names may have capitals, and a product needs its `*`. Powers bind first and from the right, so `-2^2` is -4 and
/// `2^3^2` is 512. A negative number has only whole powers, and `0^0` is 1.
///
/// ```
/// use impartial::Real;
///
/// assert_eq!("10^6 / (pi - 3)".parse::<Real>()?.floor()?, 7_062_513.into());
/// assert!("1,618".parse::<Real>().is_err());
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`InvalidInput`](ErrorKind::InvalidInput), naming the cause, if the text is malformed or has no real value. The error is
/// the same past 200 levels of brackets, signs and powers, past the degree 10,000 of a root, and for a power that is
/// too large. An [exact](Real#exact-numbers) power may have about 10 million digits, and any other may reach e^1,000,000.
///
/// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the whole text needs more than one default budget, as when it
/// divides by `exp(ln(4)) - 4`.
impl FromStr for Real {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let budget = Budget::default();
        let meter = budget.meter("the expression");
        let mut parser =
            Parser { text, rest: text, levels: 0, meter, e: Self::e(), pi: Self::pi() };
        parser.whole().map_err(|cause| {
            Error::new(cause.kind(), format!("cannot read {}: {cause}", quote(text)))
                .with_limit(cause.limit())
        })
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    levels: u32,
    meter: Meter<'a>,
    /// All uses of a constant share its digits.
    e: Real,
    pi: Real,
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

impl<'a> Parser<'a> {
    fn whole(&mut self) -> Result<Real, Error> {
        let number = self.sum()?;
        if self.rest.trim_start().is_empty() {
            Ok(number)
        } else {
            Err(self.unexpected("an operator"))
        }
    }

    fn accept(&mut self, spellings: &[&str]) -> bool {
        self.rest = self.rest.trim_start();
        let rest = spellings.iter().find_map(|spelling| self.rest.strip_prefix(spelling));
        rest.inspect(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, is_part: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|next| !is_part(next)).unwrap_or(self.rest.len()));
        taken
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let before = &self.text[..self.text.len() - self.rest.len()];
        let is_after_digit = before.ends_with(|last: char| last.is_ascii_digit());
        invalid(&match self
            .rest
            .strip_prefix(',')
            .filter(|after| is_after_digit && starts_with_digit(after))
        {
            Some(_) if self.text.matches(',').count() > 1 => {
                "a number has no commas. Write it as 1.618 or as 1_000_000".to_owned()
            }
            Some(after) => {
                let [decimal, whole] = [".", ""].map(|mark| quote(&[before, mark, after].concat()));
                format!(
                    "the comma is ambiguous. Write {decimal} if it is a decimal comma, or {whole} if it marks thousands"
                )
            }
            _ if self.rest.is_empty() => format!("{wanted} is missing at the end"),
            _ => format!("{wanted} is missing before {}", quote(self.rest)),
        })
    }

    fn sum(&mut self) -> Result<Real, Error> {
        let mut sum = self.product()?;
        loop {
            let term = match () {
                () if self.accept(&["+"]) => self.product()?,
                () if self.accept(&MINUS) => -self.product()?,
                () => return Ok(sum),
            };
            sum = (sum + term).charged(&mut self.meter)?;
        }
    }

    fn product(&mut self) -> Result<Real, Error> {
        let mut product = self.signed()?;
        loop {
            let factor = match () {
                () if self.accept(&["*", "×", "·"]) => self.signed()?,
                () if self.accept(&["/"]) => self.signed()?.reciprocal_within(&mut self.meter)?,
                () => return Ok(product),
            };
            product = (product * factor).charged(&mut self.meter)?;
        }
    }

    /// Every circle of the recursion passes through here.
    fn signed(&mut self) -> Result<Real, Error> {
        if self.levels > MOST_LEVELS {
            let message =
                format!("the limit is {MOST_LEVELS} levels of brackets, signs and powers");
            return Err(Error::past_fixed_limit(ErrorKind::InvalidInput, message));
        }
        self.levels += 1;
        let number = match () {
            () if self.accept(&["+"]) => self.signed()?,
            () if self.accept(&MINUS) => -self.signed()?,
            () if self.accept(&["√"]) => self.signed()?.root_within(2, &mut self.meter)?,
            () => self.power()?,
        };
        self.levels -= 1;
        number.charged(&mut self.meter)
    }

    fn power(&mut self) -> Result<Real, Error> {
        let base = self.atom()?;
        if self.accept(&["^", "**"]) {
            base.power(&self.signed()?, &mut self.meter)
        } else {
            Ok(base)
        }
    }

    fn atom(&mut self) -> Result<Real, Error> {
        if self.accept(&["("]) {
            let inner = self.sum()?;
            return self.close().map(|()| inner);
        }
        let name = self.take_while(char::is_alphabetic).to_lowercase();
        let count = match name.as_str() {
            "" => return self.number(),
            "e" => return Ok(self.e.clone()),
            "pi" | "π" => return Ok(self.pi.clone()),
            "phi" | "φ" | "ϕ" => return Ok(QuadraticIrrational::golden_ratio().into()),
            "sqrt" | "ln" | "exp" => 1,
            "root" | "log" => 2,
            _ => {
                return Err(invalid(&format!(
                    "{} is unknown; the names are {NAMES}",
                    quote(&name)
                )));
            }
        };
        if !self.accept(&["("]) {
            return Err(self.unexpected("an opening bracket"));
        }
        let first = self.sum()?;
        let second = if count == 2 && self.accept(&[","]) { Some(self.sum()?) } else { None };
        self.close()?;
        call(&name, &first, second.as_ref(), &mut self.meter)
    }

    fn close(&mut self) -> Result<(), Error> {
        if self.accept(&[")"]) {
            Ok(())
        } else {
            Err(self.unexpected("an operator or a closing bracket"))
        }
    }

    fn digits(&mut self) -> String {
        let has_digits = starts_with_digit(self.rest);
        self.take_while(|next| has_digits && (next.is_ascii_digit() || next == '_'))
            .replace('_', "")
    }

    fn number(&mut self) -> Result<Real, Error> {
        let integer = |digits: &str| decimal::parse::<BigUint>(digits).map(Real::integer);
        let (whole, mut decimals) = (self.digits(), String::new());
        if let Some(rest) = self.rest.strip_prefix('.') {
            self.rest = rest;
            decimals = self.digits();
        }
        if whole.is_empty() && decimals.is_empty() {
            return Err(self.unexpected("a number"));
        }
        let mut exponent = -Real::integer(decimals.len());
        if let Some(signed) = self.rest.strip_prefix(['e', 'E'])
            && let unsigned = signed.strip_prefix(['+', '-', '−']).unwrap_or(signed)
            && starts_with_digit(unsigned)
        {
            self.rest = unsigned;
            let size = integer(&self.digits())?;
            exponent =
                if signed.starts_with(['-', '−']) { exponent - size } else { exponent + size };
        }
        let digits = integer(&(whole + &decimals))?;
        if exponent.as_integer().is_some_and(Zero::is_zero) {
            return Ok(digits);
        }
        Ok(digits * Real::integer(10).power(&exponent, &mut self.meter)?)
    }
}

fn call(
    name: &str,
    first: &Real,
    second: Option<&Real>,
    meter: &mut Meter<'_>,
) -> Result<Real, Error> {
    match (name, second) {
        ("sqrt", _) => first.root_within(2, meter),
        ("ln", _) => first.ln_within(meter),
        ("exp", _) => first.exp_within(meter),
        ("log", Some(base)) => first.log_within(base, meter),
        ("log", None) => Err(invalid(
            "log needs a base. Write ln(x) for the natural logarithm, or log(x, 10) for the base 10",
        )),
        _ => match second.and_then(Real::as_integer).filter(|degree| !degree.is_negative()) {
            Some(degree) => first.root_within(degree.to_u32().unwrap_or(u32::MAX), meter),
            None => {
                Err(invalid("root needs a positive whole number as its degree, as in root(2, 3)"))
            }
        },
    }
}
