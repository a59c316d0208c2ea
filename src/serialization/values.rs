//! The forms of values, moves and sequences.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::forms::{record, text, variants};
use super::numbers::{self, Integer, Number};
use crate::arith::natural::Natural;
use crate::beatty::Beatty;
use crate::beatty::quadratic::QuadraticIrrational;
use crate::loopy::{LoopyOutcome, LoopyValue};
use crate::misere::Genus;
use crate::search::Strategy;
use crate::theory::named_move::Move;
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::wythoff::sequence::{WythoffNumber, WythoffSequence};
use crate::zeckendorf::Zeckendorf;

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

variants!(Outcome { PreviousWins, NextWins });
variants!(Strategy { Mex, Pruning });
variants!(WythoffSequence { Lower, Upper });
variants!(LoopyOutcome { PreviousWins, NextWins, Draw });
variants!(LoopyValue { Finite(Nimber), Infinite(BTreeSet<Nimber>) });
variants!(Move<N> {
    Add(#[serde(with = "numbers")] N),
    Take(#[serde(with = "numbers")] N),
    TakeFrom { heap: usize, #[serde(with = "numbers")] count: N },
    TakeFromBoth(#[serde(with = "numbers")] N),
    Numbered(usize),
    TakeAndLeave {
        heap: usize,
        #[serde(with = "numbers")] count: N,
        #[serde(serialize_with = "write_parts", deserialize_with = "read_parts")] parts: Vec<N>,
    },
    InPart {
        part: usize,
        #[serde(serialize_with = "write_words", deserialize_with = "read_words")] named: Box<self::Move<N>>,
    },
});

fn write_parts<N: Natural, S: Serializer>(parts: &[N], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(parts.iter().cloned().map(Number))
}

fn read_parts<'de, N: Natural, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<N>, D::Error> {
    Ok(Vec::<Number<N>>::deserialize(deserializer)?.into_iter().map(|part| part.0).collect())
}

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

text!([] Genus);
text!([] Zeckendorf);

record!([] QuadraticIrrational, |number| {
    a: Integer = Integer(number.coefficients().0.clone()),
    b: Integer = Integer(number.coefficients().1.clone()),
    d: Integer = Integer(number.coefficients().2.clone()),
    c: Integer = Integer(number.coefficients().3.clone()),
} => Self::new(a.0, b.0, d.0, c.0));

record!([] Beatty, |sequence| {
    slope: QuadraticIrrational = sequence.slope(),
    offset_numerator: Integer = Integer(sequence.offset().0.clone()),
    offset_denominator: Integer = Integer(sequence.offset().1.clone().into()),
} => Self::new(slope)?.with_offset(offset_numerator.0, offset_denominator.0));

// This stores only the question. Reading works out the answer again.
record!([N: Natural] WythoffNumber<N>, |number| {
    value: Number<N> = Number(number.value().clone()),
} => Ok(Self::new(value.0)));
