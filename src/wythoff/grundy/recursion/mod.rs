//! Small Grundy values where both heaps are huge: a recursion that certifies itself.
//!
//! The rows near R that a value skips are the columns of its points near R/φ. So a window of rows at
//! R follows from one at R/φ, and so on down to row 0. `docs/proofs/wythoff-grundy.md` has the proof.

mod automaton;
mod certificate;
mod level;
#[cfg(test)]
mod tests;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use self::level::Layer;
use crate::budget::Meter;
use crate::error::{Error, ErrorKind};
use crate::golden::floor_div_phi;

/// The largest value whose states fit the masks with room to spare.
pub(super) const LARGEST_VALUE: usize = 24;
/// The top level goes this many rows further, so that later queries nearby find their answer.
const EXTRA_ROWS: i64 = 2048;
/// How often the window is doubled before the answer is "undecided".
const MOST_DOUBLINGS: u32 = 5;

/// The points of all values up to some limit, in the rows around `row_origin`.
pub(super) struct Window {
    row_origin: BigInt,
    /// The origin of both diagonals and counts: ⌊`row_origin`/φ⌋.
    diagonal_origin: BigInt,
    layers: Vec<Layer>,
    /// For each value, each skipped row with the column in which it has the value.
    mirrors: Vec<Vec<(i64, i64)>>,
    mirror_origin: BigInt,
}

/// The sizes of the windows. They decide whether and how soon there is an answer, never what it is.
#[derive(Clone, Copy)]
struct WindowSizes {
    value: usize,
    /// Rows before the origin.
    depth: i64,
}

impl WindowSizes {
    /// The rows on each side of the origin that must be certain.
    fn margin(self) -> i64 {
        8 * self.value as i64 + 24
    }

    /// Each level has to reach a little further than 1/φ of the one above.
    fn end(self, level: usize) -> i64 {
        self.margin() + (0..level.min(20)).fold(EXTRA_ROWS, |rows, _| rows * 5 / 8)
    }

    /// An origin up to this is reached from row 0. Past it, a window starts beyond row 2·`value` + 1,
    /// and so beyond every point on diagonal 0.
    fn direct_limit(self) -> i64 {
        2 * self.depth + self.margin()
    }
}

impl Window {
    /// About the steps that a window takes, fitted to measurements. It only decides whether to try.
    pub(super) fn cost(value: usize, row_bits: u64) -> u64 {
        let levels = (row_bits * 13 / 9).saturating_sub(18);
        let rows = (value as u64 + 1) * (first_depth(value) as u64 + 2 * EXTRA_ROWS as u64);
        let states = (0..value).fold(160, |states, _| states * 27 / 16);
        levels.saturating_mul(rows / 8 + states + row_bits / 64).saturating_add(rows)
    }

    pub(super) fn new(
        value: usize,
        origin: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Error> {
        for doublings in 0..=MOST_DOUBLINGS {
            let shape = WindowSizes { value, depth: first_depth(value) << doublings };
            if let Some(window) = Self::with_shape(shape, origin, meter)? {
                return Ok(window);
            }
        }
        Err(undecided())
    }

    fn with_shape(
        shape: WindowSizes,
        origin: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Error> {
        let (shifts, lowest) = descend(origin, shape.direct_limit(), meter)?;
        let rows = -lowest..shape.end(shifts.len());
        // Two levels are alive at once, each with a board and a list of points for each layer.
        let most_rows = (shape.direct_limit() + shape.end(0)) as u64;
        meter.expect_memory(2 * most_rows * (17 + 32 * (shape.value as u64 + 1)))?;
        let diagonal_origin = floor_div_phi(&(lowest as u64)) as i64;
        let mut layers = level::from_row_zero(shape.value, rows, diagonal_origin, meter)?;
        let (mut mirrors, mut mirror_origin) =
            (mirrors_of(&layers, diagonal_origin), origin.clone());
        for (level, &shift) in shifts.iter().enumerate().rev() {
            if level == 0 {
                (mirrors, mirror_origin) =
                    (mirrors_of(&layers, shift.into()), floor_div_phi(origin));
            }
            meter.solved = (shifts.len() - level) as u64;
            let rows = -shape.depth..shape.end(level);
            let Some(above) =
                level::from_below(&layers, shift.into(), rows, -shape.margin(), meter)?
            else {
                return Ok(None);
            };
            layers = above;
        }
        let (row_origin, diagonal_origin) = (origin.clone().into(), floor_div_phi(origin).into());
        Ok(Some(Self {
            row_origin,
            diagonal_origin,
            layers,
            mirrors,
            mirror_origin: mirror_origin.into(),
        }))
    }

    /// Returns the column in which `row` has the value, if this window tells.
    pub(super) fn partner(&self, value: usize, row: &BigUint) -> Option<BigUint> {
        let (layer, local) = (self.layers.get(value)?, local(row, &self.row_origin)?);
        if let Ok(place) = layer.points.binary_search_by_key(&local, |point| point.0) {
            return Some(self.position(layer.points[place]).1);
        }
        let mirror = self.mirrors[value].iter().find(|mirror| mirror.0 == local)?;
        Some((&self.mirror_origin + mirror.1).into_parts().1)
    }

    /// Returns the position of this value whose heaps differ by `diagonal`, if this window has it.
    pub(super) fn on_diagonal(
        &self,
        value: usize,
        diagonal: &BigUint,
    ) -> Option<(BigUint, BigUint)> {
        let local = local(diagonal, &self.diagonal_origin)?;
        self.layers
            .get(value)?
            .points
            .iter()
            .find(|point| point.1 == local)
            .map(|&point| self.position(point))
    }

    /// Returns the position of this value at `index`, if this window has it.
    pub(super) fn at_index(&self, value: usize, index: &BigUint) -> Option<(BigUint, BigUint)> {
        let layer = self.layers.get(value)?;
        let place = local(index, &self.diagonal_origin)?.checked_sub(layer.first_count)?;
        layer.points.get(usize::try_from(place).ok()?).map(|&point| self.position(point))
    }

    fn position(&self, (row, diagonal): (i64, i64)) -> (BigUint, BigUint) {
        let row = &self.row_origin + row;
        let column = &row + &self.diagonal_origin + diagonal;
        (row.into_parts().1, column.into_parts().1)
    }
}

fn first_depth(value: usize) -> i64 {
    (40 * value * value + 400 * value + 200) as i64
}

/// Returns R(k + 1) + R(k + 2) - R(k) for each origin R(k) above the limit, and the first that is not.
///
/// Each R(k + 1) = ⌊R(k)/φ⌋ is computed afresh: the Fibonacci recurrence would multiply the rounding
/// by φ at each level.
fn descend(origin: &BigUint, limit: i64, meter: &mut Meter<'_>) -> Result<(Vec<i8>, i64), Error> {
    let (mut current, mut next, mut shifts) = (origin.clone(), floor_div_phi(origin), Vec::new());
    loop {
        if let Some(lowest) = current.to_i64().filter(|&lowest| lowest <= limit) {
            return Ok((shifts, lowest));
        }
        meter.spend(1 + current.bits() / 64)?;
        let after = floor_div_phi(&next);
        let shortfall = (current - &next - &after).to_i8().expect("two roundings lose less than 3");
        shifts.push(-shortfall);
        (current, next) = (next, after);
    }
}

/// Returns each point's column, as a row of the level that `shift` leads to, with its own row.
fn mirrors_of(layers: &[Layer], shift: i64) -> Vec<Vec<(i64, i64)>> {
    let mirror = |&(row, diagonal): &(i64, i64)| (row + diagonal + shift, row);
    layers.iter().map(|layer| layer.points.iter().map(mirror).collect()).collect()
}

fn local(number: &BigUint, origin: &BigInt) -> Option<i64> {
    (BigInt::from(number.clone()) - origin).to_i64()
}

pub(super) fn undecided() -> Error {
    Error::new(ErrorKind::Unknown, "the certified recursion is undecided at this position")
}
