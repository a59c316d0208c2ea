//! A game whose positions are multisets of another game's exact components.

use std::fmt;
use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use crate::theory::traits::ImpartialGame;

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
        let own = self.0.exact_components(position).unwrap_or_else(|| vec![position.clone()]);
        let own = own.into_iter().filter(|part| self.0.moves(part).next().is_some());
        let own =
            own.map(|position| Part { hash: FixedState::default().hash_one(&position), position });
        let mut parts: Vec<_> = others.into_iter().cloned().chain(own).collect();
        parts.sort_unstable_by_key(|part| part.hash);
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
