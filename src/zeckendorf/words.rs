//! Zeckendorf digits in *words* of 88, whose values fit in a limb with two bits to spare.

use num_bigint::BigUint;

use crate::arith::limbs::{self, LIMB_BITS};

pub(super) const WORD_DIGITS: u64 = 88;
/// The most words that are converted by a quadratic method.
pub(super) const LEAF_WORDS: usize = 64;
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

/// A balanced cut of the digits into a power of two of equal leaves.
pub(super) struct Layout {
    pub(super) depth: u32,
    leaf_words: usize,
}

impl Layout {
    pub(super) fn new(digits: u64) -> Self {
        let words = digits.div_ceil(WORD_DIGITS).max(1) as usize;
        let depth = words.div_ceil(LEAF_WORDS).next_power_of_two().ilog2();
        Self { depth, leaf_words: words.div_ceil(1 << depth) }
    }

    pub(super) fn words(&self) -> usize {
        self.leaf_words << self.depth
    }

    pub(super) fn leaf_digits(&self) -> u64 {
        self.leaf_words as u64 * WORD_DIGITS
    }
}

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

/// Returns the value of each of the first `count` words, and its value when moved down by 88 places.
pub(super) fn read(digits: &BigUint, count: usize) -> Vec<[i64; 2]> {
    let mut limbs = limbs::of(digits);
    limbs.resize(limbs_for(count), 0);
    (0..count as u64).map(|index| read_word(window(&limbs, index * WORD_DIGITS))).collect()
}

#[inline]
fn read_word(digits: u128) -> [i64; 2] {
    let (mut value, mut down) = (0, 0);
    for (place, byte) in (0..WORD_DIGITS as usize).step_by(8).zip(digits.to_le_bytes()) {
        let [own, own_down] = BYTES[usize::from(byte)].map(u64::from);
        let (current, next) = (FIBONACCI[place], FIBONACCI[place + 1]);
        value += next * own + current * own_down;
        down += current * own + (next - current) * own_down;
    }
    // F(-87) = F(87) and F(-88) = -F(88). The difference is at most F(87) in size.
    let product = |index: usize, factor: u64| i128::from(FIBONACCI[index]) * i128::from(factor);
    [value as i64, (product(87, value) - product(88, down)) as i64]
}
