//! The solver for games in which play ends.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::call::SolverSearch;
use super::memo::Memo;
use super::multisets::{Multisets, Part, exact_parts};
use super::questions::find_moves;
use super::strategy::Strategy;
use super::whole::{ByParts, Whole};
use crate::budget::Budget;
use crate::error::Error;
use crate::sync::Lock;
use crate::theory::budgeted::budgeted_by_own_methods;
use crate::theory::misere::Misere;
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::traits::{Grundy, ImpartialGame};

/// Solves any game by search, and remembers what it finds.
///
/// The search does not use recursion, so only the [`Budget`] limits the length of a game. If
/// positions fall apart into [`components`](ImpartialGame::components), the solver solves each part
/// once. A search costs a few hash lookups for each move of each reachable position.
///
/// The solver relies on the laws of [`ImpartialGame`].
/// [`find_components_counterexample`](Self::find_components_counterexample) tests them.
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
/// Any question can end with one of these errors:
///
/// - [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded) or
///   [`Cancelled`](crate::ErrorKind::Cancelled), as the [`Budget`] decides.
/// - [`Cycle`](crate::ErrorKind::Cycle), if the search meets a position that can come back.
/// - [`Unknown`](crate::ErrorKind::Unknown), if 2^31 positions or moves are open at once, or if a move
///   [cannot be written down](ImpartialGame::moves).
/// - [`InvalidRules`](crate::ErrorKind::InvalidRules), if the game's rules call solvers 48 deep, or are
///   seen to list their moves in a changing order.
///
/// After an error, or a panic in the game's code, the solver still works and still knows every
/// position that it had remembered. It loses only the positions that it had opened and not yet solved.
///
/// # Memory
///
/// Remembered positions may fill 7/8 of the budget's memory. After that, a call remembers new
/// positions only until it returns, so small questions are still answered. Call
/// [`clear`](Self::clear) to make all the memory available again. The solver cannot see what a
/// position has allocated, and estimates that from what the position hashes. The estimate allows for lists
/// and sets that are half empty.
///
/// [`known_values`](Self::known_values) hands out the remembered Grundy values, and
/// [`assume_values`](Self::assume_values) gives them to another solver.
///
/// # Threads
///
/// Clones share what is solved, and threads may search with one solver at the same time. The solver
/// holds no lock while it calls the game or the progress callback, so both may ask it questions.
///
/// A search that runs beside an older one on other positions keeps its results to itself for a while, so
/// that neither waits for the other. It shares them at the latest when it returns.
#[doc(alias = "minimax", alias = "brute force", alias = "memoization")]
#[derive(Clone)]
pub struct Solver<G: ImpartialGame> {
    pub(super) game: G,
    strategy: Strategy,
    budget: Budget,
    memo: Arc<Memos<G::Position>>,
}

pub(super) struct Memos<P> {
    positions: Lock<Memo<P>>,
    /// For misère play and best play, if the game has exact components.
    multisets: Lock<Memo<Vec<Part<P>>>>,
    /// The bytes of `multisets` after the last call, which other calls read without a lock.
    multiset_bytes: AtomicU64,
}

impl<P> Memos<P> {
    pub(super) fn new() -> Self {
        Self {
            positions: Lock::default(),
            multisets: Lock::default(),
            multiset_bytes: AtomicU64::new(0),
        }
    }
}

impl<G: ImpartialGame> Solver<G> {
    /// Creates a solver with the default strategy and budget.
    #[must_use]
    pub fn new(game: G) -> Self {
        Self::with_memos(game, Budget::default(), Arc::new(Memos::new()))
    }

    pub(super) fn with_memos(game: G, budget: Budget, memo: Arc<Memos<G::Position>>) -> Self {
        Self { game, strategy: Strategy::default(), budget, memo }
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

    /// Returns the strategy.
    #[must_use]
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// Returns the budget.
    #[must_use]
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Returns how many positions are remembered, in constant time. Use it only as a measure of the
    /// work done. A position that was asked several kinds of question counts several times, and the
    /// count may differ between releases.
    #[must_use]
    pub fn remembered_positions(&self) -> usize {
        self.memo.positions.with(|memo| memo.len()) + self.memo.multisets.with(|memo| memo.len())
    }

    pub(super) fn with_memo<T>(&self, visit: impl FnOnce(&Memo<G::Position>) -> T) -> T {
        self.memo.positions.with(|memo| visit(memo))
    }

    /// Forgets every position and frees its memory, for this solver and its clones.
    ///
    /// Searches that are running on other threads go on, and stay correct.
    pub fn clear(&self) {
        self.memo.positions.with(std::mem::take);
        self.memo.multisets.with(std::mem::take);
        self.memo.multiset_bytes.store(0, Relaxed);
    }

    fn misere_moves(&self, from: &G::Position, most: usize) -> Result<Vec<G::Position>, Error> {
        self.search_whole(from, |search| {
            find_moves(search, self.game.try_moves(from), most, Whole::is_misere_loss)
        })
    }

    pub(super) fn moves_to_value(
        &self,
        from: &G::Position,
        value: u64,
        most: usize,
    ) -> Result<Vec<G::Position>, Error> {
        self.search(|search| {
            find_moves(search, self.game.try_moves(from), most, |search, to| {
                search.has_value(to, value)
            })
        })
    }

    #[inline]
    pub(super) fn search<T>(
        &self,
        question: impl FnOnce(&mut SolverSearch<'_, G>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let memo = (&self.memo.positions, self.memo.multiset_bytes.load(Relaxed));
        question(&mut SolverSearch::new(&self.game, self.strategy, &self.budget, memo)?)
    }

    /// Searches multisets of parts if the game has exact components, and otherwise its own positions.
    pub(super) fn search_whole<T>(
        &self,
        from: &G::Position,
        question: impl FnOnce(&mut dyn Whole<G::Position>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if exact_parts(&self.game, from).is_none() {
            return self.search(|search| question(search));
        }
        let (game, memo) = (
            Multisets(&self.game),
            (&self.memo.multisets, self.memo.positions.with(|memo| memo.bytes())),
        );
        let answer =
            question(&mut ByParts(SolverSearch::new(&game, self.strategy, &self.budget, memo)?));
        self.memo.multiset_bytes.store(self.memo.multisets.with(|memo| memo.bytes()), Relaxed);
        answer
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

    fn exact_components(&self, position: &G::Position) -> Option<Vec<G::Position>> {
        self.game.exact_components(position)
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
        Ok(self.moves_to_value(from, narrow(value), 1)?.pop())
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a G::Position,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = G::Position> + use<'a, G>, Error> {
        self.moves_to_value(from, narrow(value), usize::MAX).map(Vec::into_iter)
    }

    fn has_grundy(&self, position: &G::Position, value: &Nimber) -> Result<bool, Error> {
        self.search(|search| search.has_value(position, narrow(value)))
    }
}

/// Values do not add in misère play, so these methods search whole positions. If the game has
/// [`exact_components`](ImpartialGame::exact_components), the order of the parts is ignored.
impl<G: ImpartialGame> Misere for Solver<G> {
    fn try_misere_outcome(&self, position: &G::Position) -> Result<Outcome, Error> {
        self.search_whole(position, |search| search.is_misere_loss(position))
            .map(Outcome::previous_wins_if)
    }

    fn try_misere_winning_move(&self, from: &G::Position) -> Result<Option<G::Position>, Error> {
        Ok(self.misere_moves(from, 1)?.pop())
    }

    fn try_misere_winning_moves<'a>(
        &'a self,
        from: &'a G::Position,
    ) -> Result<impl Iterator<Item = G::Position> + use<'a, G>, Error> {
        self.misere_moves(from, usize::MAX).map(Vec::into_iter)
    }
}

budgeted_by_own_methods!(Solver<G>, generics [G: ImpartialGame]);

/// No search reaches `u64::MAX`, so that stands for every larger value.
pub(super) fn narrow(value: &Nimber) -> u64 {
    value.to_natural().unwrap_or(u64::MAX)
}
