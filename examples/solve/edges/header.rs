//! Finds the header of a list of edges, which looks just like an edge, and the columns of the two ends.

use std::ops::Range;

use super::rows::{ARROW, Form, Kind, separator_of};
use crate::support::cells::{is_among, is_word};
use crate::support::lists::is_number;
use crate::support::text::Row;
use crate::support::{Failure, quote, tables};

/// A header may have this many rows of titles above it.
const MOST_TITLES: usize = 20;
/// The names of the two columns. `start` and `end` name vertices too often to show that a row is a header.
const ENDS: [&str; 2] = [
    "from|source|src|origin|parent|von|quelle|de|origen|desde|van|откуда|起点|start",
    "to|target|dst|dest|destination|child|successor|nach|ziel|vers|à|destino|hasta|naar|куда|终点|end",
];
const COLOURS: &str = "color|colour|farbe|couleur|colore|cor|kleur|kolor|цвет|颜色|色|\
                       red|blue|r|b|rot|blau|rouge|bleu|rojo|azul";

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

    /// Contest judges write `m`, or `n m`, above m edges. A count of cases may come first, and a start last.
    fn is_count(&self, place: usize) -> bool {
        let names = |place: usize| self.rows.get(place).map(|row| self.form.names(&row.text));
        let is_last = |last: usize| match (names(last), names(last + 1)) {
            (Some(edge), Some(next)) => edge.len() == 2 && (next.len() == 1 || next == ["0", "0"]),
            (edge, _) => edge.is_some(),
        };
        let counts = Vec::from_iter(names(place).iter().flatten().map(|name| name.parse::<u32>()));
        matches!(counts[..], [Ok(m @ 1..)] | [Ok(2..), Ok(m @ 1..)] if is_last(place + m as usize))
            && !self.rows[place].text.contains(['-', '(', '[', '{'])
            && !self.has_arrow(place)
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

    /// Returns the index of the first row below the header.
    pub(super) fn start(&self) -> Result<usize, Failure> {
        if self.form.layout.no_header || self.rows.is_empty() {
            return Ok(0);
        }
        let is_forced = self.form.layout.header;
        let (start, fault) = (usize::from(is_forced), |place| Err(self.doubt(place, "a header")));
        let count = (start..=usize::from(self.names[0].len() == 1)).rfind(|&it| self.is_count(it));
        match (self.header(), count) {
            (Some(0), _) if is_forced => Ok(1),
            (Some(place), _) if self.is_apart(0..place + 1) => Ok(place + 1),
            (Some(place), _) if !is_forced => fault(place),
            (_, Some(place)) => Err(self.doubt(place, "a count of the rows below it")),
            // A title of one word may stand above the real header.
            _ if is_forced && !matches!(&self.names[0][..], [title] if is_word(title)) => Ok(1),
            _ => self.lone_words(start).map_or(Ok(start), fault),
        }
    }
}

impl Form {
    /// Chooses the columns of the two ends, and those that may be ignored.
    pub(super) fn choose_columns(
        &mut self,
        header: &[String],
        body: &[Vec<String>],
    ) -> Result<(), Failure> {
        if let Some(columns) = self.layout.columns {
            self.columns = columns;
            let fault = "--columns does not apply to arrows; name another --separator";
            return if self.separator == ARROW { Err(fault.into()) } else { Ok(()) };
        }
        let named = named_ends(header).filter(|_| !self.layout.lists);
        let is_table =
            header.len() > 2 && !self.layout.lists && body.iter().all(|it| is_numeric(it));
        let is_data = tables::data_columns(header, body.iter().cloned());
        let column = |place: usize| body.iter().filter_map(move |row: &Vec<String>| row.get(place));
        // Coloured edges make another game, so a column of colours is not ignored.
        let has_colours =
            |at: usize| column(at).chain(header.get(at)).any(|cell| is_among(cell, COLOURS));
        let is_note = |place: usize| match self.kind {
            Kind::Moves => named.is_some() || is_table && !is_data[place],
            Kind::Branches => is_table && !is_data[place] && !has_colours(place),
        };
        let is_used = |&at: &usize| {
            column(at).any(|it| !it.is_empty()) && !(at < header.len() && is_note(at))
        };
        let mut used = (0..body.iter().map(Vec::len).max().unwrap_or(0)).filter(is_used);
        let from = used.next().unwrap_or(0);
        self.columns = named.unwrap_or([from, used.next().unwrap_or(from + 1)]);
        self.ignored = (0..header.len()).map(|at| header.len() > 2 && !is_used(&at)).collect();
        Ok(())
    }
}

/// Returns the columns that a header names, if it names exactly one for each end, as `FromNodeId` does.
fn named_ends(header: &[String]) -> Option<[usize; 2]> {
    let only = |words| {
        let is_named = |name: &String| {
            let name = name.to_lowercase().replace([' ', '_', '-', ':'], "");
            let suffixes = ["id", "name", "node", "vertex", "state", "position"];
            is_among(suffixes.iter().fold(&name[..], |it, end| it.trim_end_matches(end)), words)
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
