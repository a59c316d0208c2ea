//! A game with one of its positions, behind a trait object.

use std::any::{Any, type_name};
use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{AnyGame, AnyPosition};
use crate::budget::footprint::owned_bytes;
use crate::budget::ledger::owe;
use crate::error::{Error, ErrorKind};
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::sums::list::ListSum;
use crate::theory::sums::pair::Sum;
use crate::theory::traits::Grundy;
use crate::theory::unwritable::{MOST_LEVELS, MOST_LISTED_PARTS};

/// A search pays this for each new position. Besides its allocation, it has atomic counts, and each of its
/// hashes and comparisons goes through a trait object.
const STEPS_FOR_A_POSITION: u64 = 7;

/// The positions that a position holds.
pub(super) struct Nesting {
    pub(super) parts: Vec<AnyPosition>,
    pub(super) height: u32,
    /// The height without the sums that are flattened. A question recurses this deep.
    depth: u32,
    /// The parts at all levels. A part that occurs twice counts twice.
    size: u32,
}

thread_local! {
    /// The parts that the position being hashed has shown so far, while they are being collected.
    static COLLECTED: RefCell<Option<Vec<AnyPosition>>> = const { RefCell::new(None) };
}

/// Takes note of `part`, if the parts of a new position are being collected.
pub(super) fn is_collecting(part: &AnyPosition) -> bool {
    let note = |parts: &RefCell<Option<Vec<_>>>| {
        parts.borrow_mut().as_mut().map(|parts| parts.push(part.clone()))
    };
    COLLECTED.try_with(note).is_ok_and(|noted| noted.is_some())
}

/// Ends the collection when it is dropped, also after a panic in a user's `hash`.
struct Collection(Option<Vec<AnyPosition>>);

impl Collection {
    fn exchange(parts: Option<Vec<AnyPosition>>) -> Option<Vec<AnyPosition>> {
        COLLECTED.try_with(|collected| collected.replace(parts)).ok().flatten()
    }
}

impl Drop for Collection {
    fn drop(&mut self) {
        Self::exchange(self.0.take());
    }
}

impl Nesting {
    /// Finds the parts by hashing the position, which is the one way to look inside any type.
    fn of(position: &impl Hash, is_sum: bool) -> Self {
        let _outer = Collection(Collection::exchange(Some(Vec::new())));
        owned_bytes(position);
        let parts = Collection::exchange(None).unwrap_or_default();
        let (mut height, mut depth, mut size) = (0, 0, 0_u32);
        for inner in parts.iter().map(|part| part.0.nesting()) {
            height = height.max(inner.height.saturating_add(1));
            depth = depth.max(inner.depth.saturating_add((!is_sum).into()));
            size = size.saturating_add(inner.size).saturating_add(1);
        }
        Self { parts, height, depth, size }
    }

    pub(super) fn is_past_limits(&self) -> bool {
        self.depth > MOST_LEVELS || u64::from(self.size) > MOST_LISTED_PARTS
    }
}

/// The position itself is dropped first, so these are the last owners, and a loop can free them.
impl Drop for Nesting {
    fn drop(&mut self) {
        while let Some(mut part) = self.parts.pop() {
            if let Some(erased) = Arc::get_mut(&mut part.0) {
                self.parts.append(&mut erased.nesting_mut().parts);
            }
        }
    }
}

/// A value whose type is known only at run time, with the name of that type for messages.
pub(super) struct Named<'a> {
    value: &'a dyn Any,
    type_name: &'static str,
}

impl<'a> Named<'a> {
    fn new<T: 'static>(value: &'a T) -> Self {
        Self { value, type_name: type_name::<T>() }
    }

    pub(super) fn downcast<T: 'static>(self, role: &str) -> Result<&'a T, Error> {
        self.value.downcast_ref().ok_or_else(|| self.mismatch::<T>(role))
    }

    pub(super) fn mismatch<T>(&self, role: &str) -> Error {
        let (own, wanted) = (self.type_name, type_name::<T>());
        Error::new(ErrorKind::InvalidInput, format!("this {role} has the type {own}, not {wanted}"))
    }
}

pub(super) type Moves<'a> = Box<dyn Iterator<Item = AnyPosition> + 'a>;
pub(super) type Found = Result<Option<AnyPosition>, Error>;

/// The methods of a game and its position, in forms that a trait object can have.
pub(super) trait Erased: Any + Send + Sync {
    fn game(&self) -> Named<'_>;
    fn game_number(&self) -> usize;
    fn position(&self) -> Named<'_>;
    fn nesting(&self) -> &Nesting;
    fn nesting_mut(&mut self) -> &mut Nesting;
    /// Whether the position is the plain sum of its parts.
    fn is_sum(&self) -> bool;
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

pub(super) struct Typed<G: Grundy> {
    game: Arc<G>,
    game_number: usize,
    position: G::Position,
    nesting: Nesting,
}

fn is_sum(game: &dyn Any) -> bool {
    game.is::<Sum<AnyGame, AnyGame>>() || game.is::<ListSum<AnyGame>>()
}

impl<G: Grundy<Position: Send + Sync> + Send + Sync + 'static> Typed<G> {
    pub(super) fn start(game: G, position: G::Position) -> AnyPosition {
        // An address would do, but then the order of a search would change from run to run.
        static GAMES: AtomicUsize = AtomicUsize::new(0);
        Self::join(Arc::new(game), GAMES.fetch_add(1, Ordering::Relaxed), position)
    }

    fn join(game: Arc<G>, game_number: usize, position: G::Position) -> AnyPosition {
        let nesting = Nesting::of(&position, is_sum(&*game));
        AnyPosition(Arc::new(Self { game, game_number, position, nesting }))
    }

    fn at(&self, position: G::Position) -> AnyPosition {
        owe(STEPS_FOR_A_POSITION);
        Self::join(Arc::clone(&self.game), self.game_number, position)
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

    fn game_number(&self) -> usize {
        self.game_number
    }

    fn nesting(&self) -> &Nesting {
        &self.nesting
    }

    fn nesting_mut(&mut self) -> &mut Nesting {
        &mut self.nesting
    }

    fn is_sum(&self) -> bool {
        is_sum(&*self.game)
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
