//! From Zeckendorf digits to their number.
//!
//! F(k + 88) + F(k - 88) = L(88)·F(k), also where k - 88 is negative. So if h(j) is the number whose
//! digits are those from word j up, then h(j) = L(88)·h(j + 1) - h(j + 2) + the weight of word j.

use num_bigint::BigUint;

use super::sweep;
use super::words::{self, LEAF_WORDS, WORD_LUCAS};
use crate::arith::limbs;

pub(super) fn decode(digits: &BigUint) -> BigUint {
    let weights = words::weights(digits);
    if weights.len() > LEAF_WORDS { sweep::decode(weights) } else { decode_leaf(&weights) }
}

/// Runs the recurrence from the top word down, in quadratic time.
fn decode_leaf(weights: &[i64]) -> BigUint {
    // No h(j) is negative, and k words fit in k limbs.
    let [mut sum, mut before] = [&mut [0; LEAF_WORDS], &mut [0; LEAF_WORDS]];
    for (length, &weight) in (1..).zip(weights.iter().rev()) {
        let mut carry = i128::from(weight);
        for (before, &limb) in before[..length].iter_mut().zip(&sum[..length]) {
            carry += i128::from(limb) * i128::from(WORD_LUCAS) - i128::from(*before);
            (*before, carry) = (carry as u64, carry >> 64);
        }
        std::mem::swap(&mut sum, &mut before);
    }
    limbs::to_big(&sum[..weights.len()])
}
