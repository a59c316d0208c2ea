//! Counted moves, named moves and best play, for every kind of game.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use impartial::*;

use crate::budgets::{cancelling, kind, steps};
use crate::laws::Laws;
use crate::samples::{lists, square, ten_to};

fn pairs_of<A: Clone, B: Clone>(firsts: &[A], seconds: &[B]) -> Vec<(A, B)> {
    let with_each =
        |first: &A| Vec::from_iter(seconds.iter().map(|second| (first.clone(), second.clone())));
    firsts.iter().flat_map(with_each).collect()
}

#[test]
fn the_relatives_obey_the_laws_of_play() -> Result<(), Error> {
    let (pairs, heaps) = (square(7), lists(3, 3));
    let cells = Vec::from_iter(pairs.iter().map(|&pair| <[u8; 2]>::from(pair)));
    let stairs =
        Vec::from_iter(lists(3, 2).iter().map(|list| list.iter().map(|&n| n.into()).collect()));
    Laws::check(&Euclid::new(), &square(12)).playable();
    Laws::check(&FibonacciNim::new(), &pairs).playable();
    Laws::check(&StaircaseNim::new(), &stairs).playable();
    Laws::check(&GeneralizedWythoff::new(2)?, &square(5)).playable();
    Laws::check(&MooresNim::new(2)?, &heaps).playable();
    Laws::check(&VectorGame::wythoff().with_leap([1, 2])?, &cells).playable();
    Laws::check(&VectorGame::wythoff().prove()?, &cells).playable();
    Laws::check(&VectorGame::wythoff().prove_misere()?, &cells).playable();
    Ok(())
}

#[test]
fn coins_and_graphs_obey_the_laws_of_play() -> Result<(), Error> {
    let sets = Vec::from_iter(lists(2, 5).into_iter().map(BTreeSet::from_iter));
    Laws::check(&TurningCoins::new("ruler")?, &sets).playable();
    Laws::check(&Welter::new(), &sets).playable();
    let twins = TurningCoins::<u8>::new("twins")?;
    let boards = Vec::from_iter(square(2).into_iter().map(|cell| BTreeSet::from([cell])));
    Laws::check(&Tartan::new(twins.clone(), twins), &boards).playable();
    let graphs = [vec![], vec![(0, 1), (1, 2), (2, 0), (2, 3)], vec![(0, 1), (0, 1), (1, 1)]];
    Laws::check(&GreenHackenbush::new(), &graphs).playable();
    Ok(())
}

#[test]
fn sums_solvers_and_pointers_obey_the_laws_of_play() -> Result<(), Error> {
    let (wythoff, bachet) = (Wythoff::<u8>::new(), Bachet::<u64>::new(2)?);
    let positions = pairs_of(&square(3), &[0, 1, 4]);
    Laws::check(&Sum::new(&wythoff, &bachet), &positions).playable();
    let nested = Sum::new(Solver::new(Euclid::<u8>::new()), Sum::new(&wythoff, &bachet));
    Laws::check(&nested, &pairs_of(&[(0, 0), (2, 5)], &pairs_of(&square(1), &[0, 3]))).playable();
    Laws::check(&Sum::new(&wythoff, Octal::kayles()), &pairs_of(&square(2), &lists(1, 5)))
        .playable();
    Laws::check(&ListSum::new(Bachet::new(2)?), &lists(3, 3)).playable();
    Laws::check(&Box::new(Arc::new(&wythoff)), &square(9)).playable();
    Laws::check(&Solver::new(Nim::new()), &lists(2, 4)).playable();

    let parts = vec![AnyPosition::new(wythoff, (2, 3)), AnyPosition::new(bachet, 4)];
    Laws::check(&ListSum::new(AnyGame), &[parts]).playable();
    Ok(())
}

#[test]
fn one_line_gives_a_game_an_opponent() {
    struct Squares;

    impl ImpartialGame for Squares {
        type Position = u32;

        fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
            (1..=heap.isqrt()).map(move |root| heap - root * root)
        }
    }

    impl Playable for Squares {
        type Count = u32;
    }

    let heaps = Vec::from_iter(0..40);
    Laws::check(&Squares, &heaps).playable();
    Laws::check(&from_fn(|heap: &u32| Vec::from_iter(Squares.moves(heap))), &heaps).playable();
    assert_eq!(Squares.name_move(&10, &6).unwrap().to_string(), "move 2");
    for named in [Move::Numbered(3), Move::Take(1)] {
        assert_eq!(kind(Squares.play(&10, &named)), Some(ErrorKind::IllegalMove));
    }
}

/// The changelog gives this step: a bound that took `Solved` from `Playable` names both.
#[test]
fn a_bound_names_solved_beside_playable() {
    fn can_win_fast<G: Playable + Solved>(game: &G, from: &G::Position) -> bool {
        game.best_move(from).unwrap().is_some_and(|to| game.is_p_position(&to))
    }
    assert!(can_win_fast(&Wythoff::<u8>::new(), &(5, 8)));
}

#[test]
fn a_huge_sum_counts_and_names_its_moves_without_a_list() -> Result<(), Error> {
    // No step is allowed, so nothing is listed or searched.
    let game = Sum::new(Wythoff::<u64>::new(), Octal::<u64>::kayles().with_budget(steps(0)));
    let from = ((1 << 50, 1 << 51), vec![1 << 40]);
    // Kayles leaves two rows of n - 1 pins in n/2 ways, and two rows of n - 2 pins in as many.
    let (in_wythoff, count) = (1_u64 << 52, game.move_count(&from));
    assert_eq!(count, (in_wythoff + (1 << 40)).into());
    let mut random = fastrand::Rng::with_seed(1907);
    for _ in 0..200 {
        for index in [random.u64(..in_wythoff), in_wythoff + random.u64(..1 << 40)] {
            let to = game.nth_move(&from, &index.into()).unwrap();
            assert!(game.is_move(&from, &to));
            assert_eq!(game.play(&from, &game.name_move(&from, &to)?.to_string().parse()?)?, to);
        }
    }
    assert_eq!(game.nth_move(&from, &count), None);

    let (euclid, far) = (Euclid::new(), (BigUint::from(7_u8), ten_to(500)));
    let last = euclid.nth_move(&far, &(euclid.move_count(&far) - 1_u8));
    assert_eq!(last, Some((7_u8.into(), ten_to(500) % 7_u8)));
    Ok(())
}

fn assert_numbers<G: Playable>(game: &G, from: &G::Position) {
    let count = game.moves(from).count();
    assert_eq!(game.move_count(from), count.into(), "{from:?}");
    let numbered = (0..=count).map(|index| game.nth_move(from, &index.into()));
    assert!(numbered.eq(game.moves(from).map(Some).chain([None])), "{from:?}");
}

/// Moves all over the list are legal and distinct, and their names play.
fn assert_huge_moves<G: Playable>(game: &G, from: &G::Position) -> Result<(), Error> {
    let (count, mut seen) = (game.move_count(from), HashSet::new());
    for index in (0..=20_u8).map(|step| (&count - 1_u8) * step / 20_u8) {
        let to = game.nth_move(from, &index).unwrap();
        assert_eq!(game.play(from, &game.name_move(from, &to)?.to_string().parse()?)?, to);
        assert!(game.is_move(from, &to) && seen.insert(to));
    }
    assert_eq!(game.nth_move(from, &count), None);
    Ok(())
}

#[test]
fn moves_on_several_heaps_are_numbered_and_named_without_a_list() -> Result<(), Error> {
    for limit in [1, 2, 3, 4, 7, 255] {
        let (fraenkel, moore) = (GeneralizedWythoff::new(limit)?, MooresNim::new(limit.into())?);
        for from in square(9).into_iter().chain([(255, 3), (12, 255)]) {
            assert_numbers(&fraenkel, &from);
        }
        for from in lists(4, 2).into_iter().chain([vec![], vec![255, 0, 2]]) {
            assert_numbers(&moore, &from);
        }
    }
    let (most, wide) = (u128::MAX, BigUint::from(u128::MAX));
    for tolerance in [1, 2, 1 << 100, most] {
        assert_huge_moves(&GeneralizedWythoff::new(tolerance)?, &(most, most - 1))?;
    }
    assert_huge_moves(
        &GeneralizedWythoff::new(BigUint::from(3_u8))?,
        &(ten_to(999), ten_to(1000)),
    )?;
    assert_huge_moves(&MooresNim::new(3)?, &vec![most; 9])?;
    // With no limit that binds, a move leads to any smaller position.
    let all = (&wide + 1_u8).pow(2) - 1_u8;
    assert_eq!(GeneralizedWythoff::new(most)?.move_count(&(most, most)), all);
    assert_eq!(MooresNim::new(usize::MAX)?.move_count(&vec![most; 2]), all);

    let queen = VectorGame::<u128, 2>::wythoff().with_leap([1, 2])?;
    assert_eq!(queen.name_move(&[most; 2], &[0; 2])?, Move::TakeFromBoth(most));
    let named = queen.name_move(&[most; 2], &[most - 1, most - 2])?;
    assert_eq!(named.to_string(), "take 1 and 2 from the heaps");
    Ok(())
}

#[test]
fn the_largest_heaps_of_a_type_are_numbered() -> Result<(), Error> {
    let most = u128::MAX;
    assert_huge_moves(&Wythoff::new(), &(most, most))?;
    assert_huge_moves(&Bachet::new(most)?, &most)?;
    assert_huge_moves(&Race::new(most, most)?, &0)?;
    assert_huge_moves(&Nim::new(), &vec![most; 2])?;
    assert_huge_moves(&Euclid::new(), &(most, 2))?;
    assert_huge_moves(&FibonacciNim::new(), &(most, most))?;
    assert_huge_moves(&Welter::new(), &BTreeSet::from([0, most - 1, most]))?;
    assert_huge_moves(&AllBut::new([1, 2])?, &vec![most])?;
    assert_huge_moves(&GrundysGame::new(), &vec![most, most - 1])?;
    assert_huge_moves(&TakeAndBreak::new("4.8[37]")?, &vec![most])?;
    assert_huge_moves(&ListSum::new(Octal::kayles()), &vec![vec![most]; 2])
}

#[test]
fn a_sum_takes_each_part_as_it_is_drawn() -> Result<(), Error> {
    let (game, from) =
        (Sum::new(Wythoff::<u8>::new(), Octal::<u8>::kayles()), ((3, 5), vec![0, 4]));
    let named = game.name_move(&from, &((3, 4), vec![4]))?;
    assert_eq!(named.to_string(), "in part 1, take 1 from heap 2");
    let error = game.name_move(&from, &((3, 5), vec![4])).unwrap_err();
    assert!(error.to_string().contains("must change"), "{error}");

    let (rows, from) = (ListSum::new(Octal::<u8>::kayles()), vec![vec![0], vec![5], vec![2, 0]]);
    let named = rows.name_move(&from, &vec![vec![], vec![3, 1], vec![2]])?;
    assert_eq!(named.to_string(), "in part 2, take 1 from heap 1, leaving 1 and 3");
    let error = rows.name_move(&from, &vec![vec![], vec![4], vec![1]]).unwrap_err();
    assert!(error.to_string().contains("parts 2 and 3"), "{error}");
    Ok(())
}

#[test]
fn a_pass_in_a_part_is_a_move_of_the_sum() -> Result<(), Error> {
    let passing = from_fn(|&heap: &u8| (heap == 1).then_some(heap));
    let (pair, list) = (Sum::new(Bachet::new(2_u8)?, &passing), ListSum::new(&passing));
    assert!(pair.is_move(&(3, 1), &(3, 1)) && !pair.is_move(&(3, 0), &(3, 0)));
    assert!(list.is_move(&vec![0, 1], &vec![0, 1]) && !list.is_move(&vec![0], &vec![0]));
    let named = pair.name_move(&(3, 1), &(3, 1))?;
    assert_eq!(named.to_string(), "in part 2, move 1");
    assert_eq!(pair.play(&(3, 1), &named)?, (3, 1));
    Ok(())
}

#[test]
fn a_search_for_best_play_keeps_to_the_budget_of_each_part() {
    let limit = |error: Option<Error>| error.unwrap().limit();
    let poor = FibonacciNim::<u32>::new().with_budget(steps(1000));
    assert_eq!(limit(poor.best_move(&(500, 499)).err()), Some(Limit::Steps));
    let sum = Sum::new(Nim::<u32>::new(), ListSum::new(Arc::new(poor)));
    assert_eq!(limit(sum.misere_remoteness(&(vec![500], vec![])).err()), Some(Limit::Steps));

    let patient = Wythoff::<u32>::new()
        .with_budget(Budget::default().with_progress(|_| std::ops::ControlFlow::Continue(())));
    let sum = Sum::new(patient, Wythoff::<u32>::new().with_budget(cancelling()));
    assert_eq!(kind(sum.best_move(&((900, 900), (900, 900)))), Some(ErrorKind::Cancelled));

    let listing = Solver::new(Nim::<u64>::new()).with_budget(steps(1000));
    assert_eq!(limit(listing.name_move(&vec![u64::MAX], &vec![0]).err()), Some(Limit::Steps));
    assert_eq!(
        limit(listing.play(&vec![u64::MAX], &Move::Numbered(1 << 30)).err()),
        Some(Limit::Steps)
    );
}

#[test]
fn each_illegal_move_has_a_reason_of_its_own() -> Result<(), Error> {
    fn assert_reasons<G: Playable>(game: G, from: G::Position, cases: &[(G::Position, &str)]) {
        let mut reasons = HashSet::new();
        for (to, phrase) in cases {
            let error = game.name_move(&from, to).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::IllegalMove);
            assert!(
                error.to_string().contains(phrase) && reasons.insert(error.to_string()),
                "{error}"
            );
        }
    }
    let wythoff =
        [((4, 5), "cannot grow from 3 to 4"), ((3, 5), "must change"), ((2, 3), "not 1 and 2")];
    assert_reasons(Wythoff::<u8>::new(), (3, 5), &wythoff);
    let nim = [
        (vec![4, 5], "cannot grow"),
        (vec![3, 5], "must change"),
        (vec![2, 4], "heaps 1 and 2"),
        (vec![5], "must be 2, and not 1"),
        (vec![3, 0], "from 1 to 4"),
    ];
    assert_reasons(Nim::<u8>::new().with_max_take(4)?, vec![3, 5], &nim);
    assert_reasons(
        Euclid::<u8>::new(),
        (3, 10),
        &[((3, 5), "multiple of 3"), ((3, 13), "cannot grow")],
    );
    assert_reasons(
        FibonacciNim::<u8>::new(),
        (9, 2),
        &[((6, 6), "at most 2"), ((7, 2), "the limit is 4")],
    );
    let fraenkel = [((4, 9), "cannot grow"), ((3, 9), "must change"), ((2, 6), "less than 2")];
    assert_reasons(GeneralizedWythoff::new(2_u8)?, (3, 9), &fraenkel);
    let moore = [(vec![0; 3], "the limit is 2"), (vec![0], "must be 3, and not 1")];
    assert_reasons(MooresNim::<u8>::new(2)?, vec![1; 3], &moore);
    let variant = VectorGame::<u8, 2>::wythoff().with_terminal([2, 2]).with_forbidden([1, 3]);
    assert_reasons(&variant, [3, 5], &[([1, 3], "forbidden"), ([2, 3], "no leap or ray")]);
    assert_reasons(&variant, [2, 2], &[([1, 1], "terminal")]);
    for (words, phrase) in [
        ("take 1 and 1 from the heaps", "each of the 3 heaps"),
        ("take 0, 0 and 0 from the heaps", "must change"),
        ("take 0, 2 and 1 from the heaps", "cannot take 2"),
        ("take 1 from heap 4", "no heap 4"),
        ("take 1 from both", "is like"),
    ] {
        let error = MooresNim::<u8>::new(2)?.play(&vec![1; 3], &words.parse()?).unwrap_err();
        assert!(error.to_string().contains(phrase), "{error}");
    }
    let sum = [((5, 5), "must change"), ((4, 4), "parts 1 and 2"), ((5, 1), "from 1 to 3")];
    assert_reasons(Sum::new(Bachet::new(3_u8)?, Bachet::new(3_u8)?), (5, 5), &sum);

    let game = Sum::new(Bachet::new(3_u8)?, Bachet::new(3_u8)?);
    for (words, phrase) in [
        ("take 1", "starts with its part"),
        ("in part 3, take 1", "no part 3"),
        ("in part 1, take 257", "257"),
    ] {
        let error = game.play(&(5, 5), &words.parse()?).unwrap_err();
        assert!(
            error.kind() == ErrorKind::IllegalMove && error.to_string().contains(phrase),
            "{error}"
        );
    }
    Ok(())
}

#[test]
fn names_print_and_parse() {
    let leave = |count, parts: &[u32]| Move::TakeAndLeave { heap: 0, count, parts: parts.into() };
    let within = |part, named| Move::InPart { part, named: Box::new(named) };
    for (named, printed, typed) in [
        (Move::TakeFromBoth(2), "take 2 from both", "Take 2 from both heaps."),
        (
            Move::TakeFromEach(vec![3, 0, 2]),
            "take 3, 0 and 2 from the heaps",
            "take 3 0 2 from the heaps",
        ),
        (Move::Numbered(0), "move 1", " MOVE  1 "),
        (
            leave(1, &[3, 1]),
            "take 1 from heap 1, leaving 3 and 1",
            "take 1 from heap 1 leaving 3, 1",
        ),
        (
            leave(2, &[1, 2, 3]),
            "take 2 from heap 1, leaving 1, 2 and 3",
            "take 2 from heap 1, leaving 1, 2, and 3",
        ),
        (
            leave(2, &[]),
            "take 2 from heap 1, leaving nothing",
            "take 2 from heap 1 leaving nothing",
        ),
        (leave(0, &[3, 2]), "split heap 1 into 3 and 2", "take 0 from heap 1, leaving 3 and 2"),
        (
            within(1, within(0, Move::Add(3))),
            "in part 2, in part 1, add 3",
            "in part 2 in part 1 add 3",
        ),
    ] {
        assert_eq!(named.to_string(), printed);
        assert_eq!((printed.parse(), typed.parse()), (Ok(named.clone()), Ok(named)));
    }
    let deep = |levels| "in part 1, ".repeat(levels) + "take 1";
    assert!(deep(256).parse::<Move<u8>>().is_ok());
    for text in [
        "move 0",
        "in part 0, take 1",
        "in part 1,",
        "split heap 1 into",
        "take from the heaps",
        "split heap 1 into 3 and",
        "take 1 from heap 1, leaving 3,1",
        "take 1 from both heaps twice",
        &deep(1_000_000),
    ] {
        assert_eq!(kind(text.parse::<Move<u32>>()), Some(ErrorKind::InvalidInput), "{text:.40}");
    }
}
