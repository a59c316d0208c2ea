//! The vertex that a cell names. A name that could mean two things is refused.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::board::Board;
use crate::support::input::{Reader, Shape};
use crate::support::{Failure, cells, lists, quote, tables};

/// Graphviz refuses much longer labels.
const LONGEST_NAME: usize = 2000;
const OTHER_QUOTES: [(char, char); 4] = [('\'', '\''), ('‘', '’'), ('“', '”'), ('„', '“')];
const LITERAL: &str = "pass --literal-names if every name is meant as it is written";

/// Builds a board from the names at the ends of its moves.
#[derive(Default)]
pub(super) struct Names {
    is_literal: bool,
    board: Board,
    /// The vertex of each name, without the differences that people overlook.
    spellings: HashMap<String, usize>,
}

impl Names {
    pub(super) fn new(is_literal: bool) -> Self {
        Self { is_literal, ..Self::default() }
    }

    pub(super) fn add(&mut self, from: &str, to: Option<&str>) -> Result<(), Failure> {
        let from = self.vertex(from)?;
        to.map_or(Ok(()), |to| self.vertex(to).map(|to| self.board.add_move(from, to)))
    }

    pub(super) fn finish(mut self) -> Result<Board, Failure> {
        self.board.drop_repeated_moves();
        let board = self.board;
        let stuck = Vec::from_iter(board.vertices().filter(|&at| board.options(at).is_empty()));
        // pandas writes a cell with a list as `['b', 'c']`.
        let is_gap = |mark| cells::DELIMITERS.contains(&mark) || "[]'/-，、".contains(mark);
        let is_list = |name: &&str| {
            let words = Vec::from_iter(name.split(is_gap).filter(|word| !word.is_empty()));
            let known = words.iter().filter(|word| board.find(word).is_some()).count();
            // The number `1,500` is in doubt only if both its parts are vertices.
            let enough = if lists::is_number(name) { words.len() } else { 1 };
            known >= enough && (words.len() > 1 || name.starts_with('['))
        };
        let list = stuck.iter().map(|&at| board.name(at)).find(is_list);
        if stuck.len() == board.vertices().len() {
            return Err("it holds no move. Write one in each row, such as a,b or a -> b".into());
        } else if let Some(name) = list.filter(|_| !self.is_literal).map(quote) {
            let advice = format!("Write each move in a row of its own, or {LITERAL}");
            return Err(format!("{name} may be several vertices. {advice}").into());
        }
        Ok(board)
    }

    fn vertex(&mut self, cell: &str) -> Result<usize, Failure> {
        if let Some(vertex) = self.board.find(cell) {
            return Ok(vertex);
        }
        let name = read(cell, self.is_literal)?;
        let vertex = self.board.add_vertex(&name);
        let other = *self.spellings.entry(plain_spelling(&name)).or_insert(vertex);
        if other != vertex && !self.is_literal {
            let both = format!("{} and {}", quote(self.board.name(other)), quote(&name));
            let advice = format!("Spell them alike, or {LITERAL}");
            return Err(format!("{both} may be one vertex or two. {advice}").into());
        }
        Ok(vertex)
    }
}

/// Returns the name in a cell.
pub(super) fn read(cell: &str, is_literal: bool) -> Result<String, Failure> {
    let strip = |&(open, close): &(char, char)| cell.strip_prefix(open)?.strip_suffix(close);
    // An accent may be a part of its letter, or a character of its own.
    let name: String = OTHER_QUOTES.iter().find_map(strip).unwrap_or(cell).trim().nfc().collect();
    // The second kind reverses the text after it, and so could disguise a row of the table.
    let is_control = |mark: char| mark.is_control() || ('\u{202a}'..='\u{202e}').contains(&mark);
    let is_absent = cells::is_missing(&name) || cells::is_among(&name, tables::TOTALS);
    let fault = if name.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        "is in an unknown encoding; save the file as UTF-8".to_owned()
    } else if name.is_empty() || name.len() > LONGEST_NAME {
        format!("is empty, or longer than {LONGEST_NAME} bytes")
    } else if name.contains(is_control) {
        "holds a tab or a control character".to_owned()
    } else if is_literal {
        return Ok(name);
    } else if is_absent || name.starts_with('#') {
        let advice = "Leave the cell empty, put a space after a comment's #";
        format!("may be a missing value, a total or a comment. {advice}, or {LITERAL}")
    } else {
        return by_value(&name).map_err(|cause| format!("{cause}; or {LITERAL}").into());
    };
    Err(format!("the name {} {fault}", quote(&name)).into())
}

/// Names a formatted number by its value, since pandas writes 2 as `2.0`, and Excel as `2E+00`.
fn by_value(name: &str) -> Result<String, Failure> {
    let digits = name.replace(['\u{a0}', '\u{202f}'], "");
    let decimals = digits.split_once('.').map(|(_, decimals)| decimals);
    // Three decimals may be thousands, so the reader of numbers refuses them.
    let is_whole = decimals.is_some_and(|it| it.len() == 3 || it.trim_matches('0').is_empty());
    let is_formatted = is_whole || digits != name || digits.contains('+');
    if digits.parse::<f64>().is_ok() && is_formatted {
        return Ok(Reader::default().integer(name)?.to_string());
    }
    Ok(name.replace('\u{a0}', " "))
}

/// Removes the differences between `Start` and `start`, `(1,2)` and `(1, 2)`, or `01000` and `1,000`.
fn plain_spelling(name: &str) -> String {
    // Nearly every name of a large graph is a plain number.
    if name.bytes().all(|byte| byte.is_ascii_digit()) && !name.starts_with('0') {
        return name.to_owned();
    }
    let name = String::from_iter(name.nfkc().filter(|&mark| mark != '\u{200b}')).to_lowercase();
    let is_numeral = name.chars().all(|mark| mark.is_ascii_digit() || ",._' ".contains(mark));
    match is_numeral.then(|| Reader::default().cell(&name, Shape::Heaps)) {
        Some(Ok(value)) => value.to_string(),
        _ => Vec::from_iter(name.split_whitespace()).join(" ").replace(", ", ","),
    }
}
