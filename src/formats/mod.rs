//! One file for each format that is written or read.

#[cfg(feature = "cli")]
pub mod book;
pub mod csv;
pub mod diagrams;
pub mod donjon;
pub mod flowchart;
pub mod html;
pub mod json;
pub mod markdown;
pub mod migration;
mod names;
pub mod obsidian;
pub mod pack;
#[cfg(feature = "cli")]
pub mod png;
pub mod rolltable;
#[cfg(test)]
mod schema;
#[cfg(feature = "cli")]
pub mod tabletop;
pub mod text;
pub mod watabou;

pub use names::{file_name, slug, title_as_file_name};

/// Indented, with a line end.
pub fn pretty(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}

/// The sentence that heads a level's wandering creatures.
fn wandering_rule(level: &crate::view::LevelKey) -> String {
    let die = level.wanderers.first().map_or("", |list| &list.picked_by);
    format!("One comes on a 6 in 1d6 at the end of each turn. Roll {die} for the list, then on the list.")
}
