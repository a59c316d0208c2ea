//! Play through a pointer, a solver or a closure.

use std::sync::Arc;

use num_bigint::BigUint;

use super::Playable;
use crate::budget::Budget;
use crate::error::Error;
use crate::search::Solver;
use crate::theory::forwarding::forward;
use crate::theory::from_fn::FromFn;
use crate::theory::named_move::Move;
use crate::theory::traits::ImpartialGame;

macro_rules! forward_playable {
    ($($pointer:ty),*) => {$(
        impl<G: Playable + ?Sized> Playable for $pointer {
            type Count = G::Count;

            forward! {
                move_count(from: G::Position) -> BigUint;
                nth_move(from: G::Position, index: BigUint) -> Option<G::Position>;
                remoteness(position: G::Position) -> Result<BigUint, Error>;
                best_move(from: G::Position) -> Result<Option<G::Position>, Error>;
                misere_remoteness(position: G::Position) -> Result<BigUint, Error>;
                misere_best_move(from: G::Position) -> Result<Option<G::Position>, Error>;
                name_move(from: G::Position, to: G::Position) -> Result<Move<G::Count>, Error>;
                play(from: G::Position, named: Move<G::Count>) -> Result<G::Position, Error>;
                search_budget() -> Budget;
            }
        }
    )*};
}

forward_playable!(&G, Box<G>, Arc<G>);

/// Moves are counted and numbered by listing them. Best play uses what the solver remembers.
impl<G: ImpartialGame> Playable for Solver<G> {
    type Count = u32;

    fn remoteness(&self, position: &G::Position) -> Result<BigUint, Error> {
        Self::remoteness(self, position).map(BigUint::from)
    }

    fn best_move(&self, from: &G::Position) -> Result<Option<G::Position>, Error> {
        Self::best_move(self, from)
    }

    fn misere_remoteness(&self, position: &G::Position) -> Result<BigUint, Error> {
        Self::misere_remoteness(self, position).map(BigUint::from)
    }

    fn misere_best_move(&self, from: &G::Position) -> Result<Option<G::Position>, Error> {
        Self::misere_best_move(self, from)
    }

    fn search_budget(&self) -> Budget {
        self.budget().clone()
    }
}

/// Moves are counted and numbered by listing them, and best play is found by a search.
impl<P, F, C> Playable for FromFn<P, F, C>
where
    Self: ImpartialGame,
{
    type Count = u32;
}
