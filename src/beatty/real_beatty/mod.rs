//! Beatty sequences of any real slope and offset.

mod line;
mod moments;
mod sums;
mod word;

use std::fmt;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint, Sign};

use self::line::{Line, Rational, Shape};
use super::real::Real;
use super::real::sign::sign_of;
use super::{Beatty, invalid, narrow_term};
use crate::arith::natural::{Natural, try_subtract};
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind};
use crate::sync::Shared;

/// The highest power of the index, and of the term, in a sum.
const HIGHEST_POWER: u32 = 32;

/// The sequence ⌊nα + β⌋ for n = 1, 2, 3, ..., with any [`Real`] slope α > 0 and offset β.
///
/// The methods mean what they mean on [`Beatty`], and every floor is proven. A term costs one
/// product with the digits of α, which are cached and shared by clones.
///
/// ```
/// use impartial::{Real, RealBeatty};
///
/// let beatty = RealBeatty::new(Real::e())?;
/// assert_eq!(beatty.term(&10_u64.pow(18))?, 2_718_281_828_459_045_235);
/// assert_eq!((beatty.index_of(&13_u32)?, beatty.index_of(&14_u32)?), (Some(5), None));
/// assert_eq!(beatty.complement()?.term(&3_u32)?, 4);
/// assert_eq!(beatty.sum(&8_u32)?, 94_u32.into());
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Ties and errors
///
/// No number of digits can show that nα + β is exactly an integer. The crate decides such a *tie* by a formula if
/// α and β are [exact](Real#exact-numbers) and lie in one quadratic field, or if they are made from the same number by
/// [`times`](Real::times), [`plus`](Real::plus) and [`reciprocal`](Real::reciprocal). Any other tie ends in
/// [`BudgetExceeded`](ErrorKind::BudgetExceeded), with a message that names the index. Every method that needs a
/// floor can fail in that way, or be [`Cancelled`](ErrorKind::Cancelled).
#[doc(alias = "Sturmian", alias = "spectrum")]
#[derive(Clone)]
pub struct RealBeatty {
    line: Arc<Line>,
    /// Counts the terms of ⌊nα + β⌋ itself.
    counts: Arc<Shared<Line>>,
    /// Whether ⌊α + β⌋ is 0, and is left out. A complement's complement has only positive terms.
    skips_zero: bool,
    /// In a complement, how many of the first terms are 1, 2, 3, ... without lying on the line.
    head: Option<BigUint>,
    budget: Budget,
}

impl RealBeatty {
    /// Creates the sequence ⌊nα⌋, with the default budget. It finds the first digits of the slope.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](ErrorKind::InvalidRules) unless the slope is positive.
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the default budget cannot tell it from 0.
    pub fn new(slope: Real) -> Result<Self, Error> {
        let budget = Budget::default();
        if slope.sign(&mut budget.meter("telling the slope from 0"))? != Sign::Plus {
            return Err(invalid("the slope must be positive"));
        }
        Ok(Self::plain([slope, Real::of_fraction([BigInt::ZERO, BigInt::ONE])], budget))
    }

    fn plain(numbers: [Real; 2], budget: Budget) -> Self {
        let line = Arc::new(Line::new(Arc::new(numbers), Shape::Terms, 0));
        Self { line, counts: Arc::default(), skips_zero: false, head: None, budget }
    }

    /// Sets the offset β, and keeps the slope with its digits. It costs about one small term.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](ErrorKind::InvalidRules) if term 1 would be negative.
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the budget cannot find the offset's first digits after the point.
    pub fn with_offset(self, offset: Real) -> Result<Self, Error> {
        offset.ball_within(64, &mut self.meter())?;
        let shifted = Self::plain([self.line.slope.clone(), offset], self.budget);
        if shifted.line.side(&BigUint::ONE, &BigInt::ZERO, &mut shifted.meter())? == Sign::Minus {
            return Err(invalid("the offset makes the first term negative"));
        }
        Ok(shifted)
    }

    /// Sets the budget for ties and for sums, and keeps what is cached.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Returns the budget.
    #[must_use]
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Returns ⌊`index`·α + β⌋. The index 0 is allowed, though it is no part of the sequence.
    ///
    /// # Errors
    ///
    /// [`Overflow`](ErrorKind::Overflow) if that does not fit in `N`.
    /// [`InvalidInput`](ErrorKind::InvalidInput) at the index 0 if the offset is negative.
    pub fn term<N: Natural>(&self, index: &N) -> Result<N, Error> {
        narrow_term(self.term_and_fraction(&index.as_big(), &mut self.meter())?.0)
    }

    /// Yields the terms from `index` on, up to the last that fits in `N`. Any other error is yielded, and ends the
    /// terms.
    ///
    /// The first term costs a product. Each later one costs an addition, unless nα + β is within about 2^-32 of an
    /// integer. With a rational slope and offset, each term costs a division.
    ///
    /// ```
    /// use impartial::{Real, RealBeatty};
    ///
    /// let terms: Result<Vec<_>, _> = RealBeatty::new(Real::log(3, 2)?)?.terms_from(&1_u32).take(6).collect();
    /// assert_eq!(terms?, [1, 3, 4, 6, 7, 9]);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    pub fn terms_from<N: Natural>(
        &self,
        index: &N,
    ) -> impl Iterator<Item = Result<N, Error>> + use<N> {
        let (this, mut index, mut term) = (self.clone(), index.to_big(), BigInt::ZERO);
        let (mut stepping, mut has_failed) =
            (None::<(BigInt, crate::sequences::rotation::Rotation)>, false);
        let mut next = move || {
            if let Some((gap, rotation)) = &mut stepping
                && let Some(rises) = rotation.advance()
            {
                term += &*gap + u8::from(rises);
            } else {
                let fraction;
                (term, fraction) = this.term_and_fraction(&index, &mut this.meter())?;
                stepping = this
                    .line
                    .rotation(fraction)
                    .map(|(gap, rotation)| (gap.clone().into(), rotation));
            }
            index += 1_u8;
            narrow_term(term.clone())
        };
        std::iter::from_fn(move || {
            let result = (!has_failed).then(&mut next)?;
            has_failed = result.is_err();
            Some(result).filter(
                |result| !matches!(result, Err(error) if error.kind() == ErrorKind::Overflow),
            )
        })
    }

    /// Returns the first index whose term is `number`, or `None` if it is no term, at the cost of two products.
    ///
    /// # Errors
    ///
    /// [`Overflow`](ErrorKind::Overflow) if the index does not fit in `N`.
    pub fn index_of<N: Natural>(&self, number: &N) -> Result<Option<N>, Error> {
        let (number, meter) = (number.as_big(), &mut self.meter());
        let index = self.count_below(&number, meter)? + 1_u8;
        let is_term = *self.term_and_fraction(&index, meter)?.0.magnitude() == *number;
        is_term
            .then(|| N::from_big(index).ok_or_else(|| Error::overflow::<N>("the index")))
            .transpose()
    }

    /// Returns how many terms are at most `bound`, at the cost of one product.
    ///
    /// # Errors
    ///
    /// [`Overflow`](ErrorKind::Overflow) if the count does not fit in `N`.
    pub fn count_up_to<N: Natural>(&self, bound: &N) -> Result<N, Error> {
        let count = self.count_below(&(bound.to_big() + 1_u8), &mut self.meter())?;
        N::from_big(count).ok_or_else(|| Error::overflow::<N>("the count"))
    }

    /// Returns the sequence of all positive integers that are not in this one, for any offset.
    ///
    /// Its slope is α/(α - 1). It starts with the integers below the first term, and then its term n is the
    /// greatest integer strictly below (nα - β)/(α - 1).
    ///
    /// It costs about one small term.
    ///
    /// ```
    /// use impartial::{Real, RealBeatty};
    ///
    /// // The terms are 4, 11, 18, and so on.
    /// let sevens = RealBeatty::new(Real::rational(7, 1)?)?.with_offset(Real::rational(-3, 1)?)?;
    /// assert_eq!(sevens.complement()?.term(&10_u32)?, 12);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](ErrorKind::InvalidRules) unless the slope is above 1.
    pub fn complement(&self) -> Result<Self, Error> {
        let (numbers, meter) = (Arc::clone(&self.line.numbers), &mut self.meter());
        if self.head.is_some() {
            let line = Arc::new(Line::new(numbers, Shape::Terms, self.skips_zero.into()));
            return Ok(Self { line, head: None, ..self.clone() });
        }
        if sign_of(numbers.each_ref(), [1, 0, -1].map(BigInt::from).each_ref(), meter)?
            != Sign::Plus
        {
            return Err(invalid("a complement needs a slope above 1"));
        }
        let head = BigUint::try_from(self.line.floor(&BigUint::ONE, meter)?.0 - 1_u8).ok();
        let skips_zero = self.skips_zero || head.is_none();
        let line = Arc::new(self.line.reshaped(Shape::Gaps, -i8::from(skips_zero), meter)?);
        Ok(Self { line, skips_zero, head: Some(head.unwrap_or_default()), ..self.clone() })
    }

    /// Returns the sum of terms 1 to `count`.
    ///
    /// For a `count` of d digits it takes about 2d digits of the slope, and O(d log² d) time besides. The default
    /// budget reaches a count of about 500,000 digits. [`floor_sum`](crate::floor_sum) sums along a rational line
    /// without a budget.
    ///
    /// # Errors
    ///
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) for a longer count. A sum that would pass the budget's memory is
    /// refused before its numbers are made.
    pub fn sum<N: Natural>(&self, count: &N) -> Result<BigUint, Error> {
        let (count, meter) = (count.as_big(), &mut self.meter());
        let (line, sum) = sums::flattened(&self.line, &count, meter)?;
        self.with_head(sum, &line, &count, |line, count| sums::sum(line, count, meter))
    }

    /// Returns the sum of k^`p`·term(k)^`q` for k from 1 to `count`. Here 0^0 is 1.
    ///
    /// Besides a [`sum`](Self::sum), each digit of `count` costs some (`p` + `q`)³ products.
    ///
    /// ```
    /// use impartial::{QuadraticIrrational, RealBeatty};
    ///
    /// let lower = RealBeatty::new(QuadraticIrrational::golden_ratio().into())?;
    /// assert_eq!(lower.power_sum(&3_u32, 1, 2)?, (1 + 2 * 9 + 3 * 16_u32).into());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if a power is above 32.
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the count or the terms are too long for these powers. The
    /// work holds several tables of (`p` + 1)(`q` + 1) numbers, each up to the size of the result.
    pub fn power_sum<N: Natural>(&self, count: &N, p: u32, q: u32) -> Result<BigUint, Error> {
        if p.max(q) > HIGHEST_POWER {
            let message = format!("the powers in a sum may be at most {HIGHEST_POWER}");
            return Err(Error::past_fixed_limit(ErrorKind::InvalidInput, message));
        }
        let (count, meter) = (count.as_big(), &mut self.meter());
        let line = match &self.line.exact {
            Some(exact) => exact.clone(),
            None => sums::flattened(&self.line, &count, meter)?.0,
        };
        let mut along =
            |line: &_, count: &_| moments::power_sum(line, count, [p as usize, q as usize], meter);
        self.with_head(along(&line, &count)?, &line, &count, along)
    }

    /// Corrects a sum along the line for the terms at the start of a complement.
    fn with_head(
        &self,
        mut sum: BigInt,
        line: &Rational,
        count: &BigUint,
        mut along: impl FnMut(&Rational, &BigUint) -> Result<BigInt, Error>,
    ) -> Result<BigUint, Error> {
        if let Some(head) = self.head.as_ref().map(|head| head.min(count)) {
            sum += along(&[1, 0, 1].map(Into::into), head)? - along(line, head)?;
        }
        Ok(sum.into_parts().1)
    }

    fn meter(&self) -> Meter<'_> {
        self.budget.meter("this Beatty sequence")
    }

    #[inline]
    fn term_and_fraction(
        &self,
        index: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<(BigInt, u64), Error> {
        match &self.head {
            Some(head) if index <= head => Ok((index.clone().into(), 0)),
            _ => self.line.floor(index, meter),
        }
    }

    fn count_below(&self, bound: &BigUint, meter: &mut Meter<'_>) -> Result<BigUint, Error> {
        let counts = match self.counts.get() {
            Some(counts) => counts,
            None => {
                let counts = self.line.reshaped(Shape::Counts, 0, meter)?;
                self.counts.get_or_compute(|| counts)
            }
        };
        let terms = BigUint::try_from(counts.floor(bound, meter)?.0 - u8::from(self.skips_zero))
            .unwrap_or_default();
        Ok(match self.head {
            Some(_) => try_subtract(bound, &(terms + 1_u8)).unwrap_or_default(),
            None => terms,
        })
    }
}

/// Keeps the slope and the offset, and takes the default budget. It finds the first digits of the slope again.
impl From<Beatty> for RealBeatty {
    fn from(beatty: Beatty) -> Self {
        let offset =
            Real::of_fraction([beatty.numerator.clone(), beatty.denominator.clone().into()]);
        Self::plain([beatty.slope().clone().into(), offset], Budget::default())
    }
}

impl fmt::Debug for RealBeatty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("RealBeatty")
            .field("slope", &self.line.slope)
            .finish_non_exhaustive()
    }
}
