//! Writes a take-and-break code. Saved tables are named by this text, so it must not change.

use super::reading::{ANY_COUNT, with_suffix};
use crate::heaps::codes::CodeDigits;
use crate::heaps::digit::{Digit, UNBOUNDED, has_count};

const SUFFIXES: [Option<char>; 4] = [None, Some('!'), Some('?'), Some('=')];

pub(super) fn write(CodeDigits { first, block }: &CodeDigits) -> String {
    let text = |digits: &[Digit]| digits.iter().copied().map(write_digit).collect::<String>();
    let (whole, fraction) = (text(&first[..1]), text(&first[1..]));
    if block.is_empty() {
        format!("{whole}.{fraction:0<1}")
    } else {
        format!("{whole}.{fraction}[{}]", text(block))
    }
}

fn write_digit(digit: Digit) -> String {
    let counts = digit.counts();
    if let Some(suffix) = SUFFIXES.into_iter().find(|&suffix| with_suffix(counts, suffix) == digit)
    {
        let base = match u32::try_from(counts).ok().and_then(|mask| char::from_digit(mask, 32)) {
            Some(mark) => mark.to_ascii_uppercase().to_string(),
            None if counts == ANY_COUNT => "*".to_owned(),
            None => format!("{{{}}}", write_counts(counts, None).join(",")),
        };
        return base + &String::from_iter(suffix);
    }
    let free = digit.free_counts();
    let masks = [free, digit.different & !digit.mixed, digit.mixed & !free, digit.equal & !free];
    let entries: Vec<String> = masks
        .into_iter()
        .zip(SUFFIXES)
        .flat_map(|(counts, suffix)| write_counts(counts, suffix))
        .collect();
    format!("{{{}}}", entries.join(","))
}

fn write_counts(counts: u128, suffix: Option<char>) -> Vec<String> {
    let suffix = String::from_iter(suffix);
    // An open end is written at 63 at the latest. What that adds to 63 parts is allowed by another entry.
    let open_from = has_count(counts, UNBOUNDED).then(|| {
        (0..UNBOUNDED).find(|&count| counts >> count == ANY_COUNT >> count).unwrap_or(UNBOUNDED - 1)
    });
    let single = (0..open_from.unwrap_or(UNBOUNDED)).filter(|&count| has_count(counts, count));
    single
        .map(|count| format!("{count}{suffix}"))
        .chain(open_from.map(|count| format!("{count}+{suffix}")))
        .collect()
}
