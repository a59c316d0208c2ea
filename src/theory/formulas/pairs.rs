//! Positions that are two heaps.

type HeapPair<N> = (N, N);

/// Orders two heaps, and returns a function that puts a pair back into the caller's order.
#[inline]
pub(crate) fn with_smaller_first<N: Ord>(
    (first, second): &(N, N),
) -> (&N, &N, impl Fn(HeapPair<N>) -> HeapPair<N> + Copy + use<N>) {
    let is_swapped = first > second;
    let (small, large) = if is_swapped { (second, first) } else { (first, second) };
    (small, large, move |(small, large)| if is_swapped { (large, small) } else { (small, large) })
}
