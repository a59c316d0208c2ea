//! Subtraction games, octal games, Grundy's game and users' heap rules.

use std::collections::HashSet;

use impartial::prelude::*;
use impartial::{
    BigUint, Budget, ErrorKind, GrundysGame, HeapRule, Nim, Nimber, Octal, Period, Subtraction, Sum,
};
use proptest::prelude::*;

use crate::laws::{Laws, assert_moves, outcome};
use crate::naive::{self, Naive};
use crate::samples::{config, lists, ten_to};

/// The values of an octal game, straight from its definition.
fn octal_by_mex(code: &str, count: usize) -> Vec<u32> {
    let digits: Vec<u32> = code.chars().filter_map(|digit| digit.to_digit(8)).collect();
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..count {
        let mut is_option = vec![false; 2 * heap + 2];
        for (rest, digit) in (0..=heap).rev().zip(&digits) {
            is_option[0] |= digit & 1 != 0 && rest == 0;
            if digit & 2 != 0 && rest > 0 {
                is_option[values[rest] as usize] = true;
            }
            for part in (1..=rest / 2).filter(|_| digit & 4 != 0) {
                is_option[(values[part] ^ values[rest - part]) as usize] = true;
            }
        }
        values.push(is_option.iter().take_while(|&&is_option| is_option).count() as u32);
    }
    values
}

fn pair(period: Period) -> (u64, u64) {
    (period.preperiod(), period.length())
}

/// Checks that `period` holds throughout `terms`, and that neither of its numbers can be smaller.
pub(crate) fn assert_least<T: PartialEq>(period: Period, terms: &[T]) {
    let (start, length) = (period.preperiod() as usize, period.length() as usize);
    let holds = |start: usize, length: usize| {
        terms[start + length..].iter().zip(&terms[start..]).all(|(a, b)| a == b)
    };
    assert!(holds(start, length) && (start == 0 || !holds(start - 1, length)), "{period}");
    assert!((1..length).all(|shorter| !holds(start, shorter)), "{period}");
}

#[test]
fn every_three_digit_code_matches_the_naive_mex() {
    let mut proofs = 0;
    for code in (0..1024).map(|index| format!("{}.{:03o}", index / 512 * 4, index % 512)) {
        let expected = octal_by_mex(&code, 1500);
        let game = Octal::<u32>::new(&code).unwrap();
        assert_eq!(game.values(1500).as_ref(), Ok(&expected), "{code}");
        let period = game.with_budget(Budget::default().with_steps(0)).period();
        proofs += period.into_iter().map(|period| assert_least(period, &expected)).count();
    }
    assert_eq!(proofs, 672);
}

#[test]
fn long_tables_match_the_naive_mex() {
    for code in [
        "0.6",
        "0.16",
        "0.127",
        "0.14",
        "0.376",
        "0.007",
        "4.064",
        "0.104",
        "0.0000000000000000000000000000000000167",
    ] {
        assert!(
            Octal::<u32>::new(code).unwrap().values(25_000) == Ok(octal_by_mex(code, 25_000)),
            "{code}"
        );
    }
    let by_closure = HeapRule::new(|n| (1..n.div_ceil(2)).map(move |k| [k, n - k]));
    assert!(GrundysGame::<u32>::new().values(12_000) == by_closure.values(12_000));
}

/// From Guy and Smith (1956), and Achim Flammenkamp's table of octal games.
#[test]
fn published_periods() {
    let named = [Octal::<u8>::kayles(), Octal::dawsons_chess(), Octal::dawsons_kayles()];
    assert_eq!(named.map(|game| pair(game.period().unwrap())), [(71, 12), (52, 34), (53, 34)]);
    for (code, expected) in [
        ("0.4", (54, 34)),
        ("0.131", (4, 4)),
        ("0.331", (4, 3)),
        ("0.45", (498, 20)),
        ("0.156", (3479, 349)),
        ("0.644", (3256, 442)),
        ("4.344", (998, 51)),
        ("0.127", (46_578, 4)),
        ("0.56", (326_640, 144)),
        ("0.16", (105_351, 149_459)),
    ] {
        assert_eq!(pair(Octal::<u8>::new(code).unwrap().period().unwrap()), expected, "{code}");
    }
    assert_eq!(Octal::<u8>::kayles().period().unwrap().proof_length(), 168);
    assert_eq!(
        [Octal::<u8>::officers(), Octal::treblecross()].map(|game| game.to_string()),
        ["0.6", "0.007"]
    );
}

fn check_laws<G: Grundy<Position = Vec<u8>>>(
    game: &G,
    winning_moves: impl Fn(&Vec<u8>) -> Vec<Vec<u8>>,
) {
    let mut positions = lists(3, 4);
    positions.extend([vec![13], vec![2, 10], vec![5, 5]]);
    Laws::check(game, &positions).grundy();
    positions.extend((0..=u8::MAX).map(|heap| vec![heap, 3]));
    for from in &positions {
        let expected: HashSet<_> =
            game.moves(from).filter(|to| game.grundy(to).unwrap().is_zero()).collect();
        assert_moves(
            from,
            &expected,
            game.try_winning_move(from).unwrap(),
            winning_moves(from).into_iter(),
        );
    }
}

#[test]
fn heap_games_obey_the_laws() {
    for code in ["0.77", "0.137", "4.3", "0.6", "0.45", "0.0"] {
        let game = Octal::new(code).unwrap();
        check_laws(&game, |from| game.try_winning_moves(from).unwrap().collect());
    }
    let game = GrundysGame::new();
    check_laws(&game, |from| game.try_winning_moves(from).unwrap().collect());
    let game = Subtraction::new([7, 2, 4, 2, 300]).unwrap();
    check_laws(&game, |from| game.try_winning_moves(from).unwrap().collect());
    assert!(Octal::<u8>::kayles().moves(&vec![4]).eq([vec![3], vec![2], vec![1, 2], vec![1, 1]]));

    let own = HeapRule::new(|n| {
        [vec![], vec![n / 2], vec![n / 2], vec![n / 3, 1, n / 3]].into_iter().filter(move |_| n > 1)
    });
    let positions: Vec<Vec<usize>> =
        lists(2, 9).into_iter().map(|list| list.into_iter().map(usize::from).collect()).collect();
    Laws::check(&own, &positions).grundy();
    assert!(own.try_winning_moves(&[2]).unwrap().eq([vec![0], vec![1], vec![0, 1, 0]]));
}

#[test]
fn huge_heaps_are_answered_from_the_period() {
    let game = Sum::new(Octal::<BigUint>::dawsons_chess(), Nim::<u8>::new());
    for extra in 0..40_u32 {
        let (heap, small) = (ten_to(1000) * 34_u8 + extra, BigUint::from(340 + extra));
        assert_eq!(game.first().heap_value(&heap), game.first().heap_value(&small));
        let from = (vec![heap], vec![0]);
        let to = game.try_winning_move(&from).unwrap();
        assert_eq!(to.is_none(), game.grundy(&from).unwrap().is_zero());
        let many =
            game.first().try_winning_moves(&from.0).unwrap().take(50).map(|to| (to, vec![0]));
        assert!(
            many.chain(to)
                .all(|to| game.is_move(&from, &to) && game.grundy(&to) == Ok(Nimber::ZERO))
        );
    }
    assert_eq!(
        Subtraction::<u64>::new([1, 2]).unwrap().try_winning_move(&vec![u64::MAX - 1]),
        Ok(Some(vec![u64::MAX - 3]))
    );
}

#[test]
fn a_larger_budget_goes_on_from_where_the_last_ended() {
    let small = Budget::default().with_steps(200_000);
    let game = Octal::<BigUint>::new("0.16").unwrap().with_budget(small.clone());
    let error = game.heap_value(&ten_to(100)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BudgetExceeded);
    assert!(error.to_string().contains("heaps are known"), "{error}");
    assert_eq!((0..20).find_map(|_| game.period().ok()).map(pair), Some((105_351, 149_459)));

    let officers = Octal::<u8>::officers().with_budget(Budget::default().with_memory(100_000));
    let own = HeapRule::new(|n| std::iter::repeat_n([0], if n == 5 { usize::MAX } else { 0 }))
        .with_budget(small);
    for error in [
        officers.period().err(),
        game.values(usize::MAX).err(),
        own.values(9).err(),
        GrundysGame::new().heap_value(&ten_to(9)).err(),
    ] {
        assert_eq!(error.unwrap().kind(), ErrorKind::BudgetExceeded);
    }
}

#[test]
fn what_no_budget_reaches_does_not_ask_for_a_larger_one() {
    let endless = Budget::default().with_steps(u64::MAX).with_memory(u64::MAX);
    let game = GrundysGame::new().with_budget(endless.clone());
    assert_eq!(game.heap_value(&ten_to(12)).unwrap_err().kind(), ErrorKind::Unknown);
    let error = Octal::<u8>::kayles().with_budget(endless).values(usize::MAX / 16).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_rule_is_not_asked_about_the_empty_heap() {
    let game = HeapRule::new(|n| [[n - 1]]);
    assert_eq!(game.values(5).unwrap(), [0, 1, 0, 1, 0]);
    assert!(game.moves(&vec![0, 1]).eq([vec![0, 0]]));
}

#[test]
fn one_game_has_one_period_whatever_its_proof() {
    let subtraction = Subtraction::<u8>::new([2, 1, 2]).unwrap();
    assert!(subtraction.takes().eq([1, 2]));
    let periods =
        [subtraction.period(), Octal::<u8>::new("0.33").unwrap().period()].map(Result::unwrap);
    assert_eq!(periods.map(|period| period.proof_length()), [5, 10]);
    assert_eq!(HashSet::from(periods).len(), 1);
    assert_ne!(Ok(periods[0]), Subtraction::<u8>::new([2, 4, 7]).unwrap().period());
    assert_eq!(format!("{:>22}", periods[0]), " preperiod 0, period 3");
}

#[test]
fn cases_on_which_other_software_fails() {
    let subtraction = |takes: &[u64]| Subtraction::<u8>::new(takes.iter().copied()).unwrap();
    assert_eq!(subtraction(&[1, 3]).heap_value(&4), Ok(Nimber::ZERO));
    assert_eq!(
        [&[1, 2][..], &[1, 3], &[1, 2, 5]]
            .map(|takes| subtraction(takes).period().unwrap().length()),
        [3, 2, 3]
    );
    assert_eq!(Octal::<u8>::kayles().heap_value(&3), Ok(3_u8.into()));
    assert_eq!(GrundysGame::<u8>::new().values(14).unwrap()[4..], [0, 2, 1, 0, 2, 1, 0, 2, 1, 3]);
}

#[test]
fn values_widen() {
    assert!(
        Subtraction::<u32>::new(1..=300)
            .unwrap()
            .values(400)
            .unwrap()
            .into_iter()
            .eq((0..400).map(|heap| heap % 301))
    );
    // Heap k has the value 2^(k - 1): it moves to every set of smaller heaps.
    let bits = |n: usize| (0..17).map(|bit| 1 << bit).filter(move |bit| n & bit != 0);
    let nim = HeapRule::new(|heap: usize| {
        let value = if (1..=17).contains(&heap) { 1 << (heap - 1) } else { 0 };
        (0..value).map(|lower| bits(lower).map(|bit| bit.ilog2() as usize + 1).collect::<Vec<_>>())
    });
    assert!(nim.values(18).unwrap()[1..].iter().copied().eq((0..17).map(|bit| 1 << bit)));
}

#[test]
fn bad_rules_are_named() {
    let long = format!("0.{}", "7".repeat(1001));
    let codes = [
        ("0.78", "'8'"),
        (" ", "empty"),
        (".", "where a digit should be"),
        ("77", "has a point"),
        ("1.77", "before the point"),
        ("0,77", "where a point should be"),
        ("0.3F", "TakeAndBreak plays"),
        ("Lasker's Nim", "TakeAndBreak plays"),
        ("0.7.7", "'.'"),
        (&long, "1000 digits"),
    ];
    let codes = codes.map(|(code, cause)| (Octal::<u8>::new(code).err(), cause));
    let sets = [(vec![0, 1], "holds 0"), (vec![], "empty"), (vec![u64::MAX], "limit")];
    let sets = sets.map(|(set, cause)| (Subtraction::<u8>::new(set).err(), cause));
    let endless = (Subtraction::<u8>::new(std::iter::repeat(1)).err(), "entries");
    let growing = (HeapRule::new(|n| (n == 3).then_some([3])).values(5).err(), "heap 3");
    for (error, cause) in codes.into_iter().chain(sets).chain([endless, growing]) {
        let error = error.unwrap();
        assert!(
            error.kind() == ErrorKind::InvalidRules && error.to_string().contains(cause),
            "{error}"
        );
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn subtraction_games_match_the_naive_mex(takes in prop::collection::vec(1..14_u64, 1..6)) {
        let game = Subtraction::<u16>::new(takes.clone())?;
        let mut values = Vec::new();
        for heap in 0..1500_usize {
            let options = takes.iter().filter_map(|&take| heap.checked_sub(take as usize));
            values.push(naive::mex(&options.map(|to| values[to]).collect::<Vec<_>>()));
        }
        prop_assert_eq!(&game.values(1500)?, &values);
        assert_least(game.period()?, &values);
        assert_least(game.outcome_period()?, &values.iter().map(|&value| value == 0).collect::<Vec<_>>());

        let mut naive = Naive::new(&game);
        let losses: Vec<bool> = (0..1500).map(|heap| naive.is_misere_loss(&vec![heap])).collect();
        assert_least(game.misere_outcome_period()?, &losses);
        for heap in (0..20).chain(1480..1500) {
            prop_assert_eq!(game.misere_heap_outcome(&heap)?, outcome(losses[usize::from(heap)]));
            let winning = game.moves(&vec![heap]).map(|to| to[0]).filter(|&to| losses[usize::from(to)]).collect::<Vec<_>>();
            prop_assert_eq!(Vec::from_iter(game.misere_heap_winning_moves(&heap)?), winning);
        }
    }

    #[test]
    fn codes_come_back_as_they_print(lead in "[04]?", digits in "[0-7]{0,9}[1-7]", zeros in "0{0,3}") {
        let game: Octal<u8> = format!(" {lead}.{digits}{zeros}\n").parse()?;
        prop_assert_eq!(game.to_string(), format!("{lead:0>1}.{digits}"));
    }

    #[test]
    fn any_text_is_a_code_or_invalid_rules(text in "[0-9. ]{0,5}|.{0,6}") {
        match Octal::<u8>::new(&text) {
            Ok(game) => prop_assert_eq!(game.values(20)?, octal_by_mex(&game.to_string(), 20)),
            Err(error) => prop_assert_eq!(error.kind(), ErrorKind::InvalidRules),
        }
    }
}

#[test]
fn pointers_to_heap_games_are_heap_games() {
    fn period_length(game: impl impartial::HeapGame) -> u64 {
        game.period().unwrap().length()
    }
    assert_eq!(period_length(Box::new(Octal::<u8>::kayles())), 12);
    assert_eq!(period_length(std::sync::Arc::new(Octal::<u8>::dawsons_chess())), 34);
}
