//! Staircase Nim.

use num_bigint::BigUint;

use crate::arith::natural::{longest, one_to, try_subtract};
use crate::error::Error;
use crate::play::Playable;
use crate::theory::formulas::best_play::nth_take;
use crate::theory::named_move::{self, Move, illegal, no_such_heap};
use crate::theory::nimber::Nimber;
use crate::theory::traits::{Grundy, ImpartialGame, Solved};

/// Staircase Nim: move any number of tokens from one step to the step below, or from the lowest step
/// off the stairs.
///
/// A position lists the tokens on each step, from the lowest step up. Its Grundy value is the XOR
/// of the odd-numbered steps, where the lowest is number 1. Every answer, and each further winning
/// move, takes linear time. The counts are always [`BigUint`], because a move adds tokens to a
/// step, and a narrower type could overflow.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{BigUint, StaircaseNim};
///
/// let steps = |counts: [u8; 3]| counts.map(BigUint::from).to_vec();
/// let moves: Vec<_> = StaircaseNim::new().winning_moves(&steps([1, 9, 3])).collect();
/// assert_eq!(moves, [steps([3, 7, 3]), steps([1, 11, 1])]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StaircaseNim;

impl StaircaseNim {
    /// Creates the game.
    #[must_use]
    pub fn new() -> Self {
        Self
    }
}

fn after(from: &[BigUint], step: usize, count: &BigUint) -> Vec<BigUint> {
    let mut to = from.to_vec();
    to[step] -= count;
    if let Some(below) = to[..step].last_mut() {
        *below += count;
    }
    to
}

fn value(steps: &[BigUint]) -> BigUint {
    steps.iter().step_by(2).fold(BigUint::ZERO, |sum, step| sum ^ step)
}

/// An odd-numbered step loses tokens when they move down from it, and gains tokens when they move
/// down from the step above.
fn moves_to(from: &[BigUint], wanted: BigUint) -> impl Iterator<Item = Vec<BigUint>> {
    let change = value(from) ^ wanted;
    (0..from.len()).step_by(2).filter_map(move |step| {
        // Two short steps cannot make a long change, and trying would cost as much as a long step.
        if longest(&from[step..from.len().min(step + 2)]) + 1 < change.bits() {
            return None;
        }
        let target = &from[step] ^ &change;
        let (step, count) = match try_subtract(&from[step], &target) {
            Some(count) => (step, count),
            None => (step + 1, target - &from[step]),
        };
        (count != BigUint::ZERO && count <= *from.get(step)?).then(|| after(from, step, &count))
    })
}

impl ImpartialGame for StaircaseNim {
    type Position = Vec<BigUint>;

    fn moves(&self, from: &Vec<BigUint>) -> impl Iterator<Item = Vec<BigUint>> {
        (0..from.len()).flat_map(move |step| {
            one_to(from[step].clone()).map(move |count| after(from, step, &count))
        })
    }

    fn is_move(&self, from: &Vec<BigUint>, to: &Vec<BigUint>) -> bool {
        let fallen = from.iter().zip(to).position(|(before, after)| after < before);
        fallen.is_some_and(|step| after(from, step, &(&from[step] - &to[step])) == *to)
    }
}

impl Solved for StaircaseNim {
    fn winning_move(&self, from: &Vec<BigUint>) -> Option<Vec<BigUint>> {
        self.winning_moves(from).next()
    }

    fn winning_moves(&self, from: &Vec<BigUint>) -> impl Iterator<Item = Vec<BigUint>> {
        moves_to(from, BigUint::ZERO)
    }
}

/// These methods never fail.
impl Grundy for StaircaseNim {
    fn grundy(&self, position: &Vec<BigUint>) -> Result<Nimber, Error> {
        Ok(value(position).into())
    }

    fn move_to_grundy(
        &self,
        from: &Vec<BigUint>,
        value: &Nimber,
    ) -> Result<Option<Vec<BigUint>>, Error> {
        Ok(self.moves_to_grundy(from, value)?.next())
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a Vec<BigUint>,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = Vec<BigUint>> + use<'a>, Error> {
        let wanted = value.to_natural_within(longest(from) + 1);
        Ok(wanted.into_iter().flat_map(|wanted| moves_to(from, wanted)))
    }
}

/// Moves are counted and named by arithmetic, and best play is found by a search. In a name each step is a
/// heap, so "take 3 from heap 2" moves 3 tokens from the second step to the first.
impl Playable for StaircaseNim {
    type Count = BigUint;

    fn move_count(&self, from: &Vec<BigUint>) -> BigUint {
        from.iter().sum()
    }

    fn nth_move(&self, from: &Vec<BigUint>, index: &BigUint) -> Option<Vec<BigUint>> {
        let index = &mut index.clone();
        (0..from.len())
            .find_map(|step| nth_take(&from[step], index).map(|count| after(from, step, &count)))
    }

    fn name_move(&self, from: &Vec<BigUint>, to: &Vec<BigUint>) -> Result<Move<BigUint>, Error> {
        let heap = from.iter().zip(to).position(|(before, after)| after < before);
        let heap = heap.ok_or_else(|| illegal("a move must take tokens from a step"))?;
        let count = &from[heap] - &to[heap];
        if after(from, heap, &count) != *to {
            return Err(illegal(
                "the tokens must go to the step below, and the other steps must stay",
            ));
        }
        Ok(Move::TakeFrom { heap, count })
    }

    fn play(&self, from: &Vec<BigUint>, named: &Move<BigUint>) -> Result<Vec<BigUint>, Error> {
        let &Move::TakeFrom { heap, ref count } = named else {
            return Err(illegal(r#"a move of this game is like "take 3 from heap 1""#));
        };
        named_move::take(from.get(heap).ok_or_else(|| no_such_heap(heap, from.len()))?, count)?;
        Ok(after(from, heap, count))
    }
}
