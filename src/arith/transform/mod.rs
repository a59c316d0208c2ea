//! Big products by a number-theoretic transform on integer lanes.
//!
//! Each 64-bit limb is a coefficient of a polynomial, and eight consecutive coefficients fill a
//! block. The polynomials are multiplied modulo five primes, and the Chinese remainder theorem
//! recovers the true coefficients.
//!
//! Modulo one prime, the transform is a binary tree. Node j with 8m coefficients holds a residue
//! modulo X^8m - w(j)², and its children 2j and 2j + 1 the residues modulo X^4m ∓ w(j). A leaf is
//! one block. Only as many leaves are computed as the product has blocks.

mod butterflies;
mod field;
mod leaves;
mod plan;
mod primes;
mod remainders;
mod scratch;
mod tree;
mod twiddles;

use self::plan::Plan;
use self::scratch::{Lifetime, Scratch};
use self::tree::Work;
use super::lanes::Backend;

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
        let plan = Plan::new(backend, limbs.len() + other_limbs);
        let rows = plan.for_each_prime(Lifetime::Kept, |prime, row| {
            plan.walk(prime, row, limbs, Work::Transform)
        });
        Self { backend, rows, limbs: limbs.len() }
    }

    /// Returns the limbs of the product from column `first` up, without part of the carry from the
    /// columns below.
    pub(crate) fn times(&self, other: &[u64], first: usize) -> Vec<u64> {
        let plan = Plan::new(self.backend, self.limbs + other.len());
        plan.product(first, plan.length, |prime, row| {
            plan.walk(prime, row, other, Work::Times(self.rows.row(prime)))
        })
        .0
    }
}

/// Returns what [`Spectrum::times`] does, for an operand that is used once. Its transform is needed
/// for one prime at a time, which nearly halves the memory.
pub(crate) fn multiply(backend: Backend, left: &[u64], right: &[u64], first: usize) -> Vec<u64> {
    let plan = Plan::new(backend, left.len() + right.len());
    let job = |prime, row: &mut [u64]| {
        let mut other = Scratch::one_row(plan.row_length());
        plan.walk(prime, other.all_mut(), left, Work::Transform);
        plan.walk(prime, row, right, Work::Times(other.all_mut()));
    };
    plan.product(first, plan.length, job).0
}

/// Returns the lowest `count` limbs of the square, which has no fewer.
pub(crate) fn square(backend: Backend, limbs: &[u64], count: usize) -> Vec<u64> {
    let plan = Plan::new(backend, 2 * limbs.len());
    plan.product(0, count, |prime, row| plan.walk(prime, row, limbs, Work::Square)).0
}

/// Returns a number that is congruent to the square modulo 2^(64·`length`) - 1, as `length` limbs and
/// the carry out of them. `length` is a power of two from 64 on, and no less than that of `limbs`.
///
/// The root of the tree is X^`length` - 1, so this costs half of what the whole square does.
pub(crate) fn wrapped_square(backend: Backend, limbs: &[u64], length: usize) -> (Vec<u64>, u128) {
    let plan = Plan::new(backend, length);
    plan.product(0, length, |prime, row| plan.walk(prime, row, limbs, Work::Square))
}

/// Frees the twiddle tables and the spare buffers.
pub(crate) fn release() {
    twiddles::release();
    scratch::release();
}
