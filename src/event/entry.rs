//! What comes of writing in the key, or of bringing in a pack.

use crate::action::Field;
use crate::dungeon::{Creature, Mention, Topic};
use crate::tables::Remark;

pub enum EntryEvent {
    Noted {
        on: NoteSubject,
        text: String,
    },
    NotesRubbedOut {
        on: NoteSubject,
        count: usize,
    },
    Changed {
        place: Mention,
        field: Field,
    },
    /// How the typed creatures were read.
    BandsAre(Vec<Creature>),
    NoStatLine {
        names: Vec<String>,
    },
    NoWorth {
        names: Vec<String>,
    },
    ReadAsTheWholeHoard,
    JewelleryIsApart,
    Renamed {
        name: String,
    },
    Locked(Mention),
    Unlocked(Mention),
    Restocked {
        place: Mention,
        bands: Vec<Creature>,
        has_treasure: bool,
    },
    PackReplaced {
        name: String,
    },
    PackAdded {
        name: String,
    },
    GameChanged {
        name: String,
    },
    CreatureCorrected {
        from: String,
        to: String,
        bands: usize,
    },
    WordsCorrected {
        from: String,
        to: String,
        texts: usize,
    },
    /// The packs no longer have these creatures.
    StatLinesKept {
        names: Vec<String>,
    },
    /// What the reader of packs made of one of its tables.
    TableTaken(Remark),
}

pub enum NoteSubject {
    Place(Mention),
    Row { topic: Topic, name: String },
}

impl std::fmt::Display for NoteSubject {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Place(place) => place.fmt(f),
            Self::Row { topic, name } => write!(f, "the {} \"{name}\"", topic.word()),
        }
    }
}
