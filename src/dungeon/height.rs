//! Floors at several heights in one great room: a gallery and its hall, or a bridge and its pit.

use super::{Feature, FeatureKind, Place, Way, WayKind};
use crate::geometry::{Edge, Point, band, chained, shared_walls, without};

/// A tunnel that is any longer winds, and cannot be paced.
const LONGEST_UNDERPASS: f64 = 1500.0;
/// In squares.
const RAIL_WIDTH: f64 = 0.11;

impl Place {
    /// The edges at which only a rail and a drop part it from another place.
    pub fn brink_with(&self, other: &Self) -> Vec<Edge> {
        let heights = self.height.zip(other.height).filter(|_| self.level == other.level);
        if heights.is_none_or(|(own, other)| own == other) {
            return Vec::new();
        }
        let walls = shared_walls(&self.outline, &other.outline);
        walls.iter().flat_map(|wall| wall.windows(2).map(|pair| (pair[0], pair[1]))).collect()
    }

    /// How many feet another place's floor is above this one's.
    pub fn rise_to(&self, other: &Self) -> i32 {
        other.height.unwrap_or(0).saturating_sub(self.height.unwrap_or(0))
    }
}

/// A brink, less the `ways` that cross it.
pub fn railed<'a>(brink: &[Edge], ways: impl IntoIterator<Item = &'a Way>) -> Vec<Edge> {
    let gaps = ways.into_iter().flat_map(|way| way.at.windows(2).map(|pair| (pair[0], pair[1])));
    let gaps: Vec<Edge> = gaps.collect();
    brink.iter().flat_map(|edge| without(*edge, &gaps)).collect()
}

/// As a map draws them.
pub fn rails(edges: Vec<Edge>) -> impl Iterator<Item = Feature> {
    let rail = |line: Vec<Point>| Feature::spread(FeatureKind::Rail, band(&line, RAIL_WIDTH));
    chained(edges).into_iter().map(rail)
}

impl Way {
    /// Its two ends, if it is a straight tunnel under other places of one level.
    pub fn underpass(&self, [from, to]: [&Place; 2]) -> Option<[Point; 2]> {
        let ends = [self.from_point?, self.to_point?];
        let is_short = ends[0].distance(ends[1]) <= LONGEST_UNDERPASS;
        (self.kind == WayKind::Tunnel && from.level == to.level && is_short).then_some(ends)
    }
}

impl<'a> super::Index<'a> {
    /// The places that one sees into over a rail, each with the edges between them.
    pub fn brinks_of(&self, place: &Place) -> Vec<(&'a Place, Vec<Edge>)> {
        let level = place.height.and_then(|_| self.level_of(place));
        let others = level.map_or(&[][..], |level| self.places_on(level)).iter();
        let brinks = others.map(|other| (*other, place.brink_with(other)));
        brinks.filter(|(_, brink)| !brink.is_empty()).collect()
    }

    /// The rails that stand on a place's own floor.
    pub fn rails_of(&self, place: &Place) -> Vec<Edge> {
        let below = self.brinks_of(place).into_iter().filter(|(other, _)| place.rise_to(other) < 0);
        let brink: Vec<Edge> = below.flat_map(|(_, brink)| brink).collect();
        railed(&brink, self.ways_of(place).iter().copied())
    }
}
