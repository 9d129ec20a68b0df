//! `undercroft table list`

use serde_json::{Value, json};

use super::rows::{die_of, key_of, rows_as_json};
use super::source::{Source, choose};
use crate::cli::terminal::{say, say_json, warn};
use crate::error::Result;
use crate::formats::text::wrapped;
use crate::tables::Table;
use crate::words::counted;

pub(super) fn list(source: &Source, only: Option<&str>) -> Result<()> {
    let tables = source.read()?.1;
    let chosen =
        only.map(|name| choose(&tables, Some(name), 0)).transpose()?.map(|(table, _)| table);
    let all: Vec<&Table> = tables.all().filter(|_| chosen.is_none()).chain(chosen).collect();
    let loops = tables.loops();
    let warnings = |table: &Table| {
        let loops =
            loops.iter().filter(|(own, _)| std::ptr::eq(*own, table)).map(|(_, flaw)| flaw.clone());
        tables
            .flaws_of(table)
            .into_iter()
            .chain(loops)
            .filter(|flaw| flaw.code != "runs-out")
            .map(|flaw| flaw.to_string())
            .collect::<Vec<_>>()
    };
    let strays = tables.strays.iter().filter(|(_, flaw)| !flaw.is_a_note());
    warn(&strays.map(|(_, flaw)| flaw.to_string()).collect::<Vec<_>>());
    if source.json {
        let entry = |table: &&Table| {
            let rows: Vec<Value> =
                table.rows.iter().flat_map(|row| rows_as_json(table, row)).collect();
            json!({
                "name": table.name,
                "also": table.aliases,
                "file": table.file,
                "line": table.line,
                "die": die_of(table),
                "rows": rows,
                "warnings": warnings(table)
            })
        };
        return say_json(&all.iter().map(entry).collect::<Vec<_>>());
    }
    let width = all.iter().map(|table| table.name.chars().count()).max().unwrap_or(0).min(40);
    let mut text = match tables.bestiary.all().filter(|block| !block.is_a_row).count() {
        0 => String::new(),
        count => {
            format!(
                "{}: see `undercroft table creatures`.\n",
                counted(count, "creature", "creatures")
            )
        }
    };
    for table in &all {
        let flaws = warnings(table);
        let rows = counted(table.rows.len(), "row", "rows");
        let doubts = if flaws.is_empty() {
            String::new()
        } else {
            format!("  {}", counted(flaws.len(), "warning", "warnings"))
        };
        let line = format!(
            "{:<width$}  {:<11} {rows:>9}  {}, line {}{doubts}",
            table.name,
            die_of(table),
            table.file,
            table.line
        );
        text += &(line.replace(char::is_control, " ") + "\n");
        if all.len() == 1 {
            text.extend(
                table
                    .rows
                    .iter()
                    .map(|row| wrapped(&format!("{:>9}  ", key_of(row)), &table.wording(row))),
            );
            text.extend(flaws.iter().map(|flaw| wrapped("warning: ", flaw)));
        }
    }
    say(&text)
}
