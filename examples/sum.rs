//! Wins Wythoff's game at heaps near 10^100, beside a Nim heap and a Bachet heap, although nobody
//! knows the Grundy value of the Wythoff part.
//!
//! ```text
//! cargo run --release --example sum
//! ```

#[path = "support/exit.rs"]
mod exit;

use std::io::{self, Write};
use std::process::ExitCode;

use impartial::prelude::*;
use impartial::{Bachet, BigUint, Nim, Outcome, Sum, Wythoff};

use self::exit::Failure;

fn main() -> ExitCode {
    exit::exit_code(run(&mut io::stdout().lock()))
}

fn run(output: &mut impl Write) -> Result<(), Failure> {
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
