//! Ostrowski's numeration, in which the places are worth the denominators of a number's convergents.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{Expansion, FIRST_POINT};
use crate::arith::decimal::for_message;
use crate::arith::division::divide;
use crate::arith::euclid::{Convergents, Ratio};
use crate::arith::natural::Natural;
use crate::beatty::floor_sum::halves::Run;
use crate::beatty::real::Real;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind};

/// Up to this many digits are added up one by one, and more by halves.
const DIGITS_IN_A_LEAF: usize = 16;

impl Real {
    /// Returns the Ostrowski digits of `n` for this irrational number, lowest first and without leading zeros.
    ///
    /// Let the number be [a₀; a₁, a₂, ...], with the convergents pₖ/qₖ, so that q₀ = 1 and q₁ = a₁. Every n is
    /// b₀q₀ + b₁q₁ + ... in exactly one way that keeps three rules: b₀ < a₁, bₖ ≤ aₖ₊₁, and bₖ = aₖ₊₁ only if
    /// bₖ₋₁ = 0. For the golden ratio, the digits are one 0 and then those of [`Zeckendorf`](crate::Zeckendorf).
    ///
    /// For n > 0, the floor of n times the number is b₀p₀ + b₁p₁ + ..., less 1 if the lowest digit that is not 0
    /// has an odd place.
    ///
    /// An `n` of d decimal digits takes about 2d digits of the number, and O(d log² d) time besides.
    ///
    /// ```
    /// use impartial::{BigUint, Real};
    ///
    /// // The denominators for π are 1, 7, 106 and 113, and 1000 = 5·1 + 13·7 + 8·113.
    /// let digits = Real::pi().ostrowski_digits(&1000_u32)?;
    /// assert_eq!(digits, [5_u8, 13, 0, 8].map(BigUint::from));
    /// assert_eq!(Real::pi().from_ostrowski_digits::<u32>(&digits)?, 1000);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the number is a [known fraction](Self::as_fraction).
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the default [`Budget`] does not prove enough terms of the
    /// [continued fraction](Self::continued_fraction). For π it reaches an `n` of 2 million digits.
    pub fn ostrowski_digits<N: Natural>(&self, n: &N) -> Result<Vec<BigUint>, Error> {
        let (n, budget) = (n.to_big(), Budget::default());
        let meter = &mut budget.meter("finding these Ostrowski digits");
        let mut expansion = self.after_floor(2 * n.bits() + FIRST_POINT, meter)?;
        let mut failure = None;
        let terms = std::iter::from_fn(|| {
            expansion.next(meter).map_err(|error| failure = Some(error)).ok()
        });
        let run =
            Run::new(&mut terms.fuse().map(|term| term.into_parts().1).peekable(), n.bits().max(1));
        // The run takes up to two terms too many, so a failure matters only if its denominators do not pass n.
        if let Some(error) = failure.filter(|_| run.convergents.last.denominator <= n) {
            return Err(error);
        }
        let mut digits = vec![BigUint::ZERO; run.convergents.count + 1];
        add_digits(&run, n, &mut digits);
        digits.truncate(significant(&digits).len());
        Ok(digits)
    }

    /// Returns the integer that has these [Ostrowski digits](Self::ostrowski_digits), lowest first. Leading zeros are
    /// allowed. It takes one term of the continued fraction for each digit, and O(d log² d) time for d digits.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput), naming the place, if a digit breaks one of the three rules.
    /// [`Overflow`](ErrorKind::Overflow) if the integer does not fit in `N`.
    /// The errors of [`ostrowski_digits`](Self::ostrowski_digits) apply too.
    pub fn from_ostrowski_digits<N: Natural>(&self, digits: &[BigUint]) -> Result<N, Error> {
        let (digits, budget) = (significant(digits), Budget::default());
        let meter = &mut budget.meter("reading these Ostrowski digits");
        let mut expansion = self.after_floor(FIRST_POINT, meter)?;
        let mut checked_term = |place| {
            let term = expansion.next(meter)?.into_parts().1;
            check_digit(digits, place, &term).map(|()| term)
        };
        let (_, sums) = weighted_sums(digits, 0, &mut checked_term)?;
        N::from_big(sums.denominator)
            .ok_or_else(|| Error::overflow::<N>("the value of these digits"))
    }

    /// Returns the terms a₁, a₂, ..., of which the first come from this many bits.
    fn after_floor(&self, point: u64, meter: &mut Meter<'_>) -> Result<Expansion, Error> {
        if self.as_fraction().is_some() {
            let message = "Ostrowski digits need an irrational number, and this is a fraction";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        let mut expansion = Expansion::new(self, point);
        expansion.next(meter)?;
        Ok(expansion)
    }
}

/// Leaves out the leading zeros.
fn significant(digits: &[BigUint]) -> &[BigUint] {
    &digits[..digits.iter().rposition(|digit| !digit.is_zero()).map_or(0, |last| last + 1)]
}

/// Adds the digits of `n` to `digits`, which has a place for each term of the run and one more.
///
/// `n` is below the sum of the last two denominators. The high digits are those of the number of whole images in a
/// prefix of n letters, and the low digits are those of the letters that are left. The two share one place.
fn add_digits(run: &Run, mut n: BigUint, digits: &mut [BigUint]) {
    if let Some([outer, inner]) = run.halves.as_deref() {
        let ((high, low), middle) = (run.whole_images(outer, inner, &n), outer.convergents.count);
        add_digits(inner, high, &mut digits[middle..]);
        return add_digits(outer, low, &mut digits[..=middle]);
    }
    // Euclid's algorithm on the last two denominators gives the others, down to the first that is 1.
    let [last, previous] = run.lengths();
    let mut worths = Ratio::new(previous.clone(), last.clone());
    for digit in digits.iter_mut().rev() {
        let times;
        (times, n) = divide(&n, &worths.denominator);
        *digit += times;
        if n.is_zero() {
            break;
        }
        worths.take_term();
    }
}

/// Holds the digit at `place` to the rules, given the next term of the continued fraction.
fn check_digit(digits: &[BigUint], place: usize, term: &BigUint) -> Result<(), Error> {
    let may_reach_term = digits[..place].last().is_some_and(Zero::is_zero);
    let greatest = term - u8::from(!may_reach_term);
    if digits[place] <= greatest {
        return Ok(());
    }
    let reason =
        if place > 0 && !may_reach_term { ", as the digit before it is not 0" } else { "" };
    let [digit, greatest] = [&digits[place], &greatest].map(for_message);
    let message = format!(
        "the Ostrowski digit at place {place} is {digit}, but may be at most {greatest}{reason}"
    );
    Err(Error::new(ErrorKind::InvalidInput, message))
}

/// Returns the convergents of the terms for these digits, which start at the place `first`. It also returns the sums
/// of each digit times the numerator, and times the denominator, of its convergent among those.
fn weighted_sums(
    digits: &[BigUint],
    first: usize,
    term_at: &mut impl FnMut(usize) -> Result<BigUint, Error>,
) -> Result<(Convergents, Ratio), Error> {
    if digits.len() > DIGITS_IN_A_LEAF {
        let (low, high) = digits.split_at(digits.len() / 2);
        let (outer, low_sums) = weighted_sums(low, first, term_at)?;
        let (inner, high_sums) = weighted_sums(high, first + low.len(), term_at)?;
        return Ok((outer.then(&inner), outer.prepend(&high_sums).mediant(&low_sums)));
    }
    let (mut convergents, mut sums) = (Convergents::of_no_terms(), Ratio::new(0_u8, 0_u8));
    for (place, digit) in (first..).zip(digits) {
        // The check comes first, so that a huge digit is refused before it is multiplied.
        let term = term_at(place)?;
        sums = convergents.last.scaled(digit).mediant(&sums);
        convergents.push(&term);
    }
    Ok((convergents, sums))
}
