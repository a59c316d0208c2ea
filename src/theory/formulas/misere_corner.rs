//! Misère play on two heaps, where a move takes from one or equally from both.
//!
//! It differs from normal play only in the corner where no heap exceeds 2.

use crate::arith::natural::Natural;
use crate::theory::outcome::Outcome;
use crate::theory::traits::Solved;

/// These replace the normal P-positions (0, 0), (1, 2) and (2, 1). They lie on the same rows,
/// columns and diagonals, so no other P-position changes.
const P_POSITIONS: [(u8, u8); 3] = [(0, 1), (1, 0), (2, 2)];

pub(crate) fn outcome<N: Natural>(
    game: &impl Solved<Position = (N, N)>,
    position: &(N, N),
) -> Outcome {
    if is_in_corner(position) {
        return Outcome::previous_wins_if(p_positions().any(|pair| pair == *position));
    }
    game.outcome(position)
}

pub(crate) fn winning_moves<N: Natural>(
    game: &impl Solved<Position = (N, N)>,
    from: &(N, N),
) -> impl Iterator<Item = (N, N)> {
    let outside = game.winning_moves(from).filter(|to| !is_in_corner(to));
    outside.chain(p_positions().filter(|to| game.is_move(from, to)))
}

fn p_positions<N: Natural>() -> impl Iterator<Item = (N, N)> {
    P_POSITIONS.into_iter().map(|(first, second)| (first.into(), second.into()))
}

fn is_in_corner<N: Natural>((first, second): &(N, N)) -> bool {
    *first.max(second) <= N::from(2)
}
