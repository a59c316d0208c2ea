//! Counts of won lists, and of multisets.

use impartial::counting::*;
use impartial::{BigUint, Error, ErrorKind, Octal};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::samples::{config, ten_to};

/// Histograms in these tests are no longer than this.
const VALUES: usize = 8;

/// The numbers of lost and of won positions, from the number of positions of each value.
fn lost_and_won(by_value: &[BigUint]) -> (BigUint, BigUint) {
    (by_value[0].clone(), by_value[1..].iter().sum())
}

fn heaps(histogram: &[u8]) -> Vec<usize> {
    histogram.iter().enumerate().flat_map(|(value, &count)| vec![value; count.into()]).collect()
}

/// Visits every list, or only those that never go back to an earlier heap.
fn enumerate(heaps: &[usize], size: u8, is_ordered: bool, sum: usize, by_value: &mut [BigUint]) {
    let Some(rest) = size.checked_sub(1) else { return by_value[sum] += 1_u8 };
    for (place, value) in heaps.iter().enumerate() {
        let allowed = if is_ordered { heaps } else { &heaps[place..] };
        enumerate(allowed, rest, is_ordered, sum ^ value, by_value);
    }
}

/// Counts multisets by admitting one heap after another.
fn knapsack(histogram: &[u8], size: usize) -> (BigUint, BigUint) {
    let mut ways = vec![vec![BigUint::ZERO; VALUES]; size + 1];
    ways[0][0] = BigUint::ONE;
    for value in heaps(histogram) {
        for (size, sum) in (1..=size).flat_map(|size| (0..VALUES).map(move |sum| (size, sum))) {
            ways[size][sum] = &ways[size][sum] + &ways[size - 1][sum ^ value];
        }
    }
    lost_and_won(&ways[size])
}

fn moduli() -> impl Strategy<Value = u64> {
    prop_oneof![1..100_u64, Just(1_000_000_000), Just(1_000_000_007), Just(1 << 63), 1..=u64::MAX]
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn counts_match_enumeration(histogram in vec(0..3_u8, 0..=VALUES), size in 0..5_u8, modulus in moduli()) {
        let count = |is_ordered| {
            let mut by_value = vec![BigUint::ZERO; VALUES];
            enumerate(&heaps(&histogram), size, is_ordered, 0, &mut by_value);
            lost_and_won(&by_value)
        };
        let (lost, won) = count(true);
        prop_assert_eq!(BigUint::from(n_positions_modulo(&histogram, &size, &modulus)?), &won % modulus);
        prop_assert_eq!((p_positions(&histogram, &size)?, n_positions(&histogram, &size)?), (lost, won));
        let found = (unordered_p_positions(&histogram, &size)?, unordered_n_positions(&histogram, &size)?);
        prop_assert_eq!(found, count(false));
    }

    #[test]
    fn multisets_match_a_knapsack(histogram in vec(0..14_u8, 0..=VALUES), size in 0..50_usize, modulus in moduli()) {
        let (lost, won) = knapsack(&histogram, size);
        prop_assert_eq!(&unordered_p_positions(&histogram, &size)?, &lost);
        prop_assert_eq!(&unordered_n_positions(&histogram, &size)?, &won);
        prop_assert_eq!(BigUint::from(unordered_p_positions_modulo(&histogram, &size, &modulus)?), lost % modulus);
        prop_assert_eq!(BigUint::from(unordered_n_positions_modulo(&histogram, &size, &modulus)?), won % modulus);
    }

    /// With such counts the modular recurrence is the cheaper method, so two methods are compared.
    #[test]
    fn remainders_match_the_exact_count(histogram in vec(any::<u64>(), 1..=VALUES), size in 0..60_u8, modulus in moduli()) {
        let (lost, won) = (unordered_p_positions(&histogram, &size)?, unordered_n_positions(&histogram, &size)?);
        prop_assert_eq!(BigUint::from(unordered_p_positions_modulo(&histogram, &size, &modulus)?), lost % modulus);
        prop_assert_eq!(BigUint::from(unordered_n_positions_modulo(&histogram, &size, &modulus)?), won % modulus);
    }
}

#[test]
fn the_examples_of_project_euler_888_come_out() -> Result<(), Error> {
    let game = Octal::<u32>::new("4.330300003")?;
    assert_eq!(unordered_p_positions(&game.histogram(1..=12)?, &4_u8)?, 204_u8.into());
    let histogram = game.histogram(1..=124)?;
    assert_eq!(unordered_p_positions(&histogram, &9_u8)?, 2_259_208_528_408_u64.into());
    assert_eq!(unordered_p_positions_modulo(&histogram, &9_u8, &1_000_000_u32)?, 528_408);
    Ok(())
}

#[test]
fn huge_numbers_of_heaps_are_counted() -> Result<(), Error> {
    // With heaps of the values 0 and 1, a multiset is lost if it has an even number of the latter.
    let size = ten_to(100);
    assert_eq!(unordered_p_positions(&[1_u8, 1], &size)?, &size / 2_u8 + 1_u8);
    assert_eq!(unordered_n_positions_modulo(&[1_u8, 1], &(&size + 14_u8), &1000_u32)?, 7);
    assert_eq!(n_positions_modulo(&[1_u8, 1], &size, &3_u8)?, 2);

    // By Lucas's theorem, the binomial coefficient of 7p - 1 + p and p is 7 modulo a prime p.
    let (prime, far) = (100_003_u64, ten_to(30) * 100_003_u32 * 100_003_u32);
    let choices = [far + 7 * prime];
    assert_eq!(
        unordered_p_positions(&choices, &prime).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    assert_eq!(unordered_p_positions_modulo(&choices, &prime, &prime)?, 7);
    Ok(())
}

#[test]
fn counts_past_the_limits_are_refused() {
    let (histogram, huge) = ([1_u64 << 40, 5], ten_to(30));
    for error in [
        n_positions(&histogram, &huge).err(),
        n_positions_modulo(&histogram, &2_u8, &0_u8).err(),
        unordered_p_positions(&histogram, &huge).err(),
        unordered_n_positions(&[u128::MAX], &huge).err(),
        unordered_p_positions_modulo(&histogram, &2_u8, &0_u8).err(),
        unordered_p_positions_modulo(&histogram, &u64::MAX, &7_u8).err(),
        unordered_n_positions_modulo(&histogram, &1_000_000_u32, &1000_u32).err(),
        unordered_p_positions_modulo(&[1_u64 << 50], &50_000_u32, &(BigUint::ONE << 600_000)).err(),
    ] {
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::InvalidInput));
    }
}
