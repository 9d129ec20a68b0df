//! The rotunda: a great round or many-sided hub, with lesser ones about it.

use super::motifs::ring_of;
use super::{District, Size};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind};
use crate::generate::layout::{Access, Door, Plan};
use crate::geometry::{Outline, Point, band, bearing, cut, overlap, pt, regular, ring};

const HEART: Point = Point::new(0, 0);
const CORNERS: [(i32, i32); 4] = [(1, -1), (1, 1), (-1, 1), (-1, -1)];
const CHAMBER: &str = "rotunda chamber";

struct Rotunda<'a> {
    plan: Plan,
    stream: &'a mut Stream,
    hub: usize,
    radius: f64,
    /// The sides of the lesser rooms; 0 for round ones.
    sides: u32,
}

pub fn plan(stream: &mut Stream, size: Size) -> Plan {
    let style = stream.between(if size == 0 { 0 } else { -1 }, 3).rem_euclid(5);
    let radius = match style {
        2..=4 => 2.5 + f64::from(i32::from(size == 2)),
        _ => 2.5 + f64::from(size),
    };
    let mut plan = Plan::of(District::Rotunda);
    let hub = plan.rotunda(
        "rotunda hub",
        HEART,
        if style >= 2 { 0 } else { stream.pick(&[0, 0, 8]) },
        radius,
    );
    for at in ring_of(
        HEART,
        radius - if radius < 3.0 { 0.6 } else { 0.9 },
        if radius < 3.6 { 8 } else { 16 },
    ) {
        plan.stand(hub, FeatureKind::Pillar, at);
    }
    if radius > 3.6 {
        plan.put(
            hub,
            Feature::spread(
                FeatureKind::Dais,
                regular(HEART, stream.pick(&[8, 32]), radius * 0.36),
            ),
        );
    }
    let sides = stream.pick(&[0, 8, 8]);
    let mut rotunda = Rotunda { plan, stream, hub, radius, sides };
    match style {
        0 => rotunda.saltire(size),
        1 => rotunda.diamond(size),
        2 | 3 if size == 0 || style == 2 => rotunda.petals(size),
        _ => rotunda.ambulatory(),
    }
    rotunda.plan.moved(false, 0, pt(radius.fract(), radius.fract()))
}

impl Rotunda<'_> {
    fn chamber(&mut self, centre: Point, sides: u32, radius: f64) -> usize {
        let chamber = self.plan.rotunda(CHAMBER, centre, sides, radius);
        self.plan.admit(chamber, Access::Sides)
    }

    /// Four chambers on diagonal spokes, some of them joined round the outside.
    fn saltire(&mut self, size: Size) {
        let out = self.radius + 1.5;
        let chambers = CORNERS.map(|(x, y)| {
            self.chamber(pt(f64::from(x) * out, f64::from(y) * out), self.sides, 1.5)
        });
        for chamber in chambers {
            self.plan.spoke([self.hub, chamber], [Door::Open, Door::Plain]);
        }
        self.plan.admit(self.hub, Access::Sides);
        if size > 0 {
            for pair in chambers.chunks(2) {
                self.plan.spoke([pair[0], pair[1]], [Door::Open; 2]);
            }
        }
    }

    /// Four chambers at the winds, joined to each other by diagonal passages.
    fn diamond(&mut self, size: Size) {
        let out = self.radius + if size == 0 { 3.5 } else { 4.5 };
        let sides = [self.sides, self.stream.pick(&[0, 8])];
        let chambers = [0, 1, 2, 3].map(|wind| {
            self.chamber(bearing(f64::from(wind * 90), out), sides[wind as usize % 2], 1.5)
        });
        let broken = self.stream.index(6);
        for (index, chamber) in chambers.into_iter().enumerate() {
            self.plan.spoke([self.hub, chamber], [Door::Open, Door::Plain]);
            if index != broken {
                self.plan.spoke([chamber, chambers[(index + 1) % 4]], [Door::Open; 2]);
            }
        }
    }

    /// A ring of rooms that share the hub's own wall.
    fn petals(&mut self, size: Size) {
        let outer = self.radius + if size == 0 { 2.0 } else { 3.0 };
        let count = if size == 0 { 4 } else { 8 };
        let ring = ring(HEART, [outer, self.radius]);
        let step = 360.0 / f64::from(count);
        let angles = || (0..count).map(|index| f64::from(index) * step);
        let mut petals = Vec::new();
        for angle in angles() {
            let wedge =
                vec![HEART, bearing(angle - step / 2.0, 20.0), bearing(angle + step / 2.0, 20.0)];
            petals.push(self.plan.room(CHAMBER, overlap(&ring, &wedge.into()).remove(0)));
        }
        let middle = (self.radius + outer) / 2.0;
        for (index, angle) in angles().enumerate() {
            let petal = petals[index];
            let at_a_wind = angle % 90.0 == 0.0;
            if at_a_wind {
                self.plan.door([petal, self.hub], Door::Plain, bearing(angle, self.radius));
                let outward = crate::generate::layout::Cell::at(bearing(angle, 1.0));
                self.plan
                    .admit(petal, Access::From(vec![(bearing(angle, self.radius + 0.5), outward)]));
            }
            if !at_a_wind || self.stream.percent(80) {
                self.plan.door(
                    [petal, petals[(index + 1) % petals.len()]],
                    Door::Plain,
                    bearing(angle + step / 2.0, middle),
                );
            }
        }
    }

    /// A passage that circles the hub, with spokes inward at the winds and chambers outward between
    /// them.
    fn ambulatory(&mut self) {
        let ring = ring(HEART, [self.radius + 2.0, self.radius + 1.0]);
        let out = self.radius + 2.5;
        let ends = [0.0, 90.0, 180.0, 270.0]
            .map(|angle| bearing(angle, out))
            .into_iter()
            .chain(CORNERS.map(|(x, y)| pt(f64::from(x) * out, f64::from(y) * out)));
        let rays: Vec<(Point, Outline)> = ends.map(|end| (end, band(&[HEART, end], 1.0))).collect();
        let arcs: Vec<usize> = cut(&ring, rays.iter().map(|(_, ray)| ray))
            .into_iter()
            .map(|arc| self.plan.piece(arc))
            .collect();
        for (end, ray) in rays {
            let junction = self.plan.piece(overlap(&ring, &ray).remove(0));
            for arc in &arcs {
                self.plan.open([junction, *arc]);
            }
            let on_the_ring = end.sized((self.radius + 1.5) * 100.0);
            let (room, towards) = if end.x == 0 || end.y == 0 {
                (self.hub, HEART)
            } else {
                (self.chamber(end, self.sides, 1.5), end)
            };
            let neck =
                cut(&band(&[on_the_ring, towards], 1.0), [&ring, &self.plan.spaces[room].outline])
                    .remove(0);
            let neck = self.plan.piece(neck);
            self.plan.open([neck, junction]);
            self.plan.door(
                [neck, room],
                if room == self.hub { Door::Open } else { Door::Plain },
                towards,
            );
        }
    }
}
