//! Grundy values of Wythoff's game.

mod choice;
mod cross;
mod knowledge;
mod moves;
mod recursion;
mod rows;
mod sweep;
mod table;

use num_bigint::{BigInt, BigUint};

use self::choice::{Method, distance_from_line};
use self::cross::{Cell, Cross};
pub(super) use self::knowledge::Knowledge;
use self::recursion::{LARGEST_VALUE, Window};
use self::rows::LAST_ROW;
use self::table::LARGEST_SIDE;
pub use self::table::WythoffGrid;
use super::Wythoff;
use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::error::{Error, ErrorKind, Limit};
use crate::sequences::period::Period;
use crate::theory::formulas::pairs::with_smaller_first;
use crate::theory::nimber::Nimber;
use crate::theory::traits::{Grundy, Solved};

/// The limits up to which `grundy` tries small values in turn. Each costs several times the last.
const PROBES: [usize; 7] = [3, 6, 10, 14, 17, 20, LARGEST_VALUE];
/// Positions further than this from the golden line are not probed. None with a small value has been
/// seen there, and the only risk is an error instead of an answer.
const PROBED_DISTANCE: u32 = 4 * LARGEST_VALUE as u32;

/// Before a sweep, the probes may take its steps divided by this.
const SHARE_OF_PROBES: u64 = 32;

impl<N: Natural> Wythoff<N> {
    /// Returns the Grundy values of all positions with both heaps below `side`, and caches them.
    ///
    /// The call takes about side²/9 steps and side² bytes. A larger grid is computed from the start, so
    /// an error loses the work of that call.
    ///
    /// ```
    /// let grid = impartial::Wythoff::<u32>::new().grundy_grid(11)?;
    /// assert_eq!((grid.get(10, 10), grid.get(11, 0)), (Some(14), None));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded), at once if the budget is too small. The
    /// default budget reaches a side of 32,000. [`Unknown`](ErrorKind::Unknown) past side 32,768.
    /// [`Cancelled`](ErrorKind::Cancelled).
    pub fn grundy_grid(&self, side: usize) -> Result<WythoffGrid, Error> {
        if side > LARGEST_SIDE {
            let message = format!(
                "no grid has a side above {LARGEST_SIDE}, but `grundy` answers single positions beyond it"
            );
            return Err(Error::new(ErrorKind::Unknown, message));
        }
        Ok(self.knowledge.grid(side, &mut self.meter())?.corner(side))
    }

    /// Returns the least period of the Grundy values G(`row`, x) for x = 0, 1, 2, and so on. The
    /// values rise as they repeat: G(`row`, x + length) = G(`row`, x) + length for every x from the
    /// preperiod on. So the [saltus](Period::saltus) equals the length.
    ///
    /// The call proves and caches the periods of all rows up to this one, in about row⁴/25 steps. An error
    /// loses the work of that call.
    ///
    /// ```
    /// let period = impartial::Wythoff::<u32>::new().row_period(&3)?;
    /// assert_eq!((period.preperiod(), period.length()), (8, 6));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the budget is too small. The default budget
    /// reaches about row 240. [`Unknown`](ErrorKind::Unknown) past row 16,000.
    /// [`Cancelled`](ErrorKind::Cancelled).
    pub fn row_period(&self, row: &N) -> Result<Period, Error> {
        let row = row.to_usize().filter(|&row| row <= LAST_ROW);
        let row = row.ok_or_else(|| self.out_of_reach(Limit::Fixed))?;
        Ok(self.knowledge.rows(row, 0, &mut self.meter())?[row].period)
    }

    /// Returns a position that has the given Grundy value, with its smaller heap first. The
    /// positions of one value are numbered from 0 in the order of their smaller heaps, and `index`
    /// picks one.
    ///
    /// The method is a recursion with five levels for each decimal digit of `index`. Raising
    /// `value` by 1 makes a level about 1.6 times as expensive. Each level also has one big
    /// product, which matters only past 10^5 digits. The result is cached, so a later query is
    /// answered at once if its index is up to a thousand larger and its value is no larger.
    ///
    /// ```
    /// use impartial::{Nimber, Wythoff};
    ///
    /// let position = Wythoff::<u64>::new().position_with_grundy(&10_u64.pow(12), &Nimber::from(1_u8))?;
    /// assert_eq!(position, (1_618_033_988_750, 2_618_033_988_750));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the budget is too small. The default budget
    /// reaches the value 10 at 10^100. [`Unknown`](ErrorKind::Unknown) past the value 24, or if the
    /// recursion cannot prove its result. [`Overflow`](ErrorKind::Overflow) if the position does
    /// not fit in `N`. [`Cancelled`](ErrorKind::Cancelled).
    pub fn position_with_grundy(&self, index: &N, value: &Nimber) -> Result<(N, N), Error> {
        if value.is_zero() {
            return self.p_position(index);
        }
        let value = small(value).ok_or_else(|| self.out_of_reach(Limit::Fixed))?;
        let (lower, upper) = self.knowledge.at_index(value, &index.as_big(), &mut self.meter())?;
        N::from_big(lower)
            .zip(N::from_big(upper))
            .ok_or_else(|| Error::overflow::<N>("the position"))
    }

    fn meter(&self) -> Meter<'_> {
        self.budget.meter("finding Wythoff's Grundy values")
    }

    /// Tries the small values at a position near the golden line, while a try takes at most `most_steps`.
    /// `None` means that it is none of them.
    fn probe(
        &self,
        (small, large): (&BigUint, &BigUint),
        most_steps: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Error> {
        if distance_from_line(small, large) > PROBED_DISTANCE.into() {
            return Ok(None);
        }
        for most in
            PROBES.into_iter().take_while(|&most| Window::cost(most, large.bits()) <= most_steps)
        {
            match self.knowledge.small_value(most, (small, large), meter) {
                Ok(None) => {}
                Err(error) if error.kind() == ErrorKind::BudgetExceeded => {
                    return Err(self.out_of_reach(error.limit().unwrap_or(Limit::Steps)));
                }
                found => return found,
            }
        }
        Ok(None)
    }

    /// Returns the value of a position from a sweep, or `None` once it is known to be above `most`.
    fn value_by_sweep(
        &self,
        position: Cell,
        most: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Error> {
        if let Some(value) = self.knowledge.in_crosses(|cross| cross.value_of(position)) {
            return Ok(Some(value));
        }
        let is_enough = |cross: &Cross| cross.limit > most || cross.value_of(position).is_some();
        Ok(self.knowledge.cross(position, is_enough, meter)?.value_of(position))
    }

    /// Returns the value of a position that is not a P-position.
    fn value_by(
        &self,
        method: Result<Method, Error>,
        (small, large): (&N, &N),
        meter: &mut Meter<'_>,
    ) -> Result<Nimber, Error> {
        let heaps = || (small.as_big(), large.as_big());
        match method {
            Ok(Method::Table(side)) => {
                Ok(value_in(&*self.knowledge.grid(side, meter)?, (small, large)).into())
            }
            Ok(Method::Rows(row)) => {
                let rows =
                    self.knowledge.rows(row, large.to_usize().unwrap_or(usize::MAX), meter)?;
                Ok((BigInt::from(large.to_big()) + rows[row].offset(large, 0))
                    .into_parts()
                    .1
                    .into())
            }
            Ok(Method::Cross(position, steps)) => {
                let value =
                    match self.probe((&heaps().0, &heaps().1), steps / SHARE_OF_PROBES, meter)? {
                        None => self.value_by_sweep(position, usize::MAX, meter)?,
                        found => found,
                    };
                Ok(value.expect("a sweep without a limit finds the value").into())
            }
            other => match self.probe((&heaps().0, &heaps().1), u64::MAX, meter)? {
                Some(value) => Ok(value.into()),
                None => Err(other.err().unwrap_or_else(|| self.out_of_reach(Limit::Fixed))),
            },
        }
    }
}

fn small(value: &Nimber) -> Option<usize> {
    value.to_natural().filter(|&value| value <= LARGEST_VALUE)
}

/// No formula is known for these values. Each call picks among four exact methods, and caches what it learns:
///
/// | position | method | the default budget reaches |
/// | --- | --- | --- |
/// | both heaps small | [`grundy_grid`](Wythoff::grundy_grid) | heaps below 32,000 |
/// | a single position (a, b) | a sweep that stores no table | a·b - a²/2 up to 600 million, or values below 128 for a up to 7 million |
/// | one heap small | [`row_period`](Wythoff::row_period) | a heap of about 240 beside any other |
/// | the value small | [`position_with_grundy`](Wythoff::position_with_grundy) | the value 10 at 10^100 |
///
/// Questions about the value 0 never fail. If no method reaches a position, the error is
/// [`Unknown`](ErrorKind::Unknown) or [`BudgetExceeded`](ErrorKind::BudgetExceeded), and says what
/// is within reach. The error comes at once, unless the ratio of the heaps is close to φ. There the cost
/// depends on the answer, so `grundy` may try as many values as the budget allows. After an error, a sweep for
/// one position goes on where it stopped, while a table or a proof of rows starts again.
impl<N: Natural> Grundy for Wythoff<N> {
    fn grundy(&self, position: &(N, N)) -> Result<Nimber, Error> {
        if self.is_p_position(position) {
            return Ok(Nimber::ZERO);
        }
        let (small, large, _) = with_smaller_first(position);
        let meter = &mut self.meter();
        self.value_by(self.choose(small, large, None, meter), (small, large), meter)
    }

    fn move_to_grundy(&self, from: &(N, N), value: &Nimber) -> Result<Option<(N, N)>, Error> {
        Ok(self.moves_to_value(from, value, 1)?.pop())
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a (N, N),
        value: &Nimber,
    ) -> Result<impl Iterator<Item = (N, N)> + use<'a, N>, Error> {
        self.moves_to_value(from, value, usize::MAX).map(Vec::into_iter)
    }

    fn has_grundy(&self, position: &(N, N), value: &Nimber) -> Result<bool, Error> {
        if value.is_zero() || self.is_p_position(position) {
            return Ok(value.is_zero() && self.is_p_position(position));
        }
        let (small_heap, large_heap, _) = with_smaller_first(position);
        let (low, high) = (small_heap.as_big(), large_heap.as_big());
        // With a ≤ b, the value lies from b - 2a to a + b: see `docs/proofs/wythoff-grundy.md`.
        if *value.as_big() > &*low + &*high || value.as_big() + (&*low << 1) < *high {
            return Ok(false);
        }
        let meter = &mut self.meter();
        match self.choose(small_heap, large_heap, Some(value.as_big()), meter) {
            Ok(Method::Recursion(value)) => {
                Ok(self.knowledge.partner(value, &low, meter)? == *high)
            }
            Ok(Method::Cross(position, _)) => {
                let wanted = value.to_natural();
                Ok(self
                    .value_by_sweep(position, wanted.unwrap_or(usize::MAX), meter)?
                    .is_some_and(|found| Some(found) == wanted))
            }
            Ok(method) => Ok(self.value_by(Ok(method), (small_heap, large_heap), meter)? == *value),
            // The position's own value may be much smaller, and so in reach.
            Err(_) => Ok(self.grundy(position)? == *value),
        }
    }
}

fn value_in<N: Natural>(grid: &WythoffGrid, (first, second): (&N, &N)) -> u32 {
    let value =
        first.to_usize().zip(second.to_usize()).and_then(|(first, second)| grid.get(first, second));
    value.expect("the grid has grown to hold the position")
}
