//! Sums of games that are chosen at run time.

use std::collections::HashSet;

use impartial::prelude::*;
use impartial::*;

use crate::common_traits::assert_plain;
use crate::laws::Laws;
use crate::naive::Naive;
use crate::samples::ten_to;

/// Two of these have the same type and the same position, but different rules.
fn parts() -> Result<Vec<AnyPosition>, Error> {
    let squares = from_fn(|&n: &u32| (1..=n.isqrt()).map(move |k| n - k * k));
    Ok(vec![
        AnyPosition::new(Wythoff::<u8>::new(), (2, 3)),
        AnyPosition::new(Bachet::<u32>::new(2)?, 4),
        AnyPosition::new(Bachet::<u32>::new(3)?, 4),
        AnyPosition::new(Octal::<BigUint>::kayles(), vec![3_u8.into(), 1_u8.into()]),
        AnyPosition::new(Solver::new(squares), 4),
    ])
}

#[test]
fn lists_of_different_games_obey_the_laws() -> Result<(), Error> {
    let parts = parts()?;
    Laws::check(&AnyGame, &parts).grundy();
    let mut lists = vec![vec![], parts[1..].to_vec()];
    for first in &parts {
        lists.push(vec![first.clone()]);
        lists.extend(parts.iter().map(|second| vec![first.clone(), second.clone()]));
    }
    let game = ListSum::new(AnyGame);
    Laws::check(&game, &lists).grundy();
    let (solver, mut naive) = (Solver::new(&game), Naive::new(&game));
    for list in &lists {
        assert_eq!(solver.grundy(list)?, naive.value(list).into());
        let is_lost = solver.try_misere_outcome(list)? == Outcome::PreviousWins;
        assert_eq!(is_lost, naive.is_misere_loss(list));
    }
    Ok(())
}

#[test]
fn the_moves_are_those_of_the_sum_with_fixed_types() -> Result<(), Error> {
    let fixed = Sum::new(Wythoff::<u8>::new(), Octal::<u32>::kayles());
    let start = ((4, 9), vec![5, 2]);
    let from = vec![
        AnyPosition::new(fixed.first().clone(), start.0),
        AnyPosition::new(fixed.second().clone(), start.1.clone()),
    ];
    let typed = |to: Vec<AnyPosition>| {
        (*to[0].position::<(u8, u8)>().unwrap(), to[1].position::<Vec<u32>>().unwrap().clone())
    };
    let game = ListSum::new(AnyGame);
    assert!(game.moves(&from).map(typed).eq(fixed.moves(&start)));
    assert!(game.try_winning_moves(&from)?.map(typed).eq(fixed.try_winning_moves(&start)?));
    assert_eq!(
        AnyGame.components(&from[1]).map(|parts| format!("{parts:?}")).unwrap(),
        "[[5], [2]]"
    );
    assert_eq!(AnyGame.exact_components(&from[1]), AnyGame.components(&from[1]));
    Ok(())
}

#[test]
fn huge_parts_stay_lazy_and_need_no_known_value() -> Result<(), Error> {
    let wythoff = AnyPosition::new(Wythoff::new(), (ten_to(100), ten_to(100) * 3_u8 / 2_u8));
    let from = vec![wythoff, AnyPosition::new(Nim::<u8>::new(), vec![5])];
    let game = ListSum::new(AnyGame);
    assert_eq!(game.moves(&from).take(3).filter(|to| game.is_move(&from, to)).count(), 3);
    assert!(game.grundy(&from).is_err());
    let to = game.try_winning_move(&from)?.unwrap();
    assert!(game.is_move(&from, &to));
    assert_eq!(game.try_outcome(&to)?, Outcome::PreviousWins);

    let rows = [AnyPosition::new(Octal::kayles(), vec![ten_to(100)])];
    assert_eq!(game.try_winning_moves(&rows)?.take(50).collect::<HashSet<_>>().len(), 50);
    Ok(())
}

#[test]
fn wrong_types_are_errors_and_wrong_lists_are_no_moves() -> Result<(), Error> {
    let parts = parts()?;
    assert_eq!(parts[2].game::<Bachet<u32>>()?.max_take(), &3);
    for (error, phrase) in [
        (parts[0].position::<(u32, u32)>().err(), "has the type (u8, u8), not (u32, u32)"),
        (parts[1].with_position(3).err(), "has the type u32, not i32"),
        (parts[1].game::<Nim<u32>>().err(), "Bachet<u32>, not"),
    ] {
        let error = error.unwrap();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains(phrase), "{error}");
    }
    let (game, from) = (ListSum::new(AnyGame), parts[..2].to_vec());
    let lowered = |part: usize| parts[part].with_position(3_u32);
    assert!(game.is_move(&from, &vec![parts[0].clone(), lowered(1)?]));
    assert!(!game.is_move(&from, &vec![parts[0].clone(), lowered(2)?]));
    assert!(!game.is_move(&from, &vec![parts[0].clone(), lowered(1)?, lowered(1)?]));
    assert!(!game.is_move(&from, &vec![lowered(1)?]));
    assert_eq!(parts[1].with_position(4_u32)?, parts[1]);
    assert_ne!(parts[1], parts[2]);
    assert_plain(parts[0].clone(), "(2, 3)");
    assert_plain(AnyGame, "AnyGame");
    Ok(())
}

fn heap(size: u64) -> AnyPosition {
    AnyPosition::new(Nim::new(), vec![size])
}

fn pair(first: AnyPosition, second: AnyPosition) -> AnyPosition {
    AnyPosition::new(Sum::new(AnyGame, AnyGame), (first, second))
}

fn list(parts: Vec<AnyPosition>) -> AnyPosition {
    AnyPosition::new(ListSum::new(AnyGame), parts)
}

#[test]
fn sums_of_sums_obey_the_laws() -> Result<(), Error> {
    let (parts, twin) = (parts()?, pair(heap(1), heap(2)));
    let mut sums = vec![list(vec![]), list(vec![twin.clone(), heap(1), twin.clone()])];
    sums.push(pair(list(vec![parts[1].clone(), list(vec![])]), list(vec![parts[3].clone()])));
    sums.push(AnyPosition::new(Sum::new(AnyGame, Bachet::<u8>::new(2)?), (twin, 4)));
    sums.push(pair(heap(2), sums[3].clone()));
    Laws::check(&AnyGame, &sums).grundy();
    let to = AnyGame.try_winning_move(&pair(pair(heap(1), heap(2)), heap(7)))?;
    assert_eq!(format!("{to:?}"), "Some((([1], [2]), [3]))");
    Ok(())
}

#[test]
fn sums_nest_to_any_depth() -> Result<(), Error> {
    let sizes = (1..100_000).map(|level| level % 7);
    let from = sizes.clone().fold(heap(1000), |sum, size| {
        if size % 2 == 0 { pair(sum, heap(size)) } else { list(vec![heap(size), sum]) }
    });
    assert_eq!(AnyGame.grundy(&from)?, sizes.fold(1000, |sum, size| sum ^ size).into());
    let to = AnyGame.try_winning_move(&from)?.unwrap();
    assert!(AnyGame.is_move(&from, &to) && AnyGame.grundy(&to)?.is_zero());
    let same = AnyGame.moves_to_grundy(&from, &Nimber::ZERO)?.next().unwrap();
    assert_eq!(HashSet::from([from.clone(), to, same]).len(), 2);
    assert!(AnyGame.is_move(&from, &AnyGame.moves(&from).next().unwrap()));
    assert!(format!("{from:?}").contains("[1000]"));
    Ok(())
}

fn beside_nim(innermost: AnyPosition, levels: u64) -> AnyPosition {
    let game = Sum::new(AnyGame, Nim::new());
    (1..=levels)
        .fold(innermost, |sum, level| AnyPosition::new(game.clone(), (sum, vec![level * 1000])))
}

#[test]
fn other_nesting_is_refused_past_its_limits() -> Result<(), Error> {
    let deepest = beside_nim(heap(1 << 40), 256);
    let to = AnyGame.try_winning_move(&deepest)?.unwrap();
    assert!(AnyGame.is_move(&deepest, &to) && AnyGame.grundy(&to)?.is_zero());

    let doubled = (0..60).fold(heap(1), |sum, _| pair(sum.clone(), sum));
    for refused in [beside_nim(heap(1), 257), beside_nim(heap(1), 100_000), doubled] {
        assert_eq!(AnyGame.try_winning_move(&refused).unwrap_err().limit(), Some(Limit::Fixed));
        assert_eq!(Solver::new(AnyGame).grundy(&refused).unwrap_err().limit(), Some(Limit::Fixed));
        assert_eq!(HashSet::from([refused.clone(), refused]).len(), 1);
    }
    Ok(())
}

/// If each level asked its failed part twice, this would take 2^100 questions.
#[test]
fn a_part_that_fails_is_not_asked_again_at_each_level() {
    let hopeless = AnyPosition::new(Wythoff::<u64>::new(), (1 << 60, 1 << 59));
    let from = beside_nim(hopeless, 100);
    assert_eq!(AnyGame.try_winning_move(&from).unwrap_err().kind(), ErrorKind::Unknown);
}
