//! Continued fractions, Ostrowski digits, and sums of floors.

mod support;

use std::hint::black_box;

use impartial::{BigInt, BigUint, Real, RealBeatty, floor_sum};

use self::support::{Group, time};

fn main() {
    let mut criterion = support::criterion().configure_from_args();
    continued_fractions(&mut criterion.benchmark_group("continued fractions"));
    ostrowski_digits(&mut criterion.benchmark_group("Ostrowski digits"));
    floor_sums(&mut criterion.benchmark_group("1000 calls of floor_sum"));
    real_sums(&mut criterion.benchmark_group("sums of real slopes"));
    criterion.final_summary();
}

/// Each run parses its number again, so that the time includes finding the digits.
fn number(text: &str) -> Real {
    text.parse().unwrap()
}

fn terms(text: &str, count: usize) -> Vec<BigInt> {
    number(text).continued_fraction().take(count).map(Result::unwrap).collect()
}

/// Returns the matrix of the last two convergents, with the numerators in its first row.
fn convergents(terms: &[BigInt]) -> [[BigInt; 2]; 2] {
    if let [term] = terms {
        return [[term.clone(), 1.into()], [1.into(), 0.into()]];
    }
    let (first, second) = terms.split_at(terms.len() / 2);
    let [top, bottom] = convergents(second);
    convergents(first).map(|[left, right]| [0, 1].map(|at| &left * &top[at] + &right * &bottom[at]))
}

/// A number starts with these terms if it lies between their value and their value with the last term raised by 1.
fn are_terms_of(text: &str, terms: &[BigInt]) -> bool {
    let [[p, previous_p], [q, previous_q]] = convergents(terms);
    let is_above = |p: BigInt, q: BigInt| number(text).times(q, 1).unwrap().floor().unwrap() >= p;
    is_above(&p + previous_p, &q + previous_q) != is_above(p, q)
}

fn continued_fractions(group: &mut Group<'_>) {
    for (text, count) in [("root(2, 3)", 20_000), ("pi", 1_000_000)] {
        let name = format!("{count} terms of {text}");
        time(group, &name, || terms(text, count), |terms| are_terms_of(text, &terms));
    }
}

fn ostrowski_digits(group: &mut Group<'_>) {
    let n = BigUint::from(10_u8).pow(100_000) / 7_u8;
    let write = || number("pi").ostrowski_digits(&n).unwrap();
    let read = |digits: &[BigUint]| number("pi").from_ostrowski_digits::<BigUint>(digits).unwrap();
    time(group, "write 100000 digits for pi", write, |digits| read(&digits) == n);
    let digits = std::cell::LazyCell::new(write);
    time(group, "read 100000 digits for pi", || read(&digits), |value| value == n);
}

fn floor_sums(group: &mut Group<'_>) {
    let mut generator = fastrand::Rng::with_seed(1);
    for (name, most) in [("up to 10^9", 1_000_000_000), ("i64", i64::MAX)] {
        let mut query = || [1, 1, -most, -most].map(|least| generator.i64(least..most));
        let queries = Vec::from_iter((0..1000).map(|_| query()));
        let sum = |&[n, m, a, b]: &[i64; 4]| floor_sum(n, m, a, b).unwrap();
        // The same line, walked from its other end.
        let backwards = |&[n, m, a, b]: &[i64; 4]| {
            floor_sum(n, m, -a, i128::from(a) * i128::from(n - 1) + i128::from(b)).unwrap()
        };
        time(
            group,
            name,
            || Vec::from_iter(black_box(&queries).iter().map(sum)),
            |sums| queries.iter().map(backwards).eq(sums),
        );
    }
}

fn real_sums(group: &mut Group<'_>) {
    let plain = || RealBeatty::new(number("pi")).unwrap();
    for digits in [1000, 100_000] {
        let m = BigUint::from(10_u8).pow(digits);
        let count = &m * 2_u8;
        let grows_by_its_term = |sum: BigUint| {
            sum - plain().sum(&(&count - 1_u8)).unwrap() == plain().term(&count).unwrap()
        };
        let name = format!("pi up to 2·10^{digits}");
        time(group, &name, || plain().sum(&count).unwrap(), grows_by_its_term);

        // With the offset ⌊mπ⌋ - mπ, the terms at m - k and at m + k add up to twice term m, less 1.
        let middle = plain().term(&m).unwrap();
        let tied = || {
            let offset = number("pi").times(-BigInt::from(m.clone()), 1).unwrap();
            plain().with_offset(offset.plus(middle.clone(), 1).unwrap()).unwrap()
        };
        let is_symmetric =
            |sum| &middle * (&count - 1_u8) - (&m - 1_u8) + tied().term(&count).unwrap() == sum;
        time(group, &format!("{name}, with a tie"), || tied().sum(&count).unwrap(), is_symmetric);
    }
}
