//! The coins that one move turns, and lists of such moves that stay within a budget.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::budget::ledger::owe;
use crate::error::Error;
use crate::search::listing::reserve_move;
use crate::theory::unwritable::{MOST_LISTED_PARTS, Unwritable};

/// Entering one coin into a set costs about this many steps.
const STEPS_FOR_A_COIN: u64 = 4;
/// A move of up to this many coins, or of one coin for this many heads, is made in a copy of the position.
const FEW_COINS: u64 = 8;

/// The coins that one move turns, with the highest among them.
#[derive(Clone)]
pub(crate) enum Turn {
    /// These coins, in ascending order.
    Coins(Vec<BigUint>),
    /// All the coins from one to another, which may be too many to write down.
    Run { lowest: BigUint, highest: BigUint },
}

impl Turn {
    /// Creates a turn from different coins in any order.
    pub(super) fn of(coins: impl IntoIterator<Item: Into<BigUint>>) -> Self {
        let mut coins: Vec<BigUint> = coins.into_iter().map(Into::into).collect();
        coins.sort_unstable();
        Self::Coins(coins)
    }

    /// Returns the number of coins, or `u64::MAX` if there are more.
    #[inline]
    pub(super) fn count(&self) -> u64 {
        match self {
            Self::Coins(coins) => coins.len() as u64,
            Self::Run { lowest, highest } => (highest - lowest + 1_u8).to_u64().unwrap_or(u64::MAX),
        }
    }

    /// Returns the bits of the highest coin.
    #[inline]
    pub(super) fn bits(&self) -> u64 {
        match self {
            Self::Coins(coins) => coins.last().map_or(0, BigUint::bits),
            Self::Run { highest, .. } => highest.bits(),
        }
    }

    /// Returns the memory that the turn takes in a growing list.
    pub(super) fn bytes(&self) -> u64 {
        let owned = match self {
            Self::Coins(coins) => coins.iter().map(bytes_of_number).sum(),
            Self::Run { highest, .. } => 2 * bytes_of_number(highest),
        };
        2 * size_of::<Self>() as u64 + owned
    }

    /// Yields the coins in ascending order. The highest is a head of a position, so all fit in `N`.
    pub(super) fn coins<N: Natural>(&self) -> impl Iterator<Item = N> + Clone {
        let (listed, run) = match self {
            Self::Coins(coins) => (&coins[..], None),
            Self::Run { lowest, highest } => (&[][..], Some((lowest, highest))),
        };
        let narrow = |coin: &BigUint| N::from_fitting_big(coin.clone());
        let run = run.into_iter().flat_map(move |(lowest, highest)| {
            let highest = narrow(highest);
            std::iter::successors(Some(narrow(lowest)), move |coin: &N| {
                (*coin < highest).then(|| coin.clone().plus(&N::one()))
            })
        });
        listed.iter().map(narrow).chain(run)
    }
}

fn bytes_of_number(number: &BigUint) -> u64 {
    size_of::<BigUint>() as u64 + number.bits() / 8
}

/// Returns the steps for a few passes over a number of this many bits.
pub(super) fn linear_steps(bits: u64) -> u64 {
    1 + bits / 512
}

/// Returns the heads after these `count` coins, which are in ascending order, have been turned.
pub(super) fn turned<C: Ord + Clone>(
    heads: &BTreeSet<C>,
    count: u64,
    coins: impl Iterator<Item = C>,
) -> BTreeSet<C> {
    if count > FEW_COINS.max(heads.len() as u64 / FEW_COINS) {
        return merged(heads, count as usize, coins);
    }
    let mut heads = heads.clone();
    // Most of the coins show tails, and `replace` enters those with one search.
    coins.for_each(|coin| {
        if let Some(head) = heads.replace(coin) {
            heads.remove(&head);
        }
    });
    heads
}

/// Does the same in one pass, since a set is built much faster from a sorted list than coin by coin.
fn merged<C: Ord + Clone>(
    heads: &BTreeSet<C>,
    count: usize,
    coins: impl Iterator<Item = C>,
) -> BTreeSet<C> {
    let mut list = Vec::with_capacity(heads.len() + count);
    let mut heads = heads.iter().peekable();
    coins.for_each(|coin| {
        while let Some(head) = heads.next_if(|head| **head < coin) {
            list.push(head.clone());
        }
        if heads.next_if(|head| **head == coin).is_none() {
            list.push(coin);
        }
    });
    list.extend(heads.cloned());
    BTreeSet::from_iter(list)
}

/// An entry in a list of turns, or the reason why the list cannot go on. Its reader must stop at an error.
pub(crate) type Listed = Result<Turn, Unwritable>;

/// Pays for a listed move that turns `count` coins of at most `bits` bits, before it is written.
#[inline]
pub(super) fn pay_for_listing(count: u64, bits: u64) -> Result<(), Unwritable> {
    if count > MOST_LISTED_PARTS {
        return Err(Unwritable::TooLarge);
    }
    reserve_move(count, bits)?;
    owe(count);
    Ok(())
}

/// Returns the heads as positions of their own. Their sum has the same value, but not the same moves.
pub(super) fn one_head_each<C: Ord + Clone>(heads: &BTreeSet<C>) -> Option<Vec<BTreeSet<C>>> {
    // `BTreeSet::from` would sort the one head and build a tree from a list, which is slower.
    let alone = |head: &C| {
        let mut set = BTreeSet::new();
        set.insert(head.clone());
        set
    };
    (heads.len() > 1).then(|| heads.iter().map(alone).collect())
}

/// How much a move takes to write down.
#[derive(Clone, Copy)]
pub(super) struct Size {
    steps: u64,
    bytes: u64,
}

impl Size {
    /// Returns the size of a set of `count` coins of the type `C`, each with at most `bits` bits.
    pub(super) fn of<C>(count: u64, bits: u64) -> Self {
        // A large set is built from a list of its coins, which the set's constructor sorts with a second list.
        let each =
            3 * size_of::<C>() as u64 + if std::mem::needs_drop::<C>() { bits / 8 } else { 0 };
        Self {
            steps: count.saturating_mul(STEPS_FOR_A_COIN * linear_steps(bits)),
            bytes: count.saturating_mul(each),
        }
    }

    /// Adds what a set costs in a list, however few coins it has: an entry, and its first node.
    pub(super) fn kept(self) -> Self {
        Self { steps: self.steps.saturating_add(4), bytes: self.bytes.saturating_add(512) }
    }

    /// Refuses a move of this size if the budget has no room for it.
    pub(super) fn expect_room(self, meter: &Meter<'_>) -> Result<(), Error> {
        meter
            .expect_memory(self.bytes)
            .and_then(|()| meter.expect_steps(self.steps))
            .map_err(|error| error.with_note("The move turns too many coins to write down"))
    }

    /// Pays for a move of this size, which is kept beside the `held` bytes of earlier ones.
    pub(super) fn pay(self, held: &mut u64, meter: &mut Meter<'_>) -> Result<(), Error> {
        self.expect_room(meter)?;
        *held = held.saturating_add(self.bytes);
        meter.expect_memory(*held)?;
        meter.spend(self.steps)
    }
}

/// One or more turns. Reading the list cannot fail, and never takes long between two turns.
pub(crate) struct Turns {
    pub(super) list: Box<dyn Iterator<Item = Turn>>,
    /// No turn in the list has more coins.
    pub(super) most_coins: u64,
    /// The memory that the list holds.
    pub(super) bytes: u64,
}

impl Turns {
    pub(super) fn one(turn: Turn) -> Self {
        let (most_coins, bytes) = (turn.count(), turn.bytes());
        Self { list: Box::new(std::iter::once(turn)), most_coins, bytes }
    }

    /// Wraps turns of at most three coins each, unless there are none.
    pub(super) fn lazy(list: impl Iterator<Item = Turn> + 'static) -> Option<Self> {
        let mut list = list.peekable();
        let bytes = size_of_val(&list) as u64 + 2 * list.peek()?.bytes();
        Some(Self { list: Box::new(list), most_coins: 3, bytes })
    }
}

/// Collects the turns that a search finds.
pub(super) struct Found {
    turns: Vec<Turn>,
    wanted: usize,
    bytes: u64,
}

impl Found {
    pub(super) fn up_to(wanted: usize) -> Self {
        Self { turns: Vec::new(), wanted, bytes: 0 }
    }

    pub(super) fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub(super) fn is_full(&self) -> bool {
        self.turns.len() >= self.wanted
    }

    pub(super) fn push(&mut self, turn: Turn, meter: &mut Meter<'_>) -> Result<(), Error> {
        let bytes = turn.bytes();
        self.bytes += bytes;
        self.turns.push(turn);
        meter.expect_memory(self.bytes)?;
        meter.spend(bytes / 32)
    }

    pub(super) fn into_turns(self) -> Option<Turns> {
        let most_coins = self.turns.iter().map(Turn::count).max()?;
        Some(Turns { list: Box::new(self.turns.into_iter()), most_coins, bytes: self.bytes })
    }
}
