//! Sorts the edges that are not bridges into rings.
//!
//! A *ring* is a class of edges that lie on exactly the same cycles. Cutting one of them turns the others
//! into bridges, and makes no other bridge. Two tree edges are in one ring if the same back edges span
//! them. It is enough to compare how many do, and which of them has its near end farthest from the ground.

use std::cmp::Reverse;

use super::tree::{Ends, Tree};

/// An edge of a ring. The order of the fields brings each ring together, with its edges in order around it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    key: RingKey,
    place: Place,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RingKey {
    /// Of the back edges that span the ring's tree edges, the one whose near end is farthest from the ground.
    back_edge: usize,
    spans: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    /// The tree edge that leads from this vertex to its parent.
    StemOf(usize),
    /// The key's back edge, which closes the ring if no other back edge spans it.
    BackEdge,
}

impl Link {
    pub(super) fn shares_ring_with(&self, other: &Self) -> bool {
        self.key == other.key
    }

    pub(super) fn edge(&self, tree: &Tree<'_>) -> usize {
        match self.place {
            Place::StemOf(vertex) => tree.vertices()[vertex].stem,
            Place::BackEdge => self.key.back_edge,
        }
    }

    /// Returns the value of all that stands between this edge and the next one of its ring.
    pub(super) fn weight_up_to(&self, next: &Self, tree: &Tree<'_>) -> usize {
        let value_beyond = |link: &Self| match link.place {
            Place::StemOf(vertex) => tree.vertices()[vertex].value,
            Place::BackEdge => 0,
        };
        value_beyond(self) ^ value_beyond(next) ^ 1
    }
}

/// Returns every edge that lies on a cycle, ring by ring, in O(E log E) time.
pub(super) fn links(tree: &Tree<'_>) -> Vec<Link> {
    let mut back_edges: Vec<(usize, Ends)> =
        tree.grounded().filter(|&(edge, ends)| tree.is_back_edge(edge, ends)).collect();
    back_edges.sort_unstable_by_key(|(_, ends)| Reverse(ends.near));
    // The first back edge to span a stem claims it. A vertex whose stem is claimed points to an ancestor.
    let mut shortcuts: Vec<usize> = (0..tree.vertices().len()).collect();
    let mut links = Vec::new();
    for (back_edge, ends) in back_edges {
        links.push(Link { key: RingKey { back_edge, spans: 1 }, place: Place::BackEdge });
        let mut vertex = first_unclaimed(&mut shortcuts, ends.far);
        while vertex > ends.near {
            let claimed = &tree.vertices()[vertex];
            let key = RingKey { back_edge, spans: claimed.spans };
            links.push(Link { key, place: Place::StemOf(vertex) });
            shortcuts[vertex] = claimed.parent;
            vertex = first_unclaimed(&mut shortcuts, vertex);
        }
    }
    links.sort_unstable();
    links
}

/// Follows the shortcuts towards the ground, and halves the path for the next walk.
fn first_unclaimed(shortcuts: &mut [usize], mut vertex: usize) -> usize {
    while shortcuts[vertex] != vertex {
        shortcuts[vertex] = shortcuts[shortcuts[vertex]];
        vertex = shortcuts[vertex];
    }
    vertex
}
