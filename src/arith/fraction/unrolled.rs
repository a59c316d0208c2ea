//! n·θ for an n of a few limbs, as straight code for each length. Loops would cost more than the products.

use num_bigint::{BigUint, U64Digits};

use crate::arith::limbs;
use crate::arith::words::{multiply_add, multiply_add_two};

pub(super) const MOST_LIMBS: usize = 10;

/// Returns the limbs of n·(`whole` + θ) from one below the point. They are too low in that limb by less than
/// 2 for each limb of n. `theta` has one limb more than n.
#[inline(always)]
pub(super) fn product(n: &BigUint, whole: u8, theta: &[u64], sum: &mut [u64; MOST_LIMBS + 2]) {
    macro_rules! for_lengths {
        ($($length:literal)*) => {
            match limbs::count(n) {
                0 => {}
                $($length => product_of::<$length>(n.iter_u64_digits(), whole, theta, sum),)*
                _ => unreachable!("n is longer than the unrolled products"),
            }
        };
    }
    for_lengths!(1 2 3 4 5 6 7 8 9 10);
}

#[inline(never)]
fn product_of<const LENGTH: usize>(
    mut digits: U64Digits<'_>,
    whole: u8,
    theta: &[u64],
    output: &mut [u64; MOST_LIMBS + 2],
) {
    assert!(digits.len() == LENGTH && theta.len() == LENGTH + 1);
    let n: [u64; LENGTH] = std::array::from_fn(|_| digits.next().unwrap_or(0));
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
    output[..LENGTH + 2].copy_from_slice(&sum[..LENGTH + 2]);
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
