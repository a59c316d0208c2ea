//! Beatty sequences of real slopes, against MPFR and against our own ⌊nφ⌋.

use fastrand::Rng;
use impartial::{BigInt, BigUint, Real, RealBeatty};
use rug::Float;
use rug::float::{Constant, FreeCache, Round, free_cache};
use rug::ops::Pow;

use crate::golden::floor;
use crate::numbers::{from_gmp, random, to_gmp};
use crate::timing::{contender, figure, header, once, race, row, time};

/// Our text, and the same number to some bits on MPFR.
type Slope = (&'static str, fn(u32) -> Float);

const SLOPES: [Slope; 6] = [
    ("e", |bits| Float::with_val(bits, 1).exp()),
    ("pi", |bits| Float::with_val(bits, Constant::Pi)),
    ("root(2, 3)", |bits| Float::with_val(bits, 2).cbrt()),
    ("sqrt(2*pi)", |bits| (Float::with_val(bits, Constant::Pi) * 2_u8).sqrt()),
    ("ln(3)", |bits| Float::with_val(bits, 3).ln()),
    ("log(3, 2)", |bits| Float::with_val(bits, 3).log2()),
];
/// A slope gets no further round once both sides together have used this many seconds.
const PATIENCE: f64 = 1.5;

const EXPRESSIONS: u32 = 2000;
/// The bits after the point that are compared, and the precision of the peer.
const COMPARED_BITS: u32 = 1000;
const PEER_BITS: u32 = 4000;
/// Values stay within this many bits of 1, so that the peer's precision outlasts any cancellation.
const RANGE_BITS: i32 = 100;

fn sequence(slope: &Slope) -> RealBeatty {
    RealBeatty::new(slope.0.parse().expect("a number")).expect("the slope is positive")
}

/// The peer takes 64 bits to spare, and proves nothing about its floor.
fn first_on_mpfr(slope: &Slope, n: &BigUint) -> BigUint {
    free_cache(FreeCache::All);
    let product = slope.1(n.bits() as u32 + 64) * to_gmp(n);
    from_gmp(&product.to_integer_round(Round::Down).expect("it is finite").0)
}

pub fn table() {
    check_random_expressions();
    header(&["slope", "first term, 10^6 digits", "MPFR", "speed-up"]);
    let n = random(1_000_000, 1);
    for slope in &SLOPES {
        let (mut ours, mut peer, mut used) = (f64::INFINITY, f64::INFINITY, 0.0);
        while used < PATIENCE {
            impartial::release_caches();
            let (term, own) = once(|| sequence(slope).term(&n));
            let (expected, other) = once(|| first_on_mpfr(slope, &n));
            assert!(term == Ok(expected));
            (ours, peer, used) = (ours.min(own), peer.min(other), used + own + other);
        }
        row(&format!("`{}`", slope.0), [time(ours), time(peer), figure(peer / ours)]);
    }
    header(&["digits", "10^3", "10^4", "10^5", "10^6"]);
    row("time of a cached ⌊ne⌋, over that of ⌊nφ⌋", (3..=6).map(cached_cost));

    let (e, count) = (&SLOPES[0], BigUint::from(10_u8).pow(4000));
    let sum = |count: &BigUint| sequence(e).sum(count).expect("within the budget");
    assert!(sum(&count) == sum(&(&count - 1_u8)) + first_on_mpfr(e, &count));
    println!("\nThe sum of ⌊ke⌋ up to 10^4000: {}", time(race([contender(|| sum(&count))])[0]));
}

fn cached_cost(exponent: u32) -> String {
    let (n, kept) = (random(10_u64.pow(exponent), 1), sequence(&SLOPES[0]));
    assert!(kept.term(&n) == Ok(first_on_mpfr(&SLOPES[0], &n)));
    let [real, golden] = race([contender(|| kept.term(&n)), contender(|| floor(&n))]);
    format!("{:.2}", real / golden)
}

fn check_random_expressions() {
    let mut generator = Rng::with_seed(1);
    for _ in 0..EXPRESSIONS {
        let (text, value) = expression(&mut generator, 4);
        // The shift keeps a value that is secretly a short fraction away from a tie.
        let scaled = format!("({text}) * 2^{COMPARED_BITS} + 1/1000003");
        let ours = scaled.parse().and_then(|number: Real| number.floor());
        let peer = (value << COMPARED_BITS) + Float::with_val(PEER_BITS, 1_000_003).recip();
        let peer = peer.to_integer_round(Round::Down).expect("it is finite").0;
        assert_eq!(ours.as_ref().map(BigInt::to_string), Ok(peer.to_string()), "{text}");
    }
    println!("\n{EXPRESSIONS} random expressions agree with MPFR to {COMPARED_BITS} bits.");
}

/// Returns a text with at most `depth` levels, and its value.
fn expression(generator: &mut Rng, depth: u32) -> (String, Float) {
    if depth == 0 || generator.u8(..6) == 0 {
        return constant(generator);
    }
    let [(a, x), (b, y)] = [(); 2].map(|()| expression(generator, depth - 1));
    let is_moderate = |value: &Float| value.get_exp().is_some_and(|bits| bits.abs() < RANGE_BITS);
    loop {
        let (x, degree) = (x.clone(), generator.u32(2..8));
        let (text, value) = match generator.u8(..11) {
            0 => (format!("({a} + {b})"), x + &y),
            1 => (format!("({a} - {b})"), x - &y),
            2 => (format!("({a} * {b})"), x * &y),
            3 => (format!("({a} / {b})"), x / &y),
            4 if x > 0 && y.clone().abs() < 50 => (format!("({a}^{b})"), x.pow(&y)),
            5 => (format!("sqrt({a})"), x.sqrt()),
            6 => (format!("root({a}, {degree})"), x.root(degree)),
            7 => (format!("ln({a})"), x.ln()),
            8 => (format!("exp({a})"), x.exp()),
            9 if is_moderate(&y.clone().ln()) => {
                (format!("log({a}, {b})"), x.ln() / y.clone().ln())
            }
            _ => (format!("(-{a})"), -x),
        };
        if is_moderate(&value) {
            return (text, value);
        }
    }
}

fn constant(generator: &mut Rng) -> (String, Float) {
    let (whole, hundredths) = (generator.u32(1..13), generator.u32(10..100));
    let float = |number: u32| Float::with_val(PEER_BITS, number);
    match generator.u8(..8) {
        0 => ("e".to_owned(), float(1).exp()),
        1 => ("pi".to_owned(), Float::with_val(PEER_BITS, Constant::Pi)),
        2 => ("phi".to_owned(), (float(5).sqrt() + 1_u8) / 2_u8),
        3 => (format!("{whole}.{hundredths}"), float(100 * whole + hundredths) / 100_u8),
        _ => (whole.to_string(), float(whole)),
    }
}
