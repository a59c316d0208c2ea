//! The three inner loops, in portable form, and the choice between them and their AVX2 twins.

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::ops::Range;

use crate::arith::lanes::{Backend, Native as Avx2};
use crate::heaps::values::Cell;

/// The heaps whose values are guessed and then proven together.
pub(super) const BLOCK: usize = crate::heaps::table::OVERSHOOT;
/// Heaps to a vector.
pub(super) const LANES: usize = 32;
/// Stands in the list of ranks for a heap that is not common.
pub(super) const NOT_COMMON: u8 = u8::MAX;

/// Bit b of entry [p][lane] says that the heap in that lane has an option of the rank 8p + b.
pub(super) type Planes = [[u8; LANES]; 32];

/// A rank, to be set against that of the heap `distance` below.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) distance: u32,
    pub(super) rank: u8,
}

impl Probe {
    /// Returns the rank of a split into this rare heap and one of the rank `other`.
    #[inline]
    pub(super) fn option(self, other: u8) -> u8 {
        if other == NOT_COMMON { other } else { other ^ self.rank }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Kernel(#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))] Option<Avx2>);

/// Calls the AVX2 twin of a function of this module if there is one, and otherwise the function.
macro_rules! dispatch {
    ($kernel:expr, $function:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if $kernel.0.is_some() {
            #[expect(unsafe_code, reason = "enters the vector kernel")]
            // SAFETY: the `Avx2` proves that this processor has the instructions.
            return unsafe { avx2::$function($($argument),*) };
        }
        $function($($argument),*)
    }};
}

impl Kernel {
    #[cfg(test)]
    pub(super) const PORTABLE: Self = Self(None);

    pub(super) fn detect() -> Self {
        Self(Backend::detect().0)
    }

    /// Marks the options that `probes` give the [`LANES`] heaps after `ranks`, in at least the planes
    /// of `wanted`, which starts and ends at even numbers.
    pub(super) fn mark_ranks(
        self,
        ranks: &[u8],
        probes: &[Probe],
        wanted: Range<usize>,
        planes: &mut Planes,
    ) {
        dispatch!(self, mark_ranks(ranks, probes, wanted, planes))
    }

    /// Clears each lane, counted from `origin`, for which a witness finds its rank. Returns how many
    /// witnesses it took to clear all.
    pub(super) fn close_lanes(
        self,
        ranks: &[u8],
        origin: usize,
        witnesses: &[Probe],
        is_open: &mut [u8; BLOCK],
    ) -> usize {
        dispatch!(self, close_lanes(ranks, origin, witnesses, is_open))
    }

    /// Returns the first place at which `left` and the reversed `right` have the XOR `wanted`.
    pub(super) fn find_pair<T: Cell>(self, left: &[T], right: &[T], wanted: T) -> Option<usize> {
        dispatch!(self, find_pair(left, right, wanted))
    }
}

fn mark_ranks(ranks: &[u8], probes: &[Probe], _: Range<usize>, planes: &mut Planes) {
    for probe in probes {
        let others = &ranks[ranks.len() - probe.distance as usize..][..LANES];
        for (lane, &other) in others.iter().enumerate() {
            let rank = probe.option(other);
            planes[usize::from(rank / 8)][lane] |= 1 << (rank % 8);
        }
    }
}

/// Witnesses between two tests of whether any lane is open.
pub(super) const WITNESS_GROUP: usize = 8;

fn close_lanes(
    ranks: &[u8],
    origin: usize,
    witnesses: &[Probe],
    is_open: &mut [u8; BLOCK],
) -> usize {
    for (index, group) in witnesses.chunks(WITNESS_GROUP).enumerate() {
        for witness in group {
            let others = &ranks[origin - witness.distance as usize..][..BLOCK];
            for (is_open, &other) in is_open.iter_mut().zip(others) {
                *is_open &= u8::from(other != witness.rank).wrapping_neg();
            }
        }
        if *is_open == [0; BLOCK] {
            return index * WITNESS_GROUP + group.len();
        }
    }
    witnesses.len()
}

/// Written so that the compiler vectorises it: the AVX2 twin is this same code.
#[inline(always)]
pub(super) fn find_pair<T: Cell>(left: &[T], right: &[T], wanted: T) -> Option<usize> {
    const GROUP: usize = 64;
    let groups = left.as_chunks::<GROUP>().0.iter().zip(right.as_rchunks::<GROUP>().1.iter().rev());
    let mut start = 0;
    for (left, right) in groups {
        let mut is_found = false;
        for place in 0..GROUP {
            is_found |= left[place] ^ right[GROUP - 1 - place] == wanted;
        }
        if is_found {
            break;
        }
        start += GROUP;
    }
    (start..left.len()).find(|&place| left[place] ^ right[right.len() - 1 - place] == wanted)
}
