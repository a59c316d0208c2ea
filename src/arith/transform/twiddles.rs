//! The roots of unity w(j) of the tree's nodes, in one table for each prime.

use std::sync::Arc;

use super::primes::{self, PRIME_COUNT, PRIMES};
use crate::sync::Shared;

pub(super) type Tables = [Vec<Twiddle>; PRIME_COUNT];

static TABLES: Shared<Tables> = Shared::new();

/// A factor w with ⌊w·2^32/p⌋, which lets a product be reduced without dividing (Shoup's method).
#[derive(Clone, Copy)]
pub(super) struct Twiddle {
    pub(super) value: u32,
    pub(super) quotient: u32,
}

impl Twiddle {
    pub(super) fn new(value: u32, prime: u32) -> Self {
        Self { value, quotient: ((u64::from(value) << 32) / u64::from(prime)) as u32 }
    }

    fn times(self, other: u32, prime: u32) -> u32 {
        let quotient = ((u64::from(other) * u64::from(self.quotient)) >> 32) as u32;
        let rough = other.wrapping_mul(self.value).wrapping_sub(quotient.wrapping_mul(prime));
        rough.min(rough.wrapping_sub(prime))
    }
}

/// Returns tables of at least `length` entries, a power of two.
pub(super) fn tables(length: usize) -> Arc<Tables> {
    match TABLES.get() {
        Some(stored) if stored[0].len() >= length => stored,
        stored => {
            let known = |index: usize| stored.as_ref().map_or(&[][..], |tables| &tables[index]);
            let grown = std::array::from_fn(|index| extend(known(index), length, PRIMES[index]));
            TABLES.offer(grown, |tables| tables[0].len())
        }
    }
}

pub(super) fn release() {
    TABLES.clear();
}

/// w(0) = 1 and w(2^t + j) = w(j)·ω, with ω of order 2^(t+2). So w(2j)² = w(j) = -w(2j + 1)².
fn extend(known: &[Twiddle], length: usize, prime: u32) -> Vec<Twiddle> {
    let mut table = Vec::with_capacity(length);
    table.extend_from_slice(known);
    if table.is_empty() {
        table.push(Twiddle::new(1, prime));
    }
    while table.len() < length {
        let filled = table.len();
        let root = Twiddle::new(primes::root_of_unity(filled.ilog2() + 2, prime), prime);
        table.extend_from_within(..);
        for twiddle in &mut table[filled..] {
            // w·2^32 = quotient·p + remainder, so each of the two gives the other modulo 2^32.
            let remainder = root.times(twiddle.quotient.wrapping_mul(prime).wrapping_neg(), prime);
            let quotient = remainder.wrapping_neg().wrapping_mul(primes::word_inverse(prime));
            *twiddle = Twiddle { value: root.times(twiddle.value, prime), quotient };
        }
    }
    table
}
