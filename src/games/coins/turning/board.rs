//! The search for moves on a board, by the Tartan theorem.
//!
//! The *worth* of a turn on a row is the XOR of the values of all its coins. A move that turns A × B
//! changes the value of a board by the nim-product of the worths of A and B.

use num_bigint::BigUint;

use super::methods::Strategy;
use super::turn::{Found, Turn, Turns};
use crate::arith::natural::Arithmetic;
use crate::budget::Meter;
use crate::error::Error;
use crate::theory::nim_field::factors::{PRODUCTS_IN_A_SEARCH, lowering_factors};
use crate::theory::nim_field::{divide, multiply, product_steps, width_for};

/// A division costs about this many products.
const PRODUCTS_IN_A_DIVISION: u64 = 6;

/// A coin's row and column.
pub(super) type Cell = [BigUint; 2];
/// The rows and the columns at whose crossings a move turns the coins.
pub(super) type Rectangle = [Turn; 2];

/// What one call knows about a position.
pub(super) struct Board<'a> {
    /// The strategies for the rows and for the columns.
    pub(super) sides: [Strategy<'a>; 2],
    /// What a move has to add, by XOR, to the position's value.
    pub(super) change: BigUint,
    pub(super) meter: Meter<'a>,
}

impl Board<'_> {
    pub(super) fn value(&mut self, cell: &Cell) -> Result<BigUint, Error> {
        let values = self.factors(cell)?;
        self.product(values)
    }

    fn factors(&mut self, [row, column]: &Cell) -> Result<[BigUint; 2], Error> {
        Ok([
            self.sides[0].value(row, &mut self.meter)?,
            self.sides[1].value(column, &mut self.meter)?,
        ])
    }

    fn product(&mut self, [left, right]: [BigUint; 2]) -> Result<BigUint, Error> {
        self.meter.spend(product_steps(left.bits(), right.bits()))?;
        Ok(multiply(left, right))
    }

    /// Returns the turns of one side that end at `cell`, and whose other coins have the XOR `target`.
    fn turns(
        &mut self,
        side: usize,
        cell: &Cell,
        target: BigUint,
        wanted: usize,
    ) -> Result<Option<Turns>, Error> {
        self.sides[side].turns_to(&cell[side], &target, wanted, &mut self.meter)
    }

    /// Returns a move in polynomial time if the change lowers the value of `head`, and otherwise `None`.
    pub(super) fn lowering_move(&mut self, head: &Cell) -> Result<Option<Rectangle>, Error> {
        let [left, right] = self.factors(head)?;
        let value = self.product([left.clone(), right.clone()])?;
        if !self.change.lowers(&value) {
            return Ok(None);
        }
        self.meter.spend(
            PRODUCTS_IN_A_SEARCH
                .saturating_mul(product_steps(value.bits(), left.bits().min(right.bits()))),
        )?;
        let (of_rows, of_columns) =
            lowering_factors(left.clone(), right.clone(), self.change.clone());
        let first = |turns: Option<Turns>| turns.and_then(|mut turns| turns.list.next());
        let rows = first(self.turns(0, head, left ^ of_rows, 1)?);
        let columns = first(self.turns(1, head, right ^ of_columns, 1)?);
        Ok(rows.zip(columns).map(Rectangle::from))
    }

    /// Adds the moves whose corner is `head` to `found`, until that holds `wanted` moves.
    ///
    /// It tries each worth on the side that has fewer of them. The other side's worth is the quotient.
    pub(super) fn scan(
        &mut self,
        head: &Cell,
        wanted: usize,
        found: &mut Rectangles,
    ) -> Result<(), Error> {
        let bits = [0, 1].map(|side| self.sides[side].value_bits(&head[side]));
        let (narrow, wide) = if bits[0] <= bits[1] { (0, 1) } else { (1, 0) };
        // No turn is worth 0, and a product stays in the subfield that holds both factors.
        if !(1..=width_for(bits[wide])).contains(&self.change.bits()) {
            return Ok(());
        }
        let (values, mut worth) = (self.factors(head)?, BigUint::ONE);
        while worth.bits() <= bits[narrow] && found.list.len() < wanted {
            let steps = product_steps(worth.bits(), self.change.bits());
            self.meter.spend(PRODUCTS_IN_A_DIVISION.saturating_mul(steps))?;
            let (quotient, missing) =
                (divide(self.change.clone(), worth.clone()), wanted - found.list.len());
            if quotient.bits() <= bits[wide]
                && let Some(first) = self.turns(narrow, head, &values[narrow] ^ &worth, missing)?
                && let Some(second) = self.turns(wide, head, &values[wide] ^ quotient, missing)?
            {
                let sides = if narrow == 0 { [first, second] } else { [second, first] };
                found.add_pairs(sides, missing, &mut self.meter)?;
            }
            worth += 1_u8;
        }
        Ok(())
    }
}

/// The moves that a scan has found.
#[derive(Default)]
pub(super) struct Rectangles {
    pub(super) list: Vec<Rectangle>,
    pub(super) bytes: u64,
}

impl Rectangles {
    /// Adds up to `most` pairs of a turn of rows and a turn of columns.
    fn add_pairs(
        &mut self,
        [rows, columns]: [Turns; 2],
        most: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let mut kept = Found::up_to(most);
        columns.list.take(most).try_for_each(|turn| kept.push(turn, meter))?;
        let pairs = rows.list.flat_map(|rows| {
            kept.turns().iter().map(move |columns| [rows.clone(), columns.clone()])
        });
        for rectangle in pairs.take(most) {
            let bytes: u64 = rectangle.iter().map(Turn::bytes).sum();
            self.bytes += bytes;
            meter.expect_memory(self.bytes)?;
            meter.spend(bytes / 32)?;
            self.list.push(rectangle);
        }
        Ok(())
    }
}
