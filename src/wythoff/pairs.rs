//! Consecutive P-positions from any index.

use super::Wythoff;
use crate::arith::natural::{Natural, is_unbounded};
use crate::sequences::{inverse_phi, rotation};

impl<N: Natural> Wythoff<N> {
    /// Yields the P-positions (⌊nφ⌋, ⌊nφ²⌋) for n from `index` on, while they fit in `N`.
    ///
    /// With machine integers, each pair costs as much as [`p_position`](Self::p_position). With big
    /// integers, the first pair costs one product, and each later pair costs two additions and a
    /// copy. In the rare case that nφ is within about 2^-32 of an integer, the pair costs two
    /// products.
    ///
    /// ```
    /// let pairs: Vec<_> = impartial::Wythoff::<u8>::new().p_positions_from(&95).collect();
    /// assert_eq!(pairs, [(153, 248), (155, 251), (156, 253)]);
    /// ```
    pub fn p_positions_from(&self, index: &N) -> impl Iterator<Item = (N, N)> + use<N> {
        let mut big = is_unbounded::<N>().then(|| by_additions(index));
        let mut small = (!is_unbounded::<N>()).then(|| by_products(index.clone()));
        std::iter::from_fn(move || match is_unbounded::<N>() {
            true => big.as_mut()?.next(),
            false => small.as_mut()?.next(),
        })
    }
}

/// For a machine integer, a product is quicker than a step of the rotation.
fn by_products<N: Natural>(mut index: N) -> impl Iterator<Item = (N, N)> {
    std::iter::from_fn(move || {
        let lower = inverse_phi::floor_div_phi(&index).try_add(&index)?;
        let upper = lower.clone().try_add(&index)?;
        // Twice the index fits, so the next index does.
        index = index.clone() + N::one();
        Some((lower, upper))
    })
}

/// `N` holds numbers of any size.
fn by_additions<N: Natural>(index: &N) -> impl Iterator<Item = (N, N)> + use<N> {
    let (floor, rises) = rotation::floor_and_rises(index.to_big(), inverse_phi::start_rotation);
    let mut lower = N::from_fitting_big(floor).plus(index);
    let mut upper = lower.clone().plus(index);
    let gaps = rises.map(|rises| (1 + u8::from(rises), 2 + u8::from(rises)));
    std::iter::once((0, 0)).chain(gaps).map(move |(lower_gap, upper_gap)| {
        let advance = |heap: &mut N, gap: u8| {
            *heap = std::mem::replace(heap, N::zero()).plus(&gap.into());
            heap.clone()
        };
        (advance(&mut lower, lower_gap), advance(&mut upper, upper_gap))
    })
}
