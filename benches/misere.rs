//! Misère quotients and search. The groups are `quotients` and `search`. `IMPARTIAL_JOBS=census` counts the
//! octal codes that get a quotient.

mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use impartial::{Budget, Octal, Outcome};

use self::support::{is_requested, time};

fn quotients(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("quotients");
    for (code, last, order) in [
        ("0.77", usize::MAX, 40),
        ("0.15", usize::MAX, 42),
        ("0.644", usize::MAX, 172),
        ("0.07", 33, 638),
    ] {
        let quotient = || Octal::<u32>::new(code)?.misere_quotient_to(last);
        time(group, &format!("{code}, of order {order}"), quotient, |found| {
            found.unwrap().order() == order
        });
    }
}

fn search(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("search");
    let lost_heaps = || {
        let game = Octal::<u32>::dawsons_kayles();
        let is_lost =
            |&heap: &u32| game.try_misere_outcome(&[heap]).unwrap() == Outcome::PreviousWins;
        Vec::from_iter((70..=93).filter(is_lost))
    };
    time(group, "0.07, each single heap to 93", lost_heaps, |lost| lost == [73, 77, 83, 93]);
    let alone = || Octal::<u32>::dawsons_kayles().try_misere_outcome(&[90]);
    time(group, "0.07, the heap 90 in one call", alone, |outcome| outcome == Ok(Outcome::NextWins));
}

/// A fifth of the default steps keeps the games that fail from taking most of an hour.
fn census(_: &mut Criterion) {
    if !is_requested("census") {
        return;
    }
    let codes = (1..512)
        .map(|digits| format!("0.{digits:03o}"))
        .chain((0..64).map(|digits| format!("4.{digits:02o}")));
    let budget = Budget::default().with_steps(Budget::default().steps() / 5);
    let games = codes.map(|code| Octal::<u32>::new(&code).unwrap().with_budget(budget.clone()));
    let solved = games.filter(|game| game.misere_quotient().is_ok()).count();
    println!("Of 575 octal codes, {solved} get a quotient for all heaps.");
}

criterion_group!(name = benches; config = support::criterion(); targets = quotients, search, census);
criterion_main!(benches);
