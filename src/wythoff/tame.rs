//! Wythoff's game as a part of a misère sum. Only six cells differ from normal play.

use super::Wythoff;
use crate::arith::natural::Natural;
use crate::error::Error;
use crate::theory::tame::TameRule;
use crate::theory::traits::{Grundy, ImpartialGame};

/// Yields the fickle cells of the misère value 0 or 1.
fn fickle_cells<N: Natural>(is_one: bool) -> impl Iterator<Item = (N, N)> {
    let cells = if is_one { [(0, 0), (1, 2), (2, 1)] } else { [(0, 1), (1, 0), (2, 2)] };
    cells.into_iter().map(|(first, second)| (N::from(first), N::from(second)))
}

fn is_fickle<N: Natural>(position: &(N, N)) -> bool {
    fickle_cells(false).chain(fickle_cells(true)).any(|cell| cell == *position)
}

impl<N: Natural> TameRule for Wythoff<N> {
    fn is_fickle(&self, position: &(N, N)) -> Result<bool, Error> {
        Ok(is_fickle(position))
    }

    fn move_to_misere_value(&self, from: &(N, N), is_one: bool) -> Result<Option<(N, N)>, Error> {
        // Each line through a fickle cell has one of either value. So if the second step finds a fickle
        // cell, the position is in the corner, where no firm cell has the value 0 or 1.
        match fickle_cells(is_one).find(|to| self.is_move(from, to)) {
            None => {
                Ok(self.move_to_grundy(from, &u8::from(is_one).into())?.filter(|to| !is_fickle(to)))
            }
            found => Ok(found),
        }
    }

    fn all_moves_to_misere_value<'a>(
        &'a self,
        from: &'a (N, N),
        is_one: bool,
    ) -> Result<impl Iterator<Item = (N, N)> + use<'a, N>, Error> {
        let firm =
            self.moves_to_grundy(from, &u8::from(is_one).into())?.filter(|to| !is_fickle(to));
        Ok(fickle_cells(is_one).filter(move |to| self.is_move(from, to)).chain(firm))
    }
}
