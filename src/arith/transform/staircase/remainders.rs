//! From residues back to the digits of the product, by the Chinese remainder theorem.
//!
//! With M the product of the primes, a column is the sum of y·M/p over its residues y, less a multiple of M.
//! These long numbers are kept as eight *pieces* of 26 bits, without carries, and the top piece tells the
//! multiple. Four pieces make a digit.

use std::hint::black_box;

use bytemuck::{Pod, Zeroable, cast, cast_ref};

use super::field::PRIMES;
use super::{DIGIT_BITS, Digit, Shape, limbs_in};
use crate::arith::lanes::{LANES, SignedLanes};
use crate::arith::parallel;

const PIECE_BITS: u32 = DIGIT_BITS / 4;
type Pieces = [i64; 8];

/// Returns the product of all primes but the one in this lane. The top piece takes what is left.
const fn product_without(skipped: usize) -> Pieces {
    let (mut pieces, mut lane) = ([1, 0, 0, 0, 0, 0, 0, 0], 0);
    while lane < LANES {
        let (mut carry, mut place) = (0, 0);
        while place < 8 && lane != skipped {
            let sum = pieces[place] * PRIMES[lane] as i64 + carry;
            pieces[place] = if place < 7 { sum % (1 << PIECE_BITS) } else { sum };
            (carry, place) = (sum >> PIECE_BITS, place + 1);
        }
        lane += 1;
    }
    pieces
}

const MODULUS: Pieces = product_without(LANES);

/// A column of up to this many times 2^104 in size is recovered exactly. That is 0.49M.
pub(super) const LARGEST_COLUMN: i128 = (MODULUS[7] as i128 / 100 * 49) << (3 * PIECE_BITS);

#[repr(align(32))]
struct Tables {
    /// M/p for each prime.
    cofactors: [Pieces; LANES],
    /// Entry j is (32 - j)·M. Residues are below 3.2p in size, so the sum of y·M/p is below 26M.
    multiples: [Pieces; 64],
}

static TABLES: Tables = {
    let (mut tables, mut index) =
        (Tables { cofactors: [[0; 8]; LANES], multiples: [[0; 8]; 64] }, 0);
    while index < 64 * 8 {
        if index < LANES {
            tables.cofactors[index] = product_without(index);
        }
        tables.multiples[index / 8][index % 8] = (32 - index as i64 / 8) * MODULUS[index % 8];
        index += 1;
    }
    tables
};

/// A longer block is recovered in runs of this many digits. The runs at one position of all blocks share
/// their cache lines, so they are taken together.
const RUN: usize = 512;

/// Writes the digits of the product, whose columns have their residues in `data`.
pub(super) fn recover<L: SignedLanes>(
    lanes: L,
    shape: Shape,
    data: &[L::Signed],
    digits: &mut [Digit],
) {
    if shape.length <= RUN {
        recover_run(lanes, shape, data, 0, digits);
        return;
    }
    let mut carries = vec![0; digits.len() / RUN];
    let mut runs = Vec::from_iter((0..).step_by(RUN).zip(digits.chunks_mut(RUN).zip(&mut carries)));
    runs.sort_by_key(|(first, _)| first % shape.length);
    share_runs(&mut runs, &|(first, (digits, carry))| {
        **carry = recover_run(lanes, shape, data, *first, digits);
    });
    let mut carry = 0;
    for (run, own_carry) in digits.chunks_mut(RUN).zip(carries) {
        carry = add_carry(run, carry) + own_carry;
    }
}

fn share_runs<R: Send>(runs: &mut [R], recover: &(impl Fn(&mut R) + Sync)) {
    let limbs = limbs_in(runs.len() * RUN);
    if !parallel::is_worthwhile(limbs) {
        return runs.iter_mut().for_each(recover);
    }
    let (earlier, later) = runs.split_at_mut(runs.len() / 2);
    parallel::join(limbs, || share_runs(earlier, recover), || share_runs(later, recover));
}

/// Adds a carry of either sign, and returns the carry out of the last digit.
fn add_carry(digits: &mut [Digit], mut carry: i128) -> i128 {
    for byte in digits.as_flattened_mut() {
        if carry == 0 {
            break;
        }
        carry += i128::from(*byte);
        (*byte, carry) = (carry as u8, carry >> 8);
    }
    carry
}

/// Writes the digits that the columns from `first` on add up to, and returns the carry out of the last.
fn recover_run<L: SignedLanes>(
    lanes: L,
    shape: Shape,
    data: &[L::Signed],
    first: usize,
    digits: &mut [Digit],
) -> i128 {
    lanes.enter(
        #[inline(always)]
        || {
            let mut columns = Columns::new(shape, data, first);
            let mut pipeline = Pipeline::new(lanes);
            for step in 0..DELAY {
                pipeline.advance(step, columns.next());
            }
            // The last steps take in columns from beyond the run, which never reach its digits.
            for (step, digit) in (DELAY..).zip(&mut *digits) {
                pipeline.advance(step, columns.next());
                pipeline.pack(step - DELAY, digit);
            }
            pipeline.carry_out(digits.len() - 1)
        },
    )
}

/// Reads the residues of the columns in order, and starts again after the last.
struct Columns<'a, V> {
    data: &'a [V],
    blocks: usize,
    place: usize,
}

impl<'a, V: Copy> Columns<'a, V> {
    #[inline(always)]
    fn new(Shape { length, blocks }: Shape, data: &'a [V], first: usize) -> Self {
        Self { data, blocks, place: first % length * blocks + first / length }
    }

    #[inline(always)]
    fn next(&mut self) -> V {
        // The place has left one block, and moves to the start of the next.
        while self.place >= self.data.len() {
            self.place -= self.data.len() - 1;
        }
        let residues = self.data[self.place];
        self.place += self.blocks;
        residues
    }
}

/// The steps from one stage of the pipeline to the next.
const LAG: usize = 3;
const DELAY: usize = 3 * LAG;
const RING: usize = (DELAY + 1).next_power_of_two();

/// A column passes through four stages, which in turn use vectors and single lanes. Each stage works some
/// columns behind the one before it, so that no load waits for a store. The stages keep zeros as they are.
struct Pipeline<L: SignedLanes> {
    lanes: L,
    cofactors: [[L::Factors; 2]; LANES],
    residues: [L::Signed; RING],
    /// The lower and the upper pieces of each column.
    pieces: [[L::Sums; 2]; RING],
    /// The upper pieces of the latest column, which belong to the next digit.
    above: L::Sums,
    carry: i64,
}

impl<L: SignedLanes> Pipeline<L> {
    #[inline(always)]
    fn new(lanes: L) -> Self {
        let mut cofactors = [[L::Factors::zeroed(); 2]; LANES];
        for (factors, &pieces) in cofactors.iter_mut().zip(&TABLES.cofactors) {
            let [lower, upper]: [L::Sums; 2] = cast(pieces);
            *factors = [lanes.low_words(lower), lanes.low_words(upper)];
        }
        let (residues, pieces, above) = Zeroable::zeroed();
        Self { lanes, cofactors: black_box(cofactors), residues, pieces, above, carry: 0 }
    }

    #[inline(always)]
    fn advance(&mut self, step: usize, residues: L::Signed) {
        self.residues[step % RING] = residues;
        self.combine(step.wrapping_sub(LAG) % RING);
        self.reduce(step.wrapping_sub(2 * LAG) % RING);
    }

    /// Adds up y·M/p.
    #[inline(always)]
    fn combine(&mut self, slot: usize) {
        let (lanes, mut sums) = (self.lanes, [L::Sums::zeroed(); 2]);
        let residues: &[i32; LANES] = cast_ref(&self.residues[slot]);
        for (&residue, cofactor) in residues.iter().zip(&self.cofactors) {
            let residue = lanes.splat_factor(residue);
            sums[0] = lanes.add_products(sums[0], residue, cofactor[0]);
            sums[1] = lanes.add_products(sums[1], residue, cofactor[1]);
        }
        self.pieces[slot] = sums;
    }

    /// Takes off the nearest multiple of M, and adds the upper pieces of the column before.
    #[inline(always)]
    fn reduce(&mut self, slot: usize) {
        const RECIPROCAL: i64 = ((1_i128 << 68) / MODULUS[7] as i128) as i64;
        let (lanes, [lower, upper]) = (self.lanes, self.pieces[slot]);
        let top = as_pieces(&self.pieces[slot])[7];
        // This is 32.5 + top/MODULUS[7], rounded down.
        let index = (((top >> 20) * RECIPROCAL + (65 << 47)) >> 48) as usize;
        let multiple: [L::Sums; 2] = cast(TABLES.multiples[index % 64]);
        let lower = lanes.add_sums(lanes.add_sums(lower, multiple[0]), self.above);
        self.above = lanes.add_sums(upper, multiple[1]);
        self.pieces[slot] = [lower, self.above];
    }

    /// Carries through the lower pieces, and writes them as two words that overlap.
    #[inline(always)]
    fn pack(&mut self, column: usize, digit: &mut Digit) {
        let [first, second, third, fourth, ..] = *as_pieces(&self.pieces[column % RING]);
        let first = first + self.carry;
        let low = first.wrapping_add(second << PIECE_BITS);
        let second = second + (first >> PIECE_BITS);
        let upper_half = third.wrapping_add(fourth << PIECE_BITS);
        let high = (second >> (40 - PIECE_BITS)).wrapping_add(upper_half << (2 * PIECE_BITS - 40));
        self.carry = (fourth + ((third + (second >> PIECE_BITS)) >> PIECE_BITS)) >> PIECE_BITS;
        digit[..8].copy_from_slice(&low.to_le_bytes());
        digit[5..].copy_from_slice(&high.to_le_bytes());
    }

    /// Returns what the column that was packed last leaves for the next digit.
    #[inline(always)]
    fn carry_out(&self, column: usize) -> i128 {
        let upper = as_pieces(&self.pieces[column % RING])[4..].iter().rev();
        upper.fold(0, |sum, &piece| (sum << PIECE_BITS) + i128::from(piece))
            + i128::from(self.carry)
    }
}

#[inline(always)]
fn as_pieces<S: Pod>(sums: &[S; 2]) -> &Pieces {
    cast_ref(sums)
}
