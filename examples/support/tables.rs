//! The one reader of tables of numbers. It finds the header, and the columns that hold the data.

use std::collections::VecDeque;

use super::cells::{self, DELIMITERS, delimiter_of, is_among, is_word};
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
    pub(crate) header: Option<Row>,
    /// The delimiter, and whether each column holds data, if a header names several.
    columns: Option<(char, Vec<bool>)>,
    /// How many empty columns stand at the left.
    indent: usize,
    /// How many rows have been read, and the lines and values of the first two, if they may be counts.
    read: usize,
    counts: Vec<(usize, usize)>,
}

impl<'a> Table<'a> {
    /// `is_data` accepts rows that are data although they are no numbers.
    pub(crate) fn new(
        mut lines: Lines<'a>,
        shape: Shape,
        is_data: fn(&str) -> bool,
    ) -> Result<Self, Failure> {
        let is_first = |above: &[Row], row: &Row| is_data(&row.text) || starts_numbers(above, row);
        let mut top = lines.rows(is_first)?;
        if top.iter().all(|row| is_word(&row.text) && !is_first(&[], row)) {
            return Err("the input is empty, or holds only words".into());
        }
        // A row below the header that cannot be one is spoilt data, and is refused when its turn comes.
        let (first, above) = top.split_last().expect("a row is no word");
        let delimiter = delimiter_of(&first.text).unwrap_or('\t');
        let place = above.iter().rposition(|row| is_header(&split(row, delimiter)));
        let mut ahead = VecDeque::from(top.split_off(place.map_or(0, |place| place + 1)));
        let margin = |row: &Row| row.text.trim_start_matches(' ').find(|it| !"\t;|,".contains(it));
        if place.is_some() || margin(&ahead[0]) > Some(0) {
            ahead.extend(lines.rows(|_, _| false)?);
        }
        let indent = ahead.iter().filter_map(margin).min().filter(|_| shape != Shape::Places);
        let (header, indent, counts) = (top.pop(), indent.unwrap_or(0), Vec::new());
        let judge =
            |row: &Row| columns(row, &ahead, delimiter, shape).map_err(|cause| row.fault(cause));
        let columns = header.as_ref().map_or(Ok(None), judge)?.map(|is_kept| (delimiter, is_kept));
        Ok(Self { lines, shape, ahead, header, columns, indent, read: 0, counts })
    }

    /// Returns the next row of data. It fails once a first row turns out to count what follows it.
    pub(crate) fn next(&mut self) -> Result<Option<Row>, Failure> {
        let next = self.ahead.pop_front().map_or_else(|| self.lines.row(), |row| Ok(Some(row)))?;
        let is_top = self.header.is_none() && self.counts.len() == self.read;
        // Where the game counts the numbers of a row, no row above needs to.
        let is_list = is_top && !matches!(self.shape, Shape::Exactly(_));
        let width = |row| self.cells(row, Shape::Heaps).map_or(0, |cells| cells.len());
        let count = match &next {
            None => self.counts.first().filter(|(_, n)| *n > 0 && *n == self.read - 1),
            Some(row) => self.counts.last().filter(|(_, n)| is_list && *n > 1 && *n == width(row)),
        };
        if let Some((line, count)) = count {
            let advice = "Put # and a space before a count, or else a header above it";
            let fault = format!("line {line}: {count} may count the numbers below it. {advice}");
            return Err(fault.into());
        } else if let Some(row) = next.as_ref().filter(|_| is_top && self.read < 2) {
            let text = row.text.trim_matches(|mark| mark == '"' || DELIMITERS.contains(&mark));
            self.counts.extend(text.parse().map(|count| (row.number, count)));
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
            let cells = lists::read(&row.text, shape)?;
            let indent = cells.iter().take(self.indent).take_while(|cell| cell.is_empty()).count();
            return Ok(cells.into_iter().skip(indent).collect());
        };
        let mut cells = cells::split(&row.text, &[*delimiter])?;
        if cells.len() > is_kept.len() {
            let (cells, names) = (cells.len(), is_kept.len());
            return Err(format!("it has {cells} cells, and the header has {names}").into());
        } else if !is_kept.contains(&true) {
            return Err("every column is an index or words; rename the one with the numbers".into());
        }
        check_total(&cells)?;
        cells.resize(is_kept.len(), String::new());
        Ok(cells.into_iter().zip(is_kept).filter_map(|(cell, kept)| kept.then_some(cell)).collect())
    }

    /// Returns the cells of the one position that the table holds, with the numbers of their lines.
    pub(super) fn position(mut self) -> Result<Vec<(usize, String)>, Failure> {
        self.ahead.extend(self.lines.rows(|_, _| false)?);
        if let Some(number) = self.unwrapped()? {
            return Ok(vec![(self.ahead[0].number, number)]);
        }
        let (rows, mut position) = (self.ahead.len(), Vec::new());
        let has_header = self.header.is_some();
        let each =
            if has_header && rows > 1 { Shape::Exactly(1) } else { self.shape.of_each(rows) };
        while let Some(row) = match self.shape {
            // The game counts the numbers, and would find that a count is one too many.
            Shape::Exactly(_) => self.ahead.pop_front(),
            _ => self.next()?,
        } {
            let cells = self.cells(&row, each).map_err(|cause| row.fault(cause))?;
            let has_gap = rows > 1 && row.follows_gap && (has_header || self.read > 1);
            if rows > 1 && cells.len() != 1 && cells.iter().all(|cell| is_number(cell)) {
                let fault = "is part of a table, and a position is one row or one column. Write \
                             thousands without spaces, and # and a space before a title, or pass \
                             the table as standard input to solve each row";
                return Err(row.fault(format_args!("{} {fault}", quote(&row.text))));
            } else if has_gap && self.shape == Shape::Places {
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
        let is_wrapped = self.header.is_none()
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
fn starts_numbers(above: &[Row], row: &Row) -> bool {
    let (text, delimiter) = (&row.text, delimiter_of(&row.text).unwrap_or('\t'));
    let is_bare = text.contains(|mark: char| mark.is_ascii_digit() || "([{".contains(mark))
        && !text.contains(|mark: char| mark.is_alphabetic() && !"eE".contains(mark))
        && !text.split(|mark: char| !mark.is_alphanumeric()).any(is_word)
        && !lists::is_date(text.trim_end_matches(DELIMITERS));
    let is_named = |above: &Row| {
        let (names, cells) = (split(above, delimiter), split(row, delimiter));
        let fits = is_header(&names) && (2..=names.len()).contains(&cells.len());
        fits && cells.iter().any(|cell| is_number(cell))
    };
    is_bare || text.starts_with('@') || above.last().is_some_and(is_named)
}

/// A row that cannot be split is reported when it is read.
fn split(row: &Row, delimiter: char) -> Vec<String> {
    cells::split(&row.text, &[delimiter]).unwrap_or_default()
}

/// Returns whether each column holds data, or `None` if the header is only a title.
fn columns(
    header: &Row,
    rows: &VecDeque<Row>,
    delimiter: char,
    shape: Shape,
) -> Result<Option<Vec<bool>>, String> {
    let (names, body) = (split(header, delimiter), rows.iter().map(|row| split(row, delimiter)));
    let is_kept = data_columns(&names, body.clone());
    // Words with spaces between them are a title, unless they name a column of labels.
    let width = split(&rows[0], delimiter).len();
    let has_labels = is_kept.contains(&false) && width == names.len();
    let is_title = names.len() < 2 || delimiter == ' ' && !has_labels;
    let holds = |(row, number): (Vec<String>, usize)| row.len() > 1 && row[0].parse() == Ok(number);
    // pandas and R print row numbers without a name above them, so there one row is enough.
    let is_numbered = (rows.len() > 1
        || width == names.len() + 1 && rows[0].text.starts_with(['0', '"']))
        && (0..2).any(|start| body.clone().zip(start..).all(holds));
    let is_read = if is_title { delimiter == ' ' } else { is_kept[0] };
    if is_numbered && is_read && !matches!(shape, Shape::Exactly(_)) {
        let advice = "If it does, head it id. If not, put # and a space before the header";
        return Err(format!("the first column may number the rows. {advice}"));
    }
    if is_title { Ok(None) } else { check_total(&names).map(|()| Some(is_kept)) }
}

fn check_total(cells: &[String]) -> Result<(), String> {
    let fault =
        |label: &String| format!("{} may add up the others; remove or rename it", quote(label));
    cells.iter().find(|cell| is_among(cell, TOTALS)).map(fault).map_or(Ok(()), Err)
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
    let is_data = |place: usize| {
        let (name, [is_filled, has_word, has_number]) = (&names[place], contents[place]);
        let is_index = place < first
            || is_among(name, "#|index|no.|nr|nr.|name|label|unnamed: 0")
            || name.rsplit([' ', '_']).next().is_some_and(|word| is_among(word, "id"));
        !is_index && (is_filled || !name.is_empty()) && (has_number || !has_word)
    };
    (0..names.len()).map(is_data).collect()
}
