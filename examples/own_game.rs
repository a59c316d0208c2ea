//! Two games of your own, Chomp as a closure and Cram as a type, solved by search.
//!
//! ```text
//! cargo run --release --example own_game
//! ```

#[path = "support/exit.rs"]
mod exit;

use std::io::{self, Write};
use std::process::ExitCode;

use impartial::prelude::*;
use impartial::{Solver, Strategy, from_fn};

use self::exit::Failure;

/// Chomp: eat a square of a chocolate bar, and all above it and to its right. The corner is poisoned,
/// so it is no move. A position lists the lengths of the rows.
fn chomp(rows: &[u8]) -> Vec<Vec<u8>> {
    let squares = (0..rows.len()).flat_map(|row| (0..rows[row]).map(move |column| (row, column)));
    let bite = |(row, column): (usize, u8)| {
        let above = rows[row..].iter().map(|&length| length.min(column));
        rows[..row].iter().copied().chain(above).collect()
    };
    squares.skip(1).map(bite).collect()
}

/// Cram: place a domino on two free squares. A position has a bit for each free square, eight to a
/// row, and the eighth stays empty so that rows do not touch.
struct Cram;

impl ImpartialGame for Cram {
    type Position = u64;

    fn moves(&self, &free: &u64) -> impl Iterator<Item = u64> {
        let dominoes = (0..56).flat_map(|square| [0b11 << square, 0x101 << square]);
        dominoes.filter(move |domino| free & domino == *domino).map(move |domino| free ^ domino)
    }

    /// Regions that do not touch are separate games. Each is moved to the corner, so that it is
    /// solved once wherever it lies.
    fn components(&self, &(mut free): &u64) -> Option<Vec<u64>> {
        let mut regions = Vec::new();
        while free != 0 {
            let (mut region, mut grown) = (0, 1 << free.trailing_zeros());
            while grown != region {
                region = grown;
                grown = free & (region | region << 1 | region >> 1 | region << 8 | region >> 8);
            }
            free ^= region;
            let columns = region.to_le_bytes().into_iter().fold(0, |all, row| all | row);
            regions.push(region >> (region.trailing_zeros() / 8 * 8 + columns.trailing_zeros()));
        }

        Some(regions)
    }
}

fn main() -> ExitCode {
    exit::plain_exit_code(run(&mut io::stdout().lock()))
}

fn run(output: &mut impl Write) -> Result<(), Failure> {
    let solver = Solver::new(from_fn(|rows: &Vec<u8>| chomp(rows)));
    let bar = vec![7; 4];
    writeln!(output, "Chomp 4x7 has the value {}.", solver.grundy(&bar)?)?;
    writeln!(output, "Its winning moves: {:?}", Vec::from_iter(solver.try_winning_moves(&bar)?))?;
    writeln!(output, "With best play it lasts {} moves:", solver.remoteness(&bar)?)?;
    for rows in solver.best_line(&bar)? {
        writeln!(output, "  {rows:?}")?;
    }

    // Cram has small values and very many positions, which suits pruning.
    let solver = Solver::new(Cram).with_strategy(Strategy::Pruning);
    for (rows, columns) in [(3, 4), (3, 6), (4, 5), (5, 5)] {
        let board = (0..rows).fold(0, |free, _| free << 8 | ((1 << columns) - 1));
        writeln!(output, "Cram {rows}x{columns} has the value {}.", solver.grundy(&board)?)?;
    }
    Ok(())
}
