//! Fraenkel's generalisation of Wythoff's game.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use crate::arith::decimal::for_message;
use crate::arith::division::divide;
use crate::arith::natural::{Natural, one_to, try_subtract};
use crate::arith::product::{multiply, square};
use crate::beatty::quadratic::{Multiples, QuadraticIrrational};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::games::relatives::shared::names::{after_takes, name_takes};
use crate::games::relatives::shared::{others_by_search, reach_of_heaps};
use crate::play::Playable;
use crate::search::{Fallback, Reach, Searched};
use crate::theory::formulas::best_play::{nth_take, pass_groups};
use crate::theory::formulas::misere_corner;
use crate::theory::formulas::pairs::with_smaller_first;
use crate::theory::misere::misere_by_formula;
use crate::theory::named_move::{Move, illegal};
use crate::theory::outcome::Outcome;
use crate::theory::traits::{ImpartialGame, Solved, SolvedMisere, distinct};

/// A form of Wythoff's game in which a move on both heaps may take two numbers that differ by less
/// than t (Fraenkel 1982).
///
/// With t = 1 it is [`Wythoff`](crate::Wythoff)'s game. The P-positions are (⌊nα⌋, ⌊nα⌋ + tn), with
/// α = (2 - t + √(t² + 4))/2. For t > 1 the misère P-positions are (⌊nα + 1/α⌋, ⌊nα + 1/α⌋ + tn +
/// 1). An outcome costs one product, and listing all winning moves costs seven.
///
/// No formula is known for the Grundy values above 0. The game finds those of small positions by a
/// search, within its [budget](Self::with_budget).
///
/// ```
/// use impartial::prelude::*;
/// use impartial::GeneralizedWythoff;
///
/// let game = GeneralizedWythoff::<u32>::new(2)?;
/// assert!(game.is_p_position(&(4, 10)));
/// assert_eq!(game.winning_move(&(9, 16)), Some((4, 10)));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
pub struct GeneralizedWythoff<N> {
    tolerance: N,
    /// The multiples of α, and of 1/α.
    slopes: Arc<[Multiples; 2]>,
    fallback: Fallback<(N, N)>,
}

/// The pairs (lower(n), lower(n) + tn + `extra`) for n ≥ 0, where `extra` is 0 or, in misère play, 1.
struct Pairs<'a> {
    tolerance: BigUint,
    slopes: &'a [Multiples; 2],
    extra: u8,
}

impl Pairs<'_> {
    fn gap(&self, index: &BigUint) -> BigUint {
        multiply(index, &self.tolerance) + self.extra
    }

    fn lower(&self, index: &BigUint) -> BigUint {
        if self.extra == 0 {
            return self.slopes[0].floor(index);
        }
        // 1/α = (α + t - 2)/t.
        divide(&(self.slopes[0].floor(&self.gap(index)) + &self.tolerance - 2_u8), &self.tolerance)
            .0
    }

    /// Returns the last index whose lower number is at most `heap`.
    fn index_up_to(&self, heap: &BigUint) -> BigUint {
        if self.extra == 0 {
            return self.slopes[1].floor(&(heap + 1_u8));
        }
        let most_gap = self.slopes[1].floor(&(multiply(heap, &self.tolerance) + 2_u8));
        divide(&(most_gap - 1_u8), &self.tolerance).0
    }

    fn partner(&self, heap: &BigUint) -> BigUint {
        let index = self.index_up_to(heap);
        if self.lower(&index) == *heap {
            return heap + self.gap(&index);
        }
        // The numbers up to `heap` that are not lower are upper.
        heap - self.gap(&(heap - index - self.extra))
    }

    fn contains(&self, small: &BigUint, large: &BigUint) -> bool {
        let Some(excess) = try_subtract(&(large - small), &self.extra.into()) else { return false };
        let (index, remainder) = divide(&excess, &self.tolerance);
        remainder.is_zero() && self.lower(&index) == *small
    }

    /// Returns the pairs that hold either heap, and those whose gap is within t of the position's.
    fn candidates(&self, small: &BigUint, large: &BigUint) -> Vec<(BigUint, BigUint)> {
        let middle = divide(&(large - small), &self.tolerance).0;
        let indices = (0..3_u8).filter_map(|step| try_subtract(&(&middle + step), &BigUint::ONE));
        let near = indices
            .map(|index| (self.lower(&index), self.gap(&index)))
            .map(|(lower, gap)| (lower.clone(), lower + gap));
        near.chain([small, large].map(|heap| (heap.clone(), self.partner(heap)))).collect()
    }
}

impl<N: Natural> GeneralizedWythoff<N> {
    /// Creates the game in which two takes differ by less than `tolerance`, the t above.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](ErrorKind::InvalidRules) if `tolerance` is 0.
    pub fn new(tolerance: N) -> Result<Self, Error> {
        if tolerance.is_zero() {
            let message = "no two takes differ by less than 0; t must be at least 1";
            return Err(Error::new(ErrorKind::InvalidRules, message));
        }
        let wide = tolerance.to_big();
        let slope =
            QuadraticIrrational::new(2 - BigInt::from(wide.clone()), 1, square(&wide) + 4_u8, 2)?;
        Ok(Self {
            tolerance,
            slopes: Arc::new([Multiples::new(&slope), Multiples::new(&slope.reciprocal())]),
            fallback: Fallback::new(),
        })
    }

    /// Returns t.
    #[must_use]
    pub fn tolerance(&self) -> &N {
        &self.tolerance
    }

    /// Returns the P-position of normal play at `index`, at the cost of one product. The position
    /// at index 0 is (0, 0).
    ///
    /// # Errors
    ///
    /// [`Overflow`](ErrorKind::Overflow) if the larger heap does not fit in `N`.
    pub fn p_position(&self, index: &N) -> Result<(N, N), Error> {
        let (pairs, index) = (self.pairs(false), index.as_big());
        let lower = pairs.lower(&index);
        let upper = N::from_big(&lower + pairs.gap(&index))
            .ok_or_else(|| Error::overflow::<N>("the position"))?;
        Ok((N::from_fitting_big(lower), upper))
    }

    /// The misère pairs are right only for t > 1.
    fn pairs(&self, is_misere: bool) -> Pairs<'_> {
        Pairs { tolerance: self.tolerance.to_big(), slopes: &self.slopes, extra: is_misere.into() }
    }

    fn is_pair(&self, position: &(N, N), is_misere: bool) -> bool {
        let (small, large, _) = with_smaller_first(position);
        self.pairs(is_misere).contains(&small.as_big(), &large.as_big())
    }

    fn pairs_in_reach(&self, from: &(N, N), is_misere: bool) -> impl Iterator<Item = (N, N)> {
        let (small, large, _) = with_smaller_first(from);
        let candidates = self.pairs(is_misere).candidates(&small.as_big(), &large.as_big());
        let both_ways = candidates
            .into_iter()
            .filter_map(|(first, second)| N::from_big(first).zip(N::from_big(second)))
            .flat_map(|(first, second)| [(first.clone(), second.clone()), (second, first)]);
        distinct(both_ways.filter(move |to| self.is_move(from, to)))
    }
}

impl<N: Natural> PartialEq for GeneralizedWythoff<N> {
    fn eq(&self, other: &Self) -> bool {
        self.tolerance == other.tolerance
    }
}

impl<N: Natural> Eq for GeneralizedWythoff<N> {}

impl<N: Natural> Hash for GeneralizedWythoff<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.tolerance.hash(state);
    }
}

impl<N: Natural> fmt::Debug for GeneralizedWythoff<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("GeneralizedWythoff").field(&self.tolerance).finish()
    }
}

impl<N: Natural> ImpartialGame for GeneralizedWythoff<N> {
    type Position = (N, N);

    fn moves(&self, from: &(N, N)) -> impl Iterator<Item = (N, N)> {
        let (small, large, restore) = with_smaller_first(from);
        let from_small = one_to(small.clone()).map(|count| (small.minus(&count), large.clone()));
        let from_large = one_to(large.clone()).map(|count| (small.clone(), large.minus(&count)));
        let from_both = one_to(small.clone()).flat_map(move |count| {
            // The other take is above `fewer`, and at most `more` above `count`.
            let fewer = try_subtract(&count, &self.tolerance).unwrap_or_else(N::zero);
            let more = large.minus(&count).min(self.tolerance.minus(&N::one()));
            let (left, most_left) = (small.minus(&count), large.minus(&fewer));
            one_to(count.minus(&fewer) + more)
                .map(move |other| (left.clone(), most_left.minus(&other)))
        });
        from_small.chain(from_large).chain(from_both).map(restore)
    }

    fn is_move(&self, from: &(N, N), to: &(N, N)) -> bool {
        let Some(takes) = try_subtract(&from.0, &to.0).zip(try_subtract(&from.1, &to.1)) else {
            return false;
        };
        let (fewer, more, _) = with_smaller_first(&takes);
        !more.is_zero() && (fewer.is_zero() || more.minus(fewer) < self.tolerance)
    }
}

impl<N: Natural> Solved for GeneralizedWythoff<N> {
    fn winning_move(&self, from: &(N, N)) -> Option<(N, N)> {
        self.winning_moves(from).next()
    }

    fn winning_moves(&self, from: &(N, N)) -> impl Iterator<Item = (N, N)> {
        self.pairs_in_reach(from, false)
    }

    fn outcome(&self, position: &(N, N)) -> Outcome {
        Outcome::previous_wins_if(self.is_pair(position, false))
    }
}

impl<N: Natural> SolvedMisere for GeneralizedWythoff<N> {
    fn misere_winning_move(&self, from: &(N, N)) -> Option<(N, N)> {
        self.misere_winning_moves(from).next()
    }

    fn misere_winning_moves(&self, from: &(N, N)) -> impl Iterator<Item = (N, N)> {
        let is_classic = self.tolerance.is_one();
        let classic = is_classic.then(|| misere_corner::winning_moves(self, from));
        let general = (!is_classic).then(|| self.pairs_in_reach(from, true));
        classic.into_iter().flatten().chain(general.into_iter().flatten())
    }

    fn misere_outcome(&self, position: &(N, N)) -> Outcome {
        if self.tolerance.is_one() {
            return misere_corner::outcome(self, position);
        }
        Outcome::previous_wins_if(self.is_pair(position, true))
    }
}

others_by_search!(GeneralizedWythoff, position(N, N));

impl<N: Natural> Searched for GeneralizedWythoff<N> {
    fn least_reach(&self, (first, second): &(N, N)) -> Reach {
        reach_of_heaps([first, second])
    }
}

misere_by_formula!(GeneralizedWythoff);

/// Counts the moves on both heaps that take at most `most` from the smaller one.
fn moves_on_both(most: &BigUint, large: &BigUint, tolerance: &BigUint) -> BigUint {
    // A take of c goes with min(c, t) takes up to c, and with min(large - c, t - 1) larger ones.
    let excess = tolerance - 1_u8;
    capped_sum(&(most + 1_u8), tolerance) + capped_sum(large, &excess)
        - capped_sum(&(large - most), &excess)
}

/// Returns the sum of min(i, `cap`) for 0 ≤ i < `end`.
fn capped_sum(end: &BigUint, cap: &BigUint) -> BigUint {
    let top = end.min(cap);
    multiply(top, end) - (square(top) + top) / 2_u8
}

/// Returns the takes from the smaller and the larger heap in the move on both that has this index.
fn nth_on_both(
    small: &BigUint,
    large: &BigUint,
    tolerance: &BigUint,
    index: &BigUint,
) -> Option<[BigUint; 2]> {
    let up_to = |most: &BigUint| moves_on_both(most, large, tolerance);
    let all = Some(up_to(small)).filter(|all| index < all)?;
    // A take has 2t - 1 partners, and the edges remove fewer than t² in all. So this is short by at most t.
    let least = divide(index, &(tolerance * 2_u8 - 1_u8)).0;
    let (most, mut index) = ((small - &least).min(tolerance.clone()), index - up_to(&least));
    let count = pass_groups(most, &mut index, |more| &all - up_to(&(&least + more))) + least + 1_u8;
    let other = try_subtract(&count, tolerance).unwrap_or_default() + index + 1_u8;
    Some([count, other])
}

/// Counting the moves costs a few products, and finding one by its number a few for each bit of t. Best play is
/// found by a search.
impl<N: Natural> Playable for GeneralizedWythoff<N> {
    type Count = N;

    fn move_count(&self, from: &(N, N)) -> BigUint {
        let (small, large, _) = with_smaller_first(from);
        let (small, large) = (small.as_big(), large.as_big());
        moves_on_both(&small, &large, &self.tolerance.as_big()) + &*small + &*large
    }

    fn nth_move(&self, from: &(N, N), index: &BigUint) -> Option<(N, N)> {
        let ((small, large, restore), index) = (with_smaller_first(from), &mut index.clone());
        let [first, second] = if let Some(count) = nth_take(small, index) {
            [count, N::zero()]
        } else if let Some(count) = nth_take(large, index) {
            [N::zero(), count]
        } else {
            nth_on_both(&small.as_big(), &large.as_big(), &self.tolerance.as_big(), index)?
                .map(N::from_fitting_big)
        };
        Some(restore((small.minus(&first), large.minus(&second))))
    }

    fn name_move(&self, from: &(N, N), to: &(N, N)) -> Result<Move<N>, Error> {
        let named = name_takes(&<[N; 2]>::from(from.clone()), &<[N; 2]>::from(to.clone()))?;
        self.play(from, &named).map(|_| named)
    }

    fn play(&self, from: &(N, N), named: &Move<N>) -> Result<(N, N), Error> {
        let heaps = after_takes(&<[N; 2]>::from(from.clone()), named)?;
        Some((heaps[0].clone(), heaps[1].clone())).filter(|to| self.is_move(from, to)).ok_or_else(
            || {
                let tolerance = for_message(&self.tolerance);
                illegal(format_args!(
                    "the takes from both heaps must differ by less than {tolerance}"
                ))
            },
        )
    }

    fn search_budget(&self) -> Budget {
        self.budget().clone()
    }
}
