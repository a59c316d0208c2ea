//! Square roots of big integers by Newton's method on 1/√n, which needs no division.
//!
//! The radicand is scaled by a power of 4 to a fraction a in [1/4, 1). The method approaches z = 1/(2√a)
//! from below, and then √a = 2az. A list of limbs here stands for a fraction.

use std::ops::Range;

use num_bigint::BigUint;

use super::lanes::Backend;
use super::limbs::{self, LIMB_BITS};
use super::product::{high_columns, square};
use super::schoolbook::by_words;
use super::wrapped::{LongOperand, short_difference};

/// Extra precision that makes the error of each truncation negligible.
const GUARD_BITS: u64 = 40;
/// Shorter products are made in words, so that a short root never asks what the processor can do.
const WORD_LIMBS: usize = 24;

/// Returns ⌊√n⌋.
pub(crate) fn floor_root(n: &BigUint) -> BigUint {
    if let Ok(n) = u128::try_from(n) {
        return n.isqrt().into();
    }
    let estimate = scaled_root(n, u32::BITS.into());
    let is_near_integer = estimate.iter_u32_digits().next() == Some(u32::MAX);
    let root = estimate >> u32::BITS;
    if is_near_integer && square(&(&root + 1_u8)) <= *n { root + 1_u8 } else { root }
}

/// Returns ⌊√n·2^`point`⌋, or 1 less. `n` is not 0.
pub(crate) fn scaled_root(n: &BigUint, point: u64) -> BigUint {
    let half_bits = n.bits().div_ceil(2);
    let length = (half_bits + point + GUARD_BITS).div_ceil(LIMB_BITS) as usize;
    let kept = limbs::count(n).min(length + 1).max(2);
    let radicand = limbs::of(&match (kept as u64 * LIMB_BITS).checked_sub(2 * half_bits) {
        Some(shift) => n << shift,
        None => n >> (2 * half_bits - kept as u64 * LIMB_BITS),
    });
    // This is az, too low by less than 34 + `length` in its last limb.
    let half_root = columns(&radicand, &inverse_root(&radicand, length), kept - 1..kept + length);
    limbs::to_big(&half_root[1..]) >> (length as u64 * LIMB_BITS - half_bits - point - 1)
}

/// Returns `length` limbs that are below z, by less than 32 in the last. `radicand` has at least two.
fn inverse_root(radicand: &[u64], length: usize) -> Vec<u64> {
    let top = &radicand[radicand.len().saturating_sub(length + 1)..];
    match length {
        1 => {
            let root = (u128::from(top[1]) << LIMB_BITS | u128::from(top[0])).isqrt();
            vec![((1 << 127) / (root + 1)) as u64]
        }
        // The first limb is low by less than 3, so this step can afford to double the length.
        2 => refine(top, &inverse_root(top, 1), length),
        _ => refine(top, &inverse_root(top, length / 2 + 1), length),
    }
}

/// One step y + 2y(1/4 - ay²), which takes a y that is ε below z to one that is under 3ε² below.
fn refine(radicand: &[u64], rough: &[u64], length: usize) -> Vec<u64> {
    let mut residual = residual(radicand, rough, length + 2 - rough.len());
    limbs::scale(&mut residual, 2);
    let correction = columns(&residual, rough, rough.len() - 1..length + 2);
    let mut refined = vec![0; length];
    refined[length - rough.len()..].copy_from_slice(rough);
    limbs::add_into(&mut refined, &correction[2..]);
    // The truncations of a and of ay² may have raised the result, by far less than this.
    limbs::subtract_from(&mut refined, &[1]);
    refined
}

/// Returns `count` limbs of 1/4 - ay², from the place of the last limb of y down. The limbs above are 0,
/// since the residual is positive and below ε.
fn residual(radicand: &[u64], rough: &[u64], count: usize) -> Vec<u64> {
    let (length, is_short) = (rough.len(), rough.len() < WORD_LIMBS);
    if let (&[0, word], false) = (radicand, is_short) {
        let (quarter, square) =
            (LongOperand::Shifted(&[1 << 62], 2 * length), LongOperand::Square(word, rough));
        let mut whole = short_difference(Backend::detect(), &quarter, &square, length + 2);
        whole.drain(..length + 2 - count);
        return whole;
    }
    let end = radicand.len() + length + 1;
    let square = match is_short {
        true => columns(rough, rough, 0..end.min(2 * length)),
        false => limbs::of(&square(&limbs::to_big(rough))),
    };
    let mut residual = columns(radicand, &square, end - count - 1..end);
    residual.remove(0);
    limbs::negate(&mut residual);
    // These columns reach the 1/4 only if y has one limb.
    residual[count - 1] &= u64::MAX >> 2;
    residual
}

/// Returns the `wanted` limbs of a product, as [`high_columns`] defines them.
fn columns(left: &[u64], right: &[u64], wanted: Range<usize>) -> Vec<u64> {
    if left.len().min(right.len()) >= WORD_LIMBS {
        let mut columns = high_columns(left, right, wanted.start);
        columns.truncate(wanted.len());
        return columns;
    }
    let mut columns = vec![0; wanted.len()];
    by_words::product(left, right, wanted.start, &mut columns);
    columns
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::limbs::power_of_two;
    use crate::arith::samples::{all_ones, in_runs, random};

    #[test]
    fn roots_match_num_bigint_next_to_squares() {
        for root in (1..9).chain([23, 24, 33, 47, 70, 500]).flat_map(|limbs: usize| {
            let power = power_of_two(LIMB_BITS * limbs as u64);
            [random(limbs, 1), all_ones(limbs), random(limbs, 2) >> 31, in_runs(limbs, 3), power]
        }) {
            let exact = &root * &root;
            for n in [&exact - 1_u8, &exact + 1_u8, &exact + &root, &exact << 1, exact] {
                assert!(floor_root(&n) == n.sqrt());
                assert!((&n << 18_002_u32).sqrt() - scaled_root(&n, 9001) <= BigUint::ONE);
            }
        }
    }

    #[test]
    fn roots_of_words_are_low_by_at_most_one_at_every_precision() {
        for n in [1, 2, 3, 4, 5, 10_005, 1 << 62, u64::MAX].map(BigUint::from) {
            for point in (0_u64..300).chain((300..4000).step_by(61)).chain([24_000, 70_000]) {
                assert!((&n << (2 * point)).sqrt() - scaled_root(&n, point) <= BigUint::ONE);
            }
        }
    }

    #[test]
    fn each_step_stays_below_the_inverse_root_and_within_its_bound() {
        for count in [2, 3, 30, 100] {
            let least = power_of_two(count as u64 * LIMB_BITS - 2);
            for a in [&least + 1_u8, all_ones(count), random(count, 1) | &least, least] {
                for length in (1..20).chain([50, 120]) {
                    let scale = power_of_two((2 * length + count) as u64 * LIMB_BITS - 2);
                    let found = limbs::to_big(&inverse_root(&limbs::of(&a), length));
                    assert!(found.pow(2) * &a < scale, "{length} limbs");
                    assert!((found + 32_u8).pow(2) * &a > scale, "{length} limbs");
                }
            }
        }
    }
}
