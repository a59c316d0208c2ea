//! One run of digits, perhaps in groups of thousands or with a decimal point.

use std::borrow::Cow;

use super::Failure;

pub(super) const FRACTION: &str = "it looks like a fraction, and only whole numbers are allowed";

/// Digits without their marks, of which the last `decimals` stood after a point.
pub(super) struct Digits<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) decimals: usize,
}

/// Tabs and line ends never mark thousands.
pub(super) fn is_digit_or_mark(character: char) -> bool {
    character.is_ascii_digit() || "_,.'’ \u{a0}\u{2009}\u{202f}\u{2007}".contains(character)
}

/// Reads digits with `_` anywhere between them, or with one kind of mark between thousands.
///
/// Before an exponent, as in `1.500e6`, a single point is always a decimal point.
pub(super) fn read(text: &str, has_exponent: bool) -> Result<Digits<'_>, Failure> {
    let text = text.trim();
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    match text.split_once('.').filter(|(_, decimals)| is_digits(decimals)) {
        Some(_) if !has_exponent && is_grouped(text, '.') => {
            Err("it is ambiguous: the point may mark thousands or a fraction".into())
        }
        Some((whole, decimals)) => {
            let whole = if whole.is_empty() { "".into() } else { join_groups(whole)? };
            Ok(Digits { text: format!("{whole}{decimals}").into(), decimals: decimals.len() })
        }
        None => Ok(Digits { text: join_groups(text)?, decimals: 0 }),
    }
}

fn join_groups(text: &str) -> Result<Cow<'_, str>, Failure> {
    if !text.starts_with(|first: char| first.is_ascii_digit()) {
        return Err("a number is missing".into());
    }
    match text.chars().find(|character| !character.is_ascii_digit()) {
        None => Ok(text.into()),
        Some('_') if text.chars().all(|mark| mark == '_' || mark.is_ascii_digit()) => Ok(text.replace('_', "").into()),
        Some(mark) if is_grouped(text, mark) => Ok(text.replace(mark, "").into()),
        Some(mark) => Err(format!(
            "it is ambiguous: {mark:?} does not mark thousands here, so it may be a fraction or several numbers"
        )
        .into()),
    }
}

fn is_grouped(text: &str, mark: char) -> bool {
    let mut groups = text.split(mark);
    let first = groups.next().unwrap_or_default();
    let is_full = |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&first.len()) && first != "0" && groups.all(is_full)
}
