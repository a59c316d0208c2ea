//! The trait of the six games that keep a table of heaps.

use std::io::{Read, Write};
use std::ops::Deref;

use super::take_and_break::shared::tabled::{HeapRules, TabledGame};
use crate::arith::natural::Natural;
use crate::error::Error;
use crate::misere::{MisereMethod, MisereQuotient};
use crate::sequences::period::Period;
use crate::theory::budgeted::Budgeted;
use crate::theory::misere::Misere;
use crate::theory::nimber::Nimber;
use crate::theory::tame::Tame;

/// A built-in game on independent heaps, whose Grundy values fill a table.
///
/// Every [`TabledGame`] has this trait. Each method does what that type's own method of the same name does.
///
/// The trait is sealed, because [`Tame`] is. To get it for rules of your own, state them as a [`HeapRule`](crate::HeapRule).
///
/// ```
/// use impartial::{Error, HeapGame, Octal, Subtraction};
///
/// fn repeating_values<G: HeapGame>(game: &G) -> Result<Vec<u32>, Error> {
///     let period = game.period()?;
///     let start = period.preperiod() as usize;
///     Ok(game.values(start + period.length() as usize)?.split_off(start))
/// }
///
/// assert_eq!(repeating_values(&Subtraction::<u32>::new([1, 2])?)?, [0, 1, 2]);
/// assert_eq!(repeating_values(&Octal::<u64>::kayles())?.len(), 12);
/// # Ok::<(), Error>(())
/// ```
pub trait HeapGame: Tame<Position = Vec<<Self as HeapGame>::Heap>> + Misere + Budgeted {
    /// The type of one heap. A position is a `Vec` of heaps.
    type Heap: Natural;

    /// Returns the Grundy value of one heap.
    ///
    /// # Errors
    ///
    /// As for [`TabledGame::heap_value`].
    fn heap_value(&self, heap: &Self::Heap) -> Result<Nimber, Error>;

    /// Returns the Grundy values of the heaps 0 to `count` - 1.
    ///
    /// # Errors
    ///
    /// As for [`TabledGame::values`].
    fn values(&self, count: usize) -> Result<Vec<u32>, Error>;

    /// Returns the least preperiod and period of the values, with a proof.
    ///
    /// # Errors
    ///
    /// As for [`TabledGame::period`].
    fn period(&self) -> Result<Period, Error>;

    /// Writes the values that are known so far, with the rules and a checksum.
    ///
    /// # Errors
    ///
    /// As for [`TabledGame::save`].
    fn save(&self, writer: &mut (impl Write + ?Sized)) -> Result<(), Error>;

    /// Reads values that [`save`](Self::save) wrote for the same rules.
    ///
    /// # Errors
    ///
    /// As for [`TabledGame::load`].
    fn load(&self, reader: &mut (impl Read + ?Sized)) -> Result<(), Error>;

    /// Returns the method that decides these heaps in misère play.
    ///
    /// # Errors
    ///
    /// As for [`TabledGame::misere_method`].
    fn misere_method(&self, heaps: &[Self::Heap]) -> Result<MisereMethod, Error>;

    /// Returns the misère quotient for any number of heaps of at most `last_heap` tokens.
    ///
    /// # Errors
    ///
    /// As for [`TabledGame::misere_quotient_to`].
    fn misere_quotient_to(&self, last_heap: usize) -> Result<MisereQuotient<Self::Heap>, Error>;

    /// Returns the largest misère quotient that earlier calls have proven, even if they failed later.
    #[must_use]
    fn misere_quotient_so_far(&self) -> MisereQuotient<Self::Heap>;
}

impl<R: HeapRules<N>, N: Natural> HeapGame for TabledGame<R, N> {
    type Heap = N;

    fn heap_value(&self, heap: &N) -> Result<Nimber, Error> {
        Self::heap_value(self, heap)
    }

    fn values(&self, count: usize) -> Result<Vec<u32>, Error> {
        Self::values(self, count)
    }

    fn period(&self) -> Result<Period, Error> {
        Self::period(self)
    }

    fn save(&self, writer: &mut (impl Write + ?Sized)) -> Result<(), Error> {
        Self::save(self, writer)
    }

    fn load(&self, reader: &mut (impl Read + ?Sized)) -> Result<(), Error> {
        Self::load(self, reader)
    }

    fn misere_method(&self, heaps: &[N]) -> Result<MisereMethod, Error> {
        Self::misere_method(self, heaps)
    }

    fn misere_quotient_to(&self, last_heap: usize) -> Result<MisereQuotient<N>, Error> {
        Self::misere_quotient_to(self, last_heap)
    }

    fn misere_quotient_so_far(&self) -> MisereQuotient<N> {
        Self::misere_quotient_so_far(self)
    }
}

/// This covers a `Box` and an `Arc` of a game. A reference cannot set a budget.
#[diagnostic::do_not_recommend]
impl<P, N: Natural> HeapGame for P
where
    P: Deref<Target: HeapGame<Heap = N>> + Tame<Position = Vec<N>> + Misere + Budgeted,
{
    type Heap = N;

    fn heap_value(&self, heap: &N) -> Result<Nimber, Error> {
        (**self).heap_value(heap)
    }

    fn values(&self, count: usize) -> Result<Vec<u32>, Error> {
        (**self).values(count)
    }

    fn period(&self) -> Result<Period, Error> {
        (**self).period()
    }

    fn save(&self, writer: &mut (impl Write + ?Sized)) -> Result<(), Error> {
        (**self).save(writer)
    }

    fn load(&self, reader: &mut (impl Read + ?Sized)) -> Result<(), Error> {
        (**self).load(reader)
    }

    fn misere_method(&self, heaps: &[N]) -> Result<MisereMethod, Error> {
        (**self).misere_method(heaps)
    }

    fn misere_quotient_to(&self, last_heap: usize) -> Result<MisereQuotient<N>, Error> {
        (**self).misere_quotient_to(last_heap)
    }

    fn misere_quotient_so_far(&self) -> MisereQuotient<N> {
        (**self).misere_quotient_so_far()
    }
}
