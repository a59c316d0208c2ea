//! Grunt, in which a move turns the coins 0, x, n - x and n. It has the values of Grundy's game.

use num_bigint::BigUint;

use super::coin_values::{CoinValues, LOOKUPS_IN_A_STEP};
use crate::budget::Meter;
use crate::error::Error;
use crate::games::coins::turning::turn::{Found, Turn};
use crate::heaps::{Cuts, RareValues, Table};

pub(crate) struct Grunt(Table<RareValues>);

impl Grunt {
    pub(super) fn new() -> Self {
        let cuts = Cuts { leaving_two: vec![0], needs_unequal_parts: true, ..Cuts::default() };
        Self(Table::new(RareValues::new(cuts)))
    }

    pub(super) fn fill(
        &self,
        highest: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<CoinValues, Error> {
        CoinValues::fill(&self.0, 0, highest, meter)
    }
}

pub(super) fn search(
    values: &CoinValues,
    coin: &BigUint,
    target: usize,
    found: &mut Found,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    let coin = values.stand_in(coin);
    meter.spend(coin / LOOKUPS_IN_A_STEP)?;
    for smaller in 1..coin.div_ceil(2) {
        if values.get(smaller) ^ values.get(coin - smaller) == target {
            found.push(Turn::of([0, smaller, coin - smaller, coin]), meter)?;
            if found.is_full() {
                break;
            }
        }
    }
    Ok(())
}
