//! Arithmetic modulo eight primes at once, one in each lane. Residues are signed, and a lane holds 7.37p.

use bytemuck::{Zeroable, cast};

use crate::arith::lanes::{LANES, SignedLanes};
use crate::arith::transform::primes::{power, word_inverse};

/// All are 1 modulo 2^[`ORDER_BITS`], and between 2^28 and 1.086·2^28.
pub(super) const PRIMES: [u64; LANES] = [
    279_838_721,
    281_935_873,
    283_508_737,
    284_950_529,
    285_474_817,
    288_882_689,
    290_455_553,
    291_373_057,
];
pub(super) const ORDER_BITS: usize = 17;

/// Evaluates an expression for each prime, also at compile time, and keeps its lowest 32 bits.
macro_rules! each_prime {
    ($prime:ident => $value:expr) => {{
        let (mut values, mut lane) = ([0_i32; 8], 0);
        while lane < 8 {
            let $prime = $crate::arith::transform::staircase::field::PRIMES[lane];
            values[lane] = $value as i32;
            lane += 1;
        }
        values
    }};
}
pub(super) use each_prime;

/// Entry k is a root of unity of order 2^k, and the square of the next.
pub(super) const ROOTS: [[i32; LANES]; ORDER_BITS + 1] = {
    let (mut roots, mut order) = ([[0; LANES]; ORDER_BITS + 1], 0);
    while order <= ORDER_BITS {
        roots[order] = each_prime!(prime => {
            let mut non_square = 2;
            while power(non_square, (prime - 1) / 2, prime) == 1 {
                non_square += 1;
            }
            power(non_square, (prime - 1) >> order, prime)
        });
        order += 1;
    }
    roots
};

/// A factor w of at most p/2 in size, with the nearest integer to w·2^32/p (Shoup's method).
#[derive(Clone, Copy)]
pub(super) struct Twiddle<L: SignedLanes> {
    pub(super) value: L::Signed,
    quotient: L::Signed,
}

/// The primes. The kernels read them from memory, because the compiler would replace products by known
/// constants with slower code.
#[derive(Clone, Copy)]
pub(super) struct Field<L: SignedLanes> {
    pub(super) lanes: L,
    primes: L::Signed,
    /// -1/p modulo 2^32.
    inverses: L::Signed,
}

impl<L: SignedLanes> Field<L> {
    pub(super) fn new(lanes: L) -> Self {
        let primes = cast(const { each_prime!(prime => prime) });
        let inverses = cast(const { each_prime!(prime => word_inverse(prime).wrapping_neg()) });
        Self { lanes, primes, inverses }
    }

    #[inline(always)]
    pub(super) fn sum_and_difference(
        self,
        left: L::Signed,
        right: L::Signed,
    ) -> (L::Signed, L::Signed) {
        (self.lanes.add_signed(left, right), self.lanes.subtract_signed(left, right))
    }

    /// Takes any value, and returns one between -p/4 and 5p/4.
    #[inline(always)]
    pub(super) fn times(self, value: L::Signed, factor: Twiddle<L>) -> L::Signed {
        let (product, multiple) = self.product_and_multiple(value, factor);
        self.lanes.subtract_signed(product, multiple)
    }

    /// Returns the negative of [`times`](Self::times), at the same cost.
    #[inline(always)]
    pub(super) fn minus_times(self, value: L::Signed, factor: Twiddle<L>) -> L::Signed {
        let (product, multiple) = self.product_and_multiple(value, factor);
        self.lanes.subtract_signed(multiple, product)
    }

    #[inline(always)]
    fn product_and_multiple(self, value: L::Signed, factor: Twiddle<L>) -> (L::Signed, L::Signed) {
        let (lanes, quotient) = (self.lanes, self.lanes.high_products(value, factor.quotient));
        (lanes.low_products(value, factor.value), lanes.low_products(quotient, self.primes))
    }

    /// Takes any value, and returns one between -0.56p and 1.56p. From a value below 4.1p in size, it
    /// returns one between -p/2 and 3p/2.
    #[inline(always)]
    pub(super) fn shrink(self, value: L::Signed) -> L::Signed {
        let lanes = self.lanes;
        lanes.subtract_signed(value, lanes.low_products(lanes.top_four_bits(value), self.primes))
    }

    /// Takes a value between -p/2 and 3p/2, and returns one of at most p/2 in size.
    #[inline(always)]
    pub(super) fn centre(self, value: L::Signed) -> L::Signed {
        let (lanes, half) = (self.lanes, cast(const { each_prime!(prime => prime / 2) }));
        // This is -1 where the value is above p/2, and 0 elsewhere.
        let sign = lanes.top_four_bits(lanes.top_four_bits(lanes.subtract_signed(half, value)));
        lanes.add_signed(value, lanes.low_products(sign, self.primes))
    }

    /// Adds the multiple of p that clears the low word of each sum in one group of lanes (Montgomery's
    /// method). The high word is then the sum over 2^32 modulo p, and has moved by at most p/2.
    #[inline(always)]
    pub(super) fn clear_low_words(self, sums: L::Sums, group: usize) -> L::Sums {
        let lanes = self.lanes;
        let count = lanes.multiply_factors(lanes.low_words(sums), lanes.deal(self.inverses)[group]);
        lanes.add_products(sums, count, lanes.deal(self.primes)[group])
    }

    /// Prepares a value between -p/2 and 3p/2 as a factor.
    #[inline(always)]
    pub(super) fn twiddle(self, value: L::Signed) -> Twiddle<L> {
        const fn word_residue(prime: u64) -> i64 {
            ((1 << 32) + prime as i64 / 2) % prime as i64 - prime as i64 / 2
        }
        const QUOTIENTS: [i32; LANES] = each_prime!(prime => {
            ((word_residue(prime) << 32) + prime as i64 / 2).div_euclid(prime as i64)
        });
        let word = Twiddle {
            value: cast(const { each_prime!(prime => word_residue(prime)) }),
            quotient: cast(QUOTIENTS),
        };
        // w·2^32 = quotient·p + remainder, so the remainder gives the quotient modulo 2^32.
        let value = self.centre(value);
        let remainder = self.centre(self.times(value, word));
        Twiddle { value, quotient: self.lanes.low_products(remainder, self.inverses) }
    }

    #[inline(always)]
    pub(super) fn negate(self, factor: Twiddle<L>) -> Twiddle<L> {
        let (lanes, zero) = (self.lanes, L::Signed::zeroed());
        let value = lanes.subtract_signed(zero, factor.value);
        Twiddle { value, quotient: lanes.subtract_signed(zero, factor.quotient) }
    }
}
