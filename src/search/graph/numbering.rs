//! A set that numbers its items in the order of their arrival.
//!
//! In a large graph nearly every lookup misses the processor's cache. A general hash set waits for each
//! miss in turn. This one takes items in groups, and fetches the slots of a whole group at once.

use std::hash::{BuildHasher, Hash};
use std::ops::Deref;

// Neighbouring slots are probed in turn, which needs well mixed hashes.
use foldhash::quality::RandomState;

use crate::budget::footprint::bytes_of;
use crate::error::Error;
use crate::search::stack::{push, too_many};

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    number: u32,
}

const EMPTY: Slot = Slot { hash: 0, number: u32::MAX };

/// It reads as the slice of its items, so an item's number is its index.
pub(crate) struct Numbering<T> {
    items: Vec<T>,
    /// A hash table whose length is a power of two, and which is at most three quarters full.
    slots: Vec<Slot>,
    hasher: RandomState,
    /// The hashes of the group that is being added.
    hashes: Vec<u32>,
}

impl<T: Eq + Hash> Numbering<T> {
    /// The size of a group that keeps the memory busy.
    pub(crate) const GROUP: usize = 64;

    pub(crate) fn new() -> Self {
        Self {
            items: vec![],
            slots: vec![EMPTY; 8],
            hasher: RandomState::default(),
            hashes: vec![],
        }
    }

    #[inline]
    pub(crate) fn number_of(&self, item: &T) -> Option<u32> {
        self.find(item, self.hash(item)).ok()
    }

    /// Moves the new items of `group` into the set, and shows `visit` the number of each item, old or new.
    #[inline]
    pub(crate) fn add_all(
        &mut self,
        group: &mut Vec<T>,
        mut visit: impl FnMut(u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.reserve(group.len())?;
        let mut hashes = std::mem::take(&mut self.hashes);
        hashes.extend(group.iter().map(|item| self.hash(item)));
        // These reads do not wait for each other, and leave the slots in the cache.
        let fetch = |sum, &hash: &u32| sum ^ self.slots[self.home(hash)].hash;
        std::hint::black_box(hashes.iter().fold(0, fetch));
        for (item, hash) in group.drain(..).zip(hashes.drain(..)) {
            visit(self.add(item, hash)?)?;
        }
        self.hashes = hashes;
        Ok(())
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
        self.hashes = Vec::new();
    }

    /// Returns the memory of the set, without what its items own.
    pub(crate) fn bytes(&self) -> u64 {
        bytes_of(&self.items) + bytes_of(&self.slots)
    }

    #[inline]
    fn add(&mut self, item: T, hash: u32) -> Result<u32, Error> {
        self.find(&item, hash).or_else(|place| {
            let number = self.items.len() as u32;
            push(&mut self.items, item)?;
            self.slots[place] = Slot { hash, number };
            Ok(number)
        })
    }

    /// Returns the number of an item, or else the empty slot where it belongs.
    #[inline]
    fn find(&self, item: &T, hash: u32) -> Result<u32, usize> {
        let mut place = self.home(hash);
        loop {
            let slot = self.slots[place];
            if slot.number == EMPTY.number {
                return Err(place);
            }
            if slot.hash == hash && self.items[slot.number as usize] == *item {
                return Ok(slot.number);
            }
            place = self.after(place);
        }
    }

    #[inline]
    fn hash(&self, item: &T) -> u32 {
        self.hasher.hash_one(item) as u32
    }

    /// The high bits choose the slot, so that a growing table is copied from front to back.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        (place + 1) & (self.slots.len() - 1)
    }

    #[inline]
    fn reserve(&mut self, more: usize) -> Result<(), Error> {
        while self.items.len() + more > self.slots.len() / 4 * 3 {
            self.double()?;
        }
        Ok(())
    }

    #[cold]
    fn double(&mut self) -> Result<(), Error> {
        let (mut slots, length) = (Vec::new(), 2 * self.slots.len());
        slots.try_reserve_exact(length).map_err(|_| too_many())?;
        slots.resize(length, EMPTY);
        let old = std::mem::replace(&mut self.slots, slots);
        for slot in old.into_iter().filter(|slot| slot.number != EMPTY.number) {
            let mut place = self.home(slot.hash);
            while self.slots[place].number != EMPTY.number {
                place = self.after(place);
            }
            self.slots[place] = slot;
        }
        Ok(())
    }
}

impl<T> Deref for Numbering<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> IntoIterator for Numbering<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}
