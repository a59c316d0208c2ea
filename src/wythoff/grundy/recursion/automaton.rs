//! The greedy placement of one value, row by row, as an automaton on two masks.
//!
//! Rows, diagonals and counts are local: small numbers relative to the origin of their level.

use crate::error::{Error, ErrorKind};
use crate::golden::floor_div_phi;

/// Returns the diagonal that bit 0 of a mask stands for in this row. It follows the golden line, so
/// the diagonals in play stay near the middle of the mask.
#[inline]
pub(super) fn base(row: i64) -> i64 {
    let floor = floor_div_phi(&row.unsigned_abs()) as i64;
    (if row < 0 { -floor - 1 } else { floor }) - 64
}

/// The used diagonals, and the used columns by the diagonal on which they cross the current row.
///
/// All diagonals below the mask are used, and none above it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    diagonals: u128,
    columns: u128,
}

impl State {
    /// The state in which exactly the diagonals below this bit are used, and no column.
    pub(super) fn filled_to(bit: i64) -> Result<Self, Error> {
        let bit = u32::try_from(bit).ok().filter(|&bit| bit < 127).ok_or_else(mask_overflow)?;
        Ok(Self { diagonals: (1 << bit) - 1, columns: 0 })
    }

    /// The bit of the least unused diagonal.
    #[inline]
    pub(super) fn first_unused(self) -> i64 {
        self.diagonals.trailing_ones().into()
    }

    /// The bit after the greatest used diagonal.
    #[inline]
    pub(super) fn end(self) -> i64 {
        (128 - self.diagonals.leading_zeros()).into()
    }

    #[inline]
    pub(super) fn used_count(self) -> i64 {
        self.diagonals.count_ones().into()
    }

    /// Puts a point on the first free diagonal whose cell is not in `lower`, and returns its bit.
    #[inline]
    pub(super) fn insert(&mut self, lower: u128) -> Result<u32, Error> {
        let bit = (self.diagonals | self.columns | lower).trailing_ones();
        if bit >= 127 {
            return Err(mask_overflow());
        }
        self.diagonals |= 1 << bit;
        self.columns |= 1 << bit;
        Ok(bit)
    }

    /// Moves on to the next row, in which [`base`] is larger by `rise`, 0 or 1.
    #[inline]
    pub(super) fn advance(self, rise: u32) -> Result<Self, Error> {
        // An unused diagonal must not leave the mask.
        if self.diagonals & 1 == 0 {
            return Err(mask_overflow());
        }
        let diagonals = self.diagonals >> (rise & 1);
        // No point will want a column below the least unused diagonal. Forgetting those lets
        // equivalent states merge.
        let filled = diagonals & !(diagonals + 1);
        Ok(Self { diagonals, columns: self.columns >> 1 >> (rise & 1) & !filled })
    }
}

#[cold]
fn mask_overflow() -> Error {
    Error::new(ErrorKind::Unknown, "the certified recursion needs masks of more than 128 diagonals")
}
