//! The value of one heap, with no assumption about it.

use super::{RareValues, Workspace};
use crate::heaps::values::Cell;

/// Splits marked at a time.
const CHUNK: usize = 256;
/// Rare heaps whose splits are marked before any search. In most games that is all of them.
const FIRST_RARE: usize = 2048;
/// A vector search passes this many splits in the time of one mark.
const SEARCHED_IN_A_MARK: u64 = 16;

/// A witness is the best of this many splits, from within this many heaps of the first.
const RIVALS: usize = 8;
const RIVAL_STRETCH: usize = 1 << 15;

/// How far the marking of one class of values has got, and what each way has cost.
#[derive(Default)]
struct Effort {
    done: usize,
    marking: u64,
    searching: u64,
}

/// Returns the value of the next heap, and the marks that it cost.
///
/// Marking splits finds many values at once, and a vector search finds one value faster. Nothing tells
/// in advance which will pay, so each class gives both the same effort.
pub(super) fn next_value<T: Cell>(
    rule: &RareValues,
    workspace: &mut Workspace,
    cells: &[T],
) -> (usize, u64) {
    let Workspace { classes, rare, largest_value, marks, .. } = workspace;
    let (cuts, heap) = (&rule.cuts, cells.len());
    marks.clear();
    marks.resize((*largest_value + 1).next_power_of_two(), false);
    cuts.whole_takes(heap as u64).for_each(|taken| marks[cells[heap - taken].value()] = true);
    let (mut common, mut other, mut value) = (Effort::default(), Effort::default(), 0);
    loop {
        value += marks[value..].iter().take_while(|&&mark| mark).count();
        let is_common = classes.is_common(heap, value);
        let smallest = other.done + 1;
        let (effort, total) =
            if is_common { (&mut common, rare.len()) } else { (&mut other, heap / 2) };
        if effort.done >= total || value == marks.len() {
            break;
        }
        if effort.marking > effort.searching {
            let Some(_) = rule.find_split(cells, heap, value, smallest, &mut effort.searching)
            else {
                break;
            };
            marks[value] = true;
            continue;
        }
        let start = effort.done;
        effort.done = total.min(start + if is_common && start == 0 { FIRST_RARE } else { CHUNK });
        effort.marking += ((effort.done - start) * cuts.leaving_two.len()) as u64;
        for &taken in cuts.leaving_two.iter().filter(|&&taken| taken < heap) {
            if is_common {
                mark_rare_splits(marks, &cells[..heap - taken], &rare[start..effort.done]);
            } else {
                let (left, right) = rule.splits(cells, heap, taken, start + 1..effort.done + 1);
                mark_splits(marks, left, right);
            }
        }
    }
    let work = common.marking + common.searching + other.marking + other.searching;
    (value, work + (marks.len() / 8 + cuts.leaving_one.len()) as u64)
}

/// Marks the splits of `below.len()` tokens into a rare heap and a different heap. An equal split may
/// be illegal, and its value is rare, so it is left to the later search.
fn mark_rare_splits<T: Cell>(marks: &mut [bool], below: &[T], rare: &[(u32, u32)]) {
    let (rest, last) = (below.len(), marks.len() - 1);
    let rare = &rare[..rare.partition_point(|entry| (entry.0 as usize) < rest)];
    let middle = rare.binary_search_by_key(&rest, |entry| 2 * entry.0 as usize);
    let (before, after) =
        middle.map_or((rare, &[][..]), |place| (&rare[..place], &rare[place + 1..]));
    for half in [before, after] {
        for &(part, value) in half {
            marks[(value as usize ^ below[rest - part as usize].value()) & last] = true;
        }
    }
}

fn mark_splits<T: Cell>(marks: &mut [bool], left: &[T], right: &[T]) {
    let last = marks.len() - 1;
    for (&smaller, &larger) in left.iter().zip(right.iter().rev()) {
        marks[(smaller ^ larger).value() & last] = true;
    }
}

impl RareValues {
    /// Returns the values of the smaller parts in `range`, and those of the larger parts reversed.
    #[inline]
    fn splits<'a, T>(
        &self,
        cells: &'a [T],
        heap: usize,
        taken: usize,
        range: std::ops::Range<usize>,
    ) -> (&'a [T], &'a [T]) {
        let rest = heap.saturating_sub(taken);
        let end = range.end.min(self.cuts.half(rest as u64) as usize + 1);
        if range.start >= end {
            return (&[], &[]);
        }
        (&cells[range.start..end], &cells[rest + 1 - end..=rest - range.start])
    }

    /// Collects a few splits of `heap` with this value, to choose a witness from. Only the first may
    /// take a search of the whole heap.
    pub(super) fn find_splits<T: Cell>(
        &self,
        cells: &[T],
        heap: usize,
        value: usize,
        splits: &mut Vec<(usize, usize)>,
        work: &mut u64,
    ) {
        splits.extend(self.find_split(cells, heap, value, 1, work));
        let Some((&(taken, first), wanted)) = splits.first().zip(T::try_from(value).ok()) else {
            return;
        };
        let (mut start, end) = (first + 1, first + RIVAL_STRETCH);
        while splits.len() < RIVALS {
            let (left, right) = self.splits(cells, heap, taken, start..end);
            let Some(place) = self.kernel.find_pair(left, right, wanted) else { break };
            splits.push((taken, start + place));
            start += place + 1;
        }
        *work += RIVAL_STRETCH as u64 / SEARCHED_IN_A_MARK;
    }

    /// Returns the take and the smaller part, from `smallest` on, of a split of `heap` with this value.
    fn find_split<T: Cell>(
        &self,
        cells: &[T],
        heap: usize,
        value: usize,
        smallest: usize,
        work: &mut u64,
    ) -> Option<(usize, usize)> {
        let wanted = T::try_from(value).ok()?;
        // One take may never give the value, so the takes go side by side, in growing stretches.
        let mut start = smallest;
        while start <= heap / 2 {
            let end = 2 * start + 4 * CHUNK;
            for &taken in &self.cuts.leaving_two {
                let (left, right) = self.splits(cells, heap, taken, start..end);
                let found = self.kernel.find_pair(left, right, wanted);
                *work += found.unwrap_or(left.len()) as u64 / SEARCHED_IN_A_MARK + 16;
                if let Some(place) = found {
                    return Some((taken, start + place));
                }
            }
            start = end;
        }
        None
    }
}
