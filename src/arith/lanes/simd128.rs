//! The lanes of WebAssembly, if the crate is built with `-C target-feature=+simd128`.

use std::arch::wasm32::*;

use super::{ByteLanes, LANES, Lanes, SignedLanes, THREE_BYTE_DIGITS, Thresholds, operations};

#[derive(Clone, Copy)]
pub(crate) struct Simd128(());

type Simd128Vector = [v128; 2];
type Simd128Wide = [v128; 4];

impl Lanes for Simd128 {
    type Vector = Simd128Vector;
    type Wide = Simd128Wide;
    type Words = [u64; LANES];

    /// WebAssembly has no instruction for a whole product of 64-bit words, so vectors pay early.
    const THRESHOLDS: Thresholds = Thresholds {
        columns: 12,
        low_square: usize::MAX,
        transform: 100,
        prepared: 80,
        half: 150,
        rows: 5,
        staircase: 80,
    };

    #[inline]
    fn detect() -> Option<Self> {
        Some(Self(()))
    }

    operations! {
        fn splat(self, value: u32) -> Simd128Vector {
            [u32x4_splat(value); 2]
        }
        fn add(self, left: Simd128Vector, right: Simd128Vector) -> Simd128Vector {
            [u32x4_add(left[0], right[0]), u32x4_add(left[1], right[1])]
        }
        fn subtract(self, left: Simd128Vector, right: Simd128Vector) -> Simd128Vector {
            [u32x4_sub(left[0], right[0]), u32x4_sub(left[1], right[1])]
        }
        fn minimum(self, left: Simd128Vector, right: Simd128Vector) -> Simd128Vector {
            [u32x4_min(left[0], right[0]), u32x4_min(left[1], right[1])]
        }
        fn multiply(self, value: Simd128Vector, factor: Simd128Vector) -> Simd128Vector {
            [u32x4_mul(value[0], factor[0]), u32x4_mul(value[1], factor[0])]
        }
        fn multiply_wide(self, value: Simd128Vector, factor: Simd128Vector) -> Simd128Wide {
            [
                u64x2_extmul_low_u32x4(value[0], factor[0]),
                u64x2_extmul_high_u32x4(value[0], factor[0]),
                u64x2_extmul_low_u32x4(value[1], factor[0]),
                u64x2_extmul_high_u32x4(value[1], factor[0]),
            ]
        }
        fn multiply_low_halves(self, value: Simd128Wide, factor: Simd128Vector) -> Simd128Wide {
            let ([a, b, c, d], low_halves) = (value, u32x4_shuffle::<0, 2, 4, 6>);
            self.multiply_wide([low_halves(a, b), low_halves(c, d)], factor)
        }
        fn add_wide(self, left: Simd128Wide, right: Simd128Wide) -> Simd128Wide {
            let ([a, b, c, d], [e, f, g, h]) = (left, right);
            [u64x2_add(a, e), u64x2_add(b, f), u64x2_add(c, g), u64x2_add(d, h)]
        }
        fn high_halves(self, value: Simd128Wide) -> Simd128Vector {
            let ([a, b, c, d], high_halves) = (value, u32x4_shuffle::<1, 3, 5, 7>);
            [high_halves(a, b), high_halves(c, d)]
        }
        fn wide_from(self, words: [u64; LANES]) -> Simd128Wide {
            bytemuck::cast(words)
        }
        fn to_words(self, value: Simd128Wide) -> [u64; LANES] {
            bytemuck::cast(value)
        }
    }
}

impl SignedLanes for Simd128 {
    type Signed = Simd128Vector;
    type Factors = v128;
    type Sums = [v128; 2];

    operations! {
        fn add_signed(self, left: Simd128Vector, right: Simd128Vector) -> Simd128Vector {
            self.add(left, right)
        }
        fn subtract_signed(self, left: Simd128Vector, right: Simd128Vector) -> Simd128Vector {
            self.subtract(left, right)
        }
        fn top_four_bits(self, value: Simd128Vector) -> Simd128Vector {
            [i32x4_shr(value[0], 28), i32x4_shr(value[1], 28)]
        }
        fn low_products(self, left: Simd128Vector, right: Simd128Vector) -> Simd128Vector {
            [i32x4_mul(left[0], right[0]), i32x4_mul(left[1], right[1])]
        }
        fn deal(self, value: Simd128Vector) -> [v128; 2] {
            value
        }
        fn high_words(self, groups: [[v128; 2]; 2]) -> Simd128Vector {
            self.high_halves(bytemuck::cast(groups))
        }
        fn low_words(self, sums: [v128; 2]) -> v128 {
            i32x4_shuffle::<0, 2, 4, 6>(sums[0], sums[1])
        }
        fn splat_factor(self, factor: i32) -> v128 {
            i32x4_splat(factor)
        }
        fn three_byte_digits(self, bytes: [u8; 16]) -> v128 {
            u8x16_swizzle(bytemuck::cast(bytes), bytemuck::cast(THREE_BYTE_DIGITS))
        }
        fn multiply_factors(self, left: v128, right: v128) -> v128 {
            i32x4_mul(left, right)
        }
        fn add_sums(self, left: [v128; 2], right: [v128; 2]) -> [v128; 2] {
            [i64x2_add(left[0], right[0]), i64x2_add(left[1], right[1])]
        }
        fn add_products(self, sums: [v128; 2], left: v128, right: v128) -> [v128; 2] {
            let low = i64x2_extmul_low_i32x4(left, right);
            self.add_sums(sums, [low, i64x2_extmul_high_i32x4(left, right)])
        }
        fn add_unsigned_products(self, sums: [v128; 2], left: v128, right: v128) -> [v128; 2] {
            let low = u64x2_extmul_low_u32x4(left, right);
            self.add_sums(sums, [low, u64x2_extmul_high_u32x4(left, right)])
        }
    }
}

impl ByteLanes for Simd128 {
    operations! {
        fn splat_byte(self, byte: u8) -> Simd128Vector {
            [u8x16_splat(byte); 2]
        }
        fn xor(self, left: Simd128Vector, right: Simd128Vector) -> Simd128Vector {
            [v128_xor(left[0], right[0]), v128_xor(left[1], right[1])]
        }
        fn or(self, left: Simd128Vector, right: Simd128Vector) -> Simd128Vector {
            [v128_or(left[0], right[0]), v128_or(left[1], right[1])]
        }
        fn and(self, left: Simd128Vector, right: Simd128Vector) -> Simd128Vector {
            [v128_and(left[0], right[0]), v128_and(left[1], right[1])]
        }
        fn subtract_bytes(self, left: Simd128Vector, right: Simd128Vector) -> Simd128Vector {
            [u8x16_sub(left[0], right[0]), u8x16_sub(left[1], right[1])]
        }
        fn equal_bytes(self, left: Simd128Vector, right: Simd128Vector) -> Simd128Vector {
            [u8x16_eq(left[0], right[0]), u8x16_eq(left[1], right[1])]
        }
        fn eighths(self, bytes: Simd128Vector) -> Simd128Vector {
            [u8x16_shr(bytes[0], 3), u8x16_shr(bytes[1], 3)]
        }
        fn look_up(self, table: [u8; 16], indices: Simd128Vector) -> Simd128Vector {
            let table = bytemuck::cast(table);
            [u8x16_swizzle(table, indices[0]), u8x16_swizzle(table, indices[1])]
        }
        fn is_zero(self, bytes: Simd128Vector) -> bool {
            !v128_any_true(v128_or(bytes[0], bytes[1]))
        }
    }
}
