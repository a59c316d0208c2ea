//! The crate inside a user's program. The tests of the feature `serde` are a program of their own, in the
//! folder `serde`.

mod any_sums;
mod counting;
mod histograms;
mod known_values;
mod number_types;
