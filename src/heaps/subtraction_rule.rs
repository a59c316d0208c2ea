//! The values and the outcomes of a game that only takes tokens, and never splits a heap.

use std::sync::Arc;

use num_bigint::BigUint;

use super::cuts::{Cuts, Matches};
use super::digit::Digit;
use super::legality::option_by_digit;
use super::lists::{Code, Heaps, HowMany};
use super::table::{Rule, Table};
use super::values::{Cell, Values, with_cells};
use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::error::Error;
use crate::sequences::period::Period;
use crate::theory::nimber::mex_with;

/// Looking up this many options is about one step.
const OPTIONS_IN_A_STEP: usize = 48;

/// What a table holds for each heap. An outcome is 0 at a P-position, and otherwise 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EntryKind {
    Value,
    Outcome,
    MisereOutcome,
}

#[derive(Clone)]
pub(crate) struct SubtractionRule {
    pub(crate) cuts: Arc<Cuts>,
    pub(crate) term: EntryKind,
}

/// Does the work of [`Rule::extend`] for cuts that leave at most one heap.
pub(super) fn extend_without_splits(
    cuts: &Cuts,
    term: EntryKind,
    marks: &mut Vec<bool>,
    values: &mut Values,
    length: usize,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    let mut legal = cuts.leaving_one.partition_point(|&take| take < values.len());
    while values.len() < length && !meter.is_report_due() {
        let heap = values.len();
        legal += usize::from(cuts.leaving_one.get(legal).is_some_and(|&take| take < heap));
        let (takes, empties) = (&cuts.leaving_one[..legal], cuts.empties(heap));
        meter.solved = heap as u64;
        meter.spend((1 + takes.len() / OPTIONS_IN_A_STEP) as u64)?;
        values.push(with_cells!(&*values, cells => next_term(term, cells, takes, empties, marks)));
    }
    Ok(())
}

#[inline]
fn next_term<T: Cell>(
    term: EntryKind,
    cells: &[T],
    takes: &[usize],
    empties: bool,
    marks: &mut Vec<bool>,
) -> u32 {
    let others = takes.iter().map(|take| cells[cells.len() - take].value());
    let mut options = others.chain(cells.first().filter(|_| empties).map(|cell| cell.value()));
    match term {
        EntryKind::Value => mex_with(options, marks),
        EntryKind::MisereOutcome if takes.is_empty() && !empties => 1,
        _ => options.any(|option| option == 0).into(),
    }
}

impl Rule for SubtractionRule {
    type Workspace = Vec<bool>;

    /// The check for a period keeps a `u32` for each heap.
    const EXTRA_BYTES: u64 = 4;

    fn extend(
        &self,
        marks: &mut Vec<bool>,
        values: &mut Values,
        length: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        extend_without_splits(&self.cuts, self.term, marks, values, length, meter)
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

impl<N: Natural> Heaps<N> for Table<SubtractionRule> {
    type Matches = Matches;

    fn moves_at(&self, from: &[N], place: usize) -> impl Iterator<Item = Vec<N>> {
        self.rule.cuts.moves_at(from, place)
    }

    fn is_option(&self, heap: &N, parts: &[N]) -> bool {
        self.rule.cuts.is_option(heap, parts)
    }

    fn option_count(&self, heap: &N) -> BigUint {
        self.rule.cuts.option_count(heap)
    }

    fn nth_option(&self, heap: &N, index: &mut BigUint) -> Option<Vec<N>> {
        self.rule.cuts.nth_option(heap, index)
    }

    fn option_like(&self, heap: &N, parts: &[N]) -> Result<Vec<N>, Error> {
        let is_listed = |take| self.rule.cuts.leaving_one.binary_search(&take).is_ok();
        option_by_digit(heap, parts, |take| Digit::unbroken(take.to_usize().is_some_and(is_listed)))
    }

    fn code(&self) -> Option<Code> {
        self.rule.cuts.code()
    }

    fn select(
        &self,
        heap: (u64, Option<Period>),
        how_many: HowMany,
        meter: &mut Meter<'_>,
        test: impl FnMut(&[usize]) -> bool,
    ) -> Result<Option<Matches>, Error> {
        self.rule.cuts.select(heap, how_many, meter, test)
    }

    fn bytes(matches: &Matches) -> u64 {
        matches.bytes()
    }

    fn play(&self, matches: Matches, from: &[N], place: usize) -> impl Iterator<Item = Vec<N>> {
        matches.apply(from, place)
    }
}
