//! Take-and-break codes, and saved tables. The groups are `periods` and `storage`. `IMPARTIAL_JOBS=census`
//! counts the hexadecimal codes that get a proof.

mod support;

use std::cell::LazyCell;

use criterion::{Criterion, criterion_group, criterion_main};
use impartial::prelude::*;
use impartial::{AllBut, BigUint, Budget, Error, Subtraction, TakeAndBreak};

use self::support::{is_requested, time};

fn periods(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("periods");
    let period = || TakeAndBreak::<u32>::new("0.28")?.period();
    time(group, "the saltus of 0.28", period, |found| found.unwrap().saltus() == 16);
    let period = || AllBut::<u32>::new([4, 9, 26, 30])?.period();
    time(group, "the saltus of all but 4, 9, 26 and 30", period, |found| {
        found.unwrap().saltus() == 4702
    });

    let game = TakeAndBreak::new("0.3F").unwrap();
    let from =
        LazyCell::new(|| Vec::from([10_u8, 7].map(|base| BigUint::from(base).pow(1_000_000))));
    time(
        group,
        "a winning move in 0.3F at 10^6 digits",
        || game.try_winning_move(&from).unwrap().unwrap(),
        |to| game.is_move(&from, &to) && game.grundy(&to).unwrap().is_zero(),
    );
}

/// The period of this game is far longer than the table, so loading looks for one in vain.
fn storage(criterion: &mut Criterion) {
    const LAST: u32 = 100_000_000;
    let group = &mut criterion.benchmark_group("storage");
    let new_game = || {
        Subtraction::<u32>::new([1009, 20_011, 300_007, 4_000_037, 4_300_044, 16_000_057]).unwrap()
    };
    let game = new_game();
    let last_value = LazyCell::new(|| game.heap_value(&LAST).unwrap());
    let save = || {
        let mut file = Vec::with_capacity(2 * LAST as usize);
        LazyCell::force(&last_value);
        game.save(&mut file).unwrap();
        file
    };
    time(group, "saving 10^8 values", save, |file| file.len() > LAST as usize);

    let file = LazyCell::new(save);
    let load = || {
        let game = new_game();
        game.load(&mut &file[..]).unwrap();
        game.with_budget(Budget::default().with_steps(0))
    };
    time(group, "loading 10^8 values", load, |game| game.heap_value(&LAST).unwrap() == *last_value);
}

/// Whether the second half of 700 values rises in a pattern.
fn shows_a_pattern(game: &TakeAndBreak<u32>) -> Result<bool, Error> {
    let rises = Vec::from_iter(
        game.values(700)?[350..].windows(2).map(|pair| pair[1].wrapping_sub(pair[0])),
    );
    Ok((1..100).any(|length| rises[length..] == rises[..rises.len() - length]))
}

/// Only a code that shows a pattern gets many steps, since most others would spend them all in vain.
fn census(_: &mut Criterion) {
    if !is_requested("census") {
        return;
    }
    let mut counts = [0, 0];
    for digits in (0..0x1000).filter(|digits| digits & 0x888 != 0) {
        let game = TakeAndBreak::new(&format!("0.{digits:03X}")).unwrap();
        let steps =
            if shows_a_pattern(&game).unwrap() { Budget::default().steps() } else { 300_000 };
        if let Ok(period) = game.with_budget(Budget::default().with_steps(steps)).period() {
            counts[usize::from(period.saltus() > 0)] += 1;
        }
    }
    let [plain, rising] = counts;
    println!("Of 3,584 hexadecimal codes, {rising} get a saltus and {plain} a plain period.");
}

criterion_group!(name = benches; config = support::criterion(); targets = periods, storage, census);
criterion_main!(benches);
