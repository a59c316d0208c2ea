//! From Zeckendorf digits to their number, by halves.
//!
//! For an even m, F(k + m) + F(k - m) = L(m)·F(k), also where k - m is negative. So digits that are
//! moved up by m places are worth L(m) times their value, less their value when moved down by m.
//! Each block of digits therefore carries both values, and two blocks join by two products.

use num_bigint::{BigInt, BigUint};

use super::words::{self, FIBONACCI, LEAF_WORDS, Layout};
use crate::arith::product::{Factor, square};
use crate::arith::{limbs, parallel};
use crate::sequences::fibonacci;

/// L(88), which is below 2^62.
const WORD_LUCAS: u64 = FIBONACCI[87] + FIBONACCI[89];

pub(super) fn decode(digits: &BigUint) -> BigUint {
    let layout = Layout::new(digits.bits());
    let mut levels: Vec<Factor> = Vec::new();
    for _ in 0..layout.depth {
        let lucas = match levels.last() {
            Some(below) => square(below.value()) - 2_u8,
            None => fibonacci::lucas_number(layout.leaf_digits()),
        };
        // A number of m digits is below F(m + 2) < 2L(m).
        let bits = lucas.bits() + 1;
        levels.push(Factor::new(lucas, bits));
    }
    decode_halves(&words::read(digits, layout.words()), &levels, false).0.into_parts().1
}

/// Returns the value of the words. If `is_moved`, it also returns their value when moved down by
/// their own length, which the lowest block of each size does not need.
fn decode_halves(words: &[[i64; 2]], levels: &[Factor], is_moved: bool) -> (BigInt, BigInt) {
    let Some((lucas, below)) = levels.split_last() else {
        let mirrored = || decode_leaf(words.iter().map(|&[value, down]| [down, value]));
        let down = if is_moved { mirrored() } else { BigInt::ZERO };
        return (decode_leaf(words.iter().rev().copied()), down);
    };
    let (low, high) = words.split_at(words.len() / 2);
    let ((low, low_down), (high, high_down)) = parallel::join(
        words.len(),
        || decode_halves(low, below, is_moved),
        || decode_halves(high, below, true),
    );
    let times_lucas = |n: &BigInt| BigInt::from_biguint(n.sign(), lucas.times(n.magnitude()));
    let difference = low - high_down;
    let down = if is_moved { times_lucas(&low_down) - &difference } else { BigInt::ZERO };
    (times_lucas(&high) + difference, down)
}

/// Adds up words by Clenshaw's recurrence, from the word that moves furthest to the one that stays.
/// Each comes with its own value, and its value when moved by one word in the opposite direction.
fn decode_leaf(words: impl Iterator<Item = [i64; 2]>) -> BigInt {
    // A step multiplies by less than 2^62, so k steps fit in k limbs of two's complement.
    let [mut sum, mut before] = [&mut [0; LEAF_WORDS + 1], &mut [0; LEAF_WORDS + 1]];
    let (mut length, mut owed) = (0, 0);
    for [value, opposite] in words {
        length += 1;
        let mut carry = i128::from(value - std::mem::replace(&mut owed, opposite));
        for (before, &limb) in before[..length].iter_mut().zip(&sum[..length]) {
            carry += i128::from(limb) * i128::from(WORD_LUCAS) - i128::from(*before);
            (*before, carry) = (carry as u64, carry >> 64);
        }
        std::mem::swap(&mut sum, &mut before);
        for number in [&mut *sum, &mut *before] {
            number[length] = (number[length - 1] as i64 >> 63) as u64;
        }
    }
    if sum[length] == 0 {
        return limbs::to_big(&sum[..length]).into();
    }
    limbs::negate(&mut sum[..length]);
    -BigInt::from(limbs::to_big(&sum[..length]))
}
