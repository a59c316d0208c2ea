//! Grundy's game.

use std::fmt;
use std::marker::PhantomData;

use crate::arith::natural::Natural;
use crate::budget::Budget;
use crate::error::Error;
use crate::solver::heaps::{Cuts, Sparse, Table, forward_to_table};
use crate::theory::nimber::Nimber;

/// Grundy's game (1939): split one heap into two of different sizes.
///
/// Positions are lists of heaps, as in [`Octal`](crate::Octal). No period is known, so values come
/// from a table alone, at about a microsecond a heap. Clones share the table.
///
/// ```
/// let game = impartial::GrundysGame::<u32>::new();
/// assert_eq!(game.values(14)?[4..], [0, 2, 1, 0, 2, 1, 0, 2, 1, 3]);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
pub struct GrundysGame<N> {
    table: Table<Sparse>,
    heap_type: PhantomData<N>,
}

impl<N: Natural> GrundysGame<N> {
    /// Creates the game, with the default budget.
    #[must_use]
    pub fn new() -> Self {
        let cuts = Cuts { leaving_two: vec![0], needs_unequal_parts: true, ..Cuts::default() };
        Self { table: Table::new(Sparse::new(cuts)), heap_type: PhantomData }
    }

    /// Sets the budget, and keeps the table.
    #[must_use]
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.table.budget = budget;
        self
    }

    /// Returns the value of one heap, and fills the table up to it.
    ///
    /// # Errors
    ///
    /// [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded), saying how far the table has got.
    /// [`Unknown`](crate::ErrorKind::Unknown) past 2^31 heaps.
    /// [`Cancelled`](crate::ErrorKind::Cancelled). The table is kept.
    pub fn heap_value(&self, heap: &N) -> Result<Nimber, Error> {
        self.table.heap_value(heap)
    }

    /// Returns the values of the heaps below `count`.
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](Self::heap_value). The list must fit in the budget's memory, and is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput) if the machine cannot hold it.
    pub fn values(&self, count: usize) -> Result<Vec<u32>, Error> {
        self.table.values(count)
    }

    /// Yields each move to a P-position once. Each heap costs a pass over the table.
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](Self::heap_value).
    pub fn try_winning_moves(&self, from: &[N]) -> Result<impl Iterator<Item = Vec<N>>, Error> {
        self.table.winning_moves(from)
    }
}

impl<N: Natural> Default for GrundysGame<N> {
    fn default() -> Self {
        Self::new()
    }
}

forward_to_table!(GrundysGame);

impl<N> fmt::Debug for GrundysGame<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let budget = &self.table.budget;
        formatter.debug_struct("GrundysGame").field("budget", budget).finish_non_exhaustive()
    }
}
