//! The continued fraction of a [`Real`], and the numeration that rests on it.

mod ostrowski;

use num_bigint::{BigInt, BigUint};

use super::floor_sum::split;
use super::real::Real;
use super::real::ball::Ball;
use crate::arith::euclid::{
    Convergents, Ratio, Terms, running_convergent, safe_margin, take_terms, terms_of,
};
use crate::arith::limbs::power_of_two;
use crate::budget::{Budget, Meter};
use crate::error::Error;

/// The bits after the point from which the first terms come.
const FIRST_POINT: u64 = 128;
/// What one more bit of the number costs to turn into terms.
const STEPS_FOR_A_BIT: u64 = 3;
/// The working memory for each bit of the number, which includes a tree of convergents over the terms.
const BYTES_FOR_A_BIT: u64 = 24;

impl Real {
    /// Yields the terms of the continued fraction. The first term is the floor of the number, and the others are
    /// positive. The terms of a [known fraction](Self::as_fraction) end, and the last is above 1 unless it is the floor.
    ///
    /// Every term is proven by an interval that holds the number. When those terms are used up, the iterator doubles
    /// the digits. For most numbers n terms need about n digits, and take O(n log² n) time besides those digits.
    ///
    /// ```
    /// use impartial::{BigInt, Real};
    ///
    /// let terms: Result<Vec<_>, _> = Real::pi().continued_fraction().take(5).collect();
    /// assert_eq!(terms?, [3, 7, 15, 1, 292].map(BigInt::from));
    /// assert_eq!(Real::rational(415, 93)?.continued_fraction().count(), 4);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Each term may spend the default [`Budget`], which reaches about 9 million terms of π. Past that the iterator
    /// yields [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded), and ends. It does the same at the last term of a
    /// fraction that is known only by its digits, such as `exp(ln(4))`.
    pub fn continued_fraction(&self) -> impl Iterator<Item = Result<BigInt, Error>> + use<> {
        let exact = self.as_fraction().map(|[above, below]| {
            let (floor, rest) = split(above, below.magnitude());
            let terms = terms_of(Ratio::new(rest, below.magnitude().clone()));
            std::iter::once(floor).chain(terms.map(BigInt::from)).map(Ok)
        });
        let mut expansion = exact.is_none().then(|| Expansion::new(self, FIRST_POINT));
        let budget = Budget::default();
        let proven = std::iter::from_fn(move || {
            let term = expansion.as_mut()?.next(&mut budget.meter("this continued fraction"));
            expansion.take_if(|_| term.is_err());
            Some(term)
        });
        exact.into_iter().flatten().chain(proven)
    }

    /// Yields the convergents as (numerator, denominator), in lowest terms and with a positive denominator. Each costs
    /// a term of the [continued fraction](Self::continued_fraction) and two products with that term, so n convergents
    /// take O(n²) time.
    ///
    /// ```
    /// use impartial::Real;
    ///
    /// assert_eq!(Real::pi().convergents().nth(3), Some(Ok((355.into(), 113.into()))));
    /// ```
    ///
    /// # Errors
    ///
    /// An error of the continued fraction is yielded, and ends the convergents.
    pub fn convergents(&self) -> impl Iterator<Item = Result<(BigInt, BigInt), Error>> + use<> {
        let mut convergent = running_convergent();
        self.continued_fraction().map(move |term| term.map(&mut convergent))
    }
}

/// The terms of a number x that is no known fraction.
///
/// They are those of 1/(x - `shift`), except that the first is less by the shift. So the floor is proven like any
/// other term, also for a number that is negative or next to an integer.
struct Expansion {
    number: Real,
    /// An integer that is about 2 to 3 below the number, once the first digits are known.
    shift: Option<BigInt>,
    /// The bits after the point that the next terms will come from.
    point: u64,
    /// The convergents of all terms that are proven so far.
    proven: Convergents,
    /// The proven terms that nobody has taken yet.
    waiting: Terms,
    has_yielded_floor: bool,
}

impl Expansion {
    fn new(number: &Real, point: u64) -> Self {
        Self {
            number: number.clone(),
            shift: None,
            point,
            proven: Convergents::of_no_terms(),
            waiting: Terms::default(),
            has_yielded_floor: false,
        }
    }

    fn next(&mut self, meter: &mut Meter<'_>) -> Result<BigInt, Error> {
        loop {
            let Some(term) = self.waiting.pop().map(BigInt::from) else {
                self.prove_more(meter).map_err(|error| {
                    let place = self.proven.count;
                    error.with_note(format!(
                        "Term {place} is not proven. If the number is a fraction that ends there, no digits can show it"
                    ))
                })?;
                continue;
            };
            let is_floor = !std::mem::replace(&mut self.has_yielded_floor, true);
            return Ok(match &self.shift {
                Some(shift) if is_floor => term + shift,
                _ => term,
            });
        }
    }

    /// Queues the terms that the next interval decides, of which there may be none.
    fn prove_more(&mut self, meter: &mut Meter<'_>) -> Result<(), Error> {
        let used_bits = 2 * self.proven.last.denominator.bits();
        let steps = self.point.saturating_sub(used_bits).saturating_mul(STEPS_FOR_A_BIT);
        meter.solved = self.proven.count as u64;
        meter.expect_memory(self.point.saturating_mul(BYTES_FOR_A_BIT))?;
        meter.spend(steps)?;
        let Ball { center, radius, point } = self.number.ball_within(self.point, meter)?;
        self.point = 2 * point;
        let shift = self.shift.get_or_insert_with(|| (&center >> point) - 2);
        let ratio = Ratio::new(power_of_two(point), (center - (&*shift << point)).into_parts().1);
        // The center is not the number, and is of use only if it has the proven terms too.
        if let [Ok(above), Ok(below)] = self.proven.strip(&ratio).map(BigUint::try_from)
            && above < below
        {
            let margin = safe_margin(ratio.denominator.bits(), radius.bits());
            let more = take_terms(&mut Ratio::new(above, below), margin, &mut self.waiting);
            self.proven = self.proven.then(&more);
        }
        Ok(())
    }
}
