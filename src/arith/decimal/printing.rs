//! From a number to digits: divide by a power of ten, and print both halves.

use std::sync::Arc;

use num_bigint::BigUint;

use super::halves::{LIMB_BASE, LIMB_DIGITS, halving_powers, most_bits, most_digits};
use crate::arith::division::Divisor;
use crate::arith::limbs::{self, low_bits};
use crate::arith::parallel;
use crate::sync::Shared;

/// The limbs, and the digits, that are printed by the quadratic method.
const LEAF_LIMBS: usize = 24;
const LEAF_DIGITS: usize = LEAF_LIMBS * LIMB_DIGITS;
/// Up to this length, numbers are cut at fixed widths, whose divisors are cached. A longer number is
/// cut into equal halves, since preparing its own divisors costs little beside the rest of the work.
const MOST_CACHED_DIGITS: usize = LEAF_DIGITS << 9;

/// A width at which a text is cut, with 5 to that power.
type Level = (usize, Divisor);

static CACHED_LEVELS: Shared<Vec<Level>> = Shared::new();

pub(crate) fn release() {
    CACHED_LEVELS.clear();
}

pub(super) fn format_big(number: &BigUint) -> String {
    let mut digits = vec![b'0'; most_digits(number)];
    let levels = levels_for(digits.len());
    split_halves(number, &mut digits, &levels);
    digits.drain(..digits.iter().take_while(|&&digit| digit == b'0').count());
    String::from_utf8(digits).expect("digits are ASCII")
}

fn levels_for(digits: usize) -> Arc<Vec<Level>> {
    let prepare = |digits| {
        let level = |(width, power)| (width, Divisor::new(power, most_bits(width)));
        halving_powers(digits, LEAF_DIGITS).into_iter().map(level).collect()
    };
    if digits > MOST_CACHED_DIGITS {
        return Arc::new(prepare(digits));
    }
    let depth = digits.div_ceil(LEAF_DIGITS).next_power_of_two().ilog2() as usize;
    let cached = CACHED_LEVELS.get().filter(|levels| levels.len() >= depth);
    cached.unwrap_or_else(|| CACHED_LEVELS.offer(prepare(LEAF_DIGITS << depth), Vec::len))
}

/// Writes `number` into the end of `digits`, which holds zeros and is long enough.
fn split_halves(number: &BigUint, digits: &mut [u8], levels: &[Level]) {
    if *number == BigUint::ZERO {
        return;
    }
    let useful = &levels[..levels.partition_point(|level| level.0 < digits.len())];
    let Some(((width, power), below)) = useful.split_last() else {
        return write_leaf(number, digits);
    };
    let (high, remainder) = power.divide(&(number >> width));
    let low = (remainder << width) | low_bits(number, *width as u64);
    let (high_digits, low_digits) = digits.split_at_mut(digits.len() - width);
    parallel::join(
        limbs::count(number),
        || split_halves(&high, high_digits, below),
        || split_halves(&low, low_digits, below),
    );
}

fn write_leaf(number: &BigUint, digits: &mut [u8]) {
    let (mut limbs, mut length) = (limbs::array::<LEAF_LIMBS>(number), limbs::count(number));
    for groups in digits.rchunks_mut(2 * LIMB_DIGITS) {
        // Each division waits for the one before it, so two passes run side by side.
        let mut remainders = [0; 2];
        for limb in limbs[..length].iter_mut().rev() {
            remainders
                .iter_mut()
                .for_each(|remainder| (*limb, *remainder) = divide_by_base(*remainder, *limb));
        }
        length -= limbs[..length].iter().rev().take_while(|&&limb| limb == 0).count();
        for (group, remainder) in groups.rchunks_mut(LIMB_DIGITS).zip(remainders) {
            group.copy_from_slice(&digits_of(remainder)[20 - group.len()..]);
        }
    }
}

/// Divides two limbs by 10^19 with a reciprocal (Möller and Granlund 2011). `high` is below 10^19.
#[inline]
fn divide_by_base(high: u64, low: u64) -> (u64, u64) {
    const RECIPROCAL: u64 = (u128::MAX / LIMB_BASE as u128) as u64;
    let estimate =
        u128::from(high) * u128::from(RECIPROCAL) + (u128::from(high) << 64 | u128::from(low));
    let quotient = ((estimate >> 64) as u64).wrapping_add(1);
    let remainder = low.wrapping_sub(quotient.wrapping_mul(LIMB_BASE));
    let lowered = (quotient.wrapping_sub(1), remainder.wrapping_add(LIMB_BASE));
    let (quotient, remainder) = std::hint::select_unpredictable(
        remainder > estimate as u64,
        lowered,
        (quotient, remainder),
    );
    if remainder < LIMB_BASE {
        (quotient, remainder)
    } else {
        (quotient + 1, remainder - LIMB_BASE)
    }
}

/// Returns twenty digits, with leading zeros.
#[inline]
fn digits_of(mut word: u64) -> [u8; 20] {
    let mut digits = [0; 20];
    for four in digits.as_chunks_mut::<4>().0.iter_mut().rev() {
        let (high, low) = ((word % 10_000) as u32 / 100, (word % 10_000) as u32 % 100);
        // Each 16-bit half holds a number below 100, and multiplying by 103/1024 divides it by 10.
        let pairs = high | low << 16;
        let tens = (pairs * 103) >> 10 & 0x000f_000f;
        *four = (tens | (pairs - 10 * tens) << 8 | 0x3030_3030).to_le_bytes();
        word /= 10_000;
    }
    digits
}
