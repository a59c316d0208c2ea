//! Numbers the moves of the games on independent heaps, names them, and plays them.

use num_bigint::BigUint;

use super::tabled::{HeapRules, TabledGame};
use crate::arith::decimal::for_message;
use crate::arith::natural::Natural;
use crate::budget::Budget;
use crate::error::Error;
use crate::heaps::legality::take_leaving;
use crate::heaps::lists::Heaps;
use crate::play::Playable;
use crate::theory::lists::with_parts;
use crate::theory::named_move::{Move, illegal, no_change, no_such_heap, take};

/// A move that leaves at most one heap is named [`Move::TakeFrom`], and a split [`Move::TakeAndLeave`].
/// `play` also takes [`Move::Take`] if there is only one heap. Both `name_move` and `play` take the parts of a
/// split in any order, and ignore empty heaps. The other heaps must keep their order.
///
/// A closure may list one move in two ways, such as `[0, 4]` and `[4, 0]`, and the second is then named with its
/// parts. If its parts hold more than their heap, the take in the name is 0.
///
/// ```
/// use impartial::{Octal, Playable};
///
/// let (kayles, from) = (Octal::<u64>::kayles(), vec![2, 5]);
/// let named = kayles.name_move(&from, &vec![2, 3, 1])?;
/// assert_eq!(named.to_string(), "take 1 from heap 2, leaving 1 and 3");
/// assert_eq!(kayles.play(&from, &named)?, [2, 1, 3]);
/// assert_eq!(kayles.move_count(&vec![1 << 40]), (1_u64 << 40).into());
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// Only a [`HeapRule`](crate::HeapRule) counts and numbers its moves by listing them. The other games need a
/// few operations on each heap for each digit of their code. [`TakeAndBreak`](crate::TakeAndBreak) says which
/// codes cost more. Best play is a search within the game's budget.
impl<R: HeapRules<N>, N: Natural> Playable for TabledGame<R, N> {
    type Count = N;

    fn move_count(&self, from: &Vec<N>) -> BigUint {
        from.iter().map(|heap| self.rules.table().option_count(heap)).sum()
    }

    fn nth_move(&self, from: &Vec<N>, index: &BigUint) -> Option<Vec<N>> {
        let mut index = index.clone();
        from.iter().enumerate().find_map(|(place, heap)| {
            Some(with_parts(from, place, self.rules.table().nth_option(heap, &mut index)?))
        })
    }

    fn name_move(&self, from: &Vec<N>, to: &Vec<N>) -> Result<Move<N>, Error> {
        let (table, (heap, drawn)) = (self.rules.table(), changed_heap(from, to)?);
        let parts = table.option_like(&from[heap], &drawn)?;
        let count = take_leaving(&from[heap], &parts).unwrap_or_else(N::zero);
        // A closure can have both [0, 4] and [4, 0] as options, and then only one can have the short name.
        let has_short_name = parts.len() == 1
            || without_empty(&parts).len() <= 1
                && table.option_like(&from[heap], &[from[heap].minus(&count)])? == parts;
        Ok(if has_short_name {
            Move::TakeFrom { heap, count }
        } else {
            Move::TakeAndLeave { heap, count, parts }
        })
    }

    fn play(&self, from: &Vec<N>, named: &Move<N>) -> Result<Vec<N>, Error> {
        let (place, count, parts) = match named {
            Move::Take(count) => (only_heap(from)?, count, None),
            Move::TakeFrom { heap, count } => (*heap, count, None),
            Move::TakeAndLeave { heap, count, parts } => (*heap, count, Some(parts)),
            _ => return Err(illegal(r#"a move takes from one heap, as in "take 1 from heap 2""#)),
        };
        let heap = from.get(place).ok_or_else(|| no_such_heap(place, from.len()))?;
        let parts = match parts {
            Some(parts) => expect_balance(heap, count, parts).map(|()| parts)?,
            None => &vec![take(heap, count)?],
        };
        Ok(with_parts(from, place, self.rules.table().option_like(heap, parts)?))
    }

    fn search_budget(&self) -> Budget {
        self.budget().clone()
    }
}

fn without_empty<N: Natural>(heaps: &[N]) -> Vec<N> {
    heaps.iter().filter(|heap| !heap.is_zero()).cloned().collect()
}

fn filled_places<N: Natural>(heaps: &[N]) -> impl Iterator<Item = usize> {
    (0..heaps.len()).filter(|&place| !heaps[place].is_zero())
}

fn only_heap<N: Natural>(heaps: &[N]) -> Result<usize, Error> {
    let mut places = filled_places(heaps);
    match (places.next(), places.next()) {
        (only, None) => Ok(only.unwrap_or(0)),
        _ => Err(illegal(r#"there are several heaps, so name one, as in "take 1 from heap 2""#)),
    }
}

/// Refuses a name whose take and parts do not add up to the heap. Parts that hold more than their heap count
/// as a take of 0, since a closure may allow those.
fn expect_balance<N: Natural>(heap: &N, count: &N, parts: &[N]) -> Result<(), Error> {
    if take_leaving(heap, parts).unwrap_or_else(N::zero) == *count {
        return Ok(());
    }
    let left = if count.is_zero() { heap.clone() } else { take(heap, count)? };
    Err(illegal(format_args!("the parts must add up to the {} that are left", for_message(&left))))
}

/// Returns the place of the only heap that `to` does not keep, and what is drawn in its place.
fn changed_heap<N: Natural>(from: &[N], to: &[N]) -> Result<(usize, Vec<N>), Error> {
    let (before, after) = (without_empty(from), without_empty(to));
    if before == after {
        return Err(no_change());
    }
    if after.starts_with(&before) {
        return Err(illegal("a move cannot add a heap without changing another"));
    }
    // Empty heaps are read first as they stand, because they tell [0, 1] from [1, 0] after [1, 1].
    let among_filled = || {
        let (index, parts) = replacement(&before, &after)?;
        Some((filled_places(from).nth(index)?, parts))
    };
    replacement(from, to)
        .or_else(among_filled)
        .ok_or_else(|| illegal("a move changes only one heap, and keeps the others in their order"))
}

fn replacement<N: Natural>(from: &[N], to: &[N]) -> Option<(usize, Vec<N>)> {
    let place = (0..from.len()).find(|&place| to.get(place) != Some(&from[place]))?;
    Some((place, to[place..].strip_suffix(&from[place + 1..])?.to_vec()))
}
