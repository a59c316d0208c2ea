//! A rule that a user's closure states. Coin n is the heap n + 1 of a game on heaps.

use std::sync::Arc;

use foldhash::{HashSet, HashSetExt};
use num_bigint::BigUint;

use super::coin_values::CoinValues;
use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::error::{Error, ErrorKind};
use crate::games::coins::turning::turn::{Found, Listed, Turn};
use crate::heaps::ClosureTable;
use crate::sync::Shared;
use crate::theory::unwritable::Unwritable;

/// An option of up to this many coins needs no allocation.
const FEW: usize = 4;
/// Converting and checking an option costs this many times what the table charges to look it up.
const COST_FACTOR: u64 = 8;

type Options<T> = Box<dyn Iterator<Item = T>>;
type HeapOptions = Box<dyn Fn(usize) -> Options<Heaps> + Send + Sync>;

pub(crate) struct Own {
    turns: Box<dyn Fn(BigUint) -> Options<Listed> + Send + Sync>,
    options: Arc<HeapOptions>,
    table: ClosureTable<HeapOptions>,
    /// How the closure has broken its contract. The table can only tell that it has.
    fault: Arc<Shared<Error>>,
}

/// The heaps that stand for the lower coins of one turn, in ascending order.
enum Heaps {
    Few([usize; FEW], usize),
    Many(Vec<usize>),
}

impl AsRef<[usize]> for Heaps {
    fn as_ref(&self) -> &[usize] {
        match self {
            Self::Few(heaps, count) => &heaps[..*count],
            Self::Many(heaps) => heaps,
        }
    }
}

impl Heaps {
    /// Checks the coins that the closure has named for `coin`.
    fn new<N: Natural>(others: &[N], coin: usize) -> Result<Self, Error> {
        let fault = |other: &dyn std::fmt::Display, why| {
            let message = format!("the rule turns the coin {other} with the coin {coin}{why}");
            Error::new(ErrorKind::InvalidRules, message)
        };
        let (mut few, mut many) = ([0; FEW], Vec::new());
        let heaps = few.get_mut(..others.len()).unwrap_or_else(|| {
            many.resize(others.len(), 0);
            &mut many
        });
        for (heap, other) in heaps.iter_mut().zip(others) {
            let lower = other.to_usize().filter(|&other| other < coin);
            *heap = 1 + lower.ok_or_else(|| fault(other, ", and may name only lower coins"))?;
        }
        heaps.sort_unstable();
        if let Some(pair) = heaps.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(fault(&(pair[0] - 1), " twice in one move"));
        }
        Ok(if many.is_empty() { Self::Few(few, others.len()) } else { Self::Many(many) })
    }
}

impl Own {
    pub(crate) fn new<N, I>(rule: impl Fn(&N) -> I + Send + Sync + 'static) -> Self
    where
        N: Natural,
        I: IntoIterator<Item: AsRef<[N]>, IntoIter: 'static>,
    {
        let (rule, fault) = (Arc::new(rule), Arc::new(Shared::new()));
        let (for_heaps, slot) = (Arc::clone(&rule), Arc::clone(&fault));
        let options: Arc<HeapOptions> = Arc::new(Box::new(move |heap| {
            let (coin, slot) = (heap - 1, Arc::clone(&slot));
            let options = for_heaps(&N::from_fitting_word(coin as u128)).into_iter();
            Box::new(options.map(move |others| {
                Heaps::new(others.as_ref(), coin).unwrap_or_else(|error| {
                    slot.replace(error);
                    // The table refuses an option that is not smaller than its heap.
                    Heaps::Many(vec![heap])
                })
            }))
        }));
        let for_table = Arc::clone(&options);
        let table = ClosureTable::new(Box::new(move |heap| for_table(heap)) as HeapOptions);
        let turns = Box::new(move |coin| {
            let coin = N::from_fitting_big(coin);
            Box::new(rule(&coin).into_iter().map(move |others| turn(others.as_ref(), &coin)))
                as Options<_>
        });
        Self { turns, options, table, fault }
    }

    /// Fills the table, and pays for the checks on each option besides what the table charges.
    fn fill_table(&self, highest: &BigUint, meter: &mut Meter<'_>) -> Result<CoinValues, Error> {
        let fill = |meter: &mut Meter<'_>| CoinValues::fill(&self.table, 1, highest, meter);
        let before = meter.remaining_steps();
        let values = meter.within(before / COST_FACTOR, fill)?;
        let surcharge = (before - meter.remaining_steps()).saturating_mul(COST_FACTOR - 1);
        meter.spend(surcharge.min(meter.remaining_steps()))?;
        // If the table's share has run out, no steps are left, and this reports how far it has got.
        values.map_or_else(|| fill(meter), Ok)
    }

    pub(super) fn fill(
        &self,
        highest: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<CoinValues, Error> {
        self.fill_table(highest, meter).map_err(|error| {
            let fault = self.fault.get().filter(|_| error.kind() == ErrorKind::InvalidRules);
            fault.map_or(error, |fault| (*fault).clone())
        })
    }

    pub(super) fn turns(&self, coin: BigUint) -> Box<dyn Iterator<Item = Listed> + '_> {
        (self.turns)(coin)
    }

    pub(super) fn allows(&self, coins: &[BigUint]) -> bool {
        let mut turns = coins.last().into_iter().flat_map(|coin| self.turns(coin.clone()));
        turns.any(|turn| matches!(turn, Ok(Turn::Coins(turned)) if turned == coins))
    }

    pub(super) fn search(
        &self,
        values: &CoinValues,
        coin: &BigUint,
        target: usize,
        found: &mut Found,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        meter.expect_shallow_nesting()?;
        let (coin, mut seen) = (values.stand_in(coin), HashSet::new());
        for heaps in (self.options)(coin as usize + 1) {
            let others = heaps.as_ref().iter().map(|&heap| heap as u64 - 1);
            meter.spend(1 + others.len() as u64 / 8)?;
            if others.clone().any(|other| other == coin) {
                let message = format!("the rule has changed its answer for the coin {coin}");
                return Err(Error::new(ErrorKind::InvalidRules, message));
            }
            let sum = others.clone().fold(0, |sum, other| sum ^ values.get(other));
            if sum == target && seen.insert(heaps.as_ref().to_vec()) {
                found.push(Turn::of(others.chain([coin])), meter)?;
                if found.is_full() {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// A faulty option is an error, because a search that skipped it would solve some other game.
fn turn<N: Natural>(others: &[N], coin: &N) -> Listed {
    let mut coins: Vec<BigUint> = others.iter().map(N::to_big).collect();
    coins.sort_unstable();
    coins.push(coin.to_big());
    let is_sound = coins.is_sorted_by(|lower, higher| lower < higher);
    is_sound.then_some(Turn::Coins(coins)).ok_or(Unwritable::FaultyTurn)
}
