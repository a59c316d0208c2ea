//! The search that asks "is the value g?" and stops at the first refutation (Lemoine and Viennot
//! 2012; Beling and Rogalski 2020).
//!
//! One option with a candidate's value refutes it. The goal is tried first, and then the candidates
//! in ascending order; the least that no option refutes is the value. Of an option with several
//! parts, all but the last are solved exactly, and the last is asked the one value that matters.

use std::fmt::Debug;
use std::hash::Hash;

use super::bounds::Bounds;
use super::call::SolverSearch;
use super::memo::Question;
use super::stack::{check_cycle, push, too_many};
use super::strategy::Strategy;
use crate::budget::footprint::{bytes_of, owned_bytes, steps_for};
use crate::error::Error;
use crate::theory::traits::ImpartialGame;
use crate::theory::unwritable::catching;

/// A goal that is only decided when the value is known.
pub(super) const EXACT: u64 = u64::MAX;
/// How many open options the first scan collects. Each later scan doubles them.
const FIRST_BATCH: usize = 64;

/// The most options that are made before they are looked up together, under one lock.
const LARGEST_CHUNK: usize = 32;
/// Parts with more moves than this all count as equally hard.
const MOST_COUNTED: usize = 64;

struct PruningFrame<P> {
    position: P,
    goal: u64,
    bounds: Bounds,
    /// Where its entries start in the two stacks.
    choices_start: u32,
    parts_start: u32,
    /// The choices before this one do not have the value `candidate`.
    cursor: u32,
    candidate: u32,
    /// How many moves have been scanned, or `None` when all have.
    scanned: Option<u32>,
}

impl<P> PruningFrame<P> {
    fn try_candidate(&mut self, candidate: u32) {
        (self.candidate, self.cursor) = (candidate, self.choices_start);
    }

    /// No option has the candidate's value. It is the mex unless a smaller one is missing too.
    fn accept_candidate(&mut self) {
        if self.candidate == self.bounds.least() {
            self.bounds = Bounds::exactly(self.candidate);
        } else {
            self.try_candidate(self.bounds.least());
        }
    }
}

/// An option: the XOR of its solved parts, and the range of its other parts.
#[derive(Clone, Copy)]
struct Choice {
    known: u32,
    start: u32,
    end: u32,
    /// The sum of the squares of its parts' numbers of moves.
    difficulty: u16,
    /// Whether it has a part of which nothing is known. Other parts have been searched before, so much of
    /// what lies below them is remembered.
    is_new: bool,
}

struct Stacks<P> {
    question: Question,
    frames: Vec<PruningFrame<P>>,
    choices: Vec<Choice>,
    parts: Vec<P>,
    /// What the positions in these stacks own.
    owned_bytes: u64,
}

/// Returns bounds that tell whether a position that does not split has the value `goal`.
#[inline]
pub(super) fn decide<G: ImpartialGame>(
    search: &mut SolverSearch<'_, G>,
    question: Question,
    root: &G::Position,
    goal: u64,
) -> Result<Bounds, Error> {
    let bounds = search.memo.get(question, root);
    if bounds.is(goal).is_some() {
        Ok(bounds)
    } else {
        solve(search, question, (root.clone(), bounds), goal)
    }
}

fn solve<G: ImpartialGame>(
    search: &mut SolverSearch<'_, G>,
    question: Question,
    (root, mut bounds): (G::Position, Bounds),
    goal: u64,
) -> Result<Bounds, Error> {
    let mut stacks = Stacks {
        question,
        frames: Vec::new(),
        choices: Vec::new(),
        parts: Vec::new(),
        owned_bytes: 0,
    };
    stacks.open(root, goal, bounds)?;
    while let Some(frame) = stacks.frames.last_mut() {
        if frame.bounds.is(frame.candidate.into()).is_some() {
            frame.try_candidate(frame.bounds.least());
        }
        if frame.bounds.is(frame.goal).is_some() {
            bounds = frame.bounds;
            stacks.close(search)?;
            search.check_memory(stacks.bytes())?;
        } else if (frame.cursor as usize) < stacks.choices.len() {
            stacks.examine(search)?;
        } else if frame.scanned.is_some() {
            let first = stacks.choices.len();
            stacks.scan(search)?;
            stacks.sort_choices(search, first)?;
        } else {
            frame.accept_candidate();
        }
    }
    Ok(bounds)
}

impl<P: Clone + Eq + Hash + Debug> Stacks<P> {
    fn bytes(&self) -> u64 {
        bytes_of(&self.frames) + bytes_of(&self.choices) + bytes_of(&self.parts) + self.owned_bytes
    }

    fn open(&mut self, position: P, goal: u64, bounds: Bounds) -> Result<(), Error> {
        check_cycle(&position, self.frames.len(), |depth| &self.frames[depth].position)?;
        self.owned_bytes += owned_bytes(&position);
        let (choices_start, parts_start) = (self.choices.len() as u32, self.parts.len() as u32);
        let (cursor, candidate, scanned) = (choices_start, bounds.first_candidate(goal), Some(0));
        push(
            &mut self.frames,
            PruningFrame {
                position,
                goal,
                bounds,
                choices_start,
                parts_start,
                cursor,
                candidate,
                scanned,
            },
        )
    }

    fn close<G: ImpartialGame<Position = P>>(
        &mut self,
        search: &mut SolverSearch<'_, G>,
    ) -> Result<(), Error> {
        let Some(frame) = self.frames.pop() else { return Ok(()) };
        self.choices.truncate(frame.choices_start as usize);
        let parts = self.parts.drain(frame.parts_start as usize..);
        self.owned_bytes -=
            owned_bytes(&frame.position) + parts.map(|part| owned_bytes(&part)).sum::<u64>();
        search.memo.add(self.question, frame.position, frame.bounds)
    }

    /// Collects more options. One that is solved already rules out its value at once.
    fn scan<G: ImpartialGame<Position = P>>(
        &mut self,
        search: &mut SolverSearch<'_, G>,
    ) -> Result<(), Error> {
        let frame_bytes = bytes_of(&self.frames);
        let Self { question, frames, choices, parts, owned_bytes: held } = self;
        let Some(frame) = frames.last_mut() else { return Ok(()) };
        let mut scanned = frame.scanned.take().unwrap_or(0);
        let most_choices =
            choices.len() + FIRST_BATCH.max(choices.len() - frame.choices_start as usize);
        let mut options = search.options_after(&frame.position, scanned as usize)?;
        loop {
            // Early options often settle the goal, so the chunks start small.
            let (first, chunk) = (choices.len(), (scanned as usize / 2).clamp(2, LARGEST_CHUNK));
            let is_exhausted =
                search.take_chunk(*question, (&mut options, chunk), |option, split| {
                    let start = parts.len() as u32;
                    match split {
                        Some(components) => {
                            components.into_iter().try_for_each(|part| push(parts, part))?
                        }
                        None => push(parts, option)?,
                    }
                    let end = parts.len() as u32;
                    push(choices, Choice { known: 0, start, end, difficulty: 0, is_new: false })?;
                    Ok((end - start) as usize)
                })?;
            let count = choices.len() - first;
            scanned = scanned.checked_add(count as u32).ok_or_else(too_many)?;
            *held += search.memo.read(|memo| {
                let known = |part: &P| memo.get(*question, part);
                absorb_solved(known, &mut frame.bounds, choices, first, parts)
            });
            search.check_memory(frame_bytes + bytes_of(choices) + bytes_of(parts) + *held)?;
            if is_exhausted {
                break;
            }
            if choices.len() >= most_choices || frame.bounds.is(frame.goal).is_some() {
                frame.scanned = Some(scanned);
                return Ok(());
            }
        }
        if scanned == 0 && *question == Question::MisereValue {
            frame.bounds = Bounds::exactly(1);
        }
        Ok(())
    }

    /// Puts the choices from `first` on that look easiest first, and each one's hardest part last.
    fn sort_choices<G: ImpartialGame<Position = P>>(
        &mut self,
        search: &mut SolverSearch<'_, G>,
        first: usize,
    ) -> Result<(), Error> {
        let is_open = self.frames.last().is_some_and(|frame| frame.bounds.is(frame.goal).is_none());
        if search.strategy != Strategy::Pruning || !is_open {
            return Ok(());
        }
        for choice in &mut self.choices[first..] {
            let parts = &mut self.parts[choice.start as usize..choice.end as usize];
            let mut hardest = (0, 0);
            for (place, part) in parts.iter().enumerate() {
                let count = || count_up_to(search.game.moves(part), MOST_COUNTED);
                let moves = catching(count).unwrap_or(MOST_COUNTED);
                search.meter.spend(moves as u64 * steps_for(part) / 4)?;
                choice.difficulty = choice.difficulty.saturating_add((moves * moves) as u16);
                hardest = hardest.max((moves, place));
            }
            if let Some(last) = parts.len().checked_sub(1) {
                parts.swap(hardest.1, last);
            }
        }
        self.choices[first..].sort_unstable_by_key(|choice| {
            (u32::from(choice.difficulty) << u32::from(choice.is_new), choice.start)
        });
        Ok(())
    }

    /// Takes one step towards knowing whether the choice at the cursor has the candidate value.
    fn examine<G: ImpartialGame<Position = P>>(
        &mut self,
        search: &mut SolverSearch<'_, G>,
    ) -> Result<(), Error> {
        search.meter.spend(1)?;
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        let place = frame.cursor as usize;
        let choice = &mut self.choices[place];
        if choice.start == choice.end {
            frame.bounds.rule_out(choice.known);
            frame.cursor += 1;
            return Ok(());
        }
        let part = &self.parts[choice.start as usize];
        let bounds = search.memo.get(self.question, part);
        let goal = if choice.start + 1 == choice.end {
            (frame.candidate ^ choice.known).into()
        } else {
            EXACT
        };
        if let Some(value) = bounds.exact() {
            choice.known ^= value;
            choice.start += 1;
        } else if bounds.is(goal).is_some() {
            frame.cursor += 1;
        } else if let Some(smaller) = search.split_for(self.question, part) {
            self.replace_first_part(place, smaller)?;
            search.check_memory(self.bytes())?;
        } else {
            self.open(part.clone(), goal, bounds)?;
        }
        Ok(())
    }

    /// Rewrites a choice of the top frame at the top of the stack of parts.
    fn replace_first_part(&mut self, place: usize, mut smaller: Vec<P>) -> Result<(), Error> {
        let choice = &mut self.choices[place];
        smaller.extend_from_slice(&self.parts[choice.start as usize + 1..choice.end as usize]);
        self.owned_bytes += smaller.iter().map(owned_bytes).sum::<u64>();
        choice.start = self.parts.len() as u32;
        smaller.into_iter().try_for_each(|part| push(&mut self.parts, part))?;
        choice.end = self.parts.len() as u32;
        Ok(())
    }
}

/// Drops the solved parts of the choices from `first` on, and the choices that `bounds` can record.
/// Returns the memory that the remaining parts own.
fn absorb_solved<P: Hash>(
    known: impl Fn(&P) -> Bounds,
    bounds: &mut Bounds,
    choices: &mut Vec<Choice>,
    first: usize,
    parts: &mut Vec<P>,
) -> u64 {
    let first_part = choices.get(first).map_or(parts.len(), |choice| choice.start as usize);
    let (mut kept_choices, mut kept_parts) = (first, first_part);
    for place in first..choices.len() {
        let (mut choice, start) = (choices[place], kept_parts as u32);
        for part in choice.start as usize..choice.end as usize {
            let known = known(&parts[part]);
            if let Some(value) = known.exact() {
                choice.known ^= value;
            } else {
                choice.is_new |= known == Bounds::default();
                parts.swap(kept_parts, part);
                kept_parts += 1;
            }
        }
        (choice.start, choice.end) = (start, kept_parts as u32);
        if choice.start == choice.end {
            bounds.rule_out(choice.known);
        }
        // A solved option is kept too if its value is too far up for the bounds to record.
        if choice.start < choice.end || bounds.is(choice.known.into()).is_none() {
            choices[kept_choices] = choice;
            kept_choices += 1;
        }
    }
    choices.truncate(kept_choices);
    parts.truncate(kept_parts);
    parts[first_part..].iter().map(owned_bytes).sum()
}

fn count_up_to(items: impl Iterator, most: usize) -> usize {
    match items.size_hint() {
        (low, high) if high == Some(low) || low >= most => low.min(most),
        _ => items.take(most).count(),
    }
}
