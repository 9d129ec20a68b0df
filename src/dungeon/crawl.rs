//! What only a crawl has: visits, layers, and the results that were rolled at each place.

use serde::{Deserialize, Serialize};

use super::{Way, is_default};
use crate::dungeon::{PlaceId, SpotId, WayId};
use crate::words::sentences;

/// The visit that the party is on, or has just ended. A pointcrawl has only the one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Visit {
    pub number: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub entrance: Option<String>,
    /// The floor that layer 0 is on.
    #[serde(skip_serializing_if = "is_default")]
    pub floor: u32,
    /// The party is paying no attention.
    #[serde(skip_serializing_if = "is_default")]
    pub careless: bool,
    /// The number of rooms at which a pointcrawl closes.
    #[serde(skip_serializing_if = "is_default")]
    pub budget: Option<u32>,
    /// How many ids have been given to ways, so that none is used twice.
    pub ways_made: u32,
}

/// A place's part in a depth-crawl. Its lists hold names;
/// their words are among the place's findings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Location {
    pub layer: Option<u32>,
    pub details: Vec<String>,
    /// Those met here, in order.
    pub encounters: Vec<String>,
    /// Those to be met here next, oldest first.
    pub pending: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub residents: Vec<String>,
    /// The side region that it lies in, whose layers are its own.
    #[serde(skip_serializing_if = "is_default")]
    pub zone: Option<String>,
    /// The party does not know how deep it is.
    #[serde(skip_serializing_if = "is_default")]
    pub lost: bool,
}

/// An exit of an earlier place, from which a later one hangs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Branch {
    pub from: PlaceId,
    pub letter: String,
}

/// One result that was rolled at a place.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Finding {
    pub topic: Topic,
    pub name: String,
    /// The names of its rows as they stand in the table, where that is not its own name.
    #[serde(skip_serializing_if = "is_default")]
    pub rows: Vec<String>,
    /// To read aloud.
    #[serde(skip_serializing_if = "is_default")]
    pub seen: String,
    #[serde(skip_serializing_if = "is_default")]
    pub referee: String,
    /// Its name is the whole of a referee's row, and so is not for the players.
    #[serde(rename = "private", skip_serializing_if = "is_default")]
    pub is_private: bool,
    pub roll: String,
    pub turn: u32,
    /// It was rolled on the die of a party that pays no attention.
    #[serde(skip_serializing_if = "is_default")]
    pub careless: bool,
    /// One more than that of the finding before it whose effect it is.
    #[serde(skip_serializing_if = "is_default")]
    pub nesting: u8,
    /// Of an encounter that was pending, the turn of its signs;
    /// and of those signs, the turn on which it was met.
    #[serde(skip_serializing_if = "is_default")]
    pub since: Option<u32>,
    /// Of those two: the result that gave the signs.
    #[serde(skip_serializing_if = "is_default")]
    pub sign: String,
    #[serde(skip_serializing_if = "is_default")]
    pub opened: Vec<WayId>,
    #[serde(skip_serializing_if = "is_default")]
    pub erased: Vec<Way>,
}

impl Finding {
    /// How an encounter that is pending, or was, came to be expected.
    pub fn foretold(&self) -> Option<String> {
        let turn = if self.topic == Topic::Pending { self.turn } else { self.since? };
        (!self.sign.is_empty()).then(|| format!("foretold on turn {turn} by \"{}\"", self.sign))
    }

    pub fn row_names(&self) -> &[String] {
        if self.rows.is_empty() { std::slice::from_ref(&self.name) } else { &self.rows }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    #[default]
    Location,
    Detail,
    Event,
    Encounter,
    /// The signs of an encounter that is yet to be met.
    Pending,
    Room,
    Exits,
    Contents,
    Hazard,
}

impl Topic {
    /// What its roll is called.
    pub fn word(self) -> &'static str {
        match self {
            Self::Location => "location",
            Self::Detail => "detail",
            Self::Event => "event",
            Self::Encounter | Self::Pending => "encounter",
            Self::Room => "room",
            Self::Exits => "exits",
            Self::Contents => "contents",
            Self::Hazard => "hazard",
        }
    }

    pub fn table(self) -> &'static str {
        match self {
            Self::Location => "Locations",
            Self::Detail => "Details",
            Self::Event => "Events",
            Self::Encounter | Self::Pending => "Encounters",
            Self::Room => "Rooms",
            Self::Exits => "Exits",
            Self::Contents => "Room contents",
            Self::Hazard => "Hazards",
        }
    }
}

/// The referee's note on a row of a table, which comes up with that row on every visit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RowNote {
    pub topic: Topic,
    pub row: String,
    pub text: String,
}

impl Way {
    /// Where the key to its lock is, while it is still wanted.
    pub fn key_lies(&self) -> Option<&SpotId> {
        self.exit.lock.as_ref().filter(|_| self.locked)?.lies.as_ref()
    }

    /// What the party makes of it from the room:
    /// its look, its lock, and its clue until they have been through.
    pub fn looks(&self) -> String {
        let lock = self.exit.lock.as_ref().map_or("locked", |lock| &lock.description);
        let parts = [self.description.as_str(), if self.locked { lock } else { "" }]
            .into_iter()
            .filter(|part| !part.is_empty());
        let look = Some(parts.collect::<Vec<_>>().join(", ")).filter(|look| !look.is_empty());
        sentences([
            look.as_deref().unwrap_or("a way on"),
            if self.used == 0 { &self.exit.clue } else { "" },
        ])
    }
}
