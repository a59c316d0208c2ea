//! Turnips, in which a move turns three equally spaced coins.
//!
//! The *rank* of a coin is the place of the lowest 2 among its ternary digits. A coin without a 2 has no
//! rank and the value 0. Any other has the value that the coin numbered by its rank has in Mock Turtles.
//!
//! A target value leaves few pairs of ranks for the two lower coins. For each pair, the spacing is chosen
//! digit by digit, and only the borrows of the two subtractions pass from one digit to the next.

use std::rc::Rc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::budget::Meter;
use crate::error::Error;
use crate::games::coins::turning::turn::{Turn, Turns, linear_steps};

/// The largest power of 3 in 64 bits.
const LOW_DIGITS: u64 = 3_u64.pow(40);
/// The borrow of the middle coin is 0 or 1, and that of the lowest coin is 0, 1 or 2.
const STATES: u8 = 6;
/// Working through one ternary digit for one pair of ranks costs this many steps.
const STEPS_FOR_A_DIGIT: u64 = 4;

/// The ranks that the middle and the lowest coin must have.
type Ranks = [Option<usize>; 2];

pub(super) fn value(coin: &BigUint, meter: &mut Meter<'_>) -> Result<BigUint, Error> {
    let rank_in = |digits: Vec<u8>| digits.iter().position(|&digit| digit == 2);
    meter.spend(4 * linear_steps(4 * coin.bits()))?;
    let rank = match rank_in((coin % LOW_DIGITS).to_radix_le(3)) {
        None if coin.bits() >= 64 => rank_in(ternary(coin, meter)?),
        rank => rank,
    };
    Ok(value_of(rank).into())
}

pub(super) fn value_bits(coin: &BigUint) -> u64 {
    u64::from(u64::BITS - coin.bits().leading_zeros()) + 1
}

pub(super) fn turns_to(
    coin: &BigUint,
    target: &BigUint,
    wanted: usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Turns>, Error> {
    let Some(target) = target.to_u64() else { return Ok(None) };
    let digits: Rc<[u8]> = ternary(coin, meter)?.into();
    let mut possible = Vec::new();
    for ranks in pairs_of_ranks(&digits, target) {
        meter.spend(STEPS_FOR_A_DIGIT * digits.len() as u64)?;
        possible.extend(Spacings::new(Rc::clone(&digits), ranks).next().map(|_| ranks));
        if possible.len() >= wanted {
            break;
        }
    }
    let (coin, held) = (coin.clone(), 64 * digits.len() as u64);
    let spacings =
        possible.into_iter().flat_map(move |ranks| Spacings::new(Rc::clone(&digits), ranks));
    let turns = spacings.map(move |digits| {
        let spacing = BigUint::from_radix_le(&digits, 3).expect("each digit is below 3");
        Turn::of([&coin - &spacing - &spacing, &coin - spacing, coin.clone()])
    });
    Ok(Turns::lazy(turns).map(|turns| Turns { bytes: turns.bytes + held, ..turns }))
}

/// Returns the ternary digits, lowest first. It pays for the quadratic conversion in both directions.
fn ternary(coin: &BigUint, meter: &mut Meter<'_>) -> Result<Vec<u8>, Error> {
    let words = coin.bits() / 64;
    meter.spend(1 + coin.bits() / 8 + words.saturating_mul(words) / 16)?;
    Ok(coin.to_radix_le(3))
}

/// Returns the value of the coin `rank` in Mock Turtles, or 0.
fn value_of(rank: Option<usize>) -> u64 {
    rank.map_or(0, |rank| 2 * rank as u64 + u64::from(1 - rank.count_ones() % 2))
}

/// Yields the pairs of ranks whose values have the XOR `target`, those with low ranks first.
fn pairs_of_ranks(digits: &[u8], target: u64) -> impl Iterator<Item = Ranks> {
    let is_odious = target.count_ones() % 2 == 1;
    let half = usize::try_from(target / 2).ok().filter(|&half| half < 2 * digits.len());
    let one_rank = half.filter(|&rank| is_odious && rank < digits.len());
    let with_one = one_rank.into_iter().flat_map(|rank| [[Some(rank), None], [None, Some(rank)]]);
    let with_two = half.filter(|_| !is_odious).into_iter().flat_map(|half| {
        let higher = (0..digits.len()).filter(move |rank| rank ^ half <= *rank);
        higher.flat_map(move |rank| {
            let (high, low) = (Some(rank), Some(rank ^ half));
            [[high, low], [low, high]].into_iter().take(if half == 0 { 1 } else { 2 })
        })
    });
    (target == 0).then_some([None, None]).into_iter().chain(with_one).chain(with_two)
}

/// Yields the digits of each spacing above 0 that gives the two lower coins certain ranks.
struct Spacings {
    digits: Rc<[u8]>,
    ranks: Ranks,
    /// For each place, the set of states from which the higher digits can be completed.
    live: Vec<u8>,
    /// The digits chosen so far, each with the state before it.
    path: Vec<(u8, u8)>,
    /// The state at the end of the path, and the least digit still to be tried there.
    state: u8,
    next_digit: u8,
}

impl Spacings {
    fn new(digits: Rc<[u8]>, ranks: Ranks) -> Self {
        // At the end nothing may be borrowed, or a coin would be negative.
        let live = vec![1; digits.len() + 1];
        let mut spacings = Self { digits, ranks, live, path: Vec::new(), state: 0, next_digit: 0 };
        for place in (0..spacings.digits.len()).rev() {
            let is_live =
                |&state: &u8| (0..3).any(|digit| spacings.step(place, state, digit).is_some());
            spacings.live[place] = (0..STATES).filter(is_live).map(|state| 1 << state).sum();
        }
        spacings
    }

    /// Returns the next state if the spacing can have this digit at this place.
    fn step(&self, place: usize, state: u8, digit: u8) -> Option<u8> {
        let subtract = |taken: u8, rank: Option<usize>| {
            let raised = self.digits[place] + 6 - taken;
            let is_free = rank.is_some_and(|rank| rank < place);
            (is_free || (raised % 3 == 2) == (rank == Some(place))).then_some(2 - raised / 3)
        };
        let middle = subtract(digit + state % 2, self.ranks[0])?;
        let next = middle + 2 * subtract(2 * digit + state / 2, self.ranks[1])?;
        (self.live[place + 1] >> next & 1 == 1).then_some(next)
    }
}

impl Iterator for Spacings {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        loop {
            let place = self.path.len();
            let is_complete = place == self.digits.len();
            let mut digits = if is_complete { 0..0 } else { self.next_digit..3 };
            let step = digits.find_map(|digit| Some((digit, self.step(place, self.state, digit)?)));
            if let Some((digit, state)) = step {
                self.path.push((digit, self.state));
                (self.state, self.next_digit) = (state, 0);
                continue;
            }
            let chosen = || self.path.iter().map(|&(digit, _)| digit);
            let spacing =
                (is_complete && chosen().any(|digit| digit > 0)).then(|| chosen().collect());
            let (digit, state) = self.path.pop()?;
            (self.state, self.next_digit) = (state, digit + 1);
            if spacing.is_some() {
                return spacing;
            }
        }
    }
}
