//! A graph with named vertices, and the games that are played on it.

use foldhash::fast::RandomState;
use impartial::ImpartialGame;
use indexmap::IndexSet;

/// Vertices are numbered in the order in which the file names them.
#[derive(Default)]
pub(super) struct Board {
    names: IndexSet<String, RandomState>,
    options: Vec<Vec<usize>>,
}

impl Board {
    /// Returns the number of a vertex, and adds the vertex if it is new.
    pub(super) fn add_vertex(&mut self, name: &str) -> usize {
        self.find(name).unwrap_or_else(|| {
            self.options.push(Vec::new());
            self.names.insert_full(name.to_owned()).0
        })
    }

    pub(super) fn add_move(&mut self, from: usize, to: usize) {
        self.options[from].push(to);
    }

    /// Keeps the first of each set of equal moves.
    pub(super) fn drop_repeated_moves(&mut self) {
        let mut last_source = vec![None; self.options.len()];
        for (from, options) in self.options.iter_mut().enumerate() {
            options.retain(|&to| last_source[to].replace(from) != Some(from));
        }
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.names.get_index_of(name)
    }

    pub(super) fn name(&self, vertex: usize) -> &str {
        &self.names[vertex]
    }

    pub(super) fn vertices(&self) -> std::ops::Range<usize> {
        0..self.options.len()
    }

    pub(super) fn options(&self, vertex: usize) -> &[usize] {
        &self.options[vertex]
    }
}

/// One token on a board. Two numbers after those of the vertices are positions too.
pub(super) struct OneToken<'a> {
    pub(super) board: &'a Board,
    pub(super) is_misere: bool,
}

impl OneToken<'_> {
    /// A position with a move to every vertex, so that one search within one budget solves them all.
    pub(super) fn entrance(&self) -> usize {
        self.board.vertices().end
    }

    /// In misère play whoever is stuck wins. That is normal play with one last move, to this position.
    pub(super) fn exit(&self) -> usize {
        self.entrance() + 1
    }
}

impl ImpartialGame for OneToken<'_> {
    type Position = usize;

    fn moves(&self, &from: &usize) -> impl Iterator<Item = usize> {
        let options = self.board.options.get(from);
        let is_stuck = self.is_misere && options.is_some_and(Vec::is_empty);
        let entries = if from == self.entrance() { self.board.vertices() } else { 0..0 };
        options.into_iter().flatten().copied().chain(entries).chain(is_stuck.then(|| self.exit()))
    }
}

/// Misère play of several tokens, for which values do not add.
///
/// A position lists the tokens' vertices in rising order. Whoever is stuck makes one last move, to `None`.
pub(super) struct MisereTokens<'a>(pub(super) &'a Board);

impl MisereTokens<'_> {
    pub(super) fn position(mut tokens: Vec<usize>) -> Option<Vec<usize>> {
        tokens.sort_unstable();
        Some(tokens)
    }
}

impl ImpartialGame for MisereTokens<'_> {
    type Position = Option<Vec<usize>>;

    fn moves(&self, from: &Self::Position) -> impl Iterator<Item = Self::Position> {
        from.iter().flat_map(|tokens| {
            let is_stuck = tokens.iter().all(|&token| self.0.options(token).is_empty());
            let moves = Step::all(self.0, tokens).map(|step| Self::position(step.apply(tokens)));
            moves.chain(is_stuck.then_some(None))
        })
    }
}

/// A move of the token at an index of a list.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) index: usize,
    pub(super) to: usize,
}

impl Step {
    /// Yields the moves of a list of tokens. Of the tokens on one vertex, only the first moves.
    pub(super) fn all(board: &Board, tokens: &[usize]) -> impl Iterator<Item = Self> {
        let mut seen = std::collections::HashSet::with_hasher(RandomState::default());
        let first = tokens.iter().enumerate().filter(move |&(_, token)| seen.insert(token));
        first.flat_map(|(index, &from)| {
            board.options(from).iter().map(move |&to| Self { index, to })
        })
    }

    pub(super) fn apply(self, tokens: &[usize]) -> Vec<usize> {
        let mut tokens = tokens.to_vec();
        tokens[self.index] = self.to;
        tokens
    }
}
