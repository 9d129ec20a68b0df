//! What comes of a party's dealings with those who live in an Underworld.

use crate::dungeon::{Bait, Creature, Escape, LinkKind, Mention};

pub enum DealingEvent {
    Hurt { band: Creature, left: u32 },
    MoraleIsDue,
    Carried { thing: String },
    PartedWith { thing: String },
    Roaming { from: Mention },
    MoraleHolds,
    MoraleBreaks,

    Coming { bands: Vec<Creature>, from: Mention, minutes: u64, din: Din },
    NobodyComes,
    Come { from: Mention },
    WentHome { to: Mention },
    Calmed,

    Chased { bands: Vec<Creature>, lead: i64 },
    Followed { lead: i64 },
    Escaped(Escape),
    BaitIgnored(Bait),
    Caught { bands: Vec<Creature> },

    Succeeded { faction: String, dead: String, heir: String, at: Mention },
    Broke { faction: String, dead: String },
    Standing { faction: String, standing: i32, motive: Motive },
    FriendsLost { faction: String },

    Examined { thing: String, words: String },
    Learned { kind: LinkKind, thing: String, words: String, at: Mention },
    ErrandTaken { faction: String, want: String },
    ErrandDone { faction: String },
    Promised { text: String, to: Option<String> },
    Settled { text: String, is_kept: bool },
}

/// Why a faction has changed its mind.
#[derive(Clone, Copy)]
pub enum Motive {
    /// What has just been told was done to it, or for it.
    Plain,
    EnemyHarmed,
    Robbed,
}

/// What brings the neighbours.
#[derive(Clone, Copy, PartialEq)]
pub enum Din {
    Door,
    Fight,
    Runners,
    /// The referee says so.
    Alarm,
}
