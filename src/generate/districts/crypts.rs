//! The crypts: long galleries lined with niches, and tombs that lie off them.

use super::motifs::{chamfered, line_with, niche, row_of};
use super::{District, Size};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind};
use crate::generate::layout::{Access, Door, EAST, Plan, WEST};
use crate::geometry::{Bounds, Point, band, cut, pt, rect};

struct Crypts<'a> {
    plan: Plan,
    stream: &'a mut Stream,
}

pub fn plan(stream: &mut Stream, size: Size) -> Plan {
    let mut crypts = Crypts { plan: Plan::of(District::Crypts), stream };
    match crypts.stream.between(0, 2) {
        0 if size > 0 => crypts.cloister(size),
        1 => crypts.comb(size),
        _ => crypts.street(size),
    }
    // Robbers have been at some of the niches.
    let galleries = crypts.plan.spaces.iter_mut().filter(|space| space.role == "crypt gallery");
    for tomb in galleries
        .flat_map(|gallery| gallery.features.iter_mut().skip(2))
        .filter(|_| crypts.stream.percent(10))
    {
        *tomb = Feature::new(FeatureKind::Bones, tomb.at).sized(0.55, 0.46);
    }
    crypts.plan.moved(false, 0, pt(0.5, 0.5))
}

impl Crypts<'_> {
    fn chamber(&mut self, centre: Point) -> usize {
        let chamber =
            self.plan.rotunda("crypt chamber", centre, self.stream.pick(&[0, 4, 8, 8]), 1.5);
        self.plan.admit(chamber, Access::Sides)
    }

    /// One person's tomb, which lies away from the door that looks `towards`.
    fn tomb(&mut self, centre: Point, towards: Point, sides: u32) -> usize {
        let room = match sides {
            8 => self.plan.room("crypt tomb", chamfered(Bounds::about(centre, pt(3, 3)), 0.6)),
            _ => self.plan.rotunda("crypt tomb", centre, sides, 1.5),
        };
        let tomb = Feature::new(FeatureKind::Tomb, centre - towards.sized(62.0))
            .sized(0.62, 1.3)
            .facing(towards.right());
        self.plan.put(room, tomb);
        self.plan.admit(room, Access::Sides)
    }

    /// A gallery between two rooms, with niches from `from` to `to`, save where a door is to be.
    fn gallery(
        &mut self,
        ends: [usize; 2],
        [from, to]: [Point; 2],
        width: f64,
        door: Option<Point>,
    ) -> usize {
        let onward = (to - from).sized(100.0);
        let strip = band(&[from - onward.scaled(2.0), to + onward.scaled(2.0)], width);
        let outline = cut(&strip, ends.map(|end| &self.plan.spaces[end].outline)).remove(0);
        let gallery = self.plan.room("crypt gallery", outline);
        let mut niches = Vec::new();
        for (at, side) in
            row_of(from, to, 1.4).flat_map(|at| [(at, onward.right()), (at, -onward.right())])
        {
            let mouth = at + side.scaled(width / 2.0);
            if door.is_none_or(|door| {
                (door - mouth).dot(side) < 0 || (door - mouth).dot(onward).abs() > 12_000
            }) {
                niches.push(niche(mouth, side, FeatureKind::Tomb));
            }
        }
        line_with(&mut self.plan, gallery, niches);
        for (end, near) in ends.into_iter().zip([from, to]) {
            let door = self.stream.pick(&[Door::Open, Door::Open, Door::Plain, Door::Bars]);
            self.plan.door([gallery, end], door, near);
        }
        gallery
    }

    /// Galleries round one or two blocks of rock, with a tomb inside each.
    fn cloister(&mut self, size: Size) {
        let blocks = if size == 2 { 2 } else { 1 };
        let width = 8;
        let mut y = 0;
        let mut above = [0, width].map(|x| self.chamber(pt(x, y)));
        self.across(above);
        for _ in 0..blocks {
            let length = if blocks == 1 {
                self.stream.pick(&[10, 12])
            } else {
                self.stream.pick(&[8, 8, 10])
            };
            let below = [0, width].map(|x| self.chamber(pt(x, y + length)));
            let centre = pt(width / 2, y + length / 2);
            let entered = self.stream.index(2);
            for (side, x) in [0, width].into_iter().enumerate() {
                let line = [pt(x, f64::from(y) + 2.5), pt(x, f64::from(y + length) - 2.5)];
                let gallery = self.gallery(
                    [above[side], below[side]],
                    line,
                    1.0,
                    (side == entered).then_some(centre),
                );
                if side == entered {
                    let door = Point::new(pt(x, 0).x, centre.y);
                    let sides = self.stream.pick(&[4, 8]);
                    let tomb = self.tomb(centre, door - centre, sides);
                    let seal = self.stream.pick(&[Door::Plain, Door::Locked, Door::Bars]);
                    self.plan.passage([gallery, tomb], [Door::Open, seal], &[door, centre], 1.0);
                }
            }
            self.across(below);
            above = below;
            y += length;
        }
    }

    fn across(&mut self, ends: [usize; 2]) {
        if self.stream.percent(55) {
            let line = [
                self.plan.spaces[ends[0]].centre + pt(2.6, 0),
                self.plan.spaces[ends[1]].centre - pt(2.6, 0),
            ];
            self.gallery(ends, line, 1.0, None);
        } else {
            self.plan.spoke(ends, [Door::Open, Door::Plain]);
        }
    }

    /// A broad gallery, from which narrow ones run to chambers and tombs.
    fn comb(&mut self, size: Size) {
        let teeth = if size == 2 { 3 } else { 2 };
        let last = f64::from((teeth - 1) * 5);
        let head = self.plan.room("crypt gallery", rect(pt(-1.5, -1.5), pt(last + 1.5, 0.5)));
        let niches = row_of(pt(-0.8, -1.5), pt(last + 0.8, -1.5), 1.6)
            .map(|at| niche(at, pt(0, -1), FeatureKind::Tomb));
        line_with(&mut self.plan, head, niches);
        self.plan.admit(head, Access::From(vec![(pt(0, 0), WEST), (pt(last, 0), EAST)]));
        let mut length = 7 + size * 2 + self.stream.between(0, 1);
        let mut before = None;
        for tooth in 0..teeth {
            let shorter = tooth == 2 && self.stream.percent(60);
            length -= i32::from(shorter) * 3;
            let x = tooth * 5;
            let centre = pt(tooth * 5, length);
            let end = if shorter { self.tomb(centre, pt(0, -1), 8) } else { self.chamber(centre) };
            self.gallery([head, end], [pt(x, 1.6), centre - pt(0, 2.5)], 1.0, None);
            if let Some(before) = before.filter(|_| !shorter) {
                self.plan.spoke([before, end], [Door::Plain, Door::Open]);
            }
            if tooth == 0 && size > 0 {
                let sides = self.stream.pick(&[0, 4, 8]);
                let tomb = self.tomb(centre + pt(0, 4), pt(0, -1), sides);
                self.plan.spoke([end, tomb], [Door::Locked, Door::Open]);
            }
            before = Some(end);
        }
    }

    /// A street of the dead: one long gallery, with tombs facing each other across it.
    fn street(&mut self, size: Size) {
        let pairs = if size == 2 { 3 } else { 1 + size };
        let width = if size == 0 { 1.0 } else { 3.0 };
        let length = f64::from(pairs * 4 + 2) + 0.5;
        let gallery =
            self.plan.room("crypt gallery", rect(pt(-width / 2.0, -0.5), pt(width / 2.0, length)));
        let wall = |side: i32, y: i32| pt(f64::from(side) * width / 2.0, y);
        let niches = (0..=pairs).flat_map(|pair| {
            [-1, 1].map(|side| niche(wall(side, pair * 4 + 1), pt(side, 0), FeatureKind::Tomb))
        });
        line_with(&mut self.plan, gallery, niches);
        let sides = self.stream.pick(&[0, 4, 8]);
        let seal = self.stream.pick(&[Door::Plain, Door::Bars]);
        let mut last = gallery;
        for (side, pair) in
            [-1, 1].into_iter().flat_map(|side| (0..pairs).map(move |pair| (side, pair)))
        {
            let mouth = wall(side, pair * 4 + 3);
            let centre = mouth + pt(f64::from(side) * 3.5, 0);
            let tomb = self.tomb(centre, pt(-side, 0), sides);
            self.plan.passage(
                [gallery, tomb],
                [Door::Open, seal],
                &[mouth - pt(side, 0).scaled(0.4), centre],
                1.0,
            );
            // Some families were buried side by side.
            if pair > 0 && self.stream.percent(70) {
                let line = [centre - pt(0, 4), centre];
                self.plan.passage([last, tomb], [Door::Open; 2], &line, 1.0);
            }
            last = tomb;
        }
        for (y, outward) in [(-0.5, -1.0), (length, 1.0)] {
            let chamber = self.chamber(pt(0, y + outward * 2.5));
            self.plan.passage(
                [gallery, chamber],
                [Door::Open, Door::Plain],
                &[pt(0, y - outward), pt(0, y + outward * 2.5)],
                1.0,
            );
        }
    }
}
