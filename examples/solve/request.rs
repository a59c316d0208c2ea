//! Reads positions from the command line or from standard input, and has a game answer each.

use std::io::{self, Write};

use impartial::BigUint;

use crate::report::{Answer, Report};
use crate::support::input::{Reader, Shape};
use crate::support::tables::Table;
use crate::support::text::{Lines, Row};
use crate::support::{Failure, exit};

/// Everything that one run of `solve` reads from and writes to.
pub(crate) struct Request<'a> {
    pub(crate) input: Lines<'a>,
    pub(crate) errors: &'a mut dyn Write,
    pub(crate) reader: Reader,
    pub(crate) report: Report<'a>,
}

impl<'a> Request<'a> {
    /// Answers for a game whose positions are lists of numbers.
    pub(crate) fn answer(&mut self, game: &dyn Answer, position: &[String]) -> Result<(), Failure> {
        let shape = game.shape();
        self.report.rules = game.rules();
        if position == ["-"] {
            return self.each_row(
                shape,
                |_| false,
                |table, row, reader, report| {
                    answer(game, reader.list(&table.cells(row, shape)?, shape)?, report)
                },
            );
        }
        answer(game, self.reader.position(position, shape)?, &mut self.report)
    }

    pub(crate) fn take_input(&mut self) -> Lines<'a> {
        std::mem::replace(&mut self.input, Lines::new(io::empty()))
    }

    /// Answers for each row of standard input. A bad row is reported and fails the run, but does not
    /// cost the answers to the others.
    pub(crate) fn each_row(
        &mut self,
        shape: Shape,
        is_data: fn(&str) -> bool,
        mut answer: impl FnMut(&Table<'_>, &Row, &mut Reader, &mut Report<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (mut table, mut bad_rows) = (Table::new(self.take_input(), shape, is_data)?, 0_u64);
        while let Some(row) = table.next()? {
            // The limit on all numbers applies to each row.
            match answer(&table, &row, &mut self.reader.clone(), &mut self.report) {
                Ok(()) => {}
                Err(failure) if failure.is::<io::Error>() => return Err(failure),
                Err(failure) => {
                    let _ =
                        writeln!(self.errors, "error: {}", row.fault(exit::with_flags(&*failure)));
                    bad_rows += 1;
                }
            }
        }
        if bad_rows > 0 { Err(format!("{bad_rows} line(s) got no answer").into()) } else { Ok(()) }
    }
}

fn answer(
    game: &dyn Answer,
    numbers: Vec<BigUint>,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    match game.shape() {
        Shape::Exactly(wanted) if wanted != numbers.len() => {
            let found = numbers.len();
            Err(format!("a position of this game is {wanted} number(s), not {found}").into())
        }
        _ => game.answer(numbers, report),
    }
}
