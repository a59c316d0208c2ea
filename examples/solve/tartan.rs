//! Answers for the products of two games of turning coins.

use std::collections::BTreeSet;

use clap::Args;
use impartial::{BigUint, Budget, Error, Tartan, TurningCoins};

use crate::coins::{CoinGame, answer, distinct};
use crate::report::{Show, pair};
use crate::request::Request;
use crate::support::input::{Reader, Shape};
use crate::support::text::{self, Lines};
use crate::support::{Failure, quote};

/// The most bits in the coins of one position, where a coin counts as at least `BITS_OF_A_COIN`.
const MOST_BITS: u64 = 2_000_000_000;
const BITS_OF_A_COIN: u64 = 200;

type Heads = BTreeSet<(BigUint, BigUint)>;

/// A board of coins. Turn over those in an allowed set of rows and an allowed set of columns.
#[derive(Args)]
pub(crate) struct Arguments {
    /// The turning code or the name of the game on the rows, as one word such as mock-turtles.
    rows: String,
    /// The same for the columns.
    columns: String,
    /// The coins that show heads, as "(2,3) (4,5)": each is (row,column), counted from 0.
    /// Write @file to read them from a file, or - to read a position from each line of standard input.
    heads: Vec<String>,
}

impl Arguments {
    pub(crate) fn run(&self, request: &mut Request<'_>) -> Result<(), Failure> {
        let (rows, columns) = (TurningCoins::new(&self.rows)?, TurningCoins::new(&self.columns)?);
        request.report.rules = Some(format!(
            "The rows have the turning code {rows}, and the columns {columns}. A coin is (row, column), counted from 0."
        ));
        let game = Tartan::new(rows, columns).with_budget(request.report.budget.clone());
        if self.heads == ["-"] {
            return request.each_line(text::is_heading, |line, reader, report| {
                answer(&game, &read(line, reader)?, report)
            });
        }
        let text = match &self.heads[..] {
            [word] if word.starts_with('@') => file(&word[1..]).map_err(|failure| {
                format!("cannot read the file {}: {failure}", quote(&word[1..]))
            })?,
            words => words.join(" "),
        };
        answer(&game, &read(&text, &mut request.reader)?, &mut request.report)
    }
}

fn file(path: &str) -> Result<String, Failure> {
    let mut lines = Lines::open(path)?.rest()?;
    lines.retain(|line| !text::is_filler(line));
    if lines.is_empty() {
        Err("it holds no coin; write {} for a board of tails".into())
    } else {
        Ok(lines.join(" "))
    }
}

/// Reads coins that each stand in round brackets, so that no number can slip into another pair.
fn read(text: &str, reader: &mut Reader<'_>) -> Result<Heads, Failure> {
    text::check_encoding(text)?;
    let text = text.trim();
    let inside = [('{', '}'), ('[', ']')]
        .iter()
        .find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    let (mut rest, mut coins, mut bits) = (inside.unwrap_or(text), Vec::new(), 0);
    loop {
        rest = rest.trim_start_matches(|mark: char| mark.is_whitespace() || ",;".contains(mark));
        if rest.is_empty() {
            return distinct(coins);
        }
        let fault = |place: usize, text| {
            format!(
                "cannot read coin {place} at {}: write each head as (row,column), as in \"(2,3) (4,5)\"",
                quote(text)
            )
        };
        let (coin, after) = split_bracketed(rest).ok_or_else(|| fault(coins.len() + 1, rest))?;
        let numbers = reader.line(coin, Shape::Exactly(2))?;
        if numbers.len() != 2 {
            return Err(fault(coins.len() + 1, coin).into());
        }
        bits += BITS_OF_A_COIN + numbers.iter().map(BigUint::bits).sum::<u64>();
        if bits > MOST_BITS {
            return Err(
                "the limit for a position is 600 million digits, or 10 million coins".into()
            );
        }
        coins.push(pair(numbers));
        rest = after;
    }
}

/// Splits a text that starts with a round bracket after the bracket that closes it.
fn split_bracketed(text: &str) -> Option<(&str, &str)> {
    let mut depth = 1_usize;
    let end = text.strip_prefix('(')?.bytes().position(|mark| {
        depth = depth + usize::from(mark == b'(') - usize::from(mark == b')');
        depth == 0
    })?;
    Some(text.split_at(end + 2))
}

impl CoinGame for Tartan<BigUint> {
    const VALUE_OF_A_COIN: &str =
        "A coin's value is the nim-product of those of its row and its column";

    fn show(heads: &Heads) -> String {
        format!("{{{}}}", heads.iter().map(Show::show).collect::<Vec<_>>().join(", "))
    }

    fn describe_moves(
        &self,
        from: &Heads,
        most: usize,
        budget: Budget,
    ) -> Result<Vec<String>, Error> {
        let describe = |(rows, columns)| {
            let [rows, columns] = [rows, columns].map(|coins| TurningCoins::show(&coins));
            format!("turn the rows {rows} in the columns {columns}")
        };
        Ok(self
            .clone()
            .with_budget(budget)
            .winning_turns(from, most)?
            .into_iter()
            .map(describe)
            .collect())
    }
}
