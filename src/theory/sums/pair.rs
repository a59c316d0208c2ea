//! The sum of two games.

use super::change::Change;
use super::parts::Parts;
use crate::budget::ledger::as_one_call;
use crate::error::Error;
use crate::theory::nimber::Nimber;
use crate::theory::traits::{Grundy, ImpartialGame};

/// Two games side by side. A player moves in one of them, and whoever makes the last move of all
/// wins.
///
/// A position is a pair of positions. A sum can be a part of another sum, so any number of different
/// games can be joined. The sum searches nothing itself, and asks each part a few questions. If
/// the games are chosen while the program runs, use [`AnyGame`](crate::AnyGame).
///
/// The sum finds outcomes and moves even if one part cannot tell its Grundy value, so long as that
/// part can tell whether it has, or can move to, a given value. If that shows only that the value is
/// small, the sum tries up to 4,096 values in turn.
///
/// One call spends each part's [`Budget`](crate::Budget) at most once, over all its questions. Parts
/// that were given clones of one budget share its steps.
///
/// Wrap only the part that needs it in a [`Solver`](crate::Solver). A solver around the whole sum
/// would search every pair of positions.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{Bachet, Nim, Sum};
///
/// let game = Sum::new(Nim::<u64>::new(), Bachet::<u32>::new(3)?);
/// let from = (vec![10_u64.pow(18), 5], 21);
/// assert_eq!(game.try_winning_move(&from)?, Some((vec![4, 5], 21)));
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "disjunctive sum")]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sum<A, B> {
    first: A,
    second: B,
}

impl<A: ImpartialGame, B: ImpartialGame> Sum<A, B> {
    /// Joins two games.
    #[must_use]
    pub fn new(first: A, second: B) -> Self {
        Self { first, second }
    }

    /// Returns the first game.
    #[must_use]
    pub fn first(&self) -> &A {
        &self.first
    }

    /// Returns the second game.
    #[must_use]
    pub fn second(&self) -> &B {
        &self.second
    }
}

impl<A: ImpartialGame, B: ImpartialGame> ImpartialGame for Sum<A, B> {
    type Position = (A::Position, B::Position);

    fn moves(&self, (first, second): &Self::Position) -> impl Iterator<Item = Self::Position> {
        let in_first = self.first.moves(first).map(|to| (to, second.clone()));
        in_first.chain(self.second.moves(second).map(|to| (first.clone(), to)))
    }

    fn is_move(&self, from: &Self::Position, to: &Self::Position) -> bool {
        match (from.0 == to.0, from.1 == to.1) {
            (false, true) => self.first.is_move(&from.0, &to.0),
            (true, false) => self.second.is_move(&from.1, &to.1),
            // A game with cycles may have a move that passes.
            (true, true) => {
                self.first.is_move(&from.0, &to.0) || self.second.is_move(&from.1, &to.1)
            }
            (false, false) => false,
        }
    }
}

/// Every error comes from one of the parts.
impl<A: Grundy, B: Grundy> Grundy for Sum<A, B> {
    fn grundy(&self, position: &Self::Position) -> Result<Nimber, Error> {
        TwoParts(self, position).grundy()
    }

    fn move_to_grundy(
        &self,
        from: &Self::Position,
        value: &Nimber,
    ) -> Result<Option<Self::Position>, Error> {
        TwoParts(self, from).move_to_grundy(value)
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a Self::Position,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = Self::Position> + use<'a, A, B>, Error> {
        let moves = as_one_call(|| {
            let values = TwoParts(self, from).values()?;
            let Some(mut change) = Change::new(&values, value) else { return Ok(None) };
            let first =
                change.with_target(&values[0], |to| self.first.moves_to_grundy(&from.0, to))?;
            let second =
                change.with_target(&values[1], |to| self.second.moves_to_grundy(&from.1, to))?;
            let in_first = first.map(|to| (to, from.1.clone()));
            Ok(Some(in_first.chain(second.map(|to| (from.0.clone(), to)))))
        });
        Ok(moves?.into_iter().flatten())
    }

    fn has_grundy(&self, position: &Self::Position, value: &Nimber) -> Result<bool, Error> {
        TwoParts(self, position).has_grundy(value)
    }
}

pub(super) struct TwoParts<'a, A: Grundy, B: Grundy>(
    pub(super) &'a Sum<A, B>,
    pub(super) &'a (A::Position, B::Position),
);

impl<A: Grundy, B: Grundy> Parts for TwoParts<'_, A, B> {
    type Position = (A::Position, B::Position);

    fn count(&self) -> usize {
        2
    }

    fn value_of(&self, part: usize) -> Result<Nimber, Error> {
        let Self(sum, (first, second)) = self;
        if part == 0 { sum.first.grundy(first) } else { sum.second.grundy(second) }
    }

    fn has_value(&self, part: usize, value: &Nimber) -> Result<bool, Error> {
        let Self(sum, (first, second)) = self;
        if part == 0 {
            sum.first.has_grundy(first, value)
        } else {
            sum.second.has_grundy(second, value)
        }
    }

    fn move_part_to(&self, part: usize, value: &Nimber) -> Result<Option<Self::Position>, Error> {
        let Self(sum, (first, second)) = self;
        Ok(if part == 0 {
            sum.first.move_to_grundy(first, value)?.map(|to| (to, second.clone()))
        } else {
            sum.second.move_to_grundy(second, value)?.map(|to| (first.clone(), to))
        })
    }
}
