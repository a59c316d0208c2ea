//! Counts multisets of heaps.
//!
//! Suppose that a of the t heaps to choose from have the sign +1, and b have the sign -1. The excess is
//! d = a - b. The signs of all multisets of k heaps then add up to the coefficient c(k) of x^k in
//! 1/((1 - x)^a (1 + x)^b).

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::spectrum::{Spectrum, too_large};
use crate::arith::limbs::LIMB_BITS;
use crate::error::Error;

/// The most work in one count. The unit is one limb in one round of a recurrence.
const MOST_WORK: u64 = 1 << 29;
/// A round on short numbers costs about as much as this many more limbs would.
const LIMBS_OF_OVERHEAD: u64 = 16;

pub(super) fn exact(spectrum: &Spectrum) -> Result<BigUint, Error> {
    let Some(rounds) =
        exact_rounds(spectrum).to_u64().filter(|_| exact_work(spectrum) <= MOST_WORK)
    else {
        return Err(too_large("the work for so many heaps, chosen from so many,"));
    };
    let pairs = multisets(&spectrum.choices, &(&spectrum.heap_count / 2_u8));
    let sum = spectrum.weighted_sum(|excess| by_sets_and_pairs(spectrum, excess, rounds, &pairs));
    Ok(sum.magnitude() / spectrum.length)
}

/// Uses the modular recurrence, unless the exact count is cheaper.
pub(super) fn modulo(spectrum: &Spectrum, modulus: &BigUint) -> Result<BigUint, Error> {
    let Some(divisor) = Divisor::new(spectrum, modulus, exact_work(spectrum).min(MOST_WORK)) else {
        return Ok(exact(spectrum)? % modulus);
    };
    let wide = modulus * &divisor.shared;
    let sum = spectrum.weighted_sum(|excess| times_factorial(spectrum, excess, &wide).into());
    let inverse = divisor.coprime.modinv(modulus).expect("it shares no factor with the modulus");
    Ok(sum.mod_floor(&wide.into()).magnitude() / divisor.shared * inverse % modulus)
}

fn exact_rounds(spectrum: &Spectrum) -> &BigUint {
    (&spectrum.choices).min(&spectrum.heap_count)
}

fn exact_work(spectrum: &Spectrum) -> u64 {
    let Some(rounds) = exact_rounds(spectrum).to_u64() else { return u64::MAX };
    // The binomial coefficient of n and r is at most (e·n/r)^r.
    let factor_bits = (&spectrum.choices + &spectrum.heap_count).bits();
    let bits = rounds.saturating_mul(factor_bits + 3 - exact_rounds(spectrum).bits());
    work(spectrum, rounds, bits, factor_bits)
}

/// Estimates a recurrence that multiplies numbers of `bits` bits by factors of `factor_bits` bits.
fn work(spectrum: &Spectrum, rounds: u64, bits: u64, factor_bits: u64) -> u64 {
    // A round divides by a word, which takes about as long as multiplying by eight limbs.
    let (limbs, passes) = (bits / LIMB_BITS + LIMBS_OF_OVERHEAD, 1 + factor_bits / (8 * LIMB_BITS));
    [limbs, passes, spectrum.weights.len() as u64].into_iter().fold(rounds, u64::saturating_mul)
}

/// Returns the number of multisets of `size` things of `kinds` kinds. The smaller of the two must be small.
fn multisets(kinds: &BigUint, size: &BigUint) -> BigUint {
    if kinds.is_zero() {
        return size.is_zero().into();
    }
    let dividers = kinds - 1_u8;
    let (small, large) = (size.min(&dividers), size.max(&dividers));
    let small = small.to_u64().expect("the caller has bounded the work");
    (1..=small).fold(BigUint::ONE, |count, place| count * (large + place) / place)
}

/// Returns c(k) in min(t, k) rounds, given the number of multisets of ⌊k/2⌋ heaps.
///
/// A multiset is a set of i different heaps, together with (k - i)/2 pairs of equal heaps. A pair has the
/// sign +1. The signs of the sets add up to s(i), where (i + 1)·s(i + 1) = d·s(i) - (t - i + 1)·s(i - 1).
/// Both terms of that recurrence are kept multiplied by the number of ways to choose the pairs, so that no
/// round multiplies two long numbers.
fn by_sets_and_pairs(spectrum: &Spectrum, excess: &BigUint, rounds: u64, ways: &BigUint) -> BigInt {
    let [excess, choices, ways] =
        [excess, &spectrum.choices, ways].map(|n| BigInt::from(n.clone()));
    let mut pairs = BigInt::from(&spectrum.heap_count / 2_u8);
    let (mut before, mut current, mut sum) = (BigInt::ZERO, ways, BigInt::ZERO);
    for singles in 0..=rounds {
        if singles.is_odd() == spectrum.heap_count.is_odd() {
            sum += &current;
            if singles + 2 > rounds {
                break;
            }
            let divisor = &choices + &pairs - 1_u8;
            [before, current] = [before, current].map(|term| term * &pairs / &divisor);
            pairs -= 1_u8;
        }
        let next = (&current * &excess - before * (&choices + 1_u8 - singles)) / (singles + 1);
        before = std::mem::replace(&mut current, next);
    }
    sum
}

/// Returns e(k) = k!·c(k) modulo `wide`, in k rounds of e(i + 1) = d·e(i) + i·(t + i - 1)·e(i - 1).
fn times_factorial(spectrum: &Spectrum, excess: &BigUint, wide: &BigUint) -> BigUint {
    let rounds = spectrum.heap_count.to_u64().expect("the caller has bounded the work");
    let (excess, choices) = (excess % wide, &spectrum.choices % wide);
    let (mut before, mut current) = (BigUint::ONE, excess.clone());
    for index in 1..rounds {
        let next = (&current * &excess + before * ((&choices + (index - 1)) * index)) % wide;
        before = std::mem::replace(&mut current, next);
    }
    if rounds == 0 { before } else { current }
}

/// The number length·k!, by which the weighted sum of [`times_factorial`] must be divided, as two factors.
struct Divisor {
    /// The powers of primes that divide the modulus. These have no inverse, so they widen the modulus.
    shared: BigUint,
    /// The rest, reduced by the modulus.
    coprime: BigUint,
}

impl Divisor {
    /// Returns `None` as soon as the modular recurrence is seen to need more than `most_work`.
    fn new(spectrum: &Spectrum, modulus: &BigUint, most_work: u64) -> Option<Self> {
        let rounds = spectrum.heap_count.to_u64()?;
        // Finding the divisor takes two divisions in each round, and inverting it a round for each bit.
        let limbs = modulus.bits() / LIMB_BITS;
        let own_work = rounds.saturating_add(modulus.bits()).saturating_mul(2 * limbs);
        let most_work = most_work.checked_sub(own_work)?;
        let (mut shared, mut coprime) = (BigUint::ONE, BigUint::ONE);
        for factor in (1..=rounds).chain([spectrum.length as u64]) {
            let rest = coprime_part(factor, modulus);
            shared *= factor / rest;
            coprime = coprime * rest % modulus;
            let bits = modulus.bits() + shared.bits();
            if work(spectrum, rounds, bits, bits.min(spectrum.choices.bits())) > most_work {
                return None;
            }
        }
        Some(Self { shared, coprime })
    }
}

/// Returns the largest divisor of `number` that has no common factor with `modulus`.
fn coprime_part(mut number: u64, modulus: &BigUint) -> u64 {
    let mut common = number.gcd(&(modulus % number).iter_u64_digits().next().unwrap_or(0));
    while common > 1 {
        number /= common;
        common = common.gcd(&number);
    }
    number
}
