//! The journal: what each expedition did, as lines for a recap and as beats for its story.

use serde::{Deserialize, Serialize};

use super::{Escape, Fate, Treasure, is_default};
use crate::game::Temper;

/// Stands in the journal where the party was moved by hand.
pub const GAP_IN_A_ROUTE: &str = "…";

/// A line of the journal, from which a recap is written.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Deed {
    pub expedition: u32,
    pub turn: u32,
    pub kind: DeedKind,
    pub referee: String,
    /// Empty if they know nothing of it.
    pub players: String,
    /// Of treasure, in gold pieces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub worth: u64,
    /// For creatures that were defeated, in a game that gives it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub experience: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub beat: Option<Box<Beat>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum DeedKind {
    Route,
    Meeting,
    Treasure,
    Learned,
    /// A line of a bulletin. Its `turn` is the day.
    News,
}

/// A deed's part in the story that the players are told. It holds nothing that is kept from them.
/// Factions are given by name, since the story outlasts them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Beat {
    WentDown {
        entrance: String,
    },
    /// The `mark` is what they would know the room by, such as "the forty-foot wheel".
    Entered {
        mark: Option<String>,
    },
    Met {
        company: Company,
        is_wandering: bool,
        /// They came at an alarm.
        #[serde(default, skip_serializing_if = "is_default")]
        is_summoned: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        temper: Temper,
    },
    DealtWith {
        company: Company,
        fate: Fate,
        are_any_left: bool,
    },
    LeaderFell {
        name: String,
        faction: String,
    },
    Fled,
    Escaped(Escape),
    Caught,
    FellInPit,
    Meddled {
        thing: String,
        deed: String,
        /// It is the cause of what is going on in its level.
        #[serde(default, skip_serializing_if = "is_default")]
        is_the_crux: bool,
    },
    Took(Treasure),
    /// Such as "the brass key".
    PickedUp {
        thing: String,
    },
    ReadAClue {
        thing: String,
        words: String,
    },
    ErrandTaken {
        faction: String,
    },
    ErrandDone {
        faction: String,
    },
    Promised,
    Settled {
        is_kept: bool,
    },
}

impl Beat {
    /// Those whom the party met, or dealt with.
    pub fn company(&self) -> Option<&Company> {
        match self {
            Self::Met { company, .. } | Self::DealtWith { company, .. } => Some(company),
            _ => None,
        }
    }
}

/// Some creatures, as the party saw them. In the dark, it saw none of this.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Company {
    pub count: u32,
    /// The name of each band.
    pub kinds: Vec<String>,
    /// Such as "three tusked brutes".
    pub looks: String,
    #[serde(skip_serializing_if = "is_default")]
    pub doing: String,
    #[serde(skip_serializing_if = "is_default")]
    pub faction: Option<String>,
    /// The name of one of them, if the party has made friends with them.
    #[serde(skip_serializing_if = "is_default")]
    pub chief: Option<String>,
}
