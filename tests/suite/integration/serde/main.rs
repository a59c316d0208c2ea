//! Tests of the feature `serde`, in JSON and in postcard, a compact format that does not describe itself.

mod positions;
mod reading;
mod stored;
