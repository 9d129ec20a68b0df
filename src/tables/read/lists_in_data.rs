//! JSON or YAML that is lists of results, each under its name.

use serde_json::Value;

use super::inline::tidy;
use super::numbering::finish;
use super::{MOST_LETTERS, MOST_ROWS};
use crate::error::Result;
use crate::tables::Table;

const DEEPEST: usize = 5;

pub fn read(file: &str, name: &str, data: &Value) -> Result<Vec<Table>> {
    let mut tables = Vec::new();
    gather(name, data, DEEPEST, &mut tables);
    for table in &mut tables {
        table.file = file.into();
        table.line = 1;
        table.die = None;
        let is_too_long = table.rows.iter().any(|row| row.text().len() > MOST_LETTERS);
        if table.rows.len() > MOST_ROWS || is_too_long {
            return Err(super::too_large(table.place(1)));
        }
        finish(table, false);
    }
    Ok(tables)
}

fn gather(name: &str, data: &Value, depth: usize, tables: &mut Vec<Table>) {
    match data {
        _ if depth == 0 => {}
        Value::Array(all) if all.len() > 1 && all.iter().all(Value::is_string) => {
            let results = all.iter().filter_map(Value::as_str).map(tidy);
            tables.push(Table::of(&name.replace('_', " "), results));
        }
        Value::Array(all) => all.iter().for_each(|one| gather(name, one, depth - 1, tables)),
        Value::Object(parts) => {
            let own = ["name", "title"].iter().find_map(|key| parts.get(*key)?.as_str());
            let lists = parts.values().filter(|part| part.is_array()).count();
            for (key, part) in parts {
                gather(own.filter(|_| lists == 1).unwrap_or(key), part, depth - 1, tables);
            }
        }
        _ => {}
    }
}
