//! The answers for all vertices, as a table for people, as CSV, or as a picture for Graphviz.

use std::io::{BufWriter, Write};

use impartial::{Error, LoopyOutcome, LoopySolver, Nimber};

use super::board::{Board, OneToken};
use crate::report::Report;
use crate::support::Failure;

/// A longer cell does not widen its column.
const WIDEST_COLUMN: usize = 40;

/// What is known about one token on one vertex.
struct Answer {
    outcome: LoopyOutcome,
    /// Misère play has no values.
    value: Option<String>,
    remoteness: Option<u64>,
    best_move: Option<usize>,
    move_to_value: Option<usize>,
}

pub(super) struct Table<'a> {
    board: &'a Board,
    answers: Vec<Answer>,
    has_values: bool,
    wanted_value: Option<Nimber>,
}

impl<'a> Table<'a> {
    pub(super) fn solve(board: &'a Board, report: &Report<'_>) -> Result<Self, Error> {
        let (game, has_values) =
            (OneToken { board, is_misere: report.is_misere }, !report.is_misere);
        let (entrance, exit) = (game.entrance(), game.exit());
        let solver = LoopySolver::new(game).with_budget(report.budget.clone());
        // All outcomes are read before any value, so that the two searches need not fit in memory together.
        solver.try_outcome(&entrance)?;
        let play = |vertex| {
            Ok(Answer {
                outcome: solver.try_outcome(&vertex)?,
                value: None,
                remoteness: solver
                    .remoteness(&vertex)?
                    .map(|moves| moves - u64::from(report.is_misere)),
                best_move: solver.best_move(&vertex)?.filter(|&to| to != exit),
                move_to_value: None,
            })
        };
        let mut answers: Vec<Answer> = board.vertices().map(play).collect::<Result<_, Error>>()?;
        solver.clear();
        if has_values {
            solver.value(&entrance)?;
            for (vertex, answer) in answers.iter_mut().enumerate() {
                answer.value = Some(solver.value(&vertex)?.to_string());
                if let Some(value) = &report.wanted_value {
                    answer.move_to_value = solver.move_to_value(&vertex, value)?;
                }
            }
        }
        Ok(Self { board, answers, has_values, wanted_value: report.wanted_value.clone() })
    }

    /// Yields the header, and then a row for each vertex.
    fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        let header = [
            Some("vertex".to_owned()),
            Some(if self.has_values { "outcome" } else { "misère outcome" }.to_owned()),
            self.has_values.then(|| "value".to_owned()),
            Some("remoteness".to_owned()),
            Some("best move".to_owned()),
            self.wanted_value.as_ref().map(|value| format!("move to the value {value}")),
        ];
        let name =
            |vertex: Option<usize>| vertex.map_or("", |vertex| self.board.name(vertex)).to_owned();
        let rows = self.answers.iter().enumerate().map(move |(vertex, answer)| {
            [
                Some(name(Some(vertex))),
                Some(word(answer.outcome).to_owned()),
                answer.value.clone(),
                Some(answer.remoteness.map(|moves| moves.to_string()).unwrap_or_default()),
                Some(name(answer.best_move)),
                self.wanted_value.as_ref().map(|_| name(answer.move_to_value)),
            ]
        });
        [header].into_iter().chain(rows).map(|cells| cells.into_iter().flatten().collect())
    }

    pub(super) fn write_aligned(&self, output: &mut dyn Write) -> Result<(), Failure> {
        let (mut output, mut widths) = (BufWriter::new(output), [0; 6]);
        for row in self.rows() {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.chars().count().clamp(*width, WIDEST_COLUMN);
            }
        }
        for row in self.rows() {
            let cells: Vec<String> =
                row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
            writeln!(output, "{}", cells.join("  ").trim_end())?;
        }
        Ok(output.flush()?)
    }

    pub(super) fn write_csv(&self, output: &mut dyn Write) -> Result<(), Failure> {
        let mut output = BufWriter::new(output);
        for row in self.rows() {
            writeln!(output, "{}", row.into_iter().map(csv_cell).collect::<Vec<_>>().join(","))?;
        }
        Ok(output.flush()?)
    }

    /// The nodes are numbers, and a name appears only inside a label, where it cannot be taken for syntax.
    pub(super) fn write_dot(&self, output: &mut dyn Write) -> Result<(), Failure> {
        let mut output = BufWriter::new(output);
        writeln!(output, "digraph game {{\n  node [shape=box, style=\"rounded,filled\"];")?;
        for (vertex, answer) in self.answers.iter().enumerate() {
            // Graphviz expands both backslashes and HTML entities in a label.
            let name = self.board.name(vertex).replace('\\', "\\\\");
            let name = name.replace('"', "\\\"").replace('&', "&amp;");
            let value =
                answer.value.as_ref().map(|value| format!(", value {value}")).unwrap_or_default();
            let colour = match answer.outcome {
                LoopyOutcome::PreviousWins => "lightsalmon",
                LoopyOutcome::NextWins => "lightblue",
                LoopyOutcome::Draw => "gray90",
            };
            let label = format!("{name}\\n{}{value}", word(answer.outcome));
            writeln!(output, "  {vertex} [label=\"{label}\", fillcolor={colour}];")?;
        }
        for (from, answer) in self.answers.iter().enumerate() {
            for &to in self.board.options(from) {
                let style = if answer.best_move == Some(to) { " [penwidth=3]" } else { "" };
                writeln!(output, "  {from} -> {to}{style};")?;
            }
        }
        writeln!(output, "}}")?;
        Ok(output.flush()?)
    }
}

/// An apostrophe keeps a spreadsheet from running a name such as `=1+1`. A negative number needs none.
fn csv_cell(cell: String) -> String {
    let is_number = cell.starts_with('-') && cell.parse().is_ok_and(f64::is_finite);
    let is_formula = cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_number;
    let cell = if is_formula { format!("'{cell}") } else { cell };
    if cell.contains([',', ';', '"']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}

/// Names the outcome for the player to move.
fn word(outcome: LoopyOutcome) -> &'static str {
    match outcome {
        LoopyOutcome::PreviousWins => "loss",
        LoopyOutcome::NextWins => "win",
        LoopyOutcome::Draw => "draw",
    }
}
