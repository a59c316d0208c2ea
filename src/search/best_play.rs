//! Winning fast and losing slowly.

use super::exhaustive::best_option;
use super::memo::Question;
use super::solver::Solver;
use super::stack::push;
use super::whole::Whole;
use crate::budget::footprint::{bytes_of, owned_bytes, steps_for};
use crate::error::Error;
use crate::theory::traits::ImpartialGame;

/// These methods find best play, in which the winner wins as fast as possible and the loser holds
/// out as long as possible. They visit every reachable position once, with either strategy. If the
/// game has [`exact_components`](ImpartialGame::exact_components), the order of the parts is
/// ignored.
impl<G: ImpartialGame> Solver<G> {
    /// Returns how many moves the game lasts if the winner hurries and the loser delays.
    ///
    /// This number is the *remoteness* of the position. It is even exactly at P-positions.
    ///
    /// ```
    /// use impartial::{Solver, Wythoff};
    ///
    /// let solver = Solver::new(Wythoff::<u8>::new());
    /// assert_eq!(solver.remoteness(&(5, 8))?, 5);
    /// assert_eq!(solver.best_move(&(5, 8))?, Some((5, 3)));
    /// assert_eq!(solver.best_line(&(5, 8))?.len(), 5);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn remoteness(&self, position: &G::Position) -> Result<u64, Error> {
        self.search_whole(position, |search| search.number(Question::Remoteness, position))
            .map(u64::from)
    }

    /// Returns the move that wins fastest. From a lost position, it returns the move that holds out
    /// longest. `None` means that there is no move.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn best_move(&self, from: &G::Position) -> Result<Option<G::Position>, Error> {
        self.search_whole(from, |search| best_move(&self.game, search, Question::Remoteness, from))
    }

    /// Returns the position after each [`best_move`](Self::best_move), to the end of the game.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn best_line(&self, from: &G::Position) -> Result<Vec<G::Position>, Error> {
        self.search_whole(from, |search| best_line(&self.game, search, Question::Remoteness, from))
    }

    /// Returns the [`remoteness`](Self::remoteness) in misère play. It is odd at P-positions.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn misere_remoteness(&self, position: &G::Position) -> Result<u64, Error> {
        self.search_whole(position, |search| search.number(Question::MisereRemoteness, position))
            .map(u64::from)
    }

    /// Returns the [`best_move`](Self::best_move) in misère play.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn misere_best_move(&self, from: &G::Position) -> Result<Option<G::Position>, Error> {
        self.search_whole(from, |search| {
            best_move(&self.game, search, Question::MisereRemoteness, from)
        })
    }

    /// Returns the [`best_line`](Self::best_line) in misère play.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn misere_best_line(&self, from: &G::Position) -> Result<Vec<G::Position>, Error> {
        self.search_whole(from, |search| {
            best_line(&self.game, search, Question::MisereRemoteness, from)
        })
    }
}

fn best_move<G: ImpartialGame>(
    game: &G,
    search: &mut dyn Whole<G::Position>,
    question: Question,
    from: &G::Position,
) -> Result<Option<G::Position>, Error> {
    let mut best = None;
    for option in game.try_moves(from) {
        let option = option?;
        search.spend(steps_for(&option))?;
        let rival = (search.number(question, &option)?, option);
        best = best_option(question, best.into_iter().chain([rival]), |entry| entry.0);
    }
    Ok(best.map(|entry| entry.1))
}

fn best_line<G: ImpartialGame>(
    game: &G,
    search: &mut dyn Whole<G::Position>,
    question: Question,
    from: &G::Position,
) -> Result<Vec<G::Position>, Error> {
    let mut line = Vec::new();
    while let Some(next) = best_move(game, search, question, line.last().unwrap_or(from))? {
        let (owned, before) = (owned_bytes(&next), bytes_of(&line));
        push(&mut line, next)?;
        search.hold(owned + bytes_of(&line) - before)?;
    }
    Ok(line)
}
