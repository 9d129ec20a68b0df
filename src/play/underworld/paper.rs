//! What the referee says has happened, with no rolls:
//! the party is put somewhere, or a game on paper is recorded.

use std::collections::BTreeSet;

use super::outing::Outing;
use crate::dungeon::{Fate, Floor, Frame, Mention, Place, PlaceId, Way};
use crate::error::{Error, Result};
use crate::event::{ExpeditionEvent, Exploit, SheetStart};
use crate::geometry::pt;
use crate::play::treasure::left_in;

impl Outing<'_, '_> {
    /// How a place truly lies on the last sheet that was begun on its level; or on a new one.
    fn true_frame(&mut self, at: usize) -> Frame {
        let place = &self.edit.places[at];
        let level = place.level.clone().unwrap_or_default();
        let centre = place.outline.centre();
        let sheet =
            self.edit.sheets.iter().rfind(|sheet| sheet.level == level).map(|sheet| sheet.frame);
        sheet.unwrap_or_else(|| {
            let is_the_first = self.edit.sheets.is_empty();
            self.add_sheet(
                level,
                centre,
                if is_the_first { SheetStart::FirstPutDown } else { SheetStart::PutDown },
            )
        })
    }

    pub(super) fn put(&mut self, place: &PlaceId) -> Result<()> {
        let at = self.position_of(place)?;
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
        party.came_by = None;
        party.held_until = 0;
        party.met = Vec::new();
        self.look(self.point());
        self.note_down(Exploit::WasPutDown);
        if self.here().is_room() {
            self.note_route(self.at(), self.sketch_here());
        } else if self.inside().is_err() {
            self.emit(ExpeditionEvent::IsOnTheSurface);
        }
        self.report();
        Ok(())
    }

    /// They may go back through a room, and so it may be in the `walk` many times.
    pub(super) fn record(
        &mut self,
        walk: &[PlaceId],
        cleared: &[PlaceId],
        looted: &[PlaceId],
    ) -> Result<()> {
        let positions = |ids: &[PlaceId]| -> Result<Vec<usize>> {
            ids.iter().map(|id| self.position_of(id)).collect()
        };
        let walk = positions(walk)?;
        let cleared = positions(cleared)?;
        let looted = positions(looted)?;
        if walk.is_empty() {
            return Err(Error::new("no room has been named", "give the rooms that were entered"));
        }
        self.party().number += u32::from(self.inside().is_err());
        let seen: BTreeSet<usize> = walk.iter().copied().collect();
        let count = |rooms: &[usize]| rooms.iter().collect::<BTreeSet<_>>().len();
        self.emit(ExpeditionEvent::Recorded {
            entered: seen.len(),
            cleared: count(&cleared),
            looted: count(&looted),
        });
        for (from, to) in [self.at()].into_iter().chain(walk.clone()).zip(walk) {
            self.trace(from, to, &seen);
        }
        for room in cleared {
            let bands = Vec::from_iter(self.edit.places[room].at_large());
            if !bands.is_empty() {
                let fates = bands.iter().map(|band| (band.name.clone(), Fate::Cleared));
                self.edit.at::<Place>(room).played.fates.extend(fates);
                self.note_down(Exploit::DealtWith {
                    bands: bands.clone(),
                    fate: Fate::Cleared,
                    is_lit: true,
                    are_any_left: false,
                });
                self.reckon(&bands, Fate::Cleared, room)?;
            }
        }
        for room in looted {
            if let Some(left) = left_in(&self.edit.places[room]) {
                self.carry_off(room, left)?;
            }
        }
        Ok(())
    }

    /// The likeliest way between two places:
    /// through no secret if that can be, and then through no room that is not known.
    fn guess_route(&self, from: usize, to: usize, named: &BTreeSet<usize>) -> Vec<usize> {
        let is_known = |place: &Place| {
            !place.is_room()
                || place.played.entered.is_some()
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
        let goal = Mention::numbered(&self.edit.places[to]);
        if route.iter().any(|way| self.edit.ways[*way].is_hidden()) {
            self.emit(ExpeditionEvent::MustHaveFoundASecret { goal: goal.clone() });
        }
        let mut here = from;
        let mut places = Vec::new();
        for way in route {
            let own: &mut Way = self.edit.at(way);
            own.used = own.used.saturating_add(1);
            own.found = own.secret;
            here =
                self.atlas.beyond(&self.edit.ways[way], &self.edit.places[here].id).unwrap_or(here);
            places.extend((here != to).then_some(here));
        }
        let unnamed =
            places.iter().filter(|at| !named.contains(at)).map(|at| &self.edit.places[*at]);
        let guessed: Vec<Mention> = unnamed
            .filter(|room| room.is_room() && room.played.entered.is_none())
            .map(Mention::numbered)
            .collect();
        if !guessed.is_empty() {
            self.emit(ExpeditionEvent::MustHavePassed { rooms: guessed, goal });
        }
        for at in places
            .into_iter()
            .chain([to])
            .filter(|at| !self.edit.places[*at].is_surface())
            .collect::<Vec<_>>()
        {
            let turn = self.edit.party.turn;
            let frame = self.true_frame(at);
            let place: &mut Place = self.edit.at(at);
            place.played.used = place.played.used.saturating_add(1);
            place.played.entered.get_or_insert(turn);
            self.copy_whole(at, frame);
            if at == to || self.edit.places[at].is_room() {
                let sketch =
                    self.atlas.sketches_of(self.edit, &self.edit.places[at].id).next_back();
                self.note_route(at, sketch);
            }
        }
    }
}
