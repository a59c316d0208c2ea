//! ⌊nφ⌋ at closely spaced sizes, so that no slow range hides between the powers of ten.

use crate::golden::{fibonacci_input, floor};
use crate::numbers::{formula_on_gmp, from_gmp, random, to_gmp};
use crate::timing::{contender, figure, header, race, row, time};

/// Times the given sizes, or ten sizes in each power of ten from 100 to a million digits.
pub fn table(sizes: &[u64]) {
    let steps = [10, 13, 16, 20, 25, 32, 40, 50, 63, 80];
    let usual =
        (1..5).flat_map(|power| steps.map(|step| step * 10_u64.pow(power))).chain([1_000_000]);
    header(&["digits", "formula on GMP", "speed-up", "speed-up on a Fibonacci number"]);
    for digits in if sizes.is_empty() { usual.collect() } else { sizes.to_vec() } {
        let n = random(digits, 1);
        let on_gmp = to_gmp(&n);
        assert!(floor(&n) == from_gmp(&formula_on_gmp(&on_gmp)));
        let [baseline, ours] =
            race([contender(|| formula_on_gmp(&on_gmp)), contender(|| floor(&n))]);
        let [tie, tie_on_gmp] = fibonacci_input(digits);
        row(
            &digits.to_string(),
            [time(baseline), figure(baseline / ours), figure(tie_on_gmp / tie)],
        );
    }
}
