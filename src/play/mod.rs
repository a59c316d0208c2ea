//! What an opponent needs to know about a game.

mod sums;
mod wrappers;

use num_bigint::BigUint;

use crate::arith::natural::Natural;
use crate::budget::Budget;
use crate::budget::footprint::steps_for;
use crate::error::Error;
use crate::search::Solver;
use crate::theory::named_move::{Move, illegal, no_change, ordinal};
use crate::theory::traits::ImpartialGame;

/// A game that can drive an opponent: it counts its moves, names them, and knows best play.
///
/// Every built-in game, sum, [`Solver`] and pointer has this trait. Every method has a default that
/// lists the moves or searches, so one line gives it to a game of your own. It is not in the prelude.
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
///
/// # Costs
///
/// | games | counting and naming a move | best play |
/// | --- | --- | --- |
/// | `Wythoff`, `Bachet`, `Race`, `Nim` | arithmetic | a formula that costs a few winning moves, and never fails |
/// | `Euclid`, `FibonacciNim`, `StaircaseNim`, `GeneralizedWythoff`, `MooresNim`, `Welter` | arithmetic | a search |
/// | `Subtraction`, `Octal`, `TakeAndBreak`, `AllBut`, `GrundysGame` | arithmetic, which is slow past heaps of some hundreds if a code has no bound on its parts | a search |
/// | `HeapRule` | a list of each heap's moves | a search |
/// | `VectorGame` and its proven forms | a list of the moves to count them, and arithmetic for names | a search |
/// | `Sum`, `ListSum` | as in each part | a search |
/// | all others, with `Solver` and `AnyGame` | a list of the moves, and names such as "move 3" | a search |
///
/// A game that counts by listing takes as long as `moves(from).count()`, which no budget limits, and shares
/// the panic of [`moves`](ImpartialGame::moves). Only a [`Solver`] remembers its search from one call to the next.
#[doc(alias = "opponent", alias = "AI", alias = "random move", alias = "depth to win")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot drive an opponent yet",
    note = "write `impl Playable for {Self} {{ type Count = u32; }}`, or use `Solver::new(game)`"
)]
pub trait Playable: ImpartialGame {
    /// The type of the numbers in a [`Move`]. Any type will do for a game that numbers its moves.
    type Count: Natural;

    /// Returns how many positions [`moves`](ImpartialGame::moves) yields.
    #[must_use]
    fn move_count(&self, from: &Self::Position) -> BigUint {
        self.moves(from).fold(0_u64, |count, _| count + 1).into()
    }

    /// Returns the position that [`moves`](ImpartialGame::moves) yields at `index`, counted from 0, or
    /// `None` past the last.
    #[must_use]
    fn nth_move(&self, from: &Self::Position, index: &BigUint) -> Option<Self::Position> {
        self.moves(from).nth(index.try_into().ok()?)
    }

    /// Returns how many moves the game lasts if the winner hurries and the loser delays.
    ///
    /// # Errors
    ///
    /// A search has the errors of a [`Solver`] with the [`search_budget`](Self::search_budget).
    fn remoteness(&self, position: &Self::Position) -> Result<BigUint, Error> {
        solver(self).remoteness(position).map(BigUint::from)
    }

    /// Returns a move that wins fastest. From a lost position, it returns a move that holds out
    /// longest. `None` means that there is no move.
    ///
    /// # Errors
    ///
    /// As for [`remoteness`](Self::remoteness).
    fn best_move(&self, from: &Self::Position) -> Result<Option<Self::Position>, Error> {
        solver(self).best_move(from)
    }

    /// Returns the [`remoteness`](Self::remoteness) in misère play.
    ///
    /// # Errors
    ///
    /// As for [`remoteness`](Self::remoteness).
    fn misere_remoteness(&self, position: &Self::Position) -> Result<BigUint, Error> {
        solver(self).misere_remoteness(position).map(BigUint::from)
    }

    /// Returns the [`best_move`](Self::best_move) in misère play.
    ///
    /// # Errors
    ///
    /// As for [`remoteness`](Self::remoteness).
    fn misere_best_move(&self, from: &Self::Position) -> Result<Option<Self::Position>, Error> {
        solver(self).misere_best_move(from)
    }

    /// Describes the move from `from` to `to` as a person would say it. The default gives its number.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), with the rule that the move breaks. A game that
    /// lists its moves also fails if the list is too long for the [`search_budget`](Self::search_budget).
    fn name_move(
        &self,
        from: &Self::Position,
        to: &Self::Position,
    ) -> Result<Move<Self::Count>, Error> {
        match find_move(self, from, |_, option| option == to)? {
            Some((index, _)) => Ok(Move::Numbered(index)),
            None if from == to => Err(no_change()),
            None => Err(illegal("no move leads to that position")),
        }
    }

    /// Returns the position after a named move.
    ///
    /// # Errors
    ///
    /// As for [`name_move`](Self::name_move).
    fn play(
        &self,
        from: &Self::Position,
        named: &Move<Self::Count>,
    ) -> Result<Self::Position, Error> {
        let &Move::Numbered(wanted) = named else {
            return Err(illegal(r#"a move of this game is like "move 3""#));
        };
        let found = find_move(self, from, |index, _| index == wanted)?;
        let too_few = || illegal(format_args!("the position has no move {}", ordinal(wanted)));
        found.map(|(_, to)| to).ok_or_else(too_few)
    }

    /// Returns the budget within which the defaults of this trait list and search.
    ///
    /// It is the game's own budget if it has one, and otherwise the default. A sum keeps within the
    /// budgets of all its parts.
    #[must_use]
    fn search_budget(&self) -> Budget {
        Budget::default()
    }
}

fn solver<G: Playable + ?Sized>(game: &G) -> Solver<&G> {
    Solver::new(game).with_budget(game.search_budget())
}

/// Returns the first move that passes the test, with its index.
fn find_move<G: Playable + ?Sized>(
    game: &G,
    from: &G::Position,
    is_wanted: impl Fn(usize, &G::Position) -> bool,
) -> Result<Option<(usize, G::Position)>, Error> {
    let budget = game.search_budget();
    let mut meter = budget.meter("the list of moves");
    for (index, option) in game.try_moves(from).enumerate() {
        let option = option?;
        if is_wanted(index, &option) {
            return Ok(Some((index, option)));
        }
        meter.spend(steps_for(&option))?;
    }
    Ok(None)
}
