//! The table of the values of coins, which is a table of heaps.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::budget::Meter;
use crate::error::Error;
use crate::heaps::{Entries, Fill, Known};

/// Looking up this many values is about one step.
pub(super) const LOOKUPS_IN_A_STEP: u64 = 16;

/// The values of the first coins, or of all coins once there is a period.
pub(super) struct CoinValues {
    known: Known,
    /// The heap that stands for coin 0.
    first_heap: u64,
}

impl CoinValues {
    /// Fills a table in which `first_heap` stands for coin 0, up to the coin `highest`.
    pub(super) fn fill(
        table: &impl Fill,
        first_heap: u64,
        highest: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Error> {
        let length = (highest + first_heap + 1_u8).to_usize().unwrap_or(usize::MAX);
        let known = table.grown_as(Entries::Coins { first: first_heap }, length, meter)?;
        Ok(Self { known, first_heap })
    }

    /// Returns how many coins the table itself holds.
    pub(super) fn len(&self) -> u64 {
        self.known.len() as u64 - self.first_heap
    }

    #[inline]
    pub(super) fn get(&self, coin: u64) -> usize {
        self.known.get(coin + self.first_heap)
    }

    /// Reduces `coin` by the period, if there is one. The result has the value of `coin`, and its lower
    /// neighbours have the values of that coin's neighbours.
    pub(super) fn stand_in(&self, coin: &BigUint) -> u64 {
        self.known.stand_in(coin)
    }
}
