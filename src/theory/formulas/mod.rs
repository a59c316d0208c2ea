//! What the formulas of several games have in common.

pub(crate) mod best_play;
pub(crate) mod misere_corner;
pub(crate) mod pairs;
pub(crate) mod take_limit;
