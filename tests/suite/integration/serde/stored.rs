//! Samples of serde format 1. Every release must read them, and write them byte for byte.

use std::collections::BTreeMap;
use std::fmt::Debug;

use impartial::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Each line has a name, the JSON, and postcard's bytes in hexadecimal. Lines may be added, never changed.
const STORED: &str = concat!(
    include_str!("../../../stored/serde-1/samples.tsv"),
    include_str!("../../../stored/serde-1/moves.tsv")
);

/// The samples that have not been checked yet.
struct Samples(BTreeMap<&'static str, (&'static str, &'static str)>);

impl Samples {
    fn new() -> Self {
        let split = |line: &'static str| match line.split('\t').collect::<Vec<_>>()[..] {
            [name, json, bytes] => (name, (json, bytes)),
            _ => panic!("{line} does not have three fields"),
        };
        Self(STORED.lines().map(split).collect())
    }

    fn check<T: Serialize + DeserializeOwned + Debug>(&mut self, name: &str, value: T) {
        let written = forms(&value);
        let Some((json, hexadecimal)) = self.0.remove(name) else {
            panic!("add the line: {name}\t{}\t{}", written.0, written.1);
        };
        assert_eq!((&*written.0, &*written.1), (json, hexadecimal), "{name}");
        let byte = |pair| u8::from_str_radix(pair, 16).unwrap();
        let bytes = Vec::from_iter(hexadecimal.split(' ').filter(|pair| *pair != "-").map(byte));
        let copies: [T; 3] = [
            serde_json::from_str(json).unwrap(),
            serde_json::from_reader(json.as_bytes()).unwrap(),
            postcard::from_bytes(&bytes).unwrap(),
        ];
        for copy in copies {
            assert_eq!(
                (format!("{copy:?}"), forms(&copy)),
                (format!("{value:?}"), written.clone())
            );
        }
        for length in 0..bytes.len() {
            assert!(postcard::from_bytes::<T>(&bytes[..length]).is_err(), "{name} cut to {length}");
        }
        if json.starts_with('{') {
            assert_unknown_fields_are_refused::<T>(json);
        }
    }
}

fn forms(value: &impl Serialize) -> (String, String) {
    let bytes = postcard::to_allocvec(value).unwrap();
    let pairs = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
    (
        serde_json::to_string(value).unwrap(),
        if pairs.is_empty() { "-".into() } else { pairs.join(" ") },
    )
}

fn assert_unknown_fields_are_refused<T: DeserializeOwned + Debug>(json: &str) {
    for (place, _) in json.match_indices('{') {
        let (before, after) = json.split_at(place + 1);
        let comma = if after.starts_with('}') { "" } else { "," };
        let error = serde_json::from_str::<T>(&format!(r#"{before}"budget":1{comma}{after}"#));
        assert!(error.unwrap_err().to_string().contains("unknown"), "{json} at {place}");
    }
}

#[test]
fn every_stored_sample_is_read_and_written() -> Result<(), Error> {
    let mut samples = Samples::new();
    check_values(&mut samples)?;
    check_sequences(&mut samples)?;
    check_games(&mut samples)?;
    assert_eq!(samples.0, BTreeMap::new());
    Ok(())
}

#[test]
fn a_move_inside_too_many_sums_is_refused() {
    let read = |levels| {
        let words = "in part 1, ".repeat(levels) + "take 1";
        let json = format!(r#"{{"InPart":{{"part":0,"named":"{words}"}}}}"#);
        // In postcard a variant is its index, followed by its fields.
        let bytes = postcard::to_allocvec(&(6_u8, 0_u8, words)).unwrap();
        [
            serde_json::from_str::<Move<u8>>(&json).is_ok(),
            postcard::from_bytes::<Move<u8>>(&bytes).is_ok(),
        ]
    };
    assert_eq!([read(256), read(257), read(100_000)], [[true; 2], [false; 2], [false; 2]]);
}

fn check_values(samples: &mut Samples) -> Result<(), Error> {
    let nimbers = [0, 127, 128, (1 << 53) - 1, 1 << 53, u128::MAX].map(Nimber::from);
    samples.check("Nimber", nimbers);
    samples.check(
        "Nimber as a key",
        [BTreeMap::from([(Nimber::from(5_u8), true), (u64::MAX.into(), false)])],
    );
    samples.check("BigUint", BigUint::from((1_u64 << 32) + 7));
    samples.check("BigInt", BigInt::from(-5));
    samples.check("Outcome", [Outcome::PreviousWins, Outcome::NextWins]);
    samples.check("Strategy", [Strategy::Mex, Strategy::Pruning]);
    samples.check(
        "LoopyOutcome",
        [LoopyOutcome::PreviousWins, LoopyOutcome::NextWins, LoopyOutcome::Draw],
    );
    samples.check(
        "LoopyValue",
        [LoopyValue::Finite(3_u8.into()), LoopyValue::Infinite([0_u8, 2].map(Nimber::from).into())],
    );
    samples.check("Move::Add", Move::Add(3_u8));
    samples.check("Move::Take", Move::Take(u64::MAX));
    samples.check("Move::TakeFrom", Move::TakeFrom { heap: 1, count: BigUint::from(753_u32) });
    samples.check("Move::TakeFromBoth", Move::TakeFromBoth(1971_u32));
    samples.check("Move::Numbered", Move::<u8>::Numbered(300));
    let split = Move::TakeAndLeave { heap: 1, count: 2, parts: vec![3, u64::MAX] };
    samples.check("Move::TakeAndLeave", split);
    let within = |part, named| Move::InPart { part, named: Box::new(named) };
    samples.check("Move::InPart", within(1, within(0, Move::Take(3_u8))));
    samples.check("Move::TakeFromEach", Move::TakeFromEach(vec![3_u8, 0, 2]));
    samples.check("Genus", Solver::new(Octal::<u8>::kayles()).genus(&vec![5])?);
    samples.check("Genus with commas", Solver::new(Nim::<u8>::new()).genus(&vec![8])?);
    Ok(())
}

fn check_sequences(samples: &mut Samples) -> Result<(), Error> {
    samples.check("Zeckendorf", [0_u8, 19].map(Zeckendorf::from));
    samples.check("QuadraticIrrational", QuadraticIrrational::new(i64::MIN, -3, 20, 7)?);
    samples.check("Beatty", Beatty::new(QuadraticIrrational::golden_ratio())?.with_offset(-1, 3)?);
    samples.check("WythoffSequence", [WythoffSequence::Lower, WythoffSequence::Upper]);
    samples.check("WythoffNumber", WythoffNumber::new(1995_u32));
    Ok(())
}

fn check_games(samples: &mut Samples) -> Result<(), Error> {
    samples.check("Wythoff", Wythoff::<u32>::new());
    samples.check("Euclid", Euclid::<u32>::new());
    samples.check("FibonacciNim", FibonacciNim::<u32>::new());
    samples.check("GrundysGame", GrundysGame::<u32>::new());
    samples.check("StaircaseNim", StaircaseNim::new());
    samples.check("Bachet", Bachet::new(BigUint::from(10_u8).pow(20))?);
    samples.check("Race", Race::<u8>::new(100, 10)?);
    samples.check("Nim", Nim::<u32>::new());
    samples.check("Nim with a limit", Nim::<u32>::new().with_max_take(3)?);
    samples.check("GeneralizedWythoff", GeneralizedWythoff::new(2_u32)?);
    samples.check("MooresNim", MooresNim::<u32>::new(2)?);
    samples.check("Octal", Octal::<u32>::new("4.0370")?);
    samples.check("Subtraction", Subtraction::<u32>::new([7, 2, 4])?);
    samples.check("TakeAndBreak", TakeAndBreak::<u32>::new("4!.[3]")?);
    samples.check("AllBut", AllBut::<u32>::new([7, 2])?);
    samples.check("TurningCoins", TurningCoins::<u32>::mock_turtles());
    samples.check("Tartan", Tartan::new(TurningCoins::<u32>::twins(), TurningCoins::ruler()));
    samples.check("Welter", Welter::<u32>::new());
    samples.check("GreenHackenbush", GreenHackenbush::new());
    assert!(serde_json::to_string(&TurningCoins::<u32>::runs(|length| length == 2)).is_err());
    let variant = VectorGame::<u32, 2>::new().with_leap([1, 2])?.with_ray([3, 0], [1, 1])?;
    samples.check("VectorGame", variant.with_terminal([2, 5]).with_forbidden([3, 4]));
    samples.check("Sum", Sum::new(Bachet::new(3_u8)?, Octal::<u32>::kayles()));
    samples.check("ListSum", ListSum::new(Wythoff::<u32>::new()));
    samples.check("Solver", Solver::new(MooresNim::<u8>::new(2)?).with_strategy(Strategy::Pruning));
    Ok(())
}
