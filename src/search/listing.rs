//! How a built-in list of moves keeps within the budget of the search that is reading it.
//!
//! A search pays for a move when it gets it. That is too late if the one move fills the memory, or if the
//! list works for seconds to find it. Outside a search, the lists have no budget and nothing is refused.

use crate::budget::ledger::{has_room_for, is_overdrawn, owe};
use crate::error::Limit;
use crate::theory::unwritable::{Unwritable, is_catching};

/// A search splits a move into components. Each is a position with an allocation of its own, and has a place
/// in a list and in a growing stack. A sum wraps it once more.
const BYTES_FOR_A_PART: u64 = 384;

/// Asks for room for a move with `count` parts or coins of at most `bits` bits each, before it is written.
///
/// The list must [refuse](Unwritable::refuse) the move with the cause that this returns.
#[inline]
pub(crate) fn reserve_move(count: u64, bits: u64) -> Result<(), Unwritable> {
    // Each number is there in the list's own copy, in the move, and in a component.
    let bytes = count.saturating_mul(BYTES_FOR_A_PART + bits / 2);
    verdict(has_room_for(bytes), Limit::Memory)
}

/// Pays for work between two moves.
///
/// The list must [refuse](Unwritable::refuse) to go on with the cause that this returns.
pub(crate) fn pay_between_moves(steps: u64) -> Result<(), Unwritable> {
    owe(steps);
    verdict(!is_overdrawn(), Limit::Steps)
}

#[inline]
fn verdict(is_affordable: bool, limit: Limit) -> Result<(), Unwritable> {
    if is_affordable || !is_catching() { Ok(()) } else { Err(Unwritable::PastBudget(limit)) }
}
