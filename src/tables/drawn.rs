//! The rows that a roll came to, and what had come before it.

use std::sync::LazyLock;

use super::{Effect, Manner, Row, Table};

/// What comes of a table whose rows each have a chance, when none comes up.
pub static NOTHING: LazyLock<Row> =
    LazyLock::new(|| Row { index: usize::MAX, cells: vec!["nothing".into()], ..Row::default() });

/// What a roll on a table came to.
pub struct Drawn<'a> {
    pub table: &'a Table,
    /// Never empty.
    pub rows: Vec<&'a Row>,
    /// The rolls behind it, such as "1d20+3 = 12".
    pub roll: String,
    /// It should not have come again, but no other row is left.
    pub is_stale: bool,
}

impl<'a> Drawn<'a> {
    pub fn of(table: &'a Table, row: &'a Row, roll: &str) -> Self {
        Self { table, rows: vec![row], roll: roll.into(), is_stale: false }
    }

    pub fn picked(table: &'a Table, row: &'a Row) -> Self {
        Self::of(table, row, "picked")
    }

    pub fn effects(&self) -> impl Iterator<Item = &'a Effect> + use<'a> {
        self.rows.clone().into_iter().flat_map(|row| &row.effects)
    }

    /// Some part of each of its rows, as one text.
    pub fn joined(&self, between: &str, part: impl Fn(&'a Row) -> &'a str) -> String {
        let parts: Vec<&str> =
            self.rows.iter().map(|row| part(row)).filter(|part| !part.is_empty()).collect();
        parts.join(between)
    }

    pub fn cell(&self, column: &str) -> String {
        self.joined(" ", |row| self.table.attribute(row, column))
    }

    /// What stands between its rows when they are read as one.
    pub fn between(&self) -> &'static str {
        if self.table.manner == Manner::AllThatMatch { " " } else { "; " }
    }
}

/// What a draw must know of those before it.
#[derive(Clone, Copy)]
pub struct Past<'a> {
    pub has_come: &'a dyn Fn(&Row) -> bool,
    /// Whether a row may come only once.
    pub is_unique: &'a dyn Fn(&Row) -> bool,
}

impl Past<'_> {
    pub const NONE: Past<'static> = Past { has_come: &|_| false, is_unique: &|_| false };
}
