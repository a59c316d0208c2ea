//! The one reader of edges, for `graph` and `hackenbush`.

mod header;
mod rows;

use clap::Args;

use self::header::Top;
use self::rows::{ARROW, separator_of};
pub(crate) use self::rows::{Ends, Form, Kind};
use crate::support::text::{Lines, Row};
use crate::support::{Failure, cells};

/// The separator, the header and the columns are judged by this many rows.
const SAMPLE: usize = 1000;

/// The flags that say how to read a file of edges.
#[derive(Args, Clone, Copy, Default)]
pub(crate) struct Layout {
    /// What stands between the names in a row: arrow, tab, semicolon, bar, comma or space. The default
    /// is what most rows hold.
    #[arg(long, value_parser = separator)]
    separator: Option<char>,
    /// The first row is a header, not an edge.
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first row is an edge, not a header.
    #[arg(long)]
    no_header: bool,
    /// The columns that hold an edge's start and its end, counted from 1. Other columns are ignored.
    #[arg(long, value_name = "FROM,TO", value_parser = columns, conflicts_with = "lists")]
    columns: Option<[usize; 2]>,
    /// Each row is a vertex, followed by all the vertices that its edges lead to.
    #[arg(long)]
    lists: bool,
}

fn separator(text: &str) -> Result<char, &'static str> {
    let names = ["tab", "semicolon", "bar", "comma", "space", "arrow"];
    let mut all = names.into_iter().zip(cells::DELIMITERS.into_iter().chain([ARROW]));
    let found =
        all.find(|&(name, mark)| text.trim_end_matches('s') == name || text.parse() == Ok(mark));
    found.map(|(_, mark)| mark).ok_or("write arrow, tab, semicolon, bar, comma or space")
}

fn columns(text: &str) -> Result<[usize; 2], &'static str> {
    let place = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    match text.split_once(',').map(|(from, to)| (place(from), place(to))) {
        Some((Some(from), Some(to))) if from != to => Ok([from, to]),
        _ => Err("write two different numbers from 1 on, such as 2,3"),
    }
}

impl Layout {
    /// Passes each edge to `add`, and each vertex that stands alone.
    pub(crate) fn read(
        &self,
        mut lines: Lines<'_>,
        kind: Kind,
        add: &mut Ends<'_>,
    ) -> Result<(), Failure> {
        lines.check = if kind == Kind::Moves { check_direction } else { check_format };
        let mut rows = lines.rows(|_, _| false)?;
        rows.retain(|row| row.text != "\"\"");
        let (sample, mut form) = (&rows[..rows.len().min(SAMPLE)], Form::new(kind, *self));
        form.separator = self.separator.unwrap_or_else(|| most_common_separator(sample));
        let top = Vec::from_iter(sample.iter().map(|row| form.names(&row.text)));
        let start = Top { rows: &rows, names: &top, form: &form }.start()?;
        let header = start.checked_sub(1).map_or(&[][..], |place| &top[place]);
        if start == rows.len() {
            return Err("the input holds no edge. Write one in each row, such as 0,1".into());
        }
        form.choose_columns(header, &top[start..])?;
        form.choose_dashes(&sample[start..], header.len() > 1)?;
        // Files that were joined repeat their header. A forced one, such as the counts `5 6`, may be an edge too.
        let is_repeat = |row: &&Row| start > 0 && !self.header && row.text == rows[start - 1].text;
        let mut body = rows[start..].iter().filter(|row| !is_repeat(row));
        body.try_for_each(|row| form.read(&row.text, add).map_err(|cause| row.fault(cause)))
    }
}

/// A space counts only in a row that has no other separator.
fn most_common_separator(rows: &[Row]) -> char {
    let holds = |row: &Row, mark: char| match mark {
        ARROW | ' ' => separator_of(&row.text) == Some(mark),
        _ => cells::masked(row.text.trim()).contains(mark),
    };
    let is_first_in_a_row =
        |&mark: &char| rows.iter().any(|row| separator_of(&row.text) == Some(mark));
    let marks = cells::DELIMITERS.into_iter().rev().chain([ARROW]).filter(is_first_in_a_row);
    marks.max_by_key(|&mark| rows.iter().filter(|row| holds(row, mark)).count()).unwrap_or(',')
}

/// Refuses a line that gives away the format of another program.
fn check_format(line: &str) -> Result<(), String> {
    let mut words = line.split_whitespace();
    let format = match (words.next().unwrap_or_default(), words.next().unwrap_or_default()) {
        ("graph", "[") | ("graph[" | "[", "") => "GML or JSON",
        ("digraph" | "graph" | "strict" | "digraph{" | "graph{", _) if line.contains('{') => {
            "Graphviz"
        }
        ("p", "sp" | "edge" | "col" | "max" | "min") if words.nth(1).is_some() => "DIMACS",
        ("*Vertices" | "*vertices", _) => "Pajek",
        ("%%MatrixMarket", _) => "Matrix Market",
        ("<?xml" | "<graphml" | "<gexf", _) => "GraphML or other XML",
        _ => return Ok(()),
    };
    Err(format!("it belongs to a {format} file. Write one edge in each row, such as 0,1"))
}

/// Also refuses a line that marks edges as undirected.
fn check_direction(line: &str) -> Result<(), String> {
    check_format(line)?;
    let marks = ["undirected", "ungerichtet", "non orient", "non dirig", "no dirigid"];
    let letters = line.contains(char::is_alphabetic).then(|| line.to_ascii_lowercase());
    let is_marked = letters.is_some_and(|text| marks.iter().any(|mark| text.contains(mark)))
        || !line.starts_with(['#', '/', '%']) && cells::masked(line).contains(" -- ");
    let fault = "it marks edges as undirected. Remove the mark, and write a <-> b for both moves";
    if is_marked { Err(fault.into()) } else { Ok(()) }
}
