//! A file with a table of values, which one process holds at a time, and which is always whole.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

use fs4::{FileExt, TryLockError};
use impartial::HeapGame;

use crate::support::Failure;

/// No system opens a file behind more links than this.
const MOST_LINKS: usize = 100;

/// The draft of a save to `table` has a name like `table.saving-Xk3f9QzA.unfinished`.
const DRAFT_START: &str = ".saving-";
const DRAFT_RANDOM_LETTERS: usize = 8;
const DRAFT_END: &str = ".unfinished";

pub(crate) struct TableFile {
    folder: PathBuf,
    name: OsString,
    /// The system releases the lock when this file is closed, however the process ends.
    lock: File,
}

impl TableFile {
    /// Takes the file for this process. The file need not exist yet.
    ///
    /// Each save puts another file in the table's place, so the lock is on an empty file beside it. That file
    /// stays: if it were removed, one process could lock the removed file while another locks a new one.
    pub(crate) fn lock(path: &Path) -> Result<Self, Failure> {
        let path = behind_links(&std::path::absolute(path)?);
        let place = path.parent().zip(path.file_name());
        let (folder, name) = place
            .filter(|_| path.is_file() || !path.exists())
            .ok_or("it is not an ordinary file")?;
        let mut lock_name = name.to_owned();
        lock_name.push(".lock");
        let lock = File::options().append(true).create(true).open(folder.join(lock_name))?;
        match FileExt::try_lock(&lock) {
            Ok(()) => Ok(Self { folder: folder.to_owned(), name: name.to_owned(), lock }),
            Err(TryLockError::WouldBlock) => {
                Err("another run of period is using it. Wait for that run, or name another file"
                    .into())
            }
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// Gives the game the file's values, if the file exists.
    pub(crate) fn load(&self, game: &impl HeapGame) -> Result<(), Failure> {
        let mut reader = match File::open(self.folder.join(&self.name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            file => BufReader::new(file?),
        };
        game.load(&mut reader)?;
        if !reader.fill_buf()?.is_empty() {
            return Err("it has other data after the table, which a save would destroy".into());
        }
        Ok(())
    }

    /// The old file stays whole until the draft is on the disk, and a rename then swaps them at once.
    /// After a failure, the draft is removed as it is dropped.
    pub(crate) fn save(&self, game: &impl HeapGame) -> Result<(), Failure> {
        let path = self.folder.join(&self.name);
        // `File::create_new` gives a new table the usual permissions, where `tempfile_in` would hide it.
        let draft = tempfile::Builder::new()
            .prefix(&self.draft_prefix())
            .rand_bytes(DRAFT_RANDOM_LETTERS)
            .suffix(DRAFT_END)
            .make_in(&self.folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        let mut writer = BufWriter::new(draft.as_file());
        game.save(&mut writer)?;
        writer.into_inner().map_err(|error| error.into_error())?.sync_all()?;
        draft.persist(&path).map_err(|failure| failure.error)?;
        // The rename survives a power cut only once the folder is on the disk. Windows cannot open a folder.
        #[cfg(unix)]
        File::open(&self.folder)?.sync_all()?;
        Ok(())
    }

    /// Removes the drafts that killed processes have left. The lock shows that nobody is writing them.
    pub(crate) fn remove_drafts(&self) -> io::Result<()> {
        let prefix = self.draft_prefix();
        for entry in fs::read_dir(&self.folder)? {
            let name = entry?.file_name();
            let rest = name.as_encoded_bytes().strip_prefix(prefix.as_encoded_bytes());
            let random = rest.and_then(|rest| rest.strip_suffix(DRAFT_END.as_bytes()));
            if random.is_some_and(|random| random.len() == DRAFT_RANDOM_LETTERS) {
                fs::remove_file(self.folder.join(name))?;
            }
        }
        Ok(())
    }

    fn draft_prefix(&self) -> OsString {
        let mut prefix = self.name.clone();
        prefix.push(DRAFT_START);
        prefix
    }
}

/// Closing the file would not release the lock at once if a child process, as in the tests, has a copy of it.
impl Drop for TableFile {
    fn drop(&mut self) {
        _ = FileExt::unlock(&self.lock);
    }
}

/// Returns the file that symbolic links lead to, which need not exist yet. That file is replaced, and no link.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}
