//! `Playable` in the games on independent heaps, held against their lists of moves.

use std::collections::HashSet;

use impartial::prelude::*;
use impartial::{
    AllBut, BigUint, Budget, Error, ErrorKind, GrundysGame, HeapRule, Move, Natural, Octal,
    Playable, Solver, Subtraction, TakeAndBreak,
};

const GENERAL_CODES: [&str; 20] = [
    "0.3F",
    "4.[3]",
    "4!.0",
    "0.77",
    "0.[1]",
    "0.[203]",
    "0.1[7]",
    "0.[4=0]",
    "0.[4!62]",
    "C.[8?1F]",
    "0.V!V?V=",
    "0.{3=,3!}",
    "0.{1,3!+}",
    "{2=+}.0",
    "{2=,5+!}.*[8?1]",
    "0.[{5}0{4!}]",
    "0.*",
    "0.[*?]",
    "0.0{7}",
    "0.0",
];

fn assert_numbers<G: Playable>(game: &G, from: &G::Position) {
    let moves = Vec::from_iter(game.moves(from));
    assert_eq!(game.move_count(from), moves.len().into(), "{from:?}");
    for index in 0..moves.len() + 2 {
        assert_eq!(game.nth_move(from, &index.into()).as_ref(), moves.get(index), "{from:?}");
    }
    assert_eq!(game.nth_move(from, &(BigUint::from(1_u8) << 70)), None);
}

fn assert_names<G: Playable>(game: &G, from: &G::Position) {
    for to in game.moves(from) {
        let named = game.name_move(from, &to).unwrap();
        assert_eq!(named.to_string().parse().as_ref(), Ok(&named));
        assert_eq!(game.play(from, &named), Ok(to), "{from:?}, {named}");
    }
}

fn heaps<N: Natural>(sizes: &[u8]) -> Vec<N> {
    sizes.iter().map(|&size| size.into()).collect()
}

/// Yields every list of up to three parts that are below 8.
fn drawings() -> impl Iterator<Item = Vec<u8>> {
    (0..4).flat_map(|length| {
        (0..8_u32.pow(length))
            .map(move |code| (0..length).map(|place| (code >> (3 * place) & 7) as u8).collect())
    })
}

fn sorted<N: Natural>(heaps: &[N]) -> Vec<N> {
    let mut heaps = Vec::from_iter(heaps.iter().filter(|heap| !heap.is_zero()).cloned());
    heaps.sort();
    heaps
}

/// Exactly the drawings that show an option of the heap 6 are accepted, by both methods.
fn assert_drawings<N: Natural, G: Playable<Position = Vec<N>, Count = N>>(game: &G) {
    let from = heaps(&[9, 0, 6, 8]);
    let options = HashSet::<Vec<N>>::from_iter(game.moves(&heaps(&[6])).map(|to| sorted(&to)));
    for drawn in drawings() {
        let (to, parts) = (heaps(&[&[9, 0], &drawn[..], &[8]].concat()), heaps(&drawn));
        let count = 6_u8.saturating_sub(drawn.iter().sum()).into();
        let is_legal = options.contains(&sorted(&parts));
        let names = [game.name_move(&from, &to), Ok(Move::TakeAndLeave { heap: 2, count, parts })];
        for named in names {
            match named.and_then(|named| game.play(&from, &named)) {
                Ok(after) => assert!(
                    is_legal && game.is_move(&from, &after) && sorted(&after) == sorted(&to),
                    "{to:?}"
                ),
                Err(error) => {
                    assert!(!is_legal && error.kind() == ErrorKind::IllegalMove, "{to:?}: {error}")
                }
            }
        }
    }
}

fn assert_plays<N: Natural, G: Playable<Position = Vec<N>, Count = N>>(game: &G, last_heap: u8) {
    let single = (0..=last_heap).map(|heap| vec![heap]);
    for from in single.chain([vec![], vec![1, 1], vec![2, 2, 1], vec![0, 5, 0, 5, 3]]) {
        assert_numbers(game, &heaps(&from));
        assert_names(game, &heaps(&from));
    }
    assert_drawings(game);
}

#[test]
fn octal_games_agree_with_their_moves() -> Result<(), Error> {
    for index in 0..128 {
        assert_plays(&Octal::<u8>::new(&format!("{}.{:02o}", index / 64 * 4, index % 64))?, 9);
    }
    assert_plays(&Octal::<BigUint>::new("4.1370654")?, 20);
    assert_plays(&GrundysGame::<u16>::new(), 20);
    Ok(())
}

#[test]
fn general_codes_agree_with_their_moves() -> Result<(), Error> {
    for code in GENERAL_CODES {
        assert_plays(&TakeAndBreak::<u8>::new(code)?, 14);
    }
    for (code, heap) in [("0.[203]", 255), ("0.[4=0]", 255), ("0.{5!}", 47), ("0.[8000C]", 41)] {
        assert_numbers(&TakeAndBreak::<u8>::new(code)?, &vec![heap]);
    }
    Ok(())
}

#[test]
fn sets_of_takes_agree_with_their_moves() -> Result<(), Error> {
    for takes in [&[1][..], &[2, 4, 7], &[1, 2, 3, 6], &[5, 6, 255, 300]] {
        let takes = || takes.iter().copied();
        let (only, all_but) = (Subtraction::<u8>::new(takes())?, AllBut::<u8>::new(takes())?);
        assert_plays(&only, 12);
        assert_plays(&all_but, 12);
        assert_numbers(&only, &vec![255, 254]);
        assert_numbers(&all_but, &vec![255, 254]);
    }
    assert_plays(&AllBut::<u64>::new([])?, 5);
    Ok(())
}

#[test]
fn closures_agree_with_their_moves() {
    // Kayles, with each split in both orders and with empty parts.
    assert_plays(&HeapRule::new(|n| (0..n).map(move |left| [left, n - 1 - left])), 9);
    // The parts may hold more than their heap, and an option may come twice.
    assert_plays(&HeapRule::new(|n| [vec![n - 1; 2], vec![], vec![n / 2], vec![n / 2]]), 9);
}

#[test]
fn the_moves_of_huge_heaps_are_numbered() -> Result<(), Error> {
    let (kayles, row) = (Octal::<u64>::kayles(), vec![1 << 40]);
    assert_eq!(kayles.move_count(&row), (1_u64 << 40).into());
    assert_eq!(kayles.nth_move(&row, &((1_u64 << 40) - 1).into()), Some(vec![(1 << 39) - 1; 2]));
    assert_eq!(kayles.move_count(&vec![u64::MAX; 2]), BigUint::from(u64::MAX) * 2_u8);

    let heap = BigUint::from(10_u8).pow(1000);
    let (lasker, from) = (TakeAndBreak::<BigUint>::new("4.[3]")?, vec![heap.clone()]);
    assert_eq!(lasker.move_count(&from), &heap / 2_u8 * 3_u8);
    assert_eq!(lasker.nth_move(&from, &(&heap - 1_u8)), Some(vec![&heap / 2_u8]));
    let all_but = AllBut::<BigUint>::new([2, 3])?;
    assert_eq!(all_but.nth_move(&from, &(&heap - 4_u8)), Some(heaps(&[1])));

    // The last split of each heap is the most even one.
    let part = 10_u64.pow(17);
    for (code, last) in [("8.0", vec![part; 3]), ("{5!}.0", Vec::from_iter(part..part + 5))] {
        let (game, from) = (TakeAndBreak::<u64>::new(code)?, vec![last.iter().sum()]);
        assert_eq!(game.nth_move(&from, &(game.move_count(&from) - 1_u8)), Some(last));
    }
    // Hardy and Ramanujan (1918) give MacMahon's count of the partitions of 200.
    let count = TakeAndBreak::<u8>::new("0.*")?.move_count(&vec![201]);
    assert_eq!(count, 3_972_999_029_388_u64.into());
    let (any, from) = (TakeAndBreak::<u64>::new("0.[*]")?, vec![part]);
    assert_eq!(any.nth_move(&from, &5_u8.into()), any.moves(&from).nth(5));
    Ok(())
}

#[test]
#[should_panic = "parts or coins"]
fn counting_shares_the_panic_of_a_move_that_cannot_be_written() {
    let _ = TakeAndBreak::<u64>::new("0.*").unwrap().move_count(&vec![1 << 40]);
}

#[test]
fn a_board_is_read_as_it_is_drawn() -> Result<(), Error> {
    let kayles = Octal::<u8>::kayles();
    for (from, to, words) in [
        (&[5][..], &[3, 1][..], "take 1 from heap 1, leaving 1 and 3"),
        (&[5], &[1, 3], "take 1 from heap 1, leaving 1 and 3"),
        (&[5], &[0, 4], "take 1 from heap 1"),
        (&[5], &[3, 0], "take 2 from heap 1"),
        (&[3, 5, 1], &[3, 3, 1, 1], "take 1 from heap 2, leaving 1 and 3"),
        (&[0, 2, 5], &[2, 4], "take 1 from heap 3"),
        (&[2, 5], &[5], "take 2 from heap 1"),
        (&[1], &[], "take 1 from heap 1"),
        (&[1, 1], &[0, 1], "take 1 from heap 1"),
        (&[1, 1], &[1, 0], "take 1 from heap 2"),
    ] {
        assert_eq!(kayles.name_move(&from.to_vec(), &to.to_vec())?.to_string(), words);
    }
    assert_eq!(kayles.play(&vec![5], &Move::Take(2))?, [3]);
    assert_eq!(kayles.play(&vec![0, 5], &Move::Take(2))?, [0, 3]);
    assert_eq!(kayles.play(&vec![5], &"take 1 from heap 1, leaving 3 and 1".parse()?)?, [1, 3]);
    let named = GrundysGame::<u8>::new().name_move(&vec![5], &vec![4, 1])?;
    assert_eq!(named.to_string(), "split heap 1 into 1 and 4");
    Ok(())
}

fn assert_illegal<T>(result: Result<T, Error>, reason: &str) {
    let error = result.err().expect(reason);
    assert!(
        error.kind() == ErrorKind::IllegalMove && error.to_string().contains(reason),
        "{error}"
    );
}

#[test]
fn each_illegal_move_has_its_own_reason() -> Result<(), Error> {
    for (code, to, reason) in [
        ("0.77", &[3, 0, 7][..], "must change the position"),
        ("0.77", &[3, 7, 1], "cannot add a heap"),
        ("0.77", &[2, 6], "only one heap"),
        ("0.77", &[3, 8], "cannot grow from 7 to 8"),
        ("0.77", &[3, 4, 4], "more than their heap of 7"),
        ("0.77", &[3, 2, 5], "at least 1"),
        ("0.77", &[3, 4], "no move that takes 3"),
        ("0.77", &[3, 2, 2, 2], "takes 1 cannot leave 3 heaps"),
        ("0.4", &[3, 6], "cannot leave the rest in one heap"),
        ("0.002", &[0, 7], "takes 3 cannot leave nothing"),
        ("0.4!", &[3, 3, 3], "2 equal heaps"),
        ("0.4=", &[3, 2, 4], "2 heaps of different sizes"),
        ("0.8!", &[3, 1, 4, 1], "only some are equal"),
    ] {
        assert_illegal(TakeAndBreak::<u8>::new(code)?.name_move(&vec![3, 7], &to.to_vec()), reason);
    }
    for (words, reason) in [
        ("take 1", "several heaps"),
        ("take 1 from both", "from one heap"),
        ("take 1 from heap 3", "no heap 3"),
        ("take 0 from heap 1", "at least 1"),
        ("take 4 from heap 1", "cannot take 4 from a heap of 3"),
        ("take 4 from heap 1, leaving 1 and 1", "cannot take 4 from a heap of 3"),
        ("take 1 from heap 2, leaving 1 and 3", "add up to the 6"),
    ] {
        assert_illegal(Octal::<u8>::kayles().play(&vec![3, 7], &words.parse()?), reason);
    }
    let halving = HeapRule::new(|n| [[n / 2]]);
    assert_illegal(halving.name_move(&vec![7], &vec![2, 1]), "heap of 7 become [1, 2]");
    assert_illegal(halving.name_move(&vec![7], &vec![9]), "only smaller heaps");
    Ok(())
}

#[test]
fn searches_keep_to_the_budget_of_the_game() -> Result<(), Error> {
    let (kayles, from) = (Octal::<u8>::kayles(), vec![9, 4]);
    assert_eq!(kayles.best_move(&from)?, Solver::new(&kayles).best_move(&from)?);
    let small = Budget::default().with_steps(100);
    let hurried = kayles.with_budget(small.clone());
    let endless = HeapRule::new(|_| std::iter::repeat([0])).with_budget(small);
    assert_eq!(endless.nth_move(&vec![3], &9_u8.into()), Some(vec![0]));
    for error in [
        hurried.best_move(&from).err(),
        hurried.misere_remoteness(&from).err(),
        endless.name_move(&vec![3], &vec![1]).err(),
    ] {
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::BudgetExceeded));
    }
    Ok(())
}
