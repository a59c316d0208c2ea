//! The one reading of a row as a list of numbers.
//!
//! A space always separates. A comma may separate, or mark thousands, and a row is refused unless
//! brackets, a leading zero or the count that the game needs leave only one of the two readings.

use super::cells::{self, inside_brackets};
use super::text::unreadable;
use super::{Failure, expression, quote};

const OPERATORS: [char; 7] = ['+', '-', '−', '*', '×', '/', '^'];

/// What a game needs its numbers to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Exactly(usize),
    /// Any number of heaps, in any order.
    Heaps,
    /// The same, where `0110` may also be meant as a row of coins.
    Coins,
    /// Any number of entries whose places matter, so that nothing empty can be skipped.
    Places,
}

impl Shape {
    /// Returns the shape of each part of a position that is written in this many parts.
    pub(super) fn of_each(self, parts: usize) -> Self {
        if parts > 1 && matches!(self, Self::Exactly(_)) { Self::Exactly(1) } else { self }
    }
}

/// Returns the cells that hold the numbers of a row.
pub(crate) fn read(row: &str, shape: Shape) -> Result<Vec<String>, Failure> {
    let inside = inside_brackets(row);
    let text = inside.unwrap_or(row);
    let words = Vec::from_iter(text.split_whitespace().take(100));
    let is_formula = words.len() > 1 && words.windows(2).all(|pair| has_operator(pair[0], pair[1]));
    if shape == Shape::Exactly(1) && is_formula {
        return Ok(vec![row.trim().to_owned()]);
    }
    let delimiter = cells::delimiter_of(text).unwrap_or('\t');
    let list = cells::split(text, &[delimiter])?;
    match delimiter {
        _ if list.is_empty() && inside.is_none() => Ok(vec![String::new()]),
        ',' if !text.contains('"') => choose(text, list, inside.is_some(), shape),
        ' ' => check_spaces(&list).map(|()| list),
        _ => Ok(list),
    }
}

/// Chooses between the `list` that the commas separate, and the numbers whose thousands they mark.
fn choose(
    text: &str,
    list: Vec<String>,
    is_bracketed: bool,
    shape: Shape,
) -> Result<Vec<String>, Failure> {
    let words = cells::split(text, &[' '])?;
    let grouped = Vec::from_iter(words.iter().map(|word| word.trim_end_matches(',').to_owned()));
    let are_numbers = |cells: &[String]| cells.iter().all(|cell| is_number(cell));
    let is_tail = |cell: &&String| matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let tail = list.iter().skip(1).find(is_tail);
    let is_grouped = grouped != list && are_numbers(&grouped) && check_spaces(&grouped).is_ok();
    match (tail, is_grouped, shape) {
        (Some(tail), false, _) => Err(padded(tail)),
        (_, false, _) => Ok(list),
        _ if tail.is_some() || !are_numbers(&list) => Ok(grouped),
        _ if is_bracketed && grouped.len() == 1 => Ok(list),
        (.., Shape::Exactly(count)) => Ok(if count == grouped.len() { grouped } else { list }),
        _ => {
            let (text, count, separate) =
                (quote(text.trim()), grouped.len(), quote(&list.join("; ")));
            let marked = quote(&grouped.join("; ").replace(',', ""));
            let advice = format!("Write {marked} for {count} number(s), or else {separate}");
            Err(format!("{text} is ambiguous. {advice}").into())
        }
    }
}

/// Refuses cells between which a space may have been meant as a part of one number.
pub(crate) fn check_spaces(cells: &[String]) -> Result<(), Failure> {
    for pair in cells.windows(2).filter(|pair| !pair[0].starts_with('@')) {
        if pair[1].starts_with('0') && pair[1].bytes().take_while(u8::is_ascii_digit).count() == 3 {
            return Err(padded(&pair[1]));
        } else if has_operator(&pair[0], &pair[1]) {
            let advice = "Write an expression without spaces, and a number without a sign";
            return Err(format!("{} is ambiguous. {advice}", quote(&pair.join(" "))).into());
        }
    }
    Ok(())
}

fn has_operator(left: &str, right: &str) -> bool {
    left.ends_with(OPERATORS) || right.starts_with(OPERATORS)
}

fn padded(cell: &str) -> Failure {
    let advice = "Write a whole number without a gap, as 1024, or two without the zero, as 1 24";
    unreadable(cell, format_args!("its leading zero is ambiguous. {advice}"))
}

/// Whether a cell is written like a number, or names a file.
pub(crate) fn is_number(cell: &str) -> bool {
    cell.starts_with('@') || expression::parse(cell).is_ok()
}

/// Returns why a cell is no number that can be trusted, although it may parse as one.
pub(super) fn doubt(cell: &str, shape: Shape) -> Option<&'static str> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_binary = cell.len() > 1 && cell.trim_matches(['0', '1']).is_empty();
    let is_rounded = |(digits, exponent): (&str, &str)| {
        let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        is_digits(whole) && exponent.parse().is_ok_and(|places: usize| places > decimals.len())
    };
    Some(if cell.is_empty() {
        "a cell is empty; write 0 if that is meant"
    } else if cell.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        "the text is in an unknown encoding; save it as UTF-8"
    } else if cells::is_missing(cell) {
        "it marks a missing value or a spreadsheet's error; a comment starts with # and a space"
    } else if is_date(cell) {
        "it may be a date or a range; write a difference as its value"
    } else if cell.split_once("E+").or_else(|| cell.split_once("e+")).is_some_and(is_rounded) {
        "a spreadsheet may have rounded it; write all its digits, or drop the + if it is exact"
    } else if shape == Shape::Coins && cell.starts_with('0') && is_binary {
        "write a row of coins as THHT, and a number without a leading zero"
    } else if inside_brackets(cell).is_some_and(|inside| inside.contains([',', ' '])) {
        "it may be a list inside a list; write its numbers without the brackets"
    } else {
        return None;
    })
}

pub(super) fn is_date(cell: &str) -> bool {
    let is_part = |part: &str| part.len() <= 4 && part.parse::<u16>().is_ok();
    cell.len() <= 10 && cell.contains('-') && cell.split('-').all(is_part)
}
