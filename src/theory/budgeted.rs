//! Games and solvers whose long work has a limit.

use crate::budget::Budget;

/// A game or a solver that has a [`Budget`].
///
/// Every built-in type with a method `with_budget` implements this trait, and so does a `Box` or an `Arc` of
/// one. A [`Sum`](crate::Sum) does not, because each of its parts has a budget of its own.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{Budgeted, FibonacciNim, Octal};
///
/// fn hurried<G: Budgeted>(game: G) -> G {
///     let budget = game.budget().clone().with_steps(1000);
///     game.with_budget(budget)
/// }
///
/// assert!(hurried(Octal::<u32>::officers()).grundy(&vec![100_000]).is_err());
/// assert!(hurried(FibonacciNim::<u32>::new()).grundy(&(100, 99)).is_err());
/// ```
pub trait Budgeted {
    /// Sets the budget. The built-in types keep what they have found.
    #[must_use]
    fn with_budget(self, budget: Budget) -> Self;

    /// Returns the budget.
    #[must_use]
    fn budget(&self) -> &Budget;
}

/// Implements [`Budgeted`] by a type's own methods of the same names.
macro_rules! budgeted_by_own_methods {
    ($type:ty, generics [$($generics:tt)*] $(where $($bounds:tt)*)?) => {
        impl<$($generics)*> $crate::theory::budgeted::Budgeted for $type $(where $($bounds)*)? {
            fn with_budget(self, budget: $crate::budget::Budget) -> Self {
                Self::with_budget(self, budget)
            }

            fn budget(&self) -> &$crate::budget::Budget {
                Self::budget(self)
            }
        }
    };
}
pub(crate) use budgeted_by_own_methods;

// The sequences lie in a lower layer than this trait.
#[cfg(feature = "full")]
budgeted_by_own_methods!(crate::beatty::real_beatty::RealBeatty, generics []);
