//! Zeckendorf digits against the greedy definition.

use impartial::{BigUint, ErrorKind, Zeckendorf, fibonacci, golden};
use proptest::prelude::*;

use crate::naive;
use crate::samples::{big, config, random};

fn check(n: &BigUint) {
    let ladder: Vec<BigUint> = naive::recurrence(1, 2).take_while(|term| term <= n).collect();
    let (mut rest, mut digits, mut terms) = (n.clone(), String::new(), Vec::new());
    for term in ladder.into_iter().rev() {
        digits.push(if term <= rest { '1' } else { '0' });
        if term <= rest {
            rest -= &term;
            terms.push(term);
        }
    }
    let encoded = Zeckendorf::new(n);
    assert_eq!(encoded.to_string(), format!("{digits:0>1}"));
    assert!(encoded.terms().eq(terms));
    assert_eq!(encoded.to_string().parse().as_ref(), Ok(&encoded));
    assert_eq!(encoded.to_natural::<BigUint>().as_ref(), Some(n));
    assert_eq!(encoded.to_natural::<u128>(), n.try_into().ok());
}

/// Checks only the digits and the way back, with a `ladder` of Fibonacci numbers that passes `n`.
fn check_digits(n: &BigUint, ladder: &[BigUint]) {
    let (mut rest, encoded) = (n.clone(), Zeckendorf::new(n));
    let greedy = std::iter::from_fn(|| {
        let place = ladder.partition_point(|term| *term <= rest).checked_sub(1)?;
        rest -= &ladder[place];
        Some(place as u64 + 2)
    });
    assert!(encoded.indices().eq(greedy), "{n}");
    assert!(encoded.to_natural::<BigUint>().as_ref() == Some(n), "{n}");
}

#[test]
fn small_numbers_and_those_next_to_fibonacci_numbers() {
    (0..500_u32).for_each(|n| check(&n.into()));
    check(&u128::MAX.into());
    for number in naive::recurrence(1, 2).take(1100) {
        [&number - 1_u8, &number + 1_u8, number].iter().for_each(check);
    }
}

#[test]
fn sums_of_fibonacci_numbers_at_the_ends_of_words_and_leaves() {
    // A word has 88 digits, and a leaf has up to 96 words.
    let ladder: Vec<BigUint> = naive::recurrence(1, 2).take(88 * 130).collect();
    let around = |words: usize| 88 * words - 2..88 * words + 2;
    for words in [2, 3, 64, 95, 96, 97, 128, 129] {
        for top in around(words) {
            let lower = [1, words.div_ceil(2), words - 1].into_iter().flat_map(around);
            for sum in lower.map(|place| &ladder[top] + &ladder[place]).chain([ladder[top].clone()])
            {
                [&sum - 1_u8, &sum + 1_u8, sum].iter().for_each(|n| check_digits(n, &ladder));
            }
        }
    }
}

#[test]
fn every_count_of_words_has_its_greedy_digits() {
    let ladder: Vec<BigUint> = naive::recurrence(1, 2).take(88 * 270).collect();
    for words in 1..270 {
        check_digits(&random(61 * words as u64, words as u8), &ladder);
        // These have the digits 1010...10 and 1010...1, the largest that words can hold.
        (0..2).for_each(|less| check_digits(&(&ladder[88 * words - less] - 1_u8), &ladder));
    }
}

/// Returns `length` digits, in runs of 0, of 10 and of 100. A run has up to `longest` digits.
fn digits_in_runs(length: usize, longest: usize, seed: u64) -> String {
    let (mut generator, mut text) = (fastrand::Rng::with_seed(seed), "10".to_owned());
    while text.len() < length {
        let pattern = ["0", "10", "100"][generator.usize(..3)];
        text += &pattern.repeat(generator.usize(..=longest) / pattern.len());
        text += &"0".repeat(generator.usize(..2));
    }
    text[..length].to_owned()
}

#[test]
fn long_runs_of_0_and_10_and_100_have_their_greedy_digits() {
    let ladder: Vec<BigUint> = naive::recurrence(1, 2).take(88 * 270).collect();
    for seed in 0..60 {
        let length = 88 * 97 + 249 * seed;
        let text = digits_in_runs(length, [200, 1000, 9000][seed % 3], seed as u64);
        let terms = text.bytes().rev().zip(&ladder).filter(|(digit, _)| *digit == b'1');
        let sum: BigUint = terms.map(|(_, term)| term).sum();
        [&sum - 1_u8, &sum + 1_u8, sum].iter().for_each(|n| check_digits(n, &ladder));
    }
}

#[test]
fn long_fibonacci_and_lucas_numbers_and_their_neighbours_have_their_greedy_digits() {
    let ladder: Vec<BigUint> = naive::recurrence(1, 2).take(88 * 270).collect();
    // These tops fall on each digit of a word, and on both sides of the grids of 128 and 256 words.
    let ends = [88 * 127, 88 * 255, 88 * 256].into_iter().flat_map(|end| end - 4..end + 2);
    for top in (88 * 96..88 * 97 + 2).chain(ends) {
        for n in [ladder[top].clone(), &ladder[top] + &ladder[top - 2]] {
            [&n - 1_u8, &n + 1_u8, n].iter().for_each(|n| check_digits(n, &ladder));
        }
    }
}

#[test]
fn huge_runs_have_the_value_of_their_terms_and_come_back() {
    // The longest is shared between threads, with the feature `rayon`.
    for (words, longest) in [(1023, 500), (1024, 30_000), (1500, 3000), (9000, 100_000)] {
        let text = digits_in_runs(88 * words, longest, words as u64);
        let digits: Zeckendorf = text.parse().unwrap();
        let n: BigUint = digits.to_natural().unwrap();
        assert!(Zeckendorf::new(&n) == digits, "{words} words");

        const PRIME: u64 = (1 << 61) - 1;
        let (mut sum, mut term, mut next) = (0, 1, 2);
        for digit in text.bytes().rev() {
            sum = (sum + term * u64::from(digit - b'0')) % PRIME;
            (term, next) = (next, (term + next) % PRIME);
        }
        assert_eq!(n % PRIME, sum.into(), "{words} words");
    }
}

#[test]
fn nineteen_is_thirteen_and_five_and_one() {
    let nineteen = Zeckendorf::new(&19_u8);
    assert_eq!(format!("{nineteen:>8} {nineteen:?}"), "  101001 Zeckendorf(101001)");
    assert!(nineteen.indices().eq([7, 5, 2]));
    assert_eq!(nineteen.shift_down(2).to_string(), "1010");
    assert_eq!(nineteen.shift_up(3).unwrap().to_string(), "101001000");
}

#[test]
fn huge_numbers_round_trip_and_shift_to_the_floor() {
    let below_fibonacci = fibonacci::number::<BigUint>(200_000).unwrap() - 1_u8;
    for n in [random(600_000, 1), below_fibonacci] {
        let text = Zeckendorf::new(&n).to_string();
        assert!(text.parse::<Zeckendorf>().unwrap().to_natural().as_ref() == Some(&n));
        assert!(golden::floor_mul_phi_by_zeckendorf(&n) == golden::floor_mul_phi(&n));
    }
}

#[test]
fn faults_are_named() {
    for (text, cause) in [("", "none"), ("1011", "side by side"), ("102", "'2'")] {
        let error = text.parse::<Zeckendorf>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains(cause), "{error}");
    }
    for places in [1_000_000_000, u64::MAX] {
        assert!(Zeckendorf::new(&1_u8).shift_up(places).unwrap_err().to_string().contains("limit"));
        assert_eq!(Zeckendorf::new(&0_u8).shift_up(places), Ok(Zeckendorf::default()));
        assert_eq!(Zeckendorf::new(&9_u8).shift_down(places), Zeckendorf::default());
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_number_has_its_greedy_digits(n in big(200), other in big(200)) {
        check(&n);
        prop_assert_eq!(Zeckendorf::new(&n).cmp(&Zeckendorf::new(&other)), n.cmp(&other));
    }

    #[test]
    fn any_valid_digits_come_back(text in "1(0{1,3}1|0{200}1){0,60}0{0,3}") {
        let value: BigUint = text.parse::<Zeckendorf>().unwrap().to_natural().unwrap();
        prop_assert_eq!(Zeckendorf::new(&value).to_string(), text);
    }

    #[test]
    fn any_text_is_read_exactly_when_it_is_valid(text in "[01]{0,6}|.{0,6}") {
        let is_binary = !text.is_empty() && text.bytes().all(|digit| b"01".contains(&digit));
        prop_assert_eq!(text.parse::<Zeckendorf>().is_ok(), is_binary && !text.contains("11"));
    }
}
