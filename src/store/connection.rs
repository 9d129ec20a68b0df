//! Reaching a dungeon file, which is only ever done through SQLite.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use super::disk::unreadable;
use super::trouble::explain;
use crate::error::Result;

/// How long to wait for another program's action. Digging a hundred levels takes a few seconds.
const PATIENCE: Duration = Duration::from_secs(30);

/// A connection must not be used once something else has touched its file. It would hold pages
/// that a sync tool has since written over, and would take the journal of a later file of that
/// name for its own.
pub fn connect(path: &Path) -> Result<Connection> {
    // SQLite's own message would not say why a file cannot be opened.
    let metadata = path.metadata().map_err(|error| unreadable(path, &error))?;
    if metadata.is_dir() {
        return Err(unreadable(path, &ErrorKind::IsADirectory.into()));
    }
    let whole_path = std::path::absolute(path).map_err(|error| unreadable(path, &error))?;
    let file = Connection::open_with_flags(whole_path, OpenFlags::SQLITE_OPEN_READ_WRITE)
        .map_err(|_| unreadable(path, &ErrorKind::PermissionDenied.into()))?;
    file.busy_timeout(PATIENCE).map_err(|cause| explain(path, cause.into()))?;
    Ok(file)
}

/// Keeps a connection for its prepared statements, but with none of the file's pages.
/// One in mid-transaction is closed, which rolls that back. Windows keeps none, since an open file
/// cannot be renamed or replaced there.
pub fn put_by(file: Connection) -> Option<Connection> {
    (cfg!(unix) && file.is_autocommit() && file.release_memory().is_ok()).then_some(file)
}
