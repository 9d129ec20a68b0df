//! Shapes and ornaments that several architects use.

use crate::dungeon::{Feature, FeatureKind};
use crate::generate::layout::{Door, Plan};
use crate::geometry::{Bounds, Outline, Point, arc, bearing, cut, merge, pt, rect};

/// What an avenue may be lined with.
pub const LININGS: &[FeatureKind] = &[
    FeatureKind::Statue,
    FeatureKind::Statue,
    FeatureKind::Pillar,
    FeatureKind::Pillar,
    FeatureKind::Brazier,
];

/// All of some touching outlines, as one.
pub fn whole(parts: &[Outline]) -> Outline {
    merge(parts).into_iter().next().unwrap_or_default()
}

/// A box with its corners cut off.
pub fn chamfered(area: Bounds, squares: f64) -> Outline {
    corners_cut(area, |corner, back, on| {
        vec![corner + back.scaled(squares), corner + on.scaled(squares)]
    })
}

/// A box with a square bitten from each corner.
pub fn notched(area: Bounds) -> Outline {
    corners_cut(area, |corner, back, on| vec![corner + back, corner + back + on, corner + on])
}

fn corners_cut(area: Bounds, cut: impl Fn(Point, Point, Point) -> Vec<Point>) -> Outline {
    let turns = std::iter::successors(Some(pt(1, 0)), |on| Some(on.right()));
    area.corners()
        .into_iter()
        .zip(turns)
        .flat_map(|(corner, on)| cut(corner, on.right(), on))
        .collect::<Vec<_>>()
        .into()
}

/// A round-ended bay, from the middle of its open end to the tip of its curve.
pub fn apsed(mouth: Point, tip: Point, radius: f64) -> Outline {
    let heading = f64::from((tip - mouth).heading());
    let mut ring = arc(tip - bearing(heading, radius), radius, heading - 90.0, heading + 90.0);
    ring.extend([mouth + bearing(heading + 90.0, radius), mouth + bearing(heading - 90.0, radius)]);
    ring.dedup();
    if ring.first() == ring.last() {
        ring.pop();
    }
    ring.into()
}

/// A niche in a wall at `mouth`, with a tomb or a statue in it. `outward` is one square long.
pub fn niche(mouth: Point, outward: Point, kind: FeatureKind) -> (Outline, Feature) {
    let tomb = kind == FeatureKind::Tomb;
    let (depth, stands) = if tomb { (1.15, 0.54) } else { (0.85, 0.38) };
    let feature = Feature::new(kind, mouth + outward.scaled(stands)).facing(-outward);
    (
        apsed(mouth - outward.scaled(0.3), mouth + outward.scaled(depth), 0.44),
        if tomb { feature.sized(0.42, 0.8) } else { feature },
    )
}

/// Adds niches to a space that has no doors yet.
pub fn line_with(
    plan: &mut Plan,
    space: usize,
    niches: impl IntoIterator<Item = (Outline, Feature)>,
) {
    let (mut parts, features): (Vec<Outline>, Vec<Feature>) = niches.into_iter().unzip();
    if !parts.is_empty() {
        let space = &mut plan.spaces[space];
        parts.push(space.outline.clone());
        space.outline = whole(&parts);
        space.shape = crate::dungeon::Shape::Irregular;
        space.features.extend(features);
    }
}

/// `count` points evenly round a centre, with a gap to the north.
pub fn ring_of(centre: Point, radius: f64, count: i32) -> impl Iterator<Item = Point> {
    (0..count).map(move |step| {
        centre + bearing((f64::from(step) + 0.5) * 360.0 / f64::from(count), radius)
    })
}

/// Points about `spacing` squares apart, centred on the line from one point to another.
pub fn row_of(from: Point, to: Point, spacing: f64) -> impl Iterator<Item = Point> {
    let length = from.distance(to) / 100.0;
    let gaps = (length / spacing + 0.01).floor();
    let first = (length - gaps * spacing) / 2.0;
    (0..=gaps as i32)
        .map(move |step| from.towards(to, (first + f64::from(step) * spacing) / length.max(0.01)))
}

/// A stretch of avenue twenty feet wide, going south between two points, lined with statues,
/// braziers or pillars if there is room.
pub fn avenue(
    plan: &mut Plan,
    lining: FeatureKind,
    ends: [usize; 2],
    doors: [Door; 2],
    [north, south]: [Point; 2],
) {
    let strip = rect(north - pt(1, 1), south + pt(1, 1));
    let Some(outline) = cut(&strip, ends.map(|end| &plan.spaces[end].outline)).into_iter().next()
    else {
        return;
    };
    let avenue = plan.piece(outline);
    if lining == FeatureKind::Pillar {
        let posts =
            row_of(north + pt(0, 1), south - pt(0, 1), 1.5).filter(|_| south.y - north.y >= 300);
        posts
            .flat_map(|at| [at - pt(0.72, 0), at + pt(0.72, 0)])
            .for_each(|at| plan.put(avenue, Feature::new(lining, at).sized(0.3, 0.3)));
    } else if south.y - north.y >= 300 {
        let statues = row_of(north + pt(0, 1.3), south - pt(0, 1.3), 2.0);
        let niches =
            statues.flat_map(|at| [pt(-1, 0), pt(1, 0)].map(|side| niche(at + side, side, lining)));
        let is_free = |(niche, _): &(Outline, Feature)| {
            let near = niche.bounds().grown(25);
            plan.spaces[..avenue].iter().all(|space| {
                !space.outline.edges().any(|(a, b)| near.overlaps(Bounds::of([a, b]).grown(1)))
            })
        };
        let niches: Vec<_> = niches.filter(is_free).collect();
        line_with(plan, avenue, niches);
    }
    for (end, door, near) in [(ends[0], doors[0], north), (ends[1], doors[1], south)] {
        plan.doorway([avenue, end], door, near, 3.0);
    }
}
