//! One heap from which a move takes 1 to k tokens: the core of Bachet's game, the race and Nim.

use num_bigint::BigUint;

use crate::arith::decimal::for_message;
use crate::arith::natural::{Natural, one_to, try_subtract};
use crate::error::{Error, ErrorKind};
use crate::theory::named_move::illegal;

/// The largest take k. The Grundy value of a heap is its remainder modulo the balance k + 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TakeLimit<N> {
    most: N,
    /// `None` if k + 1 does not fit in `N`. Every heap is then its own remainder.
    balance: Option<N>,
}

impl<N: Natural> TakeLimit<N> {
    pub(crate) fn new(most: N) -> Result<Self, Error> {
        if most.is_zero() {
            let message = "a limit of 0 allows no move; the limit must be at least 1";
            return Err(Error::new(ErrorKind::InvalidRules, message));
        }
        Ok(Self { balance: most.clone().try_add(&N::one()), most })
    }

    pub(crate) fn most(&self) -> &N {
        &self.most
    }

    pub(crate) fn balance(&self) -> Result<N, Error> {
        self.balance.clone().ok_or_else(|| Error::overflow::<N>("the balance"))
    }

    pub(crate) fn counter(&self, count: &N) -> Result<N, Error> {
        self.check(count)?;
        Ok(self.most.minus(count) + N::one())
    }

    pub(crate) fn check(&self, count: &N) -> Result<(), Error> {
        if count.is_zero() || *count > self.most {
            let (most, count) = (for_message(&self.most), for_message(count));
            return Err(illegal(format_args!("a move is from 1 to {most}, and not {count}")));
        }
        Ok(())
    }

    pub(crate) fn value(&self, heap: &N) -> N {
        self.balance.as_ref().map_or_else(|| heap.clone(), |balance| heap.divide(balance).1)
    }

    /// Returns the moves that a heap of a P-position lasts: two for each balance, and one for each other token.
    pub(crate) fn weight(&self, heap: &N) -> BigUint {
        let Some(balance) = &self.balance else { return heap.to_big() };
        let (rounds, rest) = heap.divide(balance);
        rounds.to_big() * 2_u8 + &*rest.as_big()
    }

    /// Yields the legal takes from `heap`, smallest first.
    pub(crate) fn takes(&self, heap: &N) -> impl Iterator<Item = N> + use<N> {
        one_to(heap.min(&self.most).clone())
    }

    pub(crate) fn allows(&self, from: &N, to: &N) -> bool {
        to < from && from.minus(to) <= self.most
    }

    /// Returns the one heap of value `wanted` that `heap` can move to, if there is any.
    pub(crate) fn move_to_value(&self, heap: &N, wanted: &N) -> Option<N> {
        if *heap <= self.most {
            // The limit may be huge beside many small heaps, so this does no arithmetic on it.
            return (wanted < heap).then(|| wanted.clone());
        }
        try_subtract(heap, &self.take_between(&self.value(heap), wanted)?)
    }

    /// Returns `value` - `wanted` modulo k + 1, if `wanted` is another value and at most k.
    pub(crate) fn take_between(&self, value: &N, wanted: &N) -> Option<N> {
        match try_subtract(value, wanted) {
            Some(count) => (!count.is_zero()).then_some(count),
            None => Some(try_subtract(&self.most, wanted)?.plus(value) + N::one()),
        }
    }

    /// Yields the heaps of value `wanted` from `heap` down.
    pub(crate) fn descending(&self, heap: &N, wanted: &N) -> impl Iterator<Item = N> + use<N> {
        let first = self.at_or_below(heap, wanted);
        let balance = self.balance.clone();
        std::iter::successors(first, move |heap| try_subtract(heap, balance.as_ref()?))
    }

    fn at_or_below(&self, heap: &N, wanted: &N) -> Option<N> {
        if self.value(heap) == *wanted {
            Some(heap.clone())
        } else {
            self.move_to_value(heap, wanted)
        }
    }
}
