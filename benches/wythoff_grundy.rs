//! The three methods for Wythoff's Grundy values, each from nothing cached.

mod timing;

use std::hint::black_box;

use impartial::prelude::*;
use impartial::{BigUint, Nimber, Wythoff};

use self::timing::{peak_mebibytes, report};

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

fn report_with_memory<T>(label: &str, work: impl Fn() -> T, check: impl Fn(T) -> bool) {
    report(&format!("{label} | {} MiB", peak_mebibytes(|| drop(work()))), work, check);
}

fn main() {
    let ten_to = |exponent| BigUint::from(10_u8).pow(exponent);
    let expected = by_textbook_mex(500);
    report_with_memory(
        "the textbook mex, side 500",
        || by_textbook_mex(black_box(500)),
        |values| values[10 * 500 + 10] == 14,
    );
    for side in [500, 4000, 16_000] {
        report_with_memory(
            &format!("the table, side {side}"),
            || Wythoff::<u32>::new().grundy_grid(side).unwrap(),
            |grid| {
                (0..500 * 500)
                    .all(|cell| grid.get(cell / 500, cell % 500) == Some(expected[cell].into()))
            },
        );
    }

    let position = (BigUint::from(100_u8), ten_to(1000));
    report_with_memory(
        "the rows up to 100",
        || Wythoff::new().grundy(&position),
        |value| value == Ok(Nimber::from(ten_to(1000) + 53_u8)),
    );

    for (value, exponent) in [(5_u8, 100), (10, 100)] {
        let (index, nimber) = (ten_to(exponent), Nimber::from(value));
        let position = || Wythoff::new().position_with_grundy(&index, &nimber).unwrap();
        report_with_memory(
            &format!("the recursion, values up to {value} at 10^{exponent}"),
            position,
            |position| Wythoff::new().grundy(&position).as_ref() == Ok(&nimber),
        );
    }
}
