//! Numbers and positions as spreadsheets, Windows and people write them.

use impartial::{BigUint, decimal};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::solve;
use crate::support::Failure;
use crate::support::input::{Reader, Shape};

fn natural(text: &str) -> Result<BigUint, Failure> {
    Reader::new(&mut std::io::sink()).natural(text)
}

fn naturals(line: &str) -> Result<Vec<BigUint>, Failure> {
    Reader::new(&mut std::io::sink()).line(line, Shape::Heaps)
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

/// Checks the position that `solve` has read, and a phrase of its note. An empty phrase means no note.
#[track_caller]
fn assert_reads(words: &[&str], input: &[u8], position: &str, note: &str) {
    let (output, errors) = solve(&[words, &["--all-digits"]].concat(), input);
    let positions: Vec<_> =
        output.lines().filter_map(|line| line.split_once(" is a")).map(|line| line.0).collect();
    let is_noted = errors.contains(note) && errors.is_empty() == note.is_empty();
    assert!(
        positions.join(" ") == position && is_noted,
        "{words:?} on {:?}:\n{output}{errors}",
        String::from_utf8_lossy(input)
    );
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

#[test]
fn arguments_are_read_as_people_write_them() {
    for (words, position, note) in [
        (&["wythoff", "(1995, 2010)"][..], "(1995, 2010)", ""),
        (&["wythoff", "(1995,", "2010)"], "(1995, 2010)", ""),
        (&["wythoff", "(1,995, 2,010)"], "(1995, 2010)", ""),
        (&["wythoff", "1,995", "2_010"], "(1995, 2010)", ""),
        (&["wythoff", "100,200"], "(100, 200)", ""),
        (&["nim", "3,", "4,", "5"], "(3, 4, 5)", ""),
        (&["nim", "3", ",", "4"], "(3, 4)", ""),
        (&["nim", "3,4,5"], "(3, 4, 5)", ""),
        (&["nim", "[3 4 5]"], "(3, 4, 5)", ""),
        (&["nim", "(100,200)"], "(100, 200)", "For one number, write \"100200\""),
        (&["nim", "(1,000)"], "(1000)", ""),
        (&["nim", "(2+3)", "(1 + 2) * (3 + 4)"], "(5, 21)", ""),
        (&["nim", "3,100"], "(3100)", "For 2 numbers, write \"3; 100\""),
        (&["nim", "3; 100"], "(3, 100)", ""),
        (&["nim", "1,000"], "(1000)", ""),
        (&["nim", "1", "000"], "(1, 0)", "without spaces"),
        (&["nim", "100\t200"], "(100, 200)", ""),
        (&["nim", "100\n200"], "(100, 200)", ""),
        (&["nim", "1.23457E+6"], "(1234570)", "rounded"),
        (&["nim", "3,,5"], "", "cell 2"),
        (&["nim", "1,5; 2"], "", "ambiguous"),
        (&["bachet", "-k", "3", "1,995"], "1995", ""),
    ] {
        assert_reads(words, b"", position, note);
    }
}

#[test]
fn standard_input_gives_one_position_a_line() {
    for line in [
        "1995 2010",
        "(1995, 2010)",
        "1995,2010",
        "\t1,995  2*10^3 + 10",
        "1,995;2,010",
        "1 995;2 010",
        "1 995\t2 010",
        "\"1,995\",\"2,010\"",
        "1995,\"2010\",",
        "1995;2010;;",
        "1995.0,2010.0",
    ] {
        let lines = format!("# pairs\r\n{line}\r\n,,\r\n{line}\r{line}");
        for input in [
            format!("\u{feff}{lines}").into_bytes(),
            utf16(&lines, u16::to_le_bytes),
            utf16(&lines, u16::to_be_bytes),
        ] {
            assert_reads(&["wythoff", "-"], &input, &["(1995, 2010)"; 3].join(" "), "");
        }
    }
    for (game, input, position, note) in [
        ("nim", "1,995;2,010", "(1995, 2010)", ""),
        ("nim", "1 000", "(1, 0)", "For one number, write \"1000\""),
        ("nim", "100,200,300", "", "ambiguous"),
        ("nim", "3\t\t5", "(3, 5)", "empty cell"),
        ("staircase-nim", "3\t\t5", "", "cell 2 of \"3\\t\\t5\" is empty"),
        ("staircase-nim", "\t3\t5", "", "cell 1"),
        ("staircase-nim", "3, , 5", "", "cell 2"),
        ("staircase-nim", "3,\t4,\t5\t", "(3, 4, 5)", ""),
        ("wythoff", "first,second\n3,5", "(3, 5)", "heading"),
        ("wythoff", "NaN,2\n#N/A,2\n3,5", "(3, 5)", "2 line(s) got no answer"),
        ("wythoff", "first,second", "", "no position"),
        ("wythoff", "1 2 3\n3 5\nx y\n", "(3, 5)", "error: line 3: cannot read \"x\""),
        ("wythoff", "3\x005\x00", "", "encoding"),
    ] {
        assert_reads(&[game, "-"], input.as_bytes(), position, note);
    }
}

#[test]
fn files_hold_a_list_or_one_wrapped_number() {
    let path = std::env::temp_dir().join(format!("impartial solve, {}", std::process::id()));
    let file = format!("@{}", path.display());
    let (nim, bachet) = (["nim", &file], ["bachet", "-k", "3", &file]);
    let (line, wrapped) = ("7".repeat(60), format!("{0}\n{0}\n77\n", "7".repeat(60)));
    for (words, text, position, note) in [
        (&nim[..], "3\n4\n5\n", "(3, 4, 5)", ""),
        (&nim, "heap\r\n3\r\n\r\n\"4\"\r\n5,\r\n", "(3, 4, 5)", "heading"),
        (&nim, "100\n200\n", "(100, 200)", ""),
        (&nim, "1 234\n567\n", "(1234, 567)", "was read as one number"),
        (&nim, "1234\\\n567\n", "(1234567)", ""),
        (&nim, &wrapped, &format!("({line}{line}77)"), "joined"),
        (&nim, &wrapped.replace('\n', ";\n"), &format!("({line}, {line}, 77)"), ""),
        (&["wythoff", &file], &format!("{line}\n{line}"), &format!("({line}, {line})"), ""),
        (&bachet, "12345\r\n\r\n 67890\r\n", "1234567890", "joined"),
        (&bachet, "1,234,\n567,890", "1234567890", "joined"),
        (&bachet, "3\n4\n5\n", "", "not 3"),
        (&bachet, "1 234\n567 890", "", "not 2"),
        (&nim, "\n", "", "no number"),
    ] {
        for bytes in [text.as_bytes().to_vec(), utf16(text, u16::to_le_bytes)] {
            std::fs::write(&path, bytes).unwrap();
            assert_reads(words, b"", position, note);
        }
    }
    std::fs::write(&path, "2\n4\n7\n").unwrap();
    assert!(solve(&["subtraction", &file, "100"], b"").0.contains("{2, 4, 7}"));
    std::fs::remove_file(path).unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1907), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_text_is_read_or_refused_briefly(text in r"[0-9()^*+e,._ ;/\t-]{0,7}|[^@]{0,20}") {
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
