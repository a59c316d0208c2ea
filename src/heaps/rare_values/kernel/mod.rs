//! The inner loops of the method, each in a plain form and in a form for vector back ends.
//!
//! Both forms give the same results, and report the same work.

mod plain;
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128"),
))]
mod vector;

use std::ops::Range;

use crate::arith::lanes::{Backend, Lanes, with_lanes};
use crate::heaps::values::Cell;

/// The heaps whose values are guessed and then proven together.
pub(super) const BLOCK: usize = crate::heaps::table::OVERSHOOT;
/// Heaps to a vector.
pub(super) const LANES: usize = 32;
/// Stands in the list of ranks for a heap that is not common.
pub(super) const NOT_COMMON: u8 = u8::MAX;

/// Bit b of entry [p][lane] says that the heap in that lane has an option of the rank 8p + b.
pub(super) type Planes = [[u8; LANES]; 32];

/// For each word of a 256-bit set, the bit of each rank. A lookup is quicker than a guarded shift.
pub(super) static RANK_BITS: [[u64; 256]; 4] = {
    let mut bits = [[0; 256]; 4];
    let mut rank = 0;
    while rank < 256 {
        bits[rank / 64][rank] = 1 << (rank % 64);
        rank += 1;
    }
    bits
};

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

/// Witnesses between two tests of whether any lane is open.
const WITNESS_GROUP: usize = 8;
/// The most values that [`Loops::mark_window`] looks for at once.
pub(super) const WINDOW: usize = 255;

pub(super) trait Loops: Lanes {
    /// Whether [`mark_window`](Self::mark_window) marks every value, and not only those of its window.
    const MARKS_ALL: bool;

    /// Marks the options that `probes` give the [`LANES`] heaps after `ranks`, in the planes of
    /// `wanted`, which starts and ends at even numbers. Calls for the same heaps go up from plane 0.
    fn mark_ranks(self, ranks: &[u8], probes: &[Probe], wanted: Range<usize>, planes: &mut Planes);

    /// Clears each lane, counted from `origin`, for which a witness finds its rank. Returns how many
    /// witnesses it took to clear all.
    fn close_lanes(
        self,
        ranks: &[u8],
        origin: usize,
        witnesses: &[Probe],
        is_open: &mut [u8; BLOCK],
    ) -> usize;

    /// Marks at least those XORs of `left` and the reversed `right` that are in `window`.
    fn mark_window<T: Cell>(
        self,
        left: &[T],
        right: &[T],
        window: Range<usize>,
        marks: &mut [bool],
    );
}

#[derive(Clone, Copy)]
pub(super) struct Kernel(pub(super) Backend);

impl Kernel {
    pub(super) fn marks_all(self) -> bool {
        fn of<L: Loops>(_: L) -> bool {
            L::MARKS_ALL
        }
        with_lanes!(self.0, lanes => of(lanes))
    }

    pub(super) fn mark_ranks(
        self,
        ranks: &[u8],
        probes: &[Probe],
        wanted: Range<usize>,
        planes: &mut Planes,
    ) {
        with_lanes!(self.0, lanes => lanes.mark_ranks(ranks, probes, wanted, planes));
    }

    pub(super) fn close_lanes(
        self,
        ranks: &[u8],
        origin: usize,
        witnesses: &[Probe],
        is_open: &mut [u8; BLOCK],
    ) -> usize {
        with_lanes!(self.0, lanes => lanes.close_lanes(ranks, origin, witnesses, is_open))
    }

    pub(super) fn mark_window<T: Cell>(
        self,
        left: &[T],
        right: &[T],
        window: Range<usize>,
        marks: &mut [bool],
    ) {
        with_lanes!(self.0, lanes => lanes.mark_window(left, right, window, marks));
    }

    /// Returns the first place at which `left` and the reversed `right` have the XOR `wanted`.
    pub(super) fn find_pair<T: Cell>(self, left: &[T], right: &[T], wanted: T) -> Option<usize> {
        with_lanes!(self.0, lanes => lanes.enter(#[inline(always)] || find_pair(left, right, wanted)))
    }
}

/// Marks each XOR of `left` and the reversed `right`. The length of `marks` is a power of two.
#[inline]
pub(super) fn mark_all<T: Cell>(left: &[T], right: &[T], marks: &mut [bool]) {
    const GROUP: usize = 16;
    let Some(last) = marks.len().checked_sub(1) else { return };
    let ((groups, rest), (other_rest, other_groups)) =
        (left.as_chunks::<GROUP>(), right.as_rchunks::<GROUP>());
    for (left, right) in groups.iter().zip(other_groups.iter().rev()) {
        (0..GROUP).for_each(|place| {
            marks[(left[place] ^ right[GROUP - 1 - place]).value() & last] = true
        });
    }
    for (&smaller, &larger) in rest.iter().zip(other_rest.iter().rev()) {
        marks[(smaller ^ larger).value() & last] = true;
    }
}

/// Written so that the compiler vectorises it for each back end.
#[inline(always)]
fn find_pair<T: Cell>(left: &[T], right: &[T], wanted: T) -> Option<usize> {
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
