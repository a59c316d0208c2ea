//! Says who wins a position, why, and by which moves.
//!
//! ```text
//! cargo run --release --example solve -- wythoff 1995 2010
//! ```

mod arguments;
mod classic;
mod coins;
mod edges;
mod graph;
mod hackenbush;
mod heaps;
mod relatives;
mod report;
mod request;
#[path = "../support/mod.rs"]
mod support;
mod tartan;
#[cfg(test)]
mod tests;
mod welter;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use self::arguments::Arguments;
use self::report::Report;
use self::request::Request;
use self::support::input::Reader;
use self::support::screen::Screen;
use self::support::text::Lines;
use self::support::{Failure, command_line, exit};

fn main() -> ExitCode {
    let (input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let input = if input.is_terminal() { Lines::new(input) } else { Lines::decoding(input) };
    exit::exit_code(run(&command_line::parse(), input, &mut output, &mut io::stderr()))
}

fn run<'a>(
    arguments: &Arguments,
    input: Lines<'a>,
    output: &'a mut dyn Write,
    errors: &'a mut dyn Write,
) -> Result<(), Failure> {
    let mut reader = Reader::default();
    let wanted_value =
        arguments.to_grundy.as_deref().map(|text| reader.natural(text)).transpose()?;
    let report = Report {
        screen: Screen { output, all_digits: arguments.all_digits },
        rules: None,
        is_misere: arguments.misere,
        wants_value: arguments.grundy,
        wanted_value: wanted_value.map(Into::into),
        most_moves: arguments.max_moves,
        budget: arguments.limits.budget(),
    };
    arguments.run(&mut Request { input, errors, reader, report })
}
