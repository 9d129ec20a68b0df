//! What has happened to the buildings: choked doorways, and corners that have fallen in.

use super::draft::Draft;
use super::grid::{Ground, under};
use super::plan::Door;
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind, PlaceKind};
use crate::geometry::{Bounds, Outline, Point, bearing, cut, overlap};

/// In hundredths of a square: how far from a course a doorway may be choked by it.
const CHOKING_REACH: std::ops::Range<f64> = 190.0..520.0;
/// In squares: a smaller room has no corner to spare.
const LARGE: f64 = 15.0;

/// An uneven ring.
pub(super) fn heap(stream: &mut Stream, centre: Point, radius: f64) -> Outline {
    let corner =
        |step: i32| centre + bearing(f64::from(step * 24), radius * stream.real(0.68, 1.12));
    (0..15).map(corner).collect::<Vec<_>>().into()
}

impl Draft {
    /// Only those that there is a way round.
    pub(super) fn choke_doors_near(&mut self, stream: &mut Stream, line: &[Point], count: usize) {
        let mut choked: Vec<Point> = Vec::new();
        for number in stream.shuffled(self.old_links..self.links.len()) {
            let link = self.links[number].clone();
            let gap = || line.iter().map(|at| at.distance(link.middle)).fold(f64::MAX, f64::min);
            let is_sturdy = |space: &usize| {
                let own = &self.spaces[*space];
                let has_other_ways = own.links.len() > if own.is_room() { 2 } else { 1 };
                has_other_ways && own.kind != PlaceKind::Cavern && !self.is_inviolate(*space)
            };
            let is_fit = choked.len() < count
                && link.door == Door::Plain
                && link.is_plain()
                && link.ends.iter().all(is_sturdy)
                && self.spaces[link.ends[0]].links.contains(&number)
                && CHOKING_REACH.contains(&gap())
                && choked.iter().all(|other| other.distance(link.middle) > 900.0)
                && self.detour(link.ends, &[number], &[]).is_some();
            if !is_fit {
                continue;
            }
            choked.push(link.middle);
            let heap = heap(stream, link.middle, 0.8);
            for end in link.ends {
                self.spaces[end].links.retain(|kept| *kept != number);
                self.spaces[end].is_wanted = true;
                self.strew(end, FeatureKind::Blockage, &heap);
            }
            self.links[number].ends = [link.ends[0]; 2];
        }
    }

    pub(super) fn strew(&mut self, space: usize, kind: FeatureKind, ground: &Outline) {
        if let Some(part) = overlap(&self.spaces[space].outline, ground).into_iter().next() {
            self.sweep(space, ground);
            self.put(space, Feature::spread(kind, part));
        }
    }

    /// A corner of each of some large rooms breaks out into the rock, and lies across the floor.
    pub(super) fn bring_down_corners(&mut self, stream: &mut Stream, count: usize) {
        let is_fit = |room: &usize| {
            let own = &self.spaces[*room];
            own.kind == PlaceKind::Room
                && own.area >= LARGE
                && own
                    .features
                    .iter()
                    .all(|it| ![FeatureKind::Dais, FeatureKind::Tomb].contains(&it.kind))
                && !self.is_inviolate(*room)
                && own.features.iter().all(|it| !it.kind.is_of_a_course())
        };
        let rooms = stream.shuffled(self.rooms().filter(is_fit));
        rooms.into_iter().filter(|room| self.bring_down(stream, *room)).take(count).for_each(drop);
    }

    fn bring_down(&mut self, stream: &mut Stream, room: usize) -> bool {
        let own = &self.spaces[room];
        let radius = (own.area.sqrt() * 0.3).clamp(1.3, 2.1);
        let is_free = |corner: &Point| {
            let reach = Bounds::of([*corner]).grown((radius * 112.0) as i32 + 45);
            let is_spare = |ground| match ground {
                Ground::Floor(space) | Ground::Edge(space) => space == room,
                ground => ground == Ground::Rock,
            };
            under(reach).all(|at| is_spare(self.grid.get(at)))
        };
        let corners = stream.shuffled(own.outline.points());
        let Some(corner) = corners.into_iter().take(12).find(is_free) else { return false };
        let fallen = corner.towards(own.centre, 0.1);
        let hollow = cut(&heap(stream, corner, radius), [&own.outline]).into_iter().next();
        let is_down = hollow.is_some_and(|hollow| self.widen(room, &hollow));
        if is_down {
            self.strew(room, FeatureKind::Rockfall, &heap(stream, fallen, radius * 1.05));
        }
        is_down
    }
}
