//! The rows of the lists of creatures.

use crate::tables::{Beast, Call, Tables, counted};

/// A warning of the creatures on the lists that the bestiary lacks, which may be slips of the pen.
pub fn strangers(tables: &Tables) -> Option<String> {
    let lists = (1..=20).filter_map(|list| tables.find(&format!("Creature list {list}")));
    let rows = lists.flat_map(|table| {
        table.rows.iter().take(500).map(move |row| (table, row, counted(row.text()).1))
    });
    let mut unknown = rows.filter(|(.., name)| {
        Call::all_in(name).next().is_none() && !Beast::named(tables, name).is_known()
    });
    let (table, row, name) = unknown.next()?;
    let others =
        if unknown.any(|(.., other)| other != name) { "; nor have some others" } else { "" };
    Some(format!(
        "{}, line {}: the Bestiary has no \"{name}\", so it has no stat line{others}",
        table.file, row.line
    ))
}
