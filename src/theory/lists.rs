//! Positions that are lists of independent parts, such as heaps.

/// Returns the only place at which two lists of heaps differ.
pub(crate) fn only_changed_heap<N: PartialEq>(from: &[N], to: &[N]) -> Option<usize> {
    let mut changed = (0..from.len()).filter(|&heap| to.get(heap) != Some(&from[heap]));
    changed.next().filter(|_| from.len() == to.len() && changed.next().is_none())
}

/// Returns the only heap of `from` that `to` does not keep, and the parts that stand in its place.
pub(crate) fn replaced_heap<'a, N: PartialEq>(
    from: &'a [N],
    to: &'a [N],
) -> Option<(&'a N, &'a [N])> {
    let place = from.iter().zip(to).position(|(before, after)| before != after)?;
    Some((&from[place], to[place..].strip_suffix(&from[place + 1..])?))
}

/// Returns a copy of `heaps` in which one has a new size.
pub(crate) fn with_heap<N: Clone>(heaps: &[N], heap: usize, size: N) -> Vec<N> {
    with_parts(heaps, heap, [size])
}

/// Returns a copy of `heaps` in which `parts` stand in the place of one heap.
pub(crate) fn with_parts<N: Clone>(
    heaps: &[N],
    heap: usize,
    parts: impl IntoIterator<Item = N>,
) -> Vec<N> {
    heaps[..heap].iter().cloned().chain(parts).chain(heaps[heap + 1..].iter().cloned()).collect()
}

/// The components of a list of independent heaps.
pub(crate) fn one_heap_each<N: Clone>(heaps: &[N]) -> Option<Vec<Vec<N>>> {
    (heaps.len() > 1).then(|| singletons(heaps))
}

pub(crate) fn singletons<N: Clone>(heaps: &[N]) -> Vec<Vec<N>> {
    heaps.iter().map(|heap| vec![heap.clone()]).collect()
}
