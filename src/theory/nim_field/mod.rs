//! The nim-product, which makes the nimbers a field (Conway, *On Numbers and Games*).
//!
//! The numbers below each Fermat power D = 2^2^k are a subfield. D times a smaller number is the
//! ordinary product, and D·D = D + D/2. So a product follows from three of half the width.

pub(crate) mod factors;

use std::ops::BitXor;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::arith::limbs::low_bits;

/// The product of the bytes a and b is at the index 256a + b.
static BYTE_PRODUCTS: [u8; 1 << 16] = {
    let mut table = [0; 1 << 16];
    let mut index = 256;
    while index < table.len() {
        let (left, right) = (index >> 8, index & 255);
        let (other_left, other_right) = (left & (left - 1), right & right.saturating_sub(1));
        // The product distributes over XOR, so only products of single bits are computed.
        table[index] = match (other_left, other_right) {
            (0, 0) => small_product(left as u8, right as u8, 8),
            (0, _) => table[left << 8 | other_right] ^ table[index ^ other_right],
            _ => table[other_left << 8 | right] ^ table[index ^ other_left << 8],
        };
        index += 1;
    }
    table
};

/// Multiplies two numbers of `width` bits by the definition of the field.
const fn small_product(left: u8, right: u8, width: u32) -> u8 {
    if width == 1 {
        return left & right;
    }
    let half = width / 2;
    let (a, b, c, d) = (left >> half, left % (1 << half), right >> half, right % (1 << half));
    let (high, low) = (small_product(a, c, half), small_product(b, d, half));
    (small_product(a ^ b, c ^ d, half) ^ low) << half
        ^ low
        ^ small_product(high, 1 << (half - 1), half)
}

/// An element of the subfield of some width, a power of two.
trait Element: Clone + Default + PartialEq + BitXor<Output = Self> {
    /// Returns the high and the low half.
    fn halves(self, half: u64) -> (Self, Self);
    fn from_halves(high: Self, low: Self, half: u64) -> Self;
    /// Returns the product, if at this width it needs no splitting.
    fn direct_product(&self, other: &Self, width: u64) -> Option<Self>;
    /// Returns the element that has only this bit.
    fn bit(place: u64) -> Self;
}

impl Element for u64 {
    fn halves(self, half: u64) -> (Self, Self) {
        (self >> half, self & ((1 << half) - 1))
    }
    fn from_halves(high: Self, low: Self, half: u64) -> Self {
        high << half | low
    }
    fn direct_product(&self, other: &Self, width: u64) -> Option<Self> {
        (width <= 8).then(|| BYTE_PRODUCTS[(self << 8 | other) as usize].into())
    }
    fn bit(place: u64) -> Self {
        1 << place
    }
}

impl Element for BigUint {
    fn halves(self, half: u64) -> (Self, Self) {
        (&self >> half, low_bits(&self, half))
    }
    fn from_halves(high: Self, low: Self, half: u64) -> Self {
        high << half | low
    }
    fn direct_product(&self, other: &Self, width: u64) -> Option<Self> {
        let words = self.to_u64().zip(other.to_u64()).filter(|_| width <= 64);
        words.map(|(left, right)| product(left, right, width).into())
    }
    fn bit(place: u64) -> Self {
        Self::ONE << place
    }
}

/// Returns the width of the smallest subfield that holds numbers of this many bits.
pub(crate) fn width_for(bits: u64) -> u64 {
    bits.checked_next_power_of_two().unwrap_or(u64::MAX)
}

/// Returns the steps of a budget that a product of numbers with these many bits costs.
pub(crate) fn product_steps(left_bits: u64, right_bits: u64) -> u64 {
    let (narrow, wide) = (left_bits.min(right_bits).max(64), left_bits.max(right_bits).max(64));
    // The wider number is multiplied in pieces of the narrower one's width.
    let (doublings, pieces) = (width_for(narrow).ilog2() - 6, wide.div_ceil(width_for(narrow)));
    3_u64.saturating_pow(doublings).saturating_mul(4 + u64::from(doublings)).saturating_mul(pieces)
}

pub(crate) fn multiply(left: BigUint, right: BigUint) -> BigUint {
    let width = left.bits().max(right.bits()).next_power_of_two();
    product(left, right, width)
}

fn product<T: Element>(left: T, right: T, width: u64) -> T {
    if left == T::default() || right == T::default() {
        return T::default();
    }
    if let Some(direct) = left.direct_product(&right, width) {
        return direct;
    }
    let half = width / 2;
    let ((a, b), (c, d)) = (left.halves(half), right.halves(half));
    let (high, low) = (product(a.clone(), c.clone(), half), product(b.clone(), d.clone(), half));
    let mixed = product(a ^ b, c ^ d, half);
    T::from_halves(mixed ^ low.clone(), low ^ times_top_bit(high, half), half)
}

/// Multiplies by D/2, in three calls of half the width where a general product has four.
fn times_top_bit<T: Element>(value: T, width: u64) -> T {
    if value == T::default() {
        return value;
    }
    if width <= 64
        && let Some(direct) = value.direct_product(&T::bit(width - 1), width)
    {
        return direct;
    }
    let half = width / 2;
    let (high, low) = value.halves(half);
    let wrapped = times_top_bit(times_top_bit(high.clone(), half), half);
    T::from_halves(times_top_bit(high ^ low, half), wrapped, half)
}

/// Divides by a number that is not 0. It costs a few products.
pub(crate) fn divide(dividend: BigUint, divisor: BigUint) -> BigUint {
    multiply(dividend, inverse(divisor))
}

/// Inverts a number that is not 0: aD + b times its conjugate aD + a + b lies in the subfield.
pub(super) fn inverse(value: BigUint) -> BigUint {
    if value == BigUint::ONE {
        return value;
    }
    let half = value.bits().next_power_of_two() / 2;
    let (high, low) = value.halves(half);
    let sum = &high ^ &low;
    let norm = product(low, sum.clone(), half)
        ^ times_top_bit(product(high.clone(), high.clone(), half), half);
    let scale = inverse(norm);
    Element::from_halves(product(high, scale.clone(), half), product(sum, scale, half), half)
}
