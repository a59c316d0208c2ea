//! The first call in a new process, where no cache is filled and no page is mapped yet.

use impartial::{BigUint, golden};

use crate::numbers::{
    fingerprint, formula_on_gmp, from_gmp, random, root_two, root_two_on_gmp, to_gmp,
};
use crate::timing::{fastest, figure, header, in_new_process, mebibytes, once, peak_memory, row};

pub const SIZES: [u64; 7] =
    [100_000, 200_000, 500_000, 1_000_000, 2_000_000, 5_000_000, 10_000_000];

pub fn table(sizes: &[u64]) {
    header(&["digits", "speed-up of a first call", "peak memory"]);
    for &digits in sizes {
        let expected = from_gmp(&formula_on_gmp(&to_gmp(&random(digits, 1))));
        let bytes = in_new_process(&["first-call", "golden", &digits.to_string()])[2].parse();
        row(
            &digits.to_string(),
            [figure(speedup("golden", digits, &expected)), mebibytes(bytes.expect("bytes"))],
        );
    }
}

/// Returns the peer's time over ours. Each runs in new processes, which take turns.
pub fn speedup(subject: &str, digits: u64, expected: &BigUint) -> f64 {
    let seconds = |subject: &str| {
        let words = in_new_process(&["first-call", subject, &digits.to_string()]);
        assert_eq!(words[0], fingerprint(expected));
        words[1].parse::<f64>().expect("seconds")
    };
    let sample = |_| (seconds(subject), seconds(&format!("{subject}-on-gmp")));
    let (ours, peer) = (0..if digits <= 1_000_000 { 41 } else { 7 }).map(sample).unzip();
    fastest(peer) / fastest(ours)
}

/// Runs in the new process, and prints what [`speedup`] reads.
pub fn run(subject: &str, digits: u64) {
    let n = random(digits, 1);
    let on_gmp = |formula: fn(&rug::Integer) -> rug::Integer| {
        let n = to_gmp(&n);
        let (answer, seconds) = once(|| formula(&n));
        (from_gmp(&answer), seconds)
    };
    let (answer, seconds) = match subject {
        "golden" => once(|| golden::floor_mul_phi(&n).expect("fits")),
        "golden-on-gmp" => on_gmp(formula_on_gmp),
        "beatty" => once(|| root_two().term(&n).expect("fits")),
        _ => on_gmp(root_two_on_gmp),
    };
    println!("{} {seconds} {}", fingerprint(&answer), peak_memory());
}
