//! Counts the lost and the won positions of k heaps, from a histogram of the heaps' Grundy values.
//!
//! ```
//! use impartial::{Octal, counting};
//!
//! let mut histogram = [0_u32; 16];
//! for value in Octal::<u32>::kayles().values(10)? {
//!     histogram[value as usize] += 1;
//! }
//! // Of the 100 pairs of rows of up to 9 pins, those with equal values are lost.
//! assert_eq!(counting::p_positions(&histogram, &2_u8)?, 22_u8.into());
//! # Ok::<(), impartial::Error>(())
//! ```
//!
//! The XOR of k values is a k-fold convolution, which the Walsh-Hadamard transform turns into a
//! k-th power. So the count is the mean of the k-th powers of the transformed histogram.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use crate::arith::limbs::{self, LIMB_BITS};
use crate::arith::natural::Natural;
use crate::arith::{hadamard, product};
use crate::error::{Error, ErrorKind};

/// The most limbs in the transformed histogram.
const MOST_HISTOGRAM_LIMBS: u64 = 1 << 22;
/// The most bits in all exact powers together.
const MOST_POWER_BITS: u64 = 1 << 30;
/// The most limb products in all modular powers together.
const MOST_LIMB_PRODUCTS: u64 = 1 << 32;

/// Counts the ordered lists of `heap_count` heaps that are P-positions.
///
/// Each heap of a list is chosen from one collection of heaps, and `histogram[g]` says how many
/// heaps of that collection have the Grundy value g. For a histogram of length h, the call costs
/// O(h log h) additions and at most h powers.
///
/// ```
/// // Three Nim heaps of 0 to 7 tokens: any two decide the third.
/// assert_eq!(impartial::counting::p_positions(&[1_u32; 8], &3_u8)?, 64_u32.into());
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`InvalidInput`](ErrorKind::InvalidInput) if the histogram takes more than 32 MiB, or the powers
/// together more than 128 MiB. [`p_positions_modulo`] has no such limit on the powers.
pub fn p_positions(
    histogram: &[impl Natural],
    heap_count: &impl Natural,
) -> Result<BigUint, Error> {
    let (weights, length) = weights(histogram, heap_count.is_odd())?;
    let exponent = heap_count.to_big();
    let bits: u64 = weights.keys().filter(|base| base.bits() > 1).map(BigUint::bits).sum();
    if &exponent * bits > MOST_POWER_BITS.into() {
        return Err(too_large("the exact count, unlike one modulo some number,"));
    }
    let power = |base: &BigUint| match exponent.to_u32() {
        Some(exponent) => product::power(base, exponent),
        // Only the bases 0 and 1 pass the limit with such an exponent.
        None => base.clone(),
    };
    Ok(weighted_sum(&weights, power).magnitude() / length)
}

/// Returns [`p_positions`] modulo any `modulus`, at a cost logarithmic in `heap_count`.
///
/// ```
/// let heaps = 10_u64.pow(18);
/// assert_eq!(impartial::counting::p_positions_modulo(&[1_u32; 8], &heaps, &1000_u32)?, 672);
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`InvalidInput`](ErrorKind::InvalidInput) if the modulus is 0, the histogram takes more than
/// 32 MiB, or the powers together need more than 2^32 products of machine words.
pub fn p_positions_modulo<N: Natural>(
    histogram: &[impl Natural],
    heap_count: &impl Natural,
    modulus: &N,
) -> Result<N, Error> {
    if modulus.is_zero() {
        return Err(Error::new(ErrorKind::InvalidInput, "the modulus must be at least 1"));
    }
    let (weights, length) = weights(histogram, heap_count.is_odd())?;
    // The length need not be invertible, so work modulo a multiple and divide at the end.
    let (exponent, wide) = (heap_count.to_big(), modulus.to_big() * length);
    // Each product also allocates, which costs about as much as four more limbs would.
    let each_product = BigUint::from(limbs::count(&wide) + 4).pow(2);
    if each_product * exponent.bits() * weights.len() > MOST_LIMB_PRODUCTS.into() {
        return Err(too_large("the work for this modulus and number of heaps"));
    }
    let sum = weighted_sum(&weights, |base| base.modpow(&exponent, &wide));
    Ok(N::from_fitting_big(sum.mod_floor(&wide.into()).magnitude() / length))
}

/// Returns how often the power of each magnitude is added, and the transform's length.
fn weights(
    histogram: &[impl Natural],
    is_odd: bool,
) -> Result<(BTreeMap<BigUint, i64>, usize), Error> {
    let length = histogram.len().next_power_of_two();
    let widest = histogram.iter().map(|count| count.as_big().bits()).max().unwrap_or(0);
    if widest.div_ceil(LIMB_BITS).max(1).saturating_mul(length as u64) > MOST_HISTOGRAM_LIMBS {
        return Err(too_large("the histogram"));
    }
    let mut entries: Vec<BigInt> = histogram.iter().map(|count| count.to_big().into()).collect();
    entries.resize(length, BigInt::ZERO);
    hadamard::transform(&mut entries);
    let mut weights = BTreeMap::new();
    for entry in entries {
        let sign = if is_odd && entry.is_negative() { -1 } else { 1 };
        *weights.entry(entry.into_parts().1).or_default() += sign;
    }
    Ok((weights, length))
}

fn weighted_sum(weights: &BTreeMap<BigUint, i64>, power: impl Fn(&BigUint) -> BigUint) -> BigInt {
    weights.iter().map(|(base, &weight)| BigInt::from(power(base)) * weight).sum()
}

fn too_large(what: &str) -> Error {
    Error::new(
        ErrorKind::InvalidInput,
        format!("cannot count the P-positions: {what} is past the limit"),
    )
}
