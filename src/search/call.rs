//! One call to a solver: the game, the memo and the limits that both strategies work with.

use super::memo::{Memo, Question, Recall};
use super::strategy::Strategy;
use crate::budget::{Budget, Meter};
use crate::error::Error;
use crate::sync::Lock;
use crate::theory::traits::ImpartialGame;

pub(super) struct Search<'a, G: ImpartialGame> {
    pub(super) game: &'a G,
    pub(super) memo: Recall<'a, G::Position>,
    pub(super) meter: Meter<'a>,
    pub(super) strategy: Strategy,
}

impl<'a, G: ImpartialGame> Search<'a, G> {
    pub(super) fn new(
        game: &'a G,
        strategy: Strategy,
        budget: &'a Budget,
        (memo, held_elsewhere): (&'a Lock<Memo<G::Position>>, u64),
    ) -> Result<Self, Error> {
        let meter = budget.meter("the search");
        meter.expect_shallow_nesting()?;
        Ok(Self {
            game,
            memo: Recall::new(memo, meter.memory_limit(), held_elsewhere),
            meter,
            strategy,
        })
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
}

/// The limits of one call.
pub(super) trait Call {
    fn spend(&mut self, steps: u64) -> Result<(), Error>;
    /// Refuses to hold `stack_bytes` beside the memo, if the budget has no room.
    fn check_memory(&mut self, stack_bytes: u64) -> Result<(), Error>;
}

impl<G: ImpartialGame> Call for Search<'_, G> {
    #[inline]
    fn spend(&mut self, steps: u64) -> Result<(), Error> {
        self.meter.spend(steps)
    }

    #[inline]
    fn check_memory(&mut self, stack_bytes: u64) -> Result<(), Error> {
        self.meter.solved = self.memo.len() as u64;
        self.meter.expect_memory(self.memo.bytes() + stack_bytes)
    }
}
