//! A trick: places and ways that work together to fool or harm the party.

use serde::{Deserialize, Serialize};

use super::{Way, is_default};
use crate::dungeon::{LevelId, PlaceId, TrickId, WayId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Trick {
    pub id: TrickId,
    pub kind: TrickKind,
    pub level: LevelId,
    /// The first is where the key tells of it.
    pub places: Vec<PlaceId>,
    pub ways: Vec<WayId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    /// Of an illusion room: what it seems to hold, as the players are told it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub semblance: String,
    /// What sets this one apart from others of its kind, such as a pit's `lid`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub variants: Vec<String>,
    /// Of a distortion: how many feet long it seems.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seems: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub states: Vec<State>,
    /// Which of them it is in now.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: usize,
    /// The name of the 1d6 that picks a state at each use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: Option<String>,
    /// The dice for how many turns pass before it goes on to its next state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Option<String>,
    /// The turn on which it next does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub due: Option<u32>,
    /// It has put the party's map wrong.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_fooled: bool,
    /// The party has found it out, and is caught by it no more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_known: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct State {
    pub name: String,
    /// The faces of the trick's roll that bring it about.
    #[serde(skip_serializing_if = "is_default")]
    pub on: Vec<u32>,
    /// The varying ways that are there in this state.
    pub opens: Vec<WayId>,
}

impl Trick {
    /// With no id, place or way yet.
    pub fn new(kind: TrickKind, level: LevelId) -> Self {
        Self {
            id: TrickId::default(),
            kind,
            level,
            places: Vec::new(),
            ways: Vec::new(),
            description: String::new(),
            semblance: String::new(),
            variants: Vec::new(),
            seems: None,
            states: Vec::new(),
            state: 0,
            roll: None,
            turns: None,
            due: None,
            has_fooled: false,
            is_known: false,
        }
    }

    /// Of a pit.
    pub fn has_a_lid(&self) -> bool {
        self.variants.iter().any(|variant| variant == "lid")
    }

    /// Whether one of its varying ways is there now.
    pub fn opens(&self, way: &Way) -> bool {
        self.states.get(self.state).is_none_or(|now| now.opens.contains(&way.id))
    }

    /// The states that it is in or can come to.
    pub fn possible_states(&self) -> impl Iterator<Item = &State> {
        let comes = |(number, state): &(usize, &State)| {
            *number == self.state
                || self.turns.is_some()
                || (self.roll.is_some() && state.on.iter().any(|face| (1..=6).contains(face)))
        };
        self.states.iter().enumerate().filter(comes).map(|(_, state)| state)
    }
}

macro_rules! kinds {
    ($($kind:ident $word:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub enum TrickKind {
            $(#[serde(rename = $word)] $kind,)*
        }

        impl TrickKind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its name in packs and in JSON.
            pub fn word(self) -> &'static str {
                match self { $(Self::$kind => $word,)* }
            }
        }
    };
}

kinds! {
    WedgeRoom "wedge-room",
    RoomMaze "room-maze",
    SlantingPassage "slanting-passage",
    Distortion "distortion",
    NaturalPassage "natural-passage",
    DeadEnd "dead-end",
    FalseDoor "false-door",
    OneWayDoor "one-way-door",
    StubbornDoor "stubborn-door",
    FleetingDoor "fleeting-door",
    FickleDoor "fickle-door",
    ShiftingWall "shifting-wall",
    Nexus "nexus",
    Pit "pit",
    Trapdoor "trapdoor",
    Slide "slide",
    GentleSlope "gentle-slope",
    RandomStairs "random-stairs",
    FalseStairs "false-stairs",
    DoublingStairs "doubling-stairs",
    TrapStairs "trap-stairs",
    Transporter "transporter",
    TransporterPassage "transporter-passage",
    TouchTeleporter "touch-teleporter",
    SinkingRoom "sinking-room",
    FalseSinkingRoom "false-sinking-room",
    IllusionRoom "illusion-room",
    MindControlRoom "mind-control-room",
    GeasRoom "geas-room",
    Bolthole "bolthole",
}

impl TrickKind {
    /// What a referee calls it.
    pub fn name(self) -> String {
        crate::words::capitalised(
            &self
                .word()
                .replace('-', " ")
                .replace("one way", "one-way")
                .replace("mind control", "mind-control"),
        )
    }

    /// It has rooms of its own, whose shapes it depends on.
    pub fn is_built_whole(self) -> bool {
        matches!(
            self,
            Self::WedgeRoom | Self::RoomMaze | Self::Nexus | Self::Bolthole | Self::FickleDoor
        )
    }

    /// Its sign stands for a flight of stairs, or a ramp.
    pub fn is_a_flight(self) -> bool {
        use TrickKind::*;
        matches!(
            self,
            Slide | GentleSlope | RandomStairs | FalseStairs | DoublingStairs | TrapStairs
        )
    }

    pub fn is_a_door(self) -> bool {
        use TrickKind::*;
        matches!(self, FalseDoor | OneWayDoor | StubbornDoor | FleetingDoor | FickleDoor)
    }
}
