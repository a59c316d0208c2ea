//! Fields with the attribute `serde_position`.

use std::collections::BTreeSet;
use std::fmt::Debug;

use impartial::prelude::*;
use impartial::{BigUint, Natural, Nimber, Solver, Wythoff, serde_position};
use serde::{Deserialize, Serialize};

/// Checks the JSON of a position, and that the position comes back from both formats.
macro_rules! assert_form {
    ($type:ty, $position:expr, $json:expr) => {{
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        struct Field(#[serde(with = "impartial::serde_position")] $type);

        let field = Field($position);
        assert_eq!(serde_json::to_string(&field).unwrap(), $json);
        assert_eq!(serde_json::from_str::<Field>(&$json).unwrap(), field);
        let bytes = postcard::to_allocvec(&field).unwrap();
        assert_eq!(postcard::from_bytes::<Field>(&bytes).unwrap(), field);
        assert!((0..bytes.len()).all(|end| postcard::from_bytes::<Field>(&bytes[..end]).is_err()));
    }};
}

macro_rules! read {
    ($type:ty, $json:expr) => {
        serde_position::deserialize::<$type, _>(&mut serde_json::Deserializer::from_str($json))
    };
}

#[track_caller]
fn assert_refused(result: serde_json::Result<impl Debug>, phrase: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(phrase), "{message}");
}

/// A program that is generic over its heaps can use the attribute.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
struct History<N: Natural>(#[serde(with = "impartial::serde_position")] Vec<(N, N)>);

#[test]
fn a_heap_is_a_string_from_where_javascript_would_round_it() {
    let edge = 1_u64 << 53;
    let json = r#"[0,9007199254740991,"9007199254740992","18446744073709551615"]"#;
    let heaps = [0, edge - 1, edge, u64::MAX];
    assert_form!([u64; 4], heaps, json);
    assert_form!([u128; 4], heaps.map(u128::from), json);
    assert_form!([BigUint; 4], heaps.map(BigUint::from), json);
    #[cfg(feature = "num-bigint-04")]
    assert_form!([num_bigint_04::BigUint; 4], heaps.map(Into::into), json);
    assert_form!(BigUint, BigUint::from(10_u8).pow(5000), format!("\"1{}\"", "0".repeat(5000)));
    assert_eq!(read!((u64, u8), r#"[9007199254740993,"7"]"#).unwrap(), (edge + 1, 7));
}

#[test]
fn containers_nest_in_any_way() {
    assert_form!((u8,), (255,), "[255]");
    assert_form!(Vec<usize>, vec![], "[]");
    assert_form!([u8; 0], [], "[]");
    assert_form!([u16; 40], [7; 40], format!("[{}7]", "7,".repeat(39)));
    assert_form!(BTreeSet<(u32, u32)>, [(2, 0), (1, 5)].into(), "[[1,5],[2,0]]");
    assert_form!(Vec<Option<(u8, u8)>>, vec![None, Some((1, 2))], "[null,[1,2]]");
    assert_form!(
        ((u8, BigUint), Vec<[BTreeSet<u128>; 2]>, u16),
        ((1, 2_u8.into()), vec![[[3, 1 << 64].into(), [].into()]], 4),
        r#"[[1,2],[[[3,"18446744073709551616"],[]]],4]"#
    );
    assert_form!(
        (u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8),
        (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
        "[1,2,3,4,5,6,7,8,9,10,11,12]"
    );
    assert_eq!(read!(BTreeSet<u8>, "[5,1,3]").unwrap(), [1, 3, 5].into());
}

#[test]
fn the_compact_form_is_the_same_for_every_type() {
    let bytes = postcard::to_allocvec(&History(vec![(0_u16, 128), (1, 300)])).unwrap();
    assert_eq!(bytes, [2, 1, 0, 2, 128, 0, 1, 1, 2, 44, 1]);
    let wide: History<BigUint> = postcard::from_bytes(&bytes).unwrap();
    assert_eq!(wide.0[1], (1_u8.into(), 300_u16.into()));
    assert!(postcard::from_bytes::<History<u8>>(&bytes).is_err());
    // A negative heap, a heap of no bytes, and a list that claims 2^32 - 1 members.
    for bytes in [&[1, 1, 0, 1, 128][..], &[1, 0, 1, 0], &[0xff, 0xff, 0xff, 0xff, 0x0f, 1, 0]] {
        assert!(postcard::from_bytes::<History<u64>>(bytes).is_err());
    }
}

#[test]
fn a_position_is_read_exactly_or_not_at_all() {
    for heap in ["1.0", "1e3", "18446744073709551616", "[7,1]", "null", "true", "{}"] {
        assert_refused(read!(Vec<BigUint>, &format!("[{heap}]")), "expected a whole number");
    }
    for heap in [r#""""#, r#""1,000""#, r#""1e3""#, r#""0x10""#, r#""1.0""#] {
        assert_refused(read!(BigUint, heap), "digit");
    }
    assert_refused(read!((u8, u8), "[1,-2]"), "negative");
    assert_refused(read!((u8, u8), "[1,256]"), "does not fit in u8");
    assert_refused(read!(u64, r#""18446744073709551616""#), "does not fit in u64");
    assert_refused(read!((u8, u8), "[1]"), "invalid length 1");
    assert_refused(read!((u8, u8), "[1,2,3]"), "trailing");
    assert_refused(read!([u8; 2], "[1]"), "invalid length 1, expected an array of length 2");
    assert_refused(read!([u8; 2], "[1,2,3]"), "invalid length 3, expected an array of length 2");
    assert_refused(read!(Vec<u8>, "5"), "expected a sequence");
    assert_refused(read!(BTreeSet<u8>, r#"[5,1,"5"]"#), "twice");
}

#[test]
fn the_values_of_a_solver_can_be_stored() {
    let solver = Solver::new(Wythoff::<u8>::new());
    solver.grundy(&(1, 0)).unwrap();
    let mut values = solver.known_values();
    values.sort();
    assert_form!(Vec<((u8, u8), Nimber)>, values, "[[[0,0],0],[[1,0],1]]");
}
