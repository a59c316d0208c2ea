//! Octal games.

use std::fmt;
use std::str::FromStr;

use super::shared::Fault;
use super::shared::codes::{CodeRules, POINTS, code_of, read};
use super::shared::tabled::TabledGame;
use crate::arith::natural::Natural;
use crate::error::{Error, quote};
use crate::heaps::codes::{CodeDigits, CodeRule};
use crate::heaps::digit::Digit;

/// An octal game (Guy and Smith 1956): take tokens from a heap, and perhaps split the rest.
///
/// The rules are written as a code such as 0.77. The k-th digit after the point says what a move
/// that takes k tokens may leave. The digit is the sum of 1 if the move may leave nothing, 2 if it
/// may leave one heap, and 4 if it may leave two heaps. A 4 before the point allows a move that
/// splits a heap and takes nothing.
///
/// A position is a list of heaps. An emptied heap stays in its place as 0, and the parts of a split
/// stand in its place, the smaller first.
///
/// The values fill a table until a period is proven, and from then on heaps of any size are answered
/// from the period. An entry of the table costs some tens of nanoseconds in most games, and at worst
/// time linear in its heap. The theorem of Guy and Smith proves the period. [`TabledGame`] has the methods
/// for values, periods, files and misère play.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{BigUint, Nimber, Octal};
///
/// let kayles = Octal::<BigUint>::new("0.77")?;
/// let period = kayles.period()?;
/// assert_eq!((period.preperiod(), period.length()), (71, 12));
///
/// let row = BigUint::from(10_u8).pow(1000);
/// assert_eq!(kayles.heap_value(&row)?, Nimber::from(1_u8));
/// assert_eq!(kayles.try_winning_move(&vec![row])?.unwrap().len(), 2);
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "Kayles", alias = "Dawson", alias = "Treblecross", alias = "Officers")]
pub type Octal<N> = TabledGame<CodeRules<OctalDigits>, N>;

/// The digits of an [`Octal`], from the one before the point to the last that is not 0.
#[derive(Clone, Debug)]
pub struct OctalDigits(Vec<u8>);

impl<N: Natural> Octal<N> {
    /// Creates the game of a code such as `0.77`, `.07` or `4.064`.
    ///
    /// The point may be the raised dot of the books, as in `·77`. The name of any game that has a
    /// constructor here is accepted too, in any letter case and with any spaces and apostrophes.
    ///
    /// ```
    /// use impartial::Octal;
    ///
    /// for text in ["0.137", "0·137", "Dawson's chess"] {
    ///     assert_eq!(text.parse::<Octal<u32>>()?.to_string(), "0.137");
    /// }
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](crate::ErrorKind::InvalidRules), naming the fault, if the text is no such code or has
    /// more than 1,000 digits after the point.
    pub fn new(code: &str) -> Result<Self, Error> {
        octal_digits(code_of(code))
            .map(Self::from_digits)
            .map_err(|fault| fault.into_error(&format!("{} is not an octal code", quote(code))))
    }

    /// Creates Kayles, 0.77: a move knocks down one pin of a row, or two neighbouring pins.
    #[must_use]
    pub fn kayles() -> Self {
        Self::from_digits(vec![0, 7, 7])
    }

    /// Creates Dawson's chess, 0.137.
    #[must_use]
    pub fn dawsons_chess() -> Self {
        Self::from_digits(vec![0, 1, 3, 7])
    }

    /// Creates Dawson's Kayles, 0.07: a move knocks down two neighbouring pins.
    #[must_use]
    pub fn dawsons_kayles() -> Self {
        Self::from_digits(vec![0, 0, 7])
    }

    /// Creates Treblecross, 0.007. An empty strip of n squares is the heap n + 2.
    #[must_use]
    pub fn treblecross() -> Self {
        Self::from_digits(vec![0, 0, 0, 7])
    }

    /// Creates Officers, 0.6. No period is known for this game.
    #[must_use]
    pub fn officers() -> Self {
        Self::from_digits(vec![0, 6])
    }

    fn from_digits(digits: Vec<u8>) -> Self {
        let first = digits.iter().map(|&digit| Digit::free(digit.into())).collect();
        let rule = CodeRule::new(CodeDigits { first, block: Vec::new() });
        Self::with_rules(CodeRules::new(rule, OctalDigits(digits)))
    }

    /// Returns the code's digits, from the one before the point to the last that is not 0.
    #[must_use]
    pub fn digits(&self) -> &[u8] {
        &self.rules.kind.0
    }
}

fn octal_digits(code: &str) -> Result<Vec<u8>, Fault> {
    let digits = read(code)?;
    match code.chars().find(|mark| !mark.is_digit(8) && !POINTS.contains(mark)) {
        None => Ok(digits.first.iter().map(|digit| digit.counts() as u8).collect()),
        Some(stray) => Err(Fault::new(format!(
            "{stray:?} is not one of the digits 0 to 7. TakeAndBreak plays hexadecimal, repeating \
             and other general codes"
        ))),
    }
}

/// The same as [`Octal::new`].
impl<N: Natural> FromStr for Octal<N> {
    type Err = Error;

    fn from_str(code: &str) -> Result<Self, Error> {
        Self::new(code)
    }
}

/// Prints the code.
impl<N> fmt::Display for Octal<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.rules.code())
    }
}

impl<N> fmt::Debug for Octal<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Octal({self})")
    }
}
