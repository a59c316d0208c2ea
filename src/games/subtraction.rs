//! Subtraction games.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use crate::arith::natural::Natural;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind};
use crate::sequences::period::Period;
use crate::solver::heaps::{Cell, Cuts, Rule, Table, Values, forward_to_table, with_cells};
use crate::theory::nimber::{Nimber, mex_with};
use crate::theory::outcome::Outcome;

/// The largest take, and the most entries in the list of takes.
const LARGEST_TAKE: u64 = 1 << 24;
/// Looking up this many options is about one step.
const OPTIONS_IN_A_STEP: usize = 48;

/// A subtraction game: take from one heap a number of tokens that is in a fixed finite set.
///
/// A position lists the heaps, and an emptied heap stays as 0. Values fill a table until a period
/// is proven. From then on, heaps of any size are answered by one division. Clones share the table.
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
#[derive(Clone)]
pub struct Subtraction<N> {
    table: Table<Sequence>,
    outcomes: Table<Sequence>,
    misere_outcomes: Table<Sequence>,
    heap_type: PhantomData<N>,
}

impl<N: Natural> Subtraction<N> {
    /// Creates the game with this set of takes. Order and repeats do not matter.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](ErrorKind::InvalidRules) if the set is empty, holds 0 or a take past 2^24,
    /// or is listed in more than 2^24 entries.
    pub fn new(takes: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        let takes = sorted_set(takes).map_err(|fault| {
            Error::new(ErrorKind::InvalidRules, format!("this is no subtraction set: {fault}"))
        })?;
        let cuts =
            Arc::new(Cuts { leaving_none: takes.clone(), leaving_one: takes, ..Cuts::default() });
        let [table, outcomes, misere_outcomes] = [Term::Value, Term::Outcome, Term::MisereOutcome]
            .map(|term| Table::new(Sequence { cuts: Arc::clone(&cuts), term }));
        Ok(Self { table, outcomes, misere_outcomes, heap_type: PhantomData })
    }

    /// Sets the budget, and keeps the tables, so that a search goes on from where it stopped.
    #[must_use]
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.misere_outcomes.budget = budget.clone();
        self.outcomes.budget = budget.clone();
        self.table.budget = budget;
        self
    }

    /// Yields the takes, smallest first.
    pub fn takes(&self) -> impl Iterator<Item = u64> {
        self.table.rule.cuts.leaving_one.iter().map(|&take| take as u64)
    }

    /// Returns the value of one heap.
    ///
    /// It fills the table up to that heap or to a proof of the period, at a lookup for each take.
    ///
    /// # Errors
    ///
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded), saying how far the table has got.
    /// [`Unknown`](ErrorKind::Unknown) if 2^31 heaps prove no period.
    /// [`Cancelled`](ErrorKind::Cancelled). The table is kept.
    pub fn heap_value(&self, heap: &N) -> Result<Nimber, Error> {
        self.table.heap_value(heap)
    }

    /// Returns the values of the heaps below `count`.
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](Self::heap_value). The list must fit in the budget's memory, and is
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the machine cannot hold it.
    pub fn values(&self, count: usize) -> Result<Vec<u32>, Error> {
        self.table.values(count)
    }

    /// Returns the least preperiod and period of the values.
    ///
    /// The last max(set) values decide the next, so one repeat of that many is a proof.
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](Self::heap_value), if the budget ends before a proof.
    pub fn period(&self) -> Result<Period, Error> {
        self.table.period()
    }

    /// Returns the period of the outcomes of one heap, which can be shorter than that of the values.
    ///
    /// # Errors
    ///
    /// As for [`period`](Self::period).
    pub fn outcome_period(&self) -> Result<Period, Error> {
        self.outcomes.period()
    }

    /// Yields each move to a P-position once. Each heap costs a lookup for each take.
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](Self::heap_value).
    pub fn try_winning_moves(&self, from: &[N]) -> Result<impl Iterator<Item = Vec<N>>, Error> {
        self.table.winning_moves(from)
    }

    /// Returns the period of the misère outcomes of one heap.
    ///
    /// # Errors
    ///
    /// As for [`period`](Self::period).
    pub fn misere_outcome_period(&self) -> Result<Period, Error> {
        self.misere_outcomes.period()
    }

    /// Returns who wins one heap in misère play. For several, use a [`Solver`](crate::Solver).
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](Self::heap_value), whose cost it has.
    pub fn misere_heap_outcome(&self, heap: &N) -> Result<Outcome, Error> {
        Ok(Outcome::previous_wins_if(self.misere_outcomes.heap_value(heap)?.is_zero()))
    }

    /// Yields each misère P-position that one heap can move to.
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](Self::heap_value), whose cost it has.
    pub fn misere_heap_winning_moves(&self, heap: &N) -> Result<impl Iterator<Item = N>, Error> {
        let known = self.misere_outcomes.covering(std::slice::from_ref(heap))?;
        let stand_in = known.stand_in(heap);
        let is_winning = |&take: &u64| take <= stand_in && known.get(stand_in - take) == 0;
        let winning: Vec<u64> = self.takes().filter(is_winning).collect();
        Ok(winning.into_iter().map(|take| heap.minus(&N::from_fitting_word(take.into()))))
    }
}

forward_to_table!(Subtraction);

impl<N> fmt::Debug for Subtraction<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Subtraction").field(&self.table.rule.cuts.leaving_one).finish()
    }
}

fn sorted_set(takes: impl IntoIterator<Item = u64>) -> Result<Vec<usize>, String> {
    let mut set = Vec::new();
    for take in takes {
        match take {
            0 => return Err("it holds 0, and a move must take something".to_owned()),
            1..=LARGEST_TAKE if (set.len() as u64) < LARGEST_TAKE => set.push(take as usize),
            1..=LARGEST_TAKE => return Err(format!("the limit is {LARGEST_TAKE} entries")),
            _ => return Err(format!("it holds {take}, and the limit is {LARGEST_TAKE}")),
        }
    }
    set.sort_unstable();
    set.dedup();
    if set.is_empty() { Err("it is empty".to_owned()) } else { Ok(set) }
}

/// What a table holds for each heap. An outcome is 0 at a P-position, and otherwise 1.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Term {
    Value,
    Outcome,
    MisereOutcome,
}

#[derive(Clone)]
struct Sequence {
    cuts: Arc<Cuts>,
    term: Term,
}

impl Sequence {
    fn next_term<T: Cell>(&self, cells: &[T], takes: &[usize], marks: &mut Vec<bool>) -> u32 {
        let mut options = takes.iter().map(|take| cells[cells.len() - take].value());
        match self.term {
            Term::Value => mex_with(options, marks),
            Term::MisereOutcome if takes.is_empty() => 1,
            _ => options.any(|option| option == 0).into(),
        }
    }
}

impl AsRef<Cuts> for Sequence {
    fn as_ref(&self) -> &Cuts {
        &self.cuts
    }
}

impl Rule for Sequence {
    type Workspace = Vec<bool>;

    /// An entry of the period check.
    const EXTRA_BYTES: u64 = 4;

    fn extend(
        &self,
        marks: &mut Vec<bool>,
        values: &mut Values,
        length: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let takes = &self.cuts.leaving_one;
        let mut legal = takes.partition_point(|&take| take < values.len());
        for heap in values.len()..length {
            legal += usize::from(takes.get(legal) == Some(&heap));
            meter.solved = heap as u64;
            meter.spend((1 + legal / OPTIONS_IN_A_STEP) as u64)?;
            values.push(
                with_cells!(&*values, cells => self.next_term(cells, &takes[..legal], marks)),
            );
        }
        Ok(())
    }

    fn has_periodicity_theorem(&self) -> bool {
        true
    }

    fn prove_period(&self, values: &Values) -> Option<Period> {
        let state = self.cuts.leaving_one.last()?;
        let proof_length = |preperiod, length| preperiod + length + state;
        with_cells!(values, cells => Period::prove(cells, cells.len(), proof_length))
    }
}
