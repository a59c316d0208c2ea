//! What the relatives share. The macros here give Grundy values to games whose formula gives only the P-positions.

pub(crate) mod names;

use crate::arith::natural::Natural;
use crate::search::Reach;

/// Implements `Grundy` for a `Solved` game with the methods `nonzero_value` and `moves_to_nonzero`.
macro_rules! zero_by_formula {
    ($(#[$documentation:meta])* $game:ident) => {
        /// Questions about the value 0 use the formula of [`Solved`](crate::Solved), at any size, and
        /// cannot fail. That includes the value of a P-position.
        ///
        $(#[$documentation])*
        impl<N: $crate::arith::natural::Natural> $crate::theory::traits::Grundy for $game<N> {
            fn grundy(&self, position: &Self::Position) -> Result<$crate::theory::nimber::Nimber, $crate::error::Error> {
                if self.is_p_position(position) {
                    return Ok($crate::theory::nimber::Nimber::ZERO);
                }
                self.nonzero_value(position)
            }

            fn move_to_grundy(
                &self,
                from: &Self::Position,
                value: &$crate::theory::nimber::Nimber,
            ) -> Result<Option<Self::Position>, $crate::error::Error> {
                if value.is_zero() {
                    return Ok(self.winning_move(from));
                }
                Ok(self.moves_to_nonzero(from, value, 1)?.pop())
            }

            fn moves_to_grundy<'a>(
                &'a self,
                from: &'a Self::Position,
                value: &$crate::theory::nimber::Nimber,
            ) -> Result<impl Iterator<Item = Self::Position> + use<'a, N>, $crate::error::Error> {
                let (winning, others) = if value.is_zero() {
                    (Some(self.winning_moves(from)), Vec::new())
                } else {
                    (None, self.moves_to_nonzero(from, value, usize::MAX)?)
                };
                Ok(winning.into_iter().flatten().chain(others))
            }

            fn has_grundy(
                &self,
                position: &Self::Position,
                value: &$crate::theory::nimber::Nimber,
            ) -> Result<bool, $crate::error::Error> {
                if value.is_zero() {
                    return Ok(self.is_p_position(position));
                }
                Ok(self.grundy(position)? == *value)
            }
        }
    };
}
pub(crate) use zero_by_formula;

/// Gives a budget and Grundy values to a game that is `Solved` and `Searched`, and has a field `fallback`.
macro_rules! others_by_search {
    ($game:ident, position $position:ty) => {
        impl<N: $crate::arith::natural::Natural> $game<N> {
            /// Sets the budget of the search for Grundy values above 0, and keeps what is solved. Games
            /// that differ only in their budgets are equal.
            #[must_use]
            pub fn with_budget(mut self, budget: $crate::budget::Budget) -> Self {
                self.fallback.budget = budget;
                self
            }

            /// Returns the budget.
            #[must_use]
            pub fn budget(&self) -> &$crate::budget::Budget {
                &self.fallback.budget
            }

            fn nonzero_value(
                &self,
                position: &$position,
            ) -> Result<$crate::theory::nimber::Nimber, $crate::error::Error> {
                self.fallback.value(self, position)
            }

            fn moves_to_nonzero(
                &self,
                from: &$position,
                value: &$crate::theory::nimber::Nimber,
                most: usize,
            ) -> Result<Vec<$position>, $crate::error::Error> {
                self.fallback.moves_to_value(self, from, value, most)
            }
        }

        $crate::theory::budgeted::budgeted_by_own_methods!($game<N>, generics [N: $crate::arith::natural::Natural]);

        $crate::games::relatives::shared::zero_by_formula! {
            /// Any other value needs a search of all positions in reach, with the costs and the errors of a
            /// [`Solver`](crate::Solver). Clones share what is solved. A position that is far too large for
            /// the [budget](Self::with_budget) is refused at once, and the error is
            /// [`Unknown`](crate::ErrorKind::Unknown) if no budget would do.
            $game
        }
    };
}
pub(crate) use others_by_search;

/// Returns the reach of a game in which a move may take any number from one heap. It counts the positions
/// that keep at least half of each heap.
pub(crate) fn reach_of_heaps<'a, N: Natural>(heaps: impl IntoIterator<Item = &'a N>) -> Reach {
    let halves = heaps.into_iter().map(|heap| heap.to_u64().unwrap_or(u64::MAX) / 2);
    halves.fold(Reach { positions: 1, moves: 0 }, |reach, half| Reach {
        positions: reach.positions.saturating_mul(half + 1),
        moves: reach.moves.saturating_add(half),
    })
}
