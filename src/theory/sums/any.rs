//! Positions of different games under one type, for sums that are chosen at run time.

use std::any::{Any, type_name};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use crate::error::{Error, ErrorKind};
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::traits::{Grundy, ImpartialGame};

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
#[derive(Clone)]
pub struct AnyPosition(Arc<dyn Erased>);

impl AnyPosition {
    /// Joins a game and one of its positions. If the game does not implement [`Grundy`], wrap it in a
    /// [`Solver`](crate::Solver).
    #[must_use]
    pub fn new<G>(game: G, position: G::Position) -> Self
    where
        G: Grundy<Position: Send + Sync> + Send + Sync + 'static,
    {
        Self(Arc::new(Typed { game: Arc::new(game), position }))
    }

    /// Returns the position as its own type, in constant time.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput), naming both types, if `P` is not the position's type.
    #[doc(alias = "downcast")]
    pub fn position<P: 'static>(&self) -> Result<&P, Error> {
        self.0.position().downcast("position")
    }

    /// Returns the game as its own type, in constant time.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput), naming both types, if `G` is not the game's type.
    pub fn game<G: 'static>(&self) -> Result<&G, Error> {
        self.0.game().downcast("game")
    }

    /// Returns another position of the same game, in constant time. It need not be reachable.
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

impl PartialEq for AnyPosition {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

impl Eq for AnyPosition {}

impl Hash for AnyPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl fmt::Debug for AnyPosition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.debug(formatter)
    }
}

// The position never changes, and the crate's games and solvers stay usable after a panic.
impl UnwindSafe for AnyPosition {}
impl RefUnwindSafe for AnyPosition {}

impl ImpartialGame for AnyGame {
    type Position = AnyPosition;

    fn moves(&self, from: &AnyPosition) -> impl Iterator<Item = AnyPosition> {
        from.0.moves()
    }

    fn is_move(&self, from: &AnyPosition, to: &AnyPosition) -> bool {
        from.0.is_move(to)
    }

    fn components(&self, position: &AnyPosition) -> Option<Vec<AnyPosition>> {
        position.0.components()
    }

    fn exact_components(&self, position: &AnyPosition) -> Option<Vec<AnyPosition>> {
        position.0.exact_components()
    }
}

/// Every answer and every error comes from the position's own game.
impl Grundy for AnyGame {
    fn grundy(&self, position: &AnyPosition) -> Result<Nimber, Error> {
        position.0.grundy()
    }

    fn move_to_grundy(&self, from: &AnyPosition, value: &Nimber) -> Found {
        from.0.move_to_grundy(value)
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a AnyPosition,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = AnyPosition> + use<'a>, Error> {
        from.0.moves_to_grundy(value)
    }

    fn has_grundy(&self, position: &AnyPosition, value: &Nimber) -> Result<bool, Error> {
        position.0.has_grundy(value)
    }

    fn try_outcome(&self, position: &AnyPosition) -> Result<Outcome, Error> {
        position.0.try_outcome()
    }

    fn try_winning_move(&self, from: &AnyPosition) -> Found {
        from.0.try_winning_move()
    }
}

/// A value whose type is known only at run time, with the name of that type for messages.
struct Named<'a> {
    value: &'a dyn Any,
    type_name: &'static str,
}

impl<'a> Named<'a> {
    fn new<T: 'static>(value: &'a T) -> Self {
        Self { value, type_name: type_name::<T>() }
    }

    fn downcast<T: 'static>(self, role: &str) -> Result<&'a T, Error> {
        self.value.downcast_ref().ok_or_else(|| self.mismatch::<T>(role))
    }

    fn mismatch<T>(&self, role: &str) -> Error {
        let (own, wanted) = (self.type_name, type_name::<T>());
        Error::new(ErrorKind::InvalidInput, format!("this {role} has the type {own}, not {wanted}"))
    }
}

type Moves<'a> = Box<dyn Iterator<Item = AnyPosition> + 'a>;
type Found = Result<Option<AnyPosition>, Error>;

/// The methods of a game and its position, in forms that a trait object can have.
trait Erased: Any + Send + Sync {
    fn game(&self) -> Named<'_>;
    fn position(&self) -> Named<'_>;
    fn with_position(&self, position: Box<dyn Any>) -> Option<AnyPosition>;
    fn equals(&self, other: &AnyPosition) -> bool;
    fn hash(&self, state: &mut dyn Hasher);
    fn debug(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result;
    fn moves(&self) -> Moves<'_>;
    fn is_move(&self, to: &AnyPosition) -> bool;
    fn components(&self) -> Option<Vec<AnyPosition>>;
    fn exact_components(&self) -> Option<Vec<AnyPosition>>;
    fn grundy(&self) -> Result<Nimber, Error>;
    fn move_to_grundy(&self, value: &Nimber) -> Found;
    fn moves_to_grundy(&self, value: &Nimber) -> Result<Moves<'_>, Error>;
    fn has_grundy(&self, value: &Nimber) -> Result<bool, Error>;
    fn try_outcome(&self) -> Result<Outcome, Error>;
    fn try_winning_move(&self) -> Found;
}

struct Typed<G: Grundy> {
    game: Arc<G>,
    position: G::Position,
}

impl<G: Grundy<Position: Send + Sync> + Send + Sync + 'static> Typed<G> {
    fn at(&self, position: G::Position) -> AnyPosition {
        AnyPosition(Arc::new(Self { game: Arc::clone(&self.game), position }))
    }

    fn at_each(&self, positions: Vec<G::Position>) -> Vec<AnyPosition> {
        positions.into_iter().map(|position| self.at(position)).collect()
    }

    /// Returns the position in `other`, if it belongs to this very game.
    fn in_same_game<'a>(&self, other: &'a AnyPosition) -> Option<&'a G::Position> {
        let other: &Self = (&*other.0 as &dyn Any).downcast_ref()?;
        Arc::ptr_eq(&self.game, &other.game).then_some(&other.position)
    }
}

impl<G: Grundy<Position: Send + Sync> + Send + Sync + 'static> Erased for Typed<G> {
    fn game(&self) -> Named<'_> {
        Named::new(&*self.game)
    }

    fn position(&self) -> Named<'_> {
        Named::new(&self.position)
    }

    fn with_position(&self, position: Box<dyn Any>) -> Option<AnyPosition> {
        Some(self.at(*position.downcast().ok()?))
    }

    fn equals(&self, other: &AnyPosition) -> bool {
        self.in_same_game(other) == Some(&self.position)
    }

    fn hash(&self, mut state: &mut dyn Hasher) {
        // A budget counts a hashed `usize` as an allocation, which this position is.
        state.write_usize(Arc::as_ptr(&self.game).addr());
        self.position.hash(&mut state);
    }

    fn debug(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.position, formatter)
    }

    fn moves(&self) -> Moves<'_> {
        Box::new(self.game.moves(&self.position).map(|to| self.at(to)))
    }

    fn is_move(&self, to: &AnyPosition) -> bool {
        self.in_same_game(to).is_some_and(|to| self.game.is_move(&self.position, to))
    }

    fn components(&self) -> Option<Vec<AnyPosition>> {
        self.game.components(&self.position).map(|parts| self.at_each(parts))
    }

    fn exact_components(&self) -> Option<Vec<AnyPosition>> {
        self.game.exact_components(&self.position).map(|parts| self.at_each(parts))
    }

    fn grundy(&self) -> Result<Nimber, Error> {
        self.game.grundy(&self.position)
    }

    fn move_to_grundy(&self, value: &Nimber) -> Found {
        Ok(self.game.move_to_grundy(&self.position, value)?.map(|to| self.at(to)))
    }

    fn moves_to_grundy(&self, value: &Nimber) -> Result<Moves<'_>, Error> {
        Ok(Box::new(self.game.moves_to_grundy(&self.position, value)?.map(|to| self.at(to))))
    }

    fn has_grundy(&self, value: &Nimber) -> Result<bool, Error> {
        self.game.has_grundy(&self.position, value)
    }

    fn try_outcome(&self) -> Result<Outcome, Error> {
        self.game.try_outcome(&self.position)
    }

    fn try_winning_move(&self) -> Found {
        Ok(self.game.try_winning_move(&self.position)?.map(|to| self.at(to)))
    }
}
