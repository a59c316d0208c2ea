//! Values of games that split heaps, by the method of rare and common values.
//!
//! Heaps fall into two [classes](classes), such that a split has a common value only if exactly one
//! of its parts is rare. Few heaps are rare, so the least missing common value is cheap to find.
//! It is the mex unless a smaller rare value is missing too, which a short search mostly refutes.

mod block;
mod classes;
mod kernel;
mod single;

use self::block::Speculation;
use self::classes::ValueClasses;
use self::kernel::{BLOCK, Kernel};
use super::cuts::Cuts;
use super::lists::Code;
use super::subtraction_rule::{EntryKind, extend_without_splits};
use super::table::Rule;
use super::values::{Values, with_cells};
use crate::arith::lanes::Backend;
use crate::budget::Meter;
use crate::error::Error;
use crate::sequences::period::Period;

/// Blocks are tried only this many heaps after the last rare one, since a rare heap ends a block.
const QUIET_HEAPS: usize = 4;
/// A block looks at every rare heap, and with many of those it is mostly cut short. So blocks are tried only
/// while the rare heaps number at most this, plus one in 64.
const RARE_IN_BLOCKS: usize = 2048;
/// Marking this many values, or doing four times as many vector operations, is about one step.
const MARKS_IN_A_STEP: u64 = 96;

#[derive(Clone)]
pub(crate) struct RareValues {
    pub(super) cuts: Cuts,
    kernel: Kernel,
}

#[derive(Default)]
pub(crate) struct RareWorkspace {
    classes: ValueClasses,
    /// Each rare heap above 0, with its value.
    rare: Vec<(u32, u32)>,
    largest_value: usize,
    /// The length at which the classes are chosen anew.
    next_review: usize,
    marks: Vec<bool>,
    /// `None` while the values are too large for it.
    speculation: Option<Speculation>,
}

impl RareValues {
    pub(crate) fn new(cuts: Cuts) -> Self {
        Self { cuts, kernel: Kernel(Backend::detect()) }
    }

    /// The most tokens that a move takes.
    fn reach(&self) -> usize {
        self.cuts.code().map_or(0, |code| code.largest_take)
    }

    /// Loaded values have cost no steps, so only the memory limits how large and how often rare they are.
    fn take_over(
        &self,
        workspace: &mut RareWorkspace,
        values: &Values,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        workspace.largest_value = values.largest();
        let histograms = 32 * (workspace.largest_value as u64 + 1).next_power_of_two();
        meter.expect_memory(histograms)?;
        let histogram = ValueClasses::histogram(values, workspace.largest_value);
        let classes =
            ValueClasses::with_fewest_rare(&histogram, &self.cuts.leaving_two, workspace.classes);
        let entries = histogram
            .iter()
            .enumerate()
            .filter(|&(entry, _)| !classes.is_common(entry % 2, entry / 2));
        let rare: u64 = entries.map(|(_, &count)| count as u64).sum();
        meter.expect_memory(histograms + 16 * rare * (1 + self.cuts.leaving_two.len() as u64))
    }

    fn review(&self, workspace: &mut RareWorkspace, values: &Values) {
        let histogram = ValueClasses::histogram(values, workspace.largest_value);
        let classes =
            ValueClasses::with_fewest_rare(&histogram, &self.cuts.leaving_two, workspace.classes);
        if classes != workspace.classes || workspace.next_review == 0 {
            let heaps = (1..values.len()).map(|heap| (heap, values.get(heap)));
            let rare = heaps.filter(|&(heap, value)| !classes.is_common(heap, value));
            workspace.rare = rare.map(|(heap, value)| (heap as u32, value as u32)).collect();
            workspace.classes = classes;
            workspace.speculation = Speculation::new(&self.cuts, classes, values);
        }
        if let Some(speculation) = &mut workspace.speculation {
            speculation.sort_witnesses(&histogram);
        }
        workspace.next_review = values.len() + values.len() / 2 + 16;
    }

    /// Appends one value, and returns the marks that it cost.
    fn add_single(&self, workspace: &mut RareWorkspace, values: &mut Values) -> u64 {
        let heap = values.len();
        let (value, work) =
            with_cells!(&*values, cells => single::next_value(self, workspace, cells));
        values.push(value as u32);
        workspace.largest_value = workspace.largest_value.max(value);
        if heap > 0 && !workspace.classes.is_common(heap, value) {
            workspace.rare.push((heap as u32, value as u32));
        }
        workspace.speculation.take_if(|speculation| !speculation.record(&self.cuts, heap, value));
        // Values that are too large for blocks are also slower to mark and to search for.
        if workspace.speculation.is_some() { work } else { work + work / 4 }
    }
}

impl Rule for RareValues {
    type Workspace = RareWorkspace;

    /// Each heap needs 2 bytes for its rank (1, doubled for the growth of a `Vec`), and 2 for the
    /// period check, which keeps a `u32` for every second heap.
    const EXTRA_BYTES: u64 = 4;

    /// The list of rare heaps, and for blocks a probe of each with each take. Both have room to grow.
    fn varying_bytes(&self, workspace: &RareWorkspace) -> u64 {
        let probes = workspace.speculation.as_ref().map_or(0, |_| self.cuts.leaving_two.len());
        16 * workspace.rare.len() as u64 * (1 + probes as u64)
    }

    fn extend(
        &self,
        workspace: &mut RareWorkspace,
        values: &mut Values,
        length: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        if self.cuts.leaving_two.is_empty() {
            return extend_without_splits(
                &self.cuts,
                EntryKind::Value,
                &mut workspace.marks,
                values,
                length,
                meter,
            );
        }
        if workspace.next_review == 0 {
            self.take_over(workspace, values, meter)?;
        }
        let first_block = self.reach() + 2 * BLOCK;
        while values.len() < length && !meter.is_report_due() {
            let heap = values.len();
            if heap >= workspace.next_review {
                self.review(workspace, values);
            }
            let is_quiet = workspace.rare.len() <= RARE_IN_BLOCKS + heap / 64
                && workspace.rare.last().is_none_or(|rare| rare.0 as usize + QUIET_HEAPS < heap);
            let mut work = 0;
            if let Some(speculation) =
                workspace.speculation.as_mut().filter(|_| is_quiet && heap >= first_block)
            {
                work += speculation.add_block(self, values);
                workspace.largest_value = workspace.largest_value.max(speculation.largest_value());
            }
            if values.len() < heap + BLOCK {
                work += self.add_single(workspace, values);
            }
            meter.solved = values.len() as u64;
            meter.spend((values.len() - heap) as u64 + work / MARKS_IN_A_STEP)?;
        }
        Ok(())
    }

    fn has_periodicity_theorem(&self) -> bool {
        !self.cuts.needs_unequal_parts
    }

    fn prove_period(&self, values: &Values) -> Option<Period> {
        // The check for a period has memory for every second heap only.
        let code = Code { most_parts: 2, ..self.cuts.code()? };
        with_cells!(values, cells => code.prove_period(cells))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;

    fn from_digits(digits: [usize; 3], kernel: Kernel) -> RareValues {
        let places = |bit: usize| (1..=3).filter(|place| digits[place - 1] & bit != 0).collect();
        let cuts = Cuts {
            leaving_none: places(1),
            leaving_one: places(2),
            leaving_two: places(4),
            ..Cuts::default()
        };
        RareValues { cuts, kernel }
    }

    /// Returns the first values, and the steps that they took.
    fn fill(rule: &RareValues, length: usize) -> (Values, u64) {
        let (mut values, mut workspace, budget) =
            (Values::default(), RareWorkspace::default(), Budget::default());
        let mut meter = budget.meter("test");
        while values.len() < length {
            rule.extend(&mut workspace, &mut values, length, &mut meter).unwrap();
        }
        values.truncate(length);
        (values, budget.steps() - meter.remaining_steps())
    }

    #[test]
    fn every_kernel_gives_the_same_values_in_the_same_steps() {
        let sparse =
            [[1, 6, 0], [1, 2, 7], [6, 0, 0], [3, 7, 6], [0, 5, 4]].map(|digits| (digits, 25_000));
        for (digits, length) in sparse.into_iter().chain([([0, 0, 7], 14_000), ([7, 6, 0], 11_000)])
        {
            let [(vector, vector_steps), (plain, plain_steps)] =
                [Kernel(Backend::detect()), Kernel(Backend::Plain)]
                    .map(|kernel| fill(&from_digits(digits, kernel), length));
            assert!((0..length).all(|heap| vector.get(heap) == plain.get(heap)), "{digits:?}");
            assert_eq!(vector_steps, plain_steps, "{digits:?}");
        }
    }

    #[test]
    fn no_prefix_of_any_three_digit_code_proves_a_false_period() {
        let mut proofs = 0;
        for code in 1..512 {
            let rule = from_digits([code / 64, code / 8 % 8, code % 8], Kernel(Backend::detect()));
            let all = fill(&rule, 1200).0;
            let (mut prefix, mut proven) = (Values::default(), None);
            for heap in 0..400 {
                prefix.push(all.get(heap) as u32);
                let period = rule.prove_period(&prefix);
                assert!(proven.is_none() || period == proven, "{code:03o} at {heap}");
                proven = period;
            }
            let holds = |period: Period| {
                (0..1200).all(|heap| all.get(heap) == all.get(period.reduce(heap as u64)))
            };
            assert!(proven.is_none_or(holds), "{code:03o}");
            proofs += usize::from(proven.is_some());
        }
        assert_eq!(proofs, 275);
    }
}
