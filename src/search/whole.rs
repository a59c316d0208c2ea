//! Questions that do not add up over components: misère outcomes, and the length of best play.

use super::call::{Call, SolverSearch};
use super::exhaustive;
use super::memo::Question;
use super::multisets::Multisets;
use crate::error::Error;
use crate::theory::traits::ImpartialGame;

/// A search of whole positions of the type `P`, whatever form it keeps them in.
pub(super) trait Whole<P>: Call {
    /// Returns the remoteness, or for the misère value a number that is 0 exactly at P-positions.
    fn number(&mut self, question: Question, position: &P) -> Result<u32, Error>;

    fn is_misere_loss(&mut self, position: &P) -> Result<bool, Error> {
        Ok(self.number(Question::MisereValue, position)? == 0)
    }
}

impl<G: ImpartialGame> SolverSearch<'_, G> {
    fn whole_number(&mut self, question: Question, position: &G::Position) -> Result<u32, Error> {
        match question {
            Question::MisereValue => Ok((!self.has_unsplit_value(question, position, 0)?).into()),
            _ => exhaustive::evaluate(self, question, position),
        }
    }
}

impl<G: ImpartialGame> Whole<G::Position> for SolverSearch<'_, G> {
    fn number(&mut self, question: Question, position: &G::Position) -> Result<u32, Error> {
        self.whole_number(question, position)
    }
}

pub(super) struct ByParts<'a, G: ImpartialGame>(pub(super) SolverSearch<'a, Multisets<'a, G>>);

impl<G: ImpartialGame> Call for ByParts<'_, G> {
    fn spend(&mut self, steps: u64) -> Result<(), Error> {
        self.0.spend(steps)
    }

    fn hold(&mut self, bytes: u64) -> Result<(), Error> {
        self.0.hold(bytes)
    }
}

impl<G: ImpartialGame> Whole<G::Position> for ByParts<'_, G> {
    fn number(&mut self, question: Question, position: &G::Position) -> Result<u32, Error> {
        self.0.whole_number(question, &self.0.game.of(position, []))
    }
}
