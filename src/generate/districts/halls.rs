//! The halls: a few great pillared rooms on an avenue twenty feet wide, from a gate hall to a
//! throne.

use super::motifs::{LININGS, apsed, avenue, chamfered, line_with, niche, notched, row_of, whole};
use super::{District, Size};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind};
use crate::generate::layout::{Access, Door, NORTH, Plan, SOUTH};
use crate::geometry::{Bounds, Outline, Point, circle, overlap, pt, rect};

/// The avenue lies about x = 0, and runs south from y = 0.
struct Halls<'a> {
    plan: Plan,
    stream: &'a mut Stream,
    pillar: FeatureKind,
}

/// A `through` avenue is open at its north end, to go on to another district.
pub fn plan(stream: &mut Stream, size: Size, through: bool) -> Plan {
    let lining = stream.pick(LININGS);
    let pillar = stream.pick(&[FeatureKind::Pillar, FeatureKind::Pier]);
    let mut halls = Halls { plan: Plan::of(District::Halls), stream, pillar };
    let mut last = (!through).then(|| (halls.throne_hall(size), pt(0, 0)));
    let bays = if size == 2 && halls.stream.percent(35) { 2 } else { 1 };
    let mut y = i32::from(!through);
    for _ in 0..bays {
        let length = if size == 0 || bays == 2 { 5 } else { 7 };
        let crossing = y + length / 2;
        let junction = halls.plan.piece(rect(pt(-1, crossing), pt(1, crossing + 1)));
        match last {
            Some((north, from)) => {
                let door =
                    if halls.plan.spaces[north].is_room() { Door::Plain } else { Door::Open };
                avenue(
                    &mut halls.plan,
                    lining,
                    [north, junction],
                    [door, Door::Open],
                    [from, pt(0, crossing)],
                );
            }
            None => halls.plan.portals.push((junction, pt(0, crossing), NORTH)),
        }
        let width = halls.stream.between(4, 5 + size / 2).max(4 + size.min(1));
        let style = halls.stream.between(0, 3);
        let apartments =
            if length == 7 && halls.stream.percent(35) { halls.stream.pick(&[-1, 1]) } else { 0 };
        for side in [-1, 1] {
            let near = if size == 0 { 2 } else { 3 };
            let area = Bounds::of([pt(side * near, y), pt(side * (near + width), y + length)]);
            let room = if side == apartments {
                halls.apartments(area)
            } else {
                halls.great_hall(area, style, side, size)
            };
            let line = [
                halls.plan.spaces[junction].centre,
                pt(side * (near + 1), f64::from(crossing) + 0.5),
            ];
            halls.plan.passage([junction, room], [Door::Open, Door::Plain], &line, 1.0);
        }
        last = Some((junction, pt(0, crossing + 1)));
        y += length + 1;
    }
    let gate = halls.gate_hall(y, size);
    if let Some((north, from)) = last {
        avenue(&mut halls.plan, lining, [north, gate], [Door::Open; 2], [from, pt(0, y)]);
    }
    halls.plan
}

impl Halls<'_> {
    fn colonnades(&mut self, hall: usize, area: Bounds, along_x: bool) {
        let [a, b, c, d] = area.corners();
        let length = if along_x { area.size().x } else { area.size().y };
        // An even number of pillars leaves the middle of each side free for a door.
        let spacing = f64::from(length) / 100.0 / if length >= 400 { 3.0 } else { 1.0 };
        for (from, to) in if along_x { [(a, b), (d, c)] } else { [(a, d), (b, c)] } {
            for at in row_of(from, to, spacing) {
                self.plan.stand(hall, self.pillar, at);
            }
        }
    }

    /// A hall with an apse on one wall, and a dais in the apse.
    fn with_apse(&mut self, body: Outline, mouth: Point, outward: Point, radius: f64) -> usize {
        let outline = whole(&[
            body,
            apsed(mouth - outward.scaled(0.2), mouth + outward.scaled(radius), radius),
        ]);
        let dais = overlap(&outline, &circle(mouth + outward.scaled(radius * 0.8), radius * 1.15))
            .remove(0);
        let hall = self.plan.room("great hall", outline);
        self.plan.put(hall, Feature::spread(FeatureKind::Dais, dais));
        hall
    }

    fn throne_hall(&mut self, size: Size) -> usize {
        let half = 3 + size;
        let depth = if size == 0 { 4 } else { 5 };
        let area = Bounds::of([pt(-half, -depth), pt(half, 0)]);
        let body = if self.stream.percent(50) { chamfered(area, 1.0) } else { area.outline() };
        let hall =
            self.with_apse(body, pt(0, -depth), NORTH.point(), if size == 0 { 1.5 } else { 2.0 });
        self.plan.spaces[hall].centre = area.centre();
        self.colonnades(hall, area.grown(-125), true);
        self.plan.admit(hall, Access::Sides)
    }

    fn great_hall(&mut self, area: Bounds, style: i32, side: i32, size: Size) -> usize {
        let outward = pt(side, 0);
        let plain = area.outline();
        let far_wall = area.centre() + outward.scaled(f64::from(area.size().x) / 200.0);
        let hall = match style {
            0 => self.plan.room("great hall", chamfered(area, 1.0)),
            1 if size > 0 => self.plan.room("great hall", notched(area)),
            2 => self.with_apse(plain, far_wall, outward, 1.5),
            _ => self.plan.room("great hall", plain),
        };
        self.plan.spaces[hall].centre = area.centre();
        self.colonnades(hall, area.grown(if style < 2 && size > 0 { -145 } else { -100 }), false);
        if style == 3 && self.stream.percent(50) {
            let statues =
                [-1.5, 1.5].map(|y| niche(far_wall + pt(0, y), outward, FeatureKind::Statue));
            line_with(&mut self.plan, hall, statues);
        } else if style != 2 && size > 0 && self.stream.percent(50) {
            let chamber = self
                .plan
                .room("hall chamber", rect(far_wall - pt(0, 1.5), far_wall + pt(side * 3, 1.5)));
            self.plan.door([hall, chamber], Door::Plain, far_wall);
            self.plan.admit(chamber, Access::Sides);
        }
        self.plan.admit(hall, Access::Sides)
    }

    /// A lobby between two lesser rooms, where a hall might have stood. Returns the lobby.
    fn apartments(&mut self, area: Bounds) -> usize {
        let centre = area.centre();
        let half = f64::from(area.size().x) / 200.0;
        let lobby =
            self.plan.room("hall chamber", rect(centre - pt(half, 1.5), centre + pt(half, 1.5)));
        for side in [-1.0, 1.0] {
            let wall = centre + pt(0, side * 1.5);
            let depth = f64::from(area.size().y) / 200.0 - 1.5;
            let chamber = self
                .plan
                .room("hall chamber", rect(wall - pt(half, 0), wall + pt(half, side * depth)));
            self.plan.door([lobby, chamber], Door::Plain, wall + pt(side * (half - 1.5), 0));
            self.plan.admit(chamber, Access::Sides);
        }
        self.plan.admit(lobby, Access::Sides)
    }

    fn gate_hall(&mut self, y: i32, size: Size) -> usize {
        let (half, depth) = if size == 0 { (2, 3) } else { (3, 5) };
        let area = Bounds::of([pt(-half, y), pt(half, y + depth)]);
        let outline =
            if size > 0 && self.stream.percent(35) { notched(area) } else { chamfered(area, 1.0) };
        let gate = self.plan.room("gate hall", outline);
        if size > 0 {
            self.colonnades(gate, area.grown(-150), false);
        }
        self.plan.portals.push((gate, pt(0, y + depth), SOUTH));
        self.plan.admit(gate, Access::Sides)
    }
}
