//! Rules that turn a run of neighbouring coins whose length passes a test of the user's.
//!
//! With the XOR of the values below each coin at hand, a run of any length costs one lookup.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::coin_values::{CoinValues, LOOKUPS_IN_A_STEP};
use crate::budget::Meter;
use crate::error::{Error, ErrorKind};
use crate::games::coins::turning::turn::{Found, Listed, Turn};
use crate::heaps::{Rule, Table, Values};
use crate::search::listing::pay_between_moves;
use crate::sequences::period::Period;
use crate::sync::Lock;
use crate::theory::unwritable::{MOST_LISTED_PARTS, Unwritable};

/// The lengths are tested, and the table is filled, in stretches of this many coins.
const STRETCH: usize = 1 << 14;
/// The values of this many coins are found together, each with one bit of a mark.
const BLOCK: usize = u32::BITS as usize;
const MOST_COINS: usize = 1 << 30;
/// A list of moves has no budget, so it keeps the results of the test only up to this length.
const MOST_KEPT_FOR_MOVES: usize = MOST_LISTED_PARTS as usize;
/// A search pays a step for this many lengths that a list of moves tests.
const TESTS_IN_A_STEP: usize = 4;

pub(crate) struct Runs {
    test: Box<dyn Fn(usize) -> bool + Send + Sync>,
    table: Table<RunRule>,
}

/// The table's rule runs under a lock, where it may not call the test. It reads the results from here.
#[derive(Default)]
struct RunRule(Lock<Lengths>);

#[derive(Default)]
struct Lengths {
    /// The lengths up to this one have been tested.
    tested: usize,
    /// For each length that has passed, the coins in such a run besides its highest. It is ascending.
    others: Vec<u32>,
}

impl Lengths {
    /// Brings a private copy up to date, as far as the runs that end at `coin`.
    fn copy_to(&self, copy: &mut Vec<u32>, coin: usize) {
        let end = self.others.partition_point(|&others| others as usize <= coin);
        copy.extend_from_slice(self.others.get(copy.len()..end).unwrap_or_default());
    }
}

impl Runs {
    pub(crate) fn new(test: impl Fn(usize) -> bool + Send + Sync + 'static) -> Self {
        Self { test: Box::new(test), table: Table::new(RunRule::default()) }
    }

    fn tested(&self) -> usize {
        self.table.rule.0.with(|lengths| lengths.tested)
    }

    /// Yields the lengths up to `longest` that pass. The open search pays for each test before it is made.
    fn passing(&self, longest: usize) -> impl Iterator<Item = Result<usize, Unwritable>> {
        let kept = longest.min(MOST_KEPT_FOR_MOVES);
        let if_passing = |length: usize| {
            if length.is_multiple_of(TESTS_IN_A_STEP) {
                pay_between_moves(1)?;
            }
            Ok((self.test)(length).then_some(length))
        };
        let shorter = (0..).map_while(move |place| self.nth_passing(place, kept).transpose());
        shorter.chain((kept + 1..=longest).filter_map(move |length| if_passing(length).transpose()))
    }

    /// Returns the passing length at this place, unless it is above `longest`. Each length is tested once, so
    /// that a search over many coins does not pay again and again for the lengths that fail.
    fn nth_passing(&self, place: usize, longest: usize) -> Result<Option<usize>, Unwritable> {
        loop {
            let look = |lengths: &mut Lengths| (lengths.others.get(place).copied(), lengths.tested);
            let (others, tested) = self.table.rule.0.with(look);
            if others.is_some() || tested >= longest {
                return Ok(others
                    .map(|others| others as usize + 1)
                    .filter(|&length| length <= longest));
            }
            // The first stretches are short, so a caller that wants few moves pays for few tests.
            let last = longest.min(tested + STRETCH.min(tested + 1));
            pay_between_moves((last - tested).div_ceil(TESTS_IN_A_STEP) as u64)?;
            self.test_lengths(tested, last);
        }
    }

    /// Tests the lengths after `tested` up to `last`, and keeps them unless another thread was quicker.
    fn test_lengths(&self, tested: usize, last: usize) {
        let passing = (tested..last).filter(|others| (self.test)(others + 1));
        let passing: Vec<u32> = passing.map(|others| others as u32).collect();
        self.table.rule.0.with(|lengths| {
            if lengths.tested == tested {
                lengths.others.extend(passing);
                lengths.tested = last;
            }
        });
    }

    pub(super) fn fill(
        &self,
        highest: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<CoinValues, Error> {
        let last = highest.to_usize().filter(|&last| last < MOST_COINS).ok_or_else(|| {
            let message = format!("no table for runs of coins is longer than {MOST_COINS}");
            Error::new(ErrorKind::Unknown, message)
        })?;
        while let tested = self.tested()
            && tested <= last
        {
            meter.expect_steps((last - tested) as u64)?;
            if let Some(ready) = tested.checked_sub(1) {
                CoinValues::fill(&self.table, 0, &ready.into(), meter)?;
            }
            let end = (tested + STRETCH).min(last + 1);
            meter.expect_shallow_nesting()?;
            meter.spend((end - tested) as u64)?;
            self.test_lengths(tested, end);
        }
        CoinValues::fill(&self.table, 0, highest, meter)
    }

    pub(super) fn new_search(&self) -> RunSearch<'_> {
        RunSearch { rule: &self.table.rule, others: Vec::new(), prefixes: vec![0] }
    }

    pub(super) fn turns(&self, coin: BigUint) -> impl Iterator<Item = Listed> {
        // The lengths of a huge coin cannot all be tested, so its list ends in an error.
        let count = coin.to_u32().and_then(|coin| coin.checked_add(1));
        let lengths =
            self.passing(count.map_or(MOST_LISTED_PARTS as usize, |count| count as usize));
        let run =
            move |length: usize| Turn::Run { lowest: &coin - (length - 1), highest: coin.clone() };
        let too_long = count.is_none().then_some(Err(Unwritable::TooLarge));
        lengths.map(move |length| length.map(&run)).chain(too_long)
    }

    pub(super) fn allows(&self, coins: &[BigUint]) -> bool {
        let (Some(lowest), Some(highest)) = (coins.first(), coins.last()) else { return false };
        highest - lowest < coins.len().into() && (self.test)(coins.len())
    }
}

#[derive(Default)]
struct RunWorkspace {
    others: Vec<u32>,
    /// Entry n is the XOR of the values of the coins below n.
    prefixes: Vec<u32>,
    /// Bit j of entry x says that coin j of the block has a run whose lowest coin has the prefix x.
    /// The length is a power of two above all values, and so above all prefixes.
    marks: Vec<u32>,
}

impl RunWorkspace {
    /// Takes in the values that it has not seen.
    fn follow(&mut self, values: &Values) {
        if self.prefixes.is_empty() {
            (self.prefixes, self.marks) = (vec![0], vec![0]);
        }
        for coin in self.prefixes.len() - 1..values.len() {
            let value = values.get(coin);
            self.prefixes.push(self.prefixes[coin] ^ value as u32);
            self.marks.resize(self.marks.len().max((value + 1).next_power_of_two()), 0);
        }
    }

    /// Returns how many of the lengths have fewer than `bound` coins besides the highest.
    fn lengths_below(&self, bound: usize) -> usize {
        self.others.partition_point(|&others| (others as usize) < bound)
    }

    /// Appends `count` values, which is at most a block.
    fn add_block(&mut self, values: &mut Values, count: usize) {
        self.follow(values);
        self.marks.fill(0);
        let start = values.len();
        // A long run reaches below the block, so one pass over neighbouring prefixes serves all its coins.
        // Taking each coin alone would miss the cache at nearly every lookup.
        let long_end = self.lengths_below(start + 1);
        let long_start = self.lengths_below(count).min(long_end);
        for &others in &self.others[long_start..long_end] {
            let prefixes = &self.prefixes[start - others as usize..][..count];
            for (place, &prefix) in prefixes.iter().enumerate() {
                self.marks[prefix as usize] |= 1 << place;
            }
        }
        for coin in start..start + count {
            let (bit, end) = (1 << (coin - start), self.lengths_below(coin + 1));
            for &others in self.others[..long_start].iter().chain(&self.others[long_end..end]) {
                self.marks[self.prefixes[coin - others as usize] as usize] |= bit;
            }
            let below = self.prefixes[coin] as usize;
            let reached =
                (0..self.marks.len()).take_while(|value| self.marks[below ^ value] & bit != 0);
            values.push(reached.count() as u32);
            self.follow(values);
        }
    }
}

impl Rule for RunRule {
    type Workspace = RunWorkspace;

    /// A prefix and two copies of a length, all with room to grow, and two marks.
    const EXTRA_BYTES: u64 = 32;

    fn extend(
        &self,
        workspace: &mut RunWorkspace,
        values: &mut Values,
        length: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let tested = self.0.with(|lengths| {
            lengths.copy_to(&mut workspace.others, length);
            lengths.tested
        });
        while values.len() < length.min(tested) && !meter.is_report_due() {
            let count = BLOCK.min(length.min(tested) - values.len());
            let lookups = count as u64 * workspace.lengths_below(values.len() + count) as u64;
            meter.spend(count as u64 + lookups / LOOKUPS_IN_A_STEP)?;
            workspace.add_block(values, count);
            meter.solved = values.len() as u64;
        }
        Ok(())
    }

    fn has_periodicity_theorem(&self) -> bool {
        false
    }

    fn prove_period(&self, _: &Values) -> Option<Period> {
        None
    }
}

pub(super) struct RunSearch<'a> {
    rule: &'a RunRule,
    others: Vec<u32>,
    prefixes: Vec<u32>,
}

impl RunSearch<'_> {
    pub(super) fn search(
        &mut self,
        values: &CoinValues,
        highest: &BigUint,
        target: usize,
        found: &mut Found,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let coin = values.stand_in(highest) as usize;
        if self.prefixes.len() == 1 || self.prefixes.len() <= coin {
            meter.spend((coin + 1 - self.prefixes.len()) as u64 / LOOKUPS_IN_A_STEP)?;
            self.rule.0.with(|lengths| lengths.copy_to(&mut self.others, coin));
            for lower in self.prefixes.len() - 1..coin {
                self.prefixes.push(self.prefixes[lower] ^ values.get(lower as u64) as u32);
            }
        }
        let fitting =
            &self.others[..self.others.partition_point(|&others| others as usize <= coin)];
        meter.spend(fitting.len() as u64 / LOOKUPS_IN_A_STEP)?;
        for lowest in fitting.iter().map(|&others| coin - others as usize) {
            if (self.prefixes[coin] ^ self.prefixes[lowest]) as usize == target {
                found.push(Turn::Run { lowest: lowest.into(), highest: highest.clone() }, meter)?;
                if found.is_full() {
                    break;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    #[test]
    fn lists_of_moves_test_each_length_once() {
        let tests = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&tests);
        let runs = Runs::new(move |length| {
            counter.fetch_add(1, Relaxed);
            length % 7 == 2
        });
        for longest in (1..100).chain((1..300).rev()) {
            assert!(runs.passing(longest).flatten().eq((2..=longest).step_by(7)), "{longest}");
        }
        assert_eq!(tests.load(Relaxed), 299);
        let longest = MOST_KEPT_FOR_MOVES + 20;
        assert!(runs.passing(longest).flatten().eq((2..=longest).step_by(7)));
    }
}
