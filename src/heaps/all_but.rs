//! Games that allow every take outside a finite set. `docs/proofs/codes.md` has the proof of their saltus.
//!
//! With m the largest forbidden take, a heap has a larger value than every heap that is more than m
//! below it. So the heaps of one value lie close together.

use std::collections::VecDeque;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::digit::Digit;
use super::known::Known;
use super::legality::option_by_digit;
use super::lists::{Code, Heaps, HowMany, falls_within};
use super::table::{Rule, Table};
use super::values::Values;
use crate::arith::natural::{Natural, one_to, try_subtract};
use crate::budget::Meter;
use crate::budget::footprint::listed_bytes;
use crate::error::Error;
use crate::sequences::period::Period;
use crate::theory::lists::with_heap;
use crate::theory::nimber::Nimber;

/// This many lookups are about one step.
const LOOKUPS_IN_A_STEP: usize = 12;

#[derive(Clone)]
pub(crate) struct AllButRule {
    /// The forbidden takes, ascending.
    pub(crate) listed: Arc<[usize]>,
}

/// The values are placed one at a time, each on all the heaps that have it.
#[derive(Default)]
pub(crate) struct Placement {
    /// The heap at the front of `ahead`.
    heap: usize,
    ahead: VecDeque<Option<u32>>,
    next_value: u32,
    /// The forbidden takes. The set is made with the first value, when a budget can pay for it.
    forbidden: FixedBitSet,
}

impl AllButRule {
    /// The takes are ascending.
    pub(crate) fn new(takes: Vec<usize>) -> Self {
        Self { listed: takes.into() }
    }

    fn reach(&self) -> usize {
        self.listed.last().copied().unwrap_or(0)
    }

    fn allows<N: Natural>(&self, take: &N) -> bool {
        !take.is_zero()
            && take.to_usize().is_none_or(|take| self.listed.binary_search(&take).is_err())
    }

    /// Returns the placement as it stood at the last value that a loaded table has all the heaps of.
    fn resume(&self, values: &Values) -> Placement {
        let first_of_largest = (0..values.len().saturating_sub(self.reach()))
            .rev()
            .max_by_key(|&heap| values.get(heap));
        first_of_largest.map_or_else(Placement::default, |heap| {
            let next_value = values.get(heap) as u32;
            let ahead = (heap..=heap + self.reach())
                .map(|later| Some(values.get(later) as u32).filter(|&value| value < next_value));
            Placement { heap, ahead: ahead.collect(), next_value, ..Placement::default() }
        })
    }

    /// Gives the next value to the first heap, and to each later one that has no move to a heap with it.
    fn place(&self, placement: &mut Placement, meter: &mut Meter<'_>) -> Result<(), Error> {
        if placement.forbidden.is_empty() {
            placement.forbidden = self.listed.iter().copied().collect();
        }
        let added = self.reach() + 1 - placement.ahead.len();
        placement.ahead.resize(self.reach() + 1, None);
        let (mut chosen, mut lookups) =
            (vec![0], added + self.listed.len() + 2 * LOOKUPS_IN_A_STEP);
        for &distance in self.listed.iter().filter(|&&distance| placement.ahead[distance].is_none())
        {
            let unreachable = chosen
                .iter()
                .rev()
                .take_while(|&&other| placement.forbidden.contains(distance - other))
                .count();
            if unreachable == chosen.len() {
                chosen.push(distance);
            }
            lookups += unreachable;
            meter.spend((lookups / LOOKUPS_IN_A_STEP) as u64)?;
            lookups %= LOOKUPS_IN_A_STEP;
        }
        chosen
            .into_iter()
            .for_each(|distance| placement.ahead[distance] = Some(placement.next_value));
        placement.next_value += 1;
        meter.spend((lookups / LOOKUPS_IN_A_STEP) as u64)
    }

    /// Returns the heaps in the table that have a value.
    fn heaps_in_table(
        &self,
        known: &Known,
        wanted: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<usize>, Error> {
        // The values are not sorted, but any place where they cross `wanted` is near all heaps that have it.
        let (mut low, mut high) = (0, known.len());
        while high - low > 1 {
            let middle = low.midpoint(high);
            *if known.get(middle as u64) < wanted { &mut low } else { &mut high } = middle;
        }
        let near = low.saturating_sub(self.reach())..known.len().min(high + self.reach() + 1);
        meter.spend((1 + near.len() / LOOKUPS_IN_A_STEP) as u64)?;
        Ok(near.filter(|&heap| known.get(heap as u64) == wanted).collect())
    }
}

impl Rule for AllButRule {
    type Workspace = Placement;

    /// The check for a period keeps a difference and a `u32` for each heap.
    const EXTRA_BYTES: u64 = 8;

    /// A placement has an entry and a bit for each heap in reach, and lists the heaps of one value.
    fn fixed_bytes(&self) -> u64 {
        9 * self.reach() as u64 + 15 * self.listed.len() as u64
    }

    fn extend(
        &self,
        placement: &mut Placement,
        values: &mut Values,
        length: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        if placement.ahead.is_empty() && placement.next_value == 0 {
            *placement = self.resume(values);
        }
        while values.len() < length && !meter.is_report_due() {
            meter.solved = values.len() as u64;
            let Some(&Some(value)) = placement.ahead.front() else {
                self.place(placement, meter)?;
                continue;
            };
            // After a load the placement has to catch up with the table.
            if placement.heap == values.len() {
                values.push(value);
            }
            placement.ahead.pop_front();
            placement.heap += 1;
        }
        Ok(())
    }

    fn has_periodicity_theorem(&self) -> bool {
        true
    }

    fn prove_period(&self, values: &Values) -> Option<Period> {
        let proof_length = |preperiod, length| preperiod + length + 3 * self.reach() + 2;
        Period::prove_rising((values.len(), |heap| values.get(heap)), values.len(), proof_length)
    }
}

impl<N: Natural> Heaps<N> for Table<AllButRule> {
    /// The heaps that are left.
    type Matches = Vec<N>;

    fn moves_at(&self, from: &[N], place: usize) -> impl Iterator<Item = Vec<N>> {
        let takes = one_to(from[place].clone()).filter(|take| self.rule.allows(take));
        takes.map(move |take| with_heap(from, place, from[place].minus(&take)))
    }

    fn is_option(&self, heap: &N, parts: &[N]) -> bool {
        matches!(parts, [left] if try_subtract(heap, left).is_some_and(|take| self.rule.allows(&take)))
    }

    fn option_count(&self, heap: &N) -> BigUint {
        let largest_take = heap.to_usize().unwrap_or(usize::MAX);
        heap.to_big() - self.rule.listed.partition_point(|&take| take <= largest_take)
    }

    fn nth_option(&self, heap: &N, index: &mut BigUint) -> Option<Vec<N>> {
        falls_within(index, self.option_count(heap)).then(|| {
            let rank = index.to_usize().unwrap_or(usize::MAX);
            // Below the forbidden take with i others before it lie take - 1 - i allowed ones.
            let forbidden = self.rule.listed.iter().zip(1..);
            let passed = forbidden.take_while(|&(take, number)| take - number <= rank).count();
            vec![heap.minus(&N::from_fitting_big(&*index + (passed + 1)))]
        })
    }

    fn option_like(&self, heap: &N, parts: &[N]) -> Result<Vec<N>, Error> {
        option_by_digit(heap, parts, |take| Digit::unbroken(self.rule.allows(take)))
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
    ) -> Result<Option<Vec<N>>, Error> {
        let heap = heap as usize;
        meter.spend((1 + heap / LOOKUPS_IN_A_STEP) as u64)?;
        let forbidden = &self.rule.listed[..self.rule.listed.partition_point(|&take| take <= heap)];
        let mut forbidden = forbidden.iter().rev().peekable();
        let found = (0..heap)
            .filter(|&left| forbidden.next_if_eq(&&(heap - left)).is_none() && test(&[left]));
        let found = found
            .take(if how_many == HowMany::One { 1 } else { heap })
            .map(|left| N::from_fitting_word(left as u128));
        Ok(Some(Vec::from_iter(found)).filter(|found| !found.is_empty()))
    }

    fn matches(
        &self,
        known: &Known,
        heap: &N,
        (wanted, how_many): (&Nimber, HowMany),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<N>>, Error> {
        // No value is larger than its heap. So a small heap never pays for the division of a huge value.
        if *wanted.as_big() >= *heap.as_big() {
            return Ok(None);
        }
        // A value that is higher by a saltus lies a period further on, once all its heaps are past the preperiod.
        let (mut value, mut shift) = (wanted.as_big().clone(), BigUint::ZERO);
        if let Some(period) = known.period {
            let first_regular =
                BigUint::from(known.get(period.preperiod() + self.rule.reach() as u64));
            let repetitions = ((&value).max(&first_regular) - &first_regular) / period.saltus();
            (value, shift) =
                (value - &repetitions * period.saltus(), repetitions * period.length());
        }
        let (mut found, mut bytes) = (Vec::new(), 0);
        for small in
            self.rule.heaps_in_table(known, value.to_usize().unwrap_or(usize::MAX), meter)?
        {
            let left = N::from_big(&shift + small)
                .filter(|left| self.is_option(heap, std::slice::from_ref(left)));
            let size = listed_bytes(heap);
            meter.spend(1 + size / 256)?;
            bytes += if left.is_some() { size } else { 0 };
            meter.expect_memory(bytes)?;
            found.extend(left);
            if how_many == HowMany::One && !found.is_empty() {
                break;
            }
        }
        Ok((!found.is_empty()).then_some(found))
    }

    fn bytes(matches: &Vec<N>) -> u64 {
        listed_bytes(matches)
    }

    fn play(&self, matches: Vec<N>, from: &[N], place: usize) -> impl Iterator<Item = Vec<N>> {
        matches.into_iter().map(move |left| with_heap(from, place, left))
    }
}
