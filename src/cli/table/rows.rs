//! A table's die and its rows' keys, as the reports give them.

use serde_json::{Value, json};

use crate::tables::{Manner, Row, Table, keys};

pub(super) fn die_of(table: &Table) -> String {
    if table.manner == Manner::EachByChance { "each".into() } else { table.dice().to_string() }
}

pub(super) fn key_of(row: &Row) -> String {
    row.chance
        .map_or_else(|| keys::all_written(&row.spans), |(part, whole)| format!("{part} in {whole}"))
}

/// A row with several spans is given once for each. An open end is null.
pub(super) fn rows_as_json(table: &Table, row: &Row) -> Vec<Value> {
    let end = |end: &i64| Some(*end).filter(|end| ![i64::MIN, i64::MAX].contains(end));
    let spans = row
        .spans
        .chunk_by(|a, b| a.1.checked_add(1) == Some(b.0))
        .map(|run| (run[0].0, run[run.len() - 1].1));
    spans
        .map(|(low, high)| {
            json!({
                "low": end(&low), "high": end(&high), "text": table.wording(row), "line": row.line
            })
        })
        .collect()
}
