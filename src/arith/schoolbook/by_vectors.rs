//! Schoolbook products in vectors, several columns at a time.
//!
//! The operands are cut into digits of 28 bits. A product of two digits has 56 bits, so a 64-bit
//! lane can add up a whole column without a carry. Seven limbs make sixteen digits.

use bytemuck::Zeroable;

use crate::arith::lanes::Lanes;
use crate::arith::limbs;

const DIGIT_BITS: usize = 28;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;
const GROUP_LIMBS: usize = 7;
const GROUP_DIGITS: usize = 16;
/// The most products that a lane adds up. That leaves room for a carry.
const MOST_ROWS: usize = 254;
/// Neighbouring rows look at nearly the same digits, so taking several at once saves loads.
const ROWS_AT_ONCE: usize = 2;
/// The zeros around the long operand, so that no window leaves it. One group of them is below it.
const PADDING: usize = 2 * GROUP_DIGITS + ROWS_AT_ONCE;
/// The digits of operands up to this long together are kept on the stack.
const STACK_DIGITS: usize = 320;

/// Does what [`super::product`] does.
pub(super) fn product<L: Lanes>(
    lanes: L,
    left: &[u64],
    right: &[u64],
    first: usize,
    output: &mut [u64],
) {
    let (short, long) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    // Limbs of the long operand that reach no wanted column are dropped.
    let skipped = first.saturating_sub(short.len() + 1).min(long.len());
    let (long, first) = (&long[skipped..long.len().min(first + output.len())], first - skipped);
    // Zeros below the long operand move the first wanted limb to the start of a group.
    let lift = first.next_multiple_of(GROUP_LIMBS) - first;
    let [rows, width] =
        [short.len(), lift + long.len()].map(|limbs| limbs.div_ceil(GROUP_LIMBS) * GROUP_DIGITS);
    let (mut on_stack, mut on_heap) = ([0; STACK_DIGITS], Vec::new());
    let length = rows + width + PADDING;
    let digits = on_stack.get_mut(..length).unwrap_or_else(|| {
        on_heap.resize(length, 0);
        &mut on_heap
    });
    lanes.enter(
        #[inline(always)]
        || {
            let (factors, padded) = digits.split_at_mut(rows);
            cut(short, 0, factors);
            cut(long, lift, &mut padded[GROUP_DIGITS..]);
            let factors = &factors[..digits_in(short.len())];
            let padded = &padded[..digits_in(lift + long.len()) + PADDING];
            let mut carry = 0;
            for (group, output) in
                ((first + lift) / GROUP_LIMBS..).zip(output.chunks_mut(GROUP_LIMBS))
            {
                let limbs =
                    group_of_limbs(lanes, factors, padded, group * GROUP_DIGITS, &mut carry);
                match output.first_chunk_mut() {
                    Some(whole) => *whole = limbs,
                    None => output.copy_from_slice(&limbs[..output.len()]),
                }
            }
        },
    );
}

fn digits_in(limbs: usize) -> usize {
    (64 * limbs).div_ceil(DIGIT_BITS).next_multiple_of(ROWS_AT_ONCE)
}

/// Returns the seven limbs that the sixteen columns from `start` on add up to.
#[inline(always)]
fn group_of_limbs<L: Lanes>(
    lanes: L,
    factors: &[u32],
    padded: &[u32],
    start: usize,
    carry: &mut u64,
) -> [u64; GROUP_LIMBS] {
    let end = factors.len().min(start + GROUP_DIGITS);
    let rows = &factors[start.saturating_sub(padded.len() - PADDING).min(end)..end];
    let windows = padded.get(start + GROUP_DIGITS - end..).unwrap_or_default();
    let (earlier, last) = rows.split_at(rows.len().saturating_sub(MOST_ROWS));
    let mut limbs = join(&column_sums(lanes, last, windows), carry);
    for (index, rows) in (1..).zip(earlier.rchunks(MOST_ROWS)) {
        let mut own_carry = 0;
        let addend = join(&column_sums(lanes, rows, &windows[index * MOST_ROWS..]), &mut own_carry);
        *carry += own_carry + u64::from(limbs::add_into(&mut limbs, &addend));
    }
    limbs
}

/// Multiplies the last row by the digits from the second of `windows` on, the row before it by those
/// from the third on, and so on. Returns the sums of sixteen columns.
#[inline(always)]
fn column_sums<L: Lanes>(lanes: L, rows: &[u32], mut windows: &[u32]) -> [u64; GROUP_DIGITS] {
    let mut sums = [lanes.wide_from(L::Words::zeroed()); GROUP_DIGITS];
    let sums = &mut sums[..GROUP_DIGITS / L::WIDTH];
    for factors in rows.as_chunks::<ROWS_AT_ONCE>().0.iter().rev() {
        let Some(window) = windows.first_chunk::<{ GROUP_DIGITS + ROWS_AT_ONCE + 1 }>() else {
            break;
        };
        for (row, &factor) in factors.iter().rev().enumerate() {
            for (vector, sum) in sums.iter_mut().enumerate() {
                let digits = &window[1 + row + vector * L::WIDTH..];
                *sum = lanes.add_wide(*sum, lanes.multiply_window(digits, lanes.splat(factor)));
            }
        }
        windows = &windows[ROWS_AT_ONCE..];
    }
    let mut words = [0; GROUP_DIGITS];
    for (words, sum) in bytemuck::cast_slice_mut(&mut words).iter_mut().zip(sums) {
        *words = lanes.to_words(*sum);
    }
    words
}

/// Writes the digits of `limbs`, moved up by `lift` limbs.
#[inline(always)]
fn cut(limbs: &[u64], lift: usize, digits: &mut [u32]) {
    let (head, limbs) = limbs.split_at(limbs.len().min((GROUP_LIMBS - lift) % GROUP_LIMBS));
    let (groups, tail) = limbs.as_chunks::<GROUP_LIMBS>();
    let partial = |limbs: &[u64], lift: usize| {
        let limb = |place: usize| limbs.get(place.wrapping_sub(lift)).copied().unwrap_or(0);
        (!limbs.is_empty()).then(|| std::array::from_fn(limb))
    };
    let (head, tail) = (partial(head, lift), partial(tail, 0));
    let mut digits = digits.as_chunks_mut::<GROUP_DIGITS>().0.iter_mut();
    for groups in [head.as_slice(), groups, tail.as_slice()] {
        for (group, digits) in groups.iter().zip(&mut digits) {
            cut_group(group, digits);
        }
    }
}

/// Two digits are seven bytes.
#[inline(always)]
fn cut_group(group: &[u64; GROUP_LIMBS], digits: &mut [u32; GROUP_DIGITS]) {
    let swapped = group.map(u64::to_le);
    let bytes: &[u8] =
        bytemuck::cast_slice(if cfg!(target_endian = "little") { group } else { &swapped });
    let word = |start: usize| u64::from_le_bytes(*bytes[start..].first_chunk().expect("it fits"));
    let pairs = [word(0), word(7), word(14), word(21), word(28), word(35), word(42), word(48) >> 8];
    for (pair, bits) in digits.as_chunks_mut::<2>().0.iter_mut().zip(pairs) {
        *pair = bytemuck::cast(
            (bits & DIGIT_MASK | bits << 4 & DIGIT_MASK << 32)
                .rotate_left(if cfg!(target_endian = "little") { 0 } else { 32 }),
        );
    }
}

/// Carries through sixteen column sums, and returns them as seven limbs.
#[inline(always)]
fn join(sums: &[u64; GROUP_DIGITS], carry: &mut u64) -> [u64; GROUP_LIMBS] {
    let mut pairs = [0; GROUP_DIGITS / 2];
    for (pair, &[low, high]) in pairs.iter_mut().zip(sums.as_chunks::<2>().0) {
        let low = low + *carry;
        let high = high + (low >> DIGIT_BITS);
        (*pair, *carry) =
            (low & DIGIT_MASK | (high & DIGIT_MASK) << DIGIT_BITS, high >> DIGIT_BITS);
    }
    let mut limbs = [0; GROUP_LIMBS];
    for (place, limb) in limbs.iter_mut().enumerate() {
        *limb = pairs[place] >> (8 * place) | pairs[place + 1] << (2 * DIGIT_BITS - 8 * place);
    }
    limbs
}
