//! Smith's values for a whole graph, one strongly connected component after another.

use std::collections::HashSet;
use std::sync::Arc;

use foldhash::fast::RandomState;

use super::components::Components;
use super::memory::Remembered;
use super::rounds::{Exit, Rounds, Surroundings};
use super::search::{Label, Problem, one_more};
use super::value::LoopyValue;
use crate::budget::Meter;
use crate::budget::footprint::bytes_of;
use crate::error::Error;
use crate::search::Edges;
use crate::theory::nimber::{Nimber, mex_with};

/// The memory of a set of values besides its members: two allocations, and an entry in a hash set.
const SET_BYTES: u64 = 96;

/// A position's value, with what a winner needs to make progress.
///
/// The *level* of a position is the most times that play from it can pass from one component to another.
#[derive(Clone)]
pub(super) enum Smith {
    Finite {
        level: u32,
        value: u32,
        /// The wave of its round in which it received the value.
        wave: u32,
    },
    Infinite {
        level: u32,
        /// The finite values of its options, in rising order. Positions share equal sets.
        exits: Arc<Vec<u32>>,
    },
}

impl Smith {
    pub(super) fn finite(&self) -> Option<u32> {
        match *self {
            Self::Finite { value, .. } => Some(value),
            Self::Infinite { .. } => None,
        }
    }

    fn level(&self) -> u32 {
        let (Self::Finite { level, .. } | Self::Infinite { level, .. }) = *self;
        level
    }

    /// Whether the position is infinite and has no option of this value.
    pub(super) fn is_infinite_without(&self, value: u32) -> bool {
        matches!(self, Self::Infinite { exits, .. } if exits.binary_search(&value).is_err())
    }

    /// Returns the *counter*, which is compared from left to right.
    ///
    /// From a finite position, a move to a lower value lowers the counter. Any other move can be
    /// answered by a move back to the same value, with a lower counter than at the start.
    pub(super) fn counter(&self) -> [i64; 3] {
        match *self {
            Self::Finite { level, value, wave } => [level, value, wave],
            Self::Infinite { level, .. } => [level, u32::MAX, 0],
        }
        .map(i64::from)
    }

    pub(super) fn to_value(&self) -> LoopyValue {
        match self {
            Self::Finite { value, .. } => LoopyValue::Finite(value.into()),
            Self::Infinite { exits, .. } => {
                LoopyValue::Infinite(exits.iter().map(Nimber::from).collect())
            }
        }
    }
}

impl Remembered for Smith {
    fn owned_bytes(&self) -> u64 {
        match self {
            Self::Finite { .. } => 0,
            Self::Infinite { exits, .. } => {
                (SET_BYTES + bytes_of(exits)).div_ceil(Arc::strong_count(exits) as u64)
            }
        }
    }
}

impl Label for Smith {
    /// A label, a component and a place in their order, a member of the rounds, and an entry in two of
    /// their lists. The search for components comes first, and needs no more.
    const WORKING_BYTES: u64 = 16 + 8 + 16 + 2 * 8;

    fn solve(problem: &Problem<'_, Self>, meter: &mut Meter<'_>) -> Result<Vec<Self>, Error> {
        let edges = problem.edges;
        let components = Components::of(edges, meter)?;
        let mut rounds = Rounds::new(edges.reversed(|from, to| components.joins(from, to), meter)?);
        let mut labelling = Labelling::new(problem);
        for members in components.successors_first() {
            match *members {
                [node] if labelling.labels[node as usize].is_some() => {}
                [node] if !edges.of(node).contains(&node) => labelling.solve_alone(node, meter)?,
                _ => labelling.solve_cycles(members, &components, &mut rounds, meter)?,
            }
        }
        let labels = labelling.labels.into_iter();
        Ok(labels.map(|label| label.expect("every node is in a component")).collect())
    }
}

struct Labelling<'a> {
    edges: &'a Edges,
    labels: Vec<Option<Smith>>,
    /// The level of the component that is being solved.
    level: u32,
    sets: HashSet<Arc<Vec<u32>>, RandomState>,
    bytes: u64,
    /// Buffers that serve one node after another.
    values: Vec<u32>,
    marks: Vec<bool>,
}

impl<'a> Labelling<'a> {
    fn new(&Problem { edges, known, bytes }: &Problem<'a, Smith>) -> Self {
        let mut labels = vec![None; edges.len()];
        known.iter().for_each(|(node, label)| labels[*node as usize] = Some(label.clone()));
        let (sets, values, marks) = Default::default();
        Self { edges, labels, level: 0, sets, bytes, values, marks }
    }

    /// Yields the labels of those options that have one.
    fn options(&self, node: u32) -> impl Iterator<Item = &Smith> {
        self.edges.of(node).iter().filter_map(|&option| self.labels[option as usize].as_ref())
    }

    /// Fills `values` with the finite values of a node's options.
    fn list_values(&mut self, node: u32) {
        let mut values = std::mem::take(&mut self.values);
        values.clear();
        values.extend(self.options(node).filter_map(Smith::finite));
        self.values = values;
    }

    /// Labels a node that lies on no cycle, in linear time. All its options have their labels.
    fn solve_alone(&mut self, node: u32, meter: &mut Meter<'_>) -> Result<(), Error> {
        meter.spend(2 * Edges::steps_of(self.edges.of(node)))?;
        self.level = self.options(node).map(Smith::level).max().map_or(Ok(0), one_more)?;
        self.list_values(node);
        let value = mex_with(self.values.iter().map(|&value| value as usize), &mut self.marks);
        if !self.can_return(node, value) {
            return self.give_infinity(node, meter);
        }
        self.give_value(node, value, 0);
        Ok(())
    }

    fn solve_cycles(
        &mut self,
        members: &[u32],
        components: &Components,
        rounds: &mut Rounds,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let (mut exits, mut level_below) = (Vec::new(), None);
        for &member in members {
            let options = self.edges.of(member);
            let outside = options.iter().filter(|&&option| !components.joins(member, option));
            let mut inside = options.len() as u32;
            for option in outside.filter_map(|&option| self.labels[option as usize].as_ref()) {
                inside -= 1;
                level_below = level_below.max(Some(option.level()));
                exits.extend(option.finite().map(|value| Exit { value, member }));
            }
            rounds.add(member, inside);
            meter.spend(Edges::steps_of(options))?;
            meter.expect_memory(self.bytes + bytes_of(&exits))?;
        }
        self.level = level_below.map_or(Ok(0), one_more)?;
        meter.spend(exits.len() as u64)?;
        exits.sort_unstable();
        rounds.run(&exits, self, meter)?;
        for &member in members {
            if self.labels[member as usize].is_none() {
                self.give_infinity(member, meter)?;
            }
        }
        Ok(())
    }

    fn give_infinity(&mut self, node: u32, meter: &mut Meter<'_>) -> Result<(), Error> {
        self.list_values(node);
        meter.spend(Edges::steps_of(self.edges.of(node)) + self.values.len() as u64)?;
        self.values.sort_unstable();
        self.values.dedup();
        let exits = self.sets.get(&self.values).cloned().unwrap_or_else(|| {
            let exits = Arc::new(self.values.clone());
            self.bytes += SET_BYTES + bytes_of(&exits);
            self.sets.insert(Arc::clone(&exits));
            exits
        });
        self.labels[node as usize] = Some(Smith::Infinite { level: self.level, exits });
        meter.expect_memory(self.bytes)
    }
}

impl Surroundings for Labelling<'_> {
    /// No member is labelled as infinite before the rounds end, so this sees only options outside.
    fn can_return(&self, member: u32, value: u32) -> bool {
        !self.options(member).any(|option| option.is_infinite_without(value))
    }

    fn give_value(&mut self, member: u32, value: u32, wave: u32) {
        self.labels[member as usize] = Some(Smith::Finite { level: self.level, value, wave });
    }
}
