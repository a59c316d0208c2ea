//! Products of big integers, each by the method that is quickest at its length.

use num_bigint::{BigInt, BigUint};

use super::lanes::Backend;
use super::limbs::{self, LIMB_BITS};
use super::schoolbook;
use super::transform::{self, REACH, Spectrum};

/// Below this length, every back end leaves a product to num-bigint. Such a product does not ask for the
/// processor's instructions, which takes a virtual machine longer than a short program's whole work.
const LEAST_VECTOR_LIMBS: usize = 10;

pub(crate) fn multiply(left: &BigUint, right: &BigUint) -> BigUint {
    if limbs::count(left).min(limbs::count(right)) < LEAST_VECTOR_LIMBS {
        return left * right;
    }
    multiply_on(Backend::detect(), left, right)
}

fn multiply_on(backend: Backend, left: &BigUint, right: &BigUint) -> BigUint {
    let (thresholds, shorter) = (backend.thresholds(), limbs::count(left).min(limbs::count(right)));
    if shorter < thresholds.transform.min(thresholds.columns) {
        return left * right;
    }
    let (left, right) = (limbs::of(left), limbs::of(right));
    limbs::to_big(&if shorter < thresholds.transform {
        by_schoolbook(backend, &left, &right, 0..left.len() + right.len())
    } else {
        multiply_in_pieces(backend, &left, &right, REACH)
    })
}

pub(crate) fn multiply_signed(left: &BigInt, right: &BigInt) -> BigInt {
    BigInt::from_biguint(left.sign() * right.sign(), multiply(left.magnitude(), right.magnitude()))
}

pub(crate) fn square(value: &BigUint) -> BigUint {
    if limbs::count(value) < LEAST_VECTOR_LIMBS {
        return value * value;
    }
    square_on(Backend::detect(), value)
}

fn square_on(backend: Backend, value: &BigUint) -> BigUint {
    let length = limbs::count(value);
    if (backend.thresholds().prepared..=REACH).contains(&length) {
        return limbs::to_big(&transform::square(backend, &limbs::of(value), 2 * length));
    }
    multiply_on(backend, value, value)
}

pub(crate) fn power(base: &BigUint, exponent: u32) -> BigUint {
    (0..u32::BITS - exponent.leading_zeros()).rev().fold(BigUint::ONE, |result, place| {
        if exponent >> place & 1 == 1 { multiply(&square(&result), base) } else { square(&result) }
    })
}

/// Returns the square of `limbs` modulo their own length.
pub(crate) fn low_square(backend: Backend, limbs: &[u64]) -> Vec<u64> {
    match limbs.len() {
        length
            if (backend.thresholds().low_square..backend.thresholds().half).contains(&length) =>
        {
            by_schoolbook(backend, limbs, limbs, 0..length)
        }
        length if length < backend.thresholds().half => {
            let mut output = vec![0; length];
            schoolbook::by_words::low_square(limbs, &mut output);
            output
        }
        length @ ..=REACH => transform::square(backend, limbs, length),
        length => multiply_in_pieces(backend, limbs, limbs, REACH)[..length].to_vec(),
    }
}

#[inline]
fn by_schoolbook(
    backend: Backend,
    left: &[u64],
    right: &[u64],
    wanted: std::ops::Range<usize>,
) -> Vec<u64> {
    let mut output = vec![0; wanted.len()];
    schoolbook::product(backend, left, right, wanted.start, &mut output);
    output
}

/// Cuts operands longer than `reach` into equal pieces, and adds up the pieces' products.
fn multiply_in_pieces(backend: Backend, left: &[u64], right: &[u64], reach: usize) -> Vec<u64> {
    let piece_length = |limbs: &[u64]| limbs.len().div_ceil(limbs.len().div_ceil(reach));
    let (left_step, right_step) = (piece_length(left), piece_length(right));
    if left.len().max(right.len()) <= reach {
        return transform::multiply(backend, left, right, 0);
    }
    let mut sum = vec![0; left.len() + right.len()];
    for (row, left_piece) in left.chunks(left_step).enumerate() {
        let spectrum = Spectrum::new(backend, left_piece, right_step);
        for (column, right_piece) in right.chunks(right_step).enumerate() {
            let place = row * left_step + column * right_step;
            limbs::add_into(&mut sum[place..], &spectrum.times(right_piece, 0));
        }
    }
    sum
}

/// Returns the limbs of the product from limb `first` up, as [`schoolbook::product`] defines them.
#[inline]
pub(crate) fn high_columns(left: &[u64], right: &[u64], first: usize) -> Vec<u64> {
    high_columns_on(Backend::detect(), left, right, first)
}

#[inline]
fn high_columns_on(backend: Backend, left: &[u64], right: &[u64], first: usize) -> Vec<u64> {
    let length = left.len() + right.len();
    if left.len().min(right.len()) < backend.thresholds().half {
        by_schoolbook(backend, left, right, first..length)
    } else if left.len().max(right.len()) <= REACH {
        transform::multiply(backend, left, right, first)
    } else {
        multiply_in_pieces(backend, left, right, REACH).split_off(first.min(length))
    }
}

/// A number that multiplies many others. Its transform is kept, which saves a third of each product.
pub(crate) struct Factor {
    backend: Backend,
    value: BigUint,
    spectrum: Option<Spectrum>,
    /// The longest other operand that the spectrum serves.
    other_limbs: usize,
}

impl Factor {
    /// Prepares for operands of up to `other_bits` bits. Longer ones are right, but slower.
    pub(crate) fn new(value: BigUint, other_bits: u64) -> Self {
        Self::on(Backend::detect(), value, other_bits)
    }

    fn on(backend: Backend, value: BigUint, other_bits: u64) -> Self {
        let other_limbs = other_bits.div_ceil(LIMB_BITS) as usize;
        let in_range = |limbs| (backend.thresholds().prepared..=REACH).contains(&limbs);
        let spectrum = (in_range(limbs::count(&value)) && in_range(other_limbs))
            .then(|| Spectrum::new(backend, &limbs::of(&value), other_limbs));
        Self { backend, value, spectrum, other_limbs }
    }

    pub(crate) fn value(&self) -> &BigUint {
        &self.value
    }

    pub(crate) fn times(&self, other: &BigUint) -> BigUint {
        match self.spectrum_for(other, self.backend.thresholds().prepared) {
            Some(spectrum) => limbs::to_big(&spectrum.times(&limbs::of(other), 0)),
            None => multiply_on(self.backend, &self.value, other),
        }
    }

    /// Returns the lowest `count` limbs of the product.
    pub(crate) fn low_columns(&self, other: &BigUint, count: usize) -> Vec<u64> {
        let digits: Vec<u64> = other.iter_u64_digits().take(count).collect();
        if digits.len().min(limbs::count(&self.value)) < self.backend.thresholds().half {
            return by_schoolbook(self.backend, &limbs::of(&self.value), &digits, 0..count);
        }
        let mut product = limbs::of(&self.times(&limbs::to_big(&digits)));
        product.resize(count, 0);
        product
    }

    /// Returns the top of the product, as [`high_columns`] defines it.
    pub(crate) fn high_columns(&self, other: &BigUint, first: usize) -> Vec<u64> {
        let digits = limbs::of(other);
        match self.spectrum_for(other, self.backend.thresholds().half) {
            Some(spectrum) => spectrum.times(&digits, first),
            None => high_columns_on(self.backend, &limbs::of(&self.value), &digits, first),
        }
    }

    fn spectrum_for(&self, other: &BigUint, shortest: usize) -> Option<&Spectrum> {
        self.spectrum
            .as_ref()
            .filter(|_| (shortest..=self.other_limbs).contains(&limbs::count(other)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::samples::{all_ones, in_runs, random};

    /// Each back end, on both sides of its thresholds and of each length at which the transform doubles.
    fn cases() -> impl Iterator<Item = (Backend, usize)> {
        Backend::all().flat_map(|backend| {
            let limits = backend.thresholds();
            [2, limits.columns.min(30), limits.prepared, limits.transform, limits.half]
                .into_iter()
                .chain((6..=12).map(|power| 1 << power))
                .flat_map(move |length| {
                    [length - 1, length, length + 1].map(|length| (backend, length))
                })
        })
    }

    #[test]
    fn products_and_squares_match_num_bigint_at_each_threshold() {
        for (backend, length) in cases() {
            for (left, right) in [
                (random(length, 1), random(length, 2)),
                (random(length, 3), random(3 * length + 5, 4)),
                (random(3 * length + 5, 5), all_ones(length)),
                (all_ones(length), all_ones(length)),
                (in_runs(length, 6), in_runs(length, 7)),
            ] {
                let expected = &left * &right;
                assert!(multiply_on(backend, &left, &right) == expected, "{length} limbs");
                assert!(square_on(backend, &left) == &left * &left, "{length} limbs");
                let factor = Factor::on(backend, left, right.bits());
                assert!(factor.times(&right) == expected, "{length} limbs");
                assert!(factor.low_columns(&right, length)[..] == limbs::of(&expected)[..length]);
            }
        }
    }

    #[test]
    fn every_truncated_length_matches_num_bigint() {
        let value = random(100, 1);
        for backend in Backend::all() {
            let spectrum = Spectrum::new(backend, &limbs::of(&value), 4300);
            for other in (1..4300).step_by(13).map(|length| random(length, 2)) {
                assert!(limbs::to_big(&spectrum.times(&limbs::of(&other), 0)) == &value * &other);
            }
        }
    }

    #[test]
    fn high_columns_are_low_by_at_most_the_length() {
        for (backend, length) in cases() {
            for value in [random(length, 1), all_ones(length)] {
                let exact = (&value * &value) >> (LIMB_BITS * length as u64);
                let columns = Factor::on(backend, value.clone(), value.bits())
                    .high_columns(&value, length - 1);
                assert!(exact - limbs::to_big(&columns[1..]) <= length.into(), "{length} limbs");
            }
        }
    }

    #[test]
    fn operands_past_the_reach_are_split() {
        for backend in Backend::all() {
            for (left, right) in [(random(1001, 1), random(299, 2)), (all_ones(301), all_ones(901))]
            {
                let pieces =
                    multiply_in_pieces(backend, &limbs::of(&left), &limbs::of(&right), 300);
                assert!(limbs::to_big(&pieces) == left * right);
            }
        }
    }

    #[test]
    fn the_largest_column_sums_at_the_reach_are_exact() {
        let bits = REACH as u64 * LIMB_BITS;
        let expected = limbs::power_of_two(2 * bits) - limbs::power_of_two(bits + 1) + 1_u8;
        assert!(Backend::all().all(|backend| square_on(backend, &all_ones(REACH)) == expected));
    }
}
