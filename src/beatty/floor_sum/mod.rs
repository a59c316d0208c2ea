//! Sums of floors along a line with a rational slope.

pub(super) mod halves;
mod rounds;

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive, Zero};

use self::halves::Run;
use self::rounds::{sum_by_euclid, sum_in_words};
use crate::arith::division::divide;
use crate::arith::euclid::{Ratio, terms_of};
use crate::arith::limbs::LIMB_BITS;
use crate::arith::product::{multiply, multiply_signed};
use crate::error::{Error, ErrorKind};

/// Returns the sum of ⌊(`a`·i + `b`)/`m`⌋ for 0 ≤ i < `n`.
///
/// The arguments and the range of i are those of `floor_sum` in the AtCoder Library. But here `m`, `a` and `b` may
/// have any sign, every number may have any size, and the sum never wraps around.
///
/// Arguments of up to 64 bits take O(log `m`) machine divisions. Arguments of d digits take O(d log² d) time and
/// O(d log d) memory.
///
/// ```
/// use impartial::floor_sum;
///
/// // The floors of 3/10, 9/10, 15/10 and 21/10 are 0, 0, 1 and 2.
/// assert_eq!(floor_sum(4, 10, 6, 3)?, 3.into());
/// assert_eq!(floor_sum(4, 10, -6, 3)?, (-4).into());
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`InvalidInput`](ErrorKind::InvalidInput) if `n` is negative or `m` is 0.
pub fn floor_sum(
    n: impl Into<BigInt>,
    m: impl Into<BigInt>,
    a: impl Into<BigInt>,
    b: impl Into<BigInt>,
) -> Result<BigInt, Error> {
    sum_from_zero(n.into(), [a.into(), b.into(), m.into()])
}

fn sum_from_zero(count: BigInt, line: [BigInt; 3]) -> Result<BigInt, Error> {
    let invalid = |message| Error::new(ErrorKind::InvalidInput, message);
    let count = count.to_biguint().ok_or_else(|| invalid("floor_sum needs an n of at least 0"))?;
    if line[2].is_zero() {
        return Err(invalid("floor_sum cannot divide by m = 0"));
    }
    let [step, first, divisor] = if line[2].is_negative() { line.map(|part| -part) } else { line };
    Ok(sum_of_machine_integers(&count, [&step, &first, &divisor]).unwrap_or_else(|| {
        let before_first = first - &step;
        sum_along_line(&[step, before_first, divisor], &count)
    }))
}

/// Returns the sum from i = 0 on, if the count and the divisor fit in a word and the other two in an `i128`.
fn sum_of_machine_integers(
    count: &BigUint,
    [step, first, divisor]: [&BigInt; 3],
) -> Option<BigInt> {
    let (count, divisor) = (count.to_u64()?, divisor.to_u64()?);
    let [(slope, step), (lift, first)] = [step.to_i128()?, first.to_i128()?].map(|number| {
        (number.div_euclid(divisor.into()), number.rem_euclid(divisor.into()) as u64)
    });
    // Each of the two is below 2^127.
    let rest = sum_in_words(count, step, first, divisor) as i128;
    let triangle = (u128::from(count) * u128::from(count.saturating_sub(1)) / 2) as i128;
    let narrow = || {
        slope.checked_mul(triangle)?.checked_add(lift.checked_mul(count.into())?)?.checked_add(rest)
    };
    Some(narrow().map_or_else(
        || BigInt::from(slope) * triangle + BigInt::from(lift) * count + rest,
        Into::into,
    ))
}

/// Returns the sum of ⌊(i·`step` + `first`)/`divisor`⌋ over i from 1 to `count`. The divisor is positive.
pub(super) fn sum_along_line([step, first, divisor]: &[BigInt; 3], count: &BigUint) -> BigInt {
    let [(slope, step), (lift, first)] = [step, first].map(|part| split(part, divisor.magnitude()));
    let rest = if is_short(count, divisor) {
        sum_by_euclid(count + 1_u8, step, first, divisor.magnitude().clone()).into()
    } else {
        let terms = terms_of(Ratio::new(step, divisor.magnitude().clone()));
        Run::new(&mut terms.peekable(), divisor.bits() + 1)
            .sum_of_floors(count, [&first.into(), divisor])
    };
    rest + sum_of_whole_parts(&slope, &lift, count)
}

/// Whether the sum needs only the start of a long continued fraction. Euclid's algorithm then ends it within a hundred
/// rounds, whereas halving takes all the terms.
pub(super) fn is_short(count: &BigUint, divisor: &BigInt) -> bool {
    count.bits() <= LIMB_BITS && divisor.bits() > 8 * count.bits()
}

/// Returns the sum of i·`slope` + `lift` over i from 1 to `count`.
pub(super) fn sum_of_whole_parts(slope: &BigInt, lift: &BigInt, count: &BigUint) -> BigInt {
    let ends = multiply_signed(slope, &(count + 1_u8).into()) + (lift << 1_u8);
    BigInt::from_biguint(ends.sign(), multiply(ends.magnitude(), count) >> 1_u8)
}

/// Returns the floor of `number`/`divisor`, and the remainder.
pub(super) fn split(number: &BigInt, divisor: &BigUint) -> (BigInt, BigUint) {
    let (quotient, remainder) = divide(number.magnitude(), divisor);
    match number.is_negative() && !remainder.is_zero() {
        true => (-BigInt::from(quotient + 1_u8), divisor - remainder),
        false => (BigInt::from_biguint(number.sign(), quotient), remainder),
    }
}
