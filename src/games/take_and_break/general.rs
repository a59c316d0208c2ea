//! Take-and-break games with any code.

use std::fmt;
use std::str::FromStr;

use super::shared::codes::{CodeRules, code_of, read};
use super::shared::tabled::TabledGame;
use crate::arith::natural::Natural;
use crate::error::{Error, quote};
use crate::heaps::codes::CodeRule;

/// A take-and-break game: take tokens from a heap, and break the rest into as many parts as a code allows.
///
/// The codes extend those of [`Octal`](crate::Octal), in a syntax that follows CGSuite's. The k-th digit after
/// the point is for a move that takes k tokens, and its bit i allows the move to leave exactly i parts.
///
/// | syntax | meaning | example |
/// | --- | --- | --- |
/// | `0` to `9`, `A` to `V` | a digit from 0 to 31 | `0.3F` |
/// | `&37;` | a digit in decimal | `0.&37;` |
/// | `{0,2,4+}` | the numbers of parts, where `4+` is 4 or more | `0.{1,3}` |
/// | `*` | any number of parts | `0.*` |
/// | `!`, `?` or `=` after a digit or a number of parts | the parts are all different, not all equal, or all equal | `4!.0` is Grundy's game |
/// | `3!+` or `3+!` in a list | 3 or more parts, with that suffix; it prints as `3+!` | `0.{1,3!+}` |
/// | `[…]` at the end | digits that repeat for ever | `4.[3]` is Lasker's Nim |
///
/// A position is a list of heaps. An emptied heap stays in its place as 0, and the parts of a broken heap
/// stand in its place, the smallest first.
///
/// The values fill a table until a period is proven, with or without a [saltus](crate::Period::saltus). Then a heap of
/// any size has a value, and a move to each lower value. An octal code is as fast as in `Octal`. Otherwise
/// the entry of heap n costs n operations on a set of values for each number of parts, and a suffix makes it
/// list the splits. The theorems are only sufficient: 0.209 and 0.338 keep to a pattern for thousands of heaps, and
/// stay unproven. [`TabledGame`] has the methods for values, periods, files and misère play.
///
/// For a code that is not octal, the list of all winning moves needs a look at every move. So does a move to
/// a higher value, if there is a saltus. On a heap that is too large for that, the error is
/// [`Unknown`](crate::ErrorKind::Unknown).
///
/// [`moves`](crate::ImpartialGame::moves) has a limit on the parts of one move, which its documentation states.
/// A huge heap passes it if the code has no bound on the parts, and its value is then refused within the budget.
///
/// [`Playable`](crate::Playable) counts and numbers the moves without listing them. To count splits into k
/// parts takes a few operations up to k = 3, and otherwise about k³ additions for each bit of the heap. To find
/// a move by its number takes such a count for each bit of each part but the last two, and for each bit of a
/// take in a repeating block. With no bound on the parts, k reaches the heap, so this is practical for heaps of
/// some hundreds.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{Nimber, TakeAndBreak};
///
/// let game = TakeAndBreak::<u64>::new("0.3F")?;
/// assert_eq!(game.period()?.to_string(), "preperiod 0, period 6, saltus 3");
///
/// let heap = 10_u64.pow(18);
/// assert_eq!(game.heap_value(&heap)?, Nimber::from(heap / 2 - 1));
/// let to = game.try_winning_move(&vec![heap, 1000])?.unwrap();
/// assert!(game.grundy(&to)?.is_zero());
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "hexadecimal", alias = "Lasker")]
pub type TakeAndBreak<N> = TabledGame<CodeRules<AnyCode>, N>;

/// Marks the rules of a [`TakeAndBreak`].
#[derive(Clone, Debug)]
pub struct AnyCode;

impl<N: Natural> TakeAndBreak<N> {
    /// Creates the game of a code. `Lasker's Nim` and the names that [`Octal::new`](crate::Octal::new) knows are
    /// accepted too.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](crate::ErrorKind::InvalidRules), naming the place, if the text is no code, has more than 1,000
    /// digits after the point, or allows a move that adds tokens or changes nothing.
    pub fn new(code: &str) -> Result<Self, Error> {
        let text = code_of(code);
        let digits = read(text).map_err(|fault| {
            fault.into_error(&format!("{} is not a take-and-break code", quote(text)))
        })?;
        Ok(Self::with_rules(CodeRules::new(CodeRule::new(digits), AnyCode)))
    }
}

/// The same as [`TakeAndBreak::new`].
impl<N: Natural> FromStr for TakeAndBreak<N> {
    type Err = Error;

    fn from_str(code: &str) -> Result<Self, Error> {
        Self::new(code)
    }
}

/// Prints the code in its shortest usual form.
impl<N> fmt::Display for TakeAndBreak<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.rules.code())
    }
}

impl<N> fmt::Debug for TakeAndBreak<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "TakeAndBreak({self})")
    }
}
