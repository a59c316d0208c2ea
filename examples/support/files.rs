//! Writes files whose names the program has chosen, and never replaces one of the user's with them.
//!
//! A hidden list in the folder records the length and the checksum of each file that was written there.
//! So a file counts as the program's own only until somebody changes it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

const RECORD: &str = ".impartial-files";

/// Writes each named file into the folder, or none of them if one would replace a file of the user's.
pub(crate) fn write_all(folder: &Path, files: &[(&str, Vec<u8>)]) -> Result<(), String> {
    try_write_all(folder, files)
        .map_err(|error| format!("cannot write to {}: {error}", folder.display()))
}

fn try_write_all(folder: &Path, files: &[(&str, Vec<u8>)]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    if !is_under_target(folder)? {
        claim(folder, files)?;
    }
    // A rename leaves no half-written file, which the next run would take for the user's.
    for (name, content) in files {
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(content)?;
        draft.persist(folder.join(name))?;
    }
    Ok(())
}

/// Whether the folder lies in `./target`, all of which `cargo clean` would remove too.
fn is_under_target(folder: &Path) -> io::Result<bool> {
    let folder = folder.canonicalize()?;
    Ok(Path::new("target").canonicalize().is_ok_and(|target| folder.starts_with(target)))
}

/// Checks that no file of the user's is in the way, and adds the new files to the record.
fn claim(folder: &Path, files: &[(&str, Vec<u8>)]) -> io::Result<()> {
    let record = match fs::read_to_string(folder.join(RECORD)) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        record => record?,
    };
    let entries = files.iter().map(|(name, content)| entry(name, content));
    let added: String = entries.filter(|entry| !record.contains(entry)).collect();
    // The new entries count too, since a file loses nothing when it is replaced by the same bytes.
    let known = record + &added;
    for (name, _) in files {
        if !is_replaceable(&folder.join(name), name, &known)? {
            return Err(io::Error::other(format!(
                "it holds the file {name}, which this program did not write or which has changed since. \
                 Move that file, or name another folder"
            )));
        }
    }
    File::options().append(true).create(true).open(folder.join(RECORD))?.write_all(added.as_bytes())
}

fn is_replaceable(path: &Path, name: &str, known: &str) -> io::Result<bool> {
    let found = match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
        found => found?,
    };
    // The length is compared first, so that a huge file of the user's is not read.
    Ok(found.is_file()
        && known.contains(&format!("{name} {} ", found.len()))
        && known.contains(&entry(name, &fs::read(path)?)))
}

fn entry(name: &str, content: &[u8]) -> String {
    format!("{name} {} {:08x}\n", content.len(), crc32fast::hash(content))
}
