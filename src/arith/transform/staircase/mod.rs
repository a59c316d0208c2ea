//! The top half of n·θ for a fixed fraction θ, by a transform that computes little of the bottom half.
//!
//! A *digit* has 104 bits, and its residues modulo eight primes fill one vector. The digits of n are cut into
//! k *blocks* of m, and each block gets a cyclic transform of length 2m. Block J of the result depends only
//! on the blocks I ≥ J of n, each through the *window* I - J of θ's digits. So the products of blocks form a
//! staircase, and a leaf of the transform is a triangle of k(k + 1)/2 products.
//!
//! Position u of block I is at the index u·k + I, so all blocks share one walk over the tree, and a leaf is k
//! neighbouring vectors. Limbs are read as bytes, which needs a little-endian target.
//! `docs/proofs/mathematics.md` proves the bounds.

mod field;
mod leaves;
mod remainders;
mod residues;
#[cfg(all(test, target_endian = "little"))]
mod tests;
mod tree;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use num_bigint::BigUint;

use self::field::ORDER_BITS;
use self::leaves::MOST_BLOCKS;
use self::tree::{LeafWork, Tree};
use super::scratch::{Layout, Lifetime, Scratch};
use crate::arith::lanes::SignedLanes;
use crate::arith::limbs;

const DIGIT_BYTES: usize = 13;
const DIGIT_BITS: u32 = 8 * DIGIT_BYTES as u32;
type Digit = [u8; DIGIT_BYTES];

/// The zero limbs below n. The error stays in the first two, and the third becomes the fraction.
const GUARD_LIMBS: usize = 3;

/// The digits that an n of this many limbs takes.
fn digits_for(limbs: usize) -> usize {
    (8 * (limbs + GUARD_LIMBS)).div_ceil(DIGIT_BYTES)
}

fn limbs_in(digits: usize) -> usize {
    (DIGIT_BYTES * digits).div_ceil(8)
}

/// The length m of a block, which is a power of two from 2 on, and the number k of blocks.
#[derive(Clone, Copy)]
struct Shape {
    length: usize,
    blocks: usize,
}

impl Shape {
    fn with_length(length: usize, limbs: usize) -> Self {
        Self { length, blocks: digits_for(limbs).div_ceil(length) }
    }

    fn cheapest(limbs: usize) -> Self {
        let least = digits_for(limbs).div_ceil(MOST_BLOCKS).next_power_of_two().max(2);
        let [short, long] = [least, 2 * least].map(|length| Self::with_length(length, limbs));
        if long.cost() < short.cost() { long } else { short }
    }

    /// Counts vector operations, roughly: those of the tree, those of the leaves, and the rest.
    fn cost(self) -> u64 {
        self.digits() as u64 * (11 * u64::from(self.length.ilog2()) + 2 * self.blocks as u64 + 45)
    }

    fn digits(self) -> usize {
        self.length * self.blocks
    }
}

/// The transformed windows of θ.
pub(crate) struct Staircase<L: SignedLanes> {
    shape: Shape,
    tree: Tree<L>,
    windows: Scratch,
}

impl<L: SignedLanes> Staircase<L> {
    /// Takes the limbs of θ after its point, and prepares for any n that has no more limbs.
    ///
    /// Returns `None` if the primes are too small for some n. That never happens below 170,000 limbs, and
    /// for most θ it starts at four times as many.
    pub(crate) fn new(lanes: L, theta: &[u64]) -> Option<Self> {
        Self::with_shape(lanes, theta, Shape::cheapest(theta.len()))
    }

    fn with_shape(lanes: L, theta: &[u64], shape: Shape) -> Option<Self> {
        let theta = cast_slice(theta);
        if 2 * shape.length > 1 << ORDER_BITS
            || largest_column(theta, shape) > remainders::LARGEST_COLUMN
        {
            return None;
        }
        let tree = Tree::new(lanes, shape.length);
        let mut windows = scratch(shape, Lifetime::Kept);
        let data = cast_slice_mut(windows.all_mut());
        residues::load_windows(&tree.field, shape, theta, data);
        tree.run(data, LeafWork::Transform);
        Some(Self { shape, tree, windows })
    }

    /// Lends the limbs of n·θ from one below the point. They are wrong by less than 2 in that limb.
    pub(crate) fn times<T>(&self, n: &BigUint, borrower: impl FnOnce(&[u64]) -> T) -> T {
        let (field, length) = (&self.tree.field, limbs::count(n));
        let shape = Shape::with_length(self.shape.length, length);
        assert!(shape.blocks <= self.shape.blocks, "the staircase was prepared for a shorter n");
        let mut scratch = scratch(shape, Lifetime::OneProduct);
        let data: &mut [L::Signed] = cast_slice_mut(scratch.all_mut());

        // Before and after the walk, the upper half is free to hold the number itself.
        let (low, high) = data.split_at_mut(shape.digits());
        let number = &mut cast_slice_mut(high)[..limbs_in(shape.digits())];
        number[..GUARD_LIMBS].fill(0);
        limbs::copy_into(&mut number[GUARD_LIMBS..], n);
        number[GUARD_LIMBS + length..].fill(0);
        residues::load_number(field, shape, as_digits(high, shape), low);
        // A block fills only the lower half of its cycle, so both children of the root get the same.
        high.copy_from_slice(low);

        let windows = cast_slice(self.windows.row(0));
        self.tree.run(data, LeafWork::Times(windows, leaves::kernel(shape.blocks)));

        let (low, high) = data.split_at_mut(shape.digits());
        self.tree.merge_lower_half(low, high);
        remainders::recover(field.lanes, shape, low, as_digits(high, shape));
        borrower(&cast_slice(high)[GUARD_LIMBS - 1..GUARD_LIMBS + length])
    }
}

fn as_digits<V: Pod>(room: &mut [V], shape: Shape) -> &mut [Digit] {
    &mut cast_slice_mut(room).as_chunks_mut().0[..shape.digits()]
}

/// Bounds the size of a column, in units of 2^104. The digits of n are below that unit and not negative, so
/// the bound is the sum of θ's digits of one sign.
fn largest_column(theta: &[u8], shape: Shape) -> i128 {
    let digits = (0..shape.digits()).map(|place| residues::balanced_digit(theta, place));
    let (sizes, sum) =
        digits.fold((0, 0_i128), |(sizes, sum), digit| (sizes + digit.abs(), sum + digit));
    (sizes + sum.abs()) / 2
}

/// Returns room for the 2m leaves of k vectors.
fn scratch(shape: Shape, lifetime: Lifetime) -> Scratch {
    let vectors = 2 * shape.digits();
    Scratch::new(
        Layout { rows: 1, row_length: vectors, stride: vectors, limbs_in_block: 4 },
        lifetime,
    )
}
