//! One call to a solver: the game, the memo and the limits that both strategies work with.

use std::mem::needs_drop;

use super::memo::{Memo, Question};
use super::recall::Recall;
use super::strategy::Strategy;
use crate::budget::footprint::{steps_for, steps_for_parts, steps_in_large_table};
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind};
use crate::sync::Lock;
use crate::theory::traits::ImpartialGame;
use crate::theory::unwritable::catching;

/// A chunk of options ends once it has cost this many steps, so that huge positions do not pile up.
const STEPS_IN_A_CHUNK: u64 = 1 << 10;
/// A position that owns memory is copied, stored and freed, however few options it has.
const LEAST_STEPS_FOR_A_LIST: u64 = 8;
/// A larger memo does not fit in a processor's caches.
const CACHED_BYTES: u64 = 32 << 20;
/// Two shuffled lists all but never agree in this many places.
const COMPARED_OPTIONS: usize = 16;

pub(super) struct SolverSearch<'a, G: ImpartialGame> {
    pub(super) game: &'a G,
    pub(super) memo: Recall<'a, G::Position>,
    pub(super) meter: Meter<'a>,
    pub(super) strategy: Strategy,
    /// The memory of the lists that this call keeps while it searches.
    held: u64,
    /// How often this call has gone back to a list of options.
    returns: u64,
}

impl<'a, G: ImpartialGame> SolverSearch<'a, G> {
    #[inline]
    pub(super) fn new(
        game: &'a G,
        strategy: Strategy,
        budget: &'a Budget,
        (memo, held_elsewhere): (&'a Lock<Memo<G::Position>>, u64),
    ) -> Result<Self, Error> {
        let meter = budget.meter("the search");
        meter.expect_shallow_nesting()?;
        Ok(Self {
            game,
            memo: Recall::new(memo, meter.memory_limit(), held_elsewhere),
            meter,
            strategy,
            held: 0,
            returns: 0,
        })
    }

    /// Returns the components of a position, unless it is its own only one. A game may say that of a
    /// connected position, for instance after putting it into a canonical form.
    #[inline]
    pub(super) fn split_for(
        &self,
        question: Question,
        position: &G::Position,
    ) -> Option<Vec<G::Position>> {
        // If the game lists moves to find the parts, and fails, the search meets that error by itself.
        let parts = catching(|| self.components_for(question, position)).ok()?;
        parts.filter(|parts| !matches!(&parts[..], [only] if only == position))
    }

    /// Returns the options of a position after the first `seen`, and pays for making those again.
    #[inline]
    pub(super) fn options_after<'p>(
        &mut self,
        position: &'p G::Position,
        seen: usize,
    ) -> Result<impl Iterator<Item = G::Position> + use<'a, 'p, G>, Error> {
        let game = self.game;
        if seen > 0 {
            self.returns += 1;
            if self.returns.is_power_of_two() {
                self.expect_fixed_order(position)?;
            }
        }
        let mut options = catching(|| game.moves(position))?;
        let to_skip = if needs_drop::<G::Position>() && seen > 0 {
            catching(|| self.pass_over(options.by_ref().take(seen)))??;
            0
        } else {
            self.meter.spend(seen as u64 * steps_for(position) / 4)?;
            seen
        };
        Ok(options.skip(to_skip))
    }

    /// Refuses rules that shuffle their moves, as a new `HashSet` does, because skipping would then miss some.
    /// Such rules do it everywhere, so a few samples in each call find them, and cost a search little.
    #[cold]
    fn expect_fixed_order(&mut self, position: &G::Position) -> Result<(), Error> {
        let pairs = self.game.try_moves(position).zip(self.game.try_moves(position));
        for (first, again) in pairs.take(COMPARED_OPTIONS) {
            // The search meets a move that cannot be written down by itself, if it needs that move.
            let (Ok(first), Ok(again)) = (first, again) else { break };
            self.meter.spend(steps_for(&first))?;
            if first != again {
                let message = "`moves` gives another order on each call; if it collects a `HashSet`, \
                               use a `BTreeSet` or a `Vec`, in which repeats do no harm";
                return Err(Error::new(ErrorKind::InvalidRules, message));
            }
        }
        Ok(())
    }

    /// Pays for each option by its own size, since one that owns memory can be far larger than its position.
    fn pass_over(&mut self, mut options: impl Iterator<Item = G::Position>) -> Result<(), Error> {
        let mut quarters = 0;
        options.try_for_each(|option| {
            quarters = quarters % 4 + 2 * steps_for(&option) - 1;
            self.meter.spend(quarters / 4)
        })
    }

    /// Refuses to hold `stack_bytes` beside the memo and the call's lists, if the budget has no room.
    #[inline]
    pub(super) fn check_memory(&mut self, stack_bytes: u64) -> Result<(), Error> {
        self.meter.solved = self.memo.len() as u64;
        self.meter.expect_memory(self.memo.bytes() + self.held + stack_bytes)
    }

    /// Gives back memory that [`Call::hold`] has counted.
    #[inline]
    pub(super) fn release(&mut self, bytes: u64) {
        self.held -= bytes;
    }

    /// Pays for up to `most` options, and gives each to `keep` with its parts. That returns how many
    /// positions it has kept, and this returns whether the list has ended.
    ///
    /// The compiler leaves out the allocation of a short list of parts, but only if nothing can fail before
    /// the list is taken apart. So `keep` should do that first, and the parts are paid for afterwards.
    #[inline]
    pub(super) fn take_chunk(
        &mut self,
        question: Question,
        (options, most): (&mut impl Iterator<Item = G::Position>, usize),
        mut keep: impl FnMut(G::Position, Option<Vec<G::Position>>) -> Result<usize, Error>,
    ) -> Result<bool, Error> {
        catching(|| {
            let (mut spent, is_large) = (0, self.memo.bytes() > CACHED_BYTES);
            for _ in 0..most {
                let Some(option) = options.next() else {
                    let least =
                        if needs_drop::<G::Position>() { LEAST_STEPS_FOR_A_LIST } else { 0 };
                    return self.meter.spend(least.saturating_sub(spent)).map(|()| true);
                };
                let steps =
                    if is_large { steps_in_large_table(&option) } else { steps_for(&option) };
                let parts = self.components_for(question, &option);
                let count = keep(option, parts)?;
                let steps = steps.max(steps_for_parts::<G::Position>(count));
                self.meter.spend(steps)?;
                spent += steps;
                if spent >= STEPS_IN_A_CHUNK {
                    break;
                }
            }
            Ok(false)
        })?
    }

    /// Only Grundy values add up over components.
    #[inline]
    fn components_for(
        &self,
        question: Question,
        position: &G::Position,
    ) -> Option<Vec<G::Position>> {
        (question == Question::Value).then(|| self.game.components(position)).flatten()
    }
}

/// The limits of one call.
pub(super) trait Call {
    fn spend(&mut self, steps: u64) -> Result<(), Error>;
    /// Counts more memory against the rest of the call, or refuses it if the budget has no room.
    fn hold(&mut self, bytes: u64) -> Result<(), Error>;
}

impl<G: ImpartialGame> Call for SolverSearch<'_, G> {
    #[inline]
    fn spend(&mut self, steps: u64) -> Result<(), Error> {
        self.meter.spend(steps)
    }

    #[inline]
    fn hold(&mut self, bytes: u64) -> Result<(), Error> {
        self.held += bytes;
        self.check_memory(0)
    }
}
