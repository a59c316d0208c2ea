//! One digit of a take-and-break code.

/// The bit that stands for this many parts, and for any more.
pub(crate) const UNBOUNDED: usize = 64;

/// What a move that takes a given number of tokens may leave.
///
/// Each mask has bit i set if the move may leave i parts of that shape. Fewer than two parts have every
/// shape, and two parts count as mixed if they may be both equal and different.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Digit {
    pub(crate) equal: u128,
    pub(crate) different: u128,
    /// The parts are neither all equal nor all different.
    pub(crate) mixed: u128,
}

pub(crate) fn has_count(mask: u128, count: usize) -> bool {
    mask >> count.min(UNBOUNDED) & 1 == 1
}

/// Returns the largest count in a mask, which is `usize::MAX` if there is no bound.
pub(super) fn largest_count(mask: u128) -> usize {
    if has_count(mask, UNBOUNDED) { usize::MAX } else { mask.checked_ilog2().unwrap_or(0) as usize }
}

/// Yields the counts in a mask into which `rest` tokens are enough to be split.
pub(super) fn counts_up_to(mask: u128, rest: usize) -> impl Iterator<Item = usize> {
    (1..=largest_count(mask).min(rest)).filter(move |&count| has_count(mask, count))
}

impl Digit {
    /// The only digit of Grundy's game, `4!`.
    pub(crate) const TWO_DIFFERENT_PARTS: Self = Self { equal: 0, different: 0b100, mixed: 0 };

    /// Returns the digit that allows these counts of parts, of any sizes.
    pub(crate) fn free(counts: u128) -> Self {
        Self { equal: counts, different: counts, mixed: counts }
    }

    /// Returns the digit of a game that never splits a heap: 3 if its take is allowed, and otherwise 0.
    pub(crate) fn unbroken(is_allowed: bool) -> Self {
        Self::free(if is_allowed { 0b11 } else { 0 })
    }

    /// Returns the digit that allows what either allows.
    pub(crate) fn union(self, other: Self) -> Self {
        let whole = (self.counts() | other.counts()) & 0b11;
        let (equal, different) =
            (self.equal | other.equal | whole, self.different | other.different | whole);
        let mixed = (self.mixed | other.mixed | whole) & !0b100 | (equal & different & 0b100);
        Self { equal, different, mixed }
    }

    pub(crate) fn counts(self) -> u128 {
        self.equal | self.different
    }

    /// Returns the counts for which the parts may have the shape of these, which are sorted.
    #[inline]
    pub(crate) fn counts_shaped_like<N: Ord>(self, parts: &[N]) -> u128 {
        match parts {
            _ if parts.first() == parts.last() => self.equal,
            _ if parts.is_sorted_by(N::lt) => self.different,
            _ => self.mixed,
        }
    }

    /// Returns the counts for which the parts may have any sizes.
    pub(crate) fn free_counts(self) -> u128 {
        self.equal & self.mixed
    }

    pub(super) fn limited_counts(self) -> u128 {
        self.counts() & !self.free_counts()
    }
}
