//! The free floor of a place: one list of obstacles, for furniture and for the map's numbers alike.

use super::{Feature, FeatureKind};
use crate::geometry::{Bounds, Outline, Point};

/// Kept between anything and the middle of a wall: half the wall, and a little air.
const OFF_THE_WALL: i32 = 8;

pub struct Floor<'a> {
    outline: &'a Outline,
    bounds: Bounds,
    walls: &'a [Vec<Point>],
    pub features: Vec<Feature>,
    pub taken: Vec<Bounds>,
}

impl<'a> Floor<'a> {
    pub fn new(
        outline: &'a Outline,
        walls: &'a [Vec<Point>],
        features: &[Feature],
        taken: Vec<Bounds>,
    ) -> Self {
        Self { outline, bounds: outline.bounds(), walls, features: features.to_vec(), taken }
    }

    /// Whether `area` is inside the walls and clear of what is taken, features aside.
    fn is_open(&self, area: Bounds) -> bool {
        let wide = area.grown(OFF_THE_WALL);
        !self.taken.iter().any(|taken| taken.overlaps(area))
            && self.outline.encloses(wide)
            && !self
                .walls
                .iter()
                .flat_map(|wall| wall.windows(2))
                .any(|pair| wide.is_crossed(pair[0], pair[1]))
    }

    pub fn is_clear(&self, area: Bounds) -> bool {
        !self.features.iter().any(|feature| feature.is_in_the_way(area.grown(4)))
            && self.is_open(area)
    }

    /// The clear box of this size that is nearest to `near`, and no more than `reach` from it.
    pub fn spot(&self, size: Point, near: Point, reach: i32) -> Option<Bounds> {
        self.search(size, near, reach, 4, |_| true)
    }

    /// The same, where the box may lie over water and whatever else is flat.
    pub fn spot_over_flat_things(&self, size: Point, near: Point, reach: i32) -> Option<Bounds> {
        let stands = |feature: &Feature| {
            let is_flat = feature.kind <= FeatureKind::Props
                || [
                    FeatureKind::Rockfall,
                    FeatureKind::Dais,
                    FeatureKind::Tier,
                    FeatureKind::Mosaic,
                ]
                .contains(&feature.kind);
            !is_flat
        };
        self.search(size, near, reach, 0, stands)
    }

    /// The box keeps a `gap` from each feature that `counts`.
    fn search(
        &self,
        size: Point,
        near: Point,
        reach: i32,
        gap: i32,
        counts: impl Fn(&Feature) -> bool,
    ) -> Option<Bounds> {
        const STEP: i32 = 17;
        let bounds = self.bounds.grown(-OFF_THE_WALL);
        let farthest = bounds
            .corners()
            .map(|corner| corner - near)
            .iter()
            .map(|way| (way.x.abs() - size.x / 2).max(way.y.abs() - size.y / 2))
            .max();
        let mut features: Vec<&Feature> = self.features.iter().filter(|it| counts(it)).collect();
        let mut fits = |area: Bounds| {
            let in_the_way = features.iter().position(|it| it.is_in_the_way(area.grown(gap)));
            // What was in the way of one box is likely to be in the way of the next few.
            in_the_way.inspect(|at| features[..=*at].rotate_right(1)).is_none()
                && self.is_open(area)
        };
        (0..=reach.min(farthest.unwrap_or(0)) / STEP).find_map(|ring| {
            // Round each ring from the middles of its sides outward, so that a number stays on its
            // room's axis.
            let along = (0..=ring)
                .flat_map(|step| [step, -step].into_iter().take(if step == 0 { 1 } else { 2 }));
            let offsets =
                along.flat_map(|step| [(step, ring), (step, -ring), (ring, step), (-ring, step)]);
            let boxes =
                offsets.map(|(x, y)| Bounds::about(near + Point::new(x * STEP, y * STEP), size));
            boxes
                .filter(|area| bounds.contains(area.min) && bounds.contains(area.max))
                .find(|area| fits(*area))
        })
    }
}
