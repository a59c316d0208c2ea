//! ⌊nφ⌋ and Wythoff's winning moves from 10^2 to 10^7 digits, against other libraries.

use std::cell::Cell;
use std::hint::black_box;

use impartial::prelude::*;
use impartial::{BigUint, Wythoff, WythoffSequence, fibonacci, golden};
use malachite::Natural;
use malachite::base::num::arithmetic::traits::{FloorSqrt, Square};
use rug::Integer;

use crate::first_call;
use crate::numbers::{formula_on_gmp, from_gmp, random, to_gmp, to_malachite};
use crate::plot::Curve;
use crate::timing::{
    Columns, Contender, contender, figure, header, in_new_process, mebibytes, once, peak_memory,
    race, race_named, row, time,
};

pub const FLINT: &str = "the same method on FLINT";
pub const FORMULA: &str = "the formula on GMP";
const METHOD_ON_GMP: &str = "the same method on GMP";
const METHOD_ON_MALACHITE: &str = "the same method on malachite";

/// Goes up to 10^`largest` digits, and returns the times for the picture.
pub fn table(largest: u32) -> Vec<Curve> {
    let mut columns = Columns::default();
    let mut curves = ["impartial", FLINT, FORMULA, METHOD_ON_GMP, METHOD_ON_MALACHITE]
        .map(|label| Curve { label, points: Vec::new() });
    for exponent in 2..=largest {
        let digits = 10_u64.pow(exponent);
        let n = random(digits, 1);
        let expected = from_gmp(&formula_on_gmp(&to_gmp(&n)));
        let (ours, peers) = cached_floor(&n, &expected);
        columns.start(format!("10^{exponent}"));
        columns.cell("time of a cached floor", time(ours));
        curves[0].points.push((digits as f64, ours));
        for (label, seconds) in peers {
            columns.speedup(label, seconds / ours);
            if let Some(curve) = curves.iter_mut().find(|curve| curve.label == label) {
                curve.points.push((digits as f64, seconds));
            }
        }
        // One call would take minutes beyond this size.
        if digits <= 1_000_000 {
            columns.speedup("the formula on num-bigint", on_num_bigint(&n, &expected) / ours);
        }
        let first = first_call::speedup("golden", digits, &expected);
        columns.speedup("a first call, against the formula on GMP", first);
        let (label, speedup) = fibonacci_speedup(digits);
        columns.speedup(label, speedup);
        let moves = winning_moves_speedup(digits);
        columns.speedup("all winning moves, against three formulas on GMP", moves);
    }
    columns.print("digits of n");
    curves.into_iter().filter(|curve| !curve.points.is_empty()).collect()
}

pub fn floor(n: &BigUint) -> BigUint {
    golden::floor_mul_phi(black_box(n)).expect("BigUint does not overflow")
}

/// Returns FLINT's call, once it has given the `expected` floor, if this build has FLINT.
#[cfg_attr(not(feature = "flint"), expect(unused_variables))]
pub fn on_flint(n: &BigUint, expected: &BigUint) -> Option<Contender<'static>> {
    #[cfg(feature = "flint")]
    return Some(crate::flint::floor(n, expected));
    #[cfg(not(feature = "flint"))]
    None
}

/// Returns our time, and that of each peer.
fn cached_floor(n: &BigUint, expected: &BigUint) -> (f64, Vec<(&'static str, f64)>) {
    let (on_gmp, on_malachite) = (to_gmp(n), to_malachite(n));
    // The peers get our method without its tie-break, which a random input does not need.
    let point = n.bits().next_multiple_of(64) as usize + 64;
    let constant = golden::floor_div_phi(&(BigUint::ONE << point));
    let (gmp_constant, malachite_constant) = (to_gmp(&constant), to_malachite(&constant));
    let cached_gmp = || (Integer::from(&on_gmp * &gmp_constant) >> point) + &on_gmp;
    let cached_malachite = || ((&on_malachite * &malachite_constant) >> point) + &on_malachite;
    let malachite =
        || (((&on_malachite).square() * Natural::from(5_u8)).floor_sqrt() + &on_malachite) >> 1_u8;
    assert!(floor(n) == *expected && from_gmp(&cached_gmp()) == *expected);
    assert!(cached_malachite() == to_malachite(expected) && malachite() == cached_malachite());

    let mut peers = Vec::from_iter(on_flint(n, expected).map(|flint| (FLINT, flint)));
    peers.extend([
        (FORMULA, contender(|| formula_on_gmp(&on_gmp))),
        (METHOD_ON_GMP, contender(cached_gmp)),
        (METHOD_ON_MALACHITE, contender(cached_malachite)),
        ("the formula on malachite", contender(malachite)),
    ]);
    race_named(contender(|| floor(n)), peers)
}

fn on_num_bigint(n: &BigUint, expected: &BigUint) -> f64 {
    let formula = || (n + (n * n * 5_u8).sqrt()) >> 1;
    let (answer, seconds): (BigUint, _) = once(formula);
    assert!(answer == *expected);
    if seconds > 1.0 { seconds } else { race([contender(formula)])[0] }
}

/// The worst case: n/φ is so near an integer that the tie-break must decide. Both sides get the same
/// Fibonacci number. Returns the label of the row, and the speed-up.
pub fn fibonacci_speedup(digits: u64) -> (&'static str, f64) {
    let n: BigUint = fibonacci::number(digits * 4785 / 1000).expect("within the limit");
    let on_gmp = to_gmp(&n);
    assert!(floor(&n) == from_gmp(&formula_on_gmp(&on_gmp)));
    let [ours, peer] = race([contender(|| floor(&n)), contender(|| formula_on_gmp(&on_gmp))]);
    ("a Fibonacci number, against the formula on GMP", peer / ours)
}

/// Times the dearer kind of position: below the golden line with an upper heap, at two products.
fn winning_moves_speedup(digits: u64) -> f64 {
    let mut candidates = (2..).map(|seed| random(digits, seed));
    let small =
        candidates.find(|heap| WythoffSequence::of(heap) == WythoffSequence::Upper).expect("one");
    let from = (small.clone(), small + (random(digits, 0) >> 2));
    let game = Wythoff::new();
    let ours = || game.winning_moves(black_box(&from)).collect::<Vec<_>>();
    assert!(ours() == winning_moves_by(|n| from_gmp(&formula_on_gmp(&to_gmp(n))), &from));
    let inputs = [&from.0, &from.1, &(&from.1 - &from.0)].map(to_gmp);
    let [roots, ours] =
        race([contender(|| inputs.each_ref().map(formula_on_gmp)), contender(ours)]);
    roots / ours
}

/// For checking only: it takes two more roots to tell lower from upper.
fn winning_moves_by(
    floor: impl Fn(&BigUint) -> BigUint,
    (small, large): &(BigUint, BigUint),
) -> Vec<(BigUint, BigUint)> {
    let partner = |heap: &BigUint| {
        let lower = floor(heap);
        if floor(&(heap + 1_u8)) == &lower + 2_u8 { lower + 1_u8 } else { lower - heap }
    };
    let lower = floor(&(large - small));
    let diagonal = (lower.clone(), lower + large - small);
    let lines = [diagonal, (small.clone(), partner(small)), (partner(large), large.clone())];
    lines.into_iter().filter(|to| to.0 < *small || to.1 < *large).collect()
}

/// Times a position of 10^8 digits, which is past the transform's reach.
pub fn hundred_million() {
    let words = in_new_process(&["largest-position"]);
    let [ours, bytes, root] = [0, 1, 2].map(|place| words[place].parse().expect("a number"));
    header(&["work", "impartial", "its peak memory", "one formula on GMP", "speed-up"]);
    let label = "all winning moves at 10^8 digits, with nothing cached";
    row(label, [time(ours), mebibytes(bytes), time(root), figure(root / ours)]);
}

/// Runs in the new process, asks GMP to agree, and prints what [`hundred_million`] reads.
pub fn solve_largest_position() {
    let small = random(100_000_000, 1);
    let from = (small.clone(), small + (random(100_000_000, 2) >> 2));
    let (moves, ours) = once(|| Wythoff::new().winning_moves(&from).collect::<Vec<_>>());
    let (bytes, root) = (peak_memory(), Cell::new(f64::INFINITY));
    let timed_floor = |n: &BigUint| {
        let on_gmp = to_gmp(n);
        let (floor, seconds) = once(|| formula_on_gmp(&on_gmp));
        root.set(root.get().min(seconds));
        from_gmp(&floor)
    };
    assert!(moves == winning_moves_by(timed_floor, &from));
    println!("{ours} {bytes} {}", root.get());
}
