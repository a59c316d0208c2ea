//! Seeded numbers, the same number in each library's type, and the formulas that several tables use.

use std::hash::{DefaultHasher, Hash, Hasher};

use impartial::{Beatty, BigUint, QuadraticIrrational};
use malachite::Natural;
use rug::Integer;
use rug::integer::Order;

/// A random number of about `digits` digits.
pub fn random(digits: u64, seed: u64) -> BigUint {
    let bits = (digits as f64 * std::f64::consts::LOG2_10) as u64;
    let mut generator = fastrand::Rng::with_seed(seed);
    let words = (0..bits.div_ceil(32)).map(|_| generator.u32(..)).collect();
    let mut number = BigUint::new(words) >> (bits.next_multiple_of(32) - bits);
    number.set_bit(bits - 1, true);
    number
}

pub fn to_gmp(number: &BigUint) -> Integer {
    Integer::from_digits(&number.to_u64_digits(), Order::Lsf)
}

pub fn from_gmp(number: &Integer) -> BigUint {
    BigUint::new(number.to_digits(Order::Lsf))
}

pub fn to_malachite(number: &BigUint) -> Natural {
    Natural::from_owned_limbs_asc(number.to_u64_digits())
}

/// Lets two processes compare a huge answer.
pub fn fingerprint(value: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish().to_string()
}

/// The baseline: ⌊nφ⌋ = (n + ⌊√(5n²)⌋)/2 on GMP.
pub fn formula_on_gmp(n: &Integer) -> Integer {
    ((Integer::from(n.square_ref()) * 5_u8).sqrt() + n) >> 1
}

pub fn root_two() -> Beatty {
    QuadraticIrrational::sqrt(2).and_then(Beatty::new).expect("√2 is irrational")
}

/// ⌊n√2⌋ = ⌊√(2n²)⌋ on GMP.
pub fn root_two_on_gmp(n: &Integer) -> Integer {
    (Integer::from(n.square_ref()) << 1_u32).sqrt()
}
