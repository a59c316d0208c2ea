//! Graphs with cycles, solved by sweeping over the definitions until nothing changes.

use std::collections::BTreeSet;
use std::ops::Range;

use impartial::{ImpartialGame, LoopyOutcome, LoopyValue, Nimber};

/// Position i moves to the positions in entry i, which may repeat and may include i.
#[derive(Clone, Debug)]
pub(super) struct Digraph(pub(super) Vec<Vec<usize>>);

impl ImpartialGame for Digraph {
    type Position = usize;

    fn moves(&self, from: &usize) -> impl Iterator<Item = usize> {
        self.0[*from].iter().copied()
    }
}

pub(super) fn outcome_of(remoteness: Option<u64>) -> LoopyOutcome {
    match remoteness.map(|moves| moves % 2) {
        Some(0) => LoopyOutcome::PreviousWins,
        Some(_) => LoopyOutcome::NextWins,
        None => LoopyOutcome::Draw,
    }
}

impl Digraph {
    /// Most moves lead down, since uniform moves would leave few finite values.
    pub(super) fn random(random: &mut fastrand::Rng, most_positions: usize) -> Self {
        let (count, most_moves) = (random.usize(1..=most_positions), random.usize(1..=6));
        let (rarity, reach) = (random.u8(1..8), random.usize(1..=count));
        let mut options = |from: usize| {
            let moves = random.usize(0..=most_moves);
            let option = |_| match random.u8(..rarity) {
                0 => Some(random.usize(..count.min(from + reach + 1))),
                _ => random.choice(0..from),
            };
            (0..moves).filter_map(option).collect()
        };
        Self((0..count).map(&mut options).collect())
    }

    pub(super) fn nim(heaps: usize) -> Self {
        Self((0..heaps).map(|heap| (0..heap).collect()).collect())
    }

    pub(super) fn positions(&self) -> Range<usize> {
        0..self.0.len()
    }

    /// Returns the sum of two games. The pair (a, b) has the number a · (positions of `other`) + b.
    pub(super) fn times(&self, other: &Self) -> Self {
        let width = other.0.len();
        let options = |index: usize| {
            let (a, b) = (index / width, index % width);
            let left = self.0[a].iter().map(|to| to * width + b);
            left.chain(other.0[b].iter().map(|to| a * width + to)).collect()
        };
        Self((0..self.0.len() * width).map(options).collect())
    }

    /// Sweep k finds the positions that end after exactly k moves.
    pub(super) fn remoteness(&self) -> Vec<Option<u64>> {
        let mut found: Vec<Option<u64>> = vec![None; self.0.len()];
        for moves in 0.. {
            let before = found.clone();
            for at in self.positions().filter(|&at| before[at].is_none()) {
                let mut options = self.0[at].iter().map(|&to| outcome_of(before[to]));
                let is_decided = match moves % 2 {
                    0 => options.all(|outcome| outcome == LoopyOutcome::NextWins),
                    _ => options.any(|outcome| outcome == LoopyOutcome::PreviousWins),
                };
                found[at] = is_decided.then_some(moves);
            }
            if found == before {
                break;
            }
        }
        found
    }

    /// Smith's rule: a position gets the mex m of its options' values so far, once each of its options
    /// that has no value can move to the value m.
    pub(super) fn values(&self) -> Vec<LoopyValue> {
        let mut found: Vec<Option<usize>> = vec![None; self.0.len()];
        let seen = |found: &[Option<usize>], at: usize| -> BTreeSet<usize> {
            self.0[at].iter().filter_map(|&to| found[to]).collect()
        };
        loop {
            let before = found.clone();
            for at in self.positions().filter(|&at| before[at].is_none()) {
                let values = seen(&before, at);
                let mex = (0..).find(|value| !values.contains(value)).unwrap();
                let is_harmless =
                    |&to: &usize| before[to].is_some() || seen(&before, to).contains(&mex);
                found[at] = self.0[at].iter().all(is_harmless).then_some(mex);
            }
            if found == before {
                break;
            }
        }
        let value = |at: usize| match found[at] {
            Some(value) => LoopyValue::Finite(value.into()),
            None => LoopyValue::Infinite(seen(&found, at).into_iter().map(Nimber::from).collect()),
        };
        self.positions().map(value).collect()
    }
}
