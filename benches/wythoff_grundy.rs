//! The methods for Wythoff's Grundy values, each from nothing cached. The groups are `table`, `sweep`, `rows` and
//! `recursion`. `IMPARTIAL_JOBS=largest` adds the table of side 16,000, and a value far beyond it.

mod support;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use impartial::prelude::*;
use impartial::{BigUint, Budget, Nimber, Wythoff};

use self::support::{is_requested, time};

/// The textbook method: mark the value of every option of every cell.
fn by_textbook_mex(side: usize) -> Vec<u16> {
    let mut values = vec![0_u16; side * side];
    for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        let (cell, mut is_option) = (row * side + column, vec![false; row + column + 1]);
        let steps = [(1, column), (side, row), (side + 1, row.min(column))];
        for (stride, count) in steps {
            (1..=count)
                .for_each(|taken| is_option[usize::from(values[cell - taken * stride])] = true);
        }
        values[cell] = is_option.iter().take_while(|&&is_option| is_option).count() as u16;
    }
    values
}

fn ten_to(exponent: u32) -> BigUint {
    BigUint::from(10_u8).pow(exponent)
}

fn table(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("table");
    let textbook = || by_textbook_mex(black_box(500));
    time(group, "the textbook mex, side 500", textbook, |values| values[10 * 500 + 10] == 14);
    let largest = is_requested("largest").then_some(("the largest, side", 16_000));
    for (name, side) in [("side", 500), ("side", 4000)].into_iter().chain(largest) {
        let grid = || Wythoff::<u32>::new().grundy_grid(side).unwrap();
        time(group, &format!("{name} {side}"), grid, |grid| {
            let mut expected = by_textbook_mex(500).into_iter().enumerate();
            expected.all(|(cell, value)| grid.get(cell / 500, cell % 500) == Some(value.into()))
        });
    }
}

fn sweep(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("sweep");
    let largest = is_requested("largest").then_some(("the largest, ", (50_000, 60_000), 85_767));
    for (name, position, value) in [("", (1_000_000, 1_618_066), 93_u32)].into_iter().chain(largest)
    {
        let grundy = || Wythoff::<u32>::new().with_budget(Budget::unlimited()).grundy(&position);
        time(group, &format!("{name}{position:?}"), grundy, |found| found == Ok(value.into()));
    }
}

fn rows(criterion: &mut Criterion) {
    let position = (BigUint::from(100_u8), ten_to(1000));
    time(
        &mut criterion.benchmark_group("rows"),
        "up to 100",
        || Wythoff::new().grundy(&position),
        |value| value == Ok(Nimber::from(ten_to(1000) + 53_u8)),
    );
}

fn recursion(criterion: &mut Criterion) {
    let (group, index) = (&mut criterion.benchmark_group("recursion"), ten_to(100));
    for value in [5_u8, 10].map(Nimber::from) {
        time(
            group,
            &format!("values up to {value} at 10^100"),
            || Wythoff::new().position_with_grundy(&index, &value).unwrap(),
            |position| Wythoff::new().grundy(&position).as_ref() == Ok(&value),
        );
    }
}

criterion_group!(name = benches; config = support::criterion(); targets = table, sweep, rows, recursion);
criterion_main!(benches);
