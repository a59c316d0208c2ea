//! Files and standard input, as spreadsheets, pandas, contest judges and people write them.

use super::{assert_cases, positions, solve_on};

#[test]
fn a_file_as_people_save_it_gives_the_clean_result() {
    for text in [
        "1995\n250",
        "1995 250\n",
        "1 995;250\n",
        "\"1,995\",\"250\"\n",
        "\"1995\", \"250\",\n,,\n",
        "(1995, 250)",
        "1995.0\t250.0",
        "1.995E+03\n2.50E+02\n",
        "19\\\n95\n250\n",
        ",1995\n,250\n",
        "HEAP\n\n1,995\n# A remark.\n250 # Another.\n",
        "2024 results\nheap1\n1995\n250\n",
        "Exported,2024\n2024-01-05\n\nheap size,\n1995,\n250,\n",
        "Heap 1,Heap 2\n1995,250\n",
        "\"first\nheap\",second\n1995,250\n",
        "My heaps\n1995 250\n",
        "sep=;\nid;a;b\n7;1995;250\n",
        ",heap\n0,1995\n1,250\n",
        "Unnamed: 0,game_id,heap\n0,7,1995\n1,8,250\n",
        "name,heap\nHeap 1,1995\nHeap 2,250\n",
        "who heap\nA 1995\nB 250\n",
        "Größe;Notiz\n1995;\n250;\"gut; sehr\"\n",
        "```\n| a | b |\n|---|--:|\n| 1995 | 250 |\n```\n",
    ] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for bytes in [
            text.as_bytes().to_vec(),
            text.replace('\n', "\r").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
        ] {
            for game in ["nim", "wythoff"] {
                let found = positions(solve_on(&format!("{game} @FILE"), &bytes));
                assert_eq!(found.as_deref(), Ok("(1995, 250)"), "{game} {text:?}");
            }
        }
    }
}

#[test]
fn a_bad_byte_matters_only_in_a_cell_that_is_used() {
    for text in [&b"Gr\xf6\xdfe\n3\n5\n"[..], b"\xca\xf3\xf7\xe0\n3\n5", b"a,b\n3,caf\xe9\n5,x"] {
        assert_eq!(positions(solve_on("nim @FILE", text)).as_deref(), Ok("(3, 5)"));
    }
    for text in [&b"1\xa0995\n5\n"[..], b"3\x00\n\x005\x00"] {
        assert!(solve_on("nim @FILE", text).1.contains("unknown encoding"));
    }
}

#[test]
fn a_spoilt_cell_is_refused_wherever_it_stands() {
    let errors = "####|#NV|#N/A|#DIV/0!|#WERT!|#¡VALOR!|#Н/Д|Err:502|NaN|NA|n/a|null|inf|-|н/д|N/D";
    let others = "ca. 3|3x|2024-11-15|15-11-2024|2024-11|11/15/2024|15.11.2024|5-Jan|12:30|1.995|1.23457E+15|1e+15";
    for cell in errors.split('|').chain(others.split('|')) {
        for (text, line) in [
            ("X\n4\n5\n", 1),
            ("heap\nX\n5\n", 2),
            ("4\nX\n5\n", 2),
            ("a;b\nX;5\n", 2),
            ("a,b\n4,X\n", 2),
        ] {
            for command in ["nim @FILE", "nim -", "welter @FILE", "subtraction @FILE 9"] {
                let errors = solve_on(command, text.replace('X', cell).as_bytes()).1;
                assert!(
                    errors.contains(&format!("line {line}: ")),
                    "{command} {text:?} {cell}: {errors}"
                );
            }
        }
    }
}

#[test]
fn a_position_is_one_row_or_one_column() {
    assert_cases(&[
        ("nim @FILE", "a,b,c\n120,250,370\n", Ok("(120, 250, 370)")),
        ("nim @FILE", "100 200 300\n", Ok("(100, 200, 300)")),
        ("nim @FILE", "100,200,300\n", Err("line 1: \"100,200,300\" is ambiguous")),
        ("nim @FILE", "heaps\n100,200,300\n", Err("ambiguous")),
        ("nim @FILE", "Values,\n3,5\n", Ok("(3, 5)")),
        ("nim @FILE", "3,0\n4,0\n", Err("line 1: \"3,0\" is part of a table")),
        ("nim @FILE", "a,b\n1,2\n3,4\n", Err("part of a table")),
        ("nim @FILE", "a,b\n1,2,3\n", Err("line 2: it has 3 cells, and the header has 2")),
        ("nim @FILE", "a,b,c\n1,,3\n", Err("a cell is empty")),
        ("nim @FILE", "who,heap\nA,3\nB,5\nTotal,8\n", Err("line 4: \"Total\" may add up")),
        ("nim @FILE", "3\n1 2 3\n", Err("line 1: 3 may count")),
        ("nim @FILE", "3\n5\n4\n6\n", Err("line 1: 3 may count")),
        ("nim @FILE", "# 3\n1 2 3\n", Ok("(1, 2, 3)")),
        ("nim @FILE", "heap\n3\n5\n4\n6\n", Ok("(3, 5, 4, 6)")),
        ("wythoff @FILE", "1\n2\n", Ok("(1, 2)")),
        ("staircase-nim @FILE", "3\n\n5\n", Err("line 3: an empty row comes before it")),
        ("staircase-nim @FILE", "step\n\n3\n5\n", Err("an empty row")),
        (
            "nim @FILE",
            "Title\n\"\"\nheap\n3\n\"\"\n5\n",
            Err("line 5: cannot read \"\": a cell is empty"),
        ),
        ("nim @FILE", "id,note\n1,x\n", Err("every column is an index or words")),
        ("nim @FILE", "heap\nca. 3\n5\n", Err("line 2: cannot read \"ca.\"")),
        ("staircase-nim @FILE", "\n3\n# A remark.\n5\n\n", Ok("(3, 5)")),
        ("staircase-nim @FILE", ",3,5\n", Err("a cell is empty")),
    ]);
}

#[test]
fn standard_input_has_a_position_in_each_row() {
    assert_cases(&[
        ("nim -", "100 200\n3,4,5\n7;", Ok("(100, 200) (3, 4, 5) (7)")),
        ("nim -", "a,b,c\n120,250,370\n", Ok("(120, 250, 370)")),
        ("nim -", "id,a,b\n1,3,3\n2,4,5", Ok("(3, 3) (4, 5)")),
        ("nim -", "My heaps\n1 2\n3 4 5\n", Ok("(1, 2) (3, 4, 5)")),
        ("nim -", "x 3 4\n1 2\n", Err("line 1: cannot read \"x\"")),
        ("nim -", "a,b\nx,2\n1,2\n", Err("line 2: cannot read \"x\"")),
        ("nim -", "3\n1 2 3\n", Err("line 1: 3 may count")),
        ("nim -", "1\n3\n1 2 3\n", Err("line 2: 3 may count")),
        ("nim (1, 2\n3)", "", Err("cannot read")),
        ("nim -", "100,200,300", Err("ambiguous")),
        ("staircase-nim -", "3\t\t5", Err("cell 2 is empty")),
        ("staircase-nim -", "\t3\t5", Err("cell 1 is empty")),
        ("staircase-nim -", "3,\t4,\t5\t", Ok("(3, 4, 5)")),
        ("wythoff -", "1,995 2,010\n100,200\n", Ok("(1995, 2010) (100, 200)")),
        ("wythoff -", "NaN,2\n#N/A,2\n3,5", Err("2 line(s) got no answer")),
        ("coins twins -", "HTXH\nTHH\n", Err("line 1")),
        ("tartan 2 3 @FILE", "Spalte;Zeile\n1;2\n", Ok("{(2, 1)}")),
        ("tartan 2 2 @FILE", "row,column\n1,2\n3,400\n", Ok("{(1, 2), (3, 400)}")),
    ]);
    let (output, errors) = solve_on("wythoff -", b"1 2 3\n3 5\nx y\n");
    assert!(output.starts_with("(3, 5) is") && errors.contains("line 3: cannot read \"x\""));
}

#[test]
fn row_numbers_totals_and_counts_are_never_heaps() {
    let numbered = Err("line 1: the first column may number the rows");
    assert_cases(&[
        ("nim -", "Spiel;A;B\n1;3;3\n2;4;5\n", numbered),
        ("octal kayles -", "序号,堆\n1,3\n2,4\n", numbered),
        ("nim -", "   a  b\n0  3  3\n1  4  5\n", numbered),
        ("welter @FILE", "\"a\" \"b\"\n\"1\" 3 5\n", numbered),
        ("staircase-nim @FILE", "   a  b\n0  3  5\n", numbered),
        ("nim -", "id;A;B\n1;3;3\n2;4;5\n", Ok("(3, 3) (4, 5)")),
        ("nim -", "# A;B\n1;3\n2;4\n", Ok("(1, 3) (2, 4)")),
        ("nim @FILE", "heap\n1\n2\n3\n", Ok("(1, 2, 3)")),
        ("nim @FILE", "heap\n1,500\n2,500\n", Ok("(1500, 2500)")),
        ("wythoff -", "a,b\n0,0\n1,2\n", Ok("(0, 0) (1, 2)")),
        ("nim -", ",0,1\n0,3,3\n", Err("line 1: cell 1 is empty")),
        ("nim @FILE", "a;b;Summe\n3;5;8\n", Err("line 1: \"Summe\" may add up")),
        ("bachet -k 3 -", "3\n10\n20\n30\n", Err("line 1: 3 may count")),
    ]);
    assert!(solve_on("wythoff -", b"2\n1 2\n3 5\n").0.contains("(3, 5) is a P"));
}

#[test]
fn wrapped_lines_are_joined_only_where_one_number_is_meant() {
    let line = "7".repeat(40);
    let (wrapped, pair) = (format!("{line}\n{line}\n"), format!("({line}, {line})"));
    assert_cases(&[
        ("bachet -k 3 @FILE", &format!("{wrapped}77"), Ok(&"7".repeat(82))),
        ("bachet -k 3 @FILE", "1995\n2010\n", Err("1 number(s), not 2")),
        ("nim @FILE", &wrapped, Err("one wrapped number or several")),
        ("nim @FILE", &format!("heap\n{wrapped}"), Ok(&pair)),
        ("wythoff @FILE", &wrapped, Ok(&pair)),
        ("nim @FILE", "12\\\n34\n", Ok("(1234)")),
        ("nim @FILE", "12\\\n34\n5x\n", Err("line 3: cannot read \"5x\"")),
    ]);
}

#[test]
fn many_comments_are_each_read_once() {
    assert_cases(&[("nim @FILE", &("# A remark.\n".repeat(200_000) + "3 5"), Ok("(3, 5)"))]);
}
