//! How what the party does moves its standing with a faction.

use super::outing::Outing;
use crate::dungeon::{Creature, Faction, Fate, Place};
use crate::event::{DealingEvent, Event, Motive};

/// The most that a faction comes to like the party for harming its enemies, or for being civil.
const MOST_FOR_NOTHING: i32 = 1;
/// The best that it thinks of those who have just killed its own.
const MOST_AFTER_BLOOD: i32 = -1;

/// Each takes the position of a faction.
impl Outing<'_, '_> {
    pub(super) fn sway(&mut self, at: usize, by: i32, motive: Motive) {
        let faction: &mut Faction = self.edit.at(at);
        let before = faction.memory.standing;
        faction.memory.sway(by);
        let name = faction.name.clone();
        let standing = faction.memory.standing;
        if standing != before {
            let is_outdated = |event: &Event| match event {
                Event::Dealing(DealingEvent::Standing { faction, .. }) => *faction == name,
                _ => false,
            };
            self.events.retain(|event| !is_outdated(event));
            self.emit(DealingEvent::Standing { faction: name, standing, motive });
        }
        if by < 0 && standing < 0 {
            self.lose_friends(at);
        }
    }

    /// Nothing so slight moves them while their dead are fresh.
    pub(super) fn please(&mut self, at: usize, motive: Motive) {
        let memory = &self.edit.factions[at].memory;
        if memory.standing < MOST_FOR_NOTHING && memory.unanswered.slain == 0 {
            self.sway(at, 1, motive);
        }
    }

    pub(super) fn shed_the_blood_of(&mut self, at: usize) {
        let standing = self.edit.factions[at].memory.standing;
        self.sway(at, (MOST_AFTER_BLOOD - standing).min(-1), Motive::Plain);
    }

    /// Its bands that had made friends with the party must be met afresh.
    fn lose_friends(&mut self, at: usize) {
        let Faction { id, name, .. } = self.edit.factions[at].clone();
        let mut friends = Vec::new();
        for (room, place) in self.edit.places.iter().enumerate() {
            let is_a_friend =
                |band: &Creature| place.played.fates.get(&band.name) == Some(&Fate::Friendly);
            friends.extend(place.survivors_of(&id).filter(is_a_friend).map(|it| (room, it.name)));
        }
        for (room, band) in &friends {
            self.edit.at::<Place>(*room).played.fates.remove(band);
        }
        if !friends.is_empty() {
            self.emit(DealingEvent::FriendsLost { faction: name });
        }
    }
}
