//! ⌊n/φ⌋ for machine integers: the top of one fixed-point product.

use super::constant::top_limb;
use crate::arith::words::{high_double_word, multiply_add};

/// 1/φ to 64 bits, rounded up. Rounded down, it would fail at F(47) = 2971215073.
pub(super) const FOR_HALF_WORDS: u64 = top_limb(0) + 1;
/// 1/φ to 128 bits, rounded down.
pub(super) const FOR_WORDS: u128 = (top_limb(0) as u128) << 64 | top_limb(1) as u128;
/// The next 128 bits, rounded down. Rounded up, they would fail at F(186).
const FOLLOWING_BITS: u128 = (top_limb(2) as u128) << 64 | top_limb(3) as u128;

#[inline]
pub(super) fn floor_half_word(n: u32) -> u32 {
    ((u128::from(n) * u128::from(FOR_HALF_WORDS)) >> 64) as u32
}

#[inline]
pub(super) fn floor_word(n: u64) -> u64 {
    let (_, carry) = multiply_add(n, FOR_WORDS as u64, 0);
    multiply_add(n, (FOR_WORDS >> 64) as u64, carry).1
}

#[inline]
pub(super) fn floor_double_word(n: u128) -> u128 {
    high_double_word(n, FOR_WORDS, high_double_word(n, FOLLOWING_BITS, 0))
}
