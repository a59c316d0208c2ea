//! The search that solves every option of a position, and then combines their numbers.
//!
//! A move iterator borrows its position, so the stack cannot hold one. A scan instead puts a few
//! unsolved options aside and stops. When those are solved it starts again, skips what it has seen,
//! and puts twice as many aside. That bounds both the memory and the number of scans.

use std::fmt::Debug;
use std::hash::Hash;

use super::bounds::Bounds;
use super::call::SolverSearch;
use super::memo::Question;
use super::recall::Memos;
use super::stack::{check_cycle, push};
use crate::budget::footprint::{bytes_of, owned_bytes, steps_for};
use crate::error::Error;
use crate::theory::nimber::mex_with;
use crate::theory::traits::ImpartialGame;

const FIRST_BATCH: u32 = 16;
/// Options are made this many at a time and then looked up, so that the cache misses overlap.
const CHUNK: usize = 32;

/// A position whose options are being solved.
struct ExhaustiveFrame<P> {
    position: P,
    /// Which of `values` receives its number.
    slot: u32,
    /// Where its entries start in the two stacks.
    values_start: u32,
    pending_start: u32,
    /// How many options the next scan puts aside, or 0 after the last scan.
    batch: u32,
}

struct Stacks<P> {
    frames: Vec<ExhaustiveFrame<P>>,
    /// One for each option seen: the XOR of the numbers of its solved parts.
    values: Vec<u32>,
    /// Unsolved parts, each with its option's slot.
    pending: Vec<(P, u32)>,
    /// What the positions in these stacks own.
    owned_bytes: u64,
}

/// Returns the Grundy value or the remoteness of a position that does not split.
#[inline]
pub(super) fn evaluate<G: ImpartialGame>(
    search: &mut SolverSearch<'_, G>,
    question: Question,
    root: &G::Position,
) -> Result<u32, Error> {
    search
        .memo
        .get(question, root)
        .exact()
        .map_or_else(|| solve(search, question, root.clone()), Ok)
}

fn solve<G: ImpartialGame>(
    search: &mut SolverSearch<'_, G>,
    question: Question,
    root: G::Position,
) -> Result<u32, Error> {
    let owned_bytes = owned_bytes(&root);
    let mut stacks =
        Stacks { frames: Vec::new(), values: vec![0], pending: Vec::new(), owned_bytes };
    stacks.open(root, 0)?;
    let mut marks = Vec::new();
    while let Some(frame) = stacks.frames.last() {
        search.check_memory(stacks.bytes())?;
        if stacks.pending.len() > frame.pending_start as usize {
            stacks.visit_pending(search, question)?;
        } else if frame.batch > 0 {
            stacks.scan(search, question)?;
        } else {
            stacks.close(search, question, &mut marks)?;
        }
    }
    Ok(stacks.values[0])
}

impl<P: Clone + Eq + Hash + Debug> Stacks<P> {
    fn bytes(&self) -> u64 {
        bytes_of(&self.frames) + bytes_of(&self.values) + bytes_of(&self.pending) + self.owned_bytes
    }

    fn open(&mut self, position: P, slot: u32) -> Result<(), Error> {
        check_cycle(&position, self.frames.len(), |depth| &self.frames[depth].position)?;
        let (values_start, pending_start) = (self.values.len() as u32, self.pending.len() as u32);
        push(
            &mut self.frames,
            ExhaustiveFrame { position, slot, values_start, pending_start, batch: FIRST_BATCH },
        )
    }

    fn visit_pending<G>(
        &mut self,
        search: &mut SolverSearch<'_, G>,
        question: Question,
    ) -> Result<(), Error>
    where
        G: ImpartialGame<Position = P>,
    {
        let Some((part, slot)) = self.pending.pop() else { return Ok(()) };
        let bytes = owned_bytes(&part);
        if let Some(value) = search.memo.get(question, &part).exact() {
            self.values[slot as usize] ^= value;
        } else if let Some(smaller) = search.split_for(question, &part) {
            search.meter.spend(steps_for(&part) + smaller.len() as u64)?;
            self.owned_bytes += smaller.iter().map(owned_bytes).sum::<u64>();
            smaller.into_iter().try_for_each(|part| push(&mut self.pending, (part, slot)))?;
        } else {
            return self.open(part, slot);
        }
        self.owned_bytes -= bytes;
        Ok(())
    }

    fn scan<G>(&mut self, search: &mut SolverSearch<'_, G>, question: Question) -> Result<(), Error>
    where
        G: ImpartialGame<Position = P>,
    {
        let frame_bytes = bytes_of(&self.frames);
        let Self { frames, values, pending, owned_bytes: held } = self;
        let Some(frame) = frames.last_mut() else { return Ok(()) };
        let seen = values.len() - frame.values_start as usize;
        let most_pending = pending.len().saturating_add(frame.batch as usize);
        let mut options = search.options_after(&frame.position, seen)?;
        loop {
            let first_part = pending.len();
            let is_exhausted =
                search.take_chunk(question, (&mut options, CHUNK), |option, split| {
                    let (slot, start) = (values.len() as u32, pending.len());
                    match split {
                        Some(split) => {
                            split.into_iter().try_for_each(|part| push(pending, (part, slot)))?
                        }
                        None => push(pending, (option, slot))?,
                    }
                    push(values, 0).map(|()| pending.len() - start)
                })?;
            *held +=
                search.memo.read(|memo| absorb_solved(memo, question, pending, first_part, values));
            search.check_memory(frame_bytes + bytes_of(values) + bytes_of(pending) + *held)?;
            if is_exhausted || pending.len() >= most_pending {
                frame.batch = if is_exhausted { 0 } else { frame.batch.saturating_mul(2) };
                return Ok(());
            }
        }
    }

    fn close<G>(
        &mut self,
        search: &mut SolverSearch<'_, G>,
        question: Question,
        marks: &mut Vec<bool>,
    ) -> Result<(), Error>
    where
        G: ImpartialGame<Position = P>,
    {
        let Some(frame) = self.frames.pop() else { return Ok(()) };
        let options = &self.values[frame.values_start as usize..];
        let value = match question {
            Question::Value | Question::ValueByMoves => {
                mex_with(options.iter().map(|&value| value as usize), marks)
            }
            _ => best_option(question, options.iter().copied(), |&moves| moves)
                .map_or(0, |moves| moves + 1),
        };
        self.values.truncate(frame.values_start as usize);
        self.values[frame.slot as usize] ^= value;
        self.owned_bytes -= owned_bytes(&frame.position);
        search.memo.add(question, frame.position, Bounds::exactly(value))
    }
}

/// Moves the numbers of solved parts from `first` on into their slots. Returns what the rest own.
fn absorb_solved<P: Eq + Hash>(
    memo: &Memos<'_, P>,
    question: Question,
    pending: &mut Vec<(P, u32)>,
    first: usize,
    values: &mut [u32],
) -> u64 {
    let mut kept = first;
    for place in first..pending.len() {
        let (part, slot) = &pending[place];
        if let Some(value) = memo.get(question, part).exact() {
            values[*slot as usize] ^= value;
        } else {
            pending.swap(kept, place);
            kept += 1;
        }
    }
    pending.truncate(kept);
    pending[first..].iter().map(|entry| owned_bytes(&entry.0)).sum()
}

/// Returns the first option with the fastest win, or if none wins, with the longest resistance.
///
/// The player to move loses at an even remoteness, or at an odd one in misère play.
pub(super) fn best_option<T>(
    question: Question,
    options: impl Iterator<Item = T>,
    remoteness: impl Fn(&T) -> u32,
) -> Option<T> {
    let losing_parity = u32::from(question == Question::MisereRemoteness);
    options.min_by_key(|option| {
        let moves = remoteness(option);
        if moves % 2 == losing_parity { (false, moves) } else { (true, !moves) }
    })
}
