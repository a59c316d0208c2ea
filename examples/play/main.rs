//! Play against the computer in the terminal.
//!
//! ```text
//! cargo run --example play -- wythoff
//! cargo run --example play -- race --random-start --misere --strength 70
//! cargo run --example play -- octal kayles 7 4
//! ```

mod boards;
mod opponent;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;
mod turns;

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum, value_parser};
use fastrand::Rng;
use impartial::{Bachet, Nim, Race, TakeAndBreak, Wythoff};

use self::boards::LONGEST_ROW;
use self::opponent::Opponent;
use self::support::rules::{self, Limits};
use self::support::text::Lines;
use self::support::{Failure, command_line, exit, input};
use self::turns::Match;

/// A heap has to fit on a line.
const LARGEST_HEAP: i64 = LONGEST_ROW as i64;
const WYTHOFF_START: (u32, u32) = (12, 17);

/// Play against the computer. Type a move, "hint" or "quit".
#[derive(Parser)]
#[command(name = "play")]
struct Arguments {
    #[command(subcommand)]
    game: Option<Game>,
    /// Whoever makes the last move loses.
    #[arg(long, global = true)]
    misere: bool,
    /// Who moves first. Without this, you are asked.
    #[arg(long, global = true)]
    first: Option<Player>,
    /// The percentage of the computer's moves that are best moves. At 0 it moves at random. At 100 it
    /// wins as fast as it can, or holds out as long as it can. Where that would need a long search, it
    /// makes any winning move.
    #[arg(long, global = true, default_value_t = 100, value_parser = value_parser!(u8).range(..=100))]
    strength: u8,
    /// Makes the computer's random choices the same in every game.
    #[arg(long, global = true)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Player {
    Me,
    Computer,
}

#[derive(Subcommand)]
enum Game {
    /// Take any number from one of two heaps, or the same number from both. This is the default.
    Wythoff {
        #[arg(default_value_t = WYTHOFF_START.0, value_parser = value_parser!(u32).range(..=LARGEST_HEAP))]
        first_heap: u32,
        #[arg(default_value_t = WYTHOFF_START.1, value_parser = value_parser!(u32).range(..=LARGEST_HEAP))]
        second_heap: u32,
    },
    /// Add 1 to K to a running total, up to the target.
    Race {
        /// The total that ends the race.
        #[arg(long, short, default_value_t = 100, value_parser = number)]
        target: u32,
        /// The largest step.
        #[arg(long, short = 'k', value_name = "K", default_value_t = 10, value_parser = number)]
        max_step: u32,
        /// The total at the start.
        #[arg(default_value_t = 0, value_parser = number)]
        total: u32,
        /// Start from a random total, below three tenths of the target.
        #[arg(long, conflicts_with = "total")]
        random_start: bool,
    },
    /// Take 1 to K from one heap.
    Bachet {
        /// The largest take.
        #[arg(long, short = 'k', value_name = "K", value_parser = number)]
        max_take: u32,
        #[arg(value_parser = number)]
        heap: u32,
    },
    /// Take 1 to 3 from a heap of 21.
    #[command(visible_alias = "21")]
    TwentyOne,
    /// Take any number from one heap.
    Nim {
        #[arg(default_values_t = [1, 3, 5, 7], num_args = 1..=12, value_parser = value_parser!(u32).range(..=LARGEST_HEAP))]
        heaps: Vec<u32>,
    },
    /// Take from one heap, and perhaps break it, as an octal code allows.
    Octal {
        /// A code such as 0.77, or a name such as kayles or dawsons-chess.
        code: String,
        #[arg(default_values_t = [12], num_args = 1..=12, value_parser = value_parser!(u32).range(..=LARGEST_HEAP))]
        heaps: Vec<u32>,
        #[command(flatten)]
        limits: Limits,
    },
}

/// Reads a number as `solve` does.
fn number(text: &str) -> Result<u32, String> {
    input::small(text)?.try_into().map_err(|_| format!("the limit is {}", u32::MAX))
}

fn main() -> ExitCode {
    exit::exit_code(run(command_line::parse(), &mut io::stdin().lock(), &mut io::stdout().lock()))
}

fn run(
    arguments: Arguments,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> Result<(), Failure> {
    let mut game = Match {
        input: Lines::new(input),
        output,
        is_misere: arguments.misere,
        first: arguments.first,
        opponent: Opponent {
            strength: arguments.strength,
            random: arguments.seed.map_or_else(Rng::new, Rng::with_seed),
        },
    };
    let (first_heap, second_heap) = WYTHOFF_START;
    match arguments.game.unwrap_or(Game::Wythoff { first_heap, second_heap }) {
        Game::Wythoff { first_heap, second_heap } => {
            game.play(&Wythoff::new(), (first_heap, second_heap))
        }
        Game::Race { target, total, .. } if total > target => {
            Err(format!("the start {total} is past the target {target}").into())
        }
        Game::Race { target, max_step, total, random_start } => {
            let drawn = random_start.then(|| game.opponent.random.u32(..(target / 10 * 3).max(1)));
            game.play(&Race::new(target, max_step)?, drawn.unwrap_or(total))
        }
        Game::Bachet { max_take, heap } => game.play(&Bachet::new(max_take)?, heap),
        Game::TwentyOne => game.play(&Bachet::new(3)?, 21),
        Game::Nim { heaps } => game.play(&Nim::new(), heaps),
        Game::Octal { code, heaps, limits } => {
            let rules: TakeAndBreak<u32> = rules::code(&code).parse()?;
            game.play(&rules.with_budget(limits.budget()), heaps)
        }
    }
}
