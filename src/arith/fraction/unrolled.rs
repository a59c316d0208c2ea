//! n·θ for an n of a few limbs, as straight code for each length. Loops would cost more than the products.

use std::array::from_fn;

use num_bigint::BigUint;

use crate::arith::limbs;
use crate::arith::words::{multiply_add, multiply_add_two};

pub(super) const MOST_LIMBS: usize = 10;

/// Lends the limbs of n·(`whole` + θ) from one below the point. They are too low in that limb by less than
/// 2 for each limb of n. `theta` has at least one limb more than n.
#[inline(always)]
pub(super) fn product<T>(
    n: &BigUint,
    whole: u8,
    theta: &[u64],
    borrower: impl FnOnce(&[u64]) -> T,
) -> T {
    let mut digits = n.iter_u64_digits();
    macro_rules! for_lengths {
        ($($length:literal)*) => {
            match digits.len() {
                0 => borrower(&[0]),
                $($length => {
                    let n: [u64; $length] = from_fn(|_| digits.next().unwrap_or(0));
                    let sum = product_of(n, whole, &theta[theta.len() - $length - 1..]);
                    borrower(&sum[..$length + 1 + usize::from(sum[$length + 1] != 0)])
                })*
                _ => unreachable!("n is longer than the unrolled products"),
            }
        };
    }
    for_lengths!(1 2 3 4 5 6 7 8 9 10)
}

#[inline(always)]
fn product_of<const LENGTH: usize>(
    n: [u64; LENGTH],
    whole: u8,
    theta: &[u64],
) -> [u64; MOST_LIMBS + 2] {
    let mut sum = [0; MOST_LIMBS + 2];
    // The compiler unrolls a short loop inside straight code, but not a triangle of two loops.
    macro_rules! rows {
        ($($row:literal)*) => {$(
            if let Some(&limb) = n.get($row) {
                add_row(&mut sum[..$row + 2], limb, &theta[LENGTH - $row - 1..]);
            }
        )*};
    }
    rows!(0 1 2 3 4 5 6 7 8 9);
    for _ in 0..whole {
        sum[LENGTH + 1] += u64::from(limbs::add_into(&mut sum[1..=LENGTH], &n));
    }
    sum
}

/// Adds `limb`·θ without its lowest limb. `sum` is as long as θ, and its top limb is 0.
#[inline(always)]
fn add_row(sum: &mut [u64], limb: u64, theta: &[u64]) {
    let ((_, mut carry), top) = (multiply_add(limb, theta[0], 0), theta.len() - 1);
    for place in 0..top {
        (sum[place], carry) = multiply_add_two(limb, theta[place + 1], sum[place], carry);
    }
    sum[top] = carry;
}
