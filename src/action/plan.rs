//! What the referee does to the plan: its factions, its links and its things.

use serde::{Deserialize, Serialize};

use crate::dungeon::{FactionId, LevelId, LinkId, LinkKind, PlaceId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum PlanAction {
    /// Gives a plan to a level, or to each that has none.
    Plan {
        level: Option<LevelId>,
    },
    /// Says how what was going on in a level has ended. With no words, it goes on after all.
    Solve {
        level: LevelId,
        text: String,
    },
    /// Of the creatures of a place.
    AddFaction {
        name: String,
        place: PlaceId,
    },
    SetFaction {
        faction: FactionId,
        field: FactionField,
        text: String,
    },
    /// Makes a place and its creatures a faction's; or, given none, nobody's.
    Hold {
        faction: Option<FactionId>,
        place: PlaceId,
    },
    RemoveFaction {
        faction: FactionId,
    },
    AddLink {
        sort: LinkKind,
        from: PlaceId,
        to: PlaceId,
        text: String,
    },
    SetLink {
        link: LinkId,
        text: String,
    },
    RemoveLink {
        link: LinkId,
    },
    /// `thing` is its position in the place. The one after the last is a new thing.
    SetThing {
        place: PlaceId,
        thing: usize,
        field: ThingField,
        text: String,
    },
    RemoveThing {
        place: PlaceId,
        thing: usize,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FactionField {
    Name,
    About,
    Leader,
    Manner,
    Want,
    Stake,
    Fear,
    Offer,
    Greeting,
    Alarm,
}

impl FactionField {
    pub const ALL: [Self; 10] = [
        Self::Name,
        Self::About,
        Self::Leader,
        Self::Manner,
        Self::Want,
        Self::Stake,
        Self::Fear,
        Self::Offer,
        Self::Greeting,
        Self::Alarm,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::About => "about",
            Self::Leader => "leader",
            Self::Manner => "manner",
            Self::Want => "want",
            Self::Stake => "stake",
            Self::Fear => "fear",
            Self::Offer => "offer",
            Self::Greeting => "greeting",
            Self::Alarm => "alarm",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ThingField {
    Name,
    Seen,
    Closer,
    Do,
    Result,
    OrDo,
    OrResult,
    Secret,
}

impl ThingField {
    pub const ALL: [Self; 8] = [
        Self::Name,
        Self::Seen,
        Self::Closer,
        Self::Do,
        Self::Result,
        Self::OrDo,
        Self::OrResult,
        Self::Secret,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Seen => "seen",
            Self::Closer => "closer",
            Self::Do => "do",
            Self::Result => "result",
            Self::OrDo => "or-do",
            Self::OrResult => "or-result",
            Self::Secret => "secret",
        }
    }
}
