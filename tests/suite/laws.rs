//! The laws of the traits, checked for any game against the naive recursion.

use std::collections::HashSet;

use impartial::prelude::*;
use impartial::{ErrorKind, Nimber, Outcome, Playable};

use crate::naive::Naive;

pub(crate) struct Laws<'a, G: ImpartialGame> {
    game: &'a G,
    positions: &'a [G::Position],
    naive: Naive<&'a G>,
}

pub(crate) fn outcome(is_loss: bool) -> Outcome {
    if is_loss { Outcome::PreviousWins } else { Outcome::NextWins }
}

impl<'a, G: ImpartialGame> Laws<'a, G> {
    /// Checks the laws of `ImpartialGame`. The other methods check one trait each.
    pub(crate) fn check(game: &'a G, positions: &'a [G::Position]) -> Self {
        const STRANGERS: usize = 400;
        let mut naive = Naive::new(game);
        for (place, from) in positions.iter().enumerate() {
            assert!(game.moves(from).eq(game.moves(from)), "{from:?}");
            assert!(game.try_moves(from).eq(game.moves(from).map(Ok)), "{from:?}");
            let options: HashSet<_> = game.moves(from).collect();
            let stride = positions.len().div_ceil(STRANGERS);
            let strangers = positions.iter().skip(place % stride).step_by(stride);
            for to in strangers.chain(&options).chain([from]) {
                assert_eq!(game.is_move(from, to), options.contains(to), "{from:?} to {to:?}");
            }
            if let Some(parts) = game.exact_components(from) {
                assert_eq!(
                    parts.iter().fold(0, |sum, part| sum ^ naive.value(part)),
                    naive.value(from),
                    "{from:?}"
                );
                let moves: usize = parts.iter().map(|part| game.moves(part).count()).sum();
                assert_eq!(moves, game.moves(from).count(), "{from:?}");
            }
            if let Some(parts) = game.components(from) {
                assert!(parts.len() == 1 || !parts.contains(from), "{from:?}");
                let sum = parts.iter().fold(0, |sum, part| sum ^ naive.value(part));
                assert_eq!(sum, naive.value(from), "{from:?}");
            }
        }
        Self { game, positions, naive }
    }

    pub(crate) fn solved(&mut self) -> &mut Self
    where
        G: Solved,
    {
        let game = self.game;
        for from in self.positions {
            let expected: HashSet<_> =
                game.moves(from).filter(|to| self.naive.value(to) == 0).collect();
            assert_moves(from, &expected, game.winning_move(from), game.winning_moves(from));
            assert_eq!(game.outcome(from), outcome(expected.is_empty()), "{from:?}");
            assert_eq!(game.is_p_position(from), expected.is_empty(), "{from:?}");
        }
        self
    }

    pub(crate) fn misere(&mut self) -> &mut Self
    where
        G: SolvedMisere,
    {
        let game = self.game;
        for from in self.positions {
            let expected = game.moves(from).filter(|to| self.naive.is_misere_loss(to)).collect();
            assert_moves(
                from,
                &expected,
                game.misere_winning_move(from),
                game.misere_winning_moves(from),
            );
            assert_eq!(
                game.misere_outcome(from),
                outcome(self.naive.is_misere_loss(from)),
                "{from:?}"
            );
        }
        self
    }

    pub(crate) fn try_misere(&mut self) -> &mut Self
    where
        G: Misere,
    {
        let game = self.game;
        for from in self.positions {
            let expected = game.moves(from).filter(|to| self.naive.is_misere_loss(to)).collect();
            let one = game.try_misere_winning_move(from).unwrap();
            assert_moves(from, &expected, one, game.try_misere_winning_moves(from).unwrap());
            let is_loss = self.naive.is_misere_loss(from);
            assert_eq!(game.try_misere_outcome(from), Ok(outcome(is_loss)), "{from:?}");
        }
        self
    }

    pub(crate) fn grundy(&mut self) -> &mut Self
    where
        G: Grundy,
    {
        let game = self.game;
        for from in self.positions {
            let value = self.naive.value(from);
            assert_eq!(game.try_outcome(from), Ok(outcome(value == 0)), "{from:?}");
            assert_eq!(game.try_is_p_position(from), Ok(value == 0), "{from:?}");
            let winning = game.moves(from).filter(|to| self.naive.value(to) == 0).collect();
            let one = game.try_winning_move(from).unwrap();
            assert_moves(from, &winning, one, game.try_winning_moves(from).unwrap());
            for wanted in [0, 1, 2, value / 2, value, value + 1, value + 2, 2 * value + 3, 1 << 20]
            {
                let nimber = Nimber::from(wanted);
                assert_eq!(
                    game.has_grundy(from, &nimber),
                    Ok(wanted == value),
                    "{from:?} {wanted}"
                );
                let found = game.move_to_grundy(from, &nimber).unwrap();
                let expected =
                    game.moves(from).filter(|to| self.naive.value(to) == wanted).collect();
                assert_moves(from, &expected, found, game.moves_to_grundy(from, &nimber).unwrap());
            }
            assert_eq!(game.grundy(from), Ok(value.into()), "{from:?}");
        }
        self
    }

    pub(crate) fn playable(&mut self) -> &mut Self
    where
        G: Playable,
    {
        let game = self.game;
        for from in self.positions {
            let count = game.moves(from).count();
            assert_eq!(game.move_count(from), count.into(), "{from:?}");
            let numbered = (0..=count).map(|index| game.nth_move(from, &index.into()));
            assert!(numbered.eq(game.moves(from).map(Some).chain([None])), "{from:?}");
            self.assert_names(from);
            for (is_misere, length, best) in [
                (false, game.remoteness(from), game.best_move(from)),
                (true, game.misere_remoteness(from), game.misere_best_move(from)),
            ] {
                let (expected, best) = (self.naive.remoteness(from, is_misere), best.unwrap());
                assert_eq!(length, Ok(expected.into()), "{from:?}");
                assert!(best.as_ref().is_none_or(|to| game.is_move(from, to)), "{from:?}");
                let after = best.map_or(0, |to| self.naive.remoteness(&to, is_misere) + 1);
                assert_eq!(after, expected, "{from:?}");
            }
        }
        self
    }

    /// Each move's name prints, parses back and plays. Whatever else gets a name is a move, drawn in another way.
    fn assert_names(&mut self, from: &G::Position)
    where
        G: Playable,
    {
        const STRANGERS: usize = 20;
        let game = self.game;
        for to in game.moves(from) {
            let named = game.name_move(from, &to).unwrap();
            assert_eq!(named.to_string().parse().as_ref(), Ok(&named), "{from:?} to {to:?}");
            assert_eq!(game.play(from, &named), Ok(to), "{from:?}, {named}");
        }
        assert_eq!(game.name_move(from, from).unwrap_err().kind(), ErrorKind::IllegalMove);
        for to in self.positions.iter().step_by(self.positions.len().div_ceil(STRANGERS)) {
            match game.name_move(from, to) {
                Ok(named) => {
                    let played = game.play(from, &named).unwrap();
                    assert!(game.is_move(from, &played), "{from:?} to {to:?}");
                    assert_eq!(
                        self.naive.value(&played),
                        self.naive.value(to),
                        "{from:?} to {to:?}"
                    );
                }
                Err(error) => assert_eq!(error.kind(), ErrorKind::IllegalMove, "{error}"),
            }
        }
    }
}

pub(crate) fn assert_moves<P: Eq + std::hash::Hash + std::fmt::Debug>(
    from: &P,
    expected: &HashSet<P>,
    one: Option<P>,
    all: impl Iterator<Item = P>,
) {
    assert!(one.map_or(expected.is_empty(), |to| expected.contains(&to)), "{from:?}");
    let all: Vec<P> = all.collect();
    assert_eq!(all.len(), expected.len(), "{from:?} gives {all:?}");
    assert_eq!(all.into_iter().collect::<HashSet<_>>(), *expected, "{from:?}");
}
