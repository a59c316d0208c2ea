//! Saves a game's values as the work goes on, so that a long search survives its process.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use impartial::HeapGame;

use crate::interrupt::Interrupt;
use crate::support::{Failure, exit};
use crate::table_file::TableFile;

pub(crate) struct Checkpoint<G> {
    /// The file's name as the user gave it, for messages.
    path: PathBuf,
    file: TableFile,
    /// A clone, which shares the table that grows.
    game: G,
    interval: Duration,
    last_save: Mutex<Instant>,
    failure: OnceLock<String>,
    interrupt: Arc<Interrupt>,
}

impl<G: HeapGame + Clone> Checkpoint<G> {
    /// Loads the file if it exists. A file that cannot be loaded is an error, and is never written over.
    ///
    /// From here until [`close`](Self::close), Ctrl-C waits for a save.
    pub(crate) fn open(
        path: &Path,
        game: &G,
        interval: Duration,
        interrupt: Arc<Interrupt>,
    ) -> Result<Self, Failure> {
        let cannot = |verb, failure: Failure| {
            format!("cannot {verb} {}: {}", path.display(), exit::with_flags(&*failure))
        };
        let file = TableFile::lock(path).map_err(|failure| cannot("save to", failure))?;
        file.load(game).map_err(|failure| cannot("resume from", failure))?;
        file.remove_drafts().map_err(|error| cannot("save to", error.into()))?;
        interrupt.set_deferred(true);
        let checkpoint = Self {
            path: path.to_owned(),
            file,
            game: game.clone(),
            interval,
            last_save: Mutex::new(Instant::now()),
            failure: OnceLock::new(),
            interrupt,
        };
        // A folder that cannot be written to is better found now than after an interval.
        checkpoint.save()?;
        Ok(checkpoint)
    }

    /// Stops the work after Ctrl-C, or if the file cannot be written.
    pub(crate) fn save_if_due(&self) -> ControlFlow<()> {
        if self.interrupt.is_pending() {
            return ControlFlow::Break(());
        }
        let Ok(mut last_save) = self.last_save.try_lock() else { return ControlFlow::Continue(()) };
        if last_save.elapsed() >= self.interval {
            if let Err(failure) = self.save() {
                self.failure.get_or_init(|| failure);
                return ControlFlow::Break(());
            }
            *last_save = Instant::now();
        }
        ControlFlow::Continue(())
    }

    /// Saves for the last time, and reports why the work was stopped, if it was.
    pub(crate) fn close(&self) -> Result<(), String> {
        self.failure.get().cloned().map_or_else(|| self.save(), Err)?;
        self.interrupt.set_deferred(false);
        if self.interrupt.is_pending() {
            return Err(format!(
                "stopped by Ctrl-C. The values are saved in {}",
                self.path.display()
            ));
        }
        Ok(())
    }

    fn save(&self) -> Result<(), String> {
        let saved = self.file.save(&self.game);
        saved.map_err(|failure| format!("cannot save to {}: {failure}", self.path.display()))
    }
}
