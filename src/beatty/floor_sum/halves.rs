//! Sums of ⌊iα + β⌋, by halves of the continued fraction.
//!
//! For θ = [0; a, ...], write the rises of ⌊iθ⌋ from i = 1 on as a word of 0s and 1s. It is the word of
//! the rest of the continued fraction, with 0 replaced by 0^(a-1)·1 and 1 by 0^(a-1)·1·0. A run of
//! terms makes one such substitution. So a prefix is the image of a shorter prefix under the first
//! half of the terms, followed by part of the image of one letter. Both are prefixes of half the size.
//!
//! What is carried along is a word's *area*: its pairs 1..0, minus its pairs 0..1, plus its 0s, minus
//! its 1s. Each term's substitution only changes the sign of the area.
//!
//! A word's *counts* are a [`Ratio`], whose numerator counts the 1s and whose denominator counts all letters.

use std::iter::Peekable;

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use super::rounds::sum_by_euclid;
use crate::arith::division::{divide, floor_divide};
use crate::arith::euclid::{Convergents, Ratio};
use crate::arith::product::{multiply, multiply_signed};

/// Up to this size of a denominator, Euclid's algorithm is faster than halving.
const LEAF_BITS: u64 = 60;

/// The substitution of some terms. The counts of the image of 0 are the last convergent. The image of 1 starts
/// with that of 0, and the counts of what follows are the previous convergent.
pub(crate) struct Run {
    pub(crate) convergents: Convergents,
    /// The runs of the first terms and of the others, which are called the outer and the inner run.
    pub(crate) halves: Option<Box<[Self; 2]>>,
}

impl Run {
    /// Takes terms until the last convergent's denominator is at least 2^`bits`, which is above 1, or
    /// until they end.
    pub(crate) fn new(terms: &mut Peekable<impl Iterator<Item = BigUint>>, bits: u64) -> Self {
        if bits <= LEAF_BITS {
            return Self::leaf(terms, bits);
        }
        let outer = Self::new(terms, bits / 2);
        let reached = outer.convergents.last.denominator.bits();
        if reached > bits || terms.peek().is_none() {
            return outer;
        }
        Self::join(outer, Self::new(terms, bits + 1 - reached))
    }

    /// Returns the sum of ⌊i·slope + offset⌋ over i from 1 to `count`, where the slope is the last convergent.
    pub(crate) fn sum_of_floors(
        &self,
        count: &BigUint,
        [numerator, denominator]: [&BigInt; 2],
    ) -> BigInt {
        let scaled = multiply_signed(numerator, &self.convergents.last.denominator.clone().into());
        let (start, lift) = self.as_shift(&floor_divide(&scaled, denominator));
        let rises = self.sum_up_to(&(&start + count)) - self.sum_up_to(&start);
        multiply_signed(&lift, &count.clone().into()) + rises
    }

    fn join(outer: Self, inner: Self) -> Self {
        let convergents = outer.convergents.then(&inner.convergents);
        Self { convergents, halves: Some(Box::new([outer, inner])) }
    }

    /// Only the last term takes the denominator to 2^`bits`, so all before it work in machine words.
    fn leaf(terms: &mut impl Iterator<Item = BigUint>, bits: u64) -> Self {
        let (mut last, mut previous, mut count) = ([0_u64, 1], [1, 0], 0);
        for term in terms {
            let next =
                |part: usize| term.to_u64()?.checked_mul(last[part])?.checked_add(previous[part]);
            let Some((above, below)) = next(0).zip(next(1).filter(|below| below >> bits == 0))
            else {
                let mut convergents = Convergents::from_words(last, previous, count);
                convergents.push(&term);
                return Self { convergents, halves: None };
            };
            (previous, last, count) = (last, [above, below], count + 1);
        }
        Self { convergents: Convergents::from_words(last, previous, count), halves: None }
    }

    /// With the last convergent p/q, returns the t below q and the k for which `offset` = tp + kq.
    fn as_shift(&self, offset: &BigInt) -> (BigUint, BigInt) {
        let Ratio { numerator: p, denominator: q } = &self.convergents.last;
        let start = self.convergents.solve(offset);
        let lift = floor_divide(&(offset - BigInt::from(multiply(&start, p))), &q.clone().into());
        (start, lift)
    }

    /// With the last convergent p/q, returns the sum of ⌊ip/q⌋ over i from 1 to `count`.
    fn sum_up_to(&self, count: &BigUint) -> BigInt {
        let Ratio { numerator: p, denominator: q } = &self.convergents.last;
        if p.is_zero() {
            return BigInt::ZERO;
        } else if count >= q {
            let (periods, rest) = divide(count, q);
            let first_period = (multiply(&(p - 1_u8), &(q - 1_u8)) >> 1_u8) + p;
            // Each period lies p higher than the one before it, and the rest lies above them all.
            let lifts = multiply(p, &(multiply(&(&periods - 1_u8), q) + (&rest << 1_u8)));
            let above = multiply(&periods, &((first_period << 1_u8) + lifts)) >> 1_u8;
            return BigInt::from(above) + self.sum_up_to(&rest);
        }
        let (counts, area) = self.prefix(count.clone());
        (area - area_less_twice_the_sum(&counts)) >> 1_u8
    }

    /// Returns the counts of the image of 1, and the number c for which its first n letters hold
    /// ⌊(n·numerator + c)/denominator⌋ ones. That image ends in 1 if the number of terms is even.
    fn line(&self) -> (Ratio, BigUint) {
        let word = self.convergents.last.clone().mediant(&self.convergents.previous);
        let intercept = &word.numerator - u8::from(!self.convergents.is_odd());
        (word, intercept)
    }

    /// Returns the counts and the area of the first letters, not all, of the image of 1.
    fn prefix(&self, length: BigUint) -> (Ratio, BigInt) {
        let Some([outer, inner]) = self.halves.as_deref().filter(|_| !length.is_zero()) else {
            return self.prefix_by_euclid(length);
        };
        let (head, head_area) = inner.prefix(self.whole_images(outer, inner, &length).0);
        let head = outer.convergents.prepend(&head);
        let (tail, tail_area) = outer.prefix(length - &head.denominator);
        let across = BigInt::from(multiply(&head.numerator, &tail.denominator))
            - BigInt::from(multiply(&head.denominator, &tail.numerator));
        let head_area = if outer.convergents.is_odd() { -head_area } else { head_area };
        (head.mediant(&tail), head_area + across + tail_area)
    }

    /// Returns how many letters of the inner word have their whole image within `length`, and how much of the
    /// length is left after those images.
    pub(crate) fn whole_images(
        &self,
        outer: &Self,
        inner: &Self,
        length: &BigUint,
    ) -> (BigUint, BigUint) {
        // The images of n letters have n times the mean length, to within one image of 0.
        let ((word, intercept), total) = (inner.line(), self.lengths().into_iter().sum());
        let [of_zero, more_of_one] = outer.lengths();
        let mut letters =
            divide(&multiply(length, &word.denominator), &total).0.max(BigUint::ONE) - 1_u8;
        let (ones, mut phase) =
            divide(&(multiply(&letters, &word.numerator) + intercept), &word.denominator);
        let mut left = length - multiply(&letters, of_zero) - multiply(&ones, more_of_one);
        loop {
            phase += &word.numerator;
            let mut image = of_zero.clone();
            if phase >= word.denominator {
                phase -= &word.denominator;
                image += more_of_one;
            }
            if image > left {
                return (letters, left);
            }
            left -= image;
            letters += 1_u8;
        }
    }

    /// Returns the denominators of the last and of the previous convergent.
    pub(crate) fn lengths(&self) -> [&BigUint; 2] {
        [&self.convergents.last.denominator, &self.convergents.previous.denominator]
    }

    fn prefix_by_euclid(&self, length: BigUint) -> (Ratio, BigInt) {
        let (word, intercept) = self.line();
        let ones = divide(&(multiply(&length, &word.numerator) + &intercept), &word.denominator).0;
        let sum = sum_by_euclid(length.clone(), word.numerator, intercept, word.denominator);
        let counts = Ratio::new(ones, length);
        let area = BigInt::from(sum << 1_u8) + area_less_twice_the_sum(&counts);
        (counts, area)
    }
}

/// The sum is that of the ones before each letter.
fn area_less_twice_the_sum(Ratio { numerator: ones, denominator: length }: &Ratio) -> BigInt {
    BigInt::from(length.clone()) - BigInt::from(multiply(ones, &(length + 1_u8)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Halves down to single terms, where a sum of ordinary size would be one leaf.
    fn by_halves(terms: &[usize]) -> Run {
        match terms.split_at(terms.len() / 2) {
            ([], &[term]) => Run::leaf(&mut [term.into()].into_iter(), LEAF_BITS),
            (outer, inner) => Run::join(by_halves(outer), by_halves(inner)),
        }
    }

    fn image_of_one(terms: &[usize]) -> Vec<usize> {
        terms.iter().rev().fold(vec![1], |word, term| {
            let image = |letter| [vec![0; term - 1], vec![1], vec![0; letter]].concat();
            word.into_iter().flat_map(image).collect()
        })
    }

    #[test]
    fn every_prefix_has_the_counts_and_the_area_of_its_letters() {
        let lists =
            (1..=5).flat_map(|count| (0..3_usize.pow(count)).map(move |code| (count, code)));
        for (count, code) in lists {
            let terms: Vec<_> = (0..count).map(|place| 1 + code / 3_usize.pow(place) % 3).collect();
            let (run, mut ones, mut area) = (by_halves(&terms), 0, BigInt::ZERO);
            for (length, letter) in image_of_one(&terms).into_iter().enumerate() {
                let (counts, found) = run.prefix(length.into());
                assert_eq!(
                    (counts.numerator, &found),
                    (ones.into(), &area),
                    "{terms:?} to {length}"
                );
                area = if letter == 0 { area + ones + 1 } else { area - (length - ones) - 1 };
                ones += letter;
            }
        }
    }
}
