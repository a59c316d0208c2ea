//! A pointer to a game is that game. Provided methods are forwarded too, so that a formula is
//! never replaced by a default that scans.

use std::sync::Arc;

use super::budgeted::Budgeted;
use super::misere::Misere;
use super::nimber::Nimber;
use super::outcome::Outcome;
use super::tame::TameRule;
use super::traits::{Grundy, ImpartialGame, Solved, SolvedMisere};
use crate::budget::Budget;
use crate::error::Error;

/// Writes methods that take references, and ask the game behind the pointer.
macro_rules! forward {
    ($($method:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {$(
        #[inline]
        fn $method(&self, $($argument: &$type),*) -> $output {
            (**self).$method($($argument),*)
        }
    )*};
}
pub(crate) use forward;

macro_rules! forward_traits {
    ($($pointer:ty $(where $lifetime:lifetime)?),*) => {$(
        impl<$($lifetime,)? G: ImpartialGame + ?Sized> ImpartialGame for $pointer {
            type Position = G::Position;

            forward! {
                moves(from: G::Position) -> impl Iterator<Item = G::Position>;
                try_moves(from: G::Position) -> impl Iterator<Item = Result<G::Position, Error>>;
                is_move(from: G::Position, to: G::Position) -> bool;
                components(position: G::Position) -> Option<Vec<G::Position>>;
                exact_components(position: G::Position) -> Option<Vec<G::Position>>;
            }
        }

        impl<$($lifetime,)? G: Solved + ?Sized> Solved for $pointer {
            forward! {
                winning_move(from: G::Position) -> Option<G::Position>;
                winning_moves(from: G::Position) -> impl Iterator<Item = G::Position>;
                outcome(position: G::Position) -> Outcome;
                is_p_position(position: G::Position) -> bool;
            }
        }

        impl<$($lifetime,)? G: SolvedMisere + ?Sized> SolvedMisere for $pointer {
            forward! {
                misere_winning_move(from: G::Position) -> Option<G::Position>;
                misere_winning_moves(from: G::Position) -> impl Iterator<Item = G::Position>;
                misere_outcome(position: G::Position) -> Outcome;
            }
        }

        impl<$($lifetime,)? G: Misere + ?Sized> Misere for $pointer {
            forward! {
                try_misere_outcome(position: G::Position) -> Result<Outcome, Error>;
                try_misere_winning_move(from: G::Position) -> Result<Option<G::Position>, Error>;
            }

            fn try_misere_winning_moves<'a>(
                &'a self,
                from: &'a G::Position,
            ) -> Result<impl Iterator<Item = G::Position> + use<'a, $($lifetime,)? G>, Error> {
                (**self).try_misere_winning_moves(from)
            }
        }

        impl<$($lifetime,)? G: TameRule + ?Sized> TameRule for $pointer {
            forward! {
                is_fickle(position: G::Position) -> Result<bool, Error>;
            }

            fn move_to_misere_value(&self, from: &G::Position, is_one: bool) -> Result<Option<G::Position>, Error> {
                (**self).move_to_misere_value(from, is_one)
            }

            fn all_moves_to_misere_value<'a>(
                &'a self,
                from: &'a G::Position,
                is_one: bool,
            ) -> Result<impl Iterator<Item = G::Position> + use<'a, $($lifetime,)? G>, Error> {
                (**self).all_moves_to_misere_value(from, is_one)
            }
        }

        impl<$($lifetime,)? G: Grundy + ?Sized> Grundy for $pointer {
            forward! {
                grundy(position: G::Position) -> Result<Nimber, Error>;
                move_to_grundy(from: G::Position, value: Nimber) -> Result<Option<G::Position>, Error>;
                has_grundy(position: G::Position, value: Nimber) -> Result<bool, Error>;
                try_outcome(position: G::Position) -> Result<Outcome, Error>;
                try_is_p_position(position: G::Position) -> Result<bool, Error>;
                try_winning_move(from: G::Position) -> Result<Option<G::Position>, Error>;
            }

            fn moves_to_grundy<'a>(
                &'a self,
                from: &'a G::Position,
                value: &Nimber,
            ) -> Result<impl Iterator<Item = G::Position> + use<'a, $($lifetime,)? G>, Error> {
                (**self).moves_to_grundy(from, value)
            }

            fn try_winning_moves<'a>(
                &'a self,
                from: &'a G::Position,
            ) -> Result<impl Iterator<Item = G::Position> + use<'a, $($lifetime,)? G>, Error> {
                (**self).try_winning_moves(from)
            }
        }
    )*};
}

forward_traits!(&'g G where 'g, Box<G>, Arc<G>);

impl<G: Budgeted> Budgeted for Box<G> {
    fn with_budget(self, budget: Budget) -> Self {
        Self::new(G::with_budget(*self, budget))
    }

    fn budget(&self) -> &Budget {
        G::budget(self)
    }
}

/// Other owners keep their budget: a game that is shared is cloned first.
impl<G: Budgeted + Clone> Budgeted for Arc<G> {
    fn with_budget(self, budget: Budget) -> Self {
        Self::new(Self::unwrap_or_clone(self).with_budget(budget))
    }

    fn budget(&self) -> &Budget {
        G::budget(self)
    }
}
