//! Moves to a given Grundy value. Each of a position's three lines has that value at most once.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::choice::{Method, sweep_for};
use super::cross::{self, Cross};
use super::rows::PeriodicRow;
use super::{Wythoff, value_in};
use crate::arith::natural::{Natural, try_subtract};
use crate::budget::Meter;
use crate::error::{Error, Limit};
use crate::golden::floor_div_phi;
use crate::theory::formulas::pairs::with_smaller_first;
use crate::theory::nimber::Nimber;
use crate::theory::traits::{ImpartialGame, Solved};

type Cell = (BigUint, BigUint);

/// The heaps that a move takes from.
#[derive(Clone, Copy)]
enum Line {
    Larger,
    Smaller,
    Both,
}

impl<N: Natural> Wythoff<N> {
    /// Returns up to `most` moves to a position of this value.
    pub(super) fn moves_to_value(
        &self,
        from: &(N, N),
        value: &Nimber,
        most: usize,
    ) -> Result<Vec<(N, N)>, Error> {
        if value.is_zero() {
            return Ok(self.winning_moves(from).take(most).collect());
        }
        let (small_heap, large_heap, restore) = with_smaller_first(from);
        let (low, high, wanted) = (small_heap.as_big(), large_heap.as_big(), value.as_big());
        // A value is at most the sum of the heaps.
        if *wanted >= &*low + &*high {
            return Ok(Vec::new());
        }
        let meter = &mut self.meter();
        let found = match self.choose(small_heap, large_heap, Some(wanted), meter)? {
            Method::Table(side) => {
                let grid = self.knowledge.grid(side, meter)?;
                let has_value =
                    |to: &(N, N)| Some(value_in(&grid, (&to.0, &to.1))) == wanted.to_u32();
                return Ok(self.moves(from).filter(has_value).take(most).collect());
            }
            Method::Rows(row) => self.moves_by_rows(row, &high, wanted, meter)?,
            Method::Recursion(value) => {
                self.moves_by_recursion((&low, &high), value, most, meter)?
            }
            Method::Cross(position, _) => self.moves_by_sweep(position, wanted, meter)?,
        };
        let narrow = |(low, high)| restore((N::from_fitting_big(low), N::from_fitting_big(high)));
        Ok(found.into_iter().take(most).map(narrow).collect())
    }

    fn moves_by_sweep(
        &self,
        position: cross::Cell,
        value: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Cell>, Error> {
        let value = value.to_usize().expect("it is below the sum of the heaps");
        let cross = self.knowledge.cross(position, |cross: &Cross| cross.limit > value, meter)?;
        Ok(cross.moves_to(value).map(|[first, second]| (first.into(), second.into())).collect())
    }

    /// Falls back on a sweep if the moves lie before the part of the rows that is kept.
    fn moves_by_rows(
        &self,
        row: usize,
        column: &BigUint,
        value: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Cell>, Error> {
        let rows = self.knowledge.rows(row, 0, meter)?;
        let has_column = |lower: &Arc<PeriodicRow>| *column >= (lower.first_column + row).into();
        if rows[..row].iter().all(has_column) {
            let along = move_along_row(&rows, row, column, value);
            return Ok(along
                .into_iter()
                .chain(moves_to_lower_rows(&rows, row, column, value))
                .collect());
        }
        let sweep = sweep_for(&row.into(), column, Some(value))
            .ok_or_else(|| self.out_of_reach(Limit::Fixed))?;
        self.moves_by_sweep(sweep.0, value, meter)
    }

    fn moves_by_recursion(
        &self,
        (small, large): (&BigUint, &BigUint),
        value: usize,
        most: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Cell>, Error> {
        let knowledge = &self.knowledge;
        // Away from the golden line, the line that is asked first has a move.
        let lines = if floor_div_phi(large) > *small {
            [Line::Larger, Line::Both, Line::Smaller]
        } else {
            [Line::Both, Line::Larger, Line::Smaller]
        };
        let mut found = Vec::new();
        for line in lines {
            let to = match line {
                Line::Larger => (small.clone(), knowledge.partner(value, small, meter)?),
                Line::Smaller => (knowledge.partner(value, large, meter)?, large.clone()),
                Line::Both => knowledge.on_diagonal(value, &(large - small), meter)?,
            };
            if to.0 < *small || to.1 < *large {
                found.push(to);
            }
            if found.len() == most {
                break;
            }
        }
        Ok(found)
    }
}

fn move_along_row(
    rows: &[Arc<PeriodicRow>],
    row: usize,
    column: &BigUint,
    value: &BigUint,
) -> Option<Cell> {
    // Row r has the value v in a column from v - r to v + 2r.
    let own = &rows[row];
    let first = try_subtract(value, &row.into()).unwrap_or_default();
    let (offset, stand_in) = ((value - &first).to_i64()?, own.period.stand_in(&first));
    let step = (0..=3 * row as u64)
        .find(|&step| own.offset_at(stand_in + step) == offset - step as i64)?;
    Some((row.into(), first + step)).filter(|to| to.1 < *column)
}

fn moves_to_lower_rows(
    rows: &[Arc<PeriodicRow>],
    row: usize,
    column: &BigUint,
    value: &BigUint,
) -> impl Iterator<Item = Cell> {
    let offset = (BigInt::from(value.clone()) - BigInt::from(column.clone())).to_i64();
    let backs = (0..row).flat_map(move |lower| [(lower, 0), (lower, (row - lower) as u64)]);
    let has_value = move |&(lower, back): &(usize, u64)| {
        offset.is_some_and(|offset| rows[lower].offset(column, back) - back as i64 == offset)
    };
    backs.filter(has_value).map(move |(lower, back)| (lower.into(), column - back))
}
