//! Lists of edges as people and other programs write them.

use super::{assert_cases, solve_on};

/// Returns the table of a graph, which must be read without an error.
#[track_caller]
fn table(flags: &str, text: &str) -> String {
    let (output, errors) = solve_on(format!("graph FILE --csv {flags}").trim(), text.as_bytes());
    assert_eq!(errors, "", "{text:?}");
    output
}

#[test]
fn both_games_read_the_same_files() {
    let clean = table("", "from,to\n0,1\n1,2\n");
    assert!(clean.ends_with("\n0,loss,0,2,1\n1,win,1,1,2\n2,loss,0,0,\n"), "{clean}");
    for text in [
        "0 1\n1 2\n",
        "0-1\n1 - 2\n",
        "0 -> 1 -> 2",
        "u,v\n0,1\n1,2\n",
        "u;v\n0;1\n\n1;2\n",
        "edges\n0,1\n1,2\n",
        "u,v,note\n0,1,ok\n1,2,\"fine; thanks\"\n",
        ",u,v\n0,0,1.0\n1,1,2.0\n",
        "id\tTo node\tFrom node\n1\t1\t0\n2\t2\t1\n",
        "2024 results\nnach;von\n1;0\n2;1\n",
        "end,start\n1,0\n2,1\n",
        "Куда;Откуда\n1;0\n2;1\n",
        ",0,,1\n,1,,2\n",
        "from,to\n0,1\nfrom,to\n1.0E+00,2\n",
    ] {
        assert_eq!(table("", text), clean, "{text:?}");
        assert_cases(&[
            ("hackenbush @FILE", text, Ok("(0-1, 1-2)")),
            ("hackenbush -", text, Ok("(0-1, 1-2)")),
        ]);
    }
}

#[test]
fn a_header_is_found_or_the_user_is_asked() {
    let clean = table("", "from,to\na,b\nb,c\n");
    for (flags, text) in [
        ("", "My game\nTARGET;SOURCE\n\nb;a\nc;b\n"),
        ("", "a b\nb c\n"),
        ("", "from -> to\na -> b -> c\n"),
        ("", "from,to,label\na,b,x->y\nb,c,y->z\n"),
        ("--header", "u,v\na,b\nb,c\n"),
        ("--header", "Game\na,b\nb,c\n"),
    ] {
        assert_eq!(table(flags, text), clean, "{text:?}");
    }
    for (text, line) in [
        ("u,v\na,b\nb,c\n", 1),
        ("start,end\na,b\n", 1),
        ("hier;dort\na;b\n", 1),
        ("u,v\n1,2\n2,x\n", 1),
        ("Game\na,b\nb,c\n", 1),
        ("source,target\na,source\n", 1),
        ("x,y\nsource,target\ny,z\n", 2),
        ("1,2\nfrom,to\n3,4\n", 2),
        ("3 2\n1 2\n2 3\n", 1),
        ("3 2\n1 2\n2 3\n1\n", 1),
        ("3 2\n1 2\n2 3\n0 0\n", 1),
        ("1\n3 2\n1 2\n2 3\n", 2),
    ] {
        let errors = solve_on("graph FILE", text.as_bytes()).1;
        assert!(
            errors.contains(&format!("line {line}: ")) && errors.contains("--no-header"),
            "{text:?}: {errors}"
        );
        let first = text.split([',', ';', ' ', '\n']).next().unwrap();
        assert!(table("--no-header", text).contains(&format!("move\n{first},")), "{text:?}");
    }
    assert_eq!(table("--header", "3 2\n3 2\n2 1\n"), table("", "3 -> 2 -> 1"));
    assert_cases(&[
        ("graph FILE --header", "Game\nu,v\na,b\n", Err("line 2: \"u,v\" may be a header")),
        ("hackenbush @FILE", "3 2\n0 1\n1 2\n", Err("line 1: \"3 2\" may be a count")),
        ("hackenbush @FILE --header", "3 2\n0 1\n1 2\n", Ok("(0-1, 1-2)")),
        ("hackenbush @FILE", "u,v\nNaN,1\n1,2\n", Err("line 2: cannot read \"NaN\"")),
        ("hackenbush @FILE", "from to\nx 1\n1 2\n", Err("line 2: cannot read \"x\"")),
    ]);
}

#[test]
fn a_name_that_could_mean_two_things_is_refused() {
    for (moves, cause) in [
        ("a,b\nB,c", "line 3: \"b\" and \"B\" may be one vertex or two"),
        ("a,É\né,c", "one vertex or two"),
        ("a,01\n1,c", "one vertex or two"),
        ("a,\"1,000\"\n1000,c", "one vertex or two"),
        ("a,(1,2)\n(1, 2),c", "one vertex or two"),
        ("a,\u{ff11}\n1,c", "one vertex or two"),
        ("a,1.995\n1995,c", "thousands or a fraction"),
        ("a,b\nb,NA", "line 3: the name \"NA\" may be a missing value"),
        ("a,b\nb,#NV", "missing value"),
        ("a,b\n####,c", "missing value"),
        ("a,b\n#c,d", "a comment"),
        ("a,b\nTotal,1", "a total"),
        ("a,\"b, c\"\nb,c", "may be several vertices"),
        ("a,\"['b', 'c']\"\nb,[]", "may be several vertices"),
        ("a,b/c\nb,c", "may be several vertices"),
        ("a,b c\nb,d e", "may be several vertices"),
        ("a,b c\nb,c", "\"b c\" may be several vertices"),
    ] {
        let text = format!("from,to\n{moves}");
        assert_cases(&[
            ("graph FILE", &text, Err(cause)),
            ("graph FILE", &text, Err("--literal-names")),
        ]);
        assert!(table("--literal-names", &text).contains("move\na,"), "{text:?}");
    }
    assert_eq!(table("", "from,to\n1,2.0\n2,3.0\n3,\n"), table("", "1 -> 2 -> 3"));
    assert_eq!(
        table("--no-header", "a,caf\u{e9}\ncafe\u{301},b\n"),
        table("", "a -> caf\u{e9} -> b")
    );
    assert_eq!(table("", "0;1\u{a0}995\n1995;-7.00"), table("", "0 -> 1995 -> -7"));
    assert!(table("", "1,\"1,500\"").contains("\n1,win,"));
    assert!(table("", "a -> a'\n1 -> -1").contains("\na,win,1,1,a'\n"));
    assert!(table("", "from,to\n0-1,1-2").contains("\n0-1,win,1,1,1-2\n"));
}

#[test]
fn what_is_no_list_of_moves_is_refused() {
    assert_cases(&[
        (
            "graph FILE",
            "Source,Target,Type\na,b,Undirected\n",
            Err("line 2: it marks edges as undirected"),
        ),
        (
            "graph FILE",
            "# Undirected graph\nhall yard",
            Err("line 1: it marks edges as undirected"),
        ),
        ("graph FILE", "a:b\nb:c\n", Err("holds no move")),
        ("graph FILE", "Quelle;Ziel;Typ\na;b;Ungerichtet\n", Err("as undirected")),
        ("graph FILE", "a -- b\n", Err("as undirected")),
        ("graph FILE", "5 4\n0-1\n1-2\n", Err("line 2: cannot read \"0-1\"")),
        ("graph FILE", "0--1\n1--2\n", Err("holds no move")),
        ("graph FILE", "0-1,1-2\n", Err("two moves, or a move between two names")),
        ("graph FILE", "1.23457E+11,7", Err("may have rounded")),
        ("graph FILE", "u,v,weight\n1,2,5\n", Err("Pass --columns 1,2")),
        ("graph FILE", "1 2 {}\n2 3 {}\n", Err("Pass --columns 1,2")),
        ("graph FILE", "a -> {b c}\nb -> d\n", Err("Graphviz group")),
        ("hackenbush @FILE", "from,to,count\n0,1,2\n", Err("third cell")),
        ("hackenbush @FILE", "u,v,Цвет\n0,1,синий\n", Err("third cell")),
        ("hackenbush @FILE", "u,v,kind\n0,1,red\n", Err("third cell")),
    ]);
    let attributes = "1 2 {'weight': 3, 'a': 1}\n2 3 {}\n";
    assert_eq!(table("--columns 1,2", attributes), table("", "1 -> 2 -> 3"));
    assert!(table("", "{1, 2} -> {1}\n{1} -> {}\n").contains("{1},win"));
    for (text, format) in [
        ("c 3 nodes\np sp 3 2\na 1 2 5\na 2 3 5\n", "DIMACS"),
        ("graph [\n  directed 1\n  node [\n    id 0\n  ]\n]\n", "GML"),
        ("Version 1\ngraph\n[\n  directed 1\n]\n", "GML"),
        ("*Vertices 2\n*Arcs\n1 2\n", "Pajek"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n", "Matrix Market"),
        ("<?xml version=\"1.0\"?>\n<graphml>\n", "GraphML"),
        ("digraph {\na -> b\n}", "Graphviz"),
    ] {
        for flags in ["", " --lists", " --columns 2,3"] {
            assert_cases(&[(&format!("graph FILE{flags}"), text, Err(format))]);
        }
    }
}

#[test]
fn the_ground_can_be_any_vertex() {
    assert_cases(&[("hackenbush 1-2 2-3", "", Err("pass --ground 1"))]);
    for (flags, text, phrase) in [
        ("--grundy", "1 2\n2 3\n", "Grundy value: 2"),
        ("--grundy", "1 0\n0 3\n1 4\n", "cut 0-3 (edge 2), to (1-0, 1-4)"),
        ("--misere", "1 0\n0 3\n", "cut 0-3 (edge 2), to (1-0)"),
    ] {
        let output = solve_on(&format!("hackenbush @FILE --ground 1 {flags}"), text.as_bytes()).0;
        assert!(output.contains(phrase), "{output}");
    }
}

#[test]
fn a_spreadsheet_gets_no_formula() {
    let output = table("--no-header", "=1+1,@a\n+b,-c\n-1,\"=SUM(1,2)\"\n\"x;=2\",y\n");
    for row in [
        "\n'=1+1,win,1,1,'@a\n",
        "\n'+b,win,1,1,'-c\n",
        "\n-1,win,1,1,\"'=SUM(1,2)\"\n",
        "\n\"x;=2\",win",
    ] {
        assert!(output.contains(row), "{output}");
    }
    assert_cases(&[("graph FILE", "a -> \u{1b}[2Jb", Err("control character"))]);
}
