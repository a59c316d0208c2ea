//! Unproven P-positions far beyond any grid, for Wythoff's game with added leaps and cells.
//!
//! The P-positions form two *beams*, one on each side of the main diagonal. Within a beam, a point's
//! *row* is its smaller heap, and its *diagonal* is the difference of its heaps. A row has a point
//! unless it is the larger heap of a point of the other beam, which lies 1/φ as far out. The point takes
//! the first diagonal that the rules leave free. So a block of rows follows from blocks nearer to the
//! origin, if the greedy rule starts some rows early: it soon forgets a wrong start.

use std::rc::Rc;

use foldhash::HashMap;

use super::from_grid::Sample;
use crate::budget::Meter;
use crate::error::Error;
use crate::golden::floor_div_phi;
use crate::vectors::{Family, Play, Rules};

pub(super) const BLOCK: i128 = 256;
/// The rows that come from the grid. The rest of the grid tests the recursion.
const GRID_ROWS: i128 = 1 << 13;
const TESTED_ROWS: i128 = 1 << 15;
/// How far a point may stray from the golden line.
pub(super) const STRAY: i128 = 64;
/// A block in its table.
const BLOCK_BYTES: u64 = 2 * BLOCK as u64 + 200;
/// Stands for the diagonal of a row without a point.
const NO_POINT: i16 = i16::MIN;

#[derive(PartialEq, Eq)]
pub(super) struct Block {
    /// How many points of the beam lie in earlier rows.
    before: i128,
    /// The diagonal of each row's point, less `before`.
    diagonals: [i16; BLOCK as usize],
}

impl Block {
    /// Yields each point as its row and its column, relative to the block's first row and to the
    /// column `start + before`.
    fn points(&self) -> impl Iterator<Item = (i64, i64)> {
        let rows = (0..).zip(&self.diagonals).filter(|point| *point.1 != NO_POINT);
        rows.map(|(row, &diagonal)| (row, row + i64::from(diagonal)))
    }
}

/// What is fixed about one beam.
struct Beam {
    /// Each leap as the rows and the diagonals that it goes back.
    leaps: Vec<(usize, i64)>,
    /// The diagonal of each row of the grid.
    diagonals: Vec<Option<i64>>,
    /// The points before a row, plus the other beam's points with an earlier column, less the row.
    surplus: i128,
    /// The diagonals that are out of play, less the points.
    gaps: i128,
}

pub(super) struct Beams {
    pub(super) sample: Sample,
    beams: [Beam; 2],
    /// How many rows early the greedy rule starts.
    run_in: i128,
    blocks: HashMap<(usize, i128), Option<Rc<Block>>>,
    most_blocks: usize,
    /// The steps that have not been charged yet.
    pub(super) steps: u64,
}

impl Beams {
    /// The side of the grid that [`sample`](Self::sample) covers.
    pub(super) const SIDE: i128 = 2 * TESTED_ROWS;

    /// Returns `None` for other games, and if no run-in reproduces the grid.
    pub(super) fn new(
        rules: &Rules<2>,
        play: Play,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Error> {
        let lines = [[1, 0], [0, 1], [1, 1]].map(|step| Family { first: step, step });
        let is_wythoffs = |family: &Family<2>| {
            family.is_leap()
                || lines
                    .iter()
                    .any(|line| line.step == family.step && line.allows(&family.first, &[0, 0]))
        };
        if !rules.families.iter().all(is_wythoffs)
            || !lines.iter().all(|line| rules.families.contains(line))
        {
            return Ok(None);
        }
        let sample = Sample::new(rules, play, Self::SIDE as u64, meter)?;
        let (beams, most_blocks) = (
            [0, 1].map(|side| Beam::new(rules, &sample, side)),
            (meter.memory_limit() / 4 / BLOCK_BYTES).min(1 << 19) as usize,
        );
        let mut beams = Self {
            sample,
            beams,
            run_in: 64,
            blocks: HashMap::default(),
            most_blocks: most_blocks.max(1 << 12),
            steps: 0,
        };
        meter.expect_memory(beams.bytes())?;
        while beams.run_in <= GRID_ROWS / 2 {
            let mut tested =
                (GRID_ROWS / BLOCK..TESTED_ROWS / BLOCK).flat_map(|index| [(0, index), (1, index)]);
            let is_right = tested.all(|(side, index)| {
                beams
                    .block(side, index)
                    .is_some_and(|block| *block == beams.beams[side].block(index))
            });
            meter.spend(std::mem::take(&mut beams.steps))?;
            // Rarer situations than the grid has may take longer to heal, so the run-in doubles once more.
            beams.run_in *= 2;
            beams.blocks.clear();
            if is_right {
                return Ok(Some(beams));
            }
        }
        Ok(None)
    }

    /// Returns the most memory that this will hold.
    pub(super) fn bytes(&self) -> u64 {
        self.most_blocks as u64 * BLOCK_BYTES + 48 * Self::SIDE as u64
    }

    /// Shows `visit` the points of one beam in some rows, relative to the first row and to `column`.
    pub(super) fn visit(
        &mut self,
        side: usize,
        rows: std::ops::Range<i128>,
        column: i128,
        mut visit: impl FnMut(i64, i64),
    ) -> Option<()> {
        for index in rows.start / BLOCK..=(rows.end - 1) / BLOCK {
            let (block, start) = (self.block(side, index)?, index * BLOCK);
            let (row_shift, column_shift) = (
                (start - rows.start) as i64,
                (start + block.before - column).clamp(-1 << 40, 1 << 40) as i64,
            );
            let wanted =
                (rows.start - start).max(0) as usize..(rows.end - start).min(BLOCK) as usize;
            for (row, &diagonal) in (wanted.start as i64..)
                .zip(&block.diagonals[wanted])
                .filter(|point| *point.1 != NO_POINT)
            {
                visit(row + row_shift, row + i64::from(diagonal) + column_shift);
            }
            self.steps += 6;
        }
        Some(())
    }

    /// This recurses once for each Zeckendorf digit of the index, which has fewer than 170.
    fn block(&mut self, side: usize, index: i128) -> Option<Rc<Block>> {
        if let Some(block) = self.blocks.get(&(side, index)) {
            return block.clone();
        }
        let block = if index * BLOCK < GRID_ROWS + self.run_in.min(GRID_ROWS) {
            Some(self.beams[side].block(index))
        } else {
            self.compute(side, index)
        };
        if self.blocks.len() >= self.most_blocks {
            self.blocks.clear();
        }
        self.blocks.entry((side, index)).insert_entry(block.map(Rc::new)).get().clone()
    }

    fn compute(&mut self, side: usize, index: i128) -> Option<Block> {
        let (start, length) = (index * BLOCK - self.run_in, (self.run_in + BLOCK) as usize);
        self.steps += length as u64 / 3;
        let (is_skipped, skipped_before) = self.skipped_rows(side, start, length)?;
        let beam = &self.beams[side];
        let (run_in, first_count) = (self.run_in as usize, start - skipped_before + beam.surplus);
        let placed = beam.place(&is_skipped)?;
        let count = is_skipped[..run_in].iter().filter(|&&is_skipped| !is_skipped).count() as i64;
        let relative = |row: usize| {
            placed[run_in + row]
                .map_or(NO_POINT, |diagonal| (diagonal as i64 + beam.gaps as i64 - count) as i16)
        };
        Some(Block {
            before: first_count + i128::from(count),
            diagonals: std::array::from_fn(relative),
        })
    }

    /// Returns which rows from `start` on belong to the other beam, and how many earlier ones do.
    fn skipped_rows(
        &mut self,
        side: usize,
        start: i128,
        length: usize,
    ) -> Option<(Vec<bool>, i128)> {
        let source = floor_div_phi(&(start as u128)) as i128;
        let (mut is_skipped, mut before) = (vec![false; length], None);
        for index in (source - STRAY) / BLOCK..=(source + length as i128 * 5 / 8 + STRAY) / BLOCK {
            let block = self.block(1 - side, index)?;
            let (shift, mut earlier) =
                (i64::try_from(index * BLOCK + block.before - start).ok()?, 0);
            for row in block.points().map(|(_, column)| column + shift) {
                earlier += i64::from(row < 0);
                if let Some(row) = usize::try_from(row).ok().and_then(|row| is_skipped.get_mut(row))
                {
                    *row = true;
                }
            }
            *before.get_or_insert(block.before) += i128::from(earlier);
        }
        Some((is_skipped, before?))
    }
}

impl Beam {
    /// Side 0 has the points whose first heap is the smaller.
    fn new(rules: &Rules<2>, sample: &Sample, side: usize) -> Self {
        let diagonals_of = |side: usize| {
            let mut diagonals = vec![None; TESTED_ROWS as usize];
            for cell in sample
                .cells
                .iter()
                .filter(|cell| cell[side] < cell[1 - side].min(TESTED_ROWS as u64))
            {
                diagonals[cell[side] as usize] = Some((cell[1 - side] - cell[side]) as i64);
            }
            diagonals
        };
        let (diagonals, others, end) =
            (diagonals_of(side), diagonals_of(1 - side), TESTED_ROWS as i64);
        let count = diagonals.iter().flatten().count() as i64;
        let skipped = (0..)
            .zip(others)
            .filter(|&(row, diagonal)| diagonal.is_some_and(|diagonal| row + diagonal < end))
            .count() as i64;
        // Well below the count, every diagonal is out of play.
        let settled = count - 4 * STRAY as i64;
        let recent =
            diagonals.iter().flatten().filter(|&&diagonal| diagonal >= settled).count() as i64;
        let leap = |family: &Family<2>| {
            (
                family.first[side] as usize,
                i64::from(family.first[1 - side]) - i64::from(family.first[side]),
            )
        };
        let leaps = rules.families.iter().filter(|family| family.is_leap()).map(leap).collect();
        Self {
            leaps,
            diagonals,
            surplus: (count + skipped - end).into(),
            gaps: (settled + recent - count).into(),
        }
    }

    fn block(&self, index: i128) -> Block {
        let (earlier, rows) = self.diagonals.split_at((index * BLOCK) as usize);
        let before = earlier.iter().flatten().count() as i64;
        Block {
            before: before.into(),
            diagonals: std::array::from_fn(|row| {
                rows[row].map_or(NO_POINT, |diagonal| (diagonal - before) as i16)
            }),
        }
    }

    /// Runs the greedy rule from a start without holes, and returns each row's diagonal.
    fn place(&self, is_skipped: &[bool]) -> Option<Vec<Option<u32>>> {
        let room = is_skipped.len() + 4 * STRAY as usize;
        let (mut diagonals, mut columns) = (vec![false; room + 1], vec![false; 2 * room]);
        let (mut placed, mut first_free) = (vec![None; is_skipped.len()], 0);
        for row in (0..is_skipped.len()).filter(|&row| !is_skipped[row]) {
            let is_leap_away = |diagonal: usize| {
                self.leaps.iter().any(|&(rows, back)| {
                    row >= rows
                        && placed[row - rows].is_some_and(|earlier: u32| {
                            i64::from(earlier) + back == diagonal as i64
                        })
                })
            };
            let diagonal = (first_free..room).find(|&diagonal| {
                !(diagonals[diagonal] | columns[row + diagonal]) && !is_leap_away(diagonal)
            })?;
            (diagonals[diagonal], columns[row + diagonal], placed[row]) =
                (true, true, Some(diagonal as u32));
            first_free += diagonals[first_free..].iter().take_while(|&&is_used| is_used).count();
        }
        Some(placed)
    }
}
