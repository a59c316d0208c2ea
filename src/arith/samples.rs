//! Seeded operands for the unit tests.

use num_bigint::BigUint;

use super::limbs;

/// Returns a number of exactly `count` limbs.
pub(crate) fn random(count: usize, seed: u8) -> BigUint {
    let mut generator = fastrand::Rng::with_seed(seed.into());
    let limbs: Vec<u64> = (0..count).map(|_| generator.u64(1..)).collect();
    limbs::to_big(&limbs)
}

/// Returns the largest number of `count` limbs, which makes every carry and column sum largest.
pub(crate) fn all_ones(count: usize) -> BigUint {
    limbs::to_big(&vec![u64::MAX; count])
}
