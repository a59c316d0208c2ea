//! Zeckendorf digits in *words* of 88, whose values fit in a limb with two bits to spare.

use num_bigint::BigUint;

use crate::arith::limbs::{self, LIMB_BITS};

pub(super) const WORD_DIGITS: u64 = 88;
/// The most words that are converted by a quadratic method.
pub(super) const LEAF_WORDS: usize = 96;
/// Each digit waits for the one before it, so this many words are written side by side.
const SIDE_BY_SIDE: usize = 4;

/// F(0) to F(89), which is the highest term of a word.
pub(super) const FIBONACCI: [u64; WORD_DIGITS as usize + 2] = {
    let mut numbers = [1; WORD_DIGITS as usize + 2];
    numbers[0] = 0;
    let mut index = 2;
    while index < numbers.len() {
        numbers[index] = numbers[index - 1] + numbers[index - 2];
        index += 1;
    }
    numbers
};

/// L(88), which is below 2^62.
pub(super) const WORD_LUCAS: u64 = FIBONACCI[87] + FIBONACCI[89];

/// The value of each byte of digits, and its value when they are moved down by one place.
const BYTES: [[u8; 2]; 256] = {
    let mut values = [[0; 2]; 256];
    let mut byte = 1_usize;
    while byte < values.len() {
        let (place, [value, down]) = (byte.trailing_zeros() as usize, values[byte & (byte - 1)]);
        values[byte] = [value + FIBONACCI[place + 2] as u8, down + FIBONACCI[place + 1] as u8];
        byte += 1;
    }
    values
};

/// Returns the 128 bits from bit `start` on. The limb of that bit must have two more above it.
#[inline]
pub(super) const fn window(limbs: &[u64], start: u64) -> u128 {
    let (limb, bit) = ((start / LIMB_BITS) as usize, start % LIMB_BITS);
    let upper = (limbs[limb + 2] as u128) << 64 | limbs[limb + 1] as u128;
    upper << (64 - bit) | (limbs[limb] >> bit) as u128
}

/// Enough limbs for a [`window`] at any of `count` words.
fn limbs_for(count: usize) -> usize {
    (count as u64 * WORD_DIGITS / LIMB_BITS) as usize + 2
}

/// Returns the digits of the words that have these values, lowest first.
pub(super) fn write(values: &[u64]) -> BigUint {
    let mut digits = vec![0; limbs_for(values.len())];
    for (index, word) in values.chunks(SIDE_BY_SIDE).flat_map(greedy_digits).enumerate() {
        let start = index as u64 * WORD_DIGITS;
        let (limb, bit) = ((start / LIMB_BITS) as usize, start % LIMB_BITS);
        let upper = word >> (64 - bit);
        digits[limb] |= (word << bit) as u64;
        digits[limb + 1] |= upper as u64;
        digits[limb + 2] |= (upper >> 64) as u64;
    }
    limbs::to_big(&digits)
}

fn greedy_digits(values: &[u64]) -> impl Iterator<Item = u128> {
    let mut rests: [u64; SIDE_BY_SIDE] =
        std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(0));
    let mut take = |terms: &[u64]| {
        let mut skipped = [u64::MAX; SIDE_BY_SIDE];
        for &term in terms.iter().rev() {
            for (rest, skipped) in rests.iter_mut().zip(&mut skipped) {
                let (less, is_too_large) = rest.overflowing_sub(term);
                *rest = std::hint::select_unpredictable(is_too_large, *rest, less);
                *skipped = (*skipped << 1) + u64::from(is_too_large);
            }
        }
        skipped.map(|skipped| u128::from(!skipped))
    };
    let (lower_terms, upper_terms) = FIBONACCI[2..].split_at(LIMB_BITS as usize);
    let (upper, lower) = (take(upper_terms), take(lower_terms));
    (0..values.len()).map(move |lane| upper[lane] << 64 | lower[lane])
}

/// Returns the *weight* of each word, lowest first. That is its value, less the value of the word above
/// it when moved down by 88 places.
pub(super) fn weights(digits: &BigUint) -> Vec<i64> {
    let count = digits.bits().div_ceil(WORD_DIGITS) as usize;
    let mut limbs = limbs::of(digits);
    limbs.resize(limbs_for(count), 0);
    let (mut weights, mut above) = (vec![0; count], 0);
    for (index, weight) in weights.iter_mut().enumerate().rev() {
        let (value, down) = read_word(window(&limbs, index as u64 * WORD_DIGITS));
        *weight = value as i64 - std::mem::replace(&mut above, moved_down(value, down));
    }
    weights
}

/// Returns the value of a word, and its value when moved down by one place.
#[inline]
fn read_word(digits: u128) -> (u64, u64) {
    let (mut value, mut down) = (0, 0);
    for (place, byte) in (0..WORD_DIGITS as usize).step_by(8).zip(digits.to_le_bytes()) {
        let [own, own_down] = BYTES[usize::from(byte)].map(u64::from);
        let (current, next) = (FIBONACCI[place], FIBONACCI[place + 1]);
        value += next * own + current * own_down;
        down += current * own + (next - current) * own_down;
    }
    (value, down)
}

/// Returns the value of a word when moved down by 88 places, given that by one place.
#[inline]
pub(super) const fn moved_down(value: u64, down: u64) -> i64 {
    // F(-87) = F(87) and F(-88) = -F(88). The difference is at most F(87) in size, so it is exact.
    FIBONACCI[87].wrapping_mul(value).wrapping_sub(FIBONACCI[88].wrapping_mul(down)) as i64
}
