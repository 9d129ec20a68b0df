//! A table as Foundry's RollTable JSON, in the shape of version 12, which later versions migrate.

use serde_json::{Value, json};

use crate::dice::Dice;
use crate::error::Result;
use crate::render::escaped;
use crate::tables::{Call, Effect, Manner, Row, Table, Tables};

#[cfg(feature = "cli")]
pub fn write(table: &Table, tables: &Tables, depth: i64) -> Result<String> {
    let mut document = document(table, tables, depth)?;
    // Version 13 calls a result's text its description.
    for result in document["results"].as_array_mut().into_iter().flatten() {
        result["description"] = result["text"].clone();
    }
    Ok(super::pretty(&document))
}

/// Foundry's formula is fixed, so a table that adds the depth is written for one `depth`.
pub fn document(table: &Table, tables: &Tables, depth: i64) -> Result<Value> {
    if table.manner == Manner::EachByChance {
        return Err(table.error(
            table.line,
            "Foundry cannot give each row a chance of its own",
            "give its rows rolls instead",
        ));
    }
    let dice = table.dice();
    let (least, most) = dice.range(depth);
    // Foundry draws every row that has the total, and fails where none has.
    // So each total goes to the row that we would take.
    let mut ranges: Vec<(&Row, i64, i64)> = match table.manner {
        Manner::AllThatMatch => table
            .rows
            .iter()
            .flat_map(|row| row.spans.iter().map(move |(low, high)| (row, *low, *high)))
            .collect(),
        _ => table.shares(),
    };
    let first = ranges.iter().map(|range| range.1).min();
    let last = ranges.iter().map(|range| range.2).max();
    for (_, low, high) in &mut ranges {
        let own = (*low, *high);
        if Some(own.0) == first {
            *low = if own.0 == i64::MIN { least.min(own.1) } else { own.0.min(least) };
        }
        if Some(own.1) == last {
            *high = if own.1 == i64::MAX { most.max(*low) } else { own.1.max(most) };
        }
    }
    let lowest = ranges.iter().map(|range| range.1).min().unwrap_or_default();
    let link = |call: Call| match (tables.called(call.table), call.table.parse::<Dice>()) {
        (None, Ok(dice)) => format!("[[{}]]", dice.in_foundry(depth)),
        (table, _) => format!("@RollTable[{}]", table.map_or(call.table, |table| &table.name)),
    };
    let results = ranges.iter().map(|(row, low, high)| {
        let text = escaped(&Call::rewritten(&table.wording(row), inert, link));
        json!({
            "type": "text",
            "text": text,
            "range": range(*low, *high, *low == lowest),
            "weight": high - low + 1,
            "drawn": false
        })
    });
    let table = json!({
        "name": table.name,
        "description": "",
        "formula": dice.in_foundry(depth),
        "displayRoll": true,
        "replacement": !table.rows.iter().all(|row| row.effects.contains(&Effect::Unique)),
        "results": results.collect::<Vec<_>>(), "_stats": { "coreVersion": "12.331" },
    });
    Ok(table)
}

/// Foundry cannot draw from a table whose lowest range starts at 0.
pub fn range(low: i64, high: i64, is_the_lowest: bool) -> [i64; 2] {
    [if is_the_lowest && low == 0 { -1 } else { low }, high]
}

pub fn formula(dice: &str) -> String {
    dice.parse().map_or_else(|_| dice.into(), |dice: Dice| dice.in_foundry(0))
}

/// Such as "1d6 orcs", with any dice that it starts with rolled as the result is shown.
pub fn with_its_number_rolled(number: &str, words: &str) -> String {
    let dice = number.parse().ok().filter(Dice::is_random);
    let number = dice.map_or_else(|| inert(number), |dice| format!("[[{}]]", dice.in_foundry(0)));
    escaped(format!("{number} {}", inert(words)).trim_start())
}

/// Foundry reads `@Word[..]` and `[[..]]` in any text as a link or a roll, so the referee's own are
/// parted by a blank that has no width.
pub fn inert(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
        .replace('[', "\u{2060}[")
}
