//! One file for each format that is written or read.

pub mod diagrams;
pub mod flowchart;
pub mod html;
pub mod json;
pub mod markdown;
#[cfg(feature = "cli")]
pub mod png;
pub mod text;

/// The sentence that heads a level's wandering creatures.
fn wandering_rule(level: &crate::view::LevelKey) -> String {
    let die = level.wanderers.first().map_or("", |list| &list.picked_by);
    format!("One comes on a 6 in 1d6 at the end of each turn. Roll {die} for the list, then on the list.")
}
