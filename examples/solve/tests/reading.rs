//! Numbers and positions as spreadsheets, Windows and people write them.

use impartial::{BigUint, decimal};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{assert_cases, positions, solve, solve_on};
use crate::support::Failure;
use crate::support::input::Reader;

fn natural(text: &str) -> Result<BigUint, Failure> {
    Reader::default().natural(text)
}

#[test]
fn numbers_as_people_write_them_are_read() {
    let expected = BigUint::from(1_995_000_u32);
    for text in [
        " +001995000 ",
        "1_995_000",
        "1,995,000",
        "1 995 000;",
        "1.995000E+06",
        "1.995.000",
        "1'995'000",
        "1995e3",
        "1.995e6",
        "1995000.00",
        "19950000e-1",
        "1\u{202f}995\u{202f}000",
        "\u{feff}1995000\r\n",
        "2*10^6 - 5,000",
        "(2^11-53)*10**3",
    ] {
        assert_eq!(natural(text).unwrap(), expected, "{text:?}");
    }
    assert_eq!(natural("2^3^2").unwrap(), 512_u32.into());
    assert_eq!(natural("1^10^30 + 0^0").unwrap(), 2_u32.into());
}

#[test]
fn bad_numbers_are_refused_with_the_cause() {
    let nested = "(".repeat(100_000);
    for (text, cause) in [
        ("-5", "negative"),
        ("3-2^2", "negative"),
        ("-2^2", "negative"),
        ("1.5", "fraction"),
        ("1/2", "fraction"),
        ("2^-1", "fraction"),
        ("1e-3", "fraction"),
        ("1.995", "ambiguous"),
        ("19,95", "holds 2 numbers"),
        ("0,995", "holds 2 numbers"),
        ("1 500", "holds 2 numbers"),
        ("", "missing"),
        ("0x10", "'x'"),
        ("10^1000000000000", "too large"),
        ("9^9^9", "too large"),
        ("7^100000000", "too large"),
        (&nested, "32 operators"),
        ("@no such file", "cannot read"),
    ] {
        let message = natural(text).unwrap_err().to_string();
        assert!(message.contains(cause) && message.len() < 250, "{message}");
    }
}

#[test]
fn commas_have_one_reading_or_none() {
    assert_cases(&[
        ("nim 3,100", "", Err("Write \"3100\" for 1 number(s), or else \"3; 100\"")),
        ("nim 100,100", "", Err("ambiguous")),
        ("octal kayles 100,200,300", "", Err("ambiguous")),
        ("welter 3,100 5", "", Err("ambiguous")),
        ("coins twins 3,100", "", Err("ambiguous")),
        ("nim (1,995, 2,110)", "", Err("ambiguous")),
        ("nim 3,5", "", Ok("(3, 5)")),
        ("nim 3,100,5", "", Ok("(3, 100, 5)")),
        ("nim 3;100", "", Ok("(3, 100)")),
        ("nim 3, 100", "", Ok("(3, 100)")),
        ("nim 3 , 4", "", Ok("(3, 4)")),
        ("nim 1,024", "", Ok("(1024)")),
        ("nim 1,000 1000", "", Ok("(1000, 1000)")),
        ("nim (100,200)", "", Ok("(100, 200)")),
        ("nim (1,000)", "", Ok("(1000)")),
        ("nim (100,200) (300,400)", "", Ok("(100, 200, 300, 400)")),
        ("nim (100,200);3", "", Err("a list inside a list")),
        ("nim 3,05", "", Err("leading zero")),
        ("nim 1,000,5", "", Err("leading zero")),
        ("nim 3,,5", "", Err("cell 2 is empty")),
        ("nim 1,5; 2", "", Err("ambiguous")),
        ("wythoff 100,200", "", Ok("(100, 200)")),
        ("wythoff 1,995 2,010", "", Ok("(1995, 2010)")),
        ("wythoff (1995, 2010)", "", Ok("(1995, 2010)")),
        ("wythoff (1,995, 2,010)", "", Ok("(1995, 2010)")),
        ("wythoff 1,024", "", Err("2 number(s), not 1")),
        ("bachet -k 3 1,995", "", Ok("1995")),
        ("subtraction 1,500 500", "", Err("ambiguous")),
        ("all-but 1,500 500", "", Err("ambiguous")),
    ]);
    super::assert_says("subtraction 1,024 5", &["tokens in {1024}."]);
    super::assert_says("subtraction {1,500} 5", &["tokens in {1, 500}."]);
}

#[test]
fn a_space_separates_and_is_refused_where_it_may_not() {
    for (argument, wanted) in [
        ("100 100", "(100, 100)"),
        ("100\t200", "(100, 200)"),
        ("100\n200", "(100, 200)"),
        ("[3 4 5]", "(3, 4, 5)"),
        ("(1 + 2)*3", "(9)"),
        ("1\u{a0}500", "(1500)"),
    ] {
        assert_eq!(positions(solve(&["nim", argument], b"")).as_deref(), Ok(wanted));
    }
    assert_cases(&[
        ("nim 100 200; 300", "", Err("without the space")),
        ("nim 1 000", "", Err("leading zero")),
        ("wythoff 1 024", "", Err("leading zero")),
        ("nim -", "1 000\n", Err("line 1: cannot read \"000\": its leading zero")),
        ("nim 10^3 +7", "", Err("\"10^3 +7\" is ambiguous")),
        ("nim -", "10^3 + 7", Err("ambiguous")),
        ("bachet -k 3 -", "10^3 + 7", Ok("1007")),
        ("bachet -k 3 -", "100 200", Err("1 number(s), not 2")),
        ("wythoff 01995 2010", "", Ok("(1995, 2010)")),
        ("coins twins 0110", "", Err("write a row of coins as THHT")),
        ("coins twins -", "0110", Err("write a row of coins as THHT")),
    ]);
}

#[test]
fn empty_input_is_an_error() {
    for game in
        ["nim", "wythoff", "octal kayles", "welter", "coins twins", "tartan 2 2", "hackenbush"]
    {
        for input in ["", " ", " -", " @FILE"] {
            for text in ["", "\n,,\n", "# A remark.\n", "first,second\n"] {
                let (output, errors) = solve_on(&format!("{game}{input}"), text.as_bytes());
                assert!(output.is_empty() && errors.contains("error"), "{game}{input} {text:?}");
            }
        }
    }
    assert_cases(&[("nim {}", "", Ok("()")), ("hackenbush --each-line", "", Err("empty"))]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500, rng_seed: RngSeed::Fixed(1907), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_text_is_read_or_refused_briefly(text in r"[0-9()^*+e,._ ;/\t-]{0,7}|[^@]{0,20}") {
        if let Err(message) = natural(&text) {
            prop_assert!((1..700).contains(&message.to_string().len()));
        }
    }

    #[test]
    fn any_file_is_answered_or_refused(text in r#"([0-2aé(),;|"\\# \t\n\n>→{}-]|from|to|\n){0,16}"#) {
        for game in ["nim", "staircase-nim", "coins twins", "tartan 2 2", "graph", "hackenbush"] {
            let words = Vec::from_iter(game.split(' ').chain(["-", "--steps", "1000"]));
            let (output, errors) = solve(&words, text.as_bytes());
            prop_assert!(!output.is_empty() || errors.starts_with("error: "), "{}", game);
        }
    }

    #[test]
    fn expressions_have_their_value(a: u128, b: u64, c in 0..50_u32, d in 0..40_u32) {
        let value = BigUint::from(a) + BigUint::from(b) * BigUint::from(c).pow(d);
        prop_assert_eq!(natural(&format!("{a} + {b}*({c})^{d}")).unwrap(), value.clone());
        prop_assert_eq!(natural(&decimal::format(&value)).unwrap(), value);
    }
}
