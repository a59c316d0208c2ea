//! Reads and writes decimal text in less than quadratic time, which matters past some thousands of
//! digits.
//!
//! ```
//! use impartial::{BigUint, decimal};
//!
//! let text = "9".repeat(100_000);
//! let number: BigUint = decimal::parse(&text)?;
//! assert_eq!(decimal::format(&number), text);
//! # Ok::<(), impartial::Error>(())
//! ```

use num_bigint::BigUint;

use super::division::Divisor;
use super::limbs::{self, low_bits};
use super::natural::{Natural, View, is_unbounded};
use super::parallel;
use super::product::{Factor, square};
use super::words::multiply_add;
use crate::error::{Error, ErrorKind, quote};

/// The most digits that [`parse`] reads.
const MOST_DIGITS: usize = 300_000_000;
/// The digits of `u128::MAX`.
const MACHINE_DIGITS: usize = 39;
/// The most digits that are converted by the quadratic method.
const LEAF_DIGITS: usize = 600;
/// The most digits that always fit in a limb.
const LIMB_DIGITS: usize = 19;
const LIMB_BASE: u64 = 10_u64.pow(LIMB_DIGITS as u32);

/// Reads a number that is written with the digits 0 to 9, after an optional `+`.
///
/// For d digits it takes O(d log² d) time and linear memory.
///
/// # Errors
///
/// [`InvalidInput`](ErrorKind::InvalidInput) for any other text, or more than 300 million digits.
/// [`Overflow`](ErrorKind::Overflow) if the number does not fit in `N`.
pub fn parse<N: Natural>(text: &str) -> Result<N, Error> {
    let digits = significant_digits(text)?;
    let is_big = is_unbounded::<N>();
    (is_big || digits.len() <= MACHINE_DIGITS)
        .then(|| parse_digits(digits))
        .and_then(N::from_big)
        .ok_or_else(|| Error::overflow::<N>(&quote(text)))
}

/// Writes a number in decimal.
///
/// For d digits it takes O(d log² d) time and linear memory.
#[must_use]
pub fn format<N: Natural>(number: &N) -> String {
    match number.view() {
        View::Big(big) if most_digits(big) > 4 * LEAF_DIGITS => format_big(big),
        _ => number.to_string(),
    }
}

/// Writes a number for an error message: in full if it is short, otherwise by its size.
pub(crate) fn for_message<N: Natural>(number: &N) -> String {
    match number.view() {
        View::Big(big) if most_digits(big) > MACHINE_DIGITS + 1 => {
            format!("a number of about {} digits", most_digits(big))
        }
        _ => number.to_string(),
    }
}

fn significant_digits(text: &str) -> Result<&[u8], Error> {
    let digits = text.strip_prefix('+').unwrap_or(text);
    let fault = match digits.bytes().position(|byte| !byte.is_ascii_digit()) {
        Some(place) => {
            let stray = digits[place..].chars().next().unwrap_or_default();
            format!("{stray:?} is not one of the digits 0 to 9")
        }
        None if digits.is_empty() => "it has no digits".to_owned(),
        None if digits.len() > MOST_DIGITS => format!("the limit is {MOST_DIGITS} digits"),
        None => return Ok(digits.trim_start_matches('0').as_bytes()),
    };
    let message = format!("cannot read {} as a natural number: {fault}", quote(text));
    Err(Error::new(ErrorKind::InvalidInput, message))
}

/// An upper bound on the digits, from log10(2) < 0.30103.
fn most_digits(number: &BigUint) -> usize {
    (number.bits() * 30_103 / 100_000 + 1) as usize
}

/// An upper bound on the bits of a number of `digits` digits, from log2(10) < 3.32193.
fn most_bits(digits: usize) -> u64 {
    digits as u64 * 332_193 / 100_000 + 1
}

/// Returns the widths w at which a text is halved, narrowest first, each with 5^w. The factor 2^w
/// of 10^w is a shift, which makes every product 30% shorter.
fn halving_powers(digits: usize) -> Vec<(usize, BigUint)> {
    let depth = digits.div_ceil(LEAF_DIGITS).next_power_of_two().ilog2();
    let leaf = digits.div_ceil(1 << depth);
    let mut powers: Vec<(usize, BigUint)> = Vec::new();
    for level in 0..depth {
        let power = match powers.last() {
            Some((_, below)) => square(below),
            None => BigUint::from(5_u8).pow(leaf as u32),
        };
        powers.push((leaf << level, power));
    }
    powers
}

fn parse_digits(digits: &[u8]) -> BigUint {
    let prepare = |(width, power)| (width, Factor::new(power, most_bits(width)));
    let levels: Vec<_> = halving_powers(digits.len()).into_iter().map(prepare).collect();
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

fn format_big(number: &BigUint) -> String {
    let mut digits = vec![b'0'; most_digits(number)];
    let prepare = |(width, power)| (width, Divisor::new(power, most_bits(width)));
    let levels: Vec<_> = halving_powers(digits.len()).into_iter().map(prepare).collect();
    split_halves(number, &mut digits, &levels);
    digits.drain(..digits.iter().take_while(|&&digit| digit == b'0').count());
    String::from_utf8(digits).expect("digits are ASCII")
}

/// Writes `number` into the end of `digits`, which holds zeros and is long enough.
fn split_halves(number: &BigUint, digits: &mut [u8], levels: &[(usize, Divisor)]) {
    if *number == BigUint::ZERO {
        return;
    }
    let Some(((width, power), below)) = levels.split_last() else {
        return write_leaf(number, digits);
    };
    let (high, remainder) = power.divide(&(number >> width));
    let low = (remainder << width) | low_bits(number, *width as u64);
    let (high_digits, low_digits) = digits.split_at_mut(digits.len().saturating_sub(*width));
    parallel::join(
        limbs::count(number),
        || split_halves(&high, high_digits, below),
        || split_halves(&low, low_digits, below),
    );
}

fn write_leaf(number: &BigUint, digits: &mut [u8]) {
    let mut limbs = limbs::of(number);
    for group in digits.rchunks_mut(LIMB_DIGITS) {
        let mut remainder = 0;
        for limb in limbs.iter_mut().rev() {
            let dividend = u128::from(remainder) << 64 | u128::from(*limb);
            let quotient = (dividend / u128::from(LIMB_BASE)) as u64;
            remainder = limb.wrapping_sub(quotient.wrapping_mul(LIMB_BASE));
            *limb = quotient;
        }
        limbs.pop_if(|top| *top == 0);
        for digit in group.iter_mut().rev() {
            *digit = b'0' + (remainder % 10) as u8;
            remainder /= 10;
        }
    }
}
