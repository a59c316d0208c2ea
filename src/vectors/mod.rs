//! Tables for games on a few heaps, whose moves subtract vectors.

mod grid;
mod lines;
mod rules;
mod shadow;
mod sieve;

pub use self::grid::VectorGrid;
pub(crate) use self::rules::{Family, Play, Rules};
pub(crate) use self::sieve::p_positions;
