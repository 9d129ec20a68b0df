//! Things: what a room holds that invites a closer look, or meddling.

use serde::{Deserialize, Serialize};

use super::{FactionId, LinkId, is_default};
use crate::tables::where_named;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Thing {
    /// A trace that is only seen has none.
    pub name: String,
    /// What is seen of it from the door, unless the room's description tells that.
    #[serde(skip_serializing_if = "is_default")]
    pub seen: String,
    /// Where its name starts in those words, in bytes.
    #[serde(skip_serializing_if = "is_default")]
    pub named_at: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub closer: String,
    /// For the referee alone.
    #[serde(skip_serializing_if = "is_default")]
    pub secret: String,
    #[serde(deserialize_with = "crate::snug::list")]
    pub acts: Vec<Act>,
    #[serde(rename = "of", skip_serializing_if = "is_default")]
    pub tie: Option<Tie>,
    /// The referee has written in it, so it is never taken away unasked.
    #[serde(rename = "edited", skip_serializing_if = "is_default")]
    pub is_edited: bool,
}

/// Something that the players may do with a thing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Act {
    #[serde(rename = "do")]
    pub deed: String,
    pub result: String,
    /// It takes the key, works the lever or learns the word of the thing's link.
    #[serde(skip_serializing_if = "is_default")]
    pub works_the_link: bool,
    #[serde(rename = "done", skip_serializing_if = "is_default")]
    pub is_done: bool,
}

/// What a thing is there because of. When that goes, so does the thing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Tie {
    Link(LinkId),
    /// A faction's band that lives in the room.
    Post(FactionId),
    /// A faction that lives near.
    Ground(FactionId),
    /// The room's creatures of this name.
    Band(String),
    /// The room's prize.
    Prize,
}

impl Thing {
    /// To be done whenever its name, its own words or its room's `description` are written.
    pub fn find_its_name(&mut self, description: &str) {
        let words = if self.seen.is_empty() { description } else { &self.seen };
        self.named_at = where_named(&self.name, words);
    }
    pub fn link(&self) -> Option<&LinkId> {
        match &self.tie {
            Some(Tie::Link(link)) => Some(link),
            _ => None,
        }
    }
}
