//! Finds every cut that leaves a given value.
//!
//! The bridges divide the graph into *pieces*. The value of a piece includes all that stands on it. The
//! wanted value is passed up from the ground, and tells each piece by what XOR its own value must change.

use super::adjacency::GROUND;
use super::chains::Chains;
use super::rings::{self, Link};
use super::tree::Tree;
use crate::theory::nimber::Nimber;

/// Returns the indices of the edges whose cut leaves `value`, in rising order.
pub(super) fn to_value(tree: &Tree<'_>, value: &Nimber) -> Vec<usize> {
    // A value is at most the number of edges, and no move keeps the value.
    let is_possible = |wanted: &usize| *wanted < tree.edge_count() && *wanted != tree.value();
    let Some(wanted) = value.to_natural().filter(is_possible) else { return Vec::new() };
    let mut cuts = Vec::new();
    let changes = cut_bridges(tree, wanted, &mut cuts);
    cut_rings(tree, &changes, &mut cuts);
    cuts.sort_unstable();
    cuts
}

/// Adds the bridges that serve to `cuts`. Returns, for each vertex, the change that its piece must make.
/// That is 0 if no cut in the piece or beyond it can serve, since every cut changes the value.
fn cut_bridges(tree: &Tree<'_>, wanted: usize, cuts: &mut Vec<usize>) -> Vec<usize> {
    let mut changes = vec![0; tree.vertices().len()];
    changes[GROUND] = tree.value() ^ wanted;
    for (number, vertex) in tree.vertices().iter().enumerate().skip(1) {
        let change = changes[vertex.parent];
        if !vertex.is_on_bridge() {
            changes[number] = change;
        } else if let Some(wanted_beyond) = (vertex.branch_value() ^ change).checked_sub(1) {
            changes[number] = vertex.value ^ wanted_beyond;
        } else {
            cuts.push(vertex.stem);
        }
    }
    changes
}

/// Adds the edges on cycles that serve to `cuts`.
///
/// A whole ring is worth the XOR of its weights and of 1 for each edge. A cut leaves two chains of
/// bridges in its place, one on either side.
fn cut_rings(tree: &Tree<'_>, changes: &[usize], cuts: &mut Vec<usize>) {
    let mut chains = Chains::new(tree.edge_count());
    let (mut weights, mut before, mut after) = (Vec::new(), Vec::new(), Vec::new());
    for ring in rings::links(tree).chunk_by(Link::shares_ring_with) {
        let ends = tree.ends(ring[0].edge(tree)).expect("a ring reaches the ground");
        let change = changes[ends.far];
        if change == 0 {
            continue;
        }
        weights.clear();
        weights.extend(ring.windows(2).map(|pair| pair[0].weight_up_to(&pair[1], tree)));
        chains.evaluate(weights.iter().copied(), &mut before);
        chains.evaluate(weights.iter().copied().rev(), &mut after);
        let whole = weights.iter().fold(ring.len() % 2, |sum, weight| sum ^ weight);
        let values = before.iter().zip(after.iter().rev()).map(|(before, after)| before ^ after);
        let serving = ring.iter().zip(values).filter(|(_, value)| *value == whole ^ change);
        cuts.extend(serving.map(|(link, _)| link.edge(tree)));
    }
}
