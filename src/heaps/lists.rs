//! From the rules and the values of single heaps to answers about lists of heaps.
//!
//! An emptied heap stays in its place as 0, and the parts of a broken heap stand in its place. So
//! moves in different heaps lead to different lists.

use crate::budget::Meter;
use crate::error::Error;
use crate::theory::lists::replaced_heap;
use crate::theory::nimber::Nimber;
use crate::theory::sums::Change;

/// The rules of one heap, and the way to its values.
pub(crate) trait Heaps<N> {
    /// What is needed to look up values.
    type Known;
    /// Some moves of one heap, in a form that is finite even if they are not.
    type Matches;

    fn moves_at(&self, from: &[N], place: usize) -> impl Iterator<Item = Vec<N>>;
    fn is_option(&self, heap: &N, parts: &[N]) -> bool;

    /// Returns the sum of the heaps' values if that needs no work, and so no budget.
    fn known_sum(&self, heaps: &[N]) -> Option<Nimber>;
    fn start_call(&self) -> Meter<'_>;
    fn learn(&self, heaps: &[N], meter: &mut Meter<'_>) -> Result<Self::Known, Error>;
    fn value(known: &Self::Known, heap: &N) -> Nimber;

    /// Finds the moves of `heap` to the value `wanted`, or `None` if there are none.
    fn matches(
        &self,
        known: &Self::Known,
        heap: &N,
        wanted: (&Nimber, HowMany),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self::Matches>, Error>;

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HowMany {
    One,
    All,
}

pub(crate) fn moves<N>(game: &impl Heaps<N>, from: &[N]) -> impl Iterator<Item = Vec<N>> {
    (0..from.len()).flat_map(|place| game.moves_at(from, place))
}

pub(crate) fn is_move<N: PartialEq>(game: &impl Heaps<N>, from: &[N], to: &[N]) -> bool {
    replaced_heap(from, to).is_some_and(|(heap, parts)| game.is_option(heap, parts))
}

pub(crate) fn grundy<N, G: Heaps<N>>(game: &G, heaps: &[N]) -> Result<Nimber, Error> {
    if let Some(sum) = game.known_sum(heaps) {
        return Ok(sum);
    }
    let known = game.learn(heaps, &mut game.start_call())?;
    Ok(heaps.iter().fold(Nimber::ZERO, |sum, heap| sum ^ G::value(&known, heap)))
}

/// Does all the searching within the budget, and leaves only the writing of positions to the iterator.
pub(crate) fn moves_to_grundy<'g, 'f, N, G: Heaps<N>>(
    game: &'g G,
    from: &'f [N],
    value: &Nimber,
    how_many: HowMany,
) -> Result<impl Iterator<Item = Vec<N>> + use<'g, 'f, N, G>, Error> {
    let meter = &mut game.start_call();
    let known = game.learn(from, meter)?;
    let values: Vec<Nimber> = from.iter().map(|heap| G::value(&known, heap)).collect();
    let (mut found, mut bytes) = (Vec::new(), 0);
    if let Some(mut change) = Change::new(&values, value) {
        for place in change.falling_first(&values) {
            let search = |target: &_| game.matches(&known, &from[place], (target, how_many), meter);
            let Some(matches) = change.with_target(&values[place], search)? else { continue };
            bytes += G::bytes(&matches) + 2 * size_of::<(usize, G::Matches)>() as u64;
            found.push((place, matches));
            if how_many == HowMany::One {
                break;
            }
            meter.expect_memory(bytes)?;
        }
    }
    found.sort_unstable_by_key(|entry| entry.0);
    Ok(found.into_iter().flat_map(move |(place, matches)| game.play(matches, from, place)))
}
