//! Lines of text from files and from standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::{Failure, cells, quote};

/// The most bytes in a line or a file: room for the longest number with its separators.
const MOST_BYTES: usize = 400_000_000;

/// A line that is not blank, joined with the lines that continue it.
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

    /// The sign of a comment needs a space after it, because `####` and `#NV` are a spreadsheet's errors.
    pub(crate) fn is_comment(&self) -> bool {
        let first = self.text.split_whitespace().next().unwrap_or_default();
        let is_rule = first.starts_with('|') && self.text.chars().all(|mark| "|-: ".contains(mark));
        // Markdown puts fences and rules around a table, and `sep=;` is a hint for Excel.
        let is_markup = is_rule || first.starts_with("```") || first.starts_with("sep=");
        is_markup || ["#", "//", "%"].contains(&first) && !self.text.contains("#\t")
    }
}

/// A line may end in LF, CRLF or CR. A bad byte becomes U+FFFD, which no number or name may hold.
pub(crate) struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    /// What is left of a piece of input that held several lines, separated by CR.
    pending: std::vec::IntoIter<String>,
    number: usize,
    /// Whether a blank line has come since the last row that was no comment.
    has_gap: bool,
}

impl<'a> Lines<'a> {
    /// Reads what a person types. A decoder would wait for three bytes before it let `1` through.
    pub(crate) fn new(input: impl BufRead + 'a) -> Self {
        Self { input: Box::new(input), pending: Vec::new().into_iter(), number: 0, has_gap: false }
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
            check_size(
                (&mut self.input).take(MOST_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?,
            )?;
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
        let mut row = loop {
            let Some(text) = self.next()? else { return Ok(None) };
            // A table of one column writes its empty cells as `""`.
            let is_filled = |mark: char| !mark.is_whitespace() && !",;|\"".contains(mark);
            if text.contains(is_filled) || text == "\"\"" {
                break Row { number: self.number, text, follows_gap: self.has_gap };
            }
            self.has_gap = true;
        };
        if row.is_comment() {
            return Ok(Some(row));
        }
        row.text.truncate(cells::start_of_comment(&row.text));
        let mut is_quoted = cells::ends_inside_quotes(&row.text);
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
        self.has_gap = false;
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

fn check_size(bytes: usize) -> Result<(), Failure> {
    let fault = || format!("the limit for a line or a file is {MOST_BYTES} bytes").into();
    if bytes > MOST_BYTES { Err(fault()) } else { Ok(()) }
}

pub(crate) fn unreadable(text: &str, cause: impl Display) -> Failure {
    format!("cannot read {}: {cause}", quote(text.trim())).into()
}
