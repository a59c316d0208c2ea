//! The table of a rule that a user's closure states.
//!
//! The closure may do anything, even ask its own game, so it never runs under a lock. Each value is
//! published as soon as it is found, and threads that want the same heap race for it.

use std::sync::Arc;

use foldhash::{HashSet, HashSetExt};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::fill::Fill;
use super::known::Store;
use super::legality::sorted_parts;
use super::lists::{Code, Heaps, HowMany};
use super::tally::Tally;
use super::values::Values;
use crate::budget::footprint::listed_bytes;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind, debug_excerpt};
use crate::sequences::period::Period;
use crate::theory::lists::with_parts;
use crate::theory::named_move::illegal;
use crate::theory::nimber::mex_with;

/// Looking up this many parts is about one step.
const PARTS_IN_A_STEP: u64 = 8;
/// The meter is consulted after this many lookups.
const LOOKUPS_IN_A_BATCH: u64 = 1 << 12;

#[derive(Clone)]
pub(crate) struct ClosureTable<F> {
    options: F,
    pub(crate) budget: Budget,
    store: Arc<Store>,
}

impl<F, I> ClosureTable<F>
where
    F: Fn(usize) -> I,
    I: IntoIterator<Item: AsRef<[usize]>>,
{
    pub(crate) fn new(options: F) -> Self {
        Self { options, budget: Budget::default(), store: Arc::new(Store::new(Tally::default())) }
    }

    fn options(&self, heap: usize) -> impl Iterator<Item = I::Item> {
        (heap > 0).then(|| (self.options)(heap)).into_iter().flatten()
    }

    /// Shows `visit` the parts of each option. It returns the bytes that it has kept,
    /// or `None` to stop.
    #[inline]
    fn scan(
        &self,
        heap: usize,
        meter: &mut Meter<'_>,
        mut visit: impl FnMut(&[usize]) -> Option<u64>,
    ) -> Result<(), Error> {
        let mut lookups = PARTS_IN_A_STEP;
        for parts in self.options(heap) {
            let parts = parts.as_ref();
            if parts.iter().any(|&part| part >= heap) {
                return Err(not_smaller(heap));
            }
            let Some(bytes) = visit(parts) else { break };
            lookups += parts.len().max(1) as u64;
            if lookups >= LOOKUPS_IN_A_BATCH {
                meter.spend(std::mem::take(&mut lookups) / PARTS_IN_A_STEP)?;
                meter.expect_memory(bytes)?;
            }
        }
        meter.spend(lookups / PARTS_IN_A_STEP)
    }
}

/// An option without parts leaves a 0 in the place of its heap.
fn as_written(parts: &[usize]) -> &[usize] {
    if parts.is_empty() { &[0] } else { parts }
}

#[cold]
fn not_smaller(heap: usize) -> Error {
    let message =
        format!("an option of the heap {heap} is not smaller than it, so play need not end");
    Error::new(ErrorKind::InvalidRules, message)
}

impl<F, I> Fill for ClosureTable<F>
where
    F: Fn(usize) -> I,
    I: IntoIterator<Item: AsRef<[usize]>>,
{
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn store(&self) -> &Store {
        &self.store
    }

    fn has_periodicity_theorem(&self) -> bool {
        false
    }

    /// While the table moves, the old cells are there beside one and a half times as many.
    fn bytes_for_a_heap(&self, cell_bytes: u64) -> u64 {
        (cell_bytes * 5).div_ceil(2)
    }

    fn adopt(&self, values: Values, _: &mut Meter<'_>) -> Result<(), Error> {
        self.store.replace(values);
        Ok(())
    }

    fn advance(&self, length: usize, meter: &mut Meter<'_>) -> Result<(), Error> {
        meter.expect_shallow_nesting()?;
        let (mut known, mut values, mut marks) = (self.store.known(), Vec::new(), Vec::new());
        while known.len() < length {
            meter.solved = known.len() as u64;
            let table_bytes = known.table().bytes();
            self.scan(known.len(), meter, |parts| {
                values.push(known.sum_in_table(parts) as u32);
                // A value with room to grow, and a mark.
                Some(table_bytes + 9 * values.len() as u64)
            })?;
            let value = mex_with(values.drain(..).map(|value| value as usize), &mut marks);
            let cell_bytes = known.cell_bytes().max(Values::cell_bytes_for(value));
            let bytes = (known.len() as u64 + 1) * self.bytes_for_a_heap(cell_bytes);
            known = self.store.push(known, (value, bytes), meter)?;
        }
        Ok(())
    }
}

impl<F, I> Heaps<usize> for ClosureTable<F>
where
    F: Fn(usize) -> I,
    I: IntoIterator<Item: AsRef<[usize]>>,
{
    type Matches = Vec<Vec<usize>>;

    fn moves_at(&self, from: &[usize], place: usize) -> impl Iterator<Item = Vec<usize>> {
        let apply = move |parts: I::Item| {
            with_parts(from, place, as_written(parts.as_ref()).iter().copied())
        };
        self.options(from[place]).map(apply)
    }

    fn is_option(&self, heap: &usize, parts: &[usize]) -> bool {
        self.options(*heap).any(|option| as_written(option.as_ref()) == parts)
    }

    fn option_count(&self, heap: &usize) -> BigUint {
        self.options(*heap).fold(0_u64, |count, _| count + 1).into()
    }

    fn nth_option(&self, heap: &usize, index: &mut BigUint) -> Option<Vec<usize>> {
        let (wanted, mut passed) = (index.to_u64(), 0);
        for parts in self.options(*heap) {
            if wanted == Some(passed) {
                return Some(as_written(parts.as_ref()).to_vec());
            }
            passed += 1;
        }
        *index -= passed;
        None
    }

    /// An option that is written exactly like `parts` comes before any other.
    fn option_like(&self, heap: &usize, parts: &[usize]) -> Result<Vec<usize>, Error> {
        let (sorted, mut found) = (sorted_parts(parts), None);
        let meter = &mut self.budget.meter("the search for this move");
        meter.expect_shallow_nesting()?;
        self.scan(*heap, meter, |option| {
            let is_exact = as_written(option) == as_written(parts);
            if is_exact || found.is_none() && sorted_parts(option) == sorted {
                found = Some(as_written(option).to_vec());
            }
            (!is_exact).then_some(0)
        })?;
        found.ok_or_else(|| match sorted.last() {
            Some(largest) if largest >= heap => {
                illegal(format_args!("a heap of {heap} can leave only smaller heaps"))
            }
            _ => illegal(format_args!(
                "the rules do not let a heap of {heap} become {}",
                debug_excerpt(&as_written(&sorted))
            )),
        })
    }

    fn code(&self) -> Option<Code> {
        None
    }

    fn select(
        &self,
        (heap, _): (u64, Option<Period>),
        how_many: HowMany,
        meter: &mut Meter<'_>,
        mut test: impl FnMut(&[usize]) -> bool,
    ) -> Result<Option<Vec<Vec<usize>>>, Error> {
        meter.expect_shallow_nesting()?;
        let (mut found, mut seen, mut bytes) = (Vec::new(), HashSet::new(), 0);
        self.scan(heap as usize, meter, |parts| {
            if test(parts) && seen.insert(as_written(parts).to_vec()) {
                found.push(as_written(parts).to_vec());
                bytes += listed_bytes(&found[found.len() - 1]);
            }
            (how_many == HowMany::All || found.is_empty()).then_some(bytes)
        })?;
        Ok((!found.is_empty()).then_some(found))
    }

    fn bytes(matches: &Vec<Vec<usize>>) -> u64 {
        matches.iter().map(listed_bytes).sum::<u64>() / 2
    }

    fn play(
        &self,
        matches: Vec<Vec<usize>>,
        from: &[usize],
        place: usize,
    ) -> impl Iterator<Item = Vec<usize>> {
        matches.into_iter().map(move |parts| with_parts(from, place, parts))
    }
}
