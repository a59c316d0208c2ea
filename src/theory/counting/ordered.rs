//! Counts ordered lists. Their heaps are chosen independently, so the sum of their signs is a power.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::spectrum::{Spectrum, too_large};
use crate::arith::{limbs, product};
use crate::error::Error;

/// The most bits in all exact powers together.
const MOST_POWER_BITS: u64 = 1 << 30;
/// The most limb products in all modular powers together.
const MOST_LIMB_PRODUCTS: u64 = 1 << 32;

pub(super) fn exact(spectrum: &Spectrum) -> Result<BigUint, Error> {
    let exponent = &spectrum.heap_count;
    let bits: u64 = spectrum.weights.keys().map(BigUint::bits).filter(|&bits| bits > 1).sum();
    if exponent * bits > MOST_POWER_BITS.into() {
        return Err(too_large("the exact count, unlike one modulo some number,"));
    }
    let power = |base: &BigUint| match exponent.to_u32() {
        Some(exponent) => product::power(base, exponent),
        // Only the bases 0 and 1 pass the limit with such an exponent.
        None => base.clone(),
    };
    Ok(spectrum.weighted_sum(|base| power(base).into()).magnitude() / spectrum.length)
}

pub(super) fn modulo(spectrum: &Spectrum, modulus: &BigUint) -> Result<BigUint, Error> {
    // The length need not be invertible, so work modulo a multiple and divide at the end.
    let (exponent, wide) = (&spectrum.heap_count, modulus * spectrum.length);
    // Each product also allocates, which costs about as much as four more limbs would.
    let each_product = BigUint::from(limbs::count(&wide) + 4).pow(2);
    if each_product * exponent.bits() * spectrum.weights.len() > MOST_LIMB_PRODUCTS.into() {
        return Err(too_large("the work for this modulus and number of heaps"));
    }
    let sum = spectrum.weighted_sum(|base| base.modpow(exponent, &wide).into());
    Ok(sum.mod_floor(&wide.into()).magnitude() / spectrum.length)
}
