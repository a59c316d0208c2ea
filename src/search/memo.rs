//! What a solver remembers.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

use super::bounds::Bounds;
use super::stack::too_many;
use crate::budget::footprint::owned_bytes;
use crate::error::Error;

/// What is asked about a position. Each has a table of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Value,
    /// The Grundy value for a checker, which uses neither components nor assumed values.
    ValueByMoves,
    /// 0 for a misère P-position, and otherwise more.
    MisereValue,
    Remoteness,
    MisereRemoteness,
}

impl Question {
    const ALL: [Self; 5] = [
        Self::Value,
        Self::ValueByMoves,
        Self::MisereValue,
        Self::Remoteness,
        Self::MisereRemoteness,
    ];
}

pub(super) struct Memo<P> {
    tables: [HashMap<P, Bounds>; 5],
    /// The entries of all tables, which a search asks for at every read.
    len: usize,
    /// An upper estimate of the memory held.
    bytes: u64,
    /// How many calls have searched, and which of them looked up options last.
    pub(super) calls: u64,
    pub(super) last_call: u64,
}

impl<P> Default for Memo<P> {
    fn default() -> Self {
        Self { tables: Default::default(), len: 0, bytes: 0, calls: 0, last_call: 0 }
    }
}

impl<P: Eq + Hash> Memo<P> {
    /// The memory for each entry. A slot of a hash table has one control byte. A table is at most
    /// 7/8 full, and while it doubles the old and the new one are both there.
    const ENTRY_BYTES: u64 = (size_of::<(P, Bounds)>() as u64 + 1) * 24 / 7;

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }

    #[inline]
    pub(super) fn get(&self, question: Question, position: &P) -> Bounds {
        self.tables[question as usize].get(position).copied().unwrap_or_default()
    }

    pub(super) fn add(
        &mut self,
        question: Question,
        position: P,
        bounds: Bounds,
    ) -> Result<(), Error> {
        let table = &mut self.tables[question as usize];
        table.try_reserve(1).map_err(|_| too_many())?;
        let bytes = Self::ENTRY_BYTES + owned_bytes(&position);
        table.entry(position).and_modify(|old| *old = old.merge(bounds)).or_insert_with(|| {
            self.len += 1;
            self.bytes += bytes;
            bounds
        });
        Ok(())
    }

    pub(super) fn contains(&self, question: Question, position: &P) -> bool {
        self.tables[question as usize].contains_key(position)
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = &P> {
        self.tables.iter().flat_map(HashMap::keys)
    }

    pub(super) fn into_entries(self) -> impl Iterator<Item = (Question, P, Bounds)> {
        Question::ALL.into_iter().zip(self.tables).flat_map(|(question, table)| {
            table.into_iter().map(move |(position, bounds)| (question, position, bounds))
        })
    }

    /// Yields each position whose Grundy value is known exactly, with that value.
    pub(super) fn values(&self) -> impl Iterator<Item = (&P, u32)> {
        let table = &self.tables[Question::Value as usize];
        table.iter().filter_map(|(position, bounds)| Some((position, bounds.exact()?)))
    }

    /// Takes over a memo that holds only Grundy values. After an error, nothing has changed.
    pub(super) fn absorb_values(&mut self, mut other: Self) -> Result<(), Error> {
        let table = &mut self.tables[Question::Value as usize];
        let mut rest = std::mem::take(&mut other.tables[Question::Value as usize]);
        // Growing the larger table keeps the peak within what the two are charged.
        if table.len() < rest.len() {
            rest.try_reserve(table.len()).map_err(|_| too_many())?;
            std::mem::swap(table, &mut rest);
        } else {
            table.try_reserve(rest.len()).map_err(|_| too_many())?;
        }
        self.len += other.len;
        self.bytes += other.bytes;
        for (position, bounds) in rest {
            match table.entry(position) {
                Entry::Vacant(slot) => _ = slot.insert(bounds),
                Entry::Occupied(mut slot) => {
                    self.len -= 1;
                    self.bytes -= Self::ENTRY_BYTES + owned_bytes(slot.key());
                    slot.insert(slot.get().merge(bounds));
                }
            }
        }
        Ok(())
    }
}
