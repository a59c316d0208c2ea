//! The ways to find the value of a coin and the turns that reach a value: one file for each.

mod choices;
mod code_table;
mod coin_values;
mod formulas;
mod grunt;
pub(super) mod own;
pub(super) mod runs;
mod subsets;
mod tabled;
mod turnips;

use num_bigint::BigUint;

use self::code_table::CodeTable;
use self::formulas::Formula;
use self::grunt::Grunt;
use self::own::Own;
use self::runs::Runs;
use self::tabled::{Search, Tabled};
use super::codes::Code;
use super::turn::{Listed, Turns};
use crate::budget::Meter;
use crate::error::Error;

/// The moves of a game on a row of coins, together with the method that solves it.
pub(super) enum Rules {
    Formula(Code, Formula),
    Grunt(Code, Grunt),
    Table(Code, CodeTable),
    Runs(Runs),
    Own(Own),
}

impl Rules {
    /// Chooses the best method for a code.
    pub(super) fn of_code(code: Code) -> Self {
        let is = |text| Code::read(text).is_ok_and(|named| named.is_same_game(&code));
        match Formula::ALL.into_iter().find(|(text, _)| is(text)) {
            Some((_, formula)) => Self::Formula(code, formula),
            None if is("4FS") => Self::Grunt(code, Grunt::new()),
            None => Self::Table(code.clone(), CodeTable::new(code)),
        }
    }

    /// Yields, lazily, the turns whose highest coin is `coin`.
    pub(super) fn turns(&self, coin: BigUint) -> Box<dyn Iterator<Item = Listed> + '_> {
        match self {
            Self::Formula(code, _) | Self::Grunt(code, _) | Self::Table(code, _) => {
                Box::new(code.turns(coin))
            }
            Self::Runs(runs) => Box::new(runs.turns(coin)),
            Self::Own(own) => own.turns(coin),
        }
    }

    /// Whether a move may turn these coins, which are in ascending order.
    pub(super) fn allows(&self, coins: &[BigUint]) -> bool {
        match self {
            Self::Formula(code, _) | Self::Grunt(code, _) | Self::Table(code, _) => {
                code.allows(coins)
            }
            Self::Runs(runs) => runs.allows(coins),
            Self::Own(own) => own.allows(coins),
        }
    }

    /// Prepares for questions about the coins up to `highest`. Without a formula, this fills a table.
    pub(super) fn strategy(
        &self,
        highest: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<Strategy<'_>, Error> {
        let (values, search) = match self {
            Self::Formula(_, formula) => return Ok(Strategy::Formula(*formula)),
            Self::Grunt(_, grunt) => (grunt.fill(highest, meter)?, Search::Grunt),
            Self::Table(_, table) => {
                (table.fill(highest, meter)?, Search::Code(table.new_search()))
            }
            Self::Runs(runs) => (runs.fill(highest, meter)?, Search::Runs(runs.new_search())),
            Self::Own(own) => (own.fill(highest, meter)?, Search::Own(own)),
        };
        Ok(Strategy::Tabled(Box::new(Tabled::new(values, search))))
    }
}

/// Answers the questions of one call, and keeps what helps with the next of them.
pub(super) enum Strategy<'a> {
    Formula(Formula),
    Tabled(Box<Tabled<'a>>),
}

impl Strategy<'_> {
    #[inline]
    pub(super) fn value(&self, coin: &BigUint, meter: &mut Meter<'_>) -> Result<BigUint, Error> {
        match self {
            Self::Formula(formula) => formula.value(coin, meter),
            Self::Tabled(tabled) => tabled.value(coin, meter),
        }
    }

    /// Returns a bound on the bits in the value of `coin`, and of every lower coin.
    #[inline]
    pub(super) fn value_bits(&mut self, coin: &BigUint) -> u64 {
        match self {
            Self::Formula(formula) => formula.value_bits(coin),
            Self::Tabled(tabled) => tabled.value_bits(coin),
        }
    }

    /// Returns the turns that end at `coin`, and whose other coins have values with the XOR `target`.
    /// Each is listed once. The list may end after `wanted` turns, which is at least 1.
    pub(super) fn turns_to(
        &mut self,
        coin: &BigUint,
        target: &BigUint,
        wanted: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Turns>, Error> {
        match self {
            Self::Formula(formula) => formula.turns_to(coin, target, wanted, meter),
            Self::Tabled(tabled) => tabled.turns_to(coin, target, wanted, meter),
        }
    }
}
