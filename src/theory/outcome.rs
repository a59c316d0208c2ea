//! Who wins with best play.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, quote};

/// Says who wins from a position, if both players play perfectly.
///
/// An outcome prints as a sentence. It parses from that sentence, from the variant's name, and from
/// `P`, `N`, `P-position` or `N-position`, in any letter case.
///
/// ```
/// use impartial::Outcome;
///
/// assert_eq!(Outcome::NextWins.to_string(), "the next player wins");
/// assert_eq!("P".parse(), Ok(Outcome::PreviousWins));
/// ```
#[doc(alias = "winner", alias = "P-position", alias = "N-position")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// A P-position: the player who has just moved wins.
    PreviousWins,
    /// An N-position: the player to move wins.
    NextWins,
}

impl Outcome {
    #[inline]
    pub(crate) fn previous_wins_if(condition: bool) -> Self {
        if condition { Self::PreviousWins } else { Self::NextWins }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::PreviousWins => "the previous player wins",
            Self::NextWins => "the next player wins",
        })
    }
}

/// Any other text is [`InvalidInput`](ErrorKind::InvalidInput).
impl FromStr for Outcome {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "p" | "p-position" | "previouswins" | "the previous player wins" => {
                Ok(Self::PreviousWins)
            }
            "n" | "n-position" | "nextwins" | "the next player wins" => Ok(Self::NextWins),
            _ => {
                let message = format!("cannot read {} as an outcome: write P or N", quote(text));
                Err(Error::new(ErrorKind::InvalidInput, message))
            }
        }
    }
}
