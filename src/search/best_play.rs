//! Winning fast and losing slowly.

use super::call::Search;
use super::exhaustive::{best_option, evaluate};
use super::memo::Question;
use super::solver::Solver;
use super::stack::push;
use crate::budget::footprint::{bytes_of, owned_bytes, steps_for};
use crate::error::Error;
use crate::theory::traits::ImpartialGame;

/// These methods find best play, in which the winner wins as fast as possible and the loser holds
/// out as long as possible. They visit every reachable position once, with either strategy.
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
        self.search(|search| evaluate(search, Question::Remoteness, position.clone()))
            .map(u64::from)
    }

    /// Returns the move that wins fastest. From a lost position, it returns the move that holds out
    /// longest. `None` means that there is no move.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn best_move(&self, from: &G::Position) -> Result<Option<G::Position>, Error> {
        self.search(|search| best_move(search, Question::Remoteness, from))
    }

    /// Returns the position after each [`best_move`](Self::best_move), to the end of the game.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn best_line(&self, from: &G::Position) -> Result<Vec<G::Position>, Error> {
        self.search(|search| best_line(search, Question::Remoteness, from))
    }

    /// Returns the [`remoteness`](Self::remoteness) in misère play. It is odd at P-positions.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn misere_remoteness(&self, position: &G::Position) -> Result<u64, Error> {
        self.search(|search| evaluate(search, Question::MisereRemoteness, position.clone()))
            .map(u64::from)
    }

    /// Returns the [`best_move`](Self::best_move) in misère play.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn misere_best_move(&self, from: &G::Position) -> Result<Option<G::Position>, Error> {
        self.search(|search| best_move(search, Question::MisereRemoteness, from))
    }

    /// Returns the [`best_line`](Self::best_line) in misère play.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn misere_best_line(&self, from: &G::Position) -> Result<Vec<G::Position>, Error> {
        self.search(|search| best_line(search, Question::MisereRemoteness, from))
    }
}

fn best_move<G: ImpartialGame>(
    search: &mut Search<'_, G>,
    question: Question,
    from: &G::Position,
) -> Result<Option<G::Position>, Error> {
    let (game, mut best) = (search.game, None);
    for option in game.moves(from) {
        search.meter.spend(steps_for(&option))?;
        let rival = (evaluate(search, question, option.clone())?, option);
        best = best_option(question, best.into_iter().chain([rival]), |entry| entry.0);
    }
    Ok(best.map(|entry| entry.1))
}

fn best_line<G: ImpartialGame>(
    search: &mut Search<'_, G>,
    question: Question,
    from: &G::Position,
) -> Result<Vec<G::Position>, Error> {
    let (mut line, mut held) = (Vec::new(), 0);
    while let Some(next) = best_move(search, question, line.last().unwrap_or(from))? {
        held += owned_bytes(&next);
        push(&mut line, next)?;
        search.check_memory(bytes_of(&line) + held)?;
    }
    Ok(line)
}
