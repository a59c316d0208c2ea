//! The constants that move a word to each place in a leaf. The compiler computes them.

use super::words::{FIBONACCI, LEAF_WORDS, window};
use crate::arith::limbs::LIMB_BITS;

/// The bits of L(m) that are above `ignored_bits`.
const KEPT_BITS: u64 = 32;
/// Row j has j + 1 limbs.
const TABLE_LIMBS: usize = row_start(LEAF_WORDS);

/// The constants for word j of a leaf, which is m = 88j places up.
pub(super) struct Place {
    /// F(m), in j + 1 limbs.
    pub(super) current: &'static [u64],
    /// F(m + 1), in j + 1 limbs.
    pub(super) next: &'static [u64],
    pub(super) ignored_bits: u64,
    /// 2^(128 + `ignored_bits`)/L(m), too low by less than 2.
    pub(super) reciprocal: u128,
}

impl Place {
    /// `word` is at least 1, and below [`LEAF_WORDS`].
    #[inline]
    pub(super) fn of(word: usize) -> Self {
        let (row, (ignored_bits, reciprocal)) =
            (row_start(word)..row_start(word + 1), TABLE.reciprocals[word]);
        let (current, next) = (&TABLE.current[row.clone()], &TABLE.next[row]);
        Self { current, next, ignored_bits, reciprocal }
    }
}

struct PlaceTable {
    current: [u64; TABLE_LIMBS],
    next: [u64; TABLE_LIMBS],
    reciprocals: [(u64, u128); LEAF_WORDS],
}

static TABLE: PlaceTable = {
    let mut table = PlaceTable {
        current: [0; TABLE_LIMBS],
        next: [0; TABLE_LIMBS],
        reciprocals: [(0, 0); LEAF_WORDS],
    };
    table.next[0] = 1;
    let mut word = 1;
    while word < LEAF_WORDS {
        table.fill_row(word);
        word += 1;
    }
    table
};

const fn row_start(word: usize) -> usize {
    word * (word + 1) / 2
}

impl PlaceTable {
    /// Each of F, F one further and L at m + 88 is a sum of multiples of F(m + 1) and F(m).
    const fn fill_row(&mut self, word: usize) {
        let [.., below, middle, above] = FIBONACCI;
        let current = self.combine_row(word - 1, middle, below);
        let next = self.combine_row(word - 1, above, middle);
        let mut limb = 0;
        while limb <= word {
            self.current[row_start(word) + limb] = current[limb + 1];
            self.next[row_start(word) + limb] = next[limb + 1];
            limb += 1;
        }
        let lucas = self.combine_row(word - 1, above + below, 2 * middle - below);
        self.reciprocals[word] = reciprocal(&lucas, word);
    }

    /// Returns 2^64·(`of_next`·F(m + 1) + `of_current`·F(m)), with room for a window at its top.
    const fn combine_row(&self, word: usize, of_next: u64, of_current: u64) -> Padded {
        let (mut sum, mut carry, mut limb) = ([0; LEAF_WORDS + 2], 0, 0);
        while limb <= word {
            carry += self.next[row_start(word) + limb] as u128 * of_next as u128;
            carry += self.current[row_start(word) + limb] as u128 * of_current as u128;
            (sum[limb + 1], carry) = (carry as u64, carry >> 64);
            limb += 1;
        }
        sum[limb + 1] = carry as u64;
        sum
    }
}

/// A number above one limb of zeros.
type Padded = [u64; LEAF_WORDS + 2];

/// Divides by the top 120 bits of L(m), rounded up, which lowers a quotient of 97 bits by under 2^-22.
const fn reciprocal(lucas: &Padded, mut top_limb: usize) -> (u64, u128) {
    const DIVISOR_BITS: u64 = 120;
    while lucas[top_limb] == 0 {
        top_limb -= 1;
    }
    let padded_bits = top_limb as u64 * LIMB_BITS + lucas[top_limb].ilog2() as u64 + 1;
    let divisor = window(lucas, padded_bits - DIVISOR_BITS) + 1;
    let (mut quotient, mut rest, mut steps) = (0, 1, 128 + DIVISOR_BITS - KEPT_BITS);
    while steps > 0 {
        (quotient, rest) = (2 * quotient + 2 * rest / divisor, 2 * rest % divisor);
        steps -= 1;
    }
    (padded_bits - LIMB_BITS - KEPT_BITS, quotient)
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::arith::limbs::{power_of_two, to_big};
    use crate::sequences::fibonacci;
    use crate::zeckendorf::words::WORD_DIGITS;

    #[test]
    fn every_place_has_its_fibonacci_numbers_and_a_reciprocal_within_the_bound() {
        for word in 1..LEAF_WORDS {
            let (place, (current, next)) =
                (Place::of(word), fibonacci::pair(word as u64 * WORD_DIGITS + 1));
            let lucas = &next * 2_u8 - &current;
            assert_eq!((to_big(place.current), to_big(place.next)), (current, next));
            assert_eq!(place.ignored_bits + KEPT_BITS, lucas.bits());
            let shortfall = power_of_two(128 + place.ignored_bits) / lucas - place.reciprocal;
            assert!(shortfall <= BigUint::ONE, "word {word}");
        }
    }
}
