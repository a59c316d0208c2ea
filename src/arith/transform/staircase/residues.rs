//! From the digits of n and of θ to their residues, in the order of the leaves.

use bytemuck::{Zeroable, cast};

use super::field::{Field, PRIMES, each_prime};
use super::{DIGIT_BITS, DIGIT_BYTES, Digit, Shape, limbs_in};
use crate::arith::lanes::{LANES, SignedLanes};
use crate::arith::parallel;
use crate::arith::transform::primes::{inverse, multiply, power};

/// The positions that are filled together, so that their leaves stay in the first-level cache.
const TILE: usize = 32;

/// Undoes three divisions by 2^32, which are in the residues of n, in those of θ, and in the leaves. It also
/// divides by the product of the other primes, as the Chinese remainder theorem asks.
const SCALE: [i32; LANES] = each_prime!(prime => {
    let (mut scale, mut other) = (power(2, 96, prime), 0);
    while other < LANES {
        if PRIMES[other] != prime {
            scale = multiply(scale, inverse(PRIMES[other] % prime, prime), prime);
        }
        other += 1;
    }
    scale
});

/// A digit is read as 40, 32 and 32 bits. These are the weights of the last two parts.
#[derive(Clone, Copy)]
pub(super) struct Weights<L: SignedLanes>([[L::Factors; 2]; 2]);

impl<L: SignedLanes> Weights<L> {
    #[inline(always)]
    pub(super) fn new(lanes: L) -> Self {
        const MIDDLE: [i32; LANES] = each_prime!(prime => power(2, 40, prime));
        const HIGH: [i32; LANES] = each_prime!(prime => power(2, 72, prime));
        // The compiler would replace products by known constants with slower code.
        std::hint::black_box(Self([lanes.deal(cast(MIDDLE)), lanes.deal(cast(HIGH))]))
    }

    /// Returns the residues of a digit over 2^32, between -p/2 and 2.6p.
    #[inline(always)]
    pub(super) fn residues(self, field: Field<L>, digit: &Digit) -> L::Signed {
        let [a, b, c, d, e, f, g, h, i, j, k, l, m] = *digit;
        let low = i64::from_le_bytes([a, b, c, d, e, f, g, h]) & ((1 << 40) - 1);
        let (lanes, mut groups) = (field.lanes, [cast([low; 4]); 2]);
        let middle = lanes.splat_factor(i32::from_le_bytes([f, g, h, i]));
        let high = lanes.splat_factor(i32::from_le_bytes([j, k, l, m]));
        for (group, sums) in groups.iter_mut().enumerate() {
            *sums = lanes.add_unsigned_products(*sums, middle, self.0[0][group]);
            *sums = lanes.add_unsigned_products(*sums, high, self.0[1][group]);
            *sums = field.clear_low_words(*sums, group);
        }
        lanes.high_words(groups)
    }
}

/// Writes the residues of the digits of n.
pub(super) fn load_number<L: SignedLanes>(
    field: &Field<L>,
    shape: Shape,
    digits: &[Digit],
    data: &mut [L::Signed],
) {
    share_positions(shape, 0, data, &mut [], &|first, data, _| {
        field.lanes.enter(
            #[inline(always)]
            || {
                let (field, weights) = (*field, Weights::new(field.lanes));
                let (Shape { length, blocks }, tile) = (shape, TILE.min(shape.length));
                for (start, leaves) in (first..).step_by(tile).zip(data.chunks_mut(tile * blocks)) {
                    for block in 0..blocks {
                        let mut place = block;
                        for digit in &digits[block * length + start..][..tile] {
                            leaves[place] = weights.residues(field, digit);
                            place += blocks;
                        }
                    }
                }
            },
        );
    });
}

/// Writes the windows of θ at both children of the root. Window d has the digit d·m - e at the position e
/// of its cycle, for -m < e < m. No product reads the position m.
pub(super) fn load_windows<L: SignedLanes>(
    field: &Field<L>,
    shape: Shape,
    theta: &[u8],
    data: &mut [L::Signed],
) {
    // The way back up the tree multiplies by the number of leaves, 2m.
    let inverse_leaves = each_prime!(prime => prime - (prime - 1) / (2 * shape.length as u64));
    let (low, high) = data.split_at_mut(shape.digits());
    share_positions(shape, 0, low, high, &|first, low, high| {
        field.lanes.enter(
            #[inline(always)]
            || {
                let (field, weights) = (*field, Weights::new(field.lanes));
                let scale =
                    field.twiddle(field.times(cast(SCALE), field.twiddle(cast(inverse_leaves))));
                let scales = [scale, field.negate(scale)];
                let leaves = low.chunks_mut(shape.blocks).zip(high.chunks_mut(shape.blocks));
                for (position, (low, high)) in (first..).zip(leaves) {
                    let mut previous = L::Signed::zeroed();
                    // Each digit is in the upper half of one window, and in the lower half of the next.
                    for window in usize::from(position > 0)..=shape.blocks {
                        let digit = balanced_digit(theta, window * shape.length - position);
                        let [size @ .., _, _, _] = digit.unsigned_abs().to_le_bytes();
                        let next = field
                            .times(weights.residues(field, &size), scales[usize::from(digit < 0)]);
                        if let Some(below) = window.checked_sub(1) {
                            (low[below], high[below]) = field.sum_and_difference(previous, next);
                        }
                        previous = next;
                    }
                }
            },
        );
    });
}

/// Returns the digit of θ at this place after the point, between -2^103 and 2^103. The digits up to any
/// place make θ rounded to that place, so the digit at place 0 is 0 or 1.
#[inline(always)]
pub(super) fn balanced_digit(theta: &[u8], place: usize) -> i128 {
    let end = (theta.len() + DIGIT_BYTES).saturating_sub(DIGIT_BYTES * place);
    let bytes = match theta.get(..end).and_then(<[u8]>::last_chunk) {
        Some(bytes) => *bytes,
        None => padded_bytes(theta, end),
    };
    // Read with a sign, a digit borrows from the place above if its top bit is set. So it repays the place
    // below by that one's top bit.
    let with_next_bit = i128::from_le_bytes(bytes) >> (127 - DIGIT_BITS);
    (with_next_bit + 1) >> 1
}

/// Returns the sixteen bytes before `end`, with zeros beyond both ends of θ.
#[cold]
fn padded_bytes(theta: &[u8], end: usize) -> [u8; 16] {
    std::array::from_fn(|byte| theta.get((end + byte).wrapping_sub(16)).copied().unwrap_or(0))
}

/// Calls `fill` on runs of leaves that together make up `low` and `high`, each with its first position.
/// `high` is as long as `low`, or empty.
fn share_positions<V: Send>(
    shape: Shape,
    first: usize,
    low: &mut [V],
    high: &mut [V],
    fill: &(impl Fn(usize, &mut [V], &mut [V]) + Sync),
) {
    let (limbs, middle) = (limbs_in(low.len()), low.len() / 2);
    if !parallel::is_worthwhile(limbs) {
        return fill(first, low, high);
    }
    let ((low, later_low), (high, later_high)) =
        (low.split_at_mut(middle), high.split_at_mut(high.len() / 2));
    parallel::join(
        limbs,
        || share_positions(shape, first, low, high, fill),
        || share_positions(shape, first + middle / shape.blocks, later_low, later_high, fill),
    );
}
