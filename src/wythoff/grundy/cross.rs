//! The values on the row, the column and the diagonal through one position, from a sweep that stores no table.

use super::sweep::{self, Recorder, SIDE};
use crate::budget::footprint::bytes_of;

/// A position, with its smaller heap first.
pub(super) type Cell = [usize; 2];

/// A position and its options, with those of their values that are below `limit`.
#[derive(Clone)]
pub(super) struct Cross {
    pub(super) position: Cell,
    pub(super) limit: usize,
    own_value: Option<usize>,
    options: Vec<(usize, Cell)>,
}

impl Cross {
    pub(super) fn new(position: Cell) -> Self {
        Self { position, limit: 0, own_value: None, options: Vec::new() }
    }

    /// Returns about the steps of a sweep that places `values` values. A value occurs at most once in a row,
    /// and in 5/8 of the rows it lies above the main diagonal.
    pub(super) fn cost([small, large]: Cell, values: usize) -> Option<u64> {
        let (rows, columns) = (small as u128 + 1, large as u128 + 1);
        sweep::steps_for((rows * columns - rows * rows / 2).min(rows * values as u128 / 8 * 5))
    }

    /// Returns the value of the position or of one of its options, if it is known.
    pub(super) fn value_of(&self, cell: Cell) -> Option<usize> {
        if cell == self.position {
            return self.own_value;
        }
        let on_a_line = is_option(self.position, cell)
            .then(|| self.options.iter().find(|option| option.1 == cell));
        on_a_line?.map(|option| option.0)
    }

    /// Yields the options of this value, each with the heap that was the smaller one first.
    pub(super) fn moves_to(&self, value: usize) -> impl Iterator<Item = Cell> {
        let [small, large] = self.position;
        let cells = self.options.iter().filter(move |option| option.0 == value);
        let images = cells.flat_map(|&(_, [low, high])| {
            [[low, high], [high, low]].into_iter().take(1 + usize::from(low < high))
        });
        images.filter(move |&[first, second]| {
            first <= small && (first == small || second == large || small - first == large - second)
        })
    }
}

/// Whether a cell or its mirror image lies on a line through `position`.
#[inline]
fn is_option([small, large]: Cell, [low, high]: Cell) -> bool {
    low <= small
        && high <= large
        && (low == small || high == small || high == large || high - low == large - small)
}

impl Recorder for Cross {
    fn watch(
        &mut self,
        [top, left]: Cell,
        first_value: usize,
    ) -> Option<impl FnMut(usize, usize, u64)> {
        let [small, large] = self.position;
        let holds = |start: usize, line: usize| (start..start + SIDE).contains(&line);
        let is_crossed = holds(top, small)
            || holds(left, small)
            || holds(left, large)
            || (left - top).abs_diff(large - small) < SIDE;
        is_crossed.then_some(move |row, column, bit: u64| {
            let (cell, value) =
                ([top + row, left + column], first_value + bit.trailing_zeros() as usize);
            if is_option(self.position, cell) && bit != 0 {
                match cell == self.position {
                    true => self.own_value = Some(value),
                    false => self.options.push((value, cell)),
                }
            }
        })
    }

    fn bytes(&self) -> u64 {
        bytes_of(&self.options)
    }
}
