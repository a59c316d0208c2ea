//! The forms of games. They hold the rules only, so a game that is read has the default budget and
//! knows no values.

use serde::{Deserialize, Serialize};

use super::forms::{record, text};
use super::numbers::Number;
use crate::arith::natural::Natural;
use crate::bachet::Bachet;
use crate::bachet::race::Race;
use crate::error::{Error, ErrorKind};
use crate::games::coins::turning::{Tartan, TurningCoins};
use crate::games::coins::welter::Welter;
use crate::games::graphs::hackenbush::GreenHackenbush;
use crate::games::relatives::euclid::Euclid;
use crate::games::relatives::fibonacci_nim::FibonacciNim;
use crate::games::relatives::generalized_wythoff::GeneralizedWythoff;
use crate::games::relatives::moores_nim::MooresNim;
use crate::games::relatives::staircase_nim::StaircaseNim;
use crate::games::relatives::vector_game::VectorGame;
use crate::games::take_and_break::all_but::AllBut;
use crate::games::take_and_break::general::TakeAndBreak;
use crate::games::take_and_break::grundys_game::GrundysGame;
use crate::games::take_and_break::octal::Octal;
use crate::games::take_and_break::subtraction::Subtraction;
use crate::nim::Nim;
use crate::search::{Solver, Strategy};
use crate::theory::sums::{ListSum, Sum};
use crate::theory::traits::ImpartialGame;
use crate::wythoff::Wythoff;

record!([N: Natural] Wythoff<N>, |_| {} => Ok(Self::new()));
record!([N: Natural] Euclid<N>, |_| {} => Ok(Self::new()));
record!([N: Natural] FibonacciNim<N>, |_| {} => Ok(Self::new()));
record!([N: Natural] GrundysGame<N>, |_| {} => Ok(Self::new()));
record!([N: Natural] Welter<N>, |_| {} => Ok(Self::new()));
record!([] GreenHackenbush, |_| {} => Ok(Self::new()));
record!([] StaircaseNim, |_| {} => Ok(Self::new()));

text!([N: Natural] Octal<N>);
text!([N: Natural] TakeAndBreak<N>);
text!([N: Natural] TurningCoins<N>, |game| game.code().ok_or("rules that a closure states cannot be stored"));

record!([N: Natural] Bachet<N>, |game| {
    max_take: Number<N> = Number(game.max_take().clone()),
} => Self::new(max_take.0));

record!([N: Natural] Race<N>, |game| {
    target: Number<N> = Number(game.target().clone()),
    max_step: Number<N> = Number(game.max_step().clone()),
} => Self::new(target.0, max_step.0));

record!([N: Natural] Nim<N>, |game| {
    max_take: Option<Number<N>> = game.max_take().cloned().map(Number),
} => max_take.map_or(Ok(Self::new()), |limit| Self::new().with_max_take(limit.0)));

record!([N: Natural] GeneralizedWythoff<N>, |game| {
    tolerance: Number<N> = Number(game.tolerance().clone()),
} => Self::new(tolerance.0));

record!([N: Natural] MooresNim<N>, |game| {
    max_heaps: Number<usize> = Number(game.max_heaps()),
} => Self::new(max_heaps.0));

record!([N: Natural] Subtraction<N>, |game| {
    takes: Vec<u64> = Vec::from_iter(game.takes()),
} => Self::new(takes));

record!([N: Natural] AllBut<N>, |game| {
    forbidden_takes: Vec<u64> = Vec::from_iter(game.forbidden_takes()),
} => Self::new(forbidden_takes));

record!([N: Natural] Tartan<N>, |game| {
    rows: TurningCoins<N> = game.rows(),
    columns: TurningCoins<N> = game.columns(),
} => Ok(Self::new(rows, columns)));

record!([A: ImpartialGame, B: ImpartialGame] Sum<A, B> storing [A, B], |sum| {
    first: A = sum.first(),
    second: B = sum.second(),
} => Ok(Self::new(first, second)));

record!([G: ImpartialGame] ListSum<G> storing [G], |sum| {
    game: G = sum.game(),
} => Ok(Self::new(game)));

record!([G: ImpartialGame] Solver<G> storing [G], |solver| {
    game: G = solver.game(),
    strategy: Strategy = solver.strategy(),
} => Ok(Self::new(game).with_strategy(strategy)));

record!([N: Natural, const HEAPS: usize] VectorGame<N, HEAPS>, |game| {
    rays: Vec<Ray> = Vec::from_iter(game.rays().map(Ray::new)),
    terminal: Vec<Vec<u32>> = Vec::from_iter(game.terminal_cells().map(Vec::from)),
    forbidden: Vec<Vec<u32>> = Vec::from_iter(game.forbidden_cells().map(Vec::from)),
} => {
    let game = rays.iter().try_fold(Self::new(), |game, ray| game.with_ray(cell(&ray.first)?, cell(&ray.step)?))?;
    let game = terminal.iter().try_fold(game, |game, list| cell(list).map(|at| game.with_terminal(at)))?;
    forbidden.iter().try_fold(game, |game, list| cell(list).map(|at| game.with_forbidden(at)))
});

/// Vectors are stored with their lengths, so that a compact format also notices a wrong number of heaps.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Ray {
    first: Vec<u32>,
    step: Vec<u32>,
}

impl Ray {
    fn new<const HEAPS: usize>((first, step): ([u32; HEAPS], [u32; HEAPS])) -> Self {
        Self { first: first.into(), step: step.into() }
    }
}

fn cell<const HEAPS: usize>(list: &[u32]) -> Result<[u32; HEAPS], Error> {
    list.try_into().map_err(|_| {
        let message =
            format!("the game has {HEAPS} heaps, but a move or a cell has {}", list.len());
        Error::new(ErrorKind::InvalidRules, message)
    })
}
