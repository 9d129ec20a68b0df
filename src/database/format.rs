//! Knowing a dungeon file, and its format, by its header.

use std::fmt;

use rusqlite::Connection;

use crate::dungeon::FORMAT;
use crate::error::Error;

/// "UCFT".
pub const APPLICATION_ID: i32 = 0x5543_4654;

/// SQLite's trouble, a record's, or an [`Unfit`].
pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Why a database cannot be used, though it is not damaged.
#[derive(Debug)]
pub enum Unfit {
    Stranger,
    /// For a reason that needs only the file's name put before it.
    Refused(Error),
}

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stranger => f.write_str("it is not an Undercroft dungeon"),
            Self::Refused(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Unfit {}

pub fn pragma(file: &Connection, name: &str) -> rusqlite::Result<i32> {
    file.prepare_cached(&format!("PRAGMA {name}"))?.query_row([], |row| row.get(0))
}

/// Refuses a file that is no dungeon, or is of a format that this program does not know.
pub fn format_of(file: &Connection) -> Fallible<u32> {
    match (pragma(file, "application_id")?, u32::try_from(pragma(file, "user_version")?)) {
        (APPLICATION_ID, Ok(format @ 1..=FORMAT)) => Ok(format),
        (APPLICATION_ID, Ok(format @ 1..)) => {
            Err(Unfit::Refused(Error::newer_format(format.into(), FORMAT)).into())
        }
        _ => Err(Unfit::Stranger.into()),
    }
}
