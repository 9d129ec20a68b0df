//! Rooms dug in spare rock, off what is already there.

use super::draft::Draft;
use super::gates::Gate;
use super::grid::{Cell, block};
use super::landings::Landing;
use super::plan::{Access, Door};
use crate::dice::Stream;
use crate::dungeon::{Feature, PlaceKind, TrickKind};
use crate::generate::districts::{apsed, chamfered, notched};
use crate::geometry::{Bounds, cut, pt};

#[derive(Clone, Copy, PartialEq)]
pub enum AnnexShape {
    Box,
    Round,
    Octagon,
    Apse,
    Chamfered,
    Cross,
}

/// A form, its width along the wall that it is entered by, and its depth.
pub type Design = (AnnexShape, i32, i32);

pub const LARGE: &[Design] = &[
    (AnnexShape::Cross, 5, 5),
    (AnnexShape::Octagon, 5, 5),
    (AnnexShape::Round, 5, 5),
    (AnnexShape::Apse, 3, 5),
    (AnnexShape::Chamfered, 5, 4),
    (AnnexShape::Box, 5, 3),
    (AnnexShape::Box, 5, 4),
    (AnnexShape::Box, 4, 4),
];
pub const SMALL: &[Design] = &[
    (AnnexShape::Round, 3, 3),
    (AnnexShape::Octagon, 3, 3),
    (AnnexShape::Apse, 3, 4),
    (AnnexShape::Box, 3, 4),
    (AnnexShape::Box, 4, 3),
    (AnnexShape::Box, 3, 3),
];
pub const LEAST: &[Design] = &[(AnnexShape::Box, 3, 2), (AnnexShape::Box, 2, 3)];
pub const SQUARE_ROOM: &[Design] = &[(AnnexShape::Box, 3, 3)];

/// Where a room would fit: beyond a gate, at the end of a neck that may be of no length.
#[derive(Clone, Copy)]
pub struct Site {
    pub gate: Gate,
    neck: i32,
    design: Design,
}

impl Site {
    fn corners(&self) -> [Cell; 2] {
        let wind = self.gate.wind;
        let (_, width, depth) = self.design;
        let near = self.gate.outside + wind * self.neck - wind.right() * (width / 2);
        [near, near + wind * (depth - 1) + wind.right() * (width - 1)]
    }

    pub fn area(&self) -> Bounds {
        let [near, far] = self.corners();
        near.through(far)
    }
}

impl Draft {
    /// One of some designs that fits with rock all round it, on the first of some `necks` that will
    /// do.
    pub fn annex_site(
        &self,
        stream: &mut Stream,
        gate: &Gate,
        designs: &[Design],
        necks: &[i32],
    ) -> Option<Site> {
        let wind = gate.wind;
        let side = gate.wind.right();
        let is_solid = |a: Cell, b: Cell| block(a, b).all(|at| self.grid.is_rock(at));
        if gate.is_aside
            || !is_solid(gate.outside, gate.outside + wind * 2)
            || !self.is_usable(gate)
        {
            return None;
        }
        let fits = |site: &Site| {
            let [near, far] = site.corners();
            let surround = block(near - side - wind * i32::from(site.neck > 0), far + side + wind);
            let throat = (0..site.neck)
                .flat_map(|step| [side, -side].map(|side| gate.outside + wind * step + side));
            (site.neck > 0 || (gate.is_flat() && site.design.0 != AnnexShape::Round))
                && is_solid(near, far)
                && is_solid(gate.outside, gate.outside + wind * site.neck)
                && !surround.chain(throat).any(|at| self.grid.is_dug(at))
        };
        let designs = stream.shuffled(designs.iter().copied()).into_iter();
        designs
            .flat_map(|design| {
                necks.iter().map(move |neck| Site { gate: *gate, neck: *neck, design })
            })
            .find(fits)
    }

    pub fn dig_annex(&mut self, site: &Site, role: &'static str, door: Door) -> usize {
        let Site { gate, neck, design: (form, width, depth) } = *site;
        let area = site.area();
        let mouth = gate.outside + gate.wind * neck;
        let threshold = mouth.side(-gate.wind);
        let radius = f64::from(width) / 2.0;
        let room = match form {
            AnnexShape::Round => self.rotunda(role, area.centre(), 0, radius),
            AnnexShape::Octagon => self.rotunda(role, area.centre(), 8, radius),
            AnnexShape::Apse => {
                self.room(role, apsed(threshold, threshold + (gate.wind * depth).point(), radius))
            }
            AnnexShape::Chamfered => self.room(role, chamfered(area, 1.0)),
            AnnexShape::Cross => self.room(role, notched(area)),
            AnnexShape::Box => self.room(role, area.outline()),
        };
        self.spaces[room].centre = area.centre();
        self.admit(room, Access::Sides);
        if neck == 0 {
            self.break_through(&gate, room, door);
        } else {
            // The neck runs on into the room, and is cut back to its wall, which may be curved.
            let bore = gate.outside.through(mouth);
            let outline = cut(&bore.outline(), [&self.spaces[room].outline]).remove(0);
            let piece = self.piece(outline);
            let is_sealed = role == "transporter";
            let outer = door == Door::Secret
                || (self.spaces[gate.space].kind == PlaceKind::Room && !is_sealed);
            self.break_through(&gate, piece, if outer { door } else { Door::Open });
            self.doorway([piece, room], if outer { Door::Open } else { door }, threshold, 2.0);
        }
        self.spaces[room..].iter_mut().for_each(|space| space.hidden = door == Door::Secret);
        self.dig_beside(gate.space);
        room
    }

    /// The one-doored square room of a transporter or a sinking room, with its sign.
    pub fn dig_cabin(&mut self, site: &Site, kind: TrickKind) -> Landing {
        let room = self.dig_annex(site, "transporter", Door::Plain);
        let at = self.spaces[room].centre - pt(0, 0.6);
        self.spaces[room].role =
            if kind == TrickKind::Transporter { "transporter" } else { "sinking room" };
        self.put(room, Feature::sign(kind, at));
        (room, at)
    }

    /// The same, for one that leads to another level.
    pub fn land_cabin(&mut self, site: &Site, kind: TrickKind) -> Landing {
        let landing = self.dig_cabin(site, kind);
        self.landings.push(landing);
        self.own(&[landing.0]);
        landing
    }
}
