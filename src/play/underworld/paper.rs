//! What the referee says has happened, with no rolls:
//! the party is put somewhere, or a game on paper is recorded.

use std::collections::BTreeSet;

use super::Outing;
use crate::dungeon::{DeedKind, Fate, Floor, Frame, GAP_IN_A_ROUTE, Place, Way};
use crate::error::{Error, Result};
use crate::geometry::pt;

impl Outing<'_, '_> {
    /// How a place truly lies on the last sheet that was begun on its level; or on a new one.
    fn true_frame(&mut self, at: usize) -> Frame {
        let place = &self.edit.places[at];
        let (level, centre) = (place.level.clone().unwrap_or_default(), place.outline.centre());
        let sheet =
            self.edit.sheets.iter().rfind(|sheet| sheet.level == level).map(|sheet| sheet.frame);
        sheet.unwrap_or_else(|| {
            self.add_sheet(
                level,
                centre,
                if self.edit.sheets.is_empty() { "Where they began" } else { "Another part" },
            )
        })
    }

    /// `put PLACE`
    pub(super) fn put(&mut self, words: &str) -> Result<()> {
        if words.is_empty() {
            return Err(Error::new("put takes a place", "write it like: put 2-14, or put outside"));
        }
        let at = self.place_called(words)?;
        let place = &self.edit.places[at];
        let centre = place.outline.centre();
        let spot = Floor::new(&place.outline, &place.walls, &[], Vec::new()).spot(
            pt(0.2, 0.2),
            centre,
            3000,
        );
        if !place.is_surface() {
            self.party().frame = self.true_frame(at);
            if self.inside().is_err() {
                self.set_out();
            }
        }
        self.stand_in(at, spot.map_or(centre, |spot| spot.centre()));
        let party = self.party();
        (party.came_by, party.held_until, party.met) = (None, 0, Vec::new());
        self.look(self.point());
        self.note_down(DeedKind::Route, GAP_IN_A_ROUTE.into(), GAP_IN_A_ROUTE.into(), 0);
        if self.here().is_room() {
            self.note_route(self.at(), self.sketch_here());
        } else if self.inside().is_err() {
            self.tell("The party is on the surface");
        }
        self.report();
        Ok(())
    }

    /// `record 1-3 4 5 cleared 4 looted 4 5`. A bare number is on the level that was last named.
    pub(super) fn record(&mut self, words: &str) -> Result<()> {
        let (mut rooms, mut what, mut level) = (
            Vec::new(),
            "entered",
            self.here().level.clone().unwrap_or(self.edit.levels[0].id.clone()),
        );
        for word in words.split([' ', ',', ';', ':']).filter(|word| !["", "and"].contains(word)) {
            if let Some(verb) = ["entered", "cleared", "looted"]
                .into_iter()
                .find(|verb| verb.eq_ignore_ascii_case(word))
            {
                what = verb;
                continue;
            }
            let place = self.edit.room_called(&if word.contains('-') {
                word.into()
            } else {
                format!("{level}-{word}")
            })?;
            level = place.level.clone().unwrap_or(level);
            rooms.push((self.atlas.place(&place.id), what));
        }
        if rooms.is_empty() {
            return Err(Error::new(
                "record takes the rooms that were entered",
                "write it like: record 1-3 4 7 cleared 4 looted 4 7",
            ));
        }
        self.party().number += u32::from(self.inside().is_err());
        // They may go back through a room;
        // but one that is named again as cleared or looted is no further step.
        let mut walk: Vec<usize> = Vec::new();
        for (room, what) in &rooms {
            if walk.last() != Some(room) && (*what == "entered" || !walk.contains(room)) {
                walk.push(*room);
            }
        }
        let seen: BTreeSet<usize> = walk.iter().copied().collect();
        for (from, to) in [self.at()].into_iter().chain(walk.clone()).zip(walk) {
            self.trace(from, to, &seen);
        }
        for (room, what) in &rooms {
            let place = &self.edit.places[*room];
            if let Some(left) =
                place.treasure_left().filter(|left| *what == "looted" && !left.is_empty())
            {
                self.carry_off(*room, &left);
            } else if *what == "cleared" && place.has_company() {
                let names: Vec<String> = place.at_large().map(|band| band.name).collect();
                let words = format!("The {}: dealt with", crate::words::listed(&names));
                self.edit
                    .at::<Place>(*room)
                    .fates
                    .extend(names.into_iter().map(|name| (name, Fate::Cleared)));
                self.note_down(DeedKind::Meeting, words.clone(), words, 0);
            }
        }
        let count =
            |what: &str| rooms.iter().filter(|room| room.1 == what).collect::<BTreeSet<_>>().len();
        let words = format!(
            "Recorded: {} entered, {} cleared, {} looted.",
            seen.len(),
            count("cleared"),
            count("looted")
        );
        self.told.referee.insert(0, words);
        Ok(())
    }

    /// The likeliest way between two places:
    /// through no secret if that can be, and then through no room that is not known.
    fn guess_route(&self, from: usize, to: usize, named: &BTreeSet<usize>) -> Vec<usize> {
        let is_known = |place: &Place| {
            !place.is_room()
                || place.entered.is_some()
                || named.contains(&self.atlas.place(&place.id))
        };
        let by = |may_be_secret: bool, may_be_unknown: bool| {
            self.atlas.route(self.edit, from, to, |way, here| {
                (may_be_secret || !way.is_hidden()) && (may_be_unknown || is_known(here))
            })
        };
        by(false, false)
            .or_else(|| by(false, true))
            .or_else(|| by(true, false))
            .or_else(|| by(true, true))
            .unwrap_or_default()
    }

    /// Counts and draws a room, and what they most likely came to it through.
    /// The referee is told what was guessed.
    fn trace(&mut self, from: usize, to: usize, named: &BTreeSet<usize>) {
        let route = self.guess_route(from, to, named);
        let goal = self.edit.places[to].handle();
        if route.iter().any(|way| self.edit.ways[*way].is_hidden()) {
            self.tell(format!("Only a secret way leads to {goal}, so they have found it"));
        }
        let mut here = from;
        let mut places = Vec::new();
        for way in route {
            let own: &mut Way = self.edit.at(way);
            (own.used, own.found) = (own.used.saturating_add(1), own.secret);
            here =
                self.atlas.beyond(&self.edit.ways[way], &self.edit.places[here].id).unwrap_or(here);
            places.extend((here != to).then_some(here));
        }
        let unnamed =
            places.iter().filter(|at| !named.contains(at)).map(|at| &self.edit.places[*at]);
        let guessed: Vec<String> = unnamed
            .filter(|room| room.is_room() && room.entered.is_none())
            .map(Place::handle)
            .collect();
        if !guessed.is_empty() {
            self.tell(format!(
                "To reach {goal} they are taken to have passed through {}",
                crate::words::listed(&guessed)
            ));
        }
        for at in places
            .into_iter()
            .chain([to])
            .filter(|at| !self.edit.places[*at].is_surface())
            .collect::<Vec<_>>()
        {
            let (turn, frame) = (self.edit.party.turn, self.true_frame(at));
            let place: &mut Place = self.edit.at(at);
            place.used = place.used.saturating_add(1);
            place.entered.get_or_insert(turn);
            self.copy_whole(at, frame);
            if at == to || self.edit.places[at].is_room() {
                let sketch =
                    self.atlas.sketches_of(self.edit, &self.edit.places[at].id).next_back();
                self.note_route(at, sketch);
            }
        }
    }
}
