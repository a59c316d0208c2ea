//! Says who wins a position, why, and by which moves.
//!
//! ```text
//! cargo run --release --example solve -- wythoff 1995 2010
//! ```

mod arguments;
mod classic;
mod heaps;
mod relatives;
mod report;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use clap::Parser;
use impartial::BigUint;

use self::arguments::Arguments;
use self::report::{Answer, Report};
use self::support::screen::Screen;
use self::support::{Failure, input};

fn main() -> ExitCode {
    support::exit_code(run(&Arguments::parse(), io::stdin().lock(), &mut io::stdout().lock()))
}

fn run(arguments: &Arguments, input: impl BufRead, output: &mut dyn Write) -> Result<(), Failure> {
    let (game, position) = arguments.game()?;
    let screen = Screen { output, all_digits: arguments.all_digits };
    let wanted_value =
        arguments.to_grundy.as_deref().map(input::natural).transpose()?.map(Into::into);
    let mut report = Report {
        screen,
        is_misere: arguments.misere,
        wants_value: arguments.grundy,
        wanted_value,
        most_moves: arguments.max_moves,
        budget: arguments.limits.budget(),
    };
    if position == ["-"] {
        return answer_lines(&*game, input, &mut report);
    }
    let numbers = position.iter().map(|text| input::natural(text)).collect::<Result<_, _>>()?;
    answer(&*game, numbers, &mut report)
}

fn answer(
    game: &dyn Answer,
    numbers: Vec<BigUint>,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    match game.numbers() {
        Some(wanted) if wanted != numbers.len() => {
            Err(format!("a position of this game is {wanted} number(s), not {}", numbers.len())
                .into())
        }
        _ => game.answer(numbers, report),
    }
}

/// A bad line is reported and skipped, so that it does not cost the answers to the others.
fn answer_lines(
    game: &dyn Answer,
    mut input: impl BufRead,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    let (mut line_number, mut bad_lines) = (0_u64, 0_u64);
    while let Some(line) = input::line(&mut input)? {
        line_number += 1;
        let numbers = match game.numbers() {
            _ if line.is_empty() => continue,
            Some(1) => input::natural(&line).map(|number| vec![number]),
            _ => input::naturals(&line),
        };
        match numbers.and_then(|numbers| answer(game, numbers, report)) {
            Ok(()) => {}
            Err(failure) if failure.is::<io::Error>() => return Err(failure),
            Err(failure) => {
                support::complain(format_args!("line {line_number}: {failure}"));
                bad_lines += 1;
            }
        }
    }
    if bad_lines == 0 { Ok(()) } else { Err(format!("{bad_lines} line(s) got no answer").into()) }
}
