//! Proves the period of an octal or a subtraction game, or writes its values as an OEIS b-file.
//!
//! ```text
//! cargo run --release --example period -- 0.16
//! cargo run --release --example period -- 2,4,7 --b-file --count 1000
//! ```

mod support;

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;

use clap::Parser;
use impartial::{Budget, Period};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use self::support::Failure;
use self::support::input::small;
use self::support::rules::{self, Limits};

/// Proves the period of an octal or a subtraction game.
#[derive(Parser)]
#[command(name = "period")]
struct Arguments {
    /// An octal code (0.77), a name (kayles, dawsons-chess, dawsons-kayles, treblecross, officers),
    /// or a subtraction set (2,4,7).
    #[arg(required = true, allow_negative_numbers = true)]
    game: Vec<String>,
    /// Write the values instead, one "heap value" a line.
    #[arg(long)]
    b_file: bool,
    /// How many heaps the b-file has.
    #[arg(long, default_value = "10000", value_parser = small, requires = "b_file")]
    count: u64,
    #[command(flatten)]
    limits: Limits,
}

fn main() -> ExitCode {
    support::exit_code(run(&Arguments::parse(), &mut BufWriter::new(io::stdout().lock())))
}

fn run(arguments: &Arguments, output: &mut impl Write) -> Result<(), Failure> {
    let text = arguments.game.join(" ");
    let (budget, bar) = with_progress_bar(arguments.limits.budget())?;
    let count = arguments.b_file.then(|| usize::try_from(arguments.count)).transpose()?;
    if is_octal(text.trim())? {
        let game = rules::octal(&text)?.with_budget(budget);
        match count {
            Some(count) => write_b_file(output, &game.values(count)?)?,
            None => describe(output, &format!("Values of {game}"), game.period()?)?,
        }
    } else {
        let game = rules::subtraction(&text)?.with_budget(budget);
        if let Some(count) = count {
            write_b_file(output, &game.values(count)?)?;
        } else {
            describe(output, "Values", game.period()?)?;
            describe(output, "Outcomes", game.outcome_period()?)?;
            describe(output, "Misère outcomes", game.misere_outcome_period()?)?;
        }
    }
    bar.finish_and_clear();
    Ok(output.flush()?)
}

/// Papers write 0.137 as 137 too, so bare octal digits could mean either kind of game.
fn is_octal(text: &str) -> Result<bool, Failure> {
    if !text.is_empty() && text.chars().all(|digit| digit.is_digit(8)) {
        let advice = "write a code with its point, as 0.137, or a set with braces, as {137}";
        return Err(format!("{} is ambiguous: {advice}", support::quote(text)).into());
    }
    Ok(text.contains(|mark: char| mark == '.' || mark.is_alphabetic()))
}

fn write_b_file(output: &mut impl Write, values: &[u32]) -> io::Result<()> {
    values.iter().enumerate().try_for_each(|(heap, value)| writeln!(output, "{heap} {value}"))
}

fn describe(output: &mut impl Write, subject: &str, period: Period) -> io::Result<()> {
    writeln!(output, "{subject}: {period}, proven from the first {} heaps.", period.proof_length())
}

/// The bar shows how much of the budget is spent. It is drawn only on a terminal.
fn with_progress_bar(budget: Budget) -> Result<(Budget, ProgressBar), Failure> {
    let style =
        ProgressStyle::with_template("{elapsed} [{bar:30}] {percent}% of the budget, {msg}")?;
    let bar =
        ProgressBar::new(budget.steps()).with_style(style).with_finish(ProgressFinish::AndClear);
    let shown = bar.clone();
    let budget = budget.with_progress(move |progress| {
        shown.set_position(progress.steps);
        shown.set_message(format!("{} heaps", progress.solved));
        ControlFlow::Continue(())
    });
    Ok((budget, bar))
}
