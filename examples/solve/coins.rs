//! Answers for games of turning coins on a row, and what the Tartan games share with them.

use std::collections::BTreeSet;

use clap::Args;
use impartial::prelude::*;
use impartial::{BigUint, Budget, Error, ErrorKind, Solver, TurningCoins};

use crate::report::{Report, Show};
use crate::request::Request;
use crate::support::cells::DELIMITERS;
use crate::support::input::Shape;
use crate::support::{Failure, quote, rules};

/// A run of at least this many neighbouring coins is shown by its two ends.
const LONG_RUN: usize = 10;
/// Listing more winning moves than the first gets this share of the steps.
const LISTING_SHARE: u64 = 10;

/// A row of coins. Turn over an allowed set, of which the highest must go from heads to tails.
#[derive(Args)]
pub(crate) struct Arguments {
    /// A turning code such as 1-3 or 2,3C, or a name such as twins, mock-turtles, ruler or turnips.
    code: String,
    /// The coins that show heads, counted from 0, or a row such as HTTH that starts with coin 0.
    /// Write - to read a position from each line of standard input.
    heads: Vec<String>,
}

impl Arguments {
    pub(crate) fn run(&self, request: &mut Request<'_>) -> Result<(), Failure> {
        // The letters of a row must not be taken for the rest of the game's name.
        let before_row = self.heads.iter().take_while(|word| !is_row(word)).count();
        let (code, rest) = rules::rejoin(&self.code, &self.heads[..before_row]);
        let words = &self.heads[before_row - rest.len()..];
        let game = TurningCoins::new(&code)?.with_budget(request.report.budget.clone());
        request.report.rules =
            Some(format!("The moves are those of the turning code {game}. Coins count from 0."));
        if words == ["-"] {
            return request.each_row(Shape::Coins, is_nearly_row, |table, row, reader, report| {
                let numbers = || reader.list(&table.cells(row, Shape::Coins)?, Shape::Coins);
                answer(&game, &distinct(read_row(&row.text).map_or_else(numbers, Ok)?)?, report)
            });
        }
        let heads = read_row(&words.concat())
            .map_or_else(|| request.reader.position(words, Shape::Coins), Ok)?;
        answer(&game, &distinct(heads)?, &mut request.report)
    }
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|mark| !DELIMITERS.contains(mark) && *mark != '"')
}

fn is_row(text: &str) -> bool {
    letters(text).next().is_some() && letters(text).all(|letter| "HTht".contains(letter))
}

/// A mistyped row such as `HTXH` must not pass for a header.
fn is_nearly_row(text: &str) -> bool {
    2 * text.matches(['H', 'T', 'h', 't']).count() > letters(text).count()
}

/// Reads a row such as `HTTH`.
fn read_row(text: &str) -> Option<Vec<BigUint>> {
    let heads = letters(text).enumerate().filter(|&(_, letter)| "Hh".contains(letter));
    is_row(text).then(|| heads.map(|(coin, _)| coin.into()).collect())
}

/// Refuses a coin that is named twice, since that may mean one head or none.
pub(crate) fn distinct<C: Ord + Show>(coins: Vec<C>) -> Result<BTreeSet<C>, Failure> {
    let mut heads = BTreeSet::new();
    for coin in coins {
        if let Some(coin) = heads.replace(coin) {
            let name = quote(&coin.show());
            return Err(format!("the coin {name} is named twice; name each head once").into());
        }
    }
    Ok(heads)
}

/// A game whose positions are sets of heads.
pub(crate) trait CoinGame: Grundy + Clone {
    const VALUE_OF_A_COIN: &str;

    fn show(position: &Self::Position) -> String;

    /// Describes up to `most` winning moves, which it finds within `budget`.
    fn describe_moves(
        &self,
        from: &Self::Position,
        most: usize,
        budget: Budget,
    ) -> Result<Vec<String>, Error>;
}

impl CoinGame for TurningCoins<BigUint> {
    const VALUE_OF_A_COIN: &str = "Each coin has a value";

    fn show(heads: &BTreeSet<BigUint>) -> String {
        let coins = Vec::from_iter(heads);
        let runs = coins.chunk_by(|&coin, &next| coin + 1_u8 == *next).flat_map(|run| match run {
            [first, .., last] if run.len() >= LONG_RUN => {
                vec![format!("{} to {}", first.show(), last.show())]
            }
            _ => run.iter().map(|coin| coin.show()).collect(),
        });
        format!("{{{}}}", runs.collect::<Vec<_>>().join(", "))
    }

    fn describe_moves(
        &self,
        from: &BTreeSet<BigUint>,
        most: usize,
        budget: Budget,
    ) -> Result<Vec<String>, Error> {
        let turns = self.clone().with_budget(budget).winning_turns(from, most)?;
        Ok(turns.iter().map(|turn| format!("turn {}", Self::show(turn))).collect())
    }
}

/// A position that has been written out.
struct Shown(String);

impl Show for Shown {
    fn show(&self) -> String {
        self.0.clone()
    }
}

pub(crate) fn answer<G: CoinGame>(
    game: &G,
    from: &G::Position,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    let (shown, to) = (Shown(G::show(from)), |to| format!("to {}", G::show(&to)));
    if report.is_misere {
        let solver = Solver::new(game).with_budget(report.budget.clone());
        report.verdict(&shown, solver.try_misere_outcome(from)?)?;
        report.fact("Why", "No formula applies, so this was found by search.")?;
        return report.moves(solver.try_misere_winning_moves(from)?.map(to));
    }
    let value = game.grundy(from)?;
    report.verdict(&shown, game.try_outcome(from)?)?;
    let rule = G::VALUE_OF_A_COIN;
    report.fact(
        "Why",
        format_args!(
            "{rule}, and the XOR of the heads' values is {value}. In a P-position it is 0."
        ),
    )?;
    // A move may be too large to write down, which should not cost the other answers.
    let listing = list_moves(game, from, report);
    let search = report.wanted_value.clone().map_or(Ok(()), |wanted| {
        let found = game.move_to_grundy(from, &wanted)?.map_or("none".to_owned(), to);
        report.fact(&format!("Move to the value {wanted}"), found)
    });
    if report.wants_value {
        report.fact("Grundy value", value)?;
    }
    listing.and(search)
}

/// One winning move is often quick to find where a list of them is out of reach.
fn list_moves<G: CoinGame>(
    game: &G,
    from: &G::Position,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    let (budget, most) =
        (report.budget.clone(), usize::try_from(report.most_moves).unwrap_or(usize::MAX));
    let first = game.describe_moves(from, 1, budget.clone())?;
    if first.is_empty() {
        return report.moves(first.into_iter());
    }
    let share = budget.clone().with_steps(budget.steps() / LISTING_SHARE);
    match game.describe_moves(from, most.saturating_add(1), share) {
        Ok(moves) => report.moves(moves.into_iter()),
        Err(error) if error.kind() == ErrorKind::BudgetExceeded => {
            report.moves(first.into_iter())?;
            report.fact(
                "Winning moves",
                "there may be more; listing them needs more --steps or --memory",
            )
        }
        Err(error) => Err(error.into()),
    }
}
