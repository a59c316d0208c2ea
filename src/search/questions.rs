//! The questions that a search can answer about a position, each by the strategy that suits it.

use std::collections::HashSet;
use std::hash::Hash;

use super::call::{Call, Search};
use super::memo::Question;
use super::strategy::Strategy;
use super::{exhaustive, pruning};
use crate::budget::footprint::{bytes_of, listed_bytes, steps_for};
use crate::error::Error;
use crate::theory::traits::ImpartialGame;

impl<G: ImpartialGame> Search<'_, G> {
    pub(super) fn value(&mut self, position: &G::Position) -> Result<u32, Error> {
        let parts = self.split(position).unwrap_or_else(|| vec![position.clone()]);
        self.value_of_parts(parts)
    }

    pub(super) fn has_value(&mut self, position: &G::Position, goal: u64) -> Result<bool, Error> {
        if self.strategy == Strategy::Mex && goal != 0 {
            return Ok(u64::from(self.value(position)?) == goal);
        }
        let mut parts = self.split(position).unwrap_or_else(|| vec![position.clone()]);
        while let Some(last) = parts.pop() {
            self.meter.spend(steps_for(&last))?;
            if let Some(smaller) = self.split(&last) {
                parts.extend(smaller);
                continue;
            }
            let goal = goal ^ u64::from(self.value_of_parts(parts)?);
            return Ok(pruning::decide(self, Question::Value, last, goal)?.is(goal) == Some(true));
        }
        Ok(goal == 0)
    }

    fn value_of_parts(&mut self, mut parts: Vec<G::Position>) -> Result<u32, Error> {
        let mut sum = 0;
        while let Some(part) = parts.pop() {
            self.meter.spend(steps_for(&part))?;
            match (self.split(&part), self.strategy) {
                (Some(smaller), _) => parts.extend(smaller),
                (None, Strategy::Mex) => sum ^= exhaustive::evaluate(self, Question::Value, part)?,
                (None, Strategy::Pruning) => {
                    sum ^= pruning::decide(self, Question::Value, part, pruning::EXACT)?.least();
                }
            }
            self.check_memory(bytes_of(&parts))?;
        }
        Ok(sum)
    }

    fn split(&self, position: &G::Position) -> Option<Vec<G::Position>> {
        self.split_for(Question::Value, position)
    }
}

/// Returns up to `most` distinct moves that pass the test.
pub(super) fn find_moves<P: Clone + Eq + Hash, C: Call + ?Sized>(
    call: &mut C,
    moves: impl Iterator<Item = P>,
    most: usize,
    mut test: impl FnMut(&mut C, &P) -> Result<bool, Error>,
) -> Result<Vec<P>, Error> {
    let (mut found, mut seen, mut bytes) = (Vec::new(), HashSet::new(), 0);
    for option in moves {
        call.spend(steps_for(&option))?;
        if test(call, &option)? && seen.insert(option.clone()) {
            bytes += listed_bytes(&option);
            call.check_memory(bytes)?;
            found.push(option);
            if found.len() == most {
                break;
            }
        }
    }
    Ok(found)
}
