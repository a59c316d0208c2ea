//! The Grundy values of a vector game in a box, by a mex over bitsets.

use std::fmt;
use std::sync::Arc;

use super::rules::{Family, Rules, advance};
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
    by_leaps: Vec<usize>,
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
    /// For each set, how many of its first chunks are full.
    full_chunks: Vec<u32>,
    ring: usize,
    current: usize,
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
            full_chunks: Vec::new(),
            ring: distance(family.step),
            current: 0,
        };
        Self {
            leaps,
            rays: rays.into_iter().map(ray).collect(),
            by_leaps: Vec::new(),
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
            other_bytes.saturating_add(sets.saturating_mul((4 + 8 * CHUNK * new) as u64)),
        )?;
        for ray in &mut self.rays {
            ray.full_chunks.resize(ray.ring, 0);
            ray.sets.reserve_exact(ray.ring * (new - old));
            ray.sets.resize(ray.ring * new, [0; CHUNK]);
            for set in (0..ray.ring).rev() {
                ray.sets.copy_within(set * old..(set + 1) * old, set * new);
                ray.sets[set * new + old..(set + 1) * new].fill([0; CHUNK]);
            }
        }
        self.chunks = new;
        Ok(())
    }

    /// Returns the value of the next cell, and how many chunks that took.
    #[inline]
    fn mex(&mut self, rules: &Rules<HEAPS>, values: &Values, cell: [u64; HEAPS]) -> (u32, u64) {
        let option = |family: &Family<HEAPS>, distance: usize| {
            let to = || std::array::from_fn(|heap| cell[heap] - u64::from(family.first[heap]));
            (fits(family.first, cell) && !rules.is_forbidden::<u64>(&to()))
                .then(|| values.get(values.len() - distance))
        };
        self.by_leaps.clear();
        self.by_leaps
            .extend(self.leaps.iter().filter_map(|(family, distance)| option(family, *distance)));
        let mut start = 0;
        for ray in &mut self.rays {
            start = start.max(ray.enter(cell, option(&ray.family, ray.distance), self.chunks));
        }
        if rules.is_terminal(&cell) {
            return (0, 0);
        }
        let value =
            (start..).find_map(|chunk| self.least_missing(chunk)).expect("the last chunk is empty");
        self.largest = self.largest.max(value);
        (value as u32, ((value / (64 * CHUNK) - start + 1) * self.rays.len()) as u64)
    }

    #[inline]
    fn least_missing(&self, chunk: usize) -> Option<usize> {
        let mut words = [0; CHUNK];
        for ray in &self.rays {
            words
                .iter_mut()
                .zip(ray.sets[ray.current * self.chunks + chunk])
                .for_each(|(word, set)| *word |= set);
        }
        if words.iter().fold(u64::MAX, |all, word| all & word) == u64::MAX {
            return None;
        }
        for value in self.by_leaps.iter().filter(|&value| value / (64 * CHUNK) == chunk) {
            words[value / 64 % CHUNK] |= 1 << (value % 64);
        }
        let place = words.iter().position(|&word| word != u64::MAX)?;
        Some((chunk * CHUNK + place) * 64 + words[place].trailing_ones() as usize)
    }
}

impl<const HEAPS: usize> Ray<HEAPS> {
    /// Moves on to the set of the next cell, and returns how many of its chunks are full.
    #[inline]
    fn enter(&mut self, cell: [u64; HEAPS], option: Option<usize>, chunks: usize) -> usize {
        self.current = if self.current + 1 < self.ring { self.current + 1 } else { 0 };
        let (set, full) = (
            &mut self.sets[self.current * chunks..][..chunks],
            &mut self.full_chunks[self.current],
        );
        if !fits(self.family.step, cell) {
            set.fill([0; CHUNK]);
            *full = 0;
        }
        if let Some(value) = option {
            let word = &mut set[value / (64 * CHUNK)][value / 64 % CHUNK];
            *word |= 1 << (value % 64);
            if *word == u64::MAX {
                *full += set[*full as usize..]
                    .iter()
                    .take_while(|&&chunk| chunk == [u64::MAX; CHUNK])
                    .count() as u32;
            }
        }
        *full as usize
    }
}

#[inline]
fn fits<const HEAPS: usize>(take: [u32; HEAPS], cell: [u64; HEAPS]) -> bool {
    take.iter().zip(cell).all(|(&take, heap)| u64::from(take) <= heap)
}
