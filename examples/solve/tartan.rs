//! Answers for the products of two games of turning coins.

use std::collections::BTreeSet;

use clap::Args;
use impartial::{BigUint, Budget, Error, Tartan, TurningCoins};

use crate::coins::{CoinGame, answer, distinct};
use crate::report::{Show, pair};
use crate::request::Request;
use crate::support::input::{Reader, Shape};
use crate::support::tables::Table;
use crate::support::text::{Lines, Row};
use crate::support::{Failure, cells, lists, quote};

const PAIR: Shape = Shape::Exactly(2);

type Coin = (BigUint, BigUint);
type Heads = BTreeSet<Coin>;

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
        let heads = match &self.heads[..] {
            [] => return Err("the position is missing; write {} for a board of tails".into()),
            [word] if word == "-" => {
                return request.each_row(
                    PAIR,
                    |_| false,
                    |table, row, reader, report| {
                        answer(&game, &distinct(in_row(table, row, reader)?)?, report)
                    },
                );
            }
            [word] if word.starts_with('@') => {
                Lines::of_file(&word[1..], |lines| in_file(lines, &mut request.reader))?
            }
            words => in_list(&words.join(" "), &mut request.reader)?,
        };
        answer(&game, &distinct(heads)?, &mut request.report)
    }
}

fn in_file(lines: Lines<'_>, reader: &mut Reader) -> Result<Vec<Coin>, Failure> {
    let (mut table, mut coins) = (Table::new(lines, PAIR, |_| false)?, Vec::new());
    while let Some(row) = table.next()? {
        coins.extend(in_row(&table, &row, reader).map_err(|cause| row.fault(cause))?);
    }
    Ok(coins)
}

/// Under a header with two columns, a row is one coin. The header may name its column first.
fn in_row(table: &Table<'_>, row: &Row, reader: &mut Reader) -> Result<Vec<Coin>, Failure> {
    if !table.has_columns() || row.text.contains('(') {
        return in_list(&row.text, reader);
    }
    let (first, second) = coin(&row.text, &table.cells(row, PAIR)?, reader)?;
    let header = table.header.as_ref().map_or(String::new(), |row| row.text.to_lowercase());
    let find = |words: &str| words.split('|').filter_map(|word| header.rfind(word)).max();
    let places = find("col|spalte|столбец|列").zip(find("row|zeile|ligne|fila|riga|строка|行"));
    let is_turned = places.is_some_and(|(column, row)| column < row);
    Ok(vec![if is_turned { (second, first) } else { (first, second) }])
}

/// Reads coins that each stand in brackets, so that no number can slip into another pair.
fn in_list(text: &str, reader: &mut Reader) -> Result<Vec<Coin>, Failure> {
    if text.trim().is_empty() {
        return Err("the position is missing; write {} for a board of tails".into());
    }
    let read = |item: &String| match cells::inside_brackets(item) {
        Some(_) => coin(item, &lists::read(item, PAIR)?, reader),
        None => Err(no_coin(item)),
    };
    cells::items(text)?.iter().map(read).collect()
}

fn coin(text: &str, cells: &[String], reader: &mut Reader) -> Result<Coin, Failure> {
    let numbers = reader.list(cells, PAIR)?;
    if numbers.len() == 2 { Ok(pair(numbers)) } else { Err(no_coin(text)) }
}

fn no_coin(text: &str) -> Failure {
    format!("{} is no coin: write each head as (row,column), as in \"(2,3) (4,5)\"", quote(text))
        .into()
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
