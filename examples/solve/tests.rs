//! Runs `solve` as a user would, on arguments and standard input.

use clap::Parser;
use impartial::{BigUint, decimal};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::arguments::Arguments;
use crate::support::input::{natural, naturals};

fn solve_with_input(command: &str, input: &str) -> Result<String, String> {
    let words = ["solve"].into_iter().chain(command.split(' '));
    let arguments = Arguments::try_parse_from(words).map_err(|error| error.to_string())?;
    let mut output = Vec::new();
    crate::run(&arguments, input.as_bytes(), &mut output).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(output).unwrap())
}

#[track_caller]
fn assert_says(command: &str, phrases: &[&str]) {
    let output = solve_with_input(command, "").unwrap_or_else(|error| format!("error: {error}"));
    for phrase in phrases {
        assert!(output.contains(phrase), "`{command}` should say {phrase:?}:\n{output}");
    }
}

#[test]
fn the_classic_problems_can_be_asked() {
    let moves = ["take 1971 from both, to (24, 39)", "to (1242, 2010)", "lower number 1233"];
    assert_says("wythoff 1995 2010", &moves);
    assert_says("wythoff 2 2 --misere", &["is a P-position"]);
    assert_says("race -t 100 -k 10", &["add 1, to 1", "1, 12, 23, 34, 45, 56, 67, 78, 89, 100"]);
    assert_says("race -t 100 -k 10 23", &["is a P-position", "moves: none"]);
    assert_says("race -t 21 -k 3 --misere", &["is a P-position", "0, 4, 8, 12, 16, 20"]);
    assert_says("race -t 34 -k 5 --misere", &["add 3, to 3"]);
    assert_says("bachet 21 -k 3", &["take 1, to 20", "20, 16, 12, 8, 4, 0"]);
    assert_says("nim 1 3 5 7", &["is a P-position"]);
    assert_says("nim 2 1 1 --misere", &["to (1, 1, 1)"]);
    assert_says("nim 5 8 -k 3 --grundy", &["Grundy value: 1"]);
}

#[test]
fn wythoffs_grundy_values_can_be_asked() {
    assert_says("wythoff 10 10 --grundy", &["Grundy value: 14"]);
    assert_says(
        "wythoff 10 10^1000 --grundy",
        &["Grundy value: 100000000000000...000000000000007"],
    );
    assert_says("wythoff 1618033988750 2618033988750 --grundy", &["Grundy value: 1\n"]);
    assert_says("wythoff 10^100 10^100 --grundy", &["error", "out of reach"]);
    assert_says("wythoff 10^20 10^20 --to-grundy 3", &["Move to the value 3: to (6, 6)"]);
}

#[test]
fn the_relatives_can_be_asked() {
    assert_says("generalized-wythoff -t 2 9 16", &["to (4, 10)"]);
    assert_says("generalized-wythoff -t 2 2 5 --misere", &["is a P-position"]);
    assert_says(
        "fibonacci-nim 17 --grundy",
        &["(17, 16)", "to (16, 2)", "to (13, 8)", "Grundy value"],
    );
    assert_says("euclid 12 34 --grundy", &["to (12, 10)", "Grundy value: 2"]);
    assert_says("moores-nim -k 2 7 5 3", &["to (3, 3, 3)"]);
    assert_says("staircase-nim 1 9 3", &["to (3, 7, 3)", "to (1, 11, 1)"]);
}

#[test]
fn heap_games_can_be_asked() {
    assert_says("subtraction 2,4,7 10^1000 --grundy", &["Grundy value: 2"]);
    assert_says("subtraction {1,2,3} 21 --misere", &["is a P-position"]);
    assert_says("octal kayles 10^1000 3", &["values are (1, 3)", "there are more"]);
    assert_says("octal 0.77 4 --misere", &["is a P-position", "by search"]);
    assert_says("octal 0.78 4", &["error", "'8'"]);
    assert_says("grundys-game 5", &["to (1, 4)"]);
    assert_says("octal officers 10^100 --steps 1000", &["error", "no proven period"]);
}

#[test]
fn huge_numbers_are_shortened_unless_all_digits_are_wanted() {
    assert_says("bachet 10^1000+7 -k 9", &["100000000000000...000000000000007 [1001 digits]"]);
    assert_says("bachet 10^1000+7 -k 9 --all-digits", &[&format!("to 1{}\n", "0".repeat(1000))]);
}

#[test]
fn numbers_as_people_write_them_are_read() {
    let expected = BigUint::from(1_995_000_u32);
    for text in [
        " +001995000 ",
        "1_995_000",
        "1,995,000",
        "1 995 000",
        "1.995.000",
        "1'995'000",
        "1995e3",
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
        ("3-4", "negative"),
        ("-2^2", "negative"),
        ("1.5", "fraction"),
        ("1/2", "fraction"),
        ("2^-1", "fraction"),
        ("1e-3", "fraction"),
        ("1.995", "ambiguous"),
        ("19,95", "ambiguous"),
        ("0,995", "ambiguous"),
        ("1995 2010", "ambiguous"),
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
fn files_may_be_wrapped_and_marked() {
    let path = std::env::temp_dir().join(format!("impartial-solve-{}", std::process::id()));
    let utf16: Vec<u8> =
        "\u{feff}12345\r\n67890".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "\u{feff}12345\r\n\r\n 67890\r\n",
        "1234\\\n567890\n",
        "1 234\n567 890",
        "1,234,\n567,890",
    ];
    for bytes in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(natural(&format!("@{}", path.display())).unwrap(), 1_234_567_890_u32.into());
    }
    std::fs::remove_file(path).unwrap();
}

#[test]
fn standard_input_gives_one_position_a_line() {
    let once = solve_with_input("wythoff 1995 2010", "").unwrap();
    let lines = "\u{feff}1995 2010\r\n\r\n(1995, 2010)\n1995,2010\n\t1,995  2*10^3 + 10";
    assert_eq!(solve_with_input("wythoff -", lines).unwrap(), once.repeat(4));
    assert!(solve_with_input("wythoff -", "1 2 3\n3 5\nx y\n").unwrap_err().contains("2 line"));
    assert!(naturals("100,200,300").unwrap_err().to_string().contains("ambiguous"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1907), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_text_is_read_or_refused_briefly(text in r"[0-9()^*+e,._ -]{0,7}|[^@]{0,20}") {
        for message in [natural(&text).err(), naturals(&text).err()].into_iter().flatten() {
            prop_assert!((1..700).contains(&message.to_string().len()));
        }
    }

    #[test]
    fn expressions_have_their_value(a: u128, b: u64, c in 0..50_u32, d in 0..40_u32) {
        let value = BigUint::from(a) + BigUint::from(b) * BigUint::from(c).pow(d);
        prop_assert_eq!(natural(&format!("{a} + {b}*({c})^{d}")).unwrap(), value.clone());
        prop_assert_eq!(natural(&decimal::format(&value)).unwrap(), value);
    }
}
