//! Lets Ctrl-C wait until the work is saved.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// The status by which shells report a process that Ctrl-C has stopped.
pub(crate) const STATUS: u8 = 130;

#[derive(Default)]
pub(crate) struct Interrupt {
    is_deferred: AtomicBool,
    is_pending: AtomicBool,
}

impl Interrupt {
    /// Takes over Ctrl-C. It still ends the process at once, unless it is deferred.
    pub(crate) fn listen(self: Arc<Self>) -> Result<(), ctrlc::Error> {
        ctrlc::set_handler(move || {
            self.is_pending.store(true, SeqCst);
            if !self.is_deferred.load(SeqCst) {
                std::process::exit(STATUS.into());
            }
        })
    }

    /// While Ctrl-C is deferred, the work has to ask [`is_pending`](Self::is_pending) and stop by itself.
    pub(crate) fn set_deferred(&self, is_deferred: bool) {
        self.is_deferred.store(is_deferred, SeqCst);
    }

    pub(crate) fn is_pending(&self) -> bool {
        self.is_pending.load(SeqCst)
    }
}
