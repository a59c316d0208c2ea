//! Guesses an automaton on Zeckendorf digits from windows onto the beams.
//!
//! Some states first occur after 50 digits or more, which no grid reaches. The cells whose words are a
//! prefix and m more digits form a *box*. Two prefixes are taken for one state if their boxes look the
//! same for each small m, and the two largest also do so in a margin before them.

use foldhash::HashMap;

use super::beams::{Beams, STRAY};
use super::from_grid::mix;
use crate::automata::proof::{Automaton, Limits, Numeration, Stop, greedy};
use crate::golden::floor_div_phi;

/// The digits that the largest box adds to a prefix.
const LOOKAHEAD: usize = 10;
/// The largest box must stay within `i128`.
const LARGEST_PREFIX: i128 = 1 << 115;
/// A state in the queue and in the table of signatures.
const STATE_BYTES: u64 = 256;
/// The state that accepts nothing.
const DEAD: u32 = 1;

#[derive(Clone, Copy)]
struct Prefix {
    /// The heaps that it stands for, and those that it stands for with one 0 appended.
    heaps: [i128; 2],
    shifted: [i128; 2],
    last_letter: usize,
}

impl Prefix {
    fn digit(letter: usize, heap: usize) -> i128 {
        (letter >> (1 - heap) & 1) as i128
    }

    fn append(self, letter: usize) -> Self {
        let heaps = [0, 1].map(|heap| self.shifted[heap] + Self::digit(letter, heap));
        let shifted = [0, 1]
            .map(|heap| self.heaps[heap] + self.shifted[heap] + 2 * Self::digit(letter, heap));
        Self { heaps, shifted, last_letter: letter }
    }

    /// Returns the lowest corner and the sides of each box.
    fn boxes(self) -> [([i128; 2], [i128; 2]); LOOKAHEAD + 1] {
        let (mut prefix, mut counts) = (self, (1, 1));
        std::array::from_fn(|_| {
            // Fewer endings may follow a 1 than a 0.
            let sides = [0, 1].map(|heap| {
                if Self::digit(self.last_letter, heap) == 1 { counts.0 } else { counts.1 }
            });
            let corner = prefix.heaps;
            (prefix, counts) = (prefix.append(0), (counts.1, counts.0 + counts.1));
            (corner, sides)
        })
    }
}

pub(super) fn guess(
    beams: &mut Beams,
    margin: i128,
    limits: &mut Limits<'_, '_>,
) -> Result<Automaton, Stop> {
    limits.held_bytes += beams.bytes();
    let root = Prefix { heaps: [0; 2], shifted: [0; 2], last_letter: 0 };
    let (signature, accepts) = look(beams, root, margin).ok_or(Stop::TooLarge)?;
    let (mut prefixes, mut states) =
        (vec![Some(root), None], HashMap::from_iter([(signature, 0), (None, DEAD)]));
    let mut automaton = Automaton { letters: 4, arcs: Vec::new(), accepts: vec![accepts, false] };
    while let Some(&prefix) = prefixes.get(automaton.arcs.len() / 4) {
        for letter in 0..4 {
            let Some(longer) = prefix
                .filter(|prefix| prefix.last_letter & letter == 0)
                .map(|prefix| prefix.append(letter))
            else {
                automaton.arcs.push(DEAD);
                continue;
            };
            let (signature, accepts) = look(beams, longer, margin).ok_or(Stop::TooLarge)?;
            automaton.arcs.push(*states.entry(signature).or_insert_with(|| {
                prefixes.push(Some(longer));
                automaton.accepts.push(accepts);
                prefixes.len() as u32 - 1
            }));
        }
        limits.meter.solved = prefixes.len() as u64;
        limits.meter.spend(8 + std::mem::take(&mut beams.steps))?;
        limits.check(prefixes.len(), STATE_BYTES * prefixes.len() as u64)?;
    }
    automaton.intersection(&greedy(Numeration::ZECKENDORF, 2, limits)?, limits)
}

/// Returns a hash of what a prefix's boxes hold, and whether the prefix itself is a P-position. There
/// is no hash if no ending can be accepted, and no result if the beams do not reach so far.
fn look(beams: &mut Beams, prefix: Prefix, margin: i128) -> Option<(Option<u64>, bool)> {
    if prefix.heaps[0].max(prefix.heaps[1]) > LARGEST_PREFIX {
        return None;
    }
    let (mut signature, mut accepts, mut is_empty) = (prefix.last_letter as u64, false, true);
    for (digits, (corner, sides)) in prefix.boxes().into_iter().enumerate() {
        let (before, after) = if digits + 1 >= LOOKAHEAD {
            (corner.map(|heap| heap.min(margin)), 8)
        } else {
            ([0; 2], 0)
        };
        let (start, sides) = (
            [0, 1].map(|heap| corner[heap] - before[heap]),
            [0, 1].map(|heap| before[heap] + sides[heap] + after),
        );
        let contents = hash_of_box(beams, start, sides)?;
        accepts |= digits == 0 && contents != 0;
        is_empty &= contents == 0;
        signature = mix((signature, before, contents));
    }
    Some(((!is_empty).then_some(signature), accepts))
}

fn is_near_beam(corner: [i128; 2], sides: [i128; 2], side: usize) -> bool {
    let line = floor_div_phi(&(corner[1 - side] as u128)) as i128;
    corner[side] <= line + sides[1 - side] * 5 / 8 + STRAY
        && line <= corner[side] + sides[side] + STRAY
}

/// The hash of an empty box is 0.
fn hash_of_box(beams: &mut Beams, corner: [i128; 2], sides: [i128; 2]) -> Option<u64> {
    let (mut hash, limits) = (0_u64, sides.map(|side| side as u64));
    let mut add = |point: [i64; 2]| {
        if (point[0] as u64) < limits[0] && (point[1] as u64) < limits[1] {
            hash = hash.wrapping_add(scatter((point[0] << 32 | point[1]) as u64));
        }
    };
    if (0..2).all(|heap| corner[heap] + sides[heap] < Beams::SIDE) {
        let cells = &beams.sample.cells;
        let rows = cells[cells.partition_point(|cell| i128::from(cell[0]) < corner[0])..].iter();
        let rows = rows.take_while(|cell| i128::from(cell[0]) < corner[0] + sides[0]);
        rows.for_each(|cell| add([0, 1].map(|heap| cell[heap] as i64 - corner[heap] as i64)));
        beams.steps += limits[0] / 32;
        return Some(hash);
    }
    let side = usize::from(corner[0] > corner[1]);
    if !is_near_beam(corner, sides, side) {
        return Some(0);
    }
    let rows = corner[side]..corner[side] + sides[side];
    beams.visit(side, rows, corner[1 - side], |row, column| {
        add(if side == 0 { [row, column] } else { [column, row] })
    })?;
    Some(hash)
}

/// A quick hash of one point, since a signature adds up thousands.
#[inline]
fn scatter(point: u64) -> u64 {
    let product = (point ^ 0x9e37_79b9_7f4a_7c15).wrapping_mul(0xf39c_c060_5ced_c835);
    (product ^ product >> 29).wrapping_mul(0x1082_276b_f3a2_7251).rotate_left(32)
}
