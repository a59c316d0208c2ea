//! The stored forms of values, moves and sums.

use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::named_move::Move;
use super::nimber::Nimber;
use super::outcome::Outcome;
use super::sums::{ListSum, Sum};
use super::traits::ImpartialGame;
use crate::arith::natural::Natural;
use crate::serialization::forms::{record, variants};
use crate::serialization::numbers::{self, Integer};
use crate::serialization::position::{self, Heaps};

impl Serialize for Nimber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Integer(BigUint::from(self.clone()).into()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Nimber {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        numbers::deserialize::<BigUint, D>(deserializer).map(Self::from)
    }
}

/// This lets a field with `serde_position` hold the list that `Solver::known_values` returns.
impl Heaps for Nimber {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}

variants!(Outcome { PreviousWins, NextWins });

variants!(Move<N> {
    Add(#[serde(with = "numbers")] N),
    Take(#[serde(with = "numbers")] N),
    TakeFrom { heap: usize, #[serde(with = "numbers")] count: N },
    TakeFromBoth(#[serde(with = "numbers")] N),
    Numbered(usize),
    TakeAndLeave {
        heap: usize,
        #[serde(with = "numbers")] count: N,
        #[serde(with = "position")] parts: Vec<N>,
    },
    InPart {
        part: usize,
        #[serde(serialize_with = "write_words", deserialize_with = "read_words")] named: Box<self::Move<N>>,
    },
    TakeFromEach(#[serde(with = "position")] Vec<N>),
});

/// A move within a move is stored as its words, because their parser limits the depth, and a format may not.
fn write_words<N: Natural, S: Serializer>(
    named: &Move<N>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&named.to_string())
}

fn read_words<'de, N: Natural, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Box<Move<N>>, D::Error> {
    String::deserialize(deserializer)?.parse().map(Box::new).map_err(serde::de::Error::custom)
}

record!([A: ImpartialGame, B: ImpartialGame] Sum<A, B> storing [A, B], |sum| {
    first: A = sum.first(),
    second: B = sum.second(),
} => Ok(Self::new(first, second)));

record!([G: ImpartialGame] ListSum<G> storing [G], |sum| {
    game: G = sum.game(),
} => Ok(Self::new(game)));
