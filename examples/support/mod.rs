//! What the command-line tools share: reading input as people write it, and printing answers.

#![allow(dead_code, reason = "each tool uses a part")]

pub(crate) mod cells;
pub(crate) mod command_line;
mod digits;
mod evaluation;
pub(crate) mod exit;
mod expression;
#[cfg(test)]
pub(crate) mod flags;
pub(crate) mod input;
pub(crate) mod lists;
pub(crate) mod rules;
pub(crate) mod screen;
pub(crate) mod tables;
pub(crate) mod text;
pub(crate) mod wording;

pub(crate) use self::exit::Failure;

/// Quotes a user's text for a message. A long text keeps both its ends, since a path ends in its name.
pub(crate) fn quote(text: &str) -> String {
    let start = text.char_indices().nth(20).map_or(text.len(), |(place, _)| place);
    let end = text.char_indices().nth_back(39).map_or(0, |(place, _)| place);
    let shown = if start < end {
        format!("{}...{}", &text[..start], &text[end..])
    } else {
        text.to_owned()
    };
    format!("{:?}", shown.replace(command_line::MINUS, "-"))
}
