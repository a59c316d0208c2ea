//! Bachet's game, counting down.

pub(crate) mod race;
#[cfg(feature = "serde")]
mod stored;

use num_bigint::BigUint;

use crate::arith::natural::Natural;
use crate::error::Error;
use crate::play::Playable;
use crate::theory::formulas::best_play::{BestPlay, by_formula, nth_take};
use crate::theory::formulas::take_limit::TakeLimit;
use crate::theory::misere::misere_by_formula;
use crate::theory::named_move::{self, Move, illegal};
use crate::theory::nimber::Nimber;
use crate::theory::tame::TameRule;
use crate::theory::traits::{Grundy, ImpartialGame, Solved, SolvedMisere};

/// Bachet's game (1612): players take 1 to k tokens from one heap.
///
/// A position is the number of tokens left, and its Grundy value is its remainder modulo k + 1. The
/// winner always leaves a multiple of k + 1, or one more than a multiple in misère play. These
/// heaps are the *key numbers*. Every answer costs one division. [`Race`](crate::Race) is the same
/// game counting up.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::Bachet;
///
/// let game = Bachet::<u32>::new(3)?;
/// assert_eq!(game.winning_move(&21), Some(20));
/// assert_eq!(game.key_numbers(&21).collect::<Vec<_>>(), [20, 16, 12, 8, 4, 0]);
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "21 game", alias = "take-away", alias = "one-row Nim", alias = "matchsticks")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bachet<N> {
    limit: TakeLimit<N>,
}

impl<N: Natural> Bachet<N> {
    /// Creates the game in which a move takes 1 to `max_take` tokens.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](crate::ErrorKind::InvalidRules) if `max_take` is 0.
    pub fn new(max_take: N) -> Result<Self, Error> {
        TakeLimit::new(max_take).map(|limit| Self { limit })
    }

    /// Returns the largest take, k.
    #[must_use]
    pub fn max_take(&self) -> &N {
        self.limit.most()
    }

    /// Returns k + 1, the number of tokens that a move and the winner's reply take together.
    ///
    /// # Errors
    ///
    /// [`Overflow`](crate::ErrorKind::Overflow) if k is the largest value of `N`.
    pub fn balance(&self) -> Result<N, Error> {
        self.limit.balance()
    }

    /// Returns k + 1 - `take`. If the opponent takes `take` from a key number, this reply leaves
    /// the next key number.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove) unless `take` is from 1 to k.
    pub fn counter(&self, take: &N) -> Result<N, Error> {
        self.limit.counter(take)
    }

    /// Yields the key numbers from `heap` down. Each one costs a subtraction.
    pub fn key_numbers(&self, heap: &N) -> impl Iterator<Item = N> + use<N> {
        self.limit.descending(heap, &N::zero())
    }

    /// Yields the [`key_numbers`](Self::key_numbers) of misère play.
    pub fn misere_key_numbers(&self, heap: &N) -> impl Iterator<Item = N> + use<N> {
        self.limit.descending(heap, &N::one())
    }

    /// Describes the move from `from` to `to` as a [`Move::Take`], in linear time.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove) if no move leads from `from` to `to`.
    pub fn name_move(&self, from: &N, to: &N) -> Result<Move<N>, Error> {
        let count = named_move::taken(from, to)?;
        self.limit.check(&count)?;
        Ok(Move::Take(count))
    }

    /// Returns the position after a [`Move::Take`], in linear time.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), with the rule that the move breaks.
    pub fn play(&self, from: &N, named: &Move<N>) -> Result<N, Error> {
        let Move::Take(count) = named else {
            return Err(illegal(r#"a move of this game is like "take 3""#));
        };
        self.limit.check(count)?;
        named_move::take(from, count)
    }
}

impl<N: Natural> ImpartialGame for Bachet<N> {
    type Position = N;

    fn moves(&self, from: &N) -> impl Iterator<Item = N> {
        self.limit.takes(from).map(|count| from.minus(&count))
    }

    fn is_move(&self, from: &N, to: &N) -> bool {
        self.limit.allows(from, to)
    }
}

impl<N: Natural> Solved for Bachet<N> {
    fn winning_move(&self, from: &N) -> Option<N> {
        self.limit.move_to_value(from, &N::zero())
    }

    fn winning_moves(&self, from: &N) -> impl Iterator<Item = N> {
        self.winning_move(from).into_iter()
    }
}

impl<N: Natural> SolvedMisere for Bachet<N> {
    fn misere_winning_move(&self, from: &N) -> Option<N> {
        self.limit.move_to_value(from, &N::one())
    }

    fn misere_winning_moves(&self, from: &N) -> impl Iterator<Item = N> {
        self.misere_winning_move(from).into_iter()
    }
}

/// These methods never fail.
impl<N: Natural> Grundy for Bachet<N> {
    fn grundy(&self, position: &N) -> Result<Nimber, Error> {
        Ok(self.limit.value(position).into())
    }

    fn move_to_grundy(&self, from: &N, value: &Nimber) -> Result<Option<N>, Error> {
        Ok(value
            .to_natural_within(from.bit_length())
            .and_then(|value| self.limit.move_to_value(from, &value)))
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a N,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = N> + use<'a, N>, Error> {
        Ok(self.move_to_grundy(from, value)?.into_iter())
    }
}

impl<N: Natural> TameRule for Bachet<N> {
    fn is_fickle(&self, position: &N) -> Result<bool, Error> {
        Ok(self.limit.value(position) <= N::one())
    }

    fn move_to_misere_value(&self, from: &N, is_one: bool) -> Result<Option<N>, Error> {
        Ok(self.limit.move_to_value(from, &u8::from(!is_one).into()))
    }
}

impl<N: Natural> BestPlay for Bachet<N> {
    fn length_of_loss(&self, position: &N, _: bool) -> BigUint {
        self.limit.weight(position)
    }

    fn quickest_win(&self, from: &N, is_misere: bool) -> Option<N> {
        if is_misere { self.misere_winning_move(from) } else { self.winning_move(from) }
    }

    fn longest_defence(&self, from: &N, _: bool) -> Option<N> {
        self.moves(from).next()
    }
}

impl<N: Natural> Playable for Bachet<N> {
    by_formula!();

    fn move_count(&self, from: &N) -> BigUint {
        from.min(self.max_take()).to_big()
    }

    fn nth_move(&self, from: &N, index: &BigUint) -> Option<N> {
        nth_take(from.min(self.max_take()), &mut index.clone()).map(|take| from.minus(&take))
    }
}

misere_by_formula!(Bachet);
