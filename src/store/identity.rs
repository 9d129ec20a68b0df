//! Knowing a dungeon file by its header.

use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::{Connection, OpenFlags};

use crate::database::{APPLICATION_ID, pragma};

/// Whether a file is a dungeon of any version, sound or not.
/// It waits for no lock and writes nothing.
pub fn is_dungeon(path: &Path) -> bool {
    let application_id = || {
        let whole_path = std::path::absolute(path)?;
        let name = percent_encode(whole_path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        let file = Connection::open_with_flags(format!("file:{name}?immutable=1"), flags)?;
        // With this, SQLite reads the header of a file that is cut short or half written.
        file.pragma_update(None, "writable_schema", true)?;
        Ok::<_, Box<dyn std::error::Error>>(pragma(&file, "application_id")?)
    };
    path.is_file() && application_id().is_ok_and(|id| id == APPLICATION_ID)
}
