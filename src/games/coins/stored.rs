//! The stored forms of the games with coins.

use super::turning::{Tartan, TurningCoins};
use super::welter::Welter;
use crate::arith::natural::Natural;
use crate::serialization::forms::{record, text};

record!([N: Natural] Welter<N>, |_| {} => Ok(Self::new()));

text!([N: Natural] TurningCoins<N>, |game| game.code().ok_or("rules that a closure states cannot be stored"));

record!([N: Natural] Tartan<N>, |game| {
    rows: TurningCoins<N> = game.rows(),
    columns: TurningCoins<N> = game.columns(),
} => Ok(Self::new(rows, columns)));
