//! One transform modulo all five primes: its size, its buffers and its threads.

use std::sync::Arc;

use super::primes::PRIME_COUNT;
use super::scratch::{LIMBS_IN_BLOCK, Lifetime, Scratch};
use super::tree::{self, Walk, Work};
use super::{remainders, twiddles};
use crate::arith::lanes::{Backend, LANES, with_lanes};
use crate::arith::parallel;

pub(super) struct Plan {
    backend: Backend,
    /// The limbs in the product.
    pub(super) length: usize,
    leaves: usize,
    tables: Arc<twiddles::Tables>,
}

impl Plan {
    pub(super) fn new(backend: Backend, length: usize) -> Self {
        let leaves = tree::leaves_for(length);
        Self { backend, length, leaves, tables: twiddles::tables(leaves.next_power_of_two() / 2) }
    }

    /// Returns the blocks that the work on one prime needs.
    pub(super) fn row_length(&self) -> usize {
        self.leaves.next_power_of_two()
    }

    /// Does `work` on `limbs` modulo one prime.
    pub(super) fn walk(&self, prime: usize, row: &mut [u64], limbs: &[u64], work: Work<'_>) {
        with_lanes!(self.backend, lanes => {
            let walk = Walk::new(lanes, prime, &self.tables[prime], work);
            walk.run(bytemuck::cast_slice_mut(row), limbs, self.leaves);
        });
    }

    /// Lets `job` fill a row for each prime.
    pub(super) fn for_each_prime(
        &self,
        lifetime: Lifetime,
        job: impl Fn(usize, &mut [u64]) + Sync,
    ) -> Scratch {
        self.fill_rows(lifetime, 0..self.leaves, job)
    }

    /// Returns limbs `first..end` of the product whose residues `job` finds, and the carry out of the
    /// last block.
    pub(super) fn product(
        &self,
        first: usize,
        end: usize,
        job: impl Fn(usize, &mut [u64]) + Sync,
    ) -> (Vec<u64>, u128) {
        let first = first.min(end);
        let wanted = first / LANES..end.div_ceil(LANES);
        let rows = self.fill_rows(Lifetime::OneProduct, wanted.clone(), job);
        let mut limbs = vec![0; wanted.len() * LANES];
        let carry =
            with_lanes!(self.backend, lanes => remainders::recover(lanes, &rows, &mut limbs));
        limbs.truncate(end - wanted.start * LANES);
        limbs.drain(..first % LANES);
        (limbs, carry)
    }

    /// Keeps only the `wanted` blocks of each row, at its start.
    fn fill_rows(
        &self,
        lifetime: Lifetime,
        wanted: std::ops::Range<usize>,
        job: impl Fn(usize, &mut [u64]) + Sync,
    ) -> Scratch {
        let job = |prime, row: &mut [u64]| {
            job(prime, row);
            if wanted.start > 0 {
                row.copy_within(wanted.start * LIMBS_IN_BLOCK..wanted.end * LIMBS_IN_BLOCK, 0);
            }
        };
        let (row_length, is_parallel) = (self.row_length(), parallel::is_worthwhile(self.length));
        let stride = if is_parallel { row_length } else { wanted.len() };
        let mut rows = Scratch::new(row_length, stride, lifetime);
        if is_parallel {
            for_each_row_in_parallel(rows.all_mut(), 0..PRIME_COUNT, &job);
        } else {
            for prime in 0..PRIME_COUNT {
                job(
                    prime,
                    &mut rows.all_mut()[prime * stride * LIMBS_IN_BLOCK..]
                        [..row_length * LIMBS_IN_BLOCK],
                );
            }
        }
        rows
    }
}

fn for_each_row_in_parallel(
    rows: &mut [u64],
    primes: std::ops::Range<usize>,
    job: &(impl Fn(usize, &mut [u64]) + Sync),
) {
    let row_length = rows.len() / primes.len();
    if primes.len() == 1 {
        return job(primes.start, rows);
    }
    let middle = primes.start + primes.len() / 2;
    let (first, second) = rows.split_at_mut(primes.len() / 2 * row_length);
    parallel::join(
        2 * row_length,
        || for_each_row_in_parallel(first, primes.start..middle, job),
        || for_each_row_in_parallel(second, middle..primes.end, job),
    );
}
