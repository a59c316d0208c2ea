//! Finds the finite values inside one strongly connected component.
//!
//! Round m hands out the value m. A member is *covered* once it has an option of value m, and it is a
//! *candidate* if it has no value yet and was covered in every earlier round. A candidate that is not
//! covered gets the value m as soon as all its options without a value are covered, because every move
//! to those can then be answered by a move back to the value m.
//!
//! A round goes in *waves*: each wave gives the value to all candidates that the waves before it have
//! made ready. The wave of a member therefore does not depend on the order of nodes or edges.

use crate::budget::Meter;
use crate::error::Error;
use crate::search::Edges;

/// No round has this number, since a value is at most a count of moves.
const NEVER: u32 = u32::MAX;

/// A move from a member to a position of finite value outside the component.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Exit {
    pub(super) value: u32,
    pub(super) member: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Candidate,
    /// It will never have a finite value.
    Infinite,
    Finite,
}

#[derive(Clone, Copy)]
struct Member {
    status: Status,
    /// Its options inside the component that have no value.
    open: u32,
    /// How many of those a candidate still needs to see covered in this round.
    uncovered: u32,
    /// The last round in which it was covered, or `NEVER`.
    covered_in: u32,
}

/// What the rounds need to know about the rest of the graph, and where their results go.
pub(super) trait Surroundings {
    /// Whether each infinite option of `member` outside the component has an option of this value.
    fn can_return(&self, member: u32, value: u32) -> bool;
    fn give_value(&mut self, member: u32, value: u32, wave: u32);
}

pub(super) struct Rounds {
    /// The edges inside components, reversed.
    predecessors: Edges,
    members: Vec<Member>,
    candidates: Vec<u32>,
    /// The members that were covered, and those that became ready, since the last wave.
    covered: Vec<u32>,
    ready: Vec<u32>,
}

impl Rounds {
    pub(super) fn new(predecessors: Edges) -> Self {
        let member = Member { status: Status::Candidate, open: 0, uncovered: 0, covered_in: NEVER };
        let members = vec![member; predecessors.len()];
        Self { predecessors, members, candidates: vec![], covered: vec![], ready: vec![] }
    }

    /// Adds a member to the component that is solved next.
    pub(super) fn add(&mut self, member: u32, options_inside: u32) {
        self.members[member as usize].open = options_inside;
        self.candidates.push(member);
    }

    /// Gives each member its finite value, if it has one. `exits` must be sorted.
    pub(super) fn run(
        &mut self,
        mut exits: &[Exit],
        surroundings: &mut impl Surroundings,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let mut value = 0;
        while !self.candidates.is_empty() {
            let count = exits.partition_point(|exit| exit.value == value);
            meter.spend(Edges::steps_of(&self.candidates) + count as u64)?;
            exits[..count].iter().for_each(|exit| self.cover(exit.member, value));
            exits = &exits[count..];
            self.round(value, surroundings, meter)?;
            value += 1;
        }
        Ok(())
    }

    fn round(
        &mut self,
        value: u32,
        surroundings: &mut impl Surroundings,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        for &candidate in &self.candidates {
            let member = &mut self.members[candidate as usize];
            member.uncovered = member.open;
            self.ready.extend((member.open == 0).then_some(candidate));
        }
        let mut wave = 0;
        while !(self.covered.is_empty() && self.ready.is_empty()) {
            self.find_ready(meter)?;
            while let Some(candidate) = self.ready.pop() {
                if self.members[candidate as usize].covered_in != value
                    && surroundings.can_return(candidate, value)
                {
                    surroundings.give_value(candidate, value, wave);
                    self.close(candidate, value, meter)?;
                }
            }
            wave += 1;
        }
        self.candidates.retain(|&candidate| {
            let member = &mut self.members[candidate as usize];
            if member.status == Status::Candidate && member.covered_in != value {
                member.status = Status::Infinite;
            }
            member.status == Status::Candidate
        });
        Ok(())
    }

    fn find_ready(&mut self, meter: &mut Meter<'_>) -> Result<(), Error> {
        for covered in self.covered.drain(..) {
            meter.spend(Edges::steps_of(self.predecessors.of(covered)))?;
            for &before in self.predecessors.of(covered) {
                let member = &mut self.members[before as usize];
                if member.status == Status::Candidate {
                    member.uncovered -= 1;
                    self.ready.extend((member.uncovered == 0).then_some(before));
                }
            }
        }
        Ok(())
    }

    /// Tells the predecessors of a member that it has received `value`.
    fn close(&mut self, member: u32, value: u32, meter: &mut Meter<'_>) -> Result<(), Error> {
        self.members[member as usize].status = Status::Finite;
        for &before in self.predecessors.of(member) {
            let predecessor = &mut self.members[before as usize];
            predecessor.open -= 1;
            self.covered.extend(predecessor.cover(value).then_some(before));
        }
        meter.spend(2 * Edges::steps_of(self.predecessors.of(member)))
    }

    fn cover(&mut self, member: u32, value: u32) {
        self.covered.extend(self.members[member as usize].cover(value).then_some(member));
    }
}

impl Member {
    /// Records an option of this value, and says whether the member's predecessors have to be told.
    #[inline]
    fn cover(&mut self, value: u32) -> bool {
        self.status != Status::Finite && std::mem::replace(&mut self.covered_in, value) != value
    }
}
