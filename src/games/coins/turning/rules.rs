//! The type of all games on a row of coins, and the ways to state its rules.

use std::fmt;
use std::marker::PhantomData;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::Arc;

use super::codes::{Code, names};
use super::methods::Rules;
use super::methods::own::Own;
use super::methods::runs::Runs;
use crate::arith::natural::Natural;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, quote};

/// A game on a row of coins: turn over an allowed set of coins, of which the highest must go from heads
/// to tails (*Winning Ways*, chapter 14).
///
/// A position is the set of coins that show heads, counted from 0. Each coin has a value, and the Grundy
/// value of a position is the XOR of the values of its heads. The rules come from a name or a code
/// ([`new`](Self::new)), from a test on the length of a run ([`runs`](Self::runs)), or from a closure
/// ([`from_fn`](Self::from_fn)).
///
/// Most named games have a formula, which answers for coins of any size in about linear time. The other
/// games fill a table up to the highest head, within the [`Budget`]. Clones share the table.
///
/// ```
/// use std::collections::BTreeSet;
/// use impartial::prelude::*;
/// use impartial::TurningCoins;
///
/// let game = TurningCoins::<u64>::mock_turtles();
/// let heads = BTreeSet::from([1, 4, 10_u64.pow(18)]);
/// let to = game.try_winning_move(&heads)?.expect("this position is won");
/// assert!(game.is_move(&heads, &to) && game.grundy(&to)?.is_zero());
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(
    alias = "coin-turning game",
    alias = "coin flipping",
    alias = "turning code",
    alias = "lexicode"
)]
#[derive(Clone)]
pub struct TurningCoins<N> {
    pub(super) rules: Arc<Rules>,
    code: Option<Arc<str>>,
    budget: Budget,
    coin_type: PhantomData<N>,
}

// A table holds only finished values, whatever a closure does.
impl<N> UnwindSafe for TurningCoins<N> {}
impl<N> RefUnwindSafe for TurningCoins<N> {}

impl<N: Natural> TurningCoins<N> {
    /// Creates the game with this turning code or this name, with the default budget.
    ///
    /// The codes are those of Aaron Siegel's CGSuite, whose heap n + 1 is coin n here. A code is a list of terms
    /// with commas between them, and a move is legal if any term allows it. So `2-3,6C` turns any two or three
    /// coins, or six neighbouring ones. A term is a count of coins (`3`), a range (`1-3`) or a least count (`3+`),
    /// followed by any of these suffixes in either letter case, but by only one of `C`, `E` and `S`:
    ///
    /// | suffix | the turned coins |
    /// | --- | --- |
    /// | `C`, `E` or `S` | are consecutive, are equally spaced, or lie symmetrically |
    /// | `C(n)` | lie within n neighbouring places |
    /// | `F` | include coin 0 |
    ///
    /// The names are those of the constructors here, and also Triplets (`3`), Moidores (`1-9`), Motley (`1+`),
    /// Sym (`1+S`), Sympler (`1+FS`), Mock Turtle Fives (`1-3C(5)`), Triplet Fives (`3C(5)`) and Ruler Fives
    /// (`1-5C`). A code that spells a named game in another way, such as `3,1-2`, gets that game's formula. If all
    /// moves lie within a bounded number of places, the table proves a period, and then answers for coins of any size.
    ///
    /// ```
    /// use impartial::TurningCoins;
    ///
    /// let game = TurningCoins::<u64>::new("Mock Turtle Fives")?;
    /// assert_eq!(game.code(), Some("1-3C(5)"));
    /// assert_eq!(game.coin_value(&(10_u64.pow(18) + 3))?, 7_u8.into());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidRules`](ErrorKind::InvalidRules), naming the fault and its place, if the text is no such
    /// code. A code may have 100 terms, counts up to 1,000, and an n of up to a million.
    pub fn new(code: &str) -> Result<Self, Error> {
        let read = match names::code_of(code) {
            Some(code) => Code::read(code),
            None if code.trim_start().starts_with(char::is_alphabetic) => {
                let fault =
                    format!("a code starts with a count, and the known names are {}", names::all());
                Err(Error::new(ErrorKind::InvalidRules, fault))
            }
            None => Code::read(code),
        };
        let code = read.map_err(|fault| {
            Error::new(
                ErrorKind::InvalidRules,
                format!("{} is not a turning code: {fault}", quote(code)),
            )
            .with_limit(fault.limit())
        })?;
        Ok(Self { code: Some(code.to_string().into()), ..Self::with_rules(Rules::of_code(code)) })
    }

    /// Creates the game in which a move turns a run of neighbouring coins whose length passes `test`.
    ///
    /// The table tests each length once, and a coin costs one lookup for each length that has passed. If
    /// the squares pass, a million coins fit in the default budget. Under any budget the table ends at 2^30
    /// coins, and a higher coin is [`Unknown`](ErrorKind::Unknown).
    ///
    /// [`moves`](crate::ImpartialGame::moves) tests the lengths in rising order, and a search pays for each
    /// test beforehand. From coin 2^32 - 1 on, the lengths are too many to test. The list then ends as it does
    /// at a move that is too large to write down, so a search fails with `Unknown`.
    ///
    /// ```
    /// use impartial::TurningCoins;
    ///
    /// let game = TurningCoins::<u32>::runs(|length| length.isqrt().pow(2) == length);
    /// assert_eq!(game.coin_value(&3)?, 2_u8.into());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[must_use]
    pub fn runs(test: impl Fn(usize) -> bool + Send + Sync + 'static) -> Self {
        Self::with_rules(Rules::Runs(Runs::new(test)))
    }

    /// Creates a game of your own. For a coin that goes from heads to tails, `rule` returns each list of
    /// lower coins that may be turned with it. An empty list turns the coin alone.
    ///
    /// The table costs one lookup for each coin of each list, so prefer [`runs`](Self::runs) where it
    /// applies. [`is_move`](crate::ImpartialGame::is_move) looks through the lists of one coin.
    ///
    /// A list that repeats a coin, or names one that is not lower, makes each question about values
    /// [`InvalidRules`](ErrorKind::InvalidRules). When [`moves`](crate::ImpartialGame::moves) comes
    /// to such a list, it panics, while `try_moves` and every search end in a [`Cycle`](ErrorKind::Cycle) error
    /// that names this cause.
    ///
    /// ```
    /// use impartial::TurningCoins;
    ///
    /// // Turn a coin together with one of the three below it.
    /// let game = TurningCoins::from_fn(|&coin: &u32| (coin.saturating_sub(3)..coin).map(|other| [other]));
    /// assert_eq!(game.coin_value(&1003)?, 3_u8.into());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[must_use]
    pub fn from_fn<I>(rule: impl Fn(&N) -> I + Send + Sync + 'static) -> Self
    where
        I: IntoIterator<Item: AsRef<[N]>, IntoIter: 'static>,
    {
        Self::with_rules(Rules::Own(Own::new(rule)))
    }

    /// Creates Twins, `2`: turn exactly two coins. Coin n has the value n.
    #[must_use]
    pub fn twins() -> Self {
        Self::named("Twins")
    }

    /// Creates Turning Turtles, `1-2`: turn one or two coins. Coin n has the value n + 1.
    #[must_use]
    pub fn turning_turtles() -> Self {
        Self::named("Turning Turtles")
    }

    /// Creates Mock Turtles, `1-3`: turn up to three coins. The value of coin n is whichever of 2n and
    /// 2n + 1 has an odd number of ones in binary.
    #[must_use]
    pub fn mock_turtles() -> Self {
        Self::named("Mock Turtles")
    }

    /// Creates Moebius, `1-5`: turn up to five coins. Its values need a table.
    #[must_use]
    pub fn moebius() -> Self {
        Self::named("Moebius")
    }

    /// Creates Mogul, `1-7`: turn up to seven coins. Its values need a table. The P-positions on 24 coins
    /// are the words of the Golay code.
    #[must_use]
    pub fn mogul() -> Self {
        Self::named("Mogul")
    }

    /// Creates Ruler, `1+C`: turn any run of neighbouring coins. The value of coin n is the largest power
    /// of two that divides n + 1.
    #[must_use]
    pub fn ruler() -> Self {
        Self::named("Ruler")
    }

    /// Creates Turnips, `3E`: turn three equally spaced coins.
    ///
    /// If the lowest 2 among the ternary digits of n is at place k, coin n has the value of coin k in Mock
    /// Turtles. Without a 2 it has the value 0. A move takes quadratic time in the number of digits.
    #[must_use]
    pub fn turnips() -> Self {
        Self::named("Turnips")
    }

    /// Creates Grunt, `4FS`: turn four coins that lie symmetrically, of which the lowest is coin 0. Coin n
    /// has the value of the heap n in [`GrundysGame`](crate::GrundysGame), at the same cost.
    #[must_use]
    pub fn grunt() -> Self {
        Self::named("Grunt")
    }

    fn named(name: &str) -> Self {
        Self::new(name).expect("the name is in the list of names")
    }

    fn with_rules(rules: Rules) -> Self {
        Self {
            rules: Arc::new(rules),
            code: None,
            budget: Budget::default(),
            coin_type: PhantomData,
        }
    }
}

impl<N> TurningCoins<N> {
    /// Returns the turning code, or `None` if a closure states the rules. A named game has its code.
    #[must_use]
    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    /// Sets the budget. The table is kept, so a search goes on from where it stopped.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Returns the budget.
    #[must_use]
    pub fn budget(&self) -> &Budget {
        &self.budget
    }
}

/// The same as [`TurningCoins::new`].
impl<N: Natural> FromStr for TurningCoins<N> {
    type Err = Error;

    fn from_str(code: &str) -> Result<Self, Error> {
        Self::new(code)
    }
}

/// Prints the code, which parses back. A game without a code prints as `closure`, which does not.
impl<N> fmt::Display for TurningCoins<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.code().unwrap_or("closure"))
    }
}

impl<N> fmt::Debug for TurningCoins<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "TurningCoins({self})")
    }
}
