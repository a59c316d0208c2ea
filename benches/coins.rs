//! Turning coins and their products. The parts are `runs`, `tables`, `formulas` and `tartan`.

mod timing;

use std::collections::BTreeSet;

use impartial::prelude::*;
use impartial::{BigUint, Error, Natural, Nimber, Tartan, TurningCoins};

use self::timing::{is_wanted, report};

fn main() -> Result<(), Error> {
    let parts = [
        ("runs", runs as fn() -> _),
        ("tables", tables),
        ("formulas", formulas),
        ("tartan", tartan),
    ];
    parts.into_iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, part)| part())
}

fn is_square(number: usize) -> bool {
    number.isqrt().pow(2) == number
}

/// Times a winning move in a fresh game, with the default budget, and checks it.
fn report_move<G: Grundy>(label: &str, new: impl Fn() -> G, from: &G::Position) {
    let work = || {
        let game = new();
        (game.try_winning_move(from), game)
    };
    report(label, work, |(to, game)| {
        to.is_ok_and(|to| {
            to.is_some_and(|to| game.is_move(from, &to) && game.grundy(&to) == Ok(Nimber::ZERO))
        })
    });
}

fn runs() -> Result<(), Error> {
    let from = BTreeSet::from([999_990_u32, 999_995, 999_999]);
    report_move("runs of square length, a million coins", || TurningCoins::runs(is_square), &from);
    let triangles = || TurningCoins::runs(|length| is_square(8 * length + 1));
    report_move("runs of triangular length, a million coins", triangles, &from);

    // The count is the example of Project Euler's problem 459.
    let board = (0..100_u32).flat_map(|row| (0..100).map(move |column| (row, column))).collect();
    report(
        "all winning moves of the flipping game on 100 × 100 heads",
        || {
            Tartan::new(triangles(), TurningCoins::runs(is_square))
                .winning_turns(&board, usize::MAX)
        },
        |turns| turns.is_ok_and(|turns| turns.len() == 31_395),
    );
    Ok(())
}

fn tables() -> Result<(), Error> {
    for (name, coins) in
        [("Moebius", 500_u32), ("Mogul", 100), ("Sym", 40), ("4E", 30_000), ("Grunt", 1_000_000)]
    {
        let from = BTreeSet::from([coins / 2, coins - 2, coins - 1]);
        let new = || TurningCoins::new(name).expect("the code is valid");
        report_move(&format!("{name}, a table of {coins} coins and a move"), new, &from);
    }
    Ok(())
}

fn huge(digits: u32) -> BigUint {
    10_u8.to_big().pow(digits) / 7_u8
}

fn formulas() -> Result<(), Error> {
    let from = BTreeSet::from([huge(1000), huge(999_999), huge(1_000_000)]);
    report_move("Mock Turtles, coins of a million digits", TurningCoins::mock_turtles, &from);
    let from = BTreeSet::from([8_u8.into(), 3_u8.to_big().pow(20_000) * 2_u8]);
    report_move("Turnips, a coin of 20,001 ternary digits", TurningCoins::turnips, &from);
    let from = (0..1_000_000_u64).map(|index| index * index * index).collect();
    report_move("Mock Turtles, a million heads", TurningCoins::mock_turtles, &from);
    Ok(())
}

fn tartan() -> Result<(), Error> {
    for digits in [18, 1000, 10_000] {
        let from =
            BTreeSet::from([(huge(digits), huge(digits) * 3_u8), (5_u8.into(), 9_u8.into())]);
        let new = || Tartan::new(TurningCoins::twins(), TurningCoins::twins());
        report_move(&format!("Turning Corners, a coin of {digits} digits"), new, &from);
    }
    Ok(())
}
