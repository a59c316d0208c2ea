//! The sum of any number of positions of one game.

use foldhash::{HashMap, HashMapExt};

use super::change::Change;
use super::parts::Parts;
use crate::budget::ledger::as_one_call;
use crate::error::Error;
use crate::theory::lists::{one_heap_each, only_changed_heap, with_heap};
use crate::theory::nimber::Nimber;
use crate::theory::traits::{Grundy, ImpartialGame};

/// Any number of positions of one game, side by side. A move is made in any one of them.
///
/// It finds its answers as [`Sum`](crate::Sum) does, by asking each part a few questions. Two equal
/// parts cancel each other, so the sum does not ask for their value unless a move needs it.
///
/// For a list of positions of different games, use [`AnyGame`](crate::AnyGame) as the game.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{ListSum, Nimber, Wythoff};
///
/// let queens = ListSum::new(Wythoff::<u32>::new());
/// assert_eq!(queens.grundy(&vec![(10, 10), (0, 4), (3, 5)])?, Nimber::from(14_u8 ^ 4));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ListSum<G> {
    game: G,
}

impl<G: ImpartialGame> ListSum<G> {
    /// Creates the game whose positions are lists of positions of `game`.
    #[must_use]
    pub fn new(game: G) -> Self {
        Self { game }
    }

    /// Returns the game that each part is played by.
    #[must_use]
    pub fn game(&self) -> &G {
        &self.game
    }
}

impl<G: Grundy> ListSum<G> {
    /// Yields each move to a P-position once, lazily where the parts do. Unlike
    /// [`Grundy::try_winning_moves`], it takes any slice.
    ///
    /// # Errors
    ///
    /// This needs the value of every part, and fails if one part does.
    pub fn try_winning_moves<'a>(
        &'a self,
        from: &'a [G::Position],
    ) -> Result<impl Iterator<Item = Vec<G::Position>> + use<'a, G>, Error> {
        List::whole(&self.game, from).moves_to_grundy(&Nimber::ZERO)
    }
}

impl<G: ImpartialGame> ImpartialGame for ListSum<G> {
    type Position = Vec<G::Position>;

    fn moves(&self, from: &Self::Position) -> impl Iterator<Item = Self::Position> {
        let parts = from.iter().enumerate();
        parts.flat_map(move |(place, part)| {
            self.game.moves(part).map(move |to| with_heap(from, place, to))
        })
    }

    fn is_move(&self, from: &Self::Position, to: &Self::Position) -> bool {
        match only_changed_heap(from, to) {
            Some(place) => self.game.is_move(&from[place], &to[place]),
            // A game with cycles may have a move that passes.
            None => from == to && from.iter().any(|part| self.game.is_move(part, part)),
        }
    }

    fn components(&self, position: &Self::Position) -> Option<Vec<Self::Position>> {
        match &position[..] {
            [only] => {
                Some(self.game.components(only)?.into_iter().map(|part| vec![part]).collect())
            }
            parts => one_heap_each(parts),
        }
    }

    fn exact_components(&self, position: &Self::Position) -> Option<Vec<Self::Position>> {
        let split = |part| self.game.exact_components(part).unwrap_or_else(|| vec![part.clone()]);
        Some(position.iter().flat_map(split).map(|part| vec![part]).collect())
    }
}

/// Every error comes from one of the parts.
impl<G: Grundy> Grundy for ListSum<G> {
    fn grundy(&self, position: &Self::Position) -> Result<Nimber, Error> {
        List::without_twins(&self.game, position).grundy()
    }

    fn move_to_grundy(
        &self,
        from: &Self::Position,
        value: &Nimber,
    ) -> Result<Option<Self::Position>, Error> {
        as_one_call(|| {
            let reduced = List::without_twins(&self.game, from);
            let found = reduced.move_to_grundy(value)?;
            if found.is_some() || reduced.count() == from.len() || reduced.has_grundy(value)? {
                return Ok(found);
            }
            // Only a move to a larger value can need one of a pair of twins.
            List::whole(&self.game, from).move_to_grundy(value)
        })
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a Self::Position,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = Self::Position> + use<'a, G>, Error> {
        List::whole(&self.game, from).moves_to_grundy(value)
    }

    fn has_grundy(&self, position: &Self::Position, value: &Nimber) -> Result<bool, Error> {
        List::without_twins(&self.game, position).has_grundy(value)
    }
}

/// Returns, for each part, its moves that give the sum this value. The list is empty if no part has any.
pub(super) fn moves_by_part<'a, G: Grundy>(
    game: &'a G,
    parts: &[&'a G::Position],
    value: &Nimber,
) -> Result<Vec<impl Iterator<Item = G::Position> + use<'a, G>>, Error> {
    as_one_call(|| {
        let values: Vec<_> =
            parts.iter().map(|part| game.grundy(part)).collect::<Result<_, _>>()?;
        let Some(mut change) = Change::new(&values, value) else { return Ok(Vec::new()) };
        let ask = |(&part, own)| change.with_target(own, |to| game.moves_to_grundy(part, to));
        parts.iter().zip(&values).map(ask).collect()
    })
}

/// The parts of a position that stand at `places`.
pub(super) struct List<'a, G: Grundy> {
    game: &'a G,
    position: &'a [G::Position],
    places: Vec<usize>,
}

impl<'a, G: Grundy> List<'a, G> {
    pub(super) fn whole(game: &'a G, position: &'a [G::Position]) -> Self {
        Self { game, position, places: (0..position.len()).collect() }
    }

    fn without_twins(game: &'a G, position: &'a [G::Position]) -> Self {
        let mut single = HashMap::with_capacity(position.len());
        for (place, part) in position.iter().enumerate() {
            if single.remove(part).is_none() {
                single.insert(part, place);
            }
        }
        let mut places: Vec<usize> = single.into_values().collect();
        places.sort_unstable();
        Self { game, position, places }
    }

    fn moves_to_grundy(
        self,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = Vec<G::Position>> + use<'a, G>, Error> {
        let Self { game, position, .. } = self;
        let by_part = moves_by_part(game, &Vec::from_iter(position), value)?;
        let in_place = move |(place, moves): (usize, _)| {
            Iterator::map(moves, move |to| with_heap(position, place, to))
        };
        Ok(by_part.into_iter().enumerate().flat_map(in_place))
    }

    fn part(&self, part: usize) -> &G::Position {
        &self.position[self.places[part]]
    }
}

impl<G: Grundy> Parts for List<'_, G> {
    type Position = Vec<G::Position>;

    fn count(&self) -> usize {
        self.places.len()
    }

    fn value_of(&self, part: usize) -> Result<Nimber, Error> {
        self.game.grundy(self.part(part))
    }

    fn has_value(&self, part: usize, value: &Nimber) -> Result<bool, Error> {
        self.game.has_grundy(self.part(part), value)
    }

    fn move_part_to(&self, part: usize, value: &Nimber) -> Result<Option<Self::Position>, Error> {
        let found = self.game.move_to_grundy(self.part(part), value)?;
        Ok(found.map(|to| with_heap(self.position, self.places[part], to)))
    }
}
