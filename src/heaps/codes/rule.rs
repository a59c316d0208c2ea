//! The table of values of a take-and-break code.

use std::sync::Arc;

use super::digits::CodeDigits;
use super::guess;
use super::saltus::Claim;
use super::sums::{Sums, WORDS_IN_A_STEP};
use crate::budget::Meter;
use crate::error::{Error, ErrorKind};
use crate::heaps::cuts::Cuts;
use crate::heaps::digit::{Digit, counts_up_to, has_count, largest_count};
use crate::heaps::known::Known;
use crate::heaps::rare_values::{RareValues, RareWorkspace};
use crate::heaps::table::Rule;
use crate::heaps::values::{LARGEST_VALUE, Values, with_cells};
use crate::sequences::period::Period;
use crate::sync::Shared;
use crate::theory::value_set::ValueSet;

#[derive(Clone)]
pub(crate) struct CodeRule {
    pub(crate) digits: Arc<CodeDigits>,
    /// The engine for octal games and Grundy's game, if the code is one of those.
    fast: Option<RareValues>,
    pub(super) most_parts: usize,
    pub(super) has_suffix: bool,
    seeks_period: bool,
    /// The proof of the saltus, which also finds the moves of huge heaps.
    pub(super) proven: Arc<Shared<Claim>>,
}

#[derive(Default)]
pub(crate) struct SplitWorkspace {
    fast: RareWorkspace,
    sums: Sums,
}

fn as_cuts(digits: &CodeDigits) -> Option<Cuts> {
    let takes = |count| {
        (0..digits.first.len())
            .filter(|&take| has_count(digits.first[take].counts(), count))
            .collect()
    };
    let is_grundys_game = digits.first == [Digit::TWO_DIFFERENT_PARTS];
    let is_octal = digits.most_parts() <= 2 && digits.all(Digit::limited_counts) == 0;
    (digits.block.is_empty() && (is_octal || is_grundys_game)).then(|| Cuts {
        leaving_none: takes(0),
        leaving_one: takes(1),
        leaving_two: takes(2),
        needs_unequal_parts: is_grundys_game,
    })
}

impl CodeRule {
    pub(crate) fn new(digits: CodeDigits) -> Self {
        Self {
            fast: as_cuts(&digits).map(RareValues::new),
            most_parts: digits.most_parts(),
            has_suffix: digits.all(Digit::limited_counts) != 0,
            seeks_period: digits.has_periodicity_theorem(),
            digits: Arc::new(digits),
            proven: Arc::default(),
        }
    }

    /// Gives up the search for a period, so that a heap past the reach of a table is refused at once.
    pub(crate) fn without_period(self) -> Self {
        Self { seeks_period: false, ..self }
    }

    /// Returns the moves of an octal game or of Grundy's game, in the form that is quickest to use.
    #[inline]
    pub(super) fn cuts(&self) -> Option<&Cuts> {
        self.fast.as_ref().map(|fast| &fast.cuts)
    }

    fn next_value(
        &self,
        sums: &Sums,
        values: &Values,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Error> {
        let (heap, words) = (values.len(), ValueSet::words_for(sums.largest_value));
        let mut options = ValueSet::new(words);
        if self.digits.empties(&heap) {
            options.insert(0);
        }
        let mut work = words as u64;
        for take in 0..heap.min(self.digits.take_bound()) {
            for count in counts_up_to(self.digits.at(take as u64).free_counts(), heap - take) {
                if count == 1 {
                    options.insert(values.get(heap - take));
                } else {
                    options.insert_all(sums.get(count, heap - take), 0);
                    work += words as u64;
                }
            }
            work += 3;
        }
        meter.spend(1 + work / WORDS_IN_A_STEP as u64)?;
        if self.has_suffix {
            self.digits.scan((heap, Digit::limited_counts), meter, |parts, _| {
                options.insert(parts.iter().fold(0, |sum, &part| sum ^ values.get(part)));
                Ok(false)
            })?;
        }
        let value = u32::try_from(options.mex()).ok().filter(|&value| value <= LARGEST_VALUE);
        value.ok_or_else(|| {
            Error::new(ErrorKind::Unknown, format!("no table holds a value above {LARGEST_VALUE}"))
        })
    }
}

impl Rule for CodeRule {
    type Workspace = SplitWorkspace;

    /// A check for a period keeps a difference of 4 bytes for each heap, and a `u32` for every second one.
    /// The sets of values are counted as they are made.
    const EXTRA_BYTES: u64 = 6;

    fn extra_bytes(&self) -> u64 {
        if self.fast.is_some() { RareValues::EXTRA_BYTES } else { Self::EXTRA_BYTES }
    }

    fn varying_bytes(&self, workspace: &SplitWorkspace) -> u64 {
        self.fast.as_ref().map_or(workspace.sums.bytes, |fast| fast.varying_bytes(&workspace.fast))
    }

    fn extend(
        &self,
        workspace: &mut SplitWorkspace,
        values: &mut Values,
        length: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        if let Some(fast) = &self.fast {
            return fast.extend(&mut workspace.fast, values, length, meter);
        }
        let (sums, most_parts) =
            (&mut workspace.sums, largest_count(self.digits.all(Digit::free_counts)));
        while values.len() < length && !meter.is_report_due() {
            meter.solved = values.len() as u64;
            if sums.len() <= values.len() {
                // After a load, the sets for the most parts are needed only for totals that a take still reaches.
                let is_passed = sums.len().saturating_add(self.digits.take_bound()) < values.len();
                sums.push(
                    most_parts.saturating_sub(is_passed.into()),
                    |heap| values.get(heap),
                    meter,
                )?;
            } else {
                values.push(self.next_value(sums, values, meter)?);
            }
        }
        Ok(())
    }

    fn has_periodicity_theorem(&self) -> bool {
        self.seeks_period
    }

    fn prove_period(&self, values: &Values) -> Option<Period> {
        if let Some(fast) = self.fast.as_ref().filter(|_| !self.has_suffix) {
            return fast.prove_period(values);
        }
        let proof_length = |preperiod, length| {
            let end =
                self.digits.plain_proof(preperiod, length).end(self.most_parts, self.has_suffix);
            usize::try_from(end).unwrap_or(usize::MAX)
        };
        with_cells!(values, cells => Period::prove(cells, cells.len() / 2, proof_length))
    }

    fn prove_slowly(&self, known: &Known, meter: &mut Meter<'_>) -> Result<Option<Period>, Error> {
        // The theorem allows no suffix, and an octal code is left to the theorem of Guy and Smith.
        if self.fast.is_some() || self.has_suffix || !self.has_periodicity_theorem() {
            return Ok(None);
        }
        let Some((period, claim)) = guess::proven_saltus(&self.digits, known, meter)? else {
            return Ok(None);
        };
        self.proven.offer(claim, |_| ());
        Ok(Some(period))
    }
}
