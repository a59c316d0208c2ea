//! Vectors of 32-bit lanes, with one back end for each instruction set.
//!
//! The kernels are written once, over the trait [`Lanes`]. A back end supplies about a dozen
//! operations, and the lengths at which each method of multiplication starts to pay.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod plain;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(any(has_ifma, test))]
pub(crate) mod wide;

use bytemuck::{Pod, Zeroable};

#[cfg(target_arch = "x86_64")]
pub(crate) use self::avx2::Avx2 as Native;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
pub(crate) use self::neon::Neon as Native;
pub(crate) use self::plain::Plain;
#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128"),
)))]
pub(crate) use self::plain::Plain as Native;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(crate) use self::simd128::Simd128 as Native;

/// The lanes in a *block*, the unit in which the kernels lay out their data.
pub(crate) const LANES: usize = 8;
pub(crate) type Block = [u32; LANES];

/// The lengths, in 64-bit limbs of the shorter operand, at which one method overtakes another.
pub(crate) struct Thresholds {
    /// From here on, schoolbook products are quicker in vector columns than in 64-bit words.
    pub(crate) columns: usize,
    /// The same for the low half of a square, which takes half the work in words.
    pub(crate) low_square: usize,
    /// From here on, the transform is quickest for a whole product.
    pub(crate) transform: usize,
    /// The same for a square, or if one operand is transformed already.
    pub(crate) prepared: usize,
    /// The same if only half of the product is wanted.
    pub(crate) half: usize,
    /// From here on, a fixed fraction is quickest to multiply by as a table of rows, as far as those reach.
    pub(crate) rows: usize,
    /// From here on, a fixed fraction is quickest to multiply by as a staircase.
    pub(crate) staircase: usize,
}

/// An instruction set. A value of the type proves that this processor has it.
///
/// The operations are fast only if they are inlined into a kernel that runs in [`enter`](Self::enter).
/// So they, and every function between them and `enter`, are `#[inline(always)]`.
pub(crate) trait Lanes: Copy + Send + Sync {
    /// [`WIDTH`](Self::WIDTH) 32-bit numbers, with the memory layout of an array.
    type Vector: Pod + Send + Sync;
    /// As many 64-bit numbers, in any layout.
    type Wide: Copy;
    /// As many 64-bit numbers, with the memory layout of an array.
    type Words: Pod;

    const WIDTH: usize = size_of::<Self::Vector>() / size_of::<u32>();
    const IN_A_BLOCK: usize = LANES / Self::WIDTH;

    const THRESHOLDS: Thresholds;

    fn detect() -> Option<Self>;

    /// Runs `kernel` in a function that the compiler may fill with this set's instructions.
    #[inline(never)]
    fn enter<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    /// Returns `value`, which decides the length of a short loop. A back end may hide it from the compiler.
    #[inline(always)]
    fn hide<T>(self, value: T) -> T {
        value
    }

    fn splat(self, value: u32) -> Self::Vector;
    fn add(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn subtract(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn minimum(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Returns the low halves of the products. `factor` is the same in all lanes, here and below.
    fn multiply(self, value: Self::Vector, factor: Self::Vector) -> Self::Vector;

    fn multiply_wide(self, value: Self::Vector, factor: Self::Vector) -> Self::Wide;
    fn multiply_low_halves(self, value: Self::Wide, factor: Self::Vector) -> Self::Wide;
    fn add_wide(self, left: Self::Wide, right: Self::Wide) -> Self::Wide;
    fn high_halves(self, value: Self::Wide) -> Self::Vector;
    fn wide_from(self, words: Self::Words) -> Self::Wide;
    fn to_words(self, value: Self::Wide) -> Self::Words;

    /// Subtracts `bound` from the lanes that reach it. Each lane is within 2^31 of `bound`.
    #[inline(always)]
    fn shrink(self, value: Self::Vector, bound: Self::Vector) -> Self::Vector {
        // In the other lanes the difference wraps around, and so is the larger.
        self.minimum(value, self.subtract(value, bound))
    }

    /// Multiplies the first lanes of `digits`. One more must follow, so that a back end can load past them.
    #[inline(always)]
    fn multiply_window(self, digits: &[u32], factor: Self::Vector) -> Self::Wide {
        self.multiply_wide(
            bytemuck::pod_read_unaligned(bytemuck::cast_slice(&digits[..Self::WIDTH])),
            factor,
        )
    }

    /// Returns the sum of `factors[i]` times the vector that starts at lane 8 - i of `window`, which is
    /// a block and one vector long.
    #[inline(always)]
    fn convolve(self, window: &[Self::Vector], factors: &Block) -> Self::Wide {
        let lanes: &[u32] = bytemuck::cast_slice(window);
        let mut sum = self.multiply_wide(window[Self::IN_A_BLOCK], self.splat(factors[0]));
        for shift in 1..LANES {
            sum = self.add_wide(
                sum,
                self.multiply_window(&lanes[LANES - shift..], self.splat(factors[shift])),
            );
        }
        sum
    }
}

/// The operations on 32 bytes that the vector back ends have, and plain Rust cannot match.
#[allow(dead_code, reason = "some targets have no vector back end")]
pub(crate) trait ByteLanes: Lanes {
    fn splat_byte(self, byte: u8) -> Self::Vector;
    fn xor(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn or(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn and(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn subtract_bytes(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Returns 255 where the bytes are equal, and 0 elsewhere.
    fn equal_bytes(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Divides each byte by 8.
    fn eighths(self, bytes: Self::Vector) -> Self::Vector;
    /// Returns the entry of the table for each index below 16, and 0 for the others.
    fn look_up(self, table: [u8; 16], indices: Self::Vector) -> Self::Vector;
    fn is_zero(self, bytes: Self::Vector) -> bool;
}

/// The operations of the products by a fixed fraction. Their lanes are signed, and each has its own
/// factor. Sums wrap around.
pub(crate) trait SignedLanes: Lanes {
    /// Eight `i32`, with the memory layout of an array.
    type Signed: Pod + Send + Sync;
    /// Four 32-bit numbers, in order and evenly spaced. Any bytes between them are ignored.
    type Factors: Pod;
    /// Four `i64`, with the memory layout of an array.
    type Sums: Pod;

    fn add_signed(self, left: Self::Signed, right: Self::Signed) -> Self::Signed;
    fn subtract_signed(self, left: Self::Signed, right: Self::Signed) -> Self::Signed;
    /// Divides by 2^28, and rounds down.
    fn top_four_bits(self, value: Self::Signed) -> Self::Signed;
    /// Returns the products modulo 2^32.
    fn low_products(self, left: Self::Signed, right: Self::Signed) -> Self::Signed;

    /// Deals the lanes into two groups of four, in any way that [`high_words`](Self::high_words) undoes.
    fn deal(self, value: Self::Signed) -> [Self::Factors; 2];
    /// Divides the sums of both groups by 2^32, and rounds down.
    fn high_words(self, groups: [Self::Sums; 2]) -> Self::Signed;
    fn low_words(self, sums: Self::Sums) -> Self::Factors;
    fn splat_factor(self, factor: i32) -> Self::Factors;
    /// Reads the first twelve bytes as four little-endian numbers.
    fn three_byte_digits(self, bytes: [u8; 16]) -> Self::Factors;
    /// Returns the products modulo 2^32.
    fn multiply_factors(self, left: Self::Factors, right: Self::Factors) -> Self::Factors;

    fn add_sums(self, left: Self::Sums, right: Self::Sums) -> Self::Sums;
    fn add_products(
        self,
        sums: Self::Sums,
        left: Self::Factors,
        right: Self::Factors,
    ) -> Self::Sums;
    /// Does the same with factors that have no sign.
    fn add_unsigned_products(
        self,
        sums: Self::Sums,
        left: Self::Factors,
        right: Self::Factors,
    ) -> Self::Sums;

    /// Divides the products by 2^32, and rounds down. No lane of `right` is -2^31.
    #[inline(always)]
    fn high_products(self, left: Self::Signed, right: Self::Signed) -> Self::Signed {
        let ([a, b], [c, d], zero) = (self.deal(left), self.deal(right), Self::Sums::zeroed());
        self.high_words([self.add_products(zero, a, c), self.add_products(zero, b, d)])
    }

    /// Adds up the four lanes of each vector.
    #[inline(always)]
    fn totals(self, vectors: [Self::Sums; 4]) -> Self::Sums {
        let mut totals = [0_i64; 4];
        for (total, vector) in totals.iter_mut().zip(vectors) {
            let [a, b, c, d]: [i64; 4] = bytemuck::cast(vector);
            *total = a.wrapping_add(c).wrapping_add(b.wrapping_add(d));
        }
        bytemuck::cast(totals)
    }
}

/// The byte shuffle of [`SignedLanes::three_byte_digits`]. An index of 255 gives 0.
#[allow(dead_code, reason = "some targets have no vector back end")]
const THREE_BYTE_DIGITS: [[u8; 4]; 4] =
    [[0, 1, 2, 255], [3, 4, 5, 255], [6, 7, 8, 255], [9, 10, 11, 255]];

/// The instructions that a computation uses.
#[derive(Clone, Copy)]
pub(crate) enum Backend {
    Plain,
    Native(Native),
    /// Only products use IFMA. The other kernels use the processor's 32-bit lanes.
    #[cfg(has_ifma)]
    Ifma(wide::Ifma, Native),
    #[cfg(test)]
    Model(wide::Model),
}

impl Backend {
    /// Building with the environment variable `IMPARTIAL_PORTABLE` set always gives plain Rust, so
    /// that it can be timed on any machine.
    #[inline]
    pub(crate) fn detect() -> Self {
        let native = option_env!("IMPARTIAL_PORTABLE").map_or_else(Native::detect, |_| None);
        native.map_or(Self::Plain, Self::best_with)
    }

    #[inline]
    fn best_with(native: Native) -> Self {
        #[cfg(has_ifma)]
        if let Some(ifma) = wide::Ifma::detect() {
            return Self::Ifma(ifma, native);
        }
        Self::Native(native)
    }

    /// Returns every back end that this machine can run.
    #[cfg(test)]
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let best =
            Native::detect().map(Self::best_with).filter(|best| !matches!(best, Self::Native(_)));
        [Self::Plain, Self::Model(wide::Model)]
            .into_iter()
            .chain(Native::detect().map(Self::Native))
            .chain(best)
    }

    /// Returns the processor's 32-bit lanes, unless the back end is plain Rust.
    #[inline]
    pub(crate) fn native(self) -> Option<Native> {
        match self {
            Self::Native(native) => Some(native),
            #[cfg(has_ifma)]
            Self::Ifma(_, native) => Some(native),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn thresholds(self) -> Thresholds {
        fn of<L: Lanes>(_: L) -> Thresholds {
            L::THRESHOLDS
        }
        with_kernels!(self, _lanes => of(_lanes), wide::THRESHOLDS)
    }
}

/// Evaluates `$body` with `$lanes` bound to the [`Lanes`] of a [`Backend`].
macro_rules! with_lanes {
    ($backend:expr, $lanes:ident => $body:expr) => {
        match $backend.native() {
            Some($lanes) => $body,
            None => {
                let $lanes = $crate::arith::lanes::Plain;
                $body
            }
        }
    };
}
pub(crate) use with_lanes;

/// Binds `$lanes` to the lanes that multiply, and evaluates `$narrow` for 32-bit lanes or `$wide` for wide ones.
macro_rules! with_kernels {
    ($backend:expr, $lanes:ident => $narrow:expr, $wide:expr) => {
        match $backend {
            Backend::Plain => {
                let $lanes = $crate::arith::lanes::Plain;
                $narrow
            }
            Backend::Native($lanes) => $narrow,
            #[cfg(has_ifma)]
            Backend::Ifma($lanes, _) => $wide,
            #[cfg(test)]
            Backend::Model($lanes) => $wide,
        }
    };
}
pub(crate) use with_kernels;

/// Defines operations of a back end, each as an `#[inline(always)]` method.
macro_rules! operations {
    (unsafe $(fn $name:ident($this:tt $(, $argument:tt: $type:ty)*) -> $output:ty $body:block)*) => {
        operations! { $(fn $name($this $(, $argument: $type)*) -> $output {
            #[expect(unsafe_code, reason = "an intrinsic needs proof that the processor has it")]
            // SAFETY: `self` is that proof, and no body touches a pointer.
            unsafe { $body }
        })* }
    };
    ($(fn $name:ident($this:tt $(, $argument:tt: $type:ty)*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($this $(, $argument: $type)*) -> $output $body
    )*};
}
pub(crate) use operations;
