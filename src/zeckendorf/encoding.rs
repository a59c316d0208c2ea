//! From a number to its Zeckendorf digits.
//!
//! Moving the digits of h up by m places gives F(m + 1)·h + F(m)·h', where h' = ⌊(h + 1)/φ⌋ is the
//! number with each term of h moved down by one. The digits of n above the lowest m are those of the
//! largest h that, moved up, makes at most n. For that h, n/L(m) lies between h - 0.171 and
//! h + 1.277, as `docs/proofs/zeckendorf.md` proves.

use num_bigint::BigUint;

use super::places::Place;
use super::sweep;
use super::words::{self, LEAF_WORDS, WORD_DIGITS, window};
use crate::arith::limbs;
use crate::arith::words::{high_double_word, multiply_add};
use crate::sequences::inverse_phi;

pub(super) fn encode(n: &BigUint) -> BigUint {
    // F(k + 2) ≥ φ^k, and log_φ(2) < 1.4405.
    let count = (n.bits() * 14_405 / 10_000 + 1).div_ceil(WORD_DIGITS) as usize;
    if count > LEAF_WORDS {
        return words::write(&sweep::encode(n, count));
    }
    let values = &mut [0; LEAF_WORDS][..count];
    encode_leaf(n, values);
    words::write(values)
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
    let (rest, mut borrow) = (&mut rest[..place.next.len()], 0);
    for ((limb, &next), &current) in rest.iter_mut().zip(place.next).zip(place.current) {
        // Both factors are below 2^62, so the high words cannot overflow.
        let (partial, first_carry) = multiply_add(next, high, 0);
        let (product, second_carry) = multiply_add(current, down, partial);
        let (less, first_borrow) = limb.overflowing_sub(product);
        let (less, second_borrow) = less.overflowing_sub(borrow);
        *limb = less;
        borrow = first_carry + second_carry + u64::from(first_borrow) + u64::from(second_borrow);
    }
    if borrow == 0 {
        return high;
    }
    limbs::add_into(rest, place.next);
    if inverse_phi::floor_div_phi(&high) != down {
        limbs::add_into(rest, place.current);
    }
    high - 1
}
