//! Conway's genus of a position.

use std::fmt;

use crate::theory::nimber::{Nimber, mex_with};

/// Conway's genus: how a position plays in misère sums with Nim heaps of 2.
///
/// The *misère value* of a position is the mex of its options' misère values, or 1 if it has no moves. It
/// is 0 exactly at misère P-positions. The genus is the normal Grundy value, together with the misère
/// values of the position plus 0, 1, 2, ... Nim heaps of 2. That sequence ends by alternating between two
/// terms.
///
/// A genus prints as in *Winning Ways*, up to the first two alternating terms: `4^146` stands for the
/// value 4 and the sequence 1, 4, 6, 4, 6, ... Commas separate the terms if one has several digits.
/// [`Solver::genus`](crate::Solver::genus) creates it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Genus {
    value: u32,
    /// The last two repeat for ever, and the list is as short as that allows.
    terms: Vec<u32>,
}

impl Genus {
    /// Returns the Grundy value of normal play.
    #[must_use]
    pub fn value(&self) -> Nimber {
        self.value.into()
    }

    /// Returns the misère value of the position plus so many Nim heaps of 2, in constant time.
    #[must_use]
    pub fn misere_value(&self, heaps_of_two: usize) -> Nimber {
        self.term(heaps_of_two).into()
    }

    fn term(&self, index: usize) -> u32 {
        let start = self.terms.len() - 2;
        self.terms[index.checked_sub(start).map_or(index, |excess| start + excess % 2)]
    }

    pub(super) fn len(&self) -> usize {
        self.terms.len()
    }

    pub(super) fn from_options(options: &[&Self]) -> Self {
        let mut marks = Vec::new();
        let value = mex_with(options.iter().map(|option| option.value as usize), &mut marks);
        let mut mex = |index, more: &[u32]| {
            let terms = options.iter().map(|option| option.term(index)).chain(more.iter().copied());
            mex_with(terms.map(|term| term as usize), &mut marks)
        };
        // A heap of 2 can move to 0 or to 1, and a heap of 1 exchanges each even value with the next.
        let mut terms = vec![if options.is_empty() { 1 } else { mex(0, &[]) }];
        let settled = options.iter().map(|option| option.len()).max().unwrap_or(2);
        let repeats = |terms: &[u32]| matches!(terms, [.., before, _, last] if before == last);
        while terms.len() <= settled || !repeats(&terms) {
            let last = terms[terms.len() - 1];
            terms.push(mex(terms.len(), &[last, last ^ 1]));
        }
        while repeats(&terms) {
            terms.pop();
        }
        Self { value, terms }
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.terms.iter().all(|&term| term < 10) { "" } else { "," };
        let terms: Vec<String> = self.terms.iter().map(u32::to_string).collect();
        formatter.pad(&format!("{}^{}", self.value, terms.join(separator)))
    }
}

impl fmt::Debug for Genus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Genus({self})")
    }
}
