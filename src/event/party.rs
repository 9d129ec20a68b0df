//! What befalls a party in any kind of dungeon.

use crate::dungeon::{Creature, Fate, Treasure};
use crate::game::Reaction;

pub enum PartyEvent {
    Met(Meeting),
    DealtWith {
        bands: Vec<Creature>,
        fate: Fate,
    },
    /// Its worth is in gold pieces.
    Took {
        haul: Treasure,
        worth: u64,
    },
    /// Of the place that the party has come back to.
    FriendsAreHere(Vec<Creature>),
    /// Of a treasure that has just been taken.
    WasGuarded(Vec<Creature>),
    WasHidden {
        how: String,
    },
    /// The referee's note on the party's place, or on a row that has come up.
    NoteRecalled {
        row: Option<String>,
        text: String,
    },
}

#[derive(Clone)]
pub struct Meeting {
    pub bands: Vec<Creature>,
    /// A crawl leaves these to the referee.
    pub terms: Option<MeetingTerms>,
}

/// How creatures come to be where they are met.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    AtHome,
    Wandering,
    /// At an alarm.
    Summoned,
}

#[derive(Clone)]
pub struct MeetingTerms {
    pub arrival: Arrival,
    pub is_lit: bool,
    pub is_party_surprised: bool,
    pub are_creatures_surprised: bool,
    pub feet: i64,
    pub reaction: Reaction,
    /// The faction that they are of, and the party's standing with it, which was added to that.
    pub regard: Option<(String, i32)>,
}
