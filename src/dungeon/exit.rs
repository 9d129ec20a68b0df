//! What a way has in a crawl: its letters, its clue and its lock.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::dungeon::SpotId;

/// What a way has in a crawl.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Exit {
    /// On the card of `from`.
    #[serde(skip_serializing_if = "is_default")]
    pub letter: String,
    /// On the card of `to`. The way by which a place was reached has none there.
    #[serde(skip_serializing_if = "is_default")]
    pub far_letter: String,
    #[serde(skip_serializing_if = "is_default")]
    pub clue: String,
    /// For the referee alone.
    #[serde(skip_serializing_if = "is_default")]
    pub referee: String,
    /// The total that was drawn in secret for the contents beyond.
    #[serde(skip_serializing_if = "is_default")]
    pub behind: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    pub lock: Option<Lock>,
    /// The location that it leads to, where that is fixed and not yet on the map;
    /// or the side region.
    #[serde(skip_serializing_if = "is_default")]
    pub to_name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub to_zone: Option<String>,
    /// Where outside the referee may have it lead instead.
    #[serde(skip_serializing_if = "is_default")]
    pub or_out: Option<String>,
}

impl Exit {
    /// Some processors are very slow to compare two empty strings, and this is asked of every way.
    pub(super) fn is_empty(&self) -> bool {
        let Self { letter, far_letter, clue, referee, behind, lock, to_name, to_zone, or_out } =
            self;
        [letter, far_letter, clue, referee].iter().all(|text| text.is_empty())
            && [to_name, to_zone, or_out].iter().all(|name| name.is_none())
            && behind.is_none()
            && lock.is_none()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Lock {
    pub description: String,
    pub key: String,
    /// The place that the key is in, or the unexplored way that it is behind.
    /// None once the party has it.
    pub lies: Option<SpotId>,
}
