//! Blocking and opening the ways of a worn level.

use super::Revamp;
use crate::dungeon::{HIDDEN_ROOM, Index, Mention, Model, Place, PlaceId, SURFACE, Way, WayKind};
use crate::generate::{RevampEvent, WayAt};
use crate::geometry::{Bounds, around, length_of, middle_of, pt, shared_walls};
use crate::words::wind_of;

impl Revamp<'_> {
    /// Walls up the busiest ways that have a way round, and breaks through where places share a
    /// wall.
    pub(super) fn passages(&mut self) {
        let free = self.free_places();
        let ids: Vec<PlaceId> = free.iter().map(|at| self.model.places[*at].id.clone()).collect();
        let is_free = |way: &&Way| {
            way.is_in_a_wall()
                && !way.secret
                && ids.contains(&way.from)
                && way.to.as_ref().is_some_and(|to| ids.contains(to))
        };
        let is_short = |way: &&Way| {
            length_of(&way.at) < 210.0
                && self.model.tricks.iter().all(|trick| !trick.ways.contains(&way.id))
        };
        let mut ways: Vec<Way> =
            self.model.ways.iter().filter(is_free).filter(is_short).cloned().collect();
        self.stream.shuffle(&mut ways);
        ways.sort_by_key(|way| std::cmp::Reverse(way.used));
        let mut blocked = Vec::new();
        for way in ways.iter().take(12) {
            // It must not take a secret to get round.
            let has_a_way_round = |model: &Model| {
                let index = Index::new(model);
                let to = way.to.as_ref().unwrap_or(SURFACE);
                let is_open = |other: &Way| {
                    other.id != way.id && !other.secret && !other.varies && !other.at.is_empty()
                };
                index
                    .route(&way.from, to, is_open)
                    .and(index.route(to, &way.from, is_open))
                    .is_some()
            };
            if blocked.len() < 3
                && has_a_way_round(&self.model)
                && self.attempt(|model| model.ways.retain(|other| other.id != way.id))
            {
                blocked.push([way.from.clone(), way.to.clone().unwrap_or_default()]);
                self.events
                    .push(RevampEvent::WalledUp { way: way.noun(), at: self.whereabouts(way) });
            }
        }
        let mut opened = 0;
        for (a, b) in
            free.iter().flat_map(|a| free.iter().map(move |b| (*a, *b))).filter(|(a, b)| a < b)
        {
            let [one, other] = [a, b].map(|at| &self.model.places[at]);
            let ends = [one.id.clone(), other.id.clone()];
            let is_joined = || {
                self.model.ways.iter().any(|way| ends.iter().all(|end| way.touches(end)))
                    || blocked.iter().any(|pair| pair.iter().all(|end| ends.contains(end)))
            };
            let is_hidden =
                |place: &Place| place.stock.placed || place.role.as_deref() == Some(HIDDEN_ROOM);
            if opened == 3
                || !(one.is_room() || other.is_room())
                || is_hidden(one)
                || is_hidden(other)
                || !one.outline.bounds().grown(5).overlaps(other.outline.bounds())
                || is_joined()
                // A door cannot stand in a rail, over a drop.
                || !one.brink_with(other).is_empty()
            {
                continue;
            }
            let Some(wall) = shared_walls(&one.outline, &other.outline)
                .into_iter()
                .find(|wall| wall.len() == 2 && length_of(wall) >= 99.0)
            else {
                continue;
            };
            let at = around(
                &wall,
                wall[0]
                    + (wall[1] - wall[0])
                        .sized(50.0 + ((length_of(&wall) - 99.0) / 200.0).floor() * 100.0),
                100.0,
            );
            let way = Way {
                id: self.fresh_way_id(),
                from: ends[0].clone(),
                to: Some(ends[1].clone()),
                kind: WayKind::Door,
                at,
                ..Way::default()
            };
            let doorstep = Bounds::about(middle_of(&way.at), pt(0.8, 0.8));
            if [one, other]
                .iter()
                .all(|place| place.features.iter().all(|feature| !feature.is_in_the_way(doorstep)))
                && self.attempt(|model| model.ways.push(way))
            {
                opened += 1;
                self.events.push(RevampEvent::DoorCut(self.both(&ends)));
            }
        }
    }

    fn whereabouts(&self, way: &Way) -> WayAt {
        let ends = [way.from.clone(), way.to.clone().unwrap_or_default()];
        let [from, to] = ends.each_ref().map(|id| self.model.place(id));
        let middle = middle_of(&way.at);
        match [from, to].into_iter().filter(|end| end.key.is_some()).collect::<Vec<_>>()[..] {
            [] => WayAt::InAPassage(Mention::at(&self.model, from, middle)),
            [room] => WayAt::InAWall {
                wind: wind_of(way.outward(room).heading()),
                of: Mention::keyed(room),
            },
            _ => WayAt::Between(self.both(&ends)),
        }
    }

    fn both(&self, ends: &[PlaceId; 2]) -> [Mention; 2] {
        ends.each_ref().map(|id| Mention::of(&self.model, self.model.place(id)))
    }
}
