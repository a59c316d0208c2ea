//! Wins Wythoff's game at heaps near 10^100, beside a Nim heap and a Bachet heap, although nobody
//! knows the Grundy value of the Wythoff part. Then wins a sum whose games are chosen at run time.
//!
//! ```text
//! cargo run --release --example sum
//! ```

#[path = "support/exit.rs"]
mod exit;

use std::io::{self, Write};
use std::process::ExitCode;

use impartial::prelude::*;
use impartial::{
    AnyGame, AnyPosition, Bachet, BigUint, ListSum, Nim, Octal, Outcome, Sum, Wythoff,
};

use self::exit::Failure;

fn main() -> ExitCode {
    exit::plain_exit_code(run(&mut io::stdout().lock()))
}

fn run(output: &mut impl Write) -> Result<(), Failure> {
    win_a_fixed_sum(output)?;
    win_a_list_of_games(output)
}

fn win_a_fixed_sum(output: &mut impl Write) -> Result<(), Failure> {
    let googol = BigUint::from(10_u8).pow(100);
    let heaps = (googol.clone(), googol * 3_u8 / 2_u8);
    let others = Sum::new(Nim::<u32>::new(), Bachet::<u32>::new(3)?);
    let game = Sum::new(Wythoff::new(), others);
    let from = (heaps, (vec![5], 22));
    writeln!(output, "The position is {from:?}.")?;

    if let Err(error) = game.first().grundy(&from.0) {
        writeln!(output, "\nThe Wythoff part cannot tell its own value: {error}.")?;
    }
    // The sum needs only a move from the Wythoff part to the value of the rest.
    let rest = game.second().grundy(&from.1)?;
    writeln!(output, "\nNim and Bachet together have the value {rest}.")?;
    let Some(to) = game.try_winning_move(&from)? else {
        writeln!(output, "The position is lost.")?;
        return Ok(());
    };
    writeln!(output, "A winning move is to {to:?}")?;

    assert!(game.is_move(&from, &to));
    assert_eq!(game.try_outcome(&to)?, Outcome::PreviousWins);
    writeln!(output, "There the Wythoff part has the value {}.", game.first().grundy(&to.0)?)?;
    Ok(())
}

/// An `AnyPosition` carries its own game, so positions of different games fit in one list.
fn win_a_list_of_games(output: &mut impl Write) -> Result<(), Failure> {
    let mut from = vec![AnyPosition::new(Wythoff::<u32>::new(), (3, 9))];
    for (code, heap) in [("Kayles", 10_u64.pow(18)), ("0.137", 3)] {
        from.push(AnyPosition::new(Octal::new(code)?, vec![heap]));
    }
    let game = ListSum::new(AnyGame);
    writeln!(output, "\nWythoff's game, Kayles and Dawson's chess stand at {from:?}.")?;
    writeln!(output, "Their sum has the value {}. Some winning moves are:", game.grundy(&from)?)?;
    for to in game.try_winning_moves(&from)?.take(3) {
        for part in (0..from.len()).filter(|&part| from[part] != to[part]) {
            writeln!(
                output,
                "In part {}, move from {:?} to {:?}.",
                part + 1,
                from[part],
                to[part]
            )?;
        }
    }
    Ok(())
}
