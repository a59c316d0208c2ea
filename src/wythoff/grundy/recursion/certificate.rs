//! Finding the true state of a layer in the middle of the board, without guessing.
//!
//! A set that is sure to hold the true state is run until one state is left. Lemmas B and C of
//! `docs/proofs/wythoff-grundy.md` say which states can be dropped.

use foldhash::{HashSet, HashSetExt};

use super::automaton::{State, base};
use crate::budget::Meter;
use crate::error::{Error, ErrorKind};

/// A state in two lists and a hash set, each of which may be half empty.
const STATE_BYTES: u64 = 6 * size_of::<State>() as u64;

/// The states that a layer may be in before `row`.
pub(super) struct Candidates {
    value: i64,
    pub(super) row: i64,
    /// The exact number of points before `row`.
    pub(super) count: i64,
    rows_run: i64,
    insertions: i64,
    states: Vec<State>,
}

impl Candidates {
    /// By lemma B there are 0 to 2h holes. Each state counts them as used, and so is in debt by them.
    pub(super) fn new(value: usize, row: i64, count: i64) -> Result<Self, Error> {
        let value = value as i64;
        let states = (0..=2 * value).map(|holes| State::filled_to(count + holes - base(row)));
        Ok(Self {
            value,
            row,
            count,
            rows_run: 0,
            insertions: 0,
            states: states.collect::<Result<_, _>>()?,
        })
    }

    /// Returns the true state, once it is the only one and hides no hole.
    pub(super) fn certain(&self) -> Option<State> {
        match self.states[..] {
            [state] if state.used_count() == self.count - base(self.row) => Some(state),
            _ => None,
        }
    }

    /// Runs one row. `lower` has the row's cells of smaller values, and is `None` if the row is skipped.
    pub(super) fn run_row(
        &mut self,
        lower: Option<u128>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        meter.spend(self.states.len() as u64)?;
        meter.expect_memory(2 * STATE_BYTES * self.states.len() as u64)?;
        let rise = (base(self.row + 1) - base(self.row)) as u32;
        if let Some(lower) = lower {
            self.insert(lower)?;
        }
        (self.row, self.rows_run) = (self.row + 1, self.rows_run + 1);
        for state in &mut self.states {
            *state = state.advance(rise)?;
        }
        if lower.is_some() {
            self.prune()?;
        }
        Ok(())
    }

    /// The row's point is the greedy one, or else it fills one of the hidden holes.
    fn insert(&mut self, lower: u128) -> Result<(), Error> {
        let debt_free = self.count - base(self.row);
        for place in 0..self.states.len() {
            if self.states[place].used_count() > debt_free {
                self.states.push(self.states[place]);
            }
            self.states[place].insert(lower)?;
        }
        (self.count, self.insertions) = (self.count + 1, self.insertions + 1);
        Ok(())
    }

    fn prune(&mut self) -> Result<(), Error> {
        let (value, debt_free) = (self.value, self.count - base(self.row));
        let (insertions, rows_run) = (self.insertions, self.rows_run);
        let mut seen = HashSet::with_capacity(self.states.len());
        self.states.retain(|state| {
            let debt = state.used_count() - debt_free;
            // At least this many points have gone above a hidden hole and stopped blocking it.
            let passed = insertions - (2 * value - debt) - value;
            let breaks_b = state.end() - debt_free > 2 * value;
            let breaks_c = debt > 0 && passed > 0 && passed * (passed + 1) / 2 > value * rows_run;
            !breaks_b && !breaks_c && seen.insert(*state)
        });
        if self.states.is_empty() {
            let message =
                "the certified recursion lost every state, which is a fault in this crate";
            return Err(Error::new(ErrorKind::Unknown, message));
        }
        Ok(())
    }
}
