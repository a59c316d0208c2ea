//! Beatty sequences of real slopes, against integer inequalities, published digits, plain lists and `Beatty`.

use impartial::num_integer::Integer;
use impartial::{
    Beatty, BigInt, BigUint, Budget, Error, ErrorKind, Limit, QuadraticIrrational, Real, RealBeatty,
};
use proptest::prelude::*;

use crate::budgets::steps;
use crate::samples::{big, config, random, ten_to};

fn sequence(slope: Result<Real, Error>) -> RealBeatty {
    RealBeatty::new(slope.unwrap()).unwrap()
}

/// The first terms are from the OEIS: A022843, A022844, A056576, A038129 and A158919.
#[test]
fn famous_slopes_have_their_known_terms_and_sums() -> Result<(), Error> {
    for (slope, first, term, sum) in [
        (
            Ok(Real::e()),
            [2, 5, 8, 10, 13, 16, 19, 21],
            "2718281828459045235360287471352",
            "1359140914229522618539284649905853863",
        ),
        (
            Ok(Real::pi()),
            [3, 6, 9, 12, 15, 18, 21, 25],
            "3141592653589793238462643383279",
            "1570796326794896620302118018434648043",
        ),
        (
            Real::log(3, 2),
            [1, 3, 4, 6, 7, 9, 11, 12],
            "1584962500721156181453738943947",
            "792481250360578091019350722334486347",
        ),
        (
            Real::root(2, 3),
            [1, 2, 3, 5, 6, 7, 8, 10],
            "1259921049894873164767210607278",
            "629960524947436582513565828586550772",
        ),
        (
            Real::polynomial_root([-1, -1, -1, 1], 1, 2),
            [1, 3, 5, 7, 9, 11, 12, 14],
            "1839286755214161132551852564653",
            "919643377607080566695569659933723884",
        ),
    ] {
        let beatty = sequence(slope);
        assert!(beatty.terms_from(&1_u8).take(8).eq(first.map(Ok)));
        assert_eq!(beatty.term(&ten_to(30))?.to_string(), term);
        assert_eq!(beatty.sum(&ten_to(18))?.to_string(), sum);
        assert_eq!(beatty.power_sum(&ten_to(18), 0, 1)?.to_string(), sum);
    }
    let sum = sequence(Ok(Real::e())).sum(&ten_to(1000))?.to_string();
    assert!(
        sum.len() == 2001
            && sum.starts_with("13591409142295226176")
            && sum.ends_with("47809711499048374210")
    );
    let golden = sequence(Ok(QuadraticIrrational::golden_ratio().into()));
    assert_eq!(golden.power_sum(&100_000_u32, 1, 1)?, 539_350_253_045_428_u64.into());
    assert_eq!(
        golden.power_sum(&ten_to(18), 0, 2)?.to_string(),
        "872677996249964949901528944788546039326134149960263345"
    );
    Ok(())
}

/// Returns `unit` times the sum of sign^k/((2k + 1)·x^(2k + 1)), to within the number of terms.
fn arc_series(unit: &BigInt, x: u32, sign: i32) -> BigInt {
    let powers = std::iter::successors(Some(unit / x), |power| Some(power * sign / (x * x)));
    (0_u32..)
        .zip(powers.take_while(|power| power.bits() > 0))
        .map(|(k, power)| power / (2 * k + 1))
        .sum()
}

#[test]
fn three_thousand_digits_agree_with_other_series() -> Result<(), Error> {
    let (index, unit) = (ten_to(3000), BigInt::from(ten_to(3030)));
    let parts = (1..1200).scan(unit.clone(), |part, k| Some(std::mem::replace(part, &*part / k)));
    let machin = 16 * arc_series(&unit, 5, -1) - 4 * arc_series(&unit, 239, -1);
    // ln 2 = ln(3/2) + ln(4/3), and ln 3 = ln 2 + ln(3/2).
    let (three_halves, four_thirds) = (arc_series(&unit, 5, 1), arc_series(&unit, 7, 1));
    let log: BigInt = (2 * &three_halves + &four_thirds) * &unit / (three_halves + four_thirds);
    let long_log = Real::log(BigInt::from(3).pow(5000), 2)?.times(1, 5000);
    for (slope, scaled) in [
        (Ok(Real::e()), parts.sum()),
        (Ok(Real::pi()), machin),
        (Real::log(3, 2), log.clone()),
        (long_log, log),
    ] {
        assert!(BigInt::from(sequence(slope).term(&index)?) == scaled / BigInt::from(ten_to(30)));
    }
    Ok(())
}

#[test]
fn a_logarithm_counts_the_digits_of_powers() -> Result<(), Error> {
    for (number, base) in
        [(3_u32, 2_u32), (2, 10), (12, 18), (27, 9), (8, 1024), (1_000_003, 7), (65_537, 65_536)]
    {
        for (exponent, term) in (1..300).zip(sequence(Real::log(number, base)).terms_from(&1_u32)) {
            let (power, below) =
                (BigUint::from(number).pow(exponent), BigUint::from(base).pow(term?));
            assert!(below <= power && power < below * base, "{number} {base} {exponent}");
        }
    }
    Ok(())
}

/// Holds every method against the plain list that `term` gives.
fn assert_follows(beatty: &RealBeatty, list: &[u64]) {
    assert!(beatty.terms_from(&1_u64).take(list.len()).eq(list.iter().copied().map(Ok)));
    assert!((1..).zip(list).all(|(index, term)| beatty.term(&index) == Ok(*term)));
    for number in 0..list[list.len() - 1].min(80) {
        let index = list.iter().position(|&term| term == number).map(|place| place as u64 + 1);
        assert_eq!(beatty.index_of(&number), Ok(index), "{number}");
        assert_eq!(
            beatty.count_up_to(&number),
            Ok(list.partition_point(|&term| term <= number) as u64)
        );
    }
    assert_word_follows(beatty, list);
    for count in [0, 1, 2, 7, list.len()] {
        let sum = |p, q| {
            (1_u32..)
                .zip(&list[..count])
                .map(|(k, &term)| BigUint::from(k).pow(p) * BigUint::from(term).pow(q))
                .sum()
        };
        assert_eq!(beatty.sum(&count), Ok(sum(0, 1)), "{count}");
        for (p, q) in [(0, 0), (2, 0), (1, 1), (3, 2)] {
            assert_eq!(beatty.power_sum(&count, p, q), Ok(sum(p, q)), "{count} {p} {q}");
        }
    }
}

/// Each letter is its gap less ⌊α⌋, until a gap at the start of a complement has no letter.
fn assert_word_follows(beatty: &RealBeatty, list: &[u64]) {
    let far = |index: u64| beatty.term(&((1 << 40) + index)).unwrap();
    let short_gap = (far(1 << 30) - far(0)) >> 30;
    let mut word = beatty.word_from(&1_u8);
    for pair in list.windows(2) {
        let letter = (pair[1] - pair[0]).checked_sub(short_gap).filter(|&letter| letter <= 1);
        let found = word.next().unwrap().map(u64::from).map_err(|error| error.kind());
        assert_eq!(found, letter.ok_or(ErrorKind::InvalidInput));
        if letter.is_none() {
            return assert!(pair[0] <= list.len() as u64 && word.next().is_none());
        }
    }
}

fn assert_follows_with_complements(beatty: &RealBeatty, term: impl Fn(i64) -> i64, is_steep: bool) {
    let list = Vec::from_iter((1..=1500).map(|index| term(index) as u64));
    assert_follows(beatty, &list[..40]);
    let Ok(complement) = beatty.complement() else { return assert!(!is_steep) };
    let gaps = Vec::from_iter((1..).filter(|number| list.binary_search(number).is_err()).take(30));
    assert_follows(&complement, &gaps);
    let again = complement.complement().unwrap();
    assert_follows(&again, &list[usize::from(list[0] == 0)..40]);
    assert_follows(&again.complement().unwrap(), &gaps);
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn rational_lines_follow_their_lists(above in 1..40_i64, below in 1..12_i64, offset in -30..60_i64, parts in 1..7_i64) {
        let term = |index: i64| Integer::div_floor(&(index * above * parts + offset * below), &(below * parts));
        match sequence(Real::rational(-above, -below)).with_offset(Real::rational(offset, parts)?) {
            Ok(beatty) => assert_follows_with_complements(&beatty, term, above > below),
            Err(error) => prop_assert!(term(1) < 0 && error.kind() == ErrorKind::InvalidRules),
        }
    }

    /// With the offset -k√d + m, the value at the index k is exactly an integer.
    #[test]
    fn ties_in_one_quadratic_field_are_decided(d in prop::sample::select(vec![2_i64, 3, 5, 11]), k in -3..9_i64, m in 0..30_i64, whole in 0..2_i64) {
        let root = |factor: i64| if factor < 0 { -(factor * factor * d).isqrt() - 1 } else { (factor * factor * d).isqrt() };
        let offset = Real::root(4 * d, 2)?.times(-k, 2)?.plus(m, 1)?;
        if let Ok(beatty) = sequence(Real::root(d, 2)?.plus(whole, 1)).with_offset(offset) {
            assert_follows_with_complements(&beatty, |index| root(index - k) + index * whole + m, true);
        } else {
            prop_assert!(root(1 - k) + whole + m < 0);
        }
    }

    #[test]
    fn a_rational_slope_takes_an_irrational_offset(above in 1..30_i64, below in 1..8_i64) {
        let beatty = sequence(Real::rational(above, below)).with_offset(Real::root(2, 2)?)?;
        assert_follows_with_complements(&beatty, |index| (index * above + (2 * below * below).isqrt()) / below, above > below);
    }

    #[test]
    fn roots_obey_their_inequality(number in big(3), degree in 1..14_u32, index in big(20)) {
        let number = number + 1_u8;
        let term = sequence(Real::root(number.clone(), degree)).term(&index)?;
        let target = index.pow(degree) * number;
        prop_assert!(term.pow(degree) <= target && target < (term + 1_u8).pow(degree));
    }

    #[test]
    fn quadratic_slopes_agree_with_beatty(a in 0..9, b in 1..9, c in 1..9, offset in 0..50, index in big(12)) {
        let slope = QuadraticIrrational::new(a, b, 7, c)?;
        let beatty = Beatty::new(slope)?.with_offset(offset, 7)?;
        let real = RealBeatty::from(beatty.clone());
        prop_assert!(real.word_from(&index).take(50).eq(beatty.word_from(&index).take(50).map(Ok)));
        prop_assert!(real.terms_from(&index).take(50).eq(beatty.terms_from(&index).take(50).map(Ok)));
        prop_assert_eq!(real.count_up_to(&index), beatty.count_up_to(&index));
        prop_assert_eq!(real.index_of(&index)?, beatty.index_of(&index));
        prop_assert_eq!(real.sum(&index)?, beatty.sum(&index));
    }

    /// The roots are at halves of integers, and some are repeated.
    #[test]
    fn the_roots_in_an_interval_are_counted(halves in prop::collection::vec(-9..9_i64, 1..7), low in -5..5_i64, width in 0..3_i64) {
        let times = |polynomial: Vec<i64>, half: &i64| {
            let at = |place: usize| polynomial.get(place).copied().unwrap_or(0);
            Vec::from_iter((0..=polynomial.len()).map(|place| 2 * at(place.wrapping_sub(1)) - half * at(place)))
        };
        let found = Real::polynomial_root(halves.iter().fold(vec![3, 0, 1], times), low, low + width);
        let inside: std::collections::BTreeSet<_> = halves.iter().filter(|&&half| (2 * low..=2 * (low + width)).contains(&half)).collect();
        match Vec::from_iter(inside)[..] {
            [half] => prop_assert_eq!(sequence(found?.plus(5, 1)).term(&2_u64)?, (half + 10) as u64),
            [] => prop_assert!(found.unwrap_err().to_string().contains("no root")),
            ref several => {
                let phrase = format!("{} roots", several.len());
                prop_assert!(found.unwrap_err().to_string().contains(&phrase));
            }
        }
    }
}

#[test]
fn near_ties_and_slopes_next_to_an_integer_are_exact() -> Result<(), Error> {
    let golden = sequence(Real::polynomial_root([0, -1, -1, 1], 1, 2));
    for index in 2000..2004 {
        let [n, next] =
            [index, index + 1].map(|index| impartial::fibonacci::number::<BigUint>(index).unwrap());
        assert!(golden.term(&n)? + (1 - index % 2) == next);
    }
    let index = random(3000, 1);
    for radicand in [ten_to(400) - 1_u8, ten_to(400) + 1_u8] {
        assert!(
            sequence(Real::root(radicand.clone(), 2)).term(&index)?
                == (radicand * &index * &index).sqrt()
        );
    }
    assert_eq!(sequence(Real::root(2, 1200)).term(&1_000_000_u32)?, 1_000_577);
    assert_eq!(sequence(Real::root(32, 5)).term(&ten_to(50))?, ten_to(50) * 2_u8);
    assert_eq!(
        sequence(Real::root(-27, 3)?.times(-1, 1)).terms_from(&84_u8).collect::<Vec<_>>(),
        [Ok(252), Ok(255)]
    );
    let same_number =
        sequence(Ok(Real::pi())).with_offset(Real::pi().times(-5, 1)?.plus(20, 1)?)?;
    assert_eq!(
        (same_number.term(&5_u8)?, same_number.sum(&5_u8)?),
        (20, (7 + 10 + 13 + 16 + 20_u8).into())
    );
    Ok(())
}

#[test]
fn a_tie_of_a_closure_ends_at_the_budget_and_names_its_index() -> Result<(), Error> {
    let thirds = sequence(Ok(Real::from_fn(|bits| (BigInt::from(4) << bits) / 3)))
        .with_budget(steps(1_000_000));
    assert_eq!(thirds.term(&5_u8)?, 6);
    let terms: Vec<_> = thirds.terms_from(&1_u8).collect();
    assert_eq!((terms.len(), &terms[1]), (3, &Ok(2)));
    for error in [
        thirds.term(&3_u8).err(),
        thirds.sum(&100_u8).err(),
        thirds.count_up_to(&3_u8).err(),
        terms[2].clone().err(),
        thirds.word_from(&1_u8).last().and_then(Result::err),
    ] {
        let error = error.unwrap();
        assert!(
            error.limit() == Some(Limit::Steps) && error.to_string().contains("the index 3,"),
            "{error}"
        );
    }
    Ok(())
}

#[test]
fn words_are_those_of_the_terms_also_across_ties() -> Result<(), Error> {
    let word = sequence(Real::e().reciprocal()).word_from(&1_u8).take(40);
    let text: Result<String, _> =
        word.map(|letter| letter.map(|letter| letter.to_string())).collect();
    assert_eq!(text?, "0100100101001001001010010010100100100101");
    // Term 0 is negative here, and still has its letter.
    let quadratic = Beatty::new(QuadraticIrrational::sqrt(2)?)?.with_offset(-5, 4)?;
    assert!(
        RealBeatty::from(quadratic.clone())
            .word_from(&0_u8)
            .take(9)
            .eq(quadratic.word_from(&0_u8).take(9).map(Ok))
    );
    let root = Beatty::new(QuadraticIrrational::sqrt(3)?)?;
    for (_, near_tie) in root.slope().convergents().skip(200).take(4) {
        let start = near_tie.into_parts().1 - 5_u8;
        assert!(
            RealBeatty::from(root.clone())
                .word_from(&start)
                .take(10)
                .eq(root.word_from(&start).take(10).map(Ok))
        );
    }
    for (radicand, letter) in [(ten_to(400) - 1_u8, 1), (ten_to(400) + 1_u8, 0)] {
        assert!(sequence(Real::root(radicand, 2)).word_from(&1_u8).take(5).eq([letter; 5].map(Ok)));
    }
    Ok(())
}

/// Returns the sequence whose value at the index `tie` is exactly ⌊`tie`·α⌋, so that β = ⌊`tie`·α⌋ - `tie`·α.
fn tied_at(slope: &Real, tie: &BigUint) -> Result<RealBeatty, Error> {
    let plain = RealBeatty::new(slope.clone())?;
    let offset = slope.times(-BigInt::from(tie.clone()), 1)?.plus(plain.term(tie)?, 1)?;
    plain.with_offset(offset)
}

#[test]
fn a_far_tie_takes_hardly_more_steps_than_none() -> Result<(), Error> {
    // The second slope has no convergent with a denominator between 3 and 10^2000.
    let near_thirds = Real::pi().times(1, ten_to(2002))?.plus(4, 3)?;
    for (slope, budget) in [(Real::pi(), steps(400_000)), (near_thirds, steps(3_000_000))] {
        let (tie, plain) =
            (ten_to(1000), RealBeatty::new(slope.clone())?.with_budget(budget.clone()));
        let (count, tied) = (&tie * 2_u8, tied_at(&slope, &tie)?.with_budget(budget));
        // The terms at m - k and at m + k add up to twice term m, less 1.
        let expected = plain.term(&tie)? * (&count - 1_u8) - (&tie - 1_u8) + tied.term(&count)?;
        assert!(tied.sum(&count)? == expected);
    }
    let third_of_the_steps = RealBeatty::new(Real::pi())?.with_budget(steps(130_000));
    assert!(third_of_the_steps.sum(&(ten_to(1000) * 2_u8)).is_err());
    Ok(())
}

#[test]
fn a_tie_is_found_at_every_index_of_a_sum() -> Result<(), Error> {
    let tiny = Real::e().times(1, ten_to(40))?;
    for slope in [Real::pi(), tiny.plus(7, 5)?, tiny.times(-1, 1)?.plus(7, 5)?, tiny.plus(2, 1)?] {
        for tie in 1..=32_u8 {
            let tied = tied_at(&slope, &tie.into())?.with_budget(steps(1_000_000));
            let plain: Result<u32, _> = tied.terms_from(&1_u32).take(30).sum();
            assert_eq!(tied.sum(&30_u8)?, plain?.into());
        }
    }
    Ok(())
}

#[test]
fn sums_of_huge_terms_are_answered_or_refused_before_they_are_made() -> Result<(), Error> {
    let steep = sequence(Real::rational(ten_to(1000), 7));
    let terms = (1..=10_u8).map(|k| (k * (ten_to(1000) * k / 7_u8)).pow(32));
    let small = steep.with_budget(Budget::default().with_memory(1 << 20));
    assert!(small.power_sum(&10_u8, 32, 32)? == terms.sum());
    let steeper = sequence(Real::rational(BigInt::ONE << 700_000, 7));
    for result in [
        small.power_sum(&2000_u32, 32, 32),
        small.sum(&(BigUint::ONE << 1_000_000)),
        steeper.power_sum(&2000_u32, 32, 32),
        steeper.with_budget(small.budget().clone()).power_sum(&10_u8, 32, 32),
    ] {
        assert_eq!(result.err().and_then(|error| error.limit()), Some(Limit::Memory));
    }
    // This line rises at the index 5, and next after 10^20000 more.
    let flat = sequence(Real::rational(1, ten_to(20_000)))
        .with_offset(Real::rational(ten_to(20_000) - 5_u8, ten_to(20_000))?)?;
    let cubes = flat.with_budget(steps(1_000_000)).power_sum(&100_u8, 3, 3)?;
    assert_eq!(cubes, (5..=100_u32).map(|k| k.pow(3)).sum::<u32>().into());
    Ok(())
}

#[test]
fn faults_are_named() {
    let line = |slope| RealBeatty::new(slope).map(|_| Real::e());
    for (result, phrase) in [
        (Real::rational(1, 0), "denominator 0"),
        (Real::e().plus(1, 0), "denominator 0"),
        (Real::pi().times(0, 1).and_then(|zero| zero.reciprocal()), "no reciprocal"),
        (Real::root(2, 0), "degree 0"),
        (Real::root(-2, 4), "negative"),
        (Real::root(2, u32::MAX), "at most 10000"),
        (Real::log(3, 1), "base of at least 2"),
        (Real::polynomial_root([0, 0], 1, 2), "not 0"),
        (Real::polynomial_root([5], 1, 2), "no root"),
        (Real::polynomial_root([-2, 0, 1], -2, 2), "2 roots"),
        (Real::polynomial_root(std::iter::repeat(1), 1, 2), "at most 100"),
        (Real::log(1, 2).and_then(line), "must be positive"),
        (Real::polynomial_root([-2, 0, 1], -2, 0).and_then(line), "must be positive"),
        (sequence(Ok(Real::e())).power_sum(&5_u8, 33, 1).map(|_| Real::e()), "at most 32"),
        (sequence(Ok(Real::e())).sum(&(BigUint::ONE << 10_000_000)).map(|_| Real::e()), "steps"),
    ] {
        let error = result.unwrap_err();
        assert!(error.to_string().contains(phrase), "{error}");
    }
}
