//! Misère quotients and search. The parts are `quotients`, `search` and `census`.

mod timing;

use std::time::Instant;

use impartial::{Budget, Error, Octal, Outcome};

use self::timing::{is_wanted, report};

fn main() -> Result<(), Error> {
    if is_wanted("quotients") {
        for (code, last, order) in [
            ("0.77", usize::MAX, 40),
            ("0.15", usize::MAX, 42),
            ("0.644", usize::MAX, 172),
            ("0.07", 33, 638),
        ] {
            let quotient = || Octal::<u32>::new(code)?.misere_quotient_to(last);
            report(&format!("the quotient of {code}, of order {order}"), quotient, |found| {
                found.is_ok_and(|found| found.order() == order)
            });
        }
    }
    if is_wanted("search") {
        let lost_heaps = || {
            let game = Octal::<u32>::dawsons_kayles();
            (70..=93)
                .filter(|&heap| {
                    game.try_misere_outcome(&[heap]).expect("it is in reach")
                        == Outcome::PreviousWins
                })
                .collect()
        };
        report("0.07, each single heap to 93", lost_heaps, |lost: Vec<u32>| {
            lost == [73, 77, 83, 93]
        });
        let alone = || Octal::<u32>::dawsons_kayles().try_misere_outcome(&[90]);
        report("0.07, the heap 90 in one call", alone, |outcome| outcome == Ok(Outcome::NextWins));
    }
    if is_wanted("census") { census() } else { Ok(()) }
}

/// A fifth of the default steps keeps the games that fail from taking most of an hour.
fn census() -> Result<(), Error> {
    let codes = (1..512)
        .map(|digits| format!("0.{digits:03o}"))
        .chain((0..64).map(|digits| format!("4.{digits:02o}")));
    let (budget, mut times) =
        (Budget::default().with_steps(Budget::default().steps() / 5), Vec::new());
    for code in codes {
        let start = Instant::now();
        if Octal::<u32>::new(&code)?.with_budget(budget.clone()).misere_quotient().is_ok() {
            times.push(start.elapsed());
        }
    }
    println!(
        "| {} of 575 codes solved | {:.2?} for those together |",
        times.len(),
        times.iter().sum::<std::time::Duration>()
    );
    Ok(())
}
