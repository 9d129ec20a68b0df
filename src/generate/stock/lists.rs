//! The rows of the lists of creatures.

use crate::dice::Dice;
use crate::tables::{Beast, Tables};

/// A warning of the creatures on the lists that the bestiary lacks, which may be slips of the pen.
pub fn strangers(tables: &Tables) -> Option<String> {
    let lists = (1..=20).filter_map(|list| tables.find(&format!("Creature list {list}")));
    let rows = lists.flat_map(|table| {
        table.rows.iter().take(500).map(move |row| (table, row, counted(row.text()).1))
    });
    let mut unknown =
        rows.filter(|(.., name)| !name.contains("[[") && !Beast::named(tables, name).is_known());
    let (table, row, name) = unknown.next()?;
    let others =
        if unknown.any(|(.., other)| other != name) { "; nor have some others" } else { "" };
    Some(format!(
        "{}, line {}: the Bestiary has no \"{name}\", so it has no stat line{others}",
        table.file, row.line
    ))
}

/// Splits "1d6 bodyguards" into its dice and its name.
pub fn counted(text: &str) -> (Option<Dice>, &str) {
    let split = text
        .trim()
        .split_once(' ')
        .and_then(|(count, name)| Some((Some(count.parse().ok()?), name.trim())));
    split.unwrap_or((None, text.trim()))
}
