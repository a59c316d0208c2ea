//! What an opponent needs to know about a game.

use num_bigint::BigUint;

use super::named_move::Move;
use super::traits::ImpartialGame;
use crate::arith::natural::Natural;
use crate::error::Error;

/// A game that can drive an opponent: it numbers its moves, names them, and knows best play.
///
/// [`Wythoff`](crate::Wythoff), [`Bachet`](crate::Bachet), [`Race`](crate::Race) and
/// [`Nim`](crate::Nim) implement this trait by formulas. No method of theirs costs more than a few
/// winning moves do, and their remoteness and best moves never fail. A [`Solver`](crate::Solver)
/// implements it for any other game, by search.
///
/// The crate draws no random numbers. For a uniform random move, draw an index below
/// [`move_count`](Self::move_count), and pass it to [`nth_move`](Self::nth_move).
///
/// ```
/// use impartial::{Playable, Wythoff};
///
/// let (game, from) = (Wythoff::<u64>::new(), (5, 8));
/// assert_eq!(game.move_count(&from), 18_u8.into());
/// assert_eq!(game.nth_move(&from, &17_u8.into()), Some((0, 3)));
///
/// // Moving to (4, 7) also wins, but takes two moves more.
/// assert_eq!(game.best_move(&from)?, Some((5, 3)));
/// assert_eq!(game.remoteness(&from)?, 5_u8.into());
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "opponent", alias = "AI", alias = "random move", alias = "depth to win")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no formula for best play",
    note = "`Solver::new(game)` finds it by search"
)]
pub trait Playable: ImpartialGame {
    /// The type of the numbers in a [`Move`].
    type Count: Natural;

    /// Returns how many positions [`moves`](ImpartialGame::moves) yields.
    #[must_use]
    fn move_count(&self, from: &Self::Position) -> BigUint;

    /// Returns the position that [`moves`](ImpartialGame::moves) yields at `index`, counted from 0, or
    /// `None` past the last.
    #[must_use]
    fn nth_move(&self, from: &Self::Position, index: &BigUint) -> Option<Self::Position>;

    /// Returns how many moves the game lasts if the winner hurries and the loser delays.
    ///
    /// # Errors
    ///
    /// A game of your own may fail, for instance if it searches within a budget.
    fn remoteness(&self, position: &Self::Position) -> Result<BigUint, Error>;

    /// Returns a move that wins fastest. From a lost position, it returns a move that holds out
    /// longest. `None` means that there is no move.
    ///
    /// # Errors
    ///
    /// As for [`remoteness`](Self::remoteness).
    fn best_move(&self, from: &Self::Position) -> Result<Option<Self::Position>, Error>;

    /// Returns the [`remoteness`](Self::remoteness) in misère play.
    ///
    /// # Errors
    ///
    /// As for [`remoteness`](Self::remoteness).
    fn misere_remoteness(&self, position: &Self::Position) -> Result<BigUint, Error>;

    /// Returns the [`best_move`](Self::best_move) in misère play.
    ///
    /// # Errors
    ///
    /// As for [`remoteness`](Self::remoteness).
    fn misere_best_move(&self, from: &Self::Position) -> Result<Option<Self::Position>, Error>;

    /// Describes the move from `from` to `to` as a person would say it.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove) if no move leads from `from` to `to`.
    fn name_move(
        &self,
        from: &Self::Position,
        to: &Self::Position,
    ) -> Result<Move<Self::Count>, Error>;

    /// Returns the position after a named move.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), with the rule that the move breaks.
    fn play(
        &self,
        from: &Self::Position,
        named: &Move<Self::Count>,
    ) -> Result<Self::Position, Error>;
}
