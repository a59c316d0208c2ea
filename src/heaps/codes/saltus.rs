//! The saltus theorem, which alone decides whether a guessed saltus is accepted. `docs/proofs/codes.md` states
//! and proves it, with the letters that are given here.

use super::digits::CodeDigits;
use crate::budget::Meter;
use crate::error::Error;
use crate::heaps::digit::{Digit, has_count};
use crate::heaps::known::Known;

/// Comparing this many entries of a table of heights is about one step.
const ENTRIES_IN_A_STEP: usize = 24;

/// The claim that the values rise by `saltus` every `length` heaps from `start` on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    /// e in the theorem.
    pub(super) start: usize,
    /// P in the theorem.
    pub(super) length: usize,
    /// S in the theorem.
    pub(super) saltus: usize,
    /// L in the theorem. A value without these low bits is its *height*.
    pub(super) low_bits: u32,
    /// w in the theorem: the least value that needs a rising option.
    pub(super) rising_from: usize,
    /// N in the theorem: the first of the 2P heaps whose options are looked at.
    pub(super) window: usize,
}

/// How an option turns into options of larger heaps. The numbers are places among its parts.
pub(super) struct Witness {
    /// The part that can grow by P, which raises the value by S.
    pub(super) rising: Option<usize>,
    /// Two parts that can both grow by P, which keeps the value. Without them the take can grow by 2P.
    pub(super) steady: Option<[usize; 2]>,
}

impl Claim {
    /// Returns the first heap past the window.
    pub(super) fn end(&self) -> usize {
        self.window + 2 * self.length
    }

    /// Whether the three conditions hold. The code must have no suffix, and a bound on its parts.
    pub(super) fn holds(
        &self,
        digits: &CodeDigits,
        known: &Known,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Error> {
        let is_well_formed = self.start >= digits.first.len()
            && self.window >= self.start
            && self.length.min(self.saltus) > 0
            && self.length.is_multiple_of(digits.repeat_length())
            && self.saltus.trailing_zeros() >= self.low_bits
            && self.end() <= known.len();
        Ok(is_well_formed
            && (0..self.end()).all(|heap| known.get(heap as u64) as u64 == self.value(known, heap))
            && self.no_option_keeps_the_value(digits, known, meter)?
            && self.window_has_all_lower_values(digits, known, meter)?)
    }

    /// F in the theorem.
    fn value(&self, known: &Known, heap: usize) -> u64 {
        let repetitions = heap.saturating_sub(self.start) / self.length;
        known.get((heap - repetitions * self.length) as u64) as u64
            + repetitions as u64 * self.saltus as u64
    }

    /// Checks the second condition. A *kind* is the low bits of a value with the parity of its height, so
    /// the kind of a sum is the XOR of the kinds of its parts.
    fn no_option_keeps_the_value(
        &self,
        digits: &CodeDigits,
        known: &Known,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Error> {
        let kinds = 2_usize << self.low_bits;
        let kind_and_height = |heap| {
            let value = self.value(known, heap);
            ((value % kinds as u64) as usize, (value >> self.low_bits) as i64)
        };
        // For each total and kind, the largest sum of heights of `count` parts. It is negative if there is none.
        let mut heights = vec![i64::MIN; kinds];
        heights[0] = 0;
        for count in 0..=digits.most_parts() {
            let takes = 0..digits.take_bound().min(self.start + 2 * self.length);
            for take in takes.filter(|&take| has_count(digits.at(take as u64).counts(), count)) {
                meter.spend(1 + (heights.len() / kinds) as u64 / 2)?;
                let mut heaps =
                    (take..).zip(heights.chunks(kinds)).filter(|&(heap, _)| heap >= self.start);
                if heaps.any(|(heap, row)| {
                    let (kind, height) = kind_and_height(heap);
                    row[kind] >= height
                }) {
                    return Ok(false);
                }
            }
            if count < digits.most_parts() {
                heights =
                    self.with_another_part((&heights, kinds), count + 1, kind_and_height, meter)?;
            }
        }
        Ok(true)
    }

    fn with_another_part(
        &self,
        (heights, kinds): (&[i64], usize),
        count: usize,
        kind_and_height: impl Fn(usize) -> (usize, i64),
        meter: &mut Meter<'_>,
    ) -> Result<Vec<i64>, Error> {
        let largest_part = self.start + self.length - 1;
        meter.expect_memory(16 * (heights.len() as u64 + largest_part as u64 * kinds as u64))?;
        let mut longer = vec![i64::MIN; heights.len() + largest_part * kinds];
        for part in 1..=largest_part {
            let (kind, height) = kind_and_height(part);
            // The new part can be taken to be the largest.
            let entries = heights.len().min(((count - 1) * part + 1) * kinds);
            meter.spend(1 + (entries / ENTRIES_IN_A_STEP) as u64)?;
            for (place, &others) in heights[..entries].iter().enumerate() {
                let entry = &mut longer[(place ^ kind) + part * kinds];
                *entry = (*entry).max(others + height);
            }
        }
        Ok(longer)
    }

    /// Checks the third condition.
    fn window_has_all_lower_values(
        &self,
        digits: &CodeDigits,
        known: &Known,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Error> {
        for heap in self.window..self.end() {
            let mut missing = known.get(heap as u64).max(self.rising_from + self.saltus);
            meter.expect_memory(missing as u64)?;
            let mut is_missing = vec![true; missing];
            let is_complete = digits.scan((heap, Digit::counts), meter, |parts, _| {
                let value = known.sum_in_table(parts);
                if is_missing.get(value) == Some(&true)
                    && self.witness(known, heap, parts).is_some()
                {
                    is_missing[value] = false;
                    missing -= 1;
                }
                Ok(missing == 0)
            });
            if !is_complete? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns how an option is rising and steady, if it is whichever of those its value needs.
    pub(super) fn witness(&self, known: &Known, heap: usize, parts: &[usize]) -> Option<Witness> {
        let value = known.sum_in_table(parts);
        let height = |place: usize| known.get(parts[place] as u64) >> self.low_bits;
        let large = || (0..parts.len()).filter(|&place| parts[place] >= self.start);
        let with_steady_parts = |rising: Option<usize>| {
            if value >= self.rising_from + self.saltus
                || heap - parts.iter().sum::<usize>() >= self.start
            {
                return Some(Witness { rising, steady: None });
            }
            let others = || large().filter(|&place| Some(place) != rising);
            let mut pairs = others().flat_map(|first| others().map(move |second| [first, second]));
            let steady =
                pairs.find(|&[first, second]| first < second && height(first) == height(second))?;
            Some(Witness { rising, steady: Some(steady) })
        };
        if value < self.rising_from {
            return with_steady_parts(None);
        }
        large()
            .filter(|&place| height(place) == value >> self.low_bits)
            .find_map(|place| with_steady_parts(Some(place)))
    }
}
