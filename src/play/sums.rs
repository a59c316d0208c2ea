//! Play in sums. Each part counts and names its own moves, but best play needs a search of the whole,
//! because the remoteness of a sum does not follow from that of its parts.

use num_bigint::BigUint;

use super::Playable;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::theory::lists::with_heap;
use crate::theory::named_move::{
    Move, expect_same_length, illegal, no_change, ordinal, two_changes,
};
use crate::theory::sums::{AnyGame, ListSum, Sum};

/// A move is a [`Move::InPart`]. Its numbers are [`BigUint`]s, since the parts may differ in their types.
impl<A: Playable, B: Playable> Playable for Sum<A, B> {
    type Count = BigUint;

    fn move_count(&self, (first, second): &Self::Position) -> BigUint {
        self.first().move_count(first) + self.second().move_count(second)
    }

    fn nth_move(
        &self,
        (first, second): &Self::Position,
        index: &BigUint,
    ) -> Option<Self::Position> {
        let index = &mut index.clone();
        match nth_in_part(self.first(), first, index) {
            Some(to) => Some((to, second.clone())),
            None => self.second().nth_move(second, index).map(|to| (first.clone(), to)),
        }
    }

    fn name_move(
        &self,
        from: &Self::Position,
        to: &Self::Position,
    ) -> Result<Move<BigUint>, Error> {
        name_in_parts(&[from.0 == to.0, from.1 == to.1], |part| match part {
            0 => self.first().name_move(&from.0, &to.0)?.convert(),
            _ => self.second().name_move(&from.1, &to.1)?.convert(),
        })
    }

    fn play(
        &self,
        (first, second): &Self::Position,
        named: &Move<BigUint>,
    ) -> Result<Self::Position, Error> {
        Ok(match part_of(named, 2)? {
            (0, named) => (self.first().play(first, &named.convert()?)?, second.clone()),
            (_, named) => (first.clone(), self.second().play(second, &named.convert()?)?),
        })
    }

    fn search_budget(&self) -> Budget {
        self.first().search_budget().within(self.second().search_budget())
    }
}

/// A move is a [`Move::InPart`].
impl<G: Playable> Playable for ListSum<G> {
    type Count = G::Count;

    fn move_count(&self, from: &Self::Position) -> BigUint {
        from.iter().map(|part| self.game().move_count(part)).sum()
    }

    fn nth_move(&self, from: &Self::Position, index: &BigUint) -> Option<Self::Position> {
        let index = &mut index.clone();
        from.iter().enumerate().find_map(|(place, part)| {
            nth_in_part(self.game(), part, index).map(|to| with_heap(from, place, to))
        })
    }

    fn name_move(
        &self,
        from: &Self::Position,
        to: &Self::Position,
    ) -> Result<Move<G::Count>, Error> {
        expect_same_length("part", from.len(), to.len())?;
        let is_same = Vec::from_iter(from.iter().zip(to).map(|(before, after)| before == after));
        name_in_parts(&is_same, |part| self.game().name_move(&from[part], &to[part]))
    }

    fn play(&self, from: &Self::Position, named: &Move<G::Count>) -> Result<Self::Position, Error> {
        let (part, named) = part_of(named, from.len())?;
        Ok(with_heap(from, part, self.game().play(&from[part], named)?))
    }

    fn search_budget(&self) -> Budget {
        self.game().search_budget()
    }
}

/// Moves are counted and numbered by listing them, because an [`AnyPosition`](crate::AnyPosition) asks only
/// [`Grundy`](crate::Grundy) of its game. Best play is found by a search, within the default budget.
impl Playable for AnyGame {
    type Count = u32;
}

/// Returns a part's move at `index`. Past its last, it lowers `index` by their number, for the next part.
fn nth_in_part<G: Playable>(
    game: &G,
    from: &G::Position,
    index: &mut BigUint,
) -> Option<G::Position> {
    let found = game.nth_move(from, index);
    if found.is_none() {
        // A user's two methods may disagree, and the subtraction must not fail.
        *index -= game.move_count(from).min(index.clone());
    }
    found
}

/// Names the move in the only part that has changed. `name` asks one part for its own name of the move.
fn name_in_parts<N>(
    is_same: &[bool],
    name: impl Fn(usize) -> Result<Move<N>, Error>,
) -> Result<Move<N>, Error> {
    let names = |same| {
        let parts = (0..is_same.len()).filter(move |&part| is_same[part] == same);
        parts.map(|part| (part, name(part)))
    };
    // A part can differ only in how it is drawn, such as Kayles without its empty heaps.
    let mut changed = names(false).filter(|(_, named)| named.as_ref().err() != Some(&no_change()));
    let (part, named) = match (changed.next(), changed.next()) {
        (Some((first, _)), Some((second, _))) => return Err(two_changes("part", first, second)),
        (Some(only), None) => only,
        // A game with cycles may have a move that passes.
        (None, _) => names(true)
            .find(|(_, named)| {
                !named.as_ref().is_err_and(|error| error.kind() == ErrorKind::IllegalMove)
            })
            .ok_or_else(no_change)?,
    };
    Ok(Move::InPart { part, named: Box::new(named?) })
}

/// Returns the part that a move names, and the move in that part.
fn part_of<N>(named: &Move<N>, parts: usize) -> Result<(usize, &Move<N>), Error> {
    match named {
        Move::InPart { part, named } if *part < parts => Ok((*part, named)),
        Move::InPart { part, .. } => Err(illegal(format_args!(
            "there is no part {}, as the sum has {parts}",
            ordinal(*part)
        ))),
        _ => Err(illegal(r#"a move of a sum starts with its part, as in "in part 2, take 3""#)),
    }
}
