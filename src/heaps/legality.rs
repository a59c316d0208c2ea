//! Says which rule a move of one heap breaks.

use super::digit::{Digit, has_count};
use crate::arith::decimal::for_message;
use crate::arith::natural::{Natural, try_subtract};
use crate::error::Error;
use crate::theory::named_move::{illegal, taken};

/// Returns how many tokens of `heap` are in none of the parts, or `None` if the parts hold more than the heap.
#[inline]
pub(crate) fn take_leaving<N: Natural>(heap: &N, parts: &[N]) -> Option<N> {
    parts.iter().try_fold(heap.clone(), |left, part| try_subtract(&left, part))
}

/// Returns the parts that are not empty, smallest first.
pub(super) fn sorted_parts<N: Natural>(parts: &[N]) -> Vec<N> {
    let mut parts = Vec::from_iter(parts.iter().filter(|part| !part.is_zero()).cloned());
    parts.sort_unstable();
    parts
}

/// Does the work of [`Heaps::option_like`](super::lists::Heaps::option_like) for rules that have a digit for
/// each take.
pub(super) fn option_by_digit<N: Natural>(
    heap: &N,
    parts: &[N],
    digit_of: impl FnOnce(&N) -> Digit,
) -> Result<Vec<N>, Error> {
    let parts = sorted_parts(parts);
    let take = match &parts[..] {
        [only] => taken(heap, only)?,
        _ => take_leaving(heap, &parts).ok_or_else(|| {
            illegal(format_args!("the parts hold more than their heap of {}", for_message(heap)))
        })?,
    };
    let (digit, count) = (digit_of(&take), parts.len());
    if has_count(digit.counts_shaped_like(&parts), count) {
        return Ok(if parts.is_empty() { vec![N::zero()] } else { parts });
    }
    let (takes_nothing, take) = (take.is_zero(), for_message(&take));
    let left = match count {
        _ if digit.counts() == 0 && takes_nothing => {
            return Err(illegal("a move must take at least 1"));
        }
        _ if digit.counts() == 0 => {
            return Err(illegal(format_args!("the rules allow no move that takes {take}")));
        }
        0 => "nothing".to_owned(),
        1 => "the rest in one heap".to_owned(),
        _ if !has_count(digit.counts(), count) => format!("{count} heaps"),
        _ if parts.first() == parts.last() => format!("{count} equal heaps"),
        _ if parts.is_sorted_by(N::lt) => format!("{count} heaps of different sizes"),
        _ => format!("{count} heaps of which only some are equal"),
    };
    Err(illegal(format_args!("a move that takes {take} cannot leave {left}")))
}
