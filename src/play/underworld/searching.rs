//! A turn's search. One roll finds every secret door of the place, its pit, and its cache.

use super::clock::Spent;
use super::outing::Outing;
use crate::dungeon::{Trick, TrickKind, Way};
use crate::error::Result;
use crate::event::{ExpeditionEvent, Searching};
use crate::play::treasure::left_in;

impl Outing<'_, '_> {
    pub(super) fn search(&mut self) -> Result<()> {
        let at = self.inside()?;
        self.tick()?;
        let game = &self.rules.game;
        let chance = if self.edit.expedition.elf { &game.search_keenly } else { &game.search };
        let finds = self.passes("search", chance)?;

        let is_in_reach = |way: usize| {
            self.edit.expedition.in_pit == self.atlas.is_pit_door(self.edit, way, &self.here().id)
        };
        let mut secrets = self.atlas.exits(self.edit, at);
        secrets
            .retain(|exit| self.edit.ways[exit.ways[0]].is_hidden() && is_in_reach(exit.ways[0]));
        let pit = self.pit_here().filter(|pit| !self.edit.tricks[*pit].is_known);
        let cache = left_in(self.here()).and_then(|hoard| hoard.concealment);

        if secrets.is_empty() && pit.is_none() && cache.is_none() {
            self.halt(ExpeditionEvent::Searched(Searching::NothingThere));
        } else if !finds {
            self.halt(ExpeditionEvent::Searched(Searching::Missed));
        } else {
            self.halt(ExpeditionEvent::Searched(Searching::Found));
            for door in secrets {
                door.ways.iter().for_each(|way| self.edit.at::<Way>(*way).found = true);
                let how = self.edit.ways[door.ways[0]].description.clone();
                self.emit(ExpeditionEvent::FoundSecretDoor { exit: door.letter, how });
                self.look(self.threshold(door.ways[0], self.here()));
            }
            if let Some(pit) = pit {
                self.edit.at::<Trick>(pit).is_known = true;
                self.emit(ExpeditionEvent::FoundPit);
            }
            if let Some(how) = cache {
                self.emit(ExpeditionEvent::FoundCache { how });
            }
        }
        self.look(self.point());
        self.end_turn(Spent::Working)
    }

    /// The position of the pit whose mouth is in the party's place.
    pub(super) fn pit_here(&self) -> Option<usize> {
        self.trick_in(self.at(), TrickKind::Pit)
            .filter(|pit| self.edit.tricks[*pit].places[0] == self.here().id)
    }
}
