//! Huge positions of Wythoff's game, with the root formula on num-bigint as the yardstick. The parts are
//! `floors`, `positions` and `conversions`.
//!
//! `benches/peers` has the comparisons with GMP and others.

mod timing;

use std::hint::black_box;

use impartial::prelude::*;
use impartial::{BigUint, Wythoff, Zeckendorf, decimal, golden};

use self::timing::{is_wanted, report_short};

fn main() {
    for (name, part) in
        [("floors", floors as fn(_, _)), ("positions", positions), ("conversions", conversions)]
    {
        for exponent in [2, 4, 6].into_iter().filter(|_| is_wanted(name)) {
            // A power of 7 has no pattern in binary or in decimal.
            part(
                BigUint::from(7_u8).pow(10_u32.pow(exponent) * 1000 / 845),
                format!("10^{exponent} digits"),
            );
        }
    }
}

fn root_formula(n: &BigUint) -> BigUint {
    (n + (n * n * 5_u8).sqrt()) >> 1
}

fn floors(n: BigUint, size: String) {
    let floor = || golden::floor_mul_phi(black_box(&n));
    assert!(floor() == Ok(root_formula(&n)));
    report_short(&format!("⌊nφ⌋, {size}"), floor);
    report_short(&format!("⌊nφ⌋ with nothing cached, {size}"), || {
        (impartial::release_caches(), floor())
    });
    report_short(&format!("the root formula, {size}"), || root_formula(black_box(&n)));
}

fn positions(heap: BigUint, size: String) {
    let (game, from) = (Wythoff::new(), (heap.clone(), heap * 4_u8 / 3_u8));
    let moves = || game.winning_moves(black_box(&from)).collect::<Vec<_>>();
    let is_win = |to: &_| game.is_move(&from, to) && game.is_p_position(to);
    assert!(!moves().is_empty() && moves().iter().all(is_win));
    report_short(&format!("all winning moves, {size}"), moves);
}

fn conversions(n: BigUint, size: String) {
    let text = n.to_string();
    let parse = || decimal::parse::<BigUint>(black_box(&text));
    let format = || decimal::format(black_box(&n));
    let encode = || Zeckendorf::new(black_box(&n));
    assert!(parse().as_ref() == Ok(&n) && format() == text);
    assert!(encode().to_natural::<BigUint>().as_ref() == Some(&n));
    report_short(&format!("parsing, {size}"), parse);
    report_short(&format!("printing, {size}"), format);
    report_short(&format!("Zeckendorf digits, {size}"), encode);
}
