//! How one call reads and extends a solver's memo, alone or beside other threads.
//!
//! Two threads that pass one lock to and fro are far slower than one thread alone. A *meeting* is a
//! read of the memo that follows one by an older search. A search that has had many meetings goes
//! *apart*: it keeps its results to itself, and takes the lock only for positions that the shared memo
//! may have held at that moment. If it finds that it repeats another's work, it rejoins and pauses, so
//! that more of its work is done for it. None of this changes an answer. The benchmark `shared_solver`
//! shows the gain.

use std::hash::{BuildHasher, Hash};

use fixedbitset::FixedBitSet;
use foldhash::quality::RandomState;

use super::bounds::Bounds;
use super::memo::{Memo, Question};
use crate::error::Error;
use crate::sync::{self, Lock};

/// A search goes apart after this many meetings, and one more for each so many positions in the memo.
/// The meetings have then cost about as much as a [`Filter`] does.
const MEETINGS: usize = 32;
/// A search that is apart looks up one in this many of its results, to see whether another has it too.
const RESULTS_IN_A_SAMPLE: usize = 64;
/// A search that has repeated another's work pauses at this many meetings.
const PAUSES: u32 = 256;
/// This many results are shared under one lock.
const RESULTS_IN_A_VISIT: usize = 1 << 10;

/// One call's access to a solver's memo.
///
/// The shared memo may fill only 7/8 of the budget's memory. Past that, a call keeps what it finds
/// to itself and drops it at its end. So every call has room to work, and none evicts anything.
pub(super) struct Recall<'a, P: Eq + Hash> {
    shared: &'a Lock<Memo<P>>,
    shared_limit: u64,
    /// The bytes of the solver's other memo, which count towards that limit.
    held_elsewhere: u64,
    /// The length and the bytes of the shared memo when this call last looked.
    shared_size: (usize, u64),
    /// Most calls need none, and a question that is answered at once should not pay for one.
    own: Option<Box<Memo<P>>>,
    /// This call's place among the calls that have searched.
    number: Option<u64>,
    /// How often an older search has used the memo between two reads of this one.
    meetings: usize,
    pauses_left: u32,
    /// It is there while the call is apart.
    filter: Option<Box<Filter>>,
}

impl<'a, P: Eq + Hash> Recall<'a, P> {
    #[inline]
    pub(super) fn new(shared: &'a Lock<Memo<P>>, memory_limit: u64, held_elsewhere: u64) -> Self {
        Self {
            shared,
            shared_limit: memory_limit / 8 * 7,
            held_elsewhere,
            shared_size: (0, 0),
            own: None,
            number: None,
            meetings: 0,
            pauses_left: 0,
            filter: None,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.shared_size.0 + self.own.as_deref().map_or(0, Memo::len)
    }

    /// Returns the memory that counts against this call.
    #[inline]
    pub(super) fn bytes(&self) -> u64 {
        (self.shared_size.1 + self.held_elsewhere).min(self.shared_limit) + self.own_bytes()
    }

    fn own_bytes(&self) -> u64 {
        self.own.as_deref().map_or(0, Memo::bytes)
    }

    #[inline]
    pub(super) fn get(&self, question: Question, position: &P) -> Bounds {
        let own = self.own.as_deref();
        match &self.filter {
            Some(filter) => {
                Memos { shared: Access::Apart(self.shared, filter), own }.get(question, position)
            }
            None => self.shared.with(|shared| {
                Memos { shared: Access::Locked(shared), own }.get(question, position)
            }),
        }
    }

    /// Lends the shared memo, locked, and the bytes of the solver's other memo.
    pub(super) fn with_shared<T>(&self, visit: impl FnOnce(&mut Memo<P>, u64) -> T) -> T {
        self.shared.with(|shared| visit(shared, self.held_elsewhere))
    }

    /// Makes several lookups under one lock. `lookups` must not call the game.
    #[inline]
    pub(super) fn read<T>(&mut self, lookups: impl FnOnce(&Memos<'_, P>) -> T) -> T {
        let own = self.own.as_deref();
        if let Some(filter) = &self.filter {
            return lookups(&Memos { shared: Access::Apart(self.shared, filter), own });
        }
        let (result, has_met_older) = self.shared.with(|shared| {
            let number = *self.number.get_or_insert_with(|| {
                shared.calls += 1;
                shared.last_call = shared.calls;
                shared.calls
            });
            let has_met_older = std::mem::replace(&mut shared.last_call, number) < number;
            self.shared_size = (shared.len(), shared.bytes());
            (lookups(&Memos { shared: Access::Locked(shared), own }), has_met_older)
        });
        if has_met_older {
            self.give_way();
        }
        result
    }

    #[cold]
    fn give_way(&mut self) {
        if self.pauses_left > 0 || !self.has_room_apart() {
            self.pauses_left = self.pauses_left.saturating_sub(1);
            return sync::step_back();
        }
        self.meetings += 1;
        if self.meetings > MEETINGS + self.shared_size.0 / MEETINGS {
            self.meetings = 0;
            self.filter = Some(Box::new(self.shared.with(|shared| Filter::of(shared))));
        }
    }

    /// A call that is apart holds at most the eighth of the memory that any call may hold on its own.
    fn has_room_apart(&self) -> bool {
        self.own_bytes() < self.shared_limit / 7 && self.bytes() < self.shared_limit
    }

    pub(super) fn add(
        &mut self,
        question: Question,
        position: P,
        bounds: Bounds,
    ) -> Result<(), Error> {
        if self.filter.is_none() {
            return self.share(std::iter::once((question, position, bounds)));
        }
        let own = self.own.get_or_insert_default();
        let is_repeated = own.len().is_multiple_of(RESULTS_IN_A_SAMPLE)
            && self.filter.as_ref().is_some_and(|filter| !filter.may_hold(&position))
            && self.shared.with(|shared| {
                self.shared_size = (shared.len(), shared.bytes());
                shared.contains(question, &position)
            });
        own.add(question, position, bounds)?;
        if is_repeated {
            self.pauses_left = PAUSES;
        }
        if is_repeated || !self.has_room_apart() { self.rejoin() } else { Ok(()) }
    }

    /// Puts results into the shared memo, as far as that has room.
    #[inline]
    fn share(&mut self, results: impl Iterator<Item = (Question, P, Bounds)>) -> Result<(), Error> {
        self.shared.with(|shared| {
            for (question, position, bounds) in results {
                let has_room = shared.bytes() + self.held_elsewhere < self.shared_limit;
                let memo = if has_room { &mut *shared } else { self.own.get_or_insert_default() };
                memo.add(question, position, bounds)?;
            }
            self.shared_size = (shared.len(), shared.bytes());
            Ok(())
        })
    }

    #[cold]
    fn rejoin(&mut self) -> Result<(), Error> {
        self.filter = None;
        let Some(own) = self.own.take() else { return Ok(()) };
        let (visits, mut results) = (own.len().div_ceil(RESULTS_IN_A_VISIT), own.into_entries());
        (0..visits).try_for_each(|_| self.share(results.by_ref().take(RESULTS_IN_A_VISIT)))
    }
}

impl<P: Eq + Hash> Drop for Recall<'_, P> {
    #[inline]
    fn drop(&mut self) {
        // Sharing runs a position's `Hash`, and a second panic would abort.
        if self.filter.is_some() && !std::thread::panicking() {
            // A result for which the machine has no memory is only forgotten.
            _ = self.rejoin();
        }
    }
}

/// Tells without a lock that a memo did not hold a position. It takes two bytes for each position.
struct Filter {
    bits: FixedBitSet,
    hasher: RandomState,
}

impl Filter {
    fn of<P: Eq + Hash>(memo: &Memo<P>) -> Self {
        let bits = FixedBitSet::with_capacity(memo.len().saturating_mul(16).max(1 << 18));
        let mut filter = Self { bits, hasher: RandomState::default() };
        memo.positions().for_each(|position| filter.bits.insert(filter.place(position)));
        filter
    }

    #[inline]
    fn may_hold(&self, position: &impl Hash) -> bool {
        self.bits.contains(self.place(position))
    }

    #[inline]
    fn place(&self, position: &impl Hash) -> usize {
        ((u128::from(self.hasher.hash_one(position)) * self.bits.len() as u128) >> 64) as usize
    }
}

enum Access<'a, P> {
    Locked(&'a Memo<P>),
    Apart(&'a Lock<Memo<P>>, &'a Filter),
}

/// The shared memo, and the call's own.
pub(super) struct Memos<'a, P> {
    shared: Access<'a, P>,
    own: Option<&'a Memo<P>>,
}

impl<P: Eq + Hash> Memos<'_, P> {
    #[inline]
    pub(super) fn get(&self, question: Question, position: &P) -> Bounds {
        match (&self.shared, self.own) {
            (Access::Locked(shared), None) => shared.get(question, position),
            _ => self.get_from_both(question, position),
        }
    }

    fn get_from_both(&self, question: Question, position: &P) -> Bounds {
        let own = self.own.map_or_else(Bounds::default, |own| own.get(question, position));
        match self.shared {
            _ if own.exact().is_some() => own,
            Access::Locked(shared) => shared.get(question, position).merge(own),
            Access::Apart(shared, filter) if filter.may_hold(position) => {
                shared.with(|shared| shared.get(question, position)).merge(own)
            }
            Access::Apart(..) => own,
        }
    }
}
