//! What the six games have in common: their one type, their codes and their sets of takes.

pub(super) mod codes;
mod play;
pub(crate) mod tabled;

use crate::error::{Error, ErrorKind, Limit};

/// The largest take, and the most entries in a list of takes.
const LARGEST_TAKE: u64 = 1 << 24;

/// What is wrong with a code or a set of takes.
pub(crate) struct Fault {
    reason: String,
    limit: Option<Limit>,
}

impl Fault {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), limit: None }
    }

    /// Marks rules that make sense, but are larger than the crate takes.
    pub(super) fn past_limit(self) -> Self {
        Self { limit: Some(Limit::Fixed), ..self }
    }

    pub(super) fn into_error(self, verdict: &str) -> Error {
        Error::new(ErrorKind::InvalidRules, format!("{verdict}: {}", self.reason))
            .with_limit(self.limit)
    }
}

/// Writes a set as a saved table names it.
pub(super) fn with_commas(takes: impl Iterator<Item = u64>) -> String {
    takes.map(|take| format!(",{take}")).collect::<String>().replacen(',', "", 1)
}

/// Returns the takes in order and without repeats, or what is wrong with them.
pub(super) fn sorted_set(takes: impl IntoIterator<Item = u64>) -> Result<Vec<usize>, Fault> {
    let mut set = Vec::new();
    for take in takes {
        match take {
            0 => return Err(Fault::new("it holds 0, and a move must take something")),
            1..=LARGEST_TAKE if (set.len() as u64) < LARGEST_TAKE => set.push(take as usize),
            1..=LARGEST_TAKE => {
                return Err(Fault::new(format!("the limit is {LARGEST_TAKE} entries")).past_limit());
            }
            _ => {
                return Err(Fault::new(format!(
                    "it holds {take}, and the limit is {LARGEST_TAKE}"
                ))
                .past_limit());
            }
        }
    }
    set.sort_unstable();
    set.dedup();
    Ok(set)
}
