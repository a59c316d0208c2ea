//! The explicit stacks that take the place of recursion.

use std::fmt::Debug;

use crate::budget::ledger::{has_room_for, no_room};
use crate::error::{Error, ErrorKind, Limit, debug_excerpt};

/// The most entries in any stack. It keeps counts, offsets and values within 32 bits.
const MOST_ENTRIES: usize = 1 << 31;

/// Pushes onto a stack that grows by a quarter, since doubling would waste half of the budget.
#[inline]
pub(super) fn push<T>(stack: &mut Vec<T>, item: T) -> Result<(), Error> {
    if stack.len() == stack.capacity() {
        grow(stack)?;
    }
    stack.push(item);
    Ok(())
}

#[cold]
fn grow<T>(stack: &mut Vec<T>) -> Result<(), Error> {
    let more = stack.len() / 4 + 16;
    // An allocator that cannot extend the stack holds the old one beside the new.
    if !has_room_for((stack.len() + more) as u64 * size_of::<T>() as u64) {
        return Err(no_room(Limit::Memory));
    }
    if stack.len() + more >= MOST_ENTRIES || stack.try_reserve_exact(more).is_err() {
        return Err(too_many());
    }
    Ok(())
}

#[cold]
pub(super) fn too_many() -> Error {
    let message = "the search meets more positions or moves than it can hold under any budget";
    Error::new(ErrorKind::Unknown, message)
}

/// Finds a cycle by Brent's method, with no marks to clean up after an error.
///
/// An endless descent through finitely many positions becomes periodic, so sooner or later it meets
/// the position at the last depth that is a power of two.
#[inline]
pub(super) fn check_cycle<'a, P: Eq + Debug + 'a>(
    position: &P,
    depth: usize,
    ancestor: impl FnOnce(usize) -> &'a P,
) -> Result<(), Error> {
    match depth.checked_ilog2() {
        Some(level) if ancestor((1 << level) - 1) == position => Err(cycle(position)),
        _ => Ok(()),
    }
}

#[cold]
pub(super) fn cycle(position: &impl Debug) -> Error {
    let message = format!(
        "the position {} can be reached from itself, but this search needs play to end; \
         use LoopySolver for a game with cycles",
        debug_excerpt(position)
    );
    Error::new(ErrorKind::Cycle, message)
}
