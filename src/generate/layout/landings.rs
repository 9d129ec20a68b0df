//! The two ends of a way between levels:
//! a flight of stairs cut in the rock, or a spot on a room's floor.

use super::draft::Draft;
use super::gates::Gate;
use super::grid::{Cell, Ground, block, under};
use super::plan::{Access, Door};
use crate::dungeon::{Feature, FeatureKind, Floor, PlaceKind, TrickKind};
use crate::geometry::{Bounds, Point, cut, pt};

/// A space of a level, and a point in it.
pub type Landing = (usize, Point);

/// Where a straight flight could be cut.
#[derive(Clone, Copy)]
pub struct Flight {
    start: Start,
    /// The middle of its first tread.
    pub foot: Point,
    wind: Cell,
    length: i32,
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
        let out = self.wind.point();
        let across = self.wind.right().point().scaled(half);
        Bounds::of([self.foot + out.scaled(from) - across, self.foot + out.scaled(to) + across])
    }

    /// Where the words that say where it leads will go.
    fn label(&self) -> Bounds {
        self.rock(self.length.into(), f64::from(self.length + 2 + self.wind.x.abs()), 1.0)
    }

    pub fn long(self, length: i32) -> Self {
        Self { length, ..self }
    }

    pub fn is_grand(&self) -> bool {
        matches!(self.start, Start::Portal(_))
    }
}

impl Draft {
    pub fn flights(&self) -> Vec<Flight> {
        let narrow =
            self.gates().into_iter().filter(|gate| !gate.is_aside).map(|gate| self.flight_at(gate));
        let grand = self.portals.iter().map(|(room, foot, wind)| Flight {
            start: Start::Portal(*room),
            foot: *foot,
            wind: *wind,
            length: 2,
            merit: 10,
        });
        narrow.chain(grand).filter(|flight| self.can_cut(flight)).collect()
    }

    pub fn flight_at(&self, gate: Gate) -> Flight {
        let space = &self.spaces[gate.space];
        let merit = match space.kind {
            PlaceKind::Passage if space.links.len() == 1 => 8,
            PlaceKind::Passage => 3,
            _ if space.access == Access::Anywhere => 0,
            _ => 5,
        };
        Flight {
            start: Start::Gate(gate),
            foot: gate.outside.side(-gate.wind),
            wind: gate.wind,
            length: 2,
            merit,
        }
    }

    /// Draws a flight that has just been cut as a trick.
    pub fn disguise(&mut self, flight: usize, kind: TrickKind) {
        for feature in &mut self.spaces[flight].features {
            feature.kind = FeatureKind::Sign;
            feature.trick = Some(kind);
        }
    }

    pub fn can_cut(&self, flight: &Flight) -> bool {
        let is_open = match flight.start {
            Start::Gate(gate) => {
                let space = &self.spaces[gate.space];
                self.is_free(gate.space)
                    && !space.is_loose
                    && !self.districts[space.district].is_special()
                    && self.is_usable(&gate)
                    && !self.has_stairs(gate.space)
            }
            Start::Portal(room) => self.spaces[room].is_room() && !self.has_stairs(room),
        };
        is_open
            && under(flight.rock(0.0, flight.length.into(), 0.0)).all(|at| self.grid.is_rock(at))
            && !under(flight.rock(0.0, flight.length.into(), 1.0)).any(|at| self.grid.is_dug(at))
            && under(flight.label())
                .all(|at| matches!(self.grid.get(at), Ground::Rock | Ground::OffSheet))
    }

    pub fn cut_flight(&mut self, flight: &Flight, down: bool) -> Landing {
        let area = flight.rock(0.0, flight.length.into(), 0.0);
        let piece = self.piece(area.outline());
        let parent = match flight.start {
            Start::Gate(gate) => {
                let on_an_old_passage =
                    gate.space < self.old && self.spaces[gate.space].is_passage();
                self.break_through(
                    &gate,
                    piece,
                    if on_an_old_passage { Door::Plain } else { Door::Open },
                );
                gate.space
            }
            Start::Portal(room) => {
                let longer = flight.rock(-1.0, 2.0, 0.0);
                self.spaces[piece].outline =
                    cut(&longer.outline(), [&self.spaces[room].outline]).remove(0);
                self.doorway([piece, room], Door::Open, flight.foot, 3.0);
                room
            }
        };
        let downhill = if down { flight.wind } else { -flight.wind };
        let width = if flight.is_grand() { 2.0 } else { 1.0 };
        self.put(
            piece,
            Feature::new(FeatureKind::Stairs, area.centre())
                .sized(width, flight.length.into())
                .facing(downhill.point()),
        );
        self.dig_beside(parent);
        self.grid.change(under(flight.label()), Ground::Rock, Ground::Kept);
        let landing =
            (piece, flight.foot + flight.wind.point().scaled(f64::from(flight.length) - 0.5));
        self.landings.push(landing);
        landing
    }

    /// The room in which something of this kind could stand at `at`, and its floor with that taken.
    /// On a `crowded` sheet any room will do that it fits in.
    pub fn floor_for(
        &self,
        kind: FeatureKind,
        at: Point,
        crowded: bool,
    ) -> Option<(usize, Floor<'_>)> {
        let room = self.grid.space_at(at)?;
        let space = &self.spaces[room];
        // The middle of a hub or a maze is for a centrepiece, and a way may be that or keep off.
        let spoils = || {
            ["rotunda hub", "maze heart", "temple sanctuary", "temple nave"].contains(&space.role)
                && at != space.centre
        };
        let is_apt = || {
            !self.has_stairs(room)
                && space.walls.is_empty()
                && !spoils()
                && !self.districts[space.district].is_special()
        };
        let fitting =
            space.is_room() && self.is_free(room) && space.area > 5.0 && (crowded || is_apt());
        // Round things may tuck their corners into a round wall.
        if !fitting || !space.outline.holds(at, f64::from(kind.size().x / 2 + 12)) {
            return None;
        }
        let mut floor = self.floor(room, if crowded { 25 } else { 45 });
        let area = Bounds::about(at, kind.size());
        floor.is_clear(area.grown(-kind.size().x / 8)).then_some(())?;
        floor.taken.push(area);
        Some((room, floor))
    }

    /// The same room, if it has space too for the way's pointer and for its own number.
    pub fn room_for(&self, kind: FeatureKind, at: Point, crowded: bool) -> Option<usize> {
        let (room, mut floor) = self.floor_for(kind, at, crowded)?;
        floor.taken.push(floor.spot(pt(0.95, 0.5), at, 130)?);
        floor
            .spot(if crowded { pt(0.7, 0.5) } else { pt(1.3, 0.55) }, self.spaces[room].centre, 200)
            .map(|_| room)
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
