//! Green Hackenbush.

mod adjacency;
mod chains;
mod cuts;
mod rings;
#[cfg(feature = "serde")]
mod stored;
mod tree;

use self::adjacency::Edge;
use self::tree::Tree;
use crate::error::{Error, ErrorKind};
use crate::play::Playable;
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::traits::{Grundy, ImpartialGame, Solved};

/// Green Hackenbush: a move cuts one edge of a graph, and whatever loses touch with the ground falls away.
///
/// A position is a list of edges, in which vertex 0 is the ground. Edges have no direction, and loops and
/// repeated edges are allowed. The other vertices may have any numbers. An edge that does not reach the
/// ground cannot be cut and has no effect on the value. After a move the list holds the edges that still
/// reach the ground, in their old order.
///
/// The value follows from the colon and fusion principles (*Winning Ways*, chapter 7). For E edges, values
/// and outcomes take O(E) time and moves take O(E log E), with O(E) memory and no recursion. Each further
/// move costs a copy of the graph, which [`winning_cuts`](Self::winning_cuts) and
/// [`cuts_to_grundy`](Self::cuts_to_grundy) avoid.
///
/// ```
/// use impartial::prelude::*;
/// use impartial::{GreenHackenbush, Nimber};
///
/// // A triangle on the ground is worth 1, and a stalk of two edges beside it is worth 2.
/// let (game, edges) = (GreenHackenbush::new(), vec![(0, 1), (1, 2), (2, 0), (0, 3), (3, 4)]);
/// assert_eq!(game.grundy(&edges)?, Nimber::from(3_u8));
/// assert_eq!(game.winning_move(&edges), Some(vec![(1, 2), (2, 0), (0, 3), (3, 4)]));
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "Hackenbush", alias = "colon principle", alias = "fusion principle")]
#[doc(alias = "tree game", alias = "edge deletion")]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GreenHackenbush;

impl GreenHackenbush {
    /// Creates the game.
    #[must_use]
    pub fn new() -> Self {
        Self
    }

    /// Returns the indices in `from` of all the edges whose cut wins, in rising order. This takes
    /// O(E log E) time, however many there are. Each copy of a repeated edge is listed.
    ///
    /// ```
    /// use impartial::GreenHackenbush;
    ///
    /// let (game, edges) = (GreenHackenbush::new(), [(0, 1), (1, 2), (2, 3), (0, 4)]);
    /// assert_eq!(game.winning_cuts(&edges), [1]);
    /// assert_eq!(game.cut(&edges, 1)?, [(0, 1), (0, 4)]);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[must_use]
    pub fn winning_cuts(&self, from: &[(u32, u32)]) -> Vec<usize> {
        self.cuts_to_grundy(from, &Nimber::ZERO)
    }

    /// Returns the edges whose cut leaves the given value, in the form and at the cost of
    /// [`winning_cuts`](Self::winning_cuts). The value may be above that of `from`.
    #[must_use]
    pub fn cuts_to_grundy(&self, from: &[(u32, u32)], value: &Nimber) -> Vec<usize> {
        cuts::to_value(&Tree::new(from), value)
    }

    /// Returns the position after the edge `from[index]` is cut, in O(E) time.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](ErrorKind::IllegalMove) if there is no such edge, or if it does not reach the ground.
    pub fn cut(&self, from: &[(u32, u32)], index: usize) -> Result<Vec<(u32, u32)>, Error> {
        let tree = Tree::new(from);
        let fault = match from.get(index) {
            Some(_) if tree.ends(index).is_some() => return Ok(tree.after_cut(index)),
            Some(edge) => format!("the edge {edge:?} at index {index} does not reach the ground"),
            None => format!("there is no edge at index {index} in a list of {}", from.len()),
        };
        Err(Error::new(ErrorKind::IllegalMove, fault))
    }

    /// Returns the indices of the edges that do not reach the ground, in rising order and in O(E) time.
    /// Such edges are often a mistake in the input, such as vertices that are counted from 1.
    #[must_use]
    pub fn floating_edges(&self, position: &[(u32, u32)]) -> Vec<usize> {
        let tree = Tree::new(position);
        (0..position.len()).filter(|&index| tree.ends(index).is_none()).collect()
    }
}

fn moves_to<'a>(from: &'a [Edge], value: &Nimber) -> impl Iterator<Item = Vec<Edge>> + use<'a> {
    let tree = Tree::new(from);
    let mut cuts = cuts::to_value(&tree, value);
    // Two cuts leave the same list only if they are copies of an edge with nothing that stays between them.
    cuts.retain(|&cut| {
        let previous = (0..cut).rfind(|&index| tree.ends(index).is_some());
        previous.is_none_or(|previous| from[previous] != from[cut])
    });
    cuts.into_iter().map(move |cut| tree.after_cut(cut))
}

impl ImpartialGame for GreenHackenbush {
    type Position = Vec<(u32, u32)>;

    /// Yields one position for each edge that reaches the ground, in the order of the list.
    fn moves(&self, from: &Vec<Edge>) -> impl Iterator<Item = Vec<Edge>> {
        let tree = Tree::new(from);
        (0..from.len()).filter_map(move |cut| tree.ends(cut).map(|_| tree.after_cut(cut)))
    }

    fn is_move(&self, from: &Vec<Edge>, to: &Vec<Edge>) -> bool {
        let (tree, mut kept) = (Tree::new(from), to.iter().peekable());
        let gone = tree.grounded().filter(|&(index, _)| kept.next_if_eq(&&from[index]).is_none());
        // Everything that falls lies beyond the cut.
        let cut = gone.min_by_key(|(_, ends)| ends.near);
        cut.is_some_and(|(cut, _)| tree.after_cut(cut) == *to)
    }
}

impl Solved for GreenHackenbush {
    fn winning_move(&self, from: &Vec<Edge>) -> Option<Vec<Edge>> {
        self.winning_moves(from).next()
    }

    fn winning_moves(&self, from: &Vec<Edge>) -> impl Iterator<Item = Vec<Edge>> {
        moves_to(from, &Nimber::ZERO)
    }

    fn outcome(&self, position: &Vec<Edge>) -> Outcome {
        Outcome::previous_wins_if(Tree::new(position).value() == 0)
    }
}

/// These methods never fail.
impl Grundy for GreenHackenbush {
    fn grundy(&self, position: &Vec<Edge>) -> Result<Nimber, Error> {
        Ok(Tree::new(position).value().into())
    }

    fn move_to_grundy(&self, from: &Vec<Edge>, value: &Nimber) -> Result<Option<Vec<Edge>>, Error> {
        Ok(moves_to(from, value).next())
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a Vec<Edge>,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = Vec<Edge>> + use<'a>, Error> {
        Ok(moves_to(from, value))
    }
}

/// Moves are counted and numbered by listing them, and best play is found by a search.
impl Playable for GreenHackenbush {
    type Count = u32;
}
