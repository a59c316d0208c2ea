//! The constants for each spacing of a grid, and the products by its Lucas number.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::arith::division::Reciprocal;
use crate::arith::lanes::Backend;
use crate::arith::limbs::{self, LIMB_BITS};
use crate::arith::parallel;
use crate::arith::product::{multiply, square};
use crate::arith::schoolbook::{self, by_words};
use crate::arith::transform::{REACH, Spectrum};
use crate::sync::Shared;
use crate::zeckendorf::words::WORD_LUCAS;

/// A number on grid k has this many bits more than β^k.
const GUARD_BITS: u64 = 60;
/// The guard bits are enough for 2^48 words, which no memory holds.
const MOST_LEVELS: usize = 48;
/// Products below this level are too short for vectors or loops.
const UNROLLED_LEVELS: usize = 4;

static LEVELS: [Shared<Level>; MOST_LEVELS] = [const { Shared::new() }; MOST_LEVELS];

/// Frees the constants of every level.
pub(crate) fn release() {
    LEVELS.iter().for_each(Shared::clear);
}

/// Bounds the bits of β^k and of L(k), for k = 2^`level`. A word is worth under 1955/32 bits.
#[inline(always)]
const fn power_bits(level: usize) -> u64 {
    (1955_u64 << level).div_ceil(32)
}

/// The limbs of each number on grid 2^`level`.
#[inline(always)]
pub(super) const fn width(level: usize) -> usize {
    (power_bits(level) + GUARD_BITS).div_ceil(LIMB_BITS) as usize
}

#[inline(always)]
const fn lucas_limbs(level: usize) -> usize {
    power_bits(level).div_ceil(LIMB_BITS) as usize
}

/// The constants for the spacing k = 2^`index`. Each but L(k) is computed when it is first needed.
pub(super) struct Level {
    index: usize,
    /// L(k), in [`lucas_limbs`].
    lucas: Vec<u64>,
    lucas_bits: u64,
    spectrum: Shared<Spectrum>,
    /// 1/L(k), with the most bits in a quotient that it serves.
    reciprocal: Shared<(u64, Reciprocal)>,
    ratio: Shared<BigUint>,
}

impl Level {
    pub(super) fn at(index: usize) -> Arc<Self> {
        LEVELS[index].get_or_compute(|| {
            let value = match index.checked_sub(1) {
                Some(below) => square(&Self::at(below).lucas()) - 2_u8,
                None => WORD_LUCAS.into(),
            };
            let mut lucas = Vec::with_capacity(lucas_limbs(index));
            lucas.extend(value.iter_u64_digits());
            lucas.resize(lucas_limbs(index), 0);
            let (spectrum, reciprocal, ratio) = Default::default();
            Self { index, lucas, lucas_bits: value.bits(), spectrum, reciprocal, ratio }
        })
    }

    fn lucas(&self) -> BigUint {
        limbs::to_big(&self.lucas)
    }

    /// Returns V(k) = F(88k)/F(88).
    pub(super) fn ratio(&self) -> Arc<BigUint> {
        self.ratio.get_or_compute(|| match self.index.checked_sub(1).map(Self::at) {
            Some(below) => multiply(&below.ratio(), &below.lucas()),
            None => BigUint::ONE,
        })
    }

    /// Returns the quotient by L(k), or up to 2 less.
    pub(super) fn low_quotient(&self, dividend: &BigUint) -> BigUint {
        let bits = (dividend.bits() + 1).saturating_sub(self.lucas_bits);
        let kept = self.reciprocal.get().filter(|kept| kept.0 >= bits).unwrap_or_else(|| {
            // The spare bits let numbers of nearly one length share a reciprocal.
            let bits = bits + bits / 64;
            self.reciprocal.offer((bits, Reciprocal::new(&self.lucas(), bits)), |kept| kept.0)
        });
        kept.1.low_quotient(dividend)
    }

    /// Calls `step` on each piece of `inputs` and the matching piece of `outputs`, which make `count`
    /// pieces each. The steps are independent, so threads may share them.
    pub(super) fn for_each_piece(
        &self,
        count: usize,
        inputs: &[u64],
        outputs: &mut [u64],
        step: impl Fn(Multiplier<'_>, &[u64], &mut [u64]) + Sync,
    ) {
        if count == 0 {
            return;
        }
        let (level, lucas, backend) = (self.index, &self.lucas[..], Backend::detect());
        let spectrum = (backend.thresholds().prepared..=REACH).contains(&lucas.len()).then(|| {
            self.spectrum.get_or_compute(|| Spectrum::cyclic(backend, lucas, cycle(level)))
        });
        let multiplier = Multiplier { level, lucas, backend, spectrum: spectrum.as_deref() };
        multiplier.run(count, inputs, outputs, &step);
    }
}

/// The length of a cyclic product by L(k). It holds the whole product with a number of grid k. The
/// product with a number of grid 2k wraps round, but only into low columns that are not wanted.
const fn cycle(level: usize) -> usize {
    2 << level
}

/// L(k), ready for the products of one sweep.
#[derive(Clone, Copy)]
pub(super) struct Multiplier<'a> {
    level: usize,
    lucas: &'a [u64],
    backend: Backend,
    spectrum: Option<&'a Spectrum>,
}

impl Multiplier<'_> {
    /// The limbs of a number on grid k, and on grid 2k.
    #[inline(always)]
    pub(super) const fn widths(&self) -> (usize, usize) {
        (width(self.level), width(self.level + 1))
    }

    /// The limbs of L(k). There are at least as many as the two widths differ by.
    #[inline(always)]
    pub(super) fn lucas(&self) -> &[u64] {
        &self.lucas[..lucas_limbs(self.level)]
    }

    /// Writes the limbs of L(k)·`other` from limb `first` up. Unless `first` is 0, the first limb
    /// means nothing, and the rest is wrong by at most k.
    #[inline(always)]
    pub(super) fn times(&self, other: &[u64], first: usize, output: &mut [u64]) {
        if self.level < UNROLLED_LEVELS {
            return by_words::product(self.lucas(), other, first, output);
        }
        self.times_long(other, first, output);
    }

    fn times_long(&self, other: &[u64], first: usize, output: &mut [u64]) {
        if let Some(spectrum) = self.spectrum {
            let wanted = first..first + output.len();
            output.copy_from_slice(&spectrum.times_cyclic(other, cycle(self.level), wanted));
        } else if self.lucas.len() <= REACH {
            output.fill(0);
            schoolbook::product(self.backend, self.lucas, other, first, output);
        } else {
            let product = multiply(&limbs::to_big(self.lucas), &limbs::to_big(other));
            let mut digits = product.iter_u64_digits().skip(first);
            output.fill_with(|| digits.next().unwrap_or(0));
        }
    }

    fn run<S>(self, count: usize, inputs: &[u64], outputs: &mut [u64], step: &S)
    where
        S: Fn(Multiplier<'_>, &[u64], &mut [u64]) + Sync,
    {
        let (length, half) = (outputs.len(), count / 2);
        let (input_length, output_length) = (inputs.len() / count, length / count);
        if half > 0 && parallel::is_worthwhile(length) {
            let (low_inputs, high_inputs) = inputs.split_at(half * input_length);
            let (low_outputs, high_outputs) = outputs.split_at_mut(half * output_length);
            parallel::join(
                length,
                || self.run(half, low_inputs, low_outputs, step),
                || self.run(count - half, high_inputs, high_outputs, step),
            );
            return;
        }
        let pieces = inputs.chunks_exact(input_length).zip(outputs.chunks_exact_mut(output_length));
        // A constant level makes every length in the step a constant, so that its loops unroll.
        for (input, output) in pieces {
            match self.level {
                0 => step(Self { level: 0, ..self }, input, output),
                1 => step(Self { level: 1, ..self }, input, output),
                2 => step(Self { level: 2, ..self }, input, output),
                3 => step(Self { level: 3, ..self }, input, output),
                _ => step(self, input, output),
            }
        }
    }
}

/// Takes from each odd point of a grid the next odd point above it, from the top down.
pub(super) fn subtract_along_odd_points(grid: &mut [u64], width: usize) {
    let mut odd_points = grid.chunks_exact_mut(width).step_by(2).rev();
    let Some(mut above) = odd_points.next() else { return };
    for point in odd_points {
        limbs::subtract_from(point, above);
        above = point;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::samples::{all_ones, in_runs, random};
    use crate::sequences::fibonacci;
    use crate::zeckendorf::words::WORD_DIGITS;

    #[test]
    fn each_level_has_its_lucas_number_and_its_ratio() {
        let fibonacci = |words: u64| fibonacci::number::<BigUint>(words * WORD_DIGITS).unwrap();
        for index in 0..10 {
            let (level, spacing) = (Level::at(index), 1 << index);
            assert!(level.lucas() * fibonacci(spacing) == fibonacci(2 * spacing));
            assert!(&*level.ratio() * fibonacci(1) == fibonacci(spacing));
            assert!(level.lucas().bits() <= power_bits(index));
        }
    }

    #[test]
    fn no_wanted_column_wraps_round_at_any_level_that_has_a_spectrum() {
        let shortest = Backend::all().map(|backend| backend.thresholds().prepared).min().unwrap();
        for level in (0..24).filter(|&level| lucas_limbs(level) >= shortest) {
            assert!(lucas_limbs(level) + width(level) <= cycle(level), "level {level}");
            assert!(width(level + 1) <= cycle(level), "level {level}");
        }
    }

    #[test]
    fn products_are_exact_or_within_the_spacing_on_every_back_end() {
        for (backend, level) in
            Backend::all().flat_map(|all| (0..10).map(move |level| (all, level)))
        {
            let (constants, narrow, wide) = (Level::at(level), width(level), width(level + 1));
            let lucas = &constants.lucas[..];
            let spectrum = (lucas.len() >= backend.thresholds().prepared)
                .then(|| Spectrum::cyclic(backend, lucas, cycle(level)));
            let by = Multiplier { level, lucas, backend, spectrum: spectrum.as_ref() };
            let modulus = limbs::power_of_two(narrow as u64 * LIMB_BITS);
            for fraction in [all_ones(wide), random(wide, 1), in_runs(wide, 2)] {
                let mut middle = vec![1; narrow + 1];
                by.times(&limbs::of(&fraction), wide - narrow - 1, &mut middle);
                let exact = (constants.lucas() * &fraction) >> ((wide - narrow) as u64 * LIMB_BITS);
                let spacing = BigUint::ONE << level;
                let raised = exact + &spacing + &modulus - limbs::to_big(&middle[1..]);
                assert!(raised % &modulus <= spacing * 2_u8, "level {level}");

                let (weight, mut whole) = (&limbs::of(&fraction)[..narrow], vec![1; wide]);
                by.times(weight, 0, &mut whole);
                let exact = constants.lucas() * limbs::to_big(weight);
                assert!(limbs::to_big(&whole) == limbs::low_bits(&exact, wide as u64 * LIMB_BITS));
            }
        }
    }
}
