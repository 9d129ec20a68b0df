//! What the party does at a door: forcing, spiking and listening.

use super::atlas::SeenExit;
use super::outing::Outing;
use crate::action::ExitName;
use crate::dungeon::{Creature, Way, WayKind};
use crate::error::{Error, ErrorKind, Result};
use crate::event::{ExpeditionEvent, Hearing};
use crate::tables::{Beast, Nature};

/// A try at a door takes about a minute, which is this many feet of walking.
const MINUTE: f64 = 24.0;

impl Outing<'_, '_> {
    /// The door that is named; or else the one that they came by, or the only one.
    fn door_called(&self, name: &ExitName) -> Result<SeenExit> {
        let model = &**self.edit;
        let is_a_door = |exit: &SeenExit| {
            let way = self.atlas.way_of(model, exit);
            matches!(model.ways[way].kind, WayKind::Door | WayKind::Portcullis)
                && self.atlas.is_plain_to_see(model, way)
        };
        let is_behind_them = |exit: &SeenExit| {
            exit.ways
                .iter()
                .any(|way| Some(&model.ways[*way].id) == model.expedition.came_by.as_ref())
        };
        let mut doors = self.atlas.exits(model, self.inside()?);
        doors.retain(is_a_door);
        let door = match (name, doors.iter().position(is_behind_them)) {
            (ExitName::Unnamed, Some(behind)) => Some(doors.swap_remove(behind)),
            (ExitName::Unnamed, None) => doors.pop().filter(|_| doors.is_empty()),
            _ => Some(self.exit_called(name)?).filter(is_a_door),
        };
        door.ok_or_else(|| Error::cannot("name a door that they can see, by its letter"))
    }

    pub(super) fn force(&mut self, name: &ExitName) -> Result<()> {
        let door = self.door_called(name)?;
        let way = self.check_exit(&door, true)?;
        if !self.walk_up_to(way)? {
            return Ok(());
        }
        let exit = door.letter.clone();
        if !self.passes("force", &self.rules.game.force)? {
            self.halt(ExpeditionEvent::DoorHeld { exit });
            self.raise(crate::event::Din::Door, None)?;
            return self.spend_feet(MINUTE);
        }
        self.halt(ExpeditionEvent::DoorForced { exit });
        for way in &door.ways {
            let way: &mut Way = self.edit.at(*way);
            way.locked = false;
            way.barred = false;
        }
        self.take_exit(&door, true)?;
        if self.inside().is_ok() {
            self.raise(crate::event::Din::Door, None)?;
        }
        self.report();
        Ok(())
    }

    /// Holds open a door that they can open, or have just come through.
    pub(super) fn spike(&mut self, name: &ExitName) -> Result<()> {
        let door = self.door_called(name)?;
        let way = self.atlas.way_of(self.edit, &door);
        if self.edit.expedition.spikes == 0 {
            return Err(Error::of(ErrorKind::NoSpikes, "the party has no spikes"));
        }
        if self.edit.expedition.came_by.as_ref() != Some(&self.edit.ways[way].id) {
            self.check_exit(&door, false)?;
        }
        if !self.walk_up_to(way)? {
            return Ok(());
        }
        self.party().spikes -= 1;
        self.edit.at::<Way>(way).spiked = true;
        let spikes_left = self.edit.expedition.spikes;
        self.halt(ExpeditionEvent::Spiked { exit: door.letter, spikes_left });
        Ok(())
    }

    pub(super) fn listen(&mut self, name: &ExitName) -> Result<()> {
        let door = self.door_called(name)?;
        let way = self.atlas.way_of(self.edit, &door);
        if !self.walk_up_to(way)? {
            return Ok(());
        }
        let game = &self.rules.game;
        let is_keen = self.edit.expedition.elf || self.edit.expedition.dwarf;
        let hears =
            self.passes("listen", if is_keen { &game.listen_keenly } else { &game.listen })?;
        let beyond = self.atlas.beyond(&self.edit.ways[way], &self.here().id);
        let bands: Vec<Creature> =
            beyond.into_iter().flat_map(|at| self.edit.places[at].at_large()).collect();
        let is_heard = |band: &&Creature| {
            hears && Beast::named(&self.rules.tables, &band.name).nature() != Nature::Undead
        };
        let hearing = match (bands.iter().find(is_heard), bands.first()) {
            (Some(band), _) => Hearing::Heard(band.name.clone()),
            (None, Some(band)) => Hearing::Missed(band.name.clone()),
            (None, None) => Hearing::NothingThere,
        };
        self.halt(ExpeditionEvent::Listened { exit: door.letter, hearing });
        self.spend_feet(MINUTE)
    }
}
