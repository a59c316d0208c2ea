//! Games like Wythoff's, whose rules are a list of vectors.

mod proven;
#[cfg(feature = "serde")]
mod stored;
mod tables;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

pub use self::proven::{ProvenGame, ProvenMisereGame};
use self::tables::Tables;
use crate::arith::natural::Natural;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::games::relatives::shared::names::{after_takes, name_takes};
use crate::play::Playable;
use crate::theory::budgeted::budgeted_by_own_methods;
use crate::theory::named_move::{Move, illegal};
use crate::theory::traits::ImpartialGame;
use crate::vectors::{Family, Rules};

/// The most leaps and rays in one game.
const MOST_FAMILIES: usize = 10_000;

/// A game on a fixed number of heaps, in which each move takes a given number from each heap.
///
/// Use it to change a rule of [`Wythoff`](crate::Wythoff)'s game or of Nim. A position is an array of
/// heaps, also called a *cell*, and the rules are built from four parts:
///
/// - A [*leap*](Self::with_leap) is a single move, such as "take 1 from the first heap and 2 from the
///   second".
/// - A [*ray*](Self::with_ray) is an endless series of moves, such as "take any number from the first
///   heap and twice as many from the second".
/// - No move leaves a [*terminal*](Self::with_terminal) cell.
/// - No move lands on a [*forbidden*](Self::with_forbidden) cell. Play may still start there.
///
/// Nothing is mirrored for you, so a symmetric game needs each move in both orders.
/// Moves that depend on the position, and blocking, cannot be stated.
///
/// For any rules, tables give the [P-positions](Self::p_positions_below) of a million rows, and the
/// [Grundy values](Self::grundy_grid) of a hundred million cells. For two heaps,
/// [`prove`](Self::prove) often solves the game for heaps of any size. Clones share the tables.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::VectorGame;
///
/// // Maharaja Nim: the queen of Wythoff's game may also move like a knight.
/// let game = VectorGame::<u128, 2>::wythoff().with_leap([1, 2])?.with_leap([2, 1])?;
/// assert_eq!(game.p_positions_below([3, 10])?, [[0, 0], [1, 3], [2, 6]]);
///
/// let proven = game.prove()?;
/// assert!(proven.is_p_position(&[10_u128.pow(30), 1_618_033_988_749_894_848_204_586_834_364]));
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "Maharaja Nim", alias = "Wythoff variant", alias = "vector subtraction game")]
#[derive(Clone)]
pub struct VectorGame<N, const HEAPS: usize> {
    rules: Rules<HEAPS>,
    budget: Budget,
    tables: Arc<Tables<HEAPS>>,
    heap_type: PhantomData<N>,
}

impl<N: Natural, const HEAPS: usize> VectorGame<N, HEAPS> {
    /// Creates a game with no moves, and with the default budget.
    #[must_use]
    pub fn new() -> Self {
        Self {
            rules: Rules::default(),
            budget: Budget::default(),
            tables: Arc::default(),
            heap_type: PhantomData,
        }
    }

    /// Creates Nim, in which a move takes any number from one heap.
    #[must_use]
    pub fn nim() -> Self {
        Self::new().changed(|rules| {
            rules.families = (0..HEAPS).map(|used| Family::line(|heap| heap == used)).collect()
        })
    }

    /// Creates Wythoff's game, in which a move takes any number from one heap, or the same number
    /// from all heaps.
    #[must_use]
    pub fn wythoff() -> Self {
        Self::nim()
            .changed(|rules| rules.families.extend((HEAPS > 1).then(|| Family::line(|_| true))))
    }

    /// Adds the move that takes exactly `take`.
    ///
    /// # Errors
    ///
    /// As for [`with_ray`](Self::with_ray).
    pub fn with_leap(self, take: [u32; HEAPS]) -> Result<Self, Error> {
        self.with_ray(take, [0; HEAPS])
    }

    /// Adds the moves that take `first` + k·`step`, for k = 0, 1, 2, and so on. If the step is 0 in
    /// every heap, that is one leap.
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](ErrorKind::InvalidRules) if `first` takes nothing, or if the game already has
    /// 10,000 leaps and rays.
    pub fn with_ray(self, first: [u32; HEAPS], step: [u32; HEAPS]) -> Result<Self, Error> {
        let family = Family { first, step };
        let fault = if first == [0; HEAPS] {
            "a move must take at least one token, or play would never end"
        } else if self.rules.families.contains(&family) {
            return Ok(self);
        } else if self.rules.families.len() == MOST_FAMILIES {
            let message = format!(
                "cannot add the move {first:?}: the limit is {MOST_FAMILIES} leaps and rays"
            );
            return Err(Error::past_fixed_limit(ErrorKind::InvalidRules, message));
        } else {
            return Ok(self.changed(|rules| rules.families.push(family)));
        };
        Err(Error::new(ErrorKind::InvalidRules, format!("cannot add the move {first:?}: {fault}")))
    }

    /// Makes a cell terminal, so that no move leaves it.
    #[must_use]
    pub fn with_terminal(self, cell: [u32; HEAPS]) -> Self {
        self.changed(|rules| _ = rules.terminal.insert(cell))
    }

    /// Forbids a cell, so that no move lands on it. A ray may still pass over it.
    #[must_use]
    pub fn with_forbidden(self, cell: [u32; HEAPS]) -> Self {
        self.changed(|rules| _ = rules.forbidden.insert(cell))
    }

    /// Sets the budget, and keeps the tables.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Returns the budget.
    #[must_use]
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Yields the first move and the step of each ray. A leap has the step 0.
    pub fn rays(&self) -> impl Iterator<Item = ([u32; HEAPS], [u32; HEAPS])> {
        self.rules.families.iter().map(|family| (family.first, family.step))
    }

    /// Yields the terminal cells, in order.
    pub fn terminal_cells(&self) -> impl Iterator<Item = [u32; HEAPS]> {
        self.rules.terminal.iter().copied()
    }

    /// Yields the forbidden cells, in order.
    pub fn forbidden_cells(&self) -> impl Iterator<Item = [u32; HEAPS]> {
        self.rules.forbidden.iter().copied()
    }

    /// The tables of the old rules stay with the clones that still have those rules.
    fn changed(mut self, change: impl FnOnce(&mut Rules<HEAPS>)) -> Self {
        change(&mut self.rules);
        Self { tables: Arc::default(), ..self }
    }
}

impl<N: Natural, const HEAPS: usize> Default for VectorGame<N, HEAPS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N, const HEAPS: usize> fmt::Debug for VectorGame<N, HEAPS> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("VectorGame").field("rules", &self.rules).finish_non_exhaustive()
    }
}

impl<N: Natural, const HEAPS: usize> ImpartialGame for VectorGame<N, HEAPS> {
    type Position = [N; HEAPS];

    fn moves(&self, from: &[N; HEAPS]) -> impl Iterator<Item = [N; HEAPS]> {
        self.rules.moves(from)
    }

    fn is_move(&self, from: &[N; HEAPS], to: &[N; HEAPS]) -> bool {
        self.rules.is_move(from, to)
    }
}

budgeted_by_own_methods!(VectorGame<N, HEAPS>, generics [N: Natural, const HEAPS: usize]);

/// Moves are counted and numbered by listing them, and best play is found by a search.
impl<N: Natural, const HEAPS: usize> Playable for VectorGame<N, HEAPS> {
    type Count = N;

    fn name_move(&self, from: &[N; HEAPS], to: &[N; HEAPS]) -> Result<Move<N>, Error> {
        name_move(&self.rules, from, to)
    }

    fn play(&self, from: &[N; HEAPS], named: &Move<N>) -> Result<[N; HEAPS], Error> {
        play(&self.rules, from, named)
    }

    fn search_budget(&self) -> Budget {
        self.budget().clone()
    }
}

fn name_move<N: Natural, const HEAPS: usize>(
    rules: &Rules<HEAPS>,
    from: &[N; HEAPS],
    to: &[N; HEAPS],
) -> Result<Move<N>, Error> {
    let named = name_takes(from, to)?;
    play(rules, from, &named).map(|_| named)
}

fn play<N: Natural, const HEAPS: usize>(
    rules: &Rules<HEAPS>,
    from: &[N; HEAPS],
    named: &Move<N>,
) -> Result<[N; HEAPS], Error> {
    let heaps = after_takes(from, named)?;
    match std::array::from_fn(|heap| heaps[heap].clone()) {
        to if rules.is_move(from, &to) => Ok(to),
        _ if rules.is_terminal(from) => Err(illegal("no move leaves a terminal cell")),
        to if rules.is_forbidden(&to) => Err(illegal("no move lands on a forbidden cell")),
        _ => Err(illegal("no leap or ray has those takes")),
    }
}
