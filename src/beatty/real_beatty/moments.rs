//! Sums of k^p·y^q along a rational line, by Euclid's algorithm on the path below that line.
//!
//! The path is a word of steps *up*, which raise y, and steps *right*, which raise k and add a term. Exchanging the
//! two kinds of step turns the line of a slope into that of its reciprocal.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive, Zero};

use super::line::{Rational, floor_at};
use super::sums::{BYTES_FOR_A_PRODUCT_BIT, bits_of, pay_for_products};
use crate::arith::division::divide;
use crate::arith::limbs::LIMB_BITS;
use crate::arith::product::{multiply, multiply_signed, power};
use crate::beatty::floor_sum::split;
use crate::budget::Meter;
use crate::error::Error;

/// Seven paths are alive at once, and a number that has grown may own twice its length.
const MOST_TABLES: u64 = 14;
/// What a number takes besides its digits.
const BYTES_FOR_A_NUMBER: u64 = 48;

/// A stretch of the path that starts at the origin.
#[derive(Clone)]
struct Path {
    /// Where it ends, in k and in y.
    end: [BigInt; 2],
    /// Entry j of row i is its sum of k^i·y^j.
    sums: Vec<Vec<BigInt>>,
}

impl Path {
    fn up([p, q]: [usize; 2], height: BigInt) -> Self {
        Self { end: [BigInt::ZERO, height], sums: vec![vec![BigInt::ZERO; q + 1]; p + 1] }
    }

    fn right(powers: [usize; 2]) -> Self {
        let mut path = Self { end: [BigInt::ONE, BigInt::ZERO], ..Self::up(powers, BigInt::ZERO) };
        path.sums.iter_mut().for_each(|row| row[0] = BigInt::ONE);
        path
    }

    /// Returns this path followed by `next`.
    fn then(&self, next: &Self, meter: &mut Meter<'_>) -> Result<Self, Error> {
        let (rows, columns, [across, up]) = (next.sums.len(), next.sums[0].len(), &self.end);
        let reach = [0, 1].map(|axis| self.end[axis].bits().max(next.end[axis].bits()));
        let longest = bits_of_sum(reach, [rows - 1, columns - 1]);
        let product_steps = |factor: &BigInt| 1 + limb_products(longest, factor.bits()) / 256;
        let for_an_entry = rows as u64 * product_steps(across) + columns as u64 * product_steps(up);
        meter.spend((rows * columns) as u64 * for_an_entry)?;
        let mut sums = next.sums.clone();
        // Moving the start by d replaces each power x^i by (x + d)^i, one factor at a time.
        for lowest in 1..rows {
            for (row, column) in
                (lowest..rows).rev().flat_map(|row| (0..columns).map(move |column| (row, column)))
            {
                let lower = multiply_signed(&sums[row - 1][column], across);
                sums[row][column] += lower;
            }
        }
        for (row, own) in sums.iter_mut().zip(&self.sums) {
            for column in (1..columns).flat_map(|lowest| (lowest..columns).rev()) {
                let lower = multiply_signed(&row[column - 1], up);
                row[column] += lower;
            }
            row.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
        }
        Ok(Self { end: [across + &next.end[0], up + &next.end[1]], sums })
    }

    /// Returns this path `count` times, followed by `last`.
    fn repeated_before(
        &self,
        count: &BigUint,
        last: &Self,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Error> {
        let (mut result, mut power) = (last.clone(), self.clone());
        for place in 0..count.bits() {
            if place > 0 {
                power = power.then(&power, meter)?;
            }
            if count.bit(place) {
                result = power.then(&result, meter)?;
            }
        }
        Ok(result)
    }
}

/// Returns about how many products of limbs it takes to multiply numbers with these bits. From 256 limbs on, a
/// transform makes the work nearly linear.
fn limb_products(left_bits: u64, right_bits: u64) -> u64 {
    let [left, right] = [left_bits, right_bits].map(|bits| 2 + bits / LIMB_BITS);
    left.max(right) * left.min(right).min(256)
}

/// Returns the most bits of a sum of k^p·y^q, given those of k and of y.
fn bits_of_sum([index_bits, floor_bits]: [u64; 2], [p, q]: [usize; 2]) -> u64 {
    (p as u64 + 1) * index_bits + q as u64 * floor_bits
}

/// Returns the sum of k^p·floor^q for k from 1 to `count`.
pub(super) fn power_sum(
    line: &Rational,
    count: &BigUint,
    [p, q]: [usize; 2],
    meter: &mut Meter<'_>,
) -> Result<BigInt, Error> {
    // Neither a floor nor the distance between two floors has more bits than this.
    let floor_bits =
        (line[0].bits() + count.bits()).max(line[1].bits()).saturating_sub(line[2].bits()) + 3;
    let largest = bits_of_sum([count.bits(), floor_bits], [p, q]);
    let working_bits = bits_of(line) + count.bits() + floor_bits + largest;
    let entries = (p + 1) * (q + 1);
    if let Some(count) = count.to_usize().filter(|&count| count <= entries) {
        // So few terms cost less than one table.
        return (1..=count).try_fold(BigInt::ZERO, |sum, index| {
            pay_for_products(working_bits, meter)?;
            Ok(sum + term(line, &index.into(), [p as u32, q as u32]))
        });
    }
    // The entries of a table grow evenly from the count to the largest.
    let table = entries as u64 * (BYTES_FOR_A_NUMBER + (count.bits() + largest) / 2 / 8);
    meter.expect_memory(MOST_TABLES * table + working_bits * BYTES_FOR_A_PRODUCT_BIT)?;
    pay_for_products(working_bits, meter)?;
    along_path(line, count, [p, q], meter)
}

fn term(line: &Rational, index: &BigUint, [p, q]: [u32; 2]) -> BigInt {
    let floor = floor_at(line, index);
    let size = BigInt::from(multiply(&power(index, p), &power(floor.magnitude(), q)));
    if floor.is_negative() && q % 2 == 1 { -size } else { size }
}

/// Every path that is made here is a stretch of the whole one, so none has longer sums than that.
fn along_path(
    [step, first, divisor]: &Rational,
    count: &BigUint,
    powers: [usize; 2],
    meter: &mut Meter<'_>,
) -> Result<BigInt, Error> {
    let mut divisor = divisor.magnitude().clone();
    let [(rise, mut step), (height, mut first)] =
        [step, first].map(|number| split(number, &divisor));
    let (mut up, mut right) =
        (Path::up(powers, BigInt::ONE), Path::up(powers, rise).then(&Path::right(powers), meter)?);
    let (mut before, mut after, mut count) =
        (Path::up(powers, height), Path::up(powers, BigInt::ZERO), count.clone());
    loop {
        // A round multiplies and divides numbers as long as these two.
        meter.spend(limb_products(divisor.bits(), count.bits()) / 4)?;
        let ups = divide(&(multiply(&count, &step) + &first), &divisor).0;
        if ups.is_zero() {
            let mut whole = before.then(&right.repeated_before(&count, &after, meter)?, meter)?;
            return Ok(std::mem::take(&mut whole.sums[powers[0]][powers[1]]));
        }
        // Take off the path up to its first step up, and the steps right after its last.
        let (leading, next_first) = divide(&(&divisor - &first - 1_u8), &step);
        let trailing = count - divide(&(multiply(&divisor, &ups) - first - 1_u8), &step).0;
        before = before.then(&right.repeated_before(&leading, &up, meter)?, meter)?;
        after = right.repeated_before(&trailing, &after, meter)?;
        let (whole, next_step) = divide(&divisor, &step);
        // Without a second step up, the stretch between two of them is no part of the path, and can be far longer.
        let between = if ups > BigUint::ONE { whole } else { BigUint::ZERO };
        let next_right = right.repeated_before(&between, &up, meter)?;
        (up, right) = (right, next_right);
        (step, first, divisor, count) = (next_step, next_first, step, ups - 1_u8);
    }
}
