//! Outcomes and winning moves of Wythoff's game, in normal and in misère play.

use super::Wythoff;
use crate::arith::natural::Natural;
use crate::sequences::inverse_phi::{self, FloorAndSequence, Side};
use crate::theory::formulas::misere_corner;
use crate::theory::formulas::pairs::with_smaller_first;
use crate::theory::outcome::Outcome;
use crate::theory::traits::{Solved, SolvedMisere};

/// For big integers, the cost of an outcome depends on the position. A random position is decided
/// by its leading digits, in constant time. A position that is close to a P-position takes linear
/// time, once 1/φ is cached. A P-position itself takes one product.
impl<N: Natural> Solved for Wythoff<N> {
    fn winning_move(&self, from: &(N, N)) -> Option<(N, N)> {
        self.winning_moves(from).next()
    }

    fn winning_moves(&self, from: &(N, N)) -> impl Iterator<Item = (N, N)> {
        let (small, large, restore) = with_smaller_first(from);
        let mut pairs = pairs_in_reach(small, large);
        (0..pairs.len()).filter_map(move |line| pairs[line].take()).map(restore)
    }

    #[inline]
    fn outcome(&self, (first, second): &(N, N)) -> Outcome {
        Outcome::previous_wins_if(inverse_phi::is_pair(first, second))
    }
}

/// Exactly one P-position has this difference of heaps, exactly one has this smaller heap, and
/// exactly one has this larger heap. Returns each of the three if a move reaches it.
#[inline]
fn pairs_in_reach<N: Natural>(small: &N, large: &N) -> [Option<(N, N)>; 3] {
    let side = inverse_phi::side(small, large);
    let keeping_small = |partner: N| (partner < *large).then(|| (small.clone(), partner));
    if side == Side::Above {
        return [None, partner(small).and_then(keeping_small), None];
    }
    let index = large.minus(small);
    let quotient = inverse_phi::floor_and_sequence(&index);
    // Below the line, a lower number's partner is out of reach and need not be found.
    let of_small =
        if side == Side::Below { inverse_phi::partner_if_upper(small) } else { partner(small) };
    let of_large = match &of_small {
        Some(of_small) if of_small < small => partner_of_sum(large, of_small, &quotient),
        _ => inverse_phi::partner_if_upper(large),
    };
    let lower = quotient.floor.try_add(&index).filter(|lower| lower < small);
    [
        lower.map(|lower| {
            let upper = index.plus(&lower);
            (lower, upper)
        }),
        of_small.and_then(keeping_small),
        of_large.filter(|partner| partner < small).map(|partner| (partner, large.clone())),
    ]
}

/// Returns the other heap of the P-position that holds `heap`, if it fits in `N`.
fn partner<N: Natural>(heap: &N) -> Option<N> {
    let FloorAndSequence { floor, is_lower } = inverse_phi::floor_and_sequence(heap);
    if is_lower { (floor + N::one()).try_add(heap) } else { Some(floor) }
}

/// Returns the partner of `sum` = a + d if that is upper, given an upper a, without a third product.
///
/// The fractions of a/φ and of (a + d)/φ are then both below 1/φ². So adding d/φ carries exactly
/// when its fraction is above 1/φ², which makes d lower.
fn partner_of_sum<N: Natural>(sum: &N, of_upper: &N, of_rest: &FloorAndSequence<N>) -> Option<N> {
    let carry = N::from(u8::from(of_rest.is_lower));
    (!inverse_phi::is_lower(sum)).then(|| carry.plus(of_upper).plus(&of_rest.floor))
}

impl<N: Natural> SolvedMisere for Wythoff<N> {
    fn misere_winning_move(&self, from: &(N, N)) -> Option<(N, N)> {
        self.misere_winning_moves(from).next()
    }

    fn misere_winning_moves(&self, from: &(N, N)) -> impl Iterator<Item = (N, N)> {
        misere_corner::winning_moves(self, from)
    }

    fn misere_outcome(&self, position: &(N, N)) -> Outcome {
        misere_corner::outcome(self, position)
    }
}
