//! `undercroft table roll`

use serde_json::json;

use super::source::{Chosen, choose};
use crate::cli::terminal::{say, say_json};
use crate::error::{Error, Result};
use crate::formats::text::wrapped;
use crate::tables::{Roller, Row, Table};
use crate::words::{counted, sentence};

pub(super) fn roll<'a>(
    chosen: &Chosen,
    roller: &mut Roller<'a>,
    total: Option<i64>,
    times: u32,
    unique: bool,
) -> Result<()> {
    let (table, remark) = choose(roller.tables, chosen.table.as_deref(), chosen.depth)?;
    remark.into_iter().for_each(|remark| roller.remark(remark));
    let columns: Vec<&'a Table> = roller
        .tables
        .all()
        .filter(|other| {
            (&other.file, other.line) == (&table.file, table.line)
                && other.name.starts_with(&format!("{}: ", table.name))
        })
        .collect();
    let mut results = Vec::new();
    let mut lines = String::new();
    for count in 0..times as usize {
        let drawn = roller.draw_afresh(table, total, unique)?;
        if drawn.is_stale {
            let cause = format!(
                "{} has only {} to draw without a repeat",
                table.name,
                counted(count, "row", "rows")
            );
            return Err(Error::new(cause, format!("ask for {count} at most")));
        }
        let words: Vec<String> = drawn
            .rows
            .iter()
            .map(|row| table.wording(row))
            .filter(|words| !words.is_empty())
            .collect();
        let text = roller.fill(&words.join(drawn.between()))?;
        lines += &wrapped("", &format!("{text}  ({})", drawn.roll));
        let mut beside = serde_json::Map::new();
        for column in &columns {
            let drawn = roller.draw_afresh(column, total, false)?;
            let text = roller.fill(&drawn.joined(drawn.between(), Row::text))?;
            lines += &wrapped("   ", &format!("{}: {text}  ({})", column.columns[0], drawn.roll));
            beside.insert(column.columns[0].clone(), text.into());
        }
        results.push(json!({ "text": text, "roll": drawn.roll, "columns": beside }));
    }
    let cup = roller.cup.take().unwrap_or_default();
    let warnings: Vec<String> =
        cup.remarks.iter().map(ToString::to_string).chain(cup.unused()).collect();
    if chosen.source.json {
        let total = total.or(cup.thrown.first().map(|roll| roll.total));
        return say_json(&json!({
            "table": table.name,
            "total": total,
            "text": results[0]["text"],
            "results": results,
            "rolls": cup.thrown,
            "warnings": warnings,
        }));
    }
    say(&(lines
        + &warnings.iter().map(|remark| wrapped("Note: ", &sentence(remark))).collect::<String>()))
}
