//! Wythoff's game: its rules, and its solution by the golden ratio.

mod best_play;
mod grundy;
mod pairs;
mod reason;
pub(crate) mod sequence;
#[cfg(feature = "serde")]
mod stored;
mod tame;
mod winning;
pub mod wythoff_array;

use std::collections::VecDeque;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use self::grundy::Knowledge;
pub use self::grundy::WythoffGrid;
pub use self::reason::WythoffReason;
use crate::arith::decimal::for_message;
use crate::arith::natural::{Natural, one_to, try_subtract};
use crate::budget::Budget;
use crate::error::Error;
use crate::golden;
use crate::sequences::inverse_phi;
use crate::theory::budgeted::budgeted_by_own_methods;
use crate::theory::misere::misere_by_formula;
use crate::theory::named_move::{Move, illegal, no_change, no_such_heap, take, taken};
use crate::theory::traits::ImpartialGame;

/// Wythoff's game (1907): there are two heaps, and a move takes any number of tokens from one of
/// them, or the same number from both.
///
/// The P-positions are (⌊nφ⌋, ⌊nφ²⌋) and their mirror images. A position has up to three winning
/// moves. Finding all of them, in normal or misère play, costs at most two calls of
/// [`golden::floor_div_phi`].
///
/// ```
/// use impartial::prelude::*;
/// use impartial::Wythoff;
///
/// let game = Wythoff::<u32>::new();
/// assert_eq!(game.winning_moves(&(1995, 2010)).collect::<Vec<_>>(), [(24, 39), (1242, 2010)]);
/// ```
///
/// No formula is known for the Grundy values. The [`Grundy`](#impl-Grundy-for-Wythoff<N>)
/// implementation says which of them can be found. Clones of a game share the values that it has
/// cached.
#[doc(alias = "Chinese Nim", alias = "corner the queen", alias = "tsyanshidzi")]
#[derive(Clone)]
pub struct Wythoff<N> {
    budget: Budget,
    knowledge: Arc<Knowledge>,
    heap_type: PhantomData<N>,
}

impl<N: Natural> Wythoff<N> {
    /// Creates the game, with the default budget for Grundy values.
    #[must_use]
    pub fn new() -> Self {
        Self { budget: Budget::default(), knowledge: Arc::default(), heap_type: PhantomData }
    }

    /// Sets the budget for Grundy values, and keeps what is cached. Outcomes need no budget.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Returns the budget.
    #[must_use]
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Returns the P-position (⌊nφ⌋, ⌊nφ²⌋) at `index`, at the cost of one product. The position at
    /// index 0 is (0, 0).
    ///
    /// # Errors
    ///
    /// [`Overflow`](crate::ErrorKind::Overflow) if the larger heap does not fit in `N`.
    pub fn p_position(&self, index: &N) -> Result<(N, N), Error> {
        let upper = golden::floor_mul_phi_squared(index)?;
        Ok((upper.minus(index), upper))
    }

    /// Yields the P-positions from (0, 0) on, while they fit in `N`, without using φ.
    ///
    /// The smaller heap of pair n is the least number that is in no earlier pair, and its larger
    /// heap is n more. Each pair costs a few additions. The iterator's memory grows with the number
    /// of pairs that it has yielded.
    ///
    /// ```
    /// let pairs: Vec<_> = impartial::Wythoff::<u8>::new().p_positions_by_mex().take(4).collect();
    /// assert_eq!(pairs, [(0, 0), (1, 2), (3, 5), (4, 7)]);
    /// ```
    pub fn p_positions_by_mex(&self) -> impl Iterator<Item = (N, N)> + use<N> {
        let mut uppers_ahead = VecDeque::new();
        std::iter::successors(Some((N::zero(), N::zero())), move |(lower, upper)| {
            let index = upper.minus(lower) + N::one();
            let mut lower = lower.clone() + N::one();
            while uppers_ahead.front() == Some(&lower) {
                uppers_ahead.pop_front();
                lower = lower + N::one();
            }
            let upper = index.try_add(&lower)?;
            uppers_ahead.push_back(upper.clone());
            Some((lower, upper))
        })
    }

    /// Tells which of many positions are P-positions, in linear time. On a processor with AVX2,
    /// heaps of up to 64 bits are tested several at a time.
    ///
    /// ```
    /// let verdicts = impartial::Wythoff::<u32>::new().are_p_positions(&[(3, 5), (4, 5), (7, 4)]);
    /// assert_eq!(verdicts, [true, false, true]);
    /// ```
    #[must_use]
    pub fn are_p_positions(&self, positions: &[(N, N)]) -> Vec<bool> {
        inverse_phi::are_pairs(positions)
    }

    /// Returns the facts that decide who wins in normal play, at the cost of one product.
    #[must_use]
    pub fn reason(&self, position: &(N, N)) -> WythoffReason<N> {
        WythoffReason::new(position)
    }

    /// Describes the move from `from` to `to` as a [`Move::TakeFrom`] or a [`Move::TakeFromBoth`],
    /// in linear time.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove) if no move leads from `from` to `to`.
    pub fn name_move(&self, from: &(N, N), to: &(N, N)) -> Result<Move<N>, Error> {
        let (first, second) = (taken(&from.0, &to.0)?, taken(&from.1, &to.1)?);
        match (first.is_zero(), second.is_zero()) {
            (true, true) => Err(no_change()),
            (false, true) => Ok(Move::TakeFrom { heap: 0, count: first }),
            (true, false) => Ok(Move::TakeFrom { heap: 1, count: second }),
            (false, false) if first == second => Ok(Move::TakeFromBoth(first)),
            (false, false) => Err(illegal(format_args!(
                "a move on both heaps takes the same number from each, and not {} and {}",
                for_message(&first),
                for_message(&second)
            ))),
        }
    }

    /// Returns the position after a [`Move::TakeFrom`] or a [`Move::TakeFromBoth`], in linear time.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), with the rule that the move breaks.
    pub fn play(&self, (first, second): &(N, N), named: &Move<N>) -> Result<(N, N), Error> {
        match named {
            Move::TakeFrom { heap: 0, count } => Ok((take(first, count)?, second.clone())),
            Move::TakeFrom { heap: 1, count } => Ok((first.clone(), take(second, count)?)),
            Move::TakeFrom { heap, .. } => Err(no_such_heap(*heap, 2)),
            Move::TakeFromBoth(count) => Ok((take(first, count)?, take(second, count)?)),
            _ => Err(illegal(
                r#"a move of this game is like "take 3 from heap 1" or "take 3 from both""#,
            )),
        }
    }
}

impl<N: Natural> Default for Wythoff<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N> fmt::Debug for Wythoff<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Wythoff").field("budget", &self.budget).finish_non_exhaustive()
    }
}

impl<N: Natural> ImpartialGame for Wythoff<N> {
    type Position = (N, N);

    fn moves(&self, (first, second): &(N, N)) -> impl Iterator<Item = (N, N)> {
        let from_first = one_to(first.clone()).map(|count| (first.minus(&count), second.clone()));
        let from_second = one_to(second.clone()).map(|count| (first.clone(), second.minus(&count)));
        let from_both = one_to(first.min(second).clone())
            .map(|count| (first.minus(&count), second.minus(&count)));
        from_first.chain(from_second).chain(from_both)
    }

    fn is_move(&self, from: &(N, N), to: &(N, N)) -> bool {
        match (try_subtract(&from.0, &to.0), try_subtract(&from.1, &to.1)) {
            (Some(first), Some(second)) if first == second => !first.is_zero(),
            (Some(first), Some(second)) => first.is_zero() || second.is_zero(),
            _ => false,
        }
    }
}

misere_by_formula!(Wythoff);

budgeted_by_own_methods!(Wythoff<N>, generics [N: Natural]);
