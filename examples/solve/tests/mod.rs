//! Runs `solve` as a user would, on arguments and standard input.

mod coins;
mod edges;
mod graph;
mod reading;
mod tables;
mod welter_and_hackenbush;

use crate::support::text::Lines;
use crate::support::{command_line, exit};

/// Returns what `solve` prints on its standard output, and on its standard error.
fn solve(words: &[&str], input: &[u8]) -> (String, String) {
    let arguments = match command_line::try_parse([&["solve"], words].concat()) {
        Ok(arguments) => arguments,
        Err(error) => return (String::new(), error.to_string()),
    };
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    if let Err(failure) = crate::run(&arguments, Lines::decoding(input), &mut output, &mut errors) {
        errors.extend(format!("error: {}", exit::with_flags(&*failure)).bytes());
    }
    (String::from_utf8(output).unwrap(), String::from_utf8(errors).unwrap())
}

#[track_caller]
fn assert_says(command: &str, phrases: &[&str]) {
    let (output, errors) = solve(&command.split(' ').collect::<Vec<_>>(), b"");
    for phrase in phrases {
        assert!(
            output.contains(phrase) || errors.contains(phrase),
            "`{command}` should say {phrase:?}:\n{output}{errors}"
        );
    }
}

/// Runs a command in which `FILE` stands for a file with the same text as standard input.
fn solve_on(command: &str, text: &[u8]) -> (String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let path = file.path().to_str().unwrap();
    let words = Vec::from_iter(command.split(' ').map(|word| word.replace("FILE", path)));
    solve(&Vec::from_iter(words.iter().map(String::as_str)), text)
}

/// Returns the positions that were answered, or else the error.
fn positions((output, errors): (String, String)) -> Result<String, String> {
    let positions = output.lines().filter_map(|line| Some(line.split_once(" is a")?.0));
    let positions = Vec::from_iter(positions.filter(|text| !text.starts_with(' ')));
    if errors.is_empty() { Ok(positions.join(" ")) } else { Err(errors) }
}

/// Checks each command on its text. `Ok` holds the positions that it reads, and `Err` a part of its refusal.
#[track_caller]
fn assert_cases(cases: &[(&str, &str, Result<&str, &str>)]) {
    let faults = cases.iter().filter_map(|&(command, text, wanted)| {
        let found = positions(solve_on(&format!("{command} --all-digits"), text.as_bytes()));
        let holds = match (&found, wanted) {
            (Err(found), Err(cause)) => found.contains(cause),
            (found, _) => found.as_deref().ok().is_some_and(|found| Ok(found) == wanted),
        };
        (!holds).then(|| format!("{command} on {text:?} gives {found:?}, not {wanted:?}\n"))
    });
    let faults = String::from_iter(faults);
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn the_classic_problems_can_be_asked() {
    let moves = [
        "take 1971 from both, to (24, 39)",
        "to (1242, 2010)",
        "contains 1995 is (1995, 3228)",
        "differ by 15 is (24, 39)",
    ];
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
    assert_says("octal 0.77 4 --misere", &["is a P-position", "are tame"]);
    assert_says("octal 0.78 4", &["error", "'8'"]);
    for name in ["grundys-game", "Grundy's game"] {
        for command in ["", "octal ", "take-and-break "] {
            assert_says(&format!("{command}{name} 5"), &["to (1, 4)"]);
        }
    }
    assert_says("octal officers 10^100 --steps 1000", &["error", "no proven period"]);
}

#[test]
fn huge_numbers_are_shortened_unless_all_digits_are_wanted() {
    assert_says("bachet 10^1000+7 -k 9", &["100000000000000...000000000000007 [1001 digits]"]);
    assert_says("bachet 10^1000+7 -k 9 --all-digits", &[&format!("to 1{}\n", "0".repeat(1000))]);
}

#[test]
fn rules_are_printed_and_errors_name_their_cause() {
    assert_says("subtraction 2 4 7 100", &["error", "where the set ends"]);
    assert_says("subtraction {2} 4 7 100", &["(4, 7, 100) is", "tokens in {2}."]);
    for set in ["2, 4, 7", "{2, 4, 7}", "2;4;7", "2,4,7,", "2 , 4 , 7"] {
        assert_says(&format!("subtraction {set} 100"), &["(100) is", "tokens in {2, 4, 7}."]);
    }
    for code in ["·137", "0·137", "00.1370", "Dawson’s Chess", "DAWSONS_CHESS"] {
        assert_says(&format!("octal {code} 5"), &["(5) is", "octal code 0.137."]);
    }
    assert_says("octal 04.30 5", &["octal code 4.3."]);
    assert_says("octal 0,77 5", &["error", "a point"]);
    assert_says("octal kales 5", &["error", "known names are Kayles"]);
    assert_says("Wythoff's game 3 5", &["(3, 5) is a P-position"]);
    assert_says("Moore’s Nim -k 2 3 3 3", &["is a P-position"]);
    assert_says("nim -10^3", &["error", "\"-10^3\"", "negative"]);
    assert_says("octal officers 10^100 --steps 1000", &["Allow more with --steps"]);
    assert_says("octal officers 10^100 --memory 1", &["Allow more with --memory"]);
    assert_says("wythoff 50000 60000 --grundy", &["about 36", "Allow more with --steps"]);
    assert_says(&format!("nim @{}/heaps.txt", "folder".repeat(30)), &["error", "/heaps.txt"]);
    assert_says(&format!("nim{}", " 2^660000000".repeat(50)), &["error", "all numbers together"]);
}

#[test]
fn misere_sums_name_their_method() {
    assert_says(
        "--misere octal kayles 1 2 3 4 5 6 7 8",
        &["in misère play is", "quotient decides"],
    );
    assert_says("--misere octal kayles 10^1000 30", &["Its period is proven"]);
    assert_says("--misere octal 0.07 40", &["by search on sorted heaps"]);
    assert_says("--misere subtraction 2,4,7 10^30 5", &["are tame"]);
    assert_says("--misere all-but {1} 5 6", &["not in {1}", "are tame"]);
}

#[test]
fn general_codes_are_played_at_any_size() {
    assert_says(
        "take-and-break laskers-nim 2 5 7",
        &["code 4.[3]", "values are (2, 5, 8)", "to (2, 5, 1, 6)"],
    );
    assert_says("take-and-break 0.3F 10^18 7", &["(499999999999999999, 4)", "One winning move"]);
    assert_says("take-and-break 0.[3 5 6", &["is not a take-and-break code"]);
    assert_says("all-but 4,9,26,30 10^18 --grundy", &["Grundy value: 361303211925618570"]);
    assert_says("octal 0.3F 5", &["TakeAndBreak"]);
}

#[test]
fn every_flag_that_a_message_names_exists() {
    crate::support::flags::assert_named_flags_exist::<crate::Arguments>("solve");
}
