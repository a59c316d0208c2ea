//! Proves the period of a game on heaps, prints its misère quotient, or writes its values as an OEIS b-file.
//!
//! ```text
//! cargo run --release --example period -- 0.16
//! cargo run --release --example period -- 0.3F
//! cargo run --release --example period -- kayles --misere
//! cargo run --release --example period -- 2,4,7 --b-file --count 1000
//! cargo run --release --example period -- 0.6 --steps 10^12 --checkpoint officers.table
//! ```

mod checkpoint;
mod games;
mod interrupt;
mod quotient;
#[path = "../support/mod.rs"]
mod support;
mod table_file;
#[cfg(test)]
mod tests;

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use impartial::{BigUint, HeapGame, Period, decimal};

use self::checkpoint::Checkpoint;
use self::games::Game;
use self::interrupt::Interrupt;
use self::support::input::{Reader, small};
use self::support::rules::{self, Limits};
use self::support::{Failure, command_line, exit};

/// Proves the period of a game on heaps.
#[derive(Parser)]
#[command(name = "period")]
struct Arguments {
    /// A code (0.77, 0.3F, 4.[3]), a name (kayles, dawsons-chess, dawsons-kayles, treblecross, officers,
    /// laskers-nim, grundys-game), or a subtraction set (2,4,7).
    #[arg(required = true)]
    game: Vec<String>,
    /// The set lists the takes that are forbidden, and all others are allowed.
    #[arg(long)]
    all_but: bool,
    /// Print the misère quotient instead.
    #[arg(long, conflicts_with_all = ["b_file", "checkpoint"])]
    misere: bool,
    /// The largest heap that the misère quotient has to cover. Without this it has to cover all.
    #[arg(long, value_name = "HEAP", value_parser = small, requires = "misere")]
    last_heap: Option<u64>,
    /// Write the Grundy values instead, with a heap and its value on each line.
    #[arg(long)]
    b_file: bool,
    /// How many heaps the b-file has.
    #[arg(long, default_value = "10000", value_parser = small, requires = "b_file")]
    count: u64,
    /// The first heap of the b-file. Most of the OEIS entries for octal games start at 1.
    #[arg(long, default_value = "0", requires = "b_file")]
    from: String,
    /// Go on from the values in this file, if it exists, and save the values there as the work goes on.
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The seconds between two saves.
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = small, requires = "checkpoint")]
    interval: u64,
    #[command(flatten)]
    limits: Limits,
}

fn main() -> ExitCode {
    run_as_process(&command_line::parse())
}

fn run_as_process(arguments: &Arguments) -> ExitCode {
    let (mut output, interrupt) =
        (BufWriter::new(io::stdout().lock()), Arc::new(Interrupt::default()));
    let listening = match arguments.checkpoint {
        Some(_) => Arc::clone(&interrupt).listen().map_err(Failure::from),
        None => Ok(()),
    };
    let result = listening.and_then(|()| run(arguments, &interrupt, &mut output));
    let status = exit::exit_code(result);
    if interrupt.is_pending() { interrupt::STATUS.into() } else { status }
}

fn run(
    arguments: &Arguments,
    interrupt: &Arc<Interrupt>,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    let reader = &mut Reader::default();
    let game = Game::read(&arguments.game.join(" "), arguments.all_but, reader)?;
    let task = Task {
        arguments,
        interrupt,
        rules: game.rules(),
        first_heap: reader.natural(&arguments.from)?,
    };
    match game {
        Game::Code(game) => work(&task, game, output, |output, game| {
            Ok(describe(output, &format!("Values of {game}"), game.period()?)?)
        }),
        Game::AllBut(game) => work(&task, game, output, |output, game| {
            writeln!(output, "{}", task.rules)?;
            Ok(describe(output, "Values", game.period()?)?)
        }),
        Game::Subtraction(game) => work(&task, game, output, |output, game| {
            writeln!(output, "{}", task.rules)?;
            describe(output, "Values", game.period()?)?;
            describe(output, "Outcomes", game.outcome_period()?)?;
            Ok(describe(output, "Misère outcomes", game.misere_outcome_period()?)?)
        }),
    }
}

/// What the command line asks of a game.
struct Task<'a> {
    arguments: &'a Arguments,
    interrupt: &'a Arc<Interrupt>,
    rules: String,
    first_heap: BigUint,
}

fn work<G: HeapGame<Heap = BigUint> + Clone + Send + Sync + 'static>(
    Task { arguments, interrupt, rules, first_heap }: &Task<'_>,
    game: G,
    output: &mut dyn Write,
    write_periods: impl FnOnce(&mut dyn Write, &G) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let game = game.with_budget(arguments.limits.budget());
    let interval = Duration::from_secs(arguments.interval);
    let open = |path| Checkpoint::open(path, &game, interval, Arc::clone(interrupt)).map(Arc::new);
    let checkpoint = arguments.checkpoint.as_deref().map(open).transpose()?;
    let saver = checkpoint.clone();
    let save_if_due =
        move || saver.as_ref().map_or(ControlFlow::Continue(()), |saver| saver.save_if_due());
    let (budget, bar) =
        rules::with_progress_bar_and(arguments.limits.budget(), "heaps", save_if_due)?;
    let game = game.with_budget(budget);
    let result = match arguments {
        Arguments { misere: true, .. } => {
            quotient::write(output, &game, rules, arguments.last_heap)
        }
        Arguments { b_file: true, count: 0, .. } => Ok(()),
        // Asking for the last heap first gives the whole file one budget, and leaves no half-written file.
        Arguments { b_file: true, count, .. } => {
            game.heap_value(&(first_heap + (count - 1))).map(drop).map_err(Into::into)
        }
        _ => write_periods(output, &game),
    };
    bar.finish_and_clear();
    // The values are saved after a failure too, since that is when they are needed.
    checkpoint.map_or(Ok(()), |checkpoint| checkpoint.close())?;
    // The lines come after the last save, so that Ctrl-C need not wait for a slow reader of them.
    if arguments.b_file && result.is_ok() {
        write_b_file(output, &game, first_heap.clone(), arguments.count)?;
    }
    output.flush()?;
    result
}

fn write_b_file(
    output: &mut dyn Write,
    game: &impl HeapGame<Heap = BigUint>,
    mut heap: BigUint,
    count: u64,
) -> Result<(), Failure> {
    for _ in 0..count {
        writeln!(output, "{} {}", decimal::format(&heap), game.heap_value(&heap)?)?;
        heap += 1_u8;
    }
    Ok(())
}

fn describe(output: &mut dyn Write, subject: &str, period: Period) -> io::Result<()> {
    writeln!(output, "{subject}: {period}, proven from the first {} heaps.", period.proof_length())
}
