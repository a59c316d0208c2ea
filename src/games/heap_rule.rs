//! Heap games of the user's own.

use std::fmt;

use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind};
use crate::sequences::period::Period;
use crate::solver::heaps::{Rule, Table, Values, with_heap_values};
use crate::theory::heaps::{one_heap_each, with_parts};
use crate::theory::nimber::{Nimber, mex_with};
use crate::theory::traits::{Grundy, ImpartialGame, distinct};

/// Looking up this many parts is about one step.
const PARTS_IN_A_STEP: u64 = 8;

/// A game on independent heaps, from a closure that lists what one heap can become.
///
/// Each option is a list of smaller heaps, such as an array or a `Vec`. A position lists the heaps;
/// the parts of an option stand in the place of their heap, and no parts leave a 0 there. The
/// heap 0 has no options, and the closure is never asked about it.
///
/// Values fill a table from the bottom up, at a lookup for each part of each option. That is many
/// times faster than a [`Solver`](crate::Solver). There is no `period`, because no finite check
/// proves one for an unknown rule. Clones share the table, which the closure must not use.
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
#[derive(Clone)]
pub struct HeapRule<F> {
    table: Table<Closure<F>, Vec<bool>>,
}

#[derive(Clone)]
struct Closure<F>(F);

impl<F, I> HeapRule<F>
where
    F: Fn(usize) -> I,
    I: IntoIterator<Item: AsRef<[usize]>>,
{
    /// Creates the game, with the default budget.
    #[must_use]
    pub fn new(options: F) -> Self {
        Self { table: Table::new(Closure(options)) }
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
    /// [`InvalidRules`](ErrorKind::InvalidRules) if an option has a part that is not smaller than its
    /// heap. [`BudgetExceeded`](ErrorKind::BudgetExceeded), saying how far the table has got.
    /// [`Unknown`](ErrorKind::Unknown) past 2^31 heaps. [`Cancelled`](ErrorKind::Cancelled). The table
    /// is kept.
    pub fn heap_value(&self, heap: &usize) -> Result<Nimber, Error> {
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

    /// Yields each move to a P-position once, by a scan of the options.
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](Self::heap_value).
    pub fn try_winning_moves(
        &self,
        from: &[usize],
    ) -> Result<impl Iterator<Item = Vec<usize>>, Error> {
        self.moves_to(from, 0).map(distinct)
    }

    fn moves_to(
        &self,
        from: &[usize],
        wanted: usize,
    ) -> Result<impl Iterator<Item = Vec<usize>>, Error> {
        let (sum, valued) = with_heap_values(&*self.table.covering(from)?, from);
        Ok(valued.into_iter().enumerate().flat_map(move |(place, (_, value))| {
            let has_value =
                move |parts: &[usize]| self.table.lock().sum(parts) == wanted ^ sum ^ value;
            self.moves_of(from, place, has_value)
        }))
    }

    fn moves_of(
        &self,
        from: &[usize],
        place: usize,
        keep: impl Fn(&[usize]) -> bool,
    ) -> impl Iterator<Item = Vec<usize>> {
        let heap = from[place];
        let options = (heap > 0).then(|| (self.table.rule.0)(heap)).into_iter().flatten();
        options.filter(move |parts| keep(parts.as_ref())).map(move |parts| match parts.as_ref() {
            [] => with_parts(from, place, [0]),
            parts => with_parts(from, place, parts.iter().copied()),
        })
    }
}

impl<F> fmt::Debug for HeapRule<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("HeapRule")
            .field("budget", &self.table.budget)
            .finish_non_exhaustive()
    }
}

/// `is_move` scans the options of the one heap that has changed.
impl<F, I> ImpartialGame for HeapRule<F>
where
    F: Fn(usize) -> I,
    I: IntoIterator<Item: AsRef<[usize]>>,
{
    type Position = Vec<usize>;

    fn moves(&self, from: &Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
        (0..from.len()).flat_map(|place| self.moves_of(from, place, |_| true))
    }

    fn is_move(&self, from: &Vec<usize>, to: &Vec<usize>) -> bool {
        let changed = from.iter().zip(to).position(|(before, after)| before != after);
        changed
            .is_some_and(|place| self.moves_of(from, place, |_| true).any(|option| option == *to))
    }

    fn components(&self, position: &Vec<usize>) -> Option<Vec<Vec<usize>>> {
        one_heap_each(position)
    }
}

/// The cost and the errors are those of [`heap_value`](Self::heap_value) on the largest heap.
impl<F, I> Grundy for HeapRule<F>
where
    F: Fn(usize) -> I,
    I: IntoIterator<Item: AsRef<[usize]>>,
{
    fn grundy(&self, position: &Vec<usize>) -> Result<Nimber, Error> {
        self.table.grundy(position)
    }

    fn move_to_grundy(
        &self,
        from: &Vec<usize>,
        value: &Nimber,
    ) -> Result<Option<Vec<usize>>, Error> {
        // No table holds a value past 32 bits.
        let Some(wanted) = value.to_natural::<u32>() else { return Ok(None) };
        Ok(self.moves_to(from, wanted as usize)?.next())
    }
}

impl<F, I> Rule for Closure<F>
where
    F: Fn(usize) -> I,
    I: IntoIterator<Item: AsRef<[usize]>>,
{
    type Workspace = Vec<bool>;

    const EXTRA_BYTES: u64 = 0;

    fn extend(
        &self,
        marks: &mut Vec<bool>,
        values: &mut Values,
        length: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let mut options = Vec::new();
        if values.len() == 0 {
            values.push(0);
        }
        for heap in values.len()..length {
            meter.solved = heap as u64;
            let mut lookups = PARTS_IN_A_STEP;
            for parts in (self.0)(heap) {
                let parts = parts.as_ref();
                if parts.iter().any(|&part| part >= heap) {
                    return Err(not_smaller(heap));
                }
                options.push(parts.iter().fold(0, |sum, &part| sum ^ values.get(part) as u32));
                lookups += parts.len().max(1) as u64;
                if lookups >= 1 << 12 {
                    meter.spend(std::mem::take(&mut lookups) / PARTS_IN_A_STEP)?;
                    meter.expect_memory(9 * options.len() as u64)?;
                }
            }
            meter.spend(lookups / PARTS_IN_A_STEP)?;
            values.push(mex_with(options.drain(..).map(|value| value as usize), marks));
        }
        Ok(())
    }

    fn has_periodicity_theorem(&self) -> bool {
        false
    }

    fn prove_period(&self, _: &Values) -> Option<Period> {
        None
    }
}

#[cold]
fn not_smaller(heap: usize) -> Error {
    let message =
        format!("an option of the heap {heap} is not smaller than it, so play need not end");
    Error::new(ErrorKind::InvalidRules, message)
}
