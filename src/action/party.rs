//! What a party does in any kind of dungeon: deal with creatures, take treasure, or be put
//! somewhere.

use serde::{Deserialize, Serialize};

use crate::dungeon::{Fate, PlaceId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum PartyAction {
    Mark(Verdict),
    /// With nothing named, all that is here.
    Take {
        wanted: Vec<Wanted>,
    },
    /// With no time or rolls.
    Put {
        place: PlaceId,
    },
}

/// What the referee says has become of some creatures, such as "2 orcs fled".
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub fate: Fate,
    pub count: Option<u32>,
    /// A band's name, or enough of it. With none, all that are at large.
    pub band: Option<String>,
    /// With none, the party's.
    pub place: Option<PlaceId>,
}

impl PartyAction {
    pub fn mark_all(fate: Fate) -> Self {
        Self::Mark(Verdict { fate, count: None, band: None, place: None })
    }

    pub fn take_all() -> Self {
        Self::Take { wanted: Vec::new() }
    }
}

/// A part of a hoard.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "part", rename_all = "kebab-case")]
pub enum Wanted {
    /// So many; or with no count, all.
    Kind {
        kind: TreasureKind,
        count: Option<u32>,
    },
    GemsWorth {
        worth: u32,
        count: u32,
    },
    /// Of jewellery or of magic, by its name or enough of it.
    Piece {
        name: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TreasureKind {
    Silver,
    Gold,
    Coins,
    Gems,
    Jewellery,
    Magic,
}
