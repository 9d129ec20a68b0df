//! What is read from one file of tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::tables::{Flaw, StatBlock, Table};

/// Other keys, such as Obsidian's tags, are let be.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct FrontMatter {
    pub name: Option<String>,
    pub procedure: Option<String>,
    pub extends: Option<String>,
    pub credit: Option<String>,
    /// The built-in pack that it began as.
    #[serde(rename = "copied-from")]
    pub copied_from: Option<String>,
    pub settings: BTreeMap<String, String>,
}

/// What one file holds.
#[derive(Debug, Clone, Default)]
pub struct TableFile {
    pub front: FrontMatter,
    /// Every pile that its pack is in shares them.
    pub tables: Vec<Arc<Table>>,
    pub creatures: Vec<Arc<StatBlock>>,
    /// What could not be placed in any table.
    pub strays: Vec<Flaw>,
}

impl TableFile {
    pub fn is_empty(&self) -> bool {
        self.tables.is_empty() && self.creatures.is_empty() && self.front.settings.is_empty()
    }

    pub fn cells(&self) -> usize {
        self.tables.iter().map(|table| table.rows.len() * table.columns.len().max(1)).sum()
    }
}
