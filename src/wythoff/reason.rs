//! Why a position of Wythoff's game is won or lost.

use std::fmt;

use crate::arith::decimal;
use crate::arith::natural::Natural;
use crate::theory::formulas::pairs::with_smaller_first;
use crate::theory::outcome::Outcome;
use crate::wythoff::sequence::{WythoffNumber, WythoffSequence};

/// The facts that decide a position of [`Wythoff`](crate::Wythoff)'s game in normal play.
///
/// A position is a P-position exactly when its smaller heap is ⌊nφ⌋, where n is the difference of
/// the heaps. In the example, 1995 is ⌊1233φ⌋ but the heaps differ by 15, so the player to move
/// wins.
///
/// ```
/// let reason = impartial::Wythoff::<u32>::new().reason(&(1995, 2010));
/// assert_eq!((reason.smaller_heap().index(), reason.difference()), (&1233, &15));
/// assert_eq!(
///     reason.to_string(),
///     "1995 is lower number 1233, its partner is 3228, the difference is 15",
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WythoffReason<N> {
    smaller_heap: WythoffNumber<N>,
    difference: N,
}

impl<N: Natural> WythoffReason<N> {
    pub(super) fn new(position: &(N, N)) -> Self {
        let (small, large, _) = with_smaller_first(position);
        Self { smaller_heap: WythoffNumber::new(small.clone()), difference: large.minus(small) }
    }

    /// Returns the smaller heap, with its sequence, index and partner.
    #[must_use]
    pub fn smaller_heap(&self) -> &WythoffNumber<N> {
        &self.smaller_heap
    }

    /// Returns the larger heap minus the smaller.
    #[must_use]
    pub fn difference(&self) -> &N {
        &self.difference
    }

    /// Returns the verdict that these facts give.
    #[must_use]
    pub fn outcome(&self) -> Outcome {
        let is_lower = self.smaller_heap.sequence() == WythoffSequence::Lower;
        Outcome::previous_wins_if(is_lower && *self.smaller_heap.index() == self.difference)
    }
}

impl<N: Natural> fmt::Display for WythoffReason<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let difference = decimal::format(&self.difference);
        write!(formatter, "{}, the difference is {difference}", self.smaller_heap)
    }
}
