//! Lists the options of one heap under a take-and-break code. Parts are written smallest first.

use super::digits::CodeDigits;
use crate::arith::natural::{Arithmetic, Natural, try_subtract};
use crate::budget::Meter;
use crate::error::Error;
use crate::heaps::digit::{Digit, UNBOUNDED, counts_up_to, has_count, largest_count};
use crate::heaps::legality::take_leaving;
use crate::search::listing::{pay_between_moves, reserve_move};
use crate::theory::unwritable::{MOST_LISTED_PARTS, Unwritable};

/// Writing and looking up this many parts is about one step.
pub(super) const PARTS_IN_A_STEP: usize = 8;

/// The ways to split some tokens into a given number of parts, each written over the one before.
struct Splits<N> {
    total: N,
    count: usize,
    parts: Vec<N>,
    has_equal_split_left: bool,
    /// The least difference between neighbouring parts, or `None` if no unequal split is left.
    gap: Option<N>,
    has_started: bool,
}

impl<N: Natural> Splits<N> {
    /// The count is from 1 to the total, unless the digit allows nothing.
    fn new(digit: Digit, count: usize, total: N) -> Self {
        // Different parts need at least 1 + 2 + ... + count tokens.
        let fits = || {
            let least = count as u128 * (count as u128 + 1) / 2;
            has_count(digit.mixed, count) || total.to_u128().is_none_or(|total| total >= least)
        };
        let gap = (count > 1 && has_count(digit.different, count) && fits())
            .then(|| N::from(u8::from(!has_count(digit.mixed, count))));
        Self {
            total,
            count,
            parts: Vec::new(),
            has_equal_split_left: has_count(digit.equal, count),
            gap,
            has_started: false,
        }
    }

    /// Asks a search for the room that a split needs, or charges it for finding that there is none.
    #[inline]
    fn admit(&mut self) -> Result<(), Unwritable> {
        let count = self.count as u64;
        if count > MOST_LISTED_PARTS {
            return Err(Unwritable::TooLarge);
        }
        // A few parts, of which at most one is large, take no more room than their heap.
        if self.count == 1 || self.gap.is_some() && self.count < UNBOUNDED {
            return Ok(());
        }
        if self.gap.is_some() {
            return reserve_move(count, count.bit_length());
        }
        let (part, remainder) = self.total.divide(&N::from_fitting_word(count.into()));
        self.has_equal_split_left &= remainder.is_zero();
        if self.has_equal_split_left {
            reserve_move(count, part.bit_length())
        } else {
            pay_for_attempt(count, &self.total)
        }
    }

    #[inline]
    fn next(&mut self) -> Option<&[N]> {
        while self.gap.is_some() {
            if self.advance().is_none() {
                self.gap = None;
            } else if self.parts.first() != self.parts.last() {
                return Some(&self.parts);
            }
        }
        if !std::mem::take(&mut self.has_equal_split_left) {
            return None;
        }
        let (part, remainder) = self.total.divide(&N::from_fitting_word(self.count as u128));
        self.parts = remainder.is_zero().then(|| vec![part; self.count])?;
        Some(&self.parts)
    }

    /// Raises the last part but one that can be raised, and starts afresh after it.
    #[inline]
    fn advance(&mut self) -> Option<()> {
        if !std::mem::replace(&mut self.has_started, true) {
            return self.complete(N::one(), self.total.clone());
        }
        let mut tokens = self.parts.pop()?;
        loop {
            let (part, kept) = (self.parts.pop()?, self.parts.len());
            tokens = tokens.plus(&part);
            if self.complete(part + N::one(), tokens.clone()).is_some() {
                return Some(());
            }
            self.parts.truncate(kept);
        }
    }

    /// Appends the smallest parts from `part` on, and a last part with all the other tokens.
    #[inline]
    fn complete(&mut self, mut part: N, mut tokens: N) -> Option<()> {
        while self.parts.len() + 1 < self.count {
            tokens = try_subtract(&tokens, &part)?;
            self.parts.push(part.clone());
            part = part.try_add(self.gap.as_ref()?)?;
        }
        (tokens >= part).then(|| self.parts.push(tokens))
    }
}

/// The options of a heap of any size, by take and then by count of parts. Taking the whole heap comes last.
pub(super) struct Options<'a, N> {
    digits: &'a CodeDigits,
    empties: bool,
    take: u64,
    last_take_with_option: Option<u64>,
    splits: Splits<N>,
    is_finished: bool,
}

impl<N: Natural> Options<'_, N> {
    /// Returns the parts of the next option. An emptied heap is written as 0.
    ///
    /// It [refuses](Unwritable::refuse) an option with too many parts, and to go on past the budget of a search.
    #[inline]
    pub(super) fn next(&mut self) -> Option<&[N]> {
        while !self.is_finished {
            if self.splits.next().is_some() {
                self.last_take_with_option = Some(self.take);
                return Some(&self.splits.parts);
            }
            let has_more = self.start_next_splits();
            self.is_finished = !matches!(has_more, Ok(true));
            if let Err(cause) = has_more {
                return cause.refuse();
            }
            if self.is_finished && self.empties {
                self.splits.parts = vec![N::zero()];
                return Some(&self.splits.parts);
            }
        }
        None
    }

    /// Goes on to the next count of parts that the code allows, and returns whether there is one.
    fn start_next_splits(&mut self) -> Result<bool, Unwritable> {
        let (mut rest, mut least_count) = (self.splits.total.clone(), self.splits.count + 1);
        // Whether a take has a move depends on the digit, and on the rest modulo a count. Both repeat.
        let last_take = self.last_take_with_option.unwrap_or(0).max(self.digits.first.len() as u64)
            + (UNBOUNDED * self.digits.block.len()) as u64;
        while self.take <= last_take && !rest.is_zero() {
            let digit = self.digits.at(self.take);
            let most = largest_count(digit.counts()).min(rest.to_usize().unwrap_or(usize::MAX));
            if let Some(count) =
                (least_count..=most).find(|&count| has_count(digit.counts(), count))
            {
                self.splits = Splits::new(digit, count, rest);
                return self.splits.admit().map(|()| true);
            }
            if self.last_take_with_option != Some(self.take) {
                pay_for_attempt(self.take, &rest)?;
            }
            (self.take, rest, least_count) = (self.take + 1, rest - N::one(), 1);
        }
        Ok(false)
    }
}

/// Charges a search for takes or counts that have given no move, a few at a time.
fn pay_for_attempt<N: Natural>(attempt: u64, heap: &N) -> Result<(), Unwritable> {
    const ATTEMPTS_AT_A_TIME: u64 = 4;
    if !(attempt + 1).is_multiple_of(ATTEMPTS_AT_A_TIME) {
        return Ok(());
    }
    pay_between_moves(2 + heap.bit_length() / 64)
}

impl CodeDigits {
    /// Whether a move may take the whole heap.
    pub(super) fn empties<N: Natural>(&self, heap: &N) -> bool {
        has_count(self.at_any(heap).counts(), 0)
    }

    pub(super) fn options<N: Natural>(&self, heap: &N) -> Options<'_, N> {
        Options {
            digits: self,
            empties: self.empties(heap),
            take: 0,
            last_take_with_option: None,
            splits: Splits::new(Digit::default(), 0, heap.clone()),
            is_finished: false,
        }
    }

    pub(super) fn is_option<N: Natural>(&self, heap: &N, parts: &[N]) -> bool {
        let Some(take) = take_leaving(heap, parts) else { return false };
        match parts {
            [] => false,
            [only] if only.is_zero() => self.empties(heap),
            [first, ..] if first.is_zero() || !parts.is_sorted() => false,
            _ => has_count(self.at_any(&take).counts_shaped_like(parts), parts.len()),
        }
    }

    /// Shows `is_last` the parts of each option whose count `counts` selects, until it returns true.
    /// Returns whether it did.
    pub(super) fn scan(
        &self,
        (heap, counts): (usize, fn(Digit) -> u128),
        meter: &mut Meter<'_>,
        mut is_last: impl FnMut(&[usize], &Meter<'_>) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        if has_count(counts(self.at(heap as u64)), 0) && is_last(&[], meter)? {
            return Ok(true);
        }
        let mut work = 0;
        for take in 0..heap.min(self.take_bound()) {
            let digit = self.at(take as u64);
            for count in counts_up_to(counts(digit), heap - take) {
                let mut splits = Splits::new(digit, count, heap - take);
                while let Some(parts) = splits.next() {
                    if is_last(parts, meter)? {
                        return Ok(true);
                    }
                    work += count;
                    if work >= 64 * PARTS_IN_A_STEP {
                        meter.spend((std::mem::take(&mut work) / PARTS_IN_A_STEP) as u64)?;
                    }
                }
                work += PARTS_IN_A_STEP;
            }
            meter.spend((1 + std::mem::take(&mut work) / PARTS_IN_A_STEP) as u64)?;
        }
        Ok(false)
    }
}
