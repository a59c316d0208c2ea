//! Conversion of long numbers, with one product for each node of a binary tree.
//!
//! Let β = φ^88, the worth of one word, and let L(k) = β^k + β^-k, which is an integer. Every combination
//! x(j) of β^j and β^-j has x(c - k) + x(c + k) = L(k)·x(c). *Grid* k has the points k, 2k, 3k, ..., and a
//! *sweep* applies that identity from its top down, to halve or to double the spacing k.
//!
//! `docs/proofs/zeckendorf.md` has the details and the error bounds, in the same notation.

mod fractions;
mod level;
mod weights;

pub(super) use self::fractions::encode;
pub(crate) use self::level::release;
pub(super) use self::weights::decode;
