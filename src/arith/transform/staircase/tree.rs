//! The walk down to the leaves and back, over the same tree of roots as the other transforms.
//!
//! Values are below 4.1p in size on the way down, and below 1.8p on the way up.

use bytemuck::cast;

use super::field::{Field, ROOTS, Twiddle};
use crate::arith::lanes::{LANES, SignedLanes};
use crate::arith::parallel;
use crate::arith::transform::butterflies::mirror;

/// What to do at the leaves.
#[derive(Clone, Copy)]
pub(super) enum LeafWork<'a, L: SignedLanes> {
    /// Stop there, with values of at most p/2 in size.
    Transform,
    /// Multiply by the leaves of θ with this kernel, and go back up.
    Times(&'a [L::Signed], super::leaves::Kernel<L>),
}

impl<L: SignedLanes> LeafWork<'_, L> {
    /// Returns the work for one of 2^`levels` equal parts of a node.
    #[inline]
    fn part(self, index: usize, levels: u32) -> Self {
        let Self::Times(windows, kernel) = self else { return self };
        let length = windows.len() >> levels;
        Self::Times(&windows[index * length..][..length], kernel)
    }
}

/// The roots of unity w(j) for the nodes of a tree.
pub(super) struct Tree<L: SignedLanes> {
    pub(super) field: Field<L>,
    twiddles: Vec<Twiddle<L>>,
    minus_one: Twiddle<L>,
}

impl<L: SignedLanes> Tree<L> {
    /// Makes the tree of 2·`length` leaves. w(0) = 1 and w(2^t + j) = w(j)·ω, with ω of order 2^(t+2).
    pub(super) fn new(lanes: L, length: usize) -> Self {
        let (field, mut twiddles) = (Field::new(lanes), Vec::with_capacity(length));
        lanes.enter(
            #[inline(always)]
            || {
                twiddles.push(field.twiddle(cast([1_i32; LANES])));
                while twiddles.len() < length {
                    let root = field.twiddle(cast(ROOTS[twiddles.len().ilog2() as usize + 2]));
                    for node in 0..twiddles.len() {
                        twiddles.push(field.twiddle(field.times(twiddles[node].value, root)));
                    }
                }
                Self { field, minus_one: field.negate(twiddles[0]), twiddles }
            },
        )
    }

    /// Does the work on both children of the root, whose residues are the halves of `data`.
    pub(super) fn run(&self, data: &mut [L::Signed], work: LeafWork<'_, L>) {
        self.walk_children(data, 0, 1, self.twiddles.len(), work);
    }

    /// Takes the root's children after a product, and leaves the lower half of the cycle in `low`. Its
    /// values are below 3.2p in size.
    pub(super) fn merge_lower_half(&self, low: &mut [L::Signed], high: &[L::Signed]) {
        let lanes = self.field.lanes;
        lanes.enter(
            #[inline(always)]
            || {
                for (a, &b) in low.iter_mut().zip(high) {
                    *a = lanes.add_signed(*a, b);
                }
            },
        );
    }

    /// Goes down from a node that has `leaves` leaves, and for a product comes back.
    fn walk(&self, data: &mut [L::Signed], node: usize, leaves: usize, work: LeafWork<'_, L>) {
        let levels = 2 - leaves.ilog2() % 2;
        if levels == 1 {
            self.split_in_two(data, node)
        } else {
            self.split_in_four(data, node)
        }
        match work {
            _ if leaves > 4 => self.walk_children(data, node, levels, leaves >> levels, work),
            LeafWork::Transform => self.centre(data),
            LeafWork::Times(windows, kernel) => kernel(&self.field, data, windows, leaves),
        }
        if let LeafWork::Times(..) = work {
            if levels == 1 { self.merge_two(data, node) } else { self.merge_four(data, node) }
        }
    }

    /// Walks from each node that is `levels` below this one, and has `leaves` leaves.
    #[inline]
    fn walk_children(
        &self,
        data: &mut [L::Signed],
        node: usize,
        levels: u32,
        leaves: usize,
        work: LeafWork<'_, L>,
    ) {
        let (limbs, length) = (super::limbs_in(data.len()), data.len() >> levels);
        if levels > 0 && parallel::is_worthwhile(limbs) {
            let (low, high) = data.split_at_mut(data.len() / 2);
            let side = |data: &mut _, side| {
                self.walk_children(data, 2 * node + side, levels - 1, leaves, work.part(side, 1));
            };
            parallel::join(limbs, || side(low, 0), || side(high, 1));
            return;
        }
        for child in 0..1 << levels {
            let data = &mut data[child * length..][..length];
            self.walk(data, (node << levels) + child, leaves, work.part(child, levels));
        }
    }

    fn centre(&self, data: &mut [L::Signed]) {
        self.field.lanes.enter(
            #[inline(always)]
            || {
                let field = self.field;
                for value in data {
                    *value = field.centre(field.shrink(*value));
                }
            },
        );
    }

    /// (a, b) becomes (a + wb, a - wb).
    pub(super) fn split_in_two(&self, data: &mut [L::Signed], node: usize) {
        let (low, high) = data.split_at_mut(data.len() / 2);
        self.field.lanes.enter(
            #[inline(always)]
            || {
                let (field, root) = (self.field, self.twiddles[node]);
                for (a, b) in low.iter_mut().zip(high) {
                    (*a, *b) = field.sum_and_difference(field.shrink(*a), field.times(*b, root));
                }
            },
        );
    }

    /// Only the first quarter passes both levels without a product, so only it has to shrink.
    pub(super) fn split_in_four(&self, data: &mut [L::Signed], node: usize) {
        self.field.lanes.enter(
            #[inline(always)]
            || {
                let (field, root) = (self.field, self.twiddles[node]);
                let [left, right] = self.twiddles.as_chunks().0[node];
                for ((a, b), (c, d)) in quarters(data) {
                    let (w, y) = field.sum_and_difference(field.shrink(*a), field.times(*c, root));
                    let (x, z) = field.sum_and_difference(*b, field.times(*d, root));
                    (*a, *b) = field.sum_and_difference(w, field.times(x, left));
                    (*c, *d) = field.sum_and_difference(y, field.times(z, right));
                }
            },
        );
    }

    /// Returns -1/w(`node`).
    #[inline(always)]
    fn inverse_root(&self, node: usize) -> &Twiddle<L> {
        if node == 0 { &self.minus_one } else { &self.twiddles[mirror(node)] }
    }

    /// (a + wb, a - wb) becomes (2a, 2b).
    pub(super) fn merge_two(&self, data: &mut [L::Signed], node: usize) {
        let (low, high) = data.split_at_mut(data.len() / 2);
        self.field.lanes.enter(
            #[inline(always)]
            || {
                let (field, root) = (self.field, *self.inverse_root(node));
                for (a, b) in low.iter_mut().zip(high) {
                    let (sum, difference) = field.sum_and_difference(*b, *a);
                    (*a, *b) = (field.shrink(sum), field.times(difference, root));
                }
            },
        );
    }

    /// The right child's product is taken with the other sign. The second quarter is then a difference of
    /// two products, which is below 1.5p in size and need not shrink.
    pub(super) fn merge_four(&self, data: &mut [L::Signed], node: usize) {
        self.field.lanes.enter(
            #[inline(always)]
            || {
                let (field, root) = (self.field, *self.inverse_root(node));
                let [right, left] = match node {
                    0 => [&self.twiddles[1], &self.minus_one],
                    _ => self.twiddles.as_chunks().0[mirror(node)].each_ref(),
                };
                let (left, right) = (*left, *right);
                for ((a, b), (c, d)) in quarters(data) {
                    let (w, x) = field.sum_and_difference(*b, *a);
                    let (y, z) = field.sum_and_difference(*c, *d);
                    let (x, z) = (field.times(x, left), field.times(z, right));
                    let (first, third) = field.sum_and_difference(y, w);
                    let (fourth, second) = field.sum_and_difference(x, z);
                    (*a, *b) = (field.shrink(first), second);
                    (*c, *d) = (field.times(third, root), field.minus_times(fourth, root));
                }
            },
        );
    }
}

type Pair<'a, V> = (&'a mut V, &'a mut V);

#[inline(always)]
fn quarters<V>(data: &mut [V]) -> impl Iterator<Item = (Pair<'_, V>, Pair<'_, V>)> {
    let quarter = data.len() / 4;
    let (low, high) = data.split_at_mut(2 * quarter);
    let ((first, second), (third, fourth)) =
        (low.split_at_mut(quarter), high.split_at_mut(quarter));
    first.iter_mut().zip(second).zip(third.iter_mut().zip(fourth))
}
