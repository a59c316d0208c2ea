//! The sweep that places Wythoff's Grundy values one *band* of 64 values at a time.
//!
//! It keeps a bit for each cell that is still *open*, that is, has no value yet. A *strip* is a row of
//! tiles. `docs/proofs/wythoff-grundy.md` proves the method.

mod tile;

use std::collections::VecDeque;

pub(super) use self::tile::SIDE;
use self::tile::{Lines, Tile};
use crate::budget::Meter;
use crate::budget::footprint::bytes_of;
use crate::error::Error;

const CELLS_IN_A_STEP: u64 = 5;
/// Passing over this many tiles is about one step.
const LOOKS_IN_A_STEP: u64 = 32;

/// Returns about the steps that placing `cells` takes. It only decides whether to try.
pub(super) fn steps_for(cells: u128) -> Option<u64> {
    (cells / 9 * 2).try_into().ok()
}

/// Keeps some of the values that a sweep places.
pub(super) trait Recorder {
    /// Returns a function that sees each try in the tile with this corner, or `None` to see nothing. The
    /// function gets the row and the column within the tile, and the value's bit, which is 0 after a failure.
    fn watch(
        &mut self,
        corner: [usize; 2],
        first_value: usize,
    ) -> Option<impl FnMut(usize, usize, u64)>;
    fn bytes(&self) -> u64;
}

#[derive(Clone)]
enum Slot {
    /// No band has entered the tile, so it takes no memory.
    Fresh,
    Open(Box<Tile>),
    Closed,
}

#[derive(Clone)]
struct Strip {
    /// The tiles before this one are closed.
    first_open: usize,
    /// The tile of the first slot. A tile outside the slots is fresh.
    first_slot: usize,
    slots: VecDeque<Slot>,
}

impl Strip {
    /// Returns the slot of a tile, and adds the new slots to `bytes`.
    fn slot(&mut self, tile: usize, bytes: &mut u64) -> &mut Slot {
        let old_capacity = self.slots.capacity();
        if self.slots.is_empty() {
            self.first_slot = tile;
        }
        while self.first_slot > tile {
            self.first_slot -= 1;
            self.slots.push_front(Slot::Fresh);
        }
        self.slots.resize(self.slots.len().max(tile - self.first_slot + 1), Slot::Fresh);
        *bytes += ((self.slots.capacity() - old_capacity) * size_of::<Slot>()) as u64;
        &mut self.slots[tile - self.first_slot]
    }

    fn drop_closed_tiles(&mut self) {
        while self.first_slot == self.first_open && matches!(self.slots.front(), Some(Slot::Closed))
        {
            self.slots.pop_front();
            (self.first_open, self.first_slot) = (self.first_open + 1, self.first_slot + 1);
        }
    }
}

/// The values of the band that each line of one direction lacks, in groups of 64 lines.
#[derive(Default)]
struct Lacking {
    /// The band touches no group before this one.
    origin: usize,
    groups: Vec<[u64; SIDE]>,
    live: Vec<u64>,
}

impl Lacking {
    fn restart(&mut self, origin: usize) {
        self.origin = origin;
        self.groups.clear();
        self.live.clear();
    }

    /// Returns the place of a group, which then exists together with the next.
    #[inline]
    fn reach(&mut self, group: usize) -> usize {
        let length = group - self.origin + 2;
        if self.live.len() < length {
            if self.groups.capacity() < length {
                self.groups.reserve_exact(length + length / 8 - self.groups.len());
            }
            self.groups.resize(length, [u64::MAX; SIDE]);
            self.live.resize(length, u64::MAX);
        }
        length - 2
    }
}

/// The cells (r, c) with r ≤ c, up to a last row and a last column. The others are their mirror images.
pub(super) struct Sweep {
    last: [usize; 2],
    /// All values below this one are placed.
    pub(super) first_value: usize,
    strips: Vec<Strip>,
    /// Where the current band goes on. An error leaves the sweep between two strips.
    next_strip: usize,
    columns: Lacking,
    /// Group g + 1 starts with the diagonal 64g.
    diagonals: Lacking,
    /// The tiles that lie fewer than this many to the right of the main diagonal have only full diagonals.
    full_diagonals: usize,
    tile_bytes: u64,
}

impl Sweep {
    const TILE_BYTES: u64 = size_of::<Tile>() as u64 + 16;

    pub(super) fn new(last: [usize; 2], meter: &Meter<'_>) -> Result<Self, Error> {
        let count = last[0] / SIDE + 1;
        meter.expect_memory(count as u64 * size_of::<Strip>() as u64)?;
        let mut strips = Vec::new();
        strips.try_reserve_exact(count).map_err(|_| Error::no_memory(count))?;
        strips.extend((0..count).map(|first_open| Strip {
            first_open,
            first_slot: 0,
            slots: VecDeque::new(),
        }));
        let (columns, diagonals) = Default::default();
        Ok(Self {
            last,
            first_value: 0,
            strips,
            next_strip: 0,
            columns,
            diagonals,
            full_diagonals: 0,
            tile_bytes: 0,
        })
    }

    pub(super) fn is_finished(&self) -> bool {
        self.strips.iter().all(|strip| strip.first_open > self.last[1] / SIDE)
    }

    /// Places the values of the next band. After an error, the next call goes on with the same band.
    pub(super) fn place_band(
        &mut self,
        recorder: &mut impl Recorder,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        if self.next_strip == 0 {
            let firsts = self.strips.iter().map(|strip| strip.first_open);
            self.columns.restart(firsts.clone().min().unwrap_or(0));
            self.diagonals
                .restart((0..).zip(firsts).map(|(strip, first)| first - strip).min().unwrap_or(0));
            self.full_diagonals = 0;
        }
        meter.solved = self.first_value as u64;
        while self.next_strip < self.strips.len() {
            let steps = self.fill_strip(self.next_strip, recorder);
            self.next_strip += 1;
            meter.spend(steps)?;
            meter.expect_memory(self.bytes() + recorder.bytes())?;
        }
        (self.next_strip, self.first_value) = (0, self.first_value + SIDE);
        Ok(())
    }

    fn bytes(&self) -> u64 {
        self.tile_bytes
            + bytes_of(&self.strips)
            + bytes_of(&self.columns.groups)
            + bytes_of(&self.diagonals.groups)
    }

    /// Returns the steps that the strip has taken.
    fn fill_strip(&mut self, strip: usize, recorder: &mut impl Recorder) -> u64 {
        // By symmetry, a row starts with what its column lacks.
        let column_group =
            strip.checked_sub(self.columns.origin).and_then(|place| self.columns.groups.get(place));
        let mut rows = column_group.copied().unwrap_or([u64::MAX; SIDE]);
        rows[(self.last[0] - strip * SIDE + 1).min(SIDE)..].fill(0);
        while self.diagonals.origin == 0
            && self.diagonals.live.get(self.full_diagonals + 1) == Some(&0)
        {
            self.full_diagonals += 1;
        }
        let (mut cells, mut looks, mut is_live) = (0, 0, rows != [0; SIDE]);
        let mut tile = self.strips[strip].first_open.max(strip + self.full_diagonals);
        while is_live && tile <= self.last[1] / SIDE {
            if let Some(placed) = self.fill_tile([strip, tile], &mut rows, recorder) {
                (cells, is_live) = (cells + placed + CELLS_IN_A_STEP, rows != [0; SIDE]);
            }
            (tile, looks) = (tile + 1, looks + 1);
        }
        self.strips[strip].drop_closed_tiles();
        1 + cells / CELLS_IN_A_STEP + looks / LOOKS_IN_A_STEP
    }

    /// Returns how many cells get a value, or `None` if the tile can be passed over.
    #[inline]
    fn fill_tile(
        &mut self,
        [strip, tile]: [usize; 2],
        rows: &mut [u64; SIDE],
        recorder: &mut impl Recorder,
    ) -> Option<u64> {
        let (column, diagonal) = (self.columns.reach(tile), self.diagonals.reach(tile - strip));
        let live_diagonals = u128::from(self.diagonals.live[diagonal + 1]) << SIDE
            | u128::from(self.diagonals.live[diagonal]);
        if self.columns.live[column] == 0 || live_diagonals == 0 {
            return None;
        }
        let slot = self.strips[strip].slot(tile, &mut self.tile_bytes);
        if matches!(slot, Slot::Fresh) {
            *slot = Slot::Open(Box::new(fresh_tile([strip, tile], self.last)));
            self.tile_bytes += Self::TILE_BYTES;
        }
        let Slot::Open(open) = slot else { return None };
        let mut lines = Lines {
            rows,
            columns: &mut self.columns.groups[column],
            diagonals: self.diagonals.groups[diagonal..].as_flattened_mut().first_chunk_mut()?,
            live_columns: self.columns.live[column],
            live_diagonals,
        };
        let placed = match recorder.watch([strip * SIDE, tile * SIDE], self.first_value) {
            Some(record) => lines.fill(open, strip == tile, record),
            None => lines.fill(open, strip == tile, ignore),
        };
        self.columns.live[column] = lines.live_columns;
        self.diagonals.live[diagonal] = lines.live_diagonals as u64;
        self.diagonals.live[diagonal + 1] = (lines.live_diagonals >> SIDE) as u64;
        if **open == [0; SIDE] {
            *slot = Slot::Closed;
            self.tile_bytes -= Self::TILE_BYTES;
        }
        Some(placed)
    }

    /// Yields each strip's open cells, with the place of their tiles as seen from the next band. No cell is
    /// closed beyond these tiles.
    pub(super) fn open_cells(&self) -> impl Iterator<Item = (usize, Tile)> {
        let end = (self.first_value + 2 * self.last[0]) / SIDE + 2;
        self.strips.iter().enumerate().flat_map(move |(index, strip)| {
            (strip.first_open..end).map(move |tile| {
                let slot =
                    tile.checked_sub(strip.first_slot).and_then(|place| strip.slots.get(place));
                let cells = match slot {
                    Some(Slot::Closed) => [0; SIDE],
                    Some(Slot::Open(cells)) => **cells,
                    _ => fresh_tile([index, tile], self.last),
                };
                (end - tile, cells)
            })
        })
    }
}

fn ignore(_: usize, _: usize, _: u64) {}

fn fresh_tile([strip, tile]: [usize; 2], last: [usize; 2]) -> Tile {
    let columns = u64::MAX >> (SIDE - 1).saturating_sub(last[1] - tile * SIDE);
    std::array::from_fn(|row| match row {
        _ if strip * SIDE + row > last[0] => 0,
        _ if strip == tile => columns & u64::MAX << row,
        _ => columns,
    })
}
