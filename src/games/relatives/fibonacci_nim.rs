//! Fibonacci Nim.

use num_bigint::BigUint;

use crate::arith::decimal::for_message;
use crate::arith::natural::{Natural, one_to, try_subtract};
use crate::budget::Budget;
use crate::error::Error;
use crate::games::relatives::shared::others_by_search;
use crate::play::Playable;
use crate::search::{Fallback, Reach, Searched};
use crate::sequences::fibonacci::Cursor;
use crate::theory::formulas::best_play::nth_take;
use crate::theory::named_move::{self, Move, illegal};
use crate::theory::traits::{ImpartialGame, Solved};
use crate::zeckendorf::Zeckendorf;

/// Fibonacci Nim (Whinihan 1963): there is one heap, and a move may take at most twice as many
/// tokens as the move before it.
///
/// A position is a pair of the heap and the largest take that is allowed. A game on n tokens starts
/// at (n, n - 1). After a take of k the limit is 2k. If 2k does not fit in `N`, the limit is the
/// whole remaining heap.
///
/// To win, write the heap as a sum of Fibonacci numbers with [`Zeckendorf`], and take some of the
/// smallest terms. Their sum must be less than half of the next term. The first answer costs one
/// Zeckendorf encoding, and each further move costs at most one decoding.
///
/// No formula is known for the Grundy values above 0. The game finds those of small positions by a
/// search, within its [budget](Self::with_budget).
///
/// ```
/// use impartial::prelude::*;
/// use impartial::FibonacciNim;
///
/// let game = FibonacciNim::<u32>::new();
/// assert!(game.is_p_position(&(21, 20)));
/// // 17 = 13 + 3 + 1.
/// assert_eq!(game.winning_moves(&(17, 16)).collect::<Vec<_>>(), [(16, 2), (13, 8)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FibonacciNim<N> {
    fallback: Fallback<(N, N)>,
}

impl<N: Natural> FibonacciNim<N> {
    /// Creates the game.
    #[must_use]
    pub fn new() -> Self {
        Self { fallback: Fallback::new() }
    }
}

impl<N: Natural> Default for FibonacciNim<N> {
    fn default() -> Self {
        Self::new()
    }
}

fn after<N: Natural>(heap: &N, take: &N) -> (N, N) {
    let left = heap.minus(take);
    let limit = take.clone().try_add(take).unwrap_or_else(|| left.clone());
    (left, limit)
}

impl<N: Natural> ImpartialGame for FibonacciNim<N> {
    type Position = (N, N);

    fn moves(&self, (heap, limit): &(N, N)) -> impl Iterator<Item = (N, N)> {
        one_to(heap.min(limit).clone()).map(|take| after(heap, &take))
    }

    fn is_move(&self, (heap, limit): &(N, N), to: &(N, N)) -> bool {
        try_subtract(heap, &to.0)
            .is_some_and(|take| !take.is_zero() && take <= *limit && after(heap, &take) == *to)
    }
}

impl<N: Natural> Solved for FibonacciNim<N> {
    fn winning_move(&self, from: &(N, N)) -> Option<(N, N)> {
        self.winning_moves(from).next()
    }

    fn winning_moves(&self, (heap, limit): &(N, N)) -> impl Iterator<Item = (N, N)> {
        let digits = Zeckendorf::new(heap);
        let mut cuts = safe_cuts(digits.indices().rev().collect());
        let mut take = Take::default();
        std::iter::from_fn(move || {
            take.add(&cuts.next()?, &digits);
            (take.sum <= *limit.as_big())
                .then(|| after(heap, &N::from_fitting_big(take.sum.clone())))
        })
        .fuse()
    }
}

others_by_search!(FibonacciNim, position(N, N));

/// Moves are counted and named by arithmetic, and best play is found by a search.
impl<N: Natural> Playable for FibonacciNim<N> {
    type Count = N;

    fn move_count(&self, (heap, limit): &(N, N)) -> BigUint {
        heap.min(limit).to_big()
    }

    fn nth_move(&self, (heap, limit): &(N, N), index: &BigUint) -> Option<(N, N)> {
        nth_take(heap.min(limit), &mut index.clone()).map(|take| after(heap, &take))
    }

    fn name_move(&self, from: &(N, N), to: &(N, N)) -> Result<Move<N>, Error> {
        let named = Move::Take(named_move::taken(&from.0, &to.0)?);
        let (_, limit) = self.play(from, &named)?;
        if limit != to.1 {
            return Err(illegal(format_args!(
                "after that take the limit is {}",
                for_message(&limit)
            )));
        }
        Ok(named)
    }

    fn play(&self, (heap, limit): &(N, N), named: &Move<N>) -> Result<(N, N), Error> {
        let Move::Take(count) = named else {
            return Err(illegal(r#"a move of this game is like "take 3""#));
        };
        named_move::take(heap, count)?;
        if count > limit {
            return Err(illegal(format_args!("this move may take at most {}", for_message(limit))));
        }
        Ok(after(heap, count))
    }

    fn search_budget(&self) -> Budget {
        self.budget().clone()
    }
}

impl<N: Natural> Searched for FibonacciNim<N> {
    /// Takes of 1, and then takes that double, reach each (m, 2k) with m and k between an eighth and a quarter
    /// of the heap.
    fn least_reach(&self, (heap, limit): &(N, N)) -> Reach {
        let eighth = if limit.is_zero() { 0 } else { heap.to_u64().unwrap_or(u64::MAX) / 8 };
        Reach { positions: eighth.saturating_mul(eighth), moves: eighth }
    }
}

/// Cuts the indices of the heap's terms, smallest first, after each term at which the sum so far is
/// less than half the next term. It does no arithmetic on the terms themselves.
///
/// A sum that ends in F(k) is below F(k + 1), so it is less than half of F(k + 3). It is less than half
/// of F(k + 2) = 2F(k) + F(k - 1) exactly when the earlier terms add up to less than half of F(k - 1),
/// which is the same question about a shorter sum.
fn safe_cuts(indices: Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
    let mut indices = indices.into_iter().peekable();
    let (mut last, mut is_small) = (None, true);
    std::iter::from_fn(move || {
        let mut run = Vec::new();
        loop {
            let index = indices.next()?;
            is_small = last
                .replace(index)
                .is_none_or(|last| index > last + 3 || (index == last + 3 && is_small));
            run.push(index);
            if indices.peek().is_none_or(|&next| next > index + 2 || is_small) {
                return Some(run);
            }
        }
    })
}

/// The sum of the heap's smallest terms.
#[derive(Default)]
struct Take {
    sum: BigUint,
    cursor: Cursor,
}

impl Take {
    /// Adding more terms than this one by one costs more than decoding all the digits again.
    const LONGEST_RUN: usize = 256;

    fn add(&mut self, run: &[u64], digits: &Zeckendorf) {
        match run {
            [.., last] if run.len() > Self::LONGEST_RUN => {
                self.sum = digits.sum_of_terms_up_to(*last)
            }
            _ => run.iter().for_each(|&index| self.sum += self.cursor.seek(index)),
        }
    }
}
