//! The vertex that a cell names. A name that could mean two things is refused.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::board::Board;
use crate::support::input::{Reader, Shape};
use crate::support::{Failure, cells, quote, tables};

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
        let is_list = |name: &&str| {
            name.contains(' ') && name.split(' ').all(|word| board.find(word).is_some())
        };
        if stuck.len() == board.vertices().len() {
            return Err("it holds no move. Write one in each row, such as a,b or a -> b".into());
        } else if !self.is_literal
            && let Some(name) = stuck.iter().map(|&at| board.name(at)).find(is_list)
        {
            return Err(format!(
                "{} may be several vertices. Separate them by commas, or {LITERAL}",
                quote(name)
            )
            .into());
        }
        Ok(board)
    }

    fn vertex(&mut self, cell: &str) -> Result<usize, Failure> {
        if let Some(vertex) = self.board.find(cell) {
            return Ok(vertex);
        }
        let name = read(cell, self.is_literal)?;
        let vertex = self.board.add_vertex(&name);
        match *self.spellings.entry(plain_spelling(&name)).or_insert(vertex) {
            other if other != vertex && !self.is_literal => {
                let (name, other) = (quote(&name), quote(self.board.name(other)));
                Err(format!(
                    "{other} and {name} may be one vertex or two. Spell them alike, or {LITERAL}"
                )
                .into())
            }
            _ => Ok(vertex),
        }
    }
}

/// Returns the name in a cell. A number is named by its value, since pandas writes 2 as `2.0`.
pub(super) fn read(cell: &str, is_literal: bool) -> Result<String, Failure> {
    let unquoted =
        OTHER_QUOTES.iter().find_map(|&(open, close)| cell.strip_prefix(open)?.strip_suffix(close));
    // An accent may be a part of its letter, or a character of its own.
    let name: String = unquoted.unwrap_or(cell).replace('\u{a0}', " ").trim().nfc().collect();
    let is_float = name.parse::<f64>().is_ok() && !is_literal;
    let fault = if name.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        "is in an unknown encoding; save the file as UTF-8".to_owned()
    } else if name.is_empty() || name.len() > LONGEST_NAME {
        format!("is empty, or longer than {LONGEST_NAME} bytes")
    } else if name
        .contains(|mark: char| mark.is_control() || ('\u{202a}'..='\u{202e}').contains(&mark))
    {
        "holds a tab or a control character".to_owned()
    } else if !is_literal
        && (cells::is_missing(&name)
            || name.starts_with('#')
            || cells::is_among(&name, tables::TOTALS))
    {
        format!(
            "may be a missing value, a total or a comment. Leave the cell empty, put a space after a comment's #, or {LITERAL}"
        )
    } else if is_float && name.contains('+') && !name.starts_with('+') {
        let value = Reader::default().cell(name.trim_start_matches('-'), Shape::Heaps)?;
        return Ok(if name.starts_with('-') { -value } else { value }.to_string());
    } else {
        // Three zeros may be thousands.
        let is_whole = |&(whole, rest): &(&str, &str)| {
            is_float && !whole.is_empty() && rest != "000" && rest.bytes().all(|byte| byte == b'0')
        };
        return Ok(name
            .split_once('.')
            .filter(is_whole)
            .map_or(&name[..], |(whole, _)| whole)
            .to_owned());
    };
    Err(format!("the name {} {fault}", quote(&name)).into())
}

/// Removes the differences between `Start` and `start`, `(1,2)` and `(1, 2)`, or `1000`, `01000` and `1,000`.
fn plain_spelling(name: &str) -> String {
    let is_numeral =
        name.chars().all(|mark| mark.is_ascii_digit() || ",._' \u{202f}".contains(mark));
    let value = (is_numeral || name.parse::<f64>().is_ok() && name.len() < 5)
        .then(|| Reader::default().cell(name.trim_end_matches(".000"), Shape::Heaps).ok());
    value.flatten().map_or_else(
        || {
            Vec::from_iter(name.split_whitespace())
                .join(" ")
                .replace(", ", ",")
                .replace('\u{200b}', "")
                .to_lowercase()
        },
        |value| value.to_string(),
    )
}
