//! All-but subtraction games.

use std::fmt;

use super::shared::tabled::{Tabled, TabledGame};
use super::shared::{sorted_set, with_commas};
use crate::arith::natural::Natural;
use crate::budget::Budget;
use crate::error::Error;
use crate::heaps::{AllButRule, Table};

/// An all-but game: a move takes any number of tokens from one heap, except the numbers in a finite set.
///
/// A position is a list of heaps, in which an emptied heap stays as 0. The values of every such game
/// repeat with a [saltus](crate::Period::saltus). They fill a table until that is proven, at the cost of a few
/// lookups for each forbidden take. From then on, a heap of any size costs one division, and each of
/// its moves to any value is found as quickly. The proof needs the values of the preperiod and the period,
/// and of three times as many more heaps as the largest forbidden take. [`TabledGame`] has the methods for
/// values, periods, files and misère play.
///
/// ```
/// use impartial::{AllBut, Nimber};
///
/// let game = AllBut::<u64>::new([2, 3, 6, 8])?;
/// assert_eq!(game.period()?.to_string(), "preperiod 42, period 9, saltus 3");
/// assert_eq!(game.try_winning_moves(&[10_u64.pow(18), 7])?.count(), 3);
/// assert_eq!(AllBut::<u64>::new([])?.heap_value(&77)?, Nimber::from(77_u8));
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "finite excluded subtraction")]
pub type AllBut<N> = TabledGame<AllButRules, N>;

/// The rules of [`AllBut`].
#[derive(Clone)]
#[allow(missing_debug_implementations, reason = "only the game prints")]
pub struct AllButRules {
    table: Table<AllButRule>,
}

impl<N: Natural> AllBut<N> {
    /// Creates the game that forbids these takes. Order and repeats do not matter, and an empty set gives Nim.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](crate::ErrorKind::InvalidRules) if the set holds 0 or a take past 2^24, or is listed in more
    /// than 2^24 entries.
    pub fn new(forbidden: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        let takes = sorted_set(forbidden)
            .map_err(|fault| fault.into_error("this is no set of forbidden takes"))?;
        Ok(Self::with_rules(AllButRules { table: Table::new(AllButRule::new(takes)) }))
    }

    /// Yields the forbidden takes, smallest first.
    pub fn forbidden_takes(&self) -> impl Iterator<Item = u64> {
        self.rules.table.rule.listed.iter().map(|&take| take as u64)
    }
}

impl<N> fmt::Debug for AllBut<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("AllBut").field(&self.rules.table.rule.listed).finish()
    }
}

impl<N: Natural> Tabled<N> for AllButRules {
    type Table = Table<AllButRule>;

    fn table(&self) -> &Self::Table {
        &self.table
    }

    fn set_budget(&mut self, budget: Budget) {
        self.table.budget = budget;
    }

    fn stored_name(&self) -> String {
        format!("all-but {}", with_commas(self.table.rule.listed.iter().map(|&take| take as u64)))
    }
}
