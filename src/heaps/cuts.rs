//! Moves that take a fixed number of tokens from a heap, and may split the rest in two.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::legality::take_leaving;
use super::lists::{Code, HowMany, falls_within};
use crate::arith::natural::{Natural, one_to, try_subtract};
use crate::budget::Meter;
use crate::budget::footprint::bytes_of;
use crate::error::Error;
use crate::sequences::period::{Period, reduce};
use crate::theory::lists::with_parts;

/// Looking up the values of this many cuts is about one step.
const CUTS_IN_A_STEP: u64 = 8;

/// The numbers of tokens that a move may take, by what the move leaves. Each list is ascending.
///
/// The parts of a split are written smaller first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cuts {
    pub(crate) leaving_none: Vec<usize>,
    pub(crate) leaving_one: Vec<usize>,
    pub(crate) leaving_two: Vec<usize>,
    pub(crate) needs_unequal_parts: bool,
}

/// One move on one heap. `smaller` is 0 if the heap is not split.
#[derive(Clone, Copy)]
struct Cut {
    taken: usize,
    smaller: u64,
}

/// All moves of one heap to one value, in a form that is finite even if they are not.
pub(crate) struct Matches {
    once: Vec<Cut>,
    /// Splits that stay matches when the smaller part grows by `period`.
    recurring: Vec<Cut>,
    period: u64,
}

impl Cuts {
    /// Returns the largest smaller part into which `rest` tokens split.
    #[inline]
    pub(super) fn half(&self, rest: u64) -> u64 {
        rest.saturating_sub(self.needs_unequal_parts.into()) / 2
    }

    /// Whether one move may take the whole heap.
    #[inline]
    pub(super) fn empties(&self, heap: usize) -> bool {
        self.leaving_none.last() >= Some(&heap) && self.leaving_none.binary_search(&heap).is_ok()
    }

    /// Yields the takes that leave at most one heap.
    #[inline]
    pub(super) fn whole_takes(&self, heap: u64) -> impl Iterator<Item = usize> {
        let all = usize::try_from(heap).ok().filter(|&heap| self.empties(heap));
        self.leaving_one.iter().copied().take_while(move |&taken| (taken as u64) < heap).chain(all)
    }

    /// Yields the tokens that each splitting take leaves, and into how many pairs of parts they split.
    fn splits<N: Natural>(&self, heap: &N) -> impl Iterator<Item = (N, N)> {
        let rests = self.leaving_two.iter().filter_map(move |&taken| less(heap, taken as u64));
        rests.map(|rest| {
            let half =
                less(&rest, self.needs_unequal_parts.into()).unwrap_or_else(N::zero) / N::from(2);
            (rest, half)
        })
    }

    pub(super) fn moves_at<N: Natural>(
        &self,
        from: &[N],
        place: usize,
    ) -> impl Iterator<Item = Vec<N>> {
        let heap = &from[place];
        let takes = self.whole_takes(heap.to_u64().unwrap_or(u64::MAX));
        let whole = takes.filter_map(move |taken| Cut { taken, smaller: 0 }.apply(from, place));
        whole.chain(self.splits(heap).flat_map(move |(rest, half)| {
            one_to(half).map(move |smaller| {
                with_parts(from, place, [smaller.clone(), rest.minus(&smaller)])
            })
        }))
    }

    /// Returns the takes that leave one heap, and whether a move may take the whole heap.
    fn takes_below<N: Natural>(&self, heap: &N) -> (&[usize], bool) {
        let heap = heap.to_usize().unwrap_or(usize::MAX);
        let below = self.leaving_one.partition_point(|&taken| taken < heap);
        (&self.leaving_one[..below], self.empties(heap))
    }

    pub(super) fn option_count<N: Natural>(&self, heap: &N) -> BigUint {
        let (takes, empties) = self.takes_below(heap);
        let whole = BigUint::from(takes.len() + usize::from(empties));
        self.splits(heap).fold(whole, |count, (_, half)| count + &*half.as_big())
    }

    pub(super) fn nth_option<N: Natural>(&self, heap: &N, index: &mut BigUint) -> Option<Vec<N>> {
        let (takes, empties) = self.takes_below(heap);
        if falls_within(index, takes.len()) {
            return Some(vec![less(heap, takes[index.to_usize()?] as u64)?]);
        }
        if falls_within(index, u8::from(empties)) {
            return Some(vec![N::zero()]);
        }
        let (rest, _) = self.splits(heap).find(|(_, half)| falls_within(index, half.to_big()))?;
        let smaller = N::from_fitting_big(&*index + 1_u8);
        Some(vec![smaller.clone(), rest.minus(&smaller)])
    }

    pub(super) fn is_option<N: Natural>(&self, heap: &N, parts: &[N]) -> bool {
        let Some(taken) = take_leaving(heap, parts).and_then(|taken| taken.to_usize()) else {
            return false;
        };
        let allowed = match parts {
            [only] if only.is_zero() => &self.leaving_none,
            [_] => &self.leaving_one,
            [smaller, _] if smaller.is_zero() => return false,
            [smaller, larger]
                if smaller < larger || (smaller == larger && !self.needs_unequal_parts) =>
            {
                &self.leaving_two
            }
            _ => return false,
        };
        allowed.binary_search(&taken).is_ok()
    }

    pub(super) fn code(&self) -> Option<Code> {
        let lists = [&self.leaving_none, &self.leaving_one, &self.leaving_two];
        let code = Code {
            largest_take: lists
                .into_iter()
                .filter_map(|list| list.last().copied())
                .max()
                .unwrap_or(0),
            most_parts: 1 + usize::from(!self.leaving_two.is_empty()),
            is_subtraction_game: self.leaving_two.is_empty()
                && self.leaving_none == self.leaving_one,
        };
        (!self.needs_unequal_parts).then_some(code)
    }

    /// With a period, this looks at smaller parts up to the end of the first period only.
    pub(super) fn select(
        &self,
        (heap, period): (u64, Option<Period>),
        how_many: HowMany,
        meter: &mut Meter<'_>,
        mut test: impl FnMut(&[usize]) -> bool,
    ) -> Result<Option<Matches>, Error> {
        let (start, length) =
            period.map_or((u64::MAX, 0), |period| (period.preperiod().max(1), period.length()));
        let mut found = Matches { once: Vec::new(), recurring: Vec::new(), period: length };
        let whole = self.whole_takes(heap).map(|taken| (taken, 0..1));
        let splits = self.leaving_two.iter().map(|&taken| {
            (taken, 1..1 + self.half(heap.saturating_sub(taken as u64)).min(start + length - 1))
        });
        let mut count = 0;
        for (taken, smaller_parts) in whole.chain(splits) {
            for smaller in smaller_parts {
                count += 1;
                if count % (32 * CUTS_IN_A_STEP) == 0 {
                    meter.spend(32)?;
                }
                if test(&[smaller, heap - taken as u64 - smaller].map(|part| reduce(period, part)))
                {
                    if smaller < start { &mut found.once } else { &mut found.recurring }
                        .push(Cut { taken, smaller });
                    if how_many == HowMany::One {
                        return Ok(Some(found));
                    }
                    // A full list moves to one of twice its size.
                    meter.expect_memory(3 * found.bytes())?;
                }
            }
        }
        meter.spend(count / CUTS_IN_A_STEP % 32)?;
        Ok((!found.once.is_empty() || !found.recurring.is_empty()).then_some(found))
    }
}

impl Cut {
    /// Returns `None` if the smaller part is too large for the heap.
    fn apply<N: Natural>(self, from: &[N], place: usize) -> Option<Vec<N>> {
        let larger = less(&less(&from[place], self.taken as u64)?, self.smaller)?;
        if self.smaller == 0 {
            return Some(with_parts(from, place, [larger]));
        }
        let smaller = N::from_big(self.smaller.into()).filter(|smaller| *smaller <= larger)?;
        Some(with_parts(from, place, [smaller, larger]))
    }
}

impl Matches {
    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.once) + bytes_of(&self.recurring)
    }

    /// Yields the positions that the moves lead to.
    pub(super) fn apply<N: Natural>(
        self,
        from: &[N],
        place: usize,
    ) -> impl Iterator<Item = Vec<N>> {
        let Self { once, mut recurring, period } = self;
        let mut next = 0;
        let repeats = std::iter::from_fn(move || {
            while !recurring.is_empty() {
                next %= recurring.len();
                let Some(position) = recurring[next].apply(from, place) else {
                    recurring.swap_remove(next);
                    continue;
                };
                recurring[next].smaller += period;
                next += 1;
                return Some(position);
            }
            None
        });
        once.into_iter().filter_map(move |cut| cut.apply(from, place)).chain(repeats)
    }
}

fn less<N: Natural>(heap: &N, count: u64) -> Option<N> {
    try_subtract(heap, &N::from_big(count.into())?)
}
