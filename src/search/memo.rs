//! What a solver remembers, and how one call reads and extends it.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

use super::bounds::Bounds;
use super::stack::too_many;
use crate::budget::footprint::owned_bytes;
use crate::error::Error;
use crate::sync::{self, Lock};

/// What is asked about a position. Each has a table of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Value,
    /// 0 for a misère P-position, and otherwise more.
    MisereValue,
    Remoteness,
    MisereRemoteness,
}

pub(super) struct Memo<P> {
    tables: [HashMap<P, Bounds>; 4],
    /// An upper estimate of the memory held.
    bytes: u64,
    /// How many calls have searched, and which of them looked up options last.
    calls: u64,
    last_call: u64,
}

impl<P> Default for Memo<P> {
    fn default() -> Self {
        Self { tables: Default::default(), bytes: 0, calls: 0, last_call: 0 }
    }
}

impl<P: Eq + Hash> Memo<P> {
    /// The memory for each entry. A slot of a hash table has one control byte. A table is at most
    /// 7/8 full, and while it doubles the old and the new one are both there.
    const ENTRY_BYTES: u64 = (size_of::<(P, Bounds)>() as u64 + 1) * 24 / 7;

    pub(super) fn len(&self) -> usize {
        self.tables.iter().map(HashMap::len).sum()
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
            self.bytes += bytes;
            bounds
        });
        Ok(())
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
        self.bytes += other.bytes;
        for (position, bounds) in rest {
            match table.entry(position) {
                Entry::Vacant(slot) => _ = slot.insert(bounds),
                Entry::Occupied(mut slot) => {
                    self.bytes -= Self::ENTRY_BYTES + owned_bytes(slot.key());
                    slot.insert(slot.get().merge(bounds));
                }
            }
        }
        Ok(())
    }
}

/// One call's access to a solver's memo.
///
/// The shared memo may fill only 7/8 of the budget's memory. Past that, a call keeps what it finds
/// to itself and drops it at its end. So every call has room to work, and none evicts anything.
pub(super) struct Recall<'a, P> {
    shared: &'a Lock<Memo<P>>,
    shared_limit: u64,
    /// The bytes of the solver's other memo, which count towards that limit.
    held_elsewhere: u64,
    /// The length and the bytes of the shared memo when this call last looked.
    shared_size: (usize, u64),
    own: Memo<P>,
    /// This call's place among the calls that have searched.
    number: Option<u64>,
}

impl<'a, P: Eq + Hash> Recall<'a, P> {
    pub(super) fn new(shared: &'a Lock<Memo<P>>, memory_limit: u64, held_elsewhere: u64) -> Self {
        Self {
            shared,
            shared_limit: memory_limit / 8 * 7,
            held_elsewhere,
            shared_size: (0, 0),
            own: Memo::default(),
            number: None,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.shared_size.0 + self.own.len()
    }

    /// Returns the memory that counts against this call.
    pub(super) fn bytes(&self) -> u64 {
        (self.shared_size.1 + self.held_elsewhere).min(self.shared_limit) + self.own.bytes
    }

    #[inline]
    pub(super) fn get(&self, question: Question, position: &P) -> Bounds {
        self.shared.with(|shared| Memos { shared, own: &self.own }.get(question, position))
    }

    /// Lends the shared memo, locked, and the bytes of the solver's other memo.
    pub(super) fn with_shared<T>(&self, visit: impl FnOnce(&mut Memo<P>, u64) -> T) -> T {
        self.shared.with(|shared| visit(shared, self.held_elsewhere))
    }

    /// Makes several lookups under one lock. `lookups` must not call the game.
    ///
    /// Searches that run side by side mostly repeat each other's work and fight over the lock. So a
    /// search slows down while an older one is busy, and finds more of its work done for it.
    #[inline]
    pub(super) fn read<T>(&mut self, lookups: impl FnOnce(Memos<'_, P>) -> T) -> T {
        let (result, is_behind) = self.shared.with(|shared| {
            let number = *self.number.get_or_insert_with(|| {
                shared.calls += 1;
                shared.last_call = shared.calls;
                shared.calls
            });
            let is_behind = std::mem::replace(&mut shared.last_call, number) < number;
            self.shared_size = (shared.len(), shared.bytes);
            (lookups(Memos { shared, own: &self.own }), is_behind)
        });
        if is_behind {
            sync::step_back();
        }
        result
    }

    pub(super) fn add(
        &mut self,
        question: Question,
        position: P,
        bounds: Bounds,
    ) -> Result<(), Error> {
        self.shared.with(|shared| {
            let has_room = shared.bytes + self.held_elsewhere < self.shared_limit;
            if has_room { &mut *shared } else { &mut self.own }.add(question, position, bounds)?;
            self.shared_size = (shared.len(), shared.bytes);
            Ok(())
        })
    }
}

/// The shared memo, locked, and the call's own.
pub(super) struct Memos<'a, P> {
    shared: &'a Memo<P>,
    own: &'a Memo<P>,
}

impl<P: Eq + Hash> Memos<'_, P> {
    #[inline]
    pub(super) fn get(&self, question: Question, position: &P) -> Bounds {
        let shared = self.shared.get(question, position);
        if self.own.bytes == 0 { shared } else { shared.merge(self.own.get(question, position)) }
    }
}
