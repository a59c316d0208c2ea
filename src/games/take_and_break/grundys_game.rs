//! Grundy's game.

use std::fmt;

use super::shared::codes::CodeRules;
use super::shared::tabled::TabledGame;
use crate::arith::natural::Natural;
use crate::heaps::codes::{CodeDigits, CodeRule};
use crate::heaps::digit::Digit;

/// Grundy's game (1939): split one heap into two of different sizes.
///
/// A position is a list of heaps, as in [`Octal`](crate::Octal). No period is known for this game,
/// so a value needs a table of all smaller heaps. Each entry costs about a microsecond.
/// [`TabledGame`] has the methods for values, files and misère play. Its `period` fails at once, whereas
/// the [`TakeAndBreak`](crate::TakeAndBreak) code `4!.0` looks for one.
///
/// ```
/// let game = impartial::GrundysGame::<u32>::new();
/// assert_eq!(game.values(14)?[4..], [0, 2, 1, 0, 2, 1, 0, 2, 1, 3]);
/// # Ok::<(), impartial::Error>(())
/// ```
pub type GrundysGame<N> = TabledGame<CodeRules<UnequalSplits>, N>;

/// Marks the rules of [`GrundysGame`].
#[derive(Clone, Debug)]
pub struct UnequalSplits;

impl<N: Natural> GrundysGame<N> {
    /// Creates the game, with the default budget.
    #[must_use]
    pub fn new() -> Self {
        let digits = CodeDigits { first: vec![Digit::TWO_DIFFERENT_PARTS], block: Vec::new() };
        Self::with_rules(CodeRules::new(CodeRule::new(digits).without_period(), UnequalSplits))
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
