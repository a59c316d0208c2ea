//! Solves a game whose moves are the edges of a graph in a file.

mod board;
mod names;
mod table;
mod tokens;

use clap::Args;

use self::board::Board;
use self::names::Names;
use self::table::Table;
use crate::edges::{Kind, Layout};
use crate::request::Request;
use crate::support::Failure;
use crate::support::text::Lines;

const FILE_HELP: &str = "\
Each line of the file is one move, such as `a,b`, `a;b`, `a b` or `a -> b`, or one vertex alone.
Put a name in double quotes if it holds a separator. A comment starts with # and a space.
A header such as `from,to` chooses the columns, and may have titles above it.
Names are never shortened in the table, and the values are shown without --grundy.";

/// A graph from a file, which may have cycles. Move a token along an edge.
#[derive(Args)]
#[command(after_help = FILE_HELP)]
pub(crate) struct Arguments {
    /// The list of moves, or - to read it from standard input.
    file: String,
    /// The vertices that hold a token. Without any, every vertex is solved on its own.
    tokens: Vec<String>,
    #[command(flatten)]
    layout: Layout,
    /// Every name is meant as it is written, so `a` and `A`, or `2` and `2.0`, are two vertices, and `NA` is one.
    #[arg(long)]
    literal_names: bool,
    /// Write the table of all vertices as CSV. A name that a spreadsheet would take for a formula, such
    /// as =1+1, gets an apostrophe before it.
    #[arg(long, conflicts_with_all = ["tokens", "dot"])]
    csv: bool,
    /// Write the solved graph for Graphviz.
    #[arg(long, conflicts_with = "tokens")]
    dot: bool,
}

impl Arguments {
    pub(crate) fn run(&self, request: &mut Request<'_>) -> Result<(), Failure> {
        if self.dot && request.report.wanted_value.is_some() {
            return Err(
                "--dot cannot show the moves of --to-grundy; leave out one of the two".into()
            );
        }
        let board = match self.file.as_str() {
            "-" => self.read(request.take_input())?,
            path => Lines::of_file(path, |lines| self.read(lines))?,
        };
        let report = &mut request.report;
        if !self.tokens.is_empty() {
            return tokens::answer(&board, &self.tokens, report);
        }
        let table = Table::solve(&board, report)?;
        match (self.csv, self.dot) {
            (true, _) => table.write_csv(report.screen.output),
            (_, true) => table.write_dot(report.screen.output),
            _ => table.write_aligned(report.screen.output),
        }
    }

    fn read(&self, lines: Lines<'_>) -> Result<Board, Failure> {
        let mut names = Names::new(self.literal_names);
        self.layout.read(lines, Kind::Moves, &mut |from, to| names.add(from, to))?;
        names.finish()
    }
}
