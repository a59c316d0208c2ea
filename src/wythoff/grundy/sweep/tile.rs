//! The work of one band in a square of 64 by 64 cells.

use std::hint::{black_box, select_unpredictable};

/// The side of a tile, and the values in a band.
pub(in super::super) const SIDE: usize = u64::BITS as usize;
/// The masks of the lines that are not full are refreshed in every so many rows. Doing that at each try
/// would cost more than the tries that it saves.
const ROWS_BETWEEN_REFRESHES: usize = 16;

/// A bit for each open cell, with a word for each row.
pub(super) type Tile = [u64; SIDE];

/// For each line through a tile, the values of the band that the line lacks.
pub(super) struct Lines<'a> {
    pub(super) rows: &'a mut [u64; SIDE],
    pub(super) columns: &'a mut [u64; SIDE],
    /// The cell in row i and column k lies on the diagonal 64 + k - i.
    pub(super) diagonals: &'a mut [u64; 2 * SIDE],
    /// A bit for each column that may lack a value. It may be out of date, but never hides such a line.
    pub(super) live_columns: u64,
    pub(super) live_diagonals: u128,
}

impl Lines<'_> {
    /// Gives each open cell the band's least value that its three lines lack, if there is one, and returns
    /// how many cells got a value. `record` sees each try, with the value's bit, or 0 if the try has failed.
    #[inline(never)]
    pub(super) fn fill(
        &mut self,
        tile: &mut Tile,
        is_on_main_diagonal: bool,
        mut record: impl FnMut(usize, usize, u64),
    ) -> u64 {
        let (columns, mut placed) = (&mut *self.columns, 0);
        let (mut live_columns, mut live_diagonals) = (self.live_columns, self.live_diagonals);
        for row in 0..SIDE {
            if is_on_main_diagonal {
                // The row starts with the mirror image of its column, which the rows above have just filled.
                self.rows[row] &= columns[row];
            }
            let mut lacking = self.rows[row];
            let mut untried = tile[row] & live_columns & (live_diagonals >> (SIDE - row)) as u64;
            if lacking == 0 || untried == 0 {
                continue;
            }
            // Hiding the offset keeps it out of the inner loop's addresses.
            let diagonals = black_box(
                self.diagonals[SIDE - row..].first_chunk_mut().expect("it is twice as long"),
            );
            if row % ROWS_BETWEEN_REFRESHES == 0 {
                let [full_columns, full_diagonals] = full_among(untried, [columns, diagonals]);
                live_columns ^= full_columns;
                live_diagonals &= !(u128::from(full_diagonals) << (SIDE - row));
                untried &= !(full_columns | full_diagonals);
            }
            let mut closed = 0;
            while untried != 0 && lacking != 0 {
                let (column, rest) =
                    (untried.trailing_zeros() as usize % SIDE, untried & (untried - 1));
                let free = lacking & columns[column] & diagonals[column];
                let least = free & free.wrapping_neg();
                lacking ^= least;
                columns[column] ^= least;
                diagonals[column] ^= least;
                closed |= select_unpredictable(free != 0, untried ^ rest, 0);
                record(row, column, least);
                untried = rest;
            }
            (self.rows[row], tile[row]) = (lacking, tile[row] ^ closed);
            placed += u64::from(closed.count_ones());
        }
        (self.live_columns, self.live_diagonals) = (live_columns, live_diagonals);
        placed
    }
}

/// Returns, for two kinds of lines, those among `places` that lack no value.
#[inline]
fn full_among(mut places: u64, lines: [&[u64; SIDE]; 2]) -> [u64; 2] {
    let mut full = [0; 2];
    while places != 0 {
        let (place, bit) =
            (places.trailing_zeros() as usize % SIDE, places & places.wrapping_neg());
        for (full, lines) in full.iter_mut().zip(lines) {
            *full |= select_unpredictable(lines[place] == 0, bit, 0);
        }
        places ^= bit;
    }
    full
}
