//! The P-positions of a vector game, by a sieve that jumps over the cells that are won.
//!
//! A *row* fixes all heaps but the last, which is the *column*. Each P-position makes the cells along
//! each of its rays won. For every ray the sieve keeps the set of lines that are used in that way, and
//! in each row it jumps ahead until it finds a column that is free in all of them.

use super::rules::{Play, Rules, advance};
use super::shadow::{FAR, Shadow};
use crate::budget::Meter;
use crate::budget::footprint::bytes_of;
use crate::error::Error;

/// Returns the P-positions whose heaps are below `bounds`, in order.
pub(crate) fn p_positions<const HEAPS: usize>(
    rules: &Rules<HEAPS>,
    play: Play,
    mut bounds: [u64; HEAPS],
    meter: &mut Meter<'_>,
) -> Result<Vec<[u64; HEAPS]>, Error> {
    // The longest side becomes the column, since a row costs about the same whatever its length.
    let Some(longest) =
        (0..HEAPS).max_by_key(|&heap| bounds[heap]).filter(|_| !bounds.contains(&0))
    else {
        return Ok(Vec::from_iter((HEAPS == 0 && play == Play::Normal).then_some([0; HEAPS])));
    };
    bounds.swap(longest, HEAPS - 1);
    let (rules, bounds) = (rules.swapped(longest, HEAPS - 1), bounds.map(|bound| bound.min(FAR)));
    let rows = bounds[..HEAPS - 1].iter().fold(1, |rows: u64, &bound| rows.saturating_mul(bound));
    meter.expect_steps(rows.saturating_mul(1 + rules.families.len() as u64))?;
    meter.expect_memory(rows.saturating_mul(8))?;
    let mut cells = Sieve::new(&rules, play, bounds).run(meter)?;
    cells.iter_mut().for_each(|cell| cell.swap(longest, HEAPS - 1));
    cells.sort_unstable();
    Ok(cells)
}

struct Sieve<'a, const HEAPS: usize> {
    rules: &'a Rules<HEAPS>,
    play: Play,
    bounds: [u64; HEAPS],
    shadows: Vec<Shadow<HEAPS>>,
    /// The P-positions on which a move may land, and where each row starts among them.
    targets: Vec<[u64; HEAPS]>,
    row_starts: Vec<usize>,
    lost_but_forbidden: Vec<[u64; HEAPS]>,
    shadow_bytes: u64,
}

impl<'a, const HEAPS: usize> Sieve<'a, HEAPS> {
    fn new(rules: &'a Rules<HEAPS>, play: Play, bounds: [u64; HEAPS]) -> Self {
        let shadows = Shadow::all(rules.families.iter().filter_map(|family| family.within(bounds)));
        let (targets, row_starts, lost_but_forbidden) = Default::default();
        Self {
            rules,
            play,
            bounds,
            shadows,
            targets,
            row_starts,
            lost_but_forbidden,
            shadow_bytes: 0,
        }
    }

    fn run(mut self, meter: &mut Meter<'_>) -> Result<Vec<[u64; HEAPS]>, Error> {
        let (mut row, mut terminal) =
            ([0; HEAPS], self.rules.terminal.iter().map(|cell| cell.map(u64::from)).peekable());
        loop {
            self.enter_row(row, meter)?;
            let mut column = 0;
            // A terminal cell is lost although it lies on a used line, so the scan stops at each.
            while let Some(cell) = terminal.next_if(|cell| cell[..HEAPS - 1] <= row[..HEAPS - 1]) {
                if cell[..HEAPS - 1] == row[..HEAPS - 1] && cell[HEAPS - 1] < self.bounds[HEAPS - 1]
                {
                    self.scan(row, column..cell[HEAPS - 1], meter)?;
                    self.add(cell, meter)?;
                    column = cell[HEAPS - 1] + 1;
                }
            }
            self.scan(row, column..self.bounds[HEAPS - 1], meter)?;
            if !advance(&mut row[..HEAPS - 1], &self.bounds) {
                self.targets.append(&mut self.lost_but_forbidden);
                return Ok(self.targets);
            }
        }
    }

    /// Casts the shadows that start in this row, from the P-positions of earlier rows.
    fn enter_row(&mut self, row: [u64; HEAPS], meter: &mut Meter<'_>) -> Result<(), Error> {
        meter.solved = self.row_starts.len() as u64;
        meter.spend(1 + self.rules.families.len() as u64)?;
        self.row_starts.push(self.targets.len());
        for shadow in &mut self.shadows {
            shadow.enter_row(row, self.bounds);
            for family in 0..shadow.first_moves.len() {
                let first = shadow.first_moves[family].map(u64::from);
                let index = (0..HEAPS - 1).try_fold(0, |index, heap| {
                    Some(index * self.bounds[heap] + row[heap].checked_sub(first[heap])?)
                });
                let Some(&[start, end, ..]) = index.map(|index| &self.row_starts[index as usize..])
                else {
                    continue;
                };
                meter.spend((end - start) as u64 / 2)?;
                for source in &self.targets[start..end] {
                    shadow.cast(
                        source[HEAPS - 1] + first[HEAPS - 1],
                        &mut self.shadow_bytes,
                        meter,
                    )?;
                }
            }
        }
        Ok(())
    }

    fn scan(
        &mut self,
        mut cell: [u64; HEAPS],
        columns: std::ops::Range<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let mut column = columns.start;
        while column < columns.end {
            meter.spend(1 + self.shadows.len() as u64 / 4)?;
            let used = self.shadows.iter().fold(0, |used, shadow| used | shadow.window(column));
            column += u64::from(used.trailing_ones());
            if used == u64::MAX {
                column = self.shadows.iter().fold(column, |column, shadow| shadow.skip(column));
            } else if column < columns.end {
                cell[HEAPS - 1] = column;
                self.add(cell, meter)?;
                column += 1;
            }
        }
        Ok(())
    }

    /// Takes note of a cell from which no move reaches a P-position.
    fn add(&mut self, cell: [u64; HEAPS], meter: &Meter<'_>) -> Result<(), Error> {
        if self.play == Play::Misere && self.rules.moves(&cell).next().is_none() {
            return Ok(());
        }
        if self.rules.is_forbidden(&cell) {
            self.lost_but_forbidden.push(cell);
            return Ok(());
        }
        self.targets.push(cell);
        for shadow in &mut self.shadows {
            for family in 0..shadow.first_moves.len() {
                let first = shadow.first_moves[family].map(u64::from);
                if first[..HEAPS - 1].iter().all(|&take| take == 0) {
                    shadow.cast(
                        cell[HEAPS - 1] + first[HEAPS - 1],
                        &mut self.shadow_bytes,
                        meter,
                    )?;
                }
            }
        }
        meter
            .expect_memory(self.shadow_bytes + bytes_of(&self.targets) + bytes_of(&self.row_starts))
    }
}
