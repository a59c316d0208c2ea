//! Best play and numbered moves by formula.

use num_bigint::BigUint;

use crate::arith::natural::Natural;
use crate::theory::traits::ImpartialGame;

/// The three formulas from which best play follows. `docs/proofs/best-play.md` has their proofs.
pub(crate) trait BestPlay: ImpartialGame {
    /// Returns the remoteness of a P-position.
    fn length_of_loss(&self, position: &Self::Position, is_misere: bool) -> BigUint;
    /// Returns the winning move that leaves the least remoteness.
    fn quickest_win(&self, from: &Self::Position, is_misere: bool) -> Option<Self::Position>;
    /// Returns the move from a P-position that leaves the greatest remoteness.
    fn longest_defence(&self, from: &Self::Position, is_misere: bool) -> Option<Self::Position>;

    fn length(&self, position: &Self::Position, is_misere: bool) -> BigUint {
        match self.quickest_win(position, is_misere) {
            Some(to) => self.length_of_loss(&to, is_misere) + 1_u8,
            None if self.moves(position).next().is_none() => BigUint::ZERO,
            None => self.length_of_loss(position, is_misere),
        }
    }

    fn best(&self, from: &Self::Position, is_misere: bool) -> Option<Self::Position> {
        self.quickest_win(from, is_misere).or_else(|| self.longest_defence(from, is_misere))
    }
}

/// Writes the items of `Playable` that follow from [`BestPlay`] and from the game's own methods.
macro_rules! by_formula {
    () => {
        type Count = N;

        fn remoteness(&self, position: &Self::Position) -> Result<BigUint, Error> {
            Ok(self.length(position, false))
        }

        fn best_move(&self, from: &Self::Position) -> Result<Option<Self::Position>, Error> {
            Ok(self.best(from, false))
        }

        fn misere_remoteness(&self, position: &Self::Position) -> Result<BigUint, Error> {
            Ok(self.length(position, true))
        }

        fn misere_best_move(&self, from: &Self::Position) -> Result<Option<Self::Position>, Error> {
            Ok(self.best(from, true))
        }

        fn name_move(&self, from: &Self::Position, to: &Self::Position) -> Result<Move<N>, Error> {
            Self::name_move(self, from, to)
        }

        fn play(&self, from: &Self::Position, named: &Move<N>) -> Result<Self::Position, Error> {
            Self::play(self, from, named)
        }
    };
}
pub(crate) use by_formula;

/// Returns take number `index` among the takes from 1 to `most`. Past the last, it lowers `index` by
/// their number, for the next group of takes.
pub(crate) fn nth_take<N: Natural>(most: &N, index: &mut BigUint) -> Option<N> {
    let most = most.as_big();
    if *index < *most {
        return Some(N::from_fitting_big(&*index + 1_u8));
    }
    *index -= &*most;
    None
}

/// Moves come in groups, and `from(n)` counts those past the first n groups. Returns how many whole groups,
/// up to `most`, come before the move at `index`, and lowers `index` by their moves.
pub(crate) fn pass_groups(
    most: BigUint,
    index: &mut BigUint,
    from: impl Fn(&BigUint) -> BigUint,
) -> BigUint {
    let (all, mut groups) = (from(&BigUint::ZERO), BigUint::ZERO);
    for bit in (0..most.bits()).rev() {
        groups.set_bit(bit, true);
        let is_before = groups <= most && &all - from(&groups) <= *index;
        groups.set_bit(bit, is_before);
    }
    *index -= all - from(&groups);
    groups
}
