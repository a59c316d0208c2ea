//! Answers for the games on independent heaps.

use impartial::prelude::*;
use impartial::{
    AllBut, BigUint, Error, ErrorKind, GrundysGame, MisereMethod, Nimber, Octal, Subtraction,
    TakeAndBreak,
};

use crate::report::{Answer, Report, Show};
use crate::support::{Failure, rules};

/// These games share their methods by name, and not through a trait.
macro_rules! answer_misere {
    ($game:expr, $from:expr, $report:expr) => {{
        $report.verdict($from, $game.try_misere_outcome($from)?)?;
        $report.fact("Why", explain($game.misere_method($from)?))?;
        let one = || $game.try_misere_winning_move($from);
        all_or_one($game.try_misere_winning_moves($from), one, $report)
    }};
}

macro_rules! answer_for_heaps {
    ($type:ty, |$game:pat_param| $rules:expr) => {
        impl Answer for $type {
            fn rules(&self) -> Option<String> {
                let $game = self;
                $rules
            }

            fn answer(&self, from: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
                if report.is_misere {
                    return answer_misere!(self, &from, report);
                }
                by_values(self, &from, report)
            }
        }
    };
}

answer_for_heaps!(Octal<BigUint>, |game| Some(format!(
    "The moves are those of the octal code {game}."
)));
answer_for_heaps!(TakeAndBreak<BigUint>, |game| Some(format!(
    "The moves are those of the code {game}."
)));
answer_for_heaps!(GrundysGame<BigUint>, |_| None);
answer_for_heaps!(AllBut<BigUint>, |game| {
    Some(format!(
        "A move takes from one heap any number of tokens that is not in {}.",
        rules::show_set(game.forbidden_takes())
    ))
});

impl Answer for Subtraction<BigUint> {
    fn rules(&self) -> Option<String> {
        Some(format!(
            "A move takes from one heap a number of tokens in {}.",
            rules::show_set(self.takes())
        ))
    }

    fn answer(&self, from: Vec<BigUint>, report: &mut Report<'_>) -> Result<(), Failure> {
        match &from[..] {
            _ if !report.is_misere => by_values(self, &from, report),
            // The outcomes can have a far shorter period than the values that a sum needs.
            [heap] => {
                report.verdict(&from, self.misere_heap_outcome(heap)?)?;
                report.fact("Why", "A table of the misère outcomes of single heaps decides.")?;
                report.plain_moves(self.misere_heap_winning_moves(heap)?)
            }
            _ => answer_misere!(self, &from, report),
        }
    }
}

fn explain(method: MisereMethod) -> &'static str {
    match method {
        MisereMethod::Tameness => {
            "All these heaps are tame, so their Grundy values decide, as in misère Nim."
        }
        MisereMethod::PeriodicQuotient => {
            "The misère quotient decides. Its period is proven, so it covers all heaps."
        }
        MisereMethod::PartialQuotient => {
            "A partial misère quotient decides. It is proven for heaps up to this size."
        }
        _ => {
            "No quotient in reach covers these heaps, so this was found by search on sorted heaps."
        }
    }
}

fn by_values<G: Grundy<Position = Vec<BigUint>>>(
    game: &G,
    from: &Vec<BigUint>,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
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
    all_or_one(game.moves_to_grundy(from, &Nimber::ZERO), || game.try_winning_move(from), report)?;
    report.value(game, from)
}

/// One winning move can be in reach where the list of all is not.
fn all_or_one<P: Show>(
    all: Result<impl Iterator<Item = P>, Error>,
    one: impl FnOnce() -> Result<Option<P>, Error>,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    match all {
        Err(error) if matches!(error.kind(), ErrorKind::Unknown | ErrorKind::BudgetExceeded) => {
            let to = one()?.map_or("none".to_owned(), |to| format!("to {}", to.show()));
            report.fact("One winning move (the list of all is out of reach)", to)
        }
        all => report.plain_moves(all?),
    }
}
