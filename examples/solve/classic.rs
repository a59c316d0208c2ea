//! Answers for Wythoff's game, Bachet's game, the race and Nim.

use std::ops::Range;

use impartial::prelude::*;
use impartial::{Bachet, BigUint, Nim, Race, Wythoff};

use crate::report::{Answer, Report, Show, describe_move, pair};
use crate::support::Failure;
use crate::support::input::Shape;
use crate::support::wording::explain_wythoff;

/// Writing huge numbers costs far more than solving, so at these sizes each line gets a thread. Past
/// them, four lines at once would take gigabytes.
const THREADED_BITS: Range<u64> = 100_000..100_000_000;

/// Without threads, each line is made only when it is wanted.
fn map_on_threads<'a, T: Send>(
    is_worthwhile: bool,
    jobs: impl Iterator<Item = T> + 'a,
    work: impl Fn(T) -> String + Sync + 'a,
) -> Box<dyn Iterator<Item = String> + 'a> {
    if !is_worthwhile {
        return Box::new(jobs.map(work));
    }
    let lines: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = jobs.map(|job| scope.spawn(|| work(job))).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().expect("formatting does not panic"))
            .collect()
    });
    Box::new(lines.into_iter())
}

impl Answer for Wythoff<BigUint> {
    fn shape(&self) -> Shape {
        Shape::Exactly(2)
    }

    fn answer(&self, numbers: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        let from = &pair(numbers);
        let (outcome, moves): (_, Vec<_>) = if report.is_misere {
            (self.misere_outcome(from), self.misere_winning_moves(from).collect())
        } else {
            (self.outcome(from), self.winning_moves(from).collect())
        };
        let (largest, is_misere) = ((&from.0).max(&from.1), report.is_misere);
        let jobs = [None].into_iter().chain(moves.iter().map(Some));
        let is_threaded = THREADED_BITS.contains(&largest.bits());
        let mut lines = map_on_threads(is_threaded, jobs, |job| match job {
            Some(to) => describe_move(self.name_move(from, to), to),
            None => explain_wythoff(from, is_misere),
        });
        report.verdict(from, outcome)?;
        report.fact("Why", lines.next().expect("the first job is the reason"))?;
        report.moves(lines)?;
        report.value(self, from)
    }
}

impl Answer for Bachet<BigUint> {
    fn rules(&self) -> Option<String> {
        Some(format!("A move takes 1 to {} tokens.", self.max_take().show()))
    }

    fn shape(&self) -> Shape {
        Shape::Exactly(1)
    }

    fn answer(&self, numbers: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        let from = &numbers[0];
        let keys = if report.is_misere {
            list(self.misere_key_numbers(from))
        } else {
            list(self.key_numbers(from))
        };
        let reason = key_reason(&self.balance()?, &keys);
        report.named((self, from), reason, |to| self.name_move(from, to))?;
        report.value(self, from)
    }
}

impl Answer for Race<BigUint> {
    fn rules(&self) -> Option<String> {
        Some(format!(
            "A move adds 1 to {}, up to a total of {}.",
            self.max_step().show(),
            self.target().show()
        ))
    }

    fn shape(&self) -> Shape {
        Shape::Exactly(1)
    }

    fn answer(&self, numbers: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        let from = &numbers[0];
        if from > self.target() {
            return Err("the total is past the target".into());
        }
        let keys = if report.is_misere {
            list(self.misere_key_numbers(from))
        } else {
            list(self.key_numbers(from))
        };
        let reason = key_reason(&self.balance()?, &keys);
        report.named((self, from), reason, |to| self.name_move(from, to))?;
        report.value(self, from)
    }
}

fn key_reason(balance: &BigUint, keys: &str) -> String {
    if keys.is_empty() {
        return "The opponent has made the last move.".to_owned();
    }
    format!(
        "A move and its reply can always add up to {}, so the winner leaves the key numbers {keys}",
        balance.show()
    )
}

/// Lists the first few numbers, and fewer if they are long.
fn list(numbers: impl Iterator<Item = BigUint>) -> String {
    const LINE: usize = 50;
    let mut text = String::new();
    for number in numbers {
        if text.len() > LINE {
            return text + ", ...";
        }
        text += &format!("{}{}", if text.is_empty() { "" } else { ", " }, number.show());
    }
    text
}

impl Answer for Nim<BigUint> {
    fn rules(&self) -> Option<String> {
        self.max_take()
            .map(|most| format!("A move takes 1 to {} tokens from one heap.", most.show()))
    }

    fn answer(&self, from: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        let subject = match self.max_take() {
            Some(most) => format!("the heaps' remainders modulo {}", (most + 1_u8).show()),
            None => "the heaps".to_owned(),
        };
        let is_small = |heap: &BigUint| {
            self.grundy(&vec![heap.clone()]).is_ok_and(|value| value <= 1_u8.into())
        };
        let goal = if report.is_misere && from.iter().all(is_small) {
            "None of them is above 1, so in a misère P-position the XOR is 1."
        } else {
            "In a P-position it is 0."
        };
        let reason = format!("The XOR of {subject} is {}. {goal}", self.grundy(&from)?);
        report.named((self, &from), reason, |to| self.name_move(&from, to))?;
        report.value(self, &from)
    }
}
