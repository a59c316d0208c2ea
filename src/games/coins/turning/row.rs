//! Values and moves on a row of coins.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::methods::Strategy;
use super::rules::TurningCoins;
use super::turn::{
    Listed, Size, Turn, Turns, linear_steps, one_head_each, pay_for_listing, turned,
};
use crate::arith::natural::{Arithmetic, Natural};
use crate::budget::{Budget, Meter};
use crate::error::Error;
use crate::play::Playable;
use crate::theory::budgeted::budgeted_by_own_methods;
use crate::theory::nimber::Nimber;
use crate::theory::traits::{Grundy, ImpartialGame};
use crate::theory::unwritable::Unwritable;

const TASK: &str = "the game of turning coins";

/// What one call knows about a position.
struct CoinRow<'a> {
    strategy: Strategy<'a>,
    /// What a move has to add, by XOR, to the position's value.
    change: BigUint,
    meter: Meter<'a>,
}

impl<'a> CoinRow<'a> {
    /// Returns `None` if all coins show tails.
    fn new<N: Natural>(
        game: &'a TurningCoins<N>,
        heads: &BTreeSet<N>,
        value: &Nimber,
    ) -> Result<Option<Self>, Error> {
        let Some(highest) = heads.last() else { return Ok(None) };
        let mut meter = game.budget().meter(TASK);
        let strategy = game.rules.strategy(&highest.as_big(), &mut meter)?;
        let mut change = value.as_big().clone();
        for head in heads {
            change ^= strategy.value(&head.as_big(), &mut meter)?;
        }
        Ok(Some(Self { strategy, change, meter }))
    }

    fn is_lowered(&mut self, head: &BigUint) -> Result<bool, Error> {
        Ok(self.change.lowers(&self.strategy.value(head, &mut self.meter)?))
    }

    fn turns(&mut self, head: &BigUint, wanted: usize) -> Result<Option<Turns>, Error> {
        // No move keeps a value, and none sets a bit that no coin up to the head has.
        if self.change == BigUint::ZERO || self.strategy.value_bits(head) < self.change.bits() {
            return Ok(None);
        }
        let target = self.strategy.value(head, &mut self.meter)? ^ &self.change;
        self.meter.spend(linear_steps(target.bits()))?;
        self.strategy.turns_to(head, &target, wanted, &mut self.meter)
    }

    /// Returns one turn that can be written down. A head whose value falls surely has a turn, so those
    /// are asked first.
    fn one_turn<N: Natural>(&mut self, heads: &BTreeSet<N>) -> Result<Option<Turn>, Error> {
        let mut refusal = Ok(None);
        for (falls, head) in
            [true, false].into_iter().flat_map(|falls| heads.iter().map(move |head| (falls, head)))
        {
            let head = head.as_big();
            if self.is_lowered(&head)? == falls
                && let Some(turn) = self.turns(&head, 1)?.and_then(|mut turns| turns.list.next())
            {
                let size = Size::of::<N>(turn.count(), head.bits());
                match size.expect_room(&self.meter) {
                    Ok(()) => {
                        return size.pay(&mut 0, &mut self.meter).map(|()| Some(turn));
                    }
                    Err(error) => refusal = Err(error),
                }
            }
        }
        refusal
    }
}

impl<N: Natural> TurningCoins<N> {
    /// Returns the value of one coin, which is the Grundy value of the position with only that head.
    ///
    /// A formula takes about linear time in the digits of `coin`. Any other game fills its table up to the
    /// coin, or until a period is proven.
    ///
    /// # Errors
    ///
    /// - [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded) or
    ///   [`Cancelled`](crate::ErrorKind::Cancelled). The table is kept.
    /// - [`Unknown`](crate::ErrorKind::Unknown) if the table would need about 2^31 coins, or 2^30 for
    ///   [`runs`](Self::runs), or if a code has a value of more than 31 bits. No budget lifts these limits.
    /// - [`InvalidRules`](crate::ErrorKind::InvalidRules) if a closure that states the rules breaks its
    ///   contract.
    pub fn coin_value(&self, coin: &N) -> Result<Nimber, Error> {
        let (coin, mut meter) = (coin.as_big(), self.budget().meter(TASK));
        self.rules.strategy(&coin, &mut meter)?.value(&coin, &mut meter).map(Nimber::from)
    }

    /// Returns up to `most` winning moves, each as the set of coins that it turns.
    ///
    /// The search ends as soon as it has that many. Pass `usize::MAX` to get them all.
    ///
    /// ```
    /// use std::collections::BTreeSet;
    /// use impartial::TurningCoins;
    ///
    /// let turns = TurningCoins::<u8>::ruler().winning_turns(&BTreeSet::from([1, 3]), usize::MAX)?;
    /// assert_eq!(turns, [BTreeSet::from([0, 1, 2, 3])]);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`coin_value`](Self::coin_value) on the highest head. The moves must also fit in the budget,
    /// which matters because one move of Ruler can turn 10^18 coins.
    pub fn winning_turns(
        &self,
        heads: &BTreeSet<N>,
        most: usize,
    ) -> Result<Vec<BTreeSet<N>>, Error> {
        let (mut found, mut held) = (Vec::new(), 0);
        let Some(mut row) = CoinRow::new(self, heads, &Nimber::ZERO)? else { return Ok(found) };
        if most == 1 {
            return Ok(row
                .one_turn(heads)?
                .into_iter()
                .map(|turn| turn.coins().collect())
                .collect());
        }
        for head in heads.iter().map(N::as_big) {
            let wanted = most - found.len();
            if wanted == 0 {
                break;
            }
            for turn in
                row.turns(&head, wanted)?.into_iter().flat_map(|turns| turns.list).take(wanted)
            {
                Size::of::<N>(turn.count(), head.bits()).kept().pay(&mut held, &mut row.meter)?;
                found.push(turn.coins().collect());
            }
        }
        Ok(found)
    }
}

/// [`is_move`](Self::is_move) takes linear time in the sizes of the two positions.
///
/// [`moves`](Self::moves) is lazy, and each term of a code lists its smaller moves first. It has a
/// [limit](ImpartialGame::moves) on the coins of one move, which a huge coin passes at once under `1+FC`.
/// A search then fails with [`Unknown`](crate::ErrorKind::Unknown).
impl<N: Natural> ImpartialGame for TurningCoins<N> {
    type Position = BTreeSet<N>;

    fn moves(&self, from: &BTreeSet<N>) -> impl Iterator<Item = BTreeSet<N>> {
        let write = |turn: Listed| {
            let turn = turn?;
            let count = turn.count();
            pay_for_listing(count, turn.bits())?;
            Ok(turned(from, count, turn.coins()))
        };
        let turns = from.iter().flat_map(|head| self.rules.turns(head.to_big()));
        turns.map_while(move |turn| write(turn).map_or_else(Unwritable::refuse, Some))
    }

    fn is_move(&self, from: &BTreeSet<N>, to: &BTreeSet<N>) -> bool {
        let changed: Vec<&N> = from.symmetric_difference(to).collect();
        changed.last().is_some_and(|highest| from.contains(highest))
            && self.rules.allows(&changed.into_iter().map(N::to_big).collect::<Vec<_>>())
    }

    fn components(&self, position: &BTreeSet<N>) -> Option<Vec<BTreeSet<N>>> {
        one_head_each(position)
    }
}

/// The cost and the errors are those of [`coin_value`](Self::coin_value) on each head. A move that turns
/// too many coins for the budget is [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded).
///
/// Where a game has a formula, [`moves_to_grundy`](Self::moves_to_grundy) is lazy, since a huge coin of Mock
/// Turtles has a huge number of moves to one value.
impl<N: Natural> Grundy for TurningCoins<N> {
    fn grundy(&self, position: &BTreeSet<N>) -> Result<Nimber, Error> {
        Ok(CoinRow::new(self, position, &Nimber::ZERO)?
            .map_or(Nimber::ZERO, |row| row.change.into()))
    }

    fn move_to_grundy(
        &self,
        from: &BTreeSet<N>,
        value: &Nimber,
    ) -> Result<Option<BTreeSet<N>>, Error> {
        let Some(mut row) = CoinRow::new(self, from, value)? else { return Ok(None) };
        Ok(row.one_turn(from)?.map(|turn| turned(from, turn.count(), turn.coins())))
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a BTreeSet<N>,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = BTreeSet<N>> + use<'a, N>, Error> {
        let (mut lists, mut held) = (Vec::new(), 0);
        if let Some(mut row) = CoinRow::new(self, from, value)? {
            for head in from.iter().map(N::as_big) {
                let Some(turns) = row.turns(&head, usize::MAX)? else { continue };
                Size::of::<N>(turns.most_coins, head.bits()).expect_room(&row.meter)?;
                held += turns.bytes;
                row.meter.expect_memory(held)?;
                lists.push(turns.list);
            }
        }
        Ok(lists.into_iter().flatten().map(|turn| turned(from, turn.count(), turn.coins())))
    }
}

budgeted_by_own_methods!(TurningCoins<N>, generics [N: Natural]);

/// Moves are counted and numbered by listing them, and best play is found by a search.
impl<N: Natural> Playable for TurningCoins<N> {
    type Count = N;

    fn search_budget(&self) -> Budget {
        self.budget().clone()
    }
}
