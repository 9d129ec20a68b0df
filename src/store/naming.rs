//! Giving a dungeon file its name, or another.
//!
//! SQLite finds a file's journal by the file's name alone. So a file that is moved must first be at
//! rest, with no journal; and a name that it takes must have none left by an earlier file.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rusqlite::{Connection, ErrorCode};

use super::backups;
use super::connection::connect;
use super::disk::{Pending, unwritable};
use super::trouble::explain;
use crate::error::Result;
use crate::store::is_dungeon;

fn journal_of(path: &Path) -> PathBuf {
    let mut journal = path.as_os_str().to_owned();
    journal.push("-journal");
    journal.into()
}

/// Whether nothing has this name, and nothing is left of a dungeon that had it.
pub fn is_free(path: &Path) -> bool {
    let is_there = |path: &Path| path.symlink_metadata().is_ok();
    !is_there(path) && !is_there(&journal_of(path)) && backups::list(path).is_empty()
}

/// Keeps other programs from writing to a file, for as long as it is held.
struct Rest {
    /// None if the file is too damaged for any program to write to it.
    lock: Option<Connection>,
}

impl Rest {
    /// Waits for an action that is under way, and takes back one that was cut off.
    fn of(path: &Path) -> Result<Self> {
        if !is_dungeon(path) {
            return Ok(Self { lock: None });
        }
        let file = connect(path)?;
        match file.execute_batch("BEGIN IMMEDIATE") {
            Ok(()) => Ok(Self { lock: Some(file) }),
            Err(busy) if busy.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                Err(explain(path, busy.into()))
            }
            Err(_) => Ok(Self { lock: None }),
        }
    }

    /// Windows will not move a file that anyone has open, which serves as the lock there.
    fn allow_moving(&mut self) {
        self.lock.take_if(|_| cfg!(windows));
    }
}

fn unless_missing(done: io::Result<()>) -> io::Result<()> {
    done.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Gives a finished dungeon its name.
/// One that it replaces is backed up first, if it has been played.
pub fn put_in_place(file: Pending) -> Result<()> {
    let path = file.path().to_owned();
    file.check_claim()?;
    let mut rest = Rest::of(&path)?;
    backups::before_replacing(&path)?;
    let journal = journal_of(&path);
    unless_missing(fs::remove_file(&journal)).map_err(|error| unwritable(&journal, &error))?;
    rest.allow_moving();
    file.finish()
}

/// Moves a dungeon, with its backups, to a name that [`is_free`].
pub fn rename(old: &Path, new: &Path) -> Result<()> {
    let mut rest = Rest::of(old)?;
    rest.allow_moving();
    fs::rename(old, new).map_err(|error| unwritable(new, &error))?;
    // A file still has a journal only if it could not be played back. It may yet be wanted.
    unless_missing(fs::rename(journal_of(old), journal_of(new)))
        .map_err(|error| unwritable(new, &error))?;
    super::backup_folder::follow(old, new);
    Ok(())
}
