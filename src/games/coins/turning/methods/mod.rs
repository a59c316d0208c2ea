//! The ways to find the value of a coin and the turns that reach a value: one file for each.

mod choices;
mod code_table;
mod formulas;
mod grunt;
pub(super) mod method;
pub(super) mod own;
pub(super) mod runs;
mod subsets;
mod tabled;
mod turnips;

use num_bigint::BigUint;

use self::code_table::CodeTable;
use self::formulas::Formula;
use self::grunt::Grunt;
use self::method::{Method, Rules, Strategy};
use self::turnips::Turnips;
use super::codes::Code;
use super::turn::Turn;
use crate::budget::Meter;
use crate::error::Error;

/// A code, with the best method for it.
pub(super) struct Coded {
    code: Code,
    method: Box<dyn Method>,
}

impl Coded {
    pub(super) fn new(code: Code) -> Self {
        let is = |text| Code::read(text).is_ok_and(|named| named.is_same_game(&code));
        let method: Box<dyn Method> = match Formula::ALL.into_iter().find(|(text, _)| is(text)) {
            Some((_, formula)) => Box::new(formula),
            None if is("3E") => Box::new(Turnips),
            None if is("4FS") => Box::new(Grunt::new()),
            None => Box::new(CodeTable::new(code.clone())),
        };
        Self { code, method }
    }
}

impl Method for Coded {
    fn strategy(
        &self,
        highest: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Strategy + '_>, Error> {
        self.method.strategy(highest, meter)
    }
}

impl Rules for Coded {
    fn turns(&self, coin: BigUint) -> Box<dyn Iterator<Item = Turn> + '_> {
        Box::new(self.code.turns(coin))
    }

    fn allows(&self, coins: &[BigUint]) -> bool {
        self.code.allows(coins)
    }
}
