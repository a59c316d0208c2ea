//! Seeded inputs.

use impartial::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1907);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Numbers of up to `words` 32-bit words, rich in words of all zeros and all ones.
pub(crate) fn big(words: usize) -> impl Strategy<Value = BigUint> {
    let word = prop_oneof![6 => any::<u32>(), 1 => Just(0), 1 => Just(u32::MAX)];
    vec(word, 0..=words).prop_map(BigUint::new)
}

/// Machine words of every length.
pub(crate) fn word() -> impl Strategy<Value = u128> {
    (any::<u128>(), 0..128).prop_map(|(value, shift)| value >> shift)
}

/// A number of exactly `bits` bits.
pub(crate) fn random(bits: u64, seed: u8) -> BigUint {
    let mut generator = fastrand::Rng::with_seed(seed.into());
    let value = BigUint::new((0..bits.div_ceil(32)).map(|_| generator.u32(..)).collect());
    (value >> (bits.next_multiple_of(32) - bits)) | (BigUint::ONE << (bits - 1))
}

pub(crate) fn ten_to(exponent: u32) -> BigUint {
    BigUint::from(10_u8).pow(exponent)
}

/// Every pair with both entries up to `last`.
pub(crate) fn square(last: u8) -> Vec<(u8, u8)> {
    (0..=last).flat_map(|first| (0..=last).map(move |second| (first, second))).collect()
}

/// Every list of up to `heaps` heaps of up to `last` tokens.
pub(crate) fn lists(heaps: usize, last: u8) -> Vec<Vec<u8>> {
    let mut lists = vec![vec![]];
    let mut done = 0;
    while let Some(list) = lists.get(done).filter(|list| list.len() < heaps).cloned() {
        lists.extend((0..=last).map(|heap| [&list[..], &[heap]].concat()));
        done += 1;
    }
    lists
}
