//! What a place is stocked with.

use serde::{Deserialize, Serialize};

use super::{Id, is_default};

/// Some creatures of one kind.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    /// As it stands in the pack's tables.
    pub name: String,
    pub count: u32,
    /// The list that it was drawn from. Followers and oozes in passages have none.
    #[serde(default)]
    pub list: Option<u32>,
    #[serde(default)]
    pub hit_points: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub doing: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Treasure {
    pub silver: u32,
    pub gold: u32,
    /// The worth of each, in gold pieces.
    pub gems: Vec<u32>,
    pub jewellery: Vec<Jewel>,
    pub magic: Vec<Magic>,
    /// How it is hidden or trapped, where nothing guards it.
    pub concealment: Option<String>,
    /// How its guardian keeps it.
    #[serde(skip_serializing_if = "is_default")]
    pub container: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jewel {
    pub name: String,
    pub value: u32,
}

/// A magic item, or a map.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Magic {
    /// Such as `sword` or `potion`; or `map`.
    pub kind: String,
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub power: String,
    /// Of a map: `treasure`, `magic` or `both`, and the place where that lies.
    #[serde(skip_serializing_if = "is_default")]
    pub shows: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub leads_to: Option<Id>,
}

impl Magic {
    pub fn is_map(&self) -> bool {
        self.shows.is_some()
    }
}

impl Treasure {
    pub fn gems_worth(&self) -> u64 {
        self.gems.iter().copied().map(u64::from).sum()
    }

    pub fn jewellery_worth(&self) -> u64 {
        self.jewellery.iter().map(|jewel| u64::from(jewel.value)).sum()
    }

    /// In whole gold pieces, magic aside.
    pub fn worth(&self, silver_to_gold: u32) -> u64 {
        u64::from(self.silver / silver_to_gold) + u64::from(self.gold) + self.gems_worth() + self.jewellery_worth()
    }
}
