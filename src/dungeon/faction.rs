//! Factions: creatures that hold ground together, and want something.

use serde::{Deserialize, Serialize};

use super::{FactionId, PlaceId, is_default};

/// Its ground and its roster are not kept here: each place and each band says whose it is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Faction {
    pub id: FactionId,
    pub name: String,
    pub about: String,
    pub leader: Person,
    #[serde(skip_serializing_if = "is_default")]
    pub second: Option<Person>,
    pub want: String,
    pub fear: String,
    pub offer: String,
    /// What they do on meeting strangers.
    pub greeting: String,
    /// What they do when they are roused.
    pub alarm: String,
    /// What they would have done about what is going on.
    #[serde(skip_serializing_if = "is_default")]
    pub stake: String,
    /// In gold pieces: what they pay for a great service, and for a small one.
    #[serde(skip_serializing_if = "is_default")]
    pub reward: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub price: u32,
    pub relations: Vec<Relation>,
    /// The kit that it was made from.
    #[serde(skip_serializing_if = "is_default")]
    pub kit: String,
    #[serde(skip_serializing_if = "is_default")]
    pub memory: super::Memory,
    #[serde(rename = "edited", skip_serializing_if = "is_default")]
    pub is_edited: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Person {
    pub name: String,
    /// The surface, for one who has no room.
    pub place: PlaceId,
    pub about: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Relation {
    pub with: FactionId,
    /// Such as `feud` or `trade`.
    pub kind: String,
    /// Openly so: either might hold one of the other's people.
    #[serde(rename = "hostile", skip_serializing_if = "is_default")]
    pub is_hostile: bool,
    /// Only one of the two tells it.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
}

impl Faction {
    /// In gold pieces: enough for its want, and for its stake.
    pub fn purse(&self) -> u32 {
        self.reward.saturating_mul(2)
    }

    pub fn people(&self) -> impl Iterator<Item = &Person> {
        [&self.leader].into_iter().chain(&self.second)
    }
}
