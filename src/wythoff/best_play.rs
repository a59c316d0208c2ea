//! Best play in Wythoff's game. The pair with the index n lasts 2n moves, and one more in misère play.

use num_bigint::BigUint;

use super::Wythoff;
use crate::arith::natural::{Natural, try_subtract};
use crate::budget::Budget;
use crate::error::Error;
use crate::play::Playable;
use crate::theory::formulas::best_play::{BestPlay, by_formula, nth_take};
use crate::theory::formulas::pairs::with_smaller_first;
use crate::theory::named_move::Move;
use crate::theory::traits::{Solved, SolvedMisere};

/// The index of a pair is the difference of its heaps, but misère play starts with (0, 1) and (2, 2).
fn index<N: Natural>(pair: &(N, N), is_misere: bool) -> N {
    let (small, large, _) = with_smaller_first(pair);
    if is_misere && *large <= N::from(2) { large.minus(&N::one()) } else { large.minus(small) }
}

impl<N: Natural> BestPlay for Wythoff<N> {
    fn length_of_loss(&self, position: &(N, N), is_misere: bool) -> BigUint {
        index(position, is_misere).to_big() * 2_u8 + u8::from(is_misere)
    }

    fn quickest_win(&self, from: &(N, N), is_misere: bool) -> Option<(N, N)> {
        let index = |to: &(N, N)| index(to, is_misere);
        if is_misere {
            self.misere_winning_moves(from).min_by_key(index)
        } else {
            self.winning_moves(from).min_by_key(index)
        }
    }

    fn longest_defence(&self, from: &(N, N), is_misere: bool) -> Option<(N, N)> {
        let (small, large, restore) = with_smaller_first(from);
        // In misère play (3, 4) would lose at once, on the diagonal of (0, 1).
        let from_small = N::from(u8::from(is_misere && *small == N::from(3)));
        Some(restore((small.minus(&from_small), try_subtract(large, &N::one())?)))
    }
}

impl<N: Natural> Playable for Wythoff<N> {
    by_formula!();

    fn search_budget(&self) -> Budget {
        self.budget().clone()
    }

    fn move_count(&self, (first, second): &(N, N)) -> BigUint {
        first.to_big() + &*second.as_big() + &*first.min(second).as_big()
    }

    fn nth_move(&self, (first, second): &(N, N), index: &BigUint) -> Option<(N, N)> {
        let index = &mut index.clone();
        if let Some(take) = nth_take(first, index) {
            return Some((first.minus(&take), second.clone()));
        }
        if let Some(take) = nth_take(second, index) {
            return Some((first.clone(), second.minus(&take)));
        }
        nth_take(first.min(second), index).map(|take| (first.minus(&take), second.minus(&take)))
    }
}
