//! The game that the command line names.

use impartial::{AllBut, BigUint, Subtraction, TakeAndBreak};

use crate::support::input::Reader;
use crate::support::{Failure, quote, rules};

const POINTS: [char; 5] = ['.', '·', '•', '∙', '⋅'];

pub(crate) enum Game {
    Code(TakeAndBreak<BigUint>),
    Subtraction(Subtraction<BigUint>),
    AllBut(AllBut<BigUint>),
}

impl Game {
    pub(crate) fn read(text: &str, is_all_but: bool, reader: &mut Reader) -> Result<Self, Failure> {
        Ok(if is_all_but {
            Self::AllBut(AllBut::new(rules::takes(text, reader)?)?)
        } else if is_code(text.trim())? {
            Self::Code(TakeAndBreak::new(rules::code(text))?)
        } else {
            Self::Subtraction(Subtraction::new(rules::takes(text, reader)?)?)
        })
    }

    /// States the rules, so that the user sees how they were read.
    pub(crate) fn rules(&self) -> String {
        match self {
            Self::Code(game) => format!("The code is {game}."),
            Self::Subtraction(game) => {
                format!("The subtraction set is {}.", rules::show_set(game.takes()))
            }
            Self::AllBut(game) => {
                format!("The forbidden takes are {}.", rules::show_set(game.forbidden_takes()))
            }
        }
    }
}

/// Papers also write 0.137 as 137, so bare octal digits could mean either kind of game.
fn is_code(text: &str) -> Result<bool, Failure> {
    if !text.is_empty() && text.chars().all(|digit| digit.is_digit(8)) {
        let advice = "write a code with its point, as 0.137, or a set with braces, as {137}";
        return Err(format!("{} is ambiguous: {advice}", quote(text)).into());
    }
    let is_list = text.starts_with(['{', '[', '(', '@']) || text.contains([',', ';']);
    // A code has commas and semicolons only inside its own braces, or after an ampersand.
    let has_long_digits = |(whole, fraction): (&str, &str)| {
        !text.starts_with('@') && (whole.contains(['}', '&']) || fraction.contains(['{', '&']))
    };
    Ok(text.starts_with(char::is_alphabetic)
        || text.split_once(POINTS).is_some_and(|halves| !is_list || has_long_digits(halves)))
}
