//! Vectors of eight 64-bit lanes that multiply 52-bit numbers.
//!
//! AVX-512 IFMA has these operations. The tests also have a model of them in plain Rust, so that every
//! machine can run the kernels, with checks for overflow.

#[cfg(has_ifma)]
#[clippy::msrv = "1.89"]
mod ifma;
#[cfg(test)]
mod model;

use bytemuck::Pod;

#[cfg(has_ifma)]
pub(crate) use self::ifma::Ifma;
#[cfg(test)]
pub(crate) use self::model::Model;
use super::{LANES, Thresholds};

pub(crate) const DIGIT_BITS: u64 = 52;
pub(crate) const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;

pub(crate) const THRESHOLDS: Thresholds = Thresholds {
    columns: 10,
    low_square: 16,
    transform: 280,
    prepared: 200,
    half: 370,
    rows: usize::MAX,
    staircase: usize::MAX,
};

/// An instruction set with 52-bit products. What [`Lanes`](super::Lanes) says of inlining holds here too.
pub(crate) trait WideLanes: Copy + Send + Sync {
    type Vector: Pod + Send + Sync;

    /// Runs `kernel` in a function that the compiler may fill with this set's instructions.
    fn enter<T>(self, kernel: impl FnOnce() -> T) -> T;

    fn add(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn subtract(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn minimum(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn and(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn or(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// A count of 64 or more gives 0, here and in the other shift.
    fn shift_left(self, value: Self::Vector, counts: Self::Vector) -> Self::Vector;
    fn shift_right(self, value: Self::Vector, counts: Self::Vector) -> Self::Vector;
    /// Multiplies the low 52 bits of `left` and `right`, and adds the low half of that to `sum`.
    fn add_low(self, sum: Self::Vector, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Adds the high 52 bits of that product.
    fn add_high(self, sum: Self::Vector, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Chooses among the sixteen lanes of `low` and `high`.
    fn pick(self, low: Self::Vector, high: Self::Vector, indices: Self::Vector) -> Self::Vector;
    fn pick_bytes(self, bytes: Self::Vector, indices: Self::Vector) -> Self::Vector;
    /// Returns a bit for each lane in which `left` is the larger.
    fn above(self, left: Self::Vector, right: Self::Vector) -> u8;
    fn equal(self, left: Self::Vector, right: Self::Vector) -> u8;
    /// Adds 1 to the lanes whose bits are set.
    fn increment(self, value: Self::Vector, lanes: u8) -> Self::Vector;
    /// Loads up to 64 bytes, with zeros after them.
    fn load_bytes(self, bytes: &[u8]) -> Self::Vector;
    /// Stores up to 64 bytes.
    fn store_bytes(self, bytes: &mut [u8], value: Self::Vector);

    #[inline(always)]
    fn of(self, lanes: [u64; LANES]) -> Self::Vector {
        bytemuck::cast(lanes)
    }

    #[inline(always)]
    fn splat(self, value: u64) -> Self::Vector {
        self.of([value; LANES])
    }

    /// Moves the lanes of `high` up by `count`, and fills the gap with the last lanes of `low`.
    #[inline(always)]
    fn move_up(self, low: Self::Vector, high: Self::Vector, count: u64) -> Self::Vector {
        let indices = self.subtract(self.of([8, 9, 10, 11, 12, 13, 14, 15]), self.splat(count));
        self.pick(low, high, indices)
    }

    /// Moves carries of 1 through the lanes, by one addition of bit masks. A lane that is `overflowing`
    /// makes a carry, and one that is `full` passes a carry on. No lane is both.
    #[inline(always)]
    fn carry_through(
        self,
        value: Self::Vector,
        [overflowing, full]: [u8; 2],
        carry: &mut u32,
    ) -> Self::Vector {
        let moved = (u32::from(overflowing) << 1 | *carry) + u32::from(full);
        *carry = moved >> LANES;
        self.increment(value, moved as u8 ^ full)
    }
}
