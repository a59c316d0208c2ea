//! Products of two games.

use std::collections::BTreeSet;

use impartial::prelude::*;
use impartial::{BigUint, Error, Nimber, Tartan, TurningCoins};
use proptest::prelude::*;
use proptest::sample::select;

use super::{all_positions, assert_reaches, game};
use crate::laws::{Laws, assert_moves};
use crate::naive::mex;
use crate::samples::{big, config, random};

const CODES: [&str; 9] = ["2", "1-2", "1-3", "1+C", "3E", "4FS", "1-2C", "2-3S", "1-4C(5)"];

fn board(rows: u32, columns: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

#[test]
fn products_obey_the_laws() {
    for (rows, columns) in [("2", "2"), ("1-2", "1+C"), ("1-3", "3E"), ("2C", "1-3F")] {
        Laws::check(&Tartan::new(game(rows), game(columns)), &all_positions(board(2, 3))).grundy();
    }
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn values_and_moves_follow_the_mex_rule(
        (rows, columns) in (select(&CODES), select(&CODES)),
        from in prop::collection::btree_set((0..6_u32, 0..7_u32), 1..5),
    ) {
        let game = Tartan::new(game(rows), game(columns));
        let mut values = [[0; 7]; 6];
        let value = |values: &[[u32; 7]; 6], heads: &BTreeSet<(u32, u32)>| {
            heads.iter().fold(0, |sum, &(row, column)| sum ^ values[row as usize][column as usize])
        };
        for coin in board(6, 7) {
            let options: Vec<u32> = game.moves(&[coin].into()).map(|to| value(&values, &to)).collect();
            values[coin.0 as usize][coin.1 as usize] = mex(&options);
            prop_assert_eq!(game.coin_value(&coin)?, mex(&options).into());
        }
        let moves: Vec<_> = game.moves(&from).collect();
        for wanted in 0..20_u32 {
            let expected = moves.iter().filter(|to| value(&values, to) == wanted).cloned().collect();
            let one = game.move_to_grundy(&from, &wanted.into())?;
            assert_moves(&from, &expected, one, game.moves_to_grundy(&from, &wanted.into())?);
        }
    }

    #[test]
    fn a_huge_coin_reaches_each_lower_value(row in big(8), column in big(8), noise in big(8), place: u64) {
        for (rows, columns) in [("2", "2"), ("1-3", "1-2"), ("3E", "3")] {
            let (game, from) = (Tartan::new(game(rows), game(columns)), BTreeSet::from([(row.clone(), column.clone())]));
            let value = BigUint::from(game.grundy(&from)?);
            // A change whose top bit is low takes other paths than a random change does.
            let ones: Vec<u64> = (0..value.bits()).filter(|&place| value.bit(place)).collect();
            for top in ones.iter().skip((place % 16) as usize).step_by(16).map(|place| BigUint::ONE << place) {
                assert_reaches(&game, &from, &(&value ^ (&noise % &top + top)).into());
            }
        }
    }
}

#[test]
fn turning_corners_reaches_every_lower_value_of_small_coins() -> Result<(), Error> {
    let game = Tartan::new(TurningCoins::twins(), TurningCoins::twins());
    for coin in board(22, 22) {
        let value: u32 = game.coin_value(&coin)?.to_natural().unwrap();
        (0..value).for_each(|lower| assert_reaches(&game, &[coin].into(), &lower.into()));
    }
    Ok(())
}

#[test]
fn turning_corners_is_played_at_any_size() -> Result<(), Error> {
    let game = Tartan::<u64>::new(TurningCoins::twins(), TurningCoins::twins());
    let coin = (10_u64.pow(18), 10_u64.pow(18) + 9);
    assert_eq!(game.coin_value(&coin)?, 710_853_538_500_633_444_u64.into());

    let game = Tartan::new(TurningCoins::twins(), TurningCoins::twins());
    for (row_bits, column_bits) in [(3000, 3000), (20_000, 10), (70, 5000)] {
        let from = BTreeSet::from([
            (random(row_bits, 1), random(column_bits, 2)),
            (5_u8.into(), 9_u8.into()),
        ]);
        assert_reaches(&game, &from, &Nimber::ZERO);
    }
    Ok(())
}

/// The statement of Project Euler's problem 459 gives these counts.
#[test]
fn the_flipping_game_has_the_published_numbers_of_winning_moves() -> Result<(), Error> {
    let is_square = |number: usize| number.isqrt().pow(2) == number;
    let triangles = TurningCoins::runs(move |height| is_square(8 * height + 1));
    let game = Tartan::new(triangles, TurningCoins::runs(is_square));
    for (side, count) in [(5, 8), (100, 31_395)] {
        assert_eq!(game.winning_turns(&board(side, side).collect(), usize::MAX)?.len(), count);
    }
    assert_eq!(game.moves_to_grundy(&board(5, 5).collect(), &Nimber::ZERO)?.count(), 8);
    Ok(())
}

#[test]
fn winning_turns_are_the_winning_moves() -> Result<(), Error> {
    let game = Tartan::<u8>::new(TurningCoins::mock_turtles(), TurningCoins::ruler());
    assert_eq!((game.rows().code(), game.columns().code()), (Some("1-3"), Some("1+C")));
    let from = BTreeSet::from([(1, 5), (4, 3), (6, 2)]);
    let all: Vec<_> = game.moves_to_grundy(&from, &Nimber::ZERO)?.map(|to| &to ^ &from).collect();
    assert!(all.len() > 3);
    for most in [0, 1, 3, usize::MAX] {
        let turns = game.winning_turns(&from, most)?;
        assert_eq!(turns.len(), all.len().min(most));
        for (rows, columns) in turns {
            let coins =
                rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
            assert!(all.contains(&coins.collect()));
        }
    }
    Ok(())
}

#[test]
fn a_coin_without_moves_is_passed_over_at_once() {
    let game = Tartan::<u64>::new(TurningCoins::mock_turtles(), TurningCoins::twins());
    assert_eq!(game.moves(&[(u64::MAX, 0)].into()).count(), 0);
}
