//! The number of heaps of each value in a range.

use std::ops::Bound::{Excluded, Included};

use impartial::{BigUint, Budget, Error, ErrorKind, GrundysGame, HeapRule, Octal, Subtraction};

use crate::samples::ten_to;

fn tally(values: &[u32]) -> Vec<usize> {
    let length = values.iter().max().map_or(0, |largest| largest + 1);
    (0..length).map(|value| values.iter().filter(|&&other| other == value).count()).collect()
}

fn assert_every_range(
    values: &[u32],
    histogram: impl Fn(usize, usize) -> Result<Vec<usize>, Error>,
) {
    for start in (0..values.len()).filter(|start| *start < 90 || start % 41 == 0) {
        for end in (start..=values.len()).step_by(7) {
            assert_eq!(histogram(start, end), Ok(tally(&values[start..end])), "{start}..{end}");
        }
    }
}

#[test]
fn histograms_count_what_a_list_of_values_holds() -> Result<(), Error> {
    const HEAPS: usize = 500;
    // This rule proves no period, so its values are all computed.
    let kayles = HeapRule::new(|n| {
        (1..=n.min(2)).flat_map(move |take| (0..=n - take).map(move |k| [k, n - take - k]))
    });
    let (values, octal) = (kayles.values(HEAPS)?, Octal::kayles());
    assert_every_range(&values, |start, end| octal.histogram(start..end));
    assert_every_range(&values, |start, end| kayles.histogram(start..end));
    let (subtraction, grundys) = (Subtraction::new([2, 4, 7])?, GrundysGame::new());
    assert_every_range(&subtraction.values(HEAPS)?, |start, end| subtraction.histogram(start..end));
    assert_every_range(&grundys.values(HEAPS)?, |start, end| grundys.histogram(start..end));
    Ok(())
}

#[test]
fn a_long_table_is_counted_in_chunks() -> Result<(), Error> {
    let game = HeapRule::new(|n| (1..=n.min(2)).map(move |take| [n - take]));
    assert_eq!(game.histogram(1..=210_001)?, [70_000, 70_001, 70_000]);
    Ok(())
}

#[test]
fn a_period_answers_for_any_range() -> Result<(), Error> {
    // The value of a heap is its remainder modulo 4.
    let game = Subtraction::<BigUint>::new([1, 2, 3])?;
    let (huge, quarter) = (ten_to(1000), ten_to(1000) / 4_u8);
    assert_eq!(game.histogram(..&huge)?, vec![quarter.clone(); 4]);
    let expected = [0_u8, 1, 1, 0].map(|extra| &quarter + extra);
    assert_eq!(game.histogram(&huge + 1_u8..=&huge * 2_u8 + 2_u8)?, expected);
    assert_eq!(game.histogram(&huge + 1_u8..&huge + 3_u8)?, [0_u8, 1, 1].map(BigUint::from));

    let game = Subtraction::<u64>::new([1, 2, 3])?;
    assert_eq!(game.histogram(..=u64::MAX)?, [1 << 62; 4]);
    assert_eq!(game.histogram((Excluded(4), Included(6)))?, [0, 1, 1]);
    assert!(game.histogram((Excluded(u64::MAX), Included(u64::MAX)))?.is_empty());
    assert!(game.histogram((Included(9), Excluded(3)))?.is_empty());
    Ok(())
}

#[test]
fn what_cannot_be_counted_is_an_error() -> Result<(), Error> {
    let never_moves = Subtraction::<u8>::new([1000])?;
    assert_eq!(never_moves.histogram(1..=255)?, [255]);
    assert_eq!(never_moves.histogram(0..=255).unwrap_err().kind(), ErrorKind::Overflow);
    assert_eq!(never_moves.histogram(1..).unwrap_err().kind(), ErrorKind::InvalidInput);
    let aperiodic = GrundysGame::<u64>::new().histogram(..1 << 40);
    assert_eq!(aperiodic.unwrap_err().kind(), ErrorKind::Unknown);

    let small = Budget::default().with_memory(100_000);
    let game = Subtraction::<BigUint>::new(1..100)?.with_budget(small);
    assert_eq!(game.histogram(..ten_to(10))?.len(), 100);
    assert_eq!(game.histogram(..ten_to(10_000)).unwrap_err().kind(), ErrorKind::BudgetExceeded);
    Ok(())
}
