//! The cells of the sieve's current row that some families of moves make won.

use foldhash::HashMap;

use super::lines::Lines;
use super::rules::Family;
use crate::budget::Meter;
use crate::error::Error;

/// No sieve that ends reaches this column, so a larger bound means the same.
pub(super) const FAR: u64 = 1 << 62;
/// A set of lines with its entry in a table, before it holds anything.
const SHEET_BYTES: u64 = 256;

pub(super) struct Shadow<const HEAPS: usize> {
    /// The first move of each family.
    pub(super) first_moves: Vec<[u32; HEAPS]>,
    step: [u32; HEAPS],
    shape: Shape<HEAPS>,
}

enum Shape<const HEAPS: usize> {
    /// A leap. It has the won columns of the current row, in order.
    Points(Vec<u64>),
    /// A ray along the row. It has the first won column for each remainder modulo the step, and the
    /// largest of those.
    Along { firsts: HashMap<u64, u64>, last: u64 },
    /// A ray across rows. The rows that it passes through form a *sheet*, which is named by the first
    /// of them. In the current row's sheet, a column lies on the line `column + offset`.
    Across { names: HashMap<[u64; HEAPS], usize>, sheets: Vec<Lines>, current: usize, offset: u64 },
}

impl<const HEAPS: usize> Shadow<HEAPS> {
    /// Parallel rays across the rows share a shadow. They may use alternate lines, so that only their
    /// union has long runs to jump over.
    pub(super) fn all(families: impl Iterator<Item = Family<HEAPS>>) -> Vec<Self> {
        let mut shadows: Vec<Self> = Vec::new();
        for family in families {
            let is_shared = |shadow: &&mut Self| {
                shadow.step == family.step && matches!(shadow.shape, Shape::Across { .. })
            };
            match shadows.iter_mut().find(is_shared) {
                Some(shadow) => shadow.first_moves.push(family.first),
                None => shadows.push(Self::new(family)),
            }
        }
        shadows
    }

    fn new(family: Family<HEAPS>) -> Self {
        let shape = match family.step.iter().position(|&step| step > 0) {
            None => Shape::Points(Vec::new()),
            Some(heap) if heap == HEAPS - 1 => Shape::Along { firsts: HashMap::default(), last: 0 },
            Some(_) => Shape::Across {
                names: HashMap::default(),
                sheets: Vec::new(),
                current: 0,
                offset: 0,
            },
        };
        Self { first_moves: vec![family.first], step: family.step, shape }
    }

    fn column_step(&self) -> u64 {
        self.step[HEAPS - 1].into()
    }

    pub(super) fn enter_row(&mut self, mut row: [u64; HEAPS], bounds: [u64; HEAPS]) {
        let (step, column_step) = (self.step.map(u64::from), self.column_step());
        match &mut self.shape {
            Shape::Points(columns) => columns.clear(),
            Shape::Along { firsts, last } => {
                firsts.clear();
                *last = 0;
            }
            Shape::Across { names, sheets, current, offset } => {
                let steps_in = |cell: &[u64; HEAPS]| {
                    (0..HEAPS - 1)
                        .filter_map(|heap| cell[heap].checked_div(step[heap]))
                        .min()
                        .unwrap_or(0)
                };
                let steps = steps_in(&row);
                (0..HEAPS - 1).for_each(|heap| row[heap] -= steps * step[heap]);
                *offset = (steps_in(&bounds) - steps).saturating_mul(column_step).min(FAR);
                *current = *names.entry(row).or_insert(sheets.len());
                sheets.resize_with(names.len(), Lines::default);
            }
        }
    }

    /// Adds a column from which a first move reaches a P-position. A family's columns come in order.
    pub(super) fn cast(
        &mut self,
        column: u64,
        bytes: &mut u64,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        let step = self.column_step();
        match &mut self.shape {
            Shape::Points(columns) => columns.push(column),
            Shape::Along { firsts, last } => {
                *last = (*last).max(*firsts.entry(column % step).or_insert(column))
            }
            Shape::Across { sheets, current, offset, .. } => {
                *bytes += sheets[*current].growth(column + *offset);
                meter.expect_memory(*bytes + SHEET_BYTES * sheets.len() as u64)?;
                sheets[*current].insert(column + *offset);
            }
        }
        Ok(())
    }

    /// Returns a bit for each won column among the 64 from `start` on.
    #[inline]
    pub(super) fn window(&self, start: u64) -> u64 {
        let step = self.column_step();
        match &self.shape {
            Shape::Points(columns) => {
                let near = columns[columns.partition_point(|&column| column < start)..].iter();
                near.take_while(|&&column| column < start + 64)
                    .fold(0, |bits, column| bits | 1 << (column - start))
            }
            Shape::Along { firsts, .. } if firsts.is_empty() => 0,
            Shape::Along { last, .. } if step == 1 => {
                u64::MAX.checked_shl(last.saturating_sub(start).min(64) as u32).unwrap_or(0)
            }
            Shape::Along { firsts, .. } => {
                let repeats =
                    (0..64).step_by(step.min(64) as usize).fold(0_u64, |bits, bit| bits | 1 << bit);
                (0..step.min(64)).fold(0, |bits, bit| {
                    let first = firsts
                        .get(&((start + bit) % step))
                        .map_or(64, |first| first.saturating_sub(start).clamp(bit, 64));
                    bits | repeats.checked_shl(first as u32).unwrap_or(0)
                })
            }
            Shape::Across { sheets, current, offset, .. } => {
                sheets[*current].window(start + offset)
            }
        }
    }

    /// Returns `column`, or a later one if all from `column` up to it are won.
    pub(super) fn skip(&self, column: u64) -> u64 {
        match &self.shape {
            Shape::Along { firsts, last }
                if firsts.len() as u64 == self.column_step() && column >= *last =>
            {
                column.max(FAR)
            }
            Shape::Across { sheets, current, offset, .. } => {
                sheets[*current].next_free(column + offset) - offset
            }
            _ => column,
        }
    }
}
