//! Misère play in games that may fail to answer.

use super::outcome::Outcome;
use super::traits::{ImpartialGame, scan_moves};
use crate::error::Error;

/// A game that can be asked about misère play, in which the last move loses. Finding an answer may fail.
///
/// This trait is to [`SolvedMisere`](crate::SolvedMisere) what [`Grundy`](crate::Grundy) is to
/// [`Solved`](crate::Solved). The built-in games with a misère formula implement it by that formula, and
/// never fail. So do, within their budgets, each [`HeapGame`](crate::HeapGame),
/// [`VectorGame`](crate::VectorGame), [`Solver`](crate::Solver), and the sums of [`Tame`](crate::Tame) games.
///
/// ```
/// use impartial::{Error, Misere, Nim, Octal};
///
/// fn reply<G: Misere>(game: &G, from: &G::Position) -> Result<Option<G::Position>, Error> {
///     game.try_misere_winning_move(from)
/// }
///
/// assert_eq!(reply(&Nim::<u32>::new(), &vec![2, 1, 1])?, Some(vec![1, 1, 1]));
/// assert_eq!(reply(&Octal::<u32>::kayles(), &vec![2])?, Some(vec![1]));
/// # Ok::<(), Error>(())
/// ```
///
/// A game of your own needs only [`try_misere_winning_move`](Self::try_misere_winning_move).
#[doc(alias = "misère")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no method of its own for misère play",
    note = "`Solver::new(game)` answers by search"
)]
pub trait Misere: ImpartialGame {
    /// Returns a move to a misère P-position, if there is one. A player who cannot move has won, although
    /// there is no move to return.
    ///
    /// # Errors
    ///
    /// The error says why the answer is not known. It is usually
    /// [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded) or [`Unknown`](crate::ErrorKind::Unknown).
    fn try_misere_winning_move(
        &self,
        from: &Self::Position,
    ) -> Result<Option<Self::Position>, Error>;

    /// Yields each move to a misère P-position once.
    ///
    /// The default asks [`try_misere_outcome`](Self::try_misere_outcome) about every move, within the default
    /// [`Budget`](crate::Budget). The built-in games override it.
    ///
    /// # Errors
    ///
    /// As for [`try_misere_winning_move`](Self::try_misere_winning_move).
    fn try_misere_winning_moves<'a>(
        &'a self,
        from: &'a Self::Position,
    ) -> Result<impl Iterator<Item = Self::Position> + use<'a, Self>, Error> {
        let is_lost = |to: &_| Ok(self.try_misere_outcome(to)? == Outcome::PreviousWins);
        scan_moves(self, from, is_lost).map(Vec::into_iter)
    }

    /// Returns who wins in misère play. The default asks
    /// [`try_misere_winning_move`](Self::try_misere_winning_move).
    ///
    /// # Errors
    ///
    /// As for [`try_misere_winning_move`](Self::try_misere_winning_move).
    fn try_misere_outcome(&self, position: &Self::Position) -> Result<Outcome, Error> {
        let can_move = self.try_moves(position).next().is_some();
        Ok(Outcome::previous_wins_if(can_move && self.try_misere_winning_move(position)?.is_none()))
    }
}

/// Implements [`Misere`] by a type's own methods of the same names.
macro_rules! misere_by_own_methods {
    ($game:ty, generics [$($generics:tt)*], captures [$($captured:ident),*] $(where $($bounds:tt)*)?) => {
        /// The costs and the errors are those of this type's own methods of the same names.
        impl<$($generics)*> $crate::theory::misere::Misere for $game $(where $($bounds)*)? {
            fn try_misere_winning_move(&self, from: &Self::Position) -> Result<Option<Self::Position>, $crate::error::Error> {
                Self::try_misere_winning_move(self, from)
            }

            fn try_misere_winning_moves<'a>(
                &'a self,
                from: &'a Self::Position,
            ) -> Result<impl Iterator<Item = Self::Position> + use<'a, $($captured),*>, $crate::error::Error> {
                Self::try_misere_winning_moves(self, from)
            }

            fn try_misere_outcome(&self, position: &Self::Position) -> Result<$crate::theory::outcome::Outcome, $crate::error::Error> {
                Self::try_misere_outcome(self, position)
            }
        }
    };
}
pub(crate) use misere_by_own_methods;

/// Implements [`Misere`] by the formulas of `SolvedMisere`. One implementation for every such game would also
/// cover pointers and a user's own games, and could hide their methods.
macro_rules! misere_by_formula {
    ($game:ident) => {
        /// These methods use the formula of [`SolvedMisere`](crate::SolvedMisere), and cannot fail.
        impl<N: $crate::arith::natural::Natural> $crate::theory::misere::Misere for $game<N> {
            fn try_misere_winning_move(
                &self,
                from: &Self::Position,
            ) -> Result<Option<Self::Position>, $crate::error::Error> {
                Ok($crate::theory::traits::SolvedMisere::misere_winning_move(self, from))
            }

            fn try_misere_winning_moves<'a>(
                &'a self,
                from: &'a Self::Position,
            ) -> Result<impl Iterator<Item = Self::Position> + use<'a, N>, $crate::error::Error>
            {
                Ok($crate::theory::traits::SolvedMisere::misere_winning_moves(self, from))
            }

            fn try_misere_outcome(
                &self,
                position: &Self::Position,
            ) -> Result<$crate::theory::outcome::Outcome, $crate::error::Error> {
                Ok($crate::theory::traits::SolvedMisere::misere_outcome(self, position))
            }
        }
    };
}
pub(crate) use misere_by_formula;
