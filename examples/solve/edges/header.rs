//! Finds the header of a list of edges, which looks just like an edge, and the columns of the two ends.

use std::ops::Range;

use super::Layout;
use super::rows::{ARROW, Form, Kind, separator_of};
use crate::support::cells::{is_among, is_word};
use crate::support::lists::is_number;
use crate::support::text::Row;
use crate::support::{Failure, quote, tables};

/// A header may have this many rows of titles above it.
const MOST_TITLES: usize = 20;
/// The names of the two columns. `start` and `end` name vertices too often to show that a row is a header.
const ENDS: [&str; 2] = [
    "from|source|src|origin|parent|von|quelle|de|origen|start",
    "to|target|dst|dest|destination|child|successor|nach|ziel|vers|à|destino|end",
];
const COLOURS: &str = "color|colour|farbe|couleur|red|blue|r|b|rot|blau|rouge|bleu|rojo|azul";

/// All the rows of a file, with the names in the first ones.
pub(super) struct Top<'a> {
    pub(super) rows: &'a [Row],
    pub(super) names: &'a [Vec<String>],
    pub(super) form: &'a Form,
}

impl Top<'_> {
    /// Finds a row that names both ends, or words above numbers.
    fn header(&self) -> Option<usize> {
        let names_ends = |names: &Vec<String>| {
            named_ends(names).is_some_and(|[from, _]| !is_among(&names[from], "start"))
        };
        let named = self.names.iter().take(MOST_TITLES).position(names_ends);
        named.filter(|&place| !self.has_arrow(place) || self.is_apart(0..place + 1)).or_else(|| {
            let first = self.names.iter().position(|names| is_numeric(names));
            let first = first.or((self.form.kind == Kind::Branches).then_some(self.names.len()))?;
            let place = (0..first).rfind(|&place| self.is_words(place))?;
            let fits = |names: &Vec<String>| is_numeric(names) || *names == self.names[place];
            let are_numbers =
                self.form.kind == Kind::Branches || self.names[place..].iter().all(fits);
            are_numbers.then_some(place)
        })
    }

    /// Finds a first row, or a first row of two, whose words name nothing else.
    fn lone_words(&self, start: usize) -> Option<usize> {
        let pair = (start..self.names.len()).find(|&place| self.names[place].len() > 1)?;
        let is_lone = |&place: &usize| {
            place + 1 < self.rows.len() && self.is_words(place) && self.is_apart(place..place + 1)
        };
        [start, pair].into_iter().find(is_lone).filter(|_| self.form.kind == Kind::Moves)
    }

    /// Contest judges write `m`, or `n m`, above m edges.
    fn starts_with_count(&self) -> bool {
        let counts = Vec::from_iter(self.names[0].iter().map(|name| name.parse::<usize>()));
        matches!(counts[..], [Ok(edges @ 1..)] | [Ok(2..), Ok(edges @ 1..)] if edges == self.rows.len() - 1)
            && !self.has_arrow(0)
            && !self.rows[0].text.contains(['-', '(', '[', '{'])
    }

    /// Whether these rows hold no edge between numbers, and no name that another row holds too.
    fn is_apart(&self, places: Range<usize>) -> bool {
        places.rev().take(MOST_TITLES).all(|place| {
            // Only a few names are compared, so that a very wide row costs no more than a narrow one.
            let sought =
                Vec::from_iter(self.names[place].iter().filter(|name| !name.is_empty()).take(8));
            let shares = |row: &Row| {
                sought.iter().any(|name| row.text.contains(*name))
                    && row.text != self.rows[place].text
                    && self.form.names(&row.text).iter().any(|name| sought.contains(&name))
            };
            !is_numeric(&self.names[place])
                && (self.form.kind == Kind::Branches || !self.rows.iter().any(shares))
        })
    }

    fn is_words(&self, place: usize) -> bool {
        tables::is_header(&self.names[place]) && !self.has_arrow(place)
    }

    fn has_arrow(&self, place: usize) -> bool {
        separator_of(&self.rows[place].text) == Some(ARROW)
    }

    fn doubt(&self, place: usize, what: &str) -> Failure {
        let (row, text) = (&self.rows[place], quote(self.rows[place].text.trim()));
        let skip = if place == 0 { "pass --header" } else { "make it and the rows above comments" };
        let advice = format!("To skip it, {skip}. If it belongs to the graph, pass --no-header");
        row.fault(format_args!("{text} may be {what} or an edge. {advice}"))
    }
}

impl Layout {
    /// Returns the index of the first row below the header.
    pub(super) fn find_start(&self, top: &Top<'_>) -> Result<usize, Failure> {
        if self.no_header || top.rows.is_empty() {
            return Ok(0);
        }
        let start = usize::from(self.header);
        match top.header() {
            Some(place) if self.header && place == 0 || top.is_apart(0..place + 1) => Ok(place + 1),
            Some(place) if !self.header => Err(top.doubt(place, "a header")),
            // A title of one word may stand above the real header.
            _ if self.header && !matches!(&top.names[0][..], [title] if is_word(title)) => Ok(1),
            _ if top.starts_with_count() => Err(top.doubt(0, "a count of the rows below it")),
            _ => top.lone_words(start).map_or(Ok(start), |place| Err(top.doubt(place, "a header"))),
        }
    }

    /// Chooses the columns of the two ends, and those that may be ignored.
    pub(super) fn choose_columns(
        &self,
        header: &[String],
        body: &[Vec<String>],
        form: &mut Form,
    ) -> Result<(), Failure> {
        if let Some(columns) = self.columns {
            (form.columns, form.ignored) = (columns, None);
            let fault = "--columns does not apply to arrows; name another --separator";
            return if form.separator == ARROW { Err(fault.into()) } else { Ok(()) };
        }
        let named = named_ends(header).filter(|_| !self.lists);
        let width = body.iter().map(Vec::len).max().unwrap_or(0).max(header.len());
        let mut is_used = vec![false; width];
        body.iter()
            .flat_map(|row| row.iter().enumerate())
            .for_each(|(place, cell)| is_used[place] |= !cell.is_empty());
        if named.is_some() && form.kind == Kind::Moves {
            is_used[..header.len()].fill(false);
        } else if header.len() > 2 && !self.lists && body.iter().all(|names| is_numeric(names)) {
            let is_data = tables::data_columns(header, body.iter().cloned());
            for (place, is_data) in is_data.into_iter().enumerate() {
                // Coloured edges make another game, so a column of colours is not ignored.
                let mut cells =
                    body.iter().filter_map(|row| row.get(place)).chain([&header[place]]);
                is_used[place] &= is_data
                    || form.kind == Kind::Branches && cells.any(|cell| is_among(cell, COLOURS));
            }
        }
        let mut used = (0..width).filter(|&place| is_used[place]);
        let from = used.next().unwrap_or(0);
        form.columns = named.unwrap_or([from, used.next().unwrap_or(from + 1)]);
        form.ignored = Some(Vec::from_iter(
            (0..header.len()).map(|place| !is_used[place] && header.len() > 2),
        ));
        Ok(())
    }
}

/// Returns the columns that a header names, if it names exactly one for each end, as `FromNodeId` does.
fn named_ends(header: &[String]) -> Option<[usize; 2]> {
    let only = |words| {
        let is_named = |name: &String| {
            let letters = name.to_lowercase().replace([' ', '_', '-', ':'], "");
            let suffixes = ["id", "name", "node", "vertex", "state", "position"];
            is_among(
                suffixes.iter().fold(&letters[..], |word, suffix| word.trim_end_matches(suffix)),
                words,
            )
        };
        let mut places = (0..header.len()).filter(|&place| is_named(&header[place]));
        places.next().filter(|_| places.next().is_none())
    };
    Some([only(ENDS[0])?, only(ENDS[1])?])
}

/// Whether a row has two numbers, or one number and nothing else.
fn is_numeric(names: &[String]) -> bool {
    let filled = names.iter().filter(|name| !name.is_empty());
    filled.clone().filter(|name| is_number(name) && !name.starts_with('@')).count()
        >= filled.count().clamp(1, 2)
}
