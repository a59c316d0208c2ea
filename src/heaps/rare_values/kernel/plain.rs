//! The inner loops in plain Rust, which has no quick way to look up many bytes in a table.

use std::ops::Range;

use super::{BLOCK, LANES, Loops, Planes, Probe, RANK_BITS, WITNESS_GROUP, mark_all};
use crate::arith::lanes::Plain;
use crate::heaps::values::Cell;

impl Loops for Plain {
    const MARKS_ALL: bool = true;

    /// Eight planes are one word for each lane, which stays in a register while the options are added.
    fn mark_ranks(self, ranks: &[u8], probes: &[Probe], wanted: Range<usize>, planes: &mut Planes) {
        const BATCH: usize = 64;
        // A word that starts below `wanted` was marked whole by an earlier call.
        let words = wanted.start.div_ceil(8)..wanted.end.div_ceil(8);
        let (mut sets, mut options) = ([[0; LANES]; 4], [[0; LANES]; BATCH]);
        for batch in probes.chunks(BATCH).filter(|_| !words.is_empty()) {
            for (probe, options) in batch.iter().zip(&mut options) {
                let others = &ranks[ranks.len() - probe.distance as usize..][..LANES];
                options
                    .iter_mut()
                    .zip(others)
                    .for_each(|(option, &other)| *option = probe.option(other));
            }
            for word in words.clone() {
                add_options(&options[..batch.len()], &RANK_BITS[word], &mut sets[word]);
            }
        }
        for plane in 8 * words.start..8 * words.end {
            planes[plane] = sets[plane / 8].map(|set| (set >> (plane % 8 * 8)) as u8);
        }
    }

    fn close_lanes(
        self,
        ranks: &[u8],
        origin: usize,
        witnesses: &[Probe],
        is_open: &mut [u8; BLOCK],
    ) -> usize {
        let (mut open, mut used) = (*is_open, 0);
        for group in witnesses.chunks(WITNESS_GROUP) {
            for witness in group {
                let others = &ranks[origin - witness.distance as usize..][..BLOCK];
                for (is_open, &other) in open.iter_mut().zip(others) {
                    *is_open &= u8::from(other != witness.rank).wrapping_neg();
                }
            }
            used += group.len();
            if open.iter().fold(0, |any, is_open| any | is_open) == 0 {
                break;
            }
        }
        *is_open = open;
        used
    }

    fn mark_window<T: Cell>(self, left: &[T], right: &[T], _: Range<usize>, marks: &mut [bool]) {
        mark_all(left, right, marks);
    }
}

fn add_options(options: &[[u8; LANES]], bits: &[u64; 256], sets: &mut [u64; LANES]) {
    for (group, sets) in sets.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut in_registers = *sets;
        for options in options {
            (0..8).for_each(|lane| {
                in_registers[lane] |= bits[usize::from(options[8 * group + lane])]
            });
        }
        *sets = in_registers;
    }
}
