//! The subcommands `coins` and `tartan`.

use super::{assert_says, solve};

#[test]
fn a_row_of_coins_can_be_asked() {
    assert_says(
        "coins twins 3 5 7 --grundy",
        &["{3, 5, 7} is an N-position", "turn {2, 3}", "Grundy value: 1"],
    );
    assert_says(
        "coins Mock Turtles 0 1 2 3",
        &["is a P-position", "turning code 1-3.", "moves: none"],
    );
    assert_says("coins 2-3, 6c 9", &["{9} is", "turning code 2-3,6C."]);
    assert_says("coins ruler 511 1023", &["turn {0 to 1023}"]);
    assert_says("coins twins 10^1000 --to-grundy 7", &["Move to the value 7: to {7}"]);
    assert_says("coins twins 5 --to-grundy 7", &["Move to the value 7: none"]);
    assert_says("coins 1-3 3 10^30 10^30+1 --max-moves 2", &["there are more"]);
    assert_says(
        "coins turning-turtles 1 --misere",
        &["in misère play is an N-position", "by search", "to {0}"],
    );
}

#[test]
fn a_row_can_be_written_in_several_ways() {
    for heads in ["0 3", "{0, 3}", "3,0", "HTTH", "h t t h t"] {
        assert_says(&format!("coins mock turtles {heads}"), &["{0, 3} is"]);
    }
    for heads in [" {}", " TTT"] {
        assert_says(&format!("coins ruler{heads}"), &["{} is a P-position"]);
    }
    let (output, errors) = solve(&["coins", "twins", "-"], b"heads\nTHH\n4 4\n1 2 3\n");
    assert!(
        output.starts_with("{1, 2} is an N") && output.contains("{1, 2, 3} is a P"),
        "{output}"
    );
    assert!(errors.contains("line 3: the coin \"4\" is named twice"), "{errors}");
}

#[test]
fn faults_in_a_row_are_named() {
    assert_says("coins twins 3 5 2+1", &["error", "the coin \"3\" is named twice"]);
    assert_says("coins 1+FC 10^18 --misere", &["error", "at most 16777216 parts or coins"]);
    assert_says("coins 1-3X 5", &["error", "at character 4"]);
    assert_says("coins turtles 5", &["error", "known names are Twins"]);
    assert_says("coins twins HTH 5", &["error", "\"HTH\""]);
    assert_says("coins mogul 500 --steps 1000", &["error", "Allow more with --steps"]);
    assert_says(
        "coins ruler 2^59-1 2^60-1 --grundy",
        &["is an N-position", "Grundy value", "too many coins"],
    );
}

#[test]
fn a_board_of_coins_can_be_asked() {
    assert_says(
        "tartan twins twins (2,2) --grundy --to-grundy 1",
        &[
            "{(2, 2)} is an N",
            "turn the rows {0, 2} in the columns {0, 2}",
            "Grundy value: 3",
            "value 1: to {",
        ],
    );
    assert_says("tartan 2 2 (10^18,10^18+9) --grundy", &["Grundy value: 710853538500633444"]);
    assert_says(
        "tartan 2 2 (10^50,10^50) (5,9) --steps 10^6",
        &["Winning move: turn", "there may be more"],
    );
    assert_says(
        "tartan ruler 1-3 (0,0) --misere",
        &["is a P-position", "by search", "code 1+C, and the columns 1-3"],
    );
    assert_says("tartan ruler ruler {}", &["{} is a P-position"]);
}

#[test]
fn the_pairs_of_a_board_cannot_be_misread() {
    for heads in [
        "(2,300) (4,5)",
        "(2,300)\n(4,5)",
        "{(2, 300), (4, 5)}",
        "(4 5)(2;300)",
        "((1+1),3*10^2) (4,5)",
    ] {
        assert_says(&format!("tartan 2 2 {heads}"), &["{(2, 300), (4, 5)} is"]);
    }
    for (heads, fault) in [
        ("2 3 4 5", "\"2\" is no coin"),
        ("(2,3) 4,5", "\"4\" is no coin"),
        ("(2,3) (4,5", "is no coin"),
        ("(2,3,4)", "\"(2,3,4)\" is no coin"),
        ("(2)", "is no coin"),
        ("(2,-3)", "negative"),
        ("(2,3) (2, 3)", "the coin \"(2, 3)\" is named twice"),
    ] {
        assert_says(&format!("tartan 2 2 {heads}"), &["error", fault]);
    }
    let (output, errors) = solve(&["tartan", "2", "2", "-"], b"(1,2) (2,1)\n1 2\n(3,3)\n");
    assert!(
        output.contains("{(1, 2), (2, 1)} is a P") && output.contains("{(3, 3)} is an N"),
        "{output}"
    );
    assert!(errors.contains("line 2: \"1\" is no coin"), "{errors}");
}

#[test]
fn a_board_can_be_read_from_a_file() {
    let path = std::env::temp_dir().join(format!("impartial-tartan-{}.txt", std::process::id()));
    std::fs::write(&path, "# heads\r\n(1, 2)\r\n(3, 4)\r\n").unwrap();
    let (output, errors) = solve(&["tartan", "2", "2", &format!("@{}", path.display())], b"");
    std::fs::remove_file(path).unwrap();
    assert!(output.starts_with("{(1, 2), (3, 4)} is"), "{output}{errors}");
}
