//! Smith's generalised Sprague-Grundy values, and their sums.

use std::collections::BTreeSet;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};
use std::str::FromStr;

use super::outcome::LoopyOutcome;
use crate::error::{Error, ErrorKind, quote};
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;

/// Says how a position of a game with cycles behaves in a sum: Smith's generalised Grundy value.
///
/// The operator `+` gives the value of two games played side by side. Either side may be a [`Nimber`],
/// which is the value of a game in which play ends. The rules are these, where ⊕ is the nim-sum:
///
/// - a + b = a ⊕ b for finite values,
/// - ∞(K) + a = ∞(k ⊕ a for each k in K), at the cost of one nim-sum for each member of K,
/// - ∞(K) + ∞(L) = ∞(), which is a draw whatever is added to it.
///
/// A value prints as `3` or as `∞(1, 2)`. It parses from those forms, and `inf` may stand for `∞`.
///
/// ```
/// use impartial::{LoopyOutcome, LoopyValue, Nimber};
///
/// let value: LoopyValue = "inf(1, 2)".parse()?;
/// assert_eq!(value.outcome(), LoopyOutcome::Draw);
///
/// // Beside a Nim heap of two tokens, the player to move wins by going to the value 2.
/// let sum = value + Nimber::from(2_u8);
/// assert_eq!(sum.to_string(), "∞(0, 3)");
/// assert_eq!(sum.outcome(), LoopyOutcome::NextWins);
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "Smith value", alias = "generalized Sprague-Grundy", alias = "loopy nimber")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LoopyValue {
    /// The position behaves like a Nim heap of this size.
    Finite(Nimber),
    /// The position behaves like no Nim heap. The set holds the finite values that it can move to.
    Infinite(BTreeSet<Nimber>),
}

impl LoopyValue {
    /// Returns who wins a position of this value.
    ///
    /// The previous player wins the value 0. The next player wins every other finite value, and an
    /// infinite value whose set holds 0. The remaining values are draws.
    #[must_use]
    pub fn outcome(&self) -> LoopyOutcome {
        match self {
            Self::Finite(value) => Outcome::previous_wins_if(value.is_zero()).into(),
            Self::Infinite(exits) if exits.contains(&Nimber::ZERO) => LoopyOutcome::NextWins,
            Self::Infinite(_) => LoopyOutcome::Draw,
        }
    }
}

/// The value 0, which changes no sum.
impl Default for LoopyValue {
    fn default() -> Self {
        Self::Finite(Nimber::ZERO)
    }
}

impl From<Nimber> for LoopyValue {
    fn from(value: Nimber) -> Self {
        Self::Finite(value)
    }
}

#[allow(clippy::suspicious_op_assign_impl, reason = "the sum of two nimbers is their XOR")]
impl AddAssign<&Nimber> for LoopyValue {
    fn add_assign(&mut self, other: &Nimber) {
        match self {
            Self::Finite(value) => *value ^= other,
            Self::Infinite(exits) => *exits = exits.iter().map(|exit| exit ^ other).collect(),
        }
    }
}

impl AddAssign<&Self> for LoopyValue {
    fn add_assign(&mut self, other: &Self) {
        match (&mut *self, other) {
            (_, Self::Finite(value)) => *self += value,
            (Self::Finite(value), Self::Infinite(_)) => *self = other + &*value,
            (Self::Infinite(exits), Self::Infinite(_)) => exits.clear(),
        }
    }
}

/// Derives the other forms of `LoopyValue + $other` from the assignment with a reference.
macro_rules! sum_forms {
    ($($other:ty),*) => {$(
        impl AddAssign<$other> for LoopyValue {
            fn add_assign(&mut self, other: $other) {
                *self += &other;
            }
        }

        sum_forms!(@with $other);
        sum_forms!(@with &$other);
    )*};
    (@with $other:ty) => {
        impl Add<$other> for LoopyValue {
            type Output = LoopyValue;

            fn add(mut self, other: $other) -> LoopyValue {
                self += other;
                self
            }
        }

        impl Add<$other> for &LoopyValue {
            type Output = LoopyValue;

            fn add(self, other: $other) -> LoopyValue {
                self.clone() + other
            }
        }
    };
}

sum_forms!(LoopyValue, Nimber);

/// Lets a nimber stand on the left.
macro_rules! mirrored_forms {
    ($($nimber:ty, $value:ty);*) => {$(
        impl Add<$value> for $nimber {
            type Output = LoopyValue;

            fn add(self, value: $value) -> LoopyValue {
                value + self
            }
        }
    )*};
}

mirrored_forms!(Nimber, LoopyValue; Nimber, &LoopyValue; &Nimber, LoopyValue; &Nimber, &LoopyValue);

impl Sum for LoopyValue {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::default(), Add::add)
    }
}

impl<'a> Sum<&'a Self> for LoopyValue {
    fn sum<I: Iterator<Item = &'a Self>>(values: I) -> Self {
        values.fold(Self::default(), Add::add)
    }
}

impl fmt::Display for LoopyValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(value) => formatter.pad(&value.to_string()),
            Self::Infinite(exits) => {
                let exits: Vec<String> = exits.iter().map(Nimber::to_string).collect();
                formatter.pad(&format!("∞({})", exits.join(", ")))
            }
        }
    }
}

/// Any other text is [`InvalidInput`](ErrorKind::InvalidInput).
impl FromStr for LoopyValue {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Some(set) = ["∞", "inf"].iter().find_map(|sign| text.trim().strip_prefix(sign))
        else {
            return text.parse().map(Self::Finite);
        };
        match set.trim_start().strip_prefix('(').and_then(|set| set.strip_suffix(')')) {
            Some(list) if list.trim().is_empty() => Ok(Self::Infinite(BTreeSet::new())),
            Some(list) => {
                let exits: Result<_, _> = list.split(',').map(|exit| exit.trim().parse()).collect();
                exits.map(Self::Infinite)
            }
            None => {
                let message =
                    format!("cannot read {} as a value: write 3, ∞(1, 2) or ∞()", quote(text));
                Err(Error::new(ErrorKind::InvalidInput, message))
            }
        }
    }
}
