//! The lanes of x86-64 processors with AVX2, which is detected at run time.

use std::arch::x86_64::*;

use super::{ByteLanes, LANES, Lanes, SignedLanes, THREE_BYTE_DIGITS, Thresholds, operations};

#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

/// The widening product reads the even lanes only, so wide numbers are kept as even and odd ones.
type Avx2Wide = [__m256i; 2];

impl Avx2 {
    operations! {
        unsafe
        fn odd_lanes(self, value: __m256i) -> __m256i {
            _mm256_shuffle_epi32::<0b11_11_01_01>(value)
        }
    }
}

impl Lanes for Avx2 {
    type Vector = __m256i;
    type Wide = Avx2Wide;
    type Words = [u64; LANES];

    const THRESHOLDS: Thresholds = Thresholds {
        columns: 24,
        low_square: usize::MAX,
        transform: 106,
        prepared: 100,
        half: 184,
        rows: 11,
        staircase: 97,
    };

    #[inline]
    fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[inline(always)]
    fn enter<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        #[expect(unsafe_code, reason = "enters code that is compiled for AVX2")]
        // SAFETY: only `detect` makes an `Avx2`.
        unsafe {
            with_avx2(kernel)
        }
    }

    operations! {
        unsafe
        fn splat(self, value: u32) -> __m256i {
            _mm256_set1_epi32(value as i32)
        }
        fn add(self, left: __m256i, right: __m256i) -> __m256i {
            _mm256_add_epi32(left, right)
        }
        fn subtract(self, left: __m256i, right: __m256i) -> __m256i {
            _mm256_sub_epi32(left, right)
        }
        fn minimum(self, left: __m256i, right: __m256i) -> __m256i {
            _mm256_min_epu32(left, right)
        }
        fn multiply(self, value: __m256i, factor: __m256i) -> __m256i {
            _mm256_mullo_epi32(value, factor)
        }
        fn multiply_low_halves(self, value: Avx2Wide, factor: __m256i) -> Avx2Wide {
            [_mm256_mul_epu32(value[0], factor), _mm256_mul_epu32(value[1], factor)]
        }
        fn add_wide(self, left: Avx2Wide, right: Avx2Wide) -> Avx2Wide {
            [_mm256_add_epi64(left[0], right[0]), _mm256_add_epi64(left[1], right[1])]
        }
        fn high_halves(self, value: Avx2Wide) -> __m256i {
            _mm256_blend_epi32::<0b1010_1010>(self.odd_lanes(value[0]), value[1])
        }
        fn wide_from(self, words: [u64; LANES]) -> Avx2Wide {
            let [a, b, c, d]: [__m128i; 4] = bytemuck::cast(words);
            let (first, second) = (_mm256_set_m128i(c, a), _mm256_set_m128i(d, b));
            [_mm256_unpacklo_epi64(first, second), _mm256_unpackhi_epi64(first, second)]
        }
        fn to_words(self, value: Avx2Wide) -> [u64; LANES] {
            let low = _mm256_unpacklo_epi64(value[0], value[1]);
            let high = _mm256_unpackhi_epi64(value[0], value[1]);
            let first = _mm256_permute2x128_si256::<0x20>(low, high);
            bytemuck::cast([first, _mm256_permute2x128_si256::<0x31>(low, high)])
        }
        fn convolve(self, window: &[__m256i], factors: &[u32; LANES]) -> Avx2Wide {
            let (low, high) = (window[0], window[1]);
            let middle = _mm256_permute2x128_si256::<0x21>(low, high);
            // Window i starts at lane 9 - i, as far as its even lanes go.
            let windows = [
                self.odd_lanes(high),
                high,
                _mm256_alignr_epi8::<12>(high, middle),
                _mm256_alignr_epi8::<8>(high, middle),
                self.odd_lanes(middle),
                middle,
                _mm256_alignr_epi8::<12>(middle, low),
                _mm256_alignr_epi8::<8>(middle, low),
                self.odd_lanes(low),
            ];
            let mut sum = [_mm256_setzero_si256(); 2];
            for shift in 0..LANES {
                let window = [windows[shift + 1], windows[shift]];
                let term = self.multiply_low_halves(window, self.splat(factors[shift]));
                sum = self.add_wide(sum, term);
            }
            sum
        }
    }

    operations! {
        fn multiply_wide(self, value: __m256i, factor: __m256i) -> Avx2Wide {
            self.multiply_low_halves([value, self.odd_lanes(value)], factor)
        }
        fn multiply_window(self, digits: &[u32], factor: __m256i) -> Avx2Wide {
            let load = |digits: &[u32]| bytemuck::pod_read_unaligned(bytemuck::cast_slice(digits));
            self.multiply_low_halves([load(&digits[..LANES]), load(&digits[1..=LANES])], factor)
        }
    }
}

impl SignedLanes for Avx2 {
    type Signed = __m256i;
    /// The even lanes.
    type Factors = __m256i;
    type Sums = __m256i;

    operations! {
        unsafe
        fn top_four_bits(self, value: __m256i) -> __m256i {
            _mm256_srai_epi32::<28>(value)
        }
        fn three_byte_digits(self, bytes: [u8; 16]) -> __m256i {
            let [a, b, c, d] = THREE_BYTE_DIGITS;
            let order = bytemuck::cast([a, [255; 4], b, [255; 4], c, [255; 4], d, [255; 4]]);
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bytemuck::cast(bytes)), order)
        }
        fn multiply_factors(self, left: __m256i, right: __m256i) -> __m256i {
            _mm256_mul_epi32(left, right)
        }
        fn add_sums(self, left: __m256i, right: __m256i) -> __m256i {
            _mm256_add_epi64(left, right)
        }
        fn add_products(self, sums: __m256i, left: __m256i, right: __m256i) -> __m256i {
            _mm256_add_epi64(sums, _mm256_mul_epi32(left, right))
        }
        fn add_unsigned_products(self, sums: __m256i, left: __m256i, right: __m256i) -> __m256i {
            _mm256_add_epi64(sums, _mm256_mul_epu32(left, right))
        }
        fn totals(self, vectors: [__m256i; 4]) -> __m256i {
            let [a, b, c, d] = vectors;
            let low = _mm256_add_epi64(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let high = _mm256_add_epi64(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            let crossed = _mm256_permute2x128_si256::<0x21>(low, high);
            _mm256_add_epi64(_mm256_blend_epi32::<0xf0>(low, high), crossed)
        }
    }

    operations! {
        fn add_signed(self, left: __m256i, right: __m256i) -> __m256i {
            self.add(left, right)
        }
        fn subtract_signed(self, left: __m256i, right: __m256i) -> __m256i {
            self.subtract(left, right)
        }
        fn low_products(self, left: __m256i, right: __m256i) -> __m256i {
            self.multiply(left, right)
        }
        fn deal(self, value: __m256i) -> [__m256i; 2] {
            [value, self.odd_lanes(value)]
        }
        fn high_words(self, groups: [__m256i; 2]) -> __m256i {
            self.high_halves(groups)
        }
        fn low_words(self, sums: __m256i) -> __m256i {
            sums
        }
        fn splat_factor(self, factor: i32) -> __m256i {
            self.splat(factor as u32)
        }
    }
}

impl ByteLanes for Avx2 {
    operations! {
        unsafe
        fn splat_byte(self, byte: u8) -> __m256i {
            _mm256_set1_epi8(byte as i8)
        }
        fn xor(self, left: __m256i, right: __m256i) -> __m256i {
            _mm256_xor_si256(left, right)
        }
        fn or(self, left: __m256i, right: __m256i) -> __m256i {
            _mm256_or_si256(left, right)
        }
        fn and(self, left: __m256i, right: __m256i) -> __m256i {
            _mm256_and_si256(left, right)
        }
        fn subtract_bytes(self, left: __m256i, right: __m256i) -> __m256i {
            _mm256_sub_epi8(left, right)
        }
        fn equal_bytes(self, left: __m256i, right: __m256i) -> __m256i {
            _mm256_cmpeq_epi8(left, right)
        }
        fn eighths(self, bytes: __m256i) -> __m256i {
            _mm256_and_si256(_mm256_srli_epi16::<3>(bytes), self.splat_byte(31))
        }
        fn look_up(self, table: [u8; 16], indices: __m256i) -> __m256i {
            // An index of 16 or more gets its top bit set, for which the shuffle gives 0.
            let indices = _mm256_adds_epu8(indices, self.splat_byte(0x70));
            _mm256_shuffle_epi8(bytemuck::cast([table; 2]), indices)
        }
        fn is_zero(self, bytes: __m256i) -> bool {
            _mm256_testz_si256(bytes, bytes) == 1
        }
    }
}
