//! What a checker reports, and the comparisons that put a disagreement into words.

use std::collections::HashSet;
use std::fmt::{self, Debug};
use std::hash::Hash;

use crate::error::debug_excerpt;

/// A position at which a claim disagrees with the moves of the game. It prints as a sentence that names
/// the method, what the method gives, and what a search finds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counterexample<P> {
    position: P,
    disagreement: String,
}

impl<P> Counterexample<P> {
    pub(super) fn new(position: P, disagreement: String) -> Self {
        Self { position, disagreement }
    }

    /// Returns the position.
    #[must_use]
    pub fn position(&self) -> &P {
        &self.position
    }
}

impl<P: Debug> fmt::Display for Counterexample<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "at {}, {}", debug_excerpt(&self.position), self.disagreement)
    }
}

/// The name of a method, with any argument besides the position.
type Method<'a> = &'a dyn fmt::Display;

fn sentence(method: Method<'_>, claimed: &impl Debug, found: &impl Debug) -> String {
    format!("{method} gives {}, but search finds {}", debug_excerpt(claimed), debug_excerpt(found))
}

pub(super) fn differ<T: PartialEq + Debug>(
    method: Method<'_>,
    claimed: T,
    found: T,
) -> Option<String> {
    (claimed != found).then(|| sentence(method, &claimed, &found))
}

pub(super) fn not_one_of<P: PartialEq + Debug>(
    method: Method<'_>,
    claimed: Option<P>,
    found: &[P],
) -> Option<String> {
    let is_right = claimed.as_ref().map_or(found.is_empty(), |to| found.contains(to));
    (!is_right).then(|| sentence(method, &claimed, &found))
}

/// `found` has no repeats, so a claim that has one is wrong too.
pub(super) fn not_all_of<P: Eq + Hash + Debug>(
    method: Method<'_>,
    claimed: impl Iterator<Item = P>,
    found: &[P],
) -> Option<String> {
    let claimed: Vec<P> = claimed.take(found.len() + 1).collect();
    let is_right = claimed.len() == found.len()
        && (claimed == found || HashSet::<&P>::from_iter(&claimed) == found.iter().collect());
    (!is_right).then(|| sentence(method, &claimed, &found))
}
