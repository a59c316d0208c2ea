//! Fibonacci and Lucas numbers.

use num_bigint::BigUint;

use crate::arith::natural::{Natural, is_unbounded};
use crate::arith::product::{multiply, square};
use crate::error::{Error, ErrorKind};

/// The largest index served. Its number has about 209 million digits.
pub(crate) const LARGEST_INDEX: u64 = 1_000_000_000;
/// F(187) is past `u128::MAX`.
const LARGEST_MACHINE_INDEX: u64 = 186;

/// Returns the Fibonacci number F(`index`), where F(0) = 0 and F(1) = 1.
///
/// The method doubles the index with two squarings, and the last time with one product. So the
/// whole call costs about one product of the result's size.
///
/// ```
/// assert_eq!(impartial::fibonacci::number::<u32>(10)?, 55);
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`Overflow`](ErrorKind::Overflow) if the number does not fit in `N`.
/// [`InvalidInput`](ErrorKind::InvalidInput) for a [`BigUint`] past the index 10^9.
pub fn number<N: Natural>(index: u64) -> Result<N, Error> {
    checked('F', index, fibonacci_number)
}

/// Returns the Lucas number L(`index`), where L(0) = 2 and L(1) = 1, at the cost of [`number`].
///
/// ```
/// assert_eq!(impartial::fibonacci::lucas::<u32>(10)?, 123);
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// As for [`number`].
pub fn lucas<N: Natural>(index: u64) -> Result<N, Error> {
    checked('L', index, lucas_number)
}

fn checked<N: Natural>(letter: char, index: u64, formula: fn(u64) -> BigUint) -> Result<N, Error> {
    let overflow = || Error::overflow::<N>(&format!("{letter}({index})"));
    if index > LARGEST_MACHINE_INDEX && !is_unbounded::<N>() {
        return Err(overflow());
    }
    if index > LARGEST_INDEX {
        let message = format!("{letter}({index}) is too large: the last index is {LARGEST_INDEX}");
        return Err(Error::past_fixed_limit(ErrorKind::InvalidInput, message));
    }
    N::from_big(formula(index)).ok_or_else(overflow)
}

/// F(2k) = F(k)·L(k), and F(2k + 1) = F(k + 1)·L(k) - (-1)^k.
fn fibonacci_number(index: u64) -> BigUint {
    let (previous, current) = pair(index / 2);
    // The sums reuse the memory of the pair, since fresh pages are slow at these sizes.
    let next = previous + &current;
    if index.is_multiple_of(2) {
        return multiply(&current, &((next << 1) - &current));
    }
    let lucas = &next - current + &next;
    less_alternating(multiply(&next, &lucas), 1, index / 2)
}

/// L(2k) = L(k)² - 2(-1)^k, and L(2k + 1) = L(k + 1)·L(k) - (-1)^k.
fn lucas_number(index: u64) -> BigUint {
    let (previous, current) = pair(index / 2);
    let lucas = (&previous << 1) + &current;
    match index % 2 {
        0 => less_alternating(square(&lucas), 2, index / 2),
        _ => less_alternating(multiply(&(current * 3_u8 + previous), &lucas), 1, index / 2),
    }
}

/// Returns `value` - `amount`·(-1)^`exponent`.
fn less_alternating(value: BigUint, amount: u8, exponent: u64) -> BigUint {
    if exponent.is_multiple_of(2) { value - amount } else { value + amount }
}

/// Returns F(`index` - 1) and F(`index`), where F(-1) = 1.
pub(crate) fn pair(index: u64) -> (BigUint, BigUint) {
    let mut pair = (BigUint::ONE, BigUint::ZERO);
    for place in (0..u64::BITS - index.leading_zeros()).rev() {
        pair = double(&pair, index >> place >> 1);
        if (index >> place) % 2 == 1 {
            let next = pair.0 + &pair.1;
            pair = (pair.1, next);
        }
    }
    pair
}

/// Takes the [`pair`] at `index` to the pair at twice that.
fn double((previous, current): &(BigUint, BigUint), index: u64) -> (BigUint, BigUint) {
    // F(2k - 1) = F(k)² + F(k - 1)², and F(2k + 1) = 4F(k)² - F(k - 1)² + 2(-1)^k.
    let (previous, current) = (square(previous), square(current));
    let below = previous + &current;
    // F(2k) is their difference, 5F(k)² - 2F(2k - 1) + 2(-1)^k.
    let even = less_alternating(current * 5_u8, 2, index + 1) - &below - &below;
    (below, even)
}

/// Walks along the Fibonacci numbers, by additions over short distances and by doubling over long.
pub(crate) struct Cursor {
    index: u64,
    pair: (BigUint, BigUint),
}

impl Default for Cursor {
    fn default() -> Self {
        Self { index: 0, pair: pair(0) }
    }
}

impl Cursor {
    /// About where doubling costs as much as that many additions.
    const LONGEST_WALK: u64 = 128;

    /// Returns F(`index`).
    pub(crate) fn seek(&mut self, index: u64) -> &BigUint {
        if index.abs_diff(self.index) > Self::LONGEST_WALK {
            (self.index, self.pair) = (index, pair(index));
        }
        let (previous, current) = &mut self.pair;
        for _ in self.index..index {
            *previous += &*current;
            std::mem::swap(previous, current);
        }
        for _ in index..self.index {
            *current -= &*previous;
            std::mem::swap(previous, current);
        }
        self.index = index;
        current
    }
}
