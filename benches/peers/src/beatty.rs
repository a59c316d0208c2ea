//! ⌊n√2⌋ against ⌊√(2n²)⌋ on GMP.

use crate::first_call;
use crate::numbers::{from_gmp, random, root_two, root_two_on_gmp, to_gmp};
use crate::timing::{contender, figure, header, race, row, time};

pub fn table() {
    header(&["digits", "root formula on GMP", "speed-up, cached", "speed-up, first call"]);
    let beatty = root_two();
    for exponent in [2, 4, 6] {
        let digits = 10_u64.pow(exponent);
        let n = random(digits, 1);
        let on_gmp = to_gmp(&n);
        let formula = || root_two_on_gmp(&on_gmp);
        let expected = from_gmp(&formula());
        assert!(beatty.term(&n).as_ref() == Ok(&expected));
        let [peer, ours] = race([contender(formula), contender(|| beatty.term(&n))]);
        let first = first_call::speedup("beatty", digits, &expected);
        row(&format!("10^{exponent}"), [time(peer), figure(peer / ours), figure(first)]);
    }
    header(&["digits of the count", "sum of that many terms"]);
    for exponent in [2, 4, 6] {
        let count = random(10_u64.pow(exponent), 2);
        let last = from_gmp(&root_two_on_gmp(&to_gmp(&count)));
        assert!(beatty.sum(&count) == beatty.sum(&(&count - 1_u8)) + last);
        row(&format!("10^{exponent}"), [time(race([contender(|| beatty.sum(&count))])[0])]);
    }
}
