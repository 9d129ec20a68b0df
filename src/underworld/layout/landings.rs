//! The two ends of a way between levels: a flight of stairs cut in the rock, or a spot on a room's floor.

use super::draft::Draft;
use super::gates::Gate;
use super::grid::{Cell, Ground, block, under};
use super::plan::{Access, Door};
use crate::dungeon::{Feature, FeatureKind, Floor, PlaceKind};
use crate::geometry::{Bounds, Point, cut, pt, rect};

/// A space of a level, and a point in it.
pub type Landing = (usize, Point);

/// Where a straight flight could be cut.
#[derive(Clone, Copy)]
pub struct Flight {
    start: Start,
    /// The middle of its first tread.
    pub foot: Point,
    wind: Cell,
    /// Higher where it would look intended: at a passage's end, or on a room's axis.
    pub merit: i32,
}

#[derive(Clone, Copy)]
enum Start {
    Gate(Gate),
    /// Twenty feet wide, out of this room.
    Portal(usize),
}

impl Flight {
    /// The rock that it takes, from `from` to `to` squares out, and `wider` on each side.
    fn rock(&self, from: f64, to: f64, wider: f64) -> Bounds {
        let half = wider + if matches!(self.start, Start::Portal(_)) { 1.0 } else { 0.5 };
        let (out, across) = (self.wind.point(), self.wind.right().point().scaled(half));
        Bounds::of([self.foot + out.scaled(from) - across, self.foot + out.scaled(to) + across])
    }

    /// Where the words that say where it leads will go.
    fn label(&self) -> Bounds {
        self.rock(2.0, if self.wind.x == 0 { 4.0 } else { 5.0 }, 1.0)
    }

    pub fn is_grand(&self) -> bool {
        matches!(self.start, Start::Portal(_))
    }
}

impl Draft {
    pub fn flights(&self) -> Vec<Flight> {
        let narrow = self.gates().into_iter().filter(|gate| !gate.is_aside).map(|gate| {
            let space = &self.spaces[gate.space];
            let merit = match space.kind {
                PlaceKind::Passage if space.links.len() == 1 => 8,
                PlaceKind::Passage => 3,
                _ if space.access == Access::Anywhere => 0,
                _ => 5,
            };
            Flight { start: Start::Gate(gate), foot: gate.outside.side(-gate.wind), wind: gate.wind, merit }
        });
        let grand = self.portals.iter().map(|(room, foot, wind)| Flight {
            start: Start::Portal(*room),
            foot: *foot,
            wind: *wind,
            merit: 10,
        });
        narrow.chain(grand).filter(|flight| self.can_cut(flight)).collect()
    }

    pub fn can_cut(&self, flight: &Flight) -> bool {
        let is_open = match flight.start {
            Start::Gate(gate) => self.is_usable(&gate) && !self.has_stairs(gate.space),
            Start::Portal(room) => self.spaces[room].is_room() && !self.has_stairs(room),
        };
        is_open
            && under(flight.rock(0.0, 2.0, 0.0)).all(|at| self.grid.is_rock(at))
            && !under(flight.rock(0.0, 2.0, 1.0)).any(|at| self.grid.is_dug(at))
            && under(flight.label()).all(|at| matches!(self.grid.get(at), Ground::Rock | Ground::OffSheet))
    }

    pub fn cut_flight(&mut self, flight: &Flight, down: bool) -> Landing {
        let area = flight.rock(0.0, 2.0, 0.0);
        let piece = self.piece(rect(area.min, area.max));
        let parent = match flight.start {
            Start::Gate(gate) => {
                self.break_through(&gate, piece, Door::Open);
                gate.space
            }
            Start::Portal(room) => {
                let longer = flight.rock(-1.0, 2.0, 0.0);
                self.spaces[piece].outline = cut(&rect(longer.min, longer.max), [&self.spaces[room].outline]).remove(0);
                self.doorway([piece, room], Door::Open, flight.foot, 3.0);
                room
            }
        };
        let downhill = if down { flight.wind } else { -flight.wind };
        let width = if flight.is_grand() { 2.0 } else { 1.0 };
        self.put(piece, Feature::new(FeatureKind::Stairs, area.centre()).sized(width, 2.0).facing(downhill.point()));
        self.dig_beside(parent);
        self.grid.change(under(flight.label()), Ground::Rock, Ground::Kept);
        let landing = (piece, flight.foot + flight.wind.point().scaled(1.5));
        self.landings.push(landing);
        landing
    }

    /// The room in which something of this kind could stand at `at`, with space for its label and the room's number.
    /// On a `crowded` sheet any floor will do that it fits on.
    pub fn room_for(&self, kind: FeatureKind, at: Point, crowded: bool) -> Option<usize> {
        let (Ground::Floor(room) | Ground::Edge(room)) = self.grid.get(Cell::at(at)) else { return None };
        let space = &self.spaces[room];
        let fitting =
            space.is_room() && space.role != "cell" && (crowded || (!self.has_stairs(room) && space.walls.is_empty()));
        // The middle of a hub or a maze is for a centrepiece, and a way may be that or keep off.
        let spoils = ["rotunda hub", "maze heart", "temple sanctuary", "temple nave"].contains(&space.role)
            && at != space.centre;
        let fitting = fitting && (crowded || !spoils);
        let area = Bounds::about(at, kind.size());
        // Round things may tuck their corners into a round wall.
        if !fitting || !space.outline.holds(at, f64::from(kind.size().x / 2 + 12)) {
            return None;
        }
        let doors =
            self.exits(room).map(|(link, _)| Bounds::of(link.at.iter().copied()).grown(if crowded { 20 } else { 35 }));
        let mut floor = Floor::new(&space.outline, &space.walls, &space.features, doors.collect());
        if !floor.is_clear(area.grown(-kind.size().x / 8)) {
            return None;
        }
        floor.taken.push(area);
        let label = floor.spot(pt(0.95, 0.5), at, 130)?;
        floor.taken.push(label);
        let is_roomy = space.outline.area() > 24.0
            && space.walls.is_empty()
            && space.features.iter().all(|feature| feature.outline.is_empty());
        (is_roomy || floor.spot(if crowded { pt(0.7, 0.5) } else { pt(1.3, 0.55) }, space.centre, 150).is_some())
            .then_some(room)
    }

    pub fn land(&mut self, room: usize, kind: FeatureKind, at: Point) -> Landing {
        self.stand(room, kind, at);
        self.landings.push((room, at));
        (room, at)
    }

    /// Whether a shaft could pass through this level at `at` without breaking into anything.
    pub fn is_solid_at(&self, at: Point) -> bool {
        !under(Bounds::about(at, pt(1, 1))).any(|square| self.grid.is_dug(square))
    }

    pub fn keep_solid_at(&mut self, at: Point) {
        let corner = Cell::at(at - pt(0.5, 0.5));
        self.grid.change(block(corner, Cell::at(at + pt(0.49, 0.49))), Ground::Rock, Ground::Kept);
    }
}
