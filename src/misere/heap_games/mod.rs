//! Misère play in a game on independent heaps: which method to use, and what to keep between calls.

mod classes;
mod progress;
mod sorted_search;
mod tameness;

use std::marker::PhantomData;
use std::sync::Arc;

use foldhash::HashSet;

use self::classes::SumClasses;
pub(crate) use self::progress::MisereTables;
use self::tameness::{Rest, TameHeaps};
use super::atoms::{Atoms, option_bytes};
use super::quotient::{MisereQuotient, Proven};
use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::error::{Error, ErrorKind};
use crate::heaps::Known;
use crate::heaps::lists::{Heaps, HowMany, gather, play};
use crate::theory::lists::with_parts;

/// The method by which a game on independent heaps decides a misère sum.
///
/// The manual's guide to misère play explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MisereMethod {
    /// All heaps up to the largest are [tame](crate::Tame), so their Grundy values decide.
    Tameness,
    /// A [`MisereQuotient`] with a proven period covers all heaps.
    PeriodicQuotient,
    /// A [`MisereQuotient`] covers the heaps up to the largest in the sum.
    PartialQuotient,
    /// No quotient that is in reach covers the largest heap, so the sum is searched.
    Search,
}

/// A game's rules, with what is known of its misère play.
pub(crate) struct MisereHeaps<'a, N, G> {
    game: &'a G,
    tables: &'a MisereTables,
    heap_type: PhantomData<N>,
}

enum Decider {
    Tame(TameHeaps),
    Quotient(Arc<Proven>),
    /// With the outcome, which the search has found.
    Search(bool),
}

impl<N: Natural, G: Heaps<N>> Atoms for MisereHeaps<'_, N, G> {
    fn each_option(
        &self,
        heap: usize,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(&[usize]) -> u64,
    ) -> Result<(), Error> {
        let (limit, mut bytes) = (meter.memory_limit(), 0);
        let is_past_limit = |parts: &[usize]| {
            bytes = visit(parts).max(bytes);
            bytes > limit
        };
        self.game.select((heap as u64, None), HowMany::One, meter, is_past_limit)?;
        meter.expect_memory(bytes)
    }
}

/// Returns the heaps as machine integers. Those that do not fit are out of any search's reach.
fn sizes<N: Natural>(heaps: &[N]) -> Vec<usize> {
    heaps.iter().map(|heap| heap.to_usize().unwrap_or(usize::MAX)).collect()
}

fn count_to_cover(heaps: &[usize]) -> usize {
    heaps.iter().max().map_or(0, |largest| largest.saturating_add(1))
}

impl<'a, N: Natural, G: Heaps<N>> MisereHeaps<'a, N, G> {
    pub(crate) fn new(game: &'a G, tables: &'a MisereTables) -> Self {
        Self { game, tables, heap_type: PhantomData }
    }

    fn meter(&self) -> Meter<'a> {
        self.game.budget().meter("misère play in this game")
    }

    /// The inner error is the first wild heap.
    fn tame(&self, heaps: &[N], meter: &mut Meter<'_>) -> Result<Result<TameHeaps, usize>, Error> {
        let count = count_to_cover(&sizes(heaps));
        let table =
            self.game.beside_table(self.tables.tameness_charge.bytes(), meter, |meter| {
                self.tables.tameness(self, (count, self.game.code()), meter)
            })?;
        let values = match table.rest {
            _ if count <= table.classes.len() => Known::default(),
            Rest::Wild => return Ok(Err(table.classes.len())),
            Rest::Firm | Rest::LikeNim => self.game.covering(heaps, meter)?,
            Rest::Open | Rest::Periodic(_) => Known::default(),
        };
        Ok(Ok(TameHeaps::new(table, values)))
    }

    fn expect_tame(&self, heaps: &[N], meter: &mut Meter<'_>) -> Result<TameHeaps, Error> {
        self.tame(heaps, meter)?.map_err(|heap| {
            Error::new(ErrorKind::Unknown, format!("the heap {heap} is wild, so the rule for tame sums does not apply; wrap the whole sum in a Solver"))
        })
    }

    fn decider(&self, heaps: &[N], meter: &mut Meter<'_>) -> Result<Decider, Error> {
        Ok(match self.tame(heaps, meter)? {
            Ok(tame) => Decider::Tame(tame),
            Err(_) => self
                .game
                .beside_table(self.tables.work_charge.bytes(), meter, |meter| {
                    self.tables.quotient_or_search(self, (&sizes(heaps), self.game.code()), meter)
                })?
                .map_or_else(Decider::Search, Decider::Quotient),
        })
    }

    pub(crate) fn method(&self, heaps: &[N]) -> Result<MisereMethod, Error> {
        Ok(match self.decider(heaps, &mut self.meter())? {
            Decider::Tame(_) => MisereMethod::Tameness,
            Decider::Quotient(proven) if proven.period.is_some() => MisereMethod::PeriodicQuotient,
            Decider::Quotient(_) => MisereMethod::PartialQuotient,
            Decider::Search(_) => MisereMethod::Search,
        })
    }

    pub(crate) fn is_lost(&self, heaps: &[N]) -> Result<bool, Error> {
        Ok(match self.decider(heaps, &mut self.meter())? {
            Decider::Tame(tame) => tame.is_lost(tame.class_of_sum(heaps)),
            Decider::Quotient(proven) => proven.is_lost(proven.class_of_sum(heaps)),
            Decider::Search(is_lost) => is_lost,
        })
    }

    pub(crate) fn winning_moves<'f>(
        &self,
        from: &'f [N],
        how_many: HowMany,
    ) -> Result<impl Iterator<Item = Vec<N>> + use<'a, 'f, N, G>, Error> {
        let (meter, position) = (&mut self.meter(), (self.game, from));
        let found = match self.decider(from, meter)? {
            Decider::Tame(tame) if !tame.is_lost(tame.class_of_sum(from)) => {
                tame.moves(position, how_many, meter, |class| tame.is_lost(class))?
            }
            Decider::Quotient(proven) if !proven.is_lost(proven.class_of_sum(from)) => {
                proven.moves(position, how_many, meter, |class| proven.is_lost(class))?
            }
            Decider::Search(false) => self.moves_by_search(&sizes(from), how_many, meter)?,
            _ => Vec::new(),
        };
        Ok(play(self.game, from, found))
    }

    fn moves_by_search(
        &self,
        from: &[usize],
        how_many: HowMany,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<(usize, G::Matches)>, Error> {
        // The search has just solved one winning option, so a single move needs no further search.
        let may_search = how_many == HowMany::All;
        let by_place = |may_search, meter: &mut Meter<'_>| {
            gather::<N, G>(0..from.len(), how_many, meter, |place, meter| {
                let (mut options, mut bytes) = (Vec::new(), 0);
                self.each_option(from[place], meter, &mut |parts| {
                    options.push(parts.to_vec());
                    bytes += option_bytes(parts);
                    bytes
                })?;
                let mut winning = HashSet::default();
                for parts in options {
                    if self.tables.is_known_loss(
                        self,
                        &with_parts(from, place, parts.clone()),
                        may_search,
                        meter,
                    )? {
                        winning.insert(parts);
                    }
                }
                self.game.select((from[place] as u64, None), how_many, meter, |parts| {
                    winning.contains(parts)
                })
            })
        };
        // Another thread may have taken the search's memory meanwhile.
        Some(by_place(may_search, meter)?)
            .filter(|found| !found.is_empty())
            .map_or_else(|| by_place(true, meter), Ok)
    }

    pub(crate) fn is_fickle(&self, heaps: &[N]) -> Result<bool, Error> {
        Ok(tameness::is_fickle(self.expect_tame(heaps, &mut self.meter())?.class_of_sum(heaps)))
    }

    pub(crate) fn moves_to_misere_value<'f>(
        &self,
        from: &'f [N],
        is_one: bool,
        how_many: HowMany,
    ) -> Result<impl Iterator<Item = Vec<N>> + use<'a, 'f, N, G>, Error> {
        let meter = &mut self.meter();
        let has_value = |class| tameness::misere_value(class) == u64::from(is_one);
        let found =
            self.expect_tame(from, meter)?.moves((self.game, from), how_many, meter, has_value)?;
        Ok(play(self.game, from, found))
    }

    /// Returns the quotient of the heaps below `count`.
    pub(crate) fn quotient(&self, count: usize) -> Result<MisereQuotient<N>, Error> {
        let (own, meter) = (self.tables.work_charge.bytes(), &mut self.meter());
        let proven = self.game.beside_table(own, meter, |meter| {
            self.tables.quotient(self, (count, self.game.code()), meter)
        })?;
        Ok(MisereQuotient::of_heaps(&proven, count))
    }

    pub(crate) fn quotient_so_far(&self) -> MisereQuotient<N> {
        MisereQuotient::of_heaps(&self.tables.proven(), usize::MAX)
    }
}
