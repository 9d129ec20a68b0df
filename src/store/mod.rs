//! The dungeon file: one SQLite database, with a record for each level, place, way, trick and pack.

pub mod disk;
pub mod packs;

use std::io::Read;
use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags};
use serde::Serialize;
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
    ) STRICT;";

/// Either SQLite's trouble or a record's.
type Trouble = Box<dyn std::error::Error>;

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

fn fill(path: &Path, model: &Model) -> std::result::Result<(), Trouble> {
    fn insert<T: Serialize>(
        file: &Connection,
        kind: &str,
        records: &[T],
        id: fn(&T) -> Option<&str>,
    ) -> std::result::Result<(), Trouble> {
        let mut statement = file.prepare("INSERT INTO records VALUES (?, ?, ?, ?)")?;
        for (record, position) in records.iter().zip(0_i64..) {
            statement.execute((
                kind,
                id(record).unwrap_or(&position.to_string()),
                position,
                serde_json::to_string(record)?,
            ))?;
        }
        Ok(())
    }
    let file = Connection::open(std::path::absolute(path)?)?;
    // Nobody sees this file until it is whole and synced, so it needs no journal yet.
    file.execute_batch(&format!(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;
         PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {SCHEMA}"
    ))?;
    file.execute("INSERT INTO dungeon VALUES (0, ?)", [serde_json::to_string(&model.without_records())?])?;
    insert(&file, "level", &model.levels, |level| Some(&level.id))?;
    insert(&file, "place", &model.places, |place| Some(&place.id))?;
    insert(&file, "way", &model.ways, |way| Some(&way.id))?;
    insert(&file, "trick", &model.tricks, |trick| Some(&trick.id))?;
    insert(&file, "pack", &model.packs, |_| None)?;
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

pub fn open(path: &Path) -> Result<Model> {
    // SQLite's own message would not say why a file cannot be opened.
    let whole_path =
        std::fs::File::open(path).and_then(|mut file| file.read(&mut [0])).and_then(|_| std::path::absolute(path));
    let whole_path = whole_path.map_err(|error| disk::unreadable(path, &error))?;
    let stranger = || {
        Error::new(
            format!("{} is not an Undercroft dungeon", path.display()),
            "make one with `undercroft new underworld FILE`, or bring JSON in with `undercroft import`",
        )
    };
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::new(format!("{} is damaged: {cause}", path.display()), "use a copy of it, or import its JSON again")
    };
    let explain = |cause: Trouble| match cause.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
        Some(ErrorCode::NotADatabase) => stranger(),
        Some(ErrorCode::DatabaseBusy) => {
            Error::new(format!("{} is being written by another program", path.display()), "try again in a moment")
        }
        _ => damaged(&cause),
    };
    let file = Connection::open_with_flags(whole_path, OpenFlags::SQLITE_OPEN_READ_WRITE)
        .map_err(|cause| explain(cause.into()))?;
    let pragma =
        |name| file.pragma_query_value(None, name, |row| row.get::<_, i32>(0)).map_err(|cause| explain(cause.into()));
    match (pragma("application_id")?, u32::try_from(pragma("user_version")?)) {
        (APPLICATION_ID, Ok(FORMAT)) => {}
        (APPLICATION_ID, Ok(format)) if format > FORMAT => {
            return Err(Error::newer_format(format.into(), FORMAT).at(path.display()));
        }
        _ => return Err(stranger()),
    }
    let model = read(&file).map_err(explain)?;
    model.validate().map_err(|cause| damaged(&cause))?;
    Ok(model)
}

fn read(file: &Connection) -> std::result::Result<Model, Trouble> {
    fn records<T: DeserializeOwned>(file: &Connection, kind: &str) -> std::result::Result<Vec<T>, Trouble> {
        let mut statement = file.prepare("SELECT position, json FROM records WHERE kind = ?")?;
        let rows = statement.query_and_then([kind], |row| {
            Ok::<(i64, T), Trouble>((row.get(0)?, serde_json::from_str(row.get_ref(1)?.as_str()?)?))
        })?;
        let mut rows: Vec<(i64, T)> = rows.collect::<std::result::Result<_, _>>()?;
        rows.sort_by_key(|(position, _)| *position);
        Ok(rows.into_iter().map(|(_, record)| record).collect())
    }
    let file = file.unchecked_transaction()?;
    Ok(Model {
        levels: records(&file, "level")?,
        places: records(&file, "place")?,
        ways: records(&file, "way")?,
        tricks: records(&file, "trick")?,
        packs: records(&file, "pack")?,
        ..serde_json::from_str(&file.query_row("SELECT json FROM dungeon", [], |row| row.get::<_, String>(0))?)?
    })
}
