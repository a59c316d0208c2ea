//! Answers from the sieve and from the grid of values, with their caches.

use std::sync::Arc;

use super::VectorGame;
use crate::arith::natural::{Natural, longest};
use crate::budget::Meter;
use crate::budget::footprint::bytes_of;
use crate::error::{Error, ErrorKind, Limit};
use crate::sync::Shared;
use crate::theory::misere::Misere;
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::traits::Grundy;
use crate::vectors::{Play, VectorGrid, p_positions};

/// The P-positions below some bounds.
struct Sieved<const HEAPS: usize> {
    bounds: [u64; HEAPS],
    cells: Vec<[u64; HEAPS]>,
}

/// The latest table of each kind.
#[derive(Default)]
pub(super) struct Tables<const HEAPS: usize> {
    grid: Shared<VectorGrid<HEAPS>>,
    /// For normal and for misère play.
    sieved: [Shared<Sieved<HEAPS>>; 2],
}

impl<const HEAPS: usize> Tables<HEAPS> {
    fn bytes(&self) -> u64 {
        let sieved =
            self.sieved.iter().filter_map(Shared::get).map(|sieved| bytes_of(&sieved.cells));
        sieved.chain(self.grid.get().map(|grid| grid.bytes())).sum()
    }

    /// Computes a table beside the cached ones. If it finds no room, and they hold a share of the memory
    /// that matters, they are dropped and it starts again.
    fn compute<T>(
        &self,
        meter: &mut Meter<'_>,
        work: impl Fn(&mut Meter<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        meter.hold(self.bytes());
        match work(meter) {
            Err(error)
                if error.limit() == Some(Limit::Memory)
                    && meter.held() > meter.memory_limit() / 16 =>
            {
                self.grid.clear();
                self.sieved.iter().for_each(Shared::clear);
                meter.hold(0);
                work(meter)
            }
            result => result,
        }
    }
}

/// Returns bounds that cover both the old and the wanted ones, with room for later questions.
fn generous<const HEAPS: usize>(old: [u64; HEAPS], wanted: [u64; HEAPS]) -> [u64; HEAPS] {
    std::array::from_fn(|heap| {
        if wanted[heap] > old[heap] {
            wanted[heap].max(old[heap].saturating_add(old[heap] / 2))
        } else {
            old[heap]
        }
    })
}

/// Returns the least bounds that hold a position. They saturate where no table could reach anyway.
fn bounds_of<N: Natural, const HEAPS: usize>(position: &[N; HEAPS]) -> [u64; HEAPS] {
    position.each_ref().map(|heap| heap.to_u64().map_or(u64::MAX, |heap| heap.saturating_add(1)))
}

fn cells_in(bounds: &[u64]) -> u64 {
    bounds.iter().fold(1, |cells, &bound| bound.saturating_mul(cells))
}

fn to_usize(bound: u64) -> usize {
    bound.try_into().unwrap_or(usize::MAX)
}

impl<N: Natural, const HEAPS: usize> VectorGame<N, HEAPS> {
    /// Returns the P-positions in which each heap is below its bound, in lexicographic order.
    ///
    /// A forbidden cell is listed if the player who starts there loses. The time is nearly linear in
    /// the number of *rows*, which is the product of all bounds but the largest, plus the number of
    /// P-positions. Rules whose rays leave many short gaps in each row cost more, up to a step for
    /// every 64 cells. Nothing is cached.
    ///
    /// ```
    /// let game = impartial::VectorGame::<u32, 2>::wythoff();
    /// assert_eq!(game.p_positions_below([4, 100])?, [[0, 0], [1, 2], [2, 1], [3, 5]]);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) or [`Cancelled`](ErrorKind::Cancelled). The
    /// default budget reaches about ten million rows.
    pub fn p_positions_below(&self, bounds: [u64; HEAPS]) -> Result<Vec<[u64; HEAPS]>, Error> {
        self.sieve(Play::Normal, bounds, &mut self.meter())
    }

    /// Returns the [`p_positions_below`](Self::p_positions_below) of misère play, at the same cost.
    ///
    /// # Errors
    ///
    /// As for [`p_positions_below`](Self::p_positions_below).
    pub fn misere_p_positions_below(
        &self,
        bounds: [u64; HEAPS],
    ) -> Result<Vec<[u64; HEAPS]>, Error> {
        self.sieve(Play::Misere, bounds, &mut self.meter())
    }

    /// Returns the Grundy values of all positions in which each heap is below its bound, and caches them.
    ///
    /// A cell costs about three bytes, and about one step for every four leaps and rays. In a large
    /// grid it costs more steps, because the search for its value passes over more of the smaller
    /// values. A larger grid is computed from the start, so an error loses the work of that call.
    /// The cached tables stay, unless they leave too little of the budget's memory for the new one.
    ///
    /// ```
    /// let grid = impartial::VectorGame::<u32, 2>::wythoff().grundy_grid([11, 11])?;
    /// assert_eq!((grid.get([10, 10]), grid.get([11, 0])), (Some(14), None));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) or [`Cancelled`](ErrorKind::Cancelled).
    pub fn grundy_grid(&self, bounds: [usize; HEAPS]) -> Result<VectorGrid<HEAPS>, Error> {
        self.grid(bounds.map(|bound| bound as u64), &mut self.meter())
    }

    fn meter(&self) -> Meter<'_> {
        self.budget.meter("the table of this game")
    }

    fn sieve(
        &self,
        play: Play,
        bounds: [u64; HEAPS],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<[u64; HEAPS]>, Error> {
        self.tables.compute(meter, |meter| p_positions(&self.rules, play, bounds, meter))
    }

    fn grid(
        &self,
        wanted: [u64; HEAPS],
        meter: &mut Meter<'_>,
    ) -> Result<VectorGrid<HEAPS>, Error> {
        let (cached, corner) = (self.tables.grid.get(), wanted.map(to_usize));
        if let Some(grid) = cached.as_ref().and_then(|grid| grid.corner(corner)) {
            return Ok(grid);
        }
        let roomy =
            generous(cached.map_or(wanted, |grid| grid.bounds().map(|bound| bound as u64)), wanted);
        let is_cheap = cells_in(&roomy).saturating_mul(4 + self.rules.families.len() as u64)
            < meter.remaining_steps().min(meter.memory_limit() / 16);
        let bounds = if is_cheap { roomy } else { wanted }.map(to_usize);
        let grid =
            self.tables.compute(meter, |meter| VectorGrid::new(&self.rules, bounds, meter))?;
        self.tables.grid.replace(grid.clone());
        Ok(grid.corner(corner).expect("the grid covers what was wanted"))
    }

    fn sieved(
        &self,
        play: Play,
        wanted: [u64; HEAPS],
        meter: &mut Meter<'_>,
    ) -> Result<Arc<Sieved<HEAPS>>, Error> {
        let cache = &self.tables.sieved[play as usize];
        let old = match cache.get() {
            Some(sieved)
                if wanted.iter().zip(sieved.bounds).all(|(&wanted, own)| wanted <= own) =>
            {
                return Ok(sieved);
            }
            cached => cached.map_or(wanted, |sieved| sieved.bounds),
        };
        let roomy = generous(old, wanted);
        // The larger table is only a convenience, so it gets a small share of the steps, and displaces no other.
        meter.hold(self.tables.bytes());
        let share = if roomy == wanted { 0 } else { meter.remaining_steps() / 8 };
        let sieved = match meter.within(share, |meter| p_positions(&self.rules, play, roomy, meter))
        {
            Ok(Some(cells)) => Sieved { bounds: roomy, cells },
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            _ => Sieved { bounds: wanted, cells: self.sieve(play, wanted, meter)? },
        };
        Ok(cache.replace(sieved))
    }

    fn is_lost(&self, play: Play, position: &[N; HEAPS]) -> Result<bool, Error> {
        let bounds = bounds_of(position);
        Ok(self
            .sieved(play, bounds, &mut self.meter())?
            .cells
            .binary_search(&bounds.map(|bound| bound - 1))
            .is_ok())
    }

    fn moves_to_p_positions(
        &self,
        play: Play,
        from: &[N; HEAPS],
    ) -> Result<Vec<[N; HEAPS]>, Error> {
        let (meter, bounds) = (&mut self.meter(), bounds_of(from));
        let sieved = self.sieved(play, bounds, meter)?;
        let mut found = Vec::new();
        for cell in &sieved.cells[..sieved.cells.partition_point(|cell| *cell < bounds)] {
            meter.spend(1 + self.rules.families.len() as u64 * (1 + longest(from) / 512) / 4)?;
            if cell.iter().zip(bounds).all(|(&heap, bound)| heap < bound) {
                found.extend(
                    Some(cell.map(|heap| N::from_fitting_word(heap.into())))
                        .filter(|to| self.rules.is_move(from, to)),
                );
            }
        }
        Ok(found)
    }
}

/// Questions about the value 0 use the sieve of [`p_positions_below`](VectorGame::p_positions_below),
/// and all others use [`grundy_grid`](VectorGame::grundy_grid). Both tables are cached. The costs and
/// the errors are those of the table that holds the position.
impl<N: Natural, const HEAPS: usize> Grundy for VectorGame<N, HEAPS> {
    fn grundy(&self, position: &[N; HEAPS]) -> Result<Nimber, Error> {
        let bounds = bounds_of(position);
        let value =
            self.grid(bounds, &mut self.meter())?.get(bounds.map(|bound| to_usize(bound - 1)));
        Ok(value.expect("the grid holds the position").into())
    }

    fn move_to_grundy(
        &self,
        from: &[N; HEAPS],
        value: &Nimber,
    ) -> Result<Option<[N; HEAPS]>, Error> {
        Ok(self.moves_to_grundy(from, value)?.next())
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a [N; HEAPS],
        value: &Nimber,
    ) -> Result<impl Iterator<Item = [N; HEAPS]> + use<'a, N, HEAPS>, Error> {
        if value.is_zero() {
            return self.moves_to_p_positions(Play::Normal, from).map(Vec::into_iter);
        }
        let (meter, wanted) = (&mut self.meter(), value.to_natural());
        let (grid, mut found) = (self.grid(bounds_of(from), meter)?, Vec::new());
        for to in self.rules.moves(from) {
            meter.spend(1)?;
            if grid.get(bounds_of(&to).map(|bound| to_usize(bound - 1))) == wanted {
                meter.expect_memory(2 * bytes_of(&found))?;
                found.push(to);
            }
        }
        Ok(found.into_iter())
    }

    fn has_grundy(&self, position: &[N; HEAPS], value: &Nimber) -> Result<bool, Error> {
        if value.is_zero() {
            self.is_lost(Play::Normal, position)
        } else {
            Ok(self.grundy(position)? == *value)
        }
    }
}

/// Each answer costs a pass over the cached sieve of [`misere_p_positions_below`](Self::misere_p_positions_below),
/// and has the errors of that method.
impl<N: Natural, const HEAPS: usize> Misere for VectorGame<N, HEAPS> {
    fn try_misere_outcome(&self, position: &Self::Position) -> Result<Outcome, Error> {
        self.is_lost(Play::Misere, position).map(Outcome::previous_wins_if)
    }

    fn try_misere_winning_move(
        &self,
        from: &Self::Position,
    ) -> Result<Option<Self::Position>, Error> {
        Ok(self.try_misere_winning_moves(from)?.next())
    }

    fn try_misere_winning_moves<'a>(
        &'a self,
        from: &'a Self::Position,
    ) -> Result<impl Iterator<Item = Self::Position> + use<'a, N, HEAPS>, Error> {
        self.moves_to_p_positions(Play::Misere, from).map(Vec::into_iter)
    }
}
