//! The places along a room's walls where something could stand.

use crate::dungeon::Place;
use crate::geometry::Point;

#[derive(Clone, Copy)]
pub struct Stand {
    /// On the wall.
    pub at: Point,
    /// One square long.
    pub inward: Point,
    pub from_corner: i32,
}

/// Every quarter square along the straight walls, and the middle of each facet of a curve.
pub fn stands(place: &Place) -> Vec<Stand> {
    let mut stands = Vec::new();
    for ring in place.outline.wound() {
        for (a, b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let length = a.distance(*b) as i32;
            let inward = (*b - *a).right().sized(100.0);
            if length < 130 {
                stands.push(Stand { at: a.towards(*b, 0.5), inward, from_corner: 80 });
            }
            let along = (1..length / 25)
                .filter(|_| length >= 130)
                .map(|step| (step * 25).clamp(33, length - 33));
            stands.extend(along.map(|along| Stand {
                at: *a + (*b - *a).sized(along.into()),
                inward,
                from_corner: along.min(length - along),
            }));
        }
    }
    stands
}

/// Where the room's two axes meet its walls, the farthest from any door first.
pub fn heads(place: &Place, centre: Point, doors: &[Point]) -> Vec<Stand> {
    let head = |inward: Point| {
        let steps = (1..).map(|step| centre - inward.sized(f64::from(step) * 10.0));
        let last = steps.take_while(|at| place.outline.contains(*at)).last()?;
        let at = last - inward.sized(place.outline.distance(last));
        Some(Stand { at, inward, from_corner: 0 })
    };
    let winds = [(0, 100), (100, 0), (-100, 0), (0, -100)].map(|(x, y)| Point::new(x, y));
    let mut heads: Vec<Stand> = winds.into_iter().filter_map(head).collect();
    let from_doors = |at: Point| doors.iter().map(|door| door.distance(at) as i32).min();
    heads.sort_by_key(|head| std::cmp::Reverse(from_doors(head.at)));
    heads
}
