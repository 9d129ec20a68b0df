//! What passes between a party and those who live in an Underworld; and the passing of days.

use serde::{Deserialize, Serialize};

use crate::dungeon::{Bait, FactionId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum DealingAction {
    /// By the position of a band among the party's company, and of one in that band.
    /// Less than nothing heals.
    Hurt {
        band: usize,
        which: usize,
        damage: i32,
    },
    Morale,
    Alarm,
    /// Those who are on their way are here now.
    Arrive,
    /// Nobody is coming, and nobody gives chase.
    Calm,
    Drop {
        bait: Bait,
    },
    /// By its position in their place.
    Examine {
        thing: usize,
    },
    Errand {
        faction: FactionId,
        is_done: bool,
    },
    Promise {
        text: String,
    },
    /// By its position.
    Settle {
        promise: usize,
        is_kept: bool,
    },
    /// Anything that is not treasure, in the referee's words.
    Carry {
        text: String,
    },
    /// By its position.
    PartWith {
        thing: usize,
    },
    Standing {
        faction: FactionId,
        standing: i32,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PassAction {
    pub days: u32,
    /// The numbers of the bulletin's lines that are not to happen.
    pub struck: Vec<u32>,
    /// Those that are rolled again, each as often as it is here.
    pub again: Vec<u32>,
    /// Without this it is only proposed.
    pub apply: bool,
}
