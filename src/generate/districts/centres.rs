//! The centre of a level: one great room, with floors at two heights.
//! Each lies about the origin, and an avenue may leave it to the north and to the south.

use super::motifs::{self, apsed, chamfered, line_with, niche, ring_of, row_of};
use super::{District, Size};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind};
use crate::generate::layout::{Access, Cell, Door, EAST, NORTH, Plan, SOUTH, WEST, WINDS};
use crate::geometry::{Bounds, Outline, Point, circle, cut, overlap, pt, rect, regular};

pub const GALLERY: &str = "gallery";
const SUNKEN_FLOOR: &str = "sunken floor";
const MIDDLE: Point = Point::new(0, 0);
/// In feet.
const GALLERY_HEIGHT: i32 = 15;
const PIT_DEPTH: i32 = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Centre {
    /// A long hall between two galleries.
    Basilica,
    /// A sunken floor, with a gallery all round it.
    Well,
    /// A pit that one bridge crosses, with a tunnel under that.
    Span,
    /// Half a well, before a stage.
    Theatre,
    /// A hall in the form of a cross, with a balcony in each of its angles.
    Crossing,
}

impl Centre {
    pub const ALL: [Self; 5] =
        [Self::Basilica, Self::Well, Self::Span, Self::Theatre, Self::Crossing];

    pub fn plan(self, stream: &mut Stream, district: District, size: Size) -> Plan {
        let mut plan = Plan::of(district);
        match self {
            Self::Basilica => basilica(stream, &mut plan, size),
            Self::Well => well(stream, &mut plan, size),
            Self::Span => span(stream, &mut plan, size),
            Self::Theatre => theatre(stream, &mut plan, size),
            Self::Crossing => crossing(stream, &mut plan, size),
        }
        plan
    }
}

fn floor(plan: &mut Plan, role: &'static str, outline: Outline, height: i32) -> usize {
    let room = plan.room(role, outline);
    plan.spaces[room].height = Some(height);
    room
}

/// A flight that stands on the lower floor, and runs `down` from the brink.
fn steps(plan: &mut Plan, [upper, lower]: [usize; 2], brink: Point, down: Cell) {
    plan.door([upper, lower], Door::Open, brink);
    let flight = Feature::new(FeatureKind::Steps, brink + down.point().scaled(0.72));
    plan.put(lower, flight.facing(down.point()));
}

/// Round, eight-sided or all but square.
fn figure(sides: u32, half: i32) -> Outline {
    match sides {
        0 => circle(MIDDLE, half.into()),
        8 => regular(MIDDLE, 8, half.into()),
        _ => chamfered(Bounds::of([pt(-half, -half), pt(half, half)]), 1.0),
    }
}

fn basilica(stream: &mut Stream, plan: &mut Plan, size: Size) {
    let half = 2 + size.min(1);
    let long = 4 + size;
    let body = Bounds::of([pt(-half, -long - 2), pt(half, long + 2)]);
    let hall = floor(plan, "great hall", chamfered(body, f64::from(half - 1)), 0);
    let star = Feature::new(FeatureKind::Mosaic, MIDDLE).sized(half.into(), half.into());
    plan.put(hall, star);
    let has_statues = stream.percent(60);
    for side in [WEST, EAST] {
        let [brink, wall] = [half, half + 2].map(|out| side.x * out);
        let outline = rect(pt(brink, -long), pt(wall, long));
        let gallery = floor(plan, GALLERY, outline, GALLERY_HEIGHT);
        let bays = row_of(pt(wall, 1 - long), pt(wall, long - 1), 2.0);
        let bays = bays.filter(|at| has_statues && at.y.abs() > 150);
        line_with(plan, gallery, bays.map(|at| niche(at, side.point(), FeatureKind::Statue)));
        let head = pt(brink, f64::from(side.x) * (f64::from(long) - 0.5));
        steps(plan, [gallery, hall], head, -side);
        let piers = row_of(pt(brink, 1 - long), pt(brink, long - 1), 2.0);
        for at in piers.filter(|at| at.distance(head) > 120.0) {
            plan.stand(hall, FeatureKind::Pillar, at - side.point().scaled(0.36));
        }
        plan.admit(gallery, Access::Sides);
    }
    plan.portals.extend([NORTH, SOUTH].map(|wind| (hall, (wind * (long + 2)).point(), wind)));
    plan.admit(hall, Access::Sides);
}

fn well(stream: &mut Stream, plan: &mut Plan, size: Size) {
    let inner = 3 + size.min(1);
    let sides = stream.pick(&[0, 0, 8, 4]);
    let pit = figure(sides, inner);
    let walk = cut(&figure(sides, inner + 2), [&pit]).remove(0);
    let gallery = floor(plan, GALLERY, walk, 0);
    let bottom = floor(plan, SUNKEN_FLOOR, pit, -PIT_DEPTH);
    for side in [WEST, EAST] {
        steps(plan, [gallery, bottom], (side * inner).point(), -side);
    }
    for tier in [0.45, 0.9] {
        let ring = figure(sides, inner).map(|at| at.scaled(1.0 - tier / f64::from(inner)));
        plan.put(bottom, Feature::spread(FeatureKind::Tier, ring));
    }
    let posts: Vec<Point> = match sides {
        4 => (0..4).map(|turns| pt(inner, inner).turned(f64::from(turns * 90))).collect(),
        _ => ring_of(MIDDLE, f64::from(inner) + 0.66, 16).collect(),
    };
    posts.into_iter().for_each(|at| plan.stand(gallery, FeatureKind::Pillar, at));
    plan.spaces[gallery].centre = pt(0, f64::from(inner) + 1.2);
    let starts = WINDS.map(|wind| (wind.point().scaled(f64::from(inner) + 0.5), wind));
    plan.admit(gallery, Access::From(starts.to_vec()));
    plan.portals.extend([NORTH, SOUTH].map(|wind| (gallery, (wind * (inner + 2)).point(), wind)));
}

fn span(stream: &mut Stream, plan: &mut Plan, size: Size) {
    let half = 5 + size.min(1);
    let brink = half - 3 + i32::from(size == 0);
    let whole = figure(stream.pick(&[0, 8, 8, 4]), half);
    let part = |from: Point, to: Point| overlap(&whole, &rect(from, to)).remove(0);
    let has_an_island = size > 0 && stream.percent(50);
    let island = has_an_island.then(|| circle(MIDDLE, 1.9));
    let deck: Vec<Outline> =
        island.into_iter().chain([rect(pt(-1, -brink), pt(1, brink))]).collect();
    let deck = motifs::whole(&deck);
    let bridge = floor(plan, "bridge", deck.clone(), 0);
    let mut pits = Vec::new();
    for (wind, side) in [(NORTH, WEST), (SOUTH, EAST)] {
        let edge = wind.y * brink;
        let ledge = floor(plan, GALLERY, part(pt(-half, edge), pt(half, wind.y * half)), 0);
        plan.doorway([ledge, bridge], Door::Open, pt(0, edge), 2.0);
        for x in [-1.4, 1.4] {
            plan.stand(ledge, FeatureKind::Statue, pt(x, edge) + wind.point().scaled(0.45));
        }
        plan.admit(ledge, Access::Sides);
        plan.portals.push((ledge, (wind * half).point(), wind));
        let outline = cut(&part(pt(side.x, -brink), pt(side.x * half, brink)), [&deck]).remove(0);
        let pit = floor(plan, SUNKEN_FLOOR, outline, -PIT_DEPTH);
        steps(
            plan,
            [ledge, pit],
            pt(f64::from(side.x * (brink + 1)) - f64::from(side.x) * 0.5, edge),
            -wind,
        );
        pits.push(plan.admit(pit, Access::Sides));
    }
    let under = f64::from(brink) - if has_an_island { 0.7 } else { 1.4 };
    plan.tunnel([pits[0], pits[1]], [pt(-1.45, under), pt(1.45, under)]);
}

fn theatre(stream: &mut Stream, plan: &mut Plan, size: Size) {
    let inner = 4 + size.min(1);
    let sides = stream.pick(&[0, 0, 8]);
    let south = rect(pt(-9, 0), pt(9, 9));
    let half_of = |radius: i32| overlap(&figure(sides, radius), &south).remove(0);
    let walk = cut(&half_of(inner + 2), [&half_of(inner)]).remove(0);
    let gallery = floor(plan, GALLERY, walk, 0);
    let pit = floor(plan, SUNKEN_FLOOR, half_of(inner), -PIT_DEPTH);
    let boards = vec![pt(1 - inner, 0), pt(2 - inner, -3), pt(inner - 2, -3), pt(inner - 1, 0)];
    let stage = floor(plan, "great hall", boards.into(), 0);
    steps(plan, [gallery, pit], pt(0, inner), NORTH);
    for side in [WEST, EAST] {
        steps(plan, [stage, pit], pt(f64::from(side.x) * 1.5, 0), SOUTH);
        plan.stand(
            stage,
            FeatureKind::Statue,
            pt(f64::from(side.x * inner) - f64::from(side.x) * 1.75, -0.6),
        );
    }
    let within = rect(pt(-9, 0.05), pt(9, 9));
    for tier in [0.45, 0.9, 1.35] {
        let ring = figure(sides, inner).map(|at| at.scaled(1.0 - tier / f64::from(inner)));
        plan.put(pit, Feature::spread(FeatureKind::Tier, overlap(&ring, &within).remove(0)));
    }
    for at in ring_of(MIDDLE, f64::from(inner) + 0.66, 16).filter(|at| at.y > 0) {
        plan.stand(gallery, FeatureKind::Pillar, at);
    }
    plan.spaces[gallery].centre = pt(0, f64::from(inner) + 1.3);
    let out = f64::from(inner) + 0.5;
    let starts = [WEST, EAST].map(|side| (pt(f64::from(side.x) * out, 0.5), side));
    let ends = [-out, out].map(|x| (pt(x, 0.5), NORTH));
    plan.admit(gallery, Access::From([starts, ends].concat()));
    plan.admit(stage, Access::Sides);
    plan.portals.extend([(stage, pt(0, -3), NORTH), (gallery, pt(0, inner + 2), SOUTH)]);
}

fn crossing(stream: &mut Stream, plan: &mut Plan, size: Size) {
    let arm = 5 + size.min(1);
    let transept = [WEST, EAST].map(|side| apsed(MIDDLE, (side * (arm + 1)).point(), 2.0));
    let nave = rect(pt(-2, -arm), pt(2, arm));
    let outline = motifs::whole(&[&transept[..], &[nave]].concat());
    let hall = floor(plan, "great hall", outline, 0);
    plan.put(hall, Feature::new(FeatureKind::Mosaic, MIDDLE).sized(2.6, 2.6));
    let is_rounded = stream.percent(60);
    let corners = stream.shuffled([(1, 1), (1, -1), (-1, 1), (-1, -1)]);
    for (x, y) in corners.into_iter().take(if size == 0 { 2 } else { 4 }) {
        let angle = pt(x * 2, y * 2);
        let square = rect(angle, pt(x * 5, y * 5));
        let outline =
            if is_rounded { overlap(&square, &circle(angle, 3.0)).remove(0) } else { square };
        let balcony = floor(plan, GALLERY, outline, GALLERY_HEIGHT);
        steps(plan, [balcony, hall], pt(x * 2, f64::from(y) * 4.4), EAST * -x);
        plan.stand(hall, FeatureKind::Pier, pt(f64::from(x) * 1.62, f64::from(y) * 1.62));
        plan.admit(balcony, Access::Sides);
    }
    for side in [WEST, EAST] {
        plan.stand(hall, FeatureKind::Statue, side.point().scaled(f64::from(arm) - 0.6) + pt(0, 1));
        plan.stand(hall, FeatureKind::Statue, side.point().scaled(f64::from(arm) - 0.6) - pt(0, 1));
    }
    plan.portals.extend([NORTH, SOUTH].map(|wind| (hall, (wind * arm).point(), wind)));
    plan.admit(hall, Access::Sides);
}
