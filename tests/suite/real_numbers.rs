//! Expressions of real numbers, and their text.

use impartial::num_integer::Integer;
use impartial::{BigInt, Budget, Error, ErrorKind, Limit, QuadraticIrrational, Real, RealBeatty};
use proptest::prelude::*;

use crate::samples::{config, ten_to};

fn real(text: &str) -> Real {
    text.parse().unwrap()
}

/// Returns ⌊10^`places`·x⌋.
fn digits(x: &Real, places: u32) -> BigInt {
    x.times(ten_to(places), 1).unwrap().floor().unwrap()
}

fn is_known_zero(x: &Real) -> bool {
    x.as_fraction().is_some_and(|[above, _]| *above == BigInt::ZERO)
}

/// Returns the sequence ⌊n + `offset`⌋, with a budget that ends soon.
fn shifted(offset: Real) -> Result<RealBeatty, Error> {
    RealBeatty::new(real("1"))?
        .with_budget(Budget::default().with_steps(300_000))
        .with_offset(offset)
}

/// The values are from mpmath: the first 30 places, and the last nine of 1,000 places.
#[test]
fn expressions_have_the_digits_that_mpmath_gives() {
    for (text, first, last) in [
        ("pi^2/6", "1644934066848226436472415166646", 51_467_685),
        ("sqrt(2*pi)", "2506628274631000502415765284811", 170_058_177),
        ("1/(e - 2)", "1392211191177332814376552878479", 18_040_016),
        ("ln(3)", "1098612288668109691395245236922", 933_973_323),
        ("ln(0.1)", "-2302585092994045684017991454685", 801_150_021),
        ("ln(pi)", "1144729885849400174143427351353", 938_264_629),
        ("ln(10^40 + 1)", "92103403719761827360719658187374", 237_958_127),
        ("ln(ln(2))", "-366512920581664327012439158233", 193_346_598),
        ("exp(pi)", "23140692632779269005729086367948", 414_766_682),
        ("exp(-1/3)", "716531310573789250425604096925", 557_032_623),
        ("e^-50", "192874984", 404_099_685),
        ("pi^e", "22459157718361045473427152204543", 701_921_748),
        ("2^sqrt(2)", "2665144142690225188650297249873", 680_899_339),
        ("root(-pi, 3)", "-1464591887561523263020142527264", 227_184_630),
        ("root(phi, 5)", "1101025881809991107936129190328", 51_027_601),
        ("1.618^1.2345", "1811273276439554635793843141641", 129_007_000),
        ("log(pi, 0.5)", "-1651496129472318798043279295109", 764_022_131),
        ("log(1.5, phi)", "842591738176722921448473104597", 226_568_092),
        ("sqrt(2) + sqrt(3)", "3146264369941972342329135065715", 473_447_853),
        ("sqrt(2 + sqrt(2))", "1847759065022573512256366378793", 390_360_614),
        ("(-pi/3)^1025", "-338324480660478368861342919956549733955286296618635", 506_674_812),
        ("exp(pi*sqrt(163)) - 640320^3", "743999999999999250072597198185688", 479_830_605),
        ("(exp(1e-40) - 1)*1e40", "1000000000000000000000000000000", 907_285_040),
        ("root(2, 3)", "1259921049894873164767210607278", 151_905_506),
    ] {
        let x = real(text);
        assert_eq!(digits(&x, 30).to_string(), first, "{text}");
        assert_eq!(digits(&x, 1000).mod_floor(&1_000_000_000.into()), last.into(), "{text}");
    }
}

#[test]
fn operators_and_functions_give_slopes() -> Result<(), Error> {
    let (e, pi) = (Real::e(), Real::pi());
    for (slope, term) in [
        (Real::rational(7, 1)?.ln()?, "1945910149055313305105352743443"),
        (&e * &e, "7389056098930650227230427460575"),
        (Real::rational(2, 1)?.exp()?, "7389056098930650227230427460575"),
        (pi.sqrt()?, "1772453850905516027298167483341"),
        ((&pi - &real("3")).reciprocal()?, "7062513305931045769793005152570"),
        (&-&e + &pi, "423310825130748003102355911926"),
    ] {
        let beatty = RealBeatty::new(slope)?;
        assert_eq!(beatty.term(&ten_to(30))?.to_string(), term);
        let terms: Result<Vec<u64>, _> = beatty.terms_from(&1_u64).take(500).collect();
        assert_eq!(beatty.sum(&500_u32)?, terms?.into_iter().sum::<u64>().into());
    }
    Ok(())
}

#[test]
fn fractions_and_quadratic_irrationals_stay_exact() {
    for (text, value) in [
        ("1_995 + 1.5e3 + .5 + 25E-2", "13983/4"),
        ("-2^2 + 2^3^2 - 2**-1", "1015/2"),
        ("8/4/2 - 1 - 1 + 0^0 + 0^pi", "0"),
        (" 2 × −3 ", "-6"),
        ("PHI^100 - phi^99 - φ^98", "0"),
        ("1/phi + 1/phi^2", "1"),
        ("sqrt(8)/sqrt(2) + sqrt(9/4) + sqrt(0)", "7/2"),
        ("sqrt(2)*sqrt(3)", "√6"),
        ("1/(sqrt(18) - 4)", "2 + 3/sqrt(2)"),
        ("sqrt(3 + 2*sqrt(2))", "1 + sqrt(2)"),
        ("root(2 + sqrt(5), 3) + root(2 - sqrt(5), 3)", "1"),
        ("root((7/3 - sqrt(11))^40, 40)", "sqrt(11) - 7/3"),
        ("root(4, 4) + root(27/8, 6)*sqrt(3)", "5/sqrt(2)"),
        ("root(-27, 3) + 8^(2/3) + 32^0.2 + sqrt(8)^(2/3)", "5"),
        ("log(27, 9) + log(1/8, 2) + log(4/9, 27/8) + log(2 + sqrt(5), phi)", "5/6"),
        ("ln(1) + exp(0) + ln(e) + exp(1)", "2 + e"),
        ("(pi + pi)/pi + (1/e - 1/e)", "2"),
        ("sqrt(2*pi)", "sqrt(pi*2)"),
    ] {
        assert!(is_known_zero(&(real(text) - real(value))), "{text}");
    }
    assert_eq!(real("phi - phi^2").floor(), Ok((-1).into()));
    assert_eq!(
        real("(1 + sqrt(2))^2001").floor(),
        real("(1 + sqrt(2))^2001 + (1 - sqrt(2))^2001").floor()
    );
}

#[test]
fn a_number_next_to_an_exact_one_is_not_taken_for_it() {
    for (text, floor) in [
        ("sqrt(3 + 2*sqrt(2) - 1e-200) - sqrt(2)", 0),
        ("root(2 + sqrt(5) - 1e-200, 3) - phi", -1),
        ("log(1/8 - 1e-200, 2)", -4),
        ("root(4*10^200 - 1, 4) - sqrt(2)*10^50", -1),
        ("ln(3) - ln(3 + 1e-200)", -1),
        ("exp(-1000)", 0),
    ] {
        assert_eq!(real(text).floor(), Ok(floor.into()), "{text}");
    }
    // This is (x² - 2)·10^200 + x³, whose root lies just below √2.
    let scale = BigInt::from(ten_to(200));
    let root = Real::polynomial_root([-2 * &scale, 0.into(), scale, 1.into()], 1, 2).unwrap();
    assert_eq!((root - real("sqrt(2)")).floor(), Ok((-1).into()));
}

#[test]
fn ties_of_roots_that_are_quadratic_are_decided() -> Result<(), Error> {
    for slope in [
        Real::root(4, 4)?,
        Real::root(BigInt::ONE << 500, 1000)?,
        Real::polynomial_root([0, -2, 0, 1], 1, 2)?,
        Real::polynomial_root([-6, 0, 3, -2, 0, 1], 0, 2)?,
    ] {
        let beatty = RealBeatty::new(slope)?.with_offset(-Real::root(2, 2)?)?;
        assert!(beatty.terms_from(&1_u8).take(4).eq([0, 1, 2, 4].map(Ok)));
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(64))]

    /// The other factor has positive coefficients, and so no positive root.
    #[test]
    fn a_quadratic_factor_of_a_polynomial_is_found(
        a in 1..1_000_000_i64, b in -1_000_000..1_000_000_i64, c in 1..1_000_000_i64,
        other in prop::collection::vec(1..1_000_000_000_i64, 1..8), sign in prop::sample::select(vec![-1, 1]),
    ) {
        let mut polynomial = vec![0; other.len() + 2];
        for (place, term) in other.iter().enumerate() {
            polynomial[place..].iter_mut().zip([-c, b, a]).for_each(|(sum, own)| *sum += sign * own * term);
        }
        let root = real(&format!("(sqrt({}) - {b})/{}", b * b + 4 * a * c, 2 * a));
        prop_assert!(is_known_zero(&(Real::polynomial_root(polynomial.clone(), 0, 3_000_000)? - &root)));
        polynomial.iter_mut().step_by(2).for_each(|term| *term *= -1);
        prop_assert!(is_known_zero(&(Real::polynomial_root(polynomial, -3_000_000, 0)? + root)));
    }

    #[test]
    fn a_root_undoes_a_power_of_a_quadratic_irrational(a in -99..99, b in 1..99, c in 1..99, degree in 1..12) {
        let x = QuadraticIrrational::new(a, b, 7, c)?;
        let sign = if x.floor() < BigInt::ZERO && degree % 2 == 0 { "+" } else { "-" };
        let text = format!("root(({x})^{degree}, {degree}) {sign} ({x})");
        prop_assert!(is_known_zero(&real(&text)), "{}", text);
    }

    #[test]
    fn functions_obey_their_identities(above in 1..100_000, below in 1..1000, places in 0..300_u32) {
        let x = Real::pi().times(above, below)?;
        let y = Real::rational(above, below)?;
        for gap in [
            x.ln()?.exp()? - &x,
            (-&y).exp()? * y.exp()? - real("1"),
            (&x * &y).ln()? - x.ln()? - y.ln()?,
            x.sqrt()? * x.sqrt()? - &x,
        ] {
            prop_assert_eq!(gap.times(ten_to(places), 1)?.plus(1, 2)?.floor()?, BigInt::ZERO);
        }
    }
}

#[test]
fn a_doubt_ends_at_the_budget() -> Result<(), Error> {
    for text in ["exp(ln(4)) - 4", "sqrt(pi)^2 - pi", "ln(6) - ln(2) - ln(3)"] {
        let error = shifted(real(text))?.term(&5_u8).unwrap_err();
        assert!(
            error.limit() == Some(Limit::Steps) && error.to_string().contains("index 5"),
            "{error}"
        );
    }
    // A closure costs many steps and little time.
    let zero = Real::from_fn(|_| BigInt::ZERO);
    for error in [zero.floor().err(), zero.sqrt().err(), zero.ln().err()] {
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::BudgetExceeded));
    }
    Ok(())
}

#[test]
fn long_chains_and_shared_parts_are_evaluated_once_and_without_recursion() -> Result<(), Error> {
    let (e, pi) = (Real::e(), Real::pi());
    let chain = (0..25_000).fold(&e * &pi, |sum, _| sum + &e - &pi);
    assert_eq!(format!("{chain:?}"), "Real(..)");
    assert_eq!(chain.floor()?, (-10_575).into());

    let roots = (1..=2000).try_fold(real("0"), |sum, k| Real::root(k, 2).map(|root| sum + root))?;
    assert_eq!(digits(&roots, 20).to_string(), "5965063312523940016000838");
    let nested = (0..2000).try_fold(pi.clone(), |x, _| x.plus(1, 1)?.sqrt())?;
    assert_eq!(digits(&nested, 30), digits(&real("phi"), 30));

    // Written out, this has 2^300 parts, and each round doubles the error.
    let logistic = (0..300).fold(pi.reciprocal()?, |x, _| real("4") * &x * (real("1") - &x));
    assert_eq!(digits(&logistic, 20), 19_361_015_521_448_164_u64.into());
    let series = (1..3000).fold(real("0"), |sum, k| sum + Real::rational(1, k * (k + 1)).unwrap());
    assert_eq!(format!("{series:?}"), "Real(2999/3000)");
    let doubled = (0..300).fold(real("1/(3*phi)"), |x, _| &x + &x);
    assert!(is_known_zero(&(doubled - real("2^300/(3*phi)"))));
    Ok(())
}

#[test]
fn huge_values_and_digits_of_long_expressions_end_at_the_budget() -> Result<(), Error> {
    for start in [Real::pi(), Real::rational(BigInt::ONE << (1 << 24), 1)?] {
        let huge = (0..100).fold(start, |x, _| &x * &x);
        assert_eq!(format!("{huge:?}"), "Real(..)");
        assert_eq!(shifted(huge).unwrap_err().kind(), ErrorKind::BudgetExceeded);
    }
    let logarithms = (2..200).fold(real("0"), |sum, k| sum + real(&format!("ln({k})")));
    let beatty = RealBeatty::new(logarithms)?;
    assert_eq!(beatty.term(&1000_u32)?, 857_933);
    let index = impartial::BigUint::ONE << 1_000_000;
    assert_eq!(beatty.term(&index).unwrap_err().limit(), Some(Limit::Steps));
    let cramped = beatty.with_budget(Budget::unlimited().with_memory(20 << 20));
    assert_eq!(cramped.term(&index).unwrap_err().limit(), Some(Limit::Memory));
    Ok(())
}

#[test]
fn a_huge_factor_of_a_constant_is_charged() -> Result<(), Error> {
    let huge = Real::log(3, 2)?.times(BigInt::ONE << (1 << 25), 1)?;
    for error in [huge.sqrt().err(), RealBeatty::new(huge.clone()).err(), shifted(huge).err()] {
        assert_eq!(error.and_then(|error| error.limit()), Some(Limit::Steps));
    }
    Ok(())
}

#[test]
fn counts_and_complements_are_charged_for_the_digits_that_a_huge_number_asks_of_the_other()
-> Result<(), Error> {
    let sequence = |slope, offset| {
        let beatty = RealBeatty::new(real(slope))?.with_offset(real(offset))?;
        Ok::<_, Error>(beatty.with_budget(Budget::default().with_steps(100_000)))
    };
    let (lifted, flat) = (sequence("ln(3)*pi", "2^100000")?, sequence("2^-100000", "ln(3)*pi")?);
    for error in
        [lifted.count_up_to(&5_u8).err(), lifted.complement().err(), flat.count_up_to(&1_u8).err()]
    {
        assert_eq!(error.and_then(|error| error.limit()), Some(Limit::Steps));
    }
    assert_eq!(sequence("ln(3)*pi", "2^1000")?.count_up_to(&5_u8)?, 0);
    Ok(())
}

#[test]
fn a_quadratic_irrational_next_to_an_integer_needs_no_budget() -> Result<(), Error> {
    // The powers of 1 - √2 fall to 0, and alternate in sign.
    for (offset, term) in [("(1 - sqrt(2))^100000", 5), ("1/(-1 - sqrt(2))^100001", 4)] {
        assert_eq!(shifted(real(offset))?.term(&5_u8)?, term);
    }
    Ok(())
}

#[test]
fn deep_nesting_and_towers_are_refused() {
    assert_eq!(real(&format!("{}7{}", "(".repeat(200), ")".repeat(200))).floor(), Ok(7.into()));
    let nested = ["(", "-", "√", "sqrt(", "2^", "log(2,"].map(|start| start.repeat(100_000));
    let towers = [
        "9^9^9",
        "2^2^2^2^2^2",
        "e^e^e^e",
        "pi^pi^pi^pi",
        "pi^10^9",
        "((pi^1000)^1000)^1000",
        "((1/pi)^1000)^-1000",
        "phi^-10^9",
        "1e1000000000",
        "root(2, 10^10)",
    ];
    for text in nested.iter().map(String::as_str).chain(towers) {
        let error = text.parse::<Real>().unwrap_err();
        assert_eq!(
            (error.kind(), error.limit()),
            (ErrorKind::InvalidInput, Some(Limit::Fixed)),
            "{error}"
        );
    }
}

#[test]
fn faults_in_a_text_are_named() {
    for (text, phrase) in [
        ("", "a number is missing at the end"),
        ("1 + * 2", "a number is missing before \"* 2\""),
        ("2pi", "an operator is missing before \"pi\""),
        ("1 000", "an operator is missing"),
        ("1.2.3", "an operator is missing"),
        ("(1 + 2", "closing bracket"),
        ("sqrt 2", "opening bracket"),
        ("1,618", "\"1.618\" if it is a decimal comma, or \"1618\""),
        ("sqrt(2,5)", "\"sqrt(2.5)\""),
        ("1,000,000", "1_000_000"),
        ("tau", "\"tau\" is unknown"),
        ("log(3)", "needs a base"),
        ("log(3, 1)", "the base 1"),
        ("ln(0)", "positive"),
        ("ln(3 - pi)", "positive"),
        ("sqrt(e - pi)", "negative"),
        ("root(2)", "degree"),
        ("root(2, 1/2)", "degree"),
        ("root(2, 0)", "degree 0"),
        ("(-8)^(1/3)", "whole powers"),
        ("1/(phi^2 - phi - 1)", "divided"),
        ("0^-1", "divided"),
        ("0^-pi", "negative power"),
    ] {
        let error = text.parse::<Real>().unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidInput && error.to_string().contains(phrase),
            "{error}"
        );
    }
}
