//! The stored form of a vector game.

use serde::{Deserialize, Serialize};

use super::VectorGame;
use crate::arith::natural::Natural;
use crate::error::{Error, ErrorKind};
use crate::serialization::forms::record;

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
