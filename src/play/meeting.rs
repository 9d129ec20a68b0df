//! A meeting: who is met, and on what terms.

use crate::dungeon::Place;
use crate::error::Result;
use crate::event::{Arrival, Meeting, MeetingTerms};
use crate::game::{Game, Reaction};
use crate::tables::Roller;

impl Meeting {
    /// With whoever is at large in a place, if anyone is.
    pub(super) fn in_the_lair(place: &Place) -> Option<Self> {
        place.has_company().then(|| Self { bands: place.at_large().collect(), terms: None })
    }
}

/// How two sides come upon each other.
pub struct Approach {
    pub arrival: Arrival,
    pub is_lit: bool,
    /// Where the walls are near.
    pub most_feet: Option<i64>,
    /// Their faction, and the party's standing with it.
    pub regard: Option<(String, i32)>,
}

impl Approach {
    /// Surprise on each side, the distance, and the reaction.
    pub fn roll(self, roller: &mut Roller, game: &Game) -> Result<MeetingTerms> {
        let is_party_surprised = game.surprise.is_met(roller, "surprise")?;
        let are_creatures_surprised = game.surprise.is_met(roller, "surprise")?;
        let distance = match is_party_surprised || are_creatures_surprised {
            true => &game.distance_if_surprised,
            false => &game.distance,
        };
        Ok(MeetingTerms {
            arrival: self.arrival,
            is_lit: self.is_lit,
            is_party_surprised,
            are_creatures_surprised,
            feet: roller.throw("distance", distance)?.min(self.most_feet.unwrap_or(i64::MAX)),
            reaction: Reaction::roll(
                roller,
                self.regard.as_ref().map_or(0, |(_, standing)| *standing),
            )?,
            regard: self.regard,
        })
    }
}
