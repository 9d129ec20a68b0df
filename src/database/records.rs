//! The tables of a dungeon file, and reading and writing their rows.

use rusqlite::{Connection, Row};

use super::format::{APPLICATION_ID, Fallible};
use crate::dungeon::{FORMAT, Logged, Model, RecordKind, StoredRecord, Write};
use crate::session::Version;

/// Each record has a row, and so can be changed without the rest being written.
const SCHEMA: &str = "
    CREATE TABLE dungeon (revision INTEGER NOT NULL, stamp INTEGER NOT NULL) STRICT;
    CREATE TABLE records (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        position INTEGER NOT NULL,
        json TEXT NOT NULL,
        PRIMARY KEY (kind, key)
    ) STRICT;
    CREATE TABLE log (number INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT;
    CREATE TABLE history (
        number INTEGER PRIMARY KEY,
        undone INTEGER NOT NULL,
        step TEXT NOT NULL
    ) STRICT;
    CREATE INDEX history_by_state ON history (undone, number);";

/// It is quicker to make once the rows are there.
const ORDER: &str = "CREATE INDEX records_in_order ON records (kind, position)";
const INSERT: &str = "INSERT OR REPLACE INTO records VALUES (?1, ?2, ?3, ?4)";
/// How many records are parsed, or made ready to write, together.
const BATCH: usize = 512;

pub fn stamped(file: &Connection, revision: i64) -> Fallible<Version> {
    let stamp = file.prepare_cached("SELECT random()")?.query_row([], |row| row.get(0))?;
    Ok(Version { revision, stamp })
}

pub fn version(file: &Connection, format: u32) -> Fallible<Version> {
    let query = match format {
        1 => "SELECT revision, 0 FROM dungeon",
        _ => "SELECT revision, stamp FROM dungeon",
    };
    let read = |row: &Row| Ok(Version { revision: row.get(0)?, stamp: row.get(1)? });
    Ok(file.prepare_cached(query)?.query_row([], read)?)
}

/// Marks the file as changed, and gives its new version.
pub fn raise(file: &Connection, version: Version) -> Fallible<Version> {
    let next = stamped(file, version.revision.saturating_add(1))?;
    file.prepare_cached("UPDATE dungeon SET revision = ?, stamp = ?")?
        .execute([next.revision, next.stamp])?;
    Ok(next)
}

/// Fills a database that has no tables.
pub fn write_all(file: &Connection, model: &Model, version: Version) -> Fallible<()> {
    file.execute_batch(&format!(
        "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {SCHEMA}"
    ))?;
    file.execute("INSERT INTO dungeon VALUES (?, ?)", [version.revision, version.stamp])?;
    let mut insert = file.prepare(INSERT)?;
    let slots: Vec<_> = model.slots().collect();
    let as_rows =
        |batch: &[_]| Vec::from_iter(batch.iter().map(|(kind, at)| model.row(*kind, *at)));
    crate::threads::a_step_ahead(slots.chunks(BATCH).collect(), as_rows, |batches| {
        batches.flatten().try_for_each(
            |StoredRecord { kind, key, position, json }| -> Fallible<()> {
                insert.execute((kind.name(), key, i64::try_from(position)?, json))?;
                Ok(())
            },
        )
    })?;
    file.execute(ORDER, [])?;
    model.log.iter().try_for_each(|entry| write_entry(file, entry))
}

pub fn write(file: &Connection, write: &Write) -> Fallible<()> {
    match write {
        Write::Put(StoredRecord { kind, key, position, json }) => {
            let row = (kind.name(), key, i64::try_from(*position)?, json);
            // Most records stay where they are, and then the index need not be written.
            let in_place =
                "UPDATE records SET json = ?4 WHERE kind = ?1 AND key = ?2 AND position = ?3";
            match file.prepare_cached(in_place)?.execute(row)? {
                0 => file.prepare_cached(INSERT)?.execute(row)?,
                written => written,
            }
        }
        Write::Delete { kind, key } => {
            let query = "DELETE FROM records WHERE kind = ? AND key = ?";
            file.prepare_cached(query)?.execute((kind.name(), key))?
        }
        Write::Shift { kind, key, position } => {
            let query = "UPDATE records SET position = ? WHERE kind = ? AND key = ?";
            file.prepare_cached(query)?.execute((i64::try_from(*position)?, kind.name(), key))?
        }
    };
    Ok(())
}

pub fn remove_last_entry(file: &Connection) -> Fallible<()> {
    file.execute("DELETE FROM log WHERE number = (SELECT max(number) FROM log)", [])?;
    Ok(())
}

pub fn write_entry(file: &Connection, entry: &Logged) -> Fallible<()> {
    file.prepare_cached("INSERT INTO log (json) VALUES (?)")?
        .execute([serde_json::to_string(entry)?])?;
    Ok(())
}

/// The dungeon with none of its lists.
pub fn head(file: &Connection) -> Fallible<Model> {
    let head: String =
        file.query_row("SELECT json FROM records WHERE kind = 'dungeon'", [], |row| row.get(0))?;
    Ok(serde_json::from_str(&head)?)
}

pub fn count(file: &Connection, kind: RecordKind) -> Fallible<u32> {
    Ok(file.query_row("SELECT count(*) FROM records WHERE kind = ?", [kind.name()], |row| {
        row.get(0)
    })?)
}

/// The dungeon, less its log.
pub fn read(file: &Connection) -> Fallible<Model> {
    let mut model = Model::default();
    let mut statement =
        file.prepare("SELECT position, json FROM records WHERE kind = ? ORDER BY position")?;
    for kind in RecordKind::all() {
        let mut rows = statement.query([kind.name()])?;
        let mut expected = 0;
        let mut batch = Vec::new();
        while let Some(row) = rows.next()? {
            if row.get::<_, i64>(0)? != expected {
                return Err("a record is missing".into());
            }
            batch.push(row.get(1)?);
            expected += 1;
            if batch.len() == BATCH {
                model.take_in(kind, std::mem::take(&mut batch))?;
            }
        }
        model.take_in(kind, batch)?;
    }
    Ok(model)
}

pub fn read_log(file: &Connection, skipping: usize) -> Fallible<Vec<Logged>> {
    let mut statement = file.prepare("SELECT json FROM log WHERE number > ? ORDER BY number")?;
    let entries = statement.query_and_then([i64::try_from(skipping)?], |row| {
        Ok(serde_json::from_str(row.get_ref(0)?.as_str()?)?)
    })?;
    entries.collect()
}
