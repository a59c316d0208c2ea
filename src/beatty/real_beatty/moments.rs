//! Sums of k^p·y^q along a rational line, by Euclid's algorithm on the path below that line.
//!
//! The path is a word of steps *up*, which raise y, and steps *right*, which raise k and add a term. Exchanging the
//! two kinds of step turns the line of a slope into that of its reciprocal.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::sums::Rational;
use crate::arith::division::{divide, floor_divide};
use crate::arith::limbs;
use crate::arith::product::{multiply, multiply_signed};
use crate::budget::Meter;
use crate::error::Error;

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
        let (mut sums, [across, up]) = (next.sums.clone(), &self.end);
        let (rows, columns) = (sums.len(), sums[0].len());
        let [long, short] = [&sums[rows - 1][columns - 1], up.max(across)]
            .map(|number| 1 + limbs::count(number.magnitude()) as u64);
        meter.spend(
            (rows * columns * (rows + columns)) as u64 * (1 + long * short.min(256) / 256),
        )?;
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

/// Returns the sum of k^p·floor^q for k from 1 to `count`.
pub(super) fn power_sum(
    [step, first, divisor]: &Rational,
    count: &BigUint,
    powers: [usize; 2],
    meter: &mut Meter<'_>,
) -> Result<BigInt, Error> {
    let [rise, height] = [step, first].map(|number| floor_divide(number, divisor));
    let rest = |number: &BigInt, whole| (number - multiply_signed(whole, divisor)).into_parts().1;
    let (mut step, mut first, mut divisor) =
        (rest(step, &rise), rest(first, &height), divisor.magnitude().clone());
    let (mut up, mut right) =
        (Path::up(powers, BigInt::ONE), Path::up(powers, rise).then(&Path::right(powers), meter)?);
    let (mut before, mut after, mut count) =
        (Path::up(powers, height), Path::up(powers, BigInt::ZERO), count.clone());
    loop {
        meter.spend(divisor.bits().saturating_mul(count.bits()) >> 16)?;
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
        let next_right = right.repeated_before(&whole, &up, meter)?;
        (up, right) = (right, next_right);
        (step, first, divisor, count) = (next_step, next_first, step, ups - 1_u8);
    }
}
