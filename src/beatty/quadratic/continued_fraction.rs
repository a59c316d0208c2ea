//! The continued fraction of a quadratic irrational.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::{QuadraticIrrational, signed_square};
use crate::arith::division::floor_divide;
use crate::arith::euclid::running_convergent;
use crate::arith::limbs;
use crate::arith::product::multiply_signed;
use crate::arith::root::floor_root;
use crate::budget::Budget;
use crate::error::Error;
use crate::sequences::period::Period;

/// A complete quotient (p + √D)/q, where q·`previous` = D - p². So every step stays in integers.
struct Tail {
    p: BigInt,
    q: BigInt,
    previous: BigInt,
    /// ⌊√D⌋.
    root: BigInt,
}

impl Tail {
    fn new(number: &QuadraticIrrational) -> Self {
        let QuadraticIrrational { whole, radical, divisor, .. } = number;
        let signed_divisor = divisor * radical.signum();
        Self {
            p: multiply_signed(whole, &signed_divisor),
            q: signed_square(&signed_divisor),
            previous: (radical.abs() - multiply_signed(whole, whole)) * radical.signum(),
            root: floor_root(multiply_signed(radical, &signed_square(divisor)).magnitude()).into(),
        }
    }

    /// Returns the floor, and moves on to the reciprocal of the rest.
    fn advance(&mut self) -> BigInt {
        let floor = floor_divide(&(&self.p + &self.root + u8::from(self.q.is_negative())), &self.q);
        let p = multiply_signed(&floor, &self.q) - &self.p;
        let q = &self.previous + multiply_signed(&floor, &(&self.p - &p));
        self.previous = std::mem::replace(&mut self.q, q);
        self.p = p;
        floor
    }

    /// Whether it is above 1 with its conjugate between -1 and 0. By Galois's theorem, exactly then
    /// its continued fraction has no preperiod.
    fn is_reduced(&self) -> bool {
        self.q.is_positive()
            && self.p <= self.root
            && self.root < &self.p + &self.q
            && self.q <= &self.p + &self.root
    }

    fn in_words(&self) -> Option<WordTail> {
        let root = self.root.to_i64().filter(|&root| root < 1 << 62 && self.is_reduced())?;
        let (p, q, previous) = (self.p.to_i64()?, self.q.to_i64()?, self.previous.to_i64()?);
        Some(WordTail { p, q, previous, root })
    }
}

/// A reduced [`Tail`] whose root is below 2^62. All later tails are reduced too, so 0 < p ≤ `root`,
/// and both q and `previous` lie between 1 and p + `root`. Hence no step overflows.
struct WordTail {
    p: i64,
    q: i64,
    previous: i64,
    root: i64,
}

impl WordTail {
    #[inline]
    fn advance(&mut self) -> i64 {
        let floor = (self.p + self.root) / self.q;
        let p = floor * self.q - self.p;
        (self.p, self.q, self.previous) = (p, self.previous + floor * (self.p - p), self.q);
        floor
    }
}

impl QuadraticIrrational {
    /// Yields the terms of the continued fraction, without end. The first term is the floor of the
    /// number, and the others are positive. Each term costs one division of numbers as large as the
    /// coefficients.
    ///
    /// ```
    /// use impartial::{Budget, QuadraticIrrational};
    ///
    /// let root = QuadraticIrrational::new(0, 1, 7, 1)?;
    /// assert!(root.continued_fraction().take(6).eq([2, 1, 1, 1, 4, 1].map(Into::into)));
    /// assert_eq!(root.convergents().nth(3), Some((8.into(), 3.into())));
    /// assert_eq!(root.continued_fraction_period(&Budget::default())?.length(), 4);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    pub fn continued_fraction(&self) -> impl Iterator<Item = BigInt> + use<> {
        let (mut tail, mut words) = (Tail::new(self), None::<WordTail>);
        std::iter::repeat_with(move || match &mut words {
            Some(words) => words.advance().into(),
            None => {
                let term = tail.advance();
                words = tail.in_words();
                term
            }
        })
    }

    /// Yields the convergents as (numerator, denominator) in lowest terms, without end. Each costs a
    /// term of the continued fraction and two products.
    pub fn convergents(&self) -> impl Iterator<Item = (BigInt, BigInt)> + use<> {
        self.continued_fraction().map(running_convergent())
    }

    /// Returns the least preperiod and period of the continued fraction, by computing its terms
    /// until they repeat. Nothing is cached, so a second call starts again, also after an error.
    ///
    /// # Errors
    ///
    /// [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded) if the period is too long. The period
    /// of √d can have about √d terms, and the default budget reaches 18 million.
    /// [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn continued_fraction_period(&self, budget: &Budget) -> Result<Period, Error> {
        let (mut tail, mut meter) =
            (Tail::new(self), budget.meter("the period of the continued fraction"));
        let (mut start, mut count) = (None, 0_usize);
        loop {
            match &start {
                Some((preperiod, p, q)) if tail.p == *p && tail.q == *q => {
                    return Ok(Period::new(*preperiod, count - preperiod, count));
                }
                None if tail.is_reduced() => start = Some((count, tail.p.clone(), tail.q.clone())),
                _ => {}
            }
            meter.solved = count as u64;
            meter.spend(8 + limbs::count(tail.root.magnitude()) as u64 / 2)?;
            tail.advance();
            count = count.checked_add(1).ok_or_else(|| Error::overflow::<usize>("the period"))?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn machine_words_give_the_same_terms_up_to_their_largest_root() {
        let offsets = [-(1_i128 << 61), -77, -2, -1, 1, 5];
        for radicand in [1 << 100, 1 << 124, 1 << 126]
            .into_iter()
            .flat_map(|square| offsets.map(|offset| square + offset))
        {
            for (whole, factor, divisor) in [(0, 1, 1), (3, -1, 1), (-5, 1, 7)] {
                let number = QuadraticIrrational::new(whole, factor, radicand, divisor).unwrap();
                let mut tail = Tail::new(&number);
                assert!(number.continued_fraction().take(300).all(|term| term == tail.advance()));
            }
        }
    }
}
