//! Wins, losses and draws, found backwards from the end of play in linear time.

use std::collections::VecDeque;

use super::memory::Remembered;
use super::outcome::LoopyOutcome;
use super::search::{Label, Problem, one_more};
use crate::budget::Meter;
use crate::error::Error;
use crate::search::Edges;
use crate::theory::outcome::Outcome;

/// How many moves best play lasts, or `None` in a draw. The player to move loses if it is even.
#[derive(Clone, Copy)]
pub(super) struct Remoteness(pub(super) Option<u32>);

/// What a move is worth to the player who makes it. The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Prospect<T> {
    Win(T),
    Draw,
    Loss(std::cmp::Reverse<T>),
}

impl<T> Prospect<T> {
    /// Rates a move by the outcome that it leaves, and by a measure of how long play then lasts.
    pub(super) fn of_move_to(outcome: LoopyOutcome, length: T) -> Self {
        match outcome {
            LoopyOutcome::PreviousWins => Self::Win(length),
            LoopyOutcome::Draw => Self::Draw,
            LoopyOutcome::NextWins => Self::Loss(std::cmp::Reverse(length)),
        }
    }
}

impl Remoteness {
    pub(super) fn outcome(self) -> LoopyOutcome {
        self.0.map_or(LoopyOutcome::Draw, |moves| Outcome::previous_wins_if(moves % 2 == 0).into())
    }
}

impl Remembered for Remoteness {}

impl Label for Remoteness {
    /// A label, a count, and an entry in a queue that doubles as it grows.
    const WORKING_BYTES: u64 = 8 + 4 + 2 * 8;

    fn solve(problem: &Problem<'_, Self>, meter: &mut Meter<'_>) -> Result<Vec<Self>, Error> {
        let edges = problem.edges;
        let predecessors = edges.reversed(|_, _| true, meter)?;
        // The options that may yet turn out to be lost. The count is 0 once a node has its label.
        let mut open: Vec<u32> =
            (0..edges.len() as u32).map(|node| edges.of(node).len() as u32).collect();
        let mut labels: Vec<Self> =
            open.iter().map(|&count| Self((count == 0).then_some(0))).collect();
        problem.known.iter().for_each(|&(node, label)| labels[node as usize] = label);
        let mut queue = Queue::of(&labels);
        while let Some(Decided { moves, node }) = queue.pop() {
            meter.spend(Edges::steps_of(predecessors.of(node)))?;
            let moves_before = one_more(moves)?;
            for &before in predecessors.of(node) {
                let count = &mut open[before as usize];
                if *count == 1 || (*count > 1 && moves % 2 == 0) {
                    *count = 0;
                    labels[before as usize] = Self(Some(moves_before));
                    queue.found.push_back(Decided { moves: moves_before, node: before });
                } else {
                    *count = count.saturating_sub(1);
                }
            }
        }
        Ok(labels)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Decided {
    moves: u32,
    node: u32,
}

/// Yields nodes in the order of their remoteness. In that order the first lost option of a node is its
/// quickest win, and its last option is its longest defence.
struct Queue {
    /// The nodes that had their labels from the start.
    given: VecDeque<Decided>,
    found: VecDeque<Decided>,
}

impl Queue {
    fn of(labels: &[Remoteness]) -> Self {
        let decided = |(label, node): (&Remoteness, u32)| Some(Decided { moves: label.0?, node });
        let mut given: Vec<Decided> = labels.iter().zip(0..).filter_map(decided).collect();
        given.sort_unstable();
        Self { given: given.into(), found: VecDeque::new() }
    }

    fn pop(&mut self) -> Option<Decided> {
        match (self.given.front(), self.found.front()) {
            (Some(given), Some(found)) if found.moves < given.moves => self.found.pop_front(),
            (Some(_), _) => self.given.pop_front(),
            (None, _) => self.found.pop_front(),
        }
    }
}
