//! Counts the lost and the won positions of k heaps, from a histogram of the heaps' Grundy values.
//!
//! Each heap of a position is chosen from one collection of heaps, and `histogram[g]` says how many heaps
//! of that collection have the Grundy value g. Every heap game has a method that returns such a list, for
//! example [`TabledGame::histogram`](crate::TabledGame::histogram).
//!
//! ```
//! use impartial::{Octal, counting};
//!
//! let histogram = Octal::<u32>::kayles().histogram(0..10)?;
//! // Of the 100 pairs of rows of up to 9 pins, those with equal values are lost.
//! assert_eq!(counting::p_positions(&histogram, &2_u8)?, 22_u8.into());
//! assert_eq!(counting::n_positions(&histogram, &2_u8)?, 78_u8.into());
//! assert_eq!(counting::unordered_p_positions(&histogram, &2_u8)?, 16_u8.into());
//! # Ok::<(), impartial::Error>(())
//! ```
//!
//! | positions | the player to move loses | the player to move wins |
//! | --- | --- | --- |
//! | lists, in which the order matters | [`p_positions`] | [`n_positions`] |
//! | multisets, in which it does not | [`unordered_p_positions`] | [`unordered_n_positions`] |
//!
//! Each of the four has a form that ends in `_modulo`, for counts that are too long to write down.

mod ordered;
mod spectrum;
mod unordered;

use num_bigint::BigUint;

use self::spectrum::Spectrum;
use super::outcome::Outcome::{NextWins, PreviousWins};
use crate::arith::natural::Natural;
use crate::error::{Error, ErrorKind};

/// Counts the ordered lists of `heap_count` heaps that are P-positions.
///
/// Each heap of a list is chosen from one collection of heaps, and `histogram[g]` says how many
/// heaps of that collection have the Grundy value g. For a histogram of length h, the call costs
/// O(h log h) additions and at most h powers.
///
/// ```
/// // Three Nim heaps of 0 to 7 tokens: any two decide the third.
/// assert_eq!(impartial::counting::p_positions(&[1_u32; 8], &3_u8)?, 64_u32.into());
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`InvalidInput`](ErrorKind::InvalidInput) if the histogram takes more than 32 MiB, or the powers
/// together more than 128 MiB. [`p_positions_modulo`] has no such limit on the powers.
pub fn p_positions(
    histogram: &[impl Natural],
    heap_count: &impl Natural,
) -> Result<BigUint, Error> {
    ordered::exact(&Spectrum::new(histogram, heap_count, PreviousWins)?)
}

/// Returns [`p_positions`] modulo any `modulus`, at a cost logarithmic in `heap_count`.
///
/// ```
/// let heaps = 10_u64.pow(18);
/// assert_eq!(impartial::counting::p_positions_modulo(&[1_u32; 8], &heaps, &1000_u32)?, 672);
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`InvalidInput`](ErrorKind::InvalidInput) if the modulus is 0, the histogram takes more than
/// 32 MiB, or the powers together need more than 2^32 products of machine words.
pub fn p_positions_modulo<N: Natural>(
    histogram: &[impl Natural],
    heap_count: &impl Natural,
    modulus: &N,
) -> Result<N, Error> {
    reduced(ordered::modulo, &Spectrum::new(histogram, heap_count, PreviousWins)?, modulus)
}

/// Counts the ordered lists of `heap_count` heaps that the player to move wins.
///
/// # Errors
///
/// As for [`p_positions`], which also has the same cost.
#[doc(alias = "winning positions")]
pub fn n_positions(
    histogram: &[impl Natural],
    heap_count: &impl Natural,
) -> Result<BigUint, Error> {
    ordered::exact(&Spectrum::new(histogram, heap_count, NextWins)?)
}

/// Returns [`n_positions`] modulo any `modulus`.
///
/// # Errors
///
/// As for [`p_positions_modulo`], which also has the same cost.
pub fn n_positions_modulo<N: Natural>(
    histogram: &[impl Natural],
    heap_count: &impl Natural,
    modulus: &N,
) -> Result<N, Error> {
    reduced(ordered::modulo, &Spectrum::new(histogram, heap_count, NextWins)?, modulus)
}

/// Counts the multisets of `heap_count` heaps that are P-positions. A heap may occur several times, and
/// lists that differ only in their order count once.
///
/// Let r be the smaller of `heap_count` and the sum of the histogram. For a histogram of length h, the
/// call costs O(h log h) additions and O(h·r) passes over a number as long as the count.
///
/// ```
/// // Of three Nim heaps of 1 to 3 tokens, only {1, 2, 3} is lost.
/// assert_eq!(impartial::counting::unordered_p_positions(&[0_u32, 1, 1, 1], &3_u8)?, 1_u8.into());
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`InvalidInput`](ErrorKind::InvalidInput) if the histogram takes more than 32 MiB, or the passes cover
/// more than about 2^29 machine words. For h = 16, that allows 10,000 heaps chosen from 10^7, or 10^18
/// chosen from 5,000.
#[doc(alias = "multisets")]
pub fn unordered_p_positions(
    histogram: &[impl Natural],
    heap_count: &impl Natural,
) -> Result<BigUint, Error> {
    unordered::exact(&Spectrum::new(histogram, heap_count, PreviousWins)?)
}

/// Returns [`unordered_p_positions`] modulo any `modulus`.
///
/// If the modulus has no prime factor up to `heap_count`, the call costs O(h·`heap_count`) modular
/// products for a histogram of length h. Each smaller prime factor p lengthens the numbers by about
/// `heap_count`/(p - 1) digits in base p. The call never costs much more than the exact count.
///
/// # Errors
///
/// [`InvalidInput`](ErrorKind::InvalidInput) if the modulus is 0, or past the limits of
/// [`unordered_p_positions`]. For h = 16 and the modulus 10^9 + 7, those allow 2 million heaps.
pub fn unordered_p_positions_modulo<N: Natural>(
    histogram: &[impl Natural],
    heap_count: &impl Natural,
    modulus: &N,
) -> Result<N, Error> {
    reduced(unordered::modulo, &Spectrum::new(histogram, heap_count, PreviousWins)?, modulus)
}

/// Counts the multisets of `heap_count` heaps that the player to move wins.
///
/// # Errors
///
/// As for [`unordered_p_positions`], which also has the same cost.
pub fn unordered_n_positions(
    histogram: &[impl Natural],
    heap_count: &impl Natural,
) -> Result<BigUint, Error> {
    unordered::exact(&Spectrum::new(histogram, heap_count, NextWins)?)
}

/// Returns [`unordered_n_positions`] modulo any `modulus`.
///
/// # Errors
///
/// As for [`unordered_p_positions_modulo`], which also has the same cost.
pub fn unordered_n_positions_modulo<N: Natural>(
    histogram: &[impl Natural],
    heap_count: &impl Natural,
    modulus: &N,
) -> Result<N, Error> {
    reduced(unordered::modulo, &Spectrum::new(histogram, heap_count, NextWins)?, modulus)
}

fn reduced<N: Natural>(
    count: fn(&Spectrum, &BigUint) -> Result<BigUint, Error>,
    spectrum: &Spectrum,
    modulus: &N,
) -> Result<N, Error> {
    if modulus.is_zero() {
        return Err(Error::new(ErrorKind::InvalidInput, "the modulus must be at least 1"));
    }
    count(spectrum, &modulus.as_big()).map(N::from_fitting_big)
}
