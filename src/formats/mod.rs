//! One file for each format that is written or read.

pub mod book;
pub mod bytes;
pub mod csv;
pub mod diagrams;
pub mod donjon;
pub mod flowchart;
pub mod html;
pub mod json;
pub mod markdown;
#[cfg(feature = "app")]
pub mod merging;
pub mod migration;
mod names;
pub mod obsidian;
#[cfg(feature = "app")]
pub mod pack;
pub mod png;
pub mod rolltable;
#[cfg(test)]
mod schema;
pub mod tabletop;
#[cfg(feature = "cli")]
pub mod text;
mod vectors;
pub mod watabou;
#[cfg(feature = "app")]
pub mod workbook;

#[cfg(feature = "app")]
pub use names::dungeon_file_names;
pub use names::{file_name, slug, title_as_file_name};

/// Indented, with a line end.
pub fn pretty(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}
