//! All positions in reach, as a graph on numbers.

mod numbering;

use std::fmt::Debug;
use std::hash::Hash;

pub(crate) use self::numbering::Numbering;
use super::stack::{cycle, push};
use crate::budget::Meter;
use crate::budget::footprint::{bytes_of, owned_bytes, steps_for};
use crate::error::Error;
use crate::theory::traits::ImpartialGame;

/// A new node misses the cache, however few edges it has.
const LEAST_STEPS_FOR_A_NODE: u64 = 3;

/// A list of nodes for each node.
#[derive(Default)]
pub(crate) struct Edges {
    /// Where each node's list ends in `targets`.
    ends: Vec<u32>,
    targets: Vec<u32>,
}

impl Edges {
    /// Returns the number of nodes.
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(crate) fn of(&self, node: u32) -> &[u32] {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.targets[start as usize..self.ends[node as usize] as usize]
    }

    pub(crate) fn bytes(&self) -> u64 {
        bytes_of(&self.ends) + bytes_of(&self.targets)
    }

    /// Returns the steps that one pass over a node's list costs. It hashes nothing, so it is cheap.
    #[inline]
    pub(crate) fn steps_of(list: &[u32]) -> u64 {
        1 + list.len() as u64 / 4
    }

    /// Lists for each node the nodes that lead to it, by the edges for which `is_kept(from, to)` holds.
    pub(crate) fn reversed(
        &self,
        is_kept: impl Fn(u32, u32) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Error> {
        let mut ends = vec![0; self.len()];
        self.for_each(&is_kept, meter, |_, to| ends[to as usize] += 1)?;
        // Each entry becomes the start of its list, and moves to the end as the list is filled.
        let count = ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        let mut targets = vec![0; count as usize];
        self.for_each(&is_kept, meter, |from, to| {
            targets[ends[to as usize] as usize] = from;
            ends[to as usize] += 1;
        })?;
        Ok(Self { ends, targets })
    }

    fn for_each(
        &self,
        is_kept: impl Fn(u32, u32) -> bool,
        meter: &mut Meter<'_>,
        mut visit: impl FnMut(u32, u32),
    ) -> Result<(), Error> {
        (0..self.len() as u32).try_for_each(|from| {
            let list = self.of(from);
            list.iter().filter(|&&to| is_kept(from, to)).for_each(|&to| visit(from, to));
            meter.spend(Self::steps_of(list))
        })
    }
}

/// Nodes are numbered in the order in which they are found.
pub(crate) struct Graph<P> {
    pub(crate) nodes: Numbering<P>,
    pub(crate) edges: Edges,
    owned_bytes: u64,
    /// The memory that the caller holds besides this graph.
    other_bytes: u64,
}

/// Nodes that have been met, and get their numbers together.
struct Waiting<P> {
    nodes: Vec<P>,
    steps: u64,
}

impl<P: Clone + Eq + Hash + Debug> Graph<P> {
    /// A node has a place in a list and a slot in a table, and both need room to grow.
    const NODE_BYTES: u64 = 2 * size_of::<P>() as u64 + 32;

    /// Lists all nodes that `roots` lead to. `expand` shows its second argument each successor of a node.
    pub(crate) fn explore(
        roots: impl IntoIterator<Item = P>,
        meter: &mut Meter<'_>,
        expand: impl FnMut(&P, &mut dyn FnMut(P) -> Result<(), Error>) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        Self::explore_beside(0, roots, meter, expand)
    }

    /// Lists all positions of a game that `roots` lead to.
    pub(crate) fn of_moves(
        game: &impl ImpartialGame<Position = P>,
        roots: impl IntoIterator<Item = P>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Error> {
        Self::explore(roots, meter, |from, add| game.try_moves(from).try_for_each(|to| add(to?)))
    }

    /// Explores within the memory that `other_bytes` leave of the budget.
    pub(crate) fn explore_beside(
        other_bytes: u64,
        roots: impl IntoIterator<Item = P>,
        meter: &mut Meter<'_>,
        mut expand: impl FnMut(&P, &mut dyn FnMut(P) -> Result<(), Error>) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        meter.expect_shallow_nesting()?;
        let mut graph =
            Self { nodes: Numbering::new(), edges: Edges::default(), owned_bytes: 0, other_bytes };
        let mut waiting = Waiting { nodes: Vec::new(), steps: 0 };
        roots.into_iter().try_for_each(|root| graph.add(root, &mut waiting, meter))?;
        graph.number_all(&mut waiting, meter)?;
        graph.edges.targets.clear();
        while let Some(node) = graph.nodes.get(graph.edges.len()).cloned() {
            meter.solved = graph.edges.len() as u64;
            let mut unpaid = LEAST_STEPS_FOR_A_NODE;
            expand(&node, &mut |successor| {
                unpaid = unpaid.saturating_sub(1);
                graph.add(successor, &mut waiting, meter)
            })?;
            meter.spend(unpaid)?;
            push(&mut graph.edges.ends, (graph.edges.targets.len() + waiting.nodes.len()) as u32)?;
            if graph.edges.len() == graph.nodes.len() {
                graph.number_all(&mut waiting, meter)?;
            }
        }
        Ok(graph)
    }

    #[inline]
    fn add(
        &mut self,
        node: P,
        waiting: &mut Waiting<P>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let steps = steps_for(&node);
        meter.spend(steps)?;
        waiting.nodes.push(node);
        // Counting steps and not nodes keeps huge positions from piling up.
        waiting.steps += steps;
        if waiting.steps < Numbering::<P>::GROUP as u64 {
            Ok(())
        } else {
            self.number_all(waiting, meter)
        }
    }

    /// Appends the numbers of the waiting nodes to the edges.
    fn number_all(&mut self, waiting: &mut Waiting<P>, meter: &Meter<'_>) -> Result<(), Error> {
        let old = self.nodes.len();
        self.nodes.add_all(&mut waiting.nodes, |number| push(&mut self.edges.targets, number))?;
        waiting.steps = 0;
        self.owned_bytes += self.nodes[old..].iter().map(owned_bytes).sum::<u64>();
        meter.expect_memory(self.other_bytes + self.bytes())
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.nodes.len() as u64 * Self::NODE_BYTES + self.owned_bytes + self.edges.bytes()
    }

    /// Returns the number of a node, which must be in the graph.
    pub(crate) fn number(&self, node: &P) -> u32 {
        self.nodes.number_of(node).expect("the node is a root")
    }

    /// Lists the nodes so that each comes after its successors, in the order of their longest paths.
    pub(crate) fn successors_first(&self, meter: &mut Meter<'_>) -> Result<Vec<u32>, Error> {
        // A height is 0 until the node is met, and `OPEN` until all its successors have one.
        const OPEN: u32 = u32::MAX;
        meter.expect_memory(self.other_bytes + self.bytes() + 16 * self.edges.len() as u64)?;
        let mut order: Vec<u32> = (0..self.edges.len() as u32).collect();
        // The stack holds each open node with the number of its successors that have been met.
        let (mut heights, mut stack) = (vec![0; order.len()], Vec::with_capacity(order.len()));
        for &root in &order {
            if heights[root as usize] == 0 {
                stack.push((root, 0_u32));
            }
            while let Some((node, met)) = stack.pop() {
                heights[node as usize] = OPEN;
                let successors = self.edges.of(node);
                let height = |&next: &u32| heights[next as usize];
                let mut rest = (met..).zip(&successors[met as usize..]);
                match rest.find(|(_, next)| matches!(height(next), 0 | OPEN)) {
                    Some((_, next)) if height(next) == OPEN => {
                        return Err(cycle(&self.nodes[*next as usize]));
                    }
                    Some((place, &next)) => stack.extend([(node, place + 1), (next, 0)]),
                    None => {
                        meter.spend(Edges::steps_of(successors))?;
                        heights[node as usize] =
                            1 + successors.iter().map(height).max().unwrap_or(0);
                    }
                }
            }
        }
        drop(stack);
        order.sort_by_key(|&node| heights[node as usize]);
        Ok(order)
    }
}
