//! Welter's game and Green Hackenbush on large positions. The parts are `welter` and `hackenbush`.
//!
//! Each winning move that is checked must be legal, and must leave the value 0.

mod timing;

use std::collections::BTreeSet;

use fastrand::Rng;
use impartial::prelude::*;
use impartial::{BigUint, GreenHackenbush, Natural, Welter};

use self::timing::{is_wanted, peak_mebibytes, report};

const COINS: u32 = 100_000;
const MILLION_DIGITS: u32 = 3_321_928;
/// With an odd number of edges, most of the graphs have a winning cut.
const EDGES: u32 = 1_000_001;

fn main() {
    let generator = &mut Rng::with_seed(1907);
    if is_wanted("welter") {
        welter_positions(generator);
    }
    if is_wanted("hackenbush") {
        hackenbush_positions(generator);
    }
}

fn random(bits: u32, generator: &mut Rng) -> BigUint {
    BigUint::new((0..bits.div_ceil(32)).map(|_| generator.u32(..)).collect())
}

fn welter_positions(generator: &mut Rng) {
    welter("10^5 coins on 64-bit squares", (0..COINS).map(|_| generator.u64(..)).collect());
    welter("10^5 coins in a row", (1..=COINS).collect());
    welter(
        "10^5 coins on squares of 100 digits",
        (0..COINS).map(|_| random(333, generator)).collect(),
    );
    let small = (1..=COINS).map(BigUint::from);
    let huge = (BigUint::ONE << MILLION_DIGITS) + 5_u8;
    welter("10^5 small squares and one of 10^6 digits", small.chain([huge]).collect());
    let low = random(MILLION_DIGITS, generator);
    let alike = (0..5).map(|_| (random(64, generator) << low.bits()) + &low);
    welter("5 squares that share 10^6 low digits", alike.collect());
}

fn welter<N: Natural>(label: &str, coins: BTreeSet<N>) {
    let game = Welter::new();
    let solve = || (game.outcome(&coins), game.winning_slides(&coins).collect::<Vec<_>>());
    let (outcome, slides) = solve();
    assert_eq!(slides.is_empty(), game.is_p_position(&coins), "{label}");
    for (coin, landing) in ends_of(&slides) {
        let to = &coins ^ &BTreeSet::from([coin.clone(), landing.clone()]);
        assert!(game.is_move(&coins, &to) && game.is_p_position(&to), "{label}");
    }
    let label = format!("{label}: the value and all {} winning moves", slides.len());
    report(&label, solve, |found| found.0 == outcome && found.1 == slides);
}

fn hackenbush_positions(generator: &mut Rng) {
    let stalk = |length| (0..length).map(|vertex| (vertex, vertex + 1));
    let cycle = |length| (0..length).map(move |vertex| (vertex, (vertex + 1) % length));
    hackenbush("a path", stalk(EDGES).collect());
    hackenbush("a cycle", cycle(EDGES).collect());
    // Each new edge lengthens the latest branch, or sometimes starts another one on the ring.
    for ring in [1001, 500_001] {
        let branches = (ring..EDGES).map(|vertex| {
            let is_new = vertex == ring || generator.u32(..EDGES) < ring;
            (if is_new { generator.u32(..ring) } else { vertex - 1 }, vertex)
        });
        let label = format!("a ring of {ring} with branches");
        hackenbush(&label, cycle(ring).chain(branches).collect());
    }
    let rungs = (0..EDGES / 3).map(|vertex| (vertex, 2 * (EDGES / 3) + 2 - vertex));
    hackenbush("a ladder", stalk(EDGES - EDGES / 3).chain(rungs).collect());
    for vertices in [700_000, 1000] {
        let names: Vec<u32> = (1..vertices).map(|_| generator.u32(..)).chain([0]).collect();
        let mut vertex = || names[generator.usize(..names.len())];
        let edges = (0..EDGES).map(|index| (if index < 10 { 0 } else { vertex() }, vertex()));
        hackenbush(&format!("random on {vertices} vertices"), edges.collect());
    }
}

fn hackenbush(shape: &str, edges: Vec<(u32, u32)>) {
    let game = GreenHackenbush::new();
    let mut cuts = Vec::new();
    let mebibytes = peak_mebibytes(|| cuts = game.winning_cuts(&edges));
    for &cut in ends_of(&cuts) {
        let to = game.cut(&edges, cut).expect("a winning cut is legal");
        assert!(game.is_move(&edges, &to) && game.is_p_position(&to), "{shape}");
    }
    let label = format!("10^6 edges, {shape}");
    report(
        &format!("{label}: the value"),
        || game.is_p_position(&edges),
        |is_lost| is_lost == cuts.is_empty(),
    );
    let label = format!("{label}: all {} winning cuts, in {mebibytes} MiB", cuts.len());
    report(&label, || game.winning_cuts(&edges), |found| found == cuts);
}

/// Checking every move would take quadratic time.
fn ends_of<T>(moves: &[T]) -> impl Iterator<Item = &T> {
    moves.first().into_iter().chain(moves.last())
}
