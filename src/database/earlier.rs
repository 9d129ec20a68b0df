//! Dungeon files of an earlier format.
//! One is read as it is, and is rewritten only when it is next changed.

use rusqlite::Connection;
use serde_json::{Value, json};

use super::format::{Fallible, Unfit};
use super::records;
use crate::dungeon::Model;
use crate::formats::migration::migrated;

/// The whole dungeon, in this program's format.
pub fn read(file: &Connection, format: u32) -> Fallible<Model> {
    Ok(migrated(as_json(file)?, format).map_err(Unfit::Refused)?)
}

/// Puts what was [`read`] in place of all that the file held. The undo history is cleared.
pub fn rewrite(file: &Connection, model: &Model, format: u32) -> Fallible<()> {
    let version = records::version(file, format)?;
    file.execute_batch(
        "DROP TABLE dungeon; DROP TABLE records; DROP TABLE log; DROP TABLE history",
    )?;
    records::write_all(file, model, version)
}

/// What that format's `export` would have written.
fn as_json(file: &Connection) -> Fallible<Value> {
    let all = |query: &str| -> Fallible<Vec<(String, String)>> {
        Ok(file
            .prepare(query)?
            .query_map([], |row| row.try_into())?
            .collect::<rusqlite::Result<_>>()?)
    };
    let mut dungeon = serde_json::Map::new();
    let records = all("SELECT kind, json FROM records ORDER BY kind != 'dungeon', kind, position")?;
    for (kind, record) in
        records.into_iter().chain(all("SELECT 'log', json FROM log ORDER BY number")?)
    {
        match kind.as_str() {
            "dungeon" => dungeon = serde_json::from_str(&record)?,
            _ => dungeon
                .entry(kind)
                .or_insert(json!([]))
                .as_array_mut()
                .ok_or("a list is not one")?
                .push(serde_json::from_str(&record)?),
        }
    }
    Ok(dungeon.into())
}
