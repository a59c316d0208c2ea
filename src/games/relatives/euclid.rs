//! The game of Euclid.

use std::marker::PhantomData;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::arith::decimal::for_message;
use crate::arith::division::divide;
use crate::arith::natural::{Natural, try_subtract};
use crate::arith::product::{multiply, square};
use crate::arith::root::floor_root;
use crate::error::Error;
use crate::golden::floor_div_phi;
use crate::play::Playable;
use crate::theory::formulas::best_play::nth_take;
use crate::theory::formulas::pairs::with_smaller_first;
use crate::theory::named_move::{Move, illegal, no_such_heap, take, taken_from_one};
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::traits::{Grundy, ImpartialGame, Solved};

/// The game of Euclid (Cole and Davie 1969): take a multiple of the smaller heap from the larger.
/// Whoever empties a heap wins.
///
/// Two unequal heaps are a P-position exactly when the larger is less than φ times the smaller.
/// Testing that costs one product. A winning move also needs a division, and a Grundy value needs a
/// few products and a square root.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{Euclid, Nimber};
///
/// let game = Euclid::<u32>::new();
/// assert_eq!(game.winning_move(&(12, 34)), Some((12, 10)));
/// assert_eq!(game.grundy(&(7, 25))?, Nimber::from(3_u8));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Euclid<N>(PhantomData<N>);

impl<N: Natural> Euclid<N> {
    /// Creates the game.
    #[must_use]
    pub fn new() -> Self {
        Self(PhantomData)
    }
}

impl<N: Natural> Default for Euclid<N> {
    fn default() -> Self {
        Self::new()
    }
}

fn is_lost<N: Natural>(small: &N, large: &N) -> bool {
    small.is_zero() || (small != large && floor_div_phi(large) < *small)
}

/// With q = ⌊b/a⌋, the value of (a, b) is q if the value of (b mod a, a) is less than q, and otherwise
/// q - 1. Unwinding that compares b/a with [q; q, q, ...], the root of x² - qx - 1. The comparison comes
/// out the other way for the convergents of that root themselves (Cairns, Ho and Lengyel 2011).
fn value(small: &BigUint, large: &BigUint) -> BigUint {
    if small.is_zero() || small == large {
        return u8::from(!small.is_zero()).into();
    }
    let (quotient, remainder) = divide(large, small);
    let (left, right) = (multiply(large, &remainder), square(small));
    let (is_above, excess) =
        if left > right { (true, left - right) } else { (false, right - left) };
    // The convergents, times g, are where b² - qab - a² = ±g². For q = 1 their expansions end in a 2.
    let is_convergent = quotient > BigUint::ONE && {
        let scale = floor_root(&excess);
        square(&scale) == excess
            && [small, large].iter().all(|heap| divide(heap, &scale).1.is_zero())
    };
    quotient - u8::from(is_above == is_convergent)
}

impl<N: Natural> ImpartialGame for Euclid<N> {
    type Position = (N, N);

    fn moves(&self, from: &(N, N)) -> impl Iterator<Item = (N, N)> {
        let (small, large, restore) = with_smaller_first(from);
        let lower = move |heap: &N| try_subtract(heap, small).filter(|_| !small.is_zero());
        let from_large =
            std::iter::successors(lower(large), lower).map(|left| (small.clone(), left));
        from_large.chain(other_of_equals(small, large)).map(restore)
    }

    fn is_move(&self, from: &(N, N), to: &(N, N)) -> bool {
        let takes_multiple = |kept: &N, before: &N, after: &N| {
            !kept.is_zero() && after < before && before.minus(after).divide(kept).1.is_zero()
        };
        (from.0 == to.0 && takes_multiple(&from.0, &from.1, &to.1))
            || (from.1 == to.1 && takes_multiple(&from.1, &from.0, &to.0))
    }
}

/// Of two equal heaps, the first may be emptied as well as the second.
fn other_of_equals<N: Natural>(small: &N, large: &N) -> Option<(N, N)> {
    (small == large && !small.is_zero()).then(|| (N::zero(), large.clone()))
}

impl<N: Natural> Solved for Euclid<N> {
    fn winning_move(&self, from: &(N, N)) -> Option<(N, N)> {
        let (small, large, restore) = with_smaller_first(from);
        if is_lost(small, large) {
            return None;
        }
        let remainder = large.divide(small).1;
        let left = if is_lost(&remainder, small) { remainder } else { remainder.plus(small) };
        Some(restore((small.clone(), left)))
    }

    fn winning_moves(&self, from: &(N, N)) -> impl Iterator<Item = (N, N)> {
        self.winning_move(from).into_iter().chain(other_of_equals(&from.0, &from.1))
    }

    fn outcome(&self, position: &(N, N)) -> Outcome {
        let (small, large, _) = with_smaller_first(position);
        Outcome::previous_wins_if(is_lost(small, large))
    }
}

/// These methods never fail.
impl<N: Natural> Grundy for Euclid<N> {
    fn grundy(&self, position: &(N, N)) -> Result<Nimber, Error> {
        let (small, large, _) = with_smaller_first(position);
        Ok(value(&small.as_big(), &large.as_big()).into())
    }

    fn move_to_grundy(&self, from: &(N, N), wanted: &Nimber) -> Result<Option<(N, N)>, Error> {
        let (small, large, restore) = with_smaller_first(from);
        let (divisor, dividend) = (small.as_big(), large.as_big());
        let Some(wanted) =
            wanted.to_natural_within::<BigUint>(dividend.bits()).filter(|_| !small.is_zero())
        else {
            return Ok(None);
        };
        // The options are the remainder plus k multiples. For k = 1, 2, 3, ... their values are 0,
        // 1, 2, ..., except that the value of the remainder itself is skipped.
        let (quotient, remainder) = divide(&dividend, &divisor);
        let multiples = match wanted.cmp(&value(&remainder, &divisor)) {
            std::cmp::Ordering::Less => wanted + 1_u8,
            std::cmp::Ordering::Equal => BigUint::ZERO,
            std::cmp::Ordering::Greater => wanted,
        };
        let left = (multiples < quotient).then(|| multiply(&multiples, &divisor) + remainder);
        Ok(left.map(|left| restore((small.clone(), N::from_fitting_big(left)))))
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a (N, N),
        value: &Nimber,
    ) -> Result<impl Iterator<Item = (N, N)> + use<'a, N>, Error> {
        let mirrored = other_of_equals(&from.0, &from.1).filter(|_| value.is_zero());
        Ok(self.move_to_grundy(from, value)?.into_iter().chain(mirrored))
    }
}

/// Moves are counted and named by arithmetic, and best play is found by a search.
impl<N: Natural> Playable for Euclid<N> {
    type Count = N;

    fn move_count(&self, from: &(N, N)) -> BigUint {
        let (small, large, _) = with_smaller_first(from);
        if small.is_zero() {
            return BigUint::ZERO;
        }
        large.divide(small).0.to_big() + u8::from(small == large)
    }

    fn nth_move(&self, from: &(N, N), index: &BigUint) -> Option<(N, N)> {
        let (small, large, restore) = with_smaller_first(from);
        let most = (!small.is_zero()).then(|| large.divide(small).0)?;
        let index = &mut index.clone();
        let Some(times) = nth_take(&most, index) else {
            return other_of_equals(small, large).filter(|_| index.is_zero());
        };
        let count = N::from_fitting_big(multiply(&times.as_big(), &small.as_big()));
        Some(restore((small.clone(), large.minus(&count))))
    }

    fn name_move(&self, from: &(N, N), to: &(N, N)) -> Result<Move<N>, Error> {
        let heaps = |(first, second): &(N, N)| [first.clone(), second.clone()];
        let (heap, count) = taken_from_one(&heaps(from), &heaps(to))?;
        let named = Move::TakeFrom { heap, count };
        self.play(from, &named).map(|_| named)
    }

    fn play(&self, (first, second): &(N, N), named: &Move<N>) -> Result<(N, N), Error> {
        let take_multiple = |heap: &N, other: &N, count: &N| {
            if other.is_zero() {
                return Err(illegal("the game is over, as a heap is empty"));
            }
            if !count.divide(other).1.is_zero() {
                let (other, count) = (for_message(other), for_message(count));
                return Err(illegal(format_args!(
                    "a move takes a multiple of {other}, and not {count}"
                )));
            }
            take(heap, count)
        };
        match named {
            Move::TakeFrom { heap: 0, count } => {
                Ok((take_multiple(first, second, count)?, second.clone()))
            }
            Move::TakeFrom { heap: 1, count } => {
                Ok((first.clone(), take_multiple(second, first, count)?))
            }
            Move::TakeFrom { heap, .. } => Err(no_such_heap(*heap, 2)),
            _ => Err(illegal(r#"a move of this game is like "take 3 from heap 1""#)),
        }
    }
}
