//! What the party does at a door or a wall: forcing, spiking, listening and searching.

use super::Outing;
use super::atlas::SeenExit;
use crate::dungeon::{Trick, TrickKind, Way, WayKind};
use crate::error::{Error, Result};
use crate::tables::Beast;

/// A try at a door takes about a minute, which is this many feet of walking.
const MINUTE: f64 = 24.0;

impl Outing<'_, '_> {
    /// The door that is named; or else the one that they came by, or the only one.
    fn door_called(&self, words: &str) -> Result<(SeenExit, usize)> {
        let (model, at) = (&**self.edit, self.inside()?);
        let is_a_door = |exit: &SeenExit| {
            let way = self.atlas.way_of(model, exit);
            matches!(model.ways[way].kind, WayKind::Door | WayKind::Portcullis)
                && self.atlas.is_plain_to_see(model, way)
        };
        let mut doors: Vec<SeenExit> =
            self.atlas.exits(model, at).into_iter().filter(is_a_door).collect();
        let came_by = doors.iter().position(|exit| {
            exit.ways
                .iter()
                .any(|way| Some(&model.ways[*way].id) == model.expedition.came_by.as_ref())
        });
        let exit = match (words.trim_start_matches("at "), came_by) {
            ("", Some(door)) => Some(doors.swap_remove(door)),
            ("", None) => doors.pop().filter(|_| doors.is_empty()),
            (words, _) => self.exit_called(words)?.filter(is_a_door),
        };
        let exit =
            exit.ok_or_else(|| Error::cannot("name a door that they can see, by its letter"))?;
        let way = self.atlas.way_of(model, &exit);
        Ok((exit, way))
    }

    pub(super) fn force(&mut self, words: &str) -> Result<()> {
        let (exit, _) = self.door_called(words)?;
        let way = self.check_exit(&exit, true)?;
        if !self.walk_up_to(way)? {
            return Ok(());
        }
        if self.d6("force")? > 2 {
            self.happen(format!("Exit {} holds. The noise may be heard", exit.letter), "It holds");
            return self.spend_feet(MINUTE);
        }
        self.happen(format!("They force exit {}", exit.letter), "It gives way");
        for way in &exit.ways {
            self.edit.at::<Way>(*way).locked = false;
        }
        self.take_exit(&exit, true)?;
        self.report();
        Ok(())
    }

    /// Holds open a door that they can open, or have just come through.
    pub(super) fn spike(&mut self, words: &str) -> Result<()> {
        let (exit, way) = self.door_called(words)?;
        if self.edit.expedition.spikes == 0 {
            return Err(Error::new("the party has no spikes", "give them some, under The party")
                .when_typed("give them some with: party spikes 12"));
        }
        if self.edit.expedition.came_by.as_ref() != Some(&self.edit.ways[way].id) {
            self.check_exit(&exit, false)?;
        }
        if !self.walk_up_to(way)? {
            return Ok(());
        }
        self.party().spikes -= 1;
        self.edit.at::<Way>(way).spiked = true;
        self.happen(
            format!(
                "Exit {} is spiked open; spikes left: {}",
                exit.letter, self.edit.expedition.spikes
            ),
            "You spike it open",
        );
        Ok(())
    }

    pub(super) fn listen(&mut self, words: &str) -> Result<()> {
        let (exit, way) = self.door_called(words)?;
        if !self.walk_up_to(way)? {
            return Ok(());
        }
        let keen = self.edit.expedition.elf || self.edit.expedition.dwarf;
        let hears = self.d6("listen")? <= 1 + i64::from(keen);
        let beyond = self
            .atlas
            .beyond(&self.edit.ways[way], &self.here().id)
            .into_iter()
            .flat_map(|at| self.edit.places[at].at_large());
        let is_undead = |name| {
            Beast::named(&self.rules.tables, name)
                .cell("Special")
                .is_some_and(|special| special.contains("undead"))
        };
        let bands: Vec<_> = beyond.collect();
        let (referee, players) = match bands.iter().find(|band| hears && !is_undead(&band.name)) {
            Some(band) => (
                format!("At exit {} they hear the {}", exit.letter, band.name),
                "You hear something moving",
            ),
            None if bands.is_empty() => {
                (format!("There is nothing to hear at exit {}", exit.letter), "You hear nothing")
            }
            None => (
                format!("They do not hear the {} behind exit {}", bands[0].name, exit.letter),
                "You hear nothing",
            ),
        };
        self.happen(referee, players);
        self.spend_feet(MINUTE)
    }

    /// One roll finds every secret door of the place, its pit, and its cache.
    pub(super) fn search(&mut self) -> Result<()> {
        let at = self.inside()?;
        self.tick()?;
        let finds = self.d6("search")? <= if self.edit.expedition.elf { 4 } else { 2 };
        let in_reach = |way: usize| {
            self.edit.expedition.in_pit == self.atlas.is_pit_door(self.edit, way, &self.here().id)
        };
        let mut secrets = self.atlas.exits(self.edit, at);
        secrets.retain(|exit| self.edit.ways[exit.ways[0]].is_hidden() && in_reach(exit.ways[0]));
        let pit = self.trick_in(at, TrickKind::Pit).filter(|pit| {
            !self.edit.tricks[*pit].is_known && self.edit.tricks[*pit].places[0] == self.here().id
        });
        let cache = self
            .here()
            .treasure
            .as_ref()
            .filter(|_| !self.here().looted)
            .and_then(|hoard| hoard.concealment.clone());
        match (finds, secrets.is_empty() && pit.is_none() && cache.is_none()) {
            (_, true) => {
                self.happen("A turn's search: there is nothing to find", "You find nothing")
            }
            (false, _) => self.happen("A turn's search misses what is here", "You find nothing"),
            _ => self.tell("A turn's search"),
        }
        for exit in secrets.iter().filter(|_| finds) {
            exit.ways.iter().for_each(|way| self.edit.at::<Way>(*way).found = true);
            let how = self.edit.ways[exit.ways[0]].description.clone();
            self.happen(
                format!("They find exit {}, a secret door", exit.letter),
                format!("You find a secret door. {how}").trim(),
            );
            self.look(self.threshold(exit.ways[0], self.here()));
        }
        if let Some(pit) = pit.filter(|_| finds) {
            self.edit.at::<Trick>(pit).is_known = true;
            self.happen("They find the pit", "You find a pit");
        }
        cache.into_iter().filter(|_| finds).for_each(|cache| {
            self.happen(
                format!("They come on the cache. {cache}"),
                "You find where something is hidden",
            )
        });
        self.look(self.point());
        self.end_turn(false)
    }
}
