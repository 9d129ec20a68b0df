//! One file for each format that is written or read.

pub mod diagrams;
pub mod donjon;
pub mod flowchart;
pub mod html;
pub mod json;
pub mod markdown;
pub mod pack;
#[cfg(feature = "cli")]
pub mod png;
pub mod rolltable;
pub mod text;
pub mod watabou;

/// Indented, with a line end.
pub fn pretty(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}

/// The sentence that heads a level's wandering creatures.
fn wandering_rule(level: &crate::view::LevelKey) -> String {
    let die = level.wanderers.first().map_or("", |list| &list.picked_by);
    format!("One comes on a 6 in 1d6 at the end of each turn. Roll {die} for the list, then on the list.")
}

/// An id or a name may be any text, so all but small letters, digits and hyphens are spelled in figures.
pub fn file_name(id: &str) -> String {
    let safe = |letter: char| {
        if letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '-' {
            letter.to_string()
        } else {
            format!("_{:x}_", u32::from(letter))
        }
    };
    id.chars().map(safe).collect()
}
