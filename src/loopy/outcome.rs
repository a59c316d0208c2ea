//! Who wins with best play, where nobody may.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, quote};
use crate::theory::outcome::Outcome;

/// Says who wins from a position of a game with cycles, or that it is a draw.
///
/// It prints and parses as an [`Outcome`] does. A draw also parses from `D`, `D-position` and `draw`.
///
/// ```
/// use impartial::{LoopyOutcome, Outcome};
///
/// assert_eq!(LoopyOutcome::Draw.to_string(), "neither player can force a win");
/// assert_eq!("draw".parse(), Ok(LoopyOutcome::Draw));
/// assert_eq!(LoopyOutcome::from(Outcome::NextWins), LoopyOutcome::NextWins);
/// ```
#[doc(alias = "draw", alias = "tie", alias = "D-position")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LoopyOutcome {
    /// A P-position: the player who has just moved can force a win.
    PreviousWins,
    /// An N-position: the player to move can force a win.
    NextWins,
    /// Neither player can force a win, so best play goes on for ever.
    Draw,
}

const DRAW: &str = "neither player can force a win";

impl From<Outcome> for LoopyOutcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::PreviousWins => Self::PreviousWins,
            Outcome::NextWins => Self::NextWins,
        }
    }
}

impl fmt::Display for LoopyOutcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PreviousWins => Outcome::PreviousWins.fmt(formatter),
            Self::NextWins => Outcome::NextWins.fmt(formatter),
            Self::Draw => formatter.pad(DRAW),
        }
    }
}

/// Any other text is [`InvalidInput`](ErrorKind::InvalidInput).
impl FromStr for LoopyOutcome {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if matches!(&*text.trim().to_ascii_lowercase(), "d" | "d-position" | "draw" | DRAW) {
            return Ok(Self::Draw);
        }
        text.parse::<Outcome>().map(Self::from).map_err(|_| {
            let message = format!("cannot read {} as an outcome: write P, N or D", quote(text));
            Error::new(ErrorKind::InvalidInput, message)
        })
    }
}
