//! The parts of a place that change: what was stocked, what play has done, and the referee's marks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Branch, Creature, EmptyCache, FactionId, Fate, Loss, Tale, Treasure, is_default};

/// What was put in a place.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(description = ""))]
pub struct Stocking {
    /// Filled by design, and not by the dice.
    #[serde(default)]
    pub placed: bool,
    #[serde(default)]
    pub creatures: Vec<Creature>,
    #[serde(default)]
    pub treasure: Option<Treasure>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub empty_cache: EmptyCache,
    /// The name of the creature here that is the dungeon's boss.
    #[serde(default, skip_serializing_if = "is_default")]
    pub boss: Option<String>,
    /// Clues point to its treasure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prize: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tale: Option<Tale>,
    /// Whose ground it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held_by: Option<FactionId>,
    /// What they use it for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub post: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sign: Option<super::Sign>,
    /// The day on which the passing of days last changed its entry.
    #[serde(default, skip_serializing_if = "is_default")]
    pub changed_on: Option<u32>,
    #[serde(skip)]
    pub awaiting: Awaiting,
}

/// What the plan has yet to do for a room that the dice have just stocked. It is never stored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Awaiting {
    #[default]
    Nothing,
    /// Its creatures are settled, but it may need its words.
    Words,
    /// Any creatures are to be made members of the level's cast.
    Cast,
    /// And they are to be its worst.
    Danger,
}

/// What the party has done in a place.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(description = ""))]
pub struct Played {
    /// What became of its creatures, by their names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fates: BTreeMap<String, Fate>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub losses: Vec<Loss>,
    /// Its creatures have left it, to answer an alarm or to give chase.
    #[serde(default, rename = "out", skip_serializing_if = "is_default")]
    pub is_out: bool,
    /// The party has taken its treasure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub looted: bool,
    /// As much of it as they have taken.
    #[serde(default, skip_serializing_if = "is_default")]
    pub taken: Option<Treasure>,
    /// They have let its water out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drained: bool,
    /// How often the party has come to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub used: u32,
    /// In a crawl, it was the first, second or so on that the party entered.
    /// In an Underworld, the turn on which they did.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entered: Option<u32>,
    /// In a crawl: the exit by which the party first came to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub came: Option<Branch>,
}

/// What the referee has done to a place.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(description = ""))]
pub struct Marks {
    /// No revamp is to touch it.
    #[serde(default, rename = "locked", skip_serializing_if = "is_default")]
    pub is_locked: bool,
    /// The referee has written in its entry.
    #[serde(default, rename = "edited", skip_serializing_if = "is_default")]
    pub is_edited: bool,
    /// The referee has said what creatures or treasure it has, even if that is none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_stocked_by_hand: bool,
    /// The referee has given it its name or its description.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_described_by_hand: bool,
    /// It was drawn or changed with the pencil, or brought in from another tool.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_drawn: bool,
    /// The referee's own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<String>,
}
