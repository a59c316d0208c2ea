//! Checks a formula by comparing it with a search that believes nothing but the moves.

mod components;
mod counterexample;
mod rules;

use std::collections::BTreeSet;

pub use self::counterexample::Counterexample;
use self::counterexample::{differ, not_all_of, not_one_of};
use self::rules::{Claim, RuleCheck};
use super::memo::Question;
use super::questions::find_moves;
use super::solver::Solver;
use crate::arith::decimal::for_message;
use crate::error::Error;
use crate::theory::misere::Misere;
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::traits::{Grundy, ImpartialGame, Solved, SolvedMisere};
use crate::theory::unwritable::catching;

/// Each value that is asked for costs a pass over the moves. So many values are chosen that those passes
/// look at about this many moves together.
const MOVES_FOR_OTHER_VALUES: usize = 1 << 12;

type Verdict<P> = Result<Option<Counterexample<P>>, Error>;

/// These methods hold a claim against a search, and return the first disagreement.
///
/// That search believes nothing but [`moves`](ImpartialGame::moves). It uses neither kind of components,
/// nor values that the solver was given or has found by other calls. So it visits whole positions, which
/// should be small. It remembers them for later checks. Each question about each position gets the whole
/// budget.
///
/// Each method also tests the rules: that `moves` keeps its order, that `try_moves` agrees, and that
/// [`is_move`](ImpartialGame::is_move) accepts the moves and refuses other positions that the check has
/// met. Of more than about 1,000 moves it tests a sample. After the first 1,000 positions it tests fewer
/// other positions, and a method that takes a closure tests only the closure.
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
        mut guess: impl FnMut(&G::Position) -> bool,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Option<Counterexample<G::Position>>, Error> {
        self.first_disagreement(positions, Claim::Closure, |position| {
            let found = self.true_outcome(Question::ValueByMoves, position)?;
            Ok(differ(&"the guess", Outcome::previous_wins_if(guess(position)), found))
        })
    }

    /// Returns the first of `positions` at which `guess` is wrong about being a misère P-position.
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn find_misere_counterexample_to(
        &self,
        mut guess: impl FnMut(&G::Position) -> bool,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Option<Counterexample<G::Position>>, Error> {
        self.first_disagreement(positions, Claim::Closure, |position| {
            let found = self.true_outcome(Question::MisereValue, position)?;
            Ok(differ(&"the guess", Outcome::previous_wins_if(guess(position)), found))
        })
    }

    /// Returns the first of `positions` at which `guess` is not the Grundy value.
    ///
    /// ```
    /// use impartial::{Solver, from_fn};
    ///
    /// let moves = |&heap: &u32| [1, 2, 4].into_iter().filter_map(move |take| heap.checked_sub(take));
    /// let solver = Solver::new(from_fn(moves));
    /// assert_eq!(solver.find_grundy_counterexample_to(|&heap| heap % 3, 0..100)?, None);
    ///
    /// let found = solver.find_grundy_counterexample_to(|&heap| heap % 5, 0..100)?.unwrap();
    /// assert_eq!(found.to_string(), "at 3, the guess gives 3, but search finds 0");
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn find_grundy_counterexample_to<V: Into<Nimber>>(
        &self,
        mut guess: impl FnMut(&G::Position) -> V,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Option<Counterexample<G::Position>>, Error> {
        self.first_disagreement(positions, Claim::Closure, |position| {
            Ok(other_value("the guess", &guess(position).into(), self.true_value(position)?))
        })
    }

    /// Tests every method of [`Solved`].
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
        self.first_disagreement(positions, Claim::Methods, |from| {
            let (game, moves) = (&self.game, self.true_wins(Question::ValueByMoves, from)?);
            Ok(differ(&"outcome", game.outcome(from), Outcome::previous_wins_if(moves.is_empty()))
                .or_else(|| differ(&"is_p_position", game.is_p_position(from), moves.is_empty()))
                .or_else(|| not_one_of(&"winning_move", game.winning_move(from), &moves))
                .or_else(|| not_all_of(&"winning_moves", game.winning_moves(from), &moves)))
        })
    }

    /// Tests every method of [`SolvedMisere`].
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
        self.first_disagreement(positions, Claim::Methods, |from| {
            let (game, moves) = (&self.game, self.true_wins(Question::MisereValue, from)?);
            let outcome = self.true_outcome(Question::MisereValue, from)?;
            Ok(differ(&"misere_outcome", game.misere_outcome(from), outcome)
                .or(not_one_of(&"misere_winning_move", game.misere_winning_move(from), &moves))
                .or(not_all_of(&"misere_winning_moves", game.misere_winning_moves(from), &moves)))
        })
    }

    /// Tests every method of [`Misere`], the trait whose methods start with `try_misere`.
    ///
    /// # Errors
    ///
    /// The errors are those of the game's own methods, and those listed at [`Solver`].
    pub fn find_try_misere_counterexample(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Option<Counterexample<G::Position>>, Error>
    where
        G: Misere,
    {
        self.first_disagreement(positions, Claim::Methods, |from| {
            let (game, moves) = (&self.game, self.true_wins(Question::MisereValue, from)?);
            let outcome = self.true_outcome(Question::MisereValue, from)?;
            let one = game.try_misere_winning_move(from)?;
            let all = game.try_misere_winning_moves(from)?;
            Ok(differ(&"try_misere_outcome", game.try_misere_outcome(from)?, outcome)
                .or_else(|| not_one_of(&"try_misere_winning_move", one, &moves))
                .or_else(|| not_all_of(&"try_misere_winning_moves", all, &moves)))
        })
    }

    /// Tests every method of [`Grundy`].
    ///
    /// It asks about the value 0, the values within 2 of the true one, and the value of each option with
    /// its successor. Where a position has more than about 50 moves, it takes a sample of the options.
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
        self.first_disagreement(positions, Claim::Methods, |from| {
            let (value, options) = (self.true_value(from)?, self.true_options(from)?);
            let moves_to = |wanted: u32| {
                let chosen = options.iter().filter(|option| option.1 == wanted);
                Vec::from_iter(chosen.map(|option| option.0.clone()))
            };
            let mut disagreement = other_value("grundy", &self.game.grundy(from)?, value);
            for wanted in values_to_ask(value, &options) {
                if disagreement.is_none() {
                    disagreement = self.check_value(from, (wanted, value), &moves_to(wanted))?;
                }
            }
            disagreement
                .map_or_else(|| self.check_outcome(from, &moves_to(0)), |text| Ok(Some(text)))
        })
    }

    /// Tests both kinds of components.
    ///
    /// The [`components`](ImpartialGame::components) of a position must add up to its Grundy value. Its
    /// [`exact_components`](ImpartialGame::exact_components) must have the same game tree, and those trees
    /// are listed anew for each position.
    ///
    /// ```
    /// use impartial::{Solver, from_fn};
    ///
    /// // A move takes one token from either heap or from both, so the heaps are not independent.
    /// let moves = |&(a, b): &(u8, u8)| {
    ///     let takes = [(1, 0), (0, 1), (1, 1)].into_iter();
    ///     takes.filter_map(move |(x, y)| a.checked_sub(x).zip(b.checked_sub(y)))
    /// };
    /// let game = from_fn(moves).with_components(|&(a, b)| (a > 0 && b > 0).then(|| vec![(a, 0), (0, b)]));
    /// assert!(Solver::new(game).find_components_counterexample([(1, 1)])?.is_some());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn find_components_counterexample(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Option<Counterexample<G::Position>>, Error> {
        self.first_disagreement(positions, Claim::Methods, |position| {
            let disagreement = self.wrong_components(position)?;
            disagreement
                .map_or_else(|| self.wrong_exact_components(position), |text| Ok(Some(text)))
        })
    }
}

impl<G: ImpartialGame> Solver<G> {
    fn first_disagreement(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
        claim: Claim,
        mut check: impl FnMut(&G::Position) -> Result<Option<String>, Error>,
    ) -> Verdict<G::Position> {
        let mut rules = RuleCheck::new(&self.game, self.budget(), claim);
        for position in positions {
            // The game's methods may list moves too.
            if let Some(found) = catching(|| rules.check(&position))?? {
                return Ok(Some(found));
            }
            if let Some(disagreement) = catching(|| check(&position))?? {
                return Ok(Some(Counterexample::new(position, disagreement)));
            }
        }
        Ok(None)
    }

    fn true_value(&self, position: &G::Position) -> Result<u32, Error> {
        self.search(|search| search.unsplit_value(Question::ValueByMoves, position))
    }

    fn true_outcome(&self, question: Question, position: &G::Position) -> Result<Outcome, Error> {
        self.search(|search| search.has_unsplit_value(question, position, 0))
            .map(Outcome::previous_wins_if)
    }

    /// Returns each winning move once.
    fn true_wins(&self, question: Question, from: &G::Position) -> Result<Vec<G::Position>, Error> {
        let game = OnlyMoves(&self.game);
        self.search(|search| {
            find_moves(search, game.try_moves(from), usize::MAX, |search, to| {
                search.has_unsplit_value(question, to, 0)
            })
        })
    }

    /// Returns each option once, with its value.
    fn true_options(&self, from: &G::Position) -> Result<Vec<(G::Position, u32)>, Error> {
        let game = OnlyMoves(&self.game);
        self.search(|search| {
            let options = find_moves(search, game.try_moves(from), usize::MAX, |_, _| Ok(true))?;
            let with_value =
                |to| search.unsplit_value(Question::ValueByMoves, &to).map(|value| (to, value));
            options.into_iter().map(with_value).collect()
        })
    }
}

impl<G: Grundy> Solver<G> {
    fn check_value(
        &self,
        from: &G::Position,
        (wanted, own): (u32, u32),
        moves: &[G::Position],
    ) -> Result<Option<String>, Error> {
        let (game, value) = (&self.game, Nimber::from(wanted));
        let (has, one) = (game.has_grundy(from, &value)?, game.move_to_grundy(from, &value)?);
        let all = game.moves_to_grundy(from, &value)?;
        Ok(differ(&format_args!("has_grundy({wanted})"), has, wanted == own)
            .or_else(|| not_one_of(&format_args!("move_to_grundy({wanted})"), one, moves))
            .or_else(|| not_all_of(&format_args!("moves_to_grundy({wanted})"), all, moves)))
    }

    fn check_outcome(
        &self,
        from: &G::Position,
        wins: &[G::Position],
    ) -> Result<Option<String>, Error> {
        let (game, is_lost) = (&self.game, wins.is_empty());
        Ok(differ(&"try_outcome", game.try_outcome(from)?, Outcome::previous_wins_if(is_lost))
            .or(differ(&"try_is_p_position", game.try_is_p_position(from)?, is_lost))
            .or(not_one_of(&"try_winning_move", game.try_winning_move(from)?, wins))
            .or(not_all_of(&"try_winning_moves", game.try_winning_moves(from)?, wins)))
    }
}

/// A game with the default for every method but `moves`.
struct OnlyMoves<'a, G>(&'a G);

impl<G: ImpartialGame> ImpartialGame for OnlyMoves<'_, G> {
    type Position = G::Position;

    fn moves(&self, from: &G::Position) -> impl Iterator<Item = G::Position> {
        self.0.moves(from)
    }
}

fn other_value(method: &str, claimed: &Nimber, found: u32) -> Option<String> {
    (*claimed != Nimber::from(found)).then(|| {
        format!("{method} gives {}, but search finds {found}", for_message(claimed.as_big()))
    })
}

fn values_to_ask<P>(own: u32, options: &[(P, u32)]) -> BTreeSet<u32> {
    let all: BTreeSet<u32> = options.iter().flat_map(|&(_, value)| [value, value + 1]).collect();
    let (all, count) = (Vec::from_iter(all), 1 + MOVES_FOR_OTHER_VALUES / options.len().max(1));
    let sample = spread(&all, count, options.len()).copied();
    sample.chain([0]).chain(own.saturating_sub(2)..=own + 2).collect()
}

/// Yields at most `count` items at equal distances. Different values of `turn` choose different items.
fn spread<T>(items: &[T], count: usize, turn: usize) -> impl Iterator<Item = &T> {
    let distance = items.len().div_ceil(count).max(1);
    items.iter().skip(turn % distance).step_by(distance)
}
