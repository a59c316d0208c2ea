//! Counts and names the moves of Welter's game.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::{Welter, after_slide, only_difference};
use crate::arith::decimal::for_message;
use crate::arith::natural::Natural;
use crate::error::Error;
use crate::play::Playable;
use crate::theory::named_move::{Move, illegal, no_change, no_such_heap, take, taken};

/// Yields each stretch of empty squares below a coin: its first square, and the coin that ends it.
fn gaps<N: Natural>(coins: &BTreeSet<N>) -> impl Iterator<Item = (BigUint, &N)> {
    let starts = coins.iter().map(|coin| coin.to_big() + 1_u8);
    std::iter::once(BigUint::ZERO).chain(starts).zip(coins)
}

/// Moves are counted, numbered and named in linear time, and best play is found by a search.
///
/// Welter's game is Nim with heaps of different sizes, so its moves have the names of Nim. "take 3 from
/// heap 2" slides the second lowest coin down by 3 squares.
impl<N: Natural> Playable for Welter<N> {
    type Count = N;

    fn move_count(&self, from: &BTreeSet<N>) -> BigUint {
        from.iter().enumerate().map(|(coins_below, coin)| coin.to_big() - coins_below).sum()
    }

    fn nth_move(&self, from: &BTreeSet<N>, index: &BigUint) -> Option<BTreeSet<N>> {
        // `moves` goes through the empty squares, and for each through the coins above it.
        let mut index = index.clone();
        for ((start, end), coins_above) in gaps(from).zip((1..=from.len()).rev()) {
            let moves = (end.to_big() - &start) * coins_above;
            if index < moves {
                let coin = from.range(end..).nth((&index % coins_above).try_into().ok()?)?;
                return Some(after_slide(from, coin, N::from_big(start + index / coins_above)?));
            }
            index -= moves;
        }
        None
    }

    fn name_move(&self, from: &BTreeSet<N>, to: &BTreeSet<N>) -> Result<Move<N>, Error> {
        match only_difference(from, to).zip(only_difference(to, from)) {
            Some((coin, landing)) => Ok(Move::TakeFrom {
                heap: from.range(..coin).count(),
                count: taken(coin, landing)?,
            }),
            None if from == to => Err(no_change()),
            None => Err(illegal("a move slides exactly one coin to an empty square")),
        }
    }

    fn play(&self, from: &BTreeSet<N>, named: &Move<N>) -> Result<BTreeSet<N>, Error> {
        let Move::TakeFrom { heap, count } = named else {
            return Err(illegal(r#"a move of this game is like "take 3 from heap 1""#));
        };
        let coin = from.iter().nth(*heap).ok_or_else(|| no_such_heap(*heap, from.len()))?;
        let landing = take(coin, count)?;
        if from.contains(&landing) {
            return Err(illegal(format_args!("the square {} is occupied", for_message(&landing))));
        }
        Ok(after_slide(from, coin, landing))
    }
}
