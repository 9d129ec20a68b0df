//! Dungeon files of an earlier format.
//! One is read as it is, and is rewritten only when it is next changed.

use std::path::Path;

use rusqlite::{Connection, Transaction, TransactionBehavior};
use serde_json::{Value, json};

use super::connection::format_of;
use super::trouble::{Fallible, explain};
use super::{backups, records};
use crate::dungeon::{FORMAT, Model};
use crate::error::Result;
use crate::formats::migration::migrated;

/// The whole dungeon, in this program's format.
pub fn read(path: &Path, file: &Connection, format: u32) -> Result<Model> {
    let json = as_json(file).map_err(|cause| explain(path, cause))?;
    migrated(json, format).map_err(|error| error.at(path.display()))
}

/// Brings a file up to date in one transaction, once a backup of it is safe.
/// The undo history is cleared.
pub fn upgrade(path: &Path, file: &mut Connection) -> Result<()> {
    let failed = |cause| explain(path, cause);
    if format_of(path, file)? == FORMAT {
        return Ok(());
    }
    let file = Transaction::new(file, TransactionBehavior::Immediate)
        .map_err(|cause| failed(cause.into()))?;
    // Another program may have done it while this one waited.
    let format = format_of(path, &file)?;
    if format == FORMAT {
        return Ok(());
    }
    let model = read(path, &file, format)?;
    backups::keep_for_good(path, format)?;
    let rewrite = || {
        let version = records::version(&file, format)?;
        file.execute_batch(
            "DROP TABLE dungeon; DROP TABLE records; DROP TABLE log; DROP TABLE history",
        )?;
        records::write_all(&file, &model, version)
    };
    rewrite().and_then(|()| Ok(file.commit()?)).map_err(failed)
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
