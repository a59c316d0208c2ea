//! Golden arithmetic against the defining inequality, integer square roots and the recurrence.

use impartial::WythoffSequence::{Lower, Upper};
use impartial::{BigUint, ErrorKind, Natural, WythoffNumber, WythoffSequence, fibonacci, golden};
use proptest::prelude::*;

use crate::naive;
use crate::samples::{big, config, random, word};

/// Holds every golden function on `n` in the type `N`, if it fits, against a square root.
fn check_as<N: Natural>(n: &BigUint) {
    let Some(small) = N::from_big(n.clone()) else { return };
    let lower = naive::floor_mul_phi(n);
    assert_eq!(golden::floor_div_phi(&small).to_big(), &lower - n, "{n}");
    assert_eq!(golden::floor_mul_phi_squared(&small).ok(), N::from_big(&lower + n), "{n}");
    assert_eq!(golden::floor_mul_phi(&small).ok(), N::from_big(lower), "{n}");
    assert_eq!(golden::floor_mul_phi_by_zeckendorf(&small), golden::floor_mul_phi(&small), "{n}");

    let number = WythoffNumber::new(small.clone());
    let index = number.index().to_big();
    let lower = naive::floor_mul_phi(&index);
    let upper = &lower + index;
    let (own, partner) = if number.sequence() == Lower { (lower, upper) } else { (upper, lower) };
    assert_eq!((&own, number.partner().ok()), (n, N::from_big(partner)));
    assert_eq!(WythoffSequence::of(&small), number.sequence(), "{n}");
}

fn check(n: &BigUint) {
    check_as::<u8>(n);
    check_as::<u16>(n);
    check_as::<u32>(n);
    check_as::<u64>(n);
    check_as::<usize>(n);
    check_as::<u128>(n);
    check_as::<BigUint>(n);
}

fn neighbours(n: BigUint) -> impl Iterator<Item = BigUint> {
    (0..5_u8).map(move |step| (&n + step).max(2_u8.into()) - 2_u8)
}

#[test]
fn small_numbers_and_the_ends_of_each_type() {
    (0..3000_u32).for_each(|n| check(&n.into()));
    for bits in [8, 16, 32, 64, 128, 192] {
        let limit = BigUint::ONE << bits;
        let last_lower = naive::floor_mul_phi(&limit) - &limit;
        let last_upper = &limit - &last_lower;
        [limit, last_lower, last_upper].into_iter().flat_map(neighbours).for_each(|n| check(&n));
    }
}

/// For machine integers this is the proof that the fixed-point constants are exact.
#[test]
fn fibonacci_and_lucas_numbers_and_their_neighbours() {
    let numbers = naive::recurrence(0, 1).take(1400).chain(naive::recurrence(2, 1).take(1400));
    numbers.flat_map(neighbours).for_each(|n| check(&n));
}

/// The first call at a length takes a general product, and the later ones a prepared constant.
fn checked_floor_div_phi(n: &BigUint) -> BigUint {
    let floor = golden::floor_div_phi(n);
    assert!(naive::is_floor_div_phi(n, &floor), "{} bits", n.bits());
    assert!(golden::floor_mul_phi(n) == Ok(&floor + n), "{} bits", n.bits());
    assert!(golden::floor_mul_phi_squared(n) == Ok(&floor + n + n), "{} bits", n.bits());
    floor
}

#[test]
fn ties_are_broken_exactly_at_every_kind_of_product() {
    for index in [4000, 4001, 8848, 8849, 10_000, 10_401, 50_200, 50_201, 300_000] {
        let numbers = [fibonacci::number(index).unwrap(), fibonacci::lucas(index).unwrap()];
        for n in numbers.into_iter().flat_map(neighbours) {
            let floor = checked_floor_div_phi(&n);
            let is_lower = golden::floor_div_phi(&(&n + 1_u8)) > floor;
            assert_eq!(WythoffSequence::of(&n) == Lower, is_lower, "next to index {index}");
        }
    }
}

#[test]
fn floors_hold_at_each_length_where_the_method_changes() {
    let edges =
        [3, 6, 10, 24, 48, 56, 76, 80, 96, 128, 184, 200, 256, 400, 512, 543, 1024, 4096, 20_000];
    for limbs in edges.into_iter().flat_map(|edge| edge - 1..=edge + 1) {
        for n in [random(64 * limbs, 1), (BigUint::ONE << (64 * limbs)) - 1_u8] {
            checked_floor_div_phi(&n);
        }
    }
}

#[test]
fn threads_at_different_sizes_share_and_release_the_caches() {
    std::thread::scope(|scope| {
        for thread in 0..6_u8 {
            scope.spawn(move || {
                for round in 1..=12 {
                    let n = random(9000 * round * (1 + u64::from(thread) % 3), thread);
                    assert!(naive::is_floor_div_phi(&n, &golden::floor_div_phi(&n)));
                    if thread == 0 {
                        impartial::release_caches();
                    }
                }
            });
        }
    });
}

#[test]
fn inputs_on_which_approximations_fail() {
    let floors = [(233, 377), (102_334_155, 165_580_140), (2_971_215_073, 4_807_526_976)];
    let last = (11_400_714_819_323_198_485_u64, u64::MAX - 1);
    for (n, floor) in floors.into_iter().chain([(32_951_280_099, 53_316_291_172), last]) {
        assert_eq!(golden::floor_mul_phi(&n), Ok(floor));
    }
    assert_eq!(golden::floor_mul_phi(&(last.0 + 1)).unwrap_err().kind(), ErrorKind::Overflow);
    let partners = [(28_656, 46_367), (57_313, 92_735), (75_024, 121_392)];
    for (heap, partner) in partners.into_iter().chain([(165_580_140_u32, 267_914_295)]) {
        let number = WythoffNumber::new(heap);
        assert_eq!((number.sequence(), number.partner()), (Lower, Ok(partner)));
    }
    assert_eq!(WythoffNumber::new(0_u8).to_string(), "0 is lower number 0, its partner is 0");
    assert_eq!(
        WythoffNumber::new(255_u8).to_string(),
        "255 is lower number 158, its partner is 413"
    );
    assert_eq!(WythoffNumber::new(7_u8).to_string(), "7 is upper number 3, its partner is 4");
}

#[test]
fn fibonacci_and_lucas_numbers_follow_the_recurrence() {
    let both = naive::recurrence(0, 1).zip(naive::recurrence(2, 1));
    for (index, (number, lucas)) in (0..30_000).zip(both).filter(|(k, _)| *k < 300 || k % 997 == 0)
    {
        assert_eq!(fibonacci::number::<u128>(index).ok(), u128::from_big(number.clone()));
        assert_eq!(fibonacci::lucas::<u8>(index).ok(), u8::from_big(lucas.clone()));
        assert_eq!((fibonacci::number(index), fibonacci::lucas(index)), (Ok(number), Ok(lucas)));
    }
    assert_eq!(fibonacci::number::<u64>(u64::MAX).unwrap_err().kind(), ErrorKind::Overflow);
    let error = fibonacci::lucas::<BigUint>(1_000_000_001).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
}

#[test]
fn iterators_match_single_terms_across_ties_and_stop_at_the_end_of_the_type() {
    for sequence in [Lower, Upper] {
        let singles = (0..=u16::MAX).map_while(|index| sequence.term(&index).ok());
        assert!(sequence.terms_from(&0_u16).eq(singles));
        assert_eq!(sequence.terms_from(&u64::MAX).next(), None);
        for tie in [90, 91, 500, 501] {
            let start = fibonacci::number::<BigUint>(tie).unwrap() - 100_u8;
            let singles = (0..300_u32).map(|step| sequence.term(&(&start + step)).unwrap());
            assert!(sequence.terms_from(&start).take(300).eq(singles));
        }
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn machine_words_agree_with_big_integers(n in word()) {
        check(&n.into());
    }

    #[test]
    fn big_integers_agree_with_the_root_and_the_zeckendorf_shift(n in big(300)) {
        check_as::<BigUint>(&n);
    }
}
