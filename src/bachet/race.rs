//! Bachet's game, counting up.

use num_bigint::BigUint;

use crate::arith::decimal::for_message;
use crate::arith::natural::{Natural, try_subtract};
use crate::error::Error;
use crate::play::Playable;
use crate::theory::formulas::best_play::{BestPlay, by_formula, nth_take};
use crate::theory::formulas::take_limit::TakeLimit;
use crate::theory::misere::misere_by_formula;
use crate::theory::named_move::{Move, illegal};
use crate::theory::nimber::Nimber;
use crate::theory::tame::TameRule;
use crate::theory::traits::{Grundy, ImpartialGame, Solved, SolvedMisere};

/// A race to a target: players add 1 to k to a running total, which may not pass the target.
///
/// Reaching the target wins, or loses in misère play. A position is the running total. A total at
/// or past the target has no moves.
///
/// This is [`Bachet`](crate::Bachet)'s game, played on the distance to the target. The totals that
/// the winner leaves are the *key numbers*, and they are k + 1 apart. Every answer costs one
/// division.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::Race;
///
/// let game = Race::<u32>::new(100, 10)?;
/// assert_eq!(game.winning_move(&21), Some(23));
/// assert_eq!(game.key_numbers(&0).take(4).collect::<Vec<_>>(), [1, 12, 23, 34]);
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "race to 100", alias = "100 game", alias = "counting game")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Race<N> {
    target: N,
    limit: TakeLimit<N>,
    /// The Grundy value of the total 0. With it, a small total costs little even if the target is huge.
    first_value: N,
}

impl<N: Natural> Race<N> {
    /// Creates the race to `target` with steps of 1 to `max_step`.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](crate::ErrorKind::InvalidRules) if `max_step` is 0.
    pub fn new(target: N, max_step: N) -> Result<Self, Error> {
        TakeLimit::new(max_step).map(|limit| Self {
            first_value: limit.value(&target),
            target,
            limit,
        })
    }

    /// Returns the total that ends the race.
    #[must_use]
    pub fn target(&self) -> &N {
        &self.target
    }

    /// Returns the largest step, k.
    #[must_use]
    pub fn max_step(&self) -> &N {
        self.limit.most()
    }

    /// Returns k + 1, the amount that a step and the winner's reply add together.
    ///
    /// # Errors
    ///
    /// [`Overflow`](crate::ErrorKind::Overflow) if k is the largest value of `N`.
    pub fn balance(&self) -> Result<N, Error> {
        self.limit.balance()
    }

    /// Returns k + 1 - `step`. If the opponent adds `step` to a key number, this reply reaches the
    /// next key number.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove) unless `step` is from 1 to k.
    pub fn counter(&self, step: &N) -> Result<N, Error> {
        self.limit.counter(step)
    }

    /// Yields the key numbers from `total` up. Each one costs two subtractions.
    pub fn key_numbers(&self, total: &N) -> impl Iterator<Item = N> + use<N> {
        self.totals_of_value(total, &N::zero())
    }

    /// Yields the [`key_numbers`](Self::key_numbers) of misère play.
    pub fn misere_key_numbers(&self, total: &N) -> impl Iterator<Item = N> + use<N> {
        self.totals_of_value(total, &N::one())
    }

    /// Describes the move from `from` to `to` as a [`Move::Add`], in linear time.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove) if no move leads from `from` to `to`.
    pub fn name_move(&self, from: &N, to: &N) -> Result<Move<N>, Error> {
        let step = try_subtract(to, from).ok_or_else(|| illegal("the total cannot fall"))?;
        let named = Move::Add(step);
        self.play(from, &named)?;
        Ok(named)
    }

    /// Returns the position after a [`Move::Add`], in linear time.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), with the rule that the move breaks.
    pub fn play(&self, from: &N, named: &Move<N>) -> Result<N, Error> {
        let Move::Add(step) = named else {
            return Err(illegal(r#"a move of this game is like "add 3""#));
        };
        self.limit.check(step)?;
        if *step > self.distance(from) {
            return Err(illegal(format_args!(
                "the total may not pass {}",
                for_message(&self.target)
            )));
        }
        Ok(from.clone().plus(step))
    }

    fn distance(&self, total: &N) -> N {
        try_subtract(&self.target, total).unwrap_or_else(N::zero)
    }

    fn move_to_value(&self, from: &N, value: &N) -> Option<N> {
        let step = self.limit.take_between(&self.value(from), value)?;
        step.try_add(from).filter(|to| *to <= self.target)
    }

    fn value(&self, total: &N) -> N {
        let value = (*total < self.target)
            .then(|| self.limit.take_between(&self.first_value, &self.limit.value(total)));
        value.flatten().unwrap_or_else(N::zero)
    }

    fn totals_of_value(&self, total: &N, value: &N) -> impl Iterator<Item = N> + use<N> {
        let target = self.target.clone();
        let distances =
            try_subtract(&target, total).map(|left| self.limit.descending(&left, value));
        distances.into_iter().flatten().map(move |distance| target.minus(&distance))
    }
}

impl<N: Natural> ImpartialGame for Race<N> {
    type Position = N;

    fn moves(&self, from: &N) -> impl Iterator<Item = N> {
        self.limit.takes(&self.distance(from)).map(|step| step.plus(from))
    }

    fn is_move(&self, from: &N, to: &N) -> bool {
        *to <= self.target && self.limit.allows(to, from)
    }
}

impl<N: Natural> Solved for Race<N> {
    fn winning_move(&self, from: &N) -> Option<N> {
        self.move_to_value(from, &N::zero())
    }

    fn winning_moves(&self, from: &N) -> impl Iterator<Item = N> {
        self.winning_move(from).into_iter()
    }
}

impl<N: Natural> SolvedMisere for Race<N> {
    fn misere_winning_move(&self, from: &N) -> Option<N> {
        self.move_to_value(from, &N::one())
    }

    fn misere_winning_moves(&self, from: &N) -> impl Iterator<Item = N> {
        self.misere_winning_move(from).into_iter()
    }
}

/// These methods never fail.
impl<N: Natural> Grundy for Race<N> {
    fn grundy(&self, position: &N) -> Result<Nimber, Error> {
        Ok(self.value(position).into())
    }

    fn move_to_grundy(&self, from: &N, value: &Nimber) -> Result<Option<N>, Error> {
        Ok(value
            .to_natural_within(self.max_step().bit_length())
            .and_then(|value| self.move_to_value(from, &value)))
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a N,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = N> + use<'a, N>, Error> {
        Ok(self.move_to_grundy(from, value)?.into_iter())
    }
}

impl<N: Natural> TameRule for Race<N> {
    fn is_fickle(&self, position: &N) -> Result<bool, Error> {
        Ok(self.value(position) <= N::one())
    }

    fn move_to_misere_value(&self, from: &N, is_one: bool) -> Result<Option<N>, Error> {
        Ok(self.move_to_value(from, &u8::from(!is_one).into()))
    }
}

impl<N: Natural> BestPlay for Race<N> {
    fn length_of_loss(&self, position: &N, _: bool) -> BigUint {
        self.limit.weight(&self.distance(position))
    }

    fn quickest_win(&self, from: &N, is_misere: bool) -> Option<N> {
        if is_misere { self.misere_winning_move(from) } else { self.winning_move(from) }
    }

    fn longest_defence(&self, from: &N, _: bool) -> Option<N> {
        self.moves(from).next()
    }
}

impl<N: Natural> Playable for Race<N> {
    by_formula!();

    fn move_count(&self, from: &N) -> BigUint {
        (&self.distance(from)).min(self.max_step()).to_big()
    }

    fn nth_move(&self, from: &N, index: &BigUint) -> Option<N> {
        nth_take((&self.distance(from)).min(self.max_step()), &mut index.clone())
            .map(|take| take.plus(from))
    }
}

misere_by_formula!(Race);
