//! Finds the moves of one heap to a value, under a take-and-break code.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::options::PARTS_IN_A_STEP;
use super::rule::CodeRule;
use super::saltus::Claim;
use super::sums::Sums;
use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::budget::footprint::listed_bytes;
use crate::error::{Error, ErrorKind};
use crate::heaps::cuts;
use crate::heaps::digit::{Digit, counts_up_to, largest_count};
use crate::heaps::known::Known;
use crate::heaps::legality::option_by_digit;
use crate::heaps::lists::{Code, Heaps, HowMany, select_by_value};
use crate::heaps::table::Table;
use crate::sequences::period::Period;
use crate::theory::lists::with_parts;
use crate::theory::nimber::Nimber;

pub(crate) enum Matches<N> {
    Cuts(cuts::Matches),
    /// The parts of each option.
    Listed(Vec<Vec<N>>),
}

/// The moves that the engine for cuts yields, or those of the general one.
enum ByEngine<C, G> {
    Cuts(C),
    General(G),
}

impl<C: Iterator, G: Iterator<Item = C::Item>> Iterator for ByEngine<C, G> {
    type Item = C::Item;

    #[inline]
    fn next(&mut self) -> Option<C::Item> {
        match self {
            Self::Cuts(moves) => moves.next(),
            Self::General(moves) => moves.next(),
        }
    }
}

/// Sorts the parts, and writes an emptied heap as 0.
fn as_written<N: Natural>(parts: impl IntoIterator<Item = impl Natural>) -> Vec<N> {
    let mut parts: Vec<N> =
        parts.into_iter().map(|part| N::from_fitting_big(part.to_big())).collect();
    parts.sort_unstable();
    if parts.is_empty() { vec![N::zero()] } else { parts }
}

impl CodeRule {
    fn list<N: Natural>(
        &self,
        heap: usize,
        how_many: HowMany,
        meter: &mut Meter<'_>,
        mut test: impl FnMut(&[usize]) -> bool,
    ) -> Result<Option<Matches<N>>, Error> {
        let (mut found, mut bytes) = (Vec::new(), 0);
        self.digits.scan((heap, Digit::counts), meter, |parts, meter| {
            if test(parts) {
                found.push(as_written(parts.iter().copied()));
                bytes += found.last().map_or(0, listed_bytes);
                meter.expect_memory(bytes)?;
            }
            Ok(how_many == HowMany::One && !found.is_empty())
        })?;
        Ok((!found.is_empty()).then_some(Matches::Listed(found)))
    }

    /// Returns the heap if there is a chance to list its options within the budget.
    fn listable<N: Natural>(&self, heap: &N, meter: &Meter<'_>) -> Result<usize, Error> {
        let least_options = |&heap: &usize| {
            // There are about n^(j - 1) / (j! (j - 1)!) splits of n tokens into j parts.
            let splits = (1..self.most_parts as u64)
                .fold(1_u64, |count, part| count.saturating_mul(heap as u64 / (part * (part + 1))));
            splits.max(
                (heap.min(self.digits.take_bound()) as u64).saturating_mul(PARTS_IN_A_STEP as u64),
            )
        };
        let is_in_reach =
            |heap: &usize| least_options(heap) / (PARTS_IN_A_STEP as u64) < meter.remaining_steps();
        heap.to_usize().filter(is_in_reach).ok_or_else(|| {
            let message = "this heap has too many moves to look at each, and its period gives only one move to each lower value";
            Error::new(ErrorKind::Unknown, message)
        })
    }

    /// Returns an option that passes the test.
    fn first(
        &self,
        options: (usize, fn(Digit) -> u128),
        meter: &mut Meter<'_>,
        test: impl Fn(&[usize]) -> bool,
    ) -> Result<Option<Vec<usize>>, Error> {
        let mut found = None;
        self.digits.scan(options, meter, |parts, _| {
            found = test(parts).then(|| parts.to_vec());
            Ok(found.is_some())
        })?;
        Ok(found)
    }

    /// Returns an option of a heap that is in the table, or not far past it with a plain period.
    fn option_near_table(
        &self,
        known: &Known,
        (heap, wanted): (usize, usize),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<usize>>, Error> {
        let value = |heap: usize| known.get(heap as u64);
        let has_value =
            |parts: &[usize]| parts.iter().fold(0, |sum, &part| sum ^ value(part)) == wanted;
        // Most values have an option among the first few. Otherwise the sets of values lead to one.
        let allowance = (heap as u64).saturating_pow(2) / 16 + 64;
        if let Some(found) =
            meter.within(allowance, |meter| self.first((heap, Digit::counts), meter, has_value))?
        {
            return Ok(found);
        }
        if wanted == 0 && self.digits.empties(&heap) {
            return Ok(Some(Vec::new()));
        }
        let (mut sums, most_parts) =
            (Sums::default(), largest_count(self.digits.all(Digit::free_counts)));
        while sums.len() <= heap {
            sums.push(most_parts, value, meter)?;
        }
        let free = (0..heap.min(self.digits.take_bound())).find_map(|take| {
            counts_up_to(self.digits.at(take as u64).free_counts(), heap - take)
                .find_map(|count| sums.split(count, (heap - take, wanted), value))
        });
        free.map_or_else(
            || self.first((heap, Digit::limited_counts), meter, has_value),
            |parts| Ok(Some(parts)),
        )
    }

    /// Finds the option at a small heap of the same phase, and gives the other tokens to its largest part.
    fn option_by_period(
        &self,
        known: &Known,
        period: Period,
        (heap, wanted): (&BigUint, usize),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<BigUint>>, Error> {
        let proof = self.digits.plain_proof(period.preperiod() as usize, period.length() as usize);
        let end = proof.end(self.most_parts, self.has_suffix);
        let small =
            if *heap > end.into() { (heap - end) % proof.length + end } else { heap.clone() };
        let found =
            self.option_near_table(known, (small.to_usize().unwrap_or(usize::MAX), wanted), meter)?;
        Ok(found.map(|parts| {
            let mut parts: Vec<BigUint> = parts.into_iter().map(BigUint::from).collect();
            // If no part is past the preperiod, then the take is, and the tokens go to it.
            if let Some(largest) =
                parts.last_mut().filter(|largest| **largest >= proof.start.into())
            {
                *largest += heap - small;
            }
            parts
        }))
    }

    /// Follows the proof of the saltus backwards into its window. The value must be below the heap's.
    fn option_by_saltus(
        &self,
        known: &Known,
        claim: &Claim,
        (heap, wanted): (&BigUint, &BigUint),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<BigUint>>, Error> {
        let excess = wanted.max(&claim.rising_from.into()) - claim.rising_from;
        let rises = (excess / claim.saltus).min((heap - claim.window) / claim.length);
        let past_window = heap - &rises * claim.length - claim.window;
        let steady_rounds = &past_window / (2 * claim.length);
        let small = claim.window + (past_window % (2 * claim.length)).to_usize().unwrap_or(0);
        let value = (wanted - &rises * claim.saltus).to_usize();
        let is_witness = |parts: &[usize]| {
            Some(known.sum_in_table(parts)) == value && claim.witness(known, small, parts).is_some()
        };
        Ok(self.first((small, Digit::counts), meter, is_witness)?.and_then(|parts| {
            let witness = claim.witness(known, small, &parts)?;
            let mut parts: Vec<BigUint> = parts.into_iter().map(BigUint::from).collect();
            witness.rising.into_iter().for_each(|place| parts[place] += &rises * claim.length);
            witness
                .steady
                .into_iter()
                .flatten()
                .for_each(|place| parts[place] += &steady_rounds * claim.length);
            Some(parts)
        }))
    }

    fn matches<N: Natural>(
        &self,
        known: &Known,
        heap: &N,
        (wanted, how_many): (&Nimber, HowMany),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Matches<N>>, Error> {
        let in_table = heap.to_usize().filter(|&heap| heap < known.len());
        let narrow = wanted.to_natural_within::<usize>(8 * known.cell_bytes());
        let found = match (how_many, in_table, narrow, known.period, self.proven.get()) {
            (HowMany::One, Some(heap), Some(wanted), ..) => {
                self.option_near_table(known, (heap, wanted), meter)?.map(as_written)
            }
            (HowMany::One, None, _, _, Some(claim))
                if known.has_saltus()
                    && *heap.as_big() >= claim.window.into()
                    && *wanted < known.value(heap) =>
            {
                self.option_by_saltus(known, &claim, (&heap.as_big(), wanted.as_big()), meter)?
                    .map(as_written)
            }
            (HowMany::One, None, Some(wanted), Some(period), _) if !known.has_saltus() => self
                .option_by_period(known, period, (&heap.as_big(), wanted), meter)?
                .map(as_written),
            // No option has a value that is wider than the table's cells.
            (_, _, None, ..) if in_table.is_some() || !known.has_saltus() => None,
            _ => {
                let heap = in_table.map_or_else(|| self.listable(heap, meter), Ok)?;
                let wanted = wanted.to_natural_within::<u128>(128);
                let value = |parts: &[usize]| {
                    parts.iter().fold(0, |sum, &part| sum ^ known.get_risen(part as u64))
                };
                return self.list(heap, how_many, meter, |parts| Some(value(parts)) == wanted);
            }
        };
        Ok(found.map(|parts| Matches::Listed(vec![parts])))
    }
}

impl<N: Natural> Heaps<N> for Table<CodeRule> {
    type Matches = Matches<N>;

    fn moves_at(&self, from: &[N], place: usize) -> impl Iterator<Item = Vec<N>> {
        let Some(cuts) = self.rule.cuts() else {
            let mut options = self.rule.digits.options(&from[place]);
            return ByEngine::General(std::iter::from_fn(move || {
                Some(with_parts(from, place, options.next()?.iter().cloned()))
            }));
        };
        ByEngine::Cuts(cuts.moves_at(from, place))
    }

    fn is_option(&self, heap: &N, parts: &[N]) -> bool {
        match self.rule.cuts() {
            Some(cuts) => cuts.is_option(heap, parts),
            None => self.rule.digits.is_option(heap, parts),
        }
    }

    fn option_count(&self, heap: &N) -> BigUint {
        match self.rule.cuts() {
            Some(cuts) => cuts.option_count(heap),
            None => self.rule.digits.option_count(&heap.as_big()),
        }
    }

    fn nth_option(&self, heap: &N, index: &mut BigUint) -> Option<Vec<N>> {
        match self.rule.cuts() {
            Some(cuts) => cuts.nth_option(heap, index),
            None => self.rule.digits.nth_option(&heap.as_big(), index).map(as_written),
        }
    }

    fn option_like(&self, heap: &N, parts: &[N]) -> Result<Vec<N>, Error> {
        option_by_digit(heap, parts, |take| self.rule.digits.at_any(take))
    }

    fn code(&self) -> Option<Code> {
        self.rule.cuts()?.code()
    }

    fn select(
        &self,
        heap: (u64, Option<Period>),
        how_many: HowMany,
        meter: &mut Meter<'_>,
        test: impl FnMut(&[usize]) -> bool,
    ) -> Result<Option<Matches<N>>, Error> {
        match self.rule.cuts() {
            Some(cuts) => Ok(cuts.select(heap, how_many, meter, test)?.map(Matches::Cuts)),
            None => self.rule.list(heap.0 as usize, how_many, meter, test),
        }
    }

    fn matches(
        &self,
        known: &Known,
        heap: &N,
        goal: (&Nimber, HowMany),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Matches<N>>, Error> {
        // Cuts carry a move from period to period only if the parts may have any sizes.
        match self.rule.cuts().filter(|_| !self.rule.has_suffix || known.period.is_none()) {
            Some(_) => select_by_value(self, known, heap, goal, meter),
            None => self.rule.matches(known, heap, goal, meter),
        }
    }

    fn bytes(matches: &Matches<N>) -> u64 {
        match matches {
            Matches::Cuts(cuts) => cuts.bytes(),
            Matches::Listed(options) => options.iter().map(listed_bytes).sum::<u64>() / 2,
        }
    }

    fn play(&self, matches: Matches<N>, from: &[N], place: usize) -> impl Iterator<Item = Vec<N>> {
        match matches {
            Matches::Cuts(cuts) => ByEngine::Cuts(cuts.apply(from, place)),
            Matches::Listed(options) => ByEngine::General(
                options.into_iter().map(move |parts| with_parts(from, place, parts)),
            ),
        }
    }
}
