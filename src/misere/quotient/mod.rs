//! Misère quotients. `growth` and `diagrams` guess a table, and `checker` proves it.

mod checker;
mod diagrams;
mod growth;
mod monoid;
#[cfg(test)]
mod tests;

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

pub(super) use self::growth::{Growth, Proven};
use self::monoid::{Class, IDENTITY, Monoid};
use super::atoms::Parts;
use crate::arith::natural::Natural;
use crate::sequences::period::Period;
use crate::theory::outcome::Outcome;

/// A proven table that decides every misère sum of some positions (Plambeck 2005).
///
/// Two sums are in one *class* if they have equal outcomes whatever is added to both. The class of a sum
/// is the product of the classes of its parts, and each class is either lost or won for the player to
/// move. Classes are numbered from 0, which is the class of a position without moves. The numbers mean
/// nothing in any other quotient, not even a larger one of the same game.
///
/// `P` is the type of a heap, or of a position of a [`Solver`](crate::Solver)'s game. Clones share the
/// table. A quotient has at most 65,536 classes, and is built from at most 128 heaps or parts that all
/// others reduce to.
///
/// ```
/// use impartial::{Octal, Outcome};
///
/// let quotient = Octal::<u64>::kayles().misere_quotient()?;
/// assert_eq!((quotient.order(), quotient.lost_classes().count()), (40, 9));
///
/// // A row of one pin is lost, and two such rows are like none.
/// let pin = quotient.class_of(&1).unwrap();
/// assert_eq!(quotient.product(pin, pin), Some(0));
/// assert_eq!(quotient.outcome(&[1]), Some(Outcome::PreviousWins));
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "indistinguishability quotient")]
#[derive(Clone)]
pub struct MisereQuotient<P> {
    monoid: Arc<Monoid>,
    period: Option<Period>,
    classes: ClassLookup<P>,
}

#[derive(Clone)]
enum ClassLookup<P> {
    /// With the function that gives a heap's place in the list.
    Heaps(Arc<[Class]>, fn(&P, Option<Period>) -> Option<usize>),
    Positions(Arc<HashMap<P, Class>>),
}

impl<N: Natural> MisereQuotient<N> {
    /// Covers the heaps below `count`, or all if those prove the period.
    pub(super) fn of_heaps(proven: &Proven, count: usize) -> Self {
        let period = proven.period.filter(|period| period.proof_length() <= count as u64);
        let place = |heap: &N, period: Option<Period>| {
            period.map_or(heap.to_usize(), |period| Some(period.reduce(period.stand_in(heap))))
        };
        let classes = proven.classes[..count.min(proven.classes.len())].into();
        Self {
            monoid: Arc::clone(&proven.monoid),
            period,
            classes: ClassLookup::Heaps(classes, place),
        }
    }
}

impl<P: Eq + Hash> MisereQuotient<P> {
    /// Takes each position with the atoms whose sum it is.
    pub(super) fn of_positions(
        proven: &Proven,
        positions: impl Iterator<Item = (P, Parts)>,
    ) -> Self {
        let classes = positions.map(|(position, parts)| {
            (position, proven.monoid.class_of_sum(&proven.classes, &parts))
        });
        Self {
            monoid: Arc::clone(&proven.monoid),
            period: None,
            classes: ClassLookup::Positions(Arc::new(classes.collect())),
        }
    }

    /// Returns the number of classes.
    #[must_use]
    pub fn order(&self) -> usize {
        self.monoid.order()
    }

    /// Returns the period of the heaps' classes, if one is proven. The quotient then covers every heap.
    ///
    /// It can be longer than the period of normal play.
    #[must_use]
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Yields the classes in which the player to move loses, in order.
    pub fn lost_classes(&self) -> impl Iterator<Item = usize> {
        (0..self.order()).filter(|&class| self.monoid.is_lost[class])
    }

    /// Returns the class of the sum of two classes, or `None` if either is not below the order.
    #[must_use]
    pub fn product(&self, first: usize, second: usize) -> Option<usize> {
        (first.max(second) < self.order())
            .then(|| self.monoid.product(first as Class, second as Class).into())
    }

    /// Returns the class of a heap or a position, or `None` if the quotient does not cover it. That costs
    /// one lookup, and for a huge heap one division by the period.
    #[must_use]
    pub fn class_of(&self, part: &P) -> Option<usize> {
        let class = match &self.classes {
            ClassLookup::Heaps(classes, place) => classes.get(place(part, self.period)?),
            ClassLookup::Positions(classes) => classes.get(part),
        };
        class.map(|&class| class.into())
    }

    /// Returns who wins the misère sum of `parts`, or `None` if the quotient does not cover one of them.
    #[must_use]
    pub fn outcome(&self, parts: &[P]) -> Option<Outcome> {
        let class = parts
            .iter()
            .try_fold(IDENTITY.into(), |sum, part| self.product(sum, self.class_of(part)?))?;
        Some(Outcome::previous_wins_if(self.monoid.is_lost[class]))
    }
}

impl<P> fmt::Debug for MisereQuotient<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("MisereQuotient")
            .field("order", &self.monoid.order())
            .field("period", &self.period)
            .finish_non_exhaustive()
    }
}
