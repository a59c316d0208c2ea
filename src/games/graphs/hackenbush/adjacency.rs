//! The edges at each vertex, in memory that does not depend on how large the vertices' numbers are.

use foldhash::{HashMap, HashMapExt};

pub(super) type Edge = (u32, u32);

/// The ground has this number in a position, and in every numbering that is derived from it.
pub(super) const GROUND: usize = 0;

/// Ends a linked list. No list of edges is long enough to have an end with this index.
const NO_END: usize = usize::MAX;

/// Hands out the edges at each vertex once. The two ends of edge i have the indices 2i and 2i + 1.
pub(super) struct Adjacency {
    /// The vertex at each end. No vertex has a number above the count of ends.
    vertices: Vec<u32>,
    /// For each vertex, the first of its ends that has not been handed out.
    first_ends: Vec<usize>,
    /// For each end, the next one at the same vertex.
    next_ends: Vec<usize>,
}

/// An edge as it is seen from one of its ends.
pub(super) struct Step {
    pub(super) edge: usize,
    pub(super) to: usize,
}

impl Adjacency {
    pub(super) fn new(edges: &[Edge]) -> Self {
        let mut vertices: Vec<u32> = edges.iter().flat_map(|&(a, b)| [a, b]).collect();
        let mut largest = vertices.iter().copied().max().unwrap_or(0) as usize;
        if largest > vertices.len() {
            largest = renumber(&mut vertices);
        }
        let (mut first_ends, mut next_ends) = (vec![NO_END; largest + 1], vec![0; vertices.len()]);
        for (end, &vertex) in vertices.iter().enumerate().rev() {
            next_ends[end] = std::mem::replace(&mut first_ends[vertex as usize], end);
        }
        Self { vertices, first_ends, next_ends }
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.first_ends.len()
    }

    /// Returns the next edge at `vertex`, in the order of the list. A loop comes twice.
    pub(super) fn take_step(&mut self, vertex: usize) -> Option<Step> {
        let end = self.first_ends[vertex];
        self.first_ends[vertex] = *self.next_ends.get(end)?;
        Some(Step { edge: end / 2, to: self.vertices[end ^ 1] as usize })
    }
}

/// Numbers the vertices without gaps, and returns the largest new number. The ground stays 0.
fn renumber(vertices: &mut [u32]) -> usize {
    let mut numbers = HashMap::with_capacity(vertices.len() / 2);
    numbers.insert(0, 0);
    for vertex in vertices {
        // The count can only pass `u32::MAX` when no vertex is left that would need it.
        let count = numbers.len() as u32;
        *vertex = *numbers.entry(*vertex).or_insert(count);
    }
    numbers.len() - 1
}
