//! The party takes an exit, or a route of them.

use super::atlas::SeenExit;
use super::outing::Outing;
use crate::action::{ExitName, Heading};
use crate::dungeon::{End, Mention, Place, SURFACE, TrickKind, Way, WayKind};
use crate::error::{Error, ErrorKind, Obstacle, Result};
use crate::event::{Event, ExpeditionEvent, Exploit, PartyEvent};
use crate::geometry::{Point, length_of, middle_of};

/// The length in feet of a flight of stairs or a ladder, beyond what is drawn of it.
const FLIGHT: f64 = 20.0;

impl Outing<'_, '_> {
    pub(super) fn go(&mut self, to: &Heading) -> Result<()> {
        match to {
            Heading::Exit(ExitName::Unnamed) if self.inside().is_err() => {
                let first = self.atlas.exits(self.edit, self.at()).into_iter().next();
                self.take_exit(&first.ok_or_else(|| Error::cannot("there is no way in"))?, false)?
            }
            Heading::Exit(name) => self.take_exit(&self.exit_called(name)?, false)?,
            Heading::Place(place) => self.march(self.position_of(place)?, usize::MAX)?,
        }
        self.report();
        Ok(())
    }

    pub(super) fn back(&mut self) -> Result<()> {
        let exit = self.atlas.way_back(self.edit)?;
        self.go(&Heading::Exit(ExitName::Letter(exit.letter)))
    }

    pub(super) fn leave(&mut self) -> Result<()> {
        self.inside()?;
        self.go(&Heading::Place(SURFACE.clone()))
    }

    /// To a place that is known, or that passages alone lead to; for so many turns at most.
    pub(super) fn march(&mut self, to: usize, turns: usize) -> Result<()> {
        let from = self.at();
        let start = self.edit.party.turn;
        let visits = self.edit.places[to].played.used;
        if from == to {
            return Err(Error::cannot("the party is there already"));
        }
        let route = self.atlas.known_route(self.edit, to).ok_or_else(|| {
            let goal = self.edit.spoken_of(&self.edit.places[to]);
            match self.edit.is_fooled() {
                true => Error::new(
                    format!("their map is wrong, and gives them no true route to {goal}"),
                    "take the exits that they choose, until they have solved it",
                ),
                false => {
                    Error::of(ErrorKind::NoRoute, format!("the party knows no route to {goal}"))
                }
            }
        })?;
        for way in &route {
            // A trick may have carried them along the next way already.
            let exit = self
                .atlas
                .exits(self.edit, self.at())
                .into_iter()
                .find(|exit| exit.ways.contains(way));
            let Some(exit) = exit.filter(|_| {
                self.edit.expedition.came_by.as_ref() != Some(&self.edit.ways[*way].id)
                    || *way == route[0]
            }) else {
                continue;
            };
            if let Err(error) = self.take_exit(&exit, false) {
                match error.kind() {
                    ErrorKind::Barred(obstacle) if *way != route[0] => {
                        self.halt(ExpeditionEvent::Stopped(obstacle.clone()))
                    }
                    _ => return Err(error),
                }
            }
            if self.at() == to || self.is_halted || (self.edit.party.turn - start) as usize >= turns
            {
                break;
            }
        }
        if self.at() != to && self.edit.places[to].played.used == visits && !self.is_fleeing {
            self.emit(ExpeditionEvent::NotThereYet(Mention::of(self.edit, &self.edit.places[to])));
        }
        Ok(())
    }

    /// Where a party stands that has come through a way into a place, or is about to leave by it.
    pub(super) fn threshold(&self, way: usize, place: &Place) -> Point {
        let door = self.atlas.doorway(self.edit, way, place);
        if door.at.is_empty() {
            return door.point_in(&place.id).unwrap_or_else(|| place.outline.centre());
        }
        let middle = middle_of(&door.at);
        let inward = -door.outward(place);
        let steps = [0.0, 0.3, -0.3].into_iter().flat_map(|aside| {
            [0.5, 0.25, 0.1]
                .map(|depth| middle + inward.scaled(depth) + inward.right().scaled(aside))
        });
        steps.into_iter().find(|point| place.outline.holds(*point, 4.0)).unwrap_or(middle)
    }

    /// Across the party's place, looking about as they go.
    fn walk_to(&mut self, to: Point) -> Result<()> {
        if self.inside().is_err() {
            return Ok(());
        }
        let bends = self.here().walk(self.point(), to);
        for leg in bends
            .windows(2)
            .filter(|_| !self.here().is_open_to_view())
            .map(<[Point]>::to_vec)
            .collect::<Vec<_>>()
        {
            let steps = (leg[0].distance(leg[1]) / 250.0).ceil().clamp(1.0, 40.0);
            (1..=steps as u32)
                .for_each(|step| self.look(leg[0].towards(leg[1], f64::from(step) / steps)));
        }
        self.edit.head().party.point = Some(to);
        self.look(to);
        self.spend_feet(length_of(&bends) / 10.0)
    }

    /// To the threshold of a way.
    /// False if wanderers come on them first, and so they do nothing there.
    pub(super) fn walk_up_to(&mut self, way: usize) -> Result<bool> {
        self.walk_to(self.threshold(way, self.here()))?;
        if self.is_waylaid {
            self.emit(ExpeditionEvent::Waylaid);
        }
        Ok(!self.is_waylaid)
    }

    pub(super) fn check_exit(&self, exit: &SeenExit, is_forcing: bool) -> Result<usize> {
        Ok(self.atlas.check_exit(self.edit, exit, is_forcing)?)
    }

    pub(super) fn take_exit(&mut self, exit: &SeenExit, is_forced: bool) -> Result<()> {
        let was_open = self.check_exit(exit, is_forced).is_ok();
        self.tick()?;
        let way = match self.atlas.check_exit(self.edit, exit, is_forced) {
            Err(Obstacle::Gone { .. }) if was_open => {
                self.halt(ExpeditionEvent::WayVanished);
                return Ok(());
            }
            way => way?,
        };
        self.party().met.clear();
        if !self.walk_up_to(way)? {
            return Ok(());
        }
        let way = self.choose_way(exit, way)?;
        let here = self.here().id.clone();

        let own = &self.edit.ways[way];
        let needs_its_spike = own.spiked
            && (!own.leaves(&here)
                || own.kind == WayKind::Portcullis
                || self.trick_with(way).is_some_and(|trick| trick.kind == TrickKind::StubbornDoor)
                    && own.from != here);
        if needs_its_spike && self.passes("spike", &self.rules.game.spike_slips)? {
            self.edit.at::<Way>(way).spiked = false;
            self.halt(ExpeditionEvent::SpikeSlipped);
            return Ok(());
        }
        if self.edit.ways[way].end == Some(End::False) {
            let is_a_door = self.edit.ways[way].is_in_a_wall();
            self.halt(if is_a_door {
                ExpeditionEvent::FalseDoor
            } else {
                ExpeditionEvent::FalseStairs
            });
            return self.spend_feet(if is_a_door { 0.0 } else { FLIGHT });
        }
        if self.edit.ways[way].locked && self.edit.ways[way].yields {
            self.edit.at::<Way>(way).locked = false;
            self.emit(ExpeditionEvent::Unlocked);
        }
        // Those who leave by a barred door have lifted its bar.
        if self.edit.ways[way].barred {
            self.edit.at::<Way>(way).barred = false;
        }
        self.cross(way)
    }

    /// Through a way, wherever it leads.
    pub(super) fn cross(&mut self, way: usize) -> Result<()> {
        let from = self.at();
        let own = self.edit.ways[way].clone();
        let Some(to) = self.atlas.beyond(&own, &self.edit.places[from].id) else {
            let what = if own.at.is_empty() {
                format!("level {}", own.to_depth.unwrap_or(0))
            } else {
                "the rest of this level".into()
            };
            return Err(Error::of(
                ErrorKind::Unbuilt { way },
                format!("that leads to {what}, which is not built yet"),
            ));
        };
        if self.edit.places[from].is_surface() {
            self.set_out();
        }
        let point = self.threshold(way, &self.edit.places[to]);
        let feet = if own.at.is_empty() {
            if own.kind == WayKind::Transporter { 0.0 } else { FLIGHT }
        } else {
            10.0
        };
        self.take_bearings(way, from, to, point);
        self.edit.at::<Way>(way).used = own.used.saturating_add(1);
        self.party().came_by = Some(own.id.clone());
        self.stand_in(to, point);
        self.be_followed(way)?;
        if self.inside().is_err() {
            self.note_down(Exploit::CameOut);
            self.halt(ExpeditionEvent::CameOut { entrance: own.leads });
            let worn =
                self.edit.levels.iter().filter(|level| crate::generate::is_worn(self.edit, level));
            let worn =
                worn.take(3).map(|level| ExpeditionEvent::LevelIsWorn { level: level.id.clone() });
            self.events.extend(worn.map(Event::from));
            return Ok(());
        }
        self.spring(way, to)?;
        self.spend_feet(feet)
    }

    pub(super) fn set_out(&mut self) {
        let party = self.party();
        party.number += 1;
        party.spent = 0;
        party.unrested = 0;
        self.kindle();
    }

    /// Counts the party into a place.
    pub(super) fn stand_in(&mut self, at: usize, point: Point) {
        let turn = self.edit.party.turn;
        let place = self.edit.at::<Place>(at);
        let id = place.id.clone();
        let level = place.level.clone();
        if level.is_some() {
            place.played.used = place.played.used.saturating_add(1);
            place.played.entered.get_or_insert(turn);
        }
        self.roller.depth = self.edit.depth_of(&self.edit.places[at]).into();
        let head = self.edit.head();
        head.party.place = id;
        head.party.point = level.map(|_| point);
        head.expedition.in_pit = false;
        head.expedition.affairs.encounter = Default::default();
    }

    /// Where the party has come to.
    pub(super) fn report(&mut self) {
        if self.inside().is_err() {
            return;
        }
        self.emit(ExpeditionEvent::IsIn(Mention::keyed(self.here())));
        for text in self.here().marks.notes.clone() {
            self.emit(PartyEvent::NoteRecalled { row: None, text });
        }
        if self.has_light() && !self.is_fleeing {
            let look =
                self.sketch_here().map(|sketch| self.edit.sketches[sketch].description.clone());
            self.emit(ExpeditionEvent::Saw {
                look: look.unwrap_or_default(),
                exits: self.exits_in_sight(),
            });
        }
    }
}
