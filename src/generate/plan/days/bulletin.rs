//! What happened while the party was away, and why.

use std::mem::{Discriminant, discriminant};

use crate::dungeon::{Creature, LinkKind, Mention, PlaceId};

/// A place that a line tells of.
#[derive(Clone)]
pub struct Room {
    pub id: PlaceId,
    pub mention: Mention,
}

pub struct Passing<'a> {
    pub days: u32,
    pub struck: &'a [u32],
    pub again: &'a [u32],
    /// Lines that would only do what a struck one did, and are left out with nothing said.
    pub repeats: &'a [u32],
}

pub enum News {
    Passed {
        days: u32,
        today: u32,
    },
    Line {
        number: u32,
        today: u32,
        who: String,
        what: Box<Move>,
        cause: Cause,
        rumour: Option<String>,
    },
    Struck {
        number: u32,
    },
    AllQuiet,
    /// The party had taken it on, and the faction now wants something else.
    ErrandLapsed {
        faction: String,
    },
    Renamed(Vec<Renaming>),
}

/// A room has been put to a new use, and is called after it; or has lost one.
pub struct Renaming {
    pub room: Mention,
    pub old: String,
    pub new: String,
}

/// Who does what, and where: what makes two lines the same to a referee.
#[derive(PartialEq)]
pub struct Gist {
    who: String,
    what: Discriminant<Move>,
    room: Option<PlaceId>,
}

impl News {
    /// With its line's number.
    pub fn gist(&self) -> Option<(u32, Gist)> {
        let Self::Line { number, who, what, .. } = self else { return None };
        let room = what.room().map(|room| room.id.clone());
        Some((*number, Gist { who: who.clone(), what: discriminant(what), room }))
    }
}

pub enum Move {
    TookGround(Posting),
    SetAGuard(Posting),
    BarredADoor { room: Room, toward: Room },
    SetATrap { room: Room, trap: String },
    MovedAHoard { from: Room, to: Room },
    Returned { rooms: Vec<Room> },
    Hired { room: Room, count: u32, are_paid: bool },
    Raided { rival: String, room: Room, slain: u32 },
    WasBeatenOff { from: Room, slain: u32 },
    MadeATruce { rival: String },
    SuedForPeace { room: Room, gold: u32 },
    GotItsWant { from: Room, kind: LinkKind, next: Option<Room> },
    WantsMore { next: Option<Room> },
    Left { rooms: Vec<Room>, was_owed: bool },
    Rose { room: Room, band: Creature },
    RoseInForce { rooms: Vec<Room>, leader: String },
}

impl Move {
    /// The one that it is most about.
    pub fn room(&self) -> Option<&Room> {
        match self {
            Self::TookGround(Posting { room, .. })
            | Self::SetAGuard(Posting { room, .. })
            | Self::BarredADoor { room, .. }
            | Self::SetATrap { room, .. }
            | Self::MovedAHoard { from: room, .. }
            | Self::Hired { room, .. }
            | Self::Raided { room, .. }
            | Self::WasBeatenOff { from: room, .. }
            | Self::SuedForPeace { room, .. }
            | Self::GotItsWant { from: room, .. }
            | Self::Rose { room, .. } => Some(room),
            Self::Returned { rooms }
            | Self::Left { rooms, .. }
            | Self::RoseInForce { rooms, .. } => rooms.first(),
            Self::MadeATruce { .. } | Self::WantsMore { .. } => None,
        }
    }
}

#[derive(Clone)]
pub enum Cause {
    Slain {
        count: u32,
        /// In gold pieces: what was taken from them besides.
        robbed: u64,
        at: Room,
    },
    Robbed {
        worth: u64,
        at: Room,
    },
    Trespass {
        at: Room,
    },
    DrivenOut,
    Leaderless,
    Helped,
    RaidedBy(String),
    Feud(String),
    RivalIsWeak(String),
    ShortHanded,
    Want {
        at: Room,
    },
    /// It has at last gathered its strength, to go for its want.
    Ready,
    /// The party has killed all that lived there.
    Emptied {
        at: Room,
    },
    RoomToSpare,
}

/// Some of a faction, newly housed.
pub struct Posting {
    pub room: Room,
    pub band: Creature,
    /// The room that they were drawn from. With none, they are recruits.
    pub from: Option<Room>,
}
