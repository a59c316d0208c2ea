//! Continued fractions of ratios, by Euclid's algorithm in O(d log² d) time for d digits.
//!
//! The leading half of a ratio's bits decides the first half of its terms, so [`take_terms`] finds those from the
//! leading bits alone, and the rest in the same way. This is the half-gcd of Knuth and Schönhage.

use std::collections::VecDeque;

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use super::division::divide;
use super::limbs::low_bits;
use super::product::{multiply, multiply_signed};

/// Up to this many bits are shed by Lehmer's method, a double word at a time, and more by halves.
const LEHMER_BITS: u64 = 1000;
const DOUBLE_WORD_BITS: u64 = 128;

/// A fraction that need not be in lowest terms, and may be 1/0.
#[derive(Clone)]
pub(crate) struct Ratio {
    pub(crate) numerator: BigUint,
    pub(crate) denominator: BigUint,
}

impl Ratio {
    pub(crate) fn new(numerator: impl Into<BigUint>, denominator: impl Into<BigUint>) -> Self {
        Self { numerator: numerator.into(), denominator: denominator.into() }
    }

    /// Adds the numerators, and the denominators.
    pub(crate) fn mediant(self, other: &Self) -> Self {
        Self::new(self.numerator + &other.numerator, self.denominator + &other.denominator)
    }

    /// Multiplies both parts.
    pub(crate) fn scaled(&self, factor: &BigUint) -> Self {
        self.map(|part| multiply(part, factor))
    }

    /// Returns the next term, and leaves the rest of the continued fraction. The numerator is not 0.
    pub(crate) fn take_term(&mut self) -> BigUint {
        let (term, remainder) = divide(&self.denominator, &self.numerator);
        self.denominator = std::mem::replace(&mut self.numerator, remainder);
        term
    }

    fn map(&self, change: impl Fn(&BigUint) -> BigUint) -> Self {
        Self::new(change(&self.numerator), change(&self.denominator))
    }
}

/// The last two convergents of [0; a₁, ..., aₖ], which are the columns of a matrix with the determinant ±1.
pub(crate) struct Convergents {
    pub(crate) last: Ratio,
    pub(crate) previous: Ratio,
    /// The number k of terms.
    pub(crate) count: usize,
}

impl Convergents {
    pub(crate) fn of_no_terms() -> Self {
        Self::from_words([0, 1], [1, 0], 0)
    }

    /// Takes each convergent as its numerator and its denominator.
    pub(crate) fn from_words(last: [u64; 2], previous: [u64; 2], count: usize) -> Self {
        let [last, previous] = [last, previous].map(|[above, below]| Ratio::new(above, below));
        Self { last, previous, count }
    }

    pub(crate) fn is_odd(&self) -> bool {
        self.count % 2 == 1
    }

    pub(crate) fn push(&mut self, term: &BigUint) {
        let next = self.last.scaled(term).mediant(&self.previous);
        self.previous = std::mem::replace(&mut self.last, next);
        self.count += 1;
    }

    /// Returns the convergents of these terms, followed by those of `next`.
    pub(crate) fn then(&self, next: &Self) -> Self {
        let (last, previous) = (self.prepend(&next.last), self.prepend(&next.previous));
        Self { last, previous, count: self.count + next.count }
    }

    /// Returns the ratio whose continued fraction has these terms, and then those of `rest`.
    pub(crate) fn prepend(&self, rest: &Ratio) -> Ratio {
        self.last.scaled(&rest.denominator).mediant(&self.previous.scaled(&rest.numerator))
    }

    /// Undoes [`prepend`](Self::prepend), and returns the numerator and the denominator of the rest. They have
    /// signs, since `ratio` need not start with these terms.
    pub(crate) fn strip(&self, ratio: &Ratio) -> [BigInt; 2] {
        let cross = |left: &Ratio, right: &Ratio| {
            BigInt::from(multiply(&left.numerator, &right.denominator))
                - BigInt::from(multiply(&left.denominator, &right.numerator))
        };
        [cross(ratio, &self.last), cross(&self.previous, ratio)]
            .map(|part| if self.is_odd() { -part } else { part })
    }

    /// With the last convergent p/q, returns the t below q for which tp - `target` is a multiple of q.
    pub(crate) fn solve(&self, target: &BigInt) -> BigUint {
        let modulus = &self.last.denominator;
        // By the determinant, the previous denominator is the inverse of ±p.
        let rest = divide(&multiply(target.magnitude(), &self.previous.denominator), modulus).1;
        let is_negative = self.is_odd() == (*target < BigInt::ZERO);
        if is_negative && !rest.is_zero() { modulus - rest } else { rest }
    }
}

/// Returns a function that takes the terms of a continued fraction in turn, from its integer part on, and gives
/// each one's convergent as (numerator, denominator).
pub(crate) fn running_convergent() -> impl FnMut(BigInt) -> (BigInt, BigInt) {
    let (mut previous, mut last) = ((BigInt::ZERO, BigInt::ONE), (BigInt::ONE, BigInt::ZERO));
    move |term| {
        let next = (
            multiply_signed(&term, &last.0) + &previous.0,
            multiply_signed(&term, &last.1) + &previous.1,
        );
        previous = std::mem::replace(&mut last, next);
        last.clone()
    }
}

/// A queue of terms. Nearly all are small, and take one byte.
#[derive(Default)]
pub(crate) struct Terms {
    /// A 0 stands for the next of the `large` terms.
    bytes: VecDeque<u8>,
    large: VecDeque<BigUint>,
}

impl Terms {
    #[inline]
    fn push(&mut self, term: BigUint) {
        let byte = term.to_u8().unwrap_or(0);
        self.bytes.push_back(byte);
        if byte == 0 {
            self.large.push_back(term);
        }
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<BigUint> {
        match self.bytes.pop_front()? {
            0 => self.large.pop_front(),
            byte => Some(byte.into()),
        }
    }
}

/// Yields a₁, a₂, ... for `ratio` = [0; a₁, a₂, ...], which is below 1.
pub(crate) fn terms_of(mut ratio: Ratio) -> impl Iterator<Item = BigUint> {
    let (mut terms, mut batch_bits) = (Terms::default(), 0);
    std::iter::from_fn(move || {
        terms.pop().or_else(|| {
            // The batches grow, so that the first terms of a huge ratio come quickly.
            let bits = ratio.denominator.bits();
            batch_bits = (4 * batch_bits).min(bits / 2).max(LEHMER_BITS);
            take_terms(&mut ratio, bits.saturating_sub(batch_bits), &mut terms);
            terms.pop().or_else(|| (!ratio.numerator.is_zero()).then(|| ratio.take_term()))
        })
    })
}

/// Returns the margin for [`take_terms`] with which its terms hold for every ratio whose parts differ from those
/// given by at most 2^`error_bits`. The denominator has `bits` bits.
///
/// The convergents' parts stay below 2^(`bits` - margin - 1). So the error moves each part of the rest by less than
/// 2^(`bits` - margin + `error_bits`), which is at most a quarter of 2^margin.
pub(crate) fn safe_margin(bits: u64, error_bits: u64) -> u64 {
    (bits + error_bits).div_ceil(2) + 1
}

/// Moves terms from `rest`, which is at most 1, into `terms`, and returns their convergents.
///
/// It stops before the term that would leave the numerator within 2^`margin` of 0 or of the denominator.
pub(crate) fn take_terms(rest: &mut Ratio, margin: u64, terms: &mut Terms) -> Convergents {
    let excess = rest.denominator.bits().saturating_sub(margin);
    let most_leading = if excess <= LEHMER_BITS { DOUBLE_WORD_BITS } else { excess };
    let mut taken = Convergents::of_no_terms();
    while rest.numerator.bits() > margin {
        let bits = rest.denominator.bits();
        // Leading bits shed less than half their number, so these cannot pass the margin.
        let leading = most_leading.min(2 * (bits - margin)).min(bits);
        let next = take_leading_terms(rest, bits - leading, terms);
        if next.count > 0 {
            taken = if taken.count > 0 { taken.then(&next) } else { next };
            continue;
        }
        let (term, remainder) = divide(&rest.denominator, &rest.numerator);
        if remainder.bits().min((&rest.numerator - &remainder).bits()) <= margin {
            break;
        }
        rest.denominator = std::mem::replace(&mut rest.numerator, remainder);
        taken.push(&term);
        terms.push(term);
    }
    taken
}

/// Takes the terms that do not depend on the lowest `ignored` bits of `rest`.
fn take_leading_terms(rest: &mut Ratio, ignored: u64, terms: &mut Terms) -> Convergents {
    let mut top = rest.map(|part| part >> ignored);
    let margin = safe_margin(top.denominator.bits(), 0);
    if let Some((above, below)) = top.numerator.to_u128().zip(top.denominator.to_u128()) {
        let taken = take_terms_in_words(above, below, margin, terms);
        let [above, below] = taken.strip(rest).map(|part| part.into_parts().1);
        *rest = Ratio::new(above, below);
        return taken;
    }
    // The leading bits have lost the terms already, so only the others need products.
    let taken = take_terms(&mut top, margin, terms);
    if taken.count > 0 {
        let [above, below] = taken.strip(&rest.map(|part| low_bits(part, ignored)));
        let join =
            |high: BigUint, low: BigInt| (BigInt::from(high << ignored) + low).into_parts().1;
        *rest = Ratio::new(join(top.numerator, above), join(top.denominator, below));
    }
    taken
}

/// The margin is over half of the bits, so the convergents fit in single words.
fn take_terms_in_words(
    mut above: u128,
    mut below: u128,
    margin: u64,
    terms: &mut Terms,
) -> Convergents {
    let (mut last, mut previous, mut count, least) = ([0, 1], [1, 0], 0, 1 << margin);
    while above >= least {
        let term = below / above;
        let remainder = below - term * above;
        if remainder.min(above - remainder) < least {
            break;
        }
        let term = term as u64;
        (above, below, count) = (remainder, above, count + 1);
        (previous, last) = (last, [0, 1].map(|part| term * last[part] + previous[part]));
        terms.push(term.into());
    }
    Convergents::from_words(last, previous, count)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lists of terms, each with its ratio in other than lowest terms.
    fn samples() -> impl Iterator<Item = (Vec<BigUint>, Ratio)> {
        let mut generator = fastrand::Rng::with_seed(1);
        let sizes = (0..100).chain([400, 401, 402, 403, 404, 3000, 3001]);
        sizes.zip([1, 3, 40, 70, 300].into_iter().cycle()).map(move |(length, most_bits)| {
            let mut term = || {
                let most_bits = if generator.u8(..) == 0 { 5000 } else { most_bits };
                (BigUint::ONE << generator.u32(..most_bits)) + generator.u8(..2)
            };
            let mut terms = Vec::from_iter((0..length).map(|_| term()));
            terms.push(term() + 1_u8);
            let ratio = terms.iter().rev().fold(Ratio::new(0_u8, term()), |rest, term| {
                Ratio::new(rest.denominator.clone(), term * rest.denominator + rest.numerator)
            });
            (terms, ratio)
        })
    }

    #[test]
    fn the_terms_of_a_continued_fraction_come_back() {
        for (terms, ratio) in samples() {
            assert!(terms_of(ratio).eq(terms));
        }
    }

    #[test]
    fn halving_stops_where_single_divisions_would() {
        for (all, ratio) in samples() {
            for margin in [1, 2, 3].map(|quarters| ratio.denominator.bits() * quarters / 4) {
                let (mut rest, mut plain, least) =
                    (ratio.clone(), ratio.clone(), BigUint::ONE << margin);
                let taken = take_terms(&mut rest, margin, &mut Terms::default());
                let keeps_margin = |_: &_| {
                    plain.take_term();
                    plain.numerator >= least && &plain.denominator - &plain.numerator >= least
                };
                assert_eq!(taken.count, all.iter().take_while(keeps_margin).count());
                let back = taken.prepend(&rest);
                assert!(back.numerator == ratio.numerator && back.denominator == ratio.denominator);
            }
        }
    }

    #[test]
    fn a_safe_margin_gives_only_terms_of_every_ratio_nearby() {
        for (numerator, denominator) in
            (2000..2600_u32).flat_map(|above| [(above, 4091_u32), (above, 4100)])
        {
            let (mut rest, mut terms) = (Ratio::new(numerator, denominator), Terms::default());
            let margin = safe_margin(rest.denominator.bits(), 1);
            take_terms(&mut rest, margin, &mut terms);
            let terms = Vec::from_iter(std::iter::from_fn(|| terms.pop()));
            for [above, below] in
                [[numerator - 2, denominator + 2], [numerator + 2, denominator - 2]]
            {
                assert!(Vec::from_iter(terms_of(Ratio::new(above, below))).starts_with(&terms));
            }
        }
    }
}
