//! The sign of a sum of multiples of two real numbers, on which every floor near a tie rests.

use num_bigint::{BigInt, Sign};

use super::Real;
use super::arithmetic::exactly;
use super::evaluation::BYTES_FOR_A_BIT;
use super::source::Operation;
use crate::budget::Meter;
use crate::error::Error;

/// The least charge for one more bit, which covers a quick series and the caller's work on that bit.
const STEPS_FOR_A_BIT: u64 = 12;

/// Returns the sign of xα + yβ + z. A sum of 0 that no formula shows ends at the budget.
pub(crate) fn sign_of(
    numbers: [&Real; 2],
    [x, y, z]: [&BigInt; 3],
    meter: &mut Meter<'_>,
) -> Result<Sign, Error> {
    let [first, second] = [
        numbers[0].transformed([x, z, &BigInt::ZERO, &BigInt::ONE]),
        numbers[1].transformed([y, &BigInt::ZERO, &BigInt::ZERO, &BigInt::ONE]),
    ];
    if let Some(sign) = exactly(Operation::Sum, &first, &second).and_then(|sum| sum.exact_sign()) {
        return Ok(sign);
    }
    // Twice the bits of the multipliers part nearly any sum from 0, so that much is the call's own work.
    let (mut point, usual) = (64, 4 * (x.bits().max(y.bits()) + 64));
    loop {
        let sum = first.guarded_ball(point, meter)?.plus(&second.guarded_ball(point, meter)?);
        if let Some(sign) = sum.sign() {
            return Ok(sign);
        }
        point = (2 * point).max(usual / 4);
        if point > usual {
            pay_for_constants(numbers, point, meter)?;
        }
    }
}

/// Charges for finding both numbers to this many bits.
pub(crate) fn pay_for(numbers: [&Real; 2], bits: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
    pay_for_constants(numbers, bits, meter)?;
    numbers.iter().try_for_each(|number| {
        number.guarded_ball(64, meter)?;
        number.expect_digits(bits, meter)
    })
}

/// Leaves out the operands of an expression, which are charged as their digits are found.
fn pay_for_constants(numbers: [&Real; 2], bits: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
    let sources = numbers.iter().filter_map(|number| number.source.as_deref());
    let steps =
        sources.map(|source| source.steps(bits).max(bits.saturating_mul(STEPS_FOR_A_BIT))).max();
    meter.expect_memory(bits.saturating_mul(BYTES_FOR_A_BIT))?;
    meter.spend(steps.unwrap_or(bits))
}
