use num_bigint::BigInt;

use super::*;
use crate::arith::lanes::{Plain, SignedLanes};
use crate::arith::samples::{all_ones, in_runs, random};

/// Returns how far `found` is below n·(`whole` + θ), in units of 2^-64 and rounded down.
fn shortfall(n: &BigUint, whole: u8, theta: &[u64], found: &[u64]) -> BigInt {
    let point = LIMB_BITS * theta.len() as u64;
    let exact = n * ((BigUint::from(whole) << point) + limbs::to_big(theta));
    BigInt::from(exact >> (point - LIMB_BITS)) - BigInt::from(limbs::to_big(found))
}

/// All ones make every column, every carry and every dropped part as large as it can be.
fn operands(length: usize) -> [BigUint; 3] {
    [all_ones(length), random(length, 1), in_runs(length, 2)]
}

#[test]
fn straight_code_is_low_by_less_than_two_for_each_limb() {
    for length in 1..=unrolled::MOST_LIMBS {
        for theta in operands(length + 1).iter().map(limbs::of) {
            for (n, whole) in operands(length).iter().flat_map(|n| [(n, 0), (n, 1), (n, u8::MAX)]) {
                let found = unrolled::product(n, whole, &theta, <[u64]>::to_vec);
                let allowed = BigInt::ZERO..BigInt::from(2 * length);
                assert!(allowed.contains(&shortfall(n, whole, &theta, &found)), "{length} limbs");
            }
        }
    }
}

fn check_rows<L: SignedLanes>(lanes: L) {
    let mut worst = BigInt::ZERO;
    for length in 1..=rows::MOST_LIMBS {
        for theta in operands(length + 1).iter().map(limbs::of) {
            let rows = Rows::new(&theta);
            assert_eq!(rows.reach, length);
            let [ones, random, runs] = operands(length);
            for (n, whole) in
                [(&ones, 0), (&ones, u8::MAX), (&(random >> (length % 60)), 1), (&runs, 2)]
            {
                let error = rows.times(lanes, n, whole, |found| shortfall(n, whole, &theta, found));
                assert!(error >= BigInt::ZERO, "{length} limbs");
                worst = worst.max(error);
            }
        }
    }
    // The bound is all but reached, and leaves room for the constant's own error.
    assert_eq!(worst, BigInt::from(MARGIN - 257));
}

#[test]
#[cfg(target_endian = "little")]
fn rows_are_low_by_less_than_the_margin() {
    check_rows(Plain);
    if let Some(lanes) = Backend::detect().native() {
        check_rows(lanes);
    }
}

/// A rotation steps on from a settled fraction, and counts on its margin.
#[test]
fn settling_moves_an_estimate_only_towards_the_true_value() {
    let below = MARGIN.wrapping_neg();
    for (estimate, reaches, settled) in [
        ((7_u8, MARGIN), true, (7_u8, MARGIN)),
        ((7, MARGIN), false, (6, u64::MAX)),
        ((6, below), true, (7, 0)),
        ((6, below), false, (6, below)),
    ] {
        let estimate = Estimate { whole: estimate.0.into(), fraction: estimate.1 };
        let Estimate { whole, fraction } = estimate.settle(|m| reaches && *m == 7_u8.into());
        assert_eq!((whole, fraction), (settled.0.into(), settled.1));
    }
}

/// A θ whose limbs are all known, but which gives them out as a slope does.
struct Listed(Vec<u64>);

impl Expansion for Listed {
    fn built_in(&self) -> &[u64] {
        &self.0[self.0.len() - 5..]
    }

    fn extend(&self, _: &[u64], count: usize) -> Vec<u64> {
        self.0[self.0.len() - count..].to_vec()
    }
}

#[test]
fn first_and_later_products_are_within_the_margin_at_every_length() {
    for theta in [random(450, 3), all_ones(450)].iter().map(limbs::of) {
        let fraction = Fraction::new(Listed(theta.clone()));
        for length in (0..210).chain((0..400).rev().step_by(7)) {
            for n in [random(length, 4), all_ones(length), random(length, 5)] {
                let Estimate { whole, fraction } = fraction.times(&n);
                let found = [vec![fraction], limbs::of(&whole)].concat();
                assert!(
                    *shortfall(&n, 0, &theta, &found).magnitude() < MARGIN.into(),
                    "{length} limbs"
                );
            }
        }
    }
}

#[test]
fn prepared_constants_stay_within_a_multiple_of_the_longest() {
    let mut entries = Vec::new();
    for length in (100..5000).chain((100..5000).rev()) {
        entries.push((length, ()));
        drop_oldest(&mut entries);
        assert_eq!(entries.last(), Some(&(length, ())));
        assert!(entries.iter().map(|entry| entry.0).sum::<usize>() <= KEPT_MULTIPLE * 5000);
    }
}

#[test]
fn short_constants_do_not_drive_each_other_out() {
    let fraction = Fraction::new(Listed(limbs::of(&random(250, 1))));
    let counts = || (97..200).map(size_class);
    counts().chain(counts()).for_each(|count| drop(fraction.prepared(count)));
    assert!(counts().all(|count| fraction.prepared(count).is_some()));
}
