//! The change that one move must make to the value of a sum.

use crate::arith::natural::Arithmetic;
use crate::theory::nimber::Nimber;

/// The XOR of a sum's value and the value that is wanted. It is not 0.
///
/// One part may have a huge value beside many small ones, so nothing here copies the change.
pub(crate) struct Change(Nimber);

impl Change {
    /// Returns `None` if the values already add up to `wanted`. No move keeps the value.
    pub(crate) fn new(values: &[Nimber], wanted: &Nimber) -> Option<Self> {
        let change = values.iter().fold(wanted.clone(), |sum, value| sum ^ value);
        (!change.is_zero()).then_some(Self(change))
    }

    /// Lists the places of all parts, first those whose value must fall. Such a move always exists.
    pub(crate) fn falling_first(&self, values: &[Nimber]) -> Vec<usize> {
        let mut places: Vec<usize> = (0..values.len()).collect();
        places.sort_by_key(|&place| !self.0.as_big().lowers(values[place].as_big()));
        places
    }

    /// Lends `borrower` the value that a part of the value `own` must move to.
    pub(crate) fn with_target<T>(
        &mut self,
        own: &Nimber,
        borrower: impl FnOnce(&Nimber) -> T,
    ) -> T {
        self.0 ^= own;
        let result = borrower(&self.0);
        self.0 ^= own;
        result
    }
}
