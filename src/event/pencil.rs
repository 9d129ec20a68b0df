//! What comes of drawing. A way is given by its noun.

use crate::dungeon::{Feature, FeatureKind, Level, LevelId, Mention, PlaceKind, TrickKind};
use crate::generate::District;

pub enum PencilEvent {
    RoomDrawn {
        kind: PlaceKind,
        place: Mention,
    },
    /// With no rock in its way, it was only a door.
    PassageDrawn {
        was_in_rock: bool,
        rooms: Vec<Mention>,
    },
    DoorHung {
        way: &'static str,
        between: [Mention; 2],
    },
    WalledUp {
        way: &'static str,
    },
    Furnished {
        thing: FeatureKind,
        place: Mention,
    },
    Spread(FeatureKind),
    TrickPlaced {
        kind: TrickKind,
        place: Mention,
    },
    Labelled {
        text: String,
        level: LevelId,
    },

    /// With no `to`, it waits for a level.
    Joined {
        way: &'static str,
        from: Mention,
        to: Option<Mention>,
    },
    CameOut {
        way: &'static str,
        from: Mention,
        to: Mention,
    },
    WaitingWaysCameOut {
        count: usize,
    },
    StairsCut {
        level: LevelId,
        place: Mention,
    },
    NoRoomForStairs {
        level: LevelId,
    },

    Moved(Mention),
    Resized(Mention),
    Divided(Vec<Mention>),
    ThingMoved(FeatureKind),
    LabelMoved {
        text: String,
    },
    NoRoomFor(Vec<Feature>),
    StillLinesUp {
        way: &'static str,
        with: Mention,
    },
    NowWinds {
        way: &'static str,
        to: Mention,
    },
    DoorsLost {
        ways: Vec<&'static str>,
    },
    JoinedAfresh,

    Erased {
        place: Mention,
        had_words: bool,
    },
    AreaErased {
        rooms: usize,
        passages: usize,
        spared: Vec<Mention>,
    },
    LabelErased {
        text: String,
    },
    ThingErased(FeatureKind),
    WayErased {
        way: &'static str,
    },
    WayGone {
        way: &'static str,
        from: Mention,
    },
    TrickGone(TrickKind),

    Filled {
        district: District,
        rooms: usize,
    },
    Rolled {
        level: LevelId,
        rooms: usize,
        rooms_kept: usize,
    },
    Stocked {
        rooms: usize,
        lairs: usize,
        hoards: usize,
    },
    PartsJoined {
        passages: usize,
    },
    Renumbered {
        level: LevelId,
        entries: usize,
    },

    LevelAdded {
        level: LevelId,
        size: [i32; 2],
    },
    LevelChanged {
        level: LevelId,
        part: LevelPart,
    },
    LevelRemoved(Box<Level>),
    LevelImported {
        name: String,
        level: LevelId,
        rooms: usize,
    },
}

pub enum LevelPart {
    Name,
    Description,
    Size,
}
