//! Counts the heaps of each value in a range of any size.

use std::ops::{Bound, Range, RangeBounds};

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::fill::Fill;
use super::known::Known;
use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::error::{Error, ErrorKind};

/// Counting this many heaps is about one step.
const COUNTED_IN_A_STEP: u64 = 16;
/// The meter is consulted after this many heaps.
const CHUNK: u64 = 1 << 16;

pub(crate) fn histogram<N: Natural>(
    table: &impl Fill,
    heaps: &impl RangeBounds<N>,
) -> Result<Vec<N>, Error> {
    let heaps = half_open(heaps)?;
    if heaps.is_empty() {
        return Ok(Vec::new());
    }
    let meter = &mut table.meter();
    let known = table.grown_to(heaps.end.to_usize().unwrap_or(usize::MAX), meter)?;
    let cover =
        if known.has_saltus() { Cover::whole(&heaps, meter)? } else { Cover::new(&known, heaps) };
    table.beside_table(0, meter, |meter| count_values(&known, &cover, meter))
}

fn count_values<N: Natural>(
    known: &Known,
    cover: &Cover,
    meter: &mut Meter<'_>,
) -> Result<Vec<N>, Error> {
    let (mut once, mut repeated) = (Vec::new(), Vec::new());
    add_values(known, cover.before_period.clone(), &mut once, meter)?;
    add_values(known, cover.part_of_period.clone(), &mut once, meter)?;
    add_values(known, cover.whole_period.clone(), &mut repeated, meter)?;

    let length = once.len().max(repeated.len());
    let count_bytes = size_of::<N>() as u64 + cover.repeats.bits() / 8;
    meter.expect_memory((length as u64).saturating_mul(count_bytes + 16))?;
    meter.spend((length as u64).saturating_mul(1 + count_bytes / 64))?;
    let count = |value| {
        let [once, repeated] = [&once, &repeated].map(|counts| *counts.get(value).unwrap_or(&0));
        N::from_big(&cover.repeats * repeated + once)
            .ok_or_else(|| Error::overflow::<N>(&format!("the number of heaps of value {value}")))
    };
    (0..length).map(count).collect()
}

fn half_open<N: Natural>(heaps: &impl RangeBounds<N>) -> Result<Range<BigUint>, Error> {
    let start = match heaps.start_bound() {
        Bound::Included(first) => first.to_big(),
        Bound::Excluded(before) => before.to_big() + 1_u8,
        Bound::Unbounded => BigUint::ZERO,
    };
    match heaps.end_bound() {
        Bound::Included(last) => Ok(start..last.to_big() + 1_u8),
        Bound::Excluded(end) => Ok(start..end.to_big()),
        Bound::Unbounded => Err(Error::new(
            ErrorKind::InvalidInput,
            "cannot count the heaps of a range that has no end; write it as in 1..=1000",
        )),
    }
}

/// Short ranges that together hold the same values as a range of any size.
#[derive(Default)]
struct Cover {
    before_period: Range<u64>,
    part_of_period: Range<u64>,
    /// This one counts `repeats` times, and is empty if that is 0.
    whole_period: Range<u64>,
    repeats: BigUint,
}

impl Cover {
    /// Values that rise never come back, so each heap is counted on its own.
    fn whole(heaps: &Range<BigUint>, meter: &Meter<'_>) -> Result<Self, Error> {
        let end = heaps.end.to_u64().filter(|&end| end <= u64::MAX - CHUNK);
        let range = heaps.start.to_u64().zip(end).map(|(start, end)| start..end);
        let message =
            "the values rise with the heaps, so no list can hold the counts of such large heaps";
        let range = range.ok_or_else(|| Error::new(ErrorKind::Unknown, message))?;
        meter.expect_steps((range.end - range.start) / COUNTED_IN_A_STEP)?;
        Ok(Self { before_period: range, ..Self::default() })
    }

    fn new(known: &Known, heaps: Range<BigUint>) -> Self {
        let capped = |heap: &BigUint, cap: u64| heap.to_u64().map_or(cap, |heap| heap.min(cap));
        let preperiod = known.period.map_or(known.len() as u64, |period| period.preperiod());
        let before_period = capped(&heaps.start, preperiod)..capped(&heaps.end, preperiod);
        let start = heaps.start.max(preperiod.into());
        let Some(period) = known.period.filter(|_| start < heaps.end) else {
            return Self { before_period, ..Self::default() };
        };
        let (repeats, rest) = (heaps.end - &start).div_rem(&period.length().into());
        let first = period.reduce(period.stand_in(&start)) as u64;
        let whole_length = if repeats == BigUint::ZERO { 0 } else { period.length() };
        Self {
            before_period,
            part_of_period: first..first + capped(&rest, period.length()),
            whole_period: preperiod..preperiod + whole_length,
            repeats,
        }
    }
}

/// Adds the values of `heaps` to `counts`.
fn add_values(
    known: &Known,
    heaps: Range<u64>,
    counts: &mut Vec<u64>,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    for start in heaps.clone().step_by(CHUNK as usize) {
        let end = heaps.end.min(start + CHUNK);
        meter.spend((end - start) / COUNTED_IN_A_STEP)?;
        for value in
            (start..end).map(|heap| usize::try_from(known.get_risen(heap)).unwrap_or(usize::MAX))
        {
            if value >= counts.len() {
                // There are two lists of counts, and each may have twice the room that it needs.
                meter.expect_memory((value as u64).saturating_mul(4 * size_of::<u64>() as u64))?;
                counts.resize(value + 1, 0);
            }
            counts[value] += 1;
        }
    }
    Ok(())
}
