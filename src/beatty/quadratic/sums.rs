//! Sums of ⌊iα + β⌋, by halves of the continued fraction.
//!
//! For θ = [0; a, ...], write the rises of ⌊iθ⌋ from i = 1 on as a word of 0s and 1s. It is the word of
//! the rest of the continued fraction, with 0 replaced by 0^(a-1)·1 and 1 by 0^(a-1)·1·0. A run of
//! terms makes one such substitution. So a prefix is the image of a shorter prefix under the first
//! half of the terms, followed by part of the image of one letter. Both are prefixes of half the size.
//!
//! What is carried along is a word's *area*: its pairs 1..0, minus its pairs 0..1, plus its 0s, minus
//! its 1s. Each term's substitution only changes the sign of the area.

use std::iter::Peekable;

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use super::QuadraticIrrational;
use super::euclid::sum_by_euclid;
use crate::arith::division::{divide, floor_divide};
use crate::arith::euclid::quotients;
use crate::arith::product::{multiply, multiply_signed};

/// Up to this size of a denominator, Euclid's algorithm is faster than halving.
const LEAF_BITS: u64 = 60;

impl QuadraticIrrational {
    /// Returns the sum of ⌊i·self + `numerator`/`denominator`⌋ over i from 1 to `count`.
    pub(crate) fn sum_of_floors(
        &self,
        count: &BigUint,
        numerator: &BigInt,
        denominator: &BigUint,
    ) -> BigInt {
        // No fraction with a smaller denominator lies between the slope and a convergent, so up to
        // there the convergent gives the same floors.
        let terms = self.continued_fraction().skip(1).map(|term| term.into_parts().1);
        let run = Run::new(&mut terms.peekable(), count.bits() + denominator.bits());
        run.sum_of_floors(&self.floor(), count, [numerator, &denominator.clone().into()])
    }
}

/// Returns the sum of ⌊(i·`step` + `first`)/`divisor`⌋ over i from 1 to `count`. The divisor is positive, and its
/// continued fraction takes quadratic time.
pub(crate) fn sum_along_line([step, first, divisor]: &[BigInt; 3], count: &BigUint) -> BigInt {
    let whole = floor_divide(step, divisor);
    let rest = (step - multiply_signed(&whole, divisor)).into_parts().1;
    let terms = quotients(divisor.magnitude().clone(), rest);
    Run::new(&mut terms.peekable(), divisor.bits() + 1).sum_of_floors(
        &whole,
        count,
        [first, divisor],
    )
}

/// How many letters a word has, and how many of them are 1. For a run of terms, a convergent.
#[derive(Clone)]
struct Counts {
    length: BigUint,
    ones: BigUint,
}

impl Counts {
    fn from_words([length, ones]: [u64; 2]) -> Self {
        Self { length: length.into(), ones: ones.into() }
    }

    fn plus(self, other: &Self) -> Self {
        Self { length: self.length + &other.length, ones: self.ones + &other.ones }
    }

    fn times(&self, factor: &BigUint) -> Self {
        Self { length: multiply(&self.length, factor), ones: multiply(&self.ones, factor) }
    }
}

/// The substitution of some terms. The image of 0 has the counts `last`. The image of 1 starts with
/// it, and has `previous` more.
struct Run {
    last: Counts,
    previous: Counts,
    /// Whether the number of terms is odd.
    is_odd: bool,
    halves: Option<Box<[Self; 2]>>,
}

impl Run {
    /// Takes terms until the last convergent's denominator is at least 2^`bits`, which is above 1, or
    /// until they end.
    fn new(terms: &mut Peekable<impl Iterator<Item = BigUint>>, bits: u64) -> Self {
        if bits <= LEAF_BITS {
            return Self::leaf(terms, bits);
        }
        let outer = Self::new(terms, bits / 2);
        if outer.last.length.bits() > bits || terms.peek().is_none() {
            return outer;
        }
        let inner = Self::new(terms, bits + 1 - outer.last.length.bits());
        Self::join(outer, inner)
    }

    /// Returns the sum of ⌊i·slope + offset⌋ over i from 1 to `count`, where the slope is `whole` plus the last
    /// convergent.
    fn sum_of_floors(
        &self,
        whole: &BigInt,
        count: &BigUint,
        [numerator, denominator]: [&BigInt; 2],
    ) -> BigInt {
        let scaled = multiply_signed(numerator, &self.last.length.clone().into());
        let (start, lift) = self.as_shift(&floor_divide(&scaled, denominator));
        let rises = self.sum_up_to(&(&start + count)) - self.sum_up_to(&start);
        let triangle = multiply(count, &(count + 1_u8)) >> 1_u8;
        multiply_signed(whole, &triangle.into())
            + multiply_signed(&lift, &count.clone().into())
            + rises
    }

    fn join(outer: Self, inner: Self) -> Self {
        Self {
            last: outer.image(&inner.last),
            previous: outer.image(&inner.previous),
            is_odd: outer.is_odd != inner.is_odd,
            halves: Some(Box::new([outer, inner])),
        }
    }

    /// Only the last term takes the length to 2^`bits`, so all before it work in machine words.
    fn leaf(terms: &mut impl Iterator<Item = BigUint>, bits: u64) -> Self {
        let (mut last, mut previous, mut is_odd) = ([1_u64, 0], [0, 1], false);
        for term in terms {
            is_odd = !is_odd;
            let next =
                |part: usize| term.to_u64()?.checked_mul(last[part])?.checked_add(previous[part]);
            let Some((length, ones)) = next(0).filter(|length| length >> bits == 0).zip(next(1))
            else {
                let [last, previous] = [last, previous].map(Counts::from_words);
                let next = last.times(&term).plus(&previous);
                return Self { last: next, previous: last, is_odd, halves: None };
            };
            (previous, last) = (last, [length, ones]);
        }
        let [last, previous] = [last, previous].map(Counts::from_words);
        Self { last, previous, is_odd, halves: None }
    }

    fn image(&self, word: &Counts) -> Counts {
        self.last.times(&word.length).plus(&self.previous.times(&word.ones))
    }

    /// With the last convergent p/q, returns the t below q and the k for which `offset` = tp + kq.
    fn as_shift(&self, offset: &BigInt) -> (BigUint, BigInt) {
        let [p, q, previous_q] = [&self.last.ones, &self.last.length, &self.previous.length]
            .map(|number| BigInt::from(number.clone()));
        let inverse = if self.is_odd { previous_q } else { -previous_q };
        let multiple = multiply_signed(offset, &inverse);
        let start = &multiple - multiply_signed(&floor_divide(&multiple, &q), &q);
        let lift = floor_divide(&(offset - multiply_signed(&start, &p)), &q);
        (start.into_parts().1, lift)
    }

    /// With the last convergent p/q, returns the sum of ⌊ip/q⌋ over i from 1 to `count`.
    fn sum_up_to(&self, count: &BigUint) -> BigInt {
        let Counts { length: q, ones: p } = &self.last;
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
    /// ⌊(n·ones + c)/length⌋ ones. That image ends in 1 if the number of terms is even.
    fn line(&self) -> (Counts, BigUint) {
        let word = self.last.clone().plus(&self.previous);
        let intercept = &word.ones - u8::from(!self.is_odd);
        (word, intercept)
    }

    /// Returns the counts and the area of the first letters, not all, of the image of 1.
    fn prefix(&self, length: BigUint) -> (Counts, BigInt) {
        let Some([outer, inner]) = self.halves.as_deref().filter(|_| !length.is_zero()) else {
            return self.prefix_by_euclid(length);
        };
        let (head, head_area) = inner.prefix(self.whole_images(outer, inner, &length));
        let head = outer.image(&head);
        let (tail, tail_area) = outer.prefix(length - &head.length);
        let across = BigInt::from(multiply(&head.ones, &tail.length))
            - BigInt::from(multiply(&head.length, &tail.ones));
        let head_area = if outer.is_odd { -head_area } else { head_area };
        (head.plus(&tail), head_area + across + tail_area)
    }

    /// Returns how many letters of the inner word have their whole image within `length`.
    fn whole_images(&self, outer: &Self, inner: &Self, length: &BigUint) -> BigUint {
        // The images of n letters have n times the mean length, to within one image of 0.
        let ((word, intercept), total) = (inner.line(), &self.last.length + &self.previous.length);
        let mut letters =
            divide(&multiply(length, &word.length), &total).0.max(BigUint::ONE) - 1_u8;
        let (ones, mut phase) = divide(&(multiply(&letters, &word.ones) + intercept), &word.length);
        let mut used =
            multiply(&letters, &outer.last.length) + multiply(&ones, &outer.previous.length);
        loop {
            phase += &word.ones;
            used += &outer.last.length;
            if phase >= word.length {
                phase -= &word.length;
                used += &outer.previous.length;
            }
            if used > *length {
                return letters;
            }
            letters += 1_u8;
        }
    }

    fn prefix_by_euclid(&self, length: BigUint) -> (Counts, BigInt) {
        let (word, intercept) = self.line();
        let ones = divide(&(multiply(&length, &word.ones) + &intercept), &word.length).0;
        let sum = sum_by_euclid(length.clone(), word.ones, intercept, word.length);
        let counts = Counts { length, ones };
        let area = BigInt::from(sum << 1_u8) + area_less_twice_the_sum(&counts);
        (counts, area)
    }
}

/// The sum is that of the ones before each letter.
fn area_less_twice_the_sum(Counts { length, ones }: &Counts) -> BigInt {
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
                assert_eq!((counts.ones, &found), (ones.into(), &area), "{terms:?} to {length}");
                area = if letter == 0 { area + ones + 1 } else { area - (length - ones) - 1 };
                ones += letter;
            }
        }
    }
}
