//! Two searches with one solver: one after the other, and side by side on two threads.
//!
//! The second thread should gain on positions that the first does not need, and lose little on the others.
//! If both simply took the solver's lock for each lookup, they would take more than twice as long as one.

mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use impartial::prelude::*;
use impartial::{Nimber, Solver, from_fn};

use self::support::time;

/// Five heaps of Nim, and a label that no move changes.
type Position = ([u8; 5], u8);

const FIRST: Position = ([7, 8, 8, 9, 11], 0);
const SECONDS: [(&str, Position); 2] =
    [("no position in common", (FIRST.0, 1)), ("most positions in common", ([11, 9, 8, 8, 7], 0))];

fn solver() -> impl Grundy<Position = Position> + Sync {
    Solver::new(from_fn(|&(heaps, label): &Position| {
        let sizes = (0..5).flat_map(move |place| (0..heaps[place]).map(move |size| (place, size)));
        sizes.map(move |(place, size)| {
            (std::array::from_fn(|at| if at == place { size } else { heaps[at] }), label)
        })
    }))
}

fn shared_solver(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("shared solver");
    let value = Nimber::from(FIRST.0.into_iter().fold(0, |sum, heap| sum ^ heap));
    let is_right = |values: [_; 2]| values == [Ok(value.clone()), Ok(value.clone())];
    for (name, second) in SECONDS {
        let in_turn = || {
            let solver = solver();
            [solver.grundy(&FIRST), solver.grundy(&second)]
        };
        let side_by_side = || {
            let solver = solver();
            std::thread::scope(|scope| {
                let other = scope.spawn(|| solver.grundy(&second));
                [solver.grundy(&FIRST), other.join().unwrap()]
            })
        };
        time(&mut group, &format!("{name}, one thread"), in_turn, is_right);
        time(&mut group, &format!("{name}, two threads"), side_by_side, is_right);
    }
}

criterion_group!(name = benches; config = support::criterion(); targets = shared_solver);
criterion_main!(benches);
