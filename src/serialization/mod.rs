//! The feature `serde`. The manual's page `docs/reference/formats.md` describes the forms, as "serde format 1".
//!
//! Everything here uses only public getters and constructors, so nothing can be read that a program could
//! not have built. Compact formats store fields and variants by their place, so the order in which this
//! module lists them is part of the format. A new variant goes last.

mod forms;
mod games;
mod numbers;
pub mod position;
mod values;
