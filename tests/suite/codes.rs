//! Take-and-break codes and all-but games.

use impartial::prelude::*;
use impartial::{
    AllBut, BigUint, Error, ErrorKind, GrundysGame, Limit, Nimber, Octal, Period, Solver,
    Subtraction, TakeAndBreak, Wythoff,
};
use proptest::prelude::*;

use crate::budgets::{cancelling, kind, steps};
use crate::common_traits::assert_plain;
use crate::laws::{Laws, outcome};
use crate::naive::{Naive, mex};
use crate::samples::{config, lists, ten_to};

/// For each take, the counts of parts as a mask, and a suffix.
type Rules = Vec<(u32, &'static str)>;

fn code(rules: &Rules, block: usize) -> String {
    let digits: Vec<String> =
        rules.iter().map(|(mask, suffix)| format!("&{mask};{suffix}")).collect();
    let (first, block) = digits[1..].split_at(digits.len() - 1 - block);
    format!("{}.{}[{}]", digits[0], first.concat(), block.concat()).replace("[]", "")
}

/// Whether a suffix allows these ascending parts.
fn fits(suffix: &str, parts: &[usize]) -> bool {
    let equal_pairs = parts.windows(2).filter(|pair| pair[0] == pair[1]).count();
    match suffix {
        _ if parts.len() < 2 => true,
        "!" => equal_pairs == 0,
        "?" => equal_pairs < parts.len() - 1,
        "=" => equal_pairs == parts.len() - 1,
        _ => true,
    }
}

fn partitions(total: usize, least: usize, most_parts: usize) -> Vec<Vec<usize>> {
    if total == 0 || most_parts == 0 {
        return Vec::from_iter((total == 0).then(Vec::new));
    }
    let with_first = |first| {
        partitions(total - first, first, most_parts - 1)
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    (least..=total).flat_map(with_first).collect()
}

/// The values by the definition, with nothing of the library.
fn naive_values(rules: &Rules, block: usize, count: usize) -> Vec<u32> {
    let mut values = vec![0];
    for heap in 1..count {
        let mut options = Vec::new();
        for take in (0..=heap).filter(|&take| take < rules.len() || block > 0) {
            let (mask, suffix) = rules[take
                .checked_sub(rules.len())
                .map_or(take, |past| rules.len() - block + past % block)];
            for parts in partitions(heap - take, 1, 4) {
                if fits(suffix, &parts) && mask >> parts.len() & 1 == 1 {
                    options.push(parts.iter().fold(0, |sum, &part| sum ^ values[part]));
                }
            }
        }
        values.push(mex(&options));
    }
    values
}

fn rules() -> impl Strategy<Value = (Rules, usize)> {
    let digit = (0..32_u32, prop::sample::select(&["", "", "", "", "", "!", "?", "="][..]));
    (prop::collection::vec(digit, 1..5), 0..6_usize, any::<bool>()).prop_map(
        |(mut rules, block, splits)| {
            rules[0].0 &= if splits { !3 } else { 0 };
            let block = if block < rules.len().min(3) { block } else { 0 };
            (rules, block)
        },
    )
}

fn triple(period: Period) -> (u64, u64, u64) {
    (period.preperiod(), period.length(), period.saltus())
}

/// Checks moves to some lower values, from heaps in and far past the table.
fn assert_lower_moves(game: &impl Grundy<Position = Vec<BigUint>>, label: &str) {
    let heaps = (0..4_u32).flat_map(|more| {
        [BigUint::from(40_u8), 333_u32.into(), 5000_u32.into(), ten_to(40)].map(|heap| heap + more)
    });
    for from in heaps.map(|heap| vec![heap]) {
        let own = BigUint::from(game.grundy(&from).unwrap());
        let wanted = (0..40_u8).flat_map(|small| {
            [small.into(), &own / 2_u8 + small, (&own).max(&40_u8.into()) - small]
        });
        for value in wanted.filter(|value| *value < own).map(Nimber::from) {
            let to = game
                .move_to_grundy(&from, &value)
                .unwrap()
                .unwrap_or_else(|| panic!("{label}: {from:?} to {value}"));
            assert!(
                game.is_move(&from, &to) && game.grundy(&to) == Ok(value),
                "{label}: {from:?} to {to:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn codes_follow_the_definition_and_obey_the_laws((rules, block) in rules()) {
        let game = TakeAndBreak::<u8>::new(&code(&rules, block)).unwrap();
        prop_assert_eq!(game.values(24).unwrap(), naive_values(&rules, block, 24));
        Laws::check(&game, &[vec![0], vec![1], vec![9], vec![4, 0, 5], vec![3, 3]]).grundy();
        let again = TakeAndBreak::<u8>::new(&game.to_string()).unwrap();
        prop_assert_eq!((again.to_string(), again.values(24)), (game.to_string(), game.values(24)));
        let mut naive = Naive::new(&game);
        prop_assert_eq!(game.try_misere_outcome(&[4, 5]), Ok(outcome(naive.is_misere_loss(&vec![4, 5]))));
    }

    #[test]
    fn all_but_games_follow_the_definition(forbidden in prop::collection::vec(1..14_u64, 0..6)) {
        let game = AllBut::<u8>::new(forbidden.clone()).unwrap();
        Laws::check(&game, &lists(2, 7)).grundy();
        let period = game.period().unwrap();
        let mut values = Vec::new();
        for heap in 0..(2 * period.proof_length()).clamp(256, 700) {
            let options = (0..heap).filter(|left| !forbidden.contains(&(heap - left)));
            values.push(mex(&Vec::from_iter(options.map(|left| values[left as usize]))));
        }
        prop_assert_eq!(&game.values(values.len()).unwrap(), &values);
        for value in 0..=values[255] + 1 {
            let options = game.moves(&vec![255]).filter(|to| values[usize::from(to[0])] == value).count();
            prop_assert_eq!(game.moves_to_grundy(&vec![255], &value.into()).unwrap().count(), options);
        }
        assert_lower_moves(&AllBut::new(forbidden).unwrap(), "all-but");
    }

    #[test]
    fn all_but_games_play_misere_as_the_naive_search(forbidden in prop::collection::vec(1..9_u64, 0..5)) {
        let game = AllBut::<u8>::new(forbidden).unwrap();
        let mut naive = Naive::new(&game);
        for from in lists(3, 4).into_iter().chain([vec![40], vec![9, 14], vec![5, 7, 11]]) {
            prop_assert_eq!(game.try_misere_outcome(&from), Ok(outcome(naive.is_misere_loss(&from))));
            let mut expected = Vec::from_iter(game.moves(&from).filter(|to| naive.is_misere_loss(to)));
            let mut found = Vec::from_iter(game.try_misere_winning_moves(&from).unwrap());
            expected.sort();
            found.sort();
            prop_assert_eq!(found, expected);
        }
    }
}

/// Returns a heap whose value comes from the period. A saved table has its length at byte 32.
fn past_the_table(game: &TakeAndBreak<BigUint>) -> usize {
    let mut file = Vec::new();
    game.save(&mut file).unwrap();
    (u64::from_le_bytes(file[32..40].try_into().unwrap()) as usize).max(250) + 1
}

/// Returns the value of the heap after `values`, for a code that leaves at most three parts.
fn mex_of_options(rules: &Rules, block: usize, values: &[u32]) -> u32 {
    let heap = values.len();
    let mut is_reached = vec![false; 2 * *values.iter().max().unwrap() as usize + 2];
    for take in (0..=heap).filter(|&take| take < rules.len() || block > 0) {
        let ((mask, suffix), rest) = (rules[take.min(rules.len() - 1)], heap - take);
        let mut reach = |parts: &[usize]| {
            if mask >> parts.len() & 1 == 1 && fits(suffix, parts) {
                is_reached[parts.iter().fold(0, |sum, &part| sum ^ values[part]) as usize] = true;
            }
        };
        reach(&[rest][..rest.min(1)]);
        for least in 1..=rest / 2 {
            reach(&[least, rest - least]);
            for middle in least..=(rest - least) / 2 {
                reach(&[least, middle, rest - least - middle]);
            }
        }
    }
    is_reached.iter().take_while(|&&is_reached| is_reached).count() as u32
}

#[test]
fn every_proven_period_holds_and_plays_huge_heaps() {
    let (mut random, mut plain, mut rising) = (fastrand::Rng::with_seed(5), 0, 0);
    for _ in 0..160 {
        let suffix = random.choice(["", "", "", "!", "?"]).unwrap();
        let mut rules: Rules =
            (0..random.usize(2..5)).map(|_| (random.u32(0..16), suffix)).collect();
        rules[0].0 = random.choice([0, 0, 0, 4]).unwrap();
        let code = code(&rules, usize::from(random.u8(..4) == 0));
        let game = TakeAndBreak::<BigUint>::new(&code).unwrap().with_budget(steps(300_000));
        let Ok(period) = game.period() else { continue };
        *if period.saltus() > 0 { &mut rising } else { &mut plain } += 1;
        // The mex rule, on heaps at which the values come from the period.
        let first = past_the_table(&game);
        let values = game.values(first + 2).unwrap();
        let block = usize::from(code.contains('['));
        for heap in [first, first + 1] {
            let expected = mex_of_options(&rules, block, &values[..heap]);
            assert_eq!(expected, values[heap], "{code} at {heap}");
        }
        assert_lower_moves(&game.with_budget(steps(100_000_000)), &code);
    }
    assert!(plain > 25 && rising > 25, "{plain}, {rising}");
}

#[test]
fn periods_are_the_known_ones() -> Result<(), Error> {
    // The first four are from Nowakowski's list of unsolved problems and from Austin's thesis.
    for (code, expected) in [
        ("0.28", (1, 53, 16)),
        ("0.9C", (28, 36, 16)),
        ("0.B8", (9, 7, 4)),
        ("0.F8", (7, 6, 4)),
        ("0.3F", (0, 6, 3)),
        ("0.228", (1, 9, 3)),
        ("0.F3", (0, 4, 0)),
        ("0.3V", (0, 7, 4)),
        ("4.[3]", (1, 4, 4)),
        ("4.[7]", (2, 1, 2)),
        ("0.3[14]", (10, 8, 4)),
        ("0.[3]", (0, 1, 1)),
        ("0.77", (71, 12, 0)),
    ] {
        let game = TakeAndBreak::<BigUint>::new(code)?;
        assert_eq!((game.to_string().as_str(), triple(game.period()?)), (code, expected));
        assert_lower_moves(&game, code);
    }
    let huge = 10_u64.pow(18);
    assert_eq!(TakeAndBreak::new("0.28")?.heap_value(&huge)?, 301_886_792_452_830_187_u64.into());
    assert_eq!(TakeAndBreak::new("4.[3]")?.heap_value(&ten_to(50))?, (ten_to(50) - 1_u8).into());
    let game = AllBut::new([4, 9, 26, 30])?;
    assert_eq!(
        (triple(game.period()?), game.heap_value(&huge)?),
        ((243, 13014, 4702), 361_303_211_925_618_570_u64.into())
    );

    let row = Wythoff::<u8>::new().row_period(&3)?;
    assert_eq!(triple(row), (8, 6, 6));
    assert_ne!(Wythoff::<u8>::new().row_period(&0)?, Octal::<u8>::new("0.0")?.period()?);
    Ok(())
}

#[test]
fn rising_values_are_counted() -> Result<(), Error> {
    let game = TakeAndBreak::<u64>::new("0.3F")?;
    let (histogram, values) = (game.histogram(5..3000)?, game.values(3000)?);
    let counts = (0..=1499)
        .map(|wanted| values[5..].iter().filter(|&&value| value == wanted).count() as u64);
    assert_eq!(histogram, Vec::from_iter(counts));
    let huge = 10_u64.pow(18);
    assert_eq!(
        [kind(game.histogram(..huge)), kind(game.histogram(huge..=huge))],
        [Some(ErrorKind::BudgetExceeded); 2]
    );
    assert_eq!(kind(AllBut::new([2])?.histogram(..ten_to(30))), Some(ErrorKind::Unknown));
    Ok(())
}

#[test]
fn a_long_pattern_is_not_taken_for_a_saltus() -> Result<(), Error> {
    assert_eq!(TakeAndBreak::new("0.F6")?.heap_value(&1929_u32)?, 326_u32.into());
    Ok(())
}

#[test]
fn values_are_the_known_ones() -> Result<(), Error> {
    for (code, last_values) in [
        ("0.9", [10, 10, 12, 7, 12, 7]),
        ("8!.0", [6, 7, 7, 7, 8, 8]),
        ("8?.0", [10, 11, 11, 3, 12, 12]),
        ("{2+}=.0", [2, 2, 2, 3, 2, 1]),
        ("{2+}!.0", [20, 21, 22, 23, 24, 25]),
    ] {
        assert_eq!(TakeAndBreak::<u8>::new(code)?.values(30)?[24..], last_values, "{code}");
    }
    assert_eq!(
        TakeAndBreak::<u8>::new("4!.0")?.values(20_000),
        GrundysGame::<u8>::new().values(20_000)
    );
    // Only the octal engine proves this period in so few steps.
    assert_eq!(
        TakeAndBreak::<u8>::new("0.16")?.with_budget(steps(10_000_000)).period()?.length(),
        149_459
    );
    Ok(())
}

#[test]
fn many_parts_need_no_listing() -> Result<(), Error> {
    for code in ["{12+}.0", "0.{9}*"] {
        let game = TakeAndBreak::<u32>::new(code)?.with_budget(steps(20_000_000));
        let own: u32 = game.heap_value(&150)?.to_natural().unwrap();
        for value in (0..own).rev().take(3).map(Nimber::from) {
            let to = game.move_to_grundy(&vec![150], &value)?.unwrap();
            assert!(game.is_move(&vec![150], &to) && game.grundy(&to)? == value);
        }
    }
    Laws::check(&TakeAndBreak::<u8>::new("{3+}.*!{0,2=,4+?}")?, &[vec![10], vec![2, 7]]).grundy();
    Ok(())
}

#[test]
fn what_is_out_of_reach_is_refused() -> Result<(), Error> {
    let (lasker, huge) = (TakeAndBreak::<u64>::new("4.[3]")?, vec![10_u64.pow(18)]);
    assert_eq!(kind(lasker.try_winning_moves(&huge)), Some(ErrorKind::Unknown));
    assert_eq!(kind(lasker.move_to_grundy(&huge, &u64::MAX.into())), Some(ErrorKind::Unknown));
    assert_eq!(lasker.try_winning_moves(&[100_000])?.count(), 2);
    let equal = TakeAndBreak::<u64>::new("{2+}=.0")?;
    assert_eq!(
        [kind(equal.period()), kind(equal.try_winning_move(&huge))],
        [Some(ErrorKind::Unknown); 2]
    );
    // This heap is a prime, so its only move has 10^18 parts.
    assert!(Solver::new(&equal).try_outcome(&vec![huge[0] + 3]).is_err());
    for code in ["0.9", "{2+}!.0", "0.[*]", "0.209"] {
        let game = TakeAndBreak::<u32>::new(code)?;
        assert_eq!(
            kind(game.clone().with_budget(steps(200_000)).heap_value(&100_000)),
            Some(ErrorKind::BudgetExceeded),
            "{code}"
        );
        assert_eq!(
            kind(game.with_budget(cancelling()).heap_value(&100_000)),
            Some(ErrorKind::Cancelled),
            "{code}"
        );
    }
    assert_eq!(
        kind(AllBut::<u32>::new(1..1_000_000)?.with_budget(steps(200_000)).period()),
        Some(ErrorKind::BudgetExceeded)
    );
    assert_eq!(kind(AllBut::<u32>::new([0])), Some(ErrorKind::InvalidRules));
    // These have almost no moves, and must not try 10^18 takes to find that out.
    assert_eq!(TakeAndBreak::new("0.[1]")?.moves(&huge).collect::<Vec<_>>(), [[0]]);
    assert_eq!(TakeAndBreak::new("0.[4=0]")?.moves(&huge).count(), 0);
    assert_eq!(TakeAndBreak::<u8>::new("4!.0")?.moves(&vec![255]).count(), 127);
    assert_plain(lasker, "TakeAndBreak");
    assert_plain(AllBut::<u8>::new([1])?, "AllBut");
    Ok(())
}

#[test]
fn the_plus_may_follow_the_suffix() -> Result<(), Error> {
    for (plus_last, plus_first) in
        [("0.{1,3!+}", "0.{1,3+!}"), ("{2=+}.0", "{2+}=.0"), ("0.{2,4?+}!", "0.{2!,4+?}")]
    {
        let game = TakeAndBreak::<u8>::new(plus_last)?;
        assert_eq!(game.to_string(), TakeAndBreak::<u8>::new(plus_first)?.to_string());
    }
    let mut moves: Vec<_> = TakeAndBreak::<u8>::new("{2=+}.0")?.moves(&vec![6]).collect();
    moves.sort();
    assert_eq!(moves, [vec![1; 6], vec![2; 3], vec![3; 2]]);
    Ok(())
}

#[test]
fn codes_are_read_and_written() {
    for (text, written) in [
        ("·3f00", "0.3F"),
        ("0.33[33]", "0.[3]"),
        ("0.1[21]", "0.[12]"),
        ("0.7[0]", "0.7"),
        ("4", "4.0"),
        ("0.&37;", "0.{0,2,5}"),
        ("0.{0+}", "0.*"),
        ("0.{2, 4+!}", "0.{2,4+!}"),
        ("0.{2, 4!+}", "0.{2,4+!}"),
        ("0.{2=,2!}", "0.4"),
        ("4?.0", "4!.0"),
        ("0.3=", "0.3"),
        ("0.{3=,3!}", "0.{3!,3=}"),
        ("0.{63,60+!}", "0.{63,60!,61!,62!,63+!}"),
    ] {
        assert_eq!(
            text.parse::<TakeAndBreak<u8>>().map(|game| game.to_string()).as_deref(),
            Ok(written)
        );
    }
    for (text, fault) in [
        ("", "empty"),
        ("0.3W", "character 4 is 'W'"),
        ("0.[3", "ends at character 5"),
        ("0.[]", "character 4"),
        ("0.[3]1", "character 6"),
        ("0.{64}", "character 4"),
        ("0.{1;2}", "character 5"),
        ("0.{3+!+}", "character 7"),
        ("0.{3!+!}", "character 7"),
        ("0.{3++}", "character 6"),
        ("0.3!+", "character 5"),
        ("0.&5", "semicolon"),
        ("0.3!!", "character 5"),
        ("0,77", "character 2"),
        ("2.0", "takes nothing"),
        ("1.0", "takes nothing"),
        ("20.1", "add tokens"),
        ("077", "has a point"),
        ("0.3 F", "character 4"),
        (&format!("0.{}", "8".repeat(1001)), "limit"),
    ] {
        let error = TakeAndBreak::<u8>::new(text).unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidRules && error.to_string().contains(fault),
            "{error}"
        );
    }
    for code in ["0.3F", "4.[3]", "4!.0", "{2,3}.0", "C.1"] {
        assert!(Octal::<u8>::new(code).unwrap_err().to_string().contains("TakeAndBreak"), "{code}");
    }
}

#[test]
fn rules_past_a_stated_limit_name_a_fixed_limit() {
    let long = format!("0.{}", "7".repeat(1001));
    let general = |code: &str| TakeAndBreak::<u8>::new(code).unwrap_err();
    let too_large = [
        Octal::<u8>::new(&long).unwrap_err(),
        general(&long),
        general(&format!("0.{0}[{0}]", "7".repeat(501))),
        general("0.{64}"),
        general("0.&18446744073709551616;"),
        AllBut::<u8>::new([(1 << 24) + 1]).unwrap_err(),
        Subtraction::<u8>::new([(1 << 24) + 1]).unwrap_err(),
        Subtraction::<u8>::new(std::iter::repeat(1)).unwrap_err(),
    ];
    for error in too_large {
        assert_eq!((error.kind(), error.limit()), (ErrorKind::InvalidRules, Some(Limit::Fixed)));
    }
    let malformed = [
        Octal::<u8>::new("0.8").unwrap_err(),
        general("0.{}"),
        AllBut::<u8>::new([0]).unwrap_err(),
    ];
    for error in malformed {
        assert_eq!((error.kind(), error.limit()), (ErrorKind::InvalidRules, None));
    }
}
