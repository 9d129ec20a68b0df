//! What comes of an Underworld's growing. A revamp's events are `generate`'s own.

use crate::dungeon::{LevelId, Mention};

pub enum GrowthEvent {
    Extended {
        built: Vec<BuiltLevel>,
        ways_waiting: usize,
    },
    Offshoot {
        built: Vec<BuiltLevel>,
        of: LevelId,
    },
    Between {
        built: Vec<BuiltLevel>,
        under: LevelId,
    },
    UnderConstruction {
        level: LevelId,
        passages: usize,
    },
    Finished {
        level: LevelId,
        rooms: usize,
    },
    /// The new level was stocked to answer the party's habits.
    Steered {
        danger: Mention,
        hoard: Mention,
    },
}

pub struct BuiltLevel {
    pub id: LevelId,
    pub name: String,
    pub rooms: usize,
}
