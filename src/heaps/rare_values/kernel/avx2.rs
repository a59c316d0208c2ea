//! The inner loops on AVX2. `kernel` says what each does.

use std::arch::x86_64::*;
use std::ops::Range;

use super::{BLOCK, LANES, NOT_COMMON, Planes, Probe, WITNESS_GROUP};
use crate::heaps::values::Cell;

/// The most pairs of planes that fit in the registers.
const PAIRS_IN_A_PASS: usize = 5;

#[target_feature(enable = "avx2")]
pub(super) fn mark_ranks(
    ranks: &[u8],
    probes: &[Probe],
    wanted: Range<usize>,
    planes: &mut Planes,
) {
    let pairs = &mut planes.as_chunks_mut().0[wanted.start / 2..wanted.end / 2];
    for (first, pass) in
        (wanted.start as u8 / 2..).step_by(PAIRS_IN_A_PASS).zip(pairs.chunks_mut(PAIRS_IN_A_PASS))
    {
        match pass.len() {
            1 => mark_pairs::<1>(ranks, probes, first, pass),
            2 => mark_pairs::<2>(ranks, probes, first, pass),
            3 => mark_pairs::<3>(ranks, probes, first, pass),
            4 => mark_pairs::<4>(ranks, probes, first, pass),
            _ => mark_pairs::<PAIRS_IN_A_PASS>(ranks, probes, first, pass),
        }
    }
}

/// A pair of planes covers sixteen ranks, so a byte shuffle turns a rank into its bit.
#[target_feature(enable = "avx2")]
fn mark_pairs<const PAIRS: usize>(
    ranks: &[u8],
    probes: &[Probe],
    first: u8,
    output: &mut [[[u8; LANES]; 2]],
) {
    const BITS: i64 = i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
    let tables = [_mm256_setr_epi64x(BITS, 0, BITS, 0), _mm256_setr_epi64x(0, BITS, 0, BITS)];
    let mut planes = [[_mm256_setzero_si256(); 2]; PAIRS];
    for probe in probes {
        let others = load(ranks, ranks.len() - probe.distance as usize);
        let is_rare = _mm256_cmpeq_epi8(others, splat(NOT_COMMON));
        let options = _mm256_or_si256(_mm256_xor_si256(others, splat(probe.rank)), is_rare);
        let mut offsets = _mm256_sub_epi8(options, splat(16 * first));
        for pair in &mut planes {
            // An offset of 16 or more gets its top bit set, for which the shuffle gives 0.
            let indices = _mm256_adds_epu8(offsets, splat(0x70));
            pair[0] = _mm256_or_si256(pair[0], _mm256_shuffle_epi8(tables[0], indices));
            pair[1] = _mm256_or_si256(pair[1], _mm256_shuffle_epi8(tables[1], indices));
            offsets = _mm256_sub_epi8(offsets, splat(16));
        }
    }
    for (output, pair) in output.iter_mut().zip(planes) {
        *output = bytemuck::cast(pair);
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn close_lanes(
    ranks: &[u8],
    origin: usize,
    witnesses: &[Probe],
    is_open: &mut [u8; BLOCK],
) -> usize {
    let mut open: [__m256i; BLOCK / LANES] = bytemuck::cast(*is_open);
    let mut used = 0;
    for group in witnesses.chunks(WITNESS_GROUP) {
        for witness in group {
            let others = &ranks[origin - witness.distance as usize..][..BLOCK];
            for (index, open) in open.iter_mut().enumerate() {
                let is_found = _mm256_cmpeq_epi8(load(others, index * LANES), splat(witness.rank));
                *open = _mm256_andnot_si256(is_found, *open);
            }
        }
        used += group.len();
        let any =
            _mm256_or_si256(_mm256_or_si256(open[0], open[1]), _mm256_or_si256(open[2], open[3]));
        if _mm256_testz_si256(any, any) == 1 {
            break;
        }
    }
    *is_open = bytemuck::cast(open);
    used
}

#[target_feature(enable = "avx2")]
pub(super) fn find_pair<T: Cell>(left: &[T], right: &[T], wanted: T) -> Option<usize> {
    super::find_pair(left, right, wanted)
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8], start: usize) -> __m256i {
    bytemuck::pod_read_unaligned(&bytes[start..start + LANES])
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}
