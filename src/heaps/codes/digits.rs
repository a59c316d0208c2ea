//! The rules that a take-and-break code states.

use num_integer::Integer;

use crate::arith::natural::Natural;
use crate::heaps::digit::{Digit, UNBOUNDED, largest_count};

/// The digits of a code, from the one before the point.
#[derive(Clone)]
pub(crate) struct CodeDigits {
    pub(crate) first: Vec<Digit>,
    /// These follow the first, and repeat for ever. A finite code has none.
    pub(crate) block: Vec<Digit>,
}

impl CodeDigits {
    /// Returns the digit for a take.
    #[inline]
    pub(super) fn at(&self, take: u64) -> Digit {
        match take.checked_sub(self.first.len() as u64) {
            None => self.first[take as usize],
            Some(_) if self.block.is_empty() => Digit::default(),
            Some(past) => self.block[(past % self.block.len() as u64) as usize],
        }
    }

    pub(super) fn at_any<N: Natural>(&self, take: &N) -> Digit {
        self.at(take.to_u64().unwrap_or_else(|| {
            let phase =
                (&*take.as_big() % self.repeat_length()).iter_u64_digits().next().unwrap_or(0);
            (self.first.len() * self.repeat_length()) as u64 + phase
        }))
    }

    /// Returns the distance at which the digits past the first repeat.
    pub(super) fn repeat_length(&self) -> usize {
        self.block.len().max(1)
    }

    /// Returns a number that is above every take.
    pub(super) fn take_bound(&self) -> usize {
        if self.block.is_empty() { self.first.len() } else { usize::MAX }
    }

    /// Returns the union of a mask over all digits.
    pub(super) fn all(&self, mask: fn(Digit) -> u128) -> u128 {
        self.first.iter().chain(&self.block).fold(0, |all, &digit| all | mask(digit))
    }

    pub(super) fn most_parts(&self) -> usize {
        largest_count(self.all(Digit::counts))
    }

    /// Whether a part can grow or shrink by a period and leave a move legal, as the theorems need.
    pub(super) fn has_periodicity_theorem(&self) -> bool {
        self.most_parts() < UNBOUNDED && self.all(|digit| digit.equal & !digit.mixed) == 0
    }

    /// Rounds a plain period up so that the digits repeat with it too, and says how many values prove it.
    pub(super) fn plain_proof(&self, preperiod: usize, length: usize) -> PlainProof {
        let length = (length as u64).lcm(&(self.repeat_length() as u64));
        let start = preperiod.max(if self.block.is_empty() { 1 } else { self.first.len() }) as u64;
        let largest_take =
            if self.block.is_empty() { self.first.len() as u64 - 1 } else { start + length };
        PlainProof { start, length, largest_take }
    }
}

/// The numbers in the theorem on plain periods, which `docs/proofs/codes.md` states.
pub(super) struct PlainProof {
    pub(super) start: u64,
    pub(super) length: u64,
    largest_take: u64,
}

impl PlainProof {
    /// Returns the first heap in each of whose moves a part, or the take, can lose a period.
    pub(super) fn end(&self, most_parts: usize, has_suffix: bool) -> u64 {
        let parts = most_parts.max(1) as u64;
        let periods = if has_suffix { parts * (parts + 1) / 2 } else { parts };
        self.largest_take + parts * self.start + periods * self.length
    }
}
