//! Checks a formula by comparing it with search.

use std::collections::HashSet;
use std::fmt::{self, Debug};
use std::hash::Hash;

use super::solver::Solver;
use crate::error::{Error, debug_excerpt};
use crate::theory::misere::Misere;
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::traits::{Grundy, ImpartialGame, Solved, SolvedMisere};

/// A position at which a formula disagrees with search. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counterexample<P> {
    position: P,
    disagreement: String,
}

impl<P> Counterexample<P> {
    pub(crate) fn new(position: P, disagreement: String) -> Self {
        Self { position, disagreement }
    }

    /// Returns the position.
    #[must_use]
    pub fn position(&self) -> &P {
        &self.position
    }
}

impl<P: Debug> fmt::Display for Counterexample<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "at {}, {}", debug_excerpt(&self.position), self.disagreement)
    }
}

type Verdict<P> = Result<Option<Counterexample<P>>, Error>;

/// These methods test a conjecture. Each question about each position gets the whole budget.
impl<G: ImpartialGame> Solver<G> {
    /// Returns the first of `positions` at which `guess` is wrong about being a P-position.
    ///
    /// ```
    /// use impartial::{Solver, from_fn};
    ///
    /// let squares = Solver::new(from_fn(|&n: &u32| (1..=n.isqrt()).map(move |k| n - k * k)));
    /// // The P-positions begin 0, 2, 5, 7, 10, 12, 15, 17, 20, 22, but 25 is not one.
    /// let found = squares.find_counterexample_to(|n| matches!(n % 5, 0 | 2), 0..100)?;
    /// assert_eq!(found.unwrap().position(), &25);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn find_counterexample_to(
        &self,
        guess: impl FnMut(&G::Position) -> bool,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Option<Counterexample<G::Position>>, Error> {
        first_wrong_guess(guess, positions, |position| self.try_outcome(position))
    }

    /// Returns the first of `positions` at which `guess` is wrong about being a misère P-position.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn find_misere_counterexample_to(
        &self,
        guess: impl FnMut(&G::Position) -> bool,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Option<Counterexample<G::Position>>, Error> {
        first_wrong_guess(guess, positions, |position| self.try_misere_outcome(position))
    }

    /// Compares the game's [`Solved`] methods with search, and returns the first disagreement.
    ///
    /// ```
    /// use impartial::prelude::*;
    /// use impartial::Solver;
    ///
    /// struct SubtractASquare;
    ///
    /// impl ImpartialGame for SubtractASquare {
    ///     type Position = u32;
    ///     fn moves(&self, &n: &u32) -> impl Iterator<Item = u32> {
    ///         (1..=n.isqrt()).map(move |k| n - k * k)
    ///     }
    /// }
    ///
    /// /// The P-positions begin 0, 2, 5, 7, 10, 12, 15, 17, 20, 22.
    /// impl Solved for SubtractASquare {
    ///     fn winning_move(&self, from: &u32) -> Option<u32> {
    ///         self.moves(from).find(|to| matches!(to % 5, 0 | 2))
    ///     }
    /// }
    ///
    /// let counterexample = Solver::new(SubtractASquare).find_counterexample(0..100)?.unwrap();
    /// assert_eq!(counterexample.position(), &26);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn find_counterexample(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Option<Counterexample<G::Position>>, Error>
    where
        G: Solved,
    {
        first_disagreement(positions, |from| {
            let (game, moves) = (&self.game, self.moves_to_value(from, 0, usize::MAX)?);
            Ok(differ("outcome", game.outcome(from), Outcome::previous_wins_if(moves.is_empty()))
                .or_else(|| differ("is_p_position", game.is_p_position(from), moves.is_empty()))
                .or_else(|| not_one_of("winning_move", game.winning_move(from), &moves))
                .or_else(|| not_all_of("winning_moves", game.winning_moves(from), &moves)))
        })
    }

    /// Compares the game's [`SolvedMisere`] methods with search, as
    /// [`find_counterexample`](Self::find_counterexample) does.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn find_misere_counterexample(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Option<Counterexample<G::Position>>, Error>
    where
        G: SolvedMisere,
    {
        first_disagreement(positions, |from| {
            let (game, moves) = (&self.game, Vec::from_iter(self.try_misere_winning_moves(from)?));
            Ok(differ("misere_outcome", game.misere_outcome(from), self.try_misere_outcome(from)?)
                .or_else(|| {
                    not_one_of("misere_winning_move", game.misere_winning_move(from), &moves)
                })
                .or_else(|| {
                    not_all_of("misere_winning_moves", game.misere_winning_moves(from), &moves)
                }))
        })
    }

    /// Compares the game's [`Grundy`] methods with search, as
    /// [`find_counterexample`](Self::find_counterexample) does. It asks for a move to 0, and to
    /// each value within 2 of the true one.
    ///
    /// # Errors
    ///
    /// The errors are those of the game's own methods, and those listed at [`Solver`].
    pub fn find_grundy_counterexample(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Option<Counterexample<G::Position>>, Error>
    where
        G: Grundy,
    {
        first_disagreement(positions, |from| {
            let value = u64::from(self.search(|search| search.value(from))?);
            let mut disagreement = differ("grundy", self.game.grundy(from)?, value.into());
            for wanted in [0].into_iter().chain(value.saturating_sub(2)..=value + 2) {
                if disagreement.is_none() {
                    disagreement = self.check_value(from, wanted, wanted == value)?;
                }
            }
            Ok(disagreement)
        })
    }

    fn check_value(
        &self,
        from: &G::Position,
        value: u64,
        is_own: bool,
    ) -> Result<Option<String>, Error>
    where
        G: Grundy,
    {
        let moves = self.moves_to_value(from, value, usize::MAX)?;
        let nimber = Nimber::from(value);
        let (has, found) =
            (self.game.has_grundy(from, &nimber)?, self.game.move_to_grundy(from, &nimber)?);
        let all = self.game.moves_to_grundy(from, &nimber)?;
        Ok(differ(&format!("has_grundy({value})"), has, is_own)
            .or_else(|| not_one_of(&format!("move_to_grundy({value})"), found, &moves))
            .or_else(|| not_all_of(&format!("moves_to_grundy({value})"), all, &moves)))
    }
}

fn first_disagreement<P>(
    positions: impl IntoIterator<Item = P>,
    mut check: impl FnMut(&P) -> Result<Option<String>, Error>,
) -> Verdict<P> {
    for position in positions {
        if let Some(disagreement) = check(&position)? {
            return Ok(Some(Counterexample { position, disagreement }));
        }
    }
    Ok(None)
}

fn first_wrong_guess<P>(
    mut guess: impl FnMut(&P) -> bool,
    positions: impl IntoIterator<Item = P>,
    outcome: impl Fn(&P) -> Result<Outcome, Error>,
) -> Verdict<P> {
    first_disagreement(positions, |position| {
        Ok(differ("the guess", Outcome::previous_wins_if(guess(position)), outcome(position)?))
    })
}

fn sentence(method: &str, claimed: &impl Debug, found: &impl Debug) -> String {
    format!("{method} gives {}, but search finds {}", debug_excerpt(claimed), debug_excerpt(found))
}

fn differ<T: PartialEq + Debug>(method: &str, claimed: T, found: T) -> Option<String> {
    (claimed != found).then(|| sentence(method, &claimed, &found))
}

fn not_one_of<P: PartialEq + Debug>(
    method: &str,
    claimed: Option<P>,
    found: &[P],
) -> Option<String> {
    let is_right = claimed.as_ref().map_or(found.is_empty(), |to| found.contains(to));
    (!is_right).then(|| sentence(method, &claimed, &found))
}

fn not_all_of<P: Eq + Hash + Debug>(
    method: &str,
    claimed: impl Iterator<Item = P>,
    found: &[P],
) -> Option<String> {
    let claimed: Vec<P> = claimed.take(found.len() + 1).collect();
    let is_right = claimed.len() == found.len()
        && HashSet::<&P>::from_iter(&claimed) == found.iter().collect();
    (!is_right).then(|| sentence(method, &claimed, &found))
}
