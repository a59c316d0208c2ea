//! The choice of a method for one question, and the error if none reaches it.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::Wythoff;
use super::cross::{Cell, Cross};
use super::recursion::{LARGEST_VALUE, Window};
use super::rows::{self, LAST_ROW};
use super::sweep::SIDE;
use super::table::{LARGEST_SIDE, WythoffGrid};
use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::error::{Error, ErrorKind, Limit};
use crate::golden::floor_div_phi;

/// A method that serves many positions is preferred to a sweep for one, up to this multiple of its steps.
const PREFERENCE: u64 = 4;
/// A larger table takes so much memory that it is made only once sweeps have cost as much.
const LARGEST_PREFERRED_SIDE: usize = 18_000;

#[derive(Clone, Copy)]
pub(super) enum Method {
    /// With the side that it needs.
    Table(usize),
    /// With the smaller heap.
    Rows(usize),
    /// With the value in question.
    Recursion(usize),
    /// With the position to sweep, and about the steps that this takes.
    Cross(Cell, u64),
}

/// Returns about 2|b - φa|, which is mostly less than the value near the golden line. It only decides whether to try.
fn expected_value([small, large]: Cell) -> usize {
    (floor_div_phi(&large).abs_diff(small).saturating_mul(3) / SIDE * SIDE).max(SIDE)
}

/// Returns a sweep that answers a question about the position, or about one value there.
pub(super) fn sweep_for(
    small: &BigUint,
    large: &BigUint,
    value: Option<&BigUint>,
) -> Option<(Cell, u64)> {
    let narrow = |number: &BigUint| number.to_usize().filter(|&number| number < usize::MAX / 8);
    let small = narrow(small)?;
    let values = value.and_then(narrow).map(|value| (value + 1).next_multiple_of(SIDE));
    // Further to the right, only the position's own row has the value, and has it before this column.
    let enough = values.map(|values| values + 3 * small + 1);
    let position = [small, narrow(large).into_iter().chain(enough).min()?];
    Some((position, Cross::cost(position, values.unwrap_or_else(|| expected_value(position)))?))
}

/// Returns how far the position is from the golden line, along its column.
pub(super) fn distance_from_line(small: &BigUint, large: &BigUint) -> BigUint {
    (BigInt::from(floor_div_phi(large)) - BigInt::from(small.clone())).into_parts().1
}

impl<N: Natural> Wythoff<N> {
    /// Returns the best method for a position, or for a question about one value there.
    pub(super) fn choose(
        &self,
        small: &N,
        large: &N,
        value: Option<&BigUint>,
        meter: &Meter<'_>,
    ) -> Result<Method, Error> {
        let side = large.to_usize().filter(|&heap| heap < LARGEST_SIDE).map(|heap| heap + 1);
        if let Some(side) = side.filter(|&side| side <= self.knowledge.cached_grid().side()) {
            return Ok(Method::Table(side));
        }
        let row = small.to_usize().filter(|&row| row <= LAST_ROW);
        let column = large.to_usize().unwrap_or(usize::MAX);
        if let Some(row) = row.filter(|&row| self.knowledge.cached_rows(row, column).is_some()) {
            return Ok(Method::Rows(row));
        }
        let sweep = sweep_for(&small.as_big(), &large.as_big(), value);
        if let Some((position, _)) = sweep.filter(|sweep| self.is_in_a_cross(sweep.0, value)) {
            return Ok(Method::Cross(position, 0));
        }
        let table = side.filter(|&side| WythoffGrid::peak_bytes(side) <= meter.memory_limit());
        let small_value = value.and_then(BigUint::to_usize).filter(|&value| value <= LARGEST_VALUE);
        let lasting = [
            table.map(|side| (WythoffGrid::cost(side), Method::Table(side))),
            row.map(|row| (rows::cost(row), Method::Rows(row))),
            small_value
                .map(|value| (Window::cost(value, large.bit_length()), Method::Recursion(value))),
        ];
        let lasting = lasting.into_iter().flatten().min_by_key(|method| method.0);
        let is_affordable = |steps: u64| steps <= meter.remaining_steps();
        match (
            lasting.filter(|method| is_affordable(method.0)),
            sweep.filter(|sweep| is_affordable(sweep.1)),
        ) {
            (Some((steps, method)), Some((_, single))) if self.is_worth(method, steps, single) => {
                Ok(method)
            }
            (_, Some((position, steps))) => Ok(Method::Cross(position, steps)),
            (Some((_, method)), None) => Ok(method),
            // A cached window may yet have the answer.
            (None, None) => small_value.map(Method::Recursion).ok_or_else(|| {
                self.out_of_reach(if lasting.is_some() || sweep.is_some() {
                    Limit::Steps
                } else {
                    Limit::Fixed
                })
            }),
        }
    }

    fn is_in_a_cross(&self, position: Cell, value: Option<&BigUint>) -> bool {
        let knows = |cross: &Cross| match value {
            Some(value) => cross.position == position && *value < cross.limit.into(),
            None => cross.value_of(position).is_some(),
        };
        self.knowledge.in_crosses(|cross| knows(cross).then_some(())).is_some()
    }

    /// Whether a method that serves many positions should run in place of a sweep for one. Counting the
    /// earlier sweeps keeps any series of questions within a small multiple of its cheapest cost.
    fn is_worth(&self, method: Method, steps: u64, single: u64) -> bool {
        let is_preferred = !matches!(method, Method::Table(side) if side > LARGEST_PREFERRED_SIDE);
        steps
            <= self
                .knowledge
                .unsaved_steps()
                .saturating_add(single.saturating_mul(PREFERENCE * u64::from(is_preferred)))
    }

    pub(super) fn out_of_reach(&self, limit: Limit) -> Error {
        let steps = self.budget.steps();
        let last = |cost: &dyn Fn(usize) -> Option<u64>| {
            let powers = (0..usize::BITS - 3).rev().map(|place| 1 << place);
            powers.fold(0, |found, power| {
                found + power * usize::from(cost(found + power).is_some_and(|cost| cost <= steps))
            })
        };
        let side = last(&|heap| Cross::cost([heap; 2], usize::MAX));
        let row = last(&|row| (row <= LAST_ROW).then(|| rows::cost(row)));
        let heap = last(&|heap| Cross::cost([heap, 2 * heap], 2 * SIDE));
        let message = format!(
            "this Grundy value of Wythoff's game is out of reach. The steps of this budget reach both heaps up to \
             about {side}, one heap of about {row} beside any other, and values below 128 where the smaller heap \
             is up to about {heap}. At any position, you can still ask for a move to a given value of at most \
             {LARGEST_VALUE}, as far as the budget allows"
        );
        let kind =
            if limit == Limit::Fixed { ErrorKind::Unknown } else { ErrorKind::BudgetExceeded };
        Error::new(kind, message).with_limit(Some(limit))
    }
}
