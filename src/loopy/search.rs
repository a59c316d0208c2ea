//! Finds the label of a position: from memory, or by solving all new positions in its reach.
//!
//! A label depends only on the positions that can be reached, and not on where a search started or on
//! what was remembered. That is why no answer depends on earlier calls.

use std::hash::Hash;
use std::sync::Arc;

use super::memory::{Batch, Memory, Remembered};
use crate::budget::Meter;
use crate::budget::footprint::steps_for;
use crate::error::{Error, ErrorKind, Limit};
use crate::search::{Edges, Graph, Numbering};
use crate::sync::Shared;
use crate::theory::traits::ImpartialGame;

/// A fact about a position that follows from the graph of the moves in its reach.
pub(super) trait Label: Remembered {
    /// The working memory of [`solve`](Self::solve) for each node, besides the reversed edges.
    const WORKING_BYTES: u64;

    /// Returns the label of every node.
    fn solve(problem: &Problem<'_, Self>, meter: &mut Meter<'_>) -> Result<Vec<Self>, Error>;
}

/// A graph whose nodes need labels.
pub(super) struct Problem<'a, L> {
    pub(super) edges: &'a Edges,
    /// The nodes that earlier searches have labelled, in rising order. They have no edges here.
    pub(super) known: &'a [(u32, L)],
    /// All the memory that is held or set aside.
    pub(super) bytes: u64,
}

/// Counts one move more. A count overflows only if 2^32 positions are remembered.
pub(super) fn one_more(count: u32) -> Result<u32, Error> {
    let message = "the game has more positions in a row than the solver can count under any budget";
    count.checked_add(1).ok_or_else(|| Error::new(ErrorKind::Unknown, message))
}

/// The state of one call to a solver.
pub(super) struct LoopySearch<'a, G: ImpartialGame, L> {
    game: &'a G,
    meter: Meter<'a>,
    shared: &'a Shared<Memory<G::Position, L>>,
    memory: Option<Arc<Memory<G::Position, L>>>,
    /// The solver's memory for the other kind of label, which takes from the same budget.
    other: &'a dyn Forgettable,
}

/// A memory that can be measured and given up, whatever its labels are.
pub(super) trait Forgettable {
    fn bytes(&self) -> u64;
    fn forget(&self);
}

impl<P: Clone + Eq + Hash, L: Remembered> Forgettable for Shared<Memory<P, L>> {
    fn bytes(&self) -> u64 {
        self.get().map_or(0, |memory| memory.bytes())
    }

    fn forget(&self) {
        self.clear();
    }
}

impl<'a, G: ImpartialGame, L: Label> LoopySearch<'a, G, L> {
    pub(super) fn new(
        game: &'a G,
        meter: Meter<'a>,
        shared: &'a Shared<Memory<G::Position, L>>,
        other: &'a dyn Forgettable,
    ) -> Result<Self, Error> {
        meter.expect_shallow_nesting()?;
        Ok(Self { game, meter, shared, memory: shared.get(), other })
    }

    pub(super) fn label(&mut self, position: &G::Position) -> Result<L, Error> {
        if let Some(label) = self.memory.as_ref().and_then(|memory| memory.get(position)) {
            return Ok(label.clone());
        }
        let held = self.shared.bytes() + self.other.bytes();
        match self.solve(position, held) {
            // What is remembered must not keep a solver from answering, however long it is used.
            Err(error)
                if error.limit() == Some(Limit::Memory) && held > self.meter.memory_limit() / 2 =>
            {
                self.memory = None;
                self.shared.forget();
                self.other.forget();
                self.solve(position, 0)
            }
            result => result,
        }
    }

    /// Returns the move with the least rank, and the first among equals. A rank of `None` rules a move out.
    pub(super) fn least_move<R: Ord>(
        &mut self,
        from: &G::Position,
        rank: impl Fn(&L) -> Option<R>,
    ) -> Result<Option<(R, G::Position)>, Error> {
        let mut best: Option<(R, G::Position)> = None;
        for option in self.game.try_moves(from) {
            let option = option?;
            self.meter.spend(steps_for(&option))?;
            if let Some(rank) = rank(&self.label(&option)?)
                && best.as_ref().is_none_or(|(least, _)| rank < *least)
            {
                best = Some((rank, option));
            }
        }
        Ok(best)
    }

    /// Labels nothing until every position in reach is listed, since a part of a graph proves no draw.
    fn solve(&mut self, root: &G::Position, held: u64) -> Result<L, Error> {
        let (mut known, mut node) = (Vec::new(), 0);
        let graph = Graph::explore_beside(held, [root.clone()], &mut self.meter, |from, add| {
            match self.memory.as_ref().and_then(|memory| memory.get(from)) {
                Some(label) => known.push((node, label.clone())),
                None => self.game.try_moves(from).try_for_each(|to| add(to?))?,
            }
            node += 1;
            Ok(())
        })?;
        let working_bytes = graph.edges.bytes() + graph.edges.len() as u64 * L::WORKING_BYTES;
        let bytes = held + graph.bytes() + working_bytes;
        self.meter.expect_memory(bytes)?;
        let problem = Problem { edges: &graph.edges, known: &known, bytes };
        let labels = L::solve(&problem, &mut self.meter)?;
        let answer = labels[0].clone();
        self.meter.expect_memory(held + graph.bytes() - graph.edges.bytes())?;
        drop(graph.edges);
        self.remember(batch_of_the_new(graph.nodes, labels, &known)?)?;
        Ok(answer)
    }

    fn remember(&mut self, batch: Batch<G::Position, L>) -> Result<(), Error> {
        let most_bytes = self.meter.memory_limit().saturating_sub(self.other.bytes());
        let latest = self.shared.get().unwrap_or_default();
        self.memory = Some(self.shared.offer(latest.with(batch, most_bytes)?, Memory::len));
        Ok(())
    }
}

/// Leaves out the known nodes, so that a batch holds each strongly connected component whole or not at all.
fn batch_of_the_new<P: Clone + Eq + Hash, L: Label>(
    positions: Numbering<P>,
    labels: Vec<L>,
    known: &[(u32, L)],
) -> Result<Batch<P, L>, Error> {
    if known.is_empty() {
        return Ok(Batch::new(positions, labels));
    }
    let mut known = known.iter().map(|&(node, _)| node).peekable();
    let entries = positions.into_iter().zip(labels).zip(0..);
    Batch::of(entries.filter(|(_, node)| known.next_if_eq(node).is_none()).map(|(entry, _)| entry))
}
