//! From digits to a number: read both halves, and join them by one product.

use num_bigint::BigUint;

use super::halves::{LIMB_BASE, LIMB_DIGITS, halving_powers, most_bits};
use crate::arith::product::Factor;
use crate::arith::words::multiply_add;
use crate::arith::{limbs, parallel};

/// The most digits that are read by the quadratic method.
const LEAF_DIGITS: usize = 600;

pub(super) fn parse_digits(digits: &[u8]) -> BigUint {
    let prepare = |(width, power)| (width, Factor::new(power, most_bits(width)));
    let levels: Vec<_> =
        halving_powers(digits.len(), LEAF_DIGITS).into_iter().map(prepare).collect();
    join_halves(digits, &levels)
}

fn join_halves(digits: &[u8], levels: &[(usize, Factor)]) -> BigUint {
    let Some(((width, power), below)) = levels.split_last() else { return read_leaf(digits) };
    let (high, low) = digits.split_at(digits.len().saturating_sub(*width));
    let (high, low) = parallel::join(
        digits.len() / LIMB_DIGITS,
        || power.times(&join_halves(high, below)) << width,
        || join_halves(low, below),
    );
    high + low
}

fn read_leaf(digits: &[u8]) -> BigUint {
    let mut number = [0_u64; LEAF_DIGITS.div_ceil(LIMB_DIGITS)];
    for (length, group) in digits.rchunks(LIMB_DIGITS).rev().enumerate() {
        let mut carry = group.iter().fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'));
        for limb in &mut number[..length] {
            (*limb, carry) = multiply_add(*limb, LIMB_BASE, carry);
        }
        number[length] = carry;
    }
    limbs::to_big(&number[..digits.len().div_ceil(LIMB_DIGITS)])
}
