//! Answers for subtraction games, octal games and Grundy's game.

use impartial::prelude::*;
use impartial::{BigUint, Error, GrundysGame, Nimber, Octal, Subtraction};

use crate::report::{Answer, Report, Show};
use crate::support::{Failure, rules};

impl Answer for Subtraction<BigUint> {
    fn rules(&self) -> Option<String> {
        Some(format!(
            "A move takes from one heap a number of tokens in {}.",
            rules::show_set(self.takes())
        ))
    }

    fn answer(&self, from: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        if let (true, [heap]) = (report.is_misere, &from[..]) {
            report.verdict(&from, self.misere_heap_outcome(heap)?)?;
            return report.plain_moves(self.misere_heap_winning_moves(heap)?);
        }
        by_values(self, &from, || self.try_winning_moves(&from), report)
    }
}

impl Answer for Octal<BigUint> {
    fn rules(&self) -> Option<String> {
        Some(format!("The moves are those of the octal code {self}."))
    }

    fn answer(&self, from: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        by_values(self, &from, || self.try_winning_moves(&from), report)
    }
}

impl Answer for GrundysGame<BigUint> {
    fn answer(&self, from: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        by_values(self, &from, || self.try_winning_moves(&from), report)
    }
}

fn by_values<G: Grundy<Position = Vec<BigUint>>, I: Iterator<Item: Show>>(
    game: &G,
    from: &Vec<BigUint>,
    winning_moves: impl FnOnce() -> Result<I, Error>,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    if report.is_misere {
        return report.misere_by_search(game, from);
    }
    report.verdict(from, game.try_outcome(from)?)?;
    let values: Result<Vec<Nimber>, _> =
        from.iter().map(|heap| game.grundy(&vec![heap.clone()])).collect();
    let values: Vec<String> = values?.iter().map(Nimber::to_string).collect();
    let sum = game.grundy(from)?;
    report.fact(
        "Why",
        format_args!(
            "The heaps' Grundy values are ({}), and their XOR is {sum}. In a P-position it is 0.",
            values.join(", ")
        ),
    )?;
    report.plain_moves(winning_moves()?)?;
    report.value(game, from)
}
