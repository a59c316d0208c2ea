//! Moore's Nim.

mod descent;

use num_bigint::BigUint;

use self::descent::Descent;
use crate::arith::division::divide;
use crate::arith::natural::Natural;
use crate::arith::product::multiply;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::games::relatives::shared::names::{after_takes, name_takes};
use crate::games::relatives::shared::{others_by_search, reach_of_heaps};
use crate::play::Playable;
use crate::search::{Fallback, Reach, Searched};
use crate::theory::named_move::{Move, illegal};
use crate::theory::traits::{ImpartialGame, Solved};

/// Moore's Nim (1910): a move takes tokens from up to k heaps at once, any number from each.
///
/// A position is a list of heaps. It is a P-position exactly when, at each binary place, the number
/// of heaps with a 1 is a multiple of k + 1. The outcome, and each winning move, takes time linear
/// in the total length of the heaps. There can be exponentially many winning moves.
///
/// No formula is known for the Grundy values above 0. The game finds those of small positions by a
/// search, within its [budget](Self::with_budget).
///
/// ```
/// use impartial::prelude::*;
/// use impartial::MooresNim;
///
/// let game = MooresNim::<u32>::new(2)?;
/// assert_eq!(game.winning_move(&vec![7, 5, 3]), Some(vec![3, 3, 3]));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MooresNim<N> {
    max_heaps: usize,
    fallback: Fallback<Vec<N>>,
}

impl<N: Natural> MooresNim<N> {
    /// Creates the game in which a move takes from up to `max_heaps` heaps.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](ErrorKind::InvalidRules) if `max_heaps` is 0.
    pub fn new(max_heaps: usize) -> Result<Self, Error> {
        if max_heaps == 0 {
            let message = "taking from 0 heaps is no move; the limit must be at least 1";
            return Err(Error::new(ErrorKind::InvalidRules, message));
        }
        Ok(Self { max_heaps, fallback: Fallback::new() })
    }

    /// Returns the most heaps that a move takes from, k.
    #[must_use]
    pub fn max_heaps(&self) -> usize {
        self.max_heaps
    }

    /// Counts down like an odometer, in which at most k wheels are away from their start.
    fn next_move(&self, from: &[N], last: &[N]) -> Option<Vec<N>> {
        let mut changed_later = changed_heaps(from, last);
        let place = (0..from.len()).find(|&place| {
            changed_later -= usize::from(from[place] != last[place]);
            changed_later < self.max_heaps && !last[place].is_zero()
        })?;
        Some([&from[..place], &[last[place].minus(&N::one())], &last[place + 1..]].concat())
    }

    /// Entry j counts the ways to take from at most j of the heaps, and taking nothing is one of them.
    fn ways_to_take(&self, heaps: &[N]) -> Vec<BigUint> {
        let mut ways = vec![BigUint::ONE; self.max_heaps.min(heaps.len()) + 1];
        for heap in heaps.iter().map(N::as_big) {
            for most in (1..ways.len()).rev() {
                let with_heap = multiply(&heap, &ways[most - 1]);
                ways[most] += with_heap;
            }
        }
        ways
    }
}

fn changed_heaps<N: PartialEq>(from: &[N], to: &[N]) -> usize {
    from.iter().zip(to).filter(|(before, after)| before != after).count()
}

impl<N: Natural> ImpartialGame for MooresNim<N> {
    type Position = Vec<N>;

    fn moves(&self, from: &Vec<N>) -> impl Iterator<Item = Vec<N>> {
        std::iter::successors(self.next_move(from, from), |last| self.next_move(from, last))
    }

    fn is_move(&self, from: &Vec<N>, to: &Vec<N>) -> bool {
        let shrinks =
            from.len() == to.len() && from.iter().zip(to).all(|(before, after)| after <= before);
        shrinks && (1..=self.max_heaps).contains(&changed_heaps(from, to))
    }
}

impl<N: Natural> Solved for MooresNim<N> {
    fn winning_move(&self, from: &Vec<N>) -> Option<Vec<N>> {
        self.winning_moves(from).next()
    }

    fn winning_moves(&self, from: &Vec<N>) -> impl Iterator<Item = Vec<N>> {
        let narrow = |heaps: &[BigUint]| heaps.iter().cloned().map(N::from_fitting_big).collect();
        let mut descent = Descent::new(from.iter().map(N::to_big).collect(), self.max_heaps);
        let first = descent.position().map(narrow);
        // From a P-position no place has a second choice.
        first.into_iter().chain(std::iter::from_fn(move || descent.advance().map(narrow)).fuse())
    }
}

others_by_search!(MooresNim, position Vec<N>);

impl<N: Natural> Searched for MooresNim<N> {
    fn least_reach(&self, heaps: &Vec<N>) -> Reach {
        reach_of_heaps(heaps)
    }
}

/// Counting the moves, or finding one by its number, costs about k products for each heap. Best play is found by
/// a search.
impl<N: Natural> Playable for MooresNim<N> {
    type Count = N;

    fn move_count(&self, from: &Vec<N>) -> BigUint {
        self.ways_to_take(from).pop().map_or(BigUint::ZERO, |all| all - 1_u8)
    }

    fn nth_move(&self, from: &Vec<N>, index: &BigUint) -> Option<Vec<N>> {
        // Taking nothing has the rank 0, and the last heap is the slowest wheel of the odometer.
        let (mut ways, mut rank, mut to) = (self.ways_to_take(from), index + 1_u8, from.clone());
        if rank >= *ways.last()? {
            return None;
        }
        for heap in to.iter_mut().rev() {
            // This undoes one round of `ways_to_take`, and leaves the ways of the earlier heaps.
            for most in 1..ways.len() {
                let with_heap = multiply(&heap.as_big(), &ways[most - 1]);
                ways[most] -= with_heap;
            }
            if rank >= *ways.last()? {
                let (passed, rest) = divide(&(rank - ways.pop()?), ways.last()?);
                (*heap, rank) = (heap.minus(&N::from_fitting_big(passed + 1_u8)), rest);
            }
        }
        Some(to)
    }

    fn name_move(&self, from: &Vec<N>, to: &Vec<N>) -> Result<Move<N>, Error> {
        let named = name_takes(from, to)?;
        self.play(from, &named).map(|_| named)
    }

    fn play(&self, from: &Vec<N>, named: &Move<N>) -> Result<Vec<N>, Error> {
        let to = after_takes(from, named)?;
        match (changed_heaps(from, &to), self.max_heaps) {
            (changed, most) if changed > most => Err(illegal(format_args!(
                "the move takes from {changed} heaps, but the limit is {most}"
            ))),
            _ => Ok(to),
        }
    }

    fn search_budget(&self) -> Budget {
        self.budget().clone()
    }
}
