//! The sign of a sum of multiples of two real numbers, on which every floor near a tie rests.

use num_bigint::{BigInt, Sign};
use num_traits::Zero;

use super::Real;
use super::source::Kind;
use crate::arith::product::{multiply, multiply_signed, square};
use crate::arith::root::floor_root;
use crate::budget::Meter;
use crate::error::Error;

/// The working memory of a series, for each bit of its result.
const BYTES_FOR_A_BIT: u64 = 16;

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
    if add_up_to_zero(&first, &second) {
        return Ok(Sign::NoSign);
    }
    // Twice the bits of the multipliers part nearly any sum from 0, so that much is the call's own work.
    let (mut point, usual) = (64, 4 * (x.bits().max(y.bits()) + 64));
    loop {
        if let Some(sign) = first.ball(point).plus(&second.ball(point)).sign() {
            return Ok(sign);
        }
        point = (2 * point).max(usual / 4);
        if point > usual {
            pay_for(numbers, point, meter)?;
        }
    }
}

/// Charges for finding both numbers to this many bits.
pub(crate) fn pay_for(numbers: [&Real; 2], bits: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
    let sources = numbers.iter().filter_map(|number| number.source.as_deref());
    meter.expect_memory(bits.saturating_mul(BYTES_FOR_A_BIT))?;
    meter.spend(
        bits.saturating_mul(sources.map(|source| source.steps_for_a_bit()).max().unwrap_or(1)),
    )
}

/// Whether a formula shows that the sum is 0.
fn add_up_to_zero(first: &Real, second: &Real) -> bool {
    let ([a, b, c, d], [mut e, mut f, mut g, mut h]) = (&first.matrix, second.matrix.clone());
    let mut radicand = None;
    if let (Some(own), Some(other)) = (&first.source, &second.source) {
        match (&own.kind, &other.kind) {
            (Kind::SquareRoot(own), Kind::SquareRoot(other)) => {
                let product = multiply(own, other);
                let root = floor_root(&product);
                if square(&root) != product {
                    return false;
                }
                // The other root is this one times `root`/`own`.
                let (root, own) = (BigInt::from(root), BigInt::from(own.clone()));
                [e, f, g, h] = [(&e, &root), (&f, &own), (&g, &root), (&h, &own)]
                    .map(|(entry, factor)| multiply_signed(entry, factor));
                radicand = Some(own);
            }
            _ if own.is_same(other) => {}
            _ => return false,
        }
    }
    // These are the coefficients of (at + b)(gt + h) + (et + f)(ct + d).
    let cross = |w, x, y, z| multiply_signed(w, x) + multiply_signed(y, z);
    let [of_square, of_number, constant] =
        [cross(a, &g, &e, c), cross(a, &h, b, &g) + cross(&e, d, &f, c), cross(b, &h, &f, d)];
    of_number.is_zero()
        && match radicand {
            Some(radicand) => (multiply_signed(&of_square, &radicand) + constant).is_zero(),
            None => of_square.is_zero() && constant.is_zero(),
        }
}
