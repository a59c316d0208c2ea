//! Estimates of the memory and the steps that a position of unknown type costs.

use std::hash::{Hash, Hasher};

/// Making and hashing this many bytes of a position costs about one step.
const BYTES_IN_A_STEP: u64 = 64;
/// Walking over this many items of a set, a few times, costs about one step more than their bytes do.
const ITEMS_IN_A_STEP: u64 = 8;
/// The header of a collection, and the least that an allocator hands out for it.
const ALLOCATION_BYTES: u64 = 48;
/// An item's share of the pointers in a B-tree.
const LINK_BYTES: u64 = 4;
/// A B-tree's node has eleven places, and its first item is charged for two.
const SPARE_PLACES: u64 = 9;
/// Fetching one allocation from main memory, and later freeing it, costs about this many steps.
const STEPS_FOR_A_CACHE_MISS: u64 = 3;

/// Returns the steps that it costs to make and look up one position like this.
#[inline]
pub(crate) fn steps_for<P: Hash>(position: &P) -> u64 {
    Footprint::of(position).steps::<P>()
}

/// Returns the same for a table that is too large for the processor's caches. There a comparison waits
/// for each allocation of the stored position in turn.
#[inline]
pub(crate) fn steps_in_large_table<P: Hash>(position: &P) -> u64 {
    let footprint = Footprint::of(position);
    let steps = footprint.steps::<P>();
    steps + steps.min(STEPS_FOR_A_CACHE_MISS * footprint.allocations)
}

/// Returns the steps that it costs to make and look up `count` parts of one position, however small each is.
#[inline]
pub(crate) fn steps_for_parts<P>(count: usize) -> u64 {
    let count = count as u64;
    if std::mem::needs_drop::<P>() { (count * 3 / 2).saturating_sub(1) } else { count / 16 }
}

/// Returns the memory of a position that is kept both in a list and in a hash set, as both grow.
pub(crate) fn listed_bytes<P: Hash>(position: &P) -> u64 {
    6 * size_of::<P>() as u64 + 2 * owned_bytes(position)
}

/// Returns the memory that a vector has allocated for its own entries.
#[inline]
pub(crate) fn bytes_of<T>(list: &Vec<T>) -> u64 {
    (list.capacity() * size_of::<T>()) as u64
}

/// Estimates the memory that a position owns, which `size_of` cannot see, from what it hashes.
#[inline]
pub(crate) fn owned_bytes<P: Hash>(position: &P) -> u64 {
    Footprint::of(position).bytes()
}

/// Counts what a position hashes, which is the one way to look inside any type.
///
/// A list of integers is hashed as one slice. A set is hashed one *item* at a time, and so is a list of
/// tuples. The two cannot be told apart, so every item is charged as if it lay in a B-tree.
#[derive(Default)]
struct Footprint {
    allocations: u64,
    slice_bytes: u64,
    items: u64,
    item_bytes: u64,
    /// The free places in the first node of each B-tree.
    spare_bytes: u64,
    /// Whether a collection's length was the last thing to be hashed.
    is_at_start: bool,
}

impl Footprint {
    #[inline]
    fn of<P: Hash>(position: &P) -> Self {
        let mut footprint = Self::default();
        if std::mem::needs_drop::<P>() {
            position.hash(&mut footprint);
        }
        footprint
    }

    #[inline]
    fn steps<P>(&self) -> u64 {
        let bytes =
            ALLOCATION_BYTES * self.allocations + (self.slice_bytes + self.item_bytes) * 3 / 2;
        1 + (size_of::<P>() as u64 + bytes + self.items * BYTES_IN_A_STEP / ITEMS_IN_A_STEP)
            / BYTES_IN_A_STEP
    }

    /// A list that has just grown is half empty, and so are the nodes of a set that was filled in order.
    #[inline]
    fn bytes(&self) -> u64 {
        let contents = 2 * (self.slice_bytes + self.item_bytes) + LINK_BYTES * self.items;
        ALLOCATION_BYTES * self.allocations + contents + self.spare_bytes
    }

    #[inline]
    fn add_item(&mut self, bytes: u64) {
        self.items += 1;
        self.item_bytes += bytes;
        self.spare_bytes += u64::from(std::mem::take(&mut self.is_at_start)) * SPARE_PLACES * bytes;
    }
}

macro_rules! items {
    ($($method:ident($type:ty)),*) => {$(
        #[inline]
        fn $method(&mut self, _: $type) {
            self.add_item(size_of::<$type>() as u64);
        }
    )*};
}

impl Hasher for Footprint {
    fn finish(&self) -> u64 {
        self.bytes()
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.slice_bytes += bytes.len() as u64;
        self.is_at_start = false;
    }

    /// No set has many items below 2, but a board of `bool`s has nothing else.
    #[inline]
    fn write_u8(&mut self, byte: u8) {
        self.items += u64::from(byte > 1);
        self.item_bytes += 1;
        self.is_at_start = false;
    }

    items!(write_u16(u16), write_u32(u32), write_u64(u64), write_u128(u128));

    /// This is mostly a collection's length, and so stands for a header and an allocation.
    #[inline]
    fn write_usize(&mut self, _: usize) {
        self.allocations += 1;
        self.is_at_start = true;
    }
}
