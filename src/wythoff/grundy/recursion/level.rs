//! All layers in one stretch of rows, from row 0 or from the level below.

use std::ops::Range;

use super::automaton::{State, base};
use super::certificate::Candidates;
use crate::budget::Meter;
use crate::error::Error;

/// Running a known state over this many rows is about one step.
const ROWS_IN_A_STEP: u64 = 4;

/// The points of one value in some rows.
pub(super) struct Layer {
    pub(super) rows: Range<i64>,
    /// The number of points before these rows.
    pub(super) first_count: i64,
    /// The row and the diagonal of each point, by ascending row.
    pub(super) points: Vec<(i64, i64)>,
    /// Every point whose row plus diagonal is in this range is listed. Earlier points are below it.
    pub(super) columns: Range<i64>,
}

/// What a layer needs to know of each row.
struct Board {
    rows: Range<i64>,
    /// The cells that hold smaller values.
    lower: Vec<u128>,
    /// Whether the value stands in this row left of the main diagonal.
    is_skipped: Vec<bool>,
}

impl Board {
    fn new(rows: Range<i64>) -> Self {
        let length = (rows.end - rows.start) as usize;
        Self { rows, lower: vec![0; length], is_skipped: vec![false; length] }
    }

    fn place(&self, row: i64) -> usize {
        (row - self.rows.start) as usize
    }

    fn skip(&mut self, row: i64) {
        if self.rows.contains(&row) {
            let place = self.place(row);
            self.is_skipped[place] = true;
        }
    }

    /// Runs a known state from the row `start` to the end. With `own_columns`, the row that is a
    /// point's row plus diagonal plus that number is skipped.
    fn run(
        &mut self,
        mut state: State,
        (start, first_count): (i64, i64),
        own_columns: Option<i64>,
    ) -> Result<Layer, Error> {
        // An earlier point is at most in row start - 1, on the diagonal before `end`.
        let first_column = start + base(start) + state.end() - 1;
        let (mut points, mut origin) = (Vec::new(), base(start));
        for row in start..self.rows.end {
            let place = self.place(row);
            if !self.is_skipped[place] {
                let bit = state.insert(self.lower[place])?;
                self.lower[place] |= 1 << bit;
                points.push((row, origin + i64::from(bit)));
                own_columns.inspect(|shift| self.skip(row + origin + i64::from(bit) + shift));
            }
            let next = base(row + 1);
            (state, origin) = (state.advance((next - origin) as u32)?, next);
        }
        let columns = first_column..self.rows.end + origin + state.first_unused();
        Ok(Layer { rows: start..self.rows.end, first_count, points, columns })
    }
}

/// Computes the layers up to `value` by the greedy rule. `rows` starts at the true row 0, and the
/// true diagonal 0 is at `-diagonal_origin`.
pub(super) fn from_row_zero(
    value: usize,
    rows: Range<i64>,
    diagonal_origin: i64,
    meter: &mut Meter<'_>,
) -> Result<Vec<Layer>, Error> {
    let mut board = Board::new(rows.clone());
    let layer = |_| {
        meter.spend(board.lower.len() as u64 / ROWS_IN_A_STEP)?;
        board.is_skipped.fill(false);
        let empty = State::filled_to(-diagonal_origin - base(rows.start))?;
        board.run(empty, (rows.start, -diagonal_origin), Some(diagonal_origin))
    };
    (0..=value).map(layer).collect()
}

/// Certifies each layer within `rows`, from the level below, whose row plus diagonal plus `shift` is
/// a row here. Returns `None` unless all are certain from the row `latest_start` on.
pub(super) fn from_below(
    below: &[Layer],
    shift: i64,
    rows: Range<i64>,
    latest_start: i64,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Layer>>, Error> {
    let mut board = Board::new(rows.clone());
    let mut layers: Vec<Layer> = Vec::new();
    for (value, source) in below.iter().enumerate() {
        let lower_known = layers.last().map_or(rows.start, |layer| layer.rows.start);
        let start = lower_known.max(source.columns.start + shift);
        if source.columns.end + shift < rows.end || start > latest_start {
            return Ok(None);
        }
        meter.spend(board.lower.len() as u64 / ROWS_IN_A_STEP)?;
        let skipped = source.points.iter().map(|(row, diagonal)| row + diagonal + shift);
        board.is_skipped.fill(false);
        skipped.clone().for_each(|row| board.skip(row));
        // Each earlier row has a point or is a point's column. The point on diagonal 0 is both.
        let columns_before = source.first_count + skipped.filter(|&row| row < start).count() as i64;
        let mut candidates = Candidates::new(value, start, start - shift - columns_before + 1)?;
        let Some(state) = converge(&mut candidates, &board, latest_start, meter)? else {
            return Ok(None);
        };
        layers.push(board.run(state, (candidates.row, candidates.count), None)?);
    }
    Ok(Some(layers))
}

/// Returns the true state, if the candidates come down to it by the row `latest_start`.
fn converge(
    candidates: &mut Candidates,
    board: &Board,
    latest_start: i64,
    meter: &mut Meter<'_>,
) -> Result<Option<State>, Error> {
    while candidates.certain().is_none() && candidates.row < latest_start {
        let place = board.place(candidates.row);
        candidates.run_row((!board.is_skipped[place]).then_some(board.lower[place]), meter)?;
    }
    Ok(candidates.certain())
}
