//! Links: what one place has to do with another.

use serde::{Deserialize, Serialize};

use super::{FactionId, LinkId, PlaceId, WayId, is_default};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub id: LinkId,
    pub kind: LinkKind,
    pub from: PlaceId,
    pub to: PlaceId,
    /// What it opens.
    #[serde(default, skip_serializing_if = "is_default")]
    pub way: Option<WayId>,
    /// What is found or told at `from`.
    pub text: String,
    /// The text with its directions left blank, to be worded afresh when the map changes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub template: String,
    /// The room that its directions send the players to, where `to` is hidden.
    #[serde(default, skip_serializing_if = "is_default")]
    pub via: Option<PlaceId>,
    /// Of a rumour.
    #[serde(default, rename = "true", skip_serializing_if = "is_default")]
    pub is_true: Option<bool>,
    /// What is really so, where a rumour is false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub truth: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub concern: Option<Concern>,
    /// Whose want or alarm it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: Option<FactionId>,
    /// Where what lies at `from` was dealt from, so that it can be laid elsewhere.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<Source>,
    /// The party has read it, or has used what it starts from.
    #[serde(default, rename = "known", skip_serializing_if = "is_default")]
    pub is_known: bool,
    /// Of a rumour of something that happened between games: when.
    #[serde(default, skip_serializing_if = "is_default")]
    pub day: Option<u32>,
    #[serde(default, rename = "edited", skip_serializing_if = "is_default")]
    pub is_edited: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum LinkKind {
    Key,
    Lever,
    Password,
    /// Drains the place that it leads to.
    Sluice,
    #[default]
    Clue,
    Warning,
    Alarm,
    Lost,
    Captive,
    Errand,
    Remedy,
    Echo,
    Rumour,
}

impl LinkKind {
    pub const ALL: [Self; 13] = [
        Self::Key,
        Self::Lever,
        Self::Password,
        Self::Sluice,
        Self::Clue,
        Self::Warning,
        Self::Alarm,
        Self::Lost,
        Self::Captive,
        Self::Errand,
        Self::Remedy,
        Self::Echo,
        Self::Rumour,
    ];
    pub const OPENERS: [Self; 3] = [Self::Key, Self::Lever, Self::Password];

    pub fn word(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Lever => "lever",
            Self::Password => "password",
            Self::Sluice => "sluice",
            Self::Clue => "clue",
            Self::Warning => "warning",
            Self::Alarm => "alarm",
            Self::Lost => "lost",
            Self::Captive => "captive",
            Self::Errand => "errand",
            Self::Remedy => "remedy",
            Self::Echo => "echo",
            Self::Rumour => "rumour",
        }
    }

    pub fn opens_a_way(self) -> bool {
        Self::OPENERS.contains(&self)
    }
}

/// What a link is about, in the place that it leads to. When that goes, so does the link.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Concern {
    Prize,
    /// By the name of its creatures.
    Band(String),
    Faction(FactionId),
    /// By its name.
    Thing(String),
}

/// A row of a kit in the dungeon's packs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub kit: String,
    pub row: usize,
}

impl Link {
    /// Whether it is something to be read or noticed.
    pub fn tells(&self) -> bool {
        [LinkKind::Clue, LinkKind::Warning].contains(&self.kind)
    }

    /// Whether it is what its faction wants.
    pub fn is_a_want(&self) -> bool {
        self.faction.is_some() && self.kind != LinkKind::Alarm
    }
}
