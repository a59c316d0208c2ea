//! From a number to its Zeckendorf digits, by halves.
//!
//! Moving the digits of h up by m places gives F(m + 1)·h + F(m)·h', where h' = ⌊(h + 1)/φ⌋ is the
//! number with each term of h moved down by one. The digits of n above the lowest m are those of the
//! largest h that, moved up, makes at most n. For that h, n/L(m) lies between h - 0.171 and
//! h + 1.277, as `docs/proofs/mathematics.md` proves.

use num_bigint::BigUint;

use super::places::Place;
use super::words::{self, LEAF_WORDS, Layout, window};
use crate::arith::division::Reciprocal;
use crate::arith::product::Factor;
use crate::arith::words::{high_double_word, multiply_add};
use crate::arith::{limbs, parallel};
use crate::sequences::{fibonacci, inverse_phi};

/// F(m), F(m + 1) and 1/L(m), prepared to cut numbers of 2m digits in half.
struct FibonacciCut {
    current: Factor,
    next: Factor,
    lucas: Reciprocal,
}

impl FibonacciCut {
    fn new((previous, current): &(BigUint, BigUint)) -> Self {
        // A number of m digits is below F(m + 2) < 4F(m).
        let bits = current.bits() + 2;
        Self {
            current: Factor::new(current.clone(), bits),
            next: Factor::new(previous + current, bits),
            lucas: Reciprocal::new(&((previous << 1) + current), bits),
        }
    }

    /// Returns the largest h whose digits, moved up by m, make at most `n`, and what is left of `n`.
    fn split(&self, n: &BigUint) -> (BigUint, BigUint) {
        // The true quotient is within 1 of h, so this is too low by 0 to 4.
        let mut high = self.lucas.low_quotient(n).max(BigUint::ONE) - 1_u8;
        let successor = inverse_phi::floor_and_sequence(&(&high + 1_u8));
        let mut low = self.rest(n, &high, &successor.floor);
        let (current, next) = (self.current.value(), self.next.value());
        let mut is_long_gap = successor.is_lower;
        // From h to h + 1 the moved number grows by F(m + 1), and by F(m) more if h + 1 is lower.
        while low >= *next {
            low -= next;
            if is_long_gap {
                if low < *current {
                    return (high, low + next);
                }
                low -= current;
            }
            high += 1_u8;
            // No two upper numbers are neighbours.
            is_long_gap = !is_long_gap || inverse_phi::is_lower(&(&high + 1_u8));
        }
        (high, low)
    }

    /// Takes the moved `high` from `n`. Less than 5F(m + 2) is left, so the low limbs are all of it.
    fn rest(&self, n: &BigUint, high: &BigUint, high_down: &BigUint) -> BigUint {
        let (length, mut digits) = (limbs::count(self.next.value()) + 1, n.iter_u64_digits());
        let mut rest: Vec<u64> = (0..length).map(|_| digits.next().unwrap_or(0)).collect();
        limbs::subtract_from(&mut rest, &self.next.low_columns(high, length));
        limbs::subtract_from(&mut rest, &self.current.low_columns(high_down, length));
        limbs::to_big(&rest)
    }
}

pub(super) fn encode(n: &BigUint) -> BigUint {
    // F(k + 2) ≥ φ^k, and log_φ(2) < 1.4405.
    let layout = Layout::new(n.bits() * 14_405 / 10_000 + 1);
    let mut values = vec![0; layout.words()];
    encode_halves(n, &mut values, &levels(&layout));
    words::write(&values)
}

/// Prepares each width of a half, narrowest first.
fn levels(layout: &Layout) -> Vec<FibonacciCut> {
    let mut pair = None;
    let next = |level: u32| {
        let wider = match &pair {
            Some(pair) => fibonacci::double(pair, layout.leaf_digits() << (level - 1)),
            None => fibonacci::pair(layout.leaf_digits()),
        };
        FibonacciCut::new(pair.insert(wider))
    };
    (0..layout.depth).map(next).collect()
}

/// Finds the value of each word of `n`.
fn encode_halves(n: &BigUint, values: &mut [u64], levels: &[FibonacciCut]) {
    let Some((level, below)) = levels.split_last() else { return encode_leaf(n, values) };
    let (high, low) = level.split(n);
    let (low_values, high_values) = values.split_at_mut(values.len() / 2);
    parallel::join(
        limbs::count(n),
        || encode_halves(&low, low_values, below),
        || encode_halves(&high, high_values, below),
    );
}

fn encode_leaf(n: &BigUint, values: &mut [u64]) {
    let mut rest = limbs::array::<{ LEAF_WORDS + 2 }>(n);
    for (word, value) in values.iter_mut().enumerate().skip(1).rev() {
        *value = take_top_word(&mut rest, &Place::of(word));
    }
    values[0] = rest[0];
}

/// Removes the word at `place` from a number that has no digits above that word, and returns it.
#[inline]
fn take_top_word(rest: &mut [u64], place: &Place) -> u64 {
    // The ignored bits lower the quotient by less than 2^-31. The window is below 2^94, so the
    // reciprocal lowers it by less than 2^-33. With 3/16 > 0.171 added, the floor is h or h + 1.
    let top = window(rest, place.ignored_bits);
    let high = high_double_word(top, place.reciprocal, 3 << 124) as u64;
    let down = inverse_phi::floor_div_phi(&(high + 1));
    let (rest, mut owed) = (&mut rest[..place.next.len()], 0);
    for ((limb, &next), &current) in rest.iter_mut().zip(place.next).zip(place.current) {
        // Both factors are below 2^62, so the high words cannot overflow.
        let (partial, first_carry) = multiply_add(next, high, 0);
        let (product, second_carry) = multiply_add(current, down, partial);
        let (less, first_borrow) = limb.overflowing_sub(product);
        let (less, second_borrow) = less.overflowing_sub(owed);
        *limb = less;
        owed = first_carry + second_carry + u64::from(first_borrow) + u64::from(second_borrow);
    }
    if owed == 0 {
        return high;
    }
    limbs::add_into(rest, place.next);
    if inverse_phi::floor_div_phi(&high) != down {
        limbs::add_into(rest, place.current);
    }
    high - 1
}
