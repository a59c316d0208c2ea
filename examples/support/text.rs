//! Lines of text from files and from standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::cells::masked;
use super::{Failure, quote};

/// The most bytes in a line or a file: room for the longest number with its separators.
const MOST_BYTES: usize = 400_000_000;

/// A line that is neither blank nor a comment, joined with the lines that continue it.
pub(crate) struct Row {
    /// The number of its first line, counted from 1.
    pub(crate) number: usize,
    pub(crate) text: String,
    pub(super) follows_gap: bool,
}

impl Row {
    pub(crate) fn fault(&self, cause: impl Display) -> Failure {
        format!("line {}: {cause}", self.number).into()
    }
}

/// A line may end in LF, CRLF or CR. A bad byte becomes U+FFFD, which no number or name may hold.
pub(crate) struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    /// What is left of a piece of input that held several lines, separated by CR.
    pending: std::vec::IntoIter<String>,
    number: usize,
    /// Sees each line that starts a row or is a comment, and may refuse it.
    pub(crate) check: fn(&str) -> Result<(), String>,
}

impl<'a> Lines<'a> {
    /// Reads what a person types. A decoder would wait for three bytes before it let `1` through.
    pub(crate) fn new(input: impl BufRead + 'a) -> Self {
        Self { input: Box::new(input), pending: <_>::default(), number: 0, check: |_| Ok(()) }
    }

    /// Reads UTF-8, or the encoding that a byte-order mark names.
    pub(crate) fn decoding(input: impl Read + 'a) -> Self {
        Self::new(BufReader::new(DecodeReaderBytes::new(input)))
    }

    /// Lets `read` have the lines of a file, and names the file if that fails.
    pub(crate) fn of_file<T>(
        path: &str,
        read: impl FnOnce(Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let result = File::open(path).map(Self::decoding).map_err(Failure::from).and_then(read);
        result.map_err(|cause| format!("cannot read the file {}: {cause}", quote(path)).into())
    }

    /// Returns the next line, or `None` at the end of the input.
    pub(crate) fn next(&mut self) -> Result<Option<String>, Failure> {
        if self.pending.len() == 0 {
            let mut bytes = Vec::new();
            (&mut self.input).take(MOST_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
            check_size(bytes.len())?;
            bytes.truncate(bytes.len() - usize::from(bytes.ends_with(b"\r\n")));
            let text = String::from_utf8_lossy(&bytes);
            let lines = text.split_terminator(['\r', '\n']);
            let lines = lines.map(|line| line.trim_matches(['\u{feff}', '\u{1a}']).to_owned());
            self.pending = Vec::from_iter(lines).into_iter();
        }
        self.number += 1;
        Ok(self.pending.next())
    }

    /// Returns the next row. It goes on after a backslash, as `bc` writes, and inside a quoted cell.
    pub(crate) fn row(&mut self) -> Result<Option<Row>, Failure> {
        let mut follows_gap = false;
        let mut row = loop {
            let Some(text) = self.next()? else { return Ok(None) };
            let row = Row { number: self.number, text, follows_gap };
            (self.check)(&row.text).map_err(|cause| row.fault(cause))?;
            // A table of one column writes its empty cells as `""`.
            let is_filled = |mark: char| !mark.is_whitespace() && !",;|\"".contains(mark);
            if !row.text.contains(is_filled) && row.text != "\"\"" {
                follows_gap = true;
            } else if !is_comment(&row.text) {
                break row;
            }
        };
        row.text.truncate(start_of_comment(&row.text).unwrap_or(usize::MAX));
        // The mark in `5" nail` opens no cell.
        let opens = |(before, _): (&str, &str)| !before.ends_with(char::is_alphanumeric);
        let mut is_quoted =
            row.text.matches('"').count() % 2 == 1 && row.text.rsplit_once('"').is_some_and(opens);
        while is_quoted || row.text.trim_end().ends_with('\\') {
            let Some(line) = self.next()? else { break };
            match row.text.trim_end().strip_suffix('\\').filter(|_| !is_quoted) {
                Some(start) => row.text.truncate(start.len()),
                None => row.text.push('\n'),
            }
            row.text += line.trim_start();
            is_quoted ^= line.matches('"').count() % 2 == 1;
            check_size(row.text.len())?;
        }
        Ok(Some(row))
    }

    /// Returns the rows that are left, up to one that `is_last` accepts.
    pub(crate) fn rows(
        &mut self,
        mut is_last: impl FnMut(&[Row], &Row) -> bool,
    ) -> Result<Vec<Row>, Failure> {
        let (mut rows, mut bytes, mut is_done) = (Vec::new(), 0, false);
        while !is_done && let Some(row) = self.row()? {
            // A short row costs more memory than its text.
            bytes += row.text.len().max(16);
            check_size(bytes)?;
            is_done = is_last(&rows, &row);
            rows.push(row);
        }
        Ok(rows)
    }
}

/// The sign of a comment needs a space after it, because `####` and `#NV` are a spreadsheet's errors.
fn is_comment(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    let is_rule = first.starts_with('|') && line.chars().all(|mark| "|-: ".contains(mark));
    // Markdown puts fences and rules around a table, and `sep=;` is a hint for Excel.
    let is_markup = is_rule || first.starts_with("```") || first.starts_with("sep=");
    is_markup || ["#", "//", "%"].contains(&first) && !line.contains("#\t")
}

/// A comment after data needs space on both sides of its sign, unlike the name `Room #2`.
fn start_of_comment(line: &str) -> Option<usize> {
    let marks = line.contains(['#', '/']).then(|| masked(line))?;
    [" # ", " // ", "\t# ", "\t// "].into_iter().filter_map(|sign| marks.find(sign)).min()
}

fn check_size(bytes: usize) -> Result<(), Failure> {
    let fault = || format!("the limit for a line or a file is {MOST_BYTES} bytes").into();
    if bytes > MOST_BYTES { Err(fault()) } else { Ok(()) }
}

pub(crate) fn unreadable(text: &str, cause: impl Display) -> Failure {
    format!("cannot read {}: {cause}", quote(text.trim())).into()
}
