//! The one reader of tables of numbers. It finds the header, and the columns that hold the data.

use std::collections::VecDeque;

use super::cells::{self, delimiter_of, is_among, is_word};
use super::lists::{self, Shape, is_number};
use super::text::{Lines, Row};
use super::{Failure, quote};

/// Equal lines of this many digits may be one number that an editor has wrapped.
const WRAPPED_WIDTH: usize = 40;
pub(crate) const TOTALS: &str =
    "total|totals|grand total|sum|summe|gesamt|somme|suma|totale|totaal|итого|合計|合计";

/// The rows below the titles and the header. They are read only as needed, unless there are columns to judge.
pub(crate) struct Table<'a> {
    lines: Lines<'a>,
    shape: Shape,
    ahead: VecDeque<Row>,
    has_header: bool,
    /// The delimiter, and whether each column holds data, if a header names several.
    columns: Option<(char, Vec<bool>)>,
    /// How many empty columns stand at the left.
    indent: usize,
    /// How many rows have been read, and those of the first two that hold only a small number.
    read: usize,
    counts: [Option<(usize, usize)>; 2],
}

impl<'a> Table<'a> {
    /// `is_data` accepts rows that are data although they are no numbers.
    pub(crate) fn new(
        mut lines: Lines<'a>,
        shape: Shape,
        is_data: fn(&str) -> bool,
    ) -> Result<Self, Failure> {
        let mut top = lines.rows(|above, row| {
            let above = above.iter().rfind(|row| !row.is_comment());
            !row.is_comment() && (is_data(&row.text) || starts_numbers(above, &row.text))
        })?;
        top.retain(|row| !row.is_comment());
        let is_words =
            |row: &Row| is_word(&row.text) && !is_data(&row.text) && !row.text.contains('@');
        if top.iter().all(is_words) {
            return Err("the input is empty, or holds only words".into());
        }
        let mut ahead = VecDeque::from_iter(top.pop());
        // A row that cannot be a header is spoilt data, and is refused when its turn comes.
        let header = loop {
            let delimiter = delimiter_of(&ahead[0].text).unwrap_or('\t');
            let Some(row) = top.pop() else { break None };
            match cells::split(&row.text, delimiter) {
                Ok(names) if is_header(&names) => break Some((delimiter, names)),
                _ => ahead.push_front(row),
            }
        };
        let start = ahead[0].text.trim_start_matches(' ').chars();
        let indent =
            start.take_while(|&mark| "\t;|,".contains(mark) && shape != Shape::Places).count();
        let (has_header, counts) = (header.is_some(), [None; 2]);
        let mut table =
            Self { lines, shape, ahead, has_header, columns: None, indent, read: 0, counts };
        if let Some((delimiter, names)) = header.filter(|(_, names)| names.len() > 1) {
            table.read_ahead()?;
            let rows = table.ahead.iter().filter_map(|row| cells::split(&row.text, delimiter).ok());
            let is_kept = data_columns(&names, rows);
            // Words with spaces between them are a title, unless they name a column of labels.
            let is_title = delimiter == ' '
                && (!is_kept.contains(&false)
                    || table.ahead[0].text.split_whitespace().count() != names.len());
            table.columns = (!is_title).then_some((delimiter, is_kept));
        }
        Ok(table)
    }

    fn read_ahead(&mut self) -> Result<(), Failure> {
        let rows = self.lines.rows(|_, _| false)?;
        self.ahead.extend(rows.into_iter().filter(|row| !row.is_comment()));
        Ok(())
    }

    /// Returns the next row of data. It fails once a first row turns out to count what follows it.
    pub(crate) fn next(&mut self) -> Result<Option<Row>, Failure> {
        let mut next =
            self.ahead.pop_front().map_or_else(|| self.lines.row(), |row| Ok(Some(row)))?;
        while next.as_ref().is_some_and(Row::is_comment) {
            next = self.lines.row()?;
        }
        let (count, found) = match &next {
            None => (self.counts[0], self.read - 1),
            Some(row) if matches!(self.read, 1 | 2) => {
                let width = self.cells(row, Shape::Heaps).map_or(0, |cells| cells.len());
                (
                    self.counts[self.read - 1].filter(|_| width > 1 && self.counts[0].is_some()),
                    width,
                )
            }
            Some(_) => (None, 0),
        };
        if let Some((line, count)) = count.filter(|&(_, count)| count == found && count > 0) {
            let advice =
                "Start it with # and a space if it is a count, or else put a header above it";
            return Err(
                format!("line {line}: {count} may count the numbers below it. {advice}").into()
            );
        }
        let may_count = !self.has_header && !matches!(self.shape, Shape::Exactly(_));
        if let Some((row, count)) = next.as_ref().zip(self.counts.get_mut(self.read))
            && may_count
        {
            let text =
                row.text.trim_matches(|mark| mark == '"' || cells::DELIMITERS.contains(&mark));
            *count = text.parse().ok().map(|count| (row.number, count));
        }
        self.read += 1;
        Ok(next)
    }

    pub(crate) fn has_columns(&self) -> bool {
        self.columns.is_some()
    }

    /// Returns the cells of a row that hold its numbers.
    pub(crate) fn cells(&self, row: &Row, shape: Shape) -> Result<Vec<String>, Failure> {
        let Some((delimiter, is_kept)) = &self.columns else {
            let mut cells = lists::read(&row.text, shape)?;
            cells
                .drain(..cells.iter().take(self.indent).take_while(|cell| cell.is_empty()).count());
            return Ok(cells);
        };
        let mut cells = cells::split(&row.text, *delimiter)?;
        if cells.len() > is_kept.len() {
            let (cells, names) = (cells.len(), is_kept.len());
            return Err(format!("it has {cells} cells, and the header has {names}").into());
        } else if !is_kept.contains(&true) {
            return Err("every column is an index or words; rename the one with the numbers".into());
        } else if let Some(label) = cells.iter().find(|cell| is_among(cell, TOTALS)) {
            return Err(
                format!("{} may add up the other rows; remove or rename it", quote(label)).into()
            );
        }
        cells.resize(is_kept.len(), String::new());
        Ok(cells.into_iter().zip(is_kept).filter_map(|(cell, kept)| kept.then_some(cell)).collect())
    }

    /// Returns the cells of the one position that the table holds, with the numbers of their lines.
    pub(super) fn position(mut self) -> Result<Vec<(usize, String)>, Failure> {
        self.read_ahead()?;
        if let Some(number) = self.unwrapped()? {
            return Ok(vec![(self.ahead[0].number, number)]);
        }
        let (rows, mut position) = (self.ahead.len(), Vec::new());
        let each =
            if self.has_header && rows > 1 { Shape::Exactly(1) } else { self.shape.of_each(rows) };
        while let Some(row) = self.next()? {
            let cells = self.cells(&row, each).map_err(|cause| row.fault(cause))?;
            if rows > 1 && cells.len() != 1 && cells.iter().all(|cell| is_number(cell)) {
                let advice = "Write thousands without spaces, and # and a space before a title, \
                              or pass the table as standard input to solve each row";
                let fault = format!(
                    "{} is part of a table, and a position is one row or one column",
                    quote(&row.text)
                );
                return Err(row.fault(format_args!("{fault}. {advice}")));
            } else if self.shape == Shape::Places
                && rows > 1
                && row.follows_gap
                && (self.has_header || self.read > 1)
            {
                return Err(row.fault("an empty row comes before it; write 0 there, or remove it"));
            }
            position.extend(cells.into_iter().map(|cell| (row.number, cell)));
        }
        Ok(position)
    }

    /// Joins equal lines of many digits, if only one number can be meant.
    fn unwrapped(&self) -> Result<Option<String>, Failure> {
        let lines = Vec::from_iter(self.ahead.iter().map(|row| row.text.trim()));
        let [full @ .., last] = &lines[..] else { return Ok(None) };
        let width = full.first().map_or(0, |line| line.len());
        let is_wrapped = !self.has_header
            && width >= last.len().max(WRAPPED_WIDTH)
            && full.iter().all(|line| line.len() == width)
            && lines.iter().all(|line| line.bytes().all(|byte| byte.is_ascii_digit()));
        match self.shape {
            Shape::Exactly(count) => Ok((is_wrapped && count == 1).then(|| lines.concat())),
            _ if is_wrapped => Err(self.ahead[0].fault(
                "the lines may be one wrapped number or several. For one, end all but the \
                 last with \\. For several, put a header above them",
            )),
            _ => Ok(None),
        }
    }
}

/// Whether a row is the first of numbers: it has no letters, or it has a number under a name.
fn starts_numbers(above: Option<&Row>, row: &str) -> bool {
    let mut words = row.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_bare = row.contains(|mark: char| mark.is_ascii_digit() || "([{".contains(mark))
        && words.all(|word| {
            word.chars().all(|mark| mark.is_numeric() || "eE".contains(mark)) && !is_word(word)
        })
        && !lists::is_date(row.trim_end_matches(cells::DELIMITERS));
    let split = |row, of| cells::split(row, delimiter_of(of).unwrap_or('\t')).unwrap_or_default();
    let is_named = |names: Vec<String>| {
        let cells = split(row, row);
        is_header(&names)
            && (2..=names.len()).contains(&cells.len())
            && cells.iter().any(|cell| is_number(cell))
    };
    is_bare || row.starts_with('@') || above.is_some_and(|above| is_named(split(&above.text, row)))
}

/// No cell of a header is a number, and a header of one cell is a word.
pub(crate) fn is_header(names: &[String]) -> bool {
    let is_name = |name: &&String| name.split(' ').next().is_some_and(is_word) || *name == "#";
    match Vec::from_iter(names.iter().filter(|name| !name.is_empty()))[..] {
        [name] => is_word(name),
        ref names => !names.is_empty() && names.iter().all(is_name),
    }
}

/// Returns for each column whether it holds data, and not an index, words or nothing at all.
pub(crate) fn data_columns(names: &[String], rows: impl Iterator<Item = Vec<String>>) -> Vec<bool> {
    // Whether each column has anything, a word, and a number.
    let mut contents = vec![[false; 3]; names.len()];
    for row in rows {
        for (has, cell) in contents.iter_mut().zip(&row) {
            *has = [has[0] || !cell.is_empty(), has[1] || is_word(cell), has[2] || is_number(cell)];
        }
    }
    let first = names.iter().position(|name| !name.is_empty()).unwrap_or(0);
    let is_data =
        |(place, (name, [is_filled, has_word, has_number])): (usize, (&String, [bool; 3]))| {
            let is_index = place < first
                || is_among(name, "#|index|no.|nr|nr.|name|label|unnamed: 0")
                || name.rsplit([' ', '_']).next().is_some_and(|word| is_among(word, "id"));
            !is_index && (is_filled || !name.is_empty()) && (has_number || !has_word)
        };
    names.iter().zip(contents).enumerate().map(is_data).collect()
}
