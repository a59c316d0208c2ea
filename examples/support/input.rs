//! The one reader of numbers, for arguments, files and lines of standard input.

use impartial::{BigInt, BigUint};

pub(crate) use super::evaluation::Limit;
use super::evaluation::digits_of;
pub(crate) use super::lists::Shape;
use super::tables::Table;
use super::text::{Lines, unreadable};
use super::{Failure, cells, expression, lists, quote};

/// The part of `--help` that describes numbers.
pub(crate) const NUMBER_HELP: &str = "\
A number is digits (1995, 1_995), an expression (10^1000+7, 1.5e6), or @file.
A file holds one row or one column of numbers. A line that ends in \\ goes on in the next.
Input that can be read in two ways, such as 3,100 for a list of heaps, is refused.
A number may have 200 million digits and 32 operators, and two factors 5 million digits each.
All the numbers of a position may have 600 million digits together.";

const ONE_NUMBER: Limit = Limit { digits: 200_000_000, reason: "the limit is 200 million digits" };
const ALL_NUMBERS: Limit = Limit {
    digits: 600_000_000,
    reason: "the limit for all numbers together is 600 million digits",
};
/// Leaves room for the steps of an expression whose result is small.
const MACHINE_NUMBER: Limit = Limit { digits: 100_000, reason: "the limit is 2^64-1" };
/// What a number costs besides its digits, so that a list of small numbers has a limit too.
const DIGITS_OF_AN_ENTRY: u64 = 32;

/// Reads a number that has to fit in a machine word, such as a count.
pub(crate) fn small(text: &str) -> Result<u64, String> {
    let number = Reader::default().within(MACHINE_NUMBER, |reader| reader.natural(text));
    number.and_then(|number| narrow(&number)).map_err(|failure| failure.to_string())
}

fn narrow(number: &BigUint) -> Result<u64, Failure> {
    let fault =
        |_| format!("{} is too large: {}", quote(&number.to_string()), MACHINE_NUMBER.reason);
    Ok(number.try_into().map_err(fault)?)
}

#[derive(Clone, Default)]
pub(crate) struct Reader {
    limit: Option<Limit>,
    /// The digits of the numbers that have been read.
    digits: u64,
    allows_negatives: bool,
}

impl Reader {
    /// Runs `read` with a lower limit on each number.
    pub(crate) fn within<T>(&mut self, limit: Limit, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.limit;
        self.limit =
            Some(limit).filter(|it| it.digits < outer.unwrap_or(ONE_NUMBER).digits).or(outer);
        let result = read(self);
        self.limit = outer;
        result
    }

    /// Reads one number that is not negative.
    pub(crate) fn natural(&mut self, text: &str) -> Result<BigUint, Failure> {
        Ok(self.single(text)?.into_parts().1)
    }

    pub(crate) fn integer(&mut self, text: &str) -> Result<BigInt, Failure> {
        self.allows_negatives = true;
        let number = self.single(text);
        self.allows_negatives = false;
        number
    }

    fn single(&mut self, text: &str) -> Result<BigInt, Failure> {
        let mut numbers = self.argument(text, Shape::Exactly(1))?;
        let (text, count) = (quote(text), numbers.len());
        let advice = "Write it without spaces or commas, and end each line that goes on with \\";
        let fault = || format!("{text} holds {count} numbers, and one is wanted. {advice}").into();
        numbers.pop().filter(|_| count == 1).ok_or_else(fault)
    }

    /// Reads the arguments that make up a position.
    pub(crate) fn position(
        &mut self,
        words: &[String],
        shape: Shape,
    ) -> Result<Vec<BigUint>, Failure> {
        if words.is_empty() {
            return Err("the position is missing; write {} for an empty one".into());
        }
        // The shell has cut a list such as `(3, 5)` at its spaces.
        let is_part = |word: &String| is_unfinished(word) || word.starts_with([',', ';']);
        if words.len() > 1 && words.iter().any(is_part) {
            let cells = lists::read(&words.join(" "), shape)?;
            let is_two = |it: &&String| it.contains(' ') && it.split(' ').all(lists::is_number);
            let fault = |it: &String| {
                unreadable(it, "write it without the space, or with a semicolon there")
            };
            return cells
                .iter()
                .find(is_two)
                .map(fault)
                .map_or_else(|| self.list(&cells, shape), Err);
        }
        let mut numbers = Vec::new();
        for word in words {
            numbers.extend(self.argument(word, shape.of_each(words.len()))?);
        }
        lists::check_spaces(words)?;
        Ok(magnitudes(numbers))
    }

    /// Reads a set such as `2,4,7` or `{2, 4, 7}`.
    pub(crate) fn set(&mut self, text: &str) -> Result<Vec<u64>, Failure> {
        let numbers = self.within(MACHINE_NUMBER, |reader| reader.argument(text, Shape::Heaps));
        magnitudes(numbers?).iter().map(narrow).collect()
    }

    /// Reads the cells of one position.
    pub(crate) fn list(&mut self, cells: &[String], shape: Shape) -> Result<Vec<BigUint>, Failure> {
        self.cells(cells, shape).map(magnitudes)
    }

    fn argument(&mut self, text: &str, shape: Shape) -> Result<Vec<BigInt>, Failure> {
        match text.trim().strip_prefix('@') {
            Some(path) => Lines::of_file(path, |lines| self.table(lines, shape)),
            None if text.contains(['\n', '\r']) => self.table(Lines::new(text.as_bytes()), shape),
            None if text.trim_matches(cells::DELIMITERS).is_empty() => {
                Err(unreadable(text, "a number is missing"))
            }
            None => self.cells(&lists::read(text.trim_start_matches('\u{feff}'), shape)?, shape),
        }
    }

    fn cells(&mut self, cells: &[String], shape: Shape) -> Result<Vec<BigInt>, Failure> {
        let mut numbers = Vec::new();
        for (cell, place) in cells.iter().zip(1..) {
            match cell.chars().next() {
                None => {
                    return Err(format!("cell {place} is empty; write 0 if that is meant").into());
                }
                Some('@') => numbers.extend(self.argument(cell, shape.of_each(cells.len()))?),
                Some(_) => numbers.push(self.cell(cell, shape)?),
            }
        }
        Ok(numbers)
    }

    fn table(&mut self, lines: Lines<'_>, shape: Shape) -> Result<Vec<BigInt>, Failure> {
        let cells = Table::new(lines, shape, |_| false)?.position()?.into_iter();
        let read = |(line, cell): (usize, String)| {
            self.cell(&cell, shape).map_err(|cause| format!("line {line}: {cause}").into())
        };
        cells.map(read).collect()
    }

    /// Reads a cell that holds one number and names no file.
    pub(crate) fn cell(&mut self, cell: &str, shape: Shape) -> Result<BigInt, Failure> {
        if let Some(doubt) = lists::doubt(cell, shape) {
            return Err(unreadable(cell, doubt));
        }
        let rest = Limit { digits: ALL_NUMBERS.digits.saturating_sub(self.digits), ..ALL_NUMBERS };
        let limit = self.within(rest, |reader| reader.limit.unwrap_or(ONE_NUMBER));
        let number = expression::parse(cell).and_then(|parsed| limit.whole(&parsed));
        let number = number.map_err(|cause| unreadable(cell, cause))?;
        if number < BigInt::ZERO && !self.allows_negatives {
            return Err(unreadable(cell, "it is negative, and the least allowed is 0"));
        }
        self.digits += digits_of(number.bits()) + DIGITS_OF_AN_ENTRY;
        Ok(number)
    }
}

/// Whether a word is the start of a list that goes on in the next argument.
pub(crate) fn is_unfinished(word: &str) -> bool {
    word.ends_with([',', ';']) || (!word.starts_with('@') && !cells::is_balanced(word))
}

fn magnitudes(numbers: Vec<BigInt>) -> Vec<BigUint> {
    numbers.into_iter().map(|number| number.into_parts().1).collect()
}
