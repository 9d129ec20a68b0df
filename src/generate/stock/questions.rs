//! Tables whose rows are answers that the procedure understands.

use crate::error::Result;
use crate::tables::{Roller, Row, Table};

pub const HAS_CREATURE: &str = "Room has a creature";

pub const GUARDED_TREASURE: &str = "Creature has treasure";

pub const UNGUARDED_TREASURE: &str = "Empty room has treasure";

pub fn says_yes(roller: &mut Roller, table: &str) -> Result<bool> {
    let table = roller.tables.get(table)?;
    Ok(one_of(table, table.roll(&mut roller.stream, roller.depth), &["yes", "no"])? == "yes")
}

/// A row's text, where the procedure understands only certain words.
pub fn one_of(table: &Table, row: &Row, words: &[&'static str]) -> Result<&'static str> {
    words.iter().copied().find(|word| word.eq_ignore_ascii_case(row.text())).ok_or_else(|| {
        table.error(
            row.line,
            format!("\"{}\" means nothing here", row.text()),
            format!("write one of: {}", words.join(", ")),
        )
    })
}
