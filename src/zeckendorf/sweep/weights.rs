//! Decoding, by moving weights to ever coarser grids.
//!
//! A weight at the point c counts V(c) = F(88c)/F(88) times. Weights are in two's complement.

use num_bigint::{BigInt, BigUint};

use super::level::{Level, Multiplier, subtract_along_odd_points, width};
use crate::arith::limbs;
use crate::arith::product::multiply;

/// Returns the number whose words have these weights.
pub(in crate::zeckendorf) fn decode(weights: Vec<i64>) -> BigUint {
    let mut sum = BigInt::ZERO;
    // The grids are freed before these products, which need the most memory.
    for (level, weight) in lowest_weights(weights).into_iter().enumerate().rev() {
        let term = multiply(weight.magnitude(), &Level::at(level).ratio());
        sum += BigInt::from_biguint(weight.sign(), term);
    }
    sum.into_parts().1
}

/// Moves all the weights to the points 1, 2, 4, ..., and returns the weights there.
fn lowest_weights(weights: Vec<i64>) -> Vec<BigInt> {
    let extended = |weight: i64| -> [u64; width(0)] { [weight as u64, (weight >> 63) as u64] };
    let mut grid = weights.into_iter().map(extended).collect::<Vec<_>>().into_flattened();
    let (mut coarser, mut found) = (Vec::new(), Vec::new());
    while !grid.is_empty() {
        let level = found.len();
        subtract_along_odd_points(&mut grid, width(level));
        let (lowest, rest) = grid.split_at_mut(width(level));
        double_spacing(level, rest, &mut coarser);
        found.push(into_signed(lowest));
        std::mem::swap(&mut grid, &mut coarser);
    }
    found
}

/// Moves the weights at 3k, 5k, ... to the points 2k, 4k, ..., for k = 2^`level`. `grid` starts at 2k.
#[expect(clippy::redundant_closure, reason = "only a closure is sure to be inlined at each level")]
fn double_spacing(level: usize, grid: &[u64], coarser: &mut Vec<u64>) {
    let (narrow, wide) = (width(level), width(level + 1));
    let count = grid.len() / (2 * narrow);
    let (pairs, unpaired) = grid.split_at(count * 2 * narrow);
    coarser.resize(count * wide, 0);
    Level::at(level).for_each_piece(
        count,
        pairs,
        coarser,
        #[inline(always)]
        |by, pair, joined| join_pair(by, pair, joined),
    );
    if !unpaired.is_empty() {
        coarser.extend_from_slice(unpaired);
        coarser.resize((count + 1) * wide, sign_mask(unpaired));
    }
}

/// Writes the weight of an even point, plus L(k) times that of the odd point above it.
#[inline(always)]
fn join_pair(by: Multiplier<'_>, pair: &[u64], joined: &mut [u64]) {
    let (narrow, wide) = by.widths();
    let ((even, odd), joined) = (pair[..2 * narrow].split_at(narrow), &mut joined[..wide]);
    by.times(odd, 0, joined);
    let (low, high) = joined.split_at_mut(narrow);
    // Both weights were read without their signs, so a negative one was too large by 1 in `high`.
    let mut carry = i128::from(limbs::add_into(low, even)) + i128::from(sign_mask(even) as i64);
    let odd_sign = sign_mask(odd);
    for (limb, lucas) in high.iter_mut().zip(by.lucas()) {
        carry += i128::from(*limb) - i128::from(lucas & odd_sign);
        (*limb, carry) = (carry as u64, carry >> 64);
    }
}

/// Returns the weight as a big integer, and leaves its magnitude in the limbs.
fn into_signed(weight: &mut [u64]) -> BigInt {
    if sign_mask(weight) == 0 {
        return limbs::to_big(weight).into();
    }
    limbs::negate(weight);
    -BigInt::from(limbs::to_big(weight))
}

/// Returns all ones for a negative weight, and 0 for any other.
#[inline(always)]
const fn sign_mask(weight: &[u64]) -> u64 {
    (weight[weight.len() - 1] as i64 >> 63) as u64
}
