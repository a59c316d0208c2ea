//! Welter's game.

mod play;
mod residues;

use std::collections::BTreeSet;
use std::iter::successors;
use std::marker::PhantomData;

use self::residues::Residues;
use crate::arith::natural::Natural;
use crate::error::Error;
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::traits::{Grundy, ImpartialGame, Solved};

/// Welter's game: coins lie on different squares of a strip, and a move slides one coin to any lower
/// square that is empty. The coin may pass over other coins.
///
/// A position is the set of occupied squares, which are counted from 0. Its Grundy value is the XOR of
/// the squares and of d XOR (d − 1) for the distance d between each two coins (Conway, *On Numbers and
/// Games*, chapter 13).
///
/// For n coins whose squares have B binary digits in all, every answer takes O(B log n) time. Each
/// further move costs a copy of the position, which [`winning_slides`](Self::winning_slides) and
/// [`slides_to_grundy`](Self::slides_to_grundy) avoid.
///
/// ```
/// use std::collections::BTreeSet;
///
/// use impartial::prelude::*;
/// use impartial::{Nimber, Welter};
///
/// let (game, coins) = (Welter::<u32>::new(), BTreeSet::from([2, 5, 9]));
/// assert_eq!(game.grundy(&coins)?, Nimber::from(9_u8));
/// assert_eq!(game.winning_move(&coins), Some(BTreeSet::from([2, 4, 5])));
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "Sato-Welter", alias = "Maya game", alias = "sliding coins")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Welter<N>(PhantomData<N>);

impl<N: Natural> Welter<N> {
    /// Creates the game.
    #[must_use]
    pub fn new() -> Self {
        Self(PhantomData)
    }

    /// Yields each winning move as the square that a coin leaves and the square that it lands on,
    /// starting with the lowest coin. All of them together take O(B log n) time.
    ///
    /// ```
    /// use impartial::Welter;
    ///
    /// let coins = [1, 2, 3, 5, 8, 13, 21].into();
    /// assert!(Welter::<u32>::new().winning_slides(&coins).eq([(2, 0), (13, 11), (21, 19)]));
    /// ```
    pub fn winning_slides<'a>(
        &self,
        from: &'a BTreeSet<N>,
    ) -> impl Iterator<Item = (N, N)> + use<'a, N> {
        self.slides_to_grundy(from, &Nimber::ZERO)
    }

    /// Yields each move to a position of the given value, in the form and at the cost of
    /// [`winning_slides`](Self::winning_slides). The value may be above that of `from`. Each coin has at
    /// most one such move.
    pub fn slides_to_grundy<'a>(
        &self,
        from: &'a BTreeSet<N>,
        value: &Nimber,
    ) -> impl Iterator<Item = (N, N)> + use<'a, N> {
        let residues = Residues::new(from);
        // No position on these squares has a longer value, and a longer one need not be copied.
        let wanted = value.to_natural_within::<N>(from.last().map_or(0, N::bit_length));
        let change = wanted.map(|wanted| residues.value() ^ &*wanted.as_big());
        from.iter().filter_map(move |coin| {
            let landing = residues.landing(coin, change.as_ref()?)?;
            Some((coin.clone(), landing))
        })
    }
}

impl<N: Natural> Default for Welter<N> {
    fn default() -> Self {
        Self::new()
    }
}

fn after_slide<N: Natural>(from: &BTreeSet<N>, coin: &N, landing: N) -> BTreeSet<N> {
    let mut to = from.clone();
    to.remove(coin);
    to.insert(landing);
    to
}

/// Returns the square of `first` that `second` lacks, if there is exactly one.
fn only_difference<'a, N: Ord>(first: &'a BTreeSet<N>, second: &'a BTreeSet<N>) -> Option<&'a N> {
    let mut squares = first.difference(second);
    squares.next().filter(|_| squares.next().is_none())
}

impl<N: Natural> ImpartialGame for Welter<N> {
    type Position = BTreeSet<N>;

    fn moves(&self, from: &BTreeSet<N>) -> impl Iterator<Item = BTreeSet<N>> {
        // The empty squares form the outer loop, so that a full stretch of the strip is passed only once.
        let below_the_last =
            successors(Some(N::zero()), |square| square.clone().try_add(&N::one()))
                .take_while(|square| Some(square) < from.last());
        below_the_last.filter(|square| !from.contains(square)).flat_map(move |empty| {
            from.range(&empty..).map(move |coin| after_slide(from, coin, empty.clone()))
        })
    }

    fn is_move(&self, from: &BTreeSet<N>, to: &BTreeSet<N>) -> bool {
        let slide = only_difference(from, to).zip(only_difference(to, from));
        slide.is_some_and(|(coin, landing)| landing < coin)
    }
}

impl<N: Natural> Solved for Welter<N> {
    fn winning_move(&self, from: &BTreeSet<N>) -> Option<BTreeSet<N>> {
        self.winning_moves(from).next()
    }

    fn winning_moves(&self, from: &BTreeSet<N>) -> impl Iterator<Item = BTreeSet<N>> {
        self.winning_slides(from).map(|(coin, landing)| after_slide(from, &coin, landing))
    }

    fn outcome(&self, position: &BTreeSet<N>) -> Outcome {
        Outcome::previous_wins_if(Residues::new(position).value().bits() == 0)
    }
}

/// These methods never fail.
impl<N: Natural> Grundy for Welter<N> {
    fn grundy(&self, position: &BTreeSet<N>) -> Result<Nimber, Error> {
        Ok(Residues::new(position).value().into())
    }

    fn move_to_grundy(
        &self,
        from: &BTreeSet<N>,
        value: &Nimber,
    ) -> Result<Option<BTreeSet<N>>, Error> {
        Ok(self.moves_to_grundy(from, value)?.next())
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a BTreeSet<N>,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = BTreeSet<N>> + use<'a, N>, Error> {
        let slides = self.slides_to_grundy(from, value);
        Ok(slides.map(|(coin, landing)| after_slide(from, &coin, landing)))
    }
}
