//! Take-and-break codes, and tables on disk. The parts are `periods`, `census` and `storage`.

mod timing;

use std::time::Instant;

use impartial::prelude::*;
use impartial::{AllBut, BigUint, Budget, Error, Subtraction, TakeAndBreak};

use self::timing::{is_wanted, report};

fn main() -> Result<(), Error> {
    if is_wanted("periods") {
        periods()?;
    }
    if is_wanted("storage") {
        storage()?;
    }
    if is_wanted("census") { census() } else { Ok(()) }
}

fn periods() -> Result<(), Error> {
    let saltus = || Ok(TakeAndBreak::<u32>::new("0.28")?.period()?.saltus());
    report("the saltus of 0.28", saltus, |found: Result<_, Error>| found == Ok(16));
    let saltus = || Ok(AllBut::<u32>::new([4, 9, 26, 30])?.period()?.saltus());
    report("the saltus of all but 4, 9, 26 and 30", saltus, |found: Result<_, Error>| {
        found == Ok(4702)
    });
    let (game, from) = (
        TakeAndBreak::new("0.3F")?,
        vec![BigUint::from(10_u8).pow(1_000_000), BigUint::from(7_u8).pow(1_000_000)],
    );
    report(
        "a winning move in 0.3F at 10^6 digits",
        || game.try_winning_move(&from),
        |to| {
            to.ok().flatten().is_some_and(|to| {
                game.is_move(&from, &to) && game.grundy(&to).is_ok_and(|value| value.is_zero())
            })
        },
    );
    Ok(())
}

/// Whether the second half of 700 values rises in a pattern.
fn shows_a_pattern(game: &TakeAndBreak<u32>) -> Result<bool, Error> {
    let rises = Vec::from_iter(
        game.values(700)?[350..].windows(2).map(|pair| pair[1].wrapping_sub(pair[0])),
    );
    Ok((1..100).any(|length| rises[length..] == rises[..rises.len() - length]))
}

/// Only a code that shows a pattern gets many steps, since most others would spend them all in vain.
fn census() -> Result<(), Error> {
    let (start, mut counts) = (Instant::now(), [0, 0]);
    for digits in (0..0x1000).filter(|digits| digits & 0x888 != 0) {
        let game = TakeAndBreak::new(&format!("0.{digits:03X}"))?;
        let steps = if shows_a_pattern(&game)? { Budget::default().steps() } else { 300_000 };
        if let Ok(period) = game.with_budget(Budget::default().with_steps(steps)).period() {
            counts[usize::from(period.saltus() > 0)] += 1;
        }
    }
    println!(
        "| of 3,584 hexadecimal codes, {} get a saltus and {} a plain period | {:.2?} |",
        counts[1],
        counts[0],
        start.elapsed()
    );
    Ok(())
}

/// The period of this game is far longer than the table, so loading looks for one in vain.
fn storage() -> Result<(), Error> {
    const LAST: u32 = 100_000_000;
    let new_game =
        || Subtraction::<u32>::new([1009, 20_011, 300_007, 4_000_037, 4_300_044, 16_000_057]);
    let (game, mut file) = (new_game()?, Vec::new());
    let last_value = game.heap_value(&LAST)?;
    let save = || {
        file.clear();
        game.save(&mut file).map(|()| file.len())
    };
    report("saving 10^8 values", save, |bytes| bytes.is_ok_and(|bytes| bytes > LAST as usize));
    let load = || new_game().and_then(|game| game.load(&mut &file[..]).map(|()| game));
    report("loading 10^8 values", load, |game| {
        game.and_then(|game| game.with_budget(Budget::default().with_steps(0)).heap_value(&LAST))
            == Ok(last_value.clone())
    });
    Ok(())
}
