//! Passes from a node of the tree to its children or grandchildren, and back.
//!
//! Values are below 4p on the way down and below 2p on the way up. Each level up doubles them.

use super::field::{Field, Multiplier};
use super::twiddles::Twiddle;

/// A prime with its roots of unity.
#[derive(Clone, Copy)]
pub(super) struct Ring<'a, F: Field> {
    pub(super) field: F,
    pub(super) twiddles: &'a [Twiddle<F::Primes>],
    minus_one: Twiddle<F::Primes>,
    pub(super) one_half: Twiddle<F::Primes>,
}

impl<'a, F: Field> Ring<'a, F> {
    #[inline(always)]
    pub(super) fn new(lanes: F::Lanes, prime: u64, twiddles: &'a [Twiddle<F::Primes>]) -> Self {
        let [minus_one, one_half] = Twiddle::minus_one_and_one_half(prime);
        Self { field: F::new(lanes, prime), twiddles, minus_one, one_half }
    }

    /// Returns w(`node`).
    #[inline(always)]
    pub(super) fn root(&self, node: usize) -> Multiplier<F> {
        self.field.multiplier(self.twiddles[node])
    }

    /// Returns -1/w(`node`), which is w of the node's [`mirror`].
    #[inline(always)]
    fn inverse_root(&self, node: usize) -> Multiplier<F> {
        if node == 0 { self.field.multiplier(self.minus_one) } else { self.root(mirror(node)) }
    }

    /// Returns the roots of a node and of its two children.
    #[inline(always)]
    fn family(&self, node: usize) -> [Multiplier<F>; 3] {
        let [left, right] = self.twiddles.as_chunks().0[node];
        [self.root(node), self.field.multiplier(left), self.field.multiplier(right)]
    }

    /// Returns the inverse roots of a node and of its two children, given the node's [`mirror`].
    #[inline(always)]
    fn inverse_family(&self, mirror: usize) -> [Multiplier<F>; 3] {
        let [root, right, left] = self.family(mirror);
        let minus_one = self.field.multiplier(self.minus_one);
        if mirror == 0 { [minus_one, minus_one, left] } else { [root, left, right] }
    }

    /// (a, b) becomes (a + wb, a - wb).
    #[inline(always)]
    fn split(
        &self,
        low: F::Vector,
        high: F::Vector,
        root: Multiplier<F>,
    ) -> (F::Vector, F::Vector) {
        let (low, high) = (self.field.below_twice(low), self.field.multiply(high, root));
        (self.field.add(low, high), self.field.difference(low, high))
    }

    /// (a + wb, a - wb) becomes (2a, 2b).
    #[inline(always)]
    fn merge(
        &self,
        plus: F::Vector,
        minus: F::Vector,
        inverse_root: Multiplier<F>,
    ) -> (F::Vector, F::Vector) {
        let field = self.field;
        let high = field.multiply(field.difference(minus, plus), inverse_root);
        (field.sum(plus, minus), high)
    }

    #[inline(always)]
    pub(super) fn split_in_two(&self, low: &mut [F::Vector], high: &mut [F::Vector], node: usize) {
        let root = self.root(node);
        for (low, high) in low.iter_mut().zip(high) {
            (*low, *high) = self.split(*low, *high, root);
        }
    }

    #[inline(always)]
    pub(super) fn merge_two(&self, low: &mut [F::Vector], high: &mut [F::Vector], node: usize) {
        let inverse_root = self.inverse_root(node);
        for (low, high) in low.iter_mut().zip(high) {
            (*low, *high) = self.merge(*low, *high, inverse_root);
        }
    }

    /// Takes consecutive nodes of `SIZE` blocks, from `first_node` on, down two levels.
    #[inline(always)]
    pub(super) fn split_nodes<const SIZE: usize>(&self, data: &mut [F::Vector], first_node: usize) {
        if F::IS_PAIRED && SIZE == 4 && data.len() > SIZE {
            for (node, pair) in (first_node..).step_by(2).zip(pairs_of_nodes(data)) {
                *pair = self.split_pair(*pair, [self.family(node), self.family(node + 1)]);
            }
            return;
        }
        let length = self.field.hide(SIZE * F::IN_A_BLOCK);
        for (node, data) in (first_node..).zip(data.chunks_exact_mut(length)) {
            self.split_in_four(data, node);
        }
    }

    /// Undoes [`split_nodes`](Self::split_nodes).
    #[inline(always)]
    pub(super) fn merge_nodes<const SIZE: usize>(&self, data: &mut [F::Vector], first_node: usize) {
        if F::IS_PAIRED && SIZE == 4 && data.len() > SIZE {
            for (node, pair) in (first_node..).step_by(2).zip(pairs_of_nodes(data)) {
                let roots =
                    [self.inverse_family(mirror(node)), self.inverse_family(mirror(node + 1))];
                *pair = self.merge_pair(*pair, roots);
            }
            return;
        }
        let (mut image, length) = (mirror(first_node), self.field.hide(SIZE * F::IN_A_BLOCK));
        for (next, data) in (first_node + 1..).zip(data.chunks_exact_mut(length)) {
            self.merge_quarters(data, self.inverse_family(image));
            image = if next & (next - 1) == 0 { 2 * next - 1 } else { image - 1 };
        }
    }

    #[inline(always)]
    fn split_upper(&self, [a, b, c, d]: Four<F>, [root, ..]: Roots<F>) -> Four<F> {
        let ((w, y), (x, z)) = (self.split(a, c, root), self.split(b, d, root));
        [w, x, y, z]
    }

    #[inline(always)]
    fn split_lower(&self, [w, x, y, z]: Four<F>, [_, left, right]: Roots<F>) -> Four<F> {
        let ((a, b), (c, d)) = (self.split(w, x, left), self.split(y, z, right));
        [a, b, c, d]
    }

    #[inline(always)]
    fn merge_lower(&self, [a, b, c, d]: Four<F>, [_, left, right]: Roots<F>) -> Four<F> {
        let ((w, x), (y, z)) = (self.merge(a, b, left), self.merge(c, d, right));
        [w, x, y, z]
    }

    #[inline(always)]
    fn merge_upper(&self, [w, x, y, z]: Four<F>, [root, ..]: Roots<F>) -> Four<F> {
        let ((a, c), (b, d)) = (self.merge(w, y, root), self.merge(x, z, root));
        [a, b, c, d]
    }

    /// Takes two groups down side by side, so that the processor has work while a product is under way.
    #[inline(always)]
    fn split_pair(&self, [one, other]: [Four<F>; 2], roots: [Roots<F>; 2]) -> [Four<F>; 2] {
        let (one, other) = (self.split_upper(one, roots[0]), self.split_upper(other, roots[1]));
        [self.split_lower(one, roots[0]), self.split_lower(other, roots[1])]
    }

    #[inline(always)]
    fn merge_pair(&self, [one, other]: [Four<F>; 2], roots: [Roots<F>; 2]) -> [Four<F>; 2] {
        let (one, other) = (self.merge_lower(one, roots[0]), self.merge_lower(other, roots[1]));
        [self.merge_upper(one, roots[0]), self.merge_upper(other, roots[1])]
    }

    /// Takes one node down two levels.
    #[inline(always)]
    pub(super) fn split_in_four(&self, data: &mut [F::Vector], node: usize) {
        let roots = self.family(node);
        if F::IS_PAIRED && data.len() > 4 {
            for (([a, e], [b, f]), ([c, g], [d, h])) in quarters(data.as_chunks_mut().0) {
                [[*a, *b, *c, *d], [*e, *f, *g, *h]] =
                    self.split_pair([[*a, *b, *c, *d], [*e, *f, *g, *h]], [roots; 2]);
            }
            return;
        }
        for ((a, b), (c, d)) in quarters(data) {
            [*a, *b, *c, *d] = self.split_lower(self.split_upper([*a, *b, *c, *d], roots), roots);
        }
    }

    /// Undoes [`split_in_four`](Self::split_in_four).
    #[inline(always)]
    pub(super) fn merge_from_four(&self, data: &mut [F::Vector], node: usize) {
        self.merge_quarters(data, self.inverse_family(mirror(node)));
    }

    #[inline(always)]
    fn merge_quarters(&self, data: &mut [F::Vector], roots: Roots<F>) {
        if F::IS_PAIRED && data.len() > 4 {
            for (([a, e], [b, f]), ([c, g], [d, h])) in quarters(data.as_chunks_mut().0) {
                [[*a, *b, *c, *d], [*e, *f, *g, *h]] =
                    self.merge_pair([[*a, *b, *c, *d], [*e, *f, *g, *h]], [roots; 2]);
            }
            return;
        }
        for ((a, b), (c, d)) in quarters(data) {
            [*a, *b, *c, *d] = self.merge_upper(self.merge_lower([*a, *b, *c, *d], roots), roots);
        }
    }
}

/// One vector from each quarter of a node.
type Four<F> = [<F as Field>::Vector; 4];
/// The roots of a node and of its two children.
type Roots<F> = [Multiplier<F>; 3];

#[inline(always)]
fn pairs_of_nodes<T>(data: &mut [T]) -> &mut [[[T; 4]; 2]] {
    data.as_chunks_mut().0.as_chunks_mut().0
}

/// Reflects a node within its power of two. A node's children go to its mirror's, swapped.
#[inline]
pub(super) fn mirror(node: usize) -> usize {
    node.checked_ilog2().map_or(0, |level| node ^ ((1 << level) - 1))
}

type MutablePair<'a, T> = (&'a mut T, &'a mut T);

/// Walks through the four quarters of `data` side by side.
#[inline(always)]
fn quarters<T>(data: &mut [T]) -> impl Iterator<Item = (MutablePair<'_, T>, MutablePair<'_, T>)> {
    let quarter = data.len() / 4;
    let (low, high) = data.split_at_mut(2 * quarter);
    let ((first, second), (third, fourth)) =
        (low.split_at_mut(quarter), high.split_at_mut(quarter));
    first.iter_mut().zip(second).zip(third.iter_mut().zip(fourth))
}
