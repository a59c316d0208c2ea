//! Quadratic irrationals, Beatty sequences and the Wythoff array, against integer square roots.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use impartial::{
    Beatty, BigInt, BigUint, Budget, ErrorKind, QuadraticIrrational, fibonacci, floor_sum, golden,
    wythoff_array,
};
use num_integer::Integer;
use proptest::prelude::*;

use crate::heap_games::assert_least;
use crate::samples::{big, config, random, ten_to};

/// (a + b√d)/c, with c > 0.
#[derive(Clone, Copy, Debug)]
struct Surd(i64, i64, u32, i64);

impl Surd {
    fn number(self) -> QuadraticIrrational {
        QuadraticIrrational::new(self.0, self.1, self.2, self.3).unwrap()
    }

    /// ⌊n·self + u/v⌋, for v > 0.
    fn floor(self, n: &BigUint, (u, v): (i64, i64)) -> BigInt {
        let (Self(a, b, d, c), n) = (self, BigInt::from(n.clone()) * v);
        let root = (&n * &n * b * b * d).sqrt();
        let root: BigInt = if b < 0 && n != BigInt::ZERO { -root - 1 } else { root };
        (n * a + root + u * c).div_floor(&(c * v).into())
    }
}

fn surd() -> impl Strategy<Value = Surd> {
    let surds =
        (-30..30_i64, -5..6_i64, 2..60_u32, 1..20_i64).prop_map(|(a, b, d, c)| Surd(a, b, d, c));
    surds.prop_filter("irrational", |surd| surd.1 != 0 && surd.2.isqrt().pow(2) != surd.2)
}

fn slope() -> impl Strategy<Value = Surd> {
    let is_negative = |surd: Surd| surd.floor(&BigUint::ONE, (0, 1)) < BigInt::ZERO;
    surd().prop_map(
        move |surd| if is_negative(surd) { Surd(-surd.0, -surd.1, surd.2, surd.3) } else { surd },
    )
}

fn beatty(a: i64, b: i64, d: u32, c: i64) -> Beatty {
    Beatty::new(Surd(a, b, d, c).number()).unwrap()
}

#[test]
fn published_values() {
    let root_two = beatty(0, 1, 2, 1);
    assert_eq!([34, 77].map(|count: u8| root_two.sum(&count)), [825_u32, 4208].map(BigUint::from));
    // OEIS A001952, A003849 and A035513.
    assert!(root_two.complement().unwrap().terms_from(&1_u8).take(6).eq([3, 6, 10, 13, 17, 20]));
    assert!(
        (0..13_u8)
            .map(|index| golden::fibonacci_word_letter(&index))
            .eq([0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 1])
    );
    assert!(
        (0..5).map(|column| wythoff_array::entry(&2_u8, column).unwrap()).eq([6, 10, 16, 26, 42])
    );
}

#[test]
fn phi_agrees_with_golden() {
    let (phi, word) = (beatty(1, 1, 5, 2), beatty(3, -1, 5, 2));
    let ties = [60, 95, 3000, 60_001].map(|index| fibonacci::number(index).unwrap());
    for n in ties.into_iter().chain([random(300_000, 1)]) {
        assert!(phi.term(&n) == golden::floor_mul_phi(&n));
        let letters = (0..20_u8).map(|step| golden::fibonacci_word_letter(&(&n + step - 10_u8)));
        assert!(word.word_from(&(&n - 9_u8)).take(20).eq(letters));
    }
    assert!(phi.terms_from(&0_u8).eq(impartial::WythoffSequence::Lower.terms_from(&0_u8)));
    assert_eq!(golden::fibonacci_word_letter(&u8::MAX), golden::fibonacci_word_letter(&255_u32));
}

/// At a convergent's denominator the multiple is next to an integer, on alternate sides.
#[test]
fn iterators_cross_ties_from_both_sides() {
    for x in [Surd(1, 1, 5, 2), Surd(0, 1, 2, 1), Surd(0, 1, 94, 1), Surd(0, 1, 2, 3)] {
        let sequence = Beatty::new(x.number()).unwrap();
        for (_, tie) in x.number().convergents().skip(100).take(4) {
            let start = tie.into_parts().1 - 3_u8;
            let expected = (0..7_u8).map(|step| x.floor(&(&start + step), (0, 1)).into_parts().1);
            assert!(sequence.terms_from(&start).take(7).eq(expected), "{x:?}");
        }
    }
}

/// The digits after the point are all ones, further than they are kept, and must not round up.
#[test]
fn a_slope_just_below_an_integer_stays_below_it() {
    let root = ten_to(200);
    let slope = QuadraticIrrational::new(&root + 3_u8, -1, &root * &root + 1_u8, 1).unwrap();
    let sequence = Beatty::new(slope).unwrap();
    assert!(sequence.terms_from(&1_u8).take(5).eq([2, 5, 8, 11, 14]));
    assert_eq!(sequence.term(&10_u64.pow(18)), Ok(3 * 10_u64.pow(18) - 1));
}

#[test]
fn huge_coefficients_and_slopes_next_to_a_rational() {
    let root = ten_to(20_000);
    for (radicand, floor) in
        [(&root * &root + 1_u8, root.clone()), (&root * &root - 1_u8, &root - 1_u8)]
    {
        let slope = QuadraticIrrational::new(0, 1, radicand.clone(), 1).unwrap();
        assert!(slope.floor() == floor.into());
        let sequence = Beatty::new(slope).unwrap();
        let expected = (1..4_u8).map(|n| (&radicand * n * n).sqrt());
        assert!(sequence.terms_from(&BigUint::ONE).take(3).eq(expected));
    }
    let wild = QuadraticIrrational::new(0, 1, random(300, 1), 1).unwrap();
    let error = wild.continued_fraction_period(&Budget::default().with_steps(100_000)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BudgetExceeded);
}

#[test]
fn a_term_of_a_continued_fraction_costs_more_steps_as_it_is_longer() {
    let budget = Budget::default().with_steps(1000);
    // √(r² + 1) = [r; 2r, 2r, ...].
    let period = |digits: u32| {
        let root = QuadraticIrrational::new(0, 1, ten_to(2 * digits) + 1_u8, 1).unwrap();
        root.continued_fraction_period(&budget).map(|period| period.length())
    };
    assert_eq!(period(10_000), Ok(1));
    assert_eq!(period(30_000).unwrap_err().kind(), ErrorKind::BudgetExceeded);
}

#[test]
fn huge_sums_of_complementary_sequences_fill_a_triangle() {
    // The last slope has one term of 300 digits in its continued fraction after another.
    let roots = [2_u8.into(), 94_u8.into(), ten_to(600) + 1_u8];
    let slopes = roots.map(|d: BigUint| QuadraticIrrational::new(0, 1, d, 1).unwrap());
    for slope in slopes.into_iter().chain([Surd(1, 1, 5, 2).number()]) {
        let lower = Beatty::new(slope).unwrap();
        for bound in [ten_to(100), random(30_000, 1), fibonacci::number(5000).unwrap()] {
            let sums = [&lower.complement().unwrap(), &lower]
                .map(|part| part.sum(&part.count_up_to(&bound).unwrap()));
            assert!(&sums[0] + &sums[1] == (&bound * (&bound + 1_u8)) >> 1);
        }
    }
}

#[test]
fn faults_are_named() {
    let number = |a, b, d, c| QuadraticIrrational::new(a, b, d, c).err();
    let (root_two, small) = (beatty(0, 1, 2, 1), beatty(0, 1, 2, 3));
    for (error, cause) in [
        (number(1, 1, 2, 0), "c is 0"),
        (number(1, 1, -2, 1), "negative"),
        (number(1, 0, 2, 1), "rational, as b"),
        (number(1, 1, 0, 1), "rational, as d"),
        (number(1, 1, 49, 1), "rational, as d"),
        (Beatty::new(Surd(1, -1, 2, 1).number()).err(), "positive"),
        (root_two.clone().with_offset(1, 0).err(), "denominator"),
        (root_two.clone().with_offset(3, -2).err(), "first term"),
        (root_two.clone().with_offset(-1, 2).unwrap().term(&0_u8).err(), "index 1"),
        (root_two.clone().with_offset(1, 2).unwrap().complement().err(), "no offset"),
        (small.complement().err(), "above 1"),
        (root_two.term(&200_u8).err(), "does not fit"),
        (small.count_up_to(&200_u8).err(), "does not fit"),
        (wythoff_array::entry(&0_u64, u64::MAX).err(), "does not fit"),
        (wythoff_array::entry(&200_u8, 0).err(), "does not fit"),
    ] {
        assert!(error.as_ref().unwrap().to_string().contains(cause), "{error:?}");
    }
    let spellings = [Surd(0, -2, 2, 1), Surd(0, 1, 2, 3), Surd(-1, -1, 2, 1)]
        .map(|surd| surd.number().to_string());
    assert_eq!(spellings, ["-√8", "√2/3", "-1 - √2"]);
}

#[test]
fn floor_sums_of_any_signs_match_a_plain_loop() {
    // These sums run from 1 to n, so each line starts one step on.
    for (n, m, a, b, sum) in [(9, 4, 0, 11, 18), (12, 5, -3, 40, 44), (20, 7, 3, -50, -61)] {
        assert_eq!(floor_sum(n, m, a, a + b), Ok(sum.into()));
    }
    assert_eq!(floor_sum(31_415, 92_653, 58_979, 32_384), Ok(314_095_480.into()));
    for (m, a, b) in
        (-7..8).flat_map(|m| (-9..10).flat_map(move |a| (-9..10).map(move |b| (m, a, b))))
    {
        for n in -1..9 {
            let plain = (m != 0 && n >= 0)
                .then(|| (0..n).map(|i| Integer::div_floor(&(a * i + b), &m)).sum::<i32>());
            let expected = plain.map(BigInt::from).ok_or(ErrorKind::InvalidInput);
            assert_eq!(floor_sum(n, m, a, b).map_err(|error| error.kind()), expected);
        }
    }
}

/// Holds a sum to its last floor, and to the sum that runs backwards along the same line.
fn assert_floor_sum_is_consistent(n: &BigUint, [m, a, b]: [&BigInt; 3]) {
    let sum = |n: BigUint, a: BigInt, b: BigInt| floor_sum(n, m.clone(), a, b).unwrap();
    let (longer, last) = (sum(n + 1_u8, a.clone(), b.clone()), a * BigInt::from(n.clone()) + b);
    assert!(&longer - sum(n.clone(), a.clone(), b.clone()) == last.div_floor(m), "{n} {m} {a} {b}");
    assert!(longer == sum(n + 1_u8, -a, last), "{n} {m} {a} {b}");
}

#[test]
fn floor_sums_do_not_wrap_at_the_ends_of_machine_integers() {
    let ends = [
        0,
        1,
        0x9e37_79b9_7f4a_7c15,
        (1 << 63) - 1,
        (1 << 64) - 1,
        1 << 64,
        (1 << 127) - 1,
        1 << 127,
    ]
    .map(|end: u128| BigUint::from(end));
    let signed = Vec::from_iter(
        ends.iter().flat_map(|end| [1, -1].map(|sign| sign * BigInt::from(end.clone()))),
    );
    for (n, m) in ends.iter().flat_map(|n| signed[2..].iter().step_by(3).map(move |m| (n, m))) {
        for (a, b) in signed.iter().flat_map(|a| signed.iter().step_by(3).map(move |b| (a, b))) {
            assert_floor_sum_is_consistent(n, [m, a, b]);
        }
    }
}

#[test]
fn floor_sums_take_huge_arguments() {
    for sizes in [
        [20_000; 4],
        [100, 20_000, 19_000, 30_000],
        [20_000, 300, 9000, 10],
        [60, 9000, 9000, 9000],
    ] {
        let [m, a, b] = [1, 2, 3].map(|place| BigInt::from(random(sizes[place], place as u8)));
        assert_floor_sum_is_consistent(&random(sizes[0], 0), [&m, &-a, &b]);
    }
    // A whole period of a fraction in lowest terms fills half of a rectangle.
    let [m, a] = [30_001, 30_000].map(|index| fibonacci::number::<BigUint>(index).unwrap());
    let half = ((&m - 1_u8) * (&a - 1_u8)) >> 1_u8;
    assert!(floor_sum(m.clone(), m, a, 0) == Ok(half.into()));
}

#[test]
fn the_wythoff_array_holds_each_number_once() {
    let mut seen = HashSet::new();
    for row in 0..200_u64 {
        let entries: Vec<u64> =
            (0..30).map(|column| wythoff_array::entry(&row, column).unwrap()).collect();
        assert_eq!(Some(entries[0]), (1..).find(|number| !seen.contains(number)));
        assert!(entries.windows(3).all(|run| run[2] == run[1] + run[0]));
        assert!((0..).zip(entries).all(|(column, entry)| seen.insert(entry)
            && wythoff_array::locate(&entry) == Some((row, column))));
    }
    assert_eq!(wythoff_array::locate(&0_u8), None);
    assert_eq!(
        wythoff_array::locate(&wythoff_array::entry(&ten_to(500), 999).unwrap()),
        Some((ten_to(500), 999))
    );
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn order_and_equality_are_those_of_the_values(x in surd(), y in surd(), scale in 1..5_i64) {
        let far = ten_to(30);
        prop_assert_eq!(x.number().floor(), x.floor(&BigUint::ONE, (0, 1)));
        prop_assert_eq!(x.number().cmp(&y.number()), x.floor(&far, (0, 1)).cmp(&y.floor(&far, (0, 1))));
        let order = x.number().cmp(&y.number());
        prop_assert_eq!((x.number().partial_cmp(&y.number()), x.number() == y.number()), (Some(order), order.is_eq()));
        let hash = |surd: Surd| BuildHasherDefault::<DefaultHasher>::new().hash_one(surd.number());
        prop_assert_eq!(hash(x) == hash(y), order.is_eq());
        let respelled = QuadraticIrrational::new(-x.0 * scale, -x.1, i64::from(x.2) * scale * scale, -x.3 * scale)?;
        prop_assert_eq!(HashSet::from([x.number(), respelled]).len(), 1);
    }

    #[test]
    fn convergents_close_in_and_the_period_is_least(x in surd()) {
        for (place, (above, below)) in x.number().convergents().take(12).enumerate().skip(1) {
            // Even convergents are just below the value, and odd ones just above.
            prop_assert_eq!(x.floor(below.magnitude(), (0, 1)), above - place % 2);
        }
        let period = x.number().continued_fraction_period(&Budget::default())?;
        let terms: Vec<_> = x.number().continued_fraction().take(3 * period.proof_length() as usize + 40).collect();
        prop_assert!(terms[1..].iter().all(|term| *term > BigInt::ZERO));
        assert_least(period, &terms);
    }

    #[test]
    fn terms_match_the_root_formula(x in slope(), offset in (0..40_i64, 1..9_i64), n in big(150)) {
        let sequence = Beatty::new(x.number())?.with_offset(offset.0, offset.1)?;
        let expected: Vec<_> = (0..8_u8).map(|step| x.floor(&(&n + step), offset).into_parts().1).collect();
        prop_assert_eq!(sequence.terms_from(&n).take(8).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn queries_match_the_list_of_terms(x in slope(), offset in (-9..20_i64, 1..9_i64), bound in 0..60_u32) {
        let Ok(sequence) = Beatty::new(x.number())?.with_offset(offset.0, offset.1) else {
            prop_assert!(x.floor(&BigUint::ONE, offset) < BigInt::ZERO);
            return Ok(());
        };
        let terms = || (1_u32..).map(|n| u32::try_from(x.floor(&n.into(), offset)).unwrap());
        prop_assert!(sequence.terms_from(&1_u32).take(200).eq(terms().take(200)));
        let letter = |n: u8| x.floor(&(n + 1).into(), offset) - x.floor(&n.into(), offset) - x.number().floor();
        prop_assert!(sequence.word_from(&0_u8).take(9).map(BigInt::from).eq((0..9).map(letter)));
        prop_assert_eq!(sequence.sum(&bound), terms().take(bound as usize).sum::<u32>().into());
        let listed: Vec<u32> = terms().take_while(|&term| term <= bound).collect();
        prop_assert_eq!(sequence.count_up_to(&bound)?, listed.len() as u32);
        prop_assert_eq!(sequence.index_of(&bound), (1..).zip(listed).find(|entry| entry.1 == bound).map(|entry| entry.0));
    }

    #[test]
    fn huge_sums_grow_by_one_term(x in slope(), offset in (0..40_i64, 1..9_i64), n in big(100)) {
        let sequence = Beatty::new(x.number())?.with_offset(offset.0, offset.1)?;
        let next = &n + 1_u8;
        prop_assert_eq!(BigInt::from(sequence.sum(&next) - sequence.sum(&n)), x.floor(&next, offset));
    }

    #[test]
    fn a_number_is_in_a_sequence_or_else_in_its_complement(x in slope(), number in big(20)) {
        let sequence = Beatty::new(Surd(x.0 + x.3, x.1, x.2, x.3).number())?;
        let number = number + 1_u8;
        prop_assert_ne!(sequence.index_of(&number).is_some(), sequence.complement()?.index_of(&number).is_some());
    }
}
