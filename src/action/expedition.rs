//! What a party does in an Underworld.

use serde::{Deserialize, Serialize};

use crate::dungeon::PlaceId;
use crate::words::WINDS;

/// With `build`, a way that is unbuilt has its level built first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum ExpeditionAction {
    Go {
        to: Heading,
        build: bool,
    },
    Back,
    Leave,
    Flee {
        to: Option<Heading>,
        build: bool,
    },
    Force {
        exit: ExitName,
        build: bool,
    },
    Spike {
        exit: ExitName,
    },
    Listen {
        exit: ExitName,
    },
    Search,
    Touch,
    /// By the position of a thing in their place, and of one of its acts.
    Meddle {
        thing: usize,
        act: usize,
    },
    Climb,
    Haul,
    /// With no number: a turn, or until a sinking room's door is free.
    Rest {
        turns: Option<u32>,
    },
    Equip(Outfit),
    /// They see through an illusion, or put their map right.
    Solve,
    /// A game that was played on paper.
    Record {
        walk: Vec<PlaceId>,
        cleared: Vec<PlaceId>,
        looted: Vec<PlaceId>,
    },
}

impl ExpeditionAction {
    /// Its `build`, if it has one.
    pub fn build(&mut self) -> Option<&mut bool> {
        match self {
            Self::Go { build, .. } | Self::Flee { build, .. } | Self::Force { build, .. } => {
                Some(build)
            }
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Heading {
    Exit(ExitName),
    Place(PlaceId),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ExitName {
    Letter(String),
    /// One of the eight, from north, as the party believes them to lie.
    Wind(usize),
    Up,
    Down,
    /// Whichever is the obvious one.
    Unnamed,
}

impl ExitName {
    pub fn word(&self) -> &str {
        match self {
            Self::Letter(letter) => letter,
            Self::Wind(wind) => WINDS[wind % WINDS.len()],
            Self::Up => "up",
            Self::Down => "down",
            Self::Unnamed => "",
        }
    }
}

/// Who is in the party, and what they carry. What is not given stays as it is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Outfit {
    pub size: Option<u32>,
    pub torches: Option<u32>,
    pub oil: Option<u32>,
    pub spikes: Option<u32>,
    pub elf: Option<bool>,
    pub dwarf: Option<bool>,
    pub laden: Option<bool>,
}
