//! Nim, with or without a limit on the take.

mod best_play;
#[cfg(feature = "serde")]
mod stored;

use crate::arith::natural::{Natural, longest, one_to};
use crate::error::Error;
use crate::theory::formulas::take_limit::TakeLimit;
use crate::theory::lists::{one_heap_each, only_changed_heap, singletons, with_heap};
use crate::theory::misere::misere_by_formula;
use crate::theory::named_move::{self, Move, illegal, no_such_heap};
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::tame::TameRule;
use crate::theory::traits::{Grundy, ImpartialGame, Solved, SolvedMisere};

/// Nim (Bouton 1901): players take any number of tokens from one of several heaps.
///
/// A position is a list of heaps, in which an emptied heap stays as 0. Its Grundy value is the XOR
/// of the heaps, so the winner always leaves an XOR of 0. In misère play the winner does the same
/// while some heap is above 1, and then leaves an odd number of single tokens.
///
/// Every answer, and each further winning move, takes linear time.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::Nim;
///
/// let game = Nim::<u32>::new();
/// assert!(game.is_p_position(&vec![1, 3, 5, 7]));
/// assert_eq!(game.winning_move(&vec![3, 4, 5]), Some(vec![1, 4, 5]));
/// ```
#[doc(alias = "Bouton", alias = "Marienbad")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nim<N> {
    limit: Option<TakeLimit<N>>,
}

impl<N: Natural> Nim<N> {
    /// Creates the game with no limit on the take.
    #[must_use]
    pub fn new() -> Self {
        Self { limit: None }
    }

    /// Limits a move to `max_take` tokens.
    ///
    /// Each heap then counts as its remainder modulo `max_take` + 1, at the cost of a division.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](crate::ErrorKind::InvalidRules) if `max_take` is 0.
    pub fn with_max_take(mut self, max_take: N) -> Result<Self, Error> {
        self.limit = Some(TakeLimit::new(max_take)?);
        Ok(self)
    }

    /// Returns the limit on the take, if there is one.
    #[must_use]
    pub fn max_take(&self) -> Option<&N> {
        self.limit.as_ref().map(TakeLimit::most)
    }

    /// Describes the move from `from` to `to` as a [`Move::TakeFrom`], in linear time.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove) if no move leads from `from` to `to`.
    pub fn name_move(&self, from: &[N], to: &[N]) -> Result<Move<N>, Error> {
        let (heap, count) = named_move::taken_from_one(from, to)?;
        self.check_limit(&count)?;
        Ok(Move::TakeFrom { heap, count })
    }

    /// Returns the position after a [`Move::TakeFrom`], in linear time.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), with the rule that the move breaks.
    pub fn play(&self, from: &[N], named: &Move<N>) -> Result<Vec<N>, Error> {
        let &Move::TakeFrom { heap, ref count } = named else {
            return Err(illegal(r#"a move of this game is like "take 3 from heap 1""#));
        };
        let size = from.get(heap).ok_or_else(|| no_such_heap(heap, from.len()))?;
        self.check_limit(count)?;
        Ok(with_heap(from, heap, named_move::take(size, count)?))
    }

    fn check_limit(&self, count: &N) -> Result<(), Error> {
        self.limit.as_ref().map_or(Ok(()), |limit| limit.check(count))
    }

    fn value(&self, heap: &N) -> N {
        self.limit.as_ref().map_or_else(|| heap.clone(), |limit| limit.value(heap))
    }

    fn tally(&self, heaps: &[N]) -> Tally<N> {
        let empty = Tally { sum: N::zero(), large_heaps: 0 };
        heaps.iter().map(|heap| self.value(heap)).fold(empty, |tally, value| Tally {
            large_heaps: tally.large_heaps + usize::from(value > N::one()),
            sum: tally.sum.xor(&value),
        })
    }

    /// Returns the move that takes one heap to the value `wanted`.
    fn move_heap_to(&self, from: &[N], heap: usize, wanted: N) -> Option<Vec<N>> {
        self.heap_of_value(&from[heap], wanted).map(|left| with_heap(from, heap, left))
    }

    /// Returns the heap of the value `wanted` that a move leaves of `heap`.
    fn heap_of_value(&self, heap: &N, wanted: N) -> Option<N> {
        match &self.limit {
            Some(limit) => limit.move_to_value(heap, &wanted),
            None => Some(wanted).filter(|wanted| wanted < heap),
        }
    }

    fn largest_take<'a>(&'a self, heap: &'a N) -> &'a N {
        self.max_take().map_or(heap, |most| most.min(heap))
    }

    fn moves_to_misere_value(&self, from: &[N], is_one: bool) -> impl Iterator<Item = Vec<N>> {
        let Tally { sum, large_heaps } = self.tally(from);
        heaps_as_long_as(from, sum.bit_length()).filter_map(move |heap| {
            let value = self.value(&from[heap]);
            let others_are_small = large_heaps == usize::from(value > N::one());
            self.move_heap_to(
                from,
                heap,
                value.xor(&sum).xor(&N::from(u8::from(others_are_small ^ is_one))),
            )
        })
    }

    /// Yields each move after which the XOR of the values is `sum`.
    fn moves_to_sum<'g, 'f>(
        &'g self,
        from: &'f [N],
        sum: &N,
    ) -> impl Iterator<Item = Vec<N>> + use<'g, 'f, N> {
        let change = self.tally(from).sum.xor(sum);
        heaps_as_long_as(from, change.bit_length()).filter_map(move |heap| {
            self.move_heap_to(from, heap, self.value(&from[heap]).xor(&change))
        })
    }
}

/// Yields the places of the heaps with at least `bits` binary digits. A shorter heap cannot change its
/// value by so much, and trying would cost as much as the longest heap does.
fn heaps_as_long_as<N: Natural>(heaps: &[N], bits: u64) -> impl Iterator<Item = usize> {
    (0..heaps.len()).filter(move |&heap| heaps[heap].bit_length() >= bits)
}

/// The XOR of the heaps' values, and how many of those exceed 1.
struct Tally<N> {
    sum: N,
    large_heaps: usize,
}

impl<N: Natural> Default for Nim<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N: Natural> ImpartialGame for Nim<N> {
    type Position = Vec<N>;

    fn moves(&self, from: &Vec<N>) -> impl Iterator<Item = Vec<N>> {
        from.iter().enumerate().flat_map(move |(heap, size)| {
            one_to(self.largest_take(size).clone())
                .map(move |count| with_heap(from, heap, size.minus(&count)))
        })
    }

    fn is_move(&self, from: &Vec<N>, to: &Vec<N>) -> bool {
        only_changed_heap(from, to).is_some_and(|heap| match &self.limit {
            Some(limit) => limit.allows(&from[heap], &to[heap]),
            None => to[heap] < from[heap],
        })
    }

    fn components(&self, position: &Vec<N>) -> Option<Vec<Vec<N>>> {
        one_heap_each(position)
    }

    fn exact_components(&self, position: &Vec<N>) -> Option<Vec<Vec<N>>> {
        Some(singletons(position))
    }
}

impl<N: Natural> Solved for Nim<N> {
    fn winning_move(&self, from: &Vec<N>) -> Option<Vec<N>> {
        self.winning_moves(from).next()
    }

    fn winning_moves(&self, from: &Vec<N>) -> impl Iterator<Item = Vec<N>> {
        self.moves_to_sum(from, &N::zero())
    }

    fn outcome(&self, position: &Vec<N>) -> Outcome {
        Outcome::previous_wins_if(self.tally(position).sum.is_zero())
    }
}

impl<N: Natural> SolvedMisere for Nim<N> {
    fn misere_winning_move(&self, from: &Vec<N>) -> Option<Vec<N>> {
        self.misere_winning_moves(from).next()
    }

    fn misere_winning_moves(&self, from: &Vec<N>) -> impl Iterator<Item = Vec<N>> {
        self.moves_to_misere_value(from, false)
    }

    fn misere_outcome(&self, position: &Vec<N>) -> Outcome {
        let Tally { sum, large_heaps } = self.tally(position);
        Outcome::previous_wins_if(sum == N::from(u8::from(large_heaps == 0)))
    }
}

/// These methods never fail.
impl<N: Natural> Grundy for Nim<N> {
    fn grundy(&self, position: &Vec<N>) -> Result<Nimber, Error> {
        Ok(self.tally(position).sum.into())
    }

    fn move_to_grundy(&self, from: &Vec<N>, value: &Nimber) -> Result<Option<Vec<N>>, Error> {
        Ok(self.moves_to_grundy(from, value)?.next())
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a Vec<N>,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = Vec<N>> + use<'a, N>, Error> {
        let sum = value.to_natural_within(longest(from));
        Ok(sum.map(|sum| self.moves_to_sum(from, &sum)).into_iter().flatten())
    }
}

impl<N: Natural> TameRule for Nim<N> {
    fn is_fickle(&self, position: &Vec<N>) -> Result<bool, Error> {
        Ok(self.tally(position).large_heaps == 0)
    }

    fn move_to_misere_value(&self, from: &Vec<N>, is_one: bool) -> Result<Option<Vec<N>>, Error> {
        Ok(self.moves_to_misere_value(from, is_one).next())
    }

    fn all_moves_to_misere_value<'a>(
        &'a self,
        from: &'a Vec<N>,
        is_one: bool,
    ) -> Result<impl Iterator<Item = Vec<N>> + use<'a, N>, Error> {
        Ok(self.moves_to_misere_value(from, is_one))
    }
}

misere_by_formula!(Nim);
