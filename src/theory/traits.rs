//! The four traits: a game's rules, and three kinds of knowledge about it.

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;

use super::nimber::Nimber;
use super::outcome::Outcome;
use crate::budget::Budget;
use crate::budget::footprint::{listed_bytes, steps_for};
use crate::error::Error;

/// The rules of a game in which both players have the same moves.
///
/// A move is the position that it leads to, so the rules are stated once, in
/// [`moves`](Self::moves). Every value of `Position` must be valid, and play must end.
///
/// ```
/// use impartial::ImpartialGame;
///
/// struct SubtractASquare;
///
/// impl ImpartialGame for SubtractASquare {
///     type Position = u32;
///
///     fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
///         (1..=heap.isqrt()).map(move |root| heap - root * root)
///     }
/// }
///
/// assert!(SubtractASquare.is_move(&10, &6));
/// ```
///
/// The trait is not dyn-compatible: boxing would cost an allocation for each scan of the moves, and
/// still could not mix position types.
pub trait ImpartialGame {
    /// Everything that decides which moves are legal.
    type Position: Clone + Eq + Hash + Debug;

    /// Yields the positions that one move reaches, in the same order on each call.
    ///
    /// It should be lazy, since a position can have 10^1000 moves.
    fn moves(&self, from: &Self::Position) -> impl Iterator<Item = Self::Position>;

    /// Whether [`moves`](Self::moves) yields `to`. The default scans it; built-in games do not.
    #[must_use]
    fn is_move(&self, from: &Self::Position, to: &Self::Position) -> bool {
        self.moves(from).any(|option| option == *to)
    }

    /// Returns strictly smaller positions whose sum is `position`, if it falls apart.
    ///
    /// A search then solves each part once. A position that does not fall apart may also be returned
    /// as its only part, as it is or in a canonical form. The default is `None`.
    #[must_use]
    fn components(&self, position: &Self::Position) -> Option<Vec<Self::Position>> {
        let _ = position;
        None
    }
}

/// Normal play, in which the last move wins, by formula. It cannot fail and never searches.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{Outcome, Wythoff};
///
/// let game = Wythoff::<u32>::new();
/// assert_eq!(game.outcome(&(3, 5)), Outcome::PreviousWins);
/// assert_eq!(game.winning_move(&(3, 9)), Some((3, 5)));
/// ```
pub trait Solved: ImpartialGame {
    /// Returns a move to a P-position, or `None` if `from` is one.
    #[must_use]
    fn winning_move(&self, from: &Self::Position) -> Option<Self::Position>;

    /// Yields each move to a P-position once. The default scans all moves.
    fn winning_moves(&self, from: &Self::Position) -> impl Iterator<Item = Self::Position> {
        distinct(self.moves(from).filter(|option| self.is_p_position(option)))
    }

    /// Returns who wins. The default asks [`winning_move`](Self::winning_move).
    #[must_use]
    fn outcome(&self, position: &Self::Position) -> Outcome {
        Outcome::previous_wins_if(self.winning_move(position).is_none())
    }

    /// Whether the player to move loses. The default asks [`outcome`](Self::outcome).
    #[inline]
    #[must_use]
    fn is_p_position(&self, position: &Self::Position) -> bool {
        self.outcome(position) == Outcome::PreviousWins
    }
}

/// Misère play, in which the last move loses, by formula.
///
/// A position with no moves is then a win with no winning move. There is no misère value, because
/// values do not add up in misère play.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::Nim;
///
/// assert_eq!(Nim::<u32>::new().misere_winning_move(&vec![2, 1, 1]), Some(vec![1, 1, 1]));
/// ```
pub trait SolvedMisere: ImpartialGame {
    /// Returns a move to a misère P-position, if there is one.
    #[must_use]
    fn misere_winning_move(&self, from: &Self::Position) -> Option<Self::Position>;

    /// Yields each move to a misère P-position once. The default scans all moves.
    fn misere_winning_moves(&self, from: &Self::Position) -> impl Iterator<Item = Self::Position> {
        let is_lost = |option: &_| self.misere_outcome(option) == Outcome::PreviousWins;
        distinct(self.moves(from).filter(is_lost))
    }

    /// Returns who wins. The default asks [`misere_winning_move`](Self::misere_winning_move).
    #[must_use]
    fn misere_outcome(&self, position: &Self::Position) -> Outcome {
        let can_move = self.moves(position).next().is_some();
        Outcome::previous_wins_if(can_move && self.misere_winning_move(position).is_none())
    }
}

/// Sprague-Grundy values, which may cost too much or be unknown.
///
/// "Not known" is always an `Err`. A question about one value can be easier than the value itself,
/// and is enough to win a sum.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{Nimber, Wythoff};
///
/// let game = Wythoff::<u64>::new();
/// assert_eq!(game.grundy(&(10, 10))?, Nimber::from(14_u8));
///
/// let huge = (10_u64.pow(18), 10_u64.pow(18));
/// assert!(game.grundy(&huge).is_err());
/// assert!(!game.has_grundy(&huge, &Nimber::ZERO)?);
/// # Ok::<(), impartial::Error>(())
/// ```
pub trait Grundy: ImpartialGame {
    /// Returns the value of `position`: the [`mex`](crate::mex) of the values that it can move to.
    ///
    /// # Errors
    ///
    /// Whatever keeps the value from being known, such as
    /// [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded) or [`Unknown`](crate::ErrorKind::Unknown).
    fn grundy(&self, position: &Self::Position) -> Result<Nimber, Error>;

    /// Returns a move to a position of the given value, which may be above that of `from`.
    /// `Ok(None)` means that there is no such move.
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy).
    fn move_to_grundy(
        &self,
        from: &Self::Position,
        value: &Nimber,
    ) -> Result<Option<Self::Position>, Error>;

    /// Yields each move to a position of the given value, once.
    ///
    /// The default asks [`has_grundy`](Self::has_grundy) about every move, within the default
    /// [`Budget`]. The built-in games override it, so that it works on huge positions.
    ///
    /// ```
    /// use impartial::prelude::*;
    /// use impartial::Nim;
    ///
    /// let (game, from) = (Nim::<u32>::new(), vec![2, 3]);
    /// assert!(game.moves_to_grundy(&from, &2_u8.into())?.eq([vec![1, 3], vec![2, 0]]));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy).
    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a Self::Position,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = Self::Position> + use<'a, Self>, Error> {
        let budget = Budget::default();
        let mut meter = budget.meter("the default scan of all moves");
        let (mut found, mut bytes) = (Vec::new(), 0);
        for option in self.moves(from) {
            meter.spend(steps_for(&option))?;
            if self.has_grundy(&option, value)? {
                bytes += listed_bytes(&option);
                meter.expect_memory(bytes)?;
                found.push(option);
            }
        }
        Ok(distinct(found.into_iter()))
    }

    /// Whether `position` has the given value. It may succeed where [`grundy`](Self::grundy) fails.
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy).
    fn has_grundy(&self, position: &Self::Position, value: &Nimber) -> Result<bool, Error> {
        Ok(self.grundy(position)? == *value)
    }

    /// Returns who wins in normal play, by asking whether the value is 0.
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy).
    fn try_outcome(&self, position: &Self::Position) -> Result<Outcome, Error> {
        self.has_grundy(position, &Nimber::ZERO).map(Outcome::previous_wins_if)
    }

    /// Returns a move to the value 0, or `None` if `from` is a P-position.
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy).
    fn try_winning_move(&self, from: &Self::Position) -> Result<Option<Self::Position>, Error> {
        self.move_to_grundy(from, &Nimber::ZERO)
    }
}

/// Drops repeats: a user's `moves` may reach one position in two ways.
pub(crate) fn distinct<P: Clone + Eq + Hash>(
    positions: impl Iterator<Item = P>,
) -> impl Iterator<Item = P> {
    let mut seen = HashSet::new();
    positions.filter(move |position| seen.insert(position.clone()))
}
