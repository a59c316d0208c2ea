//! What the golden ratio, Zeckendorf digits and Beatty sequences are built on.

pub mod fibonacci;
pub(crate) mod inverse_phi;
pub(crate) mod period;
pub(crate) mod rotation;
