//! Splits a row into cells, and tells what a cell holds.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Cursor, SeekFrom};

use super::Failure;

pub(crate) const DELIMITERS: [char; 5] = ['\t', ';', '|', ',', ' '];
/// The most cells in a row.
const MOST_CELLS: usize = 10_000_000;
/// Stands for a delimiter inside brackets, which `csv` does not know. UTF-8 never holds this byte.
const HIDDEN: u8 = 0xff;

thread_local! {
    /// A parser takes far longer to build than to read a row, so one is kept for each delimiter.
    static PARSERS: RefCell<BTreeMap<u8, csv::Reader<Cursor<Vec<u8>>>>> = RefCell::default();
}

/// Returns the first of the delimiters that a row holds. A tab after a comma only lines cells up.
pub(crate) fn delimiter_of(row: &str) -> Option<char> {
    let mut marks = masked(row.trim());
    if marks.contains('\t') {
        marks = marks.replace(",\t", ",").replace(";\t", ";").into();
    }
    DELIMITERS.into_iter().find(|&delimiter| marks.contains(delimiter))
}

/// Returns the cells of a row, without their quotes and space, and without the empty ones at its end.
pub(crate) fn split(row: &str, delimiter: char) -> Result<Vec<String>, Failure> {
    if row.matches('"').count() % 2 == 1 {
        return Err("a closing quotation mark is missing".into());
    } else if row.matches(delimiter).count() >= MOST_CELLS {
        return Err(format!("the limit is {MOST_CELLS} cells in a row").into());
    }
    let (delimiter, mut bytes) = (delimiter as u8, Vec::with_capacity(row.len()));
    for (byte, mark) in row.bytes().zip(masked(row).bytes()) {
        // To `csv`, a quotation mark after a space is part of the cell.
        let is_padding = byte == b' ' || byte == b'\t' && byte != delimiter;
        if !is_padding || bytes.last().is_some_and(|&last| last != delimiter) {
            bytes.push(if byte == delimiter && mark != byte { HIDDEN } else { byte });
        }
    }
    let mut record = csv::ByteRecord::new();
    PARSERS.with_borrow_mut(|parsers| {
        let parser = parsers.entry(delimiter).or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(<_>::default())
        });
        parser.seek_raw(SeekFrom::Start(0), csv::Position::new())?;
        *parser.get_mut() = Cursor::new(bytes);
        parser.read_byte_record(&mut record)
    })?;
    let text = |cell: &[u8]| {
        let bytes = cell.iter().map(|&byte| if byte == HIDDEN { delimiter } else { byte });
        String::from_utf8_lossy(&Vec::from_iter(bytes)).trim().to_owned()
    };
    let mut cells = Vec::from_iter(record.iter().map(text));
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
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
    let list = inside_brackets(list).filter(is_list).unwrap_or(list).replace(")(", ") (");
    let marks = masked(&list);
    let is_gap = |place: usize| DELIMITERS.contains(&marks.as_bytes()[place].into());
    let spaced = list.char_indices().map(|(place, mark)| if is_gap(place) { ' ' } else { mark });
    split(&String::from_iter(spaced), ' ')
}

/// Blanks out what stands in quotes or in matching brackets. Every other byte keeps its place.
pub(crate) fn masked(row: &str) -> Cow<'_, str> {
    if !['"', '(', '[', '{'].iter().any(|&mark| row.contains(mark)) {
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

/// A comment after data needs space on both sides of its sign, unlike the name `Room #2`.
pub(super) fn start_of_comment(row: &str) -> usize {
    let marks = masked(row);
    let places = [" # ", " // ", "\t# ", "\t// "].into_iter().filter_map(|sign| marks.find(sign));
    places.min().unwrap_or(row.len())
}

/// Whether a row stops in a quoted cell. The mark in `5" nail` opens none.
pub(super) fn ends_inside_quotes(row: &str) -> bool {
    let opens = |(before, _): (&str, &str)| !before.ends_with(char::is_alphanumeric);
    row.matches('"').count() % 2 == 1 && row.rsplit_once('"').is_some_and(opens)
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
    text.len() < 30 && words.split('|').any(|word| word == text.to_lowercase())
}

/// Whether a cell holds what programs write where they have no value, in any language.
pub(crate) fn is_missing(cell: &str) -> bool {
    let is_error = cell.len() > 1 && cell.starts_with('#') && !cell.contains(char::is_lowercase);
    is_error && !cell[1..].starts_with(char::is_numeric)
        || cell.starts_with("Err:")
        || is_among(cell, "-|–|—|?|na|<na>|n/a|n.a.|k.a.|nan|nat|null|none|\\n|inf|-inf|infinity")
}

/// Whether a cell has letters, and no number that stands free as in `ca. 3`.
pub(crate) fn is_word(cell: &str) -> bool {
    let mut pieces = cell.split(|mark: char| !mark.is_alphanumeric() && mark != '_');
    cell.contains(|mark: char| mark.is_alphabetic() || mark == char::REPLACEMENT_CHARACTER)
        && !pieces.any(|piece| piece.starts_with(char::is_numeric))
        && !cell.starts_with(['#', '@'])
        && !is_missing(cell)
}
