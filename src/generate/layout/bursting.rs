//! Caves that have burst into the rooms beside them.

use super::damage::heap;
use super::draft::Draft;
use super::grid::{Ground, covered};
use super::plan::Door;
use crate::dice::Stream;
use crate::dungeon::{FeatureKind, PlaceKind};
use crate::geometry::{Outline, Point, cut, length_of, merge, shared_walls};

/// In hundredths of a square: the most rock that a cave can break through, and the least gap.
const THICKEST: f64 = 480.0;
const NARROWEST: f64 = 140.0;
/// In squares.
const LEAST_ROOM: f64 = 8.5;

/// Where a cavern comes nearest to a corner of a room.
struct Approach {
    cavern: usize,
    room: usize,
    line: [Point; 2],
}

impl Draft {
    pub(super) fn burst_caves(&mut self, stream: &mut Stream, count: usize) {
        let mut burst: Vec<usize> = Vec::new();
        let mut approaches = self.approaches();
        // The greatest rooms first, unless they are far off.
        approaches.sort_by_key(|Approach { room, line, .. }| {
            line[0].distance(line[1]) as i32 - self.spaces[*room].area.min(40.0) as i32 * 6
        });
        for approach in approaches {
            let district = self.spaces[approach.room].district;
            let is_wanted = burst.len() < count && !burst.contains(&district);
            if is_wanted
                && [1.0, 0.72].into_iter().any(|girth| self.burst(stream, &approach, girth))
            {
                burst.push(district);
            }
        }
    }

    fn approaches(&self) -> Vec<Approach> {
        let of_kind = |kind| {
            self.rooms().filter(move |it| self.spaces[*it].kind == kind && !self.is_inviolate(*it))
        };
        let rooms = of_kind(PlaceKind::Room).filter(|room| self.spaces[*room].area >= LEAST_ROOM);
        let rooms: Vec<_> = rooms.map(|room| (room, self.spaces[room].outline.bounds())).collect();
        let mut approaches = Vec::new();
        for cavern in of_kind(PlaceKind::Cavern) {
            let cave = &self.spaces[cavern].outline;
            let reach = cave.bounds().grown(THICKEST as i32);
            for (room, _) in rooms.iter().filter(|(_, bounds)| bounds.overlaps(reach)) {
                let corners = self.spaces[*room].outline.points().filter(|at| reach.contains(*at));
                let lines = corners.flat_map(|to| cave.points().map(move |from| [from, to]));
                let line = lines.min_by_key(|[from, to]| (*from - *to).dot(*from - *to));
                let line = line.filter(|[from, to]| from.distance(*to) < THICKEST);
                approaches.extend(line.map(|line| Approach { cavern, room: *room, line }));
            }
        }
        approaches
    }

    fn burst(&mut self, stream: &mut Stream, approach: &Approach, girth: f64) -> bool {
        let Approach { cavern, room, line: [from, to] } = *approach;
        let into = to + (self.spaces[room].centre - to).sized(35.0);
        let heaps = [(0.0, 1.5), (0.35, 1.3), (0.7, 1.45), (1.0, 1.75)]
            .map(|(share, radius)| heap(stream, from.towards(into, share), radius * girth));
        let Some(bore) = merge(&heaps).into_iter().next() else { return false };
        let is_theirs = |ground| match ground {
            Ground::Floor(space) | Ground::Edge(space) => [cavern, room].contains(&space),
            ground => ground == Ground::Rock,
        };
        let wider = bore.map(|at| at + (at - from.towards(into, 0.5)).sized(25.0));
        let is_in_a_doorway = self.exits(room).any(|(link, _)| wider.contains(link.middle));
        if is_in_a_doorway || !covered(&wider).iter().all(|(at, _)| is_theirs(self.grid.get(*at))) {
            return false;
        }
        let [cave, hall] = [cavern, room].map(|space| &self.spaces[space].outline);
        let opens = |piece: &Outline| {
            let walls = shared_walls(piece, hall);
            walls.iter().any(|wall| length_of(wall) > NARROWEST)
        };
        let Some(piece) = cut(&bore, [cave, hall]).into_iter().find(opens) else { return false };
        if !self.widen(cavern, &piece) {
            return false;
        }
        self.doorway([cavern, room], Door::Open, to, f64::INFINITY);
        let radius = (self.spaces[room].area.sqrt() * 0.42).min(2.4);
        let fall = heap(stream, into, radius);
        [room, cavern]
            .into_iter()
            .for_each(|space| self.strew(space, FeatureKind::Rockfall, &fall));
        true
    }
}
