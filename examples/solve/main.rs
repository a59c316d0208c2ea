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

use impartial::BigUint;

use self::arguments::Arguments;
use self::report::{Answer, Report};
use self::support::input::{Reader, Shape};
use self::support::screen::Screen;
use self::support::text::{self, Lines};
use self::support::{Failure, command_line, exit};

fn main() -> ExitCode {
    let (input, mut output) = (io::stdin().lock(), io::stdout().lock());
    exit::exit_code(run(&command_line::parse(), input, &mut output, &mut io::stderr()))
}

fn run(
    arguments: &Arguments,
    input: impl BufRead,
    output: &mut dyn Write,
    errors: &mut dyn Write,
) -> Result<(), Failure> {
    let reader = &mut Reader::new(errors);
    let (game, position) = arguments.game(reader)?;
    let wanted_value =
        arguments.to_grundy.as_deref().map(|text| reader.natural(text)).transpose()?;
    let mut report = Report {
        screen: Screen { output, all_digits: arguments.all_digits },
        rules: game.rules(),
        is_misere: arguments.misere,
        wants_value: arguments.grundy,
        wanted_value: wanted_value.map(Into::into),
        most_moves: arguments.max_moves,
        budget: arguments.limits.budget(),
    };
    if position == ["-"] {
        return answer_lines(&*game, Lines::new(input), reader, &mut report);
    }
    answer(&*game, reader.position(position, game.shape())?, &mut report)
}

fn answer(
    game: &dyn Answer,
    numbers: Vec<BigUint>,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    match game.shape() {
        Shape::Exactly(wanted) if wanted != numbers.len() => {
            Err(format!("a position of this game is {wanted} number(s), not {}", numbers.len())
                .into())
        }
        _ => game.answer(numbers, report),
    }
}

/// A bad line is reported and skipped, so that it does not cost the answers to the others.
fn answer_lines(
    game: &dyn Answer,
    mut lines: Lines<'_>,
    reader: &mut Reader<'_>,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    let (mut headings, mut positions, mut bad_lines) = (0_u64, 0_u64, 0_u64);
    while let Some(line) = lines.next()? {
        if text::is_filler(&line) {
            continue;
        }
        if positions == 0 && text::is_heading(&line) {
            reader.skip_heading(&line);
            headings += 1;
            continue;
        }
        positions += 1;
        match reader.line(&line, game.shape()).and_then(|numbers| answer(game, numbers, report)) {
            Ok(()) => {}
            Err(failure) if failure.is::<io::Error>() => return Err(failure),
            Err(failure) => {
                let _ = writeln!(
                    reader.errors,
                    "error: line {}: {}",
                    lines.number,
                    exit::with_flags(&failure)
                );
                bad_lines += 1;
            }
        }
    }
    match bad_lines {
        0 if positions == 0 && headings > 0 => Err("the input has words, but no position".into()),
        0 => Ok(()),
        _ => Err(format!("{bad_lines} line(s) got no answer").into()),
    }
}
