//! Search over any game, without recursion and within a budget.

mod best_play;
mod checking;
mod exhaustive;
pub(crate) mod heaps;
mod memo;
mod pruning;
mod search;

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};

pub use self::checking::Counterexample;
use self::memo::Memo;
use self::search::Search;
use crate::arith::cache;
use crate::budget::Budget;
use crate::error::Error;
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::traits::{Grundy, ImpartialGame};

/// How a [`Solver`] finds Grundy values. Where play ends, both give the same answers.
///
/// Outcomes and winning moves always stop at the first winning move, whichever is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Finds the value of every position in reach, and takes the mex.
    ///
    /// Choose it when values are large, or when most positions will be asked anyway: heap games,
    /// Chomp, tables.
    #[default]
    Mex,
    /// Asks "is the value 0?", then "is it 1?", and stops each question at the first refutation.
    ///
    /// Choose it when values are small and the positions too many to visit, as in Cram. It tries the
    /// options with the fewest moves first, and equal ones in the order of `moves`.
    Pruning,
}

/// Solves any game by search, and remembers what it finds.
///
/// It never recurses, so depth is limited only by the [`Budget`]. Where a game has
/// [`components`](ImpartialGame::components), it solves each once. A search costs at most a hash
/// lookup for each move of each position in reach, times a small factor.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{Nimber, Solver, from_fn};
///
/// let solver = Solver::new(from_fn(|&n: &u32| (1..=n.isqrt()).map(move |k| n - k * k)));
/// assert_eq!(solver.grundy(&25)?, Nimber::from(3_u8));
/// assert!(solver.try_winning_moves(&29)?.eq([20]));
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// Every question can end with [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded),
/// [`Cancelled`](crate::ErrorKind::Cancelled), [`Cycle`](crate::ErrorKind::Cycle) if the search
/// meets one, or [`Unknown`](crate::ErrorKind::Unknown) past 2^31 open positions or moves. After
/// that, or after a panic in the game's code, finished positions remain and the solver still works:
/// a call may take only 7/8 of the memory that is free when it starts. A position's own heap memory
/// is estimated from the bytes that it hashes.
///
/// # Threads
///
/// Clones share what is solved. Threads may share a solver, and their calls take turns. So neither
/// the game nor the progress callback may call the solver that is running it.
#[derive(Clone)]
pub struct Solver<G: ImpartialGame> {
    game: G,
    strategy: Strategy,
    budget: Budget,
    memo: Arc<Mutex<Memo<G::Position>>>,
}

impl<G: ImpartialGame> Solver<G> {
    /// Creates a solver with the default strategy and budget.
    #[must_use]
    pub fn new(game: G) -> Self {
        Self {
            game,
            strategy: Strategy::default(),
            budget: Budget::default(),
            memo: Arc::default(),
        }
    }

    /// Sets the strategy, and keeps what is solved.
    #[must_use]
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Sets the budget, and keeps what is solved.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Returns the game.
    #[must_use]
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Returns how many positions are remembered, in constant time. It is a measure of the work done:
    /// one position may count several times, and the count may differ between releases.
    #[must_use]
    pub fn remembered_positions(&self) -> usize {
        self.memo().len()
    }

    /// Finds each move to a P-position, and then yields each once, in the order of `moves`.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn try_winning_moves(
        &self,
        from: &G::Position,
    ) -> Result<impl Iterator<Item = G::Position> + use<G>, Error> {
        self.moves_to_value(from, 0).map(Vec::into_iter)
    }

    /// Returns who wins in misère play. It searches whole positions, since values do not add there.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn try_misere_outcome(&self, position: &G::Position) -> Result<Outcome, Error> {
        self.search(|search| search.is_misere_loss(position)).map(Outcome::previous_wins_if)
    }

    /// Returns the first move to a misère P-position, if there is one.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn try_misere_winning_move(
        &self,
        from: &G::Position,
    ) -> Result<Option<G::Position>, Error> {
        Ok(self.search(|search| search.find_moves(from, 1, Search::is_misere_loss))?.pop())
    }

    /// Finds each move to a misère P-position, and then yields each once, in the order of `moves`.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn try_misere_winning_moves(
        &self,
        from: &G::Position,
    ) -> Result<impl Iterator<Item = G::Position> + use<G>, Error> {
        self.search(|search| search.find_moves(from, usize::MAX, Search::is_misere_loss))
            .map(Vec::into_iter)
    }

    fn moves_to_value(&self, from: &G::Position, value: u64) -> Result<Vec<G::Position>, Error> {
        self.search(|search| {
            search.find_moves(from, usize::MAX, |search, to| search.has_value(to, value))
        })
    }

    /// The memo holds only proven facts, so it is sound after a panic.
    fn memo(&self) -> MutexGuard<'_, Memo<G::Position>> {
        cache::lock(&self.memo)
    }

    fn search<T>(&self, question: impl FnOnce(&mut Search<'_, G>) -> T) -> T {
        question(&mut Search::new(&self.game, self.strategy, &self.budget, &mut self.memo()))
    }
}

impl<G: ImpartialGame> fmt::Debug for Solver<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Solver")
            .field("strategy", &self.strategy)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}

impl<G: ImpartialGame> ImpartialGame for Solver<G> {
    type Position = G::Position;

    fn moves(&self, from: &G::Position) -> impl Iterator<Item = G::Position> {
        self.game.moves(from)
    }

    fn is_move(&self, from: &G::Position, to: &G::Position) -> bool {
        self.game.is_move(from, to)
    }

    fn components(&self, position: &G::Position) -> Option<Vec<G::Position>> {
        self.game.components(position)
    }
}

impl<G: ImpartialGame> Grundy for Solver<G> {
    fn grundy(&self, position: &G::Position) -> Result<Nimber, Error> {
        self.search(|search| search.value(position)).map(Nimber::from)
    }

    fn move_to_grundy(
        &self,
        from: &G::Position,
        value: &Nimber,
    ) -> Result<Option<G::Position>, Error> {
        let has_value = |search: &mut Search<'_, G>, to: &_| search.has_value(to, narrow(value));
        Ok(self.search(|search| search.find_moves(from, 1, has_value))?.pop())
    }

    fn has_grundy(&self, position: &G::Position, value: &Nimber) -> Result<bool, Error> {
        self.search(|search| search.has_value(position, narrow(value)))
    }
}

/// No search reaches `u64::MAX`, so that stands for every larger value.
fn narrow(value: &Nimber) -> u64 {
    value.to_natural().unwrap_or(u64::MAX)
}
