//! `solve graph`, on lists of moves as people write and save them.

use super::{assert_says, solve};

/// The vertex d is a draw, and from b only the move to a makes progress.
const MOVES: &str = "b,c\nb,a\nc,b\nd,b\nd,d\n";
const TABLE: &str = "\
vertex,outcome,value,remoteness,best move
b,win,1,1,a
c,loss,0,2,b
a,loss,0,0,
d,draw,∞(1),,d
";

/// Runs `solve graph` on standard input.
fn graph(words: &str, input: impl AsRef<[u8]>) -> (String, String) {
    let words: Vec<&str> = ["graph", "-"].into_iter().chain(words.split_whitespace()).collect();
    solve(&words, input.as_ref())
}

#[track_caller]
fn assert_graph_says(words: &str, input: &str, phrases: &[&str]) {
    let (output, errors) = graph(words, input);
    for phrase in phrases {
        let is_said = output.contains(phrase) || errors.contains(phrase);
        assert!(is_said, "{input:?} with `{words}` should say {phrase:?}:\n{output}{errors}");
    }
}

#[track_caller]
fn assert_reads(words: &str, input: impl AsRef<[u8]>) {
    let (output, errors) = graph(&format!("--csv {words}"), &input);
    assert_eq!(output + &errors, TABLE, "{:?}", String::from_utf8_lossy(input.as_ref()));
}

#[test]
fn every_vertex_gets_its_outcome_value_and_best_move() {
    let aligned =
        "vertex  outcome  value  remoteness  best move\nb       win      1      1           a\n";
    assert_graph_says("", MOVES, &[aligned]);
    assert_reads("--grundy --all-digits", MOVES);
    assert_graph_says(
        "--csv --to-grundy 1",
        MOVES,
        &["move to the value 1\n", "a,\n", "∞(1),,d,b\n"],
    );
    let misere = ["misère outcome,remoteness", "b,draw,,c\n", "a,win,0,\n"];
    assert_graph_says("--csv --misere", MOVES, &misere);
    assert_graph_says("--csv --misere", "c b\nb a", &["c,win,2,b\n", "b,loss,1,a\n"]);
}

#[test]
fn separators_quotes_and_comments_do_not_change_the_graph() {
    for separator in [";", "\t", "  ", ",\t", " | ", " -> ", "→", "=>"] {
        assert_reads("", MOVES.replace(',', separator));
    }
    assert_reads("", "b -> c, a\nb <- c; d --> b;\nd => d # \"stays\n");
    assert_reads("", "b <-> c\nb -> a\nd -> d -> b\na ->");
    assert_reads(
        "",
        "# A game\n\n\"b\", \"c\"\n'b','a',,\n,,\nc,b // back\nd,b\nd,d\nb,c\na\na,\n",
    );
    assert_reads("", format!("sep=;\n{}", MOVES.replace(',', ";")));
    assert_reads("", format!("```csv\n{MOVES}```\n"));
    assert_reads("--lists", "b c a\nc b\na\nd b d\n");
    assert_reads("--columns 3,1", "c,7,b\na,7,b\nb,7,c\nb,7,d\nd,7,d,9\n");
}

#[test]
fn files_from_windows_and_old_macs_are_read() {
    let text = format!("\u{feff}from\tto\r\n{}", MOVES.replace(',', "\t").replace('\n', "\r\n"));
    assert_reads("", &text);
    assert_reads("", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_reads("", Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes)));
    assert_reads("", MOVES.replace('\n', "\r"));
    assert_reads("", [b"Z\xfcge\nfrom,to\n", MOVES.as_bytes()].concat());
    assert!(
        graph("", b"a,b\nb,caf\xe9\n")
            .1
            .contains("line 2: the name \"caf\u{fffd}\" is in an unknown")
    );
}

#[test]
fn a_header_and_its_titles_are_skipped() {
    for header in ["from,to", "Source,Target", "FromNodeId,ToNodeId", "source_id,target_id"] {
        assert_reads("", format!("{header}\n{MOVES}"));
    }
    assert_reads("--header", format!("hier,dort\n{MOVES}"));
    assert_reads("", format!("My game,\nSaved,today\n\nfrom,to\n{MOVES}from,to\n"));
    assert_reads("", ",to,from,cost\n0,c,b,1\n1,a,b,1\n2,b,c,1\n3,b,d,1\n4,d,d,1");
    assert_reads(
        "",
        "| from | to |\n|---|---|\n| b | c |\n| b | a |\n| c | b |\n| d | b |\n| d | d |",
    );
    for moves in ["start,end\nend,a", "start -> end\na -> b", "start,end", "start\nend\nstart,end"]
    {
        assert_graph_says("--csv", moves, &["move\nstart,"]);
    }
}

#[test]
fn names_are_kept_as_they_are_written() {
    assert_graph_says("--csv", "(1, 2) -> (0, 2), (1, 0)", &["\"(1, 2)\",win,1,1,\"(0, 2)\"\n"]);
    assert_graph_says("--csv", "(1,2) (0,2)", &["\"(1,2)\",win,1,1,\"(0,2)\"\n"]);
    assert_graph_says(
        "--csv",
        "New York,Room #2\n\"a \"\"b\"\", c\",New York",
        &["New York,win,1,1,Room #2\n", "\"a \"\"b\"\", c\",loss"],
    );
    assert_graph_says("--csv --separator space", "1,2 0,2", &["\"1,2\",win"]);
    assert_graph_says("--csv --no-header", "a,b\nc\n\"d e\"", &["c,loss,0,0,\nd e,loss"]);
    assert_graph_says("", &format!("a,{}", "7".repeat(70)), &[&"7".repeat(70)]);
    assert_graph_says("-1", "-1,-2", &["Best move: from -1 to -2"]);
}

#[test]
fn a_bad_line_is_named_and_nothing_is_solved() {
    for (moves, cause) in [
        (
            "a,b\n\nb,c,1",
            "line 3: cannot read \"b,c,1\": an edge has two ends, and \"1\" is a third",
        ),
        ("from,to\na,b,c", "line 2: cannot read \"a,b,c\": an edge has two ends"),
        ("a,b\nb,a\nb c", "line 3: cannot read \"b c\": it is not two names with ','"),
        ("a b\nb c\nc, d", "line 3: cannot read \"c, d\": it is not two names with ' '"),
        ("a,b\nb,c\nc -> d, e", "line 3: cannot read \"c -> d, e\": it is not two names"),
        ("a,b;\nb,a", "it is not two names"),
        ("a: b", "line 1: cannot read \"a: b\""),
        ("a -> b [label=x]", "line 1: cannot read \"a -> b [label=x]\""),
        ("a,b\n,b", "line 2: column 1 is empty"),
        ("a,b\nb,a\n\"b,c", "line 3: a closing quotation mark is missing"),
        ("a -> b\n1,2 -> 0,2\nb -> c", "line 2: cannot read"),
        ("-> b", "one name must stand before each arrow"),
        ("a -> b; c", "line 1: cannot read \"c\""),
        (&format!("a,{}", "b".repeat(2001)), "longer than 2000 bytes"),
        ("# nothing\n", "holds no edge"),
        ("source,target,weight\n", "holds no edge"),
    ] {
        let (output, errors) = graph("", moves);
        assert!(output.is_empty() && errors.contains(cause), "{moves:?}: {output}{errors}");
    }
    assert_says("graph no-such-file.csv", &["cannot read the file \"no-such-file.csv\""]);
}

#[test]
fn tokens_are_solved_as_a_sum() {
    let won = ["d + b is an N-position", "Value: ∞(0)", "∞(1) + 1", "Best move: from d to b"];
    assert_graph_says("d b", MOVES, &won);
    assert_graph_says("d d", MOVES, &["is a draw", "Value: ∞()", "Winning moves: none"]);
    assert_graph_says("b b", MOVES, &["is a P-position"]);
    assert_graph_says("a a", MOVES, &["Best move: none"]);
    let single =
        ["Remoteness: 1", "Best move: from b to a", "Winning move: from b to c", "there are more"];
    assert_graph_says("b --max-moves 1", MOVES, &single);
    assert_graph_says("b d --to-grundy 0", MOVES, &["Move to the value 0: from d to b"]);
    assert_graph_says("b d --to-grundy 10^30", MOVES, &["000: none"]);
    assert_graph_says("b e", MOVES, &["no vertex \"e\""]);

    let nim = "2 -> 0, 1\n1 -> 0";
    assert_graph_says("1 1 --misere", nim, &["in misère play is an N-position", "Remoteness: 2"]);
    assert_graph_says(
        "2 1 --misere",
        nim,
        &["Best move: from 2 to 0", "Winning move: from 2 to 0"],
    );
    assert_graph_says("2 2 --misere", nim, &["is a P-position"]);
    assert_graph_says("0 --misere", nim, &["is an N-position", "Best move: none"]);
}

#[test]
fn limits_and_clashing_flags_are_reported() {
    assert_graph_says("--steps 5", MOVES, &["Allow more with --steps"]);
    assert_graph_says("d b --memory 0", MOVES, &["Allow more with --memory"]);
    assert_graph_says("--dot --to-grundy 1", MOVES, &["leave out one of the two"]);
    assert_graph_says("--dot b", MOVES, &["cannot be used with"]);
    assert_graph_says("--columns 1,1", MOVES, &["two different numbers"]);
    assert_graph_says("--columns 2,1", "a -> b", &["does not apply to arrows"]);
}

#[test]
fn graphviz_gets_names_as_text() {
    let picture = graph("--dot", "\"a\"\"]; \\N\",&lt;b>\n&lt;b>,node\nnode,&lt;b>\nnode,x").0;
    for line in [
        r#"0 [label="a\"]; \\N\nwin, value 1", fillcolor=lightblue];"#,
        r#"1 [label="&amp;lt;b>\nloss, value 0", fillcolor=lightsalmon];"#,
        "2 -> 1;",
        "2 -> 3 [penwidth=3];",
    ] {
        assert!(picture.contains(line), "{picture}");
    }
}
