//! ⌊nφ⌋ at sizes between the powers of ten, so that no slow range hides there.

use crate::golden::{FLINT, FORMULA, fibonacci_speedup, floor, on_flint};
use crate::numbers::{formula_on_gmp, from_gmp, random, to_gmp};
use crate::timing::{Columns, contender, race_named};

pub const SIZES: [u64; 5] = [300, 2500, 5000, 32_000, 320_000];

/// Times ten sizes in each power of ten, from 100 to a million digits.
pub fn fine_tables() {
    for power in 1..5 {
        table(&[10, 13, 16, 20, 25, 32, 40, 50, 63, 80].map(|step| step * 10_u64.pow(power)));
    }
}

pub fn table(sizes: &[u64]) {
    let mut columns = Columns::default();
    for &digits in sizes {
        let n = random(digits, 1);
        let on_gmp = to_gmp(&n);
        let expected = from_gmp(&formula_on_gmp(&on_gmp));
        assert!(floor(&n) == expected);
        let mut peers = Vec::from_iter(on_flint(&n, &expected).map(|flint| (FLINT, flint)));
        peers.push((FORMULA, contender(|| formula_on_gmp(&on_gmp))));
        let (ours, peers) = race_named(contender(|| floor(&n)), peers);
        columns.start(digits.to_string());
        peers.into_iter().for_each(|(label, seconds)| columns.speedup(label, seconds / ours));
        let (label, speedup) = fibonacci_speedup(digits);
        columns.speedup(label, speedup);
    }
    columns.print("digits of n");
}
