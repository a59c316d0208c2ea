//! Encoding, by finding the fractional part of n/β^j at each point j of ever finer grids.

use num_bigint::BigUint;

use super::level::{Level, Multiplier, subtract_along_odd_points, width};
use crate::arith::limbs::LIMB_BITS;
use crate::sequences::inverse_phi::floor_div_phi;
use crate::zeckendorf::words::{FIBONACCI, WORD_LUCAS, moved_down};

/// 3/16. With this added, the floor of n/β^j is never below the number that the words from j up make.
const RAISE: u64 = 3 << 60;

/// A fraction on grid 1.
type Fraction = [u64; width(0)];

/// Returns the value of each word of `n`, which is below β^`count`.
pub(in crate::zeckendorf) fn encode(n: &BigUint, count: usize) -> Vec<u64> {
    let mut values = word_values(fractions(n, count).as_chunks().0);
    values.truncate(count);
    values
}

/// Returns the fractions at the points 1 to `count` + 1.
#[expect(clippy::redundant_closure, reason = "only a closure is sure to be inlined at each level")]
fn fractions(n: &BigUint, count: usize) -> Vec<u64> {
    let top = count.ilog2() as usize;
    let (mut grid, mut finer) = (first_grid(n, top), Vec::new());
    for level in (0..top).rev() {
        let (narrow, points) = (width(level), grid.len() / width(level + 1));
        finer.resize(2 * points * narrow, 0);
        Level::at(level).for_each_piece(
            points,
            &grid,
            &mut finer,
            #[inline(always)]
            |by, point, pair| split_point(by, point, pair),
        );
        subtract_along_odd_points(&mut finer, narrow);
        finer.truncate((count + 1).div_ceil(1 << level) * narrow);
        std::mem::swap(&mut grid, &mut finer);
    }
    grid
}

/// Returns the fractions at k = 2^`level` and at 2k. Since n is below β^2k, L(k) can stand for β^k.
fn first_grid(n: &BigUint, level: usize) -> Vec<u64> {
    let (constants, width) = (Level::at(level), width(level));
    let first = constants.low_quotient(&(n << (width as u64 * LIMB_BITS)));
    let second = constants.low_quotient(&first);
    let mut grid = Vec::with_capacity(2 * width);
    for (quotient, end) in [(first, width), (second, 2 * width)] {
        grid.extend(quotient.iter_u64_digits().take(width));
        grid.resize(end, 0);
    }
    grid
}

/// Writes L(k) times a fraction of grid 2k, and then that fraction itself, both cut for grid k.
#[inline(always)]
fn split_point(by: Multiplier<'_>, point: &[u64], pair: &mut [u64]) {
    let (narrow, wide) = by.widths();
    let (point, pair) = (&point[..wide], &mut pair[..2 * narrow]);
    by.times(point, wide - narrow - 1, &mut pair[..=narrow]);
    pair.copy_within(1..=narrow, 0);
    pair[narrow..].copy_from_slice(&point[wide - narrow..]);
}

/// Finds the words from the top down, given the fractions at 1, 2, 3, ....
///
/// The floor t(j) of n/β^j + 3/16 is the number that the words from j up make, or has an *excess* of 1.
/// Take t(j + 1), moved up by a word, from t(j). If the `rest` is negative, t(j + 1) has an excess, and if
/// it is positive, it has none. A rest of 0 is a *tie*, which only a lower word can decide.
fn word_values(fractions: &[Fraction]) -> Vec<u64> {
    let mut values = vec![0; fractions.len() + 1];
    let (mut value, mut has_excess, mut ties) = (0_u64, false, 0);
    for place in (1..values.len()).rev() {
        // `value` is the word at `place`, with any excess. A tie is taken as an excess for now.
        let down = floor_div_phi(&(value + 1));
        let rest = weight(fractions, place - 1) + moved_down(value, down) - i64::from(has_excess);
        has_excess = (rest <= 0) & (value > 0);
        values[place] = value - u64::from(has_excess);
        if ties > 0 && rest > 0 {
            carry_over_ties(&mut values[place..], ties);
        }
        ties = if rest == 0 && has_excess { ties + 1 } else { 0 };
        // Taking 1 from this word is worth so much in the word below.
        let gap = FIBONACCI[89] + (down - floor_div_phi(&value)) * FIBONACCI[88];
        value = (u64::from(has_excess) * gap).wrapping_add_signed(rest);
    }
    values[0] = value;
    if ties > 0 {
        carry_over_ties(&mut values, ties);
    }
    values
}

/// Corrects a run of ties that had no excess after all. Its words are 0, and the next is 1 more.
fn carry_over_ties(values: &mut [u64], ties: usize) {
    values[..ties].fill(0);
    values[ties] += 1;
}

/// Returns t(j) - L(1)·t(j + 1) + t(j + 2) for j = `place`. The long parts of the floors cancel, so
/// their fractions are enough.
#[inline]
fn weight(fractions: &[Fraction], place: usize) -> i64 {
    // The fraction at 0 is 0, and those past the grid are negligible.
    let raised = |point: usize| {
        let [low, high] = fractions.get(point.wrapping_sub(1)).copied().unwrap_or_default();
        (i128::from(low), i128::from(high.wrapping_add(RAISE)))
    };
    let (lucas, (low, high)) = (i128::from(WORD_LUCAS), raised(place + 1));
    let product = lucas * high + ((lucas * low) >> 64);
    let sum = product - raised(place).1 - raised(place + 2).1 - (lucas - 2) * i128::from(RAISE);
    debug_assert!((sum as i64).unsigned_abs() < 1 << 61, "the sum is within 1/8 of an integer");
    ((sum + (1 << 63)) >> 64) as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::limbs;
    use crate::arith::samples::{all_ones, in_runs, random};
    use crate::sequences::fibonacci;
    use crate::zeckendorf::words::WORD_DIGITS;

    /// n/φ^m = n·F(m - 1) - n·F(m)/φ for an even m. This returns its fraction, rounded up.
    fn exact_fraction(n: &BigUint, point: usize) -> u128 {
        let multiple = (n * fibonacci::pair(point as u64 * WORD_DIGITS).1) << 128;
        let [low, high] = limbs::array(&floor_div_phi::<BigUint>(&multiple));
        (u128::from(high) << 64 | u128::from(low)).wrapping_neg()
    }

    #[test]
    fn errors_add_up_to_no_more_than_the_proof_allows() {
        for count in [97, 127, 128, 255, 300, 1023, 1024] {
            let length = count * 61 / 64;
            let largest = fibonacci::lucas::<BigUint>(count as u64 * WORD_DIGITS).unwrap() - 1_u8;
            for n in [random(length, 1), all_ones(length), in_runs(length, 2), largest] {
                let grid = fractions(&n, count);
                // δ(1) is below 2^7 in the last place.
                let bound = (4 * (count as u128 + 1) * u128::from(count.ilog2() + 1)) << 7;
                for point in (1..=count).step_by(count / 16 + 1).chain([count, count + 1]) {
                    let [low, high] = grid.as_chunks::<2>().0[point - 1].map(u128::from);
                    let error = (high << 64 | low).wrapping_sub(exact_fraction(&n, point)) as i128;
                    assert!(error.unsigned_abs() < bound, "point {point} of {count}");
                }
            }
        }
    }
}
