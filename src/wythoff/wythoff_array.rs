//! The Wythoff array, which holds each positive integer once.
//!
//! Row 0 is the Fibonacci numbers 1, 2, 3, 5, 8, ... Each further row starts with the least number
//! that is not in an earlier row, followed by the number that it pairs with in Wythoff's game.
//! After that, each entry is the sum of the two before it. Rows and columns count from 0.
//!
//! ```
//! use impartial::wythoff_array;
//!
//! assert_eq!(wythoff_array::entry(&1_u32, 2)?, 11);
//! assert_eq!(wythoff_array::locate(&11_u32), Some((1, 2)));
//! # Ok::<(), impartial::Error>(())
//! ```

use crate::arith::natural::Natural;
use crate::arith::product::multiply;
use crate::error::Error;
use crate::golden;
use crate::sequences::fibonacci;
use crate::zeckendorf::Zeckendorf;

/// Returns the entry F(`column` + 2)·⌊(`row` + 1)φ⌋ + F(`column` + 1)·`row`, at the cost of a few
/// products.
///
/// # Errors
///
/// [`Overflow`](crate::ErrorKind::Overflow) if it does not fit in `N`, and the limit of
/// [`fibonacci::number`] on `column` + 2.
pub fn entry<N: Natural>(row: &N, column: u64) -> Result<N, Error> {
    let (larger, smaller): (N, N) =
        (fibonacci::number(column.saturating_add(2))?, fibonacci::number(column + 1)?);
    let lower = golden::floor_mul_phi(&(row.to_big() + 1_u8))?;
    let entry = multiply(&larger.as_big(), &lower) + multiply(&smaller.as_big(), &row.as_big());
    N::from_big(entry).ok_or_else(|| Error::overflow::<N>("the entry of the Wythoff array"))
}

/// Returns the row and the column of `number`, or `None` for 0.
///
/// This costs one Zeckendorf encoding and one decoding. The digits of an entry are the digits of
/// its row number, then 01, and then as many zeros as its column number.
#[must_use]
pub fn locate<N: Natural>(number: &N) -> Option<(N, u64)> {
    let digits = Zeckendorf::new(number);
    let column = digits.indices().next_back()? - 2;
    Some((digits.shift_down(column + 2).to_natural()?, column))
}
