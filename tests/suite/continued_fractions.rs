//! Continued fractions, convergents and Ostrowski digits.

use impartial::num_integer::Integer;
use impartial::num_traits::Zero;
use impartial::{BigInt, BigUint, Error, ErrorKind, Limit, QuadraticIrrational, Real, Zeckendorf};
use proptest::prelude::*;

use crate::samples::{big, config, random, ten_to};

fn number(text: &str) -> Real {
    text.parse().unwrap()
}

fn terms(number: &Real, count: usize) -> Vec<BigInt> {
    number.continued_fraction().take(count).map(Result::unwrap).collect()
}

/// The continued fraction by one division for each term.
fn plain_terms(mut above: BigInt, mut below: BigInt) -> Vec<BigInt> {
    let next = || {
        let (term, rest) = (!below.is_zero()).then(|| above.div_mod_floor(&below))?;
        above = std::mem::replace(&mut below, rest);
        Some(term)
    };
    std::iter::from_fn(next).collect()
}

/// Irrational numbers of both signs, some with huge terms in their continued fractions.
fn irrational() -> impl Strategy<Value = Real> {
    let texts = vec![
        "pi",
        "e",
        "phi",
        "sqrt(2)",
        "root(7, 3)",
        "ln(3)",
        "pi/10^30",
        "sqrt(10^40 + 1)",
        "2 - e/10^25",
    ];
    (prop::sample::select(texts), prop_oneof![-9..0, 1..9], 1..9)
        .prop_map(|(text, above, below)| number(text).times(above, below).unwrap())
}

#[test]
fn known_continued_fractions() {
    for (text, expected) in [
        ("root(7, 3)", &[1, 1, 10, 2, 16, 2, 1, 4, 2, 1, 21, 1, 3, 5, 1][..]),
        ("-pi", &[-4, 1, 6, 15, 1, 292, 1, 1, 1, 2]),
    ] {
        assert!(
            terms(&number(text), expected.len())
                .into_iter()
                .eq(expected.iter().map(|&term| term.into()))
        );
    }
    assert_eq!(terms(&number("415/93"), 99), [4, 2, 6, 7].map(BigInt::from));
    assert_eq!(terms(&number("-3"), 99), [BigInt::from(-3)]);
    assert_eq!(number("-830/186").convergents().last(), Some(Ok(((-415).into(), 93.into()))));
    // Euler's e = [2; 1, 2, 1, 1, 4, 1, 1, 6, ...].
    let of_e = (1..3000).map(|place| if place % 3 == 2 { 2 * (place + 1) / 3 } else { 1 });
    assert!(terms(&Real::e(), 3000).into_iter().skip(1).eq(of_e.map(BigInt::from)));
    // This is the first term of π above 436.
    assert_eq!(terms(&Real::pi(), 432)[431], 20_776.into());
}

#[test]
fn a_cube_root_has_the_terms_that_two_fractions_around_it_share() {
    let unit = BigInt::from(ten_to(6000));
    let low = (unit.pow(3) * 2_u8).cbrt();
    let found = terms(&number("root(2, 3)"), 5000);
    assert!(
        [&low + 1, low].into_iter().all(|end| plain_terms(end, unit.clone()).starts_with(&found))
    );
}

#[test]
fn numbers_next_to_a_fraction_have_one_huge_term() {
    let tiny = BigInt::from(ten_to(3000));
    // √(r² + 1) = [r; 2r, 2r, ...], and √(r² - 1) = [r - 1; 1, 2r - 2, 1, 2r - 2, ...].
    let [above, below] = [1, -1].map(|side| Real::root(&tiny * &tiny + side, 2).unwrap());
    assert!(terms(&above, 3) == [tiny.clone(), &tiny * 2, &tiny * 2]);
    assert!(terms(&below, 4) == [&tiny - 1, BigInt::ONE, &tiny * 2 - 2, BigInt::ONE]);
}

#[test]
fn a_hidden_fraction_ends_in_an_error_and_never_in_a_guess() {
    for error in [0, 1] {
        let hidden = Real::from_fn(move |bits| (BigInt::from(415) << bits) / 93 + error);
        let mut found: Vec<_> = hidden.continued_fraction().collect();
        let error = found.pop().unwrap().unwrap_err();
        assert_eq!(found, [4, 2, 6].map(|term| Ok(term.into())));
        assert!(
            error.limit() == Some(Limit::Steps) && error.to_string().contains("Term 3"),
            "{error}"
        );
    }
    // The denominators are 1, 2, 13 and then 93 or 80.
    let hidden = Real::from_fn(|bits| (BigInt::from(415) << bits) / 93);
    assert_eq!(hidden.ostrowski_digits(&12_u8), Ok(vec![0_u8.into(), 6_u8.into()]));
    assert_eq!(hidden.ostrowski_digits(&85_u8).unwrap_err().kind(), ErrorKind::BudgetExceeded);
}

#[test]
fn the_digits_for_phi_are_a_zero_and_then_those_of_zeckendorf() -> Result<(), Error> {
    let phi = number("phi");
    assert!(phi.ostrowski_digits(&0_u8)?.is_empty());
    for n in (1..200_u32).map(BigUint::from).chain([random(20_000, 1)]) {
        let digits = phi.ostrowski_digits(&n)?;
        let text = String::from_iter(digits.iter().rev().map(ToString::to_string));
        assert!(text == format!("{}0", Zeckendorf::new(&n)));
        assert!(phi.from_ostrowski_digits::<BigUint>(&digits)? == n);
    }
    Ok(())
}

#[test]
fn of_all_lists_of_digits_exactly_one_for_each_integer_is_read() -> Result<(), Error> {
    // √7 = [2; 1, 1, 1, 4, ...] has q₄ = 14, and 1 + √2 = [2; 2, 2, 2, 2, ...] has q₄ = 29.
    for (slope, count) in [(number("sqrt(7)"), 14), (number("1 + sqrt(2)"), 29)] {
        let mut values = Vec::new();
        for code in 0..6_u32.pow(4) {
            let digits = [0, 1, 2, 3].map(|place| BigUint::from(code / 6_u32.pow(place) % 6));
            match slope.from_ostrowski_digits::<u32>(&digits) {
                Ok(value) => {
                    assert!(digits.starts_with(&slope.ostrowski_digits(&value)?));
                    values.push(value);
                }
                Err(error) => assert_eq!(error.kind(), ErrorKind::InvalidInput),
            }
        }
        assert!(values.into_iter().eq(0..count));
    }
    Ok(())
}

#[test]
fn faults_are_named() {
    let read = |text, digits: &[u32]| {
        number(text)
            .from_ostrowski_digits::<u8>(&Vec::from_iter(digits.iter().map(|&digit| digit.into())))
            .err()
    };
    for (error, phrase) in [
        (read("pi", &[7]), "place 0 is 7, but may be at most 6"),
        (read("pi", &[0, 16]), "place 1 is 16, but may be at most 15"),
        (read("pi", &[1, 15]), "at most 14, as the digit before it is not 0"),
        (read("pi", &[0, 0, 0, 3]), "does not fit"),
        (read("22/7", &[]), "irrational"),
        (number("22/7").ostrowski_digits(&3_u8).err(), "irrational"),
        (Real::pi().ostrowski_digits(&(BigUint::ONE << 100_000_000)).err(), "budget"),
    ] {
        assert!(error.as_ref().unwrap().to_string().contains(phrase), "{error:?}");
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_fraction_has_the_terms_of_plain_divisions(above in big(150), below in big(150), sign in prop_oneof![Just(1), Just(-1)]) {
        let (above, below) = (BigInt::from(above) * sign, BigInt::from(below + 1_u8));
        prop_assert_eq!(terms(&Real::rational(-&above, -&below)?, usize::MAX), plain_terms(above, below));
    }

    #[test]
    fn quadratic_numbers_agree_with_their_exact_recurrence(a in -30..30, b in prop_oneof![-9..0, 1..9], d in big(3), c in 1..20) {
        let exact = QuadraticIrrational::new(a, b, d * 4_u8 + 2_u8, c)?;
        let real = Real::from(exact.clone());
        prop_assert!(real.convergents().take(300).eq(exact.convergents().take(300).map(Ok)));
    }

    #[test]
    fn the_digits_are_the_greedy_ones_and_give_the_floor(slope in irrational(), n in big(30)) {
        let n = n + 1_u8;
        let digits = slope.ostrowski_digits(&n)?;
        let convergents = slope.convergents().take(digits.len() + 1).collect::<Result<Vec<_>, _>>()?;
        let mut rest = BigInt::from(n.clone());
        prop_assert!(convergents[digits.len()].1 > rest);
        for (digit, (_, worth)) in digits.iter().zip(&convergents).rev() {
            prop_assert_eq!(digit, &(&rest / worth).into_parts().1);
            rest %= worth;
        }
        prop_assert_eq!(&slope.from_ostrowski_digits::<BigUint>(&digits)?, &n);

        let shifted: BigInt = digits.iter().zip(&convergents).map(|(digit, (above, _))| BigInt::from(digit.clone()) * above).sum();
        let lowest = digits.iter().position(|digit| !digit.is_zero()).unwrap();
        prop_assert_eq!(shifted - lowest % 2, slope.times(n, 1)?.floor()?);
    }

    /// Around a denominator the digits are all 0 or all at their greatest, so every carry between halves occurs.
    #[test]
    fn integers_next_to_a_denominator_come_back(slope in irrational(), place in 2..250_usize, lower in 0..250_usize, step in 0..3_u8) {
        let worths = Vec::from_iter(slope.convergents().take(place + 1).map(|convergent| convergent.unwrap().1.into_parts().1));
        for n in [&worths[place] + step - 1_u8, &worths[place] + &worths[lower % place] + step - 1_u8] {
            prop_assert_eq!(slope.from_ostrowski_digits::<BigUint>(&slope.ostrowski_digits(&n)?)?, n);
        }
    }
}
