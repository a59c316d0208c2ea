//! Subtraction games.

use std::fmt;
use std::sync::Arc;

use super::shared::tabled::{Tabled, TabledGame};
use super::shared::{Fault, sorted_set, with_commas};
use crate::arith::natural::Natural;
use crate::budget::Budget;
use crate::error::Error;
use crate::heaps::{Cuts, EntryKind, Fill, SubtractionRule, Table, Tally};
use crate::sequences::period::Period;
use crate::theory::outcome::Outcome;

/// A subtraction game: a move takes tokens from one heap, and their number must be in a fixed
/// finite set.
///
/// A position is a list of heaps, in which an emptied heap stays as 0. The values fill a table
/// until a period is proven, at the cost of one lookup for each take. From then on, a heap of any
/// size costs one division. If the largest take is m, the period is proven as soon as a run of m values
/// repeats. [`TabledGame`] has the methods for values, periods, files and misère play.
///
/// ```
/// use impartial::{Nimber, Subtraction};
///
/// let game = Subtraction::<u64>::new([2, 4, 7])?;
/// let period = game.period()?;
/// assert_eq!((period.preperiod(), period.length()), (8, 3));
/// assert_eq!(game.heap_value(&10_u64.pow(18))?, Nimber::from(2_u8));
/// # Ok::<(), impartial::Error>(())
/// ```
pub type Subtraction<N> = TabledGame<SubtractionRules, N>;

/// The rules of [`Subtraction`].
#[derive(Clone)]
#[allow(missing_debug_implementations, reason = "only the game prints")]
pub struct SubtractionRules {
    table: Table<SubtractionRule>,
    outcomes: Table<SubtractionRule>,
    misere_outcomes: Table<SubtractionRule>,
}

impl<N: Natural> Subtraction<N> {
    /// Creates the game with this set of takes. Order and repeats do not matter.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](crate::ErrorKind::InvalidRules) if the set is empty, holds 0 or a take past 2^24,
    /// or is listed in more than 2^24 entries.
    pub fn new(takes: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        let takes = sorted_set(takes)
            .and_then(|set| if set.is_empty() { Err(Fault::new("it is empty")) } else { Ok(set) });
        let takes = takes.map_err(|fault| fault.into_error("this is no subtraction set"))?;
        let cuts =
            Arc::new(Cuts { leaving_none: takes.clone(), leaving_one: takes, ..Cuts::default() });
        let tally = Tally::default();
        let [table, outcomes, misere_outcomes] =
            [EntryKind::Value, EntryKind::Outcome, EntryKind::MisereOutcome].map(|term| {
                Table::on_tally(SubtractionRule { cuts: Arc::clone(&cuts), term }, tally.clone())
            });
        Ok(Self::with_rules(SubtractionRules { table, outcomes, misere_outcomes }))
    }

    /// Yields the takes, smallest first.
    pub fn takes(&self) -> impl Iterator<Item = u64> {
        self.rules.table.rule.cuts.leaving_one.iter().map(|&take| take as u64)
    }

    /// Returns the period with which single heaps are won and lost. It can be shorter than the
    /// period of the values.
    ///
    /// # Errors
    ///
    /// As for [`period`](TabledGame::period).
    pub fn outcome_period(&self) -> Result<Period, Error> {
        self.rules.outcomes.period(&mut self.rules.table.meter())
    }

    /// Returns the period with which single heaps are won and lost in misère play.
    ///
    /// # Errors
    ///
    /// As for [`period`](TabledGame::period).
    pub fn misere_outcome_period(&self) -> Result<Period, Error> {
        self.rules.misere_outcomes.period(&mut self.rules.table.meter())
    }

    /// Returns who wins one heap in misère play. For several, use
    /// [`try_misere_outcome`](TabledGame::try_misere_outcome).
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](TabledGame::heap_value), which also has the same cost.
    pub fn misere_heap_outcome(&self, heap: &N) -> Result<Outcome, Error> {
        let known = self
            .rules
            .misere_outcomes
            .covering(std::slice::from_ref(heap), &mut self.rules.table.meter())?;
        Ok(Outcome::previous_wins_if(known.get(known.stand_in(heap)) == 0))
    }

    /// Yields each misère P-position that one heap can move to.
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](TabledGame::heap_value), which also has the same cost.
    pub fn misere_heap_winning_moves(&self, heap: &N) -> Result<impl Iterator<Item = N>, Error> {
        let known = self
            .rules
            .misere_outcomes
            .covering(std::slice::from_ref(heap), &mut self.rules.table.meter())?;
        let stand_in = known.stand_in(heap);
        let is_winning = |&take: &u64| take <= stand_in && known.get(stand_in - take) == 0;
        let winning: Vec<u64> = self.takes().filter(is_winning).collect();
        Ok(winning.into_iter().map(|take| heap.minus(&N::from_fitting_word(take.into()))))
    }
}

impl<N> fmt::Debug for Subtraction<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Subtraction").field(&self.rules.table.rule.cuts.leaving_one).finish()
    }
}

impl<N: Natural> Tabled<N> for SubtractionRules {
    type Table = Table<SubtractionRule>;

    fn table(&self) -> &Self::Table {
        &self.table
    }

    fn set_budget(&mut self, budget: Budget) {
        self.table.budget = budget;
    }

    fn stored_name(&self) -> String {
        format!(
            "subtraction {}",
            with_commas(self.table.rule.cuts.leaving_one.iter().map(|&take| take as u64))
        )
    }
}
