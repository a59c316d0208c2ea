//! Splits a row into cells, and tells what a cell holds.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use super::Failure;

pub(crate) const DELIMITERS: [char; 5] = ['\t', ';', '|', ',', ' '];
/// The most cells in a row.
const MOST_CELLS: usize = 10_000_000;
/// Stands for the delimiters that count, since `csv` knows no brackets. UTF-8 never holds this byte.
const BORDER: u8 = 0xff;

thread_local! {
    /// A parser takes far longer to build than to read a row, so one is kept. Nothing ends its row early.
    static PARSER: RefCell<csv::Reader<Cursor<Vec<u8>>>> = csv::ReaderBuilder::new()
        .delimiter(BORDER)
        .terminator(csv::Terminator::Any(BORDER - 1))
        .has_headers(false)
        .flexible(true)
        .from_reader(Cursor::default())
        .into();
}

/// Returns the first of the delimiters that a row holds. A tab after a comma only lines cells up.
pub(crate) fn delimiter_of(row: &str) -> Option<char> {
    let mut marks = masked(row.trim());
    if marks.contains('\t') {
        marks = marks.replace(",\t", ",").replace(";\t", ";").into();
    }
    DELIMITERS.into_iter().find(|&delimiter| marks.contains(delimiter))
}

/// Cuts a row at the delimiters that stand outside quotes and brackets.
pub(crate) fn pieces<'a>(mut row: &'a str, delimiters: &[char]) -> Vec<&'a str> {
    let marks = masked(row);
    let cut = |marks: &str| {
        let piece = &row[..marks.len()];
        row = row.get(marks.len() + 1..).unwrap_or_default();
        piece.trim()
    };
    let is_wanted = |piece: &&str| !piece.is_empty() || !delimiters.contains(&' ');
    marks.split(delimiters).map(cut).filter(is_wanted).take(MOST_CELLS + 1).collect()
}

/// Returns the cells of a row, without their quotes and space, and without the empty ones at its end.
pub(crate) fn split(row: &str, delimiters: &[char]) -> Result<Vec<String>, Failure> {
    let (pieces, mut record) = (pieces(row, delimiters), csv::StringRecord::new());
    if row.matches('"').count() % 2 == 1 {
        return Err("a closing quotation mark is missing".into());
    } else if pieces.len() > MOST_CELLS {
        return Err(format!("the limit is {MOST_CELLS} cells in a row").into());
    }
    let bytes = Vec::from_iter(pieces.into_iter().map(str::as_bytes)).join(&BORDER);
    PARSER.with_borrow_mut(|parser| {
        parser.seek_raw(SeekFrom::Start(0), csv::Position::new())?;
        *parser.get_mut() = Cursor::new(bytes);
        parser.read_record(&mut record)
    })?;
    let mut cells = Vec::from_iter(record.iter().map(|cell| cell.trim().to_owned()));
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    Ok(cells)
}

/// Returns the items of a list such as `0-1, 1-2` or `[(0, 1)(1, 2)]`, which any delimiter separates.
pub(crate) fn items(list: &str) -> Result<Vec<String>, Failure> {
    // The brackets of `(0,1)` and `((1+1),3)` are those of one item.
    let is_list = |inside: &&str| {
        let marks = masked(inside);
        let mut words = marks.split(DELIMITERS).filter(|word| word.contains(char::is_alphanumeric));
        words.all(|word| word.contains('-') && !word.contains('^'))
    };
    let list = inside_brackets(list).filter(is_list).unwrap_or(list);
    split(&list.replace(")(", ") (").replace(['\r', '\n'], " "), &DELIMITERS)
}

/// Blanks out what stands in quotes or in matching brackets. Every other byte keeps its place.
pub(crate) fn masked(row: &str) -> Cow<'_, str> {
    if !row.contains(['"', '(', '[', '{']) {
        return row.into();
    }
    let has_brackets = is_balanced(&String::from_iter(row.split('"').step_by(2)));
    let (mut depth, mut is_quoted) = (0, false);
    let mask = |byte: u8| {
        let before = depth;
        is_quoted ^= byte == b'"';
        depth = deepen(depth, byte).filter(|_| has_brackets && !is_quoted).unwrap_or(depth);
        if is_quoted || depth.min(before) > 0 { b'_' } else { byte }
    };
    String::from_utf8(row.bytes().map(mask).collect()).expect("whole characters are blanked").into()
}

/// Returns what is inside brackets that enclose the whole text.
pub(crate) fn inside_brackets(text: &str) -> Option<&str> {
    let strip = |(open, close)| text.trim().strip_prefix(open)?.strip_suffix(close);
    [('(', ')'), ('[', ']'), ('{', '}')].into_iter().find_map(strip).filter(|it| is_balanced(it))
}

pub(crate) fn is_balanced(text: &str) -> bool {
    text.bytes().try_fold(0, deepen) == Some(0)
}

/// Returns how many brackets are open after `mark`, or `None` if it closes one too many.
fn deepen(depth: usize, mark: u8) -> Option<usize> {
    (depth + usize::from(b"([{".contains(&mark))).checked_sub(usize::from(b")]}".contains(&mark)))
}

/// Whether `text` is one of the `words`, which bars separate, in any letter case.
pub(crate) fn is_among(text: &str, words: &str) -> bool {
    let may_be_word = text.len() < 30 && !text.starts_with(|first: char| first.is_ascii_digit());
    may_be_word
        .then(|| text.to_lowercase())
        .is_some_and(|text| words.split('|').any(|it| it == text))
}

/// Whether a cell holds what programs write where they have no value, in any language.
pub(crate) fn is_missing(cell: &str) -> bool {
    let is_error = cell.len() > 1 && cell.starts_with('#') && !cell.contains(char::is_lowercase);
    is_error && !cell[1..].starts_with(char::is_numeric)
        || cell.starts_with("Err:")
        || is_among(cell, "-|–|—|?|na|<na>|nan|nat|null|none|\\n|inf|-inf|infinity|missing|tbd")
        || is_among(cell, "n/a|n.a.|n/d|n.d.|k.a.|k. a.|n.v.|n.v.t.|н/д")
}

/// Whether a cell has letters, and no number that stands free as in `ca. 3`.
pub(crate) fn is_word(cell: &str) -> bool {
    let mut pieces = cell.split(|mark: char| !mark.is_alphanumeric() && mark != '_');
    cell.contains(|mark: char| mark.is_alphabetic() || mark == char::REPLACEMENT_CHARACTER)
        && !pieces.any(|piece| piece.starts_with(char::is_numeric))
        && !cell.starts_with(['#', '@'])
        && !is_missing(cell)
}
