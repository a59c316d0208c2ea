//! Heap games of the user's own.

use std::fmt;

use super::shared::tabled::{Tabled, TabledGame};
use crate::budget::Budget;
use crate::heaps::ClosureTable;
use crate::heaps::file::closure_rules;

/// A game on independent heaps, defined by a closure that lists what one heap can become.
///
/// The closure returns the *options* of a heap. Each option is a list of smaller heaps, such as an
/// array or a `Vec`. An option with a part that is not smaller than its heap is
/// [`InvalidRules`](crate::ErrorKind::InvalidRules). The heap 0 has no options, and the closure is
/// never asked about it.
///
/// A position is a list of heaps. A move puts the parts of an option in the place of their heap, or a
/// 0 if the option has no parts.
///
/// The values fill a table from the bottom up, at the cost of one lookup for each part of each option.
/// That is many times faster than a [`Solver`](crate::Solver). [`period`](TabledGame::period)
/// always fails, because no finite check can prove a period for an unknown rule.
/// [`TabledGame`] has the methods for values, files and misère play.
///
/// The closure must give the same options on each call. It may ask its own game for the values of smaller heaps.
/// If it asks for a value that depends on its own answer, that inner call ends in `InvalidRules`.
///
/// ```
/// use impartial::HeapRule;
///
/// let squares = HeapRule::new(|n| (1..=n.isqrt()).map(move |k| [n - k * k]));
/// assert_eq!(squares.values(8)?, [0, 1, 0, 1, 2, 0, 1, 0]);
///
/// let split_in_two = HeapRule::new(|n| (1..=n / 2).map(move |k| [k, n - k]));
/// assert_eq!(split_in_two.values(6)?, [0, 0, 1, 0, 1, 0]);
/// # Ok::<(), impartial::Error>(())
/// ```
pub type HeapRule<F> = TabledGame<ClosureRules<F>, usize>;

/// The rules of [`HeapRule`].
#[derive(Clone)]
#[allow(missing_debug_implementations, reason = "only the game prints")]
pub struct ClosureRules<F> {
    table: ClosureTable<F>,
    name: Option<String>,
}

impl<F, I> HeapRule<F>
where
    F: Fn(usize) -> I,
    I: IntoIterator<Item: AsRef<[usize]>>,
{
    /// Creates the game, with the default budget.
    #[must_use]
    pub fn new(options: F) -> Self {
        Self::with_rules(ClosureRules { table: ClosureTable::new(options), name: None })
    }

    /// Gives the rule a name, which [`save`](TabledGame::save) writes into the file.
    ///
    /// A file cannot hold a closure, so [`load`](TabledGame::load) checks every value against the closure,
    /// which takes as long as computing them. If the file has this name, it checks only a sample. With the name
    /// you therefore vouch that the rule is the same, so change the name whenever you change the rule. A file with
    /// another name is refused.
    ///
    /// ```
    /// use impartial::{Budget, HeapRule};
    ///
    /// let squares = || HeapRule::new(|n| (1..=n.isqrt()).map(move |k| [n - k * k]));
    /// let (game, mut file) = (squares().with_name("subtract a square"), Vec::new());
    /// game.values(10_000)?;
    /// game.save(&mut file)?;
    ///
    /// let hurried = squares().with_budget(Budget::default().with_steps(10_000));
    /// assert!(hurried.load(&mut &file[..]).is_err());
    /// hurried.with_name("subtract a square").load(&mut &file[..])?;
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[must_use]
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.rules.name = Some(name.into());
        self
    }
}

impl<F> fmt::Debug for HeapRule<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("HeapRule")
            .field("budget", &self.rules.table.budget)
            .finish_non_exhaustive()
    }
}

impl<F, I> Tabled<usize> for ClosureRules<F>
where
    F: Fn(usize) -> I,
    I: IntoIterator<Item: AsRef<[usize]>>,
{
    type Table = ClosureTable<F>;

    fn table(&self) -> &Self::Table {
        &self.table
    }

    fn set_budget(&mut self, budget: Budget) {
        self.table.budget = budget;
    }

    fn stored_name(&self) -> String {
        closure_rules(self.name.as_deref())
    }
}
