//! One call to a solver: its limits, and the questions that it can ask about a position.

use std::collections::HashSet;
use std::fmt::{self, Debug, Write};

use super::memo::{Memo, Question, heap_bytes};
use super::{Strategy, exhaustive, pruning};
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind};
use crate::theory::traits::ImpartialGame;

/// The most entries in any stack. It keeps counts, offsets and values within 32 bits.
const MOST_ENTRIES: usize = 1 << 31;
/// Making and hashing this many bytes of a position costs about one step.
const BYTES_IN_A_STEP: u64 = 64;

pub(super) struct Search<'a, G: ImpartialGame> {
    pub(super) game: &'a G,
    pub(super) memo: &'a mut Memo<G::Position>,
    pub(super) meter: Meter<'a>,
    pub(super) strategy: Strategy,
    /// Memory that this call leaves for later ones.
    reserve: u64,
}

impl<'a, G: ImpartialGame> Search<'a, G> {
    pub(super) fn new(
        game: &'a G,
        strategy: Strategy,
        budget: &'a Budget,
        memo: &'a mut Memo<G::Position>,
    ) -> Self {
        let reserve = budget.memory().saturating_sub(memo.bytes()) / 8;
        Self { game, memo, meter: budget.meter("the search"), strategy, reserve }
    }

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

    pub(super) fn is_misere_loss(&mut self, position: &G::Position) -> Result<bool, Error> {
        Ok(pruning::decide(self, Question::MisereValue, position.clone(), 0)?.exact() == Some(0))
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

    /// Returns up to `most` distinct moves that pass the test.
    pub(super) fn find_moves(
        &mut self,
        from: &G::Position,
        most: usize,
        mut test: impl FnMut(&mut Self, &G::Position) -> Result<bool, Error>,
    ) -> Result<Vec<G::Position>, Error> {
        let (game, mut found, mut seen, mut bytes) = (self.game, Vec::new(), HashSet::new(), 0);
        for option in game.moves(from) {
            self.meter.spend(steps_for(&option))?;
            if test(self, &option)? && seen.insert(option.clone()) {
                bytes += 6 * size_of::<G::Position>() as u64 + 2 * heap_bytes(&option);
                self.check_memory(bytes)?;
                found.push(option);
                if found.len() == most {
                    break;
                }
            }
        }
        Ok(found)
    }

    fn split(&self, position: &G::Position) -> Option<Vec<G::Position>> {
        self.split_for(Question::Value, position)
    }

    /// Returns the components of a position, unless it is its own only one. A game may say that of a
    /// connected position, for instance after putting it into a canonical form.
    #[inline]
    pub(super) fn split_for(
        &self,
        question: Question,
        position: &G::Position,
    ) -> Option<Vec<G::Position>> {
        let parts = self.components_for(question, position);
        parts.filter(|parts| !matches!(&parts[..], [only] if only == position))
    }

    /// Only Grundy values add up over components.
    #[inline]
    pub(super) fn components_for(
        &self,
        question: Question,
        position: &G::Position,
    ) -> Option<Vec<G::Position>> {
        (question == Question::Value).then(|| self.game.components(position)).flatten()
    }

    /// Refuses to hold `stack_bytes` beside the memo, if the budget has no room.
    #[inline]
    pub(super) fn check_memory(&mut self, stack_bytes: u64) -> Result<(), Error> {
        self.meter.solved = self.memo.len() as u64;
        self.meter.expect_memory(self.memo.bytes() + stack_bytes + self.reserve)
    }
}

/// What looking at one position like this costs.
#[inline]
pub(super) fn steps_for<P: std::hash::Hash>(position: &P) -> u64 {
    1 + (size_of::<P>() as u64 + heap_bytes(position)) / BYTES_IN_A_STEP
}

#[inline]
pub(super) fn bytes_of<T>(stack: &Vec<T>) -> u64 {
    (stack.capacity() * size_of::<T>()) as u64
}

/// Pushes onto a stack that grows by a quarter, since doubling would waste half of the budget.
#[inline]
pub(super) fn push<T>(stack: &mut Vec<T>, item: T) -> Result<(), Error> {
    if stack.len() == stack.capacity() {
        grow(stack)?;
    }
    stack.push(item);
    Ok(())
}

#[cold]
fn grow<T>(stack: &mut Vec<T>) -> Result<(), Error> {
    let more = stack.len() / 4 + 16;
    if stack.len() + more >= MOST_ENTRIES || stack.try_reserve_exact(more).is_err() {
        return Err(too_many());
    }
    Ok(())
}

#[cold]
pub(super) fn too_many() -> Error {
    let message = "the search meets more open positions or moves than any budget allows";
    Error::new(ErrorKind::Unknown, message)
}

/// Finds a cycle by Brent's method, with no marks to clean up after an error.
///
/// An endless descent through finitely many positions becomes periodic, so sooner or later it meets
/// the position at the last depth that is a power of two.
#[inline]
pub(super) fn check_cycle<'a, P: Eq + Debug + 'a>(
    position: &P,
    depth: usize,
    ancestor: impl FnOnce(usize) -> &'a P,
) -> Result<(), Error> {
    match depth.checked_ilog2() {
        Some(level) if ancestor((1 << level) - 1) == position => Err(cycle(position)),
        _ => Ok(()),
    }
}

#[cold]
fn cycle(position: &impl Debug) -> Error {
    let message =
        format!("the position {} can be reached from itself, but play must end", brief(position));
    Error::new(ErrorKind::Cycle, message)
}

/// Formats the start of a value that may be huge.
pub(super) fn brief(value: &impl Debug) -> String {
    struct Start(String);

    impl Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            const SHOWN_BYTES: usize = 120;
            let end = text.floor_char_boundary(SHOWN_BYTES - self.0.len());
            self.0.push_str(&text[..end]);
            if end == text.len() { Ok(()) } else { Err(fmt::Error) }
        }
    }

    let mut start = Start(String::new());
    let is_cut = write!(start, "{value:?}").is_err();
    start.0 + if is_cut { "..." } else { "" }
}
