//! Big products by a number-theoretic transform on integer lanes.
//!
//! Each 64-bit limb is a coefficient of a polynomial, and eight consecutive coefficients fill a
//! block. The polynomials are multiplied modulo the primes of a field, and the Chinese remainder theorem
//! recovers the true coefficients.
//!
//! Modulo one prime, the transform is a binary tree. Node j with 8m coefficients holds a residue
//! modulo X^8m - w(j)², and its children 2j and 2j + 1 the residues modulo X^4m ∓ w(j). A leaf is
//! one block. Only as many leaves are computed as the product has blocks.
//!
//! There are two fields. The *narrow* one has five primes in 32-bit lanes, and the *wide* one has three
//! in lanes that multiply 52 bits. They share the tree, the butterflies and the plan.
//!
//! The [`staircase`] is a transform of its own, for the top half of a product by a fixed fraction.

mod butterflies;
mod field;
mod narrow;
mod plan;
mod primes;
mod scratch;
pub(crate) mod staircase;
mod tree;
mod twiddles;
#[cfg(any(has_ifma, test))]
mod wide;

use std::ops::Range;

use self::plan::Plan;
use self::scratch::Scratch;
use self::tree::LeafWork;
use self::twiddles::Tabled;
use super::lanes::{Backend, with_kernels};
use super::radix::Radix;

/// Evaluates `$body` with `$plan` bound to the back end's plan for a product of `$length` limbs.
macro_rules! with_plan {
    ($backend:expr, $length:expr, $plan:ident => $body:expr) => {
        with_kernels!($backend, lanes => {
            let $plan = Plan::<narrow::NarrowField<_>>::new(lanes, $length);
            $body
        }, {
            let $plan = Plan::<wide::WideField<_>>::new(lanes, $length);
            $body
        })
    };
}

/// The most limbs in an operand. A coefficient of the product is below `REACH`·2^128, which must be
/// below the product of the primes.
pub(crate) const REACH: usize = 1 << 21;

/// The leaves of an operand, modulo each prime.
pub(crate) struct Spectrum {
    backend: Backend,
    rows: Scratch,
    limbs: usize,
}

impl Spectrum {
    /// Transforms `limbs` for products with operands of at most `other_limbs` limbs.
    pub(crate) fn new(backend: Backend, limbs: &[u64], other_limbs: usize) -> Self {
        let rows = with_plan!(backend, limbs.len() + other_limbs, plan => plan.transform(limbs));
        Self { backend, rows, limbs: limbs.len() }
    }

    /// Transforms `limbs` for products modulo X^`cycle` - 1, where `cycle` is a power of two from 64 on.
    pub(crate) fn cyclic(backend: Backend, limbs: &[u64], cycle: usize) -> Self {
        Self::new(backend, limbs, cycle - limbs.len())
    }

    /// Returns the limbs of the product from column `first` up, without part of the carry from the
    /// columns below.
    pub(crate) fn times(&self, other: &[u64], first: usize) -> Vec<u64> {
        self.times_in(Radix::Binary, other, first)
    }

    /// Does the same if both operands, and the result, have limbs in this radix.
    pub(crate) fn times_in(&self, radix: Radix, other: &[u64], first: usize) -> Vec<u64> {
        let length = self.limbs + other.len();
        self.columns(radix, other, length, first..length)
    }

    /// Returns the `wanted` limbs of a product modulo X^`cycle` - 1, without part of the carry from the
    /// columns below. The spectrum is [`cyclic`](Self::cyclic), and `other` has at most `cycle` limbs.
    pub(crate) fn times_cyclic(
        &self,
        other: &[u64],
        cycle: usize,
        wanted: Range<usize>,
    ) -> Vec<u64> {
        self.columns(Radix::Binary, other, cycle, wanted)
    }

    fn columns(
        &self,
        radix: Radix,
        other: &[u64],
        length: usize,
        wanted: Range<usize>,
    ) -> Vec<u64> {
        with_plan!(self.backend, length, plan => {
            let job = |prime, row: &mut _| plan.walk(prime, row, other, LeafWork::Times(self.rows.row(prime)));
            plan.product(wanted, radix, &job).0
        })
    }
}

/// Returns what [`Spectrum::times`] does, for an operand that is used once. Its transform is needed
/// for one prime at a time, which nearly halves the memory.
pub(crate) fn multiply(backend: Backend, left: &[u64], right: &[u64], first: usize) -> Vec<u64> {
    with_plan!(backend, left.len() + right.len(), plan => {
        let job = |prime, row: &mut _| {
            let mut other = plan.one_row();
            plan.walk(prime, other.all_mut(), left, LeafWork::Transform);
            plan.walk(prime, row, right, LeafWork::Times(other.all_mut()));
        };
        plan.product(first..plan.length, Radix::Binary, &job).0
    })
}

/// Returns the lowest `count` limbs of the square, which has no fewer.
pub(crate) fn square(backend: Backend, limbs: &[u64], count: usize) -> Vec<u64> {
    cyclic_square(backend, limbs, 2 * limbs.len(), count).0
}

/// Returns a number that is congruent to the square modulo 2^(64·`length`) - 1, as `length` limbs and
/// the carry out of them. `length` is a power of two from 64 on, and no less than that of `limbs`.
///
/// The root of the tree is X^`length` - 1, so this costs half of what the whole square does.
pub(crate) fn wrapped_square(backend: Backend, limbs: &[u64], length: usize) -> (Vec<u64>, u128) {
    cyclic_square(backend, limbs, length, length)
}

fn cyclic_square(backend: Backend, limbs: &[u64], length: usize, count: usize) -> (Vec<u64>, u128) {
    with_plan!(backend, length, plan => {
        plan.product(0..count, Radix::Binary, &|prime, row| plan.walk(prime, row, limbs, LeafWork::Square))
    })
}

/// Frees the twiddle tables and the spare buffers.
pub(crate) fn release() {
    narrow::NarrowPrimes::tables().clear();
    #[cfg(any(has_ifma, test))]
    wide::WidePrimes::tables().clear();
    scratch::release();
}
