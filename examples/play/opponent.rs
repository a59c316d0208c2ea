//! The computer's choice of a move.

use fastrand::Rng;
use impartial::{Error, ErrorKind};

use crate::boards::Board;
use crate::support::Failure;

pub(crate) struct Opponent {
    /// The percentage of moves that are best moves. The others are drawn from all legal moves.
    pub(crate) strength: u8,
    pub(crate) random: Rng,
}

impl Opponent {
    pub(crate) fn choose<G: Board>(
        &mut self,
        game: &G,
        from: &G::Position,
        is_misere: bool,
    ) -> Result<Option<G::Position>, Failure> {
        if self.random.u8(..100) < self.strength
            && let Some(to) = strong_move(game, from, is_misere)?
        {
            return Ok(Some(to));
        }
        let count = u64::try_from(game.move_count(from))?;
        Ok(game.nth_move(from, &self.random.u64(..count.max(1)).into()))
    }
}

/// Returns the best move, or any winning move where best play would need a long search.
fn strong_move<G: Board>(
    game: &G,
    from: &G::Position,
    is_misere: bool,
) -> Result<Option<G::Position>, Error> {
    let hurried = game.hurried();
    match if is_misere { hurried.misere_best_move(from) } else { hurried.best_move(from) } {
        Err(error) if error.kind() == ErrorKind::BudgetExceeded => {
            winning_move(game, from, is_misere)
        }
        best => best,
    }
}

pub(crate) fn winning_move<G: Board>(
    game: &G,
    from: &G::Position,
    is_misere: bool,
) -> Result<Option<G::Position>, Error> {
    if is_misere { game.try_misere_winning_move(from) } else { game.try_winning_move(from) }
}
