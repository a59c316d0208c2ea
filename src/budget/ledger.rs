//! What the calls that are open on this thread have spent.
//!
//! A sum puts several questions to each part, and a game's rules may ask the game itself. The traits
//! have no parameter that could carry a count of steps into those inner calls, so the thread does.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::{Error, Limit};

/// So little memory is granted whatever the room, which leaves small budgets to the meter's own checks.
const SMALL_ALLOCATION: u64 = 2 << 20;

/// Identifies a budget together with its clones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Account(usize);

impl Account {
    pub(super) fn new() -> Self {
        static OPENED: AtomicUsize = AtomicUsize::new(0);
        Self(OPENED.fetch_add(1, Ordering::Relaxed))
    }
}

/// What the current call runs inside.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// How many calls with a budget are open.
    pub(super) depth: u32,
    outermost: Option<Account>,
    is_in_sum: bool,
    /// Whether the caller has another question to ask if this one fails.
    pub(super) is_optional: bool,
    pub(super) is_in_callback: bool,
    /// What the innermost call had left when it last looked, for the work that has no meter at hand.
    steps_left: u64,
    bytes_left: u64,
}

impl Context {
    const OUTSIDE: Self = Self {
        depth: 0,
        outermost: None,
        is_in_sum: false,
        is_optional: false,
        is_in_callback: false,
        steps_left: u64::MAX,
        bytes_left: u64::MAX,
    };

    #[inline]
    fn is_counting(self, account: Account) -> bool {
        self.is_in_sum || self.outermost == Some(account)
    }
}

thread_local! {
    static CONTEXT: Cell<Context> = const { Cell::new(Context::OUTSIDE) };
    /// The steps of the inner calls that have ended.
    static SPENT: RefCell<BTreeMap<Account, u64>> = const { RefCell::new(BTreeMap::new()) };
    /// Whether `SPENT` has an entry. Most calls need no more than this, which is quicker to read.
    static HAS_SPENT: Cell<bool> = const { Cell::new(false) };
    /// The steps of [`owe`] that no call has paid yet.
    static OWED: Cell<u64> = const { Cell::new(0) };
}

/// Charges the open call for work that a list of moves does, where it has no meter. The steps are *owed*
/// until the call next spends any.
#[inline]
pub(crate) fn owe(steps: u64) {
    if steps > 0 && CONTEXT.get().depth > 0 {
        OWED.set(OWED.get().saturating_add(steps));
    }
}

/// Whether the steps that are owed already pass the open call's budget.
pub(crate) fn is_overdrawn() -> bool {
    OWED.get() > CONTEXT.get().steps_left
}

/// Whether the open call can allocate this much beside the memory that it last reported.
#[inline]
pub(crate) fn has_room_for(bytes: u64) -> bool {
    bytes <= SMALL_ALLOCATION || bytes <= CONTEXT.get().bytes_left
}

/// Returns the error for work that [`is_overdrawn`] or [`has_room_for`] has stopped.
#[cold]
pub(crate) fn no_room(limit: Limit) -> Error {
    let needs = if limit == Limit::Steps { "steps" } else { "bytes of memory" };
    Error::past_budget(limit, format!("the search needs more {needs} than its budget allows"))
}

#[inline]
pub(super) fn set_steps_left(steps_left: u64) {
    CONTEXT.set(Context { steps_left, ..CONTEXT.get() });
}

#[inline]
pub(super) fn set_bytes_left(bytes_left: u64) {
    CONTEXT.set(Context { bytes_left, ..CONTEXT.get() });
}

#[inline]
pub(super) fn take_owed() -> u64 {
    OWED.take()
}

/// Does nothing while the thread is being torn down.
fn with_spent<T: Default>(visit: impl FnOnce(&mut BTreeMap<Account, u64>) -> T) -> T {
    let update = |spent: &RefCell<BTreeMap<_, _>>| {
        let result = visit(&mut spent.borrow_mut());
        HAS_SPENT.set(!spent.borrow().is_empty());
        result
    };
    SPENT.try_with(update).unwrap_or_default()
}

/// Changes the context until it is dropped. Scopes end in the reverse order of their starts.
pub(super) struct Scope {
    pub(super) outer: Context,
    stays_on_its_thread: PhantomData<*const ()>,
}

impl Scope {
    #[inline]
    fn new(change: impl FnOnce(Context) -> Context) -> Self {
        let outer = CONTEXT.replace(change(CONTEXT.get()));
        Self { outer, stays_on_its_thread: PhantomData }
    }

    #[inline]
    pub(super) fn of_call(account: Account) -> Self {
        Self::new(|outer| Context {
            depth: outer.depth + 1,
            outermost: outer.outermost.or(Some(account)),
            ..outer
        })
    }

    pub(super) fn of_callback() -> Self {
        Self::new(|outer| Context {
            is_in_callback: true,
            is_optional: false,
            steps_left: u64::MAX,
            bytes_left: u64::MAX,
            ..outer
        })
    }

    /// Returns the steps that earlier calls within the same outer call have taken from `account`.
    #[inline]
    pub(super) fn spent(&self, account: Account) -> u64 {
        let recorded = || with_spent(|spent| spent.get(&account).copied().unwrap_or(0));
        if self.outer.is_counting(account) { recorded() } else { 0 }
    }

    #[inline]
    pub(super) fn record(&self, account: Account, steps: u64) {
        if steps > 0 && self.outer.is_counting(account) {
            with_spent(|spent| {
                let total = spent.entry(account).or_default();
                *total = total.saturating_add(steps);
            });
        }
    }
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        CONTEXT.set(self.outer);
        if HAS_SPENT.get() && !self.outer.is_in_sum {
            with_spent(|spent| spent.retain(|&account, _| self.outer.is_counting(account)));
        }
    }
}

/// Runs `questions` so that together they spend each budget at most once.
pub(crate) fn as_one_call<T>(questions: impl FnOnce() -> T) -> T {
    let _scope = Scope::new(|outer| Context { is_in_sum: true, ..outer });
    questions()
}

/// Runs a question that must leave some steps for another, in case it fails.
pub(crate) fn as_optional<T>(question: impl FnOnce() -> T) -> T {
    let _scope = Scope::new(|outer| Context { is_optional: true, ..outer });
    question()
}

/// Runs `work` as if no call were open on this thread.
#[cfg(feature = "rayon")]
pub(crate) fn set_aside<T>(work: impl FnOnce() -> T) -> T {
    let (spent, scope) = (with_spent(std::mem::take), Scope::new(|_| Context::OUTSIDE));
    let result = work();
    drop(scope);
    with_spent(|current| *current = spent);
    result
}
