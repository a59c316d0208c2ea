//! Misère sums, by tameness, by quotients and by search. `docs/proofs/misere.md` has the proofs.
//!
//! An *atom* is a heap, or a component of a user's game. Atoms are numbered, and each option of an atom
//! is a list of atoms with smaller numbers.

mod atoms;
mod genus;
pub(crate) mod heap_games;
mod quotient;
mod solver;
#[cfg(feature = "serde")]
mod stored;

pub use self::genus::Genus;
pub use self::heap_games::MisereMethod;
pub use self::quotient::MisereQuotient;
