//! The product of two games of turning coins.

use std::collections::BTreeSet;
use std::fmt;

use super::board::{Board, Cell, Rectangle, Rectangles};
use super::rules::TurningCoins;
use super::turn::{Listed, Size, one_head_each, pay_for_listing, turned};
use crate::arith::natural::Natural;
use crate::budget::Budget;
use crate::error::Error;
use crate::play::Playable;
use crate::theory::budgeted::budgeted_by_own_methods;
use crate::theory::nimber::Nimber;
use crate::theory::traits::{Grundy, ImpartialGame};
use crate::theory::unwritable::Unwritable;

/// The product of two games of [`TurningCoins`], played on a board (*Winning Ways*, chapter 14).
///
/// A move picks a set of rows that the first game allows and a set of columns that the second allows, and
/// turns the coins where they cross. The coin in the highest of these rows and columns must go from heads to
/// tails. A position is the set of heads, each as (row, column), counted from 0.
///
/// A coin's value is the nim-product of the values of its row and its column. A winning move costs a few
/// more nim-products and one move in each of the two games, so it takes polynomial time in the digits of
/// the coins if both games have formulas.
///
/// ```
/// use std::collections::BTreeSet;
/// use impartial::prelude::*;
/// use impartial::{Tartan, TurningCoins};
///
/// // In Turning Corners a move turns the four corners of a rectangle.
/// let game = Tartan::<u64>::new(TurningCoins::twins(), TurningCoins::twins());
/// let heads = BTreeSet::from([(2, 3), (10_u64.pow(18), 10_u64.pow(18) + 9)]);
/// let to = game.try_winning_move(&heads)?.expect("this position is won");
/// assert!(game.is_move(&heads, &to) && game.grundy(&to)?.is_zero());
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "Turning Corners", alias = "Rugs", alias = "two-dimensional coin turning")]
#[derive(Clone)]
pub struct Tartan<N> {
    rows: TurningCoins<N>,
    columns: TurningCoins<N>,
    budget: Budget,
}

type Heads<N> = BTreeSet<(N, N)>;
/// The rows and the columns of one move.
type Sides<N> = (BTreeSet<N>, BTreeSet<N>);

impl<N: Natural> Tartan<N> {
    /// Creates the product, with the default budget. That budget also pays for the tables of the two
    /// games, whose own budgets play no part.
    #[must_use]
    pub fn new(rows: TurningCoins<N>, columns: TurningCoins<N>) -> Self {
        Self { rows, columns, budget: Budget::default() }
    }

    /// Returns the game that says which sets of rows a move may pick.
    #[must_use]
    pub fn rows(&self) -> &TurningCoins<N> {
        &self.rows
    }

    /// Returns the game that says which sets of columns a move may pick.
    #[must_use]
    pub fn columns(&self) -> &TurningCoins<N> {
        &self.columns
    }

    /// Sets the budget. The tables are kept, so a search goes on from where it stopped.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Returns the budget.
    #[must_use]
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Returns the value of the coin at (row, column), at the cost of one nim-product.
    ///
    /// # Errors
    ///
    /// As for [`TurningCoins::coin_value`] in each of the two games. The product is paid from the budget too.
    pub fn coin_value(&self, coin: &(N, N)) -> Result<Nimber, Error> {
        self.grundy(&BTreeSet::from([coin.clone()]))
    }

    /// Returns up to `most` winning moves, each as its set of rows and its set of columns.
    ///
    /// With `most` = 1 this takes polynomial time, and it can describe a move whose coins are too many to
    /// list. A longer list needs a scan: for each head, a division for each number up to the values of its
    /// rows or of its columns, whichever are smaller. The scan ends as soon as it has `most` moves.
    ///
    /// ```
    /// use std::collections::BTreeSet;
    /// use impartial::{Tartan, TurningCoins};
    ///
    /// let rugs = Tartan::<u8>::new(TurningCoins::ruler(), TurningCoins::ruler());
    /// let turns = rugs.winning_turns(&BTreeSet::from([(1, 2)]), usize::MAX)?;
    /// assert!(turns.contains(&(BTreeSet::from([1]), BTreeSet::from([2]))));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`coin_value`](Self::coin_value). The scan and the sets must also fit in the budget.
    pub fn winning_turns(
        &self,
        heads: &BTreeSet<(N, N)>,
        most: usize,
    ) -> Result<Vec<Sides<N>>, Error> {
        let Some(mut board) = self.board(heads, &Nimber::ZERO)? else { return Ok(Vec::new()) };
        let size = |[rows, columns]: &Rectangle| {
            Size::of::<N>(
                rows.count().saturating_add(columns.count()),
                rows.bits().max(columns.bits()),
            )
            .kept()
            .kept()
        };
        let (found, mut held) = match most {
            1 => (Vec::from_iter(one_move(&mut board, heads, size)?), 0),
            _ => all_moves(&mut board, heads, most).map(|found| (found.list, found.bytes))?,
        };
        let write = |rectangle: Rectangle| {
            size(&rectangle).pay(&mut held, &mut board.meter)?;
            Ok((rectangle[0].coins().collect(), rectangle[1].coins().collect()))
        };
        found.into_iter().map(write).collect()
    }

    /// Prepares for questions about moves to `value`. It returns `None` if all coins show tails.
    fn board(&self, heads: &Heads<N>, value: &Nimber) -> Result<Option<Board<'_>>, Error> {
        let last_column = heads.iter().map(|(_, column)| column).max();
        let Some(((row, _), column)) = heads.last().zip(last_column) else { return Ok(None) };
        let mut meter = self.budget.meter("the Tartan game");
        let rows = self.rows.rules.strategy(&row.as_big(), &mut meter)?;
        let columns = self.columns.rules.strategy(&column.as_big(), &mut meter)?;
        let mut board = Board { sides: [rows, columns], change: value.as_big().clone(), meter };
        for head in cells(heads) {
            let value = board.value(&head)?;
            board.change ^= value;
        }
        Ok(Some(board))
    }
}

fn cells<N: Natural>(heads: &Heads<N>) -> impl Iterator<Item = Cell> {
    heads.iter().map(|(row, column)| [row.to_big(), column.to_big()])
}

/// Returns one move that can be written down. It needs a scan only if the change lowers no head.
fn one_move<N: Natural>(
    board: &mut Board<'_>,
    heads: &Heads<N>,
    size: impl Fn(&Rectangle) -> Size,
) -> Result<Option<Rectangle>, Error> {
    let mut refusal = None;
    for head in cells(heads) {
        let Some(rectangle) = board.lowering_move(&head)? else { continue };
        match size(&rectangle).expect_room(&board.meter) {
            Ok(()) => return Ok(Some(rectangle)),
            Err(error) => refusal = Some(error),
        }
    }
    refusal.map_or_else(|| Ok(all_moves(board, heads, 1)?.list.pop()), Err)
}

fn all_moves<N: Natural>(
    board: &mut Board<'_>,
    heads: &Heads<N>,
    most: usize,
) -> Result<Rectangles, Error> {
    let mut found = Rectangles::default();
    for head in cells(heads) {
        if found.list.len() < most {
            board.scan(&head, most, &mut found)?;
        }
    }
    Ok(found)
}

/// Returns what it takes to write down all the coins of a move.
fn size_of_coins<N>([rows, columns]: &Rectangle) -> Size {
    Size::of::<(N, N)>(rows.count().saturating_mul(columns.count()), rows.bits() + columns.bits())
}

fn after<N: Natural>(heads: &Heads<N>, [rows, columns]: &Rectangle) -> Heads<N> {
    let crossings = |row: N| columns.coins().map(move |column| (row.clone(), column));
    turned(heads, rows.count() * columns.count(), rows.coins().flat_map(crossings))
}

/// [`moves`](Self::moves) is lazy, and has a [limit](ImpartialGame::moves) on the coins of one move, past
/// which a search fails with [`Unknown`](crate::ErrorKind::Unknown).
/// [`is_move`](Self::is_move) sorts the coins in which the two positions differ,
/// and puts one question to each game.
impl<N: Natural> ImpartialGame for Tartan<N> {
    type Position = BTreeSet<(N, N)>;

    fn moves(&self, from: &Heads<N>) -> impl Iterator<Item = Heads<N>> {
        let (rows, columns) = (&self.rows.rules, &self.columns.rules);
        // A column without turns would make the search go through all the turns of a huge row in vain.
        let heads =
            cells(from).filter(|[_, column]| columns.turns(column.clone()).next().is_some());
        let turns = heads.flat_map(move |[row, column]| {
            rows.turns(row).flat_map(move |rows| {
                columns.turns(column.clone()).map(move |columns| [rows.clone(), columns])
            })
        });
        let write = |[rows, columns]: [Listed; 2]| {
            let (rows, columns) = (rows?, columns?);
            pay_for_listing(
                rows.count().saturating_mul(columns.count()),
                rows.bits() + columns.bits(),
            )?;
            Ok(after(from, &[rows, columns]))
        };
        turns.map_while(move |turn| write(turn).map_or_else(Unwritable::refuse, Some))
    }

    fn is_move(&self, from: &Heads<N>, to: &Heads<N>) -> bool {
        let changed: Vec<&(N, N)> = from.symmetric_difference(to).collect();
        let rows = BTreeSet::from_iter(changed.iter().map(|(row, _)| row));
        let columns = BTreeSet::from_iter(changed.iter().map(|(_, column)| column));
        let allows = |game: &TurningCoins<N>, coins: BTreeSet<&N>| {
            game.rules.allows(&coins.into_iter().map(N::to_big).collect::<Vec<_>>())
        };
        rows.len().checked_mul(columns.len()) == Some(changed.len())
            && changed.last().is_some_and(|corner| from.contains(corner))
            && allows(&self.rows, rows)
            && allows(&self.columns, columns)
    }

    fn components(&self, position: &Heads<N>) -> Option<Vec<Heads<N>>> {
        one_head_each(position)
    }
}

/// The cost and the errors are those of [`coin_value`](Self::coin_value) on each head. A move to a lower
/// value takes polynomial time. A move to a higher value may need the scan that
/// [`winning_turns`](Self::winning_turns) describes, and the list of all moves always does. A move that
/// turns too many coins for the budget is [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded).
impl<N: Natural> Grundy for Tartan<N> {
    fn grundy(&self, position: &Heads<N>) -> Result<Nimber, Error> {
        Ok(self.board(position, &Nimber::ZERO)?.map_or(Nimber::ZERO, |board| board.change.into()))
    }

    fn move_to_grundy(&self, from: &Heads<N>, value: &Nimber) -> Result<Option<Heads<N>>, Error> {
        let Some(mut board) = self.board(from, value)? else { return Ok(None) };
        let Some(rectangle) = one_move(&mut board, from, size_of_coins::<N>)? else {
            return Ok(None);
        };
        size_of_coins::<N>(&rectangle).pay(&mut 0, &mut board.meter)?;
        Ok(Some(after(from, &rectangle)))
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a Heads<N>,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = Heads<N>> + use<'a, N>, Error> {
        let mut found = Vec::new();
        if let Some(mut board) = self.board(from, value)? {
            found = all_moves(&mut board, from, usize::MAX)?.list;
            found.iter().try_for_each(|rectangle| {
                size_of_coins::<N>(rectangle).expect_room(&board.meter)
            })?;
        }
        Ok(found.into_iter().map(|rectangle| after(from, &rectangle)))
    }
}

impl<N> fmt::Debug for Tartan<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Tartan({} × {})", self.rows, self.columns)
    }
}

budgeted_by_own_methods!(Tartan<N>, generics [N: Natural]);

/// Moves are counted and numbered by listing them, and best play is found by a search.
impl<N: Natural> Playable for Tartan<N> {
    type Count = N;

    fn search_budget(&self) -> Budget {
        self.budget().clone()
    }
}
