//! The P-positions of a vector game, by a sieve that jumps over the cells that are won.
//!
//! A *row* fixes all heaps but the last, which is the *column*. Each P-position makes the cells along
//! each of its rays won. For every ray the sieve keeps the set of lines that are used in that way, and
//! in each row it jumps ahead until it finds a column that is free in all of them.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;

use super::lines::Lines;
use super::rules::{Family, Play, Rules, advance, less};
use super::shadow::{Across, Along, FAR, Targets, multiples};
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
    meter.expect_steps(rows.saturating_mul(steps_for_a_row(&rules)))?;
    meter.expect_memory(rows.saturating_mul(8))?;
    let mut cells = Sieve::new(&rules, play, bounds, rows as usize, meter)?.run(meter)?;
    cells.iter_mut().for_each(|cell| cell.swap(longest, HEAPS - 1));
    cells.sort_unstable();
    Ok(cells)
}

struct Sieve<'a, const HEAPS: usize> {
    rules: &'a Rules<HEAPS>,
    play: Play,
    along: Vec<Along<HEAPS>>,
    across: Vec<Across<HEAPS>>,
    /// Bit k says that a move takes k from the column, and nothing else.
    near: u64,
    /// The rays across the rows whose first move stays in the row, with what that move takes.
    starting_in_row: Vec<(usize, u64)>,
    targets: Targets<HEAPS>,
    lost_but_forbidden: Vec<[u64; HEAPS]>,
    /// For a forbidden cell and a step, whether the ray from there ever reaches an allowed cell.
    ways_out: HashMap<([u64; HEAPS], [u32; HEAPS]), bool>,
    /// All the memory but that of the shadows along the row.
    bytes: u64,
}

impl<'a, const HEAPS: usize> Sieve<'a, HEAPS> {
    fn new(
        rules: &'a Rules<HEAPS>,
        play: Play,
        bounds: [u64; HEAPS],
        rows: usize,
        meter: &Meter<'_>,
    ) -> Result<Self, Error> {
        let (mut along, mut by_step, mut near) = (Vec::new(), BTreeMap::new(), 0);
        for family in rules.families.iter().filter_map(|family| family.within(bounds)) {
            let mut repeats = 1_u64;
            if stays_in_row(family.step) {
                along.push(Along::new(family));
                repeats = multiples(family.step[HEAPS - 1].into());
            } else {
                let new = || Across::new(family.step, bounds);
                by_step.entry(family.step).or_insert_with(new).first_moves.push(family.first);
            }
            if stays_in_row(family.first) {
                near |= repeats.unbounded_shl(family.first[HEAPS - 1]);
            }
        }
        let across = Vec::from_iter(by_step.into_values());
        let starting_in_row = across.iter().enumerate().flat_map(|(index, rays)| {
            let first_moves = rays.first_moves.iter().filter(|&&first| stays_in_row(first));
            first_moves.map(move |first| (index, first[HEAPS - 1].into()))
        });
        let sheets: u64 = across.iter().map(|rays| rays.ring as u64).sum();
        let bytes =
            sheets.saturating_mul(size_of::<Lines>() as u64).saturating_add(8 * rows as u64);
        meter.expect_memory(bytes)?;
        let mut row_starts = Vec::new();
        row_starts.try_reserve_exact(rows).map_err(|_| Error::no_memory(rows))?;
        Ok(Self {
            rules,
            play,
            along,
            starting_in_row: starting_in_row.collect(),
            across,
            near,
            targets: Targets { cells: Vec::new(), row_starts, bounds },
            lost_but_forbidden: Vec::new(),
            ways_out: HashMap::default(),
            bytes,
        })
    }

    fn run(mut self, meter: &mut Meter<'_>) -> Result<Vec<[u64; HEAPS]>, Error> {
        let (mut row, bounds) = ([0; HEAPS], self.targets.bounds);
        let mut terminal = self.rules.terminal.iter().map(|cell| cell.map(u64::from)).peekable();
        loop {
            self.enter_row(row, meter)?;
            let mut column = 0;
            // A terminal cell is lost although it lies on a used line, so the scan stops at each.
            while let Some(cell) = terminal.next_if(|cell| cell[..HEAPS - 1] <= row[..HEAPS - 1]) {
                if cell[..HEAPS - 1] == row[..HEAPS - 1] && cell[HEAPS - 1] < bounds[HEAPS - 1] {
                    self.scan(row, column..cell[HEAPS - 1], meter)?;
                    self.add(cell, meter)?;
                    column = cell[HEAPS - 1] + 1;
                }
            }
            self.scan(row, column..bounds[HEAPS - 1], meter)?;
            if !advance(&mut row[..HEAPS - 1], &bounds) {
                self.targets.cells.reserve_exact(self.lost_but_forbidden.len());
                self.targets.cells.append(&mut self.lost_but_forbidden);
                return Ok(self.targets.cells);
            }
        }
    }

    /// Casts the shadows that start in this row, from the P-positions of earlier rows.
    fn enter_row(&mut self, row: [u64; HEAPS], meter: &mut Meter<'_>) -> Result<(), Error> {
        meter.solved = self.targets.row_starts.len() as u64;
        meter.spend(steps_for_a_row(self.rules))?;
        self.targets.row_starts.push(self.targets.cells.len());
        self.along.iter_mut().for_each(|shadow| shadow.enter_row(row, &self.targets));
        let mut across = self.across.iter_mut();
        across.try_for_each(|shadow| shadow.enter_row(row, &self.targets, &mut self.bytes, meter))
    }

    fn scan(
        &mut self,
        mut cell: [u64; HEAPS],
        columns: Range<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let mut column = columns.start;
        while column < columns.end {
            let Some(mut used) = self.window(column, meter)? else { break };
            while let offset @ ..64 = used.trailing_ones() {
                cell[HEAPS - 1] = column + u64::from(offset);
                if cell[HEAPS - 1] >= columns.end {
                    return Ok(());
                }
                let shadow = if self.add(cell, meter)? { self.near | 1 } else { 1 };
                used |= shadow << offset;
            }
            column = self.across.iter().fold(column + 64, |column, shadow| shadow.skip(column));
        }
        Ok(())
    }

    /// Returns a bit for each won column among the 64 from `start` on, or `None` if all the rest are won.
    fn window(&mut self, start: u64, meter: &mut Meter<'_>) -> Result<Option<u64>, Error> {
        let (mut used, mut eighths, mut bytes) = (0, 8 + 2 * self.across.len() as u64, self.bytes);
        for shadow in &mut self.along {
            eighths += shadow.pass_to(start, &self.targets) + shadow.window_cost();
            if shadow.is_total() {
                return meter.spend(eighths / 8).map(|()| None);
            }
            used |= shadow.window(start, &self.targets);
            bytes += shadow.bytes();
            meter.expect_memory(bytes)?;
        }
        meter.spend(eighths / 8)?;
        Ok(Some(self.across.iter().fold(used, |used, shadow| used | shadow.window(start))))
    }

    /// Takes note of a cell from which no move reaches a P-position, and says if it casts a shadow.
    fn add(&mut self, cell: [u64; HEAPS], meter: &mut Meter<'_>) -> Result<bool, Error> {
        meter.spend(1 + self.starting_in_row.len() as u64 / 4)?;
        if self.play == Play::Misere && !self.has_move(cell, meter)? {
            return Ok(false);
        }
        if self.rules.is_forbidden(&cell) {
            self.lost_but_forbidden.push(cell);
            return Ok(false);
        }
        if self.targets.cells.len() == self.targets.cells.capacity() {
            self.make_room(meter)?;
        }
        self.targets.cells.push(cell);
        for &(index, take) in &self.starting_in_row {
            self.across[index].cast(cell[HEAPS - 1] + take, &mut self.bytes, meter)?;
        }
        Ok(true)
    }

    #[cold]
    fn make_room(&mut self, meter: &Meter<'_>) -> Result<(), Error> {
        let cells = &mut self.targets.cells;
        let more = cells.len() / 8 + 16;
        self.bytes += (more * size_of::<[u64; HEAPS]>()) as u64;
        // An allocator that cannot extend the list holds the old one beside the new.
        meter.expect_memory(self.bytes + bytes_of(cells))?;
        cells.try_reserve_exact(more).map_err(|_| Error::no_memory(cells.len() + more))
    }

    fn has_move(&mut self, cell: [u64; HEAPS], meter: &mut Meter<'_>) -> Result<bool, Error> {
        let families = self.rules.families_from(&cell);
        for (tried, family) in families.iter().enumerate() {
            if self.has_move_in(family, cell, meter)? {
                return meter.spend(tried as u64 / 8).map(|()| true);
            }
        }
        meter.spend(families.len() as u64 / 8).map(|()| false)
    }

    /// Remembers how a run of forbidden cells ends, so that no ray walks along one twice.
    fn has_move_in(
        &mut self,
        family: &Family<HEAPS>,
        cell: [u64; HEAPS],
        meter: &mut Meter<'_>,
    ) -> Result<bool, Error> {
        let (mut passed, mut next) = (Vec::new(), less(&cell, family.first));
        let is_found = loop {
            let Some(to) = next.filter(|to| self.rules.is_forbidden(to)) else {
                break next.is_some();
            };
            meter.spend(2)?;
            match self.ways_out.get(&(to, family.step)) {
                _ if family.is_leap() => break false,
                Some(&is_found) => break is_found,
                None => passed.push((to, family.step)),
            }
            next = less(&to, family.step);
        };
        self.bytes += 3 * size_of_val(&passed[..]) as u64;
        meter.expect_memory(self.bytes)?;
        self.ways_out.extend(passed.into_iter().map(|key| (key, is_found)));
        Ok(is_found)
    }
}

/// Each family finds its earlier row, in a few passes over the heaps.
fn steps_for_a_row<const HEAPS: usize>(rules: &Rules<HEAPS>) -> u64 {
    1 + (rules.families.len() * (1 + HEAPS / 8)) as u64
}

fn stays_in_row<const HEAPS: usize>(take: [u32; HEAPS]) -> bool {
    take[..HEAPS - 1].iter().all(|&take| take == 0)
}
