//! Numbers as slices of 64-bit limbs, least significant first, on every target.

use num_bigint::BigUint;

use super::words::{add_with_carry, multiply_add, subtract_with_borrow};

pub(crate) const LIMB_BITS: u64 = 64;

#[inline]
pub(crate) fn count(value: &BigUint) -> usize {
    value.iter_u64_digits().len()
}

/// Copies the limbs out. This loop is vectorised, and `to_u64_digits` is not.
pub(crate) fn of(value: &BigUint) -> Vec<u64> {
    let mut digits = value.iter_u64_digits();
    (0..digits.len()).map(|_| digits.next().unwrap_or(0)).collect()
}

/// Copies the limbs to the start of `room`, which is long enough.
#[inline(always)]
pub(crate) fn copy_into(room: &mut [u64], value: &BigUint) {
    for (slot, limb) in room[..count(value)].iter_mut().zip(value.iter_u64_digits()) {
        *slot = limb;
    }
}

/// Returns the lowest limbs, with zeros past the number's own.
#[inline(always)]
pub(crate) fn array<const LENGTH: usize>(value: &BigUint) -> [u64; LENGTH] {
    let mut limbs = [0; LENGTH];
    let mut digits = value.iter_u64_digits();
    limbs[..digits.len().min(LENGTH)].fill_with(|| digits.next().unwrap_or(0));
    limbs
}

pub(crate) fn to_big(limbs: &[u64]) -> BigUint {
    // num-bigint takes 32-bit digits only.
    if cfg!(target_endian = "little") {
        BigUint::from_slice(bytemuck::cast_slice(limbs))
    } else {
        BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
    }
}

/// Returns 2^`exponent`.
pub(crate) fn power_of_two(exponent: u64) -> BigUint {
    BigUint::ONE << exponent
}

/// Returns `value` modulo 2^`bits`.
pub(crate) fn low_bits(value: &BigUint, bits: u64) -> BigUint {
    let wanted = bits.div_ceil(LIMB_BITS) as usize;
    let mut limbs: Vec<u64> = value.iter_u64_digits().take(wanted).collect();
    if let Some(partial) = limbs.get_mut((bits / LIMB_BITS) as usize) {
        *partial &= (1 << (bits % LIMB_BITS)) - 1;
    }
    to_big(&limbs)
}

/// Adds `addend`, which is no longer, into `sum`. Returns the carry out of the last limb.
#[inline]
pub(crate) fn add_into(sum: &mut [u64], addend: &[u64]) -> bool {
    combine_into(sum, addend, add_with_carry)
}

/// Subtracts `subtrahend`, which is no longer, from `difference`. Returns the borrow.
#[inline]
pub(crate) fn subtract_from(difference: &mut [u64], subtrahend: &[u64]) -> bool {
    combine_into(difference, subtrahend, subtract_with_borrow)
}

#[inline(always)]
fn combine_into(
    result: &mut [u64],
    other: &[u64],
    combine: impl Fn(u64, u64, bool) -> (u64, bool),
) -> bool {
    let (both, rest) = result.split_at_mut(other.len());
    let mut carry = false;
    for (limb, &other) in both.iter_mut().zip(other) {
        (*limb, carry) = combine(*limb, other, carry);
    }
    for limb in rest {
        if !carry {
            break;
        }
        (*limb, carry) = combine(*limb, 0, carry);
    }
    carry
}

/// Multiplies by a word, and returns the carry out of the last limb.
#[inline]
pub(crate) fn scale(limbs: &mut [u64], factor: u64) -> u64 {
    let mut carry = 0;
    for limb in limbs {
        (*limb, carry) = multiply_add(*limb, factor, carry);
    }
    carry
}

/// Negates modulo the length.
pub(crate) fn negate(limbs: &mut [u64]) {
    limbs.iter_mut().for_each(|limb| *limb = !*limb);
    add_into(limbs, &[1]);
}
