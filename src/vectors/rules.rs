//! The rules of a vector game.

use std::collections::BTreeSet;

use crate::arith::natural::{Natural, try_subtract};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    Normal,
    Misere,
}

/// The moves `first` + k·`step` for k ≥ 0. If the step is 0 that is a single move, a *leap*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Family<const HEAPS: usize> {
    pub(crate) first: [u32; HEAPS],
    pub(crate) step: [u32; HEAPS],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rules<const HEAPS: usize> {
    pub(crate) families: Vec<Family<HEAPS>>,
    /// No move leaves these cells.
    pub(crate) terminal: BTreeSet<[u32; HEAPS]>,
    /// No move lands on these cells.
    pub(crate) forbidden: BTreeSet<[u32; HEAPS]>,
}

impl<const HEAPS: usize> Family<HEAPS> {
    pub(crate) fn leap(take: [u32; HEAPS]) -> Self {
        Self { first: take, step: [0; HEAPS] }
    }

    /// Returns the moves that take the same number from each heap that `is_used`.
    pub(crate) fn line(is_used: impl Fn(usize) -> bool) -> Self {
        let step = std::array::from_fn(|heap| is_used(heap).into());
        Self { first: step, step }
    }

    pub(crate) fn is_leap(&self) -> bool {
        self.step == [0; HEAPS]
    }

    /// Yields the cells that these moves reach, forbidden ones included.
    fn targets<N: Natural>(
        self,
        from: &[N; HEAPS],
    ) -> impl Iterator<Item = [N; HEAPS]> + use<N, HEAPS> {
        let next = move |last: &_| (!self.is_leap()).then(|| less(last, self.step)).flatten();
        std::iter::successors(less(from, self.first), next)
    }

    pub(crate) fn allows<N: Natural>(&self, from: &[N; HEAPS], to: &[N; HEAPS]) -> bool {
        let Some(start) = less(from, self.first) else { return false };
        let mut steps = None;
        start.iter().zip(to).zip(self.step).all(|((start, to), step)| {
            let Some(step) = narrow::<N>(step).filter(|step| !step.is_zero() && to <= start) else {
                return start == to && (step == 0 || steps.get_or_insert_with(N::zero).is_zero());
            };
            let (count, remainder) = start.minus(to).divide(&step);
            remainder.is_zero() && *steps.get_or_insert_with(|| count.clone()) == count
        })
    }

    /// Returns the same moves as far as they fit within `bounds`, so that no vector is longer than that.
    pub(super) fn within(self, bounds: [u64; HEAPS]) -> Option<Self> {
        let fits = |vector: [u32; HEAPS]| {
            vector.iter().zip(bounds).all(|(&take, bound)| u64::from(take) < bound)
        };
        fits(self.first).then(|| if fits(self.step) { self } else { Self::leap(self.first) })
    }
}

fn narrow<N: Natural>(count: u32) -> Option<N> {
    N::from_big(count.into())
}

fn less<N: Natural, const HEAPS: usize>(
    cell: &[N; HEAPS],
    take: [u32; HEAPS],
) -> Option<[N; HEAPS]> {
    let mut rest = cell.clone();
    for (heap, take) in rest.iter_mut().zip(take) {
        *heap = try_subtract(heap, &narrow(take)?)?;
    }
    Some(rest)
}

fn is_among<N: Natural, const HEAPS: usize>(
    cells: &BTreeSet<[u32; HEAPS]>,
    cell: &[N; HEAPS],
) -> bool {
    let is_small = !cells.is_empty() && cell.iter().all(|heap| heap.bit_length() <= 32);
    is_small && cells.contains(&cell.each_ref().map(|heap| heap.to_u32().unwrap_or(0)))
}

impl<const HEAPS: usize> Rules<HEAPS> {
    pub(crate) fn is_terminal<N: Natural>(&self, cell: &[N; HEAPS]) -> bool {
        is_among(&self.terminal, cell)
    }

    pub(crate) fn is_forbidden<N: Natural>(&self, cell: &[N; HEAPS]) -> bool {
        is_among(&self.forbidden, cell)
    }

    /// Yields each move once.
    pub(crate) fn moves<N: Natural>(&self, from: &[N; HEAPS]) -> impl Iterator<Item = [N; HEAPS]> {
        let families = self.families_from(from).iter().enumerate();
        families.flat_map(move |(index, family)| {
            family
                .targets(from)
                .filter(move |to| !self.is_forbidden(to) && self.is_first_with(index, from, to))
        })
    }

    pub(crate) fn is_move<N: Natural>(&self, from: &[N; HEAPS], to: &[N; HEAPS]) -> bool {
        !self.is_forbidden(to)
            && self.families_from(from).iter().any(|family| family.allows(from, to))
    }

    /// Whether no family before the one at `index` has this move.
    pub(crate) fn is_first_with<N: Natural>(
        &self,
        index: usize,
        from: &[N; HEAPS],
        to: &[N; HEAPS],
    ) -> bool {
        !self.families[..index].iter().any(|family| family.allows(from, to))
    }

    pub(crate) fn families_from<N: Natural>(&self, from: &[N; HEAPS]) -> &[Family<HEAPS>] {
        if self.is_terminal(from) { &[] } else { &self.families }
    }

    /// Returns the same game with two heaps exchanged.
    pub(super) fn swapped(&self, first: usize, second: usize) -> Self {
        let swap = |mut vector: [u32; HEAPS]| {
            vector.swap(first, second);
            vector
        };
        let family =
            |family: &Family<HEAPS>| Family { first: swap(family.first), step: swap(family.step) };
        Self {
            families: self.families.iter().map(family).collect(),
            terminal: self.terminal.iter().copied().map(swap).collect(),
            forbidden: self.forbidden.iter().copied().map(swap).collect(),
        }
    }
}

/// Moves `cell` on to the next in lexicographic order. After the last it returns `false`.
#[inline]
pub(super) fn advance(cell: &mut [u64], bounds: &[u64]) -> bool {
    cell.iter_mut().zip(bounds).rev().any(|(heap, &bound)| {
        *heap = if *heap + 1 < bound { *heap + 1 } else { 0 };
        *heap > 0
    })
}
