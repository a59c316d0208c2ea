//! Moves as a person would say them.

use std::fmt;
use std::str::FromStr;

use super::unwritable::MOST_LEVELS;
use crate::arith::decimal::{self, for_message};
use crate::arith::natural::{Natural, try_subtract};
use crate::error::{Error, ErrorKind, quote};

/// A move as a person would say it.
///
/// [`name_move`](crate::Playable::name_move) describes a move, and [`play`](crate::Playable::play) makes
/// it. A `Move` prints as words, and parses from the same words in any letter case. Every index in a
/// `Move` counts from 0, although the words count from 1.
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
        /// The heap's index.
        heap: usize,
        /// How many tokens to take.
        count: N,
    },
    /// "take 3 from both", or "take 3 from both heaps": take the same number from each of two heaps.
    TakeFromBoth(N),
    /// "move 3": the move that [`moves`](crate::ImpartialGame::moves) yields at this index.
    Numbered(usize),
    /// "take 1 from heap 1, leaving 3 and 1": take from a heap, and break what is left. With a take of 0
    /// it reads "split heap 1 into 3 and 2".
    TakeAndLeave {
        /// The heap's index.
        heap: usize,
        /// How many tokens to take.
        count: N,
        /// The heaps that are left in its place.
        parts: Vec<N>,
    },
    /// "in part 2, take 3": a move in one part of a sum.
    InPart {
        /// The part's index.
        part: usize,
        /// The move that is made there.
        named: Box<Self>,
    },
    /// "take 3, 0 and 2 from the heaps": take from several heaps at once. There is a count for every heap.
    TakeFromEach(Vec<N>),
}

impl<N: Natural> Move<N> {
    /// Returns the same move in another type of number, if all its numbers fit.
    pub(crate) fn convert<M: Natural>(&self) -> Result<Move<M>, Error> {
        let number = |number: &N| {
            let too_large =
                || illegal(format_args!("no heap here can hold {}", for_message(number)));
            M::from_big(number.to_big()).ok_or_else(too_large)
        };
        Ok(match self {
            Self::Add(count) => Move::Add(number(count)?),
            Self::Take(count) => Move::Take(number(count)?),
            Self::TakeFrom { heap, count } => Move::TakeFrom { heap: *heap, count: number(count)? },
            Self::TakeFromBoth(count) => Move::TakeFromBoth(number(count)?),
            Self::Numbered(index) => Move::Numbered(*index),
            Self::TakeAndLeave { heap, count, parts } => {
                let parts = parts.iter().map(number).collect::<Result<_, _>>()?;
                Move::TakeAndLeave { heap: *heap, count: number(count)?, parts }
            }
            Self::InPart { part, named } => {
                Move::InPart { part: *part, named: Box::new(named.convert()?) }
            }
            Self::TakeFromEach(counts) => {
                Move::TakeFromEach(counts.iter().map(number).collect::<Result<_, _>>()?)
            }
        })
    }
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
            Self::TakeAndLeave { heap, count, parts } if count.is_zero() => {
                format!("split heap {} into {}", ordinal(*heap), write_list(parts))
            }
            Self::TakeAndLeave { heap, count, parts } => {
                let (count, parts) = (decimal::format(count), write_list(parts));
                format!("take {count} from heap {}, leaving {parts}", ordinal(*heap))
            }
            Self::InPart { part, named } => format!("in part {}, {named}", ordinal(*part)),
            Self::TakeFromEach(counts) => format!("take {} from the heaps", write_list(counts)),
        })
    }
}

fn write_list<N: Natural>(numbers: &[N]) -> String {
    match &numbers.iter().map(decimal::format).collect::<Vec<_>>()[..] {
        [] => "nothing".into(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// Any other text is [`InvalidInput`](ErrorKind::InvalidInput), and so is a move inside more than 256 sums.
/// Counts go through [`decimal::parse`].
impl<N: Natural> FromStr for Move<N> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lowered = text.trim_end().trim_end_matches(['.', '!']).to_ascii_lowercase();
        Reader { text }.read(&lowered.split_whitespace().collect::<Vec<_>>(), 0)
    }
}

/// Reads the words of a move, and quotes the whole text in its errors.
struct Reader<'a> {
    text: &'a str,
}

impl Reader<'_> {
    fn read<N: Natural>(&self, words: &[&str], depth: u32) -> Result<Move<N>, Error> {
        Ok(match *words {
            ["add", count] => Move::Add(decimal::parse(count)?),
            ["take", count] => Move::Take(decimal::parse(count)?),
            ["take", count, "from", "both"] | ["take", count, "from", "both", "heaps"] => {
                Move::TakeFromBoth(decimal::parse(count)?)
            }
            ["take", count, "from", "heap", heap] => {
                Move::TakeFrom { heap: self.index("heap", heap)?, count: decimal::parse(count)? }
            }
            ["take", count, "from", "heap", heap, "leaving", ref parts @ ..] => {
                self.take_and_leave(without_comma(heap), decimal::parse(count)?, parts)?
            }
            ["take", ref counts @ .., "from", "the", "heaps"] => {
                Move::TakeFromEach(self.list(counts)?)
            }
            ["split", "heap", heap, "into", ref parts @ ..] => {
                self.take_and_leave(heap, N::zero(), parts)?
            }
            ["move", number] => Move::Numbered(self.index("move", number)?),
            ["in", "part", ..] if depth == MOST_LEVELS => {
                return Err(self.invalid(&format!("sums may lie at most {MOST_LEVELS} deep")));
            }
            ["in", "part", part, ref rest @ ..] => Move::InPart {
                part: self.index("part", without_comma(part))?,
                named: Box::new(self.read(rest, depth + 1)?),
            },
            _ => return Err(self.invalid(EXAMPLES)),
        })
    }

    fn take_and_leave<N: Natural>(
        &self,
        heap: &str,
        count: N,
        words: &[&str],
    ) -> Result<Move<N>, Error> {
        Ok(Move::TakeAndLeave { heap: self.index("heap", heap)?, count, parts: self.list(words)? })
    }

    fn list<N: Natural>(&self, words: &[&str]) -> Result<Vec<N>, Error> {
        match *words {
            [] => Err(self.invalid(r#"it lacks a list of numbers, such as "3 and 1""#)),
            ["nothing"] => Ok(Vec::new()),
            [ref others @ .., "and", last] | [ref others @ .., last] => {
                let numbers = others.iter().map(|number| without_comma(number)).chain([last]);
                numbers.map(decimal::parse).collect()
            }
        }
    }

    fn index(&self, thing: &str, word: &str) -> Result<usize, Error> {
        if !word.trim_start_matches('+').bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.invalid(&format!("{} is not the number of a {thing}", quote(word))));
        }
        let index = decimal::parse::<u128>(word).ok().and_then(|ordinal| ordinal.checked_sub(1));
        index.and_then(|index| index.try_into().ok()).ok_or_else(|| {
            self.invalid(&format!("there is no such {thing}; {thing}s are numbered from 1"))
        })
    }

    fn invalid(&self, fault: &str) -> Error {
        let message = format!("cannot read {} as a move: {fault}", quote(self.text));
        Error::new(ErrorKind::InvalidInput, message)
    }
}

const EXAMPLES: &str = concat!(
    r#"say "add 3", "take 3", "take 3 from heap 1", "take 3 from both", "take 3 and 2 from the heaps", "#,
    r#""take 1 from heap 1, leaving 3 and 1", "move 3" or "in part 2, take 3""#
);

fn without_comma(word: &str) -> &str {
    word.strip_suffix(',').unwrap_or(word)
}

pub(crate) fn ordinal(index: usize) -> u128 {
    index as u128 + 1
}

pub(crate) fn illegal(reason: impl fmt::Display) -> Error {
    Error::new(ErrorKind::IllegalMove, format!("illegal move: {reason}"))
}

pub(crate) fn no_such_heap(heap: usize, heaps: usize) -> Error {
    illegal(format_args!("there is no heap {}, as the position has {heaps}", ordinal(heap)))
}

pub(crate) fn no_change() -> Error {
    illegal("a move must change the position")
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

/// Returns how many tokens a heap has lost, which may be none.
pub(crate) fn taken<N: Natural>(before: &N, after: &N) -> Result<N, Error> {
    try_subtract(before, after).ok_or_else(|| {
        let (before, after) = (for_message(before), for_message(after));
        illegal(format_args!("a heap cannot grow from {before} to {after}"))
    })
}

/// Returns the one heap that has changed, and how many tokens it has lost.
pub(crate) fn taken_from_one<N: Natural>(from: &[N], to: &[N]) -> Result<(usize, N), Error> {
    expect_same_length("heap", from.len(), to.len())?;
    let mut changed = (0..from.len()).filter(|&heap| from[heap] != to[heap]);
    match (changed.next(), changed.next()) {
        (None, _) => Err(no_change()),
        (Some(heap), None) => Ok((heap, taken(&from[heap], &to[heap])?)),
        (Some(first), Some(second)) => Err(two_changes("heap", first, second)),
    }
}

/// Refuses a list of heaps or of parts whose length has changed.
pub(crate) fn expect_same_length(thing: &str, before: usize, after: usize) -> Result<(), Error> {
    if before == after {
        return Ok(());
    }
    Err(illegal(format_args!(
        "each {thing} keeps its place even when it is empty, so there must be {before}, and not {after}"
    )))
}

pub(crate) fn two_changes(thing: &str, first: usize, second: usize) -> Error {
    let (first, second) = (ordinal(first), ordinal(second));
    illegal(format_args!(
        "a move changes only one {thing}, but {thing}s {first} and {second} differ"
    ))
}
