//! Later additions: rooms that have been walled off in the corners of great ones.

use super::draft::Draft;
use super::grid::{Cell, Ground, WINDS, block, under};
use super::plan::Door;
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind, PlaceKind, Shape};
use crate::geometry::{Bounds, Point, cut, distance_to_segment};

/// In squares: a smaller room has no corner to spare.
const GREAT: f64 = 19.0;
/// In hundredths of a square: how far a new wall keeps from a doorway.
const BERTH: f64 = 70.0;

/// A block of a room's floor that lies in one of its corners.
struct Lot {
    area: Bounds,
    /// The two sides on which it needs a wall. Its door is in the first.
    open: [Cell; 2],
}

impl Draft {
    pub(super) fn wall_off_corners(&mut self, stream: &mut Stream, count: usize) {
        let is_fit = |room: &usize| {
            let own = &self.spaces[*room];
            own.kind == PlaceKind::Room && own.area >= GREAT && !self.is_inviolate(*room)
        };
        let rooms = stream.shuffled(self.rooms().filter(is_fit));
        let mut built = 0;
        for room in rooms {
            let lot = (built < count).then(|| self.lot_in(stream, room)).flatten();
            built += usize::from(lot.is_some_and(|lot| self.build_on(room, &lot)));
        }
    }

    fn lot_in(&self, stream: &mut Stream, room: usize) -> Option<Lot> {
        let own = &self.spaces[room];
        let is_floor = |at: Cell| self.grid.get(at) == Ground::Floor(room);
        let is_beyond = |at: Cell| !is_floor(at) && self.grid.get(at) != Ground::Edge(room);
        let pairs = WINDS.into_iter().flat_map(|it| [[it, it.right()], [it, -it.right()]]);
        let pairs = stream.shuffled(pairs);
        let corners = stream.shuffled(under(own.outline.bounds()).filter(|at| is_floor(*at)));
        let lot = |corner: Cell, [front, side]: [Cell; 2], length: i32| {
            let far = corner + front + side * (length - 1);
            let is_in_a_corner = block(corner, corner + front).all(|at| is_beyond(at - side))
                && block(corner, far - front).all(|at| is_beyond(at - front));
            (is_in_a_corner && block(corner, far + front + side).all(is_floor))
                .then(|| Lot { area: corner.through(far), open: [front, side] })
        };
        let is_spare = |lot: &Lot| {
            let sides = lot.area.outline();
            let is_clear = |at: &Point| {
                sides.edges().all(|(a, b)| distance_to_segment(*at, a, b) > BERTH / 2.0)
            };
            let is_fixed = |it: &&Feature| !it.outline.is_empty() || it.kind < FeatureKind::Pool;
            !lot.area.grown(60).contains(own.centre)
                && self
                    .exits(room)
                    .all(|(link, _)| link.at.iter().chain([&link.middle]).all(is_clear))
                && !own
                    .features
                    .iter()
                    .filter(is_fixed)
                    .any(|it| it.is_in_the_way(lot.area.grown(40)))
        };
        let tries = [3, 2].into_iter().flat_map(|length| {
            let pairs = &pairs;
            corners.iter().flat_map(move |at| pairs.iter().map(move |pair| (*at, *pair, length)))
        });
        tries.filter_map(|(at, pair, length)| lot(at, pair, length)).find(is_spare)
    }

    fn build_on(&mut self, room: usize, lot: &Lot) -> bool {
        let outline = lot.area.outline();
        let Ok([rest]) = <[_; 1]>::try_from(cut(&self.spaces[room].outline, [&outline])) else {
            return false;
        };
        self.sweep(room, &lot.area.grown(20).outline());
        self.spaces[room].outline = rest;
        self.spaces[room].shape = Shape::Irregular;
        let hut = self.room("warren room", outline);
        let [front, side] = lot.open.map(Cell::point);
        let half = |way: Point| way.scaled(way.dot(lot.area.size()).abs() as f64 / 20_000.0);
        let corner = lot.area.centre() + half(front) + half(side);
        let door = corner - half(side).scaled(2.0) + side.scaled(0.5);
        self.door([room, hut], Door::Plain, door);
        // The bricks are drawn on the outside, where they are seen.
        let mut lay_bricks = |from: Point, to: Point, out: Point| {
            let at = from.towards(to, 0.5) + out.scaled(0.15);
            let bricks = Feature::new(FeatureKind::Brickwork, at).facing(out);
            self.put(room, bricks.sized(from.distance(to) / 100.0, 0.26));
        };
        lay_bricks(door + side.scaled(0.42), corner + side.scaled(0.28), front);
        lay_bricks(corner - half(front).scaled(2.0), corner, side);
        self.dig_beside(room);
        true
    }
}
