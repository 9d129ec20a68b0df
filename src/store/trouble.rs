//! What SQLite's failures mean to a referee.

use std::fmt::Display;
use std::path::Path;

use rusqlite::{ErrorCode, ffi};

use super::backup_folder;
use crate::database::Unfit;
use crate::error::{Error, ErrorKind};
use crate::session::changed_elsewhere;

fn damaged(path: &Path, cause: &dyn Display) -> Error {
    let cause = format!("{} is damaged: {cause}", path.display());
    if backup_folder::list(path).is_empty() {
        return Error::new(
            cause,
            "it has no backup here: use a copy of it, or import its JSON again",
        );
    }
    Error::of(ErrorKind::Damaged { path: path.display().to_string() }, cause)
}

fn stranger(path: &Path) -> Error {
    if !backup_folder::list(path).is_empty() {
        return damaged(path, &"it no longer starts as a dungeon does");
    }
    Error::of(ErrorKind::NotADungeon, format!("{} is not an Undercroft dungeon", path.display()))
}

pub fn explain(path: &Path, cause: Box<dyn std::error::Error>) -> Error {
    match cause.downcast_ref() {
        Some(Unfit::Stranger) => return stranger(path),
        Some(Unfit::Refused(error)) => return error.clone().at(path.display()),
        None => {}
    }
    let failure = cause.downcast_ref().and_then(rusqlite::Error::sqlite_error);
    if failure.is_some_and(|failure| failure.extended_code.get() == ffi::SQLITE_READONLY_DBMOVED) {
        return changed_elsewhere();
    }
    let (trouble, hint) = match failure.map(|failure| failure.code) {
        Some(ErrorCode::NotADatabase) => return stranger(path),
        Some(ErrorCode::DatabaseBusy) => {
            ("is being written by another program".into(), "try again in a moment")
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => {
            ("cannot be changed".into(), "check that you may write to it and to its folder")
        }
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
            (format!("was left as it was: {cause}"), "free some space, and try again")
        }
        _ => return damaged(path, &cause),
    };
    Error::new(format!("{} {trouble}", path.display()), hint)
}
