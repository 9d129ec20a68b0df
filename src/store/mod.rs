//! The dungeon file: one SQLite database, with a record for each level, place, way and so on.

pub mod backups;
pub mod batch;
pub mod disk;
pub mod folder;
mod history;
pub mod packs;
mod upgrade;
mod workbook;

use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use self::disk::Pending;
pub use self::history::Open;
use crate::dungeon::{FORMAT, Logged, Model};
use crate::error::{Error, Result};
use crate::formats::migration::{self, Step};

/// "UCFT".
const APPLICATION_ID: i32 = 0x5543_4654;

/// A record is one slot of one of the model's lists, and so can be changed without the rest being written.
const SCHEMA: &str = "
    CREATE TABLE dungeon (revision INTEGER NOT NULL) STRICT;
    INSERT INTO dungeon VALUES (0);
    CREATE TABLE records (kind TEXT NOT NULL, position INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (kind, position)) STRICT;
    CREATE TABLE log (number INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT;
    CREATE TABLE history (number INTEGER PRIMARY KEY, undone INTEGER NOT NULL, entry TEXT NOT NULL, changes TEXT NOT NULL) STRICT;
    CREATE INDEX history_by_state ON history (undone, number);";

/// Either SQLite's trouble or a record's.
type Fallible<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// For a referee who gives none.
pub fn seed_by_chance() -> String {
    (RandomState::new().hash_one(()) % 1_000_000_000).to_string()
}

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
    backups::before_replacing(file.path())?;
    // The journal of an earlier file that was cut off would be played back into this one.
    let mut journal = file.path().as_os_str().to_owned();
    journal.push("-journal");
    _ = std::fs::remove_file(journal);
    file.finish()
}

fn fill(path: &Path, model: &Model) -> Fallible<()> {
    let file = Connection::open(std::path::absolute(path)?)?;
    // Nobody sees this file until it is whole and synced, so it needs no journal yet.
    file.execute_batch(&format!(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;
         PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {SCHEMA}"
    ))?;
    write_all(&file, model)?;
    file.execute_batch("COMMIT")?;
    Ok(file.close().map_err(|(_, error)| error)?)
}

fn write_all(file: &Connection, model: &Model) -> Fallible<()> {
    model.records().try_for_each(|(kind, position, json)| write_record(file, kind, position, Some(&json)))?;
    model.log.iter().try_for_each(|entry| write_entry(file, entry))
}

/// Whether a file is a dungeon of any version, by SQLite's header.
pub fn is_dungeon(path: &Path) -> bool {
    let mut header = [0; 72];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header[68..] == APPLICATION_ID.to_be_bytes()
}

fn damaged(path: &Path, cause: &dyn std::fmt::Display) -> Error {
    let hint = match backups::list(path).is_empty() {
        true => "it has no backup here: use a copy of it, or import its JSON again".into(),
        false => format!("restore a backup: on the app's home page, or with `undercroft restore {}`", path.display()),
    };
    Error::new(format!("{} is damaged: {cause}", path.display()), hint)
}

fn stranger(path: &Path) -> Error {
    if !backups::list(path).is_empty() {
        return damaged(path, &"it no longer starts as a dungeon does");
    }
    let hint = "make one with `undercroft new`, or bring JSON in with `undercroft import`";
    Error::new(format!("{} is not an Undercroft dungeon", path.display()), hint)
}

fn explain(path: &Path, cause: Box<dyn std::error::Error>) -> Error {
    let (trouble, hint) = match cause.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
        Some(ErrorCode::NotADatabase) => return stranger(path),
        Some(ErrorCode::DatabaseBusy) => ("is being written by another program".into(), "try again in a moment"),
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

/// A connection to a dungeon file, which is first brought up to this format.
fn connect(path: &Path) -> Result<Connection> {
    connect_by(path, &migration::STEPS)
}

fn connect_by(path: &Path, steps: &[Step]) -> Result<Connection> {
    // SQLite's own message would not say why a file cannot be opened.
    let whole_path =
        std::fs::File::open(path).and_then(|mut file| file.read(&mut [0])).and_then(|_| std::path::absolute(path));
    let whole_path = whole_path.map_err(|error| disk::unreadable(path, &error))?;
    let mut file = Connection::open_with_flags(whole_path, OpenFlags::SQLITE_OPEN_READ_WRITE)
        .map_err(|cause| explain(path, cause.into()))?;
    let pragma = |name| {
        file.pragma_query_value(None, name, |row| row.get::<_, i32>(0)).map_err(|cause| explain(path, cause.into()))
    };
    match (pragma("application_id")?, u32::try_from(pragma("user_version")?)) {
        (APPLICATION_ID, Ok(FORMAT)) => Ok(file),
        (APPLICATION_ID, Ok(format)) if format > FORMAT => {
            Err(Error::newer_format(format.into(), FORMAT).at(path.display()))
        }
        (APPLICATION_ID, Ok(format)) if let Some(steps) = migration::steps_from(format, steps) => {
            upgrade::upgrade(path, &mut file, format, steps).map(|()| file)
        }
        _ => Err(stranger(path)),
    }
}

/// The whole dungeon, with its log.
pub fn open(path: &Path) -> Result<Model> {
    let mut file = connect(path)?;
    let file = file.transaction().map_err(|cause| explain(path, cause.into()))?;
    Ok(Model { log: read_log(&file, 0).map_err(|cause| explain(path, cause))?, ..load(path, &file)? })
}

/// The dungeon with none of its lists, and how many levels and places it has. It is quick for any size.
pub fn glance(path: &Path) -> Result<(Model, [u32; 2])> {
    let file = connect(path)?;
    let read = || {
        let count = |kind| file.query_row("SELECT count(*) FROM records WHERE kind = ?", [kind], |row| row.get(0));
        Fallible::Ok((head(&file)?, [count("levels")?, count("places")?]))
    };
    read().map_err(|cause| explain(path, cause))
}

fn head(file: &Connection) -> Fallible<Model> {
    let head: String = file.query_row("SELECT json FROM records WHERE kind = 'dungeon'", [], |row| row.get(0))?;
    Ok(serde_json::from_str(&head)?)
}

/// Refuses bytes that are not a sound dungeon file. They are tried in a copy in `folder`, since opening a file may migrate it.
fn vet(bytes: &[u8], name: &str, folder: &Path, hint: Option<&str>) -> Result<()> {
    let failed = |error| disk::unwritable(folder, &error);
    let scratch = tempfile::Builder::new().prefix(disk::SCRATCH).tempdir_in(folder).map_err(failed)?;
    let copy = scratch.path().join("copy");
    std::fs::write(&copy, bytes).map_err(failed)?;
    open(&copy).map(drop).map_err(|error| {
        Error::new(error.to_string().replace(&*copy.to_string_lossy(), name), hint.unwrap_or(error.hint()))
    })
}

/// The dungeon, less its log.
fn load(path: &Path, file: &Connection) -> Result<Model> {
    read(file).and_then(|model| Ok(model.validate().map(|()| model)?)).map_err(|cause| explain(path, cause))
}

fn read(file: &Connection) -> Fallible<Model> {
    let mut model = Model::default();
    let mut statement = file.prepare("SELECT kind, position, json FROM records ORDER BY kind, position")?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        model.set_record(row.get_ref(0)?.as_str()?, row.get::<_, u32>(1)? as usize, Some(row.get_ref(2)?.as_str()?))?;
    }
    Ok(model)
}

fn read_log(file: &Connection, skipping: usize) -> Fallible<Vec<Logged>> {
    let mut statement = file.prepare("SELECT json FROM log WHERE number > ? ORDER BY number")?;
    let entries = statement
        .query_and_then([i64::try_from(skipping)?], |row| Ok(serde_json::from_str(row.get_ref(0)?.as_str()?)?))?;
    entries.collect()
}

fn write_record(file: &Connection, kind: &str, position: usize, json: Option<&str>) -> Fallible<()> {
    let position = i64::try_from(position)?;
    match json {
        Some(json) => {
            file.prepare_cached("INSERT OR REPLACE INTO records VALUES (?, ?, ?)")?.execute((kind, position, json))?
        }
        None => {
            file.prepare_cached("DELETE FROM records WHERE kind = ? AND position = ?")?.execute((kind, position))?
        }
    };
    Ok(())
}

fn write_entry(file: &Connection, entry: &Logged) -> Fallible<()> {
    file.prepare_cached("INSERT INTO log (json) VALUES (?)")?.execute([serde_json::to_string(entry)?])?;
    Ok(())
}
