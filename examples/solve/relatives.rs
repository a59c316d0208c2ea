//! Answers for the relatives of Wythoff's game and of Nim.

use impartial::prelude::*;
use impartial::{BigUint, Euclid, FibonacciNim, GeneralizedWythoff, MooresNim, StaircaseNim};

use crate::report::{Answer, Report, Show, pair};
use crate::support::Failure;

/// Answers by formula in normal play, and by search in misère play.
fn solved<G: Solved<Position: Show>>(
    game: &G,
    from: &G::Position,
    rule: &str,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    if report.is_misere {
        return report.misere_by_search(game, from);
    }
    report.verdict(from, game.outcome(from))?;
    report.fact("Why", rule)?;
    report.plain_moves(game.winning_moves(from))
}

impl Answer for GeneralizedWythoff<BigUint> {
    fn numbers(&self) -> Option<usize> {
        Some(2)
    }

    fn answer(&self, numbers: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        let from = &pair(numbers);
        if report.is_misere {
            report.verdict(from, self.misere_outcome(from))?;
            return report.plain_moves(self.misere_winning_moves(from));
        }
        let rule = "the P-positions are ⌊nα⌋ beside ⌊nα⌋ + tn, with α = (2 - t + √(t² + 4))/2";
        solved(self, from, rule, report)?;
        report.value_by_search(self, from)
    }
}

impl Answer for FibonacciNim<BigUint> {
    fn numbers(&self) -> Option<usize> {
        None
    }

    fn answer(&self, mut numbers: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        match &numbers[..] {
            [heap] => numbers.push(heap.max(&BigUint::ONE) - 1_u8),
            [_, _] => {}
            _ => return Err("give a heap, and perhaps the largest take allowed".into()),
        }
        let from = &pair(numbers);
        let rule = "a position is won if the smallest Zeckendorf term of its heap may be taken";
        solved(self, from, rule, report)?;
        report.value_by_search(self, from)
    }
}

impl Answer for Euclid<BigUint> {
    fn numbers(&self) -> Option<usize> {
        Some(2)
    }

    fn answer(&self, numbers: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        let from = &pair(numbers);
        solved(
            self,
            from,
            "two heaps are won if they are equal, or their ratio is above φ",
            report,
        )?;
        report.value(self, from)
    }
}

impl Answer for MooresNim<BigUint> {
    fn numbers(&self) -> Option<usize> {
        None
    }

    fn answer(&self, from: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        let rule = "a P-position has a multiple of k + 1 ones at each binary place";
        solved(self, &from, rule, report)?;
        report.value_by_search(self, &from)
    }
}

impl Answer for StaircaseNim {
    fn numbers(&self) -> Option<usize> {
        None
    }

    fn answer(&self, from: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        solved(self, &from, "in a P-position the XOR of steps 1, 3, 5, ... is 0", report)?;
        report.value(self, &from)
    }
}
