//! The dungeon file: one SQLite database, with a record for each level, place, way, trick, action and pack.

pub mod disk;
pub mod history;
pub mod packs;

use std::io::Read;
use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags};
use serde::de::DeserializeOwned;

use self::disk::Pending;
use crate::dungeon::{FORMAT, Model};
use crate::error::{Error, Result};

/// "UCFT".
const APPLICATION_ID: i32 = 0x5543_4654;

/// `dungeon` has one row: the model without its lists. A record can then be changed without the rest being written.
const SCHEMA: &str = "
    CREATE TABLE dungeon (revision INTEGER NOT NULL, json TEXT NOT NULL) STRICT;
    CREATE TABLE records (
        kind TEXT NOT NULL, id TEXT NOT NULL, position INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (kind, id)
    ) STRICT;
    CREATE TABLE history (number INTEGER PRIMARY KEY, undone INTEGER NOT NULL, action TEXT NOT NULL, changes TEXT NOT NULL) STRICT;";

/// Either SQLite's trouble or a record's.
type Fallible<T> = std::result::Result<T, Box<dyn std::error::Error>>;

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
    file.finish()
}

fn fill(path: &Path, model: &Model) -> Fallible<()> {
    let file = Connection::open(std::path::absolute(path)?)?;
    // Nobody sees this file until it is whole and synced, so it needs no journal yet.
    file.execute_batch(&format!(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;
         PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {SCHEMA}"
    ))?;
    file.execute("INSERT INTO dungeon VALUES (0, ?)", [serde_json::to_string(&model.without_records())?])?;
    history::write(&file, &crate::campaign::records(model), false)?;
    file.execute_batch("COMMIT")?;
    Ok(file.close().map_err(|(_, error)| error)?)
}

/// Whether a file is a dungeon of any version, by SQLite's header.
pub fn is_dungeon(path: &Path) -> bool {
    let mut header = [0; 72];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header[68..] == APPLICATION_ID.to_be_bytes()
}

fn stranger(path: &Path) -> Error {
    let hint = "make one with `undercroft new underworld FILE`, or bring JSON in with `undercroft import`";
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
        _ => (format!("is damaged: {cause}"), "use a copy of it, or import its JSON again"),
    };
    Error::new(format!("{} {trouble}", path.display()), hint)
}

/// A connection to a dungeon file of this format.
fn connect(path: &Path) -> Result<Connection> {
    // SQLite's own message would not say why a file cannot be opened.
    let whole_path =
        std::fs::File::open(path).and_then(|mut file| file.read(&mut [0])).and_then(|_| std::path::absolute(path));
    let whole_path = whole_path.map_err(|error| disk::unreadable(path, &error))?;
    let file = Connection::open_with_flags(whole_path, OpenFlags::SQLITE_OPEN_READ_WRITE)
        .map_err(|cause| explain(path, cause.into()))?;
    let pragma = |name| {
        file.pragma_query_value(None, name, |row| row.get::<_, i32>(0)).map_err(|cause| explain(path, cause.into()))
    };
    match (pragma("application_id")?, u32::try_from(pragma("user_version")?)) {
        (APPLICATION_ID, Ok(FORMAT)) => Ok(file),
        (APPLICATION_ID, Ok(format)) if format > FORMAT => {
            Err(Error::newer_format(format.into(), FORMAT).at(path.display()))
        }
        _ => Err(stranger(path)),
    }
}

pub fn open(path: &Path) -> Result<Model> {
    let mut file = connect(path)?;
    let file = file.transaction().map_err(|cause| explain(path, cause.into()))?;
    load(path, &file)
}

fn load(path: &Path, file: &Connection) -> Result<Model> {
    read(file).and_then(|model| Ok(model.validate().map(|()| model)?)).map_err(|cause| explain(path, cause))
}

fn read(file: &Connection) -> Fallible<Model> {
    fn records<T: DeserializeOwned>(file: &Connection, kind: &str) -> Fallible<Vec<T>> {
        let mut statement = file.prepare("SELECT position, json FROM records WHERE kind = ?")?;
        let rows = statement.query_and_then([kind], |row| {
            Fallible::<(i64, T)>::Ok((row.get(0)?, serde_json::from_str(row.get_ref(1)?.as_str()?)?))
        })?;
        let mut rows: Vec<(i64, T)> = rows.collect::<std::result::Result<_, _>>()?;
        rows.sort_by_key(|(position, _)| *position);
        Ok(rows.into_iter().map(|(_, record)| record).collect())
    }
    Ok(Model {
        levels: records(file, "level")?,
        places: records(file, "place")?,
        ways: records(file, "way")?,
        tricks: records(file, "trick")?,
        log: records(file, "action")?,
        packs: records(file, "pack")?,
        ..serde_json::from_str(&file.query_row("SELECT json FROM dungeon", [], |row| row.get::<_, String>(0))?)?
    })
}
