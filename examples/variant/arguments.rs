//! The rules and the position, from the command line.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use crate::support::input::{NUMBER_HELP, Reader, Shape, small};
use crate::support::rules::Limits;
use crate::support::{Failure, quote};
use crate::{Cell, Game};

/// Changes the rules of Wythoff's game, and tries to solve the result for heaps of any size.
#[derive(Parser)]
#[command(name = "variant", after_help = NUMBER_HELP)]
pub(crate) struct Arguments {
    /// The two heaps of a position to solve.
    heaps: Vec<String>,
    /// The game whose rules are changed.
    #[arg(long, value_enum, default_value_t = Start::Wythoff)]
    start: Start,
    /// Add the move that takes exactly X from the first heap and Y from the second.
    #[arg(long, value_name = "X,Y")]
    leap: Vec<String>,
    /// Add all multiples of a move. With a step, as in 1,2:1,1, add the move plus any multiple of the step.
    #[arg(long, value_name = "X,Y[:X,Y]")]
    ray: Vec<String>,
    /// Let no move leave this cell.
    #[arg(long, value_name = "X,Y")]
    terminal: Vec<String>,
    /// Let no move land on this cell.
    #[arg(long, value_name = "X,Y")]
    forbidden: Vec<String>,
    /// Also make each change with the heaps exchanged.
    #[arg(long)]
    symmetric: bool,
    /// Whoever makes the last move loses.
    #[arg(long)]
    pub(crate) misere: bool,
    /// List and plot the P-positions whose heaps are below this.
    #[arg(long, value_parser = small, default_value_t = 100)]
    pub(crate) side: u64,
    /// The most P-positions to list.
    #[arg(long, value_parser = small, default_value_t = 24)]
    pub(crate) count: u64,
    /// Where to write the plot, as a PNG file. The default is target/plots/variant.png.
    #[arg(long, value_name = "FILE")]
    pub(crate) plot: Option<PathBuf>,
    /// Write the proven automaton for the theorem prover Walnut, with the commands that check it.
    #[arg(long, value_name = "DIRECTORY")]
    pub(crate) walnut: Option<PathBuf>,
    /// Print huge numbers in full.
    #[arg(long)]
    pub(crate) all_digits: bool,
    /// The most winning moves to list.
    #[arg(long, value_name = "COUNT", value_parser = small, default_value_t = 100)]
    pub(crate) max_moves: u64,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, ValueEnum)]
enum Start {
    Wythoff,
    Nim,
    /// A game with no moves.
    Empty,
}

impl Arguments {
    pub(crate) fn game(&self, reader: &mut Reader) -> Result<Game, Failure> {
        let mut game = match self.start {
            Start::Wythoff => Game::wythoff(),
            Start::Nim => Game::nim(),
            Start::Empty => Game::new(),
        };
        for text in &self.leap {
            game = self.vectors(text, reader)?.into_iter().try_fold(game, Game::with_leap)?;
        }
        for text in &self.ray {
            let (first, step) = text.split_once(':').unwrap_or((text, text));
            let mut rays =
                self.vectors(first, reader)?.into_iter().zip(self.vectors(step, reader)?);
            game = rays.try_fold(game, |game, (first, step)| game.with_ray(first, step))?;
        }
        for text in &self.terminal {
            game = self.vectors(text, reader)?.into_iter().fold(game, Game::with_terminal);
        }
        for text in &self.forbidden {
            game = self.vectors(text, reader)?.into_iter().fold(game, Game::with_forbidden);
        }
        Ok(game.with_budget(self.limits.budget()))
    }

    /// Returns the vector that `text` spells, and its mirror image if the changes are symmetric.
    fn vectors(&self, text: &str, reader: &mut Reader) -> Result<Vec<[u32; 2]>, Failure> {
        let [Ok(first), Ok(second)] = pair(&[text.to_owned()], reader)?.map(u32::try_from) else {
            return Err(
                format!("{} is too large: the limit in a rule is 2^32-1", quote(text)).into()
            );
        };
        Ok([[first, second], [second, first]][..=self.symmetric.into()].to_vec())
    }

    pub(crate) fn position(&self, reader: &mut Reader) -> Result<Option<Cell>, Failure> {
        (!self.heaps.is_empty()).then(|| pair(&self.heaps, reader)).transpose()
    }
}

fn pair(words: &[String], reader: &mut Reader) -> Result<Cell, Failure> {
    let miscounted = |numbers: Vec<_>| {
        format!(
            "{} holds {} number(s), and two are wanted, as in 1,2",
            quote(&words.join(" ")),
            numbers.len()
        )
        .into()
    };
    reader.position(words, Shape::Exactly(2))?.try_into().map_err(miscounted)
}

/// States the rules, so that the user sees how they were read.
pub(crate) fn describe(game: &Game, is_misere: bool) -> String {
    let show = |[first, second]: [u32; 2]| format!("({first}, {second})");
    let moves = game.rays().map(|(first, step)| match step {
        [0, 0] => show(first),
        _ if step == first => format!("any multiple of {}", show(first)),
        _ => format!("{} plus any multiple of {}", show(first), show(step)),
    });
    let sentence = |start: &str, items: Vec<String>| {
        (!items.is_empty()).then(|| format!("{start} {}.", items.join(", or ")))
    };
    let sentences = [
        sentence("A move takes", moves.collect()).or(Some("There are no moves.".to_owned())),
        sentence("No move leaves", game.terminal_cells().map(show).collect()),
        sentence("No move lands on", game.forbidden_cells().map(show).collect()),
        Some(format!("The last move {}.", if is_misere { "loses" } else { "wins" })),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
