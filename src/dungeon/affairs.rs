//! What the party and the dungeon have done to each other, and what is still to come of it.

use serde::{Deserialize, Serialize};

use super::{Creature, FactionId, PlaceId, is_default};

/// The best standing; the worst is as far below nothing.
pub const BEST_STANDING: i32 = 3;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Affairs {
    /// How many have been let pass.
    #[serde(skip_serializing_if = "is_default")]
    pub day: u32,
    /// Those that are neither kept nor broken yet.
    #[serde(skip_serializing_if = "is_default")]
    pub promises: Vec<Promise>,
    /// What the party has with it, besides treasure and keys.
    #[serde(skip_serializing_if = "is_default")]
    pub carried: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub sorties: Vec<Sortie>,
    #[serde(skip_serializing_if = "is_default")]
    pub chase: Option<Chase>,
    /// The rooms whose creatures have left them, to answer an alarm or to give chase.
    #[serde(skip_serializing_if = "is_default")]
    pub out: Vec<PlaceId>,
    #[serde(skip_serializing_if = "is_default")]
    pub encounter: Encounter,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Promise {
    pub text: String,
    pub to: Option<FactionId>,
    /// The faction that it was made to has gone. It stays until the referee settles it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_void: bool,
}

/// The creatures of one room, on their way to another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Sortie {
    pub from: PlaceId,
    pub to: PlaceId,
    /// In 480ths of a turn, from turn 0.
    pub due: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Chase {
    pub bands: Vec<Creature>,
    /// The party's, in feet.
    pub lead: i64,
}

/// How a chase ends well.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Escape {
    Outrun,
    AtADoor,
    AtACorner,
    AtTheSurface,
    Baited(Bait),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Bait {
    Food,
    Treasure,
}

impl Bait {
    pub fn word(self) -> &'static str {
        match self {
            Self::Food => "food",
            Self::Treasure => "treasure",
        }
    }
}

/// How things stand with the creatures in the party's place.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Encounter {
    pub reaction: String,
    pub feet: i64,
    pub dead: u32,
    pub is_morale_due: bool,
}

/// What a faction remembers.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Memory {
    /// The party's. It is added to their reaction.
    #[serde(skip_serializing_if = "is_default")]
    pub standing: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub is_met: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub errand: Errand,
    /// It has lost its leader, and has none to follow. It leaves when days next pass.
    #[serde(skip_serializing_if = "is_default")]
    pub is_broken: bool,
    /// How many they were before any were lost; 0 until that is needed.
    #[serde(skip_serializing_if = "is_default")]
    pub strength: u32,
    /// The day on which it last took on recruits.
    #[serde(skip_serializing_if = "is_default")]
    pub hired_on: u32,
    /// The day on which it last attacked a rival.
    #[serde(skip_serializing_if = "is_default")]
    pub raided_on: u32,
    /// It does so only once.
    #[serde(skip_serializing_if = "is_default")]
    pub has_sued_for_peace: bool,
    /// Towards its want.
    #[serde(skip_serializing_if = "is_default")]
    pub progress: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub unanswered: Unanswered,
}

/// What has befallen a faction since days last passed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Unanswered {
    pub slain: u32,
    /// In gold pieces.
    pub robbed: u64,
    /// Where the party did the worst of it, or else was last seen.
    pub at: Option<PlaceId>,
    pub raided_by: Option<FactionId>,
}

/// How far the party has gone with a faction's want.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Errand {
    #[default]
    Untaken,
    Taken,
    Done,
}

/// What shows in a room of something that happened between games.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Sign {
    pub day: u32,
    pub seen: String,
}

impl Memory {
    pub fn sway(&mut self, by: i32) {
        self.standing = self.standing.saturating_add(by).clamp(-BEST_STANDING, BEST_STANDING);
    }
}
