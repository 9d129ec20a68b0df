//! The ways to revamp a level, and what may come of each.

use serde::{Deserialize, Serialize};

use crate::dungeon::{LevelId, Mention};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Passages,
    Rooms,
    Edge,
    Restock,
    Reverse,
    Offshoot,
}

impl Method {
    /// In the order that they are done.
    pub const ALL: [Self; 6] =
        [Self::Passages, Self::Rooms, Self::Edge, Self::Restock, Self::Reverse, Self::Offshoot];
    pub const USUAL: [Self; 3] = [Self::Passages, Self::Rooms, Self::Restock];

    pub fn word(self) -> &'static str {
        match self {
            Self::Passages => "passages",
            Self::Rooms => "rooms",
            Self::Edge => "edge",
            Self::Restock => "restock",
            Self::Reverse => "reverse",
            Self::Offshoot => "offshoot",
        }
    }
}

pub enum RevampEvent {
    WalledUp { way: &'static str, at: WayAt },
    DoorCut([Mention; 2]),
    RoomFilled(Mention),
    RoomDivided { room: Mention, other_half: Mention },
    Restocked(Vec<Mention>),
    Reversed,
    EdgeExtended { rooms: usize },
    OffshootAdded { rooms: usize },
    NothingCameOf(Method),
    Unchanged { level: LevelId },
}

/// Where a way in a wall is, so that it can be found on the map.
pub enum WayAt {
    InAPassage(Mention),
    InAWall { wind: usize, of: Mention },
    Between([Mention; 2]),
}
