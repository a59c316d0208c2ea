//! The rules of a vector game.

use std::cmp::Reverse;
use std::collections::binary_heap::PeekMut;
use std::collections::{BTreeSet, BinaryHeap};

use crate::arith::natural::Natural;
use crate::budget::ledger::owe;

/// Testing whether this many families fit into a position is about one step.
const FAMILIES_IN_A_STEP: usize = 64;
/// Putting this many families into the queue of moves is about one step.
const ENTRIES_IN_A_STEP: usize = 8;
/// A move passes each level of that queue, and there moves an entry with a number for each heap and two
/// more. Moving this many numbers is about one step.
const NUMBERS_IN_A_STEP: usize = 16;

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

    /// Whether the step is a whole multiple of that of `other`. A leap's step is one of every step.
    fn steps_over(&self, other: &Self) -> bool {
        let mut pairs = self.step.iter().zip(other.step);
        let factor = pairs.clone().find_map(|(own, other)| own.checked_div(other)).unwrap_or(0);
        pairs.all(|(&own, other)| u64::from(own) == u64::from(factor) * u64::from(other))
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

#[inline]
pub(super) fn fits<N: Natural, const HEAPS: usize>(
    take: [impl Into<u128>; HEAPS],
    cell: &[N; HEAPS],
) -> bool {
    cell.iter().zip(take).all(|(heap, take)| heap.to_u128().is_none_or(|heap| take.into() <= heap))
}

#[inline]
pub(super) fn less<N: Natural, const HEAPS: usize>(
    cell: &[N; HEAPS],
    take: [impl Into<u128> + Copy; HEAPS],
) -> Option<[N; HEAPS]> {
    let rest = |heap: usize| cell[heap].minus(&N::from_fitting_word(take[heap].into()));
    fits(take, cell).then(|| std::array::from_fn(rest))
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

    /// Yields each move once, in the order of what it takes.
    ///
    /// The families are merged as sorted lists are, so that equal moves of two families meet.
    pub(crate) fn moves<N: Natural>(&self, from: &[N; HEAPS]) -> impl Iterator<Item = [N; HEAPS]> {
        let families = self.families_from(from);
        let fitting = families.iter().enumerate().filter(|(_, family)| fits(family.first, from));
        let mut queue: BinaryHeap<_> =
            fitting.map(|(index, family)| Reverse((family.first.map(u128::from), index))).collect();
        owe((families.len() / FAMILIES_IN_A_STEP + queue.len() / ENTRIES_IN_A_STEP) as u64);
        let levels = queue.len().max(1).ilog2() as usize;
        let steps_for_a_move = (levels * (HEAPS + 2) / NUMBERS_IN_A_STEP) as u64;
        let mut last: Option<([u128; HEAPS], usize)> = None;
        std::iter::from_fn(move || {
            loop {
                let mut least = queue.peek_mut()?;
                owe(steps_for_a_move);
                let (take, index) = least.0;
                let (family, twin) = (&families[index], last.filter(|last| last.0 == take));
                let next = std::array::from_fn(|heap| take[heap] + u128::from(family.step[heap]));
                let is_covered = twin.is_some_and(|twin| family.steps_over(&families[twin.1]));
                if family.is_leap() || is_covered || !fits(next, from) {
                    PeekMut::pop(least);
                } else {
                    least.0.0 = next;
                }
                if twin.is_none() {
                    last = Some((take, index));
                    if let Some(to) = less(from, take).filter(|to| !self.is_forbidden(to)) {
                        return Some(to);
                    }
                }
                owe(1);
            }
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

/// Returns the place of a cell in the lexicographic list of the cells below `bounds`.
#[inline]
pub(super) fn place(cell: &[u64], bounds: &[u64]) -> usize {
    cell.iter().zip(bounds).fold(0, |place, (heap, bound)| place * bound + heap) as usize
}
