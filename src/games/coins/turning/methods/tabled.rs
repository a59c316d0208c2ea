//! Answers from a table of values, for the games that have no formula.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::code_table::CodeSearch;
use super::coin_values::CoinValues;
use super::grunt;
use super::own::Own;
use super::runs::RunSearch;
use crate::budget::Meter;
use crate::error::Error;
use crate::games::coins::turning::turn::{Found, Turns, linear_steps};

/// How the turns to a value are found with the help of a table.
pub(super) enum Search<'a> {
    Code(CodeSearch<'a>),
    Grunt,
    Runs(RunSearch<'a>),
    Own(&'a Own),
}

pub(crate) struct Tabled<'a> {
    values: CoinValues,
    search: Search<'a>,
    /// Entry b is the first coin whose value has more than b bits, among those looked at so far.
    first_with_more_bits: Vec<u64>,
    looked_at: u64,
}

impl<'a> Tabled<'a> {
    pub(super) fn new(values: CoinValues, search: Search<'a>) -> Self {
        Self { values, search, first_with_more_bits: Vec::new(), looked_at: 0 }
    }

    pub(super) fn value(&self, coin: &BigUint, meter: &mut Meter<'_>) -> Result<BigUint, Error> {
        meter.spend(linear_steps(4 * coin.bits()))?;
        Ok(self.values.get(self.values.stand_in(coin)).into())
    }

    pub(super) fn value_bits(&mut self, coin: &BigUint) -> u64 {
        // A table with a period holds every value that occurs.
        let in_table = self.values.len();
        let end = coin.to_u64().map_or(in_table, |coin| coin.saturating_add(1).min(in_table));
        for coin in self.looked_at..end {
            let bits = (usize::BITS - self.values.get(coin).leading_zeros()) as usize;
            if bits > self.first_with_more_bits.len() {
                self.first_with_more_bits.resize(bits, coin);
            }
        }
        self.looked_at = self.looked_at.max(end);
        self.first_with_more_bits.partition_point(|&first| first < end) as u64
    }

    pub(super) fn turns_to(
        &mut self,
        coin: &BigUint,
        target: &BigUint,
        wanted: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Turns>, Error> {
        let Some(target) = target.to_usize() else { return Ok(None) };
        let mut found = Found::up_to(wanted);
        meter.spend(linear_steps(4 * coin.bits()))?;
        // Each search adds its turns to `found`, and ends when that is full.
        let values = &self.values;
        match &mut self.search {
            Search::Code(code) => code.search(values, coin, target, &mut found, meter),
            Search::Grunt => grunt::search(values, coin, target, &mut found, meter),
            Search::Runs(runs) => runs.search(values, coin, target, &mut found, meter),
            Search::Own(own) => own.search(values, coin, target, &mut found, meter),
        }?;
        Ok(found.into_turns())
    }
}
