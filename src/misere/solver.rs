//! Genus and quotients for a user's game.

use std::fmt::Debug;
use std::hash::Hash;

use super::atoms::{AtomList, Parts};
use super::genus::Genus;
use super::quotient::{Growth, MisereQuotient};
use crate::budget::Meter;
use crate::error::Error;
use crate::search::{Graph, Multisets, Solver, exact_parts};
use crate::theory::traits::ImpartialGame;

/// These methods list every position in reach. They remember nothing, and do not use what the solver
/// remembers.
impl<G: ImpartialGame> Solver<G> {
    /// Returns Conway's [`Genus`] of a position.
    ///
    /// ```
    /// use impartial::{Octal, Solver};
    ///
    /// assert_eq!(Solver::new(Octal::<u8>::kayles()).genus(&vec![5])?.to_string(), "4^146");
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`Solver`].
    pub fn genus(&self, position: &G::Position) -> Result<Genus, Error> {
        // The genera of wild parts do not decide that of their sum, so this needs whole positions.
        let (game, meter) =
            (Multisets(self.game()), &mut self.budget().meter("the search for the genus"));
        let graph = Graph::of_moves(&game, [game.of(position, [])], meter)?;
        let (mut genera, mut bytes) =
            (vec![None; graph.nodes.len()], graph.bytes() + graph.edges.bytes());
        for node in graph.successors_first(meter)? {
            let options: Vec<&Genus> = graph
                .edges
                .of(node)
                .iter()
                .filter_map(|&option| genera[option as usize].as_ref())
                .collect();
            let genus = Genus::from_options(&options);
            bytes += 64 + 8 * genus.len() as u64;
            meter.spend(1 + (options.len() * genus.len()) as u64 / 8)?;
            meter.expect_memory(bytes)?;
            genera[node as usize] = Some(genus);
        }
        Ok(genera.swap_remove(0).expect("every node has its genus"))
    }

    /// Returns the proven [`MisereQuotient`] for all sums of these positions and of those in their reach.
    ///
    /// If the game has [`exact_components`](ImpartialGame::exact_components), only the parts are listed,
    /// which are far fewer.
    ///
    /// Notakto is noughts and crosses on several boards, in which both players write crosses. A board with
    /// three in a row is out of play, and whoever finishes the last board loses. Its quotient has 18 classes
    /// (Plambeck and Whitehead, arXiv:1301.1672).
    ///
    /// ```
    /// use impartial::prelude::*;
    /// use impartial::{Outcome, Solver};
    ///
    /// // A board has one bit for each square, so each octal digit is a row.
    /// const LINES: [u16; 8] = [0o700, 0o070, 0o007, 0o444, 0o222, 0o111, 0o421, 0o124];
    ///
    /// struct Notakto;
    ///
    /// impl ImpartialGame for Notakto {
    ///     type Position = Vec<u16>;
    ///
    ///     fn moves(&self, boards: &Vec<u16>) -> impl Iterator<Item = Vec<u16>> {
    ///         let is_in_play = |board: u16| LINES.iter().all(|&line| board & line != line);
    ///         let places = (0..boards.len()).filter(move |&place| is_in_play(boards[place]));
    ///         places.flat_map(move |place| {
    ///             let empty_squares = (0..9).filter(move |square| boards[place] >> square & 1 == 0);
    ///             empty_squares.map(move |square| {
    ///                 let mut next = boards.clone();
    ///                 next[place] |= 1 << square;
    ///                 next
    ///             })
    ///         })
    ///     }
    ///
    ///     fn exact_components(&self, boards: &Vec<u16>) -> Option<Vec<Vec<u16>>> {
    ///         Some(boards.iter().map(|&board| vec![board]).collect())
    ///     }
    /// }
    ///
    /// let solver = Solver::new(Notakto);
    /// assert_eq!(solver.find_components_counterexample([vec![0o033, 0o025]])?, None);
    ///
    /// let quotient = solver.misere_quotient(&[vec![0]])?;
    /// assert_eq!((quotient.order(), quotient.lost_classes().count()), (18, 4));
    ///
    /// // The first player wins on one empty board, and loses on a hundred.
    /// assert_eq!(quotient.outcome(&[vec![0]]), Some(Outcome::NextWins));
    /// assert_eq!(quotient.outcome(&vec![vec![0]; 100]), Some(Outcome::PreviousWins));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`Solver`]. Even a small game can have an infinite quotient, and then the error is
    /// [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded), or [`Unknown`](crate::ErrorKind::Unknown) past
    /// the limits of a [`MisereQuotient`]. [`try_misere_outcome`](crate::Misere::try_misere_outcome) can
    /// still search single positions.
    pub fn misere_quotient(
        &self,
        positions: &[G::Position],
    ) -> Result<MisereQuotient<G::Position>, Error> {
        let (game, meter) = (self.game(), &mut self.budget().meter("the misère quotient"));
        let node = |position: G::Position| match exact_parts(game, &position) {
            Some(parts) if parts != std::slice::from_ref(&position) => Node::Sum(position),
            _ => Node::Part(position),
        };
        let graph =
            Graph::explore(positions.iter().cloned().map(node), meter, |from, add| match from {
                Node::Part(part) => game.try_moves(part).try_for_each(|to| add(node(to?))),
                Node::Sum(sum) => {
                    exact_parts(game, sum).into_iter().flatten().map(Node::Part).try_for_each(add)
                }
            })?;
        let (atoms, parts) = atoms_of(&graph, meter)?;
        let mut growth = Growth::new();
        growth.grow(&atoms, (atoms.len(), None), graph.bytes() + atoms.bytes, meter)?;
        let positions =
            graph.nodes.into_iter().map(|(Node::Part(position) | Node::Sum(position))| position);
        Ok(MisereQuotient::of_positions(&growth.proven(), positions.zip(parts)))
    }
}

/// The edges of a part lead to its options, and those of a sum to its parts.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
enum Node<P> {
    Part(P),
    Sum(P),
}

/// Returns the distinct atoms of a graph, and for each node the atoms whose sum it is.
fn atoms_of<P: Clone + Eq + Hash + Debug>(
    graph: &Graph<Node<P>>,
    meter: &mut Meter<'_>,
) -> Result<(AtomList, Vec<Parts>), Error> {
    let (mut atoms, mut parts) = (AtomList::default(), vec![Parts::default(); graph.nodes.len()]);
    for node in graph.successors_first(meter)? {
        let successors = graph.edges.of(node).iter().map(|&next| parts[next as usize].clone());
        meter.spend(1 + successors.len() as u64)?;
        meter.expect_memory(2 * graph.bytes() + atoms.bytes)?;
        parts[node as usize] = if matches!(graph.nodes[node as usize], Node::Sum(_)) {
            successors.flatten().collect()
        } else {
            atoms.add(successors.collect()).into_iter().collect()
        };
    }
    Ok((atoms, parts))
}
