//! Deterministic automata that read words of letters, largest digits first.

use std::hash::Hash;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::budget::Meter;
use crate::budget::footprint::{listed_bytes, steps_for};
use crate::error::Error;

/// State 0 is the start.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Automaton {
    pub(crate) letters: usize,
    /// The arc from a state on a letter is at `state * letters + letter`.
    pub(crate) arcs: Vec<u32>,
    pub(crate) accepts: Vec<bool>,
}

/// What one construction may use. A wrong guess can make a construction huge, and must not take the
/// whole budget with it.
pub(crate) struct Limits<'a, 'b> {
    pub(crate) meter: &'a mut Meter<'b>,
    pub(crate) most_states: usize,
    /// The memory of what earlier constructions have left in use.
    pub(crate) held_bytes: u64,
}

/// Why a construction has stopped.
pub(crate) enum Stop {
    /// It has passed its own limits. Another attempt may still succeed.
    TooLarge,
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Limits<'_, '_> {
    pub(crate) fn check(&self, states: usize, bytes: u64) -> Result<(), Stop> {
        let fits = states <= self.most_states.min(u32::MAX as usize)
            && self.held_bytes + bytes <= self.meter.memory_limit();
        if fits { Ok(()) } else { Err(Stop::TooLarge) }
    }
}

impl Automaton {
    /// Builds the automaton of all states that `next` reaches from `start`.
    pub(crate) fn explore<S: Clone + Eq + Hash>(
        letters: usize,
        start: S,
        mut next: impl FnMut(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
        limits: &mut Limits<'_, '_>,
    ) -> Result<Self, Stop> {
        let mut automaton = Self { letters, arcs: Vec::new(), accepts: Vec::new() };
        let (mut states, mut bytes) = (IndexSet::<S, RandomState>::from_iter([start]), 0);
        while automaton.len() < states.len() {
            let state = automaton.len();
            limits.meter.spend(letters as u64 * (1 + steps_for(&states[state])))?;
            bytes += listed_bytes(&states[state]) + 8 * letters as u64;
            automaton.accepts.push(accepts(&states[state]));
            for letter in 0..letters {
                automaton.arcs.push(states.insert_full(next(&states[state], letter)).0 as u32);
            }
            limits.check(states.len(), bytes / automaton.len() as u64 * states.len() as u64)?;
        }
        Ok(automaton)
    }

    pub(crate) fn len(&self) -> usize {
        self.accepts.len()
    }

    pub(crate) fn bytes(&self) -> u64 {
        8 * self.arcs.len() as u64
    }

    #[inline]
    pub(crate) fn next(&self, state: u32, letter: usize) -> u32 {
        self.arcs[state as usize * self.letters + letter]
    }

    pub(crate) fn accepts_word(&self, word: impl IntoIterator<Item = usize>) -> bool {
        self.accepts[word.into_iter().fold(0, |state, letter| self.next(state, letter)) as usize]
    }

    /// Returns a state that no letter leaves and that has this verdict. A minimal automaton has at most one.
    pub(crate) fn sink(&self, accepts: bool) -> Option<u32> {
        let is_sink =
            |&state: &u32| (0..self.letters).all(|letter| self.next(state, letter) == state);
        (0..self.len() as u32)
            .filter(|&state| self.accepts[state as usize] == accepts)
            .find(is_sink)
    }

    /// Returns the minimal automaton of the words that both accept.
    pub(crate) fn intersection(
        &self,
        other: &Self,
        limits: &mut Limits<'_, '_>,
    ) -> Result<Self, Stop> {
        let next = |&(own, others): &(u32, u32), letter| {
            (self.next(own, letter), other.next(others, letter))
        };
        let accepts = |&(own, others): &(u32, u32)| {
            self.accepts[own as usize] && other.accepts[others as usize]
        };
        Ok(Self::explore(self.letters, (0, 0), next, accepts, limits)?.minimal(limits.meter)?)
    }

    /// Merges the states that accept the same words. It splits classes of states by the classes that
    /// their arcs lead to, until none splits (Moore 1956).
    pub(crate) fn minimal(&self, meter: &mut Meter<'_>) -> Result<Self, Error> {
        let mut classes: Vec<u32> =
            self.accepts.iter().map(|&accepts| (accepts != self.accepts[0]).into()).collect();
        let (mut rows, mut count) = (Vec::new(), 0);
        loop {
            meter.spend(self.arcs.len() as u64 / 4 + 1)?;
            rows.clear();
            for (arcs, &class) in self.arcs.chunks(self.letters).zip(&classes) {
                rows.extend(
                    [class].into_iter().chain(arcs.iter().map(|&state| classes[state as usize])),
                );
            }
            let mut numbers = HashMap::with_capacity_and_hasher(count, Default::default());
            for (row, class) in rows.chunks(1 + self.letters).zip(&mut classes) {
                let unused = numbers.len() as u32;
                *class = *numbers.entry(row).or_insert(unused);
            }
            if std::mem::replace(&mut count, numbers.len()) == count {
                return Ok(self.quotient(&classes));
            }
        }
    }

    /// The classes are numbered in the order of their first states.
    fn quotient(&self, classes: &[u32]) -> Self {
        let mut merged = Self { letters: self.letters, arcs: Vec::new(), accepts: Vec::new() };
        for (state, arcs) in self.arcs.chunks(self.letters).enumerate() {
            if classes[state] as usize == merged.len() {
                merged.accepts.push(self.accepts[state]);
                merged.arcs.extend(arcs.iter().map(|&to| classes[to as usize]));
            }
        }
        merged
    }
}
