//! What happens in an Underworld. An exit is given by its letter.

use super::party::MeetingTerms;
use crate::dungeon::{Creature, Expedition, Fate, LevelId, Mention, Treasure, TrickKind};
use crate::error::Obstacle;

pub enum ExpeditionEvent {
    RestIsDue,
    Rested {
        turns: u32,
    },
    TorchLit {
        torches_left: u32,
    },
    LanternFilled {
        flasks_left: u32,
    },
    LightIsOut,
    Equipped {
        size: u32,
        party: Box<Expedition>,
    },

    DoorHeld {
        exit: String,
    },
    DoorForced {
        exit: String,
    },
    Spiked {
        exit: String,
        spikes_left: u32,
    },
    SpikeSlipped,
    Listened {
        exit: String,
        hearing: Hearing,
    },
    Searched(Searching),
    FoundSecretDoor {
        exit: String,
        how: String,
    },
    FoundPit,
    Meddled {
        deed: String,
        result: String,
    },
    /// What a thing's link does, now that it has been worked.
    Worked {
        kind: crate::dungeon::LinkKind,
        at: Mention,
    },
    /// They go through a lock whose opener they have.
    Unlocked,
    /// In place of a wanderer.
    Omen(String),
    FoundCache {
        how: String,
    },

    Fled,
    RanBlindly,
    CanRunNoFurther,
    Cornered,
    Stopped(Obstacle),
    Waylaid,
    NotThereYet(Mention),
    WentBy {
        means: Means,
        is_a_slide: bool,
    },
    FalseDoor,
    /// It went in the turn that they spent in coming to it.
    WayVanished,
    /// A row of the game's own table of events.
    Happened(String),
    FalseStairs,
    CameOut {
        entrance: Option<String>,
    },
    LevelIsWorn {
        level: LevelId,
    },
    IsOnTheSurface,
    IsIn(Mention),
    /// The look of their place as they take it to be, and each exit with its wind.
    Saw {
        look: String,
        exits: Vec<(Option<usize>, Seeming)>,
    },

    /// Of those that run on a clock.
    TrickMovedOn {
        kind: TrickKind,
        state: String,
    },
    TrickChose {
        kind: TrickKind,
        state: String,
    },
    WallShifted {
        arm: String,
    },
    /// One that the referee runs from its words.
    TrickMet {
        kind: TrickKind,
        description: String,
        running: String,
        is_seen: bool,
    },
    EdgedRoundPit,
    PitStayedShut,
    FellInPit {
        damage: Option<i64>,
        has_a_lid: bool,
        below: String,
    },
    Climbed(PitMove),
    RoomSank {
        truly: bool,
        turns: u32,
    },
    DoorFreed,
    Teleported,

    SheetBegun {
        sheet: usize,
        start: SheetStart,
    },
    MapPutWrong {
        by: TrickKind,
        from: Mention,
        to: Mention,
    },
    MapPutRight,
    SawThroughIllusion,

    Recorded {
        entered: usize,
        cleared: usize,
        looted: usize,
    },
    MustHaveFoundASecret {
        goal: Mention,
    },
    MustHavePassed {
        rooms: Vec<Mention>,
        goal: Mention,
    },

    /// For the journal alone.
    Noted {
        turn: u32,
        exploit: Exploit,
    },
}

/// Each band is given by its name.
pub enum Hearing {
    Heard(String),
    Missed(String),
    NothingThere,
}

pub enum Searching {
    Found,
    Missed,
    NothingThere,
}

#[derive(Clone, Copy)]
pub enum PitMove {
    Down,
    HauledOut,
    OutWithSpikes,
}

/// What takes a party from one spot to another that it does not adjoin.
#[derive(Clone, Copy)]
pub enum Means {
    Trick(TrickKind),
    Way { noun: &'static str },
}

/// What the party takes an exit for.
#[derive(Clone, Copy, PartialEq)]
pub enum Seeming {
    Passage,
    Door,
    SecretDoor,
    Portcullis,
    Up { noun: &'static str },
    Down { noun: &'static str },
}

/// How they came to begin a sheet of their map.
#[derive(Clone)]
pub enum SheetStart {
    Under { entrance: String },
    By { way: Seeming, from_sheet: usize },
    Sinking,
    Slide,
    Transporter,
    FirstPutDown,
    PutDown,
    AnotherLevel,
}

/// What a recap is written from.
pub enum Exploit {
    /// `theirs` is the party's own number for it, and how it looked to them.
    Entered {
        room: Mention,
        theirs: Option<(u32, String)>,
        /// What it is known by, if they saw it as it is.
        mark: Option<String>,
    },
    /// One in which there is something to be met or handled.
    CameUpon {
        passage: Mention,
    },
    WentBy {
        means: Means,
        start: SheetStart,
    },
    WentUnnoticed(TrickKind),
    Fled,
    WasPutDown,
    CameOut,
    Met {
        bands: Vec<Creature>,
        terms: MeetingTerms,
        place: Mention,
    },
    DealtWith {
        bands: Vec<Creature>,
        fate: Fate,
        is_lit: bool,
        are_any_left: bool,
    },
    Meddled {
        thing: String,
        deed: String,
        /// It is the cause of what is going on in its level.
        is_the_crux: bool,
    },
    FellInPit {
        place: Mention,
        damage: Option<i64>,
    },
    Took {
        haul: Treasure,
        worth: u64,
        from: Mention,
    },
}
