//! Short sums of floors along a line, by one round of Euclid's algorithm for each term of its slope.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::arith::division::divide;
use crate::arith::product::multiply;

/// Returns the sum of ⌊(`step`·i + `first`)/`divisor`⌋ over i below `count`. The divisor is not 0.
///
/// That counts the lattice points under a line. Each round takes off the whole part of the slope, and
/// counts the rest with the axes swapped. There is at most one round for each term of the slope's
/// continued fraction, and a round costs a few products and divisions.
pub(super) fn sum_by_euclid(
    mut count: BigUint,
    mut step: BigUint,
    mut first: BigUint,
    mut divisor: BigUint,
) -> BigUint {
    let mut sum = BigUint::ZERO;
    while !count.is_zero() {
        if step >= divisor || first >= divisor {
            let (slope, lift);
            ((slope, step), (lift, first)) = (divide(&step, &divisor), divide(&first, &divisor));
            sum += multiply(&count, &(multiply(&slope, &(&count - 1_u8)) + (lift << 1))) >> 1;
        }
        if let [Some(count), Some(step), Some(first), Some(divisor)] =
            [&count, &step, &first, &divisor].map(ToPrimitive::to_u64)
        {
            return sum + sum_in_words(count, step, first, divisor);
        }
        (count, first) = divide(&(multiply(&step, &count) + first), &divisor);
        (step, divisor) = (divisor, step);
    }
    sum
}

/// Does the same where `step` and `first` are below `divisor`. Floor i is then at most i, so the sum is below 2^127.
///
/// A slope above 1/2 is mirrored, which counts the points above the line and below the diagonal. So each round halves
/// the count. A round adds at most the triangle of its count to either total, and so both stay below 2^128.
pub(super) fn sum_in_words(
    mut count: u64,
    mut step: u64,
    mut first: u64,
    mut divisor: u64,
) -> u128 {
    let triangle = |count: u64| u128::from(count) * u128::from(count.saturating_sub(1)) / 2;
    // The sum is the difference of the two totals. What is left to count belongs to the first.
    let (mut own, mut opposite) = (0_u128, 0_u128);
    loop {
        if step > divisor / 2 {
            (own, opposite) = (opposite, own + triangle(count));
            (step, first) = (divisor - step, divisor - 1 - first);
        }
        let top = u128::from(step) * u128::from(count) + u128::from(first);
        count = (top / u128::from(divisor)) as u64;
        if count == 0 {
            return own.abs_diff(opposite);
        }
        let rest = (top - u128::from(count) * u128::from(divisor)) as u64;
        own += triangle(count) * u128::from(divisor / step)
            + u128::from(count) * u128::from(rest / step);
        (step, first, divisor) = (divisor % step, rest % step, step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small numbers, and those on both sides of the end of a machine word.
    fn numbers() -> Vec<BigUint> {
        let large =
            [1 << 63, 0x9e37_79b9_7f4a_7c15, (1 << 64) - 2, (1 << 64) - 1, 1 << 64, 7 << 90];
        (0..6_u128).chain(large).map(BigUint::from).collect()
    }

    #[test]
    fn each_further_count_adds_its_floor() {
        let numbers = numbers();
        let pairs =
            || numbers.iter().flat_map(|left| numbers.iter().map(move |right| (left, right)));
        for (step, divisor) in pairs().filter(|(_, divisor)| !divisor.is_zero()) {
            for (count, first) in pairs() {
                let sum =
                    |count| sum_by_euclid(count, step.clone(), first.clone(), divisor.clone());
                assert_eq!(sum(BigUint::ZERO), BigUint::ZERO);
                assert_eq!(
                    sum(count + 1_u8) - sum(count.clone()),
                    (step * count + first) / divisor
                );
            }
        }
    }
}
