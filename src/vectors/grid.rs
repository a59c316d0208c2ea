//! The Grundy values of a vector game in a box, by a mex over bitsets.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::rules::{Family, Rules, advance, fits};
use crate::budget::Meter;
use crate::error::Error;
use crate::heaps::Values;

/// The words of a bitset that are looked at together: one line of the cache.
const CHUNK: usize = 8;

/// The Grundy values of a [`VectorGame`](crate::VectorGame) for all positions below some bounds.
///
/// [`VectorGame::grundy_grid`](crate::VectorGame::grundy_grid) creates the grid. Clones share its
/// values.
#[derive(Clone)]
pub struct VectorGrid<const HEAPS: usize> {
    /// In lexicographic order of the positions below `stored_bounds`.
    values: Arc<Values>,
    stored_bounds: [usize; HEAPS],
    bounds: [usize; HEAPS],
}

impl<const HEAPS: usize> VectorGrid<HEAPS> {
    /// Returns the bounds. Each heap of a position in the grid is below its bound.
    #[must_use]
    pub fn bounds(&self) -> [usize; HEAPS] {
        self.bounds
    }

    /// Returns the value of a position, or `None` outside the grid, in constant time.
    #[inline]
    #[must_use]
    pub fn get(&self, position: [usize; HEAPS]) -> Option<u32> {
        let is_inside = position.iter().zip(self.bounds).all(|(&heap, bound)| heap < bound);
        is_inside.then(|| self.values.get(index(position, self.stored_bounds)) as u32)
    }

    /// Returns the memory of the values.
    pub(crate) fn bytes(&self) -> u64 {
        self.values.len() as u64 * self.values.cell_bytes()
    }

    /// Returns the part below `bounds`, if this grid has all of it.
    pub(crate) fn corner(&self, bounds: [usize; HEAPS]) -> Option<Self> {
        bounds
            .iter()
            .zip(self.bounds)
            .all(|(&wanted, own)| wanted <= own)
            .then(|| Self { bounds, ..self.clone() })
    }

    /// Refuses bounds that the budget cannot reach, and returns the number of cells.
    pub(crate) fn check(
        rules: &Rules<HEAPS>,
        bounds: [usize; HEAPS],
        meter: &Meter<'_>,
    ) -> Result<usize, Error> {
        let cells = bounds.iter().fold(1, |cells: u64, &bound| cells.saturating_mul(bound as u64));
        meter.expect_steps(cells.saturating_mul(steps_for_a_cell(rules)))?;
        meter.expect_memory(cells.saturating_mul(3))?;
        Ok(cells as usize)
    }

    pub(crate) fn new(
        rules: &Rules<HEAPS>,
        bounds: [usize; HEAPS],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Error> {
        let cells = Self::check(rules, bounds, meter)?;
        let (limits, mut cell) = (bounds.map(|bound| bound as u64), [0; HEAPS]);
        let mut options = Options::new(rules, bounds);
        let mut values = Values::default();
        for _ in 0..cells {
            if options.needs_room() || values.is_full() {
                // While the values widen, they are there in both widths.
                options.make_room(cells as u64 * 3 * values.cell_bytes().min(2), meter)?;
                values.reserve_to(cells)?;
            }
            let (value, chunks) = options.mex(rules, &values, cell);
            values.push(value);
            meter.solved = values.len() as u64;
            meter.spend(steps_for_a_cell(rules) + chunks / 4)?;
            advance(&mut cell, &limits);
        }
        Ok(Self { values: Arc::new(values), stored_bounds: bounds, bounds })
    }
}

impl<const HEAPS: usize> fmt::Debug for VectorGrid<HEAPS> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("VectorGrid").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}

fn steps_for_a_cell<const HEAPS: usize>(rules: &Rules<HEAPS>) -> u64 {
    1 + rules.families.len() as u64 / 4
}

#[inline]
fn index<const HEAPS: usize>(cell: [usize; HEAPS], bounds: [usize; HEAPS]) -> usize {
    cell.iter().zip(bounds).fold(0, |index, (heap, bound)| index * bound + heap)
}

/// The values that each family of moves reaches from the current cell.
struct Options<const HEAPS: usize> {
    /// Each with the distance of its first move in the list of cells.
    leaps: Vec<(Family<HEAPS>, usize)>,
    rays: Vec<Ray<HEAPS>>,
    /// The places of the forbidden cells.
    forbidden: FixedBitSet,
    /// The values that the leaps reach, as a list and as a set.
    by_leaps: Vec<usize>,
    leap_set: Vec<[u64; CHUNK]>,
    /// The chunks in each set. The last is always empty, and stops every scan.
    chunks: usize,
    largest: usize,
}

/// A cell's options along a ray are those of the cell one step back, and one more. So a set passes from
/// cell to cell, and a ring holds the sets of the cells that are less than a step behind.
struct Ray<const HEAPS: usize> {
    family: Family<HEAPS>,
    distance: usize,
    sets: Vec<[u64; CHUNK]>,
    extents: Vec<Extent>,
    ring: usize,
    current: usize,
}

/// What is known about the chunks of one set.
#[derive(Clone, Default)]
struct Extent {
    /// How many of the first chunks are full.
    full: u32,
    /// All other chunks are empty. A short line in a long grid then costs little to clear.
    used: Range<u32>,
}

impl<const HEAPS: usize> Options<HEAPS> {
    fn new(rules: &Rules<HEAPS>, bounds: [usize; HEAPS]) -> Self {
        let distance = |take: [u32; HEAPS]| index(take.map(|take| take as usize), bounds);
        let families = rules
            .families
            .iter()
            .filter_map(|family| family.within(bounds.map(|bound| bound as u64)));
        let (leaps, rays): (Vec<_>, Vec<_>) = families
            .map(|family| (family, distance(family.first)))
            .partition(|entry| entry.0.is_leap());
        let ray = |(family, first): (Family<HEAPS>, _)| Ray {
            family,
            distance: first,
            sets: Vec::new(),
            extents: Vec::new(),
            ring: distance(family.step),
            current: 0,
        };
        let is_inside = |cell: &&[u32; HEAPS]| {
            cell.iter().zip(bounds).all(|(&heap, bound)| (heap as usize) < bound)
        };
        let inside = rules.forbidden.iter().filter(is_inside);
        Self {
            leaps,
            rays: rays.into_iter().map(ray).collect(),
            forbidden: inside.map(|&cell| distance(cell)).collect(),
            by_leaps: Vec::new(),
            leap_set: Vec::new(),
            chunks: 0,
            largest: 0,
        }
    }

    fn needs_room(&self) -> bool {
        self.largest / (64 * CHUNK) + 2 > self.chunks
    }

    fn make_room(&mut self, other_bytes: u64, meter: &Meter<'_>) -> Result<(), Error> {
        let (old, new) = (
            self.chunks,
            if self.needs_room() { self.chunks + self.chunks / 4 + 2 } else { self.chunks },
        );
        let sets: u64 = self.rays.iter().map(|ray| ray.ring as u64).sum();
        meter.expect_memory(
            other_bytes.saturating_add(
                sets.saturating_mul((size_of::<Extent>() + 8 * CHUNK * new) as u64),
            ),
        )?;
        for ray in &mut self.rays {
            ray.extents.resize(ray.ring, Extent::default());
            ray.sets.reserve_exact(ray.ring * (new - old));
            ray.sets.resize(ray.ring * new, [0; CHUNK]);
            for set in (0..ray.ring).rev() {
                ray.sets.copy_within(set * old..(set + 1) * old, set * new);
                ray.sets[set * new + old..(set + 1) * new].fill([0; CHUNK]);
            }
        }
        self.leap_set.resize(new, [0; CHUNK]);
        self.chunks = new;
        Ok(())
    }

    /// Returns the value of the next cell, and how many chunks that took.
    #[inline]
    fn mex(&mut self, rules: &Rules<HEAPS>, values: &Values, cell: [u64; HEAPS]) -> (u32, u64) {
        let option = |family: &Family<HEAPS>, distance: usize| {
            (fits(family.first, &cell) && !self.forbidden.contains(values.len() - distance))
                .then(|| values.get(values.len() - distance))
        };
        self.by_leaps.clear();
        self.by_leaps
            .extend(self.leaps.iter().filter_map(|(family, distance)| option(family, *distance)));
        let (mut start, mut cleared) = (0, 0);
        for ray in &mut self.rays {
            cleared += ray.enter(cell, self.chunks);
            start = start.max(ray.add(option(&ray.family, ray.distance), self.chunks));
        }
        if rules.is_terminal(&cell) {
            return (0, cleared / 8);
        }
        self.by_leaps
            .iter()
            .for_each(|&value| *word_of(&mut self.leap_set, value) |= 1 << (value % 64));
        let value =
            (start..).find_map(|chunk| self.least_missing(chunk)).expect("the last chunk is empty");
        self.by_leaps.iter().for_each(|&value| *word_of(&mut self.leap_set, value) = 0);
        self.largest = self.largest.max(value);
        (value as u32, ((value / (64 * CHUNK) - start + 1) * self.rays.len()) as u64 + cleared / 8)
    }

    #[inline]
    fn least_missing(&self, chunk: usize) -> Option<usize> {
        let mut words = self.leap_set[chunk];
        for ray in &self.rays {
            words
                .iter_mut()
                .zip(ray.sets[ray.current * self.chunks + chunk])
                .for_each(|(word, set)| *word |= set);
        }
        if words.iter().fold(u64::MAX, |all, word| all & word) == u64::MAX {
            return None;
        }
        let place = words.iter().position(|&word| word != u64::MAX)?;
        Some((chunk * CHUNK + place) * 64 + words[place].trailing_ones() as usize)
    }
}

impl<const HEAPS: usize> Ray<HEAPS> {
    /// Moves on to the set of the next cell, and returns how many chunks that has cleared.
    #[inline]
    fn enter(&mut self, cell: [u64; HEAPS], chunks: usize) -> u64 {
        self.current = if self.current + 1 < self.ring { self.current + 1 } else { 0 };
        if fits(self.family.step, &cell) {
            return 0;
        }
        let used = std::mem::take(&mut self.extents[self.current]).used;
        self.sets[self.current * chunks..][used.start as usize..used.end as usize].fill([0; CHUNK]);
        used.len() as u64
    }

    /// Adds an option to the current set, and returns how many of the set's chunks are full.
    #[inline]
    fn add(&mut self, option: Option<usize>, chunks: usize) -> usize {
        let set = &mut self.sets[self.current * chunks..][..chunks];
        let Extent { full, used } = &mut self.extents[self.current];
        if let Some(value) = option {
            let chunk = (value / (64 * CHUNK)) as u32;
            let start = if used.end == 0 { chunk } else { used.start.min(chunk) };
            *used = start..used.end.max(chunk + 1);
            let word = word_of(set, value);
            *word |= 1 << (value % 64);
            if *word == u64::MAX {
                let rest = set[*full as usize..].iter();
                *full += rest.take_while(|&&chunk| chunk == [u64::MAX; CHUNK]).count() as u32;
            }
        }
        *full as usize
    }
}

#[inline]
fn word_of(set: &mut [[u64; CHUNK]], value: usize) -> &mut u64 {
    &mut set[value / (64 * CHUNK)][value / 64 % CHUNK]
}
