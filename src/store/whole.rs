//! Writing and reading a whole dungeon file.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use super::connection::connect;
use super::disk::{self, Pending};
use super::naming;
use super::trouble::explain;
use crate::database::{self, Fallible, records};
use crate::dungeon::Model;
use crate::error::{Error, Result};
use crate::session::Glance;
use crate::store::backup_folder::list;
use crate::store::disk::folder_of;

pub fn create(path: &Path, model: &Model, replace: bool) -> Result<()> {
    write(Pending::new(path, replace)?, model)
}

pub fn write(file: Pending, model: &Model) -> Result<()> {
    fill(file.scratch(), model).map_err(|cause| {
        Error::new(
            format!("cannot write {}: {cause}", file.path().display()),
            "free some space, or choose another folder",
        )
    })?;
    naming::put_in_place(file)
}

fn fill(path: &Path, model: &Model) -> Fallible<()> {
    let file = Connection::open(std::path::absolute(path)?)?;
    // Nobody sees this file until it is whole and synced, so it needs no journal yet.
    file.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")?;
    records::write_all(&file, model, records::stamped(&file, 0)?)?;
    file.execute_batch("COMMIT")?;
    Ok(file.close().map_err(|(_, error)| error)?)
}

/// The whole dungeon, with its log.
pub fn open(path: &Path) -> Result<Model> {
    let mut file = connect(path)?;
    let file = file.transaction().map_err(|cause| explain(path, cause.into()))?;
    database::load_with_log(&file).map_err(|cause| explain(path, cause))
}

pub fn glance(path: &Path) -> Result<Glance> {
    database::glance(&connect(path)?).map_err(|cause| explain(path, cause))
}

/// As it stands between two actions.
pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    let mut file = connect(path)?;
    let mut read = || {
        file.execute_batch("BEGIN")?;
        database::format_of(&file)?;
        database::bytes(&mut file)
    };
    read().map_err(|cause| explain(path, cause))
}

/// Refuses bytes that are not a sound dungeon file. They are tried in a copy in `folder`.
pub(super) fn vet(bytes: &[u8], name: &str, folder: &Path, hint: Option<&str>) -> Result<()> {
    let failed = |error| disk::unwritable(folder, &error);
    let scratch =
        tempfile::Builder::new().prefix(disk::SCRATCH).tempdir_in(folder).map_err(failed)?;
    let copy = scratch.path().join("copy");
    std::fs::write(&copy, bytes).map_err(failed)?;
    open(&copy).map(drop).map_err(|error| {
        let cause = error.to_string().replace(&*copy.to_string_lossy(), name);
        hint.map_or_else(
            || Error::of(error.kind().clone(), &cause),
            |hint| Error::new(&cause, hint),
        )
    })
}

/// The bytes of a sound backup, where 1 is the newest. It is tried beside `to`.
pub fn read_backup(path: &Path, number: usize, to: &Path) -> Result<Vec<u8>> {
    let all = list(path);
    let backup = all.get(number.wrapping_sub(1)).ok_or_else(|| {
        let hint = if all.is_empty() {
            "one is made when it is first changed".into()
        } else {
            format!("they run from 1, the newest, to {}", all.len())
        };
        Error::new(format!("{} has no backup {number}", path.display()), hint)
    })?;
    // Nothing writes to a backup, so there is no lock on it to lose.
    let bytes = fs::read(&backup.path).map_err(|error| disk::unreadable(&backup.path, &error))?;
    vet(&bytes, &backup.path.to_string_lossy(), folder_of(to), Some("try an older backup"))?;
    Ok(bytes)
}
