//! Answers for Welter's game.

use std::collections::BTreeSet;

use clap::Args;
use impartial::prelude::*;
use impartial::{BigUint, Solver, Welter};

use crate::report::{Answer, Report, Show};
use crate::request::Request;
use crate::support::{Failure, quote};

/// With more coins than this, a move is named without the position that it leads to.
const MOST_COINS_AFTER_A_MOVE: usize = 40;

/// Coins on different squares of a strip. Slide one to any lower square that is empty.
#[derive(Args)]
pub(crate) struct Arguments {
    /// The occupied squares, counted from 0, or - to read a position from each line of standard input.
    squares: Vec<String>,
}

impl Arguments {
    pub(crate) fn run(&self, request: &mut Request<'_>) -> Result<(), Failure> {
        request.answer(&Welter::new(), &self.squares)
    }
}

impl Answer for Welter<BigUint> {
    fn answer(&self, numbers: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        let from = &distinct_squares(numbers)?;
        if report.is_misere {
            return misere_by_search(from, report);
        }
        let value = self.grundy(from)?;
        report.verdict(&listed(from), self.outcome(from))?;
        let terms = "the squares, and of d XOR (d - 1) for the distance d between each two coins";
        report.fact(
            "Why",
            format_args!("The XOR of {terms}, is {value}. In a P-position it is 0."),
        )?;
        report.moves(self.winning_slides(from).map(|slide| describe(from, slide)))?;
        if let Some(wanted) = report.wanted_value.clone() {
            let slide = self.slides_to_grundy(from, &wanted).next();
            let text = slide.map_or("none".to_owned(), |slide| describe(from, slide));
            report.fact(&format!("Move to the value {wanted}"), text)?;
        }
        if report.wants_value { report.fact("Grundy value", value) } else { Ok(()) }
    }
}

fn misere_by_search(from: &BTreeSet<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
    let solver = Solver::new(Welter::new()).with_budget(report.budget.clone());
    report.verdict(&listed(from), solver.try_misere_outcome(from)?)?;
    report.fact("Why", "This was found by search.")?;
    report.moves(solver.try_misere_winning_moves(from)?.filter_map(|to| {
        let (coin, landing) = from.difference(&to).zip(to.difference(from)).next()?;
        Some(describe(from, (coin.clone(), landing.clone())))
    }))
}

fn distinct_squares(numbers: Vec<BigUint>) -> Result<BTreeSet<BigUint>, Failure> {
    let mut squares = BTreeSet::new();
    for (square, place) in numbers.into_iter().zip(1_u64..) {
        if let Some(repeated) = squares.replace(square) {
            let square = quote(&repeated.show());
            let fault = format!("coin {place} is on the square {square}, which already has a coin");
            return Err(format!("{fault}; a square holds at most one").into());
        }
    }
    Ok(squares)
}

fn listed(squares: &BTreeSet<BigUint>) -> Vec<BigUint> {
    squares.iter().cloned().collect()
}

fn describe(from: &BTreeSet<BigUint>, (coin, landing): (BigUint, BigUint)) -> String {
    let slide = format!("slide {} to {}", coin.show(), landing.show());
    if from.len() > MOST_COINS_AFTER_A_MOVE {
        return slide;
    }
    format!("{slide}, to {}", listed(&(from ^ &BTreeSet::from([coin, landing]))).show())
}
