//! The floor of n/φ, and the tests on Wythoff numbers that follow from it.
//!
//! The public `golden` module explains why the results are exact.

mod batch;
#[cfg(target_arch = "x86_64")]
mod batch_avx2;
mod big;
mod constant;
mod words;

pub(crate) use self::batch::are_pairs;
pub(crate) use self::big::{release, start_rotation};
use crate::arith::natural::{Natural, View};

/// Returns ⌊n/φ⌋, the largest `q` with q² + qn ≤ n².
///
/// This takes constant time for machine integers, and one multiplication for a
/// [`BigUint`](crate::BigUint). If n has more than 10,000 digits, the first call at that size also
/// computes the digits of 1/φ. They stay cached until [`release_caches`](crate::release_caches) is
/// called.
///
/// ```
/// assert_eq!(impartial::golden::floor_div_phi(&1995_u32), 1232);
/// ```
#[inline]
#[must_use]
pub fn floor_div_phi<N: Natural>(n: &N) -> N {
    match n.view() {
        View::HalfWord(n) => N::from_fitting_word(words::floor_half_word(n).into()),
        View::Word(n) => N::from_fitting_word(words::floor_word(n).into()),
        View::DoubleWord(n) => N::from_fitting_word(words::floor_double_word(n)),
        View::Big(n) => N::from_fitting_big(big::floor(&n, 0)),
    }
}

/// Returns ⌊n/φ⌋ + `whole`·n, which is ⌊nφ⌋ for 1 and ⌊nφ²⌋ for 2, or the `overflow` if that does not fit.
#[inline]
pub(crate) fn floor_plus_multiple<N: Natural, E>(
    n: &N,
    whole: u8,
    overflow: impl FnOnce() -> E,
) -> Result<N, E> {
    match n.view() {
        View::Big(n) => Ok(N::from_fitting_big(big::floor(&n, whole))),
        _ => (0..whole).try_fold(floor_div_phi(n), |sum, _| sum.try_add(n)).ok_or_else(overflow),
    }
}

/// ⌊n/φ⌋, and whether ⌊(n + 1)/φ⌋ is larger. That holds for the positive lower Wythoff numbers.
pub(crate) struct FloorAndSequence<N> {
    pub(crate) floor: N,
    pub(crate) is_lower: bool,
}

#[inline]
pub(crate) fn floor_and_sequence<N: Natural>(n: &N) -> FloorAndSequence<N> {
    if let View::Big(n) = n.view() {
        let FloorAndSequence { floor, is_lower } = big::floor_and_sequence(&n);
        return FloorAndSequence { floor: N::from_fitting_big(floor), is_lower };
    }
    // Comparing with the floor at n + 1 could overflow. Instead, test the only index at which n can
    // be a lower number.
    let floor = floor_div_phi(n);
    let index = floor.clone() + N::one();
    let is_lower = floor_div_phi(&index) + N::one() == n.minus(&floor);
    FloorAndSequence { floor, is_lower }
}

/// Whether `n` is a positive lower Wythoff number, mostly in linear time.
pub(crate) fn is_lower<N: Natural>(n: &N) -> bool {
    is_lower_without_product(n).unwrap_or_else(|| floor_and_sequence(n).is_lower)
}

/// Returns the partner of an upper number, and mostly spends no product on a lower one.
#[inline]
pub(crate) fn partner_if_upper<N: Natural>(n: &N) -> Option<N> {
    if is_lower_without_product(n) == Some(true) {
        return None;
    }
    let FloorAndSequence { floor, is_lower } = floor_and_sequence(n);
    (!is_lower).then_some(floor)
}

#[inline]
fn is_lower_without_product<N: Natural>(n: &N) -> Option<bool> {
    match n.view() {
        View::Big(n) => big::is_lower_by_fraction(&n),
        _ => None,
    }
}

/// Where `large` lies against the line through the Wythoff pairs, as far as leading digits tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    /// `large` > φ·`small` + 2.
    Above,
    /// `large` < φ·`small` - 2.
    Below,
    Undecided,
}

/// Takes constant time, apart from any copy that [`View`] makes.
#[inline]
pub(crate) fn side<N: Natural>(small: &N, large: &N) -> Side {
    match (small.view(), large.view()) {
        (View::Big(small), View::Big(large)) => big::side(&small, &large),
        _ => Side::Undecided,
    }
}

/// Whether the two numbers, in either order, are (⌊nφ⌋, ⌊nφ²⌋) for some n.
#[inline]
pub(crate) fn is_pair<N: Natural>(first: &N, second: &N) -> bool {
    if let (View::Big(first), View::Big(second)) = (first.view(), second.view()) {
        return big::is_pair((&*first).min(&second), (&*first).max(&second));
    }
    let (small, large) = (first.clone().min(second.clone()), first.clone().max(second.clone()));
    let index = large - small.clone();
    floor_div_phi(&index).try_add(&index) == Some(small)
}
