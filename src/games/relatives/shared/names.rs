//! Names the moves of the games in which a move may take from several heaps at once.

use crate::arith::natural::Natural;
use crate::error::Error;
use crate::theory::lists::with_heap;
use crate::theory::named_move::{
    Move, expect_same_length, illegal, no_change, no_such_heap, take, taken,
};

/// Returns the shortest name for what the heaps have lost. The caller checks the game's own rule.
pub(crate) fn name_takes<N: Natural>(from: &[N], to: &[N]) -> Result<Move<N>, Error> {
    expect_same_length("heap", from.len(), to.len())?;
    let counts = from.iter().zip(to).map(|(before, after)| taken(before, after));
    let mut counts = counts.collect::<Result<Vec<_>, _>>()?;
    let mut changed = (0..counts.len()).filter(|&heap| !counts[heap].is_zero());
    Ok(match (changed.next(), changed.next()) {
        (None, _) => return Err(no_change()),
        (Some(heap), None) => Move::TakeFrom { heap, count: counts.swap_remove(heap) },
        _ if counts.len() == 2 && counts[0] == counts[1] => Move::TakeFromBoth(counts.remove(0)),
        _ => Move::TakeFromEach(counts),
    })
}

/// Returns the heaps after the named takes. The caller checks the game's own rule.
pub(crate) fn after_takes<N: Natural>(from: &[N], named: &Move<N>) -> Result<Vec<N>, Error> {
    let left = |(heap, count): (&N, &N)| {
        if count.is_zero() { Ok(heap.clone()) } else { take(heap, count) }
    };
    match named {
        Move::TakeFrom { heap, count } => {
            let before = from.get(*heap).ok_or_else(|| no_such_heap(*heap, from.len()))?;
            Ok(with_heap(from, *heap, take(before, count)?))
        }
        Move::TakeFromBoth(count) if from.len() == 2 => {
            from.iter().map(|heap| take(heap, count)).collect()
        }
        Move::TakeFromEach(counts) if counts.len() != from.len() => {
            Err(illegal(format_args!("there must be a count for each of the {} heaps", from.len())))
        }
        Move::TakeFromEach(counts) if counts.iter().all(N::is_zero) => Err(no_change()),
        Move::TakeFromEach(counts) => from.iter().zip(counts).map(left).collect(),
        _ => Err(illegal(
            r#"a move of this game is like "take 3 from heap 1" or "take 3 and 2 from the heaps""#,
        )),
    }
}
