//! ⌊n/φ⌋ for big integers: an estimate from the cached constant, and an exact tie-break.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::constant::{InversePhi, top_limb};
use super::{FloorAndSequence, Side, words};
use crate::arith::fraction::{Estimate, Fraction, MARGIN, STACK_LIMBS, is_clear_of};
use crate::arith::lanes::Backend;
use crate::arith::limbs::{self, LIMB_BITS};
use crate::arith::schoolbook::by_words;
use crate::arith::wrapped::{LongOperand, short_difference};
use crate::sequences::rotation::Rotation;

static INVERSE_PHI: Fraction<InversePhi> = Fraction::new(InversePhi);

/// 1/φ² = 1 - 1/φ. A number is lower when the fraction of n/φ is above this.
const LOWER_BOUNDARY: u64 = top_limb(0).wrapping_neg();

/// Up to this length, the whole product costs little more than two passes over the limbs.
const SHORT_LIMBS: usize = 8;

pub(crate) fn release() {
    INVERSE_PHI.release();
}

/// Returns ⌊n/φ⌋ + `whole`·n.
pub(super) fn floor(n: &BigUint, whole: u8) -> BigUint {
    let in_words = n
        .to_u128()
        .and_then(|n| n.checked_mul(whole.into())?.checked_add(words::floor_double_word(n)));
    match in_words {
        Some(floor) => floor.into(),
        None => INVERSE_PHI.floor(n, whole, |candidate| reaches(n, whole, candidate)),
    }
}

pub(super) fn floor_and_sequence(n: &BigUint) -> FloorAndSequence<BigUint> {
    if let Some(n) = n.to_u128() {
        let FloorAndSequence { floor, is_lower } = super::floor_and_sequence(&n);
        return FloorAndSequence { floor: floor.into(), is_lower };
    }
    let Estimate { whole, fraction } = settled(n);
    let is_lower = if is_clear_of(fraction, LOWER_BOUNDARY, 2 * MARGIN) {
        fraction > LOWER_BOUNDARY
    } else {
        reaches(&(n + 1_u8), 0, &(&whole + 1_u8))
    };
    FloorAndSequence { floor: whole, is_lower }
}

/// Returns ⌊n/φ⌋, and the state that steps on from it.
pub(crate) fn start_rotation(n: &BigUint) -> (BigUint, Rotation) {
    let Estimate { whole, fraction } = settled(n);
    (whole, Rotation::new(fraction, top_limb(0)))
}

#[inline]
fn settled(n: &BigUint) -> Estimate {
    INVERSE_PHI.times(n).settle(|candidate| reaches(n, 0, candidate))
}

/// Whether n/φ ≥ q for q = m - `whole`·n, given that the two are within 2^-28 of each other.
///
/// Completing the square in q² + qn ≤ n² gives (2q + n)² ≤ 5n². The two sides then differ by less
/// than n/2^24, so their low halves are enough.
#[cold]
fn reaches(n: &BigUint, whole: u8, m: &BigUint) -> bool {
    let length = limbs::count(n).max(1);
    if length <= SHORT_LIMBS {
        return reaches_short::<SHORT_LIMBS>(n, whole, m, length);
    } else if length <= STACK_LIMBS {
        return reaches_short::<STACK_LIMBS>(n, whole, m, length);
    }
    let (n, mut sum) = (limbs::of(n), limbs::of(m));
    sum.resize(length + 1, 0);
    complete_square(&mut sum, &n, whole);
    let excess = short_difference(
        Backend::detect(),
        &LongOperand::Square(5, &n),
        &LongOperand::Square(1, &sum),
        length,
    );
    excess[length - 1] >> 63 == 0
}

/// Does the same without allocating, for numbers of `length` ≤ `ROOM` limbs.
fn reaches_short<const ROOM: usize>(n: &BigUint, whole: u8, m: &BigUint, length: usize) -> bool {
    let mut arrays = [limbs::array::<ROOM>(n), limbs::array(m), [0; ROOM], [0; ROOM]];
    let [n, sum, excess, square] = arrays.each_mut().map(|array| &mut array[..length]);
    complete_square(sum, n, whole);
    by_words::low_square(n, excess);
    by_words::low_square(sum, square);
    limbs::scale(excess, 5);
    limbs::subtract_from(excess, square);
    excess[length - 1] >> 63 == 0
}

/// Turns m into 2q + n, modulo its length.
#[inline]
fn complete_square(m: &mut [u64], n: &[u64], whole: u8) {
    limbs::scale(m, 2);
    if whole == 0 {
        limbs::add_into(m, n);
    }
    for _ in 1..2 * whole {
        limbs::subtract_from(m, n);
    }
}

/// Tells lower from upper in linear time, unless `n` is near a tie.
pub(super) fn is_lower_by_fraction(n: &BigUint) -> Option<bool> {
    let (fraction, _) = INVERSE_PHI.times_near_point(n);
    let is_clear = |boundary| is_clear_of(fraction, boundary, 2 * MARGIN);
    (is_clear(0) && is_clear(LOWER_BOUNDARY)).then_some(fraction > LOWER_BOUNDARY)
}

pub(super) fn side(small: &BigUint, large: &BigUint) -> Side {
    let Some(shift) = large.bits().checked_sub(LIMB_BITS).filter(|&shift| shift >= 2) else {
        return Side::Undecided;
    };
    // In units of 2^shift, large/φ is in [line, line + 2) and small in [leading, leading + 1).
    let line = words::floor_word(leading_bits(large, shift));
    let leading = leading_bits(small, shift);
    if leading <= line - 2 {
        Side::Above
    } else if leading >= line + 3 {
        Side::Below
    } else {
        Side::Undecided
    }
}

/// Returns `value >> shift`, which fits in a limb, in constant time.
fn leading_bits(value: &BigUint, shift: u64) -> u64 {
    let kept = limbs::count(value).saturating_sub((shift / LIMB_BITS) as usize);
    let limbs = value.iter_u64_digits().rev().take(kept);
    (limbs.fold(0, |top, limb| top << 64 | u128::from(limb)) >> (shift % LIMB_BITS)) as u64
}

pub(super) fn is_pair(small: &BigUint, large: &BigUint) -> bool {
    if side(small, large) != Side::Undecided {
        return false;
    }
    let index = large - small;
    !is_near_miss(small, &index) && floor(&index, 1) == *small
}

/// At a pair, `small`/φ is just below the index and `index`/φ just above `small` - `index`. Checking
/// the lowest limb of both catches a change to either heap, and the same change to both.
fn is_near_miss(small: &BigUint, index: &BigUint) -> bool {
    let low_limb = |value: &BigUint| value.iter_u64_digits().next().unwrap_or(0);
    limbs::count(index) > SHORT_LIMBS
        && (floor_cannot_end_in(index, low_limb(small).wrapping_sub(low_limb(index)))
            || floor_cannot_end_in(small, low_limb(index).wrapping_sub(1)))
}

/// Whether linear work shows that the lowest limb of ⌊n/φ⌋ is not `limb`.
fn floor_cannot_end_in(n: &BigUint, limb: u64) -> bool {
    let (fraction, estimate) = INVERSE_PHI.times_near_point(n);
    let slack = u64::from(!is_clear_of(fraction, 0, MARGIN));
    is_clear_of(estimate, limb, slack)
}

/// The answers are the same without these shortcuts, so only here can a test see them work.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::samples::random;
    use crate::sequences::inverse_phi;

    fn index_and_lower(seed: u8) -> (BigUint, BigUint) {
        let index = random(40, seed);
        (index.clone(), (((&index * &index * 5_u8).sqrt()) + index) >> 1)
    }

    #[test]
    fn leading_digits_decide_unless_a_position_is_near_the_line() {
        let (index, lower) = index_and_lower(1);
        let (upper, nudge) = (&lower + index, &lower >> 50);
        assert!(inverse_phi::side(&lower, &upper) == Side::Undecided);
        assert!(inverse_phi::side(&lower, &(&upper + &nudge)) == Side::Above);
        assert!(inverse_phi::side(&lower, &(&upper - &nudge)) == Side::Below);
    }

    #[test]
    fn linear_work_tells_lower_from_upper() {
        let (index, lower) = index_and_lower(2);
        assert_eq!(inverse_phi::is_lower_without_product(&lower), Some(true));
        assert_eq!(inverse_phi::is_lower_without_product(&(lower + index)), Some(false));
    }

    #[test]
    fn linear_work_rejects_a_change_to_either_heap_or_to_both() {
        for (index, lower) in (0..8).map(index_and_lower) {
            assert!(!is_near_miss(&lower, &index));
            for change in [BigUint::ONE, BigUint::ONE << 700] {
                assert!(is_near_miss(&lower, &(&index + &change)));
                assert!(is_near_miss(&(&lower + &change), &(&index - &change)));
                assert!(is_near_miss(&(&lower + &change), &index));
            }
        }
    }
}
