//! The lines of wall on a level: each place's outline, less its openings.

use std::collections::BTreeMap;

use crate::dungeon::{Feature, FeatureKind, Index, Level, WayKind};
use crate::geometry::{Point, bearing, chained, without};

type Edge = (Point, Point);

pub fn walls(index: &Index, level: &Level) -> Vec<Vec<Point>> {
    let edges = index.places_on(level).iter().flat_map(|place| {
        let open = index
            .ways_of(place)
            .iter()
            .filter(|way| matches!(way.kind, WayKind::Opening | WayKind::Portcullis) && !way.secret);
        let gaps: Vec<Edge> = open
            .flat_map(|way| way.at.windows(2).map(|pair| (pair[0], pair[1])))
            .chain(place.features.iter().filter_map(stair_head))
            .collect();
        place.outline.edges().flat_map(move |edge| without(edge, &gaps)).chain(place.inner_walls())
    });
    chained(once_over(edges))
}

/// The top of a flight, which is left open even where it climbs out of the level.
pub fn stair_head(stairs: &Feature) -> Option<Edge> {
    let ((across, deep), facing) = (stairs.size.squares(), f64::from(stairs.facing));
    let (top, half) = (stairs.at - bearing(facing, deep / 2.0), bearing(facing + 90.0, across / 2.0));
    (stairs.kind == FeatureKind::Stairs).then_some((top - half, top + half))
}

/// A thin wall belongs to the rooms on both sides, but is drawn once: level and upright walls that overlap are merged.
fn once_over(edges: impl Iterator<Item = Edge>) -> Vec<Edge> {
    let mut lines: BTreeMap<(bool, i32), Vec<Edge>> = BTreeMap::new();
    let mut merged = Vec::new();
    for (a, b) in edges.map(|(a, b)| (a.min(b), a.max(b))) {
        match (a.x == b.x, a.y == b.y) {
            (true, _) => lines.entry((true, a.x)).or_default().push((a, b)),
            (_, true) => lines.entry((false, a.y)).or_default().push((a, b)),
            _ => merged.push((a, b)),
        }
    }
    for mut line in lines.into_values() {
        line.sort_unstable();
        line.dedup_by(|next, run| {
            let touches = next.0 <= run.1;
            if touches {
                run.1 = run.1.max(next.1);
            }
            touches
        });
        merged.extend(line);
    }
    merged
}
