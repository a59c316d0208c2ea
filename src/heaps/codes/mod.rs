//! Take-and-break codes in general: any number of parts, limits on their sizes, and repeating digits.
//! `docs/proofs/codes.md` has the theorems.

mod digits;
mod guess;
mod moves;
mod numbering;
mod options;
mod rule;
mod saltus;
mod sums;
#[cfg(test)]
mod tests;

pub(crate) use self::digits::CodeDigits;
pub(crate) use self::rule::CodeRule;
