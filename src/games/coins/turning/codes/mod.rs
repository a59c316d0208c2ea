//! Turning codes, which say how many coins a move turns and how they must lie.

pub(super) mod names;
mod reading;
pub(super) mod term;

use std::fmt;

use num_bigint::BigUint;

use self::term::TurnTerm;
use super::turn::{Listed, Turn};
use crate::error::Error;
use crate::search::listing::pay_between_moves;

/// A list of terms. A move is legal if any of them allows it.
#[derive(Clone)]
pub(super) struct Code {
    pub(super) terms: Vec<TurnTerm>,
}

impl Code {
    /// Reads a code. The error's message is a clause that names the fault and its place.
    pub(super) fn read(text: &str) -> Result<Self, Error> {
        reading::terms(text).map(|terms| Self { terms })
    }

    /// Whether a move may turn these coins, which are in ascending order.
    pub(super) fn allows(&self, coins: &[BigUint]) -> bool {
        self.terms.iter().any(|term| term.allows(coins))
    }

    /// Whether no term before the one at `place` allows this turn.
    pub(super) fn is_new(&self, turn: &Turn, place: usize) -> bool {
        place == 0 || {
            let coins: Vec<BigUint> = turn.coins().collect();
            !self.terms[..place].iter().any(|term| term.allows(&coins))
        }
    }

    /// Yields each turn whose highest coin is `coin`, once.
    pub(super) fn turns(&self, coin: BigUint) -> impl Iterator<Item = Listed> {
        self.terms.iter().enumerate().flat_map(move |(place, term)| {
            term.turns(coin.clone()).filter_map(move |turn| match turn {
                Ok(old) if !self.is_new(&old, place) => {
                    pay_between_moves(old.count()).err().map(Err)
                }
                turn => Some(turn),
            })
        })
    }

    /// Returns how many neighbouring places hold any one move, if there is a bound.
    pub(super) fn span(&self) -> Option<u64> {
        self.terms.iter().try_fold(0, |span, term| Some(term.widest()?.max(span)))
    }

    /// Whether the two codes can be seen to allow the same moves, however they are spelled.
    pub(super) fn is_same_game(&self, other: &Self) -> bool {
        // What a term allows changes only at the small counts and at the numbers that it mentions.
        let mentioned = self.terms.iter().chain(&other.terms).flat_map(TurnTerm::numbers);
        let mut counts = (1..=4).chain(mentioned.flat_map(|count| count - 1..=count + 1));
        counts.all(|count| self.covers(other, count) && other.covers(self, count))
    }

    fn covers(&self, other: &Self, count: u64) -> bool {
        let own = || self.terms.iter().filter_map(|term| term.restricted_to(count));
        let mut others = other.terms.iter().filter_map(|term| term.restricted_to(count));
        others.all(|other| own().any(|term| term.covers(&other)))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<String> = self.terms.iter().map(TurnTerm::to_string).collect();
        formatter.write_str(&terms.join(","))
    }
}
