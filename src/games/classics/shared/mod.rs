//! What several of the classic games have in common.

pub(crate) mod best_play;
pub(crate) mod beyond_zero;
pub(crate) mod misere_corner;
pub(crate) mod pairs;
pub(crate) mod take_limit;
