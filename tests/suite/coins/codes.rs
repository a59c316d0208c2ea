//! Turning codes: their text, their moves and their tables.

use std::collections::{BTreeSet, HashSet};

use impartial::prelude::*;
use impartial::{BigUint, Error, ErrorKind, TurningCoins};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::{option, sample};

use super::{all_positions, assert_reaches, game, naive_values, values};
use crate::budgets::steps;
use crate::laws::{Laws, assert_moves};
use crate::samples::{config, ten_to};

#[derive(Clone, Debug)]
struct Term {
    fewest: usize,
    most: Option<usize>,
    shape: &'static str,
    span: Option<u32>,
    needs_first: bool,
}

impl Term {
    fn text(&self) -> String {
        let end = self.most.map_or("+".to_owned(), |most| format!("-{most}"));
        let span = self.span.map_or(String::new(), |span| format!("C({span})"));
        format!(
            "{}{end}{span}{}{}",
            self.fewest,
            self.shape,
            if self.needs_first { "F" } else { "" }
        )
    }

    /// The definition of a term.
    fn allows(&self, coins: &BTreeSet<u32>) -> bool {
        let (Some(&low), Some(&high)) = (coins.first(), coins.last()) else { return false };
        let gap = coins.iter().nth(1).map_or(1, |second| second - low);
        (self.fewest..=self.most.unwrap_or(usize::MAX)).contains(&coins.len())
            && self.span.is_none_or(|span| high - low < span)
            && (low == 0 || !self.needs_first)
            && match self.shape {
                "C" => (low..=high).eq(coins.iter().copied()),
                "E" => (low..=high).step_by(gap as usize).eq(coins.iter().copied()),
                "S" => coins.iter().all(|coin| coins.contains(&(low + high - coin))),
                _ => true,
            }
    }
}

fn terms() -> impl Strategy<Value = Vec<Term>> {
    let counts = (1..6_usize, option::weighted(0.75, 0..3_usize));
    let suffixes = (
        sample::select(&["", "C", "E", "S"]),
        option::weighted(0.4, 1..9_u32),
        prop::bool::weighted(0.3),
    );
    let term = (counts, suffixes).prop_map(|((fewest, more), (shape, span, needs_first))| Term {
        fewest,
        most: more.map(|more| fewest + more),
        shape,
        span,
        needs_first,
    });
    vec(term, 1..4)
}

fn game_of(terms: &[Term]) -> TurningCoins<u32> {
    game(&terms.iter().map(Term::text).collect::<Vec<_>>().join(","))
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn the_moves_of_a_code_are_those_of_its_definition(terms in terms(), coin in 0..10_u32) {
        let (game, from) = (game_of(&terms), BTreeSet::from([coin]));
        let mut expected = all_positions(0..coin);
        expected.retain(|to| {
            let is_allowed = terms.iter().any(|term| term.allows(&(to | &from)));
            assert_eq!(game.is_move(&from, to), is_allowed, "{game} {to:?}");
            is_allowed
        });
        let mut moves: Vec<_> = game.moves(&from).collect();
        moves.sort();
        expected.sort();
        prop_assert_eq!(moves, expected);
    }

    #[test]
    fn values_and_moves_to_a_value_follow_the_mex_rule(terms in terms(), coin in 6..12_u32, seed: usize) {
        let (game, from) = (game_of(&terms), BTreeSet::from([coin / 2, coin]));
        let expected = naive_values(&game, 12);
        prop_assert_eq!(&values(&game, 12), &expected);
        let value = |heads: &BTreeSet<u32>| heads.iter().fold(0, |sum, &head| sum ^ expected[head as usize]);
        let moves: Vec<_> = game.moves(&from).collect();
        for wanted in [0, 1, moves.get(seed % (moves.len() + 1)).map_or(2, value)] {
            let all = game.moves_to_grundy(&from, &wanted.into())?;
            let expected: HashSet<_> = moves.iter().filter(|to| value(to) == wanted).cloned().collect();
            assert_moves(&from, &expected, game.move_to_grundy(&from, &wanted.into())?, all);
        }
    }

    #[test]
    fn a_printed_code_parses_back(terms in terms()) {
        let game = game_of(&terms);
        let again: TurningCoins<u32> = game.to_string().parse()?;
        prop_assert_eq!(again.code(), game.code());
        let from = BTreeSet::from([8]);
        prop_assert!(again.moves(&from).eq(game.moves(&from)));
    }
}

#[test]
fn codes_obey_the_laws() {
    let positions = all_positions(0..6_u8);
    for code in ["1", "2+", "2-3,6C", "1-4", "2-4E", "1+FE", "1+FC", "3-5S", "2FC(4),1-2C", "4C(3)"]
    {
        Laws::check(&game(code), &positions).grundy();
    }
}

#[test]
fn longer_tables_follow_the_mex_rule() {
    for (code, count) in
        [("1-4", 30), ("4", 30), ("4S", 50), ("2+E", 70), ("3+C", 70), ("3-4F", 40)]
    {
        assert_eq!(values(&game(code), count), naive_values(&game(code), count), "{code}");
    }
}

#[test]
fn a_code_of_bounded_span_answers_for_any_coin() {
    for (code, period) in [
        ("Mock Turtle Fives", &[1_u8, 2, 4, 7, 8][..]),
        ("Triplet Fives", &[0, 0, 1, 2, 4]),
        ("Ruler Fives", &[1, 2, 1, 4, 1, 2, 1, 4]),
        ("2C(4)", &[0, 1, 2, 3]),
    ] {
        let game = game::<BigUint>(code);
        for (offset, value) in period.iter().enumerate() {
            let coin = ten_to(100) + offset;
            assert_eq!(game.coin_value(&coin), Ok(value.into()), "{code} {offset}");
            (0..*value)
                .for_each(|lower| assert_reaches(&game, &[coin.clone()].into(), &lower.into()));
        }
    }
}

#[test]
fn a_proven_period_agrees_with_the_mex_rule() {
    for code in ["2C,5C", "3EC(9),1FC(3)", "2-4SC(7)", "1,2FC(150)", "3C,200C"] {
        let far = game::<u32>(code);
        far.coin_value(&u32::MAX).unwrap();
        assert_eq!(values(&far, 500), naive_values(&game(code), 500), "{code}");
    }
}

#[test]
fn all_moves_of_a_huge_coin_follow_from_the_period() -> Result<(), Error> {
    for code in ["3EC(9),1FC(3)", "2-5SC(8)", "2-3C(6),4C"] {
        let (game, from) = (game(code), BTreeSet::from([u128::MAX - 3, u128::MAX]));
        for wanted in (0..16_u8).map(Into::into) {
            let expected =
                game.moves(&from).filter(|to| game.has_grundy(to, &wanted) == Ok(true)).collect();
            let one = game.move_to_grundy(&from, &wanted)?;
            assert_moves(&from, &expected, one, game.moves_to_grundy(&from, &wanted)?);
        }
    }
    Ok(())
}

#[test]
fn other_spellings_of_a_named_game_get_its_formula() {
    let coin = 10_u64.pow(18) + 5;
    for (name, spellings) in [
        ("twins", &["2S", "2e", "2,2C,2F"][..]),
        ("turning-turtles", &["2,1", "1-2E"]),
        ("MOCK_TURTLES", &["3, 1-2", "1,2,3,3E", "1–3"]),
        ("Ruler", &["1,2+C", "1-9C,7+C", "1+C,4C(4)"]),
        ("Turnips", &["3S", "3E,3C"]),
    ] {
        for spelling in spellings {
            let value = game(spelling).with_budget(steps(100)).coin_value(&coin);
            assert_eq!(value.unwrap(), game(name).coin_value(&coin).unwrap(), "{spelling}");
        }
    }
    // These differ from Ruler only in their long runs.
    for code in ["1-1000C", "1+CC(1000)", "1-999C,1000+CC(1001)"] {
        assert_eq!(game::<u32>(code).coin_value(&1023), Ok(512_u32.into()), "{code}");
    }
}

#[test]
fn codes_are_printed_in_one_spelling() {
    for (text, code) in
        [(" 1 - 3 c(5) , 04sf ", "1-3C(5),4FS"), ("Möbius", "1-5"), ("2-2", "2"), ("3+e", "3+E")]
    {
        assert_eq!(game::<u8>(text).to_string(), code);
    }
    assert_eq!(format!("{:>5}|{0:?}", TurningCoins::<u8>::ruler()), "  1+C|TurningCoins(1+C)");
}

#[test]
fn a_malformed_code_is_refused_with_its_place() {
    let too_long = ["1"; 101].join(",");
    for (code, fault) in [
        ("", "at the end, a count of coins is missing"),
        ("1-3,", "at the end, a count of coins is missing"),
        ("1-3X", "at character 4, a comma or one of the suffixes"),
        ("1 3", "at character 3, a comma"),
        ("1–3é", "at character 4"),
        ("1,,2", "at character 3, a count of coins is expected, not ','"),
        ("0-3", "at character 1, a count of coins must be from 1 to 1000"),
        ("1-99999999999999999999999", "at character 3, a count of coins must be from 1 to 1000"),
        ("2,5-3", "at character 3, the range ends below its start"),
        ("1-3+", "at character 4"),
        ("3CE", "at character 3, a term may have one F"),
        ("3FF", "at character 3"),
        ("3C(5)C(6)", "at character 6"),
        ("3C(5", "at the end, a closing bracket is missing"),
        ("3C(0)", "at character 4, a number of places must be from 1"),
        ("Mock Turtle", "the known names are Twins, Triplets"),
        (&too_long, "at character 201, the limit of 100 terms"),
    ] {
        let error = TurningCoins::<u8>::new(code).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidRules);
        assert!(error.to_string().contains(fault), "{code}: {error}");
    }
}
