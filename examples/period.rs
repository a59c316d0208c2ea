//! Proves the period of an octal or a subtraction game, or writes its values as an OEIS b-file.
//!
//! ```text
//! cargo run --release --example period -- 0.16
//! cargo run --release --example period -- 2,4,7 --b-file --count 1000
//! ```

mod support;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;
use impartial::{BigUint, Error, Nimber, Octal, Period, decimal};

use self::support::input::{Reader, small};
use self::support::rules::{self, Limits};
use self::support::{Failure, command_line, exit, quote};

/// Proves the period of an octal or a subtraction game.
#[derive(Parser)]
#[command(name = "period")]
struct Arguments {
    /// An octal code (0.77), a name (kayles, dawsons-chess, dawsons-kayles, treblecross, officers),
    /// or a subtraction set (2,4,7).
    #[arg(required = true)]
    game: Vec<String>,
    /// Write the Grundy values instead, with a heap and its value on each line.
    #[arg(long)]
    b_file: bool,
    /// How many heaps the b-file has.
    #[arg(long, default_value = "10000", value_parser = small, requires = "b_file")]
    count: u64,
    /// The first heap of the b-file. Most of the OEIS entries for octal games start at 1.
    #[arg(long, default_value = "0", requires = "b_file")]
    from: String,
    #[command(flatten)]
    limits: Limits,
}

fn main() -> ExitCode {
    let mut output = BufWriter::new(io::stdout().lock());
    exit::exit_code(run(&command_line::parse(), &mut output, &mut io::stderr()))
}

fn run(
    arguments: &Arguments,
    output: &mut dyn Write,
    errors: &mut dyn Write,
) -> Result<(), Failure> {
    let (text, reader) = (arguments.game.join(" "), &mut Reader::new(errors));
    let (budget, bar) = rules::with_progress_bar(arguments.limits.budget(), "heaps")?;
    let heaps = arguments.b_file.then_some((reader.natural(&arguments.from)?, arguments.count));
    if is_code(text.trim())? {
        let game = Octal::new(&text)?.with_budget(budget);
        match heaps {
            Some(heaps) => write_b_file(output, heaps, |heap| game.heap_value(heap))?,
            None => describe(output, &format!("Values of {game}"), game.period()?)?,
        }
    } else {
        let game = rules::subtraction(&text, reader)?.with_budget(budget);
        if let Some(heaps) = heaps {
            write_b_file(output, heaps, |heap| game.heap_value(heap))?;
        } else {
            writeln!(output, "The subtraction set is {}.", rules::show_set(game.takes()))?;
            describe(output, "Values", game.period()?)?;
            describe(output, "Outcomes", game.outcome_period()?)?;
            describe(output, "Misère outcomes", game.misere_outcome_period()?)?;
        }
    }
    bar.finish_and_clear();
    Ok(output.flush()?)
}

/// Papers also write 0.137 as 137, so bare octal digits could mean either kind of game.
fn is_code(text: &str) -> Result<bool, Failure> {
    if !text.is_empty() && text.chars().all(|digit| digit.is_digit(8)) {
        let advice = "write a code with its point, as 0.137, or a set with braces, as {137}";
        return Err(format!("{} is ambiguous: {advice}", quote(text)).into());
    }
    let is_list = text.starts_with(['{', '[', '(', '@']) || text.contains([',', ';']);
    Ok(text.starts_with(char::is_alphabetic)
        || (!is_list && text.contains(['.', '·', '•', '∙', '⋅'])))
}

fn write_b_file(
    output: &mut dyn Write,
    (mut heap, count): (BigUint, u64),
    value: impl Fn(&BigUint) -> Result<Nimber, Error>,
) -> Result<(), Failure> {
    // Asking for the last heap first gives the whole file one budget, and leaves no half-written file.
    count.checked_sub(1).map(|last| value(&(&heap + last))).transpose()?;
    for _ in 0..count {
        writeln!(output, "{} {}", decimal::format(&heap), value(&heap)?)?;
        heap += 1_u8;
    }
    Ok(())
}

fn describe(output: &mut dyn Write, subject: &str, period: Period) -> io::Result<()> {
    writeln!(output, "{subject}: {period}, proven from the first {} heaps.", period.proof_length())
}

#[test]
fn games_are_read_as_people_write_them() {
    for (command, phrase) in [
        ("·77", "Values of 0.77: preperiod 71, period 12"),
        ("Dawson’s Kayles", "Values of 0.07: preperiod 53"),
        ("kayles --b-file --from 1 --count 3", "1 1\n2 2\n3 3\n"),
        ("2, 4, 7 --b-file --from 10^30 --count 1", "0 2\n"),
        ("1,1e3", "set is {1, 1000}."),
        ("1,024", "For one number, write \"1024\".\nThe subtraction set is {1, 24}."),
        ("0,77", "with a point, as \"0.77\""),
        ("137", "ambiguous"),
        ("0.6 --steps 1000", "allow more with --steps"),
    ] {
        let arguments =
            command_line::try_parse(["period"].into_iter().chain(command.split(' '))).unwrap();
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        let failure = run(&arguments, &mut output, &mut errors)
            .err()
            .map(|failure| exit::with_flags(&failure));
        let said =
            String::from_utf8([errors, output].concat()).unwrap() + &failure.unwrap_or_default();
        assert!(said.contains(phrase), "{command}: {said}");
    }
}
