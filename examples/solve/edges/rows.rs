//! The edges in one row: two columns, a chain of arrows, or a list such as `0-1 1-2`.

use super::Layout;
use crate::support::cells::{self, delimiter_of, inside_brackets, masked, split};
use crate::support::lists::{self, Shape};
use crate::support::text::{Row, unreadable};
use crate::support::{Failure, quote};

/// Stands for all arrows as a separator.
pub(super) const ARROW: char = '→';
/// Each arrow comes before those that it starts with, and has whether it leads right and left.
const ARROWS: [(&str, [bool; 2]); 3] = [
    ("<--> <-> <=> ↔ ⟷ ⇔", [true, true]),
    ("---> --> -> ==> => –> —> → ⟶ ⇒ ➔", [true, false]),
    ("<-- <- ← ⟵", [false, true]),
];

const OTHER_FORMS: &str = "Put a name in quotes if it holds a separator, start a title with # and a \
                           space, write a Graphviz group as a -> b, c, or pass --separator";

/// Takes the two ends of an edge, or a vertex alone.
pub(crate) type Ends<'a> = dyn FnMut(&str, Option<&str>) -> Result<(), Failure> + 'a;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Edges lead one way, and any text names a vertex, so that `(0,1)` is one.
    Moves,
    /// Edges have no direction, and vertices are numbers, so that `(0,1)` is an edge.
    Branches,
}

/// How the rows of one file are written.
pub(crate) struct Form {
    pub(super) kind: Kind,
    pub(super) layout: Layout,
    pub(super) separator: char,
    pub(super) columns: [usize; 2],
    /// Which other columns may be filled.
    pub(super) ignored: Vec<bool>,
    has_dashes: bool,
}

impl Form {
    pub(crate) fn new(kind: Kind, layout: Layout) -> Self {
        let (has_dashes, ignored) = (kind == Kind::Branches, Vec::new());
        Self { kind, layout, separator: ',', columns: [0, 1], ignored, has_dashes }
    }

    /// Whether a name could hide a separator. A number cannot, and `--separator` makes the others plain text.
    fn is_wary(&self) -> bool {
        self.kind == Kind::Moves && self.layout.separator.is_none()
    }

    /// Reads `0-1` as a move if every row is of that form. Two in a row may also name two positions.
    pub(super) fn choose_dashes(&mut self, rows: &[Row], has_header: bool) -> Result<(), Failure> {
        let lists: Option<Vec<_>> = rows.iter().map(|row| self.listed(&row.text)?.ok()).collect();
        let Some(lists) = lists.filter(|_| self.is_wary()) else { return Ok(()) };
        let pair = lists.iter().position(|edges| edges.len() == 2);
        self.has_dashes |= pair.is_none();
        let fault = "it may be two moves, or a move between two names. Write each move in a row of \
                     its own, or put the header from,to above the names";
        pair.filter(|_| !has_header).map_or(Ok(()), |place| Err(rows[place].fault(fault)))
    }

    /// Returns the cells of a row, or the names in its list. A row that cannot be split is reported later.
    pub(super) fn names(&self, row: &str) -> Vec<String> {
        match (self.listed(row), self.separator_in(row)) {
            (Some(Ok(edges)), _) => edges.concat(),
            (_, ARROW) => arrows(row).iter().flat_map(|it| split(it.0, &[','])).flatten().collect(),
            (_, delimiter) => split(row, &[delimiter]).unwrap_or_default(),
        }
    }

    /// Each row of numbers may have its own separator.
    fn separator_in(&self, row: &str) -> char {
        let is_free = !self.is_wary() && !row.contains(self.separator);
        let own = || is_free.then(|| separator_of(row))?;
        self.layout.separator.or_else(own).unwrap_or(self.separator)
    }

    pub(crate) fn read(&self, row: &str, add: &mut Ends<'_>) -> Result<(), Failure> {
        let separator = self.separator_in(row);
        if let Some(edges) = self.has_dashes.then(|| self.listed(row)).flatten() {
            edges?.iter().try_for_each(|[from, to]| add(from, Some(to)))
        } else if self.is_wary() && self.is_odd(row) {
            let fault = format!("it is not two names with {separator:?} between them");
            Err(unreadable(row, format_args!("{fault}. {OTHER_FORMS}")))
        } else if separator == ARROW {
            let statements = cells::pieces(row.trim_end_matches([' ', ';']), &[';']);
            statements.iter().try_for_each(|text| self.chain(text, statements.len() == 1, add))
        } else {
            self.cells(row, &split(row, &[separator])?, add)
        }
    }

    fn cells(&self, row: &str, cells: &[String], add: &mut Ends<'_>) -> Result<(), Failure> {
        let [from, to] = self.columns;
        let start = cells.get(from).filter(|cell| !cell.is_empty());
        let start = start
            .ok_or_else(|| format!("column {} is empty, but should name a vertex", from + 1))?;
        let mut is_alone = true;
        for (place, cell) in cells.iter().enumerate().filter(|it| it.0 != from && !it.1.is_empty())
        {
            if place == to || self.layout.lists && place > to {
                is_alone = false;
                add(start, Some(cell))?;
            } else if self.layout.columns.is_none() && self.ignored.get(place) != Some(&true) {
                let (cell, from, to) = (quote(cell), from + 1, to + 1);
                let fault = format!(
                    "an edge has two ends, and {cell} is a third cell. Pass --columns {from},{to} \
                     to ignore other cells, or --lists if each ends an edge"
                );
                return Err(unreadable(row, fault));
            }
        }
        if is_alone { add(start, None) } else { Ok(()) }
    }

    /// Whether the names in a row hold another separator, or the syntax of another program.
    fn is_odd(&self, row: &str) -> bool {
        let (marks, own) = (masked(row.trim()), separator_of(row));
        // Graphviz writes groups and attributes in brackets, and Mermaid labels between bars.
        let is_foreign = |part: &str| {
            let is_group =
                part.starts_with('{') && part.contains([' ', ';']) && !part.contains(',');
            is_group || part.starts_with('|') || part.ends_with(']') && part.contains('=')
        };
        let has_notes = self.layout.columns.is_some() || !self.ignored.is_empty();
        match self.separator {
            // `0-1` alone may be a move, or the name of a vertex.
            _ if own.is_none() => self.listed(&marks).is_some(),
            ARROW | ' ' if own != Some(self.separator) => true,
            ARROW => arrows(row).iter().flat_map(|it| cells::pieces(it.0, &[';'])).any(is_foreign),
            ' ' => marks.contains(": "),
            mark if !masked(row).contains(mark) => true,
            mark => !has_notes && (arrows(row).len() > 1 || mark != ';' && marks.ends_with(';')),
        }
    }

    /// Reads a statement such as `a -> b <-> c -> d, e`. Only a whole row may be a vertex alone.
    fn chain(&self, text: &str, is_row: bool, add: &mut Ends<'_>) -> Result<(), Failure> {
        let (parts, is_directed) = (arrows(text), self.kind == Kind::Moves);
        let names: Vec<_> = parts.iter().map(|it| split(it.0, &[','])).collect::<Result<_, _>>()?;
        let starts = &names[..(names.len() - 1).max(1)];
        if starts.iter().any(|names| names.len() != 1) || !is_row && parts.len() == 1 {
            let fault = "one name must stand before each arrow, and commas go after the last";
            return Err(unreadable(text, fault));
        }
        for (place, (start, &(_, [right, left]))) in starts.iter().zip(&parts).enumerate() {
            let ends = names.get(place + 1).map_or(&[][..], Vec::as_slice);
            if is_directed || ends.is_empty() {
                add(&start[0], None)?;
            }
            for end in ends {
                let ways =
                    [(right, &start[0], end), (left && (is_directed || !right), end, &start[0])];
                ways.iter()
                    .filter(|way| way.0)
                    .try_for_each(|(_, from, to)| add(from, Some(to)))?;
            }
        }
        Ok(())
    }

    /// Returns the edges of a row, if it starts like a list of edges between numbers.
    fn listed(&self, row: &str) -> Option<Result<Vec<[String; 2]>, Failure>> {
        if !row.contains(['-', '–', '—', '−', '(', '[', '{']) || arrows(row).len() > 1 {
            return None;
        }
        let (is_free, list) = (self.kind == Kind::Branches, row.replace(['–', '—', '−'], "-"));
        let list = if is_free { list.replace("--", "-") } else { list };
        let items = cells::items(&list.replace(" - ", "-")).ok()?;
        let is_end = |end: &str| !end.is_empty() && (is_free || end.chars().all(char::is_numeric));
        let edge = |item: &String| match item.split_once('-') {
            _ if is_free && inside_brackets(item).is_some() => {
                lists::read(item, Shape::Exactly(2)).ok()?.try_into().ok()
            }
            Some((from, to))
                if from.starts_with(char::is_numeric) && is_end(from) && is_end(to) =>
            {
                Some([from, to].map(str::to_owned))
            }
            _ => None,
        };
        let fault = |item| unreadable(item, "an edge has two ends, as in 0-1 or (0,1)");
        let opens = |it: &String| edge(it).is_some() || is_free && it.starts_with(['(', '[', '{']);
        let edges = items.iter().map(|item| edge(item).ok_or_else(|| fault(item)));
        items.first().map_or(is_free, opens).then(|| edges.collect())
    }
}

/// Returns the separator of one row. An arrow in a later cell, as in `a,b,x->y`, does not count.
pub(super) fn separator_of(row: &str) -> Option<char> {
    match arrows(row)[..] {
        [(first, _), _, ..] if matches!(delimiter_of(first), None | Some(' ')) => Some(ARROW),
        _ => delimiter_of(row),
    }
}

/// Splits a row at its arrows. Each part comes with the directions of the arrow after it.
fn arrows(row: &str) -> Vec<(&str, [bool; 2])> {
    let (marks, mut parts, mut start) = (masked(row), Vec::new(), 0);
    for (place, _) in marks.match_indices(|mark| matches!(mark, '<' | '-' | '=' | '–'..='⟷')) {
        let mut all =
            ARROWS.iter().flat_map(|&(all, ways)| all.split(' ').map(move |arrow| (arrow, ways)));
        if place >= start
            && let Some((arrow, ways)) = all.find(|(arrow, _)| marks[place..].starts_with(arrow))
        {
            parts.push((&row[start..place], ways));
            start = place + arrow.len();
        }
    }
    parts.push((&row[start..], [false; 2]));
    parts
}
