//! The rooms that a party could not come to without finding a secret.

use std::collections::BTreeSet;

use super::{Index, Level, Place};

impl<'a> Index<'a> {
    /// Those of a level's rooms that only hidden ways join to its ways up and down.
    pub fn hidden_rooms(&self, level: &Level) -> Vec<&'a Place> {
        let places = self.places_on(level);
        let open_to = |place: &'a Place| {
            let ways = self.ways_of(place).iter().filter(|way| !way.is_hidden());
            ways.filter_map(|way| way.beyond(&place.id)).map(|id| self.place(id))
        };
        let is_a_way_in =
            |place: &&'a Place| open_to(place).any(|other| other.level != place.level);
        let mut waiting: Vec<&Place> = places.iter().copied().filter(is_a_way_in).collect();
        // A level that is being drawn may have no way in yet.
        waiting.extend(places.first().filter(|_| waiting.is_empty()));
        let mut reached = BTreeSet::new();
        while let Some(place) = waiting.pop() {
            if place.level.as_ref() == Some(&level.id) && reached.insert(&place.id) {
                waiting.extend(open_to(place));
            }
        }
        let mut hidden = places.to_vec();
        hidden.retain(|place| place.is_room() && !reached.contains(&place.id));
        hidden.sort_by_key(|place| place.rank());
        hidden
    }
}
