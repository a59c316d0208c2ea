//! What reading accepts, and what it refuses.

use std::fmt::Debug;
use std::marker::PhantomData;

use impartial::prelude::*;
use impartial::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[track_caller]
fn assert_refused<T: DeserializeOwned + Debug>(json: &str, phrase: &str) {
    let message = serde_json::from_str::<T>(json).unwrap_err().to_string();
    assert!(message.contains(phrase), "{message}");
}

/// Writes a value and reads it as the type `T`, in both formats.
fn copies<T: DeserializeOwned>(value: &impl Serialize) -> [Option<T>; 2] {
    let (json, bytes) =
        (serde_json::to_string(value).unwrap(), postcard::to_allocvec(value).unwrap());
    [serde_json::from_str(&json).ok(), postcard::from_bytes(&bytes).ok()]
}

#[test]
fn invalid_rules_are_refused_by_the_constructors() {
    assert_refused::<Bachet<u8>>(r#"{"max_take":0}"#, &Bachet::new(0_u8).unwrap_err().to_string());
    assert_refused::<Race<u8>>(r#"{"target":9,"max_step":0}"#, "at least 1");
    assert_refused::<Race<u8>>(r#"{"target":9}"#, "missing field `max_step`");
    assert_refused::<Nim<u8>>(r#"{"max_take":0}"#, "at least 1");
    assert_refused::<Nim<u8>>(r#"{"max_take":2,"max_take":3}"#, "duplicate field");
    assert_refused::<GeneralizedWythoff<u8>>(r#"{"tolerance":0}"#, "at least 1");
    assert_refused::<MooresNim<u8>>(r#"{"max_heaps":0}"#, "at least 1");
    assert_refused::<Subtraction<u8>>(r#"{"takes":[]}"#, "it is empty");
    assert_refused::<Subtraction<u8>>(r#"{"takes":[0,1]}"#, "it holds 0");
    assert_refused::<Octal<u8>>(r#""0.8""#, "not an octal code");
    assert_refused::<Octal<u8>>("0.77", "expected a string");
    assert_refused::<ListSum<Bachet<u8>>>(r#"{"game":{"max_take":0}}"#, "at least 1");
    let rays = |ray| format!(r#"{{"rays":[{ray}],"terminal":[],"forbidden":[]}}"#);
    assert_refused::<VectorGame<u8, 2>>(&rays(r#"{"first":[0,0],"step":[1,1]}"#), "one token");
    assert_refused::<VectorGame<u8, 2>>(&rays(r#"{"first":[1,0],"step":[1]}"#), "has 2 heaps");
    assert!(copies::<VectorGame<u8, 3>>(&VectorGame::<u8, 2>::nim()).iter().all(Option::is_none));
    assert!(postcard::from_bytes::<Bachet<u8>>(&[1, 0]).is_err());
}

#[test]
fn invalid_values_are_refused() {
    assert_refused::<Zeckendorf>(r#""110""#, "side by side");
    assert_refused::<Zeckendorf>("101", "expected a string");
    assert_refused::<Outcome>(r#""Draw""#, "unknown variant");
    assert_refused::<QuadraticIrrational>(r#"{"a":0,"b":1,"d":4,"c":1}"#, "rational");
    assert_refused::<QuadraticIrrational>(r#"{"a":"-+1","b":1,"d":2,"c":1}"#, "digits");
    let beatty = |b, below| {
        let slope = format!(r#"{{"a":0,"b":{b},"d":2,"c":1}}"#);
        format!(r#"{{"slope":{slope},"offset_numerator":0,"offset_denominator":{below}}}"#)
    };
    assert_refused::<Beatty>(&beatty(-1, 1), "must be positive");
    assert_refused::<Beatty>(&beatty(1, 0), "denominator is 0");
    assert_refused::<WythoffNumber<u8>>(r#"{"value":4,"index":9}"#, "unknown field");
    for text in ["", "4", "4^", "4^1", "4^14", "^20", "4^1é6", "0^1020", "8^8,,10", "4294967296^20"]
    {
        assert_refused::<Genus>(&format!("{text:?}"), "as a genus");
    }
}

#[test]
fn a_number_is_read_exactly_or_not_at_all() {
    for text in ["1.0", "1e3", "18446744073709551617", "[5]", "null", "true"] {
        assert_refused::<Nimber>(text, "expected a whole number");
    }
    assert_refused::<Nimber>("-1", "negative");
    assert_refused::<Nimber>(r#""-1""#, "negative");
    assert_refused::<Nimber>(r#""1,000""#, "digits");
    assert_refused::<Move<u8>>(r#"{"Take":256}"#, "does not fit in u8");
    for text in ["18446744073709551615", r#""18446744073709551615""#] {
        assert_eq!(serde_json::from_str::<Nimber>(text).unwrap(), u64::MAX.into());
    }
    // No bytes, a negative number, and a length that the input does not have.
    for bytes in [&[0][..], &[1, 0x80], &[0xff, 0xff, 0xff, 0xff, 0x0f, 1]] {
        assert!(postcard::from_bytes::<Nimber>(bytes).is_err());
    }
}

#[test]
fn numbers_of_every_length_come_back() {
    for bits in (0..200).chain([100_000]) {
        for number in [BigUint::ONE << bits, (BigUint::ONE << bits) - 1_u8] {
            let nimber = Nimber::from(&number);
            assert_eq!(copies(&nimber), [Some(nimber.clone()), Some(nimber)]);
            let surd = QuadraticIrrational::new(-BigInt::from(number), 1, 2, 1).unwrap();
            assert_eq!(copies(&surd), [Some(surd.clone()), Some(surd)]);
        }
    }
}

#[test]
fn the_type_of_the_heaps_is_not_part_of_the_form() {
    let named = Move::Take(BigUint::from(300_u32));
    assert_eq!(copies(&Move::Take(300_u16)), [Some(named.clone()), Some(named.clone())]);
    assert_eq!(copies::<Move<u8>>(&named), [None, None]);
    #[cfg(feature = "num-bigint-04")]
    {
        let old = num_bigint_04::BigUint::from(300_u32);
        assert_eq!(copies(&Move::Take(old.clone())), [Some(named.clone()), Some(named)]);
        assert_eq!(copies(&old), [300_u32; 2].map(|number| Some(BigUint::from(number))));
    }
}

#[test]
fn every_genus_that_a_search_finds_comes_back() -> Result<(), Error> {
    for code in ["0.77", "0.07", "0.6", "0.123", "4.7", "0.3333333333333"] {
        let solver = Solver::new(Octal::<u8>::new(code)?);
        for heap in 0..16 {
            let genus = solver.genus(&vec![heap])?;
            assert_eq!(copies(&genus), [Some(genus.clone()), Some(genus)]);
        }
    }
    assert_eq!("0^12020".parse::<Genus>()?, Solver::new(Nim::<u8>::new()).genus(&vec![])?);
    Ok(())
}

#[test]
fn budgets_and_values_stay_behind_unless_the_values_are_stored_on_purpose() -> Result<(), Error> {
    let solver = Solver::new(Wythoff::<u8>::new()).with_budget(Budget::unlimited());
    solver.grundy(&(10, 10))?;
    let stored =
        copies::<(Solver<Wythoff<u8>>, Vec<(_, Nimber)>)>(&(&solver, solver.known_values()));
    for (copy, values) in stored.map(Option::unwrap) {
        assert_eq!(
            (copy.budget().steps(), copy.remembered_positions()),
            (Budget::default().steps(), 0)
        );
        copy.assume_values(values)?;
        assert_eq!(
            copy.with_budget(Budget::default().with_steps(5)).grundy(&(10, 10))?,
            14_u8.into()
        );
    }
    Ok(())
}

/// The inherent constant hides the trait's constant exactly if `T` can be read.
struct Probe<T>(PhantomData<T>);

trait Unreadable {
    const IS_READABLE: bool = false;
}

impl<T> Unreadable for Probe<T> {}

impl<T: DeserializeOwned> Probe<T> {
    const IS_READABLE: bool = true;
}

#[test]
fn nothing_that_is_proven_can_be_read() {
    let proven = [
        Probe::<Period>::IS_READABLE,
        Probe::<MisereQuotient<u32>>::IS_READABLE,
        Probe::<ProvenGame<u32>>::IS_READABLE,
        Probe::<ProvenMisereGame<u32>>::IS_READABLE,
        Probe::<WythoffGrid>::IS_READABLE,
        Probe::<VectorGrid<2>>::IS_READABLE,
        Probe::<Counterexample<u32>>::IS_READABLE,
    ];
    assert_eq!((Probe::<Outcome>::IS_READABLE, proven), (true, [false; 7]));
}
