//! Tables of octal games against ogs's `RC2Solver`.

use impartial::{Budget, Octal};
use ogs::Solver;

use crate::timing::{fastest, figure, header, once, row, time};

/// The first four lengths are what the proofs of the periods need.
const GAMES: [(&str, usize); 14] = [
    ("0.16", 509_622),
    ("0.56", 653_570),
    ("0.127", 93_167),
    ("0.376", 4_536_507),
    ("0.14", 1 << 20),
    ("0.161", 1 << 20),
    ("0.6", 1 << 20),
    ("0.007", 1 << 17),
    ("0.054", 1 << 20),
    ("0.354", 1 << 20),
    ("0.36", 1 << 19),
    ("0.64", 1 << 19),
    ("0.76", 1 << 17),
    ("0.014", 1 << 17),
];

/// Times the given codes, or all of `GAMES`. Another code gets 2^18 heaps.
pub fn table(codes: &[String]) {
    let sized = |code| GAMES.into_iter().find(|game| game.0 == code).unwrap_or((code, 1 << 18));
    let games = if codes.is_empty() {
        GAMES.to_vec()
    } else {
        codes.iter().map(|code| sized(code.as_str())).collect()
    };
    header(&["game", "heaps", "impartial", "ogs", "speed-up"]);
    for (code, count) in games {
        let (mut ours, mut theirs) = (Vec::new(), Vec::<f64>::new());
        while theirs.len() < 5 && theirs.iter().sum::<f64>() < 2.0 {
            let (expected, seconds) = once(|| by_ogs(code, count));
            theirs.push(seconds);
            let (values, seconds) = once(|| by_impartial(code, count));
            assert!(values == expected, "{code}");
            ours.push(seconds);
        }
        let (ours, theirs) = (fastest(ours), fastest(theirs));
        row(code, [count.to_string(), time(ours), time(theirs), figure(theirs / ours)]);
    }
}

fn by_impartial(code: &str, count: usize) -> Vec<u32> {
    let game = Octal::<u64>::new(code).expect("a code");
    game.with_budget(Budget::default().with_steps(u64::MAX))
        .values(count)
        .expect("within the budget")
}

fn by_ogs(code: &str, count: usize) -> Vec<u32> {
    let solver: ogs::RC2Solver = Solver::with_capacity(code.parse().expect("a code"), count);
    solver.take(count).map(u32::from).collect()
}
