//! The lanes of 64-bit ARM processors, all of which have NEON.

use std::arch::aarch64::*;

use super::{ByteLanes, LANES, Lanes, SignedLanes, THREE_BYTE_DIGITS, Thresholds, operations};

#[derive(Clone, Copy)]
pub(crate) struct Neon(());

type NeonVector = [uint32x4_t; 2];
type NeonWide = [uint64x2_t; 4];

impl Lanes for Neon {
    type Vector = NeonVector;
    type Wide = NeonWide;
    type Words = [u64; LANES];

    /// These are not measured. They lie between those of AVX2 and of plain Rust, and leave short
    /// products to the processor's 64-bit multiplier. The staircase starts where it replaces a transform.
    const THRESHOLDS: Thresholds = Thresholds {
        columns: usize::MAX,
        low_square: usize::MAX,
        transform: 200,
        prepared: 120,
        half: 200,
        rows: usize::MAX,
        staircase: 200,
    };

    #[inline]
    fn detect() -> Option<Self> {
        Some(Self(()))
    }

    operations! {
        unsafe
        fn splat(self, value: u32) -> NeonVector {
            [vdupq_n_u32(value); 2]
        }
        fn add(self, left: NeonVector, right: NeonVector) -> NeonVector {
            [vaddq_u32(left[0], right[0]), vaddq_u32(left[1], right[1])]
        }
        fn subtract(self, left: NeonVector, right: NeonVector) -> NeonVector {
            [vsubq_u32(left[0], right[0]), vsubq_u32(left[1], right[1])]
        }
        fn minimum(self, left: NeonVector, right: NeonVector) -> NeonVector {
            [vminq_u32(left[0], right[0]), vminq_u32(left[1], right[1])]
        }
        fn multiply(self, value: NeonVector, factor: NeonVector) -> NeonVector {
            [vmulq_u32(value[0], factor[0]), vmulq_u32(value[1], factor[0])]
        }
        fn multiply_wide(self, value: NeonVector, factor: NeonVector) -> NeonWide {
            let ([first, second], short) = (value, vget_low_u32(factor[0]));
            [
                vmull_u32(vget_low_u32(first), short),
                vmull_high_u32(first, factor[0]),
                vmull_u32(vget_low_u32(second), short),
                vmull_high_u32(second, factor[0]),
            ]
        }
        fn multiply_low_halves(self, value: NeonWide, factor: NeonVector) -> NeonWide {
            let [a, b, c, d]: [uint32x4_t; 4] = bytemuck::cast(value);
            self.multiply_wide([vuzp1q_u32(a, b), vuzp1q_u32(c, d)], factor)
        }
        fn add_wide(self, left: NeonWide, right: NeonWide) -> NeonWide {
            let ([a, b, c, d], [e, f, g, h]) = (left, right);
            [vaddq_u64(a, e), vaddq_u64(b, f), vaddq_u64(c, g), vaddq_u64(d, h)]
        }
        fn high_halves(self, value: NeonWide) -> NeonVector {
            let [a, b, c, d]: [uint32x4_t; 4] = bytemuck::cast(value);
            [vuzp2q_u32(a, b), vuzp2q_u32(c, d)]
        }
    }

    operations! {
        fn wide_from(self, words: [u64; LANES]) -> NeonWide {
            bytemuck::cast(words)
        }
        fn to_words(self, value: NeonWide) -> [u64; LANES] {
            bytemuck::cast(value)
        }
    }
}

type NeonSigned = [int32x4_t; 2];
type NeonSums = [int64x2_t; 2];

impl SignedLanes for Neon {
    type Signed = NeonSigned;
    type Factors = int32x4_t;
    type Sums = NeonSums;

    operations! {
        unsafe
        fn add_signed(self, left: NeonSigned, right: NeonSigned) -> NeonSigned {
            [vaddq_s32(left[0], right[0]), vaddq_s32(left[1], right[1])]
        }
        fn subtract_signed(self, left: NeonSigned, right: NeonSigned) -> NeonSigned {
            [vsubq_s32(left[0], right[0]), vsubq_s32(left[1], right[1])]
        }
        fn top_four_bits(self, value: NeonSigned) -> NeonSigned {
            [vshrq_n_s32::<28>(value[0]), vshrq_n_s32::<28>(value[1])]
        }
        fn low_products(self, left: NeonSigned, right: NeonSigned) -> NeonSigned {
            [vmulq_s32(left[0], right[0]), vmulq_s32(left[1], right[1])]
        }
        fn high_products(self, left: NeonSigned, right: NeonSigned) -> NeonSigned {
            // The instruction doubles the product, and saturates only at the square of -2^31.
            let doubled = [vqdmulhq_s32(left[0], right[0]), vqdmulhq_s32(left[1], right[1])];
            [vshrq_n_s32::<1>(doubled[0]), vshrq_n_s32::<1>(doubled[1])]
        }
        fn high_words(self, groups: [NeonSums; 2]) -> NeonSigned {
            let [a, b, c, d]: [int32x4_t; 4] = bytemuck::cast(groups);
            [vuzp2q_s32(a, b), vuzp2q_s32(c, d)]
        }
        fn low_words(self, sums: NeonSums) -> int32x4_t {
            vuzp1q_s32(bytemuck::cast(sums[0]), bytemuck::cast(sums[1]))
        }
        fn splat_factor(self, factor: i32) -> int32x4_t {
            vdupq_n_s32(factor)
        }
        fn three_byte_digits(self, bytes: [u8; 16]) -> int32x4_t {
            bytemuck::cast(vqtbl1q_u8(bytemuck::cast(bytes), bytemuck::cast(THREE_BYTE_DIGITS)))
        }
        fn multiply_factors(self, left: int32x4_t, right: int32x4_t) -> int32x4_t {
            vmulq_s32(left, right)
        }
        fn add_sums(self, left: NeonSums, right: NeonSums) -> NeonSums {
            [vaddq_s64(left[0], right[0]), vaddq_s64(left[1], right[1])]
        }
        fn add_products(self, sums: NeonSums, left: int32x4_t, right: int32x4_t) -> NeonSums {
            let low = vmlal_s32(sums[0], vget_low_s32(left), vget_low_s32(right));
            [low, vmlal_high_s32(sums[1], left, right)]
        }
        fn add_unsigned_products(self, sums: NeonSums, left: int32x4_t, right: int32x4_t) -> NeonSums {
            let [low, high]: [uint64x2_t; 2] = bytemuck::cast(sums);
            let (left, right) = (vreinterpretq_u32_s32(left), vreinterpretq_u32_s32(right));
            let low = vmlal_u32(low, vget_low_u32(left), vget_low_u32(right));
            bytemuck::cast([low, vmlal_high_u32(high, left, right)])
        }
    }

    operations! {
        fn deal(self, value: NeonSigned) -> [int32x4_t; 2] {
            value
        }
    }
}

#[inline(always)]
fn as_bytes(vector: NeonVector) -> [uint8x16_t; 2] {
    bytemuck::cast(vector)
}

impl ByteLanes for Neon {
    operations! {
        unsafe
        fn splat_byte(self, byte: u8) -> NeonVector {
            bytemuck::cast([vdupq_n_u8(byte); 2])
        }
        fn xor(self, left: NeonVector, right: NeonVector) -> NeonVector {
            [veorq_u32(left[0], right[0]), veorq_u32(left[1], right[1])]
        }
        fn or(self, left: NeonVector, right: NeonVector) -> NeonVector {
            [vorrq_u32(left[0], right[0]), vorrq_u32(left[1], right[1])]
        }
        fn and(self, left: NeonVector, right: NeonVector) -> NeonVector {
            [vandq_u32(left[0], right[0]), vandq_u32(left[1], right[1])]
        }
        fn subtract_bytes(self, left: NeonVector, right: NeonVector) -> NeonVector {
            let ([a, b], [c, d]) = (as_bytes(left), as_bytes(right));
            bytemuck::cast([vsubq_u8(a, c), vsubq_u8(b, d)])
        }
        fn equal_bytes(self, left: NeonVector, right: NeonVector) -> NeonVector {
            let ([a, b], [c, d]) = (as_bytes(left), as_bytes(right));
            bytemuck::cast([vceqq_u8(a, c), vceqq_u8(b, d)])
        }
        fn eighths(self, bytes: NeonVector) -> NeonVector {
            let [a, b] = as_bytes(bytes);
            bytemuck::cast([vshrq_n_u8::<3>(a), vshrq_n_u8::<3>(b)])
        }
        fn look_up(self, table: [u8; 16], indices: NeonVector) -> NeonVector {
            let (table, [a, b]) = (bytemuck::cast(table), as_bytes(indices));
            bytemuck::cast([vqtbl1q_u8(table, a), vqtbl1q_u8(table, b)])
        }
        fn is_zero(self, bytes: NeonVector) -> bool {
            vmaxvq_u32(vorrq_u32(bytes[0], bytes[1])) == 0
        }
    }
}
