//! What the codes and the sets of takes of several games have in common.

use crate::error::{Error, ErrorKind, Limit};

/// The most digits after the point of a code.
pub(super) const MOST_DIGITS: usize = 1000;
/// The point, and the raised dots that stand for it in books.
pub(super) const POINTS: [char; 5] = ['.', '·', '•', '∙', '⋅'];
/// The largest take, and the most entries in a list of takes.
const LARGEST_TAKE: u64 = 1 << 24;

pub(super) const KNOWN_NAMES: &str =
    "Kayles, Dawson's chess, Dawson's Kayles, Treblecross, Officers and Lasker's Nim";
const NAMED_CODES: [(&str, &str); 6] = [
    ("kayles", "0.77"),
    ("dawsonschess", "0.137"),
    ("dawsonskayles", "0.07"),
    ("treblecross", "0.007"),
    ("officers", "0.6"),
    ("laskersnim", "4.[3]"),
];

/// What is wrong with a code or a set of takes.
pub(super) struct Fault {
    reason: String,
    limit: Option<Limit>,
}

impl Fault {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), limit: None }
    }

    pub(super) fn too_many_digits() -> Self {
        Self::new(format!("the limit is {MOST_DIGITS} digits")).past_limit()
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

/// Returns a name in lower case, without its spaces and apostrophes.
fn bare_name(text: &str) -> String {
    text.to_lowercase().replace(|mark: char| mark.is_whitespace() || "-_'’‘ʼ`´".contains(mark), "")
}

/// Returns the code of the game that has this name, or else the text itself.
pub(super) fn code_of(text: &str) -> &str {
    let name = bare_name(text);
    NAMED_CODES.iter().find(|named| named.0 == name).map_or(text.trim(), |named| named.1)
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
