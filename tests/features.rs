//! The tests of the suite that the features `rayon` and `num-bigint-04` can change.
//!
//! `cargo test --all-features --test features` runs them without building the whole suite a second time.

#![allow(dead_code, reason = "these tests use a part of the suite's helpers")]

#[path = "suite/decimal.rs"]
mod decimal;
#[path = "suite/golden.rs"]
mod golden;
#[path = "suite/laws.rs"]
mod laws;
#[path = "suite/naive.rs"]
mod naive;
#[path = "suite/integration/number_types.rs"]
mod number_types;
#[path = "suite/samples.rs"]
mod samples;
#[path = "suite/threads.rs"]
mod threads;
#[path = "suite/zeckendorf.rs"]
mod zeckendorf;
