//! Moves as a person would say them.

use std::fmt;
use std::str::FromStr;

use crate::arith::decimal::{self, for_message};
use crate::arith::natural::{Natural, try_subtract};
use crate::error::{Error, ErrorKind, quote};

/// A move of Wythoff's game, Bachet's game, the race or Nim, as a person would say it.
///
/// Each of those games has a method `name_move`, which describes a move, and a method `play`, which
/// makes it. A `Move` prints as words, and parses from the same words in any letter case.
///
/// ```
/// use impartial::{Move, Wythoff};
///
/// let game = Wythoff::<u32>::new();
/// let named = game.name_move(&(1995, 2010), &(24, 39))?;
/// assert_eq!(named, Move::TakeFromBoth(1971));
/// assert_eq!(named.to_string(), "take 1971 from both");
/// assert_eq!(game.play(&(1995, 2010), &"take 753 from heap 1".parse()?)?, (1242, 2010));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move<N> {
    /// "add 3": raise the running total.
    Add(N),
    /// "take 3": take from the only heap.
    Take(N),
    /// "take 3 from heap 1": take from one of several heaps.
    TakeFrom {
        /// The heap's index. This index counts from 0, although the words count from 1.
        heap: usize,
        /// How many tokens to take.
        count: N,
    },
    /// "take 3 from both": take the same number from each of two heaps.
    TakeFromBoth(N),
    /// "move 3": the move that [`moves`](crate::ImpartialGame::moves) yields at this index. The index counts
    /// from 0, although the words count from 1. A [`Solver`](crate::Solver) names moves in this way.
    Numbered(usize),
}

impl<N: Natural> fmt::Display for Move<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Self::Add(count) => format!("add {}", decimal::format(count)),
            Self::Take(count) => format!("take {}", decimal::format(count)),
            Self::TakeFrom { heap, count } => {
                format!("take {} from heap {}", decimal::format(count), ordinal(*heap))
            }
            Self::TakeFromBoth(count) => format!("take {} from both", decimal::format(count)),
            Self::Numbered(index) => format!("move {}", ordinal(*index)),
        })
    }
}

/// Any other text is [`InvalidInput`](ErrorKind::InvalidInput). Counts go through
/// [`decimal::parse`].
impl<N: Natural> FromStr for Move<N> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        const MORE_WORDS_THAN_ANY_MOVE: usize = 6;
        let invalid = |fault: &str| {
            let message = format!("cannot read {} as a move: {fault}", quote(text));
            Error::new(ErrorKind::InvalidInput, message)
        };
        let lowered = text.trim_end().trim_end_matches(['.', '!']).to_ascii_lowercase();
        match lowered.split_whitespace().take(MORE_WORDS_THAN_ANY_MOVE).collect::<Vec<_>>()[..] {
            ["add", count] => decimal::parse(count).map(Self::Add),
            ["move", number] => index(decimal::parse(number)?)
                .map(Self::Numbered)
                .ok_or_else(|| invalid("there is no such move; moves are numbered from 1")),
            ["take", count] => decimal::parse(count).map(Self::Take),
            ["take", count, "from", "both"] => decimal::parse(count).map(Self::TakeFromBoth),
            ["take", count, "from", "heap", heap] => {
                if !heap.trim_start_matches('+').bytes().all(|byte| byte.is_ascii_digit()) {
                    return Err(invalid(&format!("{} is not the number of a heap", quote(heap))));
                }
                let heap = decimal::parse::<u128>(heap).ok().and_then(index);
                let heap = heap
                    .ok_or_else(|| invalid("there is no such heap; heaps are numbered from 1"))?;
                Ok(Self::TakeFrom { heap, count: decimal::parse(count)? })
            }
            _ => {
                Err(invalid(r#"say "add 3", "take 3", "take 3 from heap 1" or "take 3 from both""#))
            }
        }
    }
}

fn ordinal(heap: usize) -> u128 {
    heap as u128 + 1
}

fn index(ordinal: u128) -> Option<usize> {
    ordinal.checked_sub(1)?.try_into().ok()
}

pub(crate) fn illegal(reason: impl fmt::Display) -> Error {
    Error::new(ErrorKind::IllegalMove, format!("illegal move: {reason}"))
}

pub(crate) fn no_such_heap(heap: usize, heaps: usize) -> Error {
    illegal(format_args!("there is no heap {}, as the position has {heaps}", ordinal(heap)))
}

/// Returns what is left of `heap` after a move takes `count`.
pub(crate) fn take<N: Natural>(heap: &N, count: &N) -> Result<N, Error> {
    if count.is_zero() {
        return Err(illegal("a move must take at least 1"));
    }
    try_subtract(heap, count).ok_or_else(|| {
        illegal(format_args!(
            "cannot take {} from a heap of {}",
            for_message(count),
            for_message(heap)
        ))
    })
}
