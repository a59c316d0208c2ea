//! A game from a closure.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::marker::PhantomData;

use super::traits::ImpartialGame;

/// Makes a game from a closure that lists a position's moves.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{Outcome, Solver, from_fn};
///
/// let subtract_a_square = from_fn(|&n: &u32| (1..=n.isqrt()).map(move |k| n - k * k));
/// assert_eq!(Solver::new(subtract_a_square).try_outcome(&34)?, Outcome::PreviousWins);
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// The iterator that the closure returns cannot borrow the position. If it needs to, collect the
/// moves into a `Vec`, or implement [`ImpartialGame`] on a type of your own.
pub fn from_fn<P, F, I>(moves: F) -> FromFn<P, F>
where
    P: Clone + Eq + Hash + Debug,
    F: Fn(&P) -> I,
    I: IntoIterator<Item = P>,
{
    FromFn { moves, components: |_| None, position: PhantomData }
}

/// The game that [`from_fn`] makes.
#[derive(Clone)]
#[must_use]
pub struct FromFn<P, F, C = fn(&P) -> Option<Vec<P>>> {
    moves: F,
    components: C,
    position: PhantomData<fn(&P)>,
}

impl<P, F, C> FromFn<P, F, C> {
    /// Adds a closure that serves as [`ImpartialGame::components`].
    pub fn with_components<D: Fn(&P) -> Option<Vec<P>>>(self, components: D) -> FromFn<P, F, D> {
        FromFn { moves: self.moves, components, position: PhantomData }
    }
}

impl<P, F, C> Debug for FromFn<P, F, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("FromFn").finish_non_exhaustive()
    }
}

impl<P, F, I, C> ImpartialGame for FromFn<P, F, C>
where
    P: Clone + Eq + Hash + Debug,
    F: Fn(&P) -> I,
    I: IntoIterator<Item = P>,
    C: Fn(&P) -> Option<Vec<P>>,
{
    type Position = P;

    #[inline]
    fn moves(&self, from: &P) -> impl Iterator<Item = P> {
        (self.moves)(from).into_iter()
    }

    #[inline]
    fn components(&self, position: &P) -> Option<Vec<P>> {
        (self.components)(position)
    }
}
