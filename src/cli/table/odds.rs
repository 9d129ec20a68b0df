//! `undercroft table odds`

use serde_json::json;

use super::rows::{die_of, key_of, rows_as_json};
use super::source::{Chosen, choose};
use crate::cli::dice::{bar, percent};
use crate::cli::terminal::{say, say_json};
use crate::error::Result;
use crate::formats::text::wrapped;
use crate::tables::{Manner, Row};
use crate::words::sentence;

pub(super) fn odds(chosen: &Chosen, total: Option<i64>) -> Result<()> {
    let tables = chosen.source.read()?.1;
    let (table, remark) = choose(&tables, chosen.table.as_deref(), chosen.depth)?;
    let (mut rows, past) = table.odds(chosen.depth)?;
    rows.retain(|(row, ..)| total.is_none_or(|total| table.row_for(total).index == row.index));
    let warnings: Vec<String> = remark.iter().map(ToString::to_string).chain(past).collect();
    if chosen.source.json {
        let row = |(row, chance, fraction): &(&Row, f64, String)| {
            let mut entry = rows_as_json(table, row)
                .into_iter()
                .next()
                .unwrap_or_else(|| json!({ "text": table.wording(row) }));
            entry["chance"] = (*chance).into();
            entry["fraction"] = fraction.clone().into();
            entry
        };
        return say_json(&json!({
            "table": table.name,
            "die": die_of(table),
            "depth": chosen.depth,
            "rows": rows.iter().map(row).collect::<Vec<_>>(),
            "warnings": warnings
        }));
    }
    let likeliest = rows.iter().map(|row| row.1).fold(f64::MIN_POSITIVE, f64::max);
    let dice = if table.manner == Manner::EachByChance {
        "each row by itself".into()
    } else {
        table.dice().at_depth(chosen.depth)
    };
    let mut text = wrapped("", &format!("{}: {dice}", table.name));
    for (row, chance, fraction) in &rows {
        let shown = if *chance == 0.0 { "never".into() } else { percent(*chance) };
        let fraction = if fraction.len() < 14 { fraction.as_str() } else { "" };
        let words: String = row.text().chars().take(48).collect();
        text += &format!(
            "{:>10}  {shown:>7}  {fraction:>9}  {:<16}  {words}\n",
            key_of(row),
            bar(chance / likeliest * 16.0)
        );
    }
    say(&(text
        + &warnings.iter().map(|remark| wrapped("Note: ", &sentence(remark))).collect::<String>()))
}
