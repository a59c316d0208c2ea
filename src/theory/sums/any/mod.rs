//! Positions of different games under one type, for sums that are chosen at run time.

mod erased;
mod tree;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use self::erased::{Erased, Found, Moves, Typed};
use self::tree::Tree;
use crate::error::Error;
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::traits::{Grundy, ImpartialGame};
use crate::theory::unwritable::{MOST_LEVELS, Unwritable};

/// The game that plays each [`AnyPosition`] by that position's own rules.
///
/// `ListSum::new(AnyGame)` is therefore a sum of different games that are chosen while the program runs.
/// Its position is a `Vec<AnyPosition>` of any length. Each answer costs what it costs in a
/// [`ListSum`](crate::ListSum) of the games themselves, plus an allocation for each move.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{AnyGame, AnyPosition, ListSum, Nim, Wythoff};
///
/// let mut from = vec![AnyPosition::new(Wythoff::<u32>::new(), (3, 5))];
/// from.push(AnyPosition::new(Nim::<u64>::new(), vec![7, 2]));
///
/// let to = ListSum::new(AnyGame).try_winning_move(&from)?.expect("this position is won");
/// assert_eq!(format!("{to:?}"), "[(3, 5), [2, 2]]");
/// assert_eq!(to[1].position::<Vec<u64>>()?, &[2, 2]);
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "dyn", alias = "dynamic sum", alias = "heterogeneous", alias = "type erasure")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AnyGame;

/// A position of any game, together with that game. [`AnyGame`] plays it.
///
/// It prints with `{:?}` as the position itself does. A clone shares the position and the game.
///
/// Games cannot be compared, so each call of [`new`](Self::new) makes a game that differs from all
/// others. Two values are equal if they come from the same such call and hold equal positions. To write
/// another position of the same game, for instance a player's move for
/// [`is_move`](ImpartialGame::is_move), use [`with_position`](Self::with_position).
///
/// Positions of `Sum<AnyGame, AnyGame>` and of `ListSum<AnyGame>` may hold each other to any depth, up to
/// 2^24 parts in all. Other games that hold an `AnyPosition` may do so to a depth of 256. Past these
/// limits, every question fails with a [fixed limit](crate::Limit::Fixed), and the position equals only
/// its clones.
#[derive(Clone)]
pub struct AnyPosition(Arc<dyn Erased>);

impl AnyPosition {
    /// Joins a game and one of its positions. If a game of your own does not implement [`Grundy`], wrap
    /// it in a [`Solver`](crate::Solver).
    #[must_use]
    pub fn new<G>(game: G, position: G::Position) -> Self
    where
        G: Grundy<Position: Send + Sync> + Send + Sync + 'static,
    {
        Typed::start(game, position)
    }

    /// Returns the position as its own type, in constant time.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput), naming both types, if `P` is not the position's type.
    #[doc(alias = "downcast")]
    pub fn position<P: 'static>(&self) -> Result<&P, Error> {
        self.0.position().downcast("position")
    }

    /// Returns the game as its own type, in constant time.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput), naming both types, if `G` is not the game's type.
    pub fn game<G: 'static>(&self) -> Result<&G, Error> {
        self.0.game().downcast("game")
    }

    /// Returns another position of the same game, at most at the cost of hashing it. It need not be
    /// reachable.
    ///
    /// ```
    /// use impartial::prelude::*;
    /// use impartial::{AnyGame, AnyPosition, Bachet};
    ///
    /// let from = AnyPosition::new(Bachet::<u32>::new(3)?, 10);
    /// assert!(AnyGame.is_move(&from, &from.with_position(8_u32)?));
    /// assert!(from.with_position(8_u64).is_err());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`position`](Self::position).
    pub fn with_position<P: 'static>(&self, position: P) -> Result<Self, Error> {
        let found = self.0.with_position(Box::new(position));
        found.ok_or_else(|| self.0.position().mismatch::<P>("position"))
    }
}

/// How a position is played.
enum Form<'a> {
    Plain(&'a dyn Erased),
    /// Sums of sums are flattened, so that their depth costs no stack.
    Sum(Tree<'a>),
    /// The position is past a limit.
    Refused,
}

impl AnyPosition {
    fn form(&self) -> Form<'_> {
        match self.0.nesting() {
            nesting if nesting.is_past_limits() => Form::Refused,
            _ if self.0.is_sum() => Form::Sum(Tree::new(self)),
            _ => Form::Plain(&*self.0),
        }
    }
}

/// Puts a question to the position's own game, or to the sum of its leaves.
macro_rules! ask {
    ($position:expr, $method:ident($($argument:expr)?)) => {
        match $position.form() {
            Form::Plain(erased) => erased.$method($($argument)?),
            Form::Sum(tree) => tree.$method($($argument)?),
            Form::Refused => Err(Unwritable::TooDeep.error()),
        }
    };
}

impl PartialEq for AnyPosition {
    fn eq(&self, other: &Self) -> bool {
        match self.form() {
            _ if Arc::ptr_eq(&self.0, &other.0) => true,
            Form::Plain(erased) => erased.equals(other),
            Form::Sum(tree) => {
                tree.differences(other).is_some_and(|mut pairs| pairs.next().is_none())
            }
            Form::Refused => false,
        }
    }
}

impl Eq for AnyPosition {}

impl Hash for AnyPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if erased::is_collecting(self) {
            return;
        }
        // A budget counts a hashed `usize` as a small allocation. This position is one of twice that size.
        state.write_usize(self.0.game_number());
        state.write_usize(0);
        match self.form() {
            Form::Plain(erased) => erased.hash(state),
            Form::Sum(tree) => tree.hash(state),
            Form::Refused => {}
        }
    }
}

impl fmt::Debug for AnyPosition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.form() {
            Form::Sum(tree) if self.0.nesting().height > MOST_LEVELS => {
                formatter.debug_list().entries(tree.leaves()).finish()
            }
            Form::Refused => formatter.write_str(".."),
            _ => self.0.debug(formatter),
        }
    }
}

// The position never changes, and the crate's games and solvers stay usable after a panic.
impl UnwindSafe for AnyPosition {}
impl RefUnwindSafe for AnyPosition {}

impl ImpartialGame for AnyGame {
    type Position = AnyPosition;

    fn moves(&self, from: &AnyPosition) -> impl Iterator<Item = AnyPosition> {
        match from.form() {
            Form::Plain(erased) => erased.moves(),
            Form::Sum(tree) => tree.moves(),
            Form::Refused => {
                Box::new(std::iter::from_fn(|| Unwritable::TooDeep.refuse())) as Moves<'_>
            }
        }
    }

    fn is_move(&self, from: &AnyPosition, to: &AnyPosition) -> bool {
        match from.form() {
            Form::Plain(erased) => erased.is_move(to),
            Form::Sum(tree) => tree.has_move_to(to),
            Form::Refused => false,
        }
    }

    fn components(&self, position: &AnyPosition) -> Option<Vec<AnyPosition>> {
        match position.form() {
            Form::Plain(erased) => erased.components(),
            Form::Sum(tree) => Some(tree.leaves().cloned().collect()),
            Form::Refused => None,
        }
    }

    fn exact_components(&self, position: &AnyPosition) -> Option<Vec<AnyPosition>> {
        let split = |leaf| self.exact_components(leaf).unwrap_or_else(|| vec![leaf.clone()]);
        match position.form() {
            Form::Plain(erased) => erased.exact_components(),
            Form::Sum(tree) => Some(tree.leaves().flat_map(split).collect()),
            Form::Refused => None,
        }
    }
}

/// Every answer and every error comes from the position's own game.
impl Grundy for AnyGame {
    fn grundy(&self, position: &AnyPosition) -> Result<Nimber, Error> {
        ask!(position, grundy())
    }

    fn move_to_grundy(&self, from: &AnyPosition, value: &Nimber) -> Found {
        ask!(from, move_to_grundy(value))
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a AnyPosition,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = AnyPosition> + use<'a>, Error> {
        ask!(from, moves_to_grundy(value))
    }

    fn has_grundy(&self, position: &AnyPosition, value: &Nimber) -> Result<bool, Error> {
        ask!(position, has_grundy(value))
    }

    fn try_outcome(&self, position: &AnyPosition) -> Result<Outcome, Error> {
        ask!(position, try_outcome())
    }

    fn try_winning_move(&self, from: &AnyPosition) -> Found {
        ask!(from, try_winning_move())
    }
}
