//! The classic problems: the tables of the race games, and Wythoff's game from (1995, 2010).
//!
//! ```text
//! cargo run --example classics
//! ```

#[path = "support/exit.rs"]
mod exit;

use std::io::{self, Write};
use std::process::ExitCode;

use impartial::prelude::*;
use impartial::{Bachet, Outcome, Race, Wythoff};

use self::exit::Failure;

fn row(game: &str, keys: impl Iterator<Item = u32>, outcome: Outcome) -> String {
    let winner = if outcome == Outcome::NextWins { "first" } else { "second" };
    format!("{game:<36}{winner:<8}{:?}", keys.collect::<Vec<_>>())
}

fn races(output: &mut impl Write) -> Result<(), Failure> {
    let (to_100, to_21, to_34) = (Race::new(100, 10)?, Race::new(21, 3)?, Race::new(34, 5)?);
    let from_21 = Bachet::new(3)?;
    let table = [
        format!("{:<36}{:<8}the numbers that the winner leaves", "game", "winner"),
        row("to 100, steps of 1 to 10", to_100.key_numbers(&0), to_100.outcome(&0)),
        row("to 21, steps of 1 to 3", to_21.key_numbers(&0), to_21.outcome(&0)),
        row(
            "the same, but saying 21 loses",
            to_21.misere_key_numbers(&1),
            to_21.misere_outcome(&0),
        ),
        row("from 21 down to 0, taking 1 to 3", from_21.key_numbers(&21), from_21.outcome(&21)),
        row(
            "steps of 1 to 5, saying 34 loses",
            to_34.misere_key_numbers(&0),
            to_34.misere_outcome(&0),
        ),
    ];
    writeln!(output, "{}", table.join("\n"))?;

    let lost: Vec<u32> = (0..30).filter(|start| to_100.is_p_position(start)).collect();
    writeln!(
        output,
        "\nIn the race to 100, the starts below 30 that lose for the first player are {lost:?}."
    )?;
    writeln!(
        output,
        "The winner makes each pair of steps add up to {}, and so answers a step of 4 with {}.",
        to_100.balance()?,
        to_100.counter(&4)?
    )?;
    Ok(())
}

fn wythoff(output: &mut impl Write) -> Result<(), Failure> {
    let (game, from) = (Wythoff::<u32>::new(), (1995, 2010));
    let pairs: Vec<_> = game.p_positions_by_mex().skip(1).take(9).collect();
    writeln!(output, "\nWythoff's P-positions begin {pairs:?}.")?;
    let reason = game.reason(&from);
    let (heap, difference) = (reason.smaller_heap(), reason.difference());
    let (own, level) = (game.p_position(heap.index())?, game.p_position(difference)?);
    writeln!(output, "At {from:?}, {}.", reason.outcome())?;
    writeln!(output, "  The P-position that contains {} is {own:?}.", heap.value())?;
    writeln!(output, "  The P-position whose heaps differ by {difference} is {level:?}.")?;
    for to in game.winning_moves(&from) {
        writeln!(
            output,
            "  A winning move is to {}, leaving {to:?}.",
            game.name_move(&from, &to)?
        )?;
    }
    Ok(())
}

fn main() -> ExitCode {
    exit::plain_exit_code(run(&mut io::stdout().lock()))
}

fn run(output: &mut impl Write) -> Result<(), Failure> {
    races(output)?;
    wythoff(output)
}
