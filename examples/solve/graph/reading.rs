//! Turns the lines of a file into a graph, and says how they were read.

use clap::Args;

use super::board::Board;
use super::doubts;
use super::header::{self, Columns, Row};
use super::rows::{self, Direction, Separator};
use crate::support::input::Reader;
use crate::support::{Failure, quote, text};

/// The flags that say how to read the file.
#[derive(Args)]
pub(super) struct Layout {
    /// What stands between the names on a line. The default is what most lines hold.
    #[arg(long)]
    separator: Option<Separator>,
    /// The first row is a header, not a move.
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first row is a move, not a header.
    #[arg(long)]
    no_header: bool,
    /// The columns that hold a move's start and its end, counted from 1. Other columns are ignored.
    #[arg(long, value_name = "FROM,TO", value_parser = columns, conflicts_with = "lists")]
    columns: Option<Columns>,
    /// Each line is a vertex, followed by all the vertices that it moves to.
    #[arg(long)]
    lists: bool,
}

fn columns(text: &str) -> Result<Columns, &'static str> {
    let place = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    match text.split_once(',').map(|(from, to)| (place(from), place(to))) {
        Some((Some(from), Some(to))) if from != to => Ok(Columns { from, to }),
        _ => Err("write two different numbers from 1 on, such as 2,3"),
    }
}

impl Layout {
    pub(super) fn read(&self, lines: &[String], reader: &mut Reader<'_>) -> Result<Board, Failure> {
        let mut rows = content(lines, reader)?;
        let declared = rows.first().and_then(|row| declared_separator(row.text));
        rows.drain(..usize::from(declared.is_some()));
        let stated = self.separator.or(declared);
        let separator = stated.unwrap_or_else(|| Separator::guess(rows.iter().map(|row| row.text)));
        if separator == Separator::Arrow && self.columns.is_some() {
            return Err("--columns does not apply to arrows; name another --separator".into());
        }
        let found = if self.no_header { None } else { header::find(&rows, separator) };
        let place = found.or((self.header && !rows.is_empty()).then_some(0));
        let (top, body) = rows.split_at(place.map_or(0, |place| place + 1));
        let mut parser = Parser {
            layout: self,
            separator,
            is_stated: stated.is_some(),
            columns: self.columns,
            width: if self.columns.is_some() { usize::MAX } else { 2 },
            board: Board::default(),
        };
        let header = parser.skip(top, reader);
        for &row in body {
            if !header.is_empty()
                && row.text.contains(header[0])
                && header::names(row, separator) == header
            {
                reader
                    .note(format!("line {} was skipped, since it repeats the header", row.number));
                continue;
            }
            parser.row(row.text).map_err(|failure| format!("line {}: {failure}", row.number))?;
        }
        if let (None, false, Some(row)) = (place, self.no_header, body.first()) {
            reader.note(format!(
                "line {}, {}, was read as a part of the graph. If it is a header, pass --header",
                row.number,
                quote(row.text.trim())
            ));
        }
        parser.finish(reader)
    }
}

/// Returns the lines that are neither blank nor comments.
fn content<'a>(lines: &'a [String], reader: &mut Reader<'_>) -> Result<Vec<Row<'a>>, Failure> {
    let mut rows = Vec::new();
    for (line, number) in lines.iter().zip(1..) {
        let start = line.trim_start();
        let is_rule = line.contains("---") && line.chars().all(|mark| "-|:+ ".contains(mark));
        if text::is_filler(line) || is_rule || start.starts_with("//") || start.starts_with("% ") {
            if start.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphanumeric)) {
                reader.note(format!("line {number} was skipped as a comment. Put a name that starts with # in quotes"));
            }
            continue;
        }
        let text = rows::without_comment(line).trim_end_matches('\u{1a}');
        text::check_encoding(text).map_err(|failure| format!("line {number}: {failure}"))?;
        if rows.is_empty() && is_graphviz(start) {
            return Err(format!("line {number} starts a Graphviz file, but a list of moves is needed. Keep only the lines such as a -> b").into());
        }
        rows.push(Row { number, text });
    }
    Ok(rows)
}

fn is_graphviz(line: &str) -> bool {
    let word = line.split([' ', '{']).next().unwrap_or_default();
    ["digraph", "graph", "strict"].contains(&word) && line.contains('{')
}

/// Reads the line `sep=;`, with which a file tells Excel its separator.
fn declared_separator(line: &str) -> Option<Separator> {
    clap::ValueEnum::from_str(line.trim_matches('"').strip_prefix("sep=")?, true).ok()
}

struct Parser<'a> {
    layout: &'a Layout,
    separator: Separator,
    /// Whether the separator was named and not guessed. Other separators are then plain parts of names.
    is_stated: bool,
    columns: Option<Columns>,
    /// The most cells that a row may have.
    width: usize,
    board: Board,
}

impl Parser<'_> {
    /// Notes the titles and the header, takes the columns that the header names, and returns its names.
    fn skip<'r>(&mut self, top: &[Row<'r>], reader: &mut Reader<'_>) -> Vec<&'r str> {
        let Some((&header, titles)) = top.split_last() else { return Vec::new() };
        let skipped = titles.iter().map(|row| (row, "a title")).chain([(&header, "a header")]);
        for (row, kind) in skipped {
            let advice = if self.layout.header {
                ""
            } else {
                ". If it is a part of the graph, pass --no-header"
            };
            reader.note(format!(
                "line {}, {}, was skipped as {kind}{advice}",
                row.number,
                quote(row.text.trim())
            ));
        }
        let names = header::names(header, self.separator);
        let is_free =
            self.columns.is_none() && !self.layout.lists && self.separator != Separator::Arrow;
        if let Some(columns) = Columns::named_by(&names).filter(|_| is_free) {
            (self.columns, self.width) = (Some(columns), names.len());
            if names.len() > 2 || columns.from > 0 {
                let (from, to) = (quote(names[columns.from]), quote(names[columns.to]));
                reader.note(format!("moves lead from the column {from} to the column {to}, and no other column is read"));
            }
        }
        names
    }

    fn row(&mut self, line: &str) -> Result<(), Failure> {
        if self.separator == Separator::Arrow {
            return self.statements(line);
        }
        let cells = self.separator.cells(line)?;
        if cells.len() > self.width && !self.layout.lists {
            return Err(format!(
                "{} has {} cells, where at most {} are expected. Pass --lists if each cell after the \
                 first is a move, or --columns to choose two. Put a name in quotes if it holds {}",
                quote(line.trim()), cells.len(), self.width, self.separator.plural()
            ).into());
        }
        let Columns { from, to } = self.columns.unwrap_or(Columns { from: 0, to: 1 });
        let Some(source) = cells.get(from).filter(|cell| !rows::is_empty(cell)) else {
            return Err(format!("column {} is empty, but should name the vertex that a move leaves. --columns chooses other columns", from + 1).into());
        };
        if !self.separator.is_in(line) {
            self.check_alone(line)?;
        }
        let source = self.vertex(source)?;
        let targets = cells.iter().skip(to).take(if self.layout.lists { usize::MAX } else { 1 });
        for target in targets.filter(|cell| !rows::is_empty(cell)) {
            let target = self.vertex(target)?;
            self.board.add_move(source, target);
        }
        Ok(())
    }

    /// Reads a line such as `a -> b -> c, d; d <-> e`.
    fn statements(&mut self, line: &str) -> Result<(), Failure> {
        let statements = Separator::Semicolon.cells(line)?;
        for statement in &statements {
            let parts = Separator::Arrow.split(statement)?;
            match parts.len() {
                1 if statements.len() > 1 => {
                    return Err(format!(
                        "{} has no arrow. Separate the ends of several moves with commas",
                        quote(statement)
                    )
                    .into());
                }
                1 => self.check_alone(statement)?,
                _ => {}
            }
            self.chain(&parts, &rows::directions(statement, &parts))?;
        }
        Ok(())
    }

    fn chain(&mut self, parts: &[&str], directions: &[Direction]) -> Result<(), Failure> {
        let mut left = None;
        for (index, part) in parts.iter().enumerate() {
            let names = Separator::Comma.cells(part)?;
            if names.len() != 1 && (index == 0 || index + 1 < parts.len()) {
                return Err(format!("one name must stand before each arrow, not {}. Put a name in quotes or brackets if it holds commas", quote(part.trim())).into());
            }
            let mut last = None;
            for name in names {
                let right = self.vertex(name)?;
                if let Some(left) = left {
                    self.join(left, directions[index - 1], right);
                }
                last = Some(right);
            }
            left = last;
        }
        Ok(())
    }

    fn join(&mut self, left: usize, direction: Direction, right: usize) {
        if direction != Direction::Left {
            self.board.add_move(left, right);
        }
        if direction != Direction::Right {
            self.board.add_move(right, left);
        }
    }

    /// Refuses a line without the separator that is more likely a move or a title than a vertex.
    fn check_alone(&self, line: &str) -> Result<(), Failure> {
        let all: &[Separator] = clap::ValueEnum::value_variants();
        if all.iter().any(|other| other.is_in(line.trim())) {
            return Err(format!(
                "{} is not separated by {}, as the file's moves are. Put it in quotes if it is one \
                 vertex, start it with # if it is a title, or pass --separator",
                quote(line.trim()),
                self.separator.plural()
            )
            .into());
        }
        Ok(())
    }

    fn vertex(&mut self, cell: &str) -> Result<usize, Failure> {
        let is_plain = cell.chars().all(char::is_alphanumeric);
        if !is_plain && !self.is_stated && !cell.starts_with('"') && self.looks_misread(cell) {
            return Err(format!(
                "{} does not look like one name in a file that is separated by {}. Put it in quotes if \
                 it is one, or pass --separator",
                quote(cell), self.separator.plural()
            ).into());
        }
        Ok(self.board.add_vertex(&rows::name(cell)?))
    }

    fn looks_misread(&self, cell: &str) -> bool {
        let has_punctuation = || {
            cell.ends_with(':') || Separator::Comma.is_in(cell) || Separator::Semicolon.is_in(cell)
        };
        match self.separator {
            // These are the attributes of an edge in Graphviz, and a label in Mermaid.
            Separator::Arrow => {
                (cell.ends_with(']') && cell.contains('=')) || cell.starts_with('|')
            }
            Separator::Space if has_punctuation() || ["-", "--", ">"].contains(&cell) => true,
            _ => Separator::Arrow.is_in(cell) || cell.ends_with([',', ';']),
        }
    }

    fn finish(mut self, reader: &mut Reader<'_>) -> Result<Board, Failure> {
        self.board.drop_repeated_moves();
        let (board, vertices) = (&self.board, self.board.vertices().len());
        let moves: usize = board.vertices().map(|vertex| board.options(vertex).len()).sum();
        if vertices == 0 {
            return Err(
                "it names no vertex. Write one move on each line, such as a,b or a -> b".into()
            );
        }
        let count = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
        reader.note(format!(
            "the graph has {} and {}, read from names that are separated by {}",
            count(vertices, "vertex", "vertices"),
            count(moves, "move", "moves"),
            self.separator.plural()
        ));
        doubts::note_all(board, reader);
        Ok(self.board)
    }
}
