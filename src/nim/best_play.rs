//! Best play in Nim. From a P-position the loser can make every move take a single token.

use num_bigint::{BigInt, BigUint};

use super::{Nim, Tally, heaps_as_long_as};
use crate::arith::natural::Natural;
use crate::error::Error;
use crate::play::Playable;
use crate::theory::formulas::best_play::{BestPlay, by_formula, nth_take};
use crate::theory::lists::with_heap;
use crate::theory::named_move::Move;

impl<N: Natural> Nim<N> {
    fn weight(&self, heap: &N) -> BigUint {
        self.limit.as_ref().map_or_else(|| heap.to_big(), |limit| limit.weight(heap))
    }
}

impl<N: Natural> BestPlay for Nim<N> {
    fn length_of_loss(&self, position: &Vec<N>, is_misere: bool) -> BigUint {
        let weight: BigUint = position.iter().map(|heap| self.weight(heap)).sum();
        weight - u8::from(is_misere && self.tally(position).large_heaps > 0)
    }

    /// Compares what each move saves, because writing out every winning move would take quadratic time.
    fn quickest_win(&self, from: &Vec<N>, is_misere: bool) -> Option<Vec<N>> {
        let Tally { sum, large_heaps } = self.tally(from);
        let moves = heaps_as_long_as(from, sum.bit_length()).filter_map(|heap| {
            let value = self.value(&from[heap]);
            let ends_small = is_misere && large_heaps == usize::from(value > N::one());
            let wanted = value.xor(&sum).xor(&N::from(ends_small.into()));
            let left = self.heap_of_value(&from[heap], wanted)?;
            let saved = BigInt::from(self.weight(&from[heap])) - BigInt::from(self.weight(&left));
            Some((saved - u8::from(ends_small), heap, left))
        });
        let (_, heap, left) = moves.max_by(|one, other| one.0.cmp(&other.0))?;
        Some(with_heap(from, heap, left))
    }

    /// Takes a token from a heap whose value has the lowest binary 1.
    fn longest_defence(&self, from: &Vec<N>, _: bool) -> Option<Vec<N>> {
        let zeros =
            |&heap: &usize| self.value(&from[heap]).as_big().trailing_zeros().unwrap_or(u64::MAX);
        let heap = (0..from.len()).filter(|&heap| !from[heap].is_zero()).min_by_key(zeros)?;
        Some(with_heap(from, heap, from[heap].minus(&N::one())))
    }
}

impl<N: Natural> Playable for Nim<N> {
    by_formula!();

    fn move_count(&self, from: &Vec<N>) -> BigUint {
        from.iter().map(|heap| self.largest_take(heap).to_big()).sum()
    }

    fn nth_move(&self, from: &Vec<N>, index: &BigUint) -> Option<Vec<N>> {
        let index = &mut index.clone();
        from.iter().enumerate().find_map(|(heap, size)| {
            nth_take(self.largest_take(size), index)
                .map(|take| with_heap(from, heap, size.minus(&take)))
        })
    }
}
