//! What happened while the party was away, and why.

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
}

pub enum Move {
    TookGround(Posting),
    SetAGuard(Posting),
    BarredADoor { room: Room, toward: Room },
    SetATrap { room: Room, trap: String },
    MovedAHoard { from: Room, to: Room },
    Returned { room: Room },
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

#[derive(Clone)]
pub enum Cause {
    Slain {
        count: u32,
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
