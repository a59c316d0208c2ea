//! The edges in one row: two columns, a chain of arrows, or a list such as `0-1 1-2`.

use crate::support::cells::{self, delimiter_of, inside_brackets, masked};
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
    pub(super) separator: char,
    /// Whether the user named the separator. Other separators are then plain parts of names.
    pub(super) is_stated: bool,
    pub(super) has_lists: bool,
    has_dashes: bool,
    pub(super) columns: [usize; 2],
    /// Which other columns may be filled, or `None` if all may.
    pub(super) ignored: Option<Vec<bool>>,
}

impl Form {
    pub(crate) fn new(kind: Kind) -> Self {
        let (has_dashes, ignored) = (kind == Kind::Branches, Some(Vec::new()));
        Self {
            kind,
            separator: ',',
            is_stated: false,
            has_lists: false,
            has_dashes,
            columns: [0, 1],
            ignored,
        }
    }

    /// Reads `0-1` as a move if every row is of that form. Two in a row may also name two positions.
    pub(super) fn choose_dashes(&mut self, rows: &[Row], has_header: bool) -> Result<(), Failure> {
        if self.kind == Kind::Branches || self.is_stated {
            return Ok(());
        }
        let lists: Option<Vec<_>> = rows.iter().map(|row| self.listed(&row.text)?.ok()).collect();
        let pair = lists.iter().flatten().position(|edges| edges.len() == 2);
        self.has_dashes = lists.is_some() && pair.is_none();
        pair.filter(|_| !has_header).map_or(Ok(()), |place| {
            let advice =
                "Write each move in a row of its own, or put the header from,to above the names";
            Err(rows[place]
                .fault(format_args!("it may be two moves, or a move between two names. {advice}")))
        })
    }

    /// Returns the cells of a row, or the names in its list. A row that cannot be split is reported later.
    pub(super) fn names(&self, row: &str) -> Vec<String> {
        if let Some(Ok(edges)) = self.listed(row) {
            return edges.concat();
        }
        match self.separator_in(row) {
            ARROW => {
                arrows(row).iter().flat_map(|(part, _)| cells::split(part, ',')).flatten().collect()
            }
            delimiter => cells::split(row, delimiter).unwrap_or_default(),
        }
    }

    /// A number cannot hold a separator, so each row of numbers may have its own.
    fn separator_in(&self, row: &str) -> char {
        let is_free =
            self.kind == Kind::Branches && !self.is_stated && !row.contains(self.separator);
        is_free.then(|| separator_of(row)).flatten().unwrap_or(self.separator)
    }

    pub(crate) fn read(&self, row: &str, add: &mut Ends<'_>) -> Result<(), Failure> {
        if self.has_dashes
            && let Some(edges) = self.listed(row)
        {
            return edges?.iter().try_for_each(|[from, to]| add(from, Some(to)));
        }
        let separator = self.separator_in(row);
        self.check_separator(row, separator)?;
        if separator == ARROW {
            let marks = masked(row);
            let mut start = 0;
            return marks.trim_end().split_terminator(';').try_for_each(|statement| {
                let text = &row[start..start + statement.len()];
                start += statement.len() + 1;
                self.check_separator(text, ARROW)
                    .and_then(|()| self.chain(text, marks.contains(';'), add))
            });
        }
        let (cells, [from, to]) = (cells::split(row, separator)?, self.columns);
        let is_end = |place: usize| place == to || self.has_lists && place > to;
        let is_ignored =
            |place| self.ignored.as_ref().is_none_or(|all| all.get(place) == Some(&true));
        let filled =
            || cells.iter().enumerate().filter(|&(place, cell)| place != from && !cell.is_empty());
        if let Some((_, extra)) = filled().find(|&(place, _)| !is_end(place) && !is_ignored(place))
        {
            let columns = format!("--columns {},{}", from + 1, to + 1);
            let advice =
                format!("Pass {columns} to ignore other cells, or --lists if each ends an edge");
            return Err(unreadable(
                row,
                format_args!(
                    "an edge has two ends, and {} is a third cell. {advice}",
                    quote(extra)
                ),
            ));
        }
        let start = cells.get(from).filter(|cell| !cell.is_empty());
        let start = start
            .ok_or_else(|| format!("column {} is empty, but should name a vertex", from + 1))?;
        let mut ends = filled().filter(|&(place, _)| is_end(place)).peekable();
        if ends.peek().is_none() {
            add(start, None)
        } else {
            ends.try_for_each(|(_, end)| add(start, Some(end)))
        }
    }

    /// Refuses a row whose names hold another separator, or the syntax of another program.
    fn check_separator(&self, row: &str, separator: char) -> Result<(), Failure> {
        if self.is_stated || self.kind == Kind::Branches {
            return Ok(());
        }
        let (marks, own) = (masked(row.trim()), separator_of(row));
        let is_odd = match separator {
            // `0-1` alone may be a move, or the name of a vertex.
            _ if own.is_none() => self.listed(&marks).is_some(),
            // Graphviz writes groups and attributes in brackets, and Mermaid labels between bars.
            ARROW if own == Some(ARROW) => arrows(row).iter().any(|(part, _)| {
                let part = part.trim_matches([' ', ';']);
                let is_group =
                    part.starts_with('{') && part.contains([' ', ';']) && !part.contains(',');
                is_group || part.starts_with('|') || part.ends_with(']') && part.contains('=')
            }),
            ARROW => true,
            ' ' => own != Some(' ') || marks.contains(": "),
            _ if !masked(row).contains(separator) => true,
            _ => {
                self.ignored.as_ref().is_some_and(Vec::is_empty)
                    && (arrows(row).len() > 1 || separator != ';' && marks.ends_with(';'))
            }
        };
        if !is_odd {
            return Ok(());
        }
        let fault = format!("it is not two names with {separator:?} between them. {OTHER_FORMS}");
        Err(unreadable(row, fault))
    }

    /// Reads a statement such as `a -> b <-> c -> d, e`.
    fn chain(&self, text: &str, needs_arrow: bool, add: &mut Ends<'_>) -> Result<(), Failure> {
        let (parts, mut left) = (arrows(text), None::<(String, [bool; 2])>);
        for (place, &(part, arrow)) in parts.iter().enumerate() {
            let mut names = cells::split(part, ',')?;
            if names.len() != 1 && (place == 0 || place + 1 < parts.len())
                || needs_arrow && parts.len() == 1
            {
                return Err(unreadable(
                    text,
                    "one name must stand before each arrow, and commas separate the names after the last",
                ));
            }
            for name in &names {
                match &left {
                    Some((left, [right, back])) if *right || self.kind == Kind::Branches => {
                        add(left, Some(name))?;
                        if *back && self.kind == Kind::Moves {
                            add(name, Some(left))?
                        }
                    }
                    Some((left, _)) => add(name, Some(left))?,
                    None if self.kind == Kind::Moves || parts.len() == 1 => add(name, None)?,
                    None => {}
                }
            }
            if let Some((left, _)) = left.as_ref().filter(|_| names.is_empty()) {
                add(left, None)?;
            }
            left = names.pop().map(|name| (name, arrow));
        }
        Ok(())
    }

    /// Returns the edges of a row, if it starts like a list of edges between numbers.
    fn listed(&self, row: &str) -> Option<Result<Vec<[String; 2]>, Failure>> {
        let is_free = self.kind == Kind::Branches;
        let mut list = row
            .contains(['-', '–', '—', '−', '(', '[', '{'])
            .then(|| row.replace(['–', '—', '−'], "-"))?;
        if is_free {
            list = list.replace("--", "-");
        }
        let edge = |item: &String| match item.split_once('-') {
            _ if is_free && inside_brackets(item).is_some() => {
                lists::read(item, Shape::Exactly(2)).ok()?.try_into().ok()
            }
            ends => ends.map(|(from, to)| [from, to].map(str::to_owned)).filter(|ends| {
                ends.iter().all(|end| {
                    !end.is_empty() && (is_free || end.bytes().all(|byte| byte.is_ascii_digit()))
                }) && item.starts_with(|first: char| first.is_ascii_digit())
            }),
        };
        let items =
            cells::items(&list.replace(" - ", "-")).ok().filter(|_| arrows(row).len() == 1)?;
        let fault = |item| unreadable(item, "an edge has two ends, as in 0-1 or (0,1)");
        let is_list = items.first().map_or(is_free, |first| {
            edge(first).is_some() || is_free && first.starts_with(['(', '[', '{'])
        });
        is_list.then(|| items.iter().map(|item| edge(item).ok_or_else(|| fault(item))).collect())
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
    for (place, _) in marks.match_indices(|mark: char| !mark.is_ascii() || "<-=".contains(mark)) {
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
