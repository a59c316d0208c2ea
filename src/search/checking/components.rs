//! Holds both kinds of components against the moves.

use std::fmt::Debug;
use std::hash::Hash;

use foldhash::HashMap;

use super::OnlyMoves;
use crate::budget::Meter;
use crate::error::{Error, debug_excerpt};
use crate::search::graph::Graph;
use crate::search::solver::Solver;
use crate::theory::sums::ListSum;
use crate::theory::traits::ImpartialGame;

/// The memory of one tree in the table of trees, besides its options.
const TREE_BYTES: u64 = 96;

impl<G: ImpartialGame> Solver<G> {
    pub(super) fn wrong_components(&self, position: &G::Position) -> Result<Option<String>, Error> {
        let Some(parts) = self.game.components(position) else { return Ok(None) };
        let claim = || format!("components gives {}", debug_excerpt(&parts));
        if parts.len() > 1 && parts.contains(position) {
            return Ok(Some(format!("{}, so the position would be split without end", claim())));
        }
        let sum =
            parts.iter().try_fold(0, |sum, part| self.true_value(part).map(|own| sum ^ own))?;
        let value = self.true_value(position)?;
        Ok((sum != value).then(|| {
            format!("{}, whose sum has the value {sum}, but search finds {value}", claim())
        }))
    }

    pub(super) fn wrong_exact_components(
        &self,
        position: &G::Position,
    ) -> Result<Option<String>, Error> {
        let Some(parts) = self.game.exact_components(position) else { return Ok(None) };
        let (game, sides) = (ListSum::new(OnlyMoves(&self.game)), [vec![position.clone()], parts]);
        let meter = &mut self.budget().meter("the comparison of the game trees");
        let graph = Graph::of_moves(&game, sides.clone(), meter)?;
        let trees = number_trees(&graph, meter)?;
        let [whole, sum] = sides.each_ref().map(|side| trees[graph.number(side) as usize]);
        Ok((whole != sum).then(|| {
            let parts = debug_excerpt(&sides[1]);
            format!("exact_components gives {parts}, whose sum has another game tree")
        }))
    }
}

/// Returns a number for each node. Two nodes get the same number if their options have the same numbers.
fn number_trees<P: Clone + Eq + Hash + Debug>(
    graph: &Graph<P>,
    meter: &mut Meter<'_>,
) -> Result<Vec<u32>, Error> {
    let order = graph.successors_first(meter)?;
    let mut bytes = graph.bytes() + 8 * order.len() as u64;
    let (mut numbers, mut trees) = (vec![0; order.len()], HashMap::default());
    for node in order {
        let successors = graph.edges.of(node).iter();
        let mut options: Vec<u32> = successors.map(|&next| numbers[next as usize]).collect();
        meter.spend(1 + options.len() as u64 / 2)?;
        options.sort_unstable();
        options.dedup();
        let count = trees.len() as u32;
        numbers[node as usize] = *trees.entry(options).or_insert_with_key(|options| {
            bytes += TREE_BYTES + 4 * options.capacity() as u64;
            count
        });
        meter.expect_memory(bytes)?;
    }
    Ok(numbers)
}
