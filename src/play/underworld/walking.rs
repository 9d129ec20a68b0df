//! The party takes an exit, or a route of them.

use super::Outing;
use super::atlas::SeenExit;
use crate::dungeon::PARTY_IS_IN;
use crate::dungeon::{DeedKind, End, Place, SURFACE, TrickKind, Way, WayKind};
use crate::error::{Error, Result};
use crate::geometry::{Point, length_of, middle_of};

/// The length in feet of a flight of stairs or a ladder, beyond what is drawn of it.
const FLIGHT: f64 = 20.0;

impl Outing<'_, '_> {
    /// `go` with an exit, or a place.
    pub(super) fn go(&mut self, words: &str) -> Result<()> {
        let first = || self.atlas.exits(self.edit, self.at()).into_iter().next();
        match if words.is_empty() && self.inside().is_err() {
            first()
        } else {
            self.exit_called(words)?
        } {
            Some(exit) => self.take_exit(&exit, false)?,
            None => self.march(self.place_called(words.trim_start_matches("to "))?, usize::MAX)?,
        }
        self.report();
        Ok(())
    }

    pub(super) fn back(&mut self) -> Result<()> {
        let exit = self.atlas.way_back(self.edit)?;
        self.go(&exit.letter)
    }

    pub(super) fn leave(&mut self) -> Result<()> {
        self.inside()?;
        self.go(SURFACE)
    }

    /// A bare number is a room of the level that the party is on.
    pub(super) fn place_called(&self, typed: &str) -> Result<usize> {
        let typed = typed.trim().trim_start_matches("room ");
        if ["out", "outside", SURFACE].contains(&typed.to_lowercase().as_str()) {
            return Ok(self.atlas.place(SURFACE));
        }
        let level = self.here().level.as_ref().filter(|_| !typed.contains(['-', ' ', '.']));
        let name = level.map_or(typed.into(), |level| format!("{level}-{typed}"));
        let known = self.atlas.find(&name).filter(|at| self.edit.places[*at].handle() == name);
        known.map_or_else(
            || self.edit.room_called(&name).map(|place| self.atlas.place(&place.id)),
            Ok,
        )
    }

    /// To a place that is known, or that passages alone lead to; for so many turns at most.
    pub(super) fn march(&mut self, to: usize, turns: usize) -> Result<()> {
        let (from, start, visits) = (self.at(), self.edit.party.turn, self.edit.places[to].used);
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
                false => Error::new(
                    format!("the party knows no route to {goal}"),
                    "take an exit; or put them there",
                )
                .when_typed("take an exit by its letter; or skip the journey with: put PLACE"),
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
            match self.take_exit(&exit, false) {
                Err(error)
                    if *way == route[0] || self.unbuilt.is_some() || !error.is_a_refusal() =>
                {
                    return Err(error);
                }
                Err(error) => self.happen(format!("They stop: {error}"), ""),
                Ok(()) => {}
            }
            if self.at() == to || self.is_halted || (self.edit.party.turn - start) as usize >= turns
            {
                break;
            }
        }
        if self.at() != to && self.edit.places[to].used == visits && !self.is_fleeing {
            self.tell(format!(
                "They have not reached {} yet",
                self.edit.spoken_of(&self.edit.places[to])
            ));
        }
        Ok(())
    }

    /// Where a party stands that has come through a way into a place, or is about to leave by it.
    pub(super) fn threshold(&self, way: usize, place: &Place) -> Point {
        let door = self.atlas.doorway(self.edit, way, place);
        if door.at.is_empty() {
            return door.point_in(&place.id).unwrap_or_else(|| place.outline.centre());
        }
        let (middle, inward) = (middle_of(&door.at), -door.outward(place));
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
            self.tell("They get no further");
        }
        Ok(!self.is_waylaid)
    }

    pub(super) fn check_exit(&self, exit: &SeenExit, is_forcing: bool) -> Result<usize> {
        self.atlas.check_exit(self.edit, exit, is_forcing)
    }

    pub(super) fn take_exit(&mut self, exit: &SeenExit, is_forced: bool) -> Result<()> {
        self.tick()?;
        let way = self.check_exit(exit, is_forced)?;
        self.party().met.clear();
        if !self.walk_up_to(way)? {
            return Ok(());
        }
        let (way, here) = (self.choose_way(exit, way)?, self.here().id.clone());

        let own = &self.edit.ways[way];
        let needs_its_spike = own.spiked
            && (!own.leaves(&here)
                || own.kind == WayKind::Portcullis
                || self.trick_with(way).is_some_and(|trick| trick.kind == TrickKind::StubbornDoor)
                    && own.from != here);
        if needs_its_spike && self.d6("spike")? >= 5 {
            self.edit.at::<Way>(way).spiked = false;
            self.happen(
                "The spike has slipped, and the door has swung shut",
                "The spike has slipped, and the door is shut",
            );
            return Ok(());
        }
        if self.edit.ways[way].end == Some(End::False) {
            let is_a_door = !self.edit.ways[way].at.is_empty();
            let words = if is_a_door {
                "There is bare rock behind the door"
            } else {
                "The steps end at a blank wall"
            };
            self.happen(format!("It is false. {words}"), words);
            return self.spend_feet(if is_a_door { 0.0 } else { FLIGHT });
        }
        self.cross(way)
    }

    /// Through a way, wherever it leads.
    pub(super) fn cross(&mut self, way: usize) -> Result<()> {
        let (from, own) = (self.at(), self.edit.ways[way].clone());
        let Some(to) = self.atlas.beyond(&own, &self.edit.places[from].id) else {
            self.unbuilt = Some(way);
            let what = if own.at.is_empty() {
                format!("level {}", own.to_depth.unwrap_or(0))
            } else {
                "the rest of this level".into()
            };
            return Err(Error::new(
                format!("that leads to {what}, which is not built yet"),
                "walk them to it, and take that exit",
            )
            .when_typed("to build it and go on, add the word: build"));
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
        if self.inside().is_err() {
            self.note_down(
                DeedKind::Route,
                "out to the surface".into(),
                "out to the surface".into(),
                0,
            );
            self.happen(
                format!(
                    "The party comes out{}",
                    own.leads.map(|name| format!(" at {name}")).unwrap_or_default()
                ),
                "You are out",
            );
            let worn =
                self.edit.levels.iter().filter(|level| crate::generate::is_worn(self.edit, level));
            let worn: Vec<String> = worn
                .take(3)
                .map(|level| format!("Level {} is worn, and a revamp would freshen it", level.id))
                .collect();
            worn.into_iter().for_each(|words| self.tell(words));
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
        let (turn, place) = (self.edit.party.turn, self.edit.at::<Place>(at));
        let (id, level) = (place.id.clone(), place.level.clone());
        if level.is_some() {
            place.used = place.used.saturating_add(1);
            place.entered.get_or_insert(turn);
        }
        self.roller.depth = self.edit.depth_of(&self.edit.places[at]).into();
        let head = self.edit.head();
        (head.party.place, head.party.point, head.expedition.in_pit) =
            (id, level.map(|_| point), false);
    }

    /// Where the party has come to.
    pub(super) fn report(&mut self) {
        if self.inside().is_ok() {
            let here = self.here();
            let referee = format!("{PARTY_IS_IN}{}", here.in_the_key());
            let seen =
                self.sketch_here().map(|sketch| self.edit.sketches[sketch].description.clone());
            let notes: Vec<String> =
                here.notes.iter().map(|note| format!("Your note: {note}")).collect();
            self.tell(referee);
            notes.into_iter().for_each(|note| self.tell(note));
            if self.has_light() && !self.is_fleeing {
                self.say(seen.unwrap_or_default());
                self.say(self.exits_in_sight());
            }
        }
    }
}
