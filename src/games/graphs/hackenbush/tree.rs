//! A depth-first search tree from the ground, with the bridges and the values of the graph.
//!
//! Vertices are numbered in the order in which the search meets them, so a subtree is a range of numbers.
//! An edge outside the tree is a *back edge*: a loop, or an edge from a vertex to one of its ancestors.
//! It *spans* the tree edges between its ends. A *bridge* is a tree edge that no back edge spans.

use super::adjacency::{Adjacency, Edge, GROUND, Step};

pub(super) struct Tree<'a> {
    edges: &'a [Edge],
    /// The ends of each edge, if it reaches the ground.
    ends: Vec<Option<Ends>>,
    vertices: Vec<Vertex>,
}

/// The ends of an edge. `near` is an ancestor of `far`, or for a loop the same vertex.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub(super) near: usize,
    pub(super) far: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    pub(super) parent: usize,
    /// The index of the tree edge that leads to the parent. It means nothing at the ground.
    pub(super) stem: usize,
    /// The number of back edges that span the stem.
    pub(super) spans: usize,
    /// The value of the subtree once all cycles are fused. A back edge counts at its far end.
    pub(super) value: usize,
    /// The number of vertices in the subtree, without this one.
    descendants: usize,
}

impl Vertex {
    pub(super) fn is_on_bridge(&self) -> bool {
        self.spans == 0
    }

    /// Returns the value of the subtree together with its stem. The colon principle covers a bridge, and
    /// the fusion principle turns any other edge into a loop, which is worth 1.
    pub(super) fn branch_value(&self) -> usize {
        if self.is_on_bridge() { self.value + 1 } else { self.value ^ 1 }
    }
}

impl<'a> Tree<'a> {
    pub(super) fn new(edges: &'a [Edge]) -> Self {
        let mut tree = Self { edges, ends: vec![None; edges.len()], vertices: Vec::new() };
        tree.search(Adjacency::new(edges));
        tree
    }

    fn search(&mut self, mut adjacency: Adjacency) {
        let mut numbers = vec![None; adjacency.vertex_count()];
        numbers[GROUND] = Some(GROUND);
        self.vertices.reserve_exact(numbers.len());
        self.vertices.push(Vertex::default());
        let (mut path, mut current) = (vec![GROUND], GROUND);
        while let Some(&from) = path.last() {
            match adjacency.take_step(from) {
                // It is the edge that is skipped, and not the parent, or a double edge would be a bridge.
                Some(Step { edge, .. }) if self.ends[edge].is_some() => {}
                Some(Step { edge, to }) => match numbers[to] {
                    Some(near) => self.add_back_edge(edge, Ends { near, far: current }),
                    None => {
                        current = self.add_child(current, edge);
                        numbers[to] = Some(current);
                        path.push(to);
                    }
                },
                None => {
                    path.pop();
                    current = self.return_to_parent(current);
                }
            }
        }
    }

    fn add_child(&mut self, parent: usize, stem: usize) -> usize {
        let child = self.vertices.len();
        self.ends[stem] = Some(Ends { near: parent, far: child });
        self.vertices.push(Vertex { parent, stem, ..Vertex::default() });
        child
    }

    /// The count of spans at the near end may dip below 0, until the far end's count has come down to it.
    fn add_back_edge(&mut self, edge: usize, ends: Ends) {
        self.ends[edge] = Some(ends);
        let far = &mut self.vertices[ends.far];
        far.value ^= 1;
        far.spans = far.spans.wrapping_add(1);
        let near = &mut self.vertices[ends.near];
        near.spans = near.spans.wrapping_sub(1);
    }

    fn return_to_parent(&mut self, finished: usize) -> usize {
        let child = self.vertices[finished];
        if finished != GROUND {
            let parent = &mut self.vertices[child.parent];
            parent.value ^= child.branch_value();
            parent.spans = parent.spans.wrapping_add(child.spans);
            parent.descendants += child.descendants + 1;
        }
        child.parent
    }

    /// Returns the Grundy value of the whole graph.
    pub(super) fn value(&self) -> usize {
        self.vertices[GROUND].value
    }

    pub(super) fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    pub(super) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub(super) fn ends(&self, edge: usize) -> Option<Ends> {
        self.ends[edge]
    }

    /// Yields the index and the ends of each edge that reaches the ground.
    pub(super) fn grounded(&self) -> impl Iterator<Item = (usize, Ends)> {
        self.ends.iter().enumerate().filter_map(|(edge, ends)| Some((edge, (*ends)?)))
    }

    pub(super) fn is_back_edge(&self, edge: usize, ends: Ends) -> bool {
        ends.near == ends.far || self.vertices[ends.far].stem != edge
    }

    /// Returns the edges that reach the ground without the edge `cut`.
    pub(super) fn after_cut(&self, cut: usize) -> Vec<Edge> {
        let fallen = match self.ends[cut] {
            Some(Ends { near, far }) if near != far && self.vertices[far].is_on_bridge() => {
                far..far + self.vertices[far].descendants + 1
            }
            _ => 0..0,
        };
        let kept =
            self.grounded().filter(|(edge, ends)| *edge != cut && !fallen.contains(&ends.far));
        // Each fallen vertex takes its stem along.
        let mut edges = Vec::with_capacity(self.edges.len() - fallen.len());
        edges.extend(kept.map(|(edge, _)| self.edges[edge]));
        edges
    }
}
