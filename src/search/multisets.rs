//! A game whose positions are multisets of another game's exact components.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::theory::traits::ImpartialGame;
use crate::theory::unwritable::catching;

pub(crate) struct Multisets<'a, G>(pub(crate) &'a G);

/// Positions have no order, so parts are sorted by a hash. A collision only makes two equal multisets
/// look different, and then both are searched.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Part<P> {
    hash: u64,
    position: P,
}

impl<P: fmt::Debug> fmt::Debug for Part<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.fmt(formatter)
    }
}

/// The order of the parts decides how many steps a search takes, so this hash must not depend on the
/// machine or on another crate. The last word is only added, which puts single heaps in their natural order.
#[derive(Default)]
struct SortKey(u64);

impl SortKey {
    fn of(position: &impl Hash) -> u64 {
        let mut key = Self::default();
        position.hash(&mut key);
        key.finish()
    }
}

impl Hasher for SortKey {
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = <[u8; 8]>::try_from(chunk).map_or_else(
                |_| chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
                u64::from_le_bytes,
            );
            self.0 = self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26).wrapping_add(word);
        }
    }
}

/// Returns the exact components. If the game lists moves to find them, and fails, the position stays whole,
/// and the search meets that error by itself.
#[inline]
pub(crate) fn exact_parts<G: ImpartialGame>(
    game: &G,
    position: &G::Position,
) -> Option<Vec<G::Position>> {
    catching(|| game.exact_components(position)).ok()?
}

impl<G: ImpartialGame> Multisets<'_, G> {
    /// Returns the parts of a position that still have a move, together with `others`.
    pub(crate) fn of<'p>(
        &self,
        position: &G::Position,
        others: impl IntoIterator<Item = &'p Part<G::Position>>,
    ) -> Vec<Part<G::Position>>
    where
        G::Position: 'p,
    {
        let own = exact_parts(self.0, position).unwrap_or_else(|| vec![position.clone()]);
        let count = own.len();
        let own = own.into_iter().filter(|part| self.0.try_moves(part).next().is_some());
        let own = own.map(|position| Part { hash: SortKey::of(&position), position });
        let others = others.into_iter();
        let mut parts = Vec::with_capacity(others.size_hint().0 + count);
        parts.extend(others.cloned().chain(own));
        parts.sort_by_key(|part| part.hash);
        parts
    }
}

impl<G: ImpartialGame> ImpartialGame for Multisets<'_, G> {
    type Position = Vec<Part<G::Position>>;

    fn moves(&self, from: &Self::Position) -> impl Iterator<Item = Self::Position> {
        let places = (0..from.len()).filter(|&place| place == 0 || from[place - 1] != from[place]);
        places.flat_map(move |place| {
            let others = move || from[..place].iter().chain(&from[place + 1..]);
            self.0.moves(&from[place].position).map(move |to| self.of(&to, others()))
        })
    }
}
