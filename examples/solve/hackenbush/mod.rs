//! Answers for Green Hackenbush.

mod edges;

use std::collections::HashSet;

use clap::Args;
use impartial::prelude::*;
use impartial::{GreenHackenbush, Outcome, Solver};

use self::edges::Edge;
use crate::report::{Report, Show};
use crate::request::Request;
use crate::support::Failure;
use crate::support::input::Reader;
use crate::support::text::{self, Lines};

/// A larger graph is shown in part, and its moves are named without the graphs that they lead to.
const MOST_EDGES_SHOWN: usize = 40;

/// Green Hackenbush. Cut an edge of a graph, and whatever loses touch with the ground falls.
#[derive(Args)]
#[command(alias = "green-hackenbush")]
pub(crate) struct Arguments {
    /// Edges such as 0-1 1-2 or "(0,1) (1,2)", where vertex 0 is the ground. An @file, or - for standard
    /// input, holds one graph and may also have an edge on each line, in two columns.
    edges: Vec<String>,
    /// Read a graph from each line of standard input.
    #[arg(long)]
    each_line: bool,
}

impl Arguments {
    pub(crate) fn run(&self, request: &mut Request<'_>) -> Result<(), Failure> {
        let is_piped = self.edges == ["-"];
        if self.each_line {
            if !is_piped && !self.edges.is_empty() {
                return Err("--each-line reads standard input, so give no edges or files".into());
            }
            return request.each_line(text::is_heading, |line, reader, report| {
                answer(edges::from_line(line, reader)?, reader, report)
            });
        }
        let Request { input, reader, report } = request;
        let edges = match is_piped {
            true => edges::from_lines(Lines::new(input), reader)?,
            false => edges::from_arguments(&self.edges, reader)?,
        };
        answer(edges, reader, report)
    }
}

struct Graph<'a>(&'a [Edge]);

impl Show for Graph<'_> {
    fn show(&self) -> String {
        let shown = self.0.iter().take(MOST_EDGES_SHOWN).map(|(a, b)| format!("{a}-{b}"));
        let shown = shown.collect::<Vec<_>>().join(", ");
        match self.0.len() {
            ..=MOST_EDGES_SHOWN => format!("({shown})"),
            count => format!("({shown}, ... [{count} edges])"),
        }
    }
}

fn answer(
    from: Vec<Edge>,
    reader: &mut Reader<'_>,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    let game = GreenHackenbush::new();
    let floating = game.floating_edges(&from);
    if let Some(&first) = floating.first() {
        let (count, first) = (floating.len(), name(&from, first));
        reader.note(format!(
            "{count} edge(s) do not reach the ground, which is vertex 0, and are out of play. The first is {first}"
        ));
    }
    if report.is_misere {
        return misere_by_search(&from, &floating, report);
    }
    let value = game.grundy(&from)?;
    let outcome = if value.is_zero() { Outcome::PreviousWins } else { Outcome::NextWins };
    report.verdict(&Graph(&from), outcome)?;
    let reason = "By the colon and fusion principles, the graph plays like a Nim heap of";
    report.fact("Why", format_args!("{reason} {value}. In a P-position that heap is 0."))?;
    report.moves(game.winning_cuts(&from).into_iter().map(|cut| describe(&from, cut)))?;
    if let Some(wanted) = report.wanted_value.clone() {
        let cuts = game.cuts_to_grundy(&from, &wanted);
        let text = cuts.first().map_or("none".to_owned(), |&cut| describe(&from, cut));
        report.fact(&format!("Move to the value {wanted}"), text)?;
    }
    if report.wants_value { report.fact("Grundy value", value) } else { Ok(()) }
}

fn misere_by_search(
    from: &Vec<Edge>,
    floating: &[usize],
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    let game = GreenHackenbush::new();
    let solver = Solver::new(&game).with_budget(report.budget.clone());
    report.verdict(&Graph(from), solver.try_misere_outcome(from)?)?;
    report.fact("Why", "No formula applies, so this was found by search.")?;
    let lost: HashSet<_> = solver.try_misere_winning_moves(from)?.collect();
    let cuts = (0..from.len()).filter(|index| floating.binary_search(index).is_err());
    let winning = cuts.zip(game.moves(from)).filter(|(_, to)| lost.contains(to));
    report.moves(winning.map(|(cut, _)| describe(from, cut)))
}

/// Edges are counted from 1, as they stand in the input.
fn name(edges: &[Edge], index: usize) -> String {
    format!("{}-{} (edge {})", edges[index].0, edges[index].1, index + 1)
}

fn describe(from: &[Edge], cut: usize) -> String {
    let is_small = from.len() <= MOST_EDGES_SHOWN;
    match is_small.then(|| GreenHackenbush::new().cut(from, cut)) {
        Some(Ok(to)) => format!("cut {}, to {}", name(from, cut), Graph(&to).show()),
        _ => format!("cut {}", name(from, cut)),
    }
}
