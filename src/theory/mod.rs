//! What all impartial games share: the traits, outcomes, nimbers and named moves.

pub mod counting;
pub(crate) mod forwarding;
pub(crate) mod from_fn;
pub(crate) mod heaps;
pub(crate) mod misere_corner;
pub(crate) mod named_move;
mod nim_field;
pub(crate) mod nimber;
pub(crate) mod outcome;
pub(crate) mod sums;
pub(crate) mod take_limit;
pub(crate) mod traits;
