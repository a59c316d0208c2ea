//! The lower and upper Wythoff sequences.

use std::fmt;

use crate::arith::decimal;
use crate::arith::natural::Natural;
use crate::error::Error;
use crate::golden;
use crate::sequences::inverse_phi::{self, FloorAndSequence};
use crate::sequences::rotation;

/// One of the two sequences that make up the P-positions of Wythoff's game.
///
/// Every positive integer is in exactly one of them. Term 0 of both is 0.
///
/// ```
/// use impartial::WythoffSequence::{self, Lower, Upper};
///
/// assert_eq!(Lower.term(&1233_u32)?, 1995);
/// assert_eq!(Upper.terms_from(&1_u32).take(4).collect::<Vec<_>>(), [2, 5, 7, 10]);
/// assert_eq!(WythoffSequence::of(&2010_u32), Upper);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WythoffSequence {
    /// ⌊nφ⌋: 1, 3, 4, 6, 8, 9, ...
    Lower,
    /// ⌊nφ²⌋: 2, 5, 7, 10, 13, 15, ...
    Upper,
}

impl WythoffSequence {
    /// Returns the sequence that holds `number`. For 0 that is `Lower`.
    ///
    /// This takes linear time once 1/φ is cached. Numbers very close to the boundary, such as
    /// Fibonacci numbers, take a few products.
    #[must_use]
    pub fn of<N: Natural>(number: &N) -> Self {
        if number.is_zero() || inverse_phi::is_lower(number) { Self::Lower } else { Self::Upper }
    }

    /// Returns the term at `index`, at the cost of [`golden::floor_div_phi`].
    ///
    /// # Errors
    ///
    /// [`Overflow`](crate::ErrorKind::Overflow) if the term does not fit in `N`.
    pub fn term<N: Natural>(self, index: &N) -> Result<N, Error> {
        match self {
            Self::Lower => golden::floor_mul_phi(index),
            Self::Upper => golden::floor_mul_phi_squared(index),
        }
    }

    /// Yields the terms from `index` on, while they fit in `N`.
    ///
    /// The first term costs two products, and each later term costs an addition.
    pub fn terms_from<N: Natural>(self, index: &N) -> impl Iterator<Item = N> + use<N> {
        let short_gap = if self == Self::Lower { 1 } else { 2 };
        let mut rises = rotation::rises(index.to_big(), inverse_phi::start_rotation);
        std::iter::successors(self.term(index).ok(), move |term| {
            term.clone().try_add(&N::from(short_gap + u8::from(rises.next()?)))
        })
    }
}

/// A number with its place in the Wythoff sequences.
///
/// ```
/// use impartial::{WythoffNumber, WythoffSequence};
///
/// let number = WythoffNumber::new(1995_u32);
/// assert_eq!(number.sequence(), WythoffSequence::Lower);
/// assert_eq!((*number.index(), number.partner()?), (1233, 3228));
/// assert_eq!(number.to_string(), "1995 is lower number 1233, its partner is 3228");
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WythoffNumber<N> {
    value: N,
    sequence: WythoffSequence,
    index: N,
}

impl<N: Natural> WythoffNumber<N> {
    /// Finds the place of `value`, at the cost of [`golden::floor_div_phi`]. The number 0 counts as
    /// term 0 of the lower sequence.
    #[must_use]
    pub fn new(value: N) -> Self {
        let (sequence, index) = match inverse_phi::floor_and_sequence(&value) {
            FloorAndSequence { floor, is_lower: true } => {
                (WythoffSequence::Lower, floor + N::one())
            }
            FloorAndSequence { floor, .. } if value.is_zero() => (WythoffSequence::Lower, floor),
            FloorAndSequence { floor, .. } => (WythoffSequence::Upper, value.minus(&floor)),
        };
        Self { value, sequence, index }
    }

    /// Returns the number itself.
    #[must_use]
    pub fn value(&self) -> &N {
        &self.value
    }

    /// Returns the sequence that holds the number.
    #[must_use]
    pub fn sequence(&self) -> WythoffSequence {
        self.sequence
    }

    /// Returns the number's index in its sequence.
    #[must_use]
    pub fn index(&self) -> &N {
        &self.index
    }

    /// Returns the term at the same index of the other sequence, at the cost of an addition.
    ///
    /// # Errors
    ///
    /// [`Overflow`](crate::ErrorKind::Overflow) if the partner does not fit in `N`.
    pub fn partner(&self) -> Result<N, Error> {
        match self.sequence {
            WythoffSequence::Lower => self.value.clone().try_add(&self.index).ok_or_else(|| {
                Error::overflow::<N>(&format!(
                    "the partner of {}",
                    decimal::for_message(&self.value)
                ))
            }),
            WythoffSequence::Upper => Ok(self.value.minus(&self.index)),
        }
    }
}

impl<N: Natural> fmt::Display for WythoffNumber<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, index) = (self.value.to_big(), self.index.to_big());
        let (name, partner) = match self.sequence {
            WythoffSequence::Lower => ("lower", &value + &index),
            WythoffSequence::Upper => ("upper", &value - &index),
        };
        let [value, index, partner] =
            [value, index, partner].map(|number| decimal::format(&number));
        write!(formatter, "{value} is {name} number {index}, its partner is {partner}")
    }
}
