//! Positions and numbers of 10^2 to 10^7 digits. The groups are `floors`, `positions`, `beatty` and
//! `conversions`, and the throughput counts decimal digits.
//!
//! ```text
//! cargo bench --bench huge_positions -- floors
//! IMPARTIAL_DIGITS=2500,3000000 cargo bench --bench huge_positions
//! ```
//!
//! `benches/peers` has the comparisons with GMP and others.

mod input;
mod sizes;
#[path = "../support/mod.rs"]
mod support;

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{AxisScale, BenchmarkId, PlotConfiguration, Throughput};
use impartial::{
    Bachet, Beatty, BigUint, Nim, Playable, QuadraticIrrational, Solved, Wythoff, Zeckendorf,
    decimal, fibonacci, golden,
};

use self::input::Input;
use self::support::{Group, time_with_id};

/// The root formula on num-bigint takes seconds for each call beyond this many digits.
const LONGEST_YARDSTICK: usize = 100_000;

fn main() {
    let mut criterion = support::criterion().configure_from_args();
    let inputs = Vec::from_iter(sizes::digit_counts().into_iter().map(Input::new));
    let parts = [
        ("floors", floors as fn(&mut Group<'_>, &Input)),
        ("positions", positions),
        ("beatty", beatty),
        ("conversions", conversions),
    ];
    for (name, part) in parts {
        let mut group = criterion.benchmark_group(name);
        group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
        for input in &inputs {
            group.throughput(Throughput::Elements(input.digits as u64));
            part(&mut group, input);
        }
    }
    criterion.final_summary();
}

fn id(name: &str, input: &Input) -> BenchmarkId {
    BenchmarkId::new(name, input.digits)
}

fn floors(group: &mut Group<'_>, input: &Input) {
    let n = || black_box(input.number());
    let is_right = |floor: BigUint| floor == input.pair().0;
    let cached = || golden::floor_mul_phi(n()).unwrap();
    time_with_id(group, id("cached", input), cached, is_right);
    let uncached = || {
        impartial::release_caches();
        cached()
    };
    time_with_id(group, id("with nothing cached", input), uncached, is_right);
    let by_digits = || golden::floor_mul_phi_by_zeckendorf(n()).unwrap();
    time_with_id(group, id("by Zeckendorf digits", input), by_digits, is_right);

    // For an even k, φF(k) falls just short of F(k + 1), which forces the exact tie-break.
    let index = input.digits as u64 * 4_784_972 / 2_000_000 * 2;
    let number = |index| fibonacci::number::<BigUint>(index).unwrap();
    let tie = LazyCell::new(|| number(index));
    let floor = || golden::floor_mul_phi(black_box(&*tie)).unwrap();
    time_with_id(group, id("on a Fibonacci number", input), floor, |floor| {
        floor + 1_u8 == number(index + 1)
    });

    if input.digits <= LONGEST_YARDSTICK {
        let formula = || (n() + (n() * n() * 5_u8).sqrt()) >> 1;
        time_with_id(group, id("the root formula on num-bigint", input), formula, is_right);
    }
}

/// Each game is timed at a P-position, which no shortcut can reject, and one move before it.
fn positions(group: &mut Group<'_>, input: &Input) {
    time_game(group, input, "Wythoff", &Wythoff::new(), || {
        let (lower, upper) = input.pair().clone();
        [(&lower + &upper, &upper * 2_u8), (lower, upper)]
    });
    time_game(group, input, "Bachet", &Bachet::new(BigUint::from(10_u8)).unwrap(), || {
        let multiple = input.number() / 11_u8 * 11_u8;
        [&multiple + 7_u8, multiple]
    });
    time_game(group, input, "Nim", &Nim::new(), || {
        let (first, second) = (input.number().clone(), input.number() / 3_u8);
        let third = &first ^ &second;
        [vec![first.clone(), second.clone(), &third * 2_u8], vec![first, second, third]]
    });
}

/// `build` returns a position, and a P-position that is one move away from it.
fn time_game<G: Solved + Playable>(
    group: &mut Group<'_>,
    input: &Input,
    name: &str,
    game: &G,
    build: impl FnOnce() -> [G::Position; 2],
) {
    let positions = LazyCell::new(build);
    let (won, lost) = (|| black_box(&positions[0]), || black_box(&positions[1]));
    let outcome = || game.is_p_position(lost());
    time_with_id(group, id(&format!("{name}, outcome"), input), outcome, |is_lost| is_lost);
    let moves = || Vec::from_iter(game.winning_moves(won()));
    time_with_id(group, id(&format!("{name}, winning moves"), input), moves, |moves| {
        moves.contains(lost())
            && moves.iter().all(|to| game.is_move(won(), to) && game.is_p_position(to))
    });
    let best = || game.best_move(won()).unwrap().unwrap();
    time_with_id(group, id(&format!("{name}, best move"), input), best, |to| moves().contains(&to));
}

fn beatty(group: &mut Group<'_>, input: &Input) {
    let new = || Beatty::new(QuadraticIrrational::sqrt(2).unwrap()).unwrap();
    let (n, kept) = (|| black_box(input.number()), new());
    let is_right = |term: BigUint| {
        let (low, target) = (term.pow(2), input.square() * 2_u8);
        low <= target && target <= low + term * 2_u8
    };
    time_with_id(group, id("a term of √2, cached", input), || kept.term(n()).unwrap(), is_right);
    time_with_id(
        group,
        id("a first term of √2", input),
        || new().term(n()).unwrap(),
        |term| Ok(term) == kept.term(n()),
    );
}

fn conversions(group: &mut Group<'_>, input: &Input) {
    let n = || black_box(input.number());
    let parse = || decimal::parse(black_box(input.text())).unwrap();
    time_with_id(group, id("parsing", input), parse, |number| input.is_value_of_text(&number));
    time_with_id(
        group,
        id("printing", input),
        || decimal::format(n()),
        |text| text == input.text(),
    );
    let encode = || Zeckendorf::new(n());
    let is_right = |number: Option<BigUint>| number.as_ref() == Some(n());
    time_with_id(group, id("to Zeckendorf digits", input), encode, |digits| {
        is_right(digits.to_natural())
    });
    let digits = LazyCell::new(encode);
    time_with_id(group, id("from Zeckendorf digits", input), || digits.to_natural(), is_right);
}
