//! Numbers as slices of 64-bit limbs, least significant first, on every target.

use num_bigint::BigUint;

use super::words::{add_with_carry, multiply_add, multiply_add_two};

pub(crate) const LIMB_BITS: u64 = 64;

pub(crate) fn count(value: &BigUint) -> usize {
    value.iter_u64_digits().len()
}

/// Copies the limbs out. This loop is vectorised, and `to_u64_digits` is not.
pub(crate) fn of(value: &BigUint) -> Vec<u64> {
    let mut digits = value.iter_u64_digits();
    (0..digits.len()).map(|_| digits.next().unwrap_or(0)).collect()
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

/// Adds `addend` into `sum`. A carry out of the last limb is dropped.
pub(crate) fn add_into(sum: &mut [u64], addend: &[u64]) {
    let mut carry = false;
    for (place, limb) in sum.iter_mut().enumerate() {
        if place >= addend.len() && !carry {
            break;
        }
        (*limb, carry) = add_with_carry(*limb, addend.get(place).copied().unwrap_or(0), carry);
    }
}

/// Negates modulo the length.
pub(crate) fn negate(limbs: &mut [u64]) {
    limbs.iter_mut().for_each(|limb| *limb = !*limb);
    add_into(limbs, &[1]);
}

/// Writes the schoolbook product from column `first` up into `output`, which holds zeros.
///
/// The carry from lower columns is left out. It is less than 2^64 times the shorter length.
#[inline(always)]
pub(crate) fn product_columns(left: &[u64], right: &[u64], first: usize, output: &mut [u64]) {
    for (row, &factor) in left.iter().enumerate() {
        let Some(digits) = right.get(first.saturating_sub(row)..) else { continue };
        let (sum, above) = output[row.saturating_sub(first)..].split_at_mut(digits.len());
        above[0] = add_multiple(sum, digits, factor);
    }
}

/// Adds `digits` times `factor` into `sum`, and returns the carry.
#[inline(always)]
fn add_multiple(sum: &mut [u64], digits: &[u64], factor: u64) -> u64 {
    let mut carry = 0;
    let ((sum_groups, sum_rest), (groups, rest)) =
        (sum.as_chunks_mut::<4>(), digits.as_chunks::<4>());
    for (sum, digits) in sum_groups.iter_mut().zip(groups) {
        carry = add_four_multiples(sum, digits, factor, carry);
    }
    for (limb, &digit) in sum_rest.iter_mut().zip(rest) {
        (*limb, carry) = multiply_add_two(digit, factor, *limb, carry);
    }
    carry
}

/// Multiplies first and adds afterwards, so that each chain of carries stays in the carry flag.
#[inline(always)]
fn add_four_multiples(sum: &mut [u64; 4], digits: &[u64; 4], factor: u64, mut high: u64) -> u64 {
    let (mut row, mut carry) = ([0; 4], false);
    for (limb, (low, next)) in
        row.iter_mut().zip(digits.map(|digit| multiply_add(digit, factor, 0)))
    {
        (*limb, carry) = add_with_carry(low, high, carry);
        high = next;
    }
    high += u64::from(std::mem::take(&mut carry));
    for (limb, addend) in sum.iter_mut().zip(row) {
        (*limb, carry) = add_with_carry(*limb, addend, carry);
    }
    high + u64::from(carry)
}
