//! The questions that a search can answer about a position, each by the strategy that suits it.

use std::collections::HashSet;
use std::hash::Hash;

use super::call::{Call, SolverSearch};
use super::memo::Question;
use super::strategy::Strategy;
use super::{exhaustive, pruning};
use crate::budget::footprint::{listed_bytes, owned_bytes, steps_for};
use crate::error::Error;
use crate::theory::traits::ImpartialGame;

impl<G: ImpartialGame> SolverSearch<'_, G> {
    #[inline]
    pub(super) fn value(&mut self, position: &G::Position) -> Result<u32, Error> {
        let Some(parts) = self.split(position) else {
            self.meter.spend(steps_for(position))?;
            return self.unsplit_value(Question::Value, position);
        };
        self.hold_parts(&parts)?;
        self.value_of_parts(parts)
    }

    #[inline]
    pub(super) fn has_value(&mut self, position: &G::Position, goal: u64) -> Result<bool, Error> {
        if self.strategy == Strategy::Mex && goal != 0 {
            return Ok(u64::from(self.value(position)?) == goal);
        }
        let Some(mut parts) = self.split(position) else {
            self.meter.spend(steps_for(position))?;
            return self.has_unsplit_value(Question::Value, position, goal);
        };
        self.hold_parts(&parts)?;
        let Some(last) = self.pop_unsplit(&mut parts)? else { return Ok(goal == 0) };
        let goal = goal ^ u64::from(self.value_of_parts(parts)?);
        self.has_unsplit_value(Question::Value, &last, goal)
    }

    fn value_of_parts(&mut self, mut parts: Vec<G::Position>) -> Result<u32, Error> {
        let mut sum = 0;
        while let Some(part) = self.pop_unsplit(&mut parts)? {
            sum ^= self.unsplit_value(Question::Value, &part)?;
        }
        Ok(sum)
    }

    /// Takes the last of the held parts, after splitting it for as long as it splits.
    #[inline]
    fn pop_unsplit(&mut self, parts: &mut Vec<G::Position>) -> Result<Option<G::Position>, Error> {
        while let Some(part) = parts.pop() {
            self.meter.spend(steps_for(&part))?;
            self.release(part_bytes(&part));
            let Some(smaller) = self.split(&part) else { return Ok(Some(part)) };
            self.hold_parts(&smaller)?;
            parts.extend(smaller);
        }
        Ok(None)
    }

    #[inline]
    fn hold_parts(&mut self, parts: &[G::Position]) -> Result<(), Error> {
        self.hold(parts.iter().map(part_bytes).sum())
    }

    /// Returns the Grundy value of a position that is not split any further.
    #[inline]
    pub(super) fn unsplit_value(
        &mut self,
        question: Question,
        position: &G::Position,
    ) -> Result<u32, Error> {
        match self.strategy {
            Strategy::Mex => exhaustive::evaluate(self, question, position),
            Strategy::Pruning => {
                Ok(pruning::decide(self, question, position, pruning::EXACT)?.least())
            }
        }
    }

    #[inline]
    pub(super) fn has_unsplit_value(
        &mut self,
        question: Question,
        position: &G::Position,
        goal: u64,
    ) -> Result<bool, Error> {
        Ok(pruning::decide(self, question, position, goal)?.is(goal) == Some(true))
    }

    #[inline]
    fn split(&self, position: &G::Position) -> Option<Vec<G::Position>> {
        self.split_for(Question::Value, position)
    }
}

/// Returns the memory of a part in a list that may be doubling.
#[inline]
fn part_bytes<P: Hash>(part: &P) -> u64 {
    3 * size_of::<P>() as u64 + owned_bytes(part)
}

/// Returns up to `most` distinct moves that pass the test.
pub(super) fn find_moves<P: Clone + Eq + Hash, C: Call + ?Sized>(
    call: &mut C,
    moves: impl Iterator<Item = Result<P, Error>>,
    most: usize,
    mut test: impl FnMut(&mut C, &P) -> Result<bool, Error>,
) -> Result<Vec<P>, Error> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for option in moves {
        let option = option?;
        call.spend(steps_for(&option))?;
        if test(call, &option)? && seen.insert(option.clone()) {
            call.hold(listed_bytes(&option))?;
            found.push(option);
            if found.len() == most {
                break;
            }
        }
    }
    Ok(found)
}
