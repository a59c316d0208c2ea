//! One term of a turning code, such as `1-3C(5)`, and the moves that it allows.

use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::games::coins::turning::turn::{Listed, Turn, linear_steps};
use crate::search::listing::{pay_between_moves, reserve_move};
use crate::theory::unwritable::{MOST_LISTED_PARTS, Unwritable};

/// How the turned coins must lie. Each shape allows all that the shapes before it allow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TurnShape {
    Consecutive,
    EquallySpaced,
    Symmetric,
    Any,
}

#[derive(Clone, Copy)]
pub(crate) struct TurnTerm {
    /// The fewest coins that a move turns, which is at least 1.
    pub(crate) fewest: u64,
    pub(crate) most: Option<u64>,
    pub(crate) shape: TurnShape,
    /// The turned coins lie within this many neighbouring places.
    pub(crate) span: Option<u64>,
    /// Whether coin 0 must be turned.
    pub(crate) needs_first: bool,
}

impl TurnTerm {
    pub(super) fn numbers(&self) -> impl Iterator<Item = u64> {
        [Some(self.fewest), self.most, self.span].into_iter().flatten()
    }

    /// Returns the most coins that a move turns, or `u64::MAX` if there is no bound.
    pub(crate) fn most_coins(&self) -> u64 {
        self.most.unwrap_or(u64::MAX).min(self.span.unwrap_or(u64::MAX))
    }

    /// Returns how many neighbouring places hold any one move, if there is a bound.
    pub(super) fn widest(&self) -> Option<u64> {
        let is_solid = self.shape == TurnShape::Consecutive || self.most == Some(1);
        self.most.filter(|_| is_solid).into_iter().chain(self.span).min()
    }

    /// Returns how far below `coin` a move may reach, or `None` if coin 0 is needed and out of reach.
    pub(crate) fn reach(&self, coin: u64) -> Option<u64> {
        let reach = self.widest().map_or(coin, |widest| coin.min(widest - 1));
        (reach == coin || !self.needs_first).then_some(reach)
    }

    /// Returns the term for the moves of exactly `count` coins, in a spelling that can be compared.
    pub(super) fn restricted_to(&self, count: u64) -> Option<Self> {
        let is_solid =
            count == 1 || self.shape == TurnShape::Consecutive || self.span == Some(count);
        let (shape, span) = match (count, self.shape) {
            _ if is_solid => (TurnShape::Consecutive, Some(count)),
            (2, _) => (TurnShape::Any, self.span),
            (3, TurnShape::Symmetric) => (TurnShape::EquallySpaced, self.span),
            _ => (self.shape, self.span),
        };
        let term = Self { fewest: count, most: Some(count), shape, span, ..*self };
        (self.fewest..=self.most_coins()).contains(&count).then_some(term)
    }

    /// Whether this term allows all the moves of another, where both are restricted to one count.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let is_wider = self.span.unwrap_or(u64::MAX) >= other.span.unwrap_or(u64::MAX);
        is_wider && self.shape >= other.shape && self.needs_first <= other.needs_first
    }

    /// Whether a move may turn these coins, which are in ascending order.
    pub(super) fn allows(&self, coins: &[BigUint]) -> bool {
        let (Some(lowest), Some(highest)) = (coins.first(), coins.last()) else { return false };
        let (width, count) = (highest - lowest, coins.len() as u64);
        let gaps = || coins.windows(2).map(|pair| &pair[1] - &pair[0]);
        (self.fewest..=self.most_coins()).contains(&count)
            && self.span.is_none_or(|span| width < span.into())
            && (!self.needs_first || *lowest == BigUint::ZERO)
            && match self.shape {
                TurnShape::Consecutive => width < count.into(),
                TurnShape::EquallySpaced => {
                    gaps().zip(gaps().skip(1)).all(|(gap, next)| gap == next)
                }
                TurnShape::Symmetric => gaps().eq(gaps().rev()),
                TurnShape::Any => true,
            }
    }

    /// Yields each turn whose highest coin is `coin`, those with fewer coins first.
    pub(super) fn turns(self, coin: BigUint) -> impl Iterator<Item = Listed> {
        // No caller can come to the end of 2^64 distances, so a larger reach needs no exact value.
        let reach = self.reach(coin.to_u64().unwrap_or(u64::MAX));
        let most = reach.map_or(0, |reach| self.most_coins().min(reach.saturating_add(1)));
        let fewest = match (self.shape, reach) {
            (TurnShape::Consecutive, Some(reach)) if self.needs_first => reach.saturating_add(1),
            _ => 1,
        };
        // A term without a bound allows the move that turns every coin.
        let too_large = (most > MOST_LISTED_PARTS).then_some(Err(Unwritable::TooLarge));
        let listed =
            (fewest.max(self.fewest)..=most.min(MOST_LISTED_PARTS)).flat_map(move |count| {
                let coin = coin.clone();
                let mut widths = self.widths(&coin, count, reach.unwrap_or(0)).peekable();
                let paid = match widths.peek() {
                    Some(_) => reserve_move(count, coin.bits()),
                    None => pay_between_moves(linear_steps(coin.bits())),
                };
                let turns =
                    widths.flat_map(move |width| self.between(&coin - width, coin.clone(), count));
                paid.err().map(Err).into_iter().chain(turns.map(Ok))
            });
        listed.chain(too_large)
    }

    /// Yields the distances from the lowest to the highest of `count` coins that the shape allows.
    fn widths(
        self,
        coin: &BigUint,
        count: u64,
        reach: u64,
    ) -> impl Iterator<Item = BigUint> + use<> {
        let least = count - 1;
        let (stride, greatest) = match self.shape {
            _ if count == 1 => (1, Some(0)),
            TurnShape::Consecutive => (1, Some(least)),
            TurnShape::EquallySpaced => (least, None),
            TurnShape::Symmetric => (1 + count % 2, None),
            TurnShape::Any => (1, None),
        };
        let fits =
            greatest.is_none_or(|only| *coin == only.into()) && coin % stride == BigUint::ZERO;
        let to_first = (self.needs_first && fits).then(|| coin.clone());
        let start = (!self.needs_first).then_some(least);
        let free = std::iter::successors(start, move |width| width.checked_add(stride));
        let free = free.take_while(move |&width| width <= greatest.unwrap_or(reach));
        free.map(BigUint::from).chain(to_first)
    }

    /// Yields the turns of `count` coins with these two ends, whose distance suits the shape.
    fn between(
        self,
        lowest: BigUint,
        highest: BigUint,
        count: u64,
    ) -> Box<dyn Iterator<Item = Turn>> {
        let width = &highest - &lowest;
        if width < count.into() {
            return Box::new(std::iter::once(Turn::Run { lowest, highest }));
        }
        if self.shape == TurnShape::EquallySpaced {
            let gap = width / (count - 1);
            return Box::new(std::iter::once(Turn::of(
                (0..count).map(|step| &lowest + &gap * step),
            )));
        }
        let is_mirrored = self.shape == TurnShape::Symmetric;
        let copies = 1 + u64::from(is_mirrored);
        let centre = (is_mirrored && count % 2 == 1).then(|| &lowest + &width / 2_u8);
        let places = ((width - 1_u8) / copies).to_u64().unwrap_or(u64::MAX);
        Box::new(combinations(places, (count - 2) / copies).map(move |chosen| {
            let inner = chosen.iter().map(|distance| &lowest + distance);
            let images = chosen.iter().filter(|_| is_mirrored).map(|distance| &highest - distance);
            Turn::of(
                inner.chain(images).chain(centre.clone()).chain([lowest.clone(), highest.clone()]),
            )
        }))
    }
}

/// Yields each ascending list of `count` numbers from 1 to `last`.
fn combinations(last: u64, count: u64) -> impl Iterator<Item = Vec<u64>> {
    let first = (count <= last).then(|| (1..=count).collect());
    std::iter::successors(first, move |list: &Vec<u64>| {
        let place =
            (0..list.len()).rfind(|&place| list[place] < last - (count - 1 - place as u64))?;
        let tail = (list[place] + 1..).take(list.len() - place);
        Some(list[..place].iter().copied().chain(tail).collect())
    })
}

impl fmt::Display for TurnTerm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = match self.most {
            None => "+".to_owned(),
            Some(most) if most == self.fewest => String::new(),
            Some(most) => format!("-{most}"),
        };
        let first = if self.needs_first { "F" } else { "" };
        let shape = match self.shape {
            TurnShape::Consecutive => "C",
            TurnShape::EquallySpaced => "E",
            TurnShape::Symmetric => "S",
            TurnShape::Any => "",
        };
        let span = self.span.map_or(String::new(), |span| format!("C({span})"));
        write!(formatter, "{}{end}{first}{shape}{span}", self.fewest)
    }
}
