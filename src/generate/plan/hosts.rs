//! Which room a piece is laid in.

use std::ops::RangeInclusive;

use super::planner::Planner;
use super::terrain::WARNING_ROOMS;
use crate::dungeon::{Awaiting, LinkKind};

/// Far enough to be worth the walk, and near enough to be remembered.
pub const A_WALK: RangeInclusive<u32> = 2..=5;
/// In squares.
pub const CRAMPED: f64 = 3.0;

impl Planner<'_> {
    /// The referee's own rooms are left alone, unless they have asked for them to be stocked.
    pub fn may_write_in(&self, room: usize) -> bool {
        let place = self.place(room);
        let is_only_drawn = place.marks.is_drawn && place.name.is_none();
        !(place.is_the_referees() || is_only_drawn) || place.stock.awaiting != Awaiting::Nothing
    }

    /// In squares. A room on a paper map is taken to be large enough for anything.
    pub fn area(&self, room: usize) -> f64 {
        let outline = &self.place(room).outline;
        if outline.is_empty() { 100.0 } else { self.terrain.spot(room).area }
    }

    /// As the crow flies.
    pub fn squares_between(&self, one: usize, other: usize) -> u32 {
        let [one, other] = [one, other].map(|room| self.terrain.spot(room).middle);
        (one.distance(other) / 100.0) as u32
    }

    /// How badly a room would take one more piece.
    fn crowding(&self, room: usize) -> u32 {
        let place = self.place(room);
        let spot = self.terrain.spot(room);
        let drawbacks = [
            (!place.stock.creatures.is_empty(), 5),
            (place.stock.creatures.iter().any(|band| band.deadly), 12),
            (place.stock.placed, 4),
            (spot.hidden_by.is_some(), 9),
            (spot.is_tricky, 14),
            (place.played.entered.is_some(), 12),
        ];
        let drawbacks = drawbacks.into_iter().filter(|(has, _)| *has).map(|(_, weight)| weight);
        place.things.len() as u32 * 6 + drawbacks.sum::<u32>()
    }

    /// The least crowded room of a level, once each has had its `misfit` added.
    /// One with no misfit will not do at all.
    pub fn host(
        &mut self,
        level: usize,
        misfit: impl Fn(&Self, usize) -> Option<u32>,
    ) -> Option<usize> {
        let rooms = self.terrain.rooms_on(level).iter().filter(|room| self.may_write_in(**room));
        let scored: Vec<(u32, usize)> = rooms
            .filter_map(|&room| Some((misfit(self, room)? + self.crowding(room), room)))
            .collect();
        let stream = &mut self.roller.stream;
        scored.into_iter().min_by_key(|(score, _)| score * 8 + stream.die(24)).map(|(_, room)| room)
    }

    pub fn any_host(&mut self, level: usize) -> Option<usize> {
        self.host(level, |_, _| Some(0))
    }

    /// For a piece that points to `target`, and that is among no others which do.
    pub fn host_toward(&mut self, level: usize, target: usize, kind: LinkKind) -> Option<usize> {
        let away = self.terrain.distances_from(target);
        let id = self.id(target);
        let links = self.model.links.iter().filter(|link| link.to == id);
        let mut taken: Vec<usize> =
            links.filter_map(|link| self.terrain.position(&link.from)).collect();
        // It would be told of in the very room that it sends the players to.
        taken.extend(
            self.terrain.spot(target).hidden_by.map(|door| self.terrain.landmark(door.place)),
        );
        let remoteness = self.terrain.spot(target).remoteness;
        self.host(level, |planner, room| {
            let rooms = away.to(room);
            let is_met_first = planner.terrain.spot(room).remoteness <= remoteness;
            let misfit = match kind {
                _ if room == target => return None,
                LinkKind::Warning if rooms > WARNING_ROOMS => return None,
                LinkKind::Warning => rooms * 3 + if is_met_first { 0 } else { 5 },
                _ if taken.contains(&room) => return None,
                _ => (if A_WALK.contains(&rooms) { 0 } else { 4 }) + u32::from(!is_met_first),
            };
            Some(misfit)
        })
    }
}
