//! The one type of every game on independent heaps.

use std::io::{Read, Write};
use std::marker::PhantomData;
use std::ops::RangeBounds;
use std::sync::Arc;

use crate::arith::natural::Natural;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::heaps::histogram::histogram;
use crate::heaps::lists::{self, Heaps, HowMany};
use crate::heaps::{Fill, file};
use crate::misere::heap_games::{MisereHeaps, MisereTables};
use crate::misere::{MisereMethod, MisereQuotient};
use crate::sequences::period::Period;
use crate::theory::budgeted::budgeted_by_own_methods;
use crate::theory::lists::{one_heap_each, singletons};
use crate::theory::misere::misere_by_own_methods;
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::tame::TameRule;
use crate::theory::traits::{Grundy, ImpartialGame};

/// A game on independent heaps, whose Grundy values fill a table.
///
/// The six games of this kind are aliases of this type, and share the methods below.
///
/// | game | a move in one heap |
/// | --- | --- |
/// | [`Subtraction`](crate::Subtraction) | takes a number of tokens from a finite set |
/// | [`AllBut`](crate::AllBut) | takes any number outside a finite set |
/// | [`Octal`](crate::Octal) | takes tokens and leaves up to two parts, as a code says |
/// | [`TakeAndBreak`](crate::TakeAndBreak) | takes tokens and leaves any parts, as a code says |
/// | [`GrundysGame`](crate::GrundysGame) | splits it into two different parts |
/// | [`HeapRule`](crate::HeapRule) | is listed by your closure |
///
/// A position is a list of heaps. An emptied heap stays in its place as 0, and the parts of a broken heap
/// stand in its place. For a function that takes any of the games, use the bound [`HeapGame`](crate::HeapGame).
///
/// Clones share the table and what is known of misère play, and threads may share a game. All that a game
/// keeps counts towards the memory of its [`Budget`]. So do old values that another call is still reading
/// while the table grows.
#[derive(Clone)]
pub struct TabledGame<R, N> {
    pub(crate) rules: R,
    misere: Arc<MisereTables>,
    heap_type: PhantomData<N>,
}

/// The rules of a [`TabledGame`]. For rules of your own, use a [`HeapRule`](crate::HeapRule).
#[expect(private_bounds, reason = "seals the trait")]
pub trait HeapRules<N: Natural>: Tabled<N> {}

impl<N: Natural, R: Tabled<N>> HeapRules<N> for R {}

pub(crate) trait Tabled<N: Natural> {
    type Table: Heaps<N>;

    fn table(&self) -> &Self::Table;
    fn set_budget(&mut self, budget: Budget);
    /// Names the rules in a file. No release may change this text.
    fn stored_name(&self) -> String;
}

impl<R: HeapRules<N>, N: Natural> TabledGame<R, N> {
    pub(crate) fn with_rules(rules: R) -> Self {
        let misere = Arc::new(MisereTables::new(&rules.table().store().tally));
        Self { rules, misere, heap_type: PhantomData }
    }

    fn misere_heaps(&self) -> MisereHeaps<'_, N, R::Table> {
        MisereHeaps::new(self.rules.table(), &self.misere)
    }

    /// Sets the budget. The table is kept, so a search goes on from where it stopped.
    #[must_use]
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.rules.set_budget(budget);
        self
    }

    /// Returns the budget.
    #[must_use]
    pub fn budget(&self) -> &Budget {
        self.rules.table().budget()
    }

    /// Returns the Grundy value of one heap.
    ///
    /// The call fills the table up to that heap, or until a period is proven. The game's own
    /// description says what an entry costs. A value that is already known waits only for a
    /// short slice of the work of a thread that is extending the table.
    ///
    /// # Errors
    ///
    /// - [`BudgetExceeded`](ErrorKind::BudgetExceeded), which says how far the table
    ///   has got, or [`Cancelled`](ErrorKind::Cancelled). The table is kept.
    /// - [`Unknown`](ErrorKind::Unknown) if the table would need more than 2^31 heaps.
    /// - [`InvalidRules`](ErrorKind::InvalidRules) if a closure that states the rules
    ///   breaks its contract.
    pub fn heap_value(&self, heap: &N) -> Result<Nimber, Error> {
        lists::grundy(self.rules.table(), std::slice::from_ref(heap))
    }

    /// Returns the Grundy values of the heaps 0 to `count` - 1.
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](Self::heap_value). The list must also fit in the budget's
    /// memory, and is [`InvalidInput`](ErrorKind::InvalidInput) if the machine cannot
    /// hold it.
    pub fn values(&self, count: usize) -> Result<Vec<u32>, Error> {
        Fill::values(self.rules.table(), count)
    }

    /// Counts the heaps of each Grundy value in a range of heaps, such as `1..=n`.
    ///
    /// Entry g is the number of heaps that have the value g, and the list ends with the largest
    /// value that occurs. The functions of [`counting`](crate::counting) take such a list. Once
    /// a period is proven, a range of any size costs one pass over the table and a
    /// division. If the period has a saltus, then the list grows with the range, and so
    /// does the cost.
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](Self::heap_value) on the last heap, and the list must fit in the
    /// budget's memory. [`InvalidInput`](ErrorKind::InvalidInput) if the range has no end.
    /// [`Overflow`](ErrorKind::Overflow) if a count does not fit in the type of the heaps.
    #[doc(alias = "frequencies", alias = "distribution")]
    pub fn histogram(&self, heaps: impl RangeBounds<N>) -> Result<Vec<N>, Error> {
        histogram(self.rules.table(), &heaps)
    }

    /// Returns the least preperiod and period of the values, with their saltus and a proof. The manual's proofs
    /// on codes have the theorems.
    ///
    /// # Errors
    ///
    /// [`Unknown`](ErrorKind::Unknown) at once for `GrundysGame`, for a `HeapRule`, and for a code with the suffix
    /// `=` or with no bound on its parts. Otherwise as for [`heap_value`](Self::heap_value), if the budget ends
    /// before a proof. An unfinished proof of a saltus is tried again when the table has grown.
    pub fn period(&self) -> Result<Period, Error> {
        let table = self.rules.table();
        if !table.has_periodicity_theorem() {
            let message = "no theorem proves a period for Grundy's game, for a closure, or for a code \
                           that asks for equal parts or has no bound on its parts";
            return Err(Error::new(ErrorKind::Unknown, message));
        }
        table.period(&mut table.meter())
    }

    /// Writes the values that are known so far, with the rules and a checksum, in linear time.
    ///
    /// The file holds the values of normal play. It holds no period, nothing of misère play, and none of the
    /// outcomes that a `Subtraction` keeps. The manual's page on stored formats describes the format, which every
    /// later release reads.
    ///
    /// Another thread, or a progress callback, may call this while the table grows. The file then has the values
    /// that were known at the start of the call, and the table is not copied.
    ///
    /// # Errors
    ///
    /// [`Io`](ErrorKind::Io) if the writer fails.
    #[doc(alias = "checkpoint")]
    pub fn save(&self, writer: &mut (impl Write + ?Sized)) -> Result<(), Error> {
        file::save(self.rules.table().store(), &self.rules.stored_name(), &mut &mut *writer)
    }

    /// Reads values that [`save`](Self::save) wrote for the same rules, so that the
    /// table goes on from there. The game and its clones keep whichever table is longer.
    ///
    /// A file names its rules and has a checksum, so only a sample of its values is checked, and the call takes
    /// linear time. That does not find a forgery. For a `HeapRule`, every value is checked against the closure,
    /// unless the file and the game have the same name from [`with_name`](Self::with_name).
    ///
    /// Any period is proven again from the values. A code that is not octal also rebuilds its working sets before
    /// its table grows. With four or more parts, or with a repeating block, that repeats most of the saved work.
    ///
    /// # Errors
    ///
    /// After an error the game is as it was.
    ///
    /// - [`InvalidInput`](ErrorKind::InvalidInput) if the file is damaged or cut short, belongs
    ///   to another game, or has a newer format.
    /// - [`BudgetExceeded`](ErrorKind::BudgetExceeded) if the table is too large for the budget,
    ///   before any room is made for it, or [`Cancelled`](ErrorKind::Cancelled). To check the values of a closure
    ///   takes about the steps that computed them, so load a long table with a larger budget.
    /// - [`Io`](ErrorKind::Io) if the reader fails.
    #[doc(alias = "resume")]
    pub fn load(&self, reader: &mut (impl Read + ?Sized)) -> Result<(), Error> {
        file::load::<N>(self.rules.table(), &self.rules.stored_name(), &mut &mut *reader)
    }

    /// Yields each move to a P-position once. A huge heap can have 10^1000 such moves, so
    /// each position is written only when the iterator reaches it.
    ///
    /// The call looks at the moves of each heap, up to the end of the first period.
    ///
    /// # Errors
    ///
    /// As for [`heap_value`](Self::heap_value).
    pub fn try_winning_moves(&self, from: &[N]) -> Result<impl Iterator<Item = Vec<N>>, Error> {
        lists::moves_to_grundy(self.rules.table(), from, &Nimber::ZERO, HowMany::All)
    }
}

impl<R: HeapRules<N>, N: Natural> ImpartialGame for TabledGame<R, N> {
    type Position = Vec<N>;

    fn moves(&self, from: &Vec<N>) -> impl Iterator<Item = Vec<N>> {
        lists::moves(self.rules.table(), from)
    }

    fn is_move(&self, from: &Vec<N>, to: &Vec<N>) -> bool {
        lists::is_move(self.rules.table(), from, to)
    }

    fn components(&self, position: &Vec<N>) -> Option<Vec<Vec<N>>> {
        one_heap_each(position)
    }

    fn exact_components(&self, position: &Vec<N>) -> Option<Vec<Vec<N>>> {
        Some(singletons(position))
    }
}

/// The cost and the errors are those of [`heap_value`](Self::heap_value) on the largest heap.
/// Finding a move also costs a look at the moves of each heap.
impl<R: HeapRules<N>, N: Natural> Grundy for TabledGame<R, N> {
    fn grundy(&self, position: &Vec<N>) -> Result<Nimber, Error> {
        lists::grundy(self.rules.table(), position)
    }

    fn move_to_grundy(&self, from: &Vec<N>, value: &Nimber) -> Result<Option<Vec<N>>, Error> {
        Ok(lists::moves_to_grundy(self.rules.table(), from, value, HowMany::One)?.next())
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a Vec<N>,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = Vec<N>> + use<'a, R, N>, Error> {
        lists::moves_to_grundy(self.rules.table(), from, value, HowMany::All)
    }
}

/// These methods answer for misère play, in which the last move loses. They choose among the
/// [`MisereMethod`]s themselves, and keep what they find.
impl<R: HeapRules<N>, N: Natural> TabledGame<R, N> {
    /// Returns who wins a list of heaps in misère play.
    ///
    /// Tameness is tried first. After that, building a quotient and searching take turns of growing length,
    /// because either can be far slower than the other. Once tameness or a quotient covers the largest heap, an
    /// answer costs one lookup for each heap. The manual's guide to misère play says how far each method reaches.
    ///
    /// # Errors
    ///
    /// - [`BudgetExceeded`](ErrorKind::BudgetExceeded), which says how far the quotient has
    ///   got, or [`Cancelled`](ErrorKind::Cancelled). The last proven quotient is kept. An unfinished
    ///   larger one is lost, and so is a search that has filled the memory.
    /// - Any error of [`heap_value`](Self::heap_value).
    pub fn try_misere_outcome(&self, heaps: &[N]) -> Result<Outcome, Error> {
        self.misere_heaps().is_lost(heaps).map(Outcome::previous_wins_if)
    }

    /// Returns a move to a misère P-position, if there is one. That also costs a look at the moves
    /// of each heap, up to the end of the first period.
    ///
    /// # Errors
    ///
    /// As for [`try_misere_outcome`](Self::try_misere_outcome).
    pub fn try_misere_winning_move(&self, from: &[N]) -> Result<Option<Vec<N>>, Error> {
        let game = self.misere_heaps();
        Ok(game.winning_moves(from, HowMany::One)?.next())
    }

    /// Yields each move to a misère P-position once, and writes each only when it is reached.
    ///
    /// # Errors
    ///
    /// As for [`try_misere_outcome`](Self::try_misere_outcome).
    pub fn try_misere_winning_moves(
        &self,
        from: &[N],
    ) -> Result<impl Iterator<Item = Vec<N>>, Error> {
        let game = self.misere_heaps();
        game.winning_moves(from, HowMany::All)
    }

    /// Returns the method that decides these heaps, at the cost of
    /// [`try_misere_outcome`](Self::try_misere_outcome). Earlier calls and the budget can change the
    /// method, but never the outcome.
    ///
    /// # Errors
    ///
    /// As for [`try_misere_outcome`](Self::try_misere_outcome).
    pub fn misere_method(&self, heaps: &[N]) -> Result<MisereMethod, Error> {
        self.misere_heaps().method(heaps)
    }

    /// Returns the misère quotient for all heaps, with the proven period of their classes. That can be longer
    /// than the period of the values: 0.71 has the period 6 in misère play, and 2 in normal play.
    ///
    /// # Errors
    ///
    /// [`Unknown`](ErrorKind::Unknown) at once unless the rules are an octal code or a subtraction
    /// set. Otherwise as for [`misere_quotient_to`](Self::misere_quotient_to).
    pub fn misere_quotient(&self) -> Result<MisereQuotient<N>, Error> {
        if self.rules.table().code().is_none() {
            let message = "a misère quotient for all heaps can be proven only for an octal code; \
                           misere_quotient_to covers the heaps up to a given size";
            return Err(Error::new(ErrorKind::Unknown, message));
        }
        self.misere_quotient_to(usize::MAX)
    }

    /// Returns the misère quotient for any number of heaps of at most `last_heap` tokens.
    ///
    /// Most heaps cost one lookup for each move. A heap that makes the quotient grow costs at least the
    /// square of the new order, and so does the memory.
    ///
    /// # Errors
    ///
    /// As for [`try_misere_outcome`](Self::try_misere_outcome). The quotient can be infinite, and then
    /// the error is [`BudgetExceeded`](ErrorKind::BudgetExceeded).
    pub fn misere_quotient_to(&self, last_heap: usize) -> Result<MisereQuotient<N>, Error> {
        self.misere_heaps().quotient(last_heap.saturating_add(1))
    }

    /// Returns the largest misère quotient that earlier calls have proven, even if they failed later.
    #[must_use]
    pub fn misere_quotient_so_far(&self) -> MisereQuotient<N> {
        self.misere_heaps().quotient_so_far()
    }
}

impl<R: HeapRules<N>, N: Natural> TameRule for TabledGame<R, N> {
    fn is_fickle(&self, position: &Vec<N>) -> Result<bool, Error> {
        self.misere_heaps().is_fickle(position)
    }

    fn move_to_misere_value(&self, from: &Vec<N>, is_one: bool) -> Result<Option<Vec<N>>, Error> {
        let game = self.misere_heaps();
        Ok(game.moves_to_misere_value(from, is_one, HowMany::One)?.next())
    }

    fn all_moves_to_misere_value<'a>(
        &'a self,
        from: &'a Vec<N>,
        is_one: bool,
    ) -> Result<impl Iterator<Item = Vec<N>> + use<'a, R, N>, Error> {
        let game = self.misere_heaps();
        game.moves_to_misere_value(from, is_one, HowMany::All)
    }
}

budgeted_by_own_methods!(TabledGame<R, N>, generics [R: HeapRules<N>, N: Natural]);
misere_by_own_methods!(TabledGame<R, N>, generics [R: HeapRules<N>, N: Natural], captures [R, N]);
