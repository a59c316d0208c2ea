//! Which games have the traits `Misere` and `Budgeted`. The games on independent heaps get them with `HeapGame`.

use super::coins::turning::{Tartan, TurningCoins};
use super::relatives::fibonacci_nim::FibonacciNim;
use super::relatives::generalized_wythoff::GeneralizedWythoff;
use super::relatives::moores_nim::MooresNim;
use super::relatives::vector_game::{ProvenGame, ProvenMisereGame, VectorGame};
use crate::arith::natural::Natural;
use crate::bachet::Bachet;
use crate::bachet::race::Race;
use crate::error::Error;
use crate::nim::Nim;
use crate::theory::budgeted::budgeted_by_own_methods;
use crate::theory::misere::Misere;
use crate::theory::outcome::Outcome;
use crate::theory::traits::SolvedMisere;
use crate::wythoff::Wythoff;

/// One implementation for every `SolvedMisere` would also cover pointers and a user's own games, and could
/// hide their methods.
macro_rules! misere_by_formula {
    ($($game:ident),*) => {$(
        /// These methods use the formula of [`SolvedMisere`], and cannot fail.
        impl<N: Natural> Misere for $game<N> {
            fn try_misere_winning_move(&self, from: &Self::Position) -> Result<Option<Self::Position>, Error> {
                Ok(self.misere_winning_move(from))
            }

            fn try_misere_winning_moves<'a>(
                &'a self,
                from: &'a Self::Position,
            ) -> Result<impl Iterator<Item = Self::Position> + use<'a, N>, Error> {
                Ok(self.misere_winning_moves(from))
            }

            fn try_misere_outcome(&self, position: &Self::Position) -> Result<Outcome, Error> {
                Ok(self.misere_outcome(position))
            }
        }
    )*};
}

misere_by_formula!(Wythoff, Bachet, Race, Nim, GeneralizedWythoff, ProvenMisereGame);

budgeted_by_own_methods!(Wythoff<N>, generics [N: Natural]);
budgeted_by_own_methods!(GeneralizedWythoff<N>, generics [N: Natural]);
budgeted_by_own_methods!(FibonacciNim<N>, generics [N: Natural]);
budgeted_by_own_methods!(MooresNim<N>, generics [N: Natural]);
budgeted_by_own_methods!(VectorGame<N, HEAPS>, generics [N: Natural, const HEAPS: usize]);
budgeted_by_own_methods!(ProvenGame<N>, generics [N: Natural]);
budgeted_by_own_methods!(TurningCoins<N>, generics [N: Natural]);
budgeted_by_own_methods!(Tartan<N>, generics [N: Natural]);
budgeted_by_own_methods!(crate::beatty::real_beatty::RealBeatty, generics []);
