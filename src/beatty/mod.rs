//! Beatty sequences. This file holds those of quadratic irrationals.

#[cfg(feature = "full")]
mod expansion;
pub(crate) mod floor_sum;
pub(crate) mod quadratic;
#[cfg(feature = "full")]
pub(crate) mod real;
#[cfg(feature = "full")]
pub(crate) mod real_beatty;
#[cfg(feature = "serde")]
mod stored;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};

use self::floor_sum::halves::Run;
use self::floor_sum::sum_of_whole_parts;
use self::quadratic::{Multiples, QuadraticIrrational};
use crate::arith::division::{divide, floor_divide};
use crate::arith::natural::Natural;
use crate::arith::product::{multiply, multiply_signed};
use crate::error::{Error, ErrorKind};
use crate::sequences::rotation::{self, Rotation};
use crate::sync::Shared;

/// The sequence ⌊nα + β⌋ for n = 1, 2, 3, ..., with a quadratic irrational α > 0 and a rational β.
///
/// α is the *slope* and β is the *offset*. If the slope is above 1, each term is larger than the
/// one before. If it is below 1, some terms repeat. A count or a sum then includes a repeated term
/// as often as it occurs, and [`index_of`](Self::index_of) finds its first occurrence. For any other slope or
/// offset, use [`RealBeatty`](crate::RealBeatty).
///
/// A term costs one product with the digits of α, which are cached. Clones share the cache, and it is
/// freed with the last of them. Two sequences are equal if the values of their slopes and offsets are.
///
/// ```
/// use impartial::{Beatty, QuadraticIrrational};
///
/// let beatty = Beatty::new(QuadraticIrrational::new(0, 1, 2, 1)?)?;
/// assert_eq!(beatty.terms_from(&1_u32).take(5).collect::<Vec<_>>(), [1, 2, 4, 5, 7]);
/// assert_eq!(beatty.term(&10_u64.pow(18))?, 1_414_213_562_373_095_048);
/// assert_eq!((beatty.index_of(&7_u32), beatty.index_of(&6_u32)), (Some(5), None));
/// assert_eq!(beatty.complement()?.term(&2_u32)?, 6);
/// assert_eq!(beatty.sum(&77_u32), 4208_u32.into());
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "Sturmian", alias = "Rayleigh", alias = "spectrum")]
#[derive(Clone)]
pub struct Beatty {
    slope: Arc<Slope>,
    /// β = `numerator`/`denominator`, so that ⌊nα + β⌋ = ⌊(⌊n·denominator·α⌋ + numerator)/denominator⌋.
    numerator: BigInt,
    denominator: BigUint,
}

struct Slope {
    value: QuadraticIrrational,
    multiples: Multiples,
    quotients: Shared<Multiples>,
}

impl Beatty {
    /// Creates the sequence ⌊nα⌋, at the cost of two square roots.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](ErrorKind::InvalidRules) if the slope is negative.
    pub fn new(slope: QuadraticIrrational) -> Result<Self, Error> {
        if !slope.is_positive() {
            return Err(invalid("the slope must be positive"));
        }
        let slope =
            Slope { multiples: Multiples::new(&slope), value: slope, quotients: Shared::new() };
        Ok(Self { slope: Arc::new(slope), numerator: BigInt::ZERO, denominator: BigUint::ONE })
    }

    /// Sets the offset β to `numerator`/`denominator`, and keeps the cache.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the denominator is 0.
    /// [`InvalidRules`](ErrorKind::InvalidRules) if term 1 would be negative.
    pub fn with_offset(
        self,
        numerator: impl Into<BigInt>,
        denominator: impl Into<BigInt>,
    ) -> Result<Self, Error> {
        let denominator: BigInt = denominator.into();
        if denominator.is_zero() {
            return Err(Error::new(ErrorKind::InvalidInput, "the offset's denominator is 0"));
        }
        let numerator = numerator.into() * denominator.signum();
        let shifted = Self { numerator, denominator: denominator.into_parts().1, ..self };
        if shifted.signed_term(&BigUint::ONE).is_negative() {
            return Err(invalid("the offset makes the first term negative"));
        }
        Ok(shifted)
    }

    /// Returns the slope α.
    #[must_use]
    pub fn slope(&self) -> &QuadraticIrrational {
        &self.slope.value
    }

    /// Returns the numerator and the denominator of the offset β.
    ///
    /// They are the numbers that [`with_offset`](Self::with_offset) took, with both signs changed if
    /// the denominator was negative. A sequence without an offset has 0/1.
    #[must_use]
    pub fn offset(&self) -> (&BigInt, &BigUint) {
        (&self.numerator, &self.denominator)
    }

    /// Returns ⌊`index`·α + β⌋. The index 0 is allowed, though it is no part of the sequence.
    ///
    /// # Errors
    ///
    /// [`Overflow`](ErrorKind::Overflow) if that does not fit in `N`.
    /// [`InvalidInput`](ErrorKind::InvalidInput) at the index 0 if the offset is negative.
    pub fn term<N: Natural>(&self, index: &N) -> Result<N, Error> {
        narrow_term(self.signed_term(&index.as_big()))
    }

    /// Returns the first index whose term is `number`, at the cost of two products. The result is
    /// `None` if `number` is not a term, or if its index does not fit in `N`, which needs a slope below 1 or
    /// a term of 0. [`RealBeatty::index_of`](crate::RealBeatty::index_of) tells the two apart.
    #[must_use]
    pub fn index_of<N: Natural>(&self, number: &N) -> Option<N> {
        let number = number.as_big();
        let index = self.count_below(&number) + 1_u8;
        (*self.signed_term(&index).magnitude() == *number).then_some(index).and_then(N::from_big)
    }

    /// Returns how many terms are at most `bound`, at the cost of one product.
    ///
    /// # Errors
    ///
    /// [`Overflow`](ErrorKind::Overflow) if the count does not fit in `N`.
    pub fn count_up_to<N: Natural>(&self, bound: &N) -> Result<N, Error> {
        N::from_big(self.count_below(&(bound.to_big() + 1_u8)))
            .ok_or_else(|| Error::overflow::<N>("the count"))
    }

    /// Returns the sequence of all positive integers that are not in this one. By Rayleigh's theorem
    /// its slope is α/(α - 1).
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](ErrorKind::InvalidRules) if the slope is below 1, because such a sequence
    /// misses no integer. The error is the same if there is an offset, because the complement's
    /// offset would be irrational.
    pub fn complement(&self) -> Result<Self, Error> {
        if self.slope.multiples.whole().is_zero() || !self.numerator.is_zero() {
            return Err(invalid("a complement needs a slope above 1 and no offset"));
        }
        let one = BigInt::ONE;
        Self::new(self.slope().affine(&one, &-&one).reciprocal().affine(&one, &one))
    }

    /// Yields the terms from `index` on, and stops where [`term`](Self::term) would fail. So it
    /// stops at the first term that does not fit in `N`, and yields nothing from the index 0 if the
    /// offset is negative.
    ///
    /// The first term costs a product, and each later term costs an addition. In the rare case that
    /// nα + β is within 2^-32 of an integer, the term costs a product again.
    pub fn terms_from<N: Natural>(&self, index: &N) -> impl Iterator<Item = N> + use<N> {
        let gaps = [0_u8, 1].map(|rise| N::from_big(self.slope.multiples.whole() + rise));
        let mut word = self.word_from(index);
        std::iter::successors(self.term(index).ok(), move |term| {
            term.clone().try_add(gaps[usize::from(word.next()?)].as_ref()?)
        })
    }

    /// Yields the Sturmian word from `index` on, without end. Letter n is 0 if terms n and n + 1
    /// differ by ⌊α⌋, and 1 if they differ by one more. A letter costs less than a term from
    /// [`terms_from`](Self::terms_from).
    pub fn word_from<N: Natural>(&self, index: &N) -> impl Iterator<Item = u8> + use<N> {
        let this = self.clone();
        rotation::rises(index.to_big(), move |index| this.start_rotation(index)).map(u8::from)
    }

    /// Returns the sum of terms 1 to `count`.
    ///
    /// For a `count` of d digits it takes up to 5d terms of the slope's
    /// [continued fraction](QuadraticIrrational::continued_fraction), O(d log² d) time and O(d log d)
    /// memory. Each of those terms also passes over the slope's coefficients, so the time is quadratic
    /// if they are as long as the count. No budget applies.
    #[must_use]
    pub fn sum<N: Natural>(&self, count: &N) -> BigUint {
        // No fraction with a smaller denominator lies between the slope and a convergent, so up to
        // there the convergent gives the same floors.
        let (count, whole) = (count.as_big(), self.slope.multiples.whole().clone().into());
        let terms = self.slope().continued_fraction().skip(1).map(|term| term.into_parts().1);
        let run = Run::new(&mut terms.peekable(), count.bits() + self.denominator.bits());
        let rest = run.sum_of_floors(&count, [&self.numerator, &self.denominator.clone().into()]);
        (rest + sum_of_whole_parts(&whole, &BigInt::ZERO, &count)).into_parts().1
    }

    fn signed_term(&self, index: &BigUint) -> BigInt {
        if self.numerator.is_zero() {
            return self.slope.multiples.floor(index).into();
        }
        let scaled = BigInt::from(self.slope.multiples.floor(&multiply(index, &self.denominator)));
        floor_divide(&(scaled + &self.numerator), &self.denominator.clone().into())
    }

    /// Counts the n ≥ 1 with nα + β < `bound`.
    fn count_below(&self, bound: &BigUint) -> BigUint {
        let room = BigInt::from(multiply(bound, &self.denominator)) - &self.numerator;
        let quotients =
            self.slope.quotients.get_or_compute(|| Multiples::new(&self.slope().reciprocal()));
        divide(&quotients.floor(&room.try_into().unwrap_or_default()), &self.denominator).0
    }

    /// Returns the term less `index`·⌊α⌋, and the state that steps on from it.
    fn start_rotation(&self, index: &BigUint) -> (BigInt, Rotation) {
        let multiples = &self.slope.multiples;
        let estimate = multiples.settled(&multiply(index, &self.denominator));
        let scaled =
            ((BigInt::from(estimate.whole) + &self.numerator) << 64_u8) + estimate.fraction;
        let fixed = floor_divide(&scaled, &self.denominator.clone().into());
        let floor = &fixed >> 64_u8;
        let fraction = (fixed - (&floor << 64_u8)).iter_u64_digits().next().unwrap_or(0);
        (
            floor - BigInt::from(multiply(index, multiples.whole())),
            Rotation::new(fraction, multiples.top_limb()),
        )
    }
}

#[inline]
fn narrow_term<N: Natural>(term: BigInt) -> Result<N, Error> {
    let message = "term 0 is negative; the sequence starts at index 1";
    let term = term.try_into().map_err(|_| Error::new(ErrorKind::InvalidInput, message))?;
    N::from_big(term).ok_or_else(|| Error::overflow::<N>("the term"))
}

fn invalid(fault: &str) -> Error {
    Error::new(ErrorKind::InvalidRules, format!("there is no such Beatty sequence: {fault}"))
}

impl PartialEq for Beatty {
    fn eq(&self, other: &Self) -> bool {
        let cross = |own: &Self, rival: &Self| {
            multiply_signed(&own.numerator, &rival.denominator.clone().into())
        };
        self.slope() == other.slope() && cross(self, other) == cross(other, self)
    }
}

impl Eq for Beatty {}

impl Hash for Beatty {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.slope().hash(state);
        floor_divide(&(&self.numerator << 64_u8), &self.denominator.clone().into()).hash(state);
    }
}

impl fmt::Debug for Beatty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "Beatty({}, offset {}/{})",
            self.slope(),
            self.numerator,
            self.denominator
        )
    }
}
