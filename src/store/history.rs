//! Actions in the file: doing one, undoing it and doing it again. Each is one transaction.

use std::path::Path;

use rusqlite::{Connection, OptionalExtension, TransactionBehavior};

use super::{Fallible, connect, explain, load};
use crate::campaign::{Change, changes};
use crate::dungeon::{Logged, Model};
use crate::error::{Error, Result};

/// The action concerned, and the file's revision after it.
pub type Done = (Logged, i64);

/// Writes each record as it is after its change; or, `backward`, as it was before.
pub(super) fn write(file: &Connection, changes: &[Change], backward: bool) -> Fallible<()> {
    let mut put = file.prepare("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)")?;
    for Change { kind, id, before, after } in changes {
        match if backward { before } else { after } {
            Some((position, json)) => put.execute((kind, id, i64::try_from(*position)?, json))?,
            None => file.execute("DELETE FROM records WHERE kind = ? AND id = ?", (kind, id))?,
        };
    }
    Ok(())
}

/// The file is locked against other writers from before it is read until the work is saved.
fn transact(path: &Path, work: impl FnOnce(&Connection) -> Result<Fallible<Logged>>) -> Result<Done> {
    let mut file = connect(path)?;
    let file =
        file.transaction_with_behavior(TransactionBehavior::Immediate).map_err(|cause| explain(path, cause.into()))?;
    let save = |action: Fallible<Logged>| -> Fallible<Done> {
        let action = action?;
        let revision =
            file.query_row("UPDATE dungeon SET revision = revision + 1 RETURNING revision", [], |row| row.get(0))?;
        Ok((action, revision))
    };
    let done = save(work(&file)?).map_err(|cause| explain(path, cause))?;
    file.commit().map_err(|cause| explain(path, cause.into()))?;
    Ok(done)
}

/// `action` gives the dungeon as it is to be, with the action last in its log. A `dry` run saves nothing.
pub fn act(path: &Path, dry: bool, action: impl FnOnce(&Model) -> Result<Model>) -> Result<Done> {
    let last = |model: &Model| model.log.last().cloned().unwrap_or_default();
    if dry {
        let file = connect(path)?;
        let revision = file
            .query_row("SELECT revision FROM dungeon", [], |row| row.get(0))
            .map_err(|cause| explain(path, cause.into()))?;
        return Ok((last(&action(&super::open(path)?)?), revision));
    }
    transact(path, |file| {
        let before = load(path, file)?;
        let after = action(&before)?;
        let save = || {
            let changes = changes(&before, &after);
            write(file, &changes, false)?;
            file.execute("DELETE FROM history WHERE undone", [])?;
            file.execute(
                "INSERT INTO history (undone, action, changes) VALUES (0, ?, ?)",
                [serde_json::to_string(&last(&after))?, serde_json::to_string(&changes)?],
            )?;
            Ok(last(&after))
        };
        Ok(save())
    })
}

/// Takes back the last action in force; or, with `redo`, replays the first that was taken back.
pub fn step(path: &Path, redo: bool) -> Result<Done> {
    transact(path, |file| {
        let query = format!(
            "SELECT number, action, changes FROM history WHERE undone = ? ORDER BY number {} LIMIT 1",
            if redo { "ASC" } else { "DESC" }
        );
        let found = file.query_row(&query, [redo], |row| {
            Ok((row.get::<_, i64>(0)?, row.get::<_, String>(1)?, row.get::<_, String>(2)?))
        });
        let Some((number, action, changes)) = found.optional().map_err(|cause| explain(path, cause.into()))? else {
            let hint = if redo {
                "redo brings back only what undo has just taken"
            } else {
                "undo takes back actions done in this file; `undercroft log` lists them"
            };
            return Err(Error::new(format!("there is nothing to {}", if redo { "redo" } else { "undo" }), hint));
        };
        let replay = || {
            write(file, &serde_json::from_str::<Vec<Change>>(&changes)?, !redo)?;
            file.execute("UPDATE history SET undone = ? WHERE number = ?", (!redo, number))?;
            Ok(serde_json::from_str(&action)?)
        };
        Ok(replay())
    })
}
