//! Between a number and its Zeckendorf digits, by halves.
//!
//! Moving the digits of h up by m places gives F(m + 1)·h + F(m)·h', where h' = ⌊(h + 1)/φ⌋ is the
//! number with each term of h moved down by one. Both directions rest on that identity.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::arith::division::Reciprocal;
use crate::arith::limbs::{self, LIMB_BITS};
use crate::arith::parallel;
use crate::arith::product::Factor;
use crate::sequences::{fibonacci, inverse_phi};

/// The most digits in a leaf. They fit in a `u128`, and so does their value.
const LEAF_DIGITS: usize = 128;

/// F(0) to F(`LEAF_DIGITS` + 1).
const FIBONACCI: [u128; LEAF_DIGITS + 2] = {
    let mut numbers = [1; LEAF_DIGITS + 2];
    numbers[0] = 0;
    let mut index = 2;
    while index < numbers.len() {
        numbers[index] = numbers[index - 1] + numbers[index - 2];
        index += 1;
    }
    numbers
};

/// A balanced cut of the digits into a power of two of equal leaves.
struct Layout {
    depth: u32,
    leaf_digits: u64,
}

impl Layout {
    fn new(digits: u64) -> Self {
        let depth = digits.div_ceil(LEAF_DIGITS as u64).next_power_of_two().ilog2();
        Self { depth, leaf_digits: digits.div_ceil(1 << depth) }
    }

    /// Builds something from F(m - 1) and F(m) for each width m of a half, narrowest first.
    fn levels<T>(&self, build: impl Fn(&BigUint, &BigUint) -> T) -> Vec<T> {
        let mut pair = fibonacci::pair(self.leaf_digits);
        let next = |level: u32| {
            if level > 0 {
                pair = fibonacci::double(&pair, self.leaf_digits << (level - 1));
            }
            build(&pair.0, &pair.1)
        };
        (0..self.depth).map(next).collect()
    }

    /// Returns the limb and the bit in it at which a leaf starts.
    fn start_of(&self, leaf: usize) -> (usize, u64) {
        let place = leaf as u64 * self.leaf_digits;
        ((place / LIMB_BITS) as usize, place % LIMB_BITS)
    }

    /// Enough for three limbs from the start of any leaf.
    fn limbs(&self) -> usize {
        self.start_of(1 << self.depth).0 + 3
    }
}

/// F(m) and F(m + 1), prepared to multiply numbers of m Zeckendorf digits.
struct Shift {
    current: Factor,
    next: Factor,
}

impl Shift {
    fn new(previous: &BigUint, current: &BigUint) -> Self {
        let bits = half_bits(current);
        Self {
            current: Factor::new(current.clone(), bits),
            next: Factor::new(previous + current, bits),
        }
    }
}

/// A number of m digits is below F(m + 2) < 4F(m).
fn half_bits(fibonacci: &BigUint) -> u64 {
    fibonacci.bits() + 2
}

pub(super) fn encode(n: &BigUint) -> BigUint {
    // F(k + 2) ≥ φ^k, and log_φ(2) < 1.4405.
    let layout = Layout::new(n.bits() * 14_405 / 10_000 + 1);
    let levels = layout.levels(|previous, current| {
        let lucas = (previous << 1) + current;
        (Shift::new(previous, current), Reciprocal::new(&lucas, half_bits(current)))
    });
    let mut leaves = vec![0; 1 << layout.depth];
    encode_halves(n, &mut leaves, &levels);
    let mut digits = vec![0; layout.limbs()];
    for (index, leaf) in leaves.into_iter().enumerate() {
        let (limb, bit) = layout.start_of(index);
        digits[limb] |= (leaf << bit) as u64;
        digits[limb + 1] |= (leaf >> (64 - bit)) as u64;
        digits[limb + 2] |= (leaf >> (64 - bit) >> 64) as u64;
    }
    limbs::to_big(&digits)
}

fn encode_halves(n: &BigUint, leaves: &mut [u128], levels: &[(Shift, Reciprocal)]) {
    let Some(((shift, lucas), below)) = levels.split_last() else {
        leaves[0] = encode_leaf(n.to_u128().expect("a leaf is below F(130)"));
        return;
    };
    let (high, low) = split(n, shift, lucas);
    let (low_leaves, high_leaves) = leaves.split_at_mut(leaves.len() / 2);
    parallel::join(
        limbs::count(n),
        || encode_halves(&low, low_leaves, below),
        || encode_halves(&high, high_leaves, below),
    );
}

/// Returns the largest h whose digits, moved up by m, make at most `n`, and what is left of `n`.
fn split(n: &BigUint, shift: &Shift, lucas: &Reciprocal) -> (BigUint, BigUint) {
    // Moved up, h is below (h + 0.28)·φ^m, and L(m) is φ^m to within φ^-m. So this starts low.
    let mut high = lucas.low_quotient(n).max(BigUint::ONE) - 1_u8;
    let successor = inverse_phi::floor_and_sequence(&(&high + 1_u8));
    let mut low = n - shift.next.times(&high) - shift.current.times(&successor.floor);
    let mut is_long_gap = successor.is_lower;
    // From h to h + 1 the moved number grows by F(m + 1), and by F(m) more if h + 1 is lower.
    while low >= *shift.next.value() {
        low -= shift.next.value();
        if is_long_gap {
            if low < *shift.current.value() {
                return (high, low + shift.next.value());
            }
            low -= shift.current.value();
        }
        high += 1_u8;
        // No two upper numbers are neighbours.
        is_long_gap = !is_long_gap || inverse_phi::is_lower(&(&high + 1_u8));
    }
    (high, low)
}

fn encode_leaf(mut n: u128) -> u128 {
    let mut digits = 0;
    for &term in FIBONACCI[2..].iter().rev() {
        let (rest, is_too_large) = n.overflowing_sub(term);
        n = std::hint::select_unpredictable(is_too_large, n, rest);
        digits = digits << 1 | u128::from(!is_too_large);
    }
    digits
}

pub(super) fn decode(digits: &BigUint) -> BigUint {
    let layout = Layout::new(digits.bits().max(1));
    let mut limbs = digits.to_u64_digits();
    limbs.resize(layout.limbs(), 0);
    let leaf = |index| {
        let (limb, bit) = layout.start_of(index);
        let upper = u128::from(limbs[limb + 2]) << 64 | u128::from(limbs[limb + 1]);
        let window = upper << (64 - bit) | u128::from(limbs[limb] >> bit);
        window & (u128::MAX >> (LEAF_DIGITS as u64 - layout.leaf_digits))
    };
    let leaves: Vec<u128> = (0..1 << layout.depth).map(leaf).collect();
    decode_halves(&leaves, &layout.levels(Shift::new)).0
}

/// Returns the value h of the digits, and h'.
fn decode_halves(leaves: &[u128], levels: &[Shift]) -> (BigUint, BigUint) {
    let Some((shift, below)) = levels.split_last() else { return decode_leaf(leaves[0]) };
    let (low, high) = leaves.split_at(leaves.len() / 2);
    let ((low, low_down), (high, high_down)) =
        parallel::join(leaves.len(), || decode_halves(low, below), || decode_halves(high, below));
    // Moved up by m - 1, the high half is F(m)·h + F(m - 1)·h' = F(m)·(h - h') + F(m + 1)·h'.
    let moved = shift.next.times(&high) + shift.current.times(&high_down);
    let moved_down = shift.current.times(&(high - &high_down)) + shift.next.times(&high_down);
    (moved + low, moved_down + low_down)
}

fn decode_leaf(mut digits: u128) -> (BigUint, BigUint) {
    let (mut value, mut moved_down) = (0, 0);
    while digits != 0 {
        let place = digits.trailing_zeros() as usize;
        value += FIBONACCI[place + 2];
        moved_down += FIBONACCI[place + 1];
        digits &= digits - 1;
    }
    (value.into(), moved_down.into())
}
