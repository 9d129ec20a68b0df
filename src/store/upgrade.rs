//! Migrates a dungeon file in place, in one transaction, once a backup of it is safe.

use std::path::Path;

use rusqlite::{Connection, Transaction, TransactionBehavior};
use serde_json::{Value, json};

use super::{Fallible, backups, explain, write_all};
use crate::dungeon::FORMAT;
use crate::error::Result;
use crate::formats::migration::{Step, migrated};

/// The undo history is of the old format, and is cleared.
pub fn upgrade(path: &Path, file: &mut Connection, format: u32, steps: &[Step]) -> Result<()> {
    backups::keep_for_good(path, file, format)?;
    let failed = |cause| explain(path, cause);
    let file = Transaction::new(file, TransactionBehavior::Immediate).map_err(|cause| failed(cause.into()))?;
    // Another program may have done it while this one waited.
    if file.pragma_query_value(None, "user_version", |row| row.get(0)) == Ok(FORMAT) {
        return Ok(());
    }
    let model = migrated(as_json(&file).map_err(failed)?, steps).map_err(|error| error.at(path.display()))?;
    let rewrite = || {
        file.execute_batch(&format!(
            "DELETE FROM records; DELETE FROM log; DELETE FROM history;
             UPDATE dungeon SET revision = revision + 1; PRAGMA user_version = {FORMAT}"
        ))?;
        write_all(&file, &model)
    };
    rewrite().and_then(|()| Ok(file.commit()?)).map_err(failed)
}

/// What that format's `export` would have written.
fn as_json(file: &Connection) -> Fallible<Value> {
    let all = |query: &str| -> Fallible<Vec<(String, String)>> {
        Ok(file.prepare(query)?.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
    };
    let mut dungeon = serde_json::Map::new();
    let records = all("SELECT kind, json FROM records ORDER BY kind != 'dungeon', kind, position")?;
    for (kind, record) in records.into_iter().chain(all("SELECT 'log', json FROM log ORDER BY number")?) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Open, connect_by, create, open};
    use crate::underworld::Underworld;

    /// As if there had been a format 0, which called a place's features its fittings.
    fn from_format_0(dungeon: &mut Value) {
        for place in dungeon["places"].as_array_mut().unwrap().iter_mut().filter_map(Value::as_object_mut) {
            place.remove("fittings").map(|fittings| place.insert("features".into(), fittings));
        }
    }

    #[test]
    fn an_earlier_format_is_backed_up_and_then_migrated_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.undercroft");
        create(&path, &Underworld::new("1").levels(1).size(20, 20).build(&|| ()).unwrap().0, false).unwrap();
        Open::new(&path).unwrap().act("go A", &[]).unwrap();
        let played = open(&path).unwrap();
        let age = r#"UPDATE records SET json = replace(json, '"features":', '"fittings":') WHERE kind = 'places'; PRAGMA user_version = 0"#;
        Connection::open(&path).unwrap().execute_batch(age).unwrap();
        let old = std::fs::read(&path).unwrap();

        assert!(connect_by(&path, &[|_| ()]).unwrap_err().to_string().contains("fittings"));
        assert!(std::fs::read(&path).unwrap() == old);
        connect_by(&path, &[from_format_0]).unwrap();
        assert!(open(&path).unwrap() == played);
        assert_eq!(Open::new(&path).unwrap().can_step(), [false; 2]);
        let backup =
            Connection::open(folder.path().join("undercroft-backups/old.undercroft/format-0.undercroft")).unwrap();
        assert!(as_json(&backup).unwrap().to_string().contains("fittings"));
    }
}
