//! The stored forms of Wythoff's game and of its numbers.

use super::Wythoff;
use super::sequence::{WythoffNumber, WythoffSequence};
use crate::arith::natural::Natural;
use crate::serialization::forms::{record, variants};
use crate::serialization::numbers::Number;

record!([N: Natural] Wythoff<N>, |_| {} => Ok(Self::new()));

variants!(WythoffSequence { Lower, Upper });

// This stores only the question. Reading works out the answer again.
record!([N: Natural] WythoffNumber<N>, |number| {
    value: Number<N> = Number(number.value().clone()),
} => Ok(Self::new(value.0)));
