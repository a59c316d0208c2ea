//! The values and the outcomes of a game that only takes tokens, and never splits a heap.

use std::sync::Arc;

use super::cuts::Cuts;
use super::table::Rule;
use super::values::{Cell, Values, with_cells};
use crate::budget::Meter;
use crate::error::Error;
use crate::sequences::period::Period;
use crate::theory::nimber::mex_with;

/// Looking up this many options is about one step.
const OPTIONS_IN_A_STEP: usize = 48;

/// What a table holds for each heap. An outcome is 0 at a P-position, and otherwise 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Term {
    Value,
    Outcome,
    MisereOutcome,
}

#[derive(Clone)]
pub(crate) struct SubtractionRule {
    pub(crate) cuts: Arc<Cuts>,
    pub(crate) term: Term,
}

impl SubtractionRule {
    fn next_term<T: Cell>(&self, cells: &[T], takes: &[usize], marks: &mut Vec<bool>) -> u32 {
        let mut options = takes.iter().map(|take| cells[cells.len() - take].value());
        match self.term {
            Term::Value => mex_with(options, marks),
            Term::MisereOutcome if takes.is_empty() => 1,
            _ => options.any(|option| option == 0).into(),
        }
    }
}

impl AsRef<Cuts> for SubtractionRule {
    fn as_ref(&self) -> &Cuts {
        &self.cuts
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
        let takes = &self.cuts.leaving_one;
        let mut legal = takes.partition_point(|&take| take < values.len());
        for heap in values.len()..length {
            legal += usize::from(takes.get(legal) == Some(&heap));
            meter.solved = heap as u64;
            meter.spend((1 + legal / OPTIONS_IN_A_STEP) as u64)?;
            values.push(
                with_cells!(&*values, cells => self.next_term(cells, &takes[..legal], marks)),
            );
            if meter.is_report_due() {
                break;
            }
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
