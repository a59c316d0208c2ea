//! Turning coins on a row, and the Tartan games on a board.

mod codes;
mod limits;
mod named;
mod own_rules;
mod tartan;

use std::collections::BTreeSet;

use impartial::prelude::*;
use impartial::{Natural, Nimber, TurningCoins};

/// Returns every set of heads among these coins.
fn all_positions<C: Ord + Clone>(coins: impl IntoIterator<Item = C>) -> Vec<BTreeSet<C>> {
    let mut positions = vec![BTreeSet::new()];
    for coin in coins {
        let alone = BTreeSet::from([coin]);
        positions.extend(positions.iter().map(|heads| heads | &alone).collect::<Vec<_>>());
    }
    positions
}

fn values(game: &TurningCoins<u32>, count: u32) -> Vec<u32> {
    (0..count).map(|coin| game.coin_value(&coin).unwrap().to_natural().unwrap()).collect()
}

/// Returns the values of the first coins by the mex rule, from nothing but the game's moves.
fn naive_values(game: &TurningCoins<u32>, count: u32) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for coin in 0..count {
        let value =
            |heads: BTreeSet<u32>| heads.iter().fold(0, |sum, &head| sum ^ values[head as usize]);
        let options: Vec<u32> = game.moves(&BTreeSet::from([coin])).map(value).collect();
        values.push(crate::naive::mex(&options));
    }
    values
}

/// Checks that there is a legal move to `value`, and that it has that value.
#[track_caller]
fn assert_reaches<G: Grundy>(game: &G, from: &G::Position, value: &Nimber) {
    let to = game.move_to_grundy(from, value).unwrap().expect("a lower value can be reached");
    assert!(game.is_move(from, &to), "{from:?} to {to:?}");
    assert_eq!(game.grundy(&to).as_ref(), Ok(value), "{from:?} to {to:?}");
}

fn game<N: Natural>(code: &str) -> TurningCoins<N> {
    TurningCoins::new(code).unwrap()
}

#[test]
fn a_long_run_turns_its_coins_and_no_others() {
    let from: BTreeSet<u8> = (0..=255).filter(|coin| coin % 7 == 3 || coin % 11 == 0).collect();
    let runs = from.iter().flat_map(|&head| (0..=head).rev().map(move |lowest| lowest..=head));
    assert!(game::<u8>("ruler").moves(&from).eq(runs.map(|run| &from ^ &run.collect())));
}
