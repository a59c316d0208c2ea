//! Tables of heap values on disk.

use std::io;

use impartial::{
    AllBut, Budget, Error, ErrorKind, GrundysGame, HeapGame, HeapRule, Octal, Subtraction,
    TakeAndBreak,
};

use crate::budgets::{kind, steps};

fn saved(game: &impl HeapGame, count: usize) -> Vec<u8> {
    let mut file = Vec::new();
    game.values(count).unwrap();
    game.save(&mut file).unwrap();
    file
}

fn squares(heap: usize) -> impl Iterator<Item = [usize; 1]> {
    (1..=heap.isqrt()).map(move |root| [heap - root * root])
}

/// Gives a changed file the checksums that it would have if it had been saved so.
fn with_right_checksums(mut file: Vec<u8>) -> Vec<u8> {
    let rules_end = 44 + usize::from(file[24]);
    for end in [40, rules_end, file.len() - 4] {
        let checksum = crc32fast::hash(&file[..end]);
        file[end..end + 4].copy_from_slice(&checksum.to_le_bytes());
    }
    file
}

/// Every later release must load these files of format 1. Never write them anew.
#[test]
fn the_stored_samples_load_whole() -> Result<(), Error> {
    fn assert_loads<G: HeapGame>(
        mut file: &[u8],
        new_game: impl Fn() -> Result<G, Error>,
        count: usize,
    ) -> Result<(), Error> {
        let game = new_game()?;
        game.load(&mut file)?;
        assert_eq!(game.with_budget(steps(0)).values(count), new_game()?.values(count));
        Ok(())
    }
    assert_loads(
        include_bytes!("../stored/heap-table-1/kayles.table"),
        || Ok(Octal::<u32>::kayles()),
        10_000,
    )?;
    assert_loads(
        include_bytes!("../stored/heap-table-1/kayles.table"),
        || TakeAndBreak::<u32>::new("0.77"),
        10_000,
    )?;
    assert_loads(
        include_bytes!("../stored/heap-table-1/grundys-game.table"),
        || Ok(GrundysGame::<u32>::new()),
        100,
    )?;
    assert_loads(
        include_bytes!("../stored/heap-table-1/subtraction.table"),
        || Subtraction::<u32>::new([2, 4, 7]),
        10_000,
    )?;
    assert_loads(
        include_bytes!("../stored/heap-table-1/all-but.table"),
        || AllBut::<u32>::new([4, 9, 26, 30]),
        800,
    )?;
    assert_loads(
        include_bytes!("../stored/heap-table-1/laskers-nim.table"),
        || TakeAndBreak::<u32>::new("4.[3]"),
        10_000,
    )?;
    assert_loads(
        include_bytes!("../stored/heap-table-1/long-digits.table"),
        || TakeAndBreak::<u32>::new("{2=,5+!}.*[8?1]"),
        20,
    )?;
    assert_loads(
        include_bytes!("../stored/heap-table-1/closure.table"),
        || Ok(HeapRule::new(squares)),
        100,
    )?;
    assert_loads(
        include_bytes!("../stored/heap-table-1/named-closure.table"),
        || Ok(HeapRule::new(squares).with_name("subtract a square")),
        100,
    )?;
    Ok(())
}

#[test]
fn a_loaded_table_grows_as_if_it_had_never_stopped() -> Result<(), Error> {
    fn assert_resumes<G: HeapGame>(
        new_game: impl Fn() -> Result<G, Error>,
        count: usize,
    ) -> Result<(), Error> {
        let (game, other) = (new_game()?, new_game()?);
        let files = [0, 1, count / 3].map(|count| saved(&other, count));
        files.iter().try_for_each(|file| game.load(&mut &file[..]))?;
        assert_eq!(game.values(count), new_game()?.values(count));
        // A shorter table changes nothing.
        game.load(&mut &files[1][..])?;
        game.with_budget(steps(0)).values(count).map(drop)
    }
    assert_resumes(|| Ok(Octal::<u32>::officers()), 36_000)?;
    assert_resumes(|| Ok(Octal::<u32>::treblecross()), 15_000)?;
    assert_resumes(|| Ok(GrundysGame::<u32>::new()), 9000)?;
    assert_resumes(|| Subtraction::<u32>::new([20, 41, 300, 777]), 3000)?;
    assert_resumes(|| TakeAndBreak::<u32>::new("0.F6"), 900)?;
    assert_resumes(|| AllBut::<u32>::new([4, 9, 26, 30]), 60_000)?;
    assert_resumes(|| AllBut::<u32>::new([100_000]), 240_000)?;
    assert_resumes(|| Ok(HeapRule::new(squares)), 3000)?;
    Ok(())
}

#[test]
fn a_bad_file_is_refused_and_changes_nothing() {
    let (file, game) = (saved(&Octal::<u32>::officers(), 60), Octal::<u32>::officers());
    let assert_refused = |file: &[u8], fault: &str| {
        let error = game.load(&mut &file[..]).unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidInput && error.to_string().contains(fault),
            "{error}"
        );
        assert_eq!(saved(&game, 0), saved(&Octal::<u32>::officers(), 0));
    };
    let changed = |place: usize, byte: u8| [&file[..place], &[byte], &file[place + 1..]].concat();
    for place in 0..file.len() {
        assert_refused(&file[..place], "cut short");
        (0..8).for_each(|bit| {
            assert_refused(
                &changed(place, file[place] ^ 1 << bit),
                if place < 16 { "no saved table" } else { "damaged" },
            )
        });
    }
    assert_refused(&with_right_checksums(changed(16, 2)), "newer release");
    assert_refused(&with_right_checksums(changed(20, 3)), "no table has its size");
    assert_refused(&with_right_checksums(changed(39, 1)), "no table has its size");
    assert_refused(&with_right_checksums(changed(file.len() - 5, 99)), "heap 59");
    assert_refused(&saved(&Octal::<u32>::kayles(), 60), "belongs to the game \"code 0.77\"");

    let cubes = HeapRule::new(|heap: usize| {
        [1, 8, 27].into_iter().filter_map(move |take| Some([heap.checked_sub(take)?]))
    });
    assert!(
        cubes
            .load(&mut &saved(&HeapRule::new(squares), 100)[..])
            .unwrap_err()
            .to_string()
            .contains("another game")
    );

    // A claim of 2^30 values is refused before any of them is read.
    assert_eq!(
        kind(game.load(&mut &with_right_checksums(changed(35, 0x40))[..])),
        Some(ErrorKind::BudgetExceeded)
    );
    assert_eq!(
        kind(game.clone().with_budget(Budget::default().with_memory(100)).load(&mut &file[..])),
        Some(ErrorKind::BudgetExceeded)
    );
}

fn taking(takes: [usize; 4]) -> HeapRule<impl Fn(usize) -> Vec<[usize; 1]> + Clone> {
    HeapRule::new(move |heap| {
        takes.iter().filter_map(|&take| Some([heap.checked_sub(take)?])).collect()
    })
}

#[test]
fn the_table_of_another_closure_is_refused_however_late_it_differs() -> Result<(), Error> {
    let (theirs, ours) = (taking([1, 2, 3, 200_000]), || taking([1, 2, 3, 99_000]));
    let (plain, named) = (saved(&theirs, 100_000), saved(&theirs.with_name("theirs"), 100_000));
    for (game, file, fault) in [
        (ours(), &plain, "heap 99000"),
        (ours(), &named, "heap 99000"),
        (ours().with_name("ours"), &plain, "heap 99000"),
        (ours().with_name("theirs, changed"), &named, "belongs to the game \"closure theirs\""),
    ] {
        let error = game.load(&mut &file[..]).unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidInput && error.to_string().contains(fault),
            "{error}"
        );
        assert_eq!(game.heap_value(&99_000)?, 4_u8.into());
    }
    Ok(())
}

#[test]
fn a_long_table_of_a_closure_needs_a_larger_budget_or_a_name() -> Result<(), Error> {
    let hurried = || taking([1, 2, 3, 9000]).with_budget(steps(5000));
    let old_file = saved(&taking([1, 2, 3, 9000]), 20_000);
    let game = hurried().with_name("four takes");
    let error = game.load(&mut &old_file[..]).unwrap_err();
    assert!(error.kind() == ErrorKind::BudgetExceeded && error.to_string().contains("with_name"));

    game.clone().with_budget(Budget::unlimited()).load(&mut &old_file[..])?;
    let resumed = hurried().with_name("four takes");
    resumed.load(&mut &saved(&game, 0)[..])?;
    assert_eq!(resumed.values(20_000), taking([1, 2, 3, 9000]).values(20_000));
    Ok(())
}

#[test]
fn resuming_repeats_little_work() -> Result<(), Error> {
    let (game, file) =
        (TakeAndBreak::<u32>::new("0.F6")?, saved(&TakeAndBreak::<u32>::new("0.F6")?, 1500));
    assert!(game.clone().with_budget(steps(300_000)).values(1500).is_err());
    game.load(&mut &file[..])?;
    game.with_budget(steps(300_000)).values(1520)?;
    let new_game = || AllBut::<u32>::new([100_003, 200_011, 300_014]);
    let game = new_game()?;
    game.load(&mut &saved(&new_game()?, 1_200_000)[..])?;
    game.with_budget(steps(200_000)).values(1_200_100).map(drop)
}

#[test]
fn forged_values_stay_within_the_memory() -> Result<(), Error> {
    let mut file = saved(&Octal::<u32>::officers(), 1100);
    // The last value is not in the sample that is checked. It becomes 2^30, in a table of wide values.
    let start = file.len() - 4 - 1100;
    let values: Vec<u32> =
        file[start..start + 1099].iter().map(|&value| value.into()).chain([1 << 30]).collect();
    file.splice(start..start + 1100, values.into_iter().flat_map(u32::to_le_bytes));
    file[20] = 4;
    let game = Octal::<u32>::officers();
    game.load(&mut &with_right_checksums(file)[..])?;
    assert_eq!(kind(game.heap_value(&2000)), Some(ErrorKind::BudgetExceeded));
    Ok(())
}

#[test]
fn readers_and_writers_of_any_kind_serve() -> Result<(), Error> {
    let (game, file) = (Octal::<u32>::kayles(), saved(&Octal::<u32>::kayles(), 60));
    assert_eq!(kind(game.save(&mut &mut [0_u8; 10][..])), Some(ErrorKind::Io));
    let mut stream = io::Cursor::new([&file[..], b"more"].concat());
    game.load(&mut stream as &mut dyn io::Read)?;
    assert_eq!(stream.position(), file.len() as u64);
    Ok(())
}

#[test]
fn the_failure_of_a_reader_or_a_writer_is_the_source_of_the_error() {
    struct Locked;

    impl io::Read for Locked {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::PermissionDenied.into())
        }
    }

    let cause = |result: Result<(), Error>| {
        let error = result.unwrap_err();
        assert_eq!((error.kind(), error.limit()), (ErrorKind::Io, None));
        std::error::Error::source(&error)?.downcast_ref().map(io::Error::kind)
    };
    let game = Octal::<u32>::kayles();
    assert_eq!(cause(game.save(&mut &mut [0_u8; 10][..])), Some(io::ErrorKind::WriteZero));
    assert_eq!(cause(game.load(&mut Locked)), Some(io::ErrorKind::PermissionDenied));
}
