//! Lanes in plain Rust, for any processor.
//!
//! A vector here is a single lane. The kernels then become simple loops over `u32`, which the
//! compiler turns into whatever vector instructions the target has. It does that far less reliably
//! for arrays of eight.

use std::array::from_fn;

use super::{Lanes, SignedLanes, Thresholds, operations};

#[derive(Clone, Copy)]
pub(crate) struct Plain;

impl Lanes for Plain {
    type Vector = u32;
    type Wide = u64;
    type Words = u64;

    /// A 32-bit processor has no instruction for a whole product of 64-bit words.
    const THRESHOLDS: Thresholds = if cfg!(target_pointer_width = "64") {
        Thresholds {
            columns: usize::MAX,
            low_square: usize::MAX,
            transform: 520,
            prepared: 380,
            half: 280,
            rows: usize::MAX,
            staircase: usize::MAX,
        }
    } else {
        Thresholds {
            columns: 12,
            low_square: usize::MAX,
            transform: 160,
            prepared: 135,
            half: 215,
            rows: usize::MAX,
            staircase: usize::MAX,
        }
    };

    #[inline]
    fn detect() -> Option<Self> {
        Some(Self)
    }

    /// A short loop of known length would be unrolled before it could be vectorised.
    #[inline(always)]
    fn hide<T>(self, value: T) -> T {
        std::hint::black_box(value)
    }

    operations! {
        fn splat(self, value: u32) -> u32 {
            value
        }
        fn add(self, left: u32, right: u32) -> u32 {
            left.wrapping_add(right)
        }
        fn subtract(self, left: u32, right: u32) -> u32 {
            left.wrapping_sub(right)
        }
        fn minimum(self, left: u32, right: u32) -> u32 {
            left.min(right)
        }
        fn shrink(self, value: u32, bound: u32) -> u32 {
            // The oldest vector instructions have a signed shift, but no unsigned minimum.
            let excess = value.wrapping_sub(bound);
            excess.wrapping_add((excess as i32 >> 31) as u32 & bound)
        }
        fn multiply(self, value: u32, factor: u32) -> u32 {
            value.wrapping_mul(factor)
        }
        fn multiply_wide(self, value: u32, factor: u32) -> u64 {
            u64::from(value) * u64::from(factor)
        }
        fn multiply_low_halves(self, value: u64, factor: u32) -> u64 {
            self.multiply_wide(value as u32, factor)
        }
        fn add_wide(self, left: u64, right: u64) -> u64 {
            left.wrapping_add(right)
        }
        fn high_halves(self, value: u64) -> u32 {
            (value >> 32) as u32
        }
        fn wide_from(self, words: u64) -> u64 {
            words
        }
        fn to_words(self, value: u64) -> u64 {
            value
        }
    }
}

/// The compiler vectorises these arrays poorly, so the thresholds leave their kernels to the tests.
impl SignedLanes for Plain {
    type Signed = [i32; 8];
    type Factors = [i32; 4];
    type Sums = [i64; 4];

    operations! {
        fn add_signed(self, left: [i32; 8], right: [i32; 8]) -> [i32; 8] {
            from_fn(|lane| left[lane].wrapping_add(right[lane]))
        }
        fn subtract_signed(self, left: [i32; 8], right: [i32; 8]) -> [i32; 8] {
            from_fn(|lane| left[lane].wrapping_sub(right[lane]))
        }
        fn top_four_bits(self, value: [i32; 8]) -> [i32; 8] {
            value.map(|lane| lane >> 28)
        }
        fn low_products(self, left: [i32; 8], right: [i32; 8]) -> [i32; 8] {
            from_fn(|lane| left[lane].wrapping_mul(right[lane]))
        }
        fn deal(self, value: [i32; 8]) -> [[i32; 4]; 2] {
            bytemuck::cast(value)
        }
        fn high_words(self, groups: [[i64; 4]; 2]) -> [i32; 8] {
            from_fn(|lane| (groups.as_flattened()[lane] >> 32) as i32)
        }
        fn low_words(self, sums: [i64; 4]) -> [i32; 4] {
            sums.map(|sum| sum as i32)
        }
        fn splat_factor(self, factor: i32) -> [i32; 4] {
            [factor; 4]
        }
        fn three_byte_digits(self, bytes: [u8; 16]) -> [i32; 4] {
            [0, 3, 6, 9].map(|at| i32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], 0]))
        }
        fn multiply_factors(self, left: [i32; 4], right: [i32; 4]) -> [i32; 4] {
            from_fn(|lane| left[lane].wrapping_mul(right[lane]))
        }
        fn add_sums(self, left: [i64; 4], right: [i64; 4]) -> [i64; 4] {
            from_fn(|lane| left[lane].wrapping_add(right[lane]))
        }
        fn add_products(self, sums: [i64; 4], left: [i32; 4], right: [i32; 4]) -> [i64; 4] {
            self.add_sums(sums, from_fn(|lane| i64::from(left[lane]) * i64::from(right[lane])))
        }
        fn add_unsigned_products(self, sums: [i64; 4], left: [i32; 4], right: [i32; 4]) -> [i64; 4] {
            let product = |lane: usize| self.multiply_wide(left[lane] as u32, right[lane] as u32);
            self.add_sums(sums, from_fn(|lane| product(lane) as i64))
        }
    }
}
