//! Holds a game's `is_move` and `try_moves` against its `moves`, and `moves` against itself.
//!
//! The default `is_move` lists the moves again for each question. So the number of questions about a
//! position is limited by its *weight*, which is the steps that one list of its moves costs.

use std::collections::VecDeque;
use std::fmt::Debug;

use foldhash::HashSet;

use super::counterexample::Counterexample;
use super::{OnlyMoves, Verdict, spread};
use crate::budget::footprint::{listed_bytes, steps_for};
use crate::budget::{Budget, Meter};
use crate::error::{Error, debug_excerpt};
use crate::theory::traits::ImpartialGame;

/// This many positions of a call are tested thoroughly. `Solver` states the number.
const FIRST_POSITIONS: usize = 1000;
/// The check of a closure, which may need only a few moves, skips a position with more than these.
const MOST_MOVES_BESIDE_A_CLOSURE: usize = 1000;
/// The total weight of the questions about one position's moves.
const WEIGHT_FOR_MOVES: u64 = 1 << 20;
/// The total weight of the questions about other positions, at a first position and at a later one.
const WEIGHTS_FOR_OTHERS: [u64; 2] = [1 << 12, 1 << 6];
/// The moves are listed three times, and the questions about a heavy position cost a few lists more.
const LISTS_TO_PAY_FOR: u64 = 8;

/// What a checker holds against the moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    Closure,
    Methods,
}

pub(super) struct RuleCheck<'a, G: ImpartialGame> {
    game: &'a G,
    budget: &'a Budget,
    claim: Claim,
    /// How many positions have been given.
    count: usize,
    /// The latest positions with their weights, newest first.
    met: VecDeque<(G::Position, u64)>,
}

impl<'a, G: ImpartialGame> RuleCheck<'a, G> {
    pub(super) fn new(game: &'a G, budget: &'a Budget, claim: Claim) -> Self {
        Self { game, budget, claim, count: 0, met: VecDeque::new() }
    }

    pub(super) fn check(&mut self, from: &G::Position) -> Verdict<G::Position> {
        self.count = self.count.saturating_add(1);
        let is_late = self.count > FIRST_POSITIONS;
        let most_moves = match self.claim {
            Claim::Closure if is_late => return Ok(None),
            Claim::Closure => MOST_MOVES_BESIDE_A_CLOSURE,
            Claim::Methods => usize::MAX,
        };
        let mut meter = self.budget.meter("the check of the moves");
        let Some(moves) = self.list(from, most_moves, &mut meter)? else { return Ok(None) };
        let weight = moves.iter().chain([from]).map(steps_for).sum();
        let allowance = WEIGHTS_FOR_OTHERS[usize::from(is_late)];
        self.forget_beyond(weight, allowance);
        let disagreement = (self.other_list(from, &moves)?)
            .or_else(|| self.refused_move(from, &moves, weight))
            .or_else(|| self.false_move(from, &moves, (allowance / weight) as usize + 1));
        let found = disagreement.map(|text| Counterexample::new(from.clone(), text));
        let found = found.or_else(|| self.false_move_to(from));
        self.met.push_front((from.clone(), weight));
        Ok(found)
    }

    /// Returns the moves in their order, unless there are more than `most`.
    fn list(
        &self,
        from: &G::Position,
        most: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<G::Position>>, Error> {
        meter.expect_shallow_nesting()?;
        let (mut moves, mut bytes) = (Vec::new(), 0);
        for to in OnlyMoves(self.game).try_moves(from) {
            let to = to?;
            if moves.len() == most {
                return Ok(None);
            }
            bytes += listed_bytes(&to);
            meter.expect_memory(bytes)?;
            meter.spend(LISTS_TO_PAY_FOR * steps_for(&to))?;
            moves.push(to);
        }
        Ok(Some(moves))
    }

    /// Keeps the newest position, and as many more as can be paired with a position of this weight.
    fn forget_beyond(&mut self, weight: u64, allowance: u64) {
        let mut spent = 0;
        let is_affordable = |(_, own): &&(G::Position, u64)| {
            spent += weight + own;
            spent <= allowance
        };
        self.met.truncate(1 + self.met.iter().take_while(is_affordable).count());
    }

    /// A search breaks off a list of moves and later skips to that place, so the order must not change.
    fn other_list(
        &self,
        from: &G::Position,
        moves: &[G::Position],
    ) -> Result<Option<String>, Error> {
        Ok(if !is_same_list(OnlyMoves(self.game).try_moves(from), moves)? {
            Some("moves gives another list or another order when it is called again".to_owned())
        } else if !is_same_list(self.game.try_moves(from), moves)? {
            Some("try_moves gives another list than moves does".to_owned())
        } else {
            None
        })
    }

    fn refused_move(
        &self,
        from: &G::Position,
        moves: &[G::Position],
        weight: u64,
    ) -> Option<String> {
        let count = (WEIGHT_FOR_MOVES / weight).max(16) as usize;
        let refused = spread(moves, count, self.count).find(|to| !self.game.is_move(from, to));
        refused.map(|to| wrong_answer(to, false))
    }

    /// Asks about the position itself, earlier positions, and about `count` that are two moves away.
    fn false_move(
        &self,
        from: &G::Position,
        moves: &[G::Position],
        count: usize,
    ) -> Option<String> {
        let (game, legal) = (OnlyMoves(self.game), HashSet::from_iter(moves));
        let check = |to: &G::Position| {
            let is_false = !legal.contains(to) && self.game.is_move(from, to);
            is_false.then(|| wrong_answer(to, true))
        };
        let each = count.div_ceil(moves.len().max(1));
        let mut replies = spread(moves, count, self.count)
            .flat_map(|to| game.try_moves(to).map_while(Result::ok).take(each));
        check(from)
            .or_else(|| self.met.iter().find_map(|(earlier, _)| check(earlier)))
            .or_else(|| replies.find_map(|reply| check(&reply)))
    }

    /// Asks whether earlier positions move to this one.
    fn false_move_to(&self, to: &G::Position) -> Option<Counterexample<G::Position>> {
        let is_false = |from: &&G::Position| {
            self.game.is_move(from, to) && !OnlyMoves(self.game).is_move(from, to)
        };
        let from = self.met.iter().map(|(from, _)| from).find(is_false)?;
        Some(Counterexample::new(from.clone(), wrong_answer(to, true)))
    }
}

fn wrong_answer(to: &impl Debug, claimed: bool) -> String {
    let truth = if claimed { "does not yield" } else { "yields" };
    format!("is_move({}) gives {claimed}, but moves {truth} that position", debug_excerpt(to))
}

fn is_same_list<P: Eq>(
    mut listed: impl Iterator<Item = Result<P, Error>>,
    moves: &[P],
) -> Result<bool, Error> {
    for expected in moves.iter().map(Some).chain([None]) {
        if listed.next().transpose()?.as_ref() != expected {
            return Ok(false);
        }
    }
    Ok(true)
}
