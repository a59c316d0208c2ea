//! From the rules and the values of single heaps to answers about lists of heaps.
//!
//! An emptied heap stays in its place as 0, and the parts of a broken heap stand in its place. So
//! moves in different heaps lead to different lists.

use num_bigint::BigUint;

use super::fill::Fill;
use super::known::Known;
use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::error::Error;
use crate::sequences::period::Period;
use crate::theory::lists::replaced_heap;
use crate::theory::nimber::Nimber;
use crate::theory::sums::Change;

/// The rules of one heap, and the way to its values.
pub(crate) trait Heaps<N: Natural>: Fill {
    /// Some moves of one heap, in a form that is finite even if they are not.
    type Matches;

    fn moves_at(&self, from: &[N], place: usize) -> impl Iterator<Item = Vec<N>>;
    fn is_option(&self, heap: &N, parts: &[N]) -> bool;

    /// Returns how many moves [`moves_at`](Self::moves_at) yields for this heap.
    fn option_count(&self, heap: &N) -> BigUint;
    /// Returns the parts that the move at `index` leaves, or else lowers `index` by the number of moves.
    fn nth_option(&self, heap: &N, index: &mut BigUint) -> Option<Vec<N>>;
    /// Returns the option that has these parts, apart from their order and from empty ones, as
    /// [`moves_at`](Self::moves_at) writes it. The error says which rule the parts break.
    fn option_like(&self, heap: &N, parts: &[N]) -> Result<Vec<N>, Error>;

    /// Describes the rules, if they are a finite code for which a period can be proven.
    fn code(&self) -> Option<Code>;

    /// Finds the moves of `heap` whose parts pass the test, or `None` if there are none.
    ///
    /// If the test has a period, `heap` may be a [stand-in](Period::stand_in). The test then sees parts
    /// that are reduced by the period, and only one of the moves that differ by whole periods.
    fn select(
        &self,
        heap: (u64, Option<Period>),
        how_many: HowMany,
        meter: &mut Meter<'_>,
        test: impl FnMut(&[usize]) -> bool,
    ) -> Result<Option<Self::Matches>, Error>;

    /// Finds the moves of `heap` to the value `wanted`, or `None` if there are none.
    fn matches(
        &self,
        known: &Known,
        heap: &N,
        goal: (&Nimber, HowMany),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self::Matches>, Error> {
        select_by_value(self, known, heap, goal, meter)
    }

    /// Returns the memory that `matches` takes.
    fn bytes(matches: &Self::Matches) -> u64;
    /// Yields the positions that the moves lead to.
    fn play(
        &self,
        matches: Self::Matches,
        from: &[N],
        place: usize,
    ) -> impl Iterator<Item = Vec<N>>;
}

/// Does the work of [`Heaps::matches`] for a table without a saltus.
pub(super) fn select_by_value<N: Natural, G: Heaps<N> + ?Sized>(
    game: &G,
    known: &Known,
    heap: &N,
    (wanted, how_many): (&Nimber, HowMany),
    meter: &mut Meter<'_>,
) -> Result<Option<G::Matches>, Error> {
    // No option has a value that is wider than the table's cells.
    let Some(wanted) = wanted.to_natural_within::<usize>(8 * known.cell_bytes()) else {
        return Ok(None);
    };
    game.select((known.stand_in(heap), known.period), how_many, meter, |parts| {
        known.sum_in_table(parts) == wanted
    })
}

/// What the theorems on periods need to know of a finite code.
#[derive(Clone, Copy)]
pub(crate) struct Code {
    pub(crate) largest_take: usize,
    /// The most parts that a move leaves: 1 or 2.
    pub(crate) most_parts: usize,
    pub(crate) is_subtraction_game: bool,
}

impl Code {
    /// Returns the first heap of which every move leaves a part of at least `size`.
    pub(crate) fn keeps_a_part_of(&self, size: usize) -> usize {
        size.saturating_mul(self.most_parts).saturating_add(self.largest_take)
    }

    /// Applies the theorem of Guy and Smith (1956) to terms that depend only on the terms of a heap's
    /// options. Once every move leaves a part that is a whole period past the preperiod, that part can
    /// lose a period. The `max` keeps it from shrinking to an empty heap.
    pub(crate) fn prove_period<T: PartialEq>(&self, terms: &[T]) -> Option<Period> {
        let proof_length =
            |preperiod: usize, length| self.keeps_a_part_of(preperiod.max(1) + length);
        Period::prove(terms, terms.len() / self.most_parts, proof_length)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HowMany {
    One,
    All,
}

/// Whether `index` is among the next `count` moves. If it is not, it is lowered by that count.
pub(super) fn falls_within(index: &mut BigUint, count: impl Into<BigUint>) -> bool {
    let count = count.into();
    let is_within = *index < count;
    if !is_within {
        *index -= count;
    }
    is_within
}

pub(crate) fn moves<N: Natural>(game: &impl Heaps<N>, from: &[N]) -> impl Iterator<Item = Vec<N>> {
    (0..from.len()).flat_map(|place| game.moves_at(from, place))
}

pub(crate) fn is_move<N: Natural>(game: &impl Heaps<N>, from: &[N], to: &[N]) -> bool {
    replaced_heap(from, to).is_some_and(|(heap, parts)| game.is_option(heap, parts))
}

pub(crate) fn grundy<N: Natural>(game: &impl Heaps<N>, heaps: &[N]) -> Result<Nimber, Error> {
    if let Some(sum) = game.store().quick_sum(heaps) {
        return Ok(sum.into());
    }
    let known = game.covering(heaps, &mut game.meter())?;
    Ok(heaps.iter().fold(Nimber::ZERO, |sum, heap| sum ^ known.value(heap)))
}

/// Does all the searching within the budget, and leaves only the writing of positions to the iterator.
pub(crate) fn moves_to_grundy<'g, 'f, N: Natural, G: Heaps<N>>(
    game: &'g G,
    from: &'f [N],
    value: &Nimber,
    how_many: HowMany,
) -> Result<impl Iterator<Item = Vec<N>> + use<'g, 'f, N, G>, Error> {
    let meter = &mut game.meter();
    let known = game.covering(from, meter)?;
    let values: Vec<Nimber> = from.iter().map(|heap| known.value(heap)).collect();
    let Some(mut change) = Change::new(&values, value) else {
        return Ok(play(game, from, Vec::new()));
    };
    let found = game.beside_table(0, meter, |meter| {
        gather::<N, G>(change.falling_first(&values), how_many, meter, |place, meter| {
            change.with_target(&values[place], |target| {
                game.matches(&known, &from[place], (target, how_many), meter)
            })
        })
    });
    Ok(play(game, from, found?))
}

/// Asks the heaps at `places` for their matches, until there are enough.
pub(crate) fn gather<N: Natural, G: Heaps<N>>(
    places: impl IntoIterator<Item = usize>,
    how_many: HowMany,
    meter: &mut Meter<'_>,
    mut matches: impl FnMut(usize, &mut Meter<'_>) -> Result<Option<G::Matches>, Error>,
) -> Result<Vec<(usize, G::Matches)>, Error> {
    let (mut found, mut held) = (Vec::new(), meter.held());
    for place in places {
        let Some(matches) = matches(place, meter)? else { continue };
        let bytes = G::bytes(&matches) + 3 * size_of::<(usize, G::Matches)>() as u64;
        found.push((place, matches));
        if how_many == HowMany::One {
            break;
        }
        meter.expect_memory(bytes)?;
        // The next heap has only the memory that is left.
        held += bytes;
        meter.hold(held);
    }
    found.sort_unstable_by_key(|entry| entry.0);
    Ok(found)
}

pub(crate) fn play<'g, 'f, N: Natural, G: Heaps<N>>(
    game: &'g G,
    from: &'f [N],
    found: Vec<(usize, G::Matches)>,
) -> impl Iterator<Item = Vec<N>> + use<'g, 'f, N, G> {
    found.into_iter().flat_map(move |(place, matches)| game.play(matches, from, place))
}
