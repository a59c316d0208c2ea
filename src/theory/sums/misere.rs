//! Misère play in sums of tame games. Such a sum is fickle if all its parts are, and otherwise firm.

use super::list::{List, ListSum};
use super::pair::{Sum, TwoParts};
use super::parts::Parts;
use crate::budget::ledger::as_one_call;
use crate::error::Error;
use crate::theory::lists::with_heap;
use crate::theory::misere::misere_by_own_methods;
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::tame::{Tame, TameRule};
use crate::theory::traits::Grundy;

impl<A: Tame, B: Tame> Sum<A, B> {
    /// Returns who wins in misère play, at about the cost of [`try_outcome`](Grundy::try_outcome).
    ///
    /// ```
    /// use impartial::{Bachet, Outcome, Sum, Wythoff};
    ///
    /// let game = Sum::new(Wythoff::<u64>::new(), Bachet::<u64>::new(3)?);
    /// assert_eq!(game.try_misere_outcome(&((1, 2), 5))?, Outcome::PreviousWins);
    /// assert_eq!(game.try_misere_winning_move(&((2, 10_u64.pow(18)), 5))?, Some(((2, 1), 5)));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Every error comes from one of the parts. It is [`Unknown`](crate::ErrorKind::Unknown) if that part
    /// may be wild.
    pub fn try_misere_outcome(
        &self,
        position: &(A::Position, B::Position),
    ) -> Result<Outcome, Error> {
        self.tame_outcome(position)
    }

    /// Returns a move to a misère P-position, if there is one, at about the cost of
    /// [`try_winning_move`](Grundy::try_winning_move).
    ///
    /// # Errors
    ///
    /// As for [`try_misere_outcome`](Self::try_misere_outcome).
    #[expect(clippy::type_complexity, reason = "an alias would hide that this is a pair")]
    pub fn try_misere_winning_move(
        &self,
        from: &(A::Position, B::Position),
    ) -> Result<Option<(A::Position, B::Position)>, Error> {
        self.move_to_misere_value(from, false)
    }

    /// Yields each move to a misère P-position once, at about the cost of
    /// [`try_winning_moves`](Grundy::try_winning_moves).
    ///
    /// # Errors
    ///
    /// As for [`try_misere_outcome`](Self::try_misere_outcome). This also needs the Grundy value of every
    /// part, and fails if one part does.
    pub fn try_misere_winning_moves<'a>(
        &'a self,
        from: &'a (A::Position, B::Position),
    ) -> Result<impl Iterator<Item = (A::Position, B::Position)> + use<'a, A, B>, Error> {
        self.all_moves_to_misere_value(from, false)
    }
}

impl<G: Tame> ListSum<G> {
    /// Returns who wins in misère play, at about the cost of [`try_outcome`](Grundy::try_outcome).
    ///
    /// # Errors
    ///
    /// As for [`Sum::try_misere_outcome`].
    pub fn try_misere_outcome(&self, position: &[G::Position]) -> Result<Outcome, Error> {
        self.tame_outcome(&position.to_vec())
    }

    /// Returns a move to a misère P-position, if there is one, at about the cost of
    /// [`try_winning_move`](Grundy::try_winning_move).
    ///
    /// # Errors
    ///
    /// As for [`Sum::try_misere_outcome`].
    pub fn try_misere_winning_move(
        &self,
        from: &[G::Position],
    ) -> Result<Option<Vec<G::Position>>, Error> {
        self.move_to_misere_value(&from.to_vec(), false)
    }

    /// Yields each move to a misère P-position once, at about the cost of
    /// [`try_winning_moves`](Grundy::try_winning_moves).
    ///
    /// # Errors
    ///
    /// As for [`Sum::try_misere_winning_moves`].
    pub fn try_misere_winning_moves<'a>(
        &'a self,
        from: &'a [G::Position],
    ) -> Result<impl Iterator<Item = Vec<G::Position>> + use<'a, G>, Error> {
        moves_in_list(self.game(), from, false)
    }
}

misere_by_own_methods!(Sum<A, B>, generics [A: Tame, B: Tame], captures [A, B]);
misere_by_own_methods!(ListSum<G>, generics [G: Tame], captures [G]);

impl<A: Tame, B: Tame> TameRule for Sum<A, B> {
    fn is_fickle(&self, (first, second): &Self::Position) -> Result<bool, Error> {
        // Both are asked, since either may be wild.
        Ok(self.first().is_fickle(first)? & self.second().is_fickle(second)?)
    }

    fn move_to_misere_value(
        &self,
        from: &Self::Position,
        is_one: bool,
    ) -> Result<Option<Self::Position>, Error> {
        let move_part = |part, is_one| {
            Ok(if part == 0 {
                self.first().move_to_misere_value(&from.0, is_one)?.map(|to| (to, from.1.clone()))
            } else {
                self.second().move_to_misere_value(&from.1, is_one)?.map(|to| (from.0.clone(), to))
            })
        };
        as_one_call(|| {
            match [self.first().is_fickle(&from.0)?, self.second().is_fickle(&from.1)?] {
                [false, false] => self.move_to_grundy(from, &u8::from(is_one).into()),
                are_fickle => {
                    move_near_the_end(&TwoParts(self, from), &are_fickle, is_one, move_part)
                }
            }
        })
    }

    fn all_moves_to_misere_value<'a>(
        &'a self,
        (first, second): &'a Self::Position,
        is_one: bool,
    ) -> Result<impl Iterator<Item = Self::Position> + use<'a, A, B>, Error> {
        as_one_call(|| {
            let are_fickle = [self.first().is_fickle(first)?, self.second().is_fickle(second)?];
            let wanted = |rest: Nimber| rest ^ Nimber::from(u8::from(is_one));
            let targets =
                [wanted(self.second().grundy(second)?), wanted(self.first().grundy(first)?)];
            let in_first = moves_in_part(self.first(), first, &targets[0], are_fickle[1])?;
            let in_second = moves_in_part(self.second(), second, &targets[1], are_fickle[0])?;
            let in_first = in_first.map(move |to| (to, second.clone()));
            Ok(in_first.chain(in_second.map(move |to| (first.clone(), to))))
        })
    }
}

impl<G: Tame> TameRule for ListSum<G> {
    fn is_fickle(&self, position: &Self::Position) -> Result<bool, Error> {
        position.iter().try_fold(true, |all, part| Ok(all & self.game().is_fickle(part)?))
    }

    fn move_to_misere_value(
        &self,
        from: &Self::Position,
        is_one: bool,
    ) -> Result<Option<Self::Position>, Error> {
        let game = self.game();
        let move_part = |part, is_one| {
            Ok(game.move_to_misere_value(&from[part], is_one)?.map(|to| with_heap(from, part, to)))
        };
        as_one_call(|| {
            let are_fickle: Vec<bool> =
                from.iter().map(|part| game.is_fickle(part)).collect::<Result<_, _>>()?;
            if are_fickle.iter().filter(|&&is_fickle| !is_fickle).count() > 1 {
                return self.move_to_grundy(from, &u8::from(is_one).into());
            }
            move_near_the_end(&List::whole(game, from), &are_fickle, is_one, move_part)
        })
    }

    fn all_moves_to_misere_value<'a>(
        &'a self,
        from: &'a Self::Position,
        is_one: bool,
    ) -> Result<impl Iterator<Item = Self::Position> + use<'a, G>, Error> {
        moves_in_list(self.game(), from, is_one)
    }
}

/// Yields each move that gives a list of parts the misère value 0 or 1.
fn moves_in_list<'a, G: Tame>(
    game: &'a G,
    from: &'a [G::Position],
    is_one: bool,
) -> Result<impl Iterator<Item = Vec<G::Position>> + use<'a, G>, Error> {
    as_one_call(|| {
        let are_fickle: Vec<bool> =
            from.iter().map(|part| game.is_fickle(part)).collect::<Result<_, _>>()?;
        let firm_parts = are_fickle.iter().filter(|&&is_fickle| !is_fickle).count();
        let values = List::whole(game, from).values()?;
        let change = values.iter().fold(Nimber::from(u8::from(is_one)), |sum, value| sum ^ value);
        let in_place = |place: usize| {
            let is_rest_fickle = firm_parts == usize::from(!are_fickle[place]);
            let moves =
                moves_in_part(game, &from[place], &(&change ^ &values[place]), is_rest_fickle)?;
            Ok(moves.map(move |to| with_heap(from, place, to)))
        };
        let by_part: Vec<_> = (0..from.len()).map(in_place).collect::<Result<_, Error>>()?;
        Ok(by_part.into_iter().flatten())
    })
}

/// Yields the moves of one part to `target`. That is a misère value if the rest of the sum is fickle. Beside
/// a firm rest the sum stays firm, so the target is a Grundy value.
fn moves_in_part<'a, G: Tame>(
    game: &'a G,
    from: &'a G::Position,
    target: &Nimber,
    is_rest_fickle: bool,
) -> Result<impl Iterator<Item = G::Position> + use<'a, G>, Error> {
    let (near_the_end, as_in_normal_play) = if is_rest_fickle {
        (Some(game.all_moves_to_misere_value(from, !target.is_zero())?), None)
    } else {
        (None, Some(game.moves_to_grundy(from, target)?))
    };
    Ok(near_the_end.into_iter().flatten().chain(as_in_normal_play.into_iter().flatten()))
}

/// Finds a move to the misère value 0 or 1 in a sum of which at most one part is firm.
fn move_near_the_end<S: Parts>(
    parts: &S,
    are_fickle: &[bool],
    is_one: bool,
    move_to_misere_value: impl Fn(usize, bool) -> Result<Option<S::Position>, Error>,
) -> Result<Option<S::Position>, Error> {
    let is_nonzero = |part| parts.has_value(part, &0_u8.into()).map(|is_zero| !is_zero);
    let fickle = (0..parts.count()).filter(|&part| are_fickle[part]);
    let values: Vec<(usize, bool)> =
        fickle.map(|part| Ok((part, is_nonzero(part)?))).collect::<Result<_, Error>>()?;
    // Each fickle part of the value 1 exchanges the misère values 0 and 1 of the rest.
    let wanted = values.iter().fold(is_one, |wanted, part| wanted ^ part.1);
    let firm = are_fickle.iter().position(|&is_fickle| !is_fickle);
    let is_there_already = match firm {
        None => wanted,
        Some(part) => match move_to_misere_value(part, wanted)? {
            Some(to) => return Ok(Some(to)),
            // Without that move, the firm part's own value is 0 or 1.
            None => is_nonzero(part)? == wanted,
        },
    };
    let moves = values.into_iter().filter(|_| !is_there_already).map(|(part, value)| match firm {
        None => move_to_misere_value(part, value),
        Some(_) => parts.move_part_to(part, &u8::from(!value).into()),
    });
    moves.filter_map(Result::transpose).next().transpose()
}
