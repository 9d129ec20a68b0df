//! Rooms that do something to those who enter.

use super::Fitter;
use crate::dungeon::{FeatureKind, PlaceKind, TrickKind};
use crate::generate::layout::SQUARE_ROOM;
use crate::geometry::{Bounds, Point, pt};

impl Fitter<'_> {
    /// Where in a plain room a sign could stand, just off the middle so that the number can have
    /// that.
    fn spot(&self, room: usize) -> Option<Point> {
        let space = &self.draft.spaces[room];
        let is_plain = space.is_room()
            && space.kind == PlaceKind::Room
            && space.features.is_empty()
            && space.walls.is_empty();
        let is_minor = space.role == self.draft.districts[space.district].annex()
            || space.role.starts_with("warren");
        (is_plain && is_minor && self.draft.is_free(room) && space.outline.area() >= 7.0)
            .then_some(())?;
        self.draft
            .floor(room, 25)
            .spot(pt(0.8, 0.8), space.centre - pt(0, 0.55), 60)
            .map(Bounds::centre)
    }

    /// An illusion, a compulsion or a geas, in a room that must be passed through to get somewhere.
    pub(super) fn enchanted_room(&mut self, kind: TrickKind) -> Option<()> {
        let rooms = self
            .rooms
            .iter()
            .filter(|room| self.draft.spaces[**room].links.len() > 1)
            .filter_map(|room| Some((*room, self.spot(*room)?)));
        let (room, at) =
            rooms.take(4).max_by_key(|(room, _)| self.draft.spaces[*room].links.len())?;
        self.draft.spaces[room].role = match kind {
            TrickKind::IllusionRoom => "illusion room",
            TrickKind::MindControlRoom => "mind-control room",
            _ => "geas room",
        };
        self.draft.put(room, kind.sign(at));
        self.draft.device(kind, vec![room], Vec::new());
        self.draft.own(&[room]);
        Some(())
    }

    /// It throws whoever touches it as far across the level as it can.
    pub(super) fn touch_teleporter(&mut self) -> Option<()> {
        let rooms: Vec<(usize, Point)> =
            self.rooms.iter().filter_map(|room| Some((*room, self.spot(*room)?))).take(8).collect();
        let (from, others) = rooms.split_first()?;
        let to = others.iter().max_by_key(|(_, at)| at.distance(from.1) as i32)?;
        let link = self.draft.jump([from.0, to.0], [from.1, to.1], TrickKind::TouchTeleporter);
        self.draft.put(from.0, TrickKind::TouchTeleporter.sign(from.1));
        self.draft.stand(to.0, FeatureKind::Arrival, to.1);
        self.draft.device(TrickKind::TouchTeleporter, vec![from.0], vec![link]);
        self.draft.own(&[from.0, to.0]);
        Some(())
    }

    /// Built just like a true one.
    pub(super) fn false_sinking_room(&mut self) -> Option<()> {
        let mut gates = self.gates.iter().filter(|gate| {
            self.draft.is_free(gate.space)
                && self.draft.spaces[gate.space].kind != PlaceKind::Cavern
        });
        let site = gates
            .find_map(|gate| self.draft.annex_site(self.stream, gate, SQUARE_ROOM, &[1, 0, 2]))?;
        let (room, _) = self.draft.dig_cabin(&site, TrickKind::FalseSinkingRoom);
        self.draft.device(TrickKind::FalseSinkingRoom, vec![room], Vec::new());
        self.draft.own(&[room]);
        Some(())
    }
}
