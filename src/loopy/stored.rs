//! The stored forms of the answers about games with cycles.

use std::collections::BTreeSet;

use super::{LoopyOutcome, LoopyValue};
use crate::serialization::forms::variants;
use crate::theory::nimber::Nimber;

variants!(LoopyOutcome { PreviousWins, NextWins, Draw });

variants!(LoopyValue { Finite(Nimber), Infinite(BTreeSet<Nimber>) });
