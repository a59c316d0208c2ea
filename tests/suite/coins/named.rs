//! The games that have names.

use std::collections::BTreeSet;

use impartial::prelude::*;
use impartial::{BigUint, Error, GrundysGame, Nimber, TurningCoins};
use proptest::prelude::*;

use super::{all_positions, assert_reaches, game, naive_values, values};
use crate::laws::{Laws, assert_moves};
use crate::samples::{big, config, ten_to};

#[test]
fn each_constructor_has_its_code_and_obeys_the_laws() {
    let positions = all_positions(0..6_u8);
    for (named, code) in [
        (TurningCoins::twins(), "2"),
        (TurningCoins::turning_turtles(), "1-2"),
        (TurningCoins::mock_turtles(), "1-3"),
        (TurningCoins::new("triplets").unwrap(), "3"),
        (TurningCoins::moebius(), "1-5"),
        (TurningCoins::mogul(), "1-7"),
        (TurningCoins::new("moidores").unwrap(), "1-9"),
        (TurningCoins::new("motley").unwrap(), "1+"),
        (TurningCoins::ruler(), "1+C"),
        (TurningCoins::turnips(), "3E"),
        (TurningCoins::grunt(), "4FS"),
    ] {
        assert_eq!(named.code(), Some(code));
        Laws::check(&named, &positions).grundy();
    }
}

/// These are the expected values in the tests of CGSuite (Aaron Siegel, 2024), whose heap 1 is coin 0.
#[test]
fn the_values_are_the_published_ones() {
    for (name, expected) in [
        ("Mock Turtles", "1,2,4,7,8,11,13,14,16,19,21,22,25,26,28,31,32,35,37,38"),
        ("Ruler", "1,2,1,4,1,2,1,8,1,2,1,4,1,2,1,16,1,2,1,4"),
        ("Turnips", "0,0,1,0,0,1,2,2,1,0,0,1,0,0,1,2,2,1,4,4"),
        ("Grunt", "0,0,0,1,0,2,1,0,2,1,0,2,1,3,2,1,3,2,4,3"),
        (
            "Moidores",
            "1,2,4,8,16,32,64,128,256,511,512,1024,2048,4096,7711,8192,16384,26215,32768,43691",
        ),
        ("Sym", "1,2,4,3,6,7,8,16,18,25,32,11,64,31,128,10,256,5,512,28"),
    ] {
        assert_eq!(
            format!("{:?}", values(&game(name), 20)).replace(' ', ""),
            format!("[{expected}]")
        );
    }
    let moebius = [1, 2, 4, 8, 16, 31, 32, 64, 103, 128, 171, 213, 256, 301, 342, 439, 475, 494];
    assert_eq!(values(&TurningCoins::moebius(), 18), moebius);
}

#[test]
fn the_p_positions_of_mogul_are_the_golay_code() {
    // The coins whose values are no powers of two can be chosen freely, and they decide the others.
    let values = values(&TurningCoins::mogul(), 24);
    let free: Vec<u32> = values.into_iter().filter(|value| !value.is_power_of_two()).collect();
    let mut by_heads = [0; 25];
    for chosen in all_positions(free) {
        by_heads[chosen.len()
            + chosen.iter().fold(0, |sum, value| sum ^ value).count_ones() as usize] += 1;
    }
    assert_eq!([0, 8, 12, 16, 24].map(|heads| by_heads[heads]), [1, 759, 2576, 759, 1]);
}

#[test]
fn each_formula_gives_the_values_and_all_the_moves_of_the_mex_rule() -> Result<(), Error> {
    let games = [
        ("2", 40),
        ("1-2", 40),
        ("1-3", 20),
        ("3", 22),
        ("1+C", 40),
        ("1+", 7),
        ("3E", 250),
        ("4FS", 80),
    ];
    for (code, count) in games {
        let game = game(code);
        let expected = naive_values(&game, count);
        assert_eq!(values(&game, count), expected, "{code}");
        let value = |heads: &BTreeSet<u32>| {
            heads.iter().fold(0, |sum, &head| sum ^ expected[head as usize])
        };
        for from in (0..count).map(|coin| BTreeSet::from([coin])) {
            let moves: Vec<_> = game.moves(&from).map(|to| (value(&to), to)).collect();
            for wanted in 0..2 * expected.iter().max().unwrap() + 2 {
                let matching =
                    moves.iter().filter(|(value, _)| *value == wanted).map(|(_, to)| to.clone());
                let (one, all) = (
                    game.move_to_grundy(&from, &wanted.into())?,
                    game.moves_to_grundy(&from, &wanted.into())?,
                );
                assert_moves(&from, &matching.collect(), one, all);
            }
        }
    }
    Ok(())
}

#[test]
fn grunt_has_the_values_of_grundys_game() -> Result<(), Error> {
    let (grunt, coin) = (TurningCoins::<u32>::grunt(), 3000);
    assert_eq!(grunt.coin_value(&coin)?, GrundysGame::new().heap_value(&coin)?);
    assert_reaches(&grunt, &[coin].into(), &Nimber::ZERO);
    Ok(())
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn huge_positions_reach_each_lower_value(coins in [big(8), big(8), big(2)], lower in big(9)) {
        let from = BTreeSet::from(coins);
        for code in ["2", "1-2", "1-3", "3", "3E"] {
            let game = game(code);
            let value = BigUint::from(game.grundy(&from)?);
            if value != BigUint::ZERO {
                assert_reaches(&game, &from, &(&lower % value).into());
            }
        }
    }
}

#[test]
fn turnips_needs_no_scan_of_the_spacings() -> Result<(), Error> {
    let (game, power) = (TurningCoins::turnips(), BigUint::from(3_u8).pow(100));
    for coin in [&power * 2_u8, &power * 2_u8 + &power / 2_u8, &power * 47_u8 + 1_u8] {
        // 100 has three ones in binary, so its value in Mock Turtles is 200.
        assert_eq!(game.coin_value(&coin)?, 200_u8.into());
        (0..200_u8).for_each(|value| assert_reaches(&game, &[coin.clone()].into(), &value.into()));
    }
    Ok(())
}

#[test]
fn the_moves_of_a_huge_coin_are_lazy() -> Result<(), Error> {
    let from = BTreeSet::from([ten_to(50) + 1_u8]);
    for code in ["1-3", "3", "3E"] {
        let game = game(code);
        let all = game.moves_to_grundy(&from, &3_u8.into())?;
        let moves: BTreeSet<_> = all.take(50).collect();
        assert_eq!(moves.len(), 50, "{code}");
        assert!(
            moves.iter().all(|to| game.is_move(&from, to) && game.grundy(to) == Ok(3_u8.into()))
        );
    }
    for code in ["1+C", "4FS", "1+S", "5E", "1000", "7F", "3+FS"] {
        let game = game(code);
        assert_eq!(
            game.moves(&from).take(9).filter(|to| game.is_move(&from, to)).count(),
            9,
            "{code}"
        );
    }
    Ok(())
}

#[test]
fn the_largest_coin_of_a_type_can_be_played() -> Result<(), Error> {
    for (code, value) in [("1-2", 256_u32), ("1-3", 511), ("1+C", 256)] {
        assert_eq!(game(code).coin_value(&u8::MAX)?, value.into());
        assert_reaches(&game(code), &[254, u8::MAX].into(), &200_u8.into());
    }
    assert_eq!(
        TurningCoins::new("motley").unwrap().coin_value(&u8::MAX)?,
        (BigUint::ONE << 255_u8).into()
    );
    assert_eq!(TurningCoins::<u8>::ruler().moves(&[u8::MAX].into()).count(), 256);
    Ok(())
}

#[test]
fn winning_turns_are_the_winning_moves() -> Result<(), Error> {
    for code in ["1-3", "1-4", "1+C", "3E"] {
        let (game, from) = (game::<u8>(code), BTreeSet::from([5, 8, 11, 17, 18]));
        let all: Vec<_> =
            game.moves_to_grundy(&from, &Nimber::ZERO)?.map(|to| &to ^ &from).collect();
        assert!(!all.is_empty(), "{code}");
        for most in [0, 1, 2, usize::MAX] {
            let turns = game.winning_turns(&from, most)?;
            assert_eq!(turns.len(), all.len().min(most), "{code}");
            assert!(turns.iter().all(|turn| all.contains(turn)), "{code}");
        }
    }
    Ok(())
}
