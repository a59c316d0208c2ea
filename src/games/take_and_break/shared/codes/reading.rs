//! Reads a take-and-break code.

use crate::games::take_and_break::shared::Fault;
use crate::heaps::codes::CodeDigits;
use crate::heaps::digit::{Digit, UNBOUNDED};
use crate::sequences::period::shorten;
use crate::theory::code_cursor::CodeCursor;

/// The most digits after the point of a code.
const MOST_DIGITS: usize = 1000;
/// The point, and the raised dots that stand for it in books.
pub(crate) const POINTS: [char; 5] = ['.', '·', '•', '∙', '⋅'];

const KNOWN_NAMES: &str =
    "Kayles, Dawson's chess, Dawson's Kayles, Treblecross, Officers and Lasker's Nim";
const NAMED_CODES: [(&str, &str); 6] = [
    ("kayles", "0.77"),
    ("dawsonschess", "0.137"),
    ("dawsonskayles", "0.07"),
    ("treblecross", "0.007"),
    ("officers", "0.6"),
    ("laskersnim", "4.[3]"),
];

/// Every number of parts, those past the last bit included.
pub(super) const ANY_COUNT: u128 = (2 << UNBOUNDED) - 1;

/// Returns a name in lower case, without its spaces and apostrophes.
fn bare_name(text: &str) -> String {
    text.to_lowercase().replace(|mark: char| mark.is_whitespace() || "-_'’‘ʼ`´".contains(mark), "")
}

/// Returns the code of the game that has this name, or else the text itself.
pub(crate) fn code_of(text: &str) -> &str {
    let name = bare_name(text);
    NAMED_CODES.iter().find(|named| named.0 == name).map_or(text.trim(), |named| named.1)
}

/// Returns the digit that allows these counts, with the limit that a suffix sets on the parts.
pub(super) fn with_suffix(counts: u128, suffix: Option<char>) -> Digit {
    let (equal, different, mixed) = match suffix {
        Some('!') => (0, counts, 0),
        Some('?') => (0, counts, counts),
        Some('=') => (counts, 0, 0),
        _ => (counts, counts, counts),
    };
    Digit::default().union(Digit { equal, different, mixed })
}

/// Returns the digits of a code, or what is wrong with it.
pub(crate) fn read(text: &str) -> Result<CodeDigits, Fault> {
    if text.starts_with(char::is_alphabetic) && text.len() > 2 && !text.contains(POINTS) {
        return Err(Fault::new(format!("the known names are {KNOWN_NAMES}")));
    }
    if text.is_empty() {
        return Err(Fault::new("it is empty"));
    }
    let mut reader = DigitReader { cursor: CodeCursor::new(text) };
    let whole = reader.digits()?;
    let has_point = reader.cursor.take(&POINTS).is_some();
    let mut first = reader.digits()?;
    let mut block = Vec::new();
    if has_point && reader.cursor.take(&['[']).is_some() {
        block = reader.digits()?;
        if block.is_empty() || reader.cursor.take(&[']']).is_none() {
            return Err(reader.expected(if block.is_empty() { "a digit" } else { "a digit or ]" }));
        }
    }
    if reader.cursor.peek().is_some() || whole.len() + first.len() + block.len() == 0 {
        return Err(reader.expected(if !block.is_empty() {
            "the end"
        } else if has_point || whole.is_empty() {
            "a digit"
        } else {
            "a point"
        }));
    }
    if first.len() + block.len() > MOST_DIGITS {
        return Err(too_many_digits());
    }
    first.insert(0, before_the_point(&whole, has_point)?);
    Ok(shortened(CodeDigits { first, block }))
}

fn too_many_digits() -> Fault {
    Fault::new(format!("the limit is {MOST_DIGITS} digits")).past_limit()
}

fn before_the_point(whole: &[Digit], has_point: bool) -> Result<Digit, Fault> {
    match whole {
        [] => Ok(Digit::default()),
        // Without a point, 004 may as well stand for 0.004.
        [_, _, ..] if !has_point => Err(Fault::new("a code has a point, as in 0.77")),
        [earlier @ .., _] if earlier.iter().any(|digit| digit.counts() != 0) => Err(Fault::new(
            "a second digit before the point would add tokens, so play need not end",
        )),
        [.., last] if last.counts() & 0b11 != 0 => Err(Fault::new(
            "the digit before the point takes nothing, so it must leave two or more parts",
        )),
        [.., last] => Ok(*last),
    }
}

/// Gives codes that state the same rules the same digits.
fn shortened(CodeDigits { first, block }: CodeDigits) -> CodeDigits {
    // A code without a block goes on with zeros. The digit before the point never joins the block.
    let zeros = vec![Digit::default()];
    let mut digits = [&first[..], if block.is_empty() { &zeros } else { &block }].concat();
    let (start, length) = shorten(&digits[1..], first.len() - 1);
    digits.truncate(1 + start + length);
    let block = digits.split_off(1 + start);
    CodeDigits { first: digits, block: if block == zeros { Vec::new() } else { block } }
}

#[derive(Clone, Copy)]
struct DigitReader<'a> {
    cursor: CodeCursor<'a>,
}

impl DigitReader<'_> {
    fn expected(&self, what: &str) -> Fault {
        let place = self.cursor.place();
        Fault::new(match self.cursor.peek() {
            Some(found) => format!("character {place} is {found:?}, where {what} should be"),
            None => format!("it ends at character {place}, where {what} should be"),
        })
    }

    fn digits(&mut self) -> Result<Vec<Digit>, Fault> {
        let mut digits = Vec::new();
        while let Some(digit) = self.digit()? {
            digits.push(digit);
            if digits.len() > MOST_DIGITS {
                return Err(too_many_digits());
            }
        }
        Ok(digits)
    }

    fn digit(&mut self) -> Result<Option<Digit>, Fault> {
        let counts = match self.cursor.take(&['{', '&', '*']) {
            Some('{') => return self.list().map(Some),
            Some('&') => {
                let mask = self.number(u64::MAX, "a number below 2^64")?;
                self.cursor
                    .take(&[';'])
                    .map(|_| mask.into())
                    .ok_or_else(|| self.expected("a semicolon"))?
            }
            Some(_) => ANY_COUNT,
            None => {
                let Some(mask) = self.cursor.take_as(|mark| mark.to_digit(32)) else {
                    return Ok(None);
                };
                mask.into()
            }
        };
        Ok(Some(with_suffix(counts, self.suffix())))
    }

    fn suffix(&mut self) -> Option<char> {
        self.cursor.take(&['!', '?', '='])
    }

    fn number(&mut self, largest: u64, what: &str) -> Result<u64, Fault> {
        self.cursor.skip_spaces();
        let start = *self;
        let digits = self.cursor.take_digits().ok_or_else(|| start.expected(what))?;
        let number = digits.parse().ok().filter(|&number| number <= largest);
        number.ok_or_else(|| start.expected(what).past_limit())
    }

    /// Reads the numbers of parts after a brace. A suffix on the list applies to those that have none.
    fn list(&mut self) -> Result<Digit, Fault> {
        let (mut limited, mut plain) = (Digit::default(), 0);
        loop {
            let count = self.number(UNBOUNDED as u64 - 1, "a number of parts from 0 to 63")?;
            // The plus may stand before the suffix, as it is printed, or after it, as in CGSuite.
            let mut plus = self.cursor.take(&['+']);
            let suffix = self.suffix();
            plus = plus.or_else(|| self.cursor.take(&['+']));
            let counts = plus.map_or(1 << count, |_| ANY_COUNT >> count << count);
            match suffix {
                None => plain |= counts,
                suffix => limited = limited.union(with_suffix(counts, suffix)),
            }
            self.cursor.skip_spaces();
            match self.cursor.take(&[',', '}']) {
                Some(',') => {}
                Some(_) => return Ok(limited.union(with_suffix(plain, self.suffix()))),
                None => return Err(self.expected("a comma or }")),
            }
        }
    }
}
