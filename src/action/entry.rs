//! What the referee writes in the key.

use serde::{Deserialize, Serialize};

use crate::dungeon::{PlaceId, Procedure, Topic};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum EntryAction {
    Note {
        on: Subject,
        text: String,
    },
    Forget {
        on: Subject,
    },
    Set {
        place: PlaceId,
        field: Field,
        text: String,
    },
    /// The dungeon's name.
    Rename {
        name: String,
    },
    Lock {
        place: PlaceId,
    },
    Unlock {
        place: PlaceId,
    },
    /// In an Underworld, rolls a room's creatures and treasure again.
    Restock {
        place: PlaceId,
    },
}

/// What a note is on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    Place(PlaceId),
    /// Of a crawl's table, by its name.
    Row {
        topic: Topic,
        name: String,
    },
}

/// A part of an entry that can be written in.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Field {
    Name,
    Description,
    Creatures,
    Doing,
    Silver,
    Gold,
    Gems,
    Jewellery,
    Magic,
    Container,
    Cache,
}

impl Field {
    pub fn all_in(procedure: Procedure) -> &'static [Self] {
        use Field::*;
        match procedure {
            Procedure::Underworld => &[
                Name,
                Description,
                Creatures,
                Doing,
                Silver,
                Gold,
                Gems,
                Jewellery,
                Magic,
                Container,
                Cache,
            ],
            Procedure::Pointcrawl => &[Name, Description, Creatures, Doing],
            Procedure::Depthcrawl => &[Name, Description],
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Description => "description",
            Self::Creatures => "creatures",
            Self::Doing => "doing",
            Self::Silver => "silver",
            Self::Gold => "gold",
            Self::Gems => "gems",
            Self::Jewellery => "jewellery",
            Self::Magic => "magic",
            Self::Container => "container",
            Self::Cache => "cache",
        }
    }
}
