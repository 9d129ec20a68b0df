//! The temple: a sanctuary, a crossing, a pillared nave with chapels, and a porch, mirrored about
//! one axis.

use super::motifs::{apsed, chamfered, line_with, niche, ring_of, row_of, whole};
use super::{District, Size};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind};
use crate::generate::layout::{Access, Door, Plan, SOUTH, cell};
use crate::geometry::{Bounds, Point, bearing, circle, pt, rect, regular};

const SIDES: [i32; 2] = [-1, 1];

/// The axis is x = 0, and the nave runs south from y = 0.
struct Temple<'a> {
    plan: Plan,
    stream: &'a mut Stream,
    /// Half the nave's width.
    half: f64,
    /// The sides of its turrets; 0 for round ones.
    turret: u32,
}

/// On an `avenue` the nave is an even number of squares wide.
pub fn plan(stream: &mut Stream, size: Size, avenue: bool) -> Plan {
    let middle = if avenue { 1.0 } else { 0.5 };
    let half = middle + if size == 0 || (avenue && stream.percent(70)) { 1.0 } else { 2.0 };
    let half = half + f64::from(size == 2 && !avenue && stream.percent(35));
    let turret = stream.pick(&[0, 0, 8]);
    let mut temple = Temple { plan: Plan::of(District::Temple), stream, half, turret };
    let crossing = if size > 0 && temple.stream.percent(65) { 3.0 } else { 0.0 };
    let style = temple.stream.between(0, if size == 0 { 1 } else { 3 });
    let bay = if style == 3 { 4.0 } else { 3.0 };
    let bays = if size == 2 && style < 3 {
        temple.stream.between(2, 3)
    } else {
        2 - i32::from(style == 3 && size == 1 && crossing > 0.0)
    };
    let length =
        crossing + f64::from(bays) * bay + f64::from(i32::from(style == 1 && crossing > 0.0));

    let nave = temple.nave(crossing, length);
    let vestries = temple.sanctuary(nave, size);
    if crossing > 0.0 {
        temple.transepts(nave, &vestries);
    }
    let has_aisles = temple.stream.percent(50);
    for side in SIDES {
        let rows = (0..bays).map(|index| length - bay * f64::from(index) - 1.5);
        let chapels: Vec<usize> =
            rows.clone().map(|y| temple.chapel(nave, style, side, y)).collect();
        for (pair, y) in chapels.windows(2).zip(rows) {
            let near = temple.beside(side, 1.5, y);
            match style {
                1 => temple.plan.door([pair[0], pair[1]], Door::Open, near),
                3 => temple.plan.spoke([pair[0], pair[1]], [Door::Open; 2]),
                _ if has_aisles => temple.plan.passage(
                    [pair[0], pair[1]],
                    [Door::Open; 2],
                    &[near, near - pt(0, bay)],
                    1.0,
                ),
                _ => {}
            }
        }
    }
    temple.porch(nave, length, size, avenue, style != 1);
    temple.plan.moved(false, 0, pt(middle, 0))
}

impl Temple<'_> {
    /// The point `out` squares beyond the nave's wall.
    fn beside(&self, side: i32, out: f64, y: f64) -> Point {
        pt(f64::from(side) * (self.half + out), y)
    }

    fn nave(&mut self, crossing: f64, length: f64) -> usize {
        let nave = self.plan.room("temple nave", rect(pt(-self.half, 0), pt(self.half, length)));
        let aisles: &[f64] = match self.half {
            ..2.0 => &[-0.55],
            2.0..3.5 => &[-0.9],
            _ => &[-1.0, -2.3],
        };
        let spacing = if aisles.len() > 1 { 1.5 } else { self.stream.pick(&[1.0, 1.0, 1.5]) };
        for (side, aisle) in aisles.iter().flat_map(|aisle| SIDES.map(|side| (side, *aisle))) {
            for at in row_of(
                self.beside(side, aisle, crossing + 0.7),
                self.beside(side, aisle, length - 0.7),
                spacing,
            ) {
                self.plan.stand(nave, FeatureKind::Pillar, at);
            }
        }
        if crossing > 0.0 && self.stream.percent(60) {
            self.plan.put(nave, Feature::new(FeatureKind::Mosaic, pt(0, 1.5)).sized(2.1, 2.1));
        }
        nave
    }

    /// Returns the vestries on either side of it.
    fn sanctuary(&mut self, nave: usize, size: Size) -> Vec<usize> {
        let half = self.half;
        let choir = if size == 0 { 2.0 } else { 4.0 };
        let heart = pt(0, -choir + half.fract());
        let end = match self.stream.between(0, 2) {
            0 => regular(heart, 8, half),
            _ => circle(heart, half),
        };
        let choir = rect(pt(-half, 0), heart + pt(half, 0));
        let end = crate::geometry::overlap(&end, &rect(pt(-half, -20), pt(half, 0))).remove(0);
        let sanctuary = self.plan.room("temple sanctuary", whole(&[choir, end]));
        let altar = heart + pt(0, if half < 2.0 { -0.3 } else { 0.1 });
        if half >= 2.0 {
            self.plan.put(sanctuary, Feature::spread(FeatureKind::Dais, circle(altar, 0.95)));
            if self.stream.percent(65) {
                let statues = [-45.0, 0.0, 45.0].map(|angle| {
                    niche(heart + bearing(angle, half), bearing(angle, 1.0), FeatureKind::Statue)
                });
                line_with(&mut self.plan, sanctuary, statues);
            }
        }
        if half > 2.0 {
            for at in ring_of(heart, half - 0.6, 8).filter(|at| at.y < heart.y + 100) {
                self.plan.stand(sanctuary, FeatureKind::Pillar, at);
            }
        }
        self.plan.put(sanctuary, Feature::new(FeatureKind::Altar, altar).facing(SOUTH.point()));
        self.plan
            .put(sanctuary, Feature::spread(FeatureKind::Dais, rect(pt(-half, -0.3), pt(half, 0))));
        self.plan.open([sanctuary, nave]);
        if size == 0 {
            return Vec::new();
        }
        let sides = self.stream.pick(&[4, 4, self.turret]);
        let vestry = |side| {
            let centre = self.beside(side, 2.5, -2.5);
            let vestry = self.plan.rotunda("temple vestry", centre, sides, 1.5);
            self.plan.passage(
                [sanctuary, vestry],
                [Door::Plain, Door::Open],
                &[pt(0, -2.5), centre],
                1.0,
            );
            self.plan.admit(vestry, Access::Sides)
        };
        SIDES.map(vestry).to_vec()
    }

    fn transepts(&mut self, nave: usize, vestries: &[usize]) {
        let reach = f64::from(self.stream.between(4, 5));
        let round = self.stream.percent(65);
        let joined = self.stream.percent(70);
        for (side, vestry) in SIDES.into_iter().zip(vestries) {
            let mouth = self.beside(side, 0.0, 1.5);
            let tip = self.beside(side, reach, 1.5);
            let outline = match round {
                true => apsed(mouth, tip, 1.5),
                false => whole(&[
                    rect(mouth - pt(0, 1.5), mouth + pt(side * 2, 1.5)),
                    chamfered(Bounds::of([mouth - pt(0, 1.5), tip + pt(0, 1.5)]), 0.8),
                ]),
            };
            let transept = self.plan.room("temple transept", outline);
            self.plan.open([transept, nave]);
            self.plan.admit(transept, Access::From(vec![(mouth + pt(side, 0), cell(side, 0))]));
            if joined {
                let line = [self.beside(side, 2.5, -2.5), self.beside(side, 2.5, 1.5)];
                self.plan.passage([*vestry, transept], [Door::Open, Door::Plain], &line, 1.0);
            } else {
                for y in [0.5, 2.5] {
                    self.plan.stand(transept, FeatureKind::Statue, self.beside(side, 2.5, y));
                }
            }
        }
    }

    /// Styles: 0 and 2 are round and many-sided apses with rock between, 1 a range with thin walls,
    /// 3 turrets on short necks.
    fn chapel(&mut self, nave: usize, style: i32, side: i32, y: f64) -> usize {
        let mouth = self.beside(side, 0.0, y);
        let chapel = match style {
            1 => {
                self.plan.room("temple chapel", rect(mouth - pt(0, 1.5), mouth + pt(side * 3, 1.5)))
            }
            3 => self.plan.rotunda(
                "temple chapel",
                mouth + pt(f64::from(side) * 2.5, -1),
                self.turret,
                1.5,
            ),
            2 => {
                let bay = Bounds::of([mouth - pt(0, 1), mouth + pt(side * 3, 1)]);
                self.plan.room(
                    "temple chapel",
                    whole(&[rect(mouth - pt(0, 1), mouth + pt(side, 1)), chamfered(bay, 0.55)]),
                )
            }
            _ => self.plan.room("temple chapel", apsed(mouth, mouth + pt(side * 3, 0), 1.0)),
        };
        let altar =
            if style == 3 { self.beside(side, 3.3, y - 1.0) } else { self.beside(side, 2.35, y) };
        self.plan.put(chapel, Feature::new(FeatureKind::Altar, altar).facing(pt(-side, 0)));
        match style {
            3 => self.plan.passage(
                [nave, chapel],
                [Door::Open; 2],
                &[pt(0, y - 1.0), self.plan.spaces[chapel].centre],
                1.0,
            ),
            _ => self.plan.doorway([chapel, nave], Door::Open, mouth, 1.2),
        }
        if style == 1 {
            self.plan.admit(chapel, Access::Sides);
        }
        chapel
    }

    fn porch(&mut self, nave: usize, y: f64, size: Size, avenue: bool, turrets: bool) {
        // Some are entered through a cloistered court, as wide as the chapels.
        let cloistered = size > 0 && self.stream.percent(if avenue { 15 } else { 35 });
        let (half, depth) = if cloistered {
            (self.half + 2.0, 7.0)
        } else {
            (self.half, if size == 0 { 2.0 } else { 3.0 })
        };
        let court = Bounds::of([pt(-half, y), pt(half, y + depth)]);
        let porch = self.plan.room("temple porch", court.outline());
        if cloistered {
            let garth = court.grown(-140).corners();
            let posts = (0..4).flat_map(|side| {
                [0.0, 1.0 / 3.0, 2.0 / 3.0]
                    .map(|share| garth[side].towards(garth[(side + 1) % 4], share))
            });
            posts.for_each(|at| self.plan.stand(porch, FeatureKind::Pillar, at));
            self.plan.put(porch, Feature::new(FeatureKind::Mosaic, court.centre()).sized(1.9, 1.9));
        }
        self.plan.doorway([nave, porch], Door::Plain, pt(0, y), if avenue { 2.0 } else { 1.0 });
        if avenue {
            self.plan.portals.push((porch, pt(0, y + depth), SOUTH));
        }
        self.plan.admit(porch, Access::Sides);
        for side in SIDES.into_iter().filter(|_| turrets && size > 0 && !cloistered) {
            let turret = self.plan.rotunda(
                "temple vestry",
                self.beside(side, 2.5, y + 1.5),
                self.turret,
                1.5,
            );
            self.plan.spoke([porch, turret], [Door::Plain, Door::Open]);
            self.plan.admit(turret, Access::Sides);
        }
    }
}
