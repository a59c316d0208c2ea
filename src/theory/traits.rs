//! A game's rules, the questions of normal play, and the formulas that cannot fail.

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;

use super::nimber::Nimber;
use super::outcome::Outcome;
use super::unwritable::catching;
use crate::budget::Budget;
use crate::budget::footprint::{listed_bytes, steps_for};
use crate::error::Error;

/// The trait to implement: the rules of a game in which both players have the same moves.
///
/// A move is represented by the position that it leads to, so [`moves`](Self::moves) is the only
/// method that you need to write. Every value of `Position` must be valid. The crate relies on what the
/// documentation of each method demands, and the checkers of a [`Solver`](crate::Solver) test that.
///
/// The rules may let a position come back, so that play can go on for ever. Such a game needs a
/// [`LoopySolver`](crate::LoopySolver), which knows draws. Play must end for a
/// [`Solver`](crate::Solver), which otherwise may report a [`Cycle`](crate::ErrorKind::Cycle), and for
/// the traits [`Solved`], [`SolvedMisere`] and [`Grundy`], whose answers leave no room for a draw.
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
/// The trait cannot be used as `dyn ImpartialGame`, because that would cost an allocation each time
/// the moves are listed.
pub trait ImpartialGame {
    /// Everything that decides which moves are legal.
    type Position: Clone + Eq + Hash + Debug;

    /// Yields the positions that one move reaches, in the same order on each call.
    ///
    /// It should be lazy, since a position can have 10^1000 moves.
    ///
    /// # Panics
    ///
    /// Like a `Vec`, this method panics at a move that cannot be held in memory, and names the cause. It
    /// is the library's only panic, and [`try_moves`](Self::try_moves) returns an error in its place.
    ///
    /// Such a move leaves more than 2^24 parts in `TakeAndBreak`, or turns more than 2^24 coins in
    /// `TurningCoins` or `Tartan`, or starts from an [`AnyPosition`](crate::AnyPosition) that is past its
    /// limits. A move by which a faulty closure turns one coin twice cannot be written down either.
    fn moves(&self, from: &Self::Position) -> impl Iterator<Item = Self::Position>;

    /// Yields what [`moves`](Self::moves) yields, but gives an error where that would panic, and then ends.
    ///
    /// You never have to write this method. The error also comes through a game of your own that calls a
    /// built-in game's `moves` on the same thread: your code sees that list end early, and its result is
    /// dropped. Every search of this crate lists moves in this way.
    ///
    /// ```
    /// use impartial::prelude::*;
    /// use impartial::{ErrorKind, TurningCoins};
    ///
    /// // The first move would turn 2^40 coins.
    /// let (game, from) = (TurningCoins::<u64>::new("1+FC")?, [1 << 40].into());
    /// let moves: Result<Vec<_>, _> = game.try_moves(&from).collect();
    /// assert_eq!(moves.unwrap_err().kind(), ErrorKind::Unknown);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Unknown`](crate::ErrorKind::Unknown) with [`Limit::Fixed`](crate::Limit::Fixed) for a move that
    /// is too large, and [`Cycle`](crate::ErrorKind::Cycle) for a faulty closure of coins.
    fn try_moves(
        &self,
        from: &Self::Position,
    ) -> impl Iterator<Item = Result<Self::Position, Error>> {
        let mut rest = Some(catching(|| self.moves(from)));
        std::iter::from_fn(move || {
            let next = match rest.as_mut()? {
                Ok(moves) => catching(|| moves.next()).transpose(),
                Err(error) => Some(Err(error.clone())),
            };
            if !matches!(next, Some(Ok(_))) {
                rest = None;
            }
            next
        })
    }

    /// Whether [`moves`](Self::moves) yields `to`. The default looks through all the moves, so
    /// override it if a position can have very many. The built-in games answer directly.
    #[must_use]
    fn is_move(&self, from: &Self::Position, to: &Self::Position) -> bool {
        self.moves(from).any(|option| option == *to)
    }

    /// Returns strictly smaller positions whose sum is `position`, if it falls apart.
    ///
    /// A search then solves each part once. The default returns `None`, which means that the
    /// position does not fall apart. You may also return a single part: the position itself, or a
    /// canonical form that stands for all positions like it. A
    /// [`LoopySolver`](crate::LoopySolver) does not call this method.
    #[must_use]
    fn components(&self, position: &Self::Position) -> Option<Vec<Self::Position>> {
        let _ = position;
        None
    }

    /// Returns parts whose sum has exactly the moves of `position`, all the way to the end of the game.
    ///
    /// [`components`](Self::components) only has to keep the Grundy value, so it may for instance cancel
    /// two equal parts. That would be wrong in misère play and for best play, which therefore ask this
    /// method instead. They then treat a position as a multiset of parts, and search far fewer positions.
    ///
    /// The default returns `None`, which makes no claim. To opt in, return `Some` for every position,
    /// with a single part if it does not fall apart. A part may be given in a canonical form, and it is
    /// not split again. [`Solver::find_components_counterexample`](crate::Solver::find_components_counterexample)
    /// tests the claim.
    #[must_use]
    fn exact_components(&self, position: &Self::Position) -> Option<Vec<Self::Position>> {
        let _ = position;
        None
    }
}

/// A game whose normal play is solved by a formula. In normal play, whoever makes the last move
/// wins.
///
/// These methods cannot fail, and they never search.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{Outcome, Wythoff};
///
/// let game = Wythoff::<u32>::new();
/// assert_eq!(game.outcome(&(3, 5)), Outcome::PreviousWins);
/// assert_eq!(game.winning_move(&(3, 9)), Some((3, 5)));
/// ```
#[doc(alias = "normal play", alias = "winning strategy", alias = "cold position")]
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

/// A game whose misère play is solved by a formula. In misère play, whoever makes the last move
/// loses.
///
/// A player who cannot move has therefore won, although there is no winning move to return. This
/// trait has no counterpart of the Grundy value, because no single number tells how a position
/// behaves in a misère sum.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::Nim;
///
/// assert_eq!(Nim::<u32>::new().misere_winning_move(&vec![2, 1, 1]), Some(vec![1, 1, 1]));
/// ```
#[doc(alias = "misère", alias = "last move loses")]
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

/// The trait to call: who wins in normal play, by which moves, and with which Sprague-Grundy value.
///
/// Every built-in game with normal play implements this trait, so a function with the bound `G: Grundy` can
/// play them all. A game of your own gets it from a [`Solver`](crate::Solver), or by implementing
/// [`grundy`](Self::grundy) alone. Where a game is also [`Solved`], questions about the value 0 use its formula.
///
/// A value that is not known is always an `Err`. It can be easier to tell whether a position has a
/// given value, or to find a move to that value, than to find the position's own value. Those
/// narrower questions are enough to win a [`Sum`](crate::Sum).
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
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no method of its own to find winning moves and Grundy values",
    note = "`Solver::new(game)` finds them by search"
)]
pub trait Grundy: ImpartialGame {
    /// Returns the value of `position`: the [`mex`](crate::mex) of the values that it can move to.
    ///
    /// # Errors
    ///
    /// The error says why the value is not known. It is usually
    /// [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded) or
    /// [`Unknown`](crate::ErrorKind::Unknown).
    fn grundy(&self, position: &Self::Position) -> Result<Nimber, Error>;

    /// Returns a move to a position of the given value, which may be above that of `from`.
    /// `Ok(None)` means that there is no such move.
    ///
    /// The default takes the first of [`moves_to_grundy`](Self::moves_to_grundy). Override it if a position
    /// can have very many moves.
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy).
    fn move_to_grundy(
        &self,
        from: &Self::Position,
        value: &Nimber,
    ) -> Result<Option<Self::Position>, Error> {
        Ok(self.moves_to_grundy(from, value)?.next())
    }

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
        scan_moves(self, from, |to| self.has_grundy(to, value)).map(Vec::into_iter)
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

    /// Whether the player to move loses. The default asks [`try_outcome`](Self::try_outcome).
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy).
    fn try_is_p_position(&self, position: &Self::Position) -> Result<bool, Error> {
        Ok(self.try_outcome(position)? == Outcome::PreviousWins)
    }

    /// Returns a move to the value 0, or `None` if `from` is a P-position.
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy).
    fn try_winning_move(&self, from: &Self::Position) -> Result<Option<Self::Position>, Error> {
        self.move_to_grundy(from, &Nimber::ZERO)
    }

    /// Yields each move to a P-position once. A sum needs the value of every part for this.
    ///
    /// # Errors
    ///
    /// As for [`grundy`](Self::grundy).
    fn try_winning_moves<'a>(
        &'a self,
        from: &'a Self::Position,
    ) -> Result<impl Iterator<Item = Self::Position> + use<'a, Self>, Error> {
        self.moves_to_grundy(from, &Nimber::ZERO)
    }
}

/// Returns the distinct moves that pass the test, within the default budget.
pub(super) fn scan_moves<G: ImpartialGame + ?Sized>(
    game: &G,
    from: &G::Position,
    test: impl Fn(&G::Position) -> Result<bool, Error>,
) -> Result<Vec<G::Position>, Error> {
    let budget = Budget::default();
    let mut meter = budget.meter("the default scan of all moves");
    let (mut found, mut bytes) = (Vec::new(), 0);
    for option in game.try_moves(from) {
        let option = option?;
        meter.spend(steps_for(&option))?;
        if test(&option)? {
            bytes += listed_bytes(&option);
            meter.expect_memory(bytes)?;
            found.push(option);
        }
    }
    Ok(distinct(found.into_iter()).collect())
}

/// Drops repeats: a user's `moves` may reach one position in two ways.
pub(crate) fn distinct<P: Clone + Eq + Hash>(
    positions: impl Iterator<Item = P>,
) -> impl Iterator<Item = P> {
    let mut seen = HashSet::new();
    positions.filter(move |position| seen.insert(position.clone()))
}
