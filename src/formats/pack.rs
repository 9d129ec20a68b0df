//! Any source of tables, as a tidy Markdown pack that reads back the same.

use crate::error::Result;
use crate::tables::{Beast, Call, Effect, Manner, Pack, Row, StatBlock, Table, Tables, keys};

pub fn tidy(pack: &Pack) -> Result<String> {
    write(pack, &Tables::read(std::slice::from_ref(pack), None)?, None)
}

/// `only` is the table to write, if not all of the pack's.
pub fn write(pack: &Pack, tables: &Tables, only: Option<&Table>) -> Result<String> {
    let front = pack.front()?;
    // A built-in pack's copy needs another name, or it would be taken for the pack itself.
    let name =
        if pack.has_a_built_in_name() { format!("my-{}", pack.name()) } else { pack.name().into() };
    let quoted = |text: &str| serde_json::to_string(text).unwrap_or_default();
    let fields = [
        ("name", Some(name.clone())),
        ("procedure", front.procedure),
        ("extends", front.extends),
        ("credit", front.credit),
        (
            "copied-from",
            front.copied_from.or(pack.has_a_built_in_name().then(|| pack.name().into())),
        ),
    ];
    let mut text = "---\n".to_owned();
    text.extend(
        fields
            .iter()
            .filter_map(|(key, value)| Some(format!("{key}: {}\n", quoted(value.as_ref()?)))),
    );
    if !front.settings.is_empty() {
        text += "settings:\n";
        text.extend(
            front.settings.iter().map(|(key, value)| format!("  {key}: {}\n", quoted(value))),
        );
    }
    text += "---\n";
    let own: Vec<&Table> = pack.tables()?.collect();
    let creatures: Vec<&StatBlock> = pack.creatures()?.filter(|block| !block.is_a_row).collect();
    Ok(match only {
        Some(table) => text + &body(&[table], &[], tables),
        None => text + &body(&own, &creatures, tables),
    })
}

pub(super) fn body(own: &[&Table], creatures: &[&StatBlock], tables: &Tables) -> String {
    let mut text: String = own.iter().map(|table| section(table, tables)).collect();
    if !creatures.is_empty() {
        text +=
            "\n## Bestiary\n\n| Creature | Stat line | Type | Description |\n|---|---|---|---|\n";
    }
    for block in creatures {
        let stats = Beast::of(tables, block).stat_line();
        let cells = [&block.name, &stats, &block.kind, &block.about].map(|cell| escaped(cell));
        text += &format!("| {} |\n", cells.join(" | "));
    }
    text
}

fn section(table: &Table, tables: &Tables) -> String {
    let mut text = format!("\n## {}\n\n", escaped(&table.name));
    if let Some(rule) = &table.past_end {
        text += &format!(
            "Past the end: {}roll {}.\n\n",
            if rule.last_once { "the last row once a visit, then " } else { "" },
            rule.dice
        );
    }
    text += match table.manner {
        Manner::AllThatMatch if table.has_overlaps() => "Overlapping rows all come up.\n\n",
        Manner::EachByChance => "Each row has its own chance.\n\n",
        _ => "",
    };
    let width = table
        .rows
        .iter()
        .map(|row| row.cells.len())
        .chain([table.columns.len(), 1])
        .max()
        .unwrap_or(1);
    let column = |at: usize| {
        table
            .columns
            .get(at)
            .filter(|name| !name.is_empty())
            .map_or(if at == 0 { "Result".into() } else { String::new() }, |name| escaped(name))
    };
    let die = table
        .die
        .as_ref()
        .map(|dice| if dice.is_random() { dice.to_string() } else { "Depth".into() });
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    text += &line(die.iter().cloned().chain((0..width).map(column)).collect());
    text += &format!("|{}\n", "---|".repeat(width + usize::from(die.is_some())));
    let row = |row: &Row| {
        let key = die
            .as_ref()
            .map(|_| if row.spans.is_empty() { "0".into() } else { keys::all_written(&row.spans) });
        let is_unmarked = row.effects.contains(&Effect::Unique)
            && !row
                .marked_effect
                .as_deref()
                .unwrap_or(table.attribute(row, "Effect"))
                .to_lowercase()
                .contains("unique");
        let marks = format!("{}{}", row.marks(), if is_unmarked { " (unique)" } else { "" });
        let cell = |at: usize| {
            // A call may have been by a name that is not written out.
            let by_heading = |call: Call| {
                format!(
                    "[[{}]]",
                    tables
                        .called(call.table)
                        .filter(|_| tables.find(call.table).is_none())
                        .map_or(call.table, |table| &table.name)
                )
            };
            escaped(&Call::rewritten(
                row.cells.get(at).map_or("", String::as_str),
                str::to_owned,
                by_heading,
            )) + if at == 0 { &marks } else { "" }
        };
        line(key.into_iter().chain((0..width).map(cell)).collect())
    };
    text + &table.rows.iter().map(row).collect::<String>()
}

/// Less is escaped than in a key, since a person will edit this, and calls must stay calls.
fn escaped(text: &str) -> String {
    let letter = |letter: char| {
        if "\\`*_<|&".contains(letter) { format!("\\{letter}") } else { letter.into() }
    };
    text.chars().map(letter).collect::<String>().replace("](", "]\\(")
}
