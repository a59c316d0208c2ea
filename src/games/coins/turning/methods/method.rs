//! What a game on a row of coins has to provide.

use num_bigint::BigUint;

use crate::budget::Meter;
use crate::error::Error;
use crate::games::coins::turning::turn::{Turn, Turns};

/// The moves of a game, together with the method that solves it.
pub(crate) trait Rules: Method {
    /// Yields, lazily, the turns whose highest coin is `coin`.
    fn turns(&self, coin: BigUint) -> Box<dyn Iterator<Item = Turn> + '_>;

    /// Whether a move may turn these coins, which are in ascending order.
    fn allows(&self, coins: &[BigUint]) -> bool;
}

pub(crate) trait Method: Send + Sync {
    /// Prepares for questions about the coins up to `highest`, for instance by filling a table.
    fn strategy(
        &self,
        highest: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Strategy + '_>, Error>;
}

/// Answers the questions of one call, and may keep what helps with the next of them.
pub(crate) trait Strategy {
    fn value(&self, coin: &BigUint, meter: &mut Meter<'_>) -> Result<BigUint, Error>;

    /// Returns a bound on the bits in the value of `coin`, and of every lower coin.
    fn value_bits(&mut self, coin: &BigUint) -> u64;

    /// Returns the turns that end at `coin`, and whose other coins have values with the XOR `target`.
    /// Each is listed once. The list may end after `wanted` turns, which is at least 1.
    fn turns_to(
        &mut self,
        coin: &BigUint,
        target: &BigUint,
        wanted: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Turns>, Error>;
}
