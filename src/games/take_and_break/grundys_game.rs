//! Grundy's game.

use std::fmt;

use super::tabled::{Tabled, TabledGame};
use crate::arith::natural::Natural;
use crate::budget::Budget;
use crate::heaps::{Cuts, RareValues, Table};

/// Grundy's game (1939): split one heap into two of different sizes.
///
/// A position is a list of heaps, as in [`Octal`](crate::Octal). No period is known for this game,
/// so a value needs a table of all smaller heaps. Each entry costs about a microsecond. Clones
/// share the table.
///
/// ```
/// let game = impartial::GrundysGame::<u32>::new();
/// assert_eq!(game.values(14)?[4..], [0, 2, 1, 0, 2, 1, 0, 2, 1, 3]);
/// # Ok::<(), impartial::Error>(())
/// ```
pub type GrundysGame<N> = TabledGame<GrundysRules, N>;

/// The rules of [`GrundysGame`].
#[derive(Clone)]
#[allow(missing_debug_implementations, reason = "only the game prints")]
pub struct GrundysRules {
    table: Table<RareValues>,
}

impl<N: Natural> GrundysGame<N> {
    /// Creates the game, with the default budget.
    #[must_use]
    pub fn new() -> Self {
        let cuts = Cuts { leaving_two: vec![0], needs_unequal_parts: true, ..Cuts::default() };
        Self::with_rules(GrundysRules { table: Table::new(RareValues::new(cuts)) })
    }
}

impl<N: Natural> Default for GrundysGame<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N> fmt::Debug for GrundysGame<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let budget = &self.rules.table.budget;
        formatter.debug_struct("GrundysGame").field("budget", budget).finish_non_exhaustive()
    }
}

impl<N: Natural> Tabled<N> for GrundysRules {
    type Table = Table<RareValues>;

    fn table(&self) -> &Self::Table {
        &self.table
    }

    fn set_budget(&mut self, budget: Budget) {
        self.table.budget = budget;
    }

    fn stored_name(&self) -> String {
        "code 4!.0".to_owned()
    }
}
