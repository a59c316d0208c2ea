//! Changes the rules of Wythoff's game, and tries to solve the result for heaps of any size.
//!
//! ```text
//! cargo run --release --example variant -- --leap 1,2 --leap 2,1 10^30 10^30+1
//! ```

mod arguments;
#[path = "../support/files.rs"]
mod files;
#[path = "../support/picture.rs"]
mod picture;
#[path = "../support/mod.rs"]
mod support;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use impartial::prelude::*;
use impartial::{
    BigUint, Error, ErrorKind, Outcome, ProvenGame, ProvenMisereGame, VectorGame, decimal,
};
use plotters::prelude::*;

use self::arguments::{Arguments, describe};
use self::support::input::Reader;
use self::support::screen::Screen;
use self::support::{Failure, command_line, exit, rules};

type Game = VectorGame<BigUint, 2>;
type Cell = [BigUint; 2];
type Moves<'a> = Box<dyn Iterator<Item = Cell> + 'a>;

/// Where the answers come from.
enum Method {
    Normal(ProvenGame<BigUint>),
    Misere(ProvenMisereGame<BigUint>),
    Table,
}

fn main() -> ExitCode {
    exit::exit_code(run(&command_line::parse(), &mut io::stdout().lock()))
}

fn run(arguments: &Arguments, output: &mut dyn Write) -> Result<(), Failure> {
    let (reader, screen) =
        (&mut Reader::default(), &mut Screen { output, all_digits: arguments.all_digits });
    let (game, position) = (arguments.game(reader)?, arguments.position(reader)?);
    screen.line(describe(&game, arguments.misere))?;
    show_table(&game, arguments, screen)?;
    let method = prove(&game, arguments.misere, screen)?;
    if let Some(position) = position {
        let (outcome, moves) = solve(&game, &method, arguments.misere, &position)?;
        screen.line(format_args!(
            "{} is {}.",
            show(&position),
            support::wording::verdict(outcome)
        ))?;
        screen.moves(moves.map(|to| format!("to {}", show(&to))), arguments.max_moves)?;
    }
    arguments.walnut.as_deref().map_or(Ok(()), |directory| export(&method, directory, screen))
}

fn show([first, second]: &Cell) -> String {
    format!("({}, {})", decimal::format(first), decimal::format(second))
}

fn show_table(game: &Game, arguments: &Arguments, screen: &mut Screen<'_>) -> Result<(), Failure> {
    let side = arguments.side.max(1);
    let cells = if arguments.misere {
        game.misere_p_positions_below([side; 2])?
    } else {
        game.p_positions_below([side; 2])?
    };
    let listed: Vec<String> =
        (0..arguments.count).zip(&cells).map(|(_, cell)| show(&cell.map(Into::into))).collect();
    screen.line(format_args!(
        "There are {} P-positions with both heaps below {side}. The first {} are:",
        cells.len(),
        listed.len()
    ))?;
    listed.chunks(8).try_for_each(|line| screen.line(format_args!("  {}", line.join(" "))))?;
    let png = picture::png(picture::SQUARE, |area| {
        let mut chart = picture::chart(area, "P-positions").build_cartesian_2d(0..side, 0..side)?;
        chart.configure_mesh().disable_mesh().x_desc("first heap").y_desc("second heap").draw()?;
        let radius = (300 / side).clamp(1, 5) as u32;
        chart.draw_series(
            cells.iter().map(|&[first, second]| {
                Circle::new((first, second), radius, picture::INK.filled())
            }),
        )?;
        Ok(())
    })?;
    let path = save_plot(arguments.plot.as_deref(), png)?;
    Ok(screen.line(format_args!("They are plotted in {}.", path.display()))?)
}

/// Returns where the plot went. A file that the user has named is replaced, whatever it holds.
fn save_plot(named: Option<&Path>, png: Vec<u8>) -> Result<PathBuf, String> {
    let Some(path) = named else {
        let (folder, name) = (Path::new("target/plots"), "variant.png");
        return files::write_all(folder, &[(name, png)]).map(|()| folder.join(name));
    };
    path.parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| std::fs::write(path, png))
        .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    Ok(path.to_owned())
}

fn prove(game: &Game, is_misere: bool, screen: &mut Screen<'_>) -> Result<Method, Failure> {
    let (budget, bar) = rules::with_progress_bar(game.budget().clone(), "rows or states")?;
    let game = game.clone().with_budget(budget);
    let found = if is_misere {
        game.prove_misere()
            .map(|proven| (proven.states(), proven.numeration(), Method::Misere(proven)))
    } else {
        game.prove().map(|proven| (proven.states(), proven.numeration(), Method::Normal(proven)))
    };
    bar.finish_and_clear();
    match found {
        Ok((states, numeration, method)) => {
            screen.line(format_args!("Proven for all heaps, by an automaton with {states} states. Its numeration is {numeration}."))?;
            Ok(method)
        }
        Err(error) if error.kind() == ErrorKind::BudgetExceeded => {
            screen.line(format_args!(
                "Not proven: {}. Only a table can answer.",
                exit::with_flags(&error)
            ))?;
            Ok(Method::Table)
        }
        Err(error) => Err(error.into()),
    }
}

fn solve<'a>(
    game: &'a Game,
    method: &'a Method,
    is_misere: bool,
    from: &'a Cell,
) -> Result<(Outcome, Moves<'a>), Error> {
    Ok(match method {
        Method::Normal(proven) => (proven.outcome(from), Box::new(proven.winning_moves(from))),
        Method::Misere(proven) => {
            (proven.misere_outcome(from), Box::new(proven.misere_winning_moves(from)))
        }
        Method::Table if is_misere => {
            (game.try_misere_outcome(from)?, Box::new(game.try_misere_winning_moves(from)?))
        }
        Method::Table => {
            (game.try_outcome(from)?, Box::new(game.moves_to_grundy(from, &0_u8.into())?))
        }
    })
}

fn export(method: &Method, directory: &Path, screen: &mut Screen<'_>) -> Result<(), Failure> {
    let [automaton, commands] = match method {
        Method::Normal(proven) => [proven.walnut_automaton()?, proven.walnut_commands()?],
        Method::Misere(proven) => [proven.walnut_automaton()?, proven.walnut_commands()?],
        Method::Table => return Err("there is no proven automaton to export".into()),
    };
    let exports = [("game.txt", automaton.into_bytes()), ("check.txt", commands.into_bytes())];
    files::write_all(directory, &exports)?;
    let paths = exports.map(|(name, _)| directory.join(name));
    let [automaton, commands] = paths.each_ref().map(|path| path.display());
    Ok(screen.line(format_args!(
        "Copy {automaton} into Walnut's Automata Library, and run the commands in {commands}."
    ))?)
}
