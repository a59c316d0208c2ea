//! n·θ in vectors, for a fixed θ and an n of at most 96 limbs.
//!
//! n is read in digits of three bytes. The digit at byte s multiplies the *row* ⌊θ·2^(8s + 64)⌋, which is the
//! first s + 8 bytes of θ. A row is read in words of 32 bits, so a column has room for 256 products, and two
//! columns make a limb of the result.
//!
//! The four lanes take four neighbouring digits, which form a *group* of twelve bytes. So all lanes of a
//! vector belong to one column, every load of θ is aligned, and the edge of the triangle wastes little.

use std::hint::black_box;
use std::marker::PhantomData;

use bytemuck::{Zeroable, cast, cast_ref, cast_slice};
use num_bigint::BigUint;

use crate::arith::lanes::SignedLanes;
use crate::arith::limbs;

/// These are 256 digits. More could overflow a column, and their errors could pass the margin.
pub(super) const MOST_LIMBS: usize = 96;
const GROUP_BYTES: usize = 12;
/// The columns whose sums stay in registers. They make six limbs, and four groups start in them.
const TILE: usize = 12;
const TILE_LIMBS: usize = TILE / 2;
/// The words for column c and group g are entry `ORIGIN` + c - 3g of the table.
const ORIGIN: usize = 3 * (8 * MOST_LIMBS / GROUP_BYTES - 1);
/// Any later entry would lie above the point.
const ENTRIES: usize = ORIGIN + 5;
/// The limbs that a product needs beyond those of n.
const SPARE_LIMBS: usize = TILE_LIMBS + 2;

/// The words of θ that each lane needs, laid out as [`SignedLanes::Factors`].
#[repr(C, align(32))]
pub(crate) struct Rows<L> {
    words: [u32; 8 * ENTRIES],
    /// The limbs of the longest n for which the table has enough of θ.
    pub(super) reach: usize,
    lanes: PhantomData<L>,
}

impl<L: SignedLanes> Rows<L> {
    /// Takes the limbs of θ after its point.
    pub(crate) const fn new(theta: &[u64]) -> Self {
        let (mut words, mut index) = ([0; 8 * ENTRIES], 0);
        while index < 4 * ENTRIES {
            let (entry, lane) = (index / 4, index % 4);
            let depth = 4 * ORIGIN + 8 + 3 * lane;
            if depth > 4 * entry {
                words[index * size_of::<L::Factors>() / 16] = word_at(theta, depth - 4 * entry);
            }
            index += 1;
        }
        let reach = if theta.len() > MOST_LIMBS { MOST_LIMBS } else { theta.len() - 1 };
        Self { words, reach, lanes: PhantomData }
    }

    /// Lends the limbs of n·(`whole` + θ) from one below the point. They are too low in that limb by less
    /// than the sum of n's digits, which is at most 2^32 - 256. Limbs are read as little-endian bytes.
    #[inline(always)]
    pub(super) fn times<T>(
        &self,
        lanes: L,
        n: &BigUint,
        whole: u8,
        borrower: impl FnOnce(&[u64]) -> T,
    ) -> T {
        // Clearing the larger room would be a good part of a short product.
        const SHORT_LIMBS: usize = 24;
        let (mut small, mut large);
        let room: &mut [u64] = if limbs::count(n) <= SHORT_LIMBS {
            small = [0; SHORT_LIMBS + SPARE_LIMBS];
            &mut small
        } else {
            large = [0; MOST_LIMBS + SPARE_LIMBS];
            &mut large
        };
        lanes.enter(
            #[inline(always)]
            || self.product(lanes, n, whole, room),
        );
        borrower(&room[..limbs::count(n) + 2])
    }

    /// Works in place, with n two limbs up. A tile needs only the bytes from its own place on.
    #[inline(always)]
    fn product(&self, lanes: L, n: &BigUint, whole: u8, room: &mut [u64]) {
        let length = limbs::count(n);
        limbs::copy_into(&mut room[2..], n);
        // The first tile starts with a group of zeros.
        let groups = (n.bits() as usize).div_ceil(8 * GROUP_BYTES) + 1;
        let table = cast_slice(&self.words).first_chunk().expect("factors take at most 32 bytes");
        let mut carry = 0;
        for tile in 0..(length + 2).div_ceil(TILE_LIMBS) {
            let room = &mut room[TILE_LIMBS * tile..];
            let bytes = &cast_slice(room)[16 - GROUP_BYTES..];
            let mut sums = column_sums(lanes, bytes, groups.saturating_sub(4 * tile), table);
            let own_words = cast_slice::<_, [u32; 4]>(&room[1..=TILE_LIMBS]);
            for (sums, &[a, b, c, d]) in sums.iter_mut().zip(own_words) {
                let words = lanes.low_words(cast([a as u64, b as u64, c as u64, d as u64]));
                *sums = lanes.add_unsigned_products(*sums, words, lanes.splat_factor(whole.into()));
            }
            // Lanes are quicker to read from memory than from a register.
            let columns: &[[u64; 2]; TILE_LIMBS] = cast_ref(black_box(&sums));
            for (limb, &[low, high]) in room[..TILE_LIMBS].iter_mut().zip(columns) {
                let sum = u128::from(low) + (u128::from(high) << 32) + u128::from(carry);
                (*limb, carry) = (sum as u64, (sum >> 64) as u64);
            }
        }
    }
}

/// Returns ⌊θ·2^(8·`depth`)⌋ modulo 2^32.
const fn word_at(theta: &[u64], depth: usize) -> u32 {
    let Some(start) = (8 * theta.len()).checked_sub(depth) else { return 0 };
    let above = if start / 8 + 1 < theta.len() { theta[start / 8 + 1] } else { 0 };
    (((above as u128) << 64 | theta[start / 8] as u128) >> (8 * (start % 8))) as u32
}

/// Returns the columns of one tile. `bytes` starts with the first of the `groups` that reach the tile.
#[inline(always)]
fn column_sums<L: SignedLanes>(
    lanes: L,
    bytes: &[u8],
    groups: usize,
    table: &[L::Factors; ENTRIES],
) -> [L::Sums; TILE / 4] {
    let mut sums = [L::Sums::zeroed(); TILE];
    // The rows of the first four groups end inside the tile. Hiding the table keeps the compiler from
    // copying the words that they share to the stack.
    let (edge, rest) = (&bytes[..4 * GROUP_BYTES + 4], &bytes[4 * GROUP_BYTES..]);
    add_group(lanes, &mut sums[..2], edge, &black_box(table)[ORIGIN + 3..]);
    if groups > 1 {
        add_group(lanes, &mut sums[..5], &edge[GROUP_BYTES..], &black_box(table)[ORIGIN..]);
        add_group(lanes, &mut sums[..8], &edge[2 * GROUP_BYTES..], &black_box(table)[ORIGIN - 3..]);
        add_group(
            lanes,
            &mut sums[..11],
            &edge[3 * GROUP_BYTES..],
            &black_box(table)[ORIGIN - 6..],
        );
        let mut bytes = &rest[..GROUP_BYTES * groups.saturating_sub(4) + 4];
        let mut words = &table[..ORIGIN + 3];
        while let (Some(group), Some(window)) =
            (bytes.first_chunk::<16>(), words.last_chunk::<TILE>())
        {
            add_group(lanes, &mut sums, group, window);
            (bytes, words) = (&bytes[GROUP_BYTES..], &words[..words.len() - 3]);
        }
    }
    let [first, second, third]: [[L::Sums; 4]; 3] = cast(sums);
    [lanes.totals(first), lanes.totals(second), lanes.totals(third)]
}

#[inline(always)]
fn add_group<L: SignedLanes>(lanes: L, sums: &mut [L::Sums], bytes: &[u8], words: &[L::Factors]) {
    let digits = lanes.three_byte_digits(*bytes.first_chunk().expect("the room has spare limbs"));
    for column in 0..sums.len() {
        sums[column] = lanes.add_unsigned_products(sums[column], digits, words[column]);
    }
}
