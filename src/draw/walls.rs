//! The lines of wall on a level: each place's outline, less its openings.

use crate::dungeon::{Feature, FeatureKind, Index, Level, WayKind};
use crate::geometry::{Edge, Point, bearing, chained, once_over, without};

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
