//! Tables and proofs for variants of Wythoff's game. The groups are `tables` and `proofs`.
//! `IMPARTIAL_JOBS=census` counts the random variants that get a proof.

mod support;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use impartial::prelude::*;
use impartial::{BigUint, Budget, Error, VectorGame, decimal};

use self::support::{is_requested, time};

type Game = VectorGame<BigUint, 2>;

/// The sums are the examples of Project Euler's problems 665 and 260.
fn tables(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("tables");
    let rays = Game::wythoff().with_ray([1, 2], [1, 2]).unwrap().with_ray([2, 1], [2, 1]).unwrap();
    let sum = |cells: Vec<[u64; 2]>| {
        cells.iter().filter(|[x, y]| x <= y && x + y <= 1000).flatten().sum::<u64>()
    };
    time(
        group,
        "the rays (1, 2) and (2, 1), a million rows",
        || rays.p_positions_below([1_000_000, u64::MAX]),
        |cells| cells.map(sum) == Ok(117_002),
    );

    let mut steps = (1..8).map(|bits| [bits & 1, bits >> 1 & 1, bits >> 2]);
    let three = steps
        .try_fold(VectorGame::<u32, 3>::new(), |game, step| game.with_ray(step, step))
        .unwrap();
    let sum = |cells: Vec<[u64; 3]>| {
        cells.iter().filter(|cell| cell.is_sorted() && cell[2] <= 100).flatten().sum::<u64>()
    };
    time(
        group,
        "three heaps to 1,000, seven rays",
        || three.p_positions_below([1001; 3]),
        |cells| cells.map(sum) == Ok(173_895),
    );

    let grid = || Game::wythoff().with_leap([1, 2])?.grundy_grid([3000, 3000]);
    let zeros = Game::wythoff().with_leap([1, 2]).unwrap().p_positions_below([3000; 2]).unwrap();
    time(group, "values of 3000 × 3000 with a leap", grid, |grid| {
        grid.is_ok_and(|grid| {
            zeros.iter().all(|cell| grid.get(cell.map(|heap| heap as usize)) == Some(0))
        })
    });
}

fn proofs(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("proofs");
    let maharaja = Game::wythoff().with_leap([1, 2]).unwrap().with_leap([2, 1]).unwrap();
    time(
        group,
        "the proof of Maharaja Nim",
        || maharaja.prove(),
        |proven| proven.is_ok_and(|proven| proven.states() == 1975),
    );
    let (proven, mut random) = (maharaja.prove().unwrap(), fastrand::Rng::with_seed(1));
    let mut heap = |first: &str| {
        decimal::parse(
            &(first.to_owned() + &String::from_iter((1..1_000_000).map(|_| random.digit(10)))),
        )
    };
    let from = [heap("3").unwrap(), heap("4").unwrap()];
    time(
        group,
        "its winning move at 10^6 digits",
        || proven.winning_move(&from),
        |to| to.is_some_and(|to| proven.is_move(&from, &to) && proven.is_p_position(&to)),
    );
}

/// Draws one to three changes of one kind. Half of the draws of leaps are made symmetric.
fn draw(kind: &str, random: &mut fastrand::Rng) -> Result<Game, Error> {
    let is_symmetric = random.bool();
    (0..random.u8(1..=3)).try_fold(Game::wythoff(), |game, _| {
        let [x, y] = [random.u32(..=6), random.u32(..=6)];
        match kind {
            "forbidden cells" => Ok(game.with_forbidden([x, y])),
            "terminal cells" => Ok(game.with_terminal([x, y])),
            _ if x == 0 || y == 0 || x == y => Ok(game),
            _ if is_symmetric => game.with_leap([x, y])?.with_leap([y, x]),
            _ => game.with_leap([x, y]),
        }
    })
}

fn census(_: &mut Criterion) {
    if !is_requested("census") {
        return;
    }
    const PATIENCE: Duration = Duration::from_secs(30);
    let (mut random, original) =
        (fastrand::Rng::with_seed(1907), Game::wythoff().p_positions_below([2000; 2]).unwrap());
    for (kind, count) in [("forbidden cells", 15), ("terminal cells", 15), ("added leaps", 30)] {
        let mut results = Vec::new();
        while results.len() < count {
            let game = draw(kind, &mut random).unwrap();
            if game.p_positions_below([2000; 2]).unwrap() == original {
                continue;
            }
            let (start, table) =
                (Instant::now(), game.p_positions_below([1_000_000, u64::MAX]).unwrap());
            let in_time = move |_| {
                if start.elapsed() < PATIENCE {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            let proven = game
                .clone()
                .with_budget(Budget::default().with_steps(u64::MAX).with_progress(in_time))
                .prove()
                .ok();
            results.push(proven.as_ref().map(|proven| (proven.states(), start.elapsed())));
            assert!(proven.is_none_or(|proven| {
                table.iter().step_by(997).all(|cell| proven.is_p_position(&cell.map(Into::into)))
            }));
        }
        let proven: Vec<_> = results.into_iter().flatten().collect();
        let (states, longest) =
            (proven.iter().map(|result| result.0), proven.iter().map(|result| result.1).max());
        let (least, most) = (states.clone().min().unwrap_or(0), states.max().unwrap_or(0));
        println!(
            "| {kind} | {} of {count} | {least} to {most} states | {:.1?} at most |",
            proven.len(),
            longest.unwrap_or_default()
        );
    }
}

criterion_group!(name = benches; config = support::criterion(); targets = tables, proofs, census);
criterion_main!(benches);
