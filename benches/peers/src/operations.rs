//! Machine words, P-tests and conversions, each against the peer that a user would otherwise pick.

use std::hint::black_box;

use impartial::prelude::*;
use impartial::{BigUint, Natural, Wythoff, Zeckendorf, decimal, golden};
use rug::Integer;

use crate::numbers::{formula_on_gmp, random, to_gmp};
use crate::timing::{Contender, contender, figure, header, race, row, time};

/// Inputs to a timed loop. They fit the first-level cache.
const BATCH: usize = 1024;

pub fn table() {
    header(&["operation", "impartial", "peer", "its time", "speed-up"]);
    machine_words();
    let mut generator = fastrand::Rng::with_seed(1);
    batch_test("u32", || generator.u32(..));
    batch_test("u64", || generator.u64(..));
    rejections();
    decimal_text();
    zeckendorf();
}

pub fn compare(label: &str, ours: Contender<'_>, name: &str, peer: Contender<'_>, calls: usize) {
    let [ours, peer] = race([ours, peer]).map(|seconds| seconds / calls as f64);
    row(label, [time(ours), name.to_owned(), time(peer), figure(peer / ours)]);
}

fn each<'a, T, U>(inputs: &'a [T], call: impl Fn(&T) -> U + 'a) -> Contender<'a> {
    contender(move || black_box(inputs).iter().for_each(|input| drop(black_box(call(input)))))
}

fn machine_words() {
    let mut generator = fastrand::Rng::with_seed(1);
    let words: Vec<u64> = (0..BATCH).map(|_| generator.u64(..) >> 1).collect();
    let doubles: Vec<u128> = (0..BATCH).map(|_| generator.u128(..) >> 1).collect();
    let on_gmp: Vec<Integer> = doubles.iter().map(|&n| n.into()).collect();
    assert!(
        words
            .iter()
            .all(|&n| formula_on_gmp(&n.into()) == golden::floor_mul_phi(&n).expect("fits"))
    );
    assert!(
        doubles
            .iter()
            .all(|&n| formula_on_gmp(&n.into()) == golden::floor_mul_phi(&n).expect("fits"))
    );
    let ours = each(&words, |n| golden::floor_mul_phi(n).expect("fits"));
    let inexact = each(&words, |&n| (n as f64 * std::f64::consts::GOLDEN_RATIO) as u64);
    compare("⌊nφ⌋, `u64`", ours, "`f64`, inexact", inexact, BATCH);
    let ours = each(&doubles, |n| golden::floor_mul_phi(n).expect("fits"));
    compare("⌊nφ⌋, `u128`", ours, "formula on GMP", each(&on_gmp, formula_on_gmp), BATCH);
}

fn batch_test<N: Natural>(name: &str, mut random: impl FnMut() -> N) {
    let game = Wythoff::<N>::new();
    let mixed: Vec<(N, N)> = (0..BATCH).map(|_| (random(), random())).collect();
    let p_position =
        |(index, _): &(N, N)| game.p_position(&(index.clone() / N::from(3))).expect("fits");
    let lost: Vec<(N, N)> = mixed.iter().map(p_position).collect();
    for (kind, positions) in [("random", &mixed), ("all P", &lost)] {
        let scalar =
            || black_box(positions).iter().map(|pair| game.is_p_position(pair)).collect::<Vec<_>>();
        let vector = || game.are_p_positions(black_box(positions));
        assert_eq!(vector(), scalar());
        let label = format!("batch P-test, `{name}`, {kind}");
        compare(&label, contender(vector), "our scalar loop", contender(scalar), BATCH);
    }
}

fn rejections() {
    let game = Wythoff::<BigUint>::new();
    for exponent in [4, 6] {
        let index = random(10_u64.pow(exponent), 1);
        let (lower, upper) = game.p_position(&index).expect("fits");
        let (far, near) = ((index.clone(), upper.clone()), (lower, upper + 1_u8));
        for (kind, position) in [("a random position", far), ("a near miss", near)] {
            let (smaller, larger) = (to_gmp(&position.0), to_gmp(&position.1));
            let on_gmp = || formula_on_gmp(&Integer::from(&larger - &smaller)) == smaller;
            assert!(!game.is_p_position(&position) && !on_gmp());
            let ours = contender(|| game.is_p_position(black_box(&position)));
            let label = format!("rejecting {kind}, 10^{exponent} digits");
            compare(&label, ours, "formula on GMP", contender(on_gmp), 1);
        }
    }
}

fn decimal_text() {
    for exponent in [4, 6] {
        let n = random(10_u64.pow(exponent), 1);
        let on_gmp = to_gmp(&n);
        let text = on_gmp.to_string();
        let parse = || decimal::parse::<BigUint>(&text).expect("digits");
        assert!(parse() == n && decimal::format(&n) == text);
        let peer = contender(|| text.parse::<Integer>());
        compare(&format!("parsing, 10^{exponent} digits"), contender(parse), "GMP", peer, 1);
        let (ours, peer) =
            (contender(|| decimal::format(&n)), contender(|| on_gmp.to_string_radix(10)));
        compare(&format!("printing, 10^{exponent} digits"), ours, "GMP", peer, 1);
    }
}

/// Run with and without the `rayon` feature, this shows what threads gain.
pub fn largest() {
    let n = random(10_000_000, 1);
    let text = decimal::format(&n);
    let floor = crate::golden::floor(&n);
    assert!(to_gmp(&floor) == formula_on_gmp(&to_gmp(&n)) && text == to_gmp(&n).to_string());
    assert!(decimal::parse::<BigUint>(&text).as_ref() == Ok(&n));
    let times = race([
        contender(|| crate::golden::floor(&n)),
        contender(|| decimal::parse::<BigUint>(&text)),
        contender(|| decimal::format(&n)),
    ]);
    header(&["10^7 digits", "⌊nφ⌋", "parsing", "printing"]);
    row(if cfg!(feature = "rayon") { "with `rayon`" } else { "one thread" }, times.map(time));
}

fn zeckendorf() {
    let n = random(10_000, 1);
    let for_zeck = num_bigint_zeck::BigUint::new(n.to_u32_digits());
    let zeck = || zeck::memoized_zeckendorf_list_descending_for_biguint(&for_zeck);
    let (answer, first_call) = crate::timing::once(zeck);
    assert!(Zeckendorf::new(&n).indices().eq(answer));
    // zeck remembers each answer, so both sides count up from n.
    let (mut our_next, mut their_next) = (n.clone(), for_zeck.clone());
    let ours = contender(|| {
        our_next += 1_u8;
        Zeckendorf::new(&our_next)
    });
    let peer = contender(|| {
        their_next += 1_u8;
        zeck::memoized_zeckendorf_list_descending_for_biguint(&their_next)
    });
    let name = format!("zeck, after a first call of {}", time(first_call));
    compare("Zeckendorf encoding, 10^4 digits", ours, &name, peer, 1);

    let n = random(1_000_000, 1);
    let on_gmp = to_gmp(&n);
    let shifted = || golden::floor_mul_phi_by_zeckendorf(&n).expect("fits");
    assert!(to_gmp(&shifted()) == formula_on_gmp(&on_gmp));
    let (ours, peer) = (contender(shifted), contender(|| formula_on_gmp(&on_gmp)));
    compare("⌊nφ⌋ by Zeckendorf digits, 10^6 digits", ours, "formula on GMP", peer, 1);
}
