//! The feature `serde`. The manual's page `docs/reference/formats.md` describes the forms, as "serde format 1".
//!
//! The form of each type is in a module `stored` beside it. Those use only public getters and constructors, so
//! nothing can be read that a program could not have built, and a game that is read has the default budget
//! and knows no values. Compact formats store fields and variants by their place, so the order in which a
//! module lists them is part of the format. A new variant goes last.

pub(crate) mod forms;
pub(crate) mod numbers;
pub mod position;
