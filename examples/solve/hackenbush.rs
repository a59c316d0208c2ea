//! Answers for Green Hackenbush.

use std::collections::HashSet;

use clap::Args;
use impartial::prelude::*;
use impartial::{GreenHackenbush, Outcome, Solver};

use crate::edges::{Form, Kind, Layout};
use crate::report::{Report, Show};
use crate::request::Request;
use crate::support::input::{Limit, Reader, Shape};
use crate::support::text::{Lines, unreadable};
use crate::support::{Failure, lists};

type Edge = (u32, u32);

/// A graph of this size needs about two gigabytes.
const MOST_EDGES: usize = 10_000_000;
const VERTEX: Limit = Limit { digits: 1000, reason: "the largest vertex is 4294967295" };
/// A larger graph is shown in part, and its moves are named without the graphs that they lead to.
const MOST_EDGES_SHOWN: usize = 40;

/// Green Hackenbush. Cut an edge of a graph, and whatever loses touch with the ground falls.
#[derive(Args)]
#[command(alias = "green-hackenbush")]
pub(crate) struct Arguments {
    /// Edges such as 0-1 1-2 or "(0,1) (1,2)". An @file, or - for standard input, holds one graph and may
    /// also have an edge on each line, in two columns.
    edges: Vec<String>,
    /// Read a graph from each line of standard input.
    #[arg(long)]
    each_line: bool,
    /// The vertex that is the ground.
    #[arg(long, value_name = "VERTEX", default_value_t = 0)]
    ground: u32,
    #[command(flatten)]
    layout: Layout,
}

impl Arguments {
    pub(crate) fn run(&self, request: &mut Request<'_>) -> Result<(), Failure> {
        let is_piped = self.edges == ["-"];
        if self.each_line {
            if !is_piped && !self.edges.is_empty() {
                return Err("--each-line reads standard input, so give no edges or files".into());
            }
            return request.each_row(Shape::Exactly(2), is_list, |_, row, _, report| {
                let mut edges = Vec::new();
                read_list(&row.text, &mut edges)?;
                Graph::new(edges, self.ground).answer(report)
            });
        }
        let mut edges = Vec::new();
        if self.edges.iter().all(|word| word.trim().is_empty()) {
            return Err("the edges are missing; write [] for a graph without any".into());
        }
        // The shell has cut a list such as `(0, 1) (1, 2)` at its spaces.
        for words in self.edges.chunk_by(|a, b| !a.starts_with('@') && !b.starts_with('@')) {
            let text = words.join(" ");
            match text.strip_prefix('@') {
                Some(path) => Lines::of_file(path, |lines| self.read_file(lines, &mut edges))?,
                None if is_piped => self.read_file(request.take_input(), &mut edges)?,
                None if text.contains('\n') => {
                    self.read_file(Lines::new(text.as_bytes()), &mut edges)?
                }
                None => read_list(&text, &mut edges)?,
            }
        }
        Graph::new(edges, self.ground).answer(&mut request.report)
    }

    fn read_file(&self, lines: Lines<'_>, edges: &mut Vec<Edge>) -> Result<(), Failure> {
        self.layout.read(lines, Kind::Branches, &mut |from, to| add(edges, from, to))
    }
}

/// A table would take a first row such as `0-1` for a date.
fn is_list(row: &str) -> bool {
    !row.contains(char::is_alphabetic) && read_list(row, &mut Vec::new()).is_ok()
}

fn read_list(text: &str, edges: &mut Vec<Edge>) -> Result<(), Failure> {
    Form::new(Kind::Branches, Layout::default()).read(text, &mut |from, to| add(edges, from, to))
}

fn add(edges: &mut Vec<Edge>, from: &str, to: Option<&str>) -> Result<(), Failure> {
    let to = to.ok_or_else(|| unreadable(from, "an edge has two ends, as in 0-1 or (0,1)"))?;
    if edges.len() == MOST_EDGES {
        return Err(format!("the limit is {MOST_EDGES} edges").into());
    }
    // `1,000` is more likely one number than two.
    if to.starts_with('0') && !from.starts_with('0') {
        lists::check_spaces(&[from, to].map(str::to_owned))?;
    }
    edges.push((vertex(from)?, vertex(to)?));
    Ok(())
}

fn vertex(cell: &str) -> Result<u32, Failure> {
    if let Ok(vertex) = cell.parse() {
        return Ok(vertex);
    } else if cell.contains('-') || cell.starts_with(char::is_alphabetic) {
        return Err(unreadable(cell, "vertices are numbers from 0 up"));
    }
    let number = Reader::default().within(VERTEX, |reader| reader.cell(cell, Shape::Heaps))?;
    number.try_into().map_err(|_| unreadable(cell, VERTEX.reason))
}

/// The library's ground is vertex 0, so that number and `ground` have changed places in the edges.
struct Graph {
    edges: Vec<Edge>,
    ground: u32,
}

/// Exchanges the vertices 0 and `ground`. A second call undoes the first.
fn exchange((first, second): Edge, ground: u32) -> Edge {
    [first, second].map(|end| if end == 0 || end == ground { end ^ ground } else { end }).into()
}

impl Show for Graph {
    fn show(&self) -> String {
        let shown = self.edges.iter().take(MOST_EDGES_SHOWN).map(|&edge| self.ends(edge));
        let shown = shown.collect::<Vec<_>>().join(", ");
        match self.edges.len() {
            ..=MOST_EDGES_SHOWN => format!("({shown})"),
            count => format!("({shown}, ... [{count} edges])"),
        }
    }
}

impl Graph {
    fn new(edges: Vec<Edge>, ground: u32) -> Self {
        Self { edges: edges.into_iter().map(|edge| exchange(edge, ground)).collect(), ground }
    }

    fn answer(&self, report: &mut Report<'_>) -> Result<(), Failure> {
        let (game, from) = (GreenHackenbush::new(), &self.edges);
        let floating = game.floating_edges(from);
        let ends = from.iter().map(|&edge| exchange(edge, self.ground));
        let least = ends.map(|(first, second)| first.min(second)).min();
        if let Some(least) = least.filter(|_| floating.len() == from.len()) {
            let advice = format!("If the ground is vertex {least}, pass --ground {least}");
            return Err(
                format!("no edge reaches the ground, vertex {}. {advice}", self.ground).into()
            );
        }
        report.rules = floating.first().map(|&first| {
            let (count, first) = (floating.len(), self.name(first));
            format!("{count} edge(s) do not reach the ground, and are out of play. The first is {first}.")
        });
        if report.is_misere {
            return self.misere_by_search(&floating, report);
        }
        let value = game.grundy(from)?;
        let outcome = if value.is_zero() { Outcome::PreviousWins } else { Outcome::NextWins };
        report.verdict(self, outcome)?;
        let reason = "By the colon and fusion principles, the graph plays like a Nim heap of";
        report.fact("Why", format_args!("{reason} {value}. In a P-position that heap is 0."))?;
        report.moves(game.winning_cuts(from).into_iter().map(|cut| self.describe(cut)))?;
        if let Some(wanted) = report.wanted_value.clone() {
            let cuts = game.cuts_to_grundy(from, &wanted);
            let text = cuts.first().map_or("none".to_owned(), |&cut| self.describe(cut));
            report.fact(&format!("Move to the value {wanted}"), text)?;
        }
        if report.wants_value { report.fact("Grundy value", value) } else { Ok(()) }
    }

    fn misere_by_search(&self, floating: &[usize], report: &mut Report<'_>) -> Result<(), Failure> {
        let (game, from) = (GreenHackenbush::new(), &self.edges);
        let solver = Solver::new(&game).with_budget(report.budget.clone());
        report.verdict(self, solver.try_misere_outcome(from)?)?;
        report.fact("Why", "No formula applies, so this was found by search.")?;
        let lost: HashSet<_> = solver.try_misere_winning_moves(from)?.collect();
        let cuts = (0..from.len()).filter(|index| floating.binary_search(index).is_err());
        let winning = cuts.zip(game.moves(from)).filter(|(_, to)| lost.contains(to));
        report.moves(winning.map(|(cut, _)| self.describe(cut)))
    }

    fn ends(&self, edge: Edge) -> String {
        let (first, second) = exchange(edge, self.ground);
        format!("{first}-{second}")
    }

    /// Edges are counted from 1, as they stand in the input.
    fn name(&self, index: usize) -> String {
        format!("{} (edge {})", self.ends(self.edges[index]), index + 1)
    }

    fn describe(&self, cut: usize) -> String {
        let (name, is_small) = (self.name(cut), self.edges.len() <= MOST_EDGES_SHOWN);
        match is_small.then(|| GreenHackenbush::new().cut(&self.edges, cut)) {
            Some(Ok(edges)) => format!("cut {name}, to {}", Self { edges, ..*self }.show()),
            _ => format!("cut {name}"),
        }
    }
}
