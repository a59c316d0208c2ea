//! The subcommands `welter` and `hackenbush`.

use super::{assert_says, solve};

const PATH: &str = "(0-1, 1-2, 2-1000) is an N-position";

#[test]
fn welters_game_can_be_asked() {
    let moves = ["slide 2 to 0, to (0, 1, 3, 5, 8, 13, 21)", "slide 13 to 11", "slide 21 to 19"];
    assert_says("welter 21 1 2 3 5 8 13", &moves);
    assert_says("welter {2, 3, 5, 7, 11, 13, 17, 19} --grundy", &["Grundy value: 17\n"]);
    assert_says("welter 4 5", &["(4, 5) is a P-position", "moves: none"]);
    assert_says("welter 4 5 --to-grundy 6", &["Move to the value 6: slide 4 to 2, to (2, 5)"]);
    assert_says("welter 4 5 --to-grundy 10^30", &["0: none"]);
    assert_says("welter 0 5 --misere", &["by search", "slide 5 to 2, to (0, 2)"]);
    assert_says("welter 6 10^1000", &["[1001 digits] to 7, to (6, 7)"]);
    assert_says("welter 3 1e2 7 100", &["error: coin 4 is on the square \"100\", which already"]);
}

#[test]
fn each_line_is_a_position_of_welters_game() {
    let (output, errors) = solve(&["welter", "-"], b"4 5\n3 3\n0 2\n");
    assert!(output.contains("(4, 5) is a P") && output.contains("slide 2 to 1"), "{output}");
    assert!(errors.contains("line 2: coin 2 is on the square \"3\""), "{errors}");
}

#[test]
fn hackenbush_can_be_asked() {
    let house = "hackenbush 0-1 1-2 2-3 3-4 4-0 1-5 5-6 3-7 7-8";
    let cut = "cut 2-3 (edge 3), to (0-1, 1-2, 3-4, 4-0, 1-5, 5-6, 3-7, 7-8)";
    assert_says(&format!("{house} --grundy"), &[cut, "Grundy value: 1\n"]);
    assert_says(
        "hackenbush 0-1 1-2 2-0 --to-grundy 2",
        &["value 2: cut 0-1 (edge 1), to (1-2, 2-0)"],
    );
    assert_says("hackenbush 0-1 1-2 2-0 --to-grundy 3", &["value 3: none"]);
    assert_says(
        "hackenbush 7-8 0-1 1-2 2-3 --misere",
        &["by search", "cut 1-2 (edge 3), to (0-1)"],
    );
    assert_says("hackenbush 0-1 --misere", &["misère play is a P-position", "moves: none"]);
    assert_says("hackenbush 1200.0,0.0", &["(1200-0) is an N-position"]);
    assert_says("hackenbush 0-4294967295 5-6 6-7", &["2 edge(s) do not", "is 5-6 (edge 2)"]);
    assert_says("green-hackenbush []", &["() is a P-position"]);
}

#[test]
fn a_large_graph_is_shown_in_part() {
    let stalk: String = (0..1000).map(|vertex| format!(" {vertex}-{}", vertex + 1)).collect();
    assert_says(&format!("hackenbush{stalk}"), &["39-40, ... [1000 edges])", "cut 0-1 (edge 1)\n"]);
    assert_says(&format!("hackenbush{stalk} --misere --steps 1000"), &["error", "--steps"]);
}

#[test]
fn lists_of_edges_are_read_as_people_write_them() {
    for list in [
        "0-1 1-2 2-1000",
        "0-1,1-2,2-1000",
        "(0-1, 1-2, 2-1000)",
        "0--1; 1 - 2; 2 - 1e3;",
        "0–1  1–2 2—1_000",
        "(0,1) (1,2) (2,1000)",
        "(0,1)(1,2),(2 1000)",
        "[(0, 1), (1, 2), (2, 1000)]",
        "[[0,1],[1,2],[2,1000]]",
        "{{0, 1}, {1, 2}, {2, 1000},}",
        "\"0-1\",\"1-2\",\"(2, 1000)\"",
    ] {
        assert_says(&format!("hackenbush {list}"), &[PATH]);
    }
}

#[test]
fn tables_of_edges_are_read_as_spreadsheets_save_them() {
    let wide = "\u{feff}from\tto\r\n0\t1\r\n1\t2\r\n2\t1,000\r\n".encode_utf16();
    let wide: Vec<u8> = wide.flat_map(u16::to_le_bytes).collect();
    let path = std::env::temp_dir().join(format!("impartial edges {}.csv", std::process::id()));
    for table in [
        b"0,1\n1,2\n2,1000".as_slice(),
        b"\xef\xbb\xbfMy tree,,\r\n,,\r\nfrom,to,\r\n0,1,\r\n1,2,\r\n2,\"1,000\",\r\n,,\r\n",
        b"0.0,,1.0\n1,,2\n2,,1000\n",
        b";0;1\r;1;2\r;2;1 000\r",
        b"# A stalk.\n0 1\n\n 1   2\n2.0 1000.0\n",
        b"\"0\",\"1\"\n\"1\", \"2\"\n2, 1000\n\x1a",
        b"edge\n0 -- 1;\n\"1-2\"\n(2, 1000),\n",
        &wide,
    ] {
        std::fs::write(&path, table).unwrap();
        let from_file = solve(&["hackenbush", &format!("@{}", path.display())], b"");
        assert!(from_file.0.starts_with(PATH), "{from_file:?}");
        assert_eq!(from_file, solve(&["hackenbush", "-"], table));
    }
    let (output, _) = solve(&["hackenbush", &format!("@{}", path.display()), "0-7"], b"");
    assert!(output.starts_with("(0-1, 1-2, 2-1000, 0-7) is"), "{output}");
    std::fs::remove_file(path).unwrap();
}

#[test]
fn standard_input_is_one_graph_unless_each_line_is_asked_for() {
    let (output, errors) = solve(&["hackenbush", "-"], b"0-1 1-2\n2-1000\n");
    assert!(output.starts_with(PATH) && errors.is_empty(), "{output}{errors}");
    let (output, errors) = solve(&["hackenbush", "--each-line"], b"0-1 1-2\n0-x\n0-1 0-2\n");
    assert!(output.contains("(0-1, 1-2) is an N") && output.contains("(0-1, 0-2) is a P"));
    assert!(errors.contains("line 2: cannot read \"x\""), "{errors}");
    assert_says("hackenbush 0-1 --each-line", &["error: --each-line reads standard input"]);
}

#[test]
fn a_malformed_graph_is_refused_with_the_place_and_the_cause() {
    for (input, fault) in [
        ("0-1 1-2-3", "line 1: cannot read \"2-3\": vertices are numbers"),
        ("0-1 1- 2-3", "\"1-\": an edge has two ends"),
        ("0-1 2", "\"2\": an edge has two ends"),
        ("0 1 1 2", "an edge has two ends"),
        ("0,1\n\n1,2,5\n", "line 3: cannot read \"1,2,5\": an edge has two ends"),
        ("0,1,red\n", "\"0,1,red\": an edge has two ends"),
        ("0,1\n1,\n", "line 2: cannot read \"1\""),
        ("0,1\nroof,2\n", "\"roof\": vertices are numbers"),
        ("0-1\n2-Jan\n", "\"Jan\": vertices are numbers"),
        ("0,1\n1,6/3\n", "\"6/3\": it looks like a fraction"),
        ("0,1\n1,000\n", "line 2: cannot read \"000\": its leading zero"),
        ("0-1,000", "\"000\": an edge has two ends"),
        ("0 -1", "vertices are numbers"),
        ("(0, -1)", "cannot read"),
        ("0;1.5", "fraction"),
        ("0-4294967296", "the largest vertex is 4294967295"),
        ("0-10^10^9", "the largest vertex is 4294967295"),
        ("(0,1) (1,2", "an edge has two ends"),
        ("from,to\n", "holds no edge"),
        ("0\x00,\x001\x00", "unknown encoding"),
    ] {
        let (output, errors) = solve(&["hackenbush", "-"], input.as_bytes());
        assert!(output.is_empty() && errors.contains(fault), "{input:?}: {output}{errors}");
    }
    assert_says("hackenbush @no-such-file", &["error: cannot read the file \"no-such-file\""]);
}
